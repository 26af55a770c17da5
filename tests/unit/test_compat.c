/* Which directions Avro Java's checker rejects, and which change is to blame. */
#include "groups.h"

#include "compare/compare.h"

#define A_INT FIELD("a", "'int'")
#define HOLDING(type) RECORD("R", FIELD("a", type))
#define LIST(type) RECORD("L", FIELD("value", type) "," FIELD("next", "['null', 'L']"))

static struct comparison *compare(const char *old_text, const char *new_text)
{
    struct error error;
    struct comparison *comparison =
        compare_schemas(arena, valid_schema_of(old_text), valid_schema_of(new_text), &error);
    ck_assert_msg(comparison, "%s", error.message);
    return comparison;
}

static unsigned rejected_directions(struct comparison *comparison)
{
    unsigned directions = 0;
    for (unsigned direction = 0; direction < DIRECTION_COUNT; direction++) {
        struct resolution *resolution = &comparison->resolutions[direction];
        if (!checker_accepts(resolution, resolution->reader, resolution->writer))
            directions |= 1U << direction;
    }
    return directions;
}

/* Each writer's type, and all the types that read it. */
static const char *const readers[][2] = {
    {"null", "null"},
    {"boolean", "boolean"},
    {"int", "int long float double"},
    {"long", "long float double"},
    {"float", "float double"},
    {"double", "double"},
    {"bytes", "bytes string"},
    {"string", "bytes string"},
};

START_TEST(primitives_promote_as_specified)
{
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        struct comparison *comparison = compare(arena_printf(arena, "'%s'", readers[_i][0]),
                                                arena_printf(arena, "'%s'", readers[i][0]));
        ck_assert_msg(!(rejected_directions(comparison) & BREAKS_BACKWARD) ==
                          (strstr(readers[_i][1], readers[i][0]) != NULL),
                      "%s reading %s", readers[i][0], readers[_i][0]);
    }
}
END_TEST

static const struct {
    const char *old_text, *new_text;
    enum change_kind kind;
    unsigned rejected;
} changes[] = {
    {RECORD("R", ""), RECORD("R", A_INT), CHANGE_FIELD_ADDED, BREAKS_BACKWARD},
    {RECORD("R", A_INT), RECORD("R", ""), CHANGE_FIELD_REMOVED, BREAKS_FORWARD},
    {"['null', " RECORD("R", "") "]", "['null', " RECORD("R", A_INT) "]", CHANGE_FIELD_ADDED,
     BREAKS_BACKWARD},
    {RECORD("R", A_INT), RECORD("R", FIELD("b", "'int', 'aliases': ['a']")), CHANGE_FIELD_REMOVED,
     BREAKS_FORWARD},
    {HOLDING(MAP("'int'")), HOLDING(MAP("'long'")), CHANGE_TYPE, BREAKS_FORWARD},
    {HOLDING(MAP("'int'")), HOLDING(ARRAY("'int'")), CHANGE_TYPE, BREAKS_BOTH},
    {HOLDING("['null', 'int']"), HOLDING("['null', 'string']"), CHANGE_TYPE, BREAKS_BOTH},
    {LIST("'int'"), LIST("'string'"), CHANGE_TYPE, BREAKS_BOTH},
    {FIXED("F", "1"), FIXED("G", "1"), CHANGE_NAME, BREAKS_BOTH},
    {FIXED("n.F", "1"), FIXED("n.G", "1, 'aliases': ['F']"), CHANGE_NAME, BREAKS_FORWARD},
    {FIXED("n.F", "1"), FIXED("n.G", "1, 'aliases': ['m.F']"), CHANGE_NAME, BREAKS_BOTH},
    {FIXED("F", "1"), FIXED("F", "2"), CHANGE_SIZE, BREAKS_BOTH},
    {HOLDING("'int'"), HOLDING("['null', 'int']"), CHANGE_BRANCH_ADDED, BREAKS_FORWARD},
    {"['int', 'string', 'null']", "['null', 'int']", CHANGE_BRANCH_REMOVED, BREAKS_BACKWARD},
    {ENUM("E", "'A'"), ENUM("E", "'B', 'A'"), CHANGE_SYMBOLS_ADDED, BREAKS_FORWARD},
    {ENUM("E", "'A', 'B'"), ENUM("E", "'A'"), CHANGE_SYMBOLS_REMOVED, BREAKS_BACKWARD},
    {FIXED("n.F", "1"), FIXED("m.F", "1"), CHANGE_NAMESPACE, 0},
    {DECIMAL("9", "2"), DECIMAL("9", "4"), CHANGE_LOGICAL_TYPE, 0},
    {HOLDING("'int', 'default': 0"), HOLDING("'int', 'default': 1"), CHANGE_FIELD_DEFAULT, 0},
    {RECORD("R", DEFAULTED("a", "'int'", "0")), RECORD("R", DEFAULTED("b", "'int'", "0")),
     CHANGE_FIELD_RENAMED, 0},
};

