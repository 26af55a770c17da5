/* What an address on the command line stands for. */
#include "store/registry/registry.h"

static void check_version(struct registry *registry, const struct lookup *lookup)
{
    const struct registered *found = lookup->found;
    if (found && found->format) {
        RUN_FAIL(registry->run, "%s has the schemaType %s, not AVRO", found->address,
                 found->format);
    } else if (lookup->is_withheld) {
        RUN_FAIL(registry->run, "%s has the subject `%s`, but serves none of its versions",
                 registry->base, lookup->subject);
    } else if (!found) {
        if (lookup->version == LATEST_VERSION)
            RUN_FAIL(registry->run, "%s has no subject `%s`", registry->base, lookup->subject);
        else
            RUN_FAIL(registry->run, "%s has no version %d of the subject `%s`", registry->base,
                     lookup->version, lookup->subject);
        RUN_HELP(registry->run, "check the name; a schema that is not yet registered has no old "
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
    struct reading reading = {.base = registry->base};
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
    return has_failed(registry->run) ? (struct reading){0} : reading;
}

struct reading registry_read_address(struct run *run, const char *text)
{
    struct address address;
    struct registry *registry = registries_open(run, text, &address);
    return registry ? read_address(registry, address) : (struct reading){0};
}

struct file *registry_read_operand(struct run *run, const char *text)
{
    struct address address;
    struct registry *registry = registries_open(run, text, &address);
    if (registry && !address.subject) {
        RUN_FAIL(run, "%s is a whole registry, not one schema", address.text);
        RUN_HELP(run, "add /subjects/SUBJECT/versions/latest, or run `avrolint check --against %s`",
                 address.base);
    }
    registered_list found = registry_read_address(run, text).versions;
    return found.count > 0 ? file_copy(run->arena, found.items[0]->document->file) : NULL;
}

struct registry *registry_open_whole(struct run *run, const char *text)
{
    struct address address;
    struct registry *registry = registries_open(run, text, &address);
    if (!registry || !address.subject)
        return registry;
    RUN_FAIL(run, "%s is one version, not a registry", address.text);
    RUN_HELP(run, "write %s; to compare a file with that version, use `avrolint diff`",
             address.base);
    return NULL;
}
