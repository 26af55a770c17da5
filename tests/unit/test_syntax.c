/* What is said about text that is not JSON, and where. */
#include "groups.h"

/* The @ is no part of the text: it marks where the problem must start. */
static const struct {
    const char *text, *message, *help;
} mistakes[] = {
    {"{'a': 1@ 'b': 2}", "a comma is missing", "type `,`"},
    {"[{}@ // one\n{}]", "a comma is missing", "type `,`"},
    {"[1@, ]", "no trailing comma after the last", "remove"},
    {"{}@,\n", "no trailing comma after the schema", "remove"},
    {"{} @// end", "comment after the end", "move the comment"},
    {"{@“a”: 1}", "typographic quotes", "straight"},
    {"{'a@”: 1}\n", "typographic quotes", "straight"},
    {"{'a':@\u00A01}", "no-break space", "ordinary space"},
    {"[@\u200B]", "invisible", "delete"},
    {"[@\uFEFF]", "byte-order mark", "delete"},
    {"[@# one\n]", "does not start a comment", "//"},
    {"[@/* one ]", "never ends", "*/"},
    {"[@None]", "`None` is not a JSON value", "write null"},
    {"[@True]", "`True` is not a JSON value", "write true"},
    {"[@007]", "`007` is not a JSON number", "leading zero"},
    {"[@5L]", "`5L` is not a JSON number", "suffix"},
    {"[@string]", "`string` is not in quotes", "\"string\""},
    {"{@name: 1}", "`name` is not in quotes", "\"name\""},
    {"{'a' @1}", "expected `:` after the key, found `1`", "\"key\": value"},
    {"{'a': @}", "expected a value, found `}`", "add what is missing"},
    {"{'a': 1,@, 'b': 2}", "expected a key in quotes", "remove this `,`"},
    {"{'a': [1@}", "expected `,` or `]`, found `}`", "close the array"},
    {"[{'a': 1@]", "expected `,` or `}`, found `]`", "close the object"},
    {"['a'@: 1]", "found `:`", "missing before this key"},
    {"{'a': 'b' @: 1}", "found `:`", "lacks its `{`"},
    {"{'doc': 'the '@best' one'}", "found `b`", "\\\""},
    {"{}@}", "expected the end of the file", "remove this bracket"},
    {"{} @{}", "expected the end of the file", "one schema"},
    {"[@\x01]", "found U+0001", "remove"},
    {"{'a': [1@\n", "ends in the middle", "`]`"},
    {"{'a': 1@", "ends in the middle", "`}`"},
    {"['C:@\\data']", "no such escape", "\\\\"},
    {"['@\\u12']", "no such escape", "\\\\"},
    {"[@'one\ntwo']", "does not end on its line", "\\n"},
    {"['a@\tb']", "cannot hold a tab", "\\t"},
    {"['a@\x07']", "control character", "delete"},
    {"@", "the file is empty", "a schema starts"},
    {"@// soon\n", "the file is empty", "a schema starts"},
    {"{\n@<<<<<<< HEAD\n'a': 1\n=======\n}", "merge-conflict", "keep one side"},
    {"/** A */ @protocol A {}", "Avro IDL", "ends in .avdl"},
    {"@Obj\x01\x04", "Avro data file", "avrolint diff"},
    {"@version https://git-lfs.github.com/spec/v1", "Git LFS", "untrack"},
    {"@<!DOCTYPE html>", "HTML", "login"},
    {"@{\\rtf1 a}", "rich-text", "plain text"},
    {"@```json\n{}\n```", "code fence", "remove"},
};

START_TEST(mistake_is_named_at_its_place)
{
    const char *marked = mistakes[_i].text;
    const struct source *source = source_of(text_replace(arena, marked, "@", ""));
    ck_assert_msg(source->is_invalid && source->problems.count == 1, "%s", marked);
    assert_holds(source->problems.items[0]->message, mistakes[_i].message);
    assert_holds(source->problems.items[0]->help, mistakes[_i].help);
    ck_assert_uint_eq(source->problems.items[0]->span.start, strcspn(marked, "@"));
}
END_TEST

START_TEST(single_quotes_are_named)
{
    const struct source *source = source_of_bytes(bytes_of("{'a': 1}"));
    ck_assert(source->is_invalid);
    assert_holds(source->problems.items[0]->message, "double quotes");
}
END_TEST

static const char *const beyond_strict_json[] = {
    "// licence\n{}", "{/* a */ 'a' /**/ : // b\r\n 1}",  "['\\ud800']",
    "{}\r\n\x1a",     "[123456789012345678901234567890]", "[1e999]",
};

START_TEST(what_java_accepts_is_accepted)
{
    const struct source *source = source_of(beyond_strict_json[_i]);
    ck_assert(source->root && source->problems.count == 0);
}
END_TEST

START_TEST(all_comma_mistakes_are_found_in_one_run)
{
    const struct source *source = source_of("{'a': [1 2,] 'b': 3,}");
    ck_assert_uint_eq(source->problems.count, 4);
    ck_assert(source->is_guessed);
    ck_assert_str_eq(written(source->root), json("{'a': [1, 2], 'b': 3}"));
}
END_TEST

START_TEST(no_comma_is_mended_before_a_worse_mistake)
{
    const struct source *source = source_of("[1 2, oops]");
    ck_assert_uint_eq(source->problems.count, 2);
    ck_assert_ptr_null(source->problems.items[0]->replacement);
}
END_TEST

static struct bytes nested(size_t depth)
{
    struct buffer text = {.arena = arena};
    buffer_repeat(&text, '[', depth);
    buffer_repeat(&text, ']', depth);
    return buffer_bytes(&text);
}

START_TEST(depth_has_a_limit)
{
    struct error error;
    ck_assert_ptr_nonnull(source_of_bytes(nested(MAX_JSON_DEPTH))->root);
    ck_assert_ptr_null(source_parse(arena, "deep", "/deep", nested(MAX_JSON_DEPTH + 1), &error));
    assert_holds(error.message, "deep:1:1001: the JSON is nested deeper");
}
END_TEST

void add_syntax_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, mistake_is_named_at_its_place, mistakes);
    tcase_add_test(tests, single_quotes_are_named);
    ADD_TABLE_TEST(tests, what_java_accepts_is_accepted, beyond_strict_json);
    tcase_add_test(tests, all_comma_mistakes_are_found_in_one_run);
    tcase_add_test(tests, no_comma_is_mended_before_a_worse_mistake);
    tcase_add_test(tests, depth_has_a_limit);
}
