/* The skimmer must outline a text as the parser does, or else leave it to the parser. */
#include "groups.h"

#include "../common/text_plan.h"

static bool skim(const char *text, struct outline *outline)
{
    text = json(text);
    return outline_skim(arena, (struct bytes){text, strlen(text)}, outline);
}

static const char *const ordinary[] = {
    "{'type': 'string'}",
    "{'type': 'a.Money'}",
    RECORD("a.R", FIELD("m", "'Money'") ", " FIELD("n", "['null', 'b.Money']")),
    RECORD("a.R", FIELD("next", "['null', 'R']")),
    RECORD("a.R", FIELD("e", ARRAY(MAP(ENUM("b.E", "'A'")))) ", " FIELD("f", FIXED("F", "1"))),
    "{'fields': [" FIELD("m", "{'type': 'Money'}") "], 'name': 'R', 'namespace': 'a', "
                                                   "'type': 'record'}",
    RECORD("R", DEFAULTED("m", "'int'", "{'type': 'NotAType'}")),
    FIXED("a.F", "1"),
    "{'type': 'fixed', 'name': 'F', 'size': 1, 'aliases': ['G']}",
    RECORD("R", FIELD("m", "{'type': 'int', 'aliases': ['G']}, 'aliases': ['n']")),
};

START_TEST(ordinary_text_is_skimmed_as_it_is_parsed)
{
    struct outline outline;
    ck_assert(skim(ordinary[_i], &outline));
    ck_assert(outlines_equal(outline, outline_of_schema(arena, schema_of(ordinary[_i]))));
}
END_TEST

static const char *const unusual[] = {
    "",
    "'int' 'int'",
    RECORD("R", FIELD("a", "'int'") ","),
    RECORD("R", FIELD("a", "'A', 'type': 'B'")),
    RECORD("\\u0052", ""),
    RECORD("Año", ""),
    "{'type': 'int', 'items': 'Money'}",
};

START_TEST(unusual_text_is_left_to_the_parser)
{
    struct outline outline;
    ck_assert(!skim(unusual[_i], &outline));
}
END_TEST

void add_outline_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, ordinary_text_is_skimmed_as_it_is_parsed, ordinary);
    ADD_TABLE_TEST(tests, unusual_text_is_left_to_the_parser, unusual);
}
