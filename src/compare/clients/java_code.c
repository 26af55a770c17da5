/* Visits a schema's types and fields. Names are judged in java_clashes.c and java_hiding.c, sizes
 * in java_size.c, and docs here. */

#include "compare/clients/models.h"

#include <string.h>

static void add(struct java_search *search, struct java_fault fault)
{
    if (table_add_pair(search->arena, &search->reported, fault.type, fault.field))
        PUSH(search->arena, &search->found, fault);
}

void java_fault_at_field(struct java_search *search, enum java_fault_kind kind,
                         const struct field *field, const struct field *other, const char *words)
{
    add(search, (struct java_fault){kind, field->record, field, other, words, 0});
}

void java_fault_at_type(struct java_search *search, enum java_fault_kind kind,
                        const struct type *type, const char *words)
{
    add(search, (struct java_fault){.kind = kind, .type = type, .words = words});
}

/* javac reads \u as an escape even in a comment, unless the backslash is itself escaped. */
static bool has_broken_escape(const struct node *object)
{
    const char *at = node_get_string(object, "doc");
    while (at && (at = strchr(at, '\\'))) {
        size_t backslashes = strspn(at, "\\");
        at += backslashes;
        size_t letters = strspn(at, "u");
        if (backslashes % 2 == 1 && letters > 0 &&
            strspn(at + letters, "0123456789abcdefABCDEF") < 4)
            return true;
    }
    return false;
}

static void search_record(struct java_search *search, const struct type *record)
{
    const field_list *fields = &record->definition->fields;
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        java_hiding_by_field_name(search, field);
        if (search->has_escapes && has_broken_escape(field->json))
            java_fault_at_field(search, JAVA_ESCAPE_IN_DOC, field, NULL, NULL);
        java_hiding_of_field_class(search, field);
    }
    java_clashes_in_record(search, record);
    java_hiding_by_neighbours(search, record);
}

java_fault_list java_faults(struct arena *arena, const struct schema *schema)
{
    struct java_search search = {.arena = arena, .schema = schema, .decoders = {.arena = arena}};
    search.has_escapes = strstr(schema->source->text.data, "\\u") != NULL;
    java_clashes_start(&search);
    java_hiding_start(&search);
    for (size_t i = 0; i < schema->named.count; i++) {
        const struct type *type = schema->named.items[i];
        if (type->definition->is_damaged)
            continue;
        java_hiding_by_type_name(&search, type);
        if (search.has_escapes && has_broken_escape(type->json))
            java_fault_at_type(&search, JAVA_ESCAPE_IN_DOC, type, NULL);
        if (java_doc_is_too_long(type))
            java_fault_at_type(&search, JAVA_DOC_TOO_LONG, type, NULL);
        size_t most = java_members_that_fit(&search.decoders, type);
        if (most > 0)
            add(&search, (struct java_fault){.kind = JAVA_TOO_LARGE, .type = type, .most = most});
        if (type->kind == TYPE_RECORD)
            search_record(&search, type);
    }
    return search.found;
}
