#include "compare/correspondence.h"

/* ---- Fields. */

/* NULL past either end of the record. */
static const char *name_at(const struct field *field, size_t position)
{
    const field_list *fields = &field->record->definition->fields;
    return position < fields->count ? fields->items[position]->name : NULL;
}

static bool have_same_neighbours(const struct field *one, const struct field *other)
{
    return text_equal(name_at(one, one->position - 1), name_at(other, other->position - 1)) &&
           text_equal(name_at(one, one->position + 1), name_at(other, other->position + 1));
}

const char *written_doc(const struct node *json)
{
    const char *doc = node_get_string(json, "doc");
    return doc && *doc ? doc : NULL;
}

static bool is_evident_rename(const struct field *old_field, const struct field *new_field)
{
    if (!types_alike(old_field->type, new_field->type))
        return false;
    if (is_same_word(old_field->name, new_field->name))
        return true;
    if (written_doc(old_field->json) && written_doc(new_field->json))
        return text_equal(written_doc(old_field->json), written_doc(new_field->json));

    /* Optional fields come and go freely, so for two of them the place alone proves nothing. */
    bool are_optional = old_field->default_json && new_field->default_json;
    return have_same_neighbours(old_field, new_field) &&
           (!are_optional || strstr(old_field->name, new_field->name) ||
            strstr(new_field->name, old_field->name));
}

enum evidence field_evidence(const struct field *old_field, const struct field *new_field)
{
    if (text_equal(old_field->name, new_field->name))
        return EVIDENCE_NAME;
    if (string_list_has(&new_field->aliases, old_field->name) ||
        string_list_has(&old_field->aliases, new_field->name))
        return EVIDENCE_ALIAS;
    return is_evident_rename(old_field, new_field) ? EVIDENCE_STRONG : EVIDENCE_RESEMBLANCE;
}

struct matcher {
    struct arena *arena;
    const struct type *old_record;
    struct field_matches matches;

    /* The fields whose names the other version lacks; and the old ones among them, indexed. */
    field_list gone, come;
    struct table by_alias, by_word, by_doc;
};

/* `user_id` and `userId` are one word. */
static const char *word_of(struct arena *arena, const char *name)
{
    struct buffer word = {.arena = arena};
    for (; *name; name++)
        if (*name != '_')
            buffer_putc(&word, (char)(is_letter(*name) ? *name | ('a' - 'A') : *name));
    return buffer_text(&word);
}

static void index_field(struct matcher *matcher, const struct field *field)
{
    struct arena *arena = matcher->arena;
    PUSH(arena, &matcher->gone, field);
    FOR_EACH (const char *alias, field->aliases)
        *table_slot(arena, &matcher->by_alias, alias) = (void *)field;
    *table_slot(arena, &matcher->by_word, word_of(arena, field->name)) = (void *)field;
    const char *doc = written_doc(field->json);
    if (doc)
        TABLE_PUSH(arena, &matcher->by_doc, doc, field_list, field);
}

static void offer(struct matcher *matcher, const struct field *old, const struct field *field)
{
    struct field_matches matches = matcher->matches;
    if (!old || matches.of_old[old->position].other || matches.of_new[field->position].other)
        return;
    enum evidence evidence = field_evidence(old, field);
    matches.of_old[old->position] = (struct field_match){field, evidence};
    matches.of_new[field->position] = (struct field_match){old, evidence};
}

static void offer_if_alike(struct matcher *matcher, size_t position, const struct field *field)
{
    const field_list *olds = &matcher->old_record->definition->fields;
    if (position < olds->count && types_alike(olds->items[position]->type, field->type))
        offer(matcher, olds->items[position], field);
}

static void match_by_alias(struct matcher *matcher, const struct field *field)
{
    FOR_EACH (const char *alias, field->aliases)
        offer(matcher, record_field(matcher->old_record, alias), field);
    offer(matcher, table_get(&matcher->by_alias, field->name), field);
}

