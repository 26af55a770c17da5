#include "store/workspace.h"

#include "os/path.h"
#include "store/git/git.h"

/* Links are followed only once the origin is listed, so until then the disk's will do. */
static const struct file *file_in_revision(const struct workspace *workspace, const char *path)
{
    struct run *run = workspace->run;
    struct error unused; /* listing the origin will meet it again */
    struct error *own = run_divert(run, &unused);
    const char *name =
        arena_printf(run->arena, "%s:%s", workspace->revision, path_below(run->repository, path));
    struct git_object object = git_read(&run->git, name);
    run->error = own;
    if (!object.is_blob)
        return NULL;
    return NEW_WITH(run->arena, struct file, path, run_name(run, path), .content = object.content,
                    .object = object.id);
}

static const struct file *workspace_file(const struct workspace *workspace, const char *path)
{
    struct run *run = workspace->run;
    const struct origin *origin = workspace->origin;
    if (workspace->revision && !origin && run->repository && path_below(run->repository, path) &&
        !disk_is_link(path))
        return file_in_revision(workspace, path);
    if (workspace->newer || (origin && workspace->is_versioned && path_below(origin->top, path)))
        return origin ? origin_find(origin, path) : NULL;
    if (table_get(&run->unsaved, path))
        return table_get(&run->unsaved, path);
    cache_watch(run->cache, path);
    if (disk_exists(path))
        return run_file(run, path);
    return origin ? origin_find(origin, path) : NULL;
}

void envelope_load(struct workspace *workspace, struct policy *policy)
{
    struct run *run = workspace->run;
    const struct config *config = policy->config;
    if (has_failed(run))
        return;
    const struct file *file = config->envelope
                                  ? workspace_file(workspace, config->envelope)
                                  : NEW_WITH(run->arena, struct file, "", "the built-in envelope",
                                             .content = bytes_of(builtin_envelope));
    if (!file)
        file = run_file(run, config->envelope);
    /* The envelope may use the types of any schema under its configuration's folder. */
    struct library_search search = {.folder = config->folder};
    struct version version = {.document = document_under(workspace, file, policy)};
    if (version.document)
        version.snapshot =
            snapshot_with_libraries(workspace, (document_list){&version.document, 1, 1}, search);
    struct envelope *envelope = NEW(run->arena, struct envelope);
    policy->envelope = envelope;
    if (!has_failed(run))
        envelope_from_schema(version_load(run->arena, version), envelope, run->error);
    else if (config->envelope)
        error_set_help(run->error, "it is named by \"envelope\" in %s", config->source->name);
}

/* Old settings cannot be mended, so those that are invalid count as absent. */
static struct error *settings_error(const struct workspace *workspace)
{
    return workspace->newer ? &workspace->run->ignored : run_error(workspace->run);
}

/* Gives the policy that file's configuration and envelope, if they are valid. */
static bool read_config(struct workspace *workspace, const struct file *file, struct policy *policy)
{
    struct arena *arena = workspace->run->arena;
    struct policy *known = table_get(&workspace->by_path, file->path);
    if (!known) {
        struct config *config = NEW(arena, struct config);
        struct error *error = settings_error(workspace);
        const struct source *source = file_parse(arena, file, error);
        if (!source || !config_parse(config, source, workspace->check_rule_name, error))
            return false;
        known = NEW_WITH(arena, struct policy, .config = config, .options = workspace->options,
                         .envelope = workspace->policy->envelope);
        /* No event of the old side is held to its envelope. */
        if (!workspace->newer)
            envelope_load(workspace, known);
        if (has_failed(workspace->run))
            return false;
        *table_slot(arena, &workspace->by_path, file->path) = known;
        PUSH(arena, &workspace->configs, config);
    }
    policy->config = known->config;
    policy->envelope = known->envelope;
    return true;
}

