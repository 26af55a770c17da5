/* What Avro Java's parser, and then its decoder, make of a default. */
#include "groups.h"

#include "schema/default.h"

#define DATE "{'type': 'int', 'logicalType': 'date'}"
#define STAMP(name) "{'type': 'long', 'logicalType': '" name "'}"
#define POINT RECORD("P", FIELD("x", "'int'") "," DEFAULTED("y", "'int'", "0"))

static const struct {
    const char *type, *value;
    enum default_flaw flaw;
} defaults[] = {
    {"'string'", "null", DEFAULT_WRONG_TYPE},
    {"'null'", "'null'", DEFAULT_WRONG_TYPE},
    {"'boolean'", "'true'", DEFAULT_WRONG_TYPE},
    {"'int'", "2147483648", DEFAULT_WRONG_TYPE},
    {"'int'", "1.0", DEFAULT_WRONG_TYPE},
    {"'long'", "2147483648", DEFAULT_FINE},
    {"'double'", "1", DEFAULT_FINE},
    {"'double'", "'NaN'", DEFAULT_FINE},
    {"'float'", "' -1.5f '", DEFAULT_FINE},
    {"'double'", "'0x1p3'", DEFAULT_FINE},
    {"'double'", "'0x10'", DEFAULT_WRONG_TYPE},
    {"'double'", "'nan'", DEFAULT_WRONG_TYPE},
    {"['double', 'null']", "'NaN'", DEFAULT_WRONG_TYPE},
    {ARRAY("'int'"), "[1, 'two']", DEFAULT_WRONG_TYPE},
    {MAP("'int'"), "{'a': 1}", DEFAULT_FINE},
    {MAP("'int'"), "[]", DEFAULT_WRONG_TYPE},
    {POINT, "{'x': 1, 'extra': true}", DEFAULT_UNKNOWN_KEY},
    {ARRAY(POINT), "[{'x': 1}, {'x': 1, 'extra': true}]", DEFAULT_UNKNOWN_KEY},
    {POINT, "{'y': 1}", DEFAULT_LACKS_FIELD},
    {ARRAY("'R'"), "[]", DEFAULT_FINE},
    {ARRAY("'R'"), "[{'a': []}]", DEFAULT_PREMATURE},
    {ENUM("E", "'A'"), "'A'", DEFAULT_FINE},
    {ENUM("E", "'A'"), "'a'", DEFAULT_NOT_A_SYMBOL},
    {FIXED("F", "2"), "'ÿ\\u0000'", DEFAULT_FINE},
    {FIXED("F", "2"), "'a'", DEFAULT_WRONG_LENGTH},
    {"'bytes'", "'€'", DEFAULT_NOT_BYTES},
    {"[" ARRAY("'int'") ", 'null']", "null", DEFAULT_WRONG_BRANCH},
    {"['int', 'double']", "1.5", DEFAULT_WRONG_BRANCH},
    {"['null', 'string']", "'null'", DEFAULT_QUOTED_NULL},
    {DECIMAL("9", "2"), "'0.00'", DEFAULT_DECIMAL_AS_TEXT},
    {DECIMAL("9", "2"), "'AA=='", DEFAULT_DECIMAL_AS_TEXT},
    {DECIMAL("9", "2"), "'\\u0000'", DEFAULT_FINE},
    {DECIMAL("9", "2"), "''", DEFAULT_UNCONVERTIBLE},
    {"{'type': 'string', 'logicalType': 'uuid'}", "''", DEFAULT_UNCONVERTIBLE},
    {"{'type': 'string', 'logicalType': 'uuid'}", "'1-1-1-1-'", DEFAULT_UNCONVERTIBLE},
    {"{'type': 'string', 'logicalType': 'uuid'}", "'00000000000000000000000000000000'",
     DEFAULT_UNCONVERTIBLE},
    {"{'type': 'string', 'logicalType': 'uuid'}", "'1-a-B-1-1'", DEFAULT_FINE},
    {"{'type': 'bytes', 'logicalType': 'big-decimal'}", "'\\u0002\\u0000'", DEFAULT_UNCONVERTIBLE},
    {"{'type': 'bytes', 'logicalType': 'big-decimal'}", "'\\u0002\\u0000\\u0000'", DEFAULT_FINE},
    {"{'type': 'int', 'logicalType': 'time-millis'}", "-1", DEFAULT_UNCONVERTIBLE},
    {"{'type': 'int', 'logicalType': 'time-millis'}", "86399999", DEFAULT_FINE},
    {"{'type': 'int', 'logicalType': 'time-millis'}", "86400000", DEFAULT_UNCONVERTIBLE},
    {"{'type': 'long', 'logicalType': 'time-micros'}", "86400000", DEFAULT_FINE},
    {DATE, "-1", DEFAULT_FINE},
    {DATE, "-719162", DEFAULT_FINE},
    {DATE, "-719163", DEFAULT_ODD_YEAR},
    {DATE, "2932896", DEFAULT_FINE},
    {DATE, "2932897", DEFAULT_ODD_YEAR},
    {STAMP("timestamp-millis"), "0", DEFAULT_FINE},
    {STAMP("timestamp-millis"), "86400000", DEFAULT_FINE},
    {STAMP("timestamp-millis"), "1700000000", DEFAULT_ODD_YEAR},
    {STAMP("timestamp-millis"), "1700000000000", DEFAULT_FINE},
    {STAMP("timestamp-millis"), "253402300799999", DEFAULT_FINE},
    {STAMP("timestamp-millis"), "1700000000000000", DEFAULT_ODD_YEAR},
    {STAMP("timestamp-micros"), "1700000000000", DEFAULT_ODD_YEAR},
    {STAMP("local-timestamp-micros"), "-9223372036854775808", DEFAULT_ODD_YEAR},
    {STAMP("timestamp-nanos"), "9223372036854775807", DEFAULT_FINE},
    {"'float'", "0.1", DEFAULT_FINE},
    {"'float'", "-0.0e10", DEFAULT_FINE},
    {"'float'", "3.4028235e38", DEFAULT_FINE},
    {"'float'", "1e39", DEFAULT_ROUNDED},
    {"'float'", "1e-50", DEFAULT_ROUNDED},
    {"'float'", "16777217", DEFAULT_ROUNDED},
    {"'double'", "16777217", DEFAULT_FINE},
    {"'bytes'", "'null'", DEFAULT_QUOTED_NULL},
    {"'bytes'", "'0x00'", DEFAULT_BYTES_AS_TEXT},
    {"'bytes'", "'\\\\u00ff'", DEFAULT_BYTES_AS_TEXT},
    {DECIMAL("9", "2"), "'\\\\u0000'", DEFAULT_DECIMAL_AS_TEXT},
    {DECIMAL("2", "0"), "'c'", DEFAULT_FINE},
    {DECIMAL("2", "0"), "'d'", DEFAULT_TOO_MANY_DIGITS},
    {DECIMAL("2", "0"), "'\\u00ff\\u009d'", DEFAULT_FINE},
    {DECIMAL("2", "0"), "'\\u009c'", DEFAULT_TOO_MANY_DIGITS},
    {"['string', 'null']", "null", DEFAULT_LATER_BRANCH},
    {"[]", "null", DEFAULT_WRONG_TYPE},
    {"'Undefined'", "7", DEFAULT_FINE},
};

