/* How the clients that have a resolver of their own read across a change. */
#include "compare/clients/clients.h"

/* Enough for unions of a few thousand branches, each of which is tried against each. */
enum {
    MOST_PAIRS = 20000000,
    COST_OF_A_USE = 20
};

/* A reader's type facing a writer's, as written. The walk is depth first, on a stack of its own. */
struct step {
    const struct type *reader, *writer;
    bool *is_open; /* if set, the step only ends that pair of records */
};

/* One client reading in one direction. */
struct reading {
    struct arena *arena;
    const struct client *client;
    client_set itself;
    enum direction direction;
    struct resolution *java;
    struct solver solver;
    size_t budget;                        /* of pairs; at zero, the answers no longer hold */
    struct uses reader_uses, writer_uses; /* empty unless it matters where a definition is */
    VECTOR(struct step) stack;
    struct table open_pairs;
    change_sighting_list *found;
    struct table *by_place; /* the same sightings */
};

/* ---- Which types the client can read as which, and the branch of a union that it takes. */

/* Whether the writer has the definition at this place, and the reader has only the name. */
static bool definition_has_moved(const struct reading *reading, const struct type *reader,
                                 const struct type *writer)
{
    return table_get_pair(&reading->writer_uses.firsts, writer, NULL) &&
           !table_get_pair(&reading->reader_uses.firsts, reader, NULL);
}

/* The test that comes before any look at fields, symbols or branches. */
static bool seems_to_fit(const struct reading *reading, const struct type *reader_use,
                         const struct type *writer_use)
{
    const struct type *reader = type_resolve(reader_use);
    const struct type *writer = type_resolve(writer_use);
    if (reader->kind >= TYPE_UNION || writer->kind >= TYPE_UNION)
        return true;
    if (reader->definition && writer->definition) {
        if (!reading->client->names_match(reader, writer) ||
            definition_has_moved(reading, reader_use, writer_use))
            return false;
        if (reader->kind == writer->kind)
            return reader->definition->size == writer->definition->size;
        /* By name it can take a type of another kind. A fixed is read well all the same. */
        return reading->client->chooses_by_name && writer->kind != TYPE_FIXED;
    }
    if (reader->kind != writer->kind)
        return is_promotion(reader->kind, writer->kind);
    return !reader->items || seems_to_fit(reading, reader->items, writer->items);
}

/* The first branch from *index on that seems to fit; *index moves past it. */
static const struct type *next_candidate(struct reading *reading, const struct type *reader,
                                         const struct type *written, size_t *index)
{
    for (; *index < branch_count(reader) && reading->budget > 0; reading->budget--) {
        const struct type *branch = branch_at(reader, (*index)++);
        if (seems_to_fit(reading, branch, written))
            return branch;
    }
    return NULL;
}

static bool require(struct solver *solver, struct goal *goal, const struct type *reader,
                    const struct type *writer)
{
    solver_require(solver, goal, reader, writer);
    return seems_to_fit(solver->context, reader, writer);
}

static const struct type *candidate(struct solver *solver, const struct goal *goal)
{
    struct reading *reading = solver->context;
    const struct type *branch = NULL;
    if (goal->attempts == 0 || !reading->client->chooses_by_name)
        for (size_t tried = 0, index = 0; tried <= goal->attempts; tried++)
            branch = next_candidate(reading, goal->reader, goal->writer, &index);
    return branch;
}

static bool expand(struct solver *solver, struct goal *goal)
{
    return expand_like_checker(solver, goal, require, candidate);
}

/* ---- Walks the pairs of types that Java's decoder matches, and asks what the client does. */

/* Sightings with one hazard and one `place` are one, whatever the client and the direction; without
 * a place, the new type is it. For a hazard that does not hurt the client, the answer is a change
 * that nobody sees. */
static struct change *sight(struct reading *reading, enum hazard hazard, struct step step,
                            const char *place)
{
    if (!clients_hurt_by(reading->itself, hazard))
        return NEW(reading->arena, struct change);
    struct change change = change_between(reading->direction, step.reader, step.writer);
    const char *key =
        place ? arena_printf(reading->arena, "%d %s", (int)hazard, place)
              : arena_printf(reading->arena, "%d %p", (int)hazard, (const void *)change.new_type);
    struct change_sighting *sighting =
        TABLE_ENSURE(reading->arena, reading->by_place, key, struct change_sighting);
    if (!sighting->clients) {
        *sighting = (struct change_sighting){.hazard = hazard, .change = change};
        PUSH(reading->arena, reading->found, sighting);
    }
    sighting->clients |= reading->itself;
    sighting->change.directions |= change.directions;
    return &sighting->change;
}

