/* How the clients that have a resolver of their own read across a change. */
#include "compare/clients/clients.h"

/* ---- One client reading in one direction: which types it can read as which, and the branch of a
 * union that it takes. Types are given and answered as they are written. */

/* Enough for unions of a few thousand branches, each of which is tried against each. */
enum {
    MOST_PAIRS = 20000000,
    COST_OF_A_USE = 20
};

struct resolving {
    const struct client *client;
    struct uses reader_uses, writer_uses;
    struct solver solver;
    size_t budget; /* of pairs; at zero, the answers no longer hold */
};

static bool use_is_first(const struct uses *uses, const struct type *use)
{
    return table_get_pair(&uses->firsts, use, NULL) != NULL;
}

/* Whether the writer has the definition at this place, the reader has only the name, and the
 * client fails on that. */
static bool definition_has_moved(const struct resolving *resolving, const struct type *reader,
                                 const struct type *writer)
{
    return client_is_hurt_by(resolving->client, HAZARD_DEFINITION_MOVED) && type_is_named(reader) &&
           use_is_first(&resolving->writer_uses, writer) &&
           !use_is_first(&resolving->reader_uses, reader);
}

/* The test that comes before any look at fields, symbols or branches. */
static bool seems_to_fit(const struct resolving *resolving, const struct type *reader_use,
                         const struct type *writer_use)
{
    const struct resolver *resolver = resolving->client->resolver;
    const struct type *reader = type_resolve(reader_use);
    const struct type *writer = type_resolve(writer_use);
    if (reader->kind >= TYPE_UNION || writer->kind >= TYPE_UNION)
        return true;
    if (reader->definition && writer->definition) {
        if (!resolver->names_match(reader, writer) ||
            definition_has_moved(resolving, reader_use, writer_use))
            return false;
        if (reader->kind == writer->kind)
            return reader->definition->size == writer->definition->size;
        /* By name it can take a type of another kind. A fixed is read well all the same. */
        return resolver->chooses_by_name && writer->kind != TYPE_FIXED;
    }
    if (reader->kind != writer->kind)
        return is_promotion(reader->kind, writer->kind);
    return !reader->items || seems_to_fit(resolving, reader->items, writer->items);
}

/* The first branch from *index on that seems to fit; *index moves past it. */
static const struct type *next_candidate(struct resolving *resolving, const struct type *reader,
                                         const struct type *written, size_t *index)
{
    for (; *index < branch_count(reader) && resolving->budget > 0; resolving->budget--) {
        const struct type *branch = branch_at(reader, (*index)++);
        if (seems_to_fit(resolving, branch, written))
            return branch;
    }
    return NULL;
}

static bool require(struct goal *goal, struct resolving *resolving, const struct type *reader,
                    const struct type *writer)
{
    solver_require(&resolving->solver, goal, reader, writer);
    return seems_to_fit(resolving, reader, writer);
}

static bool expand_reader_union(struct goal *goal, struct resolving *resolving)
{
    if (goal->attempts > 0 && resolving->client->resolver->chooses_by_name)
        return false;
    const struct type *candidate = NULL;
    size_t index = 0;
    for (size_t tried = 0; tried <= goal->attempts; tried++)
        candidate = next_candidate(resolving, goal->reader, goal->writer, &index);
    goal->has_alternatives = true;
    return candidate && require(goal, resolving, candidate, goal->writer);
}

static bool expand_definitions(struct goal *goal, struct resolving *resolving)
{
    const struct definition *reader = goal->reader->definition;
    const string_list *symbols = &goal->writer->definition->symbols;
    for (size_t i = 0; i < symbols->count && !reader->enum_default; i++)
        if (!enum_symbol(goal->reader, symbols->items[i]))
            return false;
    FOR_EACH (const struct field *field, reader->fields) {
        const struct field *source = checker_source(field, goal->writer, NULL);
        if (source ? !require(goal, resolving, field->type, source->type) : !field->default_json)
            return false;
    }
    return true;
}

