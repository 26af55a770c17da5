#include "compare/clients/clients.h"

struct pairing {
    struct comparison *comparison;
    counterpart_list found;
    struct table entered;
};

static void add(struct pairing *pairing, const struct type *old_type, const struct type *new_type)
{
    struct arena *arena = pairing->comparison->arena;
    old_type = type_resolve(old_type);
    new_type = type_resolve(new_type);
    if (!new_type->definition || !old_type->definition ||
        table_add_pair(arena, &pairing->entered, new_type, NULL))
        PUSH(arena, &pairing->found, (struct counterpart){old_type, new_type});
}

static void add_parts(struct pairing *pairing, const struct type *old_type,
                      const struct type *new_type)
{
    if (old_type->kind == TYPE_UNION || new_type->kind == TYPE_UNION) {
        struct table partners = pair_branches(&pairing->comparison->indexes, old_type, new_type);
        for (size_t i = 0; i < branch_count(new_type); i++) {
            const struct type *partner = table_get_pair(&partners, branch_at(new_type, i), NULL);
            if (partner)
                add(pairing, partner, branch_at(new_type, i));
        }
    } else if (old_type->kind == new_type->kind && new_type->items) {
        add(pairing, old_type->items, new_type->items);
    } else if (old_type->kind == TYPE_RECORD && new_type->kind == TYPE_RECORD) {
        for (size_t i = 0; i < new_type->definition->fields.count; i++) {
            const struct field *field = new_type->definition->fields.items[i];
            const struct field *former = checker_source(field, old_type, NULL);
            if (former)
                add(pairing, former->type, field->type);
        }
    }
}

counterpart_list counterparts_of(struct comparison *comparison)
{
    struct pairing pairing = {.comparison = comparison};
    for (size_t i = 0; i < comparison->roots.news.count; i++)
        add(&pairing, comparison->roots.olds.items[i], comparison->roots.news.items[i]);
    for (size_t i = 0; i < pairing.found.count; i++)
        add_parts(&pairing, pairing.found.items[i].old_type, pairing.found.items[i].new_type);
    return pairing.found;
}

bool schema_has_attribute(const struct schema *schema, const char *key)
{
    for (size_t i = 0; i < schema->spelled_out.count; i++)
        if (node_get(schema->spelled_out.items[i]->json, key))
            return true;
    return false;
}
