#include "compare/walk.h"

/* Well above the fields that fit in the largest schema, counted in both directions. */
enum {
    MOST_STEPS = 4000000
};

void walk_enqueue(struct walk *walk, struct visit visit)
{
    if (walk->comparison->budget == 0)
        return;
    walk->comparison->budget--;
    PUSH(walk->arena, &walk->queue, visit);
}

struct change change_at(const struct walk *walk, const struct visit *visit, enum change_kind kind)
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

void change_set_fields(const struct walk *walk, struct change *change, const struct field *reader,
                       const struct field *writer)
{
    change->old_field = walk->direction == BACKWARD ? writer : reader;
    change->new_field = walk->direction == BACKWARD ? reader : writer;
}

struct change *walk_record(struct walk *walk, const struct change *change, const void *detail)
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

static void record_plain(struct walk *walk, const struct visit *visit, enum change_kind kind)
{
    struct change change = change_at(walk, visit, kind);
    walk_record(walk, &change, NULL);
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
    for (size_t i = 0; i < writer->symbols.count; i++)
        if (!enum_symbol(visit->reader, writer->symbols.items[i]))
            PUSH(walk->arena, &change.symbols, writer->symbols.items[i]);
    if (change.symbols.count > 0)
        walk_record(walk, &change, NULL);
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
        walk_record(walk, &change, NULL);
    } else if (reader->kind != TYPE_RECORD && *reader->name.simple && *writer->name.simple &&
               !text_equal(reader->name.simple, decoder_name(walk->resolution, writer).simple)) {
        struct change change = change_at(walk, definitions, CHANGE_TYPE_ALIAS_STEALS);
        change.branch = table_get(&walk->resolution->type_aliases, writer->name.full);
        /* If the first renaming was the right one, the fault lies with the second. */
        if (change.branch && text_equal(change.branch->name.simple, reader->name.simple))
            change.branch = table_get(&walk->resolution->type_aliases, change.branch->name.full);
        if (change.branch)
            walk_record(walk, &change, NULL);
    }
}

static void compare_namespaces(struct walk *walk, const struct visit *visit)
{
    if (walk->direction != BACKWARD || !checker_names_match(visit->reader, visit->writer) ||
        text_equal(visit->reader->name.space, visit->writer->name.space))
        return;
    struct change change = change_at(walk, visit, CHANGE_NAMESPACE);
    walk_record(walk, &change,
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
        walk_enqueue(walk, (struct visit){reader->items, writer->items, trail, visit->anchor});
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
        walk_enqueue(&walk, (struct visit){readers->items[root], writer,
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
