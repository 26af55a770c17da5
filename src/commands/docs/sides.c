/* The two sides of a promotion, each under its own configuration and accepted files. */
#include "commands/docs/catalogue.h"

#include "os/path.h"

/* A folder inside the project already has its configuration on disk, and a registry has none. */
static struct side stage_of(struct workspace *fallback, const struct environment *environment)
{
    struct origin *origin = environment->tree;
    bool is_copy = origin && (!origin->folder ||
                              !text_equal(run_path(fallback->run, origin->folder), origin->top));
    return (struct side){.state = environment->side,
                         .workspace = is_copy ? workspace_before(fallback, origin) : fallback,
                         .origin = origin,
                         .commit = environment->commit};
}

/* --config outranks a side's own configuration. What the work tree accepts counts as well. */
static const struct policy *combine(struct arena *arena, const struct policy *own,
                                    const struct policy *current)
{
    struct policy *policy = NEW(arena, struct policy);
    *policy = current->options->config ? *current : *own;
    policy->envelope = current->envelope;
    policy->accepted = (accepted_list){0};
    FOR_EACH (const struct accepted *accepted, own->accepted)
        PUSH(arena, &policy->accepted, accepted);
    FOR_EACH (const struct accepted *accepted, current->accepted)
        PUSH(arena, &policy->accepted, accepted);
    return policy;
}

const struct document *stages_govern(struct stages *stages, const struct document *document,
                                     struct error *error)
{
    struct arena *arena = stages->work_tree->run->arena;
    if (document->file->registered)
        return document;
    const struct document *current = workspace_govern(stages->work_tree, document, error);
    if (!current || stages->after.workspace == stages->work_tree)
        return current;
    const struct document *own = workspace_govern(stages->after.workspace, document, error);
    if (!own)
        return NULL;
    void **policy = table_slot_pair(arena, &stages->policies, own->policy, current->policy);
    if (!*policy)
        *policy = (void *)combine(arena, own->policy, current->policy);
    struct document *governed = document_copy(arena, own);
    governed->policy = *policy;
    return governed;
}

static bool test_excluded_after(void *context, const char *path, bool *is_excluded,
                                struct error *error)
{
    struct stages *stages = context;
    struct workspace *workspace =
        stages->work_tree->options->config ? stages->work_tree : stages->after.workspace;
    return exclusion_test(workspace_exclusion(workspace), path, is_excluded, error);
}

/* As in `check`, an old file counts if either side takes it in. */
static bool test_excluded_before(void *context, const char *path, bool *is_excluded,
                                 struct error *error)
{
    struct stages *stages = context;
    if (!exclusion_test(workspace_exclusion(stages->before.workspace), path, is_excluded, error))
        return false;
    return !*is_excluded || !stages->after.origin || !origin_find(stages->after.origin, path) ||
           test_excluded_after(stages, path, is_excluded, error);
}

/* The environment's documents, and those that only the work tree's configuration excludes. */
static bool list_documents(struct workspace *workspace, const struct environment *environment,
                           struct exclusion exclusion, document_list *documents,
                           struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct table known = {0};
    FOR_EACH (const struct entry *entry, environment->entries) {
        bool is_excluded = false;
        if (!table_add(arena, &known, entry->file->path))
            continue;
        if (!exclusion_test(exclusion, entry->file->path, &is_excluded, error))
            return false;
        if (entry->document && !is_excluded)
            PUSH(arena, documents, entry->document);
    }
    file_list all = {0};
    file_list unread = {0};
    if (!schemas_list(environment->tree, exclusion, &all, error))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        if (table_get(&known, all.items[i]->path))
            continue;
        struct file *file = file_copy(arena, all.items[i]);
        file->name = path_below(environment->side.top, file->path);
        PUSH(arena, &unread, file);
    }
    return documents_load(workspace, &unread, documents, error);
}

static bool reread(struct stages *stages, struct side *stage, const struct environment *environment,
                   struct error *error)
{
    if (!stage->workspace->origin || stage->workspace->origin != stage->origin)
        return true;
    bool is_new = stage == &stages->after;
    struct exclusion exclusion = {is_new ? test_excluded_after : test_excluded_before, stages};
    document_list documents = {0};
    if (!list_documents(stage->workspace, environment, exclusion, &documents, error))
        return false;
    for (size_t i = 0; i < documents.count; i++) {
        documents.items[i] = is_new ? stages_govern(stages, documents.items[i], error)
                                    : workspace_govern(stage->workspace, documents.items[i], error);
        if (!documents.items[i])
            return false;
    }
    struct library_search search = {.origin = stage->origin,
                                    .other = is_new ? stages->before.origin : stages->after.origin};
    stage->state.snapshot = snapshot_with_libraries(stage->workspace, documents, search, error);
    return stage->state.snapshot != NULL;
}

bool stages_read(struct stages *stages, struct workspace *work_tree, const struct environment *from,
                 const struct environment *to, struct error *error)
{
    *stages = (struct stages){.work_tree = work_tree, .after = stage_of(work_tree, from)};
    stages->before = stage_of(work_tree->options->config ? work_tree : stages->after.workspace, to);
    return reread(stages, &stages->after, from, error) &&
           reread(stages, &stages->before, to, error);
}

static bool have_same_config(const struct document *one, const struct document *other)
{
    const struct source *first = one->policy->config->source;
    const struct source *second = other->policy->config->source;
    return first == second || (first && second && text_equal(first->path, second->path) &&
                               is_same_text(first->text, second->text));
}

bool has_own_config(const struct environment *environment, const struct side *side)
{
    FOR_EACH (struct entry *entry, environment->entries) {
        const struct document *listed = entry->document;
        const struct document *own =
            listed ? snapshot_find(side->state.snapshot, listed->path) : NULL;
        if (own && !have_same_config(listed, own))
            return true;
    }
    return false;
}

static bool is_valid(const struct workspace *workspace, const struct file *file, bool is_config,
                     struct error *flaw)
{
    struct arena *arena = workspace->run->arena;
    struct bytes bytes;
    const struct source *source = file_read(arena, file, &bytes, flaw)
                                      ? source_parse(arena, file->name, file->path, bytes, flaw)
                                      : NULL;
    if (source && is_config)
        return config_parse(NEW(arena, struct config), source, workspace->check_rule_name, flaw);
    return source && accepted_parse(NEW(arena, struct accepted), source, flaw);
}

/* The side's workspace passes over such a file, as it would one in the baseline. */
const char *stages_find_flaw(const struct stages *stages, struct error *flaw)
{
    const struct side *after = &stages->after;
    const struct workspace *workspace = after->workspace;
    for (size_t i = 0; workspace != stages->work_tree && i < after->origin->files.count; i++) {
        const struct file *file = after->origin->files.items[i];
        bool is_config =
            text_equal(path_name(file->path), CONFIG_NAME) && !workspace->options->config;
        if ((is_config || text_equal(path_name(file->path), ACCEPTED_NAME)) &&
            has_document_under(after->state.snapshot,
                               path_folder(workspace->run->arena, file->path)) &&
            !is_valid(workspace, file, is_config, flaw))
            return path_below(after->state.top, file->path);
    }
    return NULL;
}
