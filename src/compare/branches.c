#include "compare/compare.h"

/* Most unions are this small, and a look at each branch beats an index. */
enum {
    FEW_BRANCHES = 4
};

struct branch_index {
    struct table by_key, by_simple_name, by_alias;
};

static void add_to_list(struct arena *arena, struct table *table, const char *key,
                        const struct type *branch)
{
    type_list *list = TABLE_ENSURE(arena, table, key, type_list);
    PUSH(arena, list, branch);
}

static void add_branch(struct arena *arena, struct branch_index *index, const struct type *branch)
{
    const struct type *type = type_resolve(branch);
    *table_slot(arena, &index->by_key, type_key(type)) = (void *)branch;
    if (!type->definition)
        return;
    add_to_list(arena, &index->by_simple_name, type->name.simple, branch);
    FOR_EACH_AT (const struct name *alias, type->definition->aliases)
        add_to_list(arena, &index->by_alias, alias->full, branch);
}

static const struct branch_index *index_of(struct branch_indexes *indexes, const struct type *type)
{
    void **slot = table_slot_pair(indexes->arena, &indexes->by_union, type, NULL);
    if (!*slot) {
        struct branch_index *index = *slot = NEW(indexes->arena, struct branch_index);
        index->by_key = table_for(indexes->arena, branch_count(type));
        index->by_simple_name = table_for(indexes->arena, branch_count(type));
        for (size_t i = 0; i < branch_count(type); i++)
            add_branch(indexes->arena, index, branch_at(type, i));
    }
    return *slot;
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

static type_list list_in(const struct table *table, const char *key)
{
    const type_list *list = table_get(table, key);
    return list ? *list : (type_list){0};
}

type_list branches_with_simple_name(struct branch_indexes *indexes, const struct type *type,
                                    const char *simple_name)
{
    return list_in(&index_of(indexes, type)->by_simple_name, simple_name);
}

type_list branches_with_alias(struct branch_indexes *indexes, const struct type *type,
                              const char *full_name)
{
    return list_in(&index_of(indexes, type)->by_alias, full_name);
}

struct pairing {
    struct branch_indexes *indexes;
    struct table partners;
    struct table taken; /* by list of candidates: how many at its start are known to be paired */
};

static bool is_free(const struct pairing *pairing, const struct type *branch)
{
    return branch && !table_get_pair(&pairing->partners, branch, NULL);
}

static void pair(struct pairing *pairing, const struct type *one, const struct type *other)
{
    if (!is_free(pairing, one) || !is_free(pairing, other))
        return;
    *table_slot_pair(pairing->indexes->arena, &pairing->partners, one, NULL) = (void *)other;
    *table_slot_pair(pairing->indexes->arena, &pairing->partners, other, NULL) = (void *)one;
}

static void pair_with_first_free(struct pairing *pairing, const struct type *branch,
                                 type_list candidates)
{
    if (candidates.count == 0 || !is_free(pairing, branch))
        return;
    size_t *taken =
        TABLE_ENSURE_PAIR(pairing->indexes->arena, &pairing->taken, candidates.items, NULL, size_t);
    while (*taken < candidates.count && !is_free(pairing, candidates.items[*taken]))
        ++*taken;
    if (*taken < candidates.count)
        pair(pairing, branch, candidates.items[*taken]);
}

static void pair_by_other_names(struct pairing *pairing, const struct type *from,
                                const struct type *to)
{
    for (size_t i = 0; i < branch_count(from); i++) {
        const struct type *branch = branch_at(from, i);
        if (!type_is_named(branch) || !is_free(pairing, branch))
            continue;
        struct name name = type_resolve(branch)->name;
        pair_with_first_free(pairing, branch, branches_with_alias(pairing->indexes, to, name.full));
        pair_with_first_free(pairing, branch,
                             branches_with_simple_name(pairing->indexes, to, name.simple));
    }
}

struct table pair_branches(struct branch_indexes *indexes, const struct type *old_type,
                           const struct type *new_type)
{
    struct pairing pairing = {
        .indexes = indexes,
        .partners = table_for(indexes->arena, branch_count(old_type) + branch_count(new_type))};
    for (size_t i = 0; i < branch_count(old_type); i++) {
        const struct type *branch = branch_at(old_type, i);
        pair(&pairing, branch, branch_with_key(indexes, new_type, type_key(branch)));
    }
    pair_by_other_names(&pairing, old_type, new_type);
    pair_by_other_names(&pairing, new_type, old_type);
    pair(&pairing, only_non_null_branch(old_type), only_non_null_branch(new_type));
    return pairing.partners;
}