/* Only pairs that seem to fit become goals. */
static bool expand(struct solver *solver, struct goal *goal)
{
    struct resolving *resolving = solver->context;
    const struct type *reader = goal->reader;
    const struct type *writer = goal->writer;
    if (type_is_unknown(reader) || type_is_unknown(writer))
        return true;
    if (writer->kind == TYPE_UNION) {
        FOR_EACH (const struct type *branch, writer->branches)
            if (!require(goal, resolving, reader, branch))
                return false;
        return true;
    }
    if (reader->kind == TYPE_UNION)
        return expand_reader_union(goal, resolving);
    if (reader->kind != writer->kind)
        return is_promotion(reader->kind, writer->kind);
    if (reader->items)
        return require(goal, resolving, reader->items, writer->items);
    return !reader->definition || expand_definitions(goal, resolving);
}

static void resolving_start(struct resolving *resolving, struct arena *arena,
                            const struct client *client)
{
    *resolving = (struct resolving){.client = client,
                                    .solver = {.arena = arena,
                                               .expand = expand,
                                               .context = resolving,
                                               .budget = &resolving->budget},
                                    .budget = MOST_PAIRS};
}

/* Comes before the questions about the types below these two. */
static void resolving_set_roots(struct resolving *resolving, const struct type *reader,
                                const struct type *writer)
{
    if (!client_is_hurt_by(resolving->client, HAZARD_DEFINITION_MOVED))
        return;
    resolving->reader_uses = uses_find(resolving->solver.arena, reader);
    resolving->writer_uses = uses_find(resolving->solver.arena, writer);

    /* Many roots that share many types would cost their product. */
    size_t cost = (size_t)resolving->reader_uses.firsts.count * COST_OF_A_USE;
    resolving->budget -= cost < resolving->budget ? cost : resolving->budget;
}

static bool client_reads(struct resolving *resolving, const struct type *reader,
                         const struct type *writer)
{
    return seems_to_fit(resolving, reader, writer) &&
           solver_holds(&resolving->solver, reader, writer);
}

/* The branch of `reader` that gets a value of `written`, which is no union; or NULL. */
static const struct type *client_branch(struct resolving *resolving, const struct type *reader,
                                        const struct type *written)
{
    size_t index = 0;
    const struct type *branch;
    do
        branch = next_candidate(resolving, reader, written, &index);
    while (branch && !resolving->client->resolver->chooses_by_name &&
           !client_reads(resolving, branch, written));
    return branch;
}

/* ---- Walks the pairs of types that Java's decoder matches, and asks what the client does. */

/* A reader's type facing a writer's, as written. The walk is depth first, on a stack of its own. */
struct step {
    const struct type *reader, *writer;
    bool *is_open; /* if set, the step only ends that pair of records */
};

struct sightings {
    change_sighting_list list;
    struct table by_place;
};

struct reading {
    struct arena *arena;
    enum client_id client;
    enum direction direction;
    struct resolution *java;
    struct resolving resolving;
    VECTOR(struct step) stack;
    struct table open_pairs;
    struct sightings *found;
};

/* Sightings with one hazard and one `place` are one, whatever the client and the direction. For a
 * hazard that does not hurt the client, the answer is a change that nobody sees. */
static struct change *sight(struct reading *reading, enum hazard hazard, struct step step,
                            const char *place)
{
    if (!client_is_hurt_by(reading->resolving.client, hazard))
        return NEW(reading->arena, struct change);
    bool reader_is_new = reading->direction == BACKWARD;
    struct change change = {.old_type = reader_is_new ? step.writer : step.reader,
                            .new_type = reader_is_new ? step.reader : step.writer};
    const char *key =
        place ? arena_printf(reading->arena, "%d %s", (int)hazard, place)
              : arena_printf(reading->arena, "%d %p", (int)hazard, (const void *)change.new_type);
    struct change_sighting *sighting =
        TABLE_ENSURE(reading->arena, &reading->found->by_place, key, struct change_sighting);
    if (!sighting->clients) {
        *sighting = (struct change_sighting){.hazard = hazard, .change = change};
        PUSH(reading->arena, &reading->found->list, sighting);
    }
    sighting->clients |= 1U << reading->client;
    sighting->change.directions |= 1U << reading->direction;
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
        const struct type *taken = client_branch(&reading->resolving, step.reader, written);
        if (!taken || taken == meant) {
            push(reading, meant, written);
        } else if (client_reads(&reading->resolving, taken, written)) {
            push(reading, taken, written);
            sight_branch(reading, HAZARD_OTHER_BRANCH, step, written, taken);
        } else {
            sight_branch(reading, HAZARD_WRONG_BRANCH, step, written, taken);
        }
        if (taken && !table_add_pair(reading->arena, &taken_before, taken, NULL))
            sight_branch(reading, HAZARD_BRANCHES_MERGE, step, written, taken);
    }
}

