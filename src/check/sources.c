/* Reads the other parties that --with and "with" name, each by its own configurations. */
#include "check/readers.h"

#include "os/path.h"
#include "store/registry/registry.h"

/* The options that say how our schemas are read mean nothing to another team's. */
static struct workspace *open_apart(const struct workspace *ours, struct error *error)
{
    struct policy_options *options = NEW(ours->run->arena, struct policy_options);
    *options = (struct policy_options){.multitenant = ours->options->multitenant,
                                       .terms.clients = ours->options->terms.clients,
                                       .terms.transitive = ours->options->terms.transitive,
                                       .includes = ours->options->includes};
    return workspace_apart(ours, options, error);
}

static bool load_files(struct side *side, const file_list *files, struct library_search search,
                       struct error *error)
{
    side->state.snapshot = snapshot_load(side->workspace, files, search, error);
    return side->state.snapshot != NULL;
}

struct named_source named_source_of(struct arena *arena, const char *argument)
{
    const char *equals =
        disk_is_folder(argument) || is_address(argument) ? NULL : strchr(argument, '=');
    if (!equals)
        return (struct named_source){.source = argument};
    return (struct named_source){arena_copy(arena, argument, (size_t)(equals - argument)),
                                 equals + 1};
}

/* The paths of the other parties' folders that lie inside that one. */
static string_list parties_inside(const struct workspace *workspace, const char *folder)
{
    struct run *run = workspace->run;
    string_list parties = workspace->policy->config->with;
    parties.capacity = parties.count;
    FOR_EACH (const char *argument, workspace->options->with) {
        const char *source = named_source_of(run->arena, argument).source;
        if (names_folder(run, source))
            PUSH(run->arena, &parties, run_path(run, source));
    }
    string_list inside = {0};
    FOR_EACH (const char *party, parties)
        if (path_below(folder, party) && !text_equal(folder, party))
            PUSH(run->arena, &inside, party);
    return inside;
}

static void drop_files_under(const string_list *folders, file_list *files, size_t start)
{
    size_t kept = start;
    for (size_t i = start; i < files->count; i++)
        if (folders->count == 0 || !scope_holds(folders, files->items[i]->path))
            files->items[kept++] = files->items[i];
    files->count = kept;
}

void drop_other_parties(const struct workspace *workspace, const char *folder, file_list *files,
                        size_t start)
{
    string_list parties = parties_inside(workspace, folder);
    drop_files_under(&parties, files, start);
}

/* Otherwise a pull request could name the team's own folder under "with", and break what is in it.
 * Against a registry and without git, nothing tells the two kinds apart, so all stay. */
bool drop_untracked_parties(const struct planner *planner, file_list *files)
{
    struct run *run = planner->run;
    const struct origin *before = planner->before.origin;
    string_list parties = parties_inside(planner->after.workspace, before->top);
    if (parties.count == 0 || !(run->repository || before->folder))
        return true;
    string_list ours = {0};
    FOR_EACH (const struct file *file, before->files)
        PUSH(run->arena, &ours, file->path);
    FOR_EACH (const struct file *file, *files)
        if (file->object)
            PUSH(run->arena, &ours, file->path);
    if (run->repository) {
        const struct git_output *index =
            git_open(&run->git, planner->error)
                ? git_run(&run->git, "ls-files -z --full-name :/", planner->error)
                : NULL;
        if (!index)
            return false;
        FOR_EACH (const char *listed, index->records)
            PUSH(run->arena, &ours, git_path(&run->git, listed));
    }
    string_list untracked = {0};
    FOR_EACH (const char *party, parties) {
        bool is_ours = false;
        /* git lists a link to a folder, and not what is in it. */
        FOR_EACH (const char *path, ours)
            is_ours |= path_below(party, path) || path_below(path, party);
        if (!is_ours)
            PUSH(run->arena, &untracked, party);
    }
    drop_files_under(&untracked, files, 0);
    return true;
}

bool source_load_folder(struct side *side, const char *name, struct error *error)
{
    struct run *run = side->workspace->run;
    struct origin *origin = folder_origin(run, *name ? name : ".", side->state.top);
    struct folder_search search = {.takes_hidden = true,
                                   .exclusion = workspace_exclusion(side->workspace)};
    side->origin = origin;
    if (!folder_fill(origin, search, error))
        return false;
    drop_other_parties(side->workspace, origin->top, &origin->files, 0);
    return load_files(side, &origin->files, (struct library_search){.takes_shared = true}, error);
}

static bool load_commit(struct side *side, struct origin *origin, struct error *error)
{
    struct exclusion exclusion = workspace_exclusion(side->workspace);
    file_list files = {0};
    side->origin = origin;
    side->state.top = origin->top;
    return links_follow(origin, exclusion, error) &&
           schemas_list(origin, exclusion, &files, error) &&
           load_files(side, &files, (struct library_search){.origin = origin}, error);
}

