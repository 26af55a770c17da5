#include "commands/migrate/draft.h"

struct matcher {
    struct arena *arena;
    const struct type *current, *target;
    struct field_match *matches;
    bool *is_taken; /* by the position of a current field */

    /* The current fields whose names the target lacks. */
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
    for (size_t i = 0; i < field->aliases.count; i++)
        *table_slot(arena, &matcher->by_alias, field->aliases.items[i]) = (void *)field;
    *table_slot(arena, &matcher->by_word, word_of(arena, field->name)) = (void *)field;
    const char *doc = node_get_string(field->json, "doc");
    if (doc && *doc) {
        field_list *fields = TABLE_ENSURE(arena, &matcher->by_doc, doc, field_list);
        PUSH(arena, fields, field);
    }
}

static void offer(struct matcher *matcher, const struct field *field, const struct field *source)
{
    if (!source || matcher->is_taken[source->position] || matcher->matches[field->position].source)
        return;
    matcher->is_taken[source->position] = true;
    matcher->matches[field->position] = (struct field_match){
        source, !text_equal(source->name, field->name) && !rename_is_evident(source, field)};
}

static void match_by_alias(struct matcher *matcher, const struct field *field)
{
    for (size_t i = 0; i < field->aliases.count; i++)
        offer(matcher, field, record_field(matcher->current, field->aliases.items[i]));
    offer(matcher, field, table_get(&matcher->by_alias, field->name));
}

static void match_by_words(struct matcher *matcher, const struct field *field)
{
    offer(matcher, field, table_get(&matcher->by_word, word_of(matcher->arena, field->name)));
    const char *doc = node_get_string(field->json, "doc");
    const field_list *documented = doc ? table_get(&matcher->by_doc, doc) : NULL;
    if (documented && documented->count == 1 &&
        types_alike(documented->items[0]->type, field->type))
        offer(matcher, field, documented->items[0]);
}

/* The candidate is the field that followed the source of this one's predecessor. */
static void match_by_place(struct matcher *matcher, const struct field *field)
{
    const struct field *before =
        field->position > 0 ? matcher->matches[field->position - 1].source : NULL;
    size_t position = before ? before->position + 1 : field->position;
    const field_list *fields = &matcher->current->definition->fields;
    if (position < fields->count && types_alike(fields->items[position]->type, field->type))
        offer(matcher, field, fields->items[position]);
}

struct field_match *match_fields(struct arena *arena, const struct type *current,
                                 const struct type *target)
{
    static void (*const passes[])(struct matcher *, const struct field *) = {
        match_by_alias, match_by_words, match_by_place};
    const field_list *before = &current->definition->fields;
    const field_list *after = &target->definition->fields;
    struct matcher matcher = {.arena = arena,
                              .current = current,
                              .target = target,
                              .matches = NEW_ARRAY(arena, struct field_match, after->count),
                              .is_taken = NEW_ARRAY(arena, bool, before->count)};
    for (size_t i = 0; i < before->count; i++) {
        const struct field *namesake = record_field(target, before->items[i]->name);
        if (namesake)
            offer(&matcher, namesake, before->items[i]);
        else
            index_field(&matcher, before->items[i]);
    }
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++)
        for (size_t i = 0; i < after->count; i++)
            if (!matcher.matches[i].source)
                passes[pass](&matcher, after->items[i]);
    return matcher.matches;
}
