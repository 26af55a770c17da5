/* Java's Resolver: how the decoder matches names, fields and branches. */
#include "compare/compare.h"

/* Choosing a branch can depend on the choice in a field of that branch, and so on. */
enum {
    DEEPEST_CHOICE = 64
};

static void collect_aliases(struct resolution *resolution, const struct type *type)
{
    struct arena *arena = resolution->arena;
    const struct definition *definition = type->definition;
    FOR_EACH_AT (const struct name *alias, definition->aliases)
        *table_slot(arena, &resolution->type_aliases, alias->full) = (void *)type;

    FOR_EACH (const struct field *field, definition->fields) {
        FOR_EACH (const char *alias, field->aliases) {
            struct table *by_alias =
                TABLE_ENSURE(arena, &resolution->field_aliases, type->name.full, struct table);
            *table_slot(arena, by_alias, alias) = (void *)field;
        }
    }
}

static struct name rename_type(const struct resolution *resolution, struct name name)
{
    const struct type *renamed = table_get(&resolution->type_aliases, name.full);
    return renamed ? renamed->name : name;
}

/* `record` is the name that its record gets in the same round. */
static const char *rename_field(const struct resolution *resolution, struct name record,
                                const char *name)
{
    const struct table *by_alias = table_get(&resolution->field_aliases, record.full);
    const struct field *renamed = by_alias ? table_get(by_alias, name) : NULL;
    return renamed ? renamed->name : name;
}

struct name decoder_name(const struct resolution *resolution, const struct type *writer)
{
    struct name name = rename_type(resolution, type_resolve(writer)->name);
    return resolution->renames_twice ? rename_type(resolution, name) : name;
}

const char *decoder_first_field_name(const struct resolution *resolution,
                                     const struct field *written)
{
    return rename_field(resolution, rename_type(resolution, written->record->name), written->name);
}

static const char *decoder_field_name(const struct resolution *resolution,
                                      const struct field *written)
{
    const char *name = decoder_first_field_name(resolution, written);
    return resolution->renames_twice
               ? rename_field(resolution, decoder_name(resolution, written->record), name)
               : name;
}

const struct field *decoder_target(const struct resolution *resolution, const struct type *reader,
                                   const struct field *written)
{
    return field_near(reader, decoder_field_name(resolution, written), written->position);
}

static bool lacks_a_value(const struct resolution *resolution, const struct type *reader,
                          const struct type *writer)
{
    bool *is_filled = NULL;
    if (resolution->field_aliases.count > 0) {
        is_filled = NEW_ARRAY(resolution->arena, bool, reader->definition->fields.count);
        FOR_EACH (const struct field *written, writer->definition->fields) {
            const struct field *target = decoder_target(resolution, reader, written);
            if (target)
                is_filled[target->position] = true;
        }
    }
    FOR_EACH (const struct field *field, reader->definition->required)
        if (is_filled ? !is_filled[field->position] : !record_field(writer, field->name))
            return true;
    return false;
}

bool decoder_rejects(const struct resolution *resolution, const struct type *reader,
                     const struct type *writer)
{
    reader = type_resolve(reader);
    writer = type_resolve(writer);
    if (type_is_unknown(reader) || type_is_unknown(writer))
        return false;
    if (reader->kind != writer->kind)
        return !is_promotion(reader->kind, writer->kind);
    if (!reader->definition || reader->definition->is_damaged || writer->definition->is_damaged)
        return false;
    if (reader->kind == TYPE_RECORD)
        return lacks_a_value(resolution, reader, writer);
    return !text_equal(reader->name.simple, decoder_name(resolution, writer).simple) ||
           reader->definition->size != writer->definition->size;
}

static bool expand_twin_definitions(struct solver *solver, struct goal *goal)
{
    const struct resolution *resolution = solver->context;
    const struct definition *reader = goal->reader->definition;
    const struct definition *writer = goal->writer->definition;
    if (!text_equal(goal->reader->name.simple, decoder_name(resolution, goal->writer).simple) ||
        reader->size != writer->size || reader->fields.count != writer->fields.count ||
        !string_lists_equal(reader->symbols, writer->symbols))
        return false;
    for (size_t i = 0; i < reader->fields.count; i++) {
        const struct field *written = writer->fields.items[i];
        if (!text_equal(reader->fields.items[i]->name, decoder_field_name(resolution, written)))
            return false;
        solver_require(solver, goal, reader->fields.items[i]->type, written->type);
    }
    return true;
}

