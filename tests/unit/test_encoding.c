/* The encodings that schemas are saved in. */
#include "groups.h"

#define BYTES(literal) literal, sizeof(literal) - 1

/* Each is the JSON string "ñ😀". */
static const struct {
    const char *name;
    struct bytes bytes;
} saved[] = {
    {"UTF-8", {BYTES("\"ñ😀\"")}},
    {"UTF-8", {BYTES("\xEF\xBB\xBF\"ñ😀\"")}},
    {"UTF-16LE", {BYTES("\xFF\xFE\"\0\xF1\0\x3D\xD8\0\xDE\"\0")}},
    {"UTF-16BE", {BYTES("\xFE\xFF\0\"\0\xF1\xD8\x3D\xDE\0\0\"")}},
    {"UTF-32LE", {BYTES("\xFF\xFE\0\0\"\0\0\0\xF1\0\0\0\0\xF6\x01\0\"\0\0\0")}},
    {"UTF-32BE", {BYTES("\0\0\xFE\xFF\0\0\0\"\0\0\0\xF1\0\x01\xF6\0\0\0\0\"")}},
};

static void assert_encodes_back(const struct source *source, struct bytes original)
{
    struct bytes again = encoding_encode(arena, source->encoding, source->text);
    ck_assert_uint_eq(again.length, original.length);
    ck_assert_mem_eq(again.data, original.data, original.length);
}

START_TEST(unicode_is_read_and_written_back)
{
    const struct source *source = source_of_bytes(saved[_i].bytes);
    ck_assert_str_eq(source->encoding.charset.name, saved[_i].name);
    ck_assert_uint_eq(source->problems.count, 0);
    ck_assert_pstr_eq(node_string(source->root), "ñ😀");
    assert_encodes_back(source, saved[_i].bytes);
}
END_TEST

START_TEST(latin1_is_named_and_still_read)
{
    struct bytes bytes = bytes_of("\"a\xF1o\"");
    const struct source *source = source_of_bytes(bytes);
    ck_assert_uint_eq(source->problems.count, 1);
    assert_holds(source->problems.items[0]->message, "Latin-1");
    ck_assert_uint_eq(source->problems.items[0]->span.start, 2);
    ck_assert_pstr_eq(node_string(source->root), "a\uFFFDo");
}
END_TEST

static const struct bytes broken[] = {
    {BYTES("\xFF\xFE[\0\"\0\x3D\xD8\"\0,\0]\0")},
    {BYTES("\xFF\xFE[\0\"\0\0\xDE\"\0,\0]\0")},
    {BYTES("\xFF\xFE\0\0[\0\0\0\"\0\0\0\0\0\x11\0\"\0\0\0,\0\0\0]\0\0\0")},
};

/* Writing the file back would replace the broken character. */
START_TEST(broken_unicode_is_reported_and_never_repaired)
{
    const struct source *source = source_of_bytes(broken[_i]);
    ck_assert_uint_eq(source->problems.count, 2);
    assert_holds(source->problems.items[0]->message, "trailing comma");
    ck_assert_ptr_null(source->problems.items[0]->replacement);
    assert_holds(source->problems.items[1]->message, "is broken here");
    ck_assert_uint_eq(source->problems.items[1]->span.start, 2);
}
END_TEST

static const struct bytes unmarked[] = {
    {BYTES("{\0}\0")},
    {BYTES("\0{\0}")},
    {BYTES("\"\0i\0n\0t\0\"\0")},
};

START_TEST(a_missing_mark_is_named)
{
    const struct source *source = source_of_bytes(unmarked[_i]);
    ck_assert_uint_eq(source->problems.count, 1);
    assert_holds(source->problems.items[0]->message, "UTF-16 without a byte-order mark");
}
END_TEST

void add_encoding_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, unicode_is_read_and_written_back, saved);
    tcase_add_test(tests, latin1_is_named_and_still_read);
    ADD_TABLE_TEST(tests, broken_unicode_is_reported_and_never_repaired, broken);
    ADD_TABLE_TEST(tests, a_missing_mark_is_named, unmarked);
}
