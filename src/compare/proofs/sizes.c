#include "compare/proofs/proofs.h"

enum {
    TOO_LARGE = LARGEST_VALUE + 1
};

static size_t saturate(size_t size)
{
    return size < TOO_LARGE ? size : TOO_LARGE;
}

size_t smallest_branch(const struct sizes *sizes, const struct type *type)
{
    size_t best = 0;
    size_t least = TOO_LARGE;
    for (size_t i = 0; i < type->branches.count && least > 0; i++) {
        const struct type *branch = type->branches.items[i];
        size_t size = branch->kind == TYPE_NULL ? 0 : smallest_size(sizes, branch);
        if (size < least) {
            best = i;
            least = size;
        }
    }
    return best;
}

size_t smallest_size(const struct sizes *sizes, const struct type *type)
{
    type = type_resolve(type);
    switch (type->kind) {
    case TYPE_RECORD:
        return *(const size_t *)table_get_pair(&sizes->by_record, type, NULL);
    case TYPE_UNION:
        return type->branches.count > 0
                   ? smallest_size(sizes, type->branches.items[smallest_branch(sizes, type)])
                   : TOO_LARGE;
    case TYPE_FIXED:
        return saturate(1 + (size_t)type->definition->size);
    case TYPE_ENUM:
        return type->definition->symbols.count > 0 ? 1 : TOO_LARGE;
    default:
        return type_is_unknown(type) ? TOO_LARGE : 1;
    }
}

static bool shrink(struct sizes *sizes, const struct type *record)
{
    size_t size = 1;
    const field_list *fields = &record->definition->fields;
    for (size_t i = 0; i < fields->count && size < TOO_LARGE; i++)
        size = saturate(size + smallest_size(sizes, fields->items[i]->type));

    size_t *known = table_get_pair(&sizes->by_record, record, NULL);
    bool is_smaller = size < *known;
    if (is_smaller)
        *known = size;
    return is_smaller;
}

/* A least fixed point: each round finds the values that are one level deeper, at least. Going
 * back and forth settles a chain at once, whichever end it is written from. */
struct sizes sizes_measure(struct arena *arena, const struct type *root)
{
    struct sizes sizes = {0};
    type_list types = reachable_types(arena, root);
    for (size_t i = 0; i < types.count; i++) {
        size_t *size = NEW(arena, size_t);
        *size = TOO_LARGE;
        *table_slot_pair(arena, &sizes.by_record, types.items[i], NULL) = size;
    }
    bool has_shrunk = true;
    for (size_t round = 0; has_shrunk && round < DEEPEST_VALUE; round++) {
        has_shrunk = false;
        for (size_t i = 0; i < types.count; i++) {
            const struct type *type = types.items[round % 2 ? i : types.count - 1 - i];
            has_shrunk |= type->kind == TYPE_RECORD && shrink(&sizes, type);
        }
    }
    return sizes;
}
