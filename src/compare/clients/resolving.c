#include "compare/clients/models.h"

/* Enough for unions of a few thousand branches, each of which is tried against each. */
enum {
    MOST_PAIRS = 20000000,
    COST_OF_A_USE = 20
};

bool definition_has_moved(const struct resolving *resolving, const struct type *reader,
                          const struct type *writer)
{
    return resolving->client->hazards[HAZARD_DEFINITION_MOVED] && type_is_named(reader) &&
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
    for (size_t i = 0; i < reader->fields.count; i++) {
        const struct field *field = reader->fields.items[i];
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
        for (size_t i = 0; i < writer->branches.count; i++)
            if (!require(goal, resolving, reader, writer->branches.items[i]))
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

void resolving_start(struct resolving *resolving, struct arena *arena, const struct client *client)
{
    *resolving = (struct resolving){.client = client,
                                    .solver = {.arena = arena,
                                               .expand = expand,
                                               .context = resolving,
                                               .budget = &resolving->budget},
                                    .budget = MOST_PAIRS};
}

void resolving_set_roots(struct resolving *resolving, const struct type *reader,
                         const struct type *writer)
{
    if (!resolving->client->hazards[HAZARD_DEFINITION_MOVED])
        return;
    resolving->reader_uses = uses_find(resolving->solver.arena, reader);
    resolving->writer_uses = uses_find(resolving->solver.arena, writer);

    /* Many roots that share many types would cost their product. */
    size_t cost = (size_t)resolving->reader_uses.firsts.count * COST_OF_A_USE;
    resolving->budget -= cost < resolving->budget ? cost : resolving->budget;
}

bool client_reads(struct resolving *resolving, const struct type *reader, const struct type *writer)
{
    return seems_to_fit(resolving, reader, writer) &&
           solver_holds(&resolving->solver, reader, writer);
}

const struct type *client_branch(struct resolving *resolving, const struct type *reader,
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