/* Twins have the same structure, going by short names. */
static bool expand_twins(struct solver *solver, struct goal *goal)
{
    const struct type *reader = goal->reader;
    const struct type *writer = goal->writer;
    if (reader->kind != writer->kind || reader->branches.count != writer->branches.count)
        return type_is_unknown(reader) || type_is_unknown(writer);
    for (size_t i = 0; i < reader->branches.count; i++)
        solver_require(solver, goal, reader->branches.items[i], writer->branches.items[i]);
    if (reader->items)
        solver_require(solver, goal, reader->items, writer->items);
    return !reader->definition || expand_twin_definitions(solver, goal);
}

static const char *first_type_name(const void *resolution, const struct type *writer)
{
    return rename_type(resolution, writer->name).full;
}

static const char *first_field_name(const void *resolution, const struct field *written)
{
    return decoder_first_field_name(resolution, written);
}

void resolution_start(struct resolution *resolution, const struct type *reader,
                      const struct type *writer, struct branch_indexes *indexes, size_t *budget)
{
    struct arena *arena = indexes->arena;
    *resolution = (struct resolution){
        .arena = arena, .reader = reader, .writer = writer, .indexes = indexes, .budget = budget};
    resolution->checker = (struct solver){arena, checker_expand, indexes, .budget = budget};
    resolution->twins = (struct solver){arena, expand_twins, resolution, .budget = budget};
    type_list types = reachable_types(arena, reader);
    FOR_EACH (const struct type *type, types)
        collect_aliases(resolution, type);
    resolution->has_field_aliases = resolution->field_aliases.count > 0;

    if (resolution->type_aliases.count + resolution->field_aliases.count == 0)
        return;

    /* Java's datum reader applies the aliases, and its Resolver applies them again to the result.
     * Each does nothing if it finds the two schemas equal. */
    struct renaming first_round = {resolution, first_type_name, first_field_name};
    if (schemas_equal(arena, reader, writer))
        resolution->type_aliases = resolution->field_aliases = (struct table){0};
    else
        resolution->renames_twice = !schemas_equal_renamed(arena, reader, writer, &first_round);
}

static const struct type *choose(struct resolution *resolution, const struct type *reader,
                                 const struct type *writer, unsigned depth);

/* Whether a record can be read as far as the decoder looks when it chooses: one level down. */
static bool seems_readable(struct resolution *resolution, const struct type *reader,
                           const struct type *writer, unsigned depth)
{
    budget_spend(resolution->budget, 1);
    if (!type_is(reader, TYPE_RECORD) || decoder_rejects(resolution, reader, writer))
        return false;
    FOR_EACH (const struct field *written, writer->definition->fields) {
        const struct field *target = decoder_target(resolution, reader, written);
        if (!target || written->type->kind == TYPE_UNION)
            continue;
        if (target->type->kind == TYPE_UNION
                ? depth < DEEPEST_CHOICE &&
                      !choose(resolution, target->type, written->type, depth + 1)
                : decoder_rejects(resolution, target->type, written->type))
            return false;
    }
    return true;
}

static const struct type *choose_by_structure(struct resolution *resolution,
                                              const struct type *reader, const struct type *writer,
                                              unsigned depth)
{
    type_list namesakes =
        branches_named(resolution->indexes, reader, decoder_name(resolution, writer)).namesakes;
    for (size_t i = namesakes.count; i-- > 0 && *resolution->budget > 0;)
        if (seems_readable(resolution, namesakes.items[i], writer, depth))
            return namesakes.items[i];
    for (size_t i = 0; i < reader->branches.count && *resolution->budget != 0; i++)
        if (seems_readable(resolution, reader->branches.items[i], writer, depth))
            return reader->branches.items[i];
    return NULL;
}

