/* JSON values: repeated keys, numbers and digests. */
#include "groups.h"

/* Small objects and large ones are searched in different ways. */
static const int widths[] = {0, 40};

START_TEST(last_of_a_repeated_key_wins)
{
    struct buffer text = {.arena = arena};
    buffer_puts(&text, "{'a': 1, ");
    for (int i = 0; i < widths[_i]; i++)
        buffer_printf(&text, "'key%d': 0, ", i);
    buffer_puts(&text, "'\\u0061': 2}");
    const struct source *source = source_of(buffer_text(&text));
    ck_assert_str_eq(node_get(source->root, "a")->text, "2");
    ck_assert(!source->is_invalid && source->problems.count == 1);
    ck_assert_int_eq(source->problems.items[0]->kind, PROBLEM_DUPLICATE_KEY);
    ck_assert_uint_eq(source->problems.items[0]->earlier.start, 1);
}
END_TEST

START_TEST(a_key_goes_on_past_a_nul)
{
    struct buffer text = {.arena = arena};
    buffer_puts(&text, "{'a\\u0000x': 1, 'a\\u0000y': 1, 'a': 1, ");
    for (int i = 0; i < widths[_i]; i++)
        buffer_printf(&text, "'key%d': 0, ", i);
    buffer_puts(&text, "'a\\u0000x': 2}");
    const struct source *source = source_of(buffer_text(&text));
    ck_assert_uint_eq(source->problems.count, 1);
    ck_assert(source->root->first->is_shadowed);
}
END_TEST

static const struct {
    const char *text;
    bool is_int, is_long;
} numbers[] = {
    {"2147483647", true, true},
    {"-2147483648", true, true},
    {"2147483648", false, true},
    {"-9223372036854775808", false, true},
    {"9223372036854775808", false, false},
    {"1.0", false, false},
    {"1e2", false, false},
    {"'1'", false, false},
};

START_TEST(whole_numbers_have_ranges)
{
    const struct node *node = source_of(numbers[_i].text)->root;
    int32_t narrow;
    int64_t wide;
    ck_assert_int_eq(node_int(node, &narrow), numbers[_i].is_int);
    ck_assert_int_eq(node_long(node, &wide), numbers[_i].is_long);
}
END_TEST

static const struct {
    const char *left, *right;
    bool is_same;
} values[] = {
    {"{'a': 1, 'b': 2}", "{ 'b':2, /**/ 'a':1 }", true},
    {"{'a': 0, 'a': 1}", "{'a': 1}", true},
    {"1.50", "15e-1", true},
    {"'ñ'", "'\\u00f1'", true},
    {"{'a': 1, 'b': 2}", "{'a': 2, 'b': 1}", false},
    {"[1, 2]", "[2, 1]", false},
    {"null", "'null'", false},
    {"[]", "{}", false},
    {"'a\\u0000b'", "'a\\u0000c'", false},
    {"9007199254740993", "9007199254740992", false},
};

START_TEST(digest_follows_the_value)
{
    ck_assert_int_eq(node_digest(source_of(values[_i].left)->root) ==
                         node_digest(source_of(values[_i].right)->root),
                     values[_i].is_same);
}
END_TEST

void add_nodes_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, last_of_a_repeated_key_wins, widths);
    ADD_TABLE_TEST(tests, a_key_goes_on_past_a_nul, widths);
    ADD_TABLE_TEST(tests, whole_numbers_have_ranges, numbers);
    ADD_TABLE_TEST(tests, digest_follows_the_value, values);
}