static void push(struct reading *reading, const struct type *reader, const struct type *writer)
{
    PUSH(reading->arena, &reading->stack, (struct step){.reader = reader, .writer = writer});
}

static void sight_branch(struct reading *reading, enum hazard hazard, struct step unions,
                         const struct type *written, const struct type *taken)
{
    struct change *change = sight(reading, hazard, unions, NULL);
    if (!change->branch) {
        change->branch = written;
        change->branch_taken = taken;
    }
}

static void read_unions(struct reading *reading, struct step step)
{
    struct table taken_before = {0};
    for (size_t i = 0; i < branch_count(step.writer); i++) {
        const struct type *written = branch_at(step.writer, i);
        const struct type *meant = decoder_branch(reading->java, step.reader, step.writer, i);
        if (!meant || type_is_unknown(written) ||
            !checker_accepts(reading->java, step.reader, written))
            continue;
        size_t index = 0;
        const struct type *taken;
        do
            taken = next_candidate(reading, step.reader, written, &index);
        while (taken && !reading->client->chooses_by_name &&
               !solver_holds(&reading->solver, taken, written));
        if (!taken || taken == meant) {
            push(reading, meant, written);
        } else if (solver_holds(&reading->solver, taken, written)) {
            push(reading, taken, written);
            sight_branch(reading, HAZARD_OTHER_BRANCH, step, written, taken);
        } else {
            sight_branch(reading, HAZARD_WRONG_BRANCH, step, written, taken);
        }
        if (taken && !table_add_pair(reading->arena, &taken_before, taken, NULL))
            sight_branch(reading, HAZARD_BRANCHES_MERGE, step, written, taken);
    }
}

static void sight_field(struct reading *reading, enum hazard hazard, struct step records,
                        const struct field *field)
{
    const struct type *new_record =
        reading->direction == BACKWARD ? records.reader : records.writer;
    const char *place = arena_printf(reading->arena, "%s %s", new_record->name.full, field->name);
    struct change *change = sight(reading, hazard, records, place);
    *(field->record == new_record ? &change->new_field : &change->old_field) = field;
}

/* Whether a field or an item in the type's text is a null that is no branch of a union. */
static bool holds_bare_null(const struct type *type)
{
    FOR_EACH (const struct type *branch, type->branches)
        if (branch->kind != TYPE_NULL && holds_bare_null(branch))
            return true;
    for (size_t i = 0; type->definition && i < type->definition->fields.count; i++)
        if (holds_bare_null(type->definition->fields.items[i]->type))
            return true;
    return type->items ? holds_bare_null(type->items) : type->kind == TYPE_NULL;
}

/* Whether the default is for a branch that is neither a primitive nor a collection of them. */
static bool default_is_complex_branch(const struct field *field)
{
    if (field->type->branches.count == 0 || field->default_json->kind == NODE_NULL)
        return false;
    const struct type *first = field->type->branches.items[0];
    return (first->items ? first->items : first)->kind > TYPE_STRING;
}

static void read_fields(struct reading *reading, const struct type *reader,
                        const struct type *writer)
{
    struct step records = {reader, writer, NULL};
    for (size_t i = reader->definition->fields.count; i-- > 0;) {
        const struct field *field = reader->definition->fields.items[i];
        const struct field *source = checker_source(field, writer, NULL);
        if (is_javascript_property(field->name))
            sight_field(reading, HAZARD_JAVASCRIPT_FIELD, records, field);
        if (source)
            push(reading, field->type, source->type);
        else if (field->default_json && default_is_complex_branch(field))
            sight_field(reading, HAZARD_UNION_DEFAULT, records, field);
    }
    FOR_EACH (const struct field *written, writer->definition->fields) {
        if (is_javascript_property(written->name))
            sight_field(reading, HAZARD_JAVASCRIPT_FIELD, records, written);
        if (!decoder_target(reading->java, reader, written) && holds_bare_null(written->type))
            sight_field(reading, HAZARD_NULL_FIELD, records, written);
    }
}

