/* Walks two schemas as each would read the other, and records the changes that matter. */
#include "compare/correspondence.h"

/* Well above the fields that fit in the largest schema, counted in both directions. */
enum {
    MOST_STEPS = 4000000
};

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
    if (walk->comparison->budget == 0)
        return;
    walk->comparison->budget--;
    PUSH(walk->arena, &walk->queue, visit);
}

/* A change of that kind between the visit's two types, to be filled in and recorded. */
static struct change change_at(const struct walk *walk, const struct visit *visit,
                               enum change_kind kind)
{
    bool reader_is_new = walk->direction == BACKWARD;
    struct change change = {.kind = kind,
                            .directions = 1U << walk->direction,
                            .old_type = reader_is_new ? visit->writer : visit->reader,
                            .new_type = reader_is_new ? visit->reader : visit->writer,
                            .anchor = visit->anchor};
    change.trails[walk->direction] = visit->trail;
    return change;
}

static void change_set_fields(const struct walk *walk, struct change *change,
                              const struct field *reader, const struct field *writer)
{
    change->old_field = walk->direction == BACKWARD ? writer : reader;
    change->new_field = walk->direction == BACKWARD ? reader : writer;
}

/* Merges it with the same change met before, which is returned in its place. `detail` tells apart
 * the changes of one kind between the same types. */
static struct change *record_change(struct walk *walk, const struct change *change,
                                    const void *detail)
{
    struct comparison *comparison = walk->comparison;
    bool is_per_file = change->kind == CHANGE_NAMESPACE;
    const char *key = arena_printf(walk->arena, "%d %p %p %p %p", (int)change->kind, detail,
                                   is_per_file ? NULL : (const void *)change->old_type,
                                   is_per_file ? NULL : (const void *)change->new_type,
                                   is_per_file ? NULL : (const void *)change->anchor);
    void **slot = table_slot(walk->arena, &comparison->recorded, key);
    if (!*slot) {
        *slot = memcpy(NEW(walk->arena, struct change), change, sizeof *change);
        PUSH(walk->arena, &comparison->changes, *slot);
    }
    struct change *recorded = *slot;
    recorded->directions |= change->directions;
    if (!recorded->trails[walk->direction])
        recorded->trails[walk->direction] = change->trails[walk->direction];
    return recorded;
}

/* ---- Two records. */

struct matching {
    const struct visit *visit;
    const struct field **sources;      /* by the reader's position: the checker's match */
    bool *is_read;                     /* by the writer's position */
    const struct field_match *renames; /* by the reader's position; made on first use */
};

static void compare_fields(struct walk *walk, const struct visit *visit, const struct field *reader,
                           const struct field *writer)
{
    const struct node *one = reader->default_json;
    const struct node *other = writer->default_json;
    if (walk->direction == BACKWARD && other && (!one || node_digest(one) != node_digest(other))) {
        struct change change = change_at(walk, visit, CHANGE_FIELD_DEFAULT);
        change_set_fields(walk, &change, reader, writer);
        record_change(walk, &change, reader);
    }
    bool are_same_primitive = reader->type->kind == writer->type->kind &&
                              reader->type->kind <= TYPE_STRING && !reader->type->logical.type &&
                              !writer->type->logical.type;
    if (are_same_primitive)
        return;
    const struct trail *trail = trail_extend(walk->arena, visit->trail, writer->type, writer, 0);
    enqueue(walk, (struct visit){reader->type, writer->type, trail, visit->anchor});
}

static bool has_alias(const struct field *field, const char *name)
{
    return string_list_has(&field->aliases, name);
}

/* The writer's field that is probably the reader's unfilled one under another name, or NULL. */
static const struct field *likely_rename(const struct walk *walk, struct matching *matching,
                                         const struct field *field)
{
    const struct visit *visit = matching->visit;
    if (!matching->renames)
        matching->renames = walk->direction == BACKWARD
                                ? match_fields(walk->arena, visit->writer, visit->reader).of_new
                                : match_fields(walk->arena, visit->reader, visit->writer).of_old;
    const struct field *other = matching->renames[field->position].other;
    return other && !matching->is_read[other->position] ? other : NULL;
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
    record_change(walk, &change, field);
    return failure != FAILS_ALWAYS;
}

