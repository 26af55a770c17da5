#include "schema/default.h"

enum {
    LONGEST_EXAMPLE_FIXED = 16
};

static struct default_verdict judge_use(struct default_parser *parser, const struct type *type,
                                        const struct node *value);

static struct default_verdict flawed(enum default_flaw flaw, const struct type *type,
                                     const struct node *value)
{
    return (struct default_verdict){.flaw = flaw, .type = type, .value = value};
}

static struct default_verdict worse(struct default_verdict one, struct default_verdict other)
{
    return other.flaw != DEFAULT_FINE && (one.flaw == DEFAULT_FINE || other.flaw < one.flaw) ? other
                                                                                             : one;
}

static bool is_digits_or_base64(const struct node *value)
{
    size_t digits = 0;
    size_t base64 = 0;
    for (size_t i = 0; i < value->length; i++) {
        char byte = value->text[i];
        digits += is_digit(byte) || byte == '.' || (byte == '-' && i == 0);
        base64 += is_digit(byte) || is_letter(byte) || is_one_of(byte, "+/=");
    }
    return (strpbrk(value->text, "0123456789") && digits == value->length) ||
           (value->length > 0 && base64 == value->length && base64 % 4 == 0);
}

static enum default_flaw judge_conversion(const struct type *type, const struct node *value)
{
    return default_converts(type->kind, type->logical.type, value) ? DEFAULT_FINE
                                                                   : DEFAULT_UNCONVERTIBLE;
}

static enum default_flaw judge_bytes(const struct type *type, const struct node *value)
{
    size_t count = 0;
    for (const char *at = value->text; at < value->text + value->length; count++)
        if (utf8_next(&at) > 0xFF)
            return DEFAULT_NOT_BYTES;
    if (type->kind == TYPE_FIXED && !type->definition->is_damaged &&
        count != (size_t)type->definition->size)
        return DEFAULT_WRONG_LENGTH;
    const struct logical_type *logical = type->logical.type;
    bool is_decimal = logical && logical->family <= LOGICAL_BIG_DECIMAL;
    return is_decimal && is_digits_or_base64(value) ? DEFAULT_DECIMAL_AS_TEXT
                                                    : judge_conversion(type, value);
}

static struct default_verdict judge_union(struct default_parser *parser, const struct type *type,
                                          const struct node *value)
{
    struct default_verdict verdict = flawed(DEFAULT_FINE, type, value);
    verdict.branch_meant = default_parse(parser, type, value).branch_meant;
    for (size_t i = 0; i < type->branches.count && !verdict.branch_taken; i++) {
        const struct type *branch = type->branches.items[i];
        if (decoder_takes(branch, value))
            verdict.branch_taken = branch;
        else if (branch == verdict.branch_meant)
            break;
    }
    if (!verdict.branch_taken || !verdict.branch_meant || type_is_unknown(verdict.branch_taken))
        return verdict;
    if (verdict.branch_taken != verdict.branch_meant)
        verdict.flaw = DEFAULT_WRONG_BRANCH;
    else if (verdict.branch_meant != type->branches.items[0])
        verdict.flaw = DEFAULT_LATER_BRANCH;
    return worse(verdict, judge_use(parser, verdict.branch_meant, value));
}

static struct default_verdict judge_children(struct default_parser *parser, const struct type *type,
                                             const struct node *value)
{
    struct default_verdict verdict = {0};
    FOR_EACH_MEMBER (child, value) {
        const struct field *field = type->items ? NULL : record_field(type, child->key->text);
        if (field || type->items)
            verdict = worse(verdict, judge_use(parser, field ? field->type : type->items, child));
    }
    return verdict;
}

/* For a value that the parser accepts. */
static struct default_verdict judge_use(struct default_parser *parser, const struct type *type,
                                        const struct node *value)
{
    type = type_resolve(type);
    switch (type->kind) {
    case TYPE_STRING:
        return flawed(text_equal(value->text, "null") ? DEFAULT_QUOTED_NULL
                                                      : judge_conversion(type, value),
                      type, value);
    case TYPE_BYTES:
    case TYPE_FIXED:
        return flawed(judge_bytes(type, value), type, value);
    case TYPE_ENUM: {
        bool is_known = type->definition->is_damaged || enum_symbol(type, value->text);
        return flawed(is_known ? DEFAULT_FINE : DEFAULT_NOT_A_SYMBOL, type, value);
    }
    case TYPE_UNION:
        return judge_union(parser, type, value);
    case TYPE_RECORD:
    case TYPE_ARRAY:
    case TYPE_MAP:
        return judge_children(parser, type, value);
    default:
        return flawed(judge_conversion(type, value), type, value);
    }
}

struct default_verdict default_judge(const struct field *field, const struct node *value)
{
    const struct type *type = field->type;
    bool takes_quoted_number = (type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE) &&
                               type->schema->source->language != LANGUAGE_IDL;
    if (!value ||
        (takes_quoted_number && value->kind == NODE_STRING && is_java_double(value->text)))
        return flawed(DEFAULT_FINE, type, value);

    struct arena scratch = {0};
    struct default_parser parser = {.arena = &scratch, .field = field};
    struct default_verdict verdict = default_parse(&parser, type, value);
    if (verdict.flaw == DEFAULT_FINE)
        verdict = judge_use(&parser, type, value);
    arena_free(&scratch);
    return verdict;
}

static const char *example_fixed(struct arena *arena, const struct type *type)
{
    if (type->definition->size > LONGEST_EXAMPLE_FIXED)
        return NULL;
    static const char zeros[LONGEST_EXAMPLE_FIXED] = {0};
    struct buffer text = {.arena = arena};
    buffer_put_json_string(&text, (struct bytes){zeros, (size_t)type->definition->size});
    return buffer_text(&text);
}

const char *default_example(struct arena *arena, const struct type *type)
{
    static const char *const examples[TYPE_INVALID + 1] = {
        [TYPE_NULL] = "null",  [TYPE_BOOLEAN] = "false", [TYPE_INT] = "0",
        [TYPE_LONG] = "0",     [TYPE_FLOAT] = "0.0",     [TYPE_DOUBLE] = "0.0",
        [TYPE_BYTES] = "\"\"", [TYPE_STRING] = "\"\"",   [TYPE_ARRAY] = "[]",
        [TYPE_MAP] = "{}",
    };
    type = type_resolve(type);
    if (type->branches.count > 0)
        return default_example(arena, type->branches.items[0]);
    if (type->kind == TYPE_FIXED)
        return example_fixed(arena, type);
    if (type->kind == TYPE_ENUM && type->definition->symbols.count > 0) {
        const char *fallback = node_string(type->definition->enum_default);
        return json_quote(arena, text_clip(arena, fallback && enum_symbol(type, fallback)
                                                      ? fallback
                                                      : type->definition->symbols.items[0]));
    }
    if (type->logical.type && type->kind == TYPE_STRING)
        return "\"00000000-0000-0000-0000-000000000000\"";
    if (type->logical.type && type->kind == TYPE_BYTES)
        return type->logical.type->family == LOGICAL_DECIMAL ? "\"\\u0000\""
                                                             : "\"\\u0002\\u0000\\u0000\"";
    return examples[type->kind];
}
