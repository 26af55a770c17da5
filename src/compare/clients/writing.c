/* Which branch of a union fastavro writes. A Python value does not say which one it is for, so
 * fastavro takes the first that the value fits. */
#include "compare/clients/clients.h"

/* Enough for a union of a thousand records, each of which is tried against each. */
enum {
    MOST_STEPS = 4000000
};

enum python_class {
    PYTHON_UNKNOWN,
    PYTHON_NONE,
    PYTHON_BOOL,
    PYTHON_INT,
    PYTHON_FLOAT,
    PYTHON_BYTES,
    PYTHON_STR,
    PYTHON_LIST,
    PYTHON_DICT,
    PYTHON_DECIMAL,
    PYTHON_UUID,
    PYTHON_DATE,
    PYTHON_TIME,
    PYTHON_DATETIME,
};

static enum python_class plain_class(const struct type *type)
{
    static const enum python_class classes[TYPE_INVALID + 1] = {
        [TYPE_NULL] = PYTHON_NONE,   [TYPE_BOOLEAN] = PYTHON_BOOL, [TYPE_INT] = PYTHON_INT,
        [TYPE_LONG] = PYTHON_INT,    [TYPE_FLOAT] = PYTHON_FLOAT,  [TYPE_DOUBLE] = PYTHON_FLOAT,
        [TYPE_BYTES] = PYTHON_BYTES, [TYPE_FIXED] = PYTHON_BYTES,  [TYPE_STRING] = PYTHON_STR,
        [TYPE_ENUM] = PYTHON_STR,    [TYPE_ARRAY] = PYTHON_LIST,   [TYPE_MAP] = PYTHON_DICT,
        [TYPE_RECORD] = PYTHON_DICT,
    };
    return classes[type->kind];
}

/* The class that a producer has such a value in. */
static enum python_class class_of(const struct type *type)
{
    static const enum python_class classes[LOGICAL_LOCAL_TIMESTAMP + 1] = {
        [LOGICAL_DECIMAL] = PYTHON_DECIMAL,    [LOGICAL_UUID] = PYTHON_UUID,
        [LOGICAL_DATE] = PYTHON_DATE,          [LOGICAL_TIME] = PYTHON_TIME,
        [LOGICAL_TIMESTAMP] = PYTHON_DATETIME, [LOGICAL_LOCAL_TIMESTAMP] = PYTHON_DATETIME,
    };
    const struct logical_type *logical = type->logical.type;
    bool is_converted = logical && classes[logical->family] &&
                        !text_ends_with(logical->name, "nanos") &&
                        !(logical->family == LOGICAL_UUID && type->kind == TYPE_FIXED);
    return is_converted ? classes[logical->family] : plain_class(type);
}

static bool takes_class(const struct type *taker, enum python_class given)
{
    enum python_class own = class_of(taker);
    return given != PYTHON_UNKNOWN &&
           (given == own || given == plain_class(taker) ||
            (own == PYTHON_FLOAT && given == PYTHON_INT) ||
            (own == PYTHON_DATE && (given == PYTHON_DATETIME || given == PYTHON_STR)));
}

static bool share_a_symbol(const struct type *one, const struct type *other)
{
    FOR_EACH (const char *symbol, one->definition->symbols)
        if (enum_symbol(other, symbol))
            return true;
    return false;
}

static size_t member_count(const struct type *type)
{
    return type->definition ? type->definition->members.count : 0;
}

/* A record ignores the keys that it does not know. */
static bool expand_record(struct solver *solver, struct goal *goal)
{
    const field_list *fields = &goal->reader->definition->fields;
    FOR_EACH (const struct field *field, *fields) {
        const struct field *given =
            goal->writer->definition ? record_field(goal->writer, field->name) : NULL;
        if (given)
            solver_require(solver, goal, field->type, given->type);
        else if (!field->default_json && !null_branch(field->type))
            return false;
    }
    return true;
}

