#include "compare/compare.h"

/* Most unions are this small, and a look at each branch beats an index. */
enum {
    FEW_BRANCHES = 4
};

struct branch_index {
    struct table by_key, by_simple_name, by_alias;
};

static const struct branch_index *index_of(struct branch_indexes *indexes, const struct type *type)
{
    struct arena *arena = indexes->arena;
    struct branch_index *index =
        TABLE_ENSURE_PAIR(arena, &indexes->by_union, type, NULL, struct branch_index);
    if (index->by_key.count > 0)
        return index;
    index->by_key = table_for(arena, branch_count(type));
    index->by_simple_name = table_for(arena, branch_count(type));
    FOR_EACH (const struct type *branch, BRANCHES_OF(type)) {
        const struct type *named = type_resolve(branch);
        *table_slot(arena, &index->by_key, type_key(branch)) = (void *)branch;
        if (!named->definition)
            continue;
        TABLE_PUSH(arena, &index->by_simple_name, named->name.simple, type_list, branch);
        FOR_EACH (struct name alias, named->definition->aliases)
            TABLE_PUSH(arena, &index->by_alias, alias.full, type_list, branch);
    }
    return index;
}

const struct type *branch_with_key(struct branch_indexes *indexes, const struct type *type,
                                   const char *key)
{
    if (branch_count(type) > FEW_BRANCHES)
        return table_get(&index_of(indexes, type)->by_key, key);
    for (size_t i = 0; i < branch_count(type); i++)
        if (text_equal(type_key(branch_at(type, i)), key))
            return branch_at(type, i);
    return NULL;
}

struct named_branches branches_named(struct branch_indexes *indexes, const struct type *type,
                                     struct name name)
{
    const struct branch_index *index = index_of(indexes, type);
    const type_list *namesakes = table_get(&index->by_simple_name, name.simple);
    const type_list *aliased = table_get(&index->by_alias, name.full);
    return (struct named_branches){namesakes ? *namesakes : (type_list){0},
                                   aliased ? *aliased : (type_list){0}};
}

bool has_unknown_branch(const struct type *type)
{
    for (size_t i = 0; i < branch_count(type); i++)
        if (type_is_unknown(branch_at(type, i)))
            return true;
    return false;
}

static bool is_free(const struct table *partners, const struct type *branch)
{
    return branch && !table_get_pair(partners, branch, NULL);
}

void pair_if_free(struct arena *arena, struct table *partners, const struct type *one,
                  const struct type *other)
{
    if (!is_free(partners, one) || !is_free(partners, other))
        return;
    *table_slot_pair(arena, partners, one, NULL) = (void *)other;
    *table_slot_pair(arena, partners, other, NULL) = (void *)one;
}

static void pair_by_other_names(struct branch_indexes *indexes, struct table *partners,
                                const struct type *from, const struct type *to)
{
    struct table skipped = {0}; /* by list of candidates: how many at its start are paired */
    FOR_EACH (const struct type *branch, BRANCHES_OF(from)) {
        if (!type_is_named(branch) || !is_free(partners, branch))
            continue;
        struct named_branches named = branches_named(indexes, to, type_resolve(branch)->name);
        type_list lists[] = {named.aliased, named.namesakes};
        for (const type_list *list = lists; list < lists + COUNT_OF(lists); list++) {
            size_t *next = TABLE_ENSURE_PAIR(indexes->arena, &skipped, list->items, NULL, size_t);
            while (*next < list->count && is_free(partners, branch))
                pair_if_free(indexes->arena, partners, branch, list->items[(*next)++]);
        }
    }
}

struct table pair_branches(struct branch_indexes *indexes, const struct type *old_type,
                           const struct type *new_type)
{
    struct arena *arena = indexes->arena;
    struct table partners = table_for(arena, branch_count(old_type) + branch_count(new_type));
    FOR_EACH (const struct type *branch, BRANCHES_OF(old_type))
        pair_if_free(arena, &partners, branch,
                     branch_with_key(indexes, new_type, type_key(branch)));
    pair_by_other_names(indexes, &partners, old_type, new_type);
    pair_by_other_names(indexes, &partners, new_type, old_type);
    pair_if_free(arena, &partners, only_non_null_branch(old_type), only_non_null_branch(new_type));
    return partners;
}
