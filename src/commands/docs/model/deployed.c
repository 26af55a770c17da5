#include "commands/docs/model/model.h"

#include "check/registry/registry.h"
#include "commands/docs/site.h"

static void add_skipped(struct workspace *workspace, struct environment *environment,
                        const char *subject, const char *reason, const char *help)
{
    struct arena *arena = workspace->run->arena;
    struct file *file = file_new(arena, "-", subject, NULL);
    struct entry *entry = NEW(arena, struct entry);
    *entry = (struct entry){.file = file, .policy = workspace->policy};
    entry_leave_out(arena, entry, SEVERITY_NOTE, reason, help);
    PUSH(arena, &environment->entries, entry);
}

struct environment *environment_from_registry(struct workspace *workspace, const char *name,
                                              const char *address, struct error *error)
{
    struct run *run = workspace->run;
    struct reading reading;
    document_list documents = {0};
    if (!registry_open_whole(run->registries, address, error) ||
        !registry_read_address(run->registries, address, &reading, error) ||
        !registered_documents(workspace, &reading, true, &documents, error))
        return NULL;

    struct environment *environment = NEW(run->arena, struct environment);
    *environment = (struct environment){.name = name,
                                        .slug = site_slug(run->arena, name, false),
                                        .origin = reading.registry->base,
                                        .side = {snapshot_new(run->arena, documents), "/"}};
    for (size_t i = 0; i < documents.count && !documents.items[i]->is_library; i++) {
        const struct document *document = documents.items[i];
        struct entry *entry = NEW(run->arena, struct entry);
        *entry = (struct entry){
            .file = document->file, .policy = document->policy, .document = document};
        PUSH(run->arena, &environment->entries, entry);
    }
    for (size_t i = 0; i < reading.skipped.count; i++)
        add_skipped(workspace, environment, reading.skipped.items[i]->subject,
                    arena_printf(run->arena, "this subject's schemaType is %s",
                                 reading.skipped.items[i]->format),
                    "the catalogue shows only Avro schemas");
    for (size_t i = 0; i < reading.hidden.count; i++)
        add_skipped(workspace, environment, reading.hidden.items[i],
                    "the registry lists this subject, but shows no version of it",
                    "check that the account may read it");
    return environment;
}
