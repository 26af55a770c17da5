/* What an address on the command line stands for. */
#include "store/registry/registry.h"

static bool read_one_version(const struct address *address, struct reading *reading,
                             struct error *error)
{
    struct registry *registry = reading->registry;
    struct lookup *lookup = lookup_new(registry->arena, address->subject, address->version);
    if (!registry_look_up(registry, &(lookup_list){.items = &lookup, .count = 1}, error))
        return false;
    if (lookup->is_withheld)
        return FAIL(error, "%s has the subject `%s`, but serves none of its versions",
                    registry->base, lookup->subject);
    if (!lookup->found) {
        if (address->version == LATEST_VERSION)
            error_set(error, "%s has no subject `%s`", registry->base, lookup->subject);
        else
            error_set(error, "%s has no version %d of the subject `%s`", registry->base,
                      address->version, lookup->subject);
        return FAIL_HELP(error, "check the name; a schema that is not yet registered has no old "
                                "version, so run `avrolint lint` on it");
    }
    const struct registered *version = lookup->found;
    if (version->format)
        return FAIL(error, "%s has the schemaType %s, not AVRO", version->address, version->format);
    PUSH(registry->arena, &reading->versions, lookup->found);
    return registry_read_references(registry, &reading->versions, error);
}

static bool read_every_subject(struct reading *reading, struct error *error)
{
    struct registry *registry = reading->registry;
    struct arena *arena = registry->arena;
    string_list names;
    if (!registry_list_subjects(registry, &names, error))
        return false;
    lookup_list lookups = {0};
    FOR_EACH (const char *name, names)
        PUSH(arena, &lookups, lookup_new(arena, name, LATEST_VERSION));
    if (!registry_look_up(registry, &lookups, error))
        return false;
    for (size_t i = 0; i < lookups.count; i++) {
        struct registered *latest = lookups.items[i]->found;
        if (!latest)
            PUSH(arena, &reading->hidden, names.items[i]);
        else if (latest->format)
            PUSH(arena, &reading->skipped, latest);
        else
            PUSH(arena, &reading->versions, latest);
    }
    return registry_read_references(registry, &reading->versions, error);
}

bool registry_read_address(struct registries *registries, const char *text, struct reading *reading,
                           struct error *error)
{
    struct address address;
    *reading = (struct reading){.registry = registries_open(registries, text, &address, error)};
    if (!reading->registry)
        return false;
    return address.subject ? read_one_version(&address, reading, error)
                           : read_every_subject(reading, error);
}

struct file *registry_read_operand(struct registries *registries, const char *text,
                                   struct error *error)
{
    struct address address;
    struct reading reading = {.registry = registries_open(registries, text, &address, error)};
    if (!reading.registry)
        return NULL;
    if (!address.subject) {
        error_set(error, "%s is a whole registry, not one schema", address.text);
        error_set_help(
            error, "add /subjects/SUBJECT/versions/latest, or run `avrolint check --against %s`",
            address.base);
        return NULL;
    }
    return read_one_version(&address, &reading, error)
               ? registered_file(registries->arena, reading.versions.items[0])
               : NULL;
}

struct registry *registry_open_whole(struct registries *registries, const char *text,
                                     struct error *error)
{
    struct address address;
    struct registry *registry = registries_open(registries, text, &address, error);
    if (!registry || !address.subject)
        return registry;
    error_set(error, "%s is one version, not a registry", address.text);
    error_set_help(error, "write %s; to compare a file with that version, use `avrolint diff`",
                   address.base);
    return NULL;
}

struct file *registered_file(struct arena *arena, struct registered *version)
{
    struct file *file = file_new(arena, version->address, version->address, NULL);
    file->content = version->schema;
    file->subject = version->subject;
    file->registered = version;
    return file;
}
