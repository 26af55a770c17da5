/* A registry's versions as documents. Each takes types only from the versions that it pins. */
#include "store/registry/requests.h"

/* Two references may give one name at different versions. As in Confluent's registry, the first
 * that a depth-first search meets is taken. */
static void add_pins(const struct registered *version, struct table *seen, registered_list *pins)
{
    struct arena *arena = version->registry->arena;
    FOR_EACH_AT (const struct reference *reference, version->references) {
        struct registered *target = reference->target.found;
        if (!table_add(arena, seen, reference->name) || !table_add(arena, seen, target->address))
            continue;
        add_pins(target, seen, pins);
        PUSH(arena, pins, target);
    }
}

static registered_list pins_of(const struct document *document)
{
    registered_list pins = {0};
    add_pins(document->file->registered, &(struct table){0}, &pins);
    return pins;
}

static struct document *with_policy(const struct registered *version, const struct policy *policy)
{
    struct document *document = document_copy(version->registry->arena, version->document);
    document->policy = policy;
    return document;
}

struct version registered_version(const struct document *document)
{
    struct arena *arena = document->file->registered->registry->arena;
    registered_list pins = pins_of(document);
    document_list documents = {0};
    PUSH(arena, &documents, document);
    FOR_EACH (const struct registered *pin, pins) {
        struct document *library = with_policy(pin, document->policy);
        library->is_library = true;
        PUSH(arena, &documents, library);
    }
    return (struct version){snapshot_new(arena, documents), document};
}

struct version registered_old(const struct registered *registered, const struct policy *policy)
{
    return registered_version(with_policy(registered, policy));
}

version_list registered_earlier(struct run *run, const struct registered *latest,
                                const struct policy *policy)
{
    version_list versions = {0};
    if (has_failed(run))
        return versions;
    FOR_EACH (const struct registered *earlier, latest->earlier) {
        if (earlier->format)
            run_notice(run, "%s is not Avro, so it was not compared", earlier->address);
        else
            PUSH(run->arena, &versions, registered_old(earlier, policy));
    }
    return versions;
}

/* ---- All that was read at an address, for one snapshot. */

struct copy {
    struct file file;
    struct document document;
    string_list pins;
};

struct collector {
    bool is_named_by_subject;
    VECTOR(struct copy *) copies;
    struct table by_version;
};

static struct copy *collect(struct collector *collector, const struct registered *version,
                            bool is_library)
{
    static const struct table nobody = {0};
    struct arena *arena = version->registry->arena;
    struct copy *copy =
        TABLE_ENSURE_PAIR(arena, &collector->by_version, version, NULL, struct copy);
    if (copy->file.registered)
        return copy;
    *copy = (struct copy){.file = *version->document->file, .document = *version->document};
    if (collector->is_named_by_subject) {
        copy->document.name = copy->file.name =
            is_library ? arena_printf(arena, "%s, version %d", version->subject, version->version)
                       : version->subject;
        copy->document.path = copy->file.path =
            arena_printf(arena, "%s.avsc", address_encode(arena, copy->file.name));
    }
    copy->document.file = &copy->file;
    copy->document.pins = &copy->pins;
    copy->document.borrowers = &nobody;
    copy->document.is_library = is_library;
    PUSH(arena, &collector->copies, copy);
    return copy;
}

void registered_documents(struct workspace *workspace, const struct reading *reading,
                          bool is_named_by_subject, document_list *documents)
{
    struct arena *arena = workspace->run->arena;
    struct collector collector = {.is_named_by_subject = is_named_by_subject};
    struct table pinned = {0}; /* subjects */
    FOR_EACH (const struct registered *version, reading->versions)
        collect(&collector, version, false);
    FOR_EACH (struct copy *copy, collector.copies) {
        registered_list pins = pins_of(&copy->document);
        FOR_EACH (const struct registered *pin, pins) {
            PUSH(arena, &copy->pins, collect(&collector, pin, true)->file.path);
            table_add(arena, &pinned, pin->subject);
        }
    }
    FOR_EACH (struct copy *copy, collector.copies) {
        /* The subject of a shared type may have any name, even one that reads like a topic's. */
        if (table_get(&pinned, copy->file.subject) && !strchr(copy->file.subject, '-'))
            copy->file.subject = NULL;
        PUSH(arena, documents, workspace_govern(workspace, &copy->document));
    }
}