bool source_load_head(const struct side *folder, struct side *head, struct error *error)
{
    struct run *run = folder->workspace->run;
    const char *root = disk_find_above(run->arena, folder->state.top, ".git");
    *head = (struct side){.state.snapshot = snapshot_new(run->arena, (document_list){0}),
                          .workspace = folder->workspace,
                          .origin = folder->origin};
    if (!root)
        return true;
    if (!text_equal(root, run->repository)) {
        struct run *there = NEW(run->arena, struct run);
        *there = (struct run){
            .arena = run->arena, .folder = run->folder, .repository = root, .now = run->now};
        there->git = (struct git){.arena = run->arena, .folder = root, .is_submodule = true};
        run = there;
    }
    if (!git_open(&run->git, error) || !git_find_commit(&run->git, "HEAD", &head->commit, error))
        return false;
    struct origin *origin = revision_origin(run, &run->git, head->commit, "HEAD", error);
    if (!origin)
        return false;
    head->workspace = workspace_before(folder->workspace, origin);
    head->workspace->run = run;
    return load_commit(head, origin, error);
}

bool source_load_registry(struct side *side, const char *address, struct error *error)
{
    struct run *run = side->workspace->run;
    struct reading reading;
    document_list documents = {0};
    side->workspace = open_apart(side->workspace, error);
    if (!side->workspace || !registry_read_address(run->registries, address, &reading, error) ||
        !registered_documents(side->workspace, &reading, false, &documents, error))
        return false;
    side->state = (struct state){.snapshot = snapshot_new(run->arena, documents), .top = "/"};
    return true;
}

static bool add_folder(struct sources *sources, const char *name, const char *folder)
{
    struct run *run = sources->ours->run;
    struct side side = {.state.top = run_path(run, folder)};
    if (!table_add(run->arena, &sources->folders, side.state.top))
        return true;
    side.workspace = open_apart(sources->ours, sources->error);
    if (!side.workspace)
        return false;
    side.workspace->consumer = name ? name : path_name(side.state.top);
    /* A checkout inside ours has configurations above it, which are not its own. */
    if (path_below(run->repository ? run->repository : sources->ours->policy->root, side.state.top))
        side.workspace->ceiling = side.state.top;
    if (!source_load_folder(&side, folder, sources->error))
        return false;
    PUSH(run->arena, &sources->sides, side);
    if (side.state.snapshot->documents.count > 0)
        return true;
    error_set(sources->error, "%s holds no schema, so it has no reader or writer", folder);
    return FAIL_HELP(sources->error, "check out the other team's repository there");
}

static bool add_revision(struct sources *sources, struct named_source named, const char *commit)
{
    struct run *run = sources->ours->run;
    struct origin *origin = revision_origin(run, &run->git, commit, named.source, sources->error);
    struct side side = {.workspace = origin ? open_apart(sources->ours, sources->error) : NULL,
                        .commit = commit};
    if (!side.workspace || !workspace_set_origin(side.workspace, origin, true, sources->error))
        return false;
    side.workspace->consumer = named.name ? named.name : named.source;
    if (!load_commit(&side, origin, sources->error))
        return false;
    PUSH(run->arena, &sources->sides, side);
    return true;
}

static bool add_option(struct sources *sources, const char *argument, bool is_needed)
{
    struct run *run = sources->ours->run;
    struct error *error = sources->error;
    struct named_source named = named_source_of(run->arena, argument);
    if (!*named.source || (named.name && !*named.name))
        return FAIL(error, "--with takes SOURCE or NAME=SOURCE, not `%s`", argument);
    if (is_address(named.source)) {
        PUSH(run->arena, &sources->registries, named.source);
        return true;
    }
    if (names_folder(run, named.source))
        return !is_needed || add_folder(sources, named.name, named.source);
    const char *commit = NULL;
    if (run->repository &&
        !(git_open(&run->git, error) && git_find_commit(&run->git, named.source, &commit, error)))
        return false;
    if (commit)
        return !is_needed || add_revision(sources, named, commit);
    error_set(error, "--with: `%s` is neither a folder, a git revision nor a registry's address",
              named.source);
    return FAIL_HELP(error, "check out the other team's repository there, or fetch the revision");
}

static bool add_configured(struct sources *sources, const struct config *config, const char *path)
{
    const char *name = run_name(sources->ours->run, path);
    name = *name ? name : ".";
    if (disk_is_folder(name))
        return add_folder(sources, NULL, name);
    error_set(sources->error, "there is no folder %s, which \"with\" in %s names", name,
              config->source->name);
    return FAIL_HELP(sources->error, "check out the other team's repository there");
}

bool sources_load(struct sources *sources, config_list configs)
{
    FOR_EACH (const char *argument, sources->ours->options->with)
        if (!add_option(sources, argument, configs.count > 0))
            return false;
    FOR_EACH (const struct config *config, configs)
        FOR_EACH (const char *path, config->with)
            if (!add_configured(sources, config, path))
                return false;
    return true;
}

bool sources_load_rest(struct sources *sources, config_list configs, string_list operands)
{
    struct run *run = sources->ours->run;
    string_list covered = {0};
    FOR_EACH (const char *operand, operands)
        PUSH(run->arena, &covered, run_path(run, operand));
    FOR_EACH (const struct config *config, configs) {
        if (config->readers.count == 0 ||
            (covered.count > 0 && scope_holds(&covered, config->folder)))
            continue;
        struct side side = {.state.top = config->folder, .workspace = sources->ours};
        if (!source_load_folder(&side, run_name(run, config->folder), sources->error))
            return false;
        PUSH(run->arena, &covered, config->folder);
        PUSH(run->arena, &sources->sides, side);
    }
    return true;
}
