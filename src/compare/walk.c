/* Walks two schemas as each would read the other, and records the changes that matter. */
#include "compare/correspondence.h"

/* A reader's type facing a writer's, both as written. */
struct visit {
    const struct type *reader, *writer;
    const struct trail *trail;
    const struct field *anchor;
};

/* One direction's pass over the two schemas, breadth first. It enters a pair only where a failure
 * inside counts, so each break that it meets is one that the checker reports. */
struct walk {
    struct comparison *comparison;
    struct resolution *resolution;
    struct arena *arena;
    enum direction direction;
    VECTOR(struct visit) queue;
    size_t branches_explained;
    struct table entered; /* by anchor: the pairs of definitions */
};

static void enqueue(struct walk *walk, struct visit visit)
{
    if (budget_spend(&walk->comparison->budget, 1))
        PUSH(walk->arena, &walk->queue, visit);
}

/* For what lies in a field of the visit's writer, or else in its items. */
static void enqueue_part(struct walk *walk, const struct visit *visit, const struct type *reader,
                         const struct type *writer, const struct field *field)
{
    if (are_plainly_equal(reader, writer))
        return;
    const struct trail *trail = trail_extend(walk->arena, visit->trail, writer, field, 0);
    enqueue(walk, (struct visit){reader, writer, trail, visit->anchor});
}

struct change change_between(enum direction direction, const struct type *reader,
                             const struct type *writer)
{
    return (struct change){.directions = 1U << direction,
                           .old_type = direction == BACKWARD ? writer : reader,
                           .new_type = direction == BACKWARD ? reader : writer};
}

/* Places the change at the visit, and merges it with the same one met before, which is returned in
 * its place. `detail` tells apart the changes of one kind between the same types. */
static struct change *record(struct walk *walk, const struct visit *visit, const void *detail,
                             struct change change)
{
    struct change sides = change_between(walk->direction, visit->reader, visit->writer);
    change.old_type = sides.old_type;
    change.new_type = sides.new_type;
    change.anchor = visit->anchor;
    const char *key =
        change.kind == CHANGE_NAMESPACE
            ? arena_printf(walk->arena, "%p", detail)
            : arena_printf(walk->arena, "%d %p %p %p %p", (int)change.kind, detail,
                           (const void *)change.old_type, (const void *)change.new_type,
                           (const void *)change.anchor);
    struct change *recorded =
        TABLE_ENSURE(walk->arena, &walk->comparison->recorded, key, struct change);
    if (!recorded->directions) {
        *recorded = change;
        PUSH(walk->arena, &walk->comparison->changes, recorded);
    }
    recorded->directions |= sides.directions;
    if (!recorded->trails[walk->direction])
        recorded->trails[walk->direction] = visit->trail;
    return recorded;
}

static void record_plain(struct walk *walk, const struct visit *visit, enum change_kind kind)
{
    record(walk, visit, NULL, (struct change){.kind = kind});
}

/* ---- Two records. */

/* A change is told apart by its new field, or else by the old one that is gone. */
static struct change *record_fields(struct walk *walk, const struct visit *visit,
                                    const struct field *reader, const struct field *writer,
                                    struct change change)
{
    change.old_field = walk->direction == BACKWARD ? writer : reader;
    change.new_field = walk->direction == BACKWARD ? reader : writer;
    return record(walk, visit, change.new_field ? change.new_field : reader, change);
}

/* By the position of a reader's field that nothing fills: the writer's field that is probably the
 * same one under another name. */
static const struct field_match *likely_renames(const struct walk *walk, const struct visit *visit)
{
    struct change sides = change_between(walk->direction, visit->reader, visit->writer);
    struct field_matches matches = match_fields(walk->arena, sides.old_type, sides.new_type);
    struct field_match *of_reader = walk->direction == BACKWARD ? matches.of_new : matches.of_old;
    struct field_match *of_writer = walk->direction == BACKWARD ? matches.of_old : matches.of_new;

    /* What an alias reads is spoken for. */
    FOR_EACH (const struct field *field, visit->reader->definition->fields) {
        const struct field *source =
            field->aliases.count > 0 ? checker_source(field, visit->writer, NULL) : NULL;
        if (source && of_writer[source->position].other)
            of_reader[of_writer[source->position].other->position].other = NULL;
    }
    return of_reader;
}