/* Adds the folder's accepted file to the list, if there is one. */
static void read_accepted(struct workspace *workspace, const char *folder, accepted_list *list)
{
    struct arena *arena = workspace->run->arena;
    const char *path = path_join(arena, folder, ACCEPTED_NAME);
    struct accepted *accepted = table_get(&workspace->by_path, path);
    if (!accepted) {
        const struct file *file = workspace_file(workspace, path);
        struct error *error = settings_error(workspace);
        const struct source *source = file ? file_parse(arena, file, error) : NULL;
        accepted = source ? NEW(arena, struct accepted) : NULL;
        if (!accepted || !accepted_parse(accepted, source, error))
            return;
        *table_slot(arena, &workspace->by_path, path) = accepted;
        PUSH(arena, &workspace->accepted, accepted);
    }
    FOR_EACH (const struct accepted *listed, *list)
        if (listed == accepted)
            return;
    /* The list is shared with the parent folder's, so it must be copied to grow. */
    list->capacity = list->count;
    PUSH(arena, list, accepted);
}

/* An accepted file must be where it can be committed. */
static const char *root_for(const struct run *run, const char *config_folder)
{
    return run->repository && !path_below(run->repository, config_folder) ? run->repository
                                                                          : config_folder;
}

/* ---- The current folder's policy. */

static const struct file *current_config(const struct workspace *workspace)
{
    struct run *run = workspace->run;
    const char *name = workspace->options->config;
    for (const char *folder = run->folder; !name; folder = path_folder(run->arena, folder)) {
        const struct file *file =
            workspace_file(workspace, path_join(run->arena, folder, CONFIG_NAME));
        if (file || text_equal(folder, "/"))
            return file;
    }
    /* A configuration from a pipe stands in no folder, so its paths start from the current one. */
    const char *path = run_path(run, disk_is_plain_file(name) ? name : "-");
    const struct file *file = workspace->origin ? origin_find(workspace->origin, path) : NULL;
    return file ? file : file_new(run->arena, path, name, name);
}

/* Gives the workspace the policy of no configuration, as yet without an envelope. */
static struct policy *start_policy(struct workspace *workspace, const char *root)
{
    struct run *run = workspace->run;
    struct config *none = NEW_WITH(run->arena, struct config, .folder = root);
    struct policy *policy =
        NEW_WITH(run->arena, struct policy, none, workspace->options, .root = root);
    FOR_EACH (const char *name, workspace->options->includes)
        PUSH(run->arena, &policy->include_paths, run_path(run, name));
    policy_resolve(run->arena, policy, (override_list){0});
    workspace->policy = policy;
    return policy;
}

static void read_current_policy(struct workspace *workspace)
{
    struct run *run = workspace->run;
    const char *root =
        run->repository ? run->repository : disk_find_above(run->arena, run->folder, ACCEPTED_NAME);
    struct policy *policy = start_policy(workspace, root ? root : run->folder);
    const struct file *file = current_config(workspace);
    if (!file) {
        envelope_load(workspace, policy);
    } else if (read_config(workspace, file, policy) &&
               (file->object || disk_is_plain_file(file->name))) {
        policy->root = root_for(run, policy->config->folder);
        read_accepted(workspace, policy->config->folder, &policy->accepted);
    }
    policy_resolve(run->arena, policy, (override_list){0});
    read_accepted(workspace, policy->root, &policy->accepted);
}

struct workspace *workspace_open(struct run *run, const struct policy_options *options,
                                 const char *revision, name_check *check_rule_name)
{
    struct workspace *workspace =
        NEW_WITH(run->arena, struct workspace, run, options, check_rule_name,
                 NEW(run->arena, struct table), .revision = revision);
    read_current_policy(workspace);
    return has_failed(run) ? NULL : workspace;
}

/* The options that say how our schemas are read mean nothing to another team's. */
struct workspace *workspace_apart(const struct workspace *ours)
{
    struct policy_options *options = NEW_WITH(
        ours->run->arena, struct policy_options, .multitenant = ours->options->multitenant,
        .terms.clients = ours->options->terms.clients,
        .terms.transitive = ours->options->terms.transitive, .includes = ours->options->includes);
    struct workspace *workspace = NEW_WITH(ours->run->arena, struct workspace, ours->run, options,
                                           ours->check_rule_name, .documents = ours->documents);
    envelope_load(workspace, start_policy(workspace, ours->policy->root));
    return workspace;
}

