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

static bool load_folder(struct side *side, const char *name, struct error *error)
{
    struct run *run = side->workspace->run;
    struct origin *origin = folder_origin(run, name, side->state.top);
    struct folder_search search = {.takes_hidden = true,
                                   .exclusion = workspace_exclusion(side->workspace)};
    side->origin = origin;
    return folder_fill(origin, search, error) &&
           load_files(side, &origin->files, (struct library_search){.takes_shared = true}, error);
}

static bool load_revision(struct side *side, const char *revision, struct error *error)
{
    struct workspace *workspace = side->workspace;
    struct run *run = workspace->run;
    struct origin *origin = revision_origin(run, &run->git, side->commit, revision, error);
    file_list files = {0};
    if (!origin || !workspace_set_origin(workspace, origin, true, error))
        return false;
    side->origin = origin;
    side->state.top = origin->top;
    return links_follow(origin, workspace_exclusion(workspace), error) &&
           schemas_list(origin, workspace_exclusion(workspace), &files, error) &&
           load_files(side, &files, (struct library_search){.origin = origin}, error);
}

static bool load_registry(struct side *side, const char *address, struct error *error)
{
    struct run *run = side->workspace->run;
    struct reading reading;
    document_list documents = {0};
    if (!registry_read_address(run->registries, address, &reading, error) ||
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
    source_list *sources;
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
    if (!load_folder(&side, folder, loader->error))
        return false;
    if (side.state.snapshot->documents.count == 0) {
        error_set(loader->error, "%s holds no schema, so it has no reader or writer", folder);
        return FAIL_HELP(loader->error, "check out the other team's repository there");
    }
    PUSH(run->arena, loader->sources, side);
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

static bool add_option(struct loader *loader, const char *argument, bool is_needed)
{
    struct run *run = loader->ours->run;
    struct named_source named = named_source_of(run->arena, argument);
    struct side side = {0};
    if (!*named.source || (named.name && !*named.name))
        return FAIL(loader->error, "--with takes SOURCE or NAME=SOURCE, not `%s`", argument);
    if (!find_source(run, named.source, &side.commit, loader->error))
        return false;
    if (!is_needed)
        return true;
    if (!side.commit && !is_address(named.source))
        return add_folder(loader, named.name, named.source);
    side.workspace = open_apart(loader->ours, loader->error);
    if (!side.workspace)
        return false;
    side.workspace->consumer = named.name ? named.name : named.source;
    if (side.commit ? !load_revision(&side, named.source, loader->error)
                    : !load_registry(&side, named.source, loader->error))
        return false;
    PUSH(run->arena, loader->sources, side);
    return true;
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

bool sources_load(struct workspace *workspace, const document_list *examined, source_list *sources,
                  struct error *error)
{
    struct loader loader = {.ours = workspace, .sources = sources, .error = error};
    const string_list *options = &workspace->options->with;
    for (size_t i = 0; i < options->count; i++)
        if (!add_option(&loader, options->items[i], examined->count > 0))
            return false;
    const struct config *last = NULL;
    for (size_t i = 0; i < examined->count; i++) {
        const struct config *config = examined->items[i]->policy->config;
        if (config != last && !add_configured(&loader, last = config))
            return false;
    }
    return true;
}

bool sources_load_rest(struct workspace *workspace, const document_list *examined,
                       const string_list *operands, source_list *sources, struct error *error)
{
    struct run *run = workspace->run;
    string_list covered = {0};
    for (size_t i = 0; i < operands->count; i++)
        PUSH(run->arena, &covered, run_path(run, operands->items[i]));
    for (size_t i = 0; i < examined->count; i++) {
        const struct config *config = examined->items[i]->policy->config;
        if (config->readers.count == 0 || scope_holds(&covered, config->folder))
            continue;
        const char *name = run_name(run, config->folder);
        struct side side = {.state.top = config->folder, .workspace = workspace};
        if (!load_folder(&side, *name ? name : ".", error))
            return false;
        PUSH(run->arena, &covered, config->folder);
        PUSH(run->arena, sources, side);
    }
    return true;
}