static void record_unfilled(struct walk *walk, const struct visit *visit, const struct field *field,
                            const struct field *former)
{
    if (!field->default_json) {
        enum change_kind kind =
            walk->direction == BACKWARD ? CHANGE_FIELD_ADDED : CHANGE_FIELD_REMOVED;
        record_fields(walk, visit, field, former, (struct change){.kind = kind});
        return;
    }
    /* A new reader's defaults are linted, so only an old one's need trying. */
    enum default_failure failure =
        walk->direction == FORWARD ? default_try(field, &walk->comparison->budget) : FAILS_NEVER;
    enum change_kind kind =
        failure == FAILS_ALWAYS ? CHANGE_DEFAULT_FAILS : CHANGE_DEFAULT_MAY_FAIL;
    if (failure != FAILS_NEVER)
        record_fields(walk, visit, field, NULL, (struct change){.kind = kind, .failure = failure});
    if (failure != FAILS_ALWAYS && former)
        record_fields(walk, visit, field, former, (struct change){.kind = CHANGE_FIELD_RENAMED});
}

static struct change *record_alias(struct walk *walk, const struct visit *visit,
                                   enum change_kind kind, const struct field *aliased,
                                   const struct field *written)
{
    return record_fields(walk, visit, aliased, written,
                         (struct change){.kind = kind, .aliased = aliased, .alias = written->name});
}

/* The second field of the writer that a reader's field matches, or NULL. */
static const struct field *second_match(const struct field *field, const struct type *writer)
{
    const struct field *second = NULL;
    if (field && field->aliases.count > 0)
        checker_source(field, writer, &second);
    return second;
}

/* Records each alias of a reader's record that makes the checker throw on the writer's. */
static void check_ambiguous_aliases(struct walk *walk, const struct visit *visit)
{
    FOR_EACH (const struct field *field, visit->reader->definition->fields) {
        const struct field *second = second_match(field, visit->writer);
        if (second)
            record_alias(walk, visit, CHANGE_ALIAS_AMBIGUOUS, field, second);
    }
}

/* Records the field if the decoder fills it from another field than the checker matched. */
static void check_source(struct walk *walk, const struct visit *visit, const struct field *field)
{
    const struct field *source = checker_source(field, visit->writer, NULL);
    const struct field *target =
        source ? decoder_target(walk->resolution, visit->reader, source) : field;
    if (target == field || second_match(field, visit->writer) ||
        second_match(target, visit->writer))
        return;
    const struct field *first =
        record_field(visit->reader, decoder_first_field_name(walk->resolution, source));
    if (first == field && target && string_list_has(&target->aliases, field->name)) {
        struct change *change = record_alias(walk, visit, CHANGE_ALIAS_CHAINED, target, source);
        change->alias = field->name;
        change->robbed = field;
    } else if (first && first != field && string_list_has(&first->aliases, source->name)) {
        record_alias(walk, visit, CHANGE_ALIAS_STEALS, first, source)->robbed = field;
    } else {
        record_alias(walk, visit, CHANGE_ALIAS_IGNORED, field, source);
    }
}

static void compare_records(struct walk *walk, const struct visit *visit)
{
    const field_list *fields = &visit->reader->definition->fields;
    const struct field_match *renames = NULL;
    budget_spend(&walk->comparison->budget, fields->count);
    FOR_EACH (const struct field *field, *fields) {
        const struct field *source = checker_source(field, visit->writer, NULL);
        if (source) {
            if (walk->direction == BACKWARD && source->default_json &&
                (!field->default_json ||
                 node_digest(field->default_json) != node_digest(source->default_json)))
                record_fields(walk, visit, field, source,
                              (struct change){.kind = CHANGE_FIELD_DEFAULT});
            enqueue_part(walk, visit, field->type, source->type, source);
        } else if (!visit->writer->definition->is_damaged) {
            renames = renames ? renames : likely_renames(walk, visit);
            record_unfilled(walk, visit, field, renames[field->position].other);
        }
    }
    if (!walk->resolution->has_field_aliases)
        return;
    check_ambiguous_aliases(walk, visit);
    if (checker_names_match(visit->reader, visit->writer))
        FOR_EACH (const struct field *field, *fields)
            check_source(walk, visit, field);
}

/* ---- Two types of which at least one is a union. In `unions`, the trail leads to one branch. */

/* The checker rejects this branch. For a record, the change also says what the decoder does with
 * it. Each answer searches the reader's union, so only the first few get one. */
