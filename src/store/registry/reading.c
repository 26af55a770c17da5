#include "store/registry/registry.h"

static bool read_one_version(const struct address *address, struct reading *reading,
                             struct error *error)
{
    struct registry *registry = reading->registry;
    struct subject *subject = NEW(registry->arena, struct subject);
    subject_list subjects = {.items = &subject, .count = 1};
    subject->name = address->subject;
    if (!registry_read_versions(registry, &subjects, address->version, error))
        return false;
    if (subject->versions.count == 0) {
        if (address->version == LATEST_VERSION)
            error_set(error, "%s has no subject `%s`", registry->base, subject->name);
        else
            error_set(error, "%s has no version %d of the subject `%s`", registry->base,
                      address->version, subject->name);
        return FAIL_HELP(error, "check the name; a schema that is not yet registered has no old "
                                "version, so run `avrolint lint` on it");
    }
    const struct registered *version = subject->versions.items[0];
    if (version->format)
        return FAIL(error, "%s has the schemaType %s, not AVRO", version->address, version->format);
    reading->versions = subject->versions;
    return registry_read_references(registry, &subjects, error);
}

static bool read_every_subject(struct reading *reading, struct error *error)
{
    struct registry *registry = reading->registry;
    string_list names;
    if (!registry_list_subjects(registry, &names, error))
        return false;
    subject_list subjects = {0};
    for (size_t i = 0; i < names.count; i++) {
        PUSH(registry->arena, &subjects, NEW(registry->arena, struct subject));
        subjects.items[i]->name = names.items[i];
    }
    if (!registry_read_versions(registry, &subjects, LATEST_VERSION, error))
        return false;
    for (size_t i = 0; i < subjects.count; i++) {
        if (subjects.items[i]->versions.count == 0) {
            PUSH(registry->arena, &reading->hidden, names.items[i]);
            continue;
        }
        struct registered *latest = subjects.items[i]->versions.items[0];
        registered_list *list = latest->format ? &reading->skipped : &reading->versions;
        PUSH(registry->arena, list, latest);
    }
    return registry_read_references(registry, &subjects, error);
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
