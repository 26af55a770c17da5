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
    const struct field *by_name = field_near(writer, field->name, field->position);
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

bool has_all_symbols(const struct type *reader, const struct type *writer)
{
    FOR_EACH (const char *symbol, writer->definition->symbols)
        if (!enum_symbol(reader, symbol))
            return false;
    return true;
}

string_list unknown_symbols(struct arena *arena, const struct type *reader,
                            const struct type *writer)
{
    string_list unknown = {0};
    FOR_EACH (const char *symbol, writer->definition->symbols)
        if (!enum_symbol(reader, symbol))
            PUSH(arena, &unknown, symbol);
    return unknown;
}

bool expand_like_checker(struct solver *solver, struct goal *goal, pair_requirer *require,
                         branch_chooser *choose)
{
    const struct type *reader = goal->reader;
    const struct type *writer = goal->writer;
    if (type_is_unknown(reader) || type_is_unknown(writer))
        return true;
    if (writer->kind == TYPE_UNION) {
        FOR_EACH (const struct type *branch, writer->branches)
            if (!require(solver, goal, reader, branch))
                return false;
        return true;
    }
    if (reader->kind == TYPE_UNION) {
        const struct type *branch = choose(solver, goal);
        goal->has_alternatives = true;
        return branch && require(solver, goal, branch, writer);
    }
    if (reader->kind != writer->kind)
        return is_promotion(reader->kind, writer->kind);
    if (!reader->definition)
        return !reader->items || require(solver, goal, reader->items, writer->items);
    FOR_EACH (const struct field *field, reader->definition->fields) {
        const struct field *source = checker_source(field, writer, NULL);
        if (source ? !require(solver, goal, field->type, source->type)
                   : !field->default_json && !writer->definition->is_damaged)
            return false;
    }
    return reader->definition->enum_default || reader->definition->is_damaged ||
           has_all_symbols(reader, writer);
}

bool are_plainly_equal(const struct type *one, const struct type *other)
{
    if (one->kind != other->kind || one->branches.count != other->branches.count)
        return false;
    for (size_t i = 0; i < one->branches.count; i++)
        if (!are_plainly_equal(one->branches.items[i], other->branches.items[i]))
            return false;
    if (one->items)
        return are_plainly_equal(one->items, other->items);
    return one->kind == TYPE_UNION ||
           (one->kind <= TYPE_STRING && !one->logical.type && !other->logical.type);
}

static bool require(struct solver *solver, struct goal *goal, const struct type *reader,
                    const struct type *writer)
{
    if (!are_plainly_equal(reader, writer))
        solver_require(solver, goal, reader, writer);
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
    struct named_branches named = branches_named(indexes, goal->reader, name);
    if (index < named.namesakes.count)
        return named.namesakes.items[index];
    index -= named.namesakes.count;
    return index < named.aliased.count ? named.aliased.items[index] : NULL;
}

static const struct type *candidate(struct solver *solver, const struct goal *goal)
{
    if (goal->writer->definition)
        return named_candidate(solver->context, goal);
    enum type_kind written = goal->writer->kind;
    const struct type *found = branch_with_key(solver->context, goal->reader, kind_name(written));
    for (enum type_kind kind = TYPE_LONG; !found && kind <= TYPE_STRING; kind++)
        if (is_promotion(kind, written))
            found = branch_with_key(solver->context, goal->reader, kind_name(kind));
    return goal->attempts == 0 ? found : NULL;
}

bool checker_expand(struct solver *solver, struct goal *goal)
{
    const struct type *reader = goal->reader;
    const struct type *writer = goal->writer;
    if (reader->kind == writer->kind && reader->definition &&
        (reader->definition->size != writer->definition->size ||
         !checker_names_match(reader, writer)))
        return false;
    return expand_like_checker(solver, goal, require, candidate);
}

bool checker_accepts(struct resolution *resolution, const struct type *reader,
                     const struct type *writer)
{
    if (writer->kind <= TYPE_STRING &&
        branch_with_key(resolution->indexes, reader, kind_name(writer->kind)))
        return true;
    return solver_holds(&resolution->checker, reader, writer);
}
