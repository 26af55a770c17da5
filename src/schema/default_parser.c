#include "schema/default.h"

#include <stdlib.h>

static struct default_verdict verdict_on(const struct type *type, const struct node *value,
                                         bool fits)
{
    return (struct default_verdict){
        .flaw = fits ? DEFAULT_FINE : DEFAULT_WRONG_TYPE, .type = type, .value = value};
}

static bool has_shape(enum type_kind kind, const struct node *value)
{
    int32_t narrow;
    int64_t wide;
    switch (kind) {
    case TYPE_NULL:
        return value->kind == NODE_NULL;
    case TYPE_BOOLEAN:
        return value->kind == NODE_BOOLEAN;
    case TYPE_INT:
        return node_int(value, &narrow);
    case TYPE_LONG:
        return node_long(value, &wide);
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return value->kind == NODE_INTEGER || value->kind == NODE_REAL;
    case TYPE_ARRAY:
        return value->kind == NODE_ARRAY;
    case TYPE_RECORD:
    case TYPE_MAP:
        return value->kind == NODE_OBJECT;
    default:
        return value->kind == NODE_STRING;
    }
}

static bool encloses(const struct type *record, const struct field *field)
{
    while (field && field->record != record)
        field = field->record->parent;
    return field != NULL;
}

/* If only one branch has the value's shape, its complaint is more useful than the union's. */
static struct default_verdict try_branches(struct default_parser *parser, const struct type *type,
                                           const struct node *value)
{
    struct default_verdict best = verdict_on(type, value, false);
    size_t near_misses = 0;
    for (size_t i = 0; i < type->branches.count; i++) {
        struct default_verdict verdict = default_parse(parser, type->branches.items[i], value);
        if (verdict.flaw == DEFAULT_FINE) {
            verdict.branch_meant = type->branches.items[i];
            return verdict;
        }
        if (verdict.value != value || verdict.flaw != DEFAULT_WRONG_TYPE)
            best = near_misses++ == 0 ? verdict : verdict_on(type, value, false);
    }
    return best;
}

static struct default_verdict parse_union(struct default_parser *parser, const struct type *type,
                                          const struct node *value)
{
    if (value->text)
        return try_branches(parser, type, value);
    struct default_verdict *known = table_get_pair(&parser->verdicts, type, value);
    if (!known) {
        known = NEW(parser->arena, struct default_verdict);
        *known = try_branches(parser, type, value);
        *table_slot_pair(parser->arena, &parser->verdicts, type, value) = known;
    }
    return *known;
}

/* `given` counts the value's members that are required fields. */
static const struct field *first_missing(const struct type *record, const struct node *value,
                                         size_t given)
{
    const field_list *required = &record->definition->required;
    if (given == required->count)
        return NULL;
    if (given == 0)
        return required->items[0];
    struct arena scratch = {0};
    struct table keys = {0};
    FOR_EACH_MEMBER (member, value)
        table_add(&scratch, &keys, member->key->text);
    size_t i = 0;
    while (i + 1 < required->count && table_get(&keys, required->items[i]->name))
        i++;
    arena_free(&scratch);
    return required->items[i];
}

static struct default_verdict parse_children(struct default_parser *parser, const struct type *type,
                                             const struct node *value)
{
    size_t given = 0;
    FOR_EACH_MEMBER (child, value) {
        const struct field *field = type->items ? NULL : record_field(type, child->key->text);
        if (!field && !type->items)
            continue;
        given += field && !field->default_json;
        struct default_verdict verdict =
            default_parse(parser, field ? field->type : type->items, child);
        if (verdict.flaw != DEFAULT_FINE)
            return verdict;
    }
    struct default_verdict verdict = verdict_on(type, value, true);
    verdict.missing = type->items ? NULL : first_missing(type, value, given);
    if (verdict.missing)
        verdict.flaw = DEFAULT_LACKS_FIELD;
    return verdict;
}

struct default_verdict default_parse(struct default_parser *parser, const struct type *type,
                                     const struct node *value)
{
    bool is_early = type->is_early;
    type = type_resolve(type);
    if (type->kind == TYPE_UNION)
        return parse_union(parser, type, value);
    if (type_is_unknown(type) || !has_shape(type->kind, value))
        return verdict_on(type, value, type_is_unknown(type));

    /* Inside a record's own definition, Java treats that record as having no fields yet. */
    if (is_early && (type->kind != TYPE_RECORD || encloses(type, parser->field)))
        return (struct default_verdict){.flaw = DEFAULT_PREMATURE, .type = type, .value = value};
    return value->text ? verdict_on(type, value, true) : parse_children(parser, type, value);
}

static const char *skip_controls(const char *text)
{
    while (*text && (unsigned char)*text <= ' ')
        text++;
    return text;
}

static const char *end_of_number(const char *text)
{
    if (text_starts_with(text, "NaN"))
        return text + strlen("NaN");
    if (text_starts_with(text, "Infinity"))
        return text + strlen("Infinity");
    if (!is_digit(*text) && *text != '.')
        return text;

    char *end;
    (void)strtod(text, &end);
    const char *exponent = strpbrk(text, "pP");
    if (end > text + 1 && is_one_of(text[1], "xX") && (!exponent || exponent >= end))
        return text;
    return end + (end > text && is_one_of(*end, "fFdD"));
}

bool is_java_double(const char *text)
{
    text = skip_controls(text);
    text += is_one_of(*text, "+-");
    const char *end = end_of_number(text);
    return end > text && *skip_controls(end) == '\0';
}