static void record_branch(struct walk *walk, const struct visit *unions, size_t index)
{
    enum {
        MOST_EXPLAINED = 32
    };
    struct resolution *resolution = walk->resolution;
    const struct type *written = unions->trail->type;
    struct change change = {.kind = walk->direction == FORWARD ? CHANGE_BRANCH_ADDED
                                                               : CHANGE_BRANCH_REMOVED,
                            .branch = written,
                            .may_be_mistaken = type_is(written, TYPE_RECORD)};
    if (change.may_be_mistaken && walk->branches_explained++ < MOST_EXPLAINED) {
        const struct type *taken =
            decoder_branch(resolution, unions->reader, unions->writer, index);
        if (!taken || decoder_rejects(resolution, taken, written))
            change.may_be_mistaken = false;
        else if (type_is_named(taken) && !decoder_find_failure(resolution, taken, unions->trail))
            change.branch_taken = taken;
    }
    record(walk, unions, written, change);
}

/* The checker has passed this branch, but the decoder chooses for itself. */
static void follow_decoder(struct walk *walk, const struct visit *unions,
                           const struct type *partner, size_t index)
{
    struct resolution *resolution = walk->resolution;
    const struct type *written = unions->trail->type;
    const struct type *taken = decoder_branch(resolution, unions->reader, unions->writer, index);
    struct change change = {.kind = CHANGE_MISRESOLVED, .branch = written};
    if (taken && (!type_is_named(written) ||
                  (taken == partner && checker_accepts(resolution, taken, written)))) {
        enqueue(walk, (struct visit){taken, written, unions->trail, unions->anchor});
    } else if (!taken || decoder_find_failure(resolution, taken, unions->trail)) {
        record(walk, unions, NULL, change);
    } else if (taken != partner) {
        change.branch_taken = taken;
        record(walk, unions, NULL, change);
    }
}

/* The checker tries a record against each branch in turn, whatever its name, until one fits. */
static void check_tried_branches(struct walk *walk, const struct visit *unions)
{
    enum {
        MOST_TRIED = 64
    };
    for (size_t i = 0; i < branch_count(unions->reader) && i < MOST_TRIED; i++) {
        struct visit tried = {type_resolve(branch_at(unions->reader, i)),
                              type_resolve(unions->trail->type), unions->trail, unions->anchor};
        if (tried.reader->kind != TYPE_RECORD)
            continue;
        if (checker_names_match(tried.reader, tried.writer) &&
            checker_accepts(walk->resolution, tried.reader, tried.writer))
            return;
        check_ambiguous_aliases(walk, &tried);
    }
}

/* Whether the branch is read as its partner whatever is inside, as in most optional fields. That
 * spares the checker a look at all that lies below. */
static bool has_no_choice(const struct walk *walk, const struct visit *unions,
                          const struct type *partner)
{
    return partner && partner == only_non_null_branch(unions->reader) &&
           walk->resolution->type_aliases.count == 0 &&
           text_equal(type_key(partner), type_key(unions->trail->type));
}

static void compare_unions(struct walk *walk, const struct visit *visit)
{
    struct change sides = change_between(walk->direction, visit->reader, visit->writer);
    struct table partners =
        pair_branches(walk->resolution->indexes, sides.old_type, sides.new_type);
    bool may_read_more = has_unknown_branch(visit->reader);
    struct visit unions = *visit;
    for (size_t i = 0; i < branch_count(visit->writer); i++) {
        const struct type *written = branch_at(visit->writer, i);
        const struct type *partner = table_get_pair(&partners, written, NULL);
        if (type_is_unknown(written) || (partner && are_plainly_equal(partner, written)))
            continue;
        unions.trail = trail_to_branch(walk->arena, visit->trail, i);
        if (type_is(written, TYPE_RECORD) && walk->resolution->has_field_aliases)
            check_tried_branches(walk, &unions);
        if (!has_no_choice(walk, &unions, partner) &&
            checker_accepts(walk->resolution, visit->reader, written))
            follow_decoder(walk, &unions, partner, i);
        else if (partner)
            enqueue(walk, (struct visit){partner, written, unions.trail, visit->anchor});
        else if (!may_read_more || written->kind == TYPE_NULL)
            record_branch(walk, &unions, i);
    }
}

/* ---- Any two types. */

