/* What Avro Java's parser accepts, and how it reads names and logical types. */
#include "groups.h"

#include "schema/describe.h"

static const char *const accepted[] = {
    "'string'",
    "[]",
    "{'type': 'error', 'name': 'Fallo', 'fields': []}",
    "{'type': 'fixed', 'name': 'F', 'size': 0, 'namespace': null}",
    "{'type': 'enum', 'name': 'E', 'symbols': [], 'default': 7}",
    RECORD("Año", FIELD("número_2", "'int'")),
    RECORD("a.int", ""),
    RECORD("R", FIELD("a", "'int', 'order': 'IGNORE', 'aliases': ['not a name']")),
    RECORD("R", FIELD("next", "['null', 'R']")),
    "[" FIXED("a.F", "1") "," FIXED("b.F", "1") "]",
    RECORD("R", FIELD("a", FIXED("F", "1")) "," FIELD("b", FIXED("F", "1, 'doc': 'again'"))),
};

START_TEST(schema_is_accepted)
{
    ck_assert_uint_eq(valid_schema_of(accepted[_i])->foreign.count, 0);
}
END_TEST

static const char *const rejected[][2] = {
    {"null", "`null` is not a type"},
    {"{}", "still to be filled in"},
    {"{'protocol': 'P'}", "Avro protocol"},
    {"{'type': {'type': 'int'}}", "must be a name"},
    {"{'name': 'R', 'fields': []}", "has no \"type\""},
    {"{'type': 'record', 'fields': []}", "has no \"name\""},
    {"{'type': 'record', 'name': 'R', 'feilds': []}", "has no \"fields\""},
    {"{'type': 'record', 'name': 'R', 'fields': {}}", "must be an array"},
    {"{'type': 'array'}", "has no \"items\""},
    {"{'type': 'map', 'items': 'int'}", "has no \"values\""},
    {"['int', ['long']]", "cannot hold another union"},
    {"['int', " LOGICAL("int", "date") "]", "two `int` branches"},
    {"[" ARRAY("'int'") "," ARRAY("'long'") "]", "two `array` branches"},
    {RECORD("", ""), "cannot be empty"},
    {RECORD("2fa", ""), "cannot start with `2`"},
    {RECORD("𝐀", ""), "cannot hold U+1D400"},
    {RECORD("int", ""), "named after the primitive"},
    {RECORD("a-b.R", ""), "a namespace cannot hold `-`"},
    {RECORD("a..b.R", ""), "empty part"},
    {RECORD("R", "'a'"), "a field must be an object"},
    {RECORD("R", "{'name': 'a'}"), "has no \"type\""},
    {RECORD("R", FIELD("a b", "'int'")), "cannot hold a space"},
    {RECORD("R", FIELD("a\\u0000", "'int'")), "cannot hold U+0000"},
    {RECORD("R", FIELD("a", "'int'") "," FIELD("a", "'int'")), "is repeated"},
    {RECORD("R", FIELD("a", "'int', 'order': 'up'")), "not a sort order"},
    {RECORD("R", FIELD("a", "'int', 'aliases': [1]")), "an alias must be a string"},
    {RECORD("R", FIELD("a", FIXED("F", "1")) "," FIELD("b", FIXED("F", "2"))), "already defined"},
    {ENUM("E", "'A', 'A'"), "is repeated"},
    {ENUM("E", "null"), "a symbol must be a string"},
    {FIXED("F", "-1"), "cannot have -1 bytes"},
    {FIXED("F", "'16'"), "must be a whole number"},
    {FIXED("F", "1, 'aliases': ['a-b']"), "an alias cannot hold `-`"},
};

START_TEST(schema_is_rejected_once_and_with_help)
{
    const problem_list *problems = &schema_of(rejected[_i][0])->source->problems;
    ck_assert_msg(problems->count == 1, "%zu problems in %s", problems->count, rejected[_i][0]);
    assert_holds(problems->items[0]->message, rejected[_i][1]);
    ck_assert_ptr_nonnull(problems->items[0]->help);
}
END_TEST

