#include "schema/default.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* ---- Single values. */

enum {
    SECONDS_PER_DAY = 86400
};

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

/* Whether Double.parseDouble takes the text. */
static bool is_java_double(const char *text)
{
    text = skip_controls(text);
    text += is_one_of(*text, "+-");
    const char *end = end_of_number(text);
    return end > text && *skip_controls(end) == '\0';
}

static bool is_real(const struct type *type)
{
    return type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE;
}

/* Whether the parser takes the value for a type of that kind, its parts aside. */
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

/* The decoder takes the first branch of a union that passes this test. An enum, a record or a
 * collection always passes. */
static bool decoder_takes(const struct type *branch, const struct node *value)
{
    enum type_kind kind = type_resolve(branch)->kind;
    if (kind > TYPE_STRING && kind != TYPE_FIXED)
        return true;
    return has_shape(kind == TYPE_INT || kind == TYPE_LONG ? TYPE_DOUBLE : kind, value);
}

/* Java wants five groups of hexadecimal digits, but does not mind how long each is. */
static bool is_uuid(const struct node *value)
{
    const size_t longest = 36;
    size_t groups = 1;
    for (size_t i = 0; i < value->length; i++) {
        bool is_separator =
            value->text[i] == '-' && i > 0 && i + 1 < value->length && value->text[i - 1] != '-';
        if (!is_separator && !isxdigit((unsigned char)value->text[i]))
            return false;
        groups += is_separator;
    }
    return groups == 5 && value->length <= longest;
}

/* It holds the number's length, the number and a scale, in Avro's binary encoding. That stores a
 * length below 64 as one byte of twice its value; a longer number is given the benefit of the
 * doubt. */
static bool is_big_decimal(const struct node *value)
{
    const size_t first = (unsigned char)value->text[0];
    return first >= 0x80 ||
           (first > 0 && first % 2 == 0 && utf8_count(value->text, value->length) >= first / 2 + 2);
}

bool default_converts(enum type_kind kind, const struct logical_type *logical,
                      const struct node *value)
{
    int64_t number;
    if (logical && logical->family == LOGICAL_TIME && node_long(value, &number))
        return number >= 0 && number < SECONDS_PER_DAY * logical->per_second;
    if (!logical || !node_string(value) || kind == TYPE_FIXED)
        return true;
    if (logical->family == LOGICAL_UUID)
        return is_uuid(value);
    if (logical->family == LOGICAL_BIG_DECIMAL)
        return is_big_decimal(value);
    return logical->family != LOGICAL_DECIMAL || value->length > 0;
}

/* ---- Whether the decoder throws when it needs a default. */

struct typed_value {
    const struct type *type;
    const struct node *value;
};

/* A record's default draws on those of its fields, which may chain or loop, so this keeps a list
 * instead of recursing. */
struct trial {
    struct arena arena;
    VECTOR(struct typed_value) pending;
    struct table fields_tried;
    size_t steps;
};

static void add_default(struct trial *trial, const struct field *field)
{
    /* The parser has already turned a quoted number into a real one. */
    if (!(is_real(field->type) && node_string(field->default_json)) &&
        table_add_pair(&trial->arena, &trial->fields_tried, field, NULL))
        PUSH(&trial->arena, &trial->pending,
             (struct typed_value){field->type, field->default_json});
}

/* False if a field has neither a value nor a default. */
static bool add_fields(struct trial *trial, const struct type *record, const struct node *value)
{
    struct table given = {0};
    if (value->kind == NODE_OBJECT)
        FOR_EACH_MEMBER (member, value)
            *table_slot(&trial->arena, &given, member->key->text) = (void *)member;
    const field_list *fields = &record->definition->fields;
    trial->steps += fields->count;
    FOR_EACH (const struct field *field, *fields) {
        const struct node *member = table_get(&given, field->name);
        if (member)
            PUSH(&trial->arena, &trial->pending, (struct typed_value){field->type, member});
        else if (field->default_json)
            add_default(trial, field);
        else
            return false;
    }
    return true;
}

/* The type itself if it is no union. NULL if no branch takes the value. */
static const struct type *branch_taking(const struct type *type, const struct node *value)
{
    FOR_EACH (const struct type *branch, BRANCHES_OF(type))
        if (decoder_takes(branch, value))
            return type_resolve(branch);
    return NULL;
}

static enum default_failure try_value(struct trial *trial, struct typed_value part)
{
    const struct node *value = part.value;
    const struct type *type = branch_taking(part.type, value);
    trial->steps += branch_count(part.type);
    if (!type)
        return FAILS_ALWAYS;
    if ((type->kind == TYPE_ENUM || type->kind == TYPE_RECORD) && type->definition->is_damaged)
        return FAILS_NEVER;
    if (type->kind == TYPE_ENUM)
        return node_string(value) && enum_symbol(type, value->text) ? FAILS_NEVER : FAILS_ALWAYS;
    if (type->kind == TYPE_RECORD)
        return add_fields(trial, type, value) ? FAILS_NEVER : FAILS_ALWAYS;

