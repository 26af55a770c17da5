/* Reads the other parties that --with and "with" name, each by its own configurations. */
#include "check/planner.h"

#include "os/path.h"
#include "store/registry/registry.h"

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

static void drop_files_under(const string_list *folders, file_list *files)
{
    size_t kept = 0;
    FOR_EACH (const struct file *file, *files)
        if (folders->count == 0 || !scope_holds(folders, file->path))
            files->items[kept++] = file;
    files->count = kept;
}

void drop_other_parties(const struct workspace *workspace, const char *folder, file_list *files)
{
    string_list parties = parties_inside(workspace, folder);
    drop_files_under(&parties, files);
}

bool has_file_around(const file_list *files, const char *folder)
{
    FOR_EACH (const struct file *file, *files)
        if (path_below(folder, file->path) || path_below(file->path, folder))
            return true;
    return false;
}

/* Otherwise a pull request could name the team's own folder under "with", and break what is in it.
 * Against a registry and without git, nothing tells the two kinds apart, so all stay. */
void drop_untracked_parties(const struct planner *planner, file_list *files)
{
    struct run *run = planner->run;
    const struct origin *before = planner->before.origin;
    string_list parties = parties_inside(planner->after.workspace, before->top);
    if (parties.count == 0 || !(run->repository || before->folder))
        return;
    file_list ours = {0};
    APPEND(run->arena, &ours, before->files);
    FOR_EACH (const struct file *file, *files)
        if (file->object)
            PUSH(run->arena, &ours, file);
    if (run->repository && git_open(&run->git)) {
        struct git_output index = git_run(&run->git, "ls-files -z --full-name :/");
        FOR_EACH (const char *listed, index.records)
            PUSH(run->arena, &ours,
                 file_new(run->arena, git_path(&run->git, listed), listed, NULL));
    }
    string_list untracked = {0};
    FOR_EACH (const char *party, parties)
        if (!has_file_around(&ours, party))
            PUSH(run->arena, &untracked, party);
    drop_files_under(&untracked, files);
}

struct side folder_side(struct workspace *workspace, const char *name, const char *top)
{
    struct origin *origin = folder_origin(workspace->run, name, top);
    folder_fill(origin,
                (struct folder_search){.takes_hidden = true, .exclusion.workspace = workspace});
    drop_other_parties(workspace, top, &origin->files);
    struct library_search search = {.takes_shared = true};
    return (struct side){
        {snapshot_load(workspace, origin->files, search), .top = top}, workspace, .origin = origin};
}

static struct side commit_side(struct workspace *workspace, struct origin *origin,
                               const char *commit)
{
    links_follow(origin, workspace_exclusion(workspace));
    file_list files = schemas_list(origin, workspace_exclusion(workspace));
    struct library_search search = {.origin = origin};
    return (struct side){
        {snapshot_load(workspace, files, search), .top = origin->top}, workspace, origin, commit};
}

struct side head_side(const struct side *folder)
{
    struct run *run = folder->workspace->run;
    const char *root = disk_find_above(run->arena, folder->state.top, ".git");
    if (root && !text_equal(root, run->repository)) {
        run = NEW_WITH(run->arena, struct run, .arena = run->arena, .error = run->error,
                       .folder = run->folder, .repository = root, .now = run->now);
        run->git = (struct git){run, root, .is_submodule = true};
    }
    if (!root || !git_open(&run->git))
        return (struct side){.state.snapshot = snapshot_new(run->arena, (document_list){0}),
                             .workspace = folder->workspace,
                             .origin = folder->origin};
    const char *commit = git_find_commit(&run->git, "HEAD");
    struct origin *origin = revision_origin(&run->git, commit, "HEAD");
    struct workspace *workspace = workspace_before(folder->workspace, origin);
    workspace->run = run;
    return commit_side(workspace, origin, commit);
}

struct state registry_state(const struct workspace *ours, const char *address)
{
    struct reading reading = registry_read_address(ours->run, address);
    document_list documents = {0};
    registered_documents(workspace_apart(ours), &reading, false, &documents);
    return (struct state){snapshot_new(ours->run->arena, documents), .top = "/"};
}

static void add_folder(struct sources *sources, const char *name, const char *folder)
{
    struct run *run = sources->ours->run;
    const char *top = run_path(run, folder);
    if (!table_add(run->arena, &sources->folders, top))
        return;
    struct workspace *workspace = workspace_apart(sources->ours);
    workspace->consumer = name ? name : path_name(top);
    /* A checkout inside ours has configurations above it, which are not its own. */
    if (path_below(run->repository ? run->repository : sources->ours->policy->root, top))
        workspace->ceiling = top;
    struct side side = folder_side(workspace, folder, top);
    PUSH(run->arena, &sources->sides, side);
    if (side.state.snapshot->documents.count > 0)
        return;
    RUN_FAIL(run, "%s holds no schema, so it has no reader or writer", folder);
    RUN_HELP(run, "check out the other team's repository there");
}

static void add_revision(struct sources *sources, struct named_source named, const char *commit)
{
    struct run *run = sources->ours->run;
    struct origin *origin = revision_origin(&run->git, commit, named.source);
    struct workspace *workspace = workspace_apart(sources->ours);
    workspace_set_origin(workspace, origin, true);
    workspace->consumer = named.name ? named.name : named.source;
    PUSH(run->arena, &sources->sides, commit_side(workspace, origin, commit));
}

static void add_option(struct sources *sources, const char *argument, bool is_needed)
{
    struct run *run = sources->ours->run;
    struct named_source named = named_source_of(run->arena, argument);
    if (!*named.source || (named.name && !*named.name)) {
        RUN_FAIL(run, "--with takes SOURCE or NAME=SOURCE, not `%s`", argument);
    } else if (is_address(named.source)) {
        PUSH(run->arena, &sources->registries, named.source);
    } else if (names_folder(run, named.source)) {
        if (is_needed)
            add_folder(sources, named.name, named.source);
    } else {
        const char *commit = commit_named(run, named.source);
        if (!commit) {
            RUN_FAIL(run,
                     "--with: `%s` is neither a folder, a git revision nor a registry's address",
                     named.source);
            RUN_HELP(run, "check out the other team's repository there, or fetch the revision");
        } else if (is_needed) {
            add_revision(sources, named, commit);
        }
    }
}

static void add_configured(struct sources *sources, const struct config *config, const char *path)
{
    struct run *run = sources->ours->run;
    const char *name = run_name(run, path);
    if (!disk_is_folder(name)) {
        RUN_FAIL(run, "there is no folder %s, which \"with\" in %s names", name,
                 config->source->name);
        RUN_HELP(run, "check out the other team's repository there");
    }
    add_folder(sources, NULL, name);
}

void sources_load(struct sources *sources, config_list configs)
{
    FOR_EACH (const char *argument, sources->ours->options->with)
        add_option(sources, argument, configs.count > 0);
    FOR_EACH (const struct config *config, configs)
        FOR_EACH (const char *path, config->with)
            add_configured(sources, config, path);
}

void sources_load_rest(struct sources *sources, config_list configs, string_list operands)
{
    struct run *run = sources->ours->run;
    string_list covered = {0};
    FOR_EACH (const char *operand, operands)
        PUSH(run->arena, &covered, run_path(run, operand));
    FOR_EACH (const struct config *config, configs) {
        if (config->readers.count == 0 ||
            (covered.count > 0 && scope_holds(&covered, config->folder)))
            continue;
        PUSH(run->arena, &covered, config->folder);
        PUSH(run->arena, &sources->sides,
             folder_side(sources->ours, run_name(run, config->folder), config->folder));
    }
}
