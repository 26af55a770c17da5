#include "rules/rule.h"

/* What only the new version has: a set of its named types, its fields and the nodes of its symbols,
 * for table_get_pair(member, NULL). A renamed type is not in it, nor a field that has an alias to
 * say that it is renamed. */
static struct table *additions_between(struct arena *arena, const struct type *old_root,
                                       const struct type *new_root)
{
    const struct correspondence *versions = correspondence_of(arena, old_root, new_root);
    struct table *additions = NEW(arena, struct table);
    FOR_EACH (const struct type *new_type, versions->new_types) {
        const struct type_pair *pair = pair_of_new(versions, new_type);
        const struct type *type = pair ? pair->new_type : new_type;
        if (!pair)
            table_add_pair(arena, additions, type, NULL);
        FOR_EACH (const struct field *field, type->definition->fields)
            if (!pair || (pair->fields.of_new[field->position].evidence < EVIDENCE_ALIAS &&
                          !pair->old_type->definition->is_damaged))
                table_add_pair(arena, additions, field, NULL);
        FOR_EACH (const char *symbol, type->definition->symbols)
            if (!pair || !enum_symbol(pair->old_type, symbol))
                table_add_pair(arena, additions, enum_symbol(type, symbol), NULL);
    }
    return additions;
}

bool is_under_review(struct design *design, const void *part)
{
    if (design->old && !design->additions)
        design->additions =
            additions_between(design->arena, design->old->root, design->schema->root);
    return !design->old || table_get_pair(design->additions, part, NULL);
}

bool is_new_type(struct design *design, const struct type *type)
{
    bool had_name = design->old ? table_get(&design->old->by_name, type->name.full)
                                : table_get_pair(&design->released, type, NULL);
    return design->is_change && !had_name && is_under_review(design, type);
}

bool is_envelope_field(const struct reporter *reporter, const struct field *field)
{
    return reporter->in_event && envelope_field_for(reporter->envelope, field);
}
