#include "rules/rule.h"

#include "compare/correspondence.h"

bool is_under_review(struct design *design, const void *part)
{
    if (design->old && !design->additions) {
        design->additions = NEW(design->arena, struct table);
        *design->additions =
            additions_between(design->arena, design->old->root, design->schema->root);
    }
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
