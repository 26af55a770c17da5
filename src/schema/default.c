#include "schema/default.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_EXAMPLE_FIXED = 16,
    SECONDS_PER_DAY = 86400,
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

/* As in "0x00", or in "\\u0000" with its backslash doubled. */
static bool spells_bytes_out(const struct node *value)
{
    return (text_starts_with(value->text, "0x") || text_starts_with(value->text, "\\u") ||
            text_starts_with(value->text, "\\x")) &&
           strspn(value->text + 2, "0123456789abcdefABCDEF") >= 2;
}

static bool exceeds_precision(const struct node *value, int32_t precision)
{
    const double rounding_error = 1e-9;
    double number = 0;
    for (const char *at = value->text; at < value->text + value->length;) {
        bool has_sign = at == value->text;
        uint32_t byte = utf8_next(&at);
        number = number * 256 + byte - (has_sign && byte > INT8_MAX ? 256 : 0);
    }
    double share = fabs(number) + 1; /* of 10 to the power of the precision */
    for (int32_t i = 0; i < precision && share > 1 && isfinite(share); i++)
        share /= 10;
    return isfinite(share) && share > 1 + rounding_error;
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
    if (is_decimal && (is_digits_or_base64(value) || spells_bytes_out(value)))
        return DEFAULT_DECIMAL_AS_TEXT;
    if (text_equal(value->text, "null"))
        return DEFAULT_QUOTED_NULL;
    if (logical && logical->family == LOGICAL_DECIMAL &&
        exceeds_precision(value, type->logical.precision))
        return DEFAULT_TOO_MANY_DIGITS;
    return !logical && spells_bytes_out(value) ? DEFAULT_BYTES_AS_TEXT
                                               : judge_conversion(type, value);
}

/* Whole days since 1970, rounded down. */
static int64_t days_of(const struct logical_type *logical, int64_t number)
{
    int64_t per_day = logical->family == LOGICAL_DATE ? 1 : logical->per_second * SECONDS_PER_DAY;
    return number / per_day - (number % per_day < 0);
}

int64_t default_year(const struct type *type, const struct node *value)
{
    const int64_t days_in_400_years = 146097;
    int64_t number = 0;
    node_long(value, &number);
    int64_t scaled = days_of(type->logical.type, number) * 400;
    return 1970 + scaled / days_in_400_years - (scaled % days_in_400_years < 0);
}

/* Python and SQL know only the years 1 to 9999. A timestamp of our own time in too coarse a unit
 * stays within them, and falls early in 1970. */
static bool has_odd_year(const struct logical_type *logical, int64_t number)
{
    const int64_t first_day = -719162;
    const int64_t last_day = 2932896;
    const int64_t seconds_to_2002 = 1009843200;
    const int64_t seconds_to_2101 = 4133980800;
    for (int64_t unit = 1; unit < logical->per_second; unit *= 1000)
        if (number / unit >= seconds_to_2002 && number / unit < seconds_to_2101)
            return true;
    return days_of(logical, number) < first_day || days_of(logical, number) > last_day;
}

static enum default_flaw judge_whole_number(const struct type *type, const struct node *value)
{
    const struct logical_type *logical = type->logical.type;
    int64_t number;
    bool has_year = logical && logical->family >= LOGICAL_DATE && logical->family != LOGICAL_TIME;
    return has_year && node_long(value, &number) && has_odd_year(logical, number)
               ? DEFAULT_ODD_YEAR
               : judge_conversion(type, value);
}

double default_real(const struct type *type, const struct node *value)
{
    return type->kind == TYPE_FLOAT ? strtof(value->text, NULL) : strtod(value->text, NULL);
}

/* Nobody expects a fraction to be exact, so it counts only if nothing of it is left. */
static bool is_rounded(const struct type *type, const struct node *value)
{
    const double beyond_long = 0x1p63;
    double held = default_real(type, value);
    int64_t whole;
    if (node_long(value, &whole))
        return held < beyond_long && (int64_t)held != whole;
    bool is_zero = strcspn(value->text, "123456789") >= strcspn(value->text, "eE");
    return !is_zero && (held == 0 || isinf(held));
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
        else if (!type->definition->is_damaged)
            verdict = worse(verdict, flawed(DEFAULT_UNKNOWN_KEY, type, child->key));
    }
    return verdict;
}

/* For a value that the parser accepts. */
static struct default_verdict judge_use(struct default_parser *parser, const struct type *type,
                                        const struct node *value)
{
    type = type_resolve(type);
    switch (type->kind) {
    case TYPE_INT:
    case TYPE_LONG:
        return flawed(judge_whole_number(type, value), type, value);
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return flawed(is_rounded(type, value) ? DEFAULT_ROUNDED : DEFAULT_FINE, type, value);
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
        return flawed(DEFAULT_FINE, type, value);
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