static void record_unfilled(struct walk *walk, struct matching *matching, const struct field *field)
{
    if (field->default_json && walk->direction == FORWARD &&
        !try_old_default(walk, matching->visit, field))
        return;
    const struct field *former = likely_rename(walk, matching, field);
    if (field->default_json && !former)
        return;
    struct change change = change_at(walk, matching->visit,
                                     field->default_json           ? CHANGE_FIELD_RENAMED
                                     : walk->direction == BACKWARD ? CHANGE_FIELD_ADDED
                                                                   : CHANGE_FIELD_REMOVED);
    change_set_fields(walk, &change, field, former);
    record_change(walk, &change, field->default_json ? change.new_field : field);
}

static struct change *record_alias(struct walk *walk, const struct visit *visit,
                                   enum change_kind kind, const struct field *aliased,
                                   const struct field *written)
{
    struct change change = change_at(walk, visit, kind);
    change_set_fields(walk, &change, aliased, written);
    change.aliased = aliased;
    change.alias = written->name;
    return record_change(walk, &change, change.new_field);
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

/* Records each alias of a reader's record that makes the checker throw on the writer's. */
static void check_ambiguous_aliases(struct walk *walk, const struct visit *visit)
{
    const field_list *fields = &visit->reader->definition->fields;
    FOR_EACH (const struct field *field, *fields) {
        const struct field *second = second_match(field, visit->writer);
        if (second)
            record_alias(walk, visit, CHANGE_ALIAS_AMBIGUOUS, field, second);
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

static struct matching find_sources(struct arena *arena, const struct visit *visit)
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
    }
    return matching;
}

static void compare_records(struct walk *walk, const struct visit *visit)
{
    const field_list *fields = &visit->reader->definition->fields;
    size_t *budget = &walk->comparison->budget;
    *budget -= fields->count < *budget ? fields->count : *budget;

    struct matching matching = find_sources(walk->arena, visit);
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

/* ---- Two types of which at least one is a union. */

/* What the decoder does with a record that the checker rejects. Each answer searches the reader's
 * union, so only the first few get one. */
static void explain_branch(struct walk *walk, const struct visit *unions, struct change *change,
                           size_t index)
{
    enum {
        MOST_EXPLAINED = 32
    };
    change->may_be_mistaken = true;
    if (walk->branches_explained++ >= MOST_EXPLAINED)
        return;
    struct resolution *resolution = walk->resolution;
    const struct type *taken = decoder_branch(resolution, unions->reader, unions->writer, index);
    if (!taken || decoder_rejects(resolution, taken, change->branch))
        change->may_be_mistaken = false;
    else if (type_is_named(taken) &&
             !decoder_find_failure(resolution, taken, change->trails[walk->direction]))
        change->branch_taken = taken;
}

static void record_branch(struct walk *walk, const struct visit *unions, const struct visit *branch,
                          size_t index)
{
    struct change change = change_at(
        walk, unions, walk->direction == FORWARD ? CHANGE_BRANCH_ADDED : CHANGE_BRANCH_REMOVED);
    change.branch = branch->writer;
    change.trails[walk->direction] = branch->trail;
    if (type_is(change.branch, TYPE_RECORD))
        explain_branch(walk, unions, &change, index);
    record_change(walk, &change, change.branch);
}

static void record_misresolved(struct walk *walk, const struct visit *unions,
                               const struct visit *branch, const struct type *taken)
{
    struct change change = change_at(walk, unions, CHANGE_MISRESOLVED);
    change.branch = branch->writer;
    change.branch_taken = taken;
    change.trails[walk->direction] = branch->trail;
    record_change(walk, &change, NULL);
}

/* The checker has passed this branch, but the decoder chooses for itself. */
static void follow_decoder(struct walk *walk, const struct visit *unions, struct visit branch,
                           size_t index)
{
    struct resolution *resolution = walk->resolution;
    const struct type *taken = decoder_branch(resolution, unions->reader, unions->writer, index);
    if (taken && !type_is_named(branch.writer)) {
        branch.reader = taken;
        enqueue(walk, branch);
    } else if (taken && taken == branch.reader &&
               checker_accepts(resolution, taken, branch.writer)) {
        enqueue(walk, branch);
    } else if (!taken || decoder_find_failure(resolution, taken, branch.trail)) {
        record_misresolved(walk, unions, &branch, NULL);
    } else if (taken != branch.reader) {
        record_misresolved(walk, unions, &branch, taken);
    }
}

/* The checker tries a record against each branch in turn, whatever its name, until one fits. */
static void check_tried_branches(struct walk *walk, const struct visit *unions,
                                 const struct visit *branch)
{
    enum {
        MOST_TRIED = 64
    };
    for (size_t i = 0; i < branch_count(unions->reader) && i < MOST_TRIED; i++) {
        struct visit tried = {type_resolve(branch_at(unions->reader, i)),
                              type_resolve(branch->writer), branch->trail, branch->anchor};
        if (tried.reader->kind != TYPE_RECORD)
            continue;
        if (checker_names_match(tried.reader, tried.writer) &&
            checker_accepts(walk->resolution, tried.reader, tried.writer))
            return;
        check_ambiguous_aliases(walk, &tried);
    }
}

static bool has_unknown_branch(const struct type *type)
{
    for (size_t i = 0; i < branch_count(type); i++)
        if (type_is_unknown(branch_at(type, i)))
            return true;
    return false;
}

static void compare_unions(struct walk *walk, const struct visit *visit)
{
    struct change sides = change_at(walk, visit, CHANGE_TYPE);
    struct table partners =
        pair_branches(walk->resolution->indexes, sides.old_type, sides.new_type);
    bool may_read_more = has_unknown_branch(visit->reader);

    for (size_t i = 0; i < branch_count(visit->writer); i++) {
        const struct type *written = branch_at(visit->writer, i);
        struct visit branch = {table_get_pair(&partners, written, NULL), written,
                               written == visit->writer
                                   ? visit->trail
                                   : trail_extend(walk->arena, visit->trail, written, NULL, i),
                               visit->anchor};
        if (type_is_unknown(written))
            continue;
        if (type_is(written, TYPE_RECORD) && walk->resolution->has_field_aliases)
            check_tried_branches(walk, visit, &branch);
        if (checker_accepts(walk->resolution, visit->reader, written))
            follow_decoder(walk, visit, branch, i);
        else if (branch.reader)
            enqueue(walk, branch);
        else if (!may_read_more || written->kind == TYPE_NULL)
            record_branch(walk, visit, &branch, i);
    }
}

/* ---- Any two types. */

static void record_plain(struct walk *walk, const struct visit *visit, enum change_kind kind)
{
    struct change change = change_at(walk, visit, kind);
    record_change(walk, &change, NULL);
}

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
    if (reader->enum_default && walk->direction == FORWARD)
        return;

    struct change change = change_at(walk, visit,
                                     walk->direction == FORWARD ? CHANGE_SYMBOLS_ADDED
                                     : reader->enum_default     ? CHANGE_SYMBOLS_DEFAULTED
                                                                : CHANGE_SYMBOLS_REMOVED);
    FOR_EACH (const char *symbol, writer->symbols)
        if (!enum_symbol(visit->reader, symbol))
            PUSH(walk->arena, &change.symbols, symbol);
    if (change.symbols.count > 0)
        record_change(walk, &change, NULL);
}

static bool enter(struct walk *walk, const struct visit *definitions)
{
    struct table *pairs =
        TABLE_ENSURE_PAIR(walk->arena, &walk->entered, walk, definitions->anchor, struct table);
    return table_add_pair(walk->arena, pairs, definitions->reader, definitions->writer);
}

static bool is_switch(const struct change *use)
{
    const struct type *old_type = type_resolve(use->old_type);
    const struct type *new_type = type_resolve(use->new_type);
    return use->new_type->parent &&
           (table_get(&use->new_type->schema->by_name, old_type->name.full) ||
            table_get(&use->old_type->schema->by_name, new_type->name.full));
}

static void compare_names(struct walk *walk, const struct visit *use,
                          const struct visit *definitions)
{
    const struct type *reader = definitions->reader;
    const struct type *writer = definitions->writer;
    if (!checker_names_match(reader, writer)) {
        struct change change = change_at(walk, use, CHANGE_NAME);
        change.is_switch = is_switch(&change);
        if (!change.is_switch)
            change = change_at(walk, definitions, CHANGE_NAME);
        record_change(walk, &change, NULL);
    } else if (reader->kind != TYPE_RECORD && *reader->name.simple && *writer->name.simple &&
               !text_equal(reader->name.simple, decoder_name(walk->resolution, writer).simple)) {
        struct change change = change_at(walk, definitions, CHANGE_TYPE_ALIAS_STEALS);
        change.branch = table_get(&walk->resolution->type_aliases, writer->name.full);
        /* If the first renaming was the right one, the fault lies with the second. */
        if (change.branch && text_equal(change.branch->name.simple, reader->name.simple))
            change.branch = table_get(&walk->resolution->type_aliases, change.branch->name.full);
        if (change.branch)
            record_change(walk, &change, NULL);
    }
}

static void compare_namespaces(struct walk *walk, const struct visit *visit)
{
    if (walk->direction != BACKWARD || !checker_names_match(visit->reader, visit->writer) ||
        text_equal(visit->reader->name.space, visit->writer->name.space))
        return;
    struct change change = change_at(walk, visit, CHANGE_NAMESPACE);
    record_change(walk, &change,
                  visit->anchor ? visit->anchor->record->schema : visit->reader->schema)
        ->count++;
}

/* Whether a type was renamed in the file that defines it. The change is then reported there. */
static bool is_renamed_in_place(const struct type *old_type, const struct type *new_type)
{
    return text_equal(old_type->schema->source->path, new_type->schema->source->path) &&
           !table_get(&new_type->schema->by_name, old_type->name.full) &&
           !table_get(&old_type->schema->by_name, new_type->name.full);
}

static const struct field *anchor_for(const struct walk *walk, const struct visit *use)
{
    struct change sides = change_at(walk, use, CHANGE_NAME);
    const struct type *old_type = type_resolve(sides.old_type);
    const struct type *new_type = type_resolve(sides.new_type);
    bool switches = new_type->schema != sides.new_type->schema &&
                    !text_equal(old_type->name.full, new_type->name.full) &&
                    !is_renamed_in_place(old_type, new_type);
    return use->anchor || !switches ? use->anchor : sides.new_type->parent;
}

static void compare_named(struct walk *walk, const struct visit *use)
{
    struct visit visit = {type_resolve(use->reader), type_resolve(use->writer), use->trail,
                          anchor_for(walk, use)};
    compare_names(walk, use, &visit);
    if (!enter(walk, &visit))
        return;
    compare_namespaces(walk, &visit);
    compare_logical_types(walk, &visit);
    if (visit.reader->kind == TYPE_RECORD)
        compare_records(walk, &visit);
    else if (visit.reader->definition->is_damaged || visit.writer->definition->is_damaged)
        return;
    else if (visit.reader->kind == TYPE_ENUM)
        compare_enums(walk, &visit);
    else if (visit.reader->definition->size != visit.writer->definition->size)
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
        const struct trail *trail = trail_extend(walk->arena, visit->trail, writer->items, NULL, 0);
        enqueue(walk, (struct visit){reader->items, writer->items, trail, visit->anchor});
    } else {
        compare_logical_types(walk, visit);
    }
}

