/* UTF-8, text for messages, and spelling. */
#include "groups.h"

#include "base/base.h"

START_TEST(characters_survive_utf8)
{
    static const uint32_t edges[] = {1,      0x7F,   0x80,   0x7FF,   0x800,
                                     0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF};
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        utf8_append(&text, edges[i]);
    const char *at = buffer_text(&text);
    ck_assert_uint_eq(utf8_count(at, text.length), COUNT_OF(edges));
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        ck_assert_uint_eq(utf8_next(&at), edges[i]);
}
END_TEST

/* Latin-1, a stray continuation, overlong forms, a surrogate, too high, and cut short. */
static const char *const not_utf8[] = {
    "\xF1o", "\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82",
};

START_TEST(bad_utf8_is_found_and_replaced)
{
    const char *text = arena_printf(arena, "0123456789ñ%s", not_utf8[_i]);
    ck_assert_uint_eq(utf8_valid_prefix(text, strlen(text)), 12);
    const char *repaired = utf8_repair(arena, text);
    ck_assert(text_starts_with(repaired, "0123456789ñ\uFFFD"));
    ck_assert_uint_eq(utf8_valid_prefix(repaired, strlen(repaired)), strlen(repaired));
}
END_TEST

START_TEST(ascii_of_any_length_may_come_first)
{
    size_t blanks = (size_t)_i;
    const char *text = arena_printf(arena, "%*sñ%*s\x80%20s", _i, "", _i, "", "");
    size_t valid = blanks + strlen("ñ") + blanks;
    ck_assert_uint_eq(utf8_valid_prefix(text, strlen(text)), valid);
    ck_assert_uint_eq(utf8_valid_prefix(text, blanks), blanks);
    ck_assert_uint_eq(utf8_count(text, valid), blanks + 1 + blanks);
}
END_TEST

START_TEST(a_format_gives_the_whole_text_at_any_length)
{
    const char *blanks = arena_printf(arena, "%*s", _i, "");
    ck_assert_uint_eq(strlen(blanks), (size_t)_i);
    struct buffer text = {.arena = arena};
    buffer_printf(&text, "<%s%s>", blanks, "%d");
    ck_assert_str_eq(buffer_text(&text), arena_printf(arena, "<%s%%d%c", blanks, '>'));
    ck_assert_str_eq(buffer_text(&text), arena_printf(arena, "<%s%s>", blanks, "%d"));
    ck_assert_str_eq(buffer_text(&text) + 1 + _i, "%d>");
}
END_TEST

START_TEST(clipping_keeps_both_ends_and_whole_characters)
{
    struct buffer text = {.arena = arena};
    for (int i = 0; i < 200; i++)
        buffer_puts(&text, "ñ");
    const char *clipped = text_clip(arena, arena_printf(arena, "<%s>", buffer_text(&text)));
    ck_assert(text_starts_with(clipped, "<ñ") && text_ends_with(clipped, "ñ>"));
    assert_holds(clipped, "ñ…ñ");
    ck_assert_uint_eq(utf8_valid_prefix(clipped, strlen(clipped)), strlen(clipped));
    ck_assert_str_eq(text_clip(arena, "año"), "año");
}
END_TEST

static const char *const enumerations[][2] = {
    {"a", "`a`"},
    {"a b", "`a` and `b`"},
    {"a b c d e", "`a`, `b`, `c`, `d` and `e`"},
    {"a b c d e f", "`a`, `b`, `c`, `d` and 2 more"},
};

START_TEST(words_are_enumerated)
{
    string_list words = text_split(arena, enumerations[_i][0], ' ');
    ck_assert_str_eq(text_enumerate(arena, &words), enumerations[_i][1]);
    ck_assert_str_eq(text_join(arena, &words, " "), enumerations[_i][0]);
}
END_TEST

START_TEST(controls_are_spelled_out)
{
    struct buffer text = {.arena = arena};
    buffer_put_visible(&text, "año\x1b[2J\n\xFF\xC2\x9B");
    ck_assert_str_eq(buffer_text(&text), "año\\x1b[2J\\x0a\\xff\\u009b");
    text.length = 0;
    buffer_put_lines_visible(&text, bytes_of("\ta\x07\r\nb"));
    ck_assert_str_eq(buffer_text(&text), "\ta\\x07\nb");
}
END_TEST

START_TEST(shell_words_are_quoted_only_if_need_be)
{
    ck_assert_str_eq(shell_quote(arena, "origin/release-1.2"), "origin/release-1.2");
    ck_assert_str_eq(shell_quote(arena, ""), "''");
    ck_assert_str_eq(shell_quote(arena, "it's"), "\"it's\"");
    ck_assert_str_eq(shell_quote(arena, "it’s"), "\"it’s\"");
    ck_assert_str_eq(shell_quote(arena, "@a"), "'@a'");
    ck_assert_str_eq(shell_quote(arena, "a,b"), "'a,b'");
    ck_assert_str_eq(shell_quote(arena, "it's $5"), "'it'\\''s $5'");
}
END_TEST

static const char *const slips[][2] = {
    {"defualt", "default"},
    {"Default", "default"},
    {"logical_type", "logicalType"},
    {"docs", "doc"},
    {"alias", "aliases"},
    {"description", NULL},
    {"id", NULL},
    {"", NULL},
};

START_TEST(slips_find_the_word_meant)
{
    static const char *const keys[] = {"default", "doc", "aliases", "logicalType", NULL};
    ck_assert_pstr_eq(suggest_among(slips[_i][0], keys), slips[_i][1]);
}
END_TEST

void add_text_tests(TCase *tests)
{
    tcase_add_test(tests, characters_survive_utf8);
    ADD_TABLE_TEST(tests, bad_utf8_is_found_and_replaced, not_utf8);
    tcase_add_loop_test(tests, ascii_of_any_length_may_come_first, 0, 35);
    tcase_add_loop_test(tests, a_format_gives_the_whole_text_at_any_length, 58, 62);
    tcase_add_loop_test(tests, a_format_gives_the_whole_text_at_any_length, 506, 514);
    tcase_add_test(tests, clipping_keeps_both_ends_and_whole_characters);
    ADD_TABLE_TEST(tests, words_are_enumerated, enumerations);
    tcase_add_test(tests, controls_are_spelled_out);
    tcase_add_test(tests, shell_words_are_quoted_only_if_need_be);
    ADD_TABLE_TEST(tests, slips_find_the_word_meant, slips);
}