/* A goal holds if some value that is meant for its writer also fits its reader. */
static bool expand(struct solver *solver, struct goal *goal)
{
    const struct type *taker = goal->reader;
    const struct type *meant = goal->writer;
    if (!budget_spend(solver->budget, 1 + member_count(taker) + member_count(meant)))
        return false;
    if (taker->kind == TYPE_UNION || meant->kind == TYPE_UNION) {
        size_t takers = branch_count(taker);
        goal->has_alternatives = true;
        if (goal->attempts >= takers * branch_count(meant))
            return false;
        solver_require(solver, goal, branch_at(taker, goal->attempts % takers),
                       branch_at(meant, goal->attempts / takers));
        return true;
    }
    if (taker->kind == TYPE_ARRAY && class_of(meant) == PYTHON_BYTES)
        return takes_class(type_resolve(taker->items), PYTHON_INT);
    if (!takes_class(taker, class_of(meant)))
        return false;
    if (taker->kind == TYPE_RECORD)
        return expand_record(solver, goal);
    if (taker->kind == TYPE_MAP && meant->kind == TYPE_RECORD)
        FOR_EACH (const struct field *field, meant->definition->fields)
            solver_require(solver, goal, taker->items, field->type);
    if (taker->kind == TYPE_ENUM && meant->kind == TYPE_ENUM)
        return share_a_symbol(taker, meant);
    if (taker->kind == TYPE_FIXED && meant->kind == TYPE_FIXED && class_of(meant) == PYTHON_BYTES)
        return taker->definition->size == meant->definition->size;
    return true;
}

static bool has_all_fields(struct solver *solver, const struct type *record,
                           const struct type *other)
{
    FOR_EACH (const struct field *field, other->definition->fields)
        if (!budget_spend(solver->budget, 1) || !record_field(record, field->name))
            return false;
    return !record->definition->is_damaged && !other->definition->is_damaged;
}

/* Whether the taker would get a value that fits both, to the producer's surprise. */
static bool has_precedence(struct solver *solver, const struct type *taker,
                           const struct type *meant, bool is_earlier)
{
    /* Of records it takes the first with most of the value's keys, but a map goes before all. */
    if (meant->kind == TYPE_RECORD)
        return taker->kind == TYPE_MAP ||
               (taker->kind == TYPE_RECORD && is_earlier && has_all_fields(solver, taker, meant));
    if (!is_earlier || taker->kind == TYPE_RECORD)
        return false;

    /* A number keeps its value in another width, and a string that is a symbol is that symbol. */
    bool drops_micros = class_of(taker) == PYTHON_TIME && taker->kind == TYPE_INT;
    return class_of(taker) != class_of(meant) || drops_micros || meant->definition;
}

static const struct type *branch_written(struct solver *solver, const struct type *type,
                                         size_t index)
{
    const struct type *meant = type_resolve(type->branches.items[index]);
    for (size_t i = 0; i < type->branches.count && budget_spend(solver->budget, 1); i++) {
        const struct type *taker = type_resolve(type->branches.items[i]);
        if (i != index && has_precedence(solver, taker, meant, i < index) &&
            solver_holds(solver, taker, meant) && *solver->budget > 0)
            return taker;
    }
    return NULL;
}

sighting_list writing_hazards(struct arena *arena, const struct schema *schema, client_set listed)
{
    sighting_list found = {0};
    client_set clients = clients_hurt_by(listed, HAZARD_BRANCH_MISWRITTEN);
    if (!clients)
        return found;
    size_t budget = MOST_STEPS;
    struct solver solver = {.arena = arena, .expand = expand, .budget = &budget};
    type_list types = written_types(arena, schema);
    FOR_EACH (const struct type *type, types) {
        for (size_t j = 0; j < type->branches.count; j++) {
            const struct type *taker = branch_written(&solver, type, j);
            if (taker)
                PUSH(arena, &found,
                     (struct sighting){HAZARD_BRANCH_MISWRITTEN, clients,
                                       .type = type->branches.items[j], .words = type_key(taker)});
        }
    }
    return found;
}