static void compare_logical_types(struct walk *walk, const struct visit *visit)
{
    struct logical reader = type_resolve(visit->reader)->logical;
    struct logical writer = type_resolve(visit->writer)->logical;
    if (!logical_same_meaning(reader, writer) || reader.precision != writer.precision)
        record_plain(walk, visit, CHANGE_LOGICAL_TYPE);
}

static void compare_enums(struct walk *walk, const struct visit *visit)
{
    const struct definition *reader = visit->reader->definition;
    const struct definition *writer = visit->writer->definition;
    if (!text_equal(node_string(reader->enum_default), node_string(writer->enum_default)))
        record_plain(walk, visit, CHANGE_ENUM_DEFAULT);
    struct change change = {.symbols = unknown_symbols(walk->arena, visit->reader, visit->writer)};
    if (change.symbols.count == 0 || (reader->enum_default && walk->direction == FORWARD))
        return;
    change.kind = reader->enum_default ? CHANGE_SYMBOLS_DEFAULTED : CHANGE_SYMBOLS_REMOVED;
    if (walk->direction == FORWARD)
        change.kind = CHANGE_SYMBOLS_ADDED;
    record(walk, visit, NULL, change);
}

/* The checker matches the names of two enums or fixed types, and an alias parts them again. */
static void check_type_alias(struct walk *walk, const struct visit *visit)
{
    const struct table *aliases = &walk->resolution->type_aliases;
    const char *name = visit->reader->name.simple;
    const struct type *thief = table_get(aliases, visit->writer->name.full);
    if (!thief || !*name || !*visit->writer->name.simple ||
        text_equal(name, decoder_name(walk->resolution, visit->writer).simple))
        return;
    /* If the first renaming was the right one, the fault lies with the second. */
    if (text_equal(thief->name.simple, name))
        thief = table_get(aliases, thief->name.full);
    if (thief)
        record(walk, visit, NULL,
               (struct change){.kind = CHANGE_TYPE_ALIAS_STEALS, .branch = thief});
}

/* Whether either schema defines the other side's type, so that this is no rename. */
static bool is_still_defined(const struct type *one, const struct type *other)
{
    return table_get(&one->schema->by_name, type_resolve(other)->name.full) ||
           table_get(&other->schema->by_name, type_resolve(one)->name.full);
}

/* A type that was renamed in the file that defines it is reported there, and gives no anchor. */
static const struct field *anchor_for(const struct type *old_use, const struct type *new_use)
{
    const struct type *old_type = type_resolve(old_use);
    const struct type *new_type = type_resolve(new_use);
    if (new_type->schema == new_use->schema || text_equal(old_type->name.full, new_type->name.full))
        return NULL;
    bool is_same_file = text_equal(old_type->schema->source->path, new_type->schema->source->path);
    return is_same_file && !is_still_defined(old_type, new_type) ? NULL : new_use->parent;
}

static void compare_named(struct walk *walk, const struct visit *use)
{
    struct change sides = change_between(walk->direction, use->reader, use->writer);
    const struct type *reader = type_resolve(use->reader);
    const struct type *writer = type_resolve(use->writer);
    const struct field *anchor =
        use->anchor ? use->anchor : anchor_for(sides.old_type, sides.new_type);
    struct visit visit = {reader, writer, use->trail, anchor};
    bool names_match = checker_names_match(reader, writer);
    if (!names_match) {
        bool is_switch = sides.new_type->parent && is_still_defined(use->reader, use->writer);
        record(walk, is_switch ? use : &visit, NULL,
               (struct change){.kind = CHANGE_NAME, .is_switch = is_switch});
    } else if (reader->kind != TYPE_RECORD) {
        check_type_alias(walk, &visit);
    }

    struct table *entered =
        TABLE_ENSURE_PAIR(walk->arena, &walk->entered, walk, anchor, struct table);
    if (!table_add_pair(walk->arena, entered, reader, writer))
        return;
    if (walk->direction == BACKWARD && names_match &&
        !text_equal(reader->name.space, writer->name.space)) {
        const struct schema *file = anchor ? anchor->record->schema : reader->schema;
        record(walk, &visit, file, (struct change){.kind = CHANGE_NAMESPACE})->count++;
    }
    compare_logical_types(walk, &visit);
    if (reader->kind == TYPE_RECORD)
        compare_records(walk, &visit);
    else if (reader->definition->is_damaged || writer->definition->is_damaged)
        return;
    else if (reader->kind == TYPE_ENUM)
        compare_enums(walk, &visit);
    else if (reader->definition->size != writer->definition->size)
        record_plain(walk, &visit, CHANGE_SIZE);
}