static void match_by_words(struct matcher *matcher, const struct field *field)
{
    offer(matcher, table_get(&matcher->by_word, word_of(matcher->arena, field->name)), field);
    const char *doc = written_doc(field->json);
    const field_list *documented = doc ? table_get(&matcher->by_doc, doc) : NULL;
    if (documented && documented->count == 1)
        offer_if_alike(matcher, documented->items[0]->position, field);
    if (matcher->gone.count == 1 && matcher->come.count == 1 &&
        is_near_miss(matcher->gone.items[0]->name, field->name))
        offer_if_alike(matcher, matcher->gone.items[0]->position, field);
}

/* A place is given by the field before, or else by the count from the record's start. */
static void match_by_place(struct matcher *matcher, const struct field *field)
{
    const struct field *before =
        field->position > 0 ? matcher->matches.of_new[field->position - 1].other : NULL;
    if (before)
        offer_if_alike(matcher, before->position + 1, field);
    offer_if_alike(matcher, field->position, field);
}

struct field_matches match_fields(struct arena *arena, const struct type *old_record,
                                  const struct type *new_record)
{
    const field_list *olds = &old_record->definition->fields;
    const field_list *news = &new_record->definition->fields;
    struct matcher matcher = {.arena = arena,
                              .old_record = old_record,
                              .matches = {NEW_ARRAY(arena, struct field_match, olds->count),
                                          NEW_ARRAY(arena, struct field_match, news->count)}};
    FOR_EACH (const struct field *field, *news) {
        offer(&matcher, field_near(old_record, field->name, field->position), field);
        if (!matcher.matches.of_new[field->position].other)
            PUSH(arena, &matcher.come, field);
    }
    if (matcher.come.count == 0 || news->count - matcher.come.count == olds->count)
        return matcher.matches;
    FOR_EACH (const struct field *field, *olds)
        if (!matcher.matches.of_old[field->position].other)
            index_field(&matcher, field);
    FOR_EACH (const struct field *field, matcher.come)
        match_by_alias(&matcher, field);
    FOR_EACH (const struct field *field, matcher.come)
        match_by_words(&matcher, field);
    FOR_EACH (const struct field *field, matcher.come)
        match_by_place(&matcher, field);
    return matcher.matches;
}

/* ---- Types. */

/* The named types that one version's root reaches. */
struct type_index {
    type_list all;
    struct table by_full_name, by_simple_name; /* the first of each name */
};

struct builder {
    struct arena *arena;
    struct correspondence *versions;
    struct type_index olds, news;
    VECTOR(const struct type_pair *) queue; /* whose fields are to be visited */
    size_t visited;
    struct table switched; /* the new types that are in the queue with a type that is not theirs */
    const struct type_pair *outer;
};

/* `paired` are further roots: a set's type may have moved to a file that the set only imports. */
static struct type_index index_types(struct arena *arena, const struct type *root, type_list paired)
{
    struct type roots = {.kind = TYPE_UNION};
    PUSH(arena, &roots.branches, root);
    APPEND(arena, &roots.branches, paired);
    struct type_index index = {.all = reachable_types(arena, &roots)};
    FOR_EACH (const struct type *type, index.all) {
        table_claim(arena, &index.by_full_name, type->name.full, first_definition(type));
        table_claim(arena, &index.by_simple_name, type->name.simple, type);
    }
    return index;
}

/* Whether the old name is gone and the new name is new, as after a rename or a move. */
static bool replaces_name(const struct builder *builder, const struct type *old_type,
                          const struct type *new_type)
{
    struct name before = old_type->name;
    struct name after = new_type->name;
    if (text_equal(before.simple, after.simple) || type_has_alias(new_type, before.full) ||
        type_has_alias(old_type, after.full))
        return !table_get(&builder->news.by_full_name, before.full) &&
               !table_get(&builder->olds.by_full_name, after.full);
    return !table_get(&builder->news.by_simple_name, before.simple) &&
           !table_get(&builder->olds.by_simple_name, after.simple);
}

static const struct type_pair *enqueue(struct builder *builder, const struct type *old_type,
                                       const struct type *new_type)
{
    const struct type_pair *outer = builder->outer;
    struct type_pair *pair = NEW(builder->arena, struct type_pair);
    *pair = (struct type_pair){old_type, new_type, match_fields(builder->arena, old_type, new_type),
                               outer && outer->new_type->schema == new_type->schema &&
                                   text_equal(outer->old_type->name.space, old_type->name.space) &&
                                   text_equal(outer->new_type->name.space, new_type->name.space)};
    PUSH(builder->arena, &builder->queue, pair);
    return pair;
}

