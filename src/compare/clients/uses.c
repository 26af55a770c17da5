/* Lists the places at which a schema has a type. */
#include "compare/clients/clients.h"

/* A chain of references can be of any length, so the walk keeps its own stack. */
struct step {
    const struct type *use;
    bool *is_open; /* if set, the step only ends that definition */
};

struct uses uses_find(struct arena *arena, const struct type *root)
{
    struct uses uses = {0};
    struct table open_by_name = {0};
    VECTOR(struct step) stack = {0};
    PUSH(arena, &stack, (struct step){.use = root});
    while (stack.count > 0) {
        struct step step = stack.items[--stack.count];
        if (step.is_open) {
            *step.is_open = false;
            continue;
        }
        const struct type *type = type_resolve(step.use);
        if (type->items)
            PUSH(arena, &stack, (struct step){.use = type->items});
        for (size_t i = type->branches.count; i-- > 0;)
            PUSH(arena, &stack, (struct step){.use = type->branches.items[i]});
        if (!type->definition)
            continue;

        bool *is_open = table_get(&open_by_name, type->name.full);
        if (is_open) {
            if (*is_open)
                PUSH(arena, &uses.recursive, step.use);
            continue;
        }
        table_add_pair(arena, &uses.firsts, step.use, NULL);
        is_open = TABLE_ENSURE(arena, &open_by_name, type->name.full, bool);
        *is_open = true;
        PUSH(arena, &stack, (struct step){.is_open = is_open});
        for (size_t i = type->definition->fields.count; i-- > 0;)
            PUSH(arena, &stack, (struct step){.use = type->definition->fields.items[i]->type});
    }
    return uses;
}

/* A file that only gathers definitions is no union that anyone reads or writes. */
static bool is_list_of_types(struct arena *arena, const struct schema *schema)
{
    size_t named = 0;
    FOR_EACH (const struct type *branch, schema->root->branches)
        named += branch->definition != NULL;
    return schema->is_type_set || (named > 0 && unused_records(arena, schema).count < named);
}

type_list written_types(struct arena *arena, const struct schema *schema)
{
    type_list types = {0};
    if (!is_list_of_types(arena, schema))
        PUSH(arena, &types, schema->root);
    FOR_EACH (const struct field *field, schema->fields)
        PUSH(arena, &types, field->type);
    add_parts(arena, &types);
    return types;
}