static const struct type *as_one_type(struct arena *arena, const type_list *roots)
{
    struct type *all = NEW(arena, struct type);
    *all = (struct type){.kind = TYPE_UNION, .branches = *roots};
    return roots->count == 1 ? roots->items[0] : all;
}

/* Each root is walked to its end before the next, so that a trail starts at an event if it can. */
static void walk_direction(struct comparison *comparison, enum direction direction,
                           const type_list *readers, const type_list *writers)
{
    struct arena *arena = comparison->arena;
    struct resolution *resolution = &comparison->resolutions[direction];
    *resolution = (struct resolution){.arena = arena,
                                      .reader = as_one_type(arena, readers),
                                      .writer = as_one_type(arena, writers),
                                      .indexes = &comparison->indexes,
                                      .budget = &comparison->budget};
    checker_start(resolution);
    decoder_start(resolution);

    struct walk walk = {
        .comparison = comparison, .resolution = resolution, .arena = arena, .direction = direction};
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

struct comparison *compare_schemas(struct arena *arena, const struct schema *old_schema,
                                   const struct schema *new_schema, struct error *error)
{
    struct comparison *comparison = NEW(arena, struct comparison);
    *comparison = (struct comparison){.arena = arena,
                                      .old_schema = old_schema,
                                      .new_schema = new_schema,
                                      .roots = pair_roots(arena, old_schema, new_schema),
                                      .indexes = {.arena = arena},
                                      .budget = MOST_STEPS};
    walk_direction(comparison, BACKWARD, &comparison->roots.news, &comparison->roots.olds);
    walk_direction(comparison, FORWARD, &comparison->roots.olds, &comparison->roots.news);
    if (comparison->budget > 0)
        return comparison;
    error_set(error, "%s: comparing it with %s passes the limit of 4,000,000 pairs of types",
              new_schema->source->name, old_schema->source->name);
    return NULL;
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
    comparison->budget = MOST_STEPS;
    return decoder_follow(&comparison->resolutions[direction], change->trails[direction],
                          is_about_branch);
}