/* All the types that move between the same two namespaces make one sighting. */
static void sight_name(struct reading *reading, struct step step)
{
    struct name reader = type_resolve(step.reader)->name;
    struct name writer = type_resolve(step.writer)->name;
    bool reader_is_new = reading->direction == BACKWARD;
    const char *move =
        arena_printf(reading->arena, "%s>%s", reader_is_new ? writer.space : reader.space,
                     reader_is_new ? reader.space : writer.space);
    sight(reading, HAZARD_NAME_MISMATCH, step,
          text_equal(reader.simple, writer.simple) ? move : NULL);
}

static void sight_field(struct reading *reading, enum hazard hazard, struct step records,
                        const struct field *field)
{
    bool is_new = (field->record == records.reader) == (reading->direction == BACKWARD);
    const struct type *new_record =
        reading->direction == BACKWARD ? records.reader : records.writer;
    struct change *change =
        sight(reading, hazard, records,
              arena_printf(reading->arena, "%s %s", new_record->name.full, field->name));
    *(is_new ? &change->new_field : &change->old_field) = field;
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

/* Whether the default is for a union's branch that is neither a primitive nor a collection of them.
 */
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
    struct step records = {.reader = reader, .writer = writer};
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
    if (!reading->resolving.client->resolver->names_match(reader, writer))
        sight_name(reading, step);
    else if (definition_has_moved(&reading->resolving, step.reader, step.writer))
        sight(reading, HAZARD_DEFINITION_MOVED, step,
              arena_printf(reading->arena, "%s",
                           (reading->direction == BACKWARD ? reader : writer)->name.full));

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
    return reading->resolving.budget > 0 && *reading->java->budget > 0;
}

static void read_roots(struct reading *reading, struct step roots)
{
    /* Between equal schemas there is nothing to resolve. */
    if (table_get_pair(&reading->open_pairs, type_resolve(roots.reader),
                       type_resolve(roots.writer)) ||
        schemas_equal(reading->arena, roots.reader, roots.writer))
        return;
    resolving_set_roots(&reading->resolving, roots.reader, roots.writer);
    PUSH(reading->arena, &reading->stack, roots);
    while (reading->stack.count > 0 && has_budget(reading)) {
        struct step step = reading->stack.items[--reading->stack.count];
        reading->resolving.budget--;
        if (step.is_open)
            *step.is_open = false;
        else
            read_step(reading, step);
    }
    if (!has_budget(reading))
        sight(reading, HAZARD_TOO_LARGE, roots, "");
}

static void read_as(struct reading *reading, const struct root_pairs *roots)
{
    bool reader_is_new = reading->direction == BACKWARD;
    const type_list *readers = reader_is_new ? &roots->news : &roots->olds;
    const type_list *writers = reader_is_new ? &roots->olds : &roots->news;
    resolving_start(&reading->resolving, reading->arena, client_at(reading->client));
    for (size_t i = 0; i < readers->count && reading->resolving.budget > 0; i++)
        read_roots(reading,
                   (struct step){.reader = readers->items[i], .writer = writers->items[i]});
}

change_sighting_list reading_hazards(struct comparison *comparison, client_set listed)
{
    struct sightings found = {0};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++) {
        if (!client_is_in(listed, id) || !client_at(id)->resolver)
            continue;
        for (enum direction direction = BACKWARD; direction < DIRECTION_COUNT; direction++)
            read_as(&(struct reading){.arena = comparison->arena,
                                      .client = id,
                                      .direction = direction,
                                      .java = &comparison->resolutions[direction],
                                      .found = &found},
                    &comparison->roots);
    }
    return found.list;
}
