/* The changes between two records. */
#include "compare/walk.h"

/* How many unmatched fields are searched for a similar name; past that it is a rewrite. */
enum {
    MOST_SEARCHED = 16
};

struct matching {
    const struct visit *visit;
    const struct field **sources; /* by the reader's position: the checker's match */
    bool *is_read;                /* by the writer's position */
    field_list unread;
    size_t unfilled;
};

static void compare_fields(struct walk *walk, const struct visit *visit, const struct field *reader,
                           const struct field *writer)
{
    const struct node *one = reader->default_json;
    const struct node *other = writer->default_json;
    if (walk->direction == BACKWARD && other && (!one || node_digest(one) != node_digest(other))) {
        struct change change = change_at(walk, visit, CHANGE_FIELD_DEFAULT);
        change_set_fields(walk, &change, reader, writer);
        walk_record(walk, &change, reader);
    }
    bool are_same_primitive = reader->type->kind == writer->type->kind &&
                              reader->type->kind <= TYPE_STRING && !reader->type->logical.type &&
                              !writer->type->logical.type;
    if (are_same_primitive)
        return;
    const struct trail *trail = trail_extend(walk->arena, visit->trail, writer->type, writer, 0);
    walk_enqueue(walk, (struct visit){reader->type, writer->type, trail, visit->anchor});
}

static bool has_alias(const struct field *field, const char *name)
{
    return string_list_has(&field->aliases, name);
}

/* Guesses a rename: the writer's unmatched field that is most like the reader's unmatched one. */
static const struct field *likely_rename(const struct matching *matching, const struct field *field)
{
    for (size_t i = 0; i < matching->unread.count && i < MOST_SEARCHED; i++) {
        const struct field *other = matching->unread.items[i];
        if ((other->aliases.count <= MOST_SEARCHED && has_alias(other, field->name)) ||
            is_same_word(other->name, field->name))
            return other;
    }
    const field_list *written = &matching->visit->writer->definition->fields;
    if (field->position < written->count && !matching->is_read[field->position] &&
        types_alike(field->type, written->items[field->position]->type))
        return written->items[field->position];

    if (matching->unread.count != 1 || matching->unfilled != 1)
        return NULL;
    const struct field *only = matching->unread.items[0];
    return is_near_miss(only->name, field->name) && types_alike(only->type, field->type) ? only
                                                                                         : NULL;
}

/* An old reader now needs the field's default. False if none can use it. A new reader's defaults
 * are linted, so they need no such test. */
static bool try_old_default(struct walk *walk, const struct visit *visit, const struct field *field)
{
    enum default_failure failure = default_try(field, &walk->comparison->budget);
    if (failure == FAILS_NEVER)
        return true;
    struct change change = change_at(
        walk, visit, failure == FAILS_ALWAYS ? CHANGE_DEFAULT_FAILS : CHANGE_DEFAULT_MAY_FAIL);
    change.old_field = field;
    change.failure = failure;
    walk_record(walk, &change, field);
    return failure != FAILS_ALWAYS;
}

static void record_unfilled(struct walk *walk, const struct matching *matching,
                            const struct field *field)
{
    if (field->default_json && walk->direction == FORWARD &&
        !try_old_default(walk, matching->visit, field))
        return;
    const struct field *former = likely_rename(matching, field);
    if (field->default_json && !former)
        return;
    struct change change = change_at(walk, matching->visit,
                                     field->default_json           ? CHANGE_FIELD_RENAMED
                                     : walk->direction == BACKWARD ? CHANGE_FIELD_ADDED
                                                                   : CHANGE_FIELD_REMOVED);
    change_set_fields(walk, &change, field, former);
    walk_record(walk, &change, field->default_json ? change.new_field : field);
}

static struct change *record_alias(struct walk *walk, const struct visit *visit,
                                   enum change_kind kind, const struct field *aliased,
                                   const struct field *written)
{
    struct change change = change_at(walk, visit, kind);
    change_set_fields(walk, &change, aliased, written);
    change.aliased = aliased;
    change.alias = written->name;
    return walk_record(walk, &change, change.new_field);
}

static void record_chain(struct walk *walk, const struct visit *visit, const struct field *aliased,
                         const struct field *robbed, const struct field *written)
{
    struct change *change = record_alias(walk, visit, CHANGE_ALIAS_CHAINED, aliased, written);
    change->alias = robbed->name;
    change->robbed = robbed;
}

/* The second field of the writer that a reader's field matches, or NULL. */
static const struct field *second_match(const struct field *field, const struct type *writer)
{
    const struct field *second = NULL;
    if (field && field->aliases.count > 0)
        checker_source(field, writer, &second);
    return second;
}

void check_ambiguous_aliases(struct walk *walk, const struct visit *visit)
{
    const field_list *fields = &visit->reader->definition->fields;
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *second = second_match(fields->items[i], visit->writer);
        if (second)
            record_alias(walk, visit, CHANGE_ALIAS_AMBIGUOUS, fields->items[i], second);
    }
}

/* Reports the fields that the decoder fills from another field than the checker matched. */
static void check_aliases(struct walk *walk, const struct matching *matching)
{
    const struct visit *visit = matching->visit;
    const field_list *fields = &visit->reader->definition->fields;
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        const struct field *source = matching->sources[i];
        const struct field *target =
            source ? decoder_target(walk->resolution, visit->reader, source) : field;
        if (target == field || second_match(field, visit->writer) ||
            second_match(target, visit->writer))
            continue;
        const struct field *first =
            record_field(visit->reader, decoder_first_field_name(walk->resolution, source));
        if (first == field && target && has_alias(target, field->name))
            record_chain(walk, visit, target, field, source);
        else if (first && first != field && has_alias(first, source->name))
            record_alias(walk, visit, CHANGE_ALIAS_STEALS, first, source)->robbed = field;
        else
            record_alias(walk, visit, CHANGE_ALIAS_IGNORED, field, source);
    }
}

static struct matching match_fields(struct arena *arena, const struct visit *visit)
{
    const field_list *fields = &visit->reader->definition->fields;
    const field_list *written = &visit->writer->definition->fields;
    struct matching matching = {.visit = visit,
                                .sources = NEW_ARRAY(arena, const struct field *, fields->count),
                                .is_read = NEW_ARRAY(arena, bool, written->count)};
    for (size_t i = 0; i < fields->count; i++) {
        /* Most fields keep their position, which spares the look-up. */
        bool is_in_place =
            i < written->count && text_equal(written->items[i]->name, fields->items[i]->name);
        matching.sources[i] =
            is_in_place ? written->items[i] : checker_source(fields->items[i], visit->writer, NULL);
        if (matching.sources[i])
            matching.is_read[matching.sources[i]->position] = true;
        else
            matching.unfilled++;
    }
    for (size_t i = 0; i < written->count; i++)
        if (!matching.is_read[i])
            PUSH(arena, &matching.unread, written->items[i]);
    return matching;
}

void compare_records(struct walk *walk, const struct visit *visit)
{
    const field_list *fields = &visit->reader->definition->fields;
    size_t *budget = &walk->comparison->budget;
    *budget -= fields->count < *budget ? fields->count : *budget;

    struct matching matching = match_fields(walk->arena, visit);
    for (size_t i = 0; i < fields->count; i++) {
        if (matching.sources[i])
            compare_fields(walk, visit, fields->items[i], matching.sources[i]);
        else if (!visit->writer->definition->is_damaged)
            record_unfilled(walk, &matching, fields->items[i]);
    }
    check_ambiguous_aliases(walk, visit);
    if (checker_names_match(visit->reader, visit->writer))
        check_aliases(walk, &matching);
}