static const struct type *choose_record(struct resolution *resolution, const struct type *reader,
                                        const struct type *writer, unsigned depth)
{
    const struct type *known = table_get_pair(&resolution->choices, reader, writer);
    if (!known) {
        /* The remembered choice is the union itself if no branch fits. A choice that depends on
         * itself, through a recursive type, is taken to succeed. */
        *table_slot_pair(resolution->arena, &resolution->choices, reader, writer) = (void *)writer;
        known = choose_by_structure(resolution, reader, writer, depth);
        *table_slot_pair(resolution->arena, &resolution->choices, reader, writer) =
            (void *)(known ? known : reader);
    }
    return known == reader ? NULL : known;
}

static const struct type *choose(struct resolution *resolution, const struct type *reader,
                                 const struct type *writer, unsigned depth)
{
    writer = type_resolve(writer);
    const char *key = writer->definition ? decoder_name(resolution, writer).full : type_key(writer);
    const struct type *same = branch_with_key(resolution->indexes, reader, key);
    if (same && (type_is(same, writer->kind) || type_is_unknown(same) || type_is_unknown(writer)))
        return same;
    if (writer->kind == TYPE_RECORD)
        return choose_record(resolution, reader, writer, depth);
    FOR_EACH (const struct type *branch, reader->branches)
        if (is_promotion(branch->kind, writer->kind))
            return branch;
    return NULL;
}

/* Whether another branch, which has one of the names of `renamed`, ends up with this one's name. */
static bool has_namesake(struct resolution *resolution, const struct type *writer,
                         const struct type *branch, const struct type *renamed)
{
    const struct definition *definition = renamed->definition;
    for (size_t i = 0; i <= definition->aliases.count; i++) {
        struct name name = i == 0 ? renamed->name : definition->aliases.items[i - 1];
        const struct type *other = branch_with_key(resolution->indexes, writer, name.full);
        if (other && other != branch && type_is_named(other) &&
            text_equal(decoder_name(resolution, other).full, decoder_name(resolution, branch).full))
            return true;
    }
    return false;
}

/* If an alias gives a branch the name of another, Java cannot even build the union. */
static bool collides(struct resolution *resolution, const struct type *writer,
                     const struct type *branch)
{
    const struct type *first = table_get(&resolution->type_aliases, type_key(branch));
    if (!first || !type_is_named(branch))
        return false;
    const struct type *second = table_get(&resolution->type_aliases, first->name.full);
    return has_namesake(resolution, writer, branch, first) ||
           (second && has_namesake(resolution, writer, branch, second));
}

const struct type *decoder_branch(struct resolution *resolution, const struct type *reader,
                                  const struct type *writer, size_t index)
{
    const struct type *written = branch_at(writer, index);
    if (collides(resolution, writer, written))
        return NULL;
    if (reader->kind != TYPE_UNION)
        return reader;

    /* Where the names agree, position and name give the same answer. */
    if (writer->kind == TYPE_UNION && type_is_named(written) &&
        reader->branches.count == writer->branches.count &&
        !text_equal(type_key(reader->branches.items[index]),
                    decoder_name(resolution, written).full) &&
        solver_holds(&resolution->twins, reader, writer))
        return reader->branches.items[index];
    return choose(resolution, reader, written, 0);
}

/* ---- The search for a value that the decoder cannot read. */

const struct trail *trail_extend(struct arena *arena, const struct trail *parent,
                                 const struct type *type, const struct field *field, size_t index)
{
    return NEW_WITH(arena, struct trail, parent, type, field, index);
}

const struct trail *trail_to_branch(struct arena *arena, const struct trail *trail, size_t index)
{
    const struct type *branch = branch_at(trail->type, index);
    return branch == trail->type ? trail : trail_extend(arena, trail, branch, NULL, index);
}

/* The writer's type at the end of a trail, with the type that the decoder reads it as, or NULL. */
struct probe {
    const struct type *reader;
    const struct trail *trail;
};