struct workspace *workspace_before(struct workspace *newer, const struct origin *origin)
{
    return NEW_WITH(newer->run->arena, struct workspace, .run = newer->run,
                    .options = newer->options, .check_rule_name = newer->check_rule_name,
                    .policy = newer->policy, .origin = origin, .newer = newer,
                    .consumer = newer->consumer, .documents = newer->documents);
}

void workspace_set_origin(struct workspace *workspace, const struct origin *origin,
                          bool is_versioned)
{
    struct arena *arena = workspace->run->arena;
    const struct policy *on_disk = workspace->policy;
    workspace->origin = origin;
    workspace->by_folder = (struct table){0};
    workspace->last_folder.length = 0;
    if (!is_versioned || has_failed(workspace->run))
        return;
    workspace->is_versioned = true;
    workspace->by_path = (struct table){0};
    workspace->configs.count = workspace->accepted.count = 0;
    /* What --config names outside git may be a pipe, which can be read only once. */
    if (on_disk->options->config && !origin_find(origin, on_disk->config->source->path)) {
        *table_slot(arena, &workspace->by_path, on_disk->config->source->path) = (void *)on_disk;
        PUSH(arena, &workspace->configs, on_disk->config);
    }
    read_current_policy(workspace);
}

/* ---- Each file's policy. */

static const struct policy *keep(struct arena *arena, struct policy policy, override_list overrides)
{
    struct policy *kept = NEW_COPY(arena, struct policy, &policy);
    policy_resolve(arena, kept, overrides);
    return kept;
}

/* What lies at or above a folder. Folders that add nothing share their parent's. */
struct surroundings {
    const struct file *config; /* the nearest; it is read only once a file needs it */
    accepted_list accepted;
    bool is_in_repository;
};

static const struct surroundings *surroundings_of(struct workspace *workspace, const char *folder)
{
    struct arena *arena = workspace->run->arena;
    const struct surroundings *parent = table_get(&workspace->by_folder, folder);
    if (parent)
        return parent;
    /* The new side takes over the current folder's accepted files. The old has only its own. */
    struct surroundings here = {.accepted = workspace->newer ? (accepted_list){0}
                                                             : workspace->policy->accepted};
    if (!text_equal(folder, "/") && !text_equal(folder, workspace->ceiling)) {
        parent = surroundings_of(workspace, path_folder(arena, folder));
        here = *parent;
    }
    const struct file *config =
        workspace->options->config
            ? NULL
            : workspace_file(workspace, path_join(arena, folder, CONFIG_NAME));
    here.config = config ? config : here.config;
    here.is_in_repository |= text_equal(folder, workspace->run->repository);
    read_accepted(workspace, folder, &here.accepted);
    if (!parent || config || here.is_in_repository != parent->is_in_repository ||
        here.accepted.count != parent->accepted.count)
        parent = NEW_COPY(arena, struct surroundings, &here);
    if (!has_failed(workspace->run))
        *table_slot(arena, &workspace->by_folder, folder) = (void *)parent;
    return parent;
}

static const struct policy *find_policy(struct workspace *workspace, const char *path)
{
    struct run *run = workspace->run;
    const struct policy *fallback =
        workspace->newer ? workspace_policy(workspace->newer, path) : workspace->policy;
    const struct surroundings *surroundings =
        surroundings_of(workspace, path_folder(run->arena, path));
    const struct policy *known = table_get_pair(&workspace->policies, surroundings, fallback);
    if (known)
        return known;
    struct policy policy = *fallback;
    policy.accepted = surroundings->accepted;
    const struct file *file = surroundings->config;
    if (workspace->newer && workspace->options->config && !has_failed(run))
        file = workspace_file(workspace, policy.config->source->path);
    if (file && read_config(workspace, file, &policy))
        policy.root = surroundings->is_in_repository ? root_for(run, policy.config->folder)
                                                     : policy.config->folder;
    known = keep(run->arena, policy, (override_list){0});
    if (!has_failed(run))
        *table_slot_pair(run->arena, &workspace->policies, surroundings, fallback) = (void *)known;
    return known;
}