    /* A value that has no parts is taken for an empty collection, and an object for an array. */
    if (type->kind == TYPE_MAP && value->kind == NODE_ARRAY && value->first)
        return FAILS_ALWAYS;
    if (type->items)
        FOR_EACH_MEMBER (child, value)
            PUSH(&trial->arena, &trial->pending, (struct typed_value){type->items, child});
    return default_converts(type->kind, type->logical.type, value) ? FAILS_NEVER
                                                                   : FAILS_WITH_CONVERSIONS;
}

/* The fast reader throws on an empty array for a union. A default of [] is a valid one that meets a
 * bug of that version, so only a value that is mistaken for an array counts. */
static bool is_mistaken_for_array(const struct field *field)
{
    const struct type *taken = branch_taking(field->type, field->default_json);
    return field->type->kind == TYPE_UNION && taken && taken->kind == TYPE_ARRAY &&
           field->default_json->kind != NODE_ARRAY && !field->default_json->first;
}

enum default_failure default_try(const struct field *field, size_t *budget)
{
    struct trial trial = {0};
    enum default_failure worst = is_mistaken_for_array(field) ? FAILS_IN_FAST_READER : FAILS_NEVER;
    add_default(&trial, field);
    while (trial.pending.count > 0 && worst != FAILS_ALWAYS && trial.steps < *budget) {
        enum default_failure failure =
            try_value(&trial, trial.pending.items[--trial.pending.count]);
        worst = failure > worst ? failure : worst;
    }
    *budget -= trial.steps < *budget ? trial.steps : *budget;
    arena_free(&trial.arena);
    return worst;
}

bool has_usable_default(const struct field *field)
{
    size_t budget = 100000;
    return field->default_json && default_try(field, &budget) != FAILS_ALWAYS;
}

