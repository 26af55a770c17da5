/* Lines, columns and excerpts. */
#include "groups.h"

#include "base/base.h"

static const struct {
    const char *text;
    unsigned line, column;
} places[] = {
    {"7", 1, 1},          {"[\n  7]", 2, 3},   {"[\r\n\r\n\t7]", 3, 2},  {"[\r\r 7]", 3, 2},
    {"['ñ€😀', 7]", 1, 9}, {"\uFEFF[7]", 1, 2}, {"[/* a\n b */7]", 2, 6},
};

START_TEST(columns_count_characters)
{
    const struct source *source = source_of(places[_i].text);
    struct position at = source_position(source, (uint32_t)strcspn(source->text.data, "7"));
    ck_assert_uint_eq(at.line, places[_i].line);
    ck_assert_uint_eq(at.column, places[_i].column);
}
END_TEST

/* Long enough that lines and characters straddle the index's checkpoints. */
START_TEST(every_position_of_a_long_text_is_right)
{
    struct buffer text = {.arena = arena};
    for (unsigned line = 0; line < 60; line++) {
        buffer_puts(&text, "//");
        for (unsigned i = 0; i < line * 3; i++)
            buffer_puts(&text, "€");
        buffer_putc(&text, '\n');
    }
    const struct source *source = source_of_bytes(buffer_bytes(&text));
    struct position expected = {1, 1};
    for (const char *at = source->text.data; *at;) {
        struct position found = source_position(source, (uint32_t)(at - source->text.data));
        ck_assert(found.line == expected.line && found.column == expected.column);
        expected = utf8_next(&at) == '\n' ? (struct position){expected.line + 1, 1}
                                          : (struct position){expected.line, expected.column + 1};
    }
}
END_TEST

START_TEST(excerpt_is_the_first_line_of_the_span)
{
    const struct source *source = source_of("{\r\n 'a': [1,\r\n 2]}");
    struct excerpt excerpt = source_excerpt(arena, source, source->root->first->span);
    ck_assert_str_eq(excerpt.before, " \"a\": ");
    ck_assert_str_eq(excerpt.marked, "[1,");
    ck_assert_str_eq(excerpt.after, "");
}
END_TEST

START_TEST(long_line_is_cut_to_a_window)
{
    const struct source *source = source_of(arena_printf(arena, "[%500s'año'%500s]", "", ""));
    struct excerpt excerpt = source_excerpt(arena, source, source->root->first->span);
    ck_assert_str_eq(excerpt.marked, "\"año\"");
    ck_assert(text_starts_with(excerpt.before, "… ") && text_ends_with(excerpt.after, " …"));
    ck_assert_uint_lt(strlen(excerpt.before) + strlen(excerpt.after), 120);
}
END_TEST

void add_positions_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, columns_count_characters, places);
    tcase_add_test(tests, every_position_of_a_long_text_is_right);
    tcase_add_test(tests, excerpt_is_the_first_line_of_the_span);
    tcase_add_test(tests, long_line_is_cut_to_a_window);
}