static void read_definitions(struct reading *reading, struct step step)
{
    const struct type *reader = type_resolve(step.reader);
    const struct type *writer = type_resolve(step.writer);
    if (!checker_names_match(reader, writer))
        return;
    struct name before = reading->direction == BACKWARD ? writer->name : reader->name;
    struct name after = reading->direction == BACKWARD ? reader->name : writer->name;
    /* All the types that move between the same two namespaces make one sighting. */
    if (!reading->client->names_match(reader, writer))
        sight(reading, HAZARD_NAME_MISMATCH, step,
              text_equal(before.simple, after.simple)
                  ? arena_printf(reading->arena, "%s>%s", before.space, after.space)
                  : NULL);
    else if (definition_has_moved(reading, step.reader, step.writer))
        sight(reading, HAZARD_DEFINITION_MOVED, step, after.full);

    bool *is_open = table_get_pair(&reading->open_pairs, reader, writer);
    if (is_open) {
        if (*is_open)
            sight(reading, HAZARD_ENDLESS_RESOLUTION, step, "");
        return;
    }
    is_open = TABLE_ENSURE_PAIR(reading->arena, &reading->open_pairs, reader, writer, bool);
    *is_open = true;
    PUSH(reading->arena, &reading->stack, (struct step){.is_open = is_open});
    read_fields(reading, reader, writer);
}

static void read_step(struct reading *reading, struct step step)
{
    const struct type *reader = type_resolve(step.reader);
    const struct type *writer = type_resolve(step.writer);
    if (type_is_unknown(reader) || type_is_unknown(writer))
        return;
    if (reader->kind == TYPE_UNION || writer->kind == TYPE_UNION)
        read_unions(reading, step);
    else if (reader->kind == writer->kind && reader->items)
        push(reading, reader->items, writer->items);
    else if (reader->kind == writer->kind && reader->definition)
        read_definitions(reading, step);
}

static bool has_budget(const struct reading *reading)
{
    return reading->budget > 0 && *reading->java->budget > 0;
}

static void read_roots(struct reading *reading, struct step roots)
{
    /* Between equal schemas there is nothing to resolve. */
    if (table_get_pair(&reading->open_pairs, type_resolve(roots.reader),
                       type_resolve(roots.writer)) ||
        schemas_equal(reading->arena, roots.reader, roots.writer))
        return;
    if (clients_hurt_by(reading->itself, HAZARD_DEFINITION_MOVED)) {
        reading->reader_uses = uses_find(reading->arena, roots.reader);
        reading->writer_uses = uses_find(reading->arena, roots.writer);
        /* Many roots that share many types would cost their product. */
        budget_spend(&reading->budget, (size_t)reading->reader_uses.firsts.count * COST_OF_A_USE);
    }
    PUSH(reading->arena, &reading->stack, roots);
    while (reading->stack.count > 0 && has_budget(reading)) {
        struct step step = reading->stack.items[--reading->stack.count];
        reading->budget--;
        if (step.is_open)
            *step.is_open = false;
        else
            read_step(reading, step);
    }
    if (!has_budget(reading))
        sight(reading, HAZARD_TOO_LARGE, roots, "");
}

static void read_as(struct reading reading, const struct root_pairs *roots)
{
    reading.budget = MOST_PAIRS;
    reading.solver = (struct solver){reading.arena, expand, &reading, .budget = &reading.budget};
    const type_list *readers = reading.direction == BACKWARD ? &roots->news : &roots->olds;
    const type_list *writers = reading.direction == BACKWARD ? &roots->olds : &roots->news;
    for (size_t i = 0; i < readers->count && reading.budget > 0; i++)
        read_roots(&reading, (struct step){readers->items[i], writers->items[i], NULL});
}

change_sighting_list reading_hazards(struct comparison *comparison, client_set listed)
{
    change_sighting_list found = {0};
    struct table by_place = {0};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++)
        if (client_is_in(listed, id) && client_at(id)->names_match)
            for (enum direction direction = BACKWARD; direction < DIRECTION_COUNT; direction++)
                read_as((struct reading){comparison->arena, client_at(id), 1U << id, direction,
                                         &comparison->resolutions[direction], .found = &found,
                                         .by_place = &by_place},
                        &comparison->roots);
    return found;
}
