/* The two sides of a promotion. Every environment is listed by the work tree's configuration, so
 * that a topic has one name throughout. But `check` obeys the configuration and the accepted files
 * that each side brings along, and so must a promotion. */
#include "commands/docs/catalogue.h"

#include "check/registry/registry.h"
#include "os/path.h"

struct stages {
    struct arena *arena;
    struct workspace *work_tree;
    struct workspace
        *ruling; /* whose configuration the new side obeys: --config outranks its own */
    struct side before, after;
    struct table policies; /* of the new side, by its own policy and the work tree's */
};

/* A folder inside the project already has its configuration on disk, and a registry has none. */
static struct side side_under(struct workspace *fallback, struct side side)
{
    const struct origin *origin = side.origin;
    bool is_copy = origin && (!origin->folder ||
                              !text_equal(run_path(fallback->run, origin->folder), origin->top));
    side.workspace = is_copy ? workspace_before(fallback, origin) : fallback;
    return side;
}

/* A copy of the document with the policy that the new side has for its path. The envelope is the
 * work tree's, and what that accepts counts as well. */
static const struct document *govern(struct stages *stages, const struct document *document)
{
    struct arena *arena = stages->arena;
    if (document->file->registered)
        return document;
    const struct document *current = workspace_govern(stages->work_tree, document);
    if (stages->after.workspace == stages->work_tree)
        return current;
    const struct document *own = workspace_govern(stages->after.workspace, document);

    struct policy *policy =
        TABLE_ENSURE_PAIR(arena, &stages->policies, own->policy, current->policy, struct policy);
    if (!policy->config) {
        *policy = stages->ruling == stages->work_tree ? *current->policy : *own->policy;
        policy->envelope = current->policy->envelope;
        policy->accepted = own->policy->accepted;
        policy->accepted.capacity = policy->accepted.count;
        APPEND(arena, &policy->accepted, current->policy->accepted);
    }
    struct document *governed = document_copy(arena, own);
    governed->policy = policy;
    return governed;
}

/* The environment's documents, and those that only the work tree's configuration excludes. */
static document_list list_documents(struct workspace *workspace,
                                    const struct environment *environment,
                                    struct exclusion exclusion)
{
    struct arena *arena = workspace->run->arena;
    document_list documents = {0};
    struct table known = {0};
    FOR_EACH (const struct entry *entry, environment->entries)
        if (table_add(arena, &known, entry->file->path) &&
            !excludes(exclusion, entry->file->path) && entry->document)
            PUSH(arena, &documents, entry->document);
    file_list all = schemas_list(environment->side.origin, exclusion);
    file_list unread = {0};
    FOR_EACH (const struct file *listed, all) {
        if (table_get(&known, listed->path))
            continue;
        struct file *file = file_copy(arena, listed);
        file->name = path_below(environment->side.state.top, file->path);
        PUSH(arena, &unread, file);
    }
    documents_load(workspace, &unread, &documents);
    return documents;
}

static void reread(struct stages *stages, struct side *side, const struct environment *environment)
{
    if (!side->origin || side->workspace->origin != side->origin)
        return;
    bool is_new = side == &stages->after;
    struct exclusion exclusion = workspace_exclusion(stages->ruling);
    if (!is_new)
        exclusion = (struct exclusion){NULL, side->workspace, stages->ruling, stages->after.origin};
    document_list documents = list_documents(side->workspace, environment, exclusion);
    FOR_EACH_AT (const struct document **document, documents)
        *document =
            is_new ? govern(stages, *document) : workspace_govern(side->workspace, *document);
    struct library_search search = {.origin = side->origin,
                                    .other = is_new ? stages->before.origin : stages->after.origin};
    side->state.snapshot = snapshot_with_libraries(side->workspace, documents, search);
}

static bool have_same_config(const struct document *one, const struct document *other)
{
    const struct source *first = one->policy->config->source;
    const struct source *second = other->policy->config->source;
    return first == second || (first && second && text_equal(first->path, second->path) &&
                               is_same_text(first->text, second->text));
}

/* Gives a notice if a side is judged by another configuration than its environment is listed by,
 * since a reader of the page could not tell. */
static bool notice_own_config(string_list *notices, const struct environment *environment,
                              const struct side *side)
{
    struct arena *arena = environment->arena;
    FOR_EACH (const struct entry *entry, environment->entries) {
        const struct document *own =
            entry->document ? snapshot_find(side->state.snapshot, entry->document->path) : NULL;
        if (!own || have_same_config(entry->document, own))
            continue;
        PUSH(arena, notices,
             arena_printf(arena,
                          "the configuration of %s is not the work tree's: the verdict obeys it, "
                          "but the topics' names and the envelope are the work tree's",
                          environment->name));
        return true;
    }
    return false;
}

static bool is_valid(const struct workspace *workspace, const struct file *file, bool is_config,
                     struct error *flaw)
{
    struct arena *arena = workspace->run->arena;
    const struct source *source = file_parse(arena, file, flaw);
    if (source && is_config)
        return config_parse(NEW(arena, struct config), source, workspace->check_rule_name, flaw);
    return source && accepted_parse(NEW(arena, struct accepted), source, flaw);
}

/* The side's workspace passes over invalid settings, as it would in the baseline. */
static const char *find_flawed(struct arena *arena, const struct side *side, struct error *flaw)
{
    FOR_EACH (const struct file *file, side->origin->files) {
        const char *name = path_name(file->path);
        bool is_config = text_equal(name, CONFIG_NAME) && !side->workspace->options->config;
        if ((is_config || text_equal(name, ACCEPTED_NAME)) &&
            has_document_under(side->state.snapshot, path_folder(arena, file->path)) &&
            !is_valid(side->workspace, file, is_config, flaw))
            return path_below(side->state.top, file->path);
    }
    return NULL;
}

bool promotion_plan(struct environment *environment, struct promotion *promotion)
{
    struct workspace *work_tree = environment->catalogue->workspace;
    struct stages stages = {.arena = work_tree->run->arena,
                            .work_tree = work_tree,
                            .after = side_under(work_tree, environment->side)};
    stages.ruling = work_tree->options->config ? work_tree : stages.after.workspace;
    stages.before = side_under(stages.ruling, environment->next->side);
    *promotion = (struct promotion){.plan.baseline = environment->next->name};
    reread(&stages, &stages.after, environment);
    reread(&stages, &stages.before, environment->next);
    if (!plan_promotion(stages.before, stages.after, &promotion->plan, &promotion->join,
                        &environment->notices))
        return false;
    /* A deleted file obeys the work tree's acceptances too. */
    FOR_EACH_AT (struct job *job, promotion->plan.jobs)
        if (job->kind == JOB_DELETED)
            job->document = govern(&stages, job->document);
    promotion->has_own_config =
        notice_own_config(&environment->notices, environment, &stages.after);
    notice_own_config(&environment->notices, environment->next, &stages.before);
    if (stages.after.workspace != work_tree)
        promotion->flawed = find_flawed(stages.arena, &stages.after, &promotion->flaw);
    return plan_obey_levels(work_tree, &promotion->plan, true);
}