static const char *const names[][2] = {
    {FIXED("F", "1"), "outer.F"},
    {FIXED("F", "1, 'namespace': 'own'"), "own.F"},
    {FIXED("F", "1, 'namespace': ''"), "F"},
    {FIXED("dotted.F", "1, 'namespace': 'own'"), "dotted.F"},
};

START_TEST(name_takes_its_namespace)
{
    const char *text = arena_printf(arena, RECORD("outer.R", FIELD("a", "%s")), names[_i][0]);
    ck_assert_str_eq(type_key(valid_schema_of(text)->fields.items[0]->type), names[_i][1]);
}
END_TEST

#define DEFINES_BARE FIELD("a", FIXED("F", "1, 'namespace': ''"))

START_TEST(bare_name_falls_back_only_to_an_earlier_definition)
{
    ck_assert_uint_eq(schema_of(RECORD("n.R", DEFINES_BARE "," FIELD("b", "'F'")))->foreign.count,
                      0);
    ck_assert_uint_eq(schema_of(RECORD("n.R", FIELD("b", "'F'") "," DEFINES_BARE))->foreign.count,
                      1);
}
END_TEST

static const struct type *find_in(void *schema, const char *full_name)
{
    return table_get(&((struct schema *)schema)->by_name, full_name);
}

START_TEST(linked_schema_can_be_written_to_stand_alone)
{
    struct schema *user = schema_of(RECORD("n.R", FIELD("a", "'m.F'") "," FIELD("b", "'m.F'")));
    struct buffer text = {.arena = arena};
    ck_assert(!schema_write_standalone(&text, user->root));

    schema_link(user, find_in, schema_of(FIXED("m.F", "4")));
    text.length = 0;
    ck_assert(schema_write_standalone(&text, user->root));
    const struct schema *alone = valid_schema_of(buffer_text(&text));
    ck_assert_uint_eq(alone->foreign.count, 0);
    ck_assert(schemas_equal(arena, alone->root, user->root));
}
END_TEST

/* Java ignores a logical type that does not fit. */
static const char *const descriptions[][2] = {
    {LOGICAL("int", "date"), "int (date)"},
    {LOGICAL("long", "date"), "long"},
    {LOGICAL("string", "iban"), "string"},
    {LOGICAL("bytes", "decimal"), "bytes"},
    {DECIMAL("9", "2"), "bytes (decimal(9, 2))"},
    {DECIMAL("2", "3"), "bytes"},
    {DECIMAL("'9'", "2"), "bytes"},
    {FIXED("F", "4, 'logicalType': 'decimal', 'precision': 9"), "fixed F (decimal(9, 0))"},
    {FIXED("F", "4, 'logicalType': 'decimal', 'precision': 10"), "fixed F"},
    {FIXED("F", "16, 'logicalType': 'uuid'"), "fixed F (uuid)"},
    {FIXED("F", "16, 'logicalType': 'duration'"), "fixed F"},
    {"['null', " MAP("['int', 'string']") "]", "null or map of (int or string)"},
};

START_TEST(type_is_described)
{
    ck_assert_str_eq(type_describe(arena, valid_schema_of(descriptions[_i][0])->root),
                     descriptions[_i][1]);
}
END_TEST

START_TEST(digest_ignores_spelling_but_not_content)
{
    uint64_t digest = schema_digest(schema_of(FIXED("n.F", "4")));
    ck_assert_uint_eq(digest, schema_digest(schema_of(FIXED("F", " 4, 'namespace': 'n'"))));
    ck_assert_uint_ne(digest, schema_digest(schema_of(FIXED("n.F", "5"))));
}
END_TEST

void add_schema_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, schema_is_accepted, accepted);
    ADD_TABLE_TEST(tests, schema_is_rejected_once_and_with_help, rejected);
    ADD_TABLE_TEST(tests, name_takes_its_namespace, names);
    tcase_add_test(tests, bare_name_falls_back_only_to_an_earlier_definition);
    tcase_add_test(tests, linked_schema_can_be_written_to_stand_alone);
    ADD_TABLE_TEST(tests, type_is_described, descriptions);
    tcase_add_test(tests, digest_ignores_spelling_but_not_content);
}