/* Pairs two named types, if both are free and may be one. `old_type` may be NULL. */
static bool try_pairing(struct builder *builder, const struct type *old_type,
                        const struct type *new_type)
{
    struct arena *arena = builder->arena;
    struct correspondence *versions = builder->versions;
    if (!old_type || pair_of_old(versions, old_type) || pair_of_new(versions, new_type))
        return false;
    old_type = table_get(&builder->olds.by_full_name, old_type->name.full);
    new_type = table_get(&builder->news.by_full_name, new_type->name.full);
    if (old_type->kind != new_type->kind ||
        (!text_equal(old_type->name.full, new_type->name.full) &&
         !replaces_name(builder, old_type, new_type)))
        return false;
    const struct type_pair *pair = enqueue(builder, old_type, new_type);
    *table_slot(arena, &versions->by_old_name, old_type->name.full) = (void *)pair;
    *table_slot(arena, &versions->by_new_name, new_type->name.full) = (void *)pair;
    PUSH(arena, &versions->pairs, pair);
    return true;
}

static bool have_same_members(const struct type *one, const struct type *other)
{
    const struct definition *left = one->definition;
    const struct definition *right = other->definition;
    if (!left || one->kind != other->kind || left->fields.count != right->fields.count ||
        left->symbols.count != right->symbols.count)
        return false;
    FOR_EACH (const struct field *field, left->fields)
        if (!record_field(other, field->name))
            return false;
    return has_all_symbols(other, one);
}

static void visit(struct builder *builder, const struct type *old_type,
                  const struct type *new_type);

/* A branch that no name pairs is renamed if it has the position and the members of an old one. Not
 * so at the top level, where branches are kinds of event, which often have the same fields. */
static void visit_branches(struct builder *builder, const struct type *old_type,
                           const struct type *new_type)
{
    struct table partners = pair_branches(&builder->versions->indexes, old_type, new_type);
    for (size_t i = 0; i < branch_count(new_type); i++) {
        const struct type *branch = branch_at(new_type, i);
        const struct type *old = table_get_pair(&partners, branch, NULL);
        const struct type *opposite = i < branch_count(old_type) ? branch_at(old_type, i) : NULL;
        if (old)
            visit(builder, old, branch);
        else if (new_type->parent && opposite && !table_get_pair(&partners, opposite, NULL) &&
                 have_same_members(type_resolve(opposite), type_resolve(branch)))
            visit(builder, opposite, branch);
    }
}

/* Named types are only queued, each once, so that recursion ends. A field may switch to a namesake
 * in another namespace. That is another type, but Java reads across, so its places count. */
static void visit(struct builder *builder, const struct type *old_type, const struct type *new_type)
{
    struct arena *arena = builder->arena;
    old_type = type_resolve(old_type);
    new_type = type_resolve(new_type);
    if (old_type->definition && new_type->definition && !try_pairing(builder, old_type, new_type)) {
        if (type_continues(builder->versions, old_type, new_type) ||
            !table_add_pair(arena, &builder->switched, new_type, NULL))
            return;
        if (old_type->kind == new_type->kind && checker_names_match(new_type, old_type))
            enqueue(builder, old_type, new_type);
    }
    PUSH(arena, &builder->versions->places, (struct counterpart){old_type, new_type});
    if (old_type->kind == TYPE_UNION || new_type->kind == TYPE_UNION)
        visit_branches(builder, old_type, new_type);
    else if (old_type->kind == new_type->kind && new_type->items)
        visit(builder, old_type->items, new_type->items);
}

static void visit_queued(struct builder *builder)
{
    while (builder->visited < builder->queue.count) {
        const struct type_pair *pair = builder->outer = builder->queue.items[builder->visited++];
        FOR_EACH (const struct field *field, pair->new_type->definition->fields)
            if (pair->fields.of_new[field->position].evidence >= EVIDENCE_ALIAS)
                visit(builder, pair->fields.of_new[field->position].other->type, field->type);
    }
    builder->outer = NULL;
}

