/* Reads the other parties that --with and "with" name, each by its own configurations. */
#include "check/readers.h"

#include "check/registry/registry.h"
#include "os/path.h"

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
    document_list documents = {0};
    side->state.snapshot = documents_load(side->workspace, files, &documents, error)
                               ? snapshot_with_libraries(side->workspace, documents, search, error)
                               : NULL;
    return side->state.snapshot != NULL;
}

void drop_other_parties(const struct workspace *workspace, const char *folder, file_list *files,
                        size_t start)
{
    struct run *run = workspace->run;
    string_list named = workspace->policy->config->with;
    string_list below = {0};
    named.capacity = named.count;
    for (size_t i = 0; i < workspace->options->with.count; i++) {
        const char *source = named_source_of(run->arena, workspace->options->with.items[i]).source;
        if (names_folder(run, source))
            PUSH(run->arena, &named, run_path(run, source));
    }
    for (size_t i = 0; i < named.count; i++)
        if (!path_below(named.items[i], folder))
            PUSH(run->arena, &below, named.items[i]);
    size_t kept = start;
    for (size_t i = start; i < files->count; i++)
        if (below.count == 0 || !scope_holds(&below, files->items[i]->path))
            files->items[kept++] = files->items[i];
    files->count = kept;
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

static bool find_source(struct run *run, const char *source, const char **commit,
                        struct error *error)
{
    if (is_address(source) || names_folder(run, source))
        return true;
    if (run->repository &&
        !(git_open(&run->git, error) && git_find_commit(&run->git, source, commit, error)))
        return false;
    if (*commit)
        return true;
    error_set(error, "--with: `%s` is neither a folder, a git revision nor a registry's address",
              source);
    return FAIL_HELP(error, "check out the other team's repository there, or fetch the revision");
}

struct loader {
    struct workspace *ours;
    struct sources *sources;
    struct table seen; /* the folders' paths */
    struct error *error;
};

static bool add_folder(struct loader *loader, const char *name, const char *folder)
{
    struct run *run = loader->ours->run;
    struct side side = {.state.top = run_path(run, folder)};
    if (!table_add(run->arena, &loader->seen, side.state.top))
        return true;
    side.workspace = open_apart(loader->ours, loader->error);
    if (!side.workspace)
        return false;
    side.workspace->consumer = name ? name : path_name(side.state.top);
    /* A checkout inside ours has configurations above it, which are not its own. */
    if (path_below(run->repository ? run->repository : loader->ours->policy->root, side.state.top))
        side.workspace->ceiling = side.state.top;
    if (!source_load_folder(&side, folder, loader->error))
        return false;
    if (side.state.snapshot->documents.count == 0) {
        error_set(loader->error, "%s holds no schema, so it has no reader or writer", folder);
        return FAIL_HELP(loader->error, "check out the other team's repository there");
    }
    PUSH(run->arena, &loader->sources->sides, side);
    return true;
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

static bool add_revision(struct loader *loader, struct named_source named, const char *commit)
{
    struct run *run = loader->ours->run;
    struct origin *origin = revision_origin(run, &run->git, commit, named.source, loader->error);
    struct side side = {.workspace = origin ? open_apart(loader->ours, loader->error) : NULL,
                        .commit = commit};
    if (!side.workspace || !workspace_set_origin(side.workspace, origin, true, loader->error))
        return false;
    side.workspace->consumer = named.name ? named.name : named.source;
    if (!load_commit(&side, origin, loader->error))
        return false;
    PUSH(run->arena, &loader->sources->sides, side);
    return true;
}

static bool add_option(struct loader *loader, const char *argument, bool is_needed)
{
    struct run *run = loader->ours->run;
    struct named_source named = named_source_of(run->arena, argument);
    const char *commit = NULL;
    if (!*named.source || (named.name && !*named.name))
        return FAIL(loader->error, "--with takes SOURCE or NAME=SOURCE, not `%s`", argument);
    if (!find_source(run, named.source, &commit, loader->error))
        return false;
    if (!is_needed)
        return true;
    if (is_address(named.source)) {
        PUSH(run->arena, &loader->sources->registries, named.source);
        return true;
    }
    return commit ? add_revision(loader, named, commit)
                  : add_folder(loader, named.name, named.source);
}

static bool add_configured(struct loader *loader, const struct config *config)
{
    for (size_t i = 0; i < config->with.count; i++) {
        const char *name = run_name(loader->ours->run, config->with.items[i]);
        name = *name ? name : ".";
        if (!disk_is_folder(name)) {
            error_set(loader->error, "there is no folder %s, which \"with\" in %s names", name,
                      config->source->name);
            return FAIL_HELP(loader->error, "check out the other team's repository there");
        }
        if (!add_folder(loader, NULL, name))
            return false;
    }
    return true;
}

bool sources_load(struct workspace *workspace, const config_list *configs, struct sources *sources,
                  struct error *error)
{
    struct loader loader = {.ours = workspace, .sources = sources, .error = error};
    const string_list *options = &workspace->options->with;
    FOR_EACH (const char *option, *options)
        if (!add_option(&loader, option, configs->count > 0))
            return false;
    FOR_EACH (const struct config *config, *configs)
        if (!add_configured(&loader, config))
            return false;
    return true;
}

bool sources_load_rest(struct workspace *workspace, const config_list *configs,
                       const string_list *operands, struct sources *sources, struct error *error)
{
    struct run *run = workspace->run;
    string_list covered = {0};
    FOR_EACH (const char *operand, *operands)
        PUSH(run->arena, &covered, run_path(run, operand));
    FOR_EACH (const struct config *config, *configs) {
        if (config->readers.count == 0 ||
            (covered.count > 0 && scope_holds(&covered, config->folder)))
            continue;
        struct side side = {.state.top = config->folder, .workspace = workspace};
        if (!source_load_folder(&side, run_name(run, config->folder), error))
            return false;
        PUSH(run->arena, &covered, config->folder);
        PUSH(run->arena, &sources->sides, side);
    }
    return true;
}
