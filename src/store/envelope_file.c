#include "store/workspace.h"

/* The envelope may use the types of any schema under its configuration's folder. */
static const struct schema *load_schema(struct workspace *workspace, const struct file *file,
                                        const struct policy *policy, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    if (!documents_read(workspace, &(file_list){.items = &file, .count = 1}, error))
        return NULL;
    struct document *document = document_copy(arena, document_of(workspace, file));
    document->policy = policy;
    document_list documents = {0};
    PUSH(arena, &documents, document);
    const struct snapshot *snapshot = snapshot_with_libraries(
        workspace, documents, (struct library_search){.folder = policy->config->folder}, error);
    return snapshot ? version_load(arena, (struct version){snapshot, document}, error) : NULL;
}

bool envelope_load(struct workspace *workspace, struct policy *policy, struct error *error)
{
    struct run *run = workspace->run;
    const char *path = policy->config->envelope;
    const char *name = path ? run_name(run, path) : "the built-in envelope";
    struct file *file = file_new(run->arena, path ? path : "", name, name);
    if (!path)
        file->content = bytes_of(builtin_envelope);
    const struct file *own = path ? workspace_file(workspace, path) : NULL;
    const struct schema *schema = load_schema(workspace, own ? own : file, policy, error);
    if (!schema)
        return path &&
               FAIL_HELP(error, "it is named by \"envelope\" in %s", policy->config->source->name);
    struct envelope *envelope = NEW(run->arena, struct envelope);
    policy->envelope = envelope;
    return envelope_from_schema(schema, envelope, error);
}