static void compare(struct walk *walk, const struct visit *visit)
{
    const struct type *reader = type_resolve(visit->reader);
    const struct type *writer = type_resolve(visit->writer);
    if (type_is_unknown(reader) || type_is_unknown(writer))
        return;
    if (reader->kind == TYPE_UNION || writer->kind == TYPE_UNION) {
        compare_unions(walk, visit);
    } else if (is_promotion(reader->kind, writer->kind)) {
        record_plain(walk, visit, CHANGE_PROMOTION);
        compare_logical_types(walk, visit);
    } else if (reader->kind != writer->kind) {
        record_plain(walk, visit, CHANGE_TYPE);
    } else if (reader->definition) {
        compare_named(walk, visit);
    } else if (reader->items) {
        enqueue_part(walk, visit, reader->items, writer->items, NULL);
    } else {
        compare_logical_types(walk, visit);
    }
}

static const struct type *as_one_type(struct arena *arena, const type_list *roots)
{
    return roots->count == 1 ? roots->items[0]
                             : NEW_WITH(arena, struct type, .kind = TYPE_UNION, .branches = *roots);
}

/* Each root is walked to its end before the next, so that a trail starts at an event if it can. */
static void walk_direction(struct comparison *comparison, enum direction direction,
                           const type_list *readers, const type_list *writers)
{
    struct arena *arena = comparison->arena;
    struct resolution *resolution = &comparison->resolutions[direction];
    resolution_start(resolution, as_one_type(arena, readers), as_one_type(arena, writers),
                     &comparison->indexes, &comparison->budget);
    struct walk walk = {comparison, resolution, arena, .direction = direction};
    for (size_t root = 0, i = 0; root < writers->count; root++) {
        const struct type *writer = writers->items[root];
        enqueue(&walk, (struct visit){readers->items[root], writer,
                                      trail_extend(arena, NULL, writer, NULL, 0), NULL});
        for (; i < walk.queue.count && comparison->budget > 0; i++) {
            struct visit visit = walk.queue.items[i];
            compare(&walk, &visit);
        }
    }
}

bool is_within_steps(size_t budget, const struct schema *one, const struct schema *other,
                     struct error *error)
{
    return budget > 0 ||
           FAIL(error, "%s: comparing it with %s passes the limit of 4,000,000 pairs of types",
                one->source->name, other->source->name);
}

struct comparison *compare_schemas(struct arena *arena, const struct schema *old_schema,
                                   const struct schema *new_schema, struct error *error)
{
    struct comparison *comparison =
        NEW_WITH(arena, struct comparison, .arena = arena, .old_schema = old_schema,
                 .new_schema = new_schema, .roots = pair_roots(arena, old_schema, new_schema),
                 .indexes = {.arena = arena}, .budget = COMPARISON_STEPS);
    walk_direction(comparison, BACKWARD, &comparison->roots.news, &comparison->roots.olds);
    walk_direction(comparison, FORWARD, &comparison->roots.olds, &comparison->roots.news);
    return is_within_steps(comparison->budget, new_schema, old_schema, error) ? comparison : NULL;
}

unsigned change_breaks(const struct change *change)
{
    if (change->kind != CHANGE_LOGICAL_TYPE)
        return change->kind < CHANGE_SYMBOLS_DEFAULTED || change->kind >= CHANGE_MISRESOLVED
                   ? change->directions
                   : 0;
    struct logical before = type_resolve(change->old_type)->logical;
    struct logical after = type_resolve(change->new_type)->logical;
    return before.type && after.type && !logical_same_meaning(before, after) ? change->directions
                                                                             : 0;
}

const struct trail *change_witness(struct comparison *comparison, const struct change *change,
                                   enum direction direction)
{
    /* The decoder ignores a record's name. If the record fails, another change is the cause. */
    if (change->kind == CHANGE_NAME && type_is(change->new_type, TYPE_RECORD))
        return NULL;
    if (change->kind == CHANGE_DEFAULT_FAILS)
        return change->trails[direction];
    bool is_about_branch = change->kind == CHANGE_BRANCH_ADDED ||
                           change->kind == CHANGE_BRANCH_REMOVED ||
                           change->kind == CHANGE_MISRESOLVED;
    comparison->budget = COMPARISON_STEPS;
    return decoder_follow(&comparison->resolutions[direction], change->trails[direction],
                          is_about_branch);
}
