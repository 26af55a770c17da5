/* What an address on the command line stands for. */
#include "store/registry/registry.h"

static void check_version(struct registry *registry, const struct lookup *lookup)
{
    const struct registered *found = lookup->found;
    if (found && found->format) {
        registry_fail(registry, "%s has the schemaType %s, not AVRO", found->address,
                      found->format);
    } else if (lookup->is_withheld) {
        registry_fail(registry, "%s has the subject `%s`, but serves none of its versions",
                      registry->base, lookup->subject);
    } else if (!found) {
        if (lookup->version == LATEST_VERSION)
            registry_fail(registry, "%s has no subject `%s`", registry->base, lookup->subject);
        else
            registry_fail(registry, "%s has no version %d of the subject `%s`", registry->base,
                          lookup->version, lookup->subject);
        registry_help(registry, "check the name; a schema that is not yet registered has no old "
                                "version, so run `avrolint lint` on it");
    }
}

static struct reading read_address(struct registry *registry, struct address address)
{
    struct arena *arena = registry->arena;
    string_list names =
        address.subject ? (string_list){&address.subject, 1, 1} : registry_list_subjects(registry);
    lookup_list lookups = {0};
    FOR_EACH (const char *name, names)
        PUSH(arena, &lookups, lookup_new(arena, name, address.version));
    registry_look_up(registry, lookups);
    struct reading reading = {.registry = registry};
    FOR_EACH (const struct lookup *lookup, lookups) {
        if (address.subject)
            check_version(registry, lookup);
        if (!lookup->found)
            PUSH(arena, &reading.hidden, lookup->subject);
        else if (lookup->found->format)
            PUSH(arena, &reading.skipped, lookup->found);
        else
            PUSH(arena, &reading.versions, lookup->found);
    }
    registry_read_references(registry, reading.versions);
    return reading;
}

bool registry_read_address(struct registries *registries, const char *text, struct reading *reading,
                           struct error *error)
{
    struct address address;
    struct registry *registry = registries_open(registries, text, &address, error);
    if (registry)
        *reading = read_address(registry, address);
    return registry && !has_failed(registry);
}

struct file *registry_read_operand(struct registries *registries, const char *text,
                                   struct error *error)
{
    struct address address;
    struct registry *registry = registries_open(registries, text, &address, error);
    if (!registry)
        return NULL;
    if (address.subject) {
        registered_list found = read_address(registry, address).versions;
        bool is_read = found.count > 0 && !has_failed(registry);
        return is_read ? file_copy(registry->arena, found.items[0]->document->file) : NULL;
    }
    error_set(error, "%s is a whole registry, not one schema", address.text);
    error_set_help(error,
                   "add /subjects/SUBJECT/versions/latest, or run `avrolint check --against %s`",
                   address.base);
    return NULL;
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
