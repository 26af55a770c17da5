/* Java's SchemaCompatibility. */
#include "compare/compare.h"

bool is_promotion(enum type_kind reader, enum type_kind writer)
{
    if (writer >= TYPE_INT && writer < TYPE_DOUBLE)
        return reader > writer && reader <= TYPE_DOUBLE;
    return (reader == TYPE_STRING && writer == TYPE_BYTES) ||
           (reader == TYPE_BYTES && writer == TYPE_STRING);
}

bool checker_names_match(const struct type *reader, const struct type *writer)
{
    if (text_equal(reader->name.simple, writer->name.simple) || !*reader->name.simple ||
        !*writer->name.simple)
        return true;
    /* From inside a namespace, Java spells an alias without one ".Name", which matches nothing. */
    if (*reader->name.space && !*writer->name.space)
        return false;
    return type_has_alias(reader, writer->name.full);
}

const struct field *checker_source(const struct field *field, const struct type *writer,
                                   const struct field **second)
{
    const struct field *by_name = record_field(writer, field->name);
    const struct field *source = by_name;
    FOR_EACH (const char *alias, field->aliases) {
        const struct field *by_alias = record_field(writer, alias);
        if (!source)
            source = by_alias;
        else if (second && by_alias && (by_name || by_alias != source))
            *second = by_alias;
    }
    return source;
}

/* Spares the solver the commonest goal. */
static void require(struct solver *solver, struct goal *goal, const struct type *reader,
                    const struct type *writer)
{
    if (reader->kind != writer->kind || reader->kind > TYPE_STRING)
        solver_require(solver, goal, reader, writer);
}

static bool expand_record(struct solver *solver, struct goal *goal)
{
    const field_list *fields = &goal->reader->definition->fields;
    FOR_EACH (const struct field *field, *fields) {
        const struct field *source = checker_source(field, goal->writer, NULL);
        if (source)
            require(solver, goal, field->type, source->type);
        else if (!field->default_json && !goal->writer->definition->is_damaged)
            return false;
    }
    return true;
}

static bool reads_every_symbol(const struct type *reader, const struct type *writer)
{
    if (reader->definition->enum_default || reader->definition->is_damaged)
        return true;
    FOR_EACH (const char *symbol, writer->definition->symbols)
        if (!enum_symbol(reader, symbol))
            return false;
    return true;
}

/* The branches that could accept a named type, the likeliest first. */
static const struct type *named_candidate(struct branch_indexes *indexes, const struct goal *goal)
{
    struct name name = goal->writer->name;
    size_t index = goal->attempts;
    const struct type *exact = branch_with_key(indexes, goal->reader, name.full);
    if (exact && index-- == 0)
        return exact;
    type_list namesakes = branches_with_simple_name(indexes, goal->reader, name.simple);
    if (index < namesakes.count)
        return namesakes.items[index];
    index -= namesakes.count;
    type_list aliased = branches_with_alias(indexes, goal->reader, name.full);
    return index < aliased.count ? aliased.items[index] : NULL;
}

static const struct type *unnamed_candidate(struct branch_indexes *indexes, const struct goal *goal)
{
    enum type_kind written = goal->writer->kind;
    const struct type *found = branch_with_key(indexes, goal->reader, kind_name(written));
    for (enum type_kind kind = TYPE_LONG; !found && kind <= TYPE_STRING; kind++)
        if (is_promotion(kind, written))
            found = branch_with_key(indexes, goal->reader, kind_name(kind));
    return goal->attempts == 0 ? found : NULL;
}

static bool expand_reader_union(struct solver *solver, struct goal *goal)
{
    struct resolution *resolution = solver->context;
    const struct type *candidate = goal->writer->definition
                                       ? named_candidate(resolution->indexes, goal)
                                       : unnamed_candidate(resolution->indexes, goal);
    goal->has_alternatives = true;
    if (candidate)
        require(solver, goal, candidate, goal->writer);
    return candidate != NULL;
}

static bool expand(struct solver *solver, struct goal *goal)
{
    const struct type *reader = goal->reader;
    const struct type *writer = goal->writer;
    if (type_is_unknown(reader) || type_is_unknown(writer))
        return true;
    if (writer->kind == TYPE_UNION) {
        FOR_EACH (const struct type *branch, writer->branches)
            require(solver, goal, reader, branch);
        return true;
    }
    if (reader->kind == TYPE_UNION)
        return expand_reader_union(solver, goal);
    if (reader->kind != writer->kind)
        return is_promotion(reader->kind, writer->kind);
    if (reader->items)
        require(solver, goal, reader->items, writer->items);
    if (!reader->definition)
        return true;
    return checker_names_match(reader, writer) &&
           reader->definition->size == writer->definition->size &&
           reads_every_symbol(reader, writer) && expand_record(solver, goal);
}

void checker_start(struct resolution *resolution)
{
    resolution->checker = (struct solver){.arena = resolution->arena,
                                          .expand = expand,
                                          .context = resolution,
                                          .budget = resolution->budget};
}

bool checker_accepts(struct resolution *resolution, const struct type *reader,
                     const struct type *writer)
{
    if (writer->kind <= TYPE_STRING &&
        branch_with_key(resolution->indexes, reader, kind_name(writer->kind)))
        return true;
    return solver_holds(&resolution->checker, reader, writer);
}