static const struct field *field_with(const char *type, const char *value)
{
    const char *text = arena_printf(arena, RECORD("R", DEFAULTED("a", "%s", "%s")), type, value);
    return record_field(valid_schema_of(text)->root, "a");
}

START_TEST(default_is_judged)
{
    const struct field *field = field_with(defaults[_i].type, defaults[_i].value);
    ck_assert_int_eq(default_judge(field, field->default_json).flaw, defaults[_i].flaw);
}
END_TEST

START_TEST(verdict_points_at_the_part_at_fault)
{
    const struct field *field = field_with("['null', " ARRAY(POINT) "]", "[{'x': 1}, {'x': 'no'}]");
    struct default_verdict verdict = default_judge(field, field->default_json);
    ck_assert_str_eq(verdict.value->text, "no");
    ck_assert(type_is(verdict.type, TYPE_INT));
}
END_TEST

static const char *const with_examples[] = {
    "'boolean'",
    "'long'",
    "'float'",
    "'bytes'",
    "['int', 'null']",
    ARRAY("'int'"),
    MAP("'int'"),
    FIXED("F", "3"),
    ENUM("E", "'A'"),
    DECIMAL("9", "2"),
    LOGICAL("string", "uuid"),
    LOGICAL("bytes", "big-decimal"),
};

START_TEST(suggested_default_is_itself_fine)
{
    const struct field *field = field_with(with_examples[_i], "null");
    const char *example = default_example(arena, field->type);
    ck_assert_ptr_nonnull(example);
    ck_assert_int_eq(default_judge(field, source_of(example)->root).flaw, DEFAULT_FINE);
}
END_TEST

void add_defaults_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, default_is_judged, defaults);
    tcase_add_test(tests, verdict_points_at_the_part_at_fault);
    ADD_TABLE_TEST(tests, suggested_default_is_itself_fine, with_examples);
}