/* ---- The verdict of both, and whether the value is what the author meant. */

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
    return !logical && spells_bytes_out(value) ? DEFAULT_BYTES_AS_TEXT : DEFAULT_FINE;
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
static bool has_odd_year(const struct logical_type *logical, const struct node *value)
{
    const int64_t first_day = -719162;
    const int64_t last_day = 2932896;
    const int64_t seconds_to_2002 = 1009843200;
    const int64_t seconds_to_2101 = 4133980800;
    int64_t number;
    if (!logical || logical->family < LOGICAL_DATE || logical->family == LOGICAL_TIME ||
        !node_long(value, &number))
        return false;
    for (int64_t unit = 1; unit < logical->per_second; unit *= 1000)
        if (number / unit >= seconds_to_2002 && number / unit < seconds_to_2101)
            return true;
    return days_of(logical, number) < first_day || days_of(logical, number) > last_day;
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

/* For a value that has its type's shape. */
static enum default_flaw judge_scalar(const struct type *type, const struct node *value)
{
    enum type_kind kind = type->kind;
    enum default_flaw flaw =
        kind == TYPE_BYTES || kind == TYPE_FIXED ? judge_bytes(type, value) : DEFAULT_FINE;
    if (flaw != DEFAULT_FINE)
        return flaw;
    if (kind == TYPE_ENUM && !type->definition->is_damaged && !enum_symbol(type, value->text))
        return DEFAULT_NOT_A_SYMBOL;
    if (kind == TYPE_STRING && text_equal(value->text, "null"))
        return DEFAULT_QUOTED_NULL;
    if (is_real(type) && is_rounded(type, value))
        return DEFAULT_ROUNDED;
    if (has_odd_year(type->logical.type, value))
        return DEFAULT_ODD_YEAR;
    return default_converts(kind, type->logical.type, value) ? DEFAULT_FINE : DEFAULT_UNCONVERTIBLE;
}

struct judge {
    struct arena arena;
    const struct field *field;
    struct table verdicts; /* by union and value: without it, nested unions take exponential time */
};

static struct default_verdict judge_value(struct judge *judge, const struct type *type,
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

/* The parser means the first branch that it accepts, and the decoder may take an earlier one. If
 * none fits and only one has the value's shape, its complaint is more useful than the union's. */
static struct default_verdict judge_branches(struct judge *judge, const struct type *type,
                                             const struct node *value)
{
    struct default_verdict own = flawed(DEFAULT_WRONG_TYPE, type, value);
    struct default_verdict near_miss = own;
    size_t near_misses = 0;
    FOR_EACH (const struct type *branch, type->branches) {
        if (!own.branch_taken && decoder_takes(branch, value))
            own.branch_taken = branch;
        struct default_verdict verdict = judge_value(judge, branch, value);
        if (!default_is_rejected(verdict.flaw)) {
            bool is_later = branch != type->branches.items[0] && !type_is_unknown(branch);
            own.flaw = is_later ? DEFAULT_LATER_BRANCH : DEFAULT_FINE;
            if (own.branch_taken != branch)
                own.flaw = DEFAULT_WRONG_BRANCH;
            own.branch_meant = branch;
            return worse(own, verdict);
        }
        if (verdict.value != value || verdict.flaw != DEFAULT_WRONG_TYPE) {
            near_miss = verdict;
            near_misses++;
        }
    }
    return near_misses == 1 ? near_miss : own;
}

static struct default_verdict judge_union(struct judge *judge, const struct type *type,
                                          const struct node *value)
{
    if (value->text)
        return judge_branches(judge, type, value);
    struct default_verdict *known =
        TABLE_ENSURE_PAIR(&judge->arena, &judge->verdicts, type, value, struct default_verdict);
    if (!known->type)
        *known = judge_branches(judge, type, value);
    return *known;
}

/* The value must lack one. */
static const struct field *first_missing(const field_list *required, const struct node *value)
{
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

static struct default_verdict judge_children(struct judge *judge, const struct type *type,
                                             const struct node *value)
{
    struct default_verdict verdict = flawed(DEFAULT_FINE, type, value);
    size_t required_given = 0;
    FOR_EACH_MEMBER (child, value) {
        const struct field *field = type->items ? NULL : record_field(type, child->key->text);
        required_given += field && !field->default_json;
        if (field || type->items)
            verdict = worse(verdict, judge_value(judge, field ? field->type : type->items, child));
        else if (!type->definition->is_damaged)
            verdict = worse(verdict, flawed(DEFAULT_UNKNOWN_KEY, type, child->key));
        if (default_is_rejected(verdict.flaw))
            return verdict;
    }
    if (!type->items && required_given != type->definition->required.count) {
        verdict = flawed(DEFAULT_LACKS_FIELD, type, value);
        verdict.missing = first_missing(&type->definition->required, value);
    }
    return verdict;
}

static bool encloses(const struct type *record, const struct field *field)
{
    while (field && field->record != record)
        field = field->record->parent;
    return field != NULL;
}

static struct default_verdict judge_value(struct judge *judge, const struct type *type,
                                          const struct node *value)
{
    bool is_early = type->is_early;
    type = type_resolve(type);
    if (type->kind == TYPE_UNION)
        return judge_union(judge, type, value);
    if (type_is_unknown(type))
        return flawed(DEFAULT_FINE, type, value);
    if (!has_shape(type->kind, value))
        return flawed(DEFAULT_WRONG_TYPE, type, value);

    /* Inside a record's own definition, Java treats that record as having no fields yet. */
    if (is_early && (type->kind != TYPE_RECORD || encloses(type, judge->field)))
        return flawed(DEFAULT_PREMATURE, type, value);
    return value->text ? flawed(judge_scalar(type, value), type, value)
                       : judge_children(judge, type, value);
}

struct default_verdict default_judge(const struct field *field, const struct node *value)
{
    const struct type *type = field->type;
    bool takes_quoted_number = is_real(type) && type->schema->source->language != LANGUAGE_IDL;
    if (!value || (takes_quoted_number && node_string(value) && is_java_double(value->text)))
        return flawed(DEFAULT_FINE, type, value);

    struct judge judge = {.field = field};
    struct default_verdict verdict = judge_value(&judge, type, value);
    verdict.field = field;
    arena_free(&judge.arena);
    return verdict;
}

/* ---- Examples. */

const char *default_example(struct arena *arena, const struct type *type)
{
    static const char *const examples[TYPE_INVALID + 1] = {
        [TYPE_NULL] = "null",  [TYPE_BOOLEAN] = "false", [TYPE_INT] = "0",
        [TYPE_LONG] = "0",     [TYPE_FLOAT] = "0.0",     [TYPE_DOUBLE] = "0.0",
        [TYPE_BYTES] = "\"\"", [TYPE_STRING] = "\"\"",   [TYPE_ARRAY] = "[]",
        [TYPE_MAP] = "{}",
    };
    static const char zeros[16] = {0};
    type = type_resolve(type);
    if (type->branches.count > 0)
        return default_example(arena, type->branches.items[0]);
    if (type->kind == TYPE_FIXED && (size_t)type->definition->size <= sizeof zeros) {
        struct buffer text = {.arena = arena};
        buffer_put_json_string(&text, (struct bytes){zeros, (size_t)type->definition->size});
        return buffer_text(&text);
    }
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