START_TEST(one_cause_is_one_change)
{
    struct comparison *comparison = compare(changes[_i].old_text, changes[_i].new_text);
    ck_assert_uint_eq(rejected_directions(comparison), changes[_i].rejected);
    size_t count = 0;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        enum change_kind kind = comparison->changes.items[i]->kind;
        ck_assert(kind == changes[_i].kind || kind > CHANGE_SYMBOLS_REMOVED);
        count += kind == changes[_i].kind;
    }
    ck_assert_uint_eq(count, 1);
}
END_TEST

static const char *const harmless[][2] = {
    {RECORD("R", A_INT "," FIELD("b", "'long'")), RECORD("R", FIELD("b", "'long'") "," A_INT)},
    {RECORD("R", ""), RECORD("R", DEFAULTED("a", "'int'", "0"))},
    {ENUM("E", "'A', 'B'"), ENUM("E", "'B', 'A'")},
    {"['null', 'int']", "['int', 'null']"},
    {"'int'", "['int']"},
    {"'int'", "{'type': 'int', 'note': 1}"},
    {LIST("'int'"), LIST("'int'")},
};

START_TEST(harmless_edit_is_no_change_either_way)
{
    ck_assert_uint_eq(compare(harmless[_i][0], harmless[_i][1])->changes.count, 0);
    ck_assert_uint_eq(compare(harmless[_i][1], harmless[_i][0])->changes.count, 0);
}
END_TEST

/* Each record holds the one before it twice, so there are 2^length ways to the first. */
static const char *doubling_chain(int length, const char *first_type)
{
    struct buffer text = {.arena = arena};
    buffer_printf(&text, "[" RECORD("R0", FIELD("a", "'%s'")), first_type);
    for (int i = 1; i <= length; i++)
        buffer_printf(&text, "," RECORD("R%d", FIELD("a", "'R%d'") "," FIELD("b", "'R%d'")), i,
                      i - 1, i - 1);
    buffer_putc(&text, ']');
    return buffer_text(&text);
}

START_TEST(type_used_in_countless_places_changes_once)
{
    struct comparison *comparison =
        compare(doubling_chain(500, "int"), doubling_chain(500, "string"));
    ck_assert_uint_eq(comparison->changes.count, 1);
    ck_assert_uint_eq(comparison->changes.items[0]->directions, BREAKS_BOTH);
}
END_TEST

START_TEST(decoder_fails_on_a_renamed_enum_but_not_on_a_renamed_record)
{
    struct comparison *enums = compare(ENUM("E", "'A'"), ENUM("F", "'A'"));
    struct comparison *records = compare(RECORD("R", A_INT), RECORD("S", A_INT));
    ck_assert_ptr_nonnull(change_witness(enums, enums->changes.items[0], BACKWARD));
    ck_assert_ptr_null(change_witness(records, records->changes.items[0], BACKWARD));
}
END_TEST

void add_compat_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, primitives_promote_as_specified, readers);
    ADD_TABLE_TEST(tests, one_cause_is_one_change, changes);
    ADD_TABLE_TEST(tests, harmless_edit_is_no_change_either_way, harmless);
    tcase_add_test(tests, type_used_in_countless_places_changes_once);
    tcase_add_test(tests, decoder_fails_on_a_renamed_enum_but_not_on_a_renamed_record);
}