/* No answer is kept that a failure has cut short, since the failure may be a diverted one. */
const struct policy *workspace_policy(struct workspace *workspace, const char *path)
{
    struct run *run = workspace->run;
    if (has_failed(run) || *path != '/' || text_starts_with(path, "/dev/fd/") ||
        text_starts_with(path, "/dev/std"))
        return workspace->policy;
    struct bytes folder = {path, (size_t)(path_name(path) - path)};
    if (!bytes_equal(folder, workspace->last_folder)) {
        workspace->last_policy = find_policy(workspace, path);
        workspace->last_folder = (struct bytes){arena_copy(run->arena, folder.data, folder.length),
                                                has_failed(run) ? 0 : folder.length};
    }
    return workspace->last_policy;
}

struct exclusion workspace_exclusion(struct workspace *workspace)
{
    return (struct exclusion){.workspace = workspace};
}

bool excludes(struct exclusion exclusion, const char *path)
{
    if (exclusion.workspace)
        exclusion.globs = &workspace_policy(exclusion.workspace, path)->config->exclude;
    if (!exclusion.globs || !globs_cover(exclusion.globs, path))
        return false;
    return !exclusion.newer_files || !origin_find(exclusion.newer_files, path) ||
           excludes(workspace_exclusion(exclusion.newer), path);
}

/* A tenant's topic also goes by its base name. */
static bool matches_topic(struct arena *scratch, const string_list *globs,
                          const struct document *document)
{
    if (globs->count == 0)
        return false;
    const struct policy *policy = document->policy;
    struct topic_source topic = document_topic(scratch, document, policy->options->topic);
    const char *const names[] = {topic.name, topic.versioned_name};
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        tenancy_list readings =
            topic_tenancies(scratch, policy->config, policy->options->multitenant, names[i]);
        PUSH(scratch, &readings, (struct tenancy){.base = names[i]});
        FOR_EACH (struct tenancy reading, readings)
            FOR_EACH (const char *glob, *globs)
                if (glob_matches(glob, reading.base))
                    return true;
    }
    return false;
}

/* Documents that match the same overrides share a policy, which is found one override at a time. */
static const struct policy *overridden(struct workspace *workspace, const struct document *document)
{
    struct arena *arena = workspace->run->arena;
    struct arena scratch = {0};
    const struct policy *policy = document->policy;
    override_list matching = {0};
    FOR_EACH_AT (const struct override *override, document->policy->config->overrides) {
        if (!globs_cover(&override->files, document->path) &&
            !matches_topic(&scratch, &override->topics, document))
            continue;
        PUSH(&scratch, &matching, override);
        void **next = table_slot_pair(arena, &workspace->policies, policy, override);
        if (!*next)
            *next = (void *)keep(arena, *policy, matching);
        policy = *next;
    }
    arena_free(&scratch);
    return policy;
}

const char *workspace_consumer(const struct workspace *workspace, const struct policy *policy,
                               const char *path)
{
    const struct run *run = workspace->run;
    const struct config *config = policy->config;
    if (config->readers.count == 0)
        return NULL;
    bool is_in_repository = run->repository && path_below(run->repository, path);
    const char *folder = path_name(is_in_repository ? run->repository : config->folder);
    return config_consumer(run->arena, config, path,
                           workspace->consumer ? workspace->consumer : folder);
}

const struct document *workspace_govern(struct workspace *workspace,
                                        const struct document *document)
{
    struct document *governed = document_copy(workspace->run->arena, document);
    governed->policy = workspace_policy(workspace, document->path);
    governed->consumer = workspace_consumer(workspace, governed->policy, document->path);
    governed->policy = overridden(workspace, governed);
    return governed;
}