/* Of a reader's union, it takes the branch for a writer's type that is no union. */
static struct probe probe_at(struct resolution *resolution, const struct type *reader,
                             const struct trail *trail)
{
    if (reader && reader->kind == TYPE_UNION && trail->type->kind != TYPE_UNION)
        reader = decoder_branch(resolution, reader, trail->type, 0);
    return (struct probe){reader, trail};
}

/* Moves the probe one step down. False if the decoder skips what lies there. */
static bool step(struct resolution *resolution, struct probe *probe, const struct trail *next)
{
    const struct type *reader = type_resolve(probe->reader);
    const struct type *writer = type_resolve(probe->trail->type);
    if (type_is_unknown(reader))
        return false;
    if (writer->kind == TYPE_UNION) {
        reader = decoder_branch(resolution, reader, writer, next->index);
    } else if (reader->kind != writer->kind) {
        reader = NULL;
    } else if (next->field) {
        const struct field *target = decoder_target(resolution, reader, next->field);
        if (!target)
            return false;
        reader = target->type;
    } else {
        reader = reader->items;
    }
    *probe = probe_at(resolution, reader, next);
    return true;
}

/* An enum's trail is extended by one step, whose index is the symbol. */
static const struct trail *failure_at(struct resolution *resolution, struct probe probe)
{
    const struct type *writer = type_resolve(probe.trail->type);
    if (!probe.reader)
        return probe.trail;
    if (writer->kind == TYPE_UNION || type_is_unknown(probe.reader))
        return NULL;
    if (decoder_rejects(resolution, probe.reader, writer))
        return probe.trail;
    if (writer->kind != TYPE_ENUM || type_resolve(probe.reader)->definition->enum_default)
        return NULL;
    for (size_t i = 0; i < writer->definition->symbols.count; i++)
        if (!enum_symbol(probe.reader, writer->definition->symbols.items[i]))
            return trail_extend(resolution->arena, probe.trail, writer, NULL, i);
    return NULL;
}

struct search {
    struct resolution *resolution;
    struct table seen;
    VECTOR(struct probe) queue;
};

static void enqueue(struct search *search, struct probe probe, struct trail next)
{
    struct resolution *resolution = search->resolution;
    if (!step(resolution, &probe, &next) ||
        !table_add_pair(resolution->arena, &search->seen, type_resolve(next.type),
                        probe.reader ? type_resolve(probe.reader) : NULL) ||
        !budget_spend(resolution->budget, 1))
        return;
    probe.trail = NEW_COPY(resolution->arena, struct trail, &next);
    PUSH(resolution->arena, &search->queue, probe);
}

const struct trail *decoder_find_failure(struct resolution *resolution, const struct type *reader,
                                         const struct trail *start)
{
    struct search search = {.resolution = resolution};
    PUSH(resolution->arena, &search.queue, probe_at(resolution, reader, start));
    FOR_EACH (struct probe probe, search.queue) {
        const struct trail *failure = failure_at(resolution, probe);
        if (failure)
            return failure;
        const struct type *writer = type_resolve(probe.trail->type);
        for (size_t i = 0; i < writer->branches.count; i++)
            enqueue(&search, probe, (struct trail){probe.trail, branch_at(writer, i), NULL, i});
        if (writer->items)
            enqueue(&search, probe, (struct trail){probe.trail, writer->items, NULL, 0});
        if (writer->definition)
            FOR_EACH (const struct field *field, writer->definition->fields)
                enqueue(&search, probe, (struct trail){probe.trail, field->type, field, 0});
    }
    return NULL;
}

const struct trail *decoder_follow(struct resolution *resolution, const struct trail *trail,
                                   bool look_deeper)
{
    VECTOR(const struct trail *) steps = {0};
    const struct trail *root = trail;
    for (; root->parent; root = root->parent)
        PUSH(resolution->arena, &steps, root);

    struct probe probe = probe_at(resolution, resolution->reader, root);
    while (probe.reader && steps.count > 0)
        if (!step(resolution, &probe, steps.items[--steps.count]))
            return NULL;
    if (!probe.reader)
        return trail;
    return look_deeper ? decoder_find_failure(resolution, probe.reader, trail)
                       : failure_at(resolution, probe);
}