/* A type that the versions use at different fields was not met on the way, and shares no place. */
static void pair_moved_types(struct builder *builder)
{
    size_t place_count = builder->versions->places.count;
    const struct type_index *olds = &builder->olds;
    FOR_EACH (const struct type *type, builder->news.all) {
        try_pairing(builder, table_get(&olds->by_full_name, type->name.full), type);
        FOR_EACH_AT (const struct name *alias, type->definition->aliases)
            try_pairing(builder, table_get(&olds->by_full_name, alias->full), type);
        try_pairing(builder, table_get(&olds->by_simple_name, type->name.simple), type);
        visit_queued(builder);
    }
    builder->versions->places.count = place_count;
}

static struct correspondence *build(struct arena *arena, const struct type *old_root,
                                    const struct type *new_root, struct root_pairs roots)
{
    struct correspondence *versions =
        NEW_WITH(arena, struct correspondence, .roots = roots, .indexes = {.arena = arena});
    struct builder builder = {.arena = arena,
                              .versions = versions,
                              .olds = index_types(arena, old_root, roots.olds),
                              .news = index_types(arena, new_root, roots.news)};
    versions->new_types = builder.news.all;
    for (size_t i = 0; i < roots.news.count; i++)
        visit(&builder, roots.olds.items[i], roots.news.items[i]);

    /* A set's types are paired by name. If it has one event, that may also have been renamed. */
    if (roots.gone.count > 0 && type_is_whole_set(old_root) && type_is_whole_set(new_root)) {
        const struct type *new_event = sole_root(arena, new_root->schema);
        if (new_event)
            try_pairing(&builder, sole_root(arena, old_root->schema), new_event);
    }
    visit_queued(&builder);
    pair_moved_types(&builder);
    return versions;
}

struct correspondence *correspondence_of(struct arena *arena, const struct type *old_root,
                                         const struct type *new_root)
{
    struct root_pairs roots = {0};
    if (type_is_whole_set(old_root) || type_is_whole_set(new_root)) {
        roots = pair_roots(arena, old_root->schema, new_root->schema);
    } else {
        PUSH(arena, &roots.olds, old_root);
        PUSH(arena, &roots.news, new_root);
    }
    return build(arena, old_root, new_root, roots);
}

struct correspondence *correspondence_of_schemas(struct arena *arena,
                                                 const struct schema *old_schema,
                                                 const struct schema *new_schema)
{
    return old_schema ? build(arena, old_schema->root, new_schema->root,
                              pair_roots(arena, old_schema, new_schema))
                      : NULL;
}

struct correspondence *comparison_versions(struct comparison *comparison)
{
    if (!comparison->versions)
        comparison->versions = build(comparison->arena, comparison->old_schema->root,
                                     comparison->new_schema->root, comparison->roots);
    return comparison->versions;
}

const struct type_pair *pair_of_old(const struct correspondence *versions, const struct type *type)
{
    return type->definition ? table_get(&versions->by_old_name, type->name.full) : NULL;
}

const struct type_pair *pair_of_new(const struct correspondence *versions, const struct type *type)
{
    return type->definition ? table_get(&versions->by_new_name, type->name.full) : NULL;
}

bool type_continues(const struct correspondence *versions, const struct type *old_type,
                    const struct type *new_type)
{
    const struct type_pair *pair = pair_of_old(versions, old_type);
    return pair && pair == pair_of_new(versions, new_type);
}

struct table corresponding_branches(struct correspondence *versions, const struct type *old_type,
                                    const struct type *new_type)
{
    struct table partners = pair_branches(&versions->indexes, old_type, new_type);
    FOR_EACH (const struct type *branch, BRANCHES_OF(new_type)) {
        const struct type_pair *pair = pair_of_new(versions, type_resolve(branch));
        if (pair)
            pair_if_free(versions->indexes.arena, &partners, branch,
                         branch_with_key(&versions->indexes, old_type, pair->old_type->name.full));
    }
    return partners;
}
