/* IDL against the JSON that it stands for, and what is said of broken IDL. */
#include "groups.h"

#include "syntax/syntax.h"

static struct source *idl_source(const char *text)
{
    struct error error;
    struct source *source = source_parse(arena, "a.avdl", "/a.avdl", bytes_of(text), &error);
    ck_assert_msg(source != NULL, "%s", error.message);
    return source;
}

static const char *const fields[][2] = {
    {"string? a;", "{'name': 'a', 'type': ['null', 'string']}"},
    {"string? a = null;", "{'name': 'a', 'type': ['null', 'string'], 'default': null}"},
    {"string? a = 'x';", "{'name': 'a', 'type': ['string', 'null'], 'default': 'x'}"},
    {"int? a = 1, b;", "{'name': 'a', 'type': ['int', 'null'], 'default': 1}, "
                       "{'name': 'b', 'type': ['null', 'int']}"},
    {"union { int, null } a = null;", "{'name': 'a', 'type': ['int', 'null'], 'default': null}"},
    {"@t(1) int @f(2) a;", "{'name': 'a', 'type': {'type': 'int', 't': 1}, 'f': 2}"},
    {"@t(1) int? a;", "{'name': 'a', 'type': ['null', {'type': 'int', 't': 1}]}"},
    {"map<array<date?>> a;", "{'name': 'a', 'type': {'type': 'map', 'values': " ARRAY(
                                 "['null', " LOGICAL("int", "date") "]") "}}"},
    {"decimal(9) a;", FIELD("a", DECIMAL("9", "0"))},
    {"@logicalType('decimal') @precision(4) bytes a;", FIELD("a", DECIMAL("4", "0"))},
    {"int @order('IGNORE') `int`;", "{'name': 'int', 'type': 'int', 'order': 'ignore'}"},
    {"array<long> a = [010, 0x1F, -5L];", DEFAULTED("a", ARRAY("'long'"), "[8, 31, -5]")},
    {"array<double> a = [.5, 2d, +1.5f, 0x1p3, 1e3, -Infinity];",
     DEFAULTED("a", ARRAY("'double'"), "[0.5, 2.0, 1.5, 8.0, 1e3, '-Infinity']")},
    {"string a = '\\101\\u00e9\\ud83d\\ude00';", DEFAULTED("a", "'string'", "'Aé😀'")},
    {"/** one */ /** two */ // no\n int a, /** own */ b;",
     "{'name': 'a', 'type': 'int', 'doc': 'two'}, {'name': 'b', 'type': 'int', 'doc': 'own'}"},
    {"/**\r\n * a\r\n *   b\r\n */ int a;",
     "{'name': 'a', 'type': 'int', 'doc': 'a\\u000d\\u000a  b'}"},
    {"/** a\n    b\n      c */ int a;",
     "{'name': 'a', 'type': 'int', 'doc': 'a\\u000ab\\u000a  c'}"},
    {"int a; /**/", "{'name': 'a', 'type': 'int'}"},
};

START_TEST(a_field_means_its_json)
{
    const char *text = arena_printf(arena, "record R { %s }", json(fields[_i][0]));
    const struct schema *schema = schema_parse(idl_source(text));
    ck_assert_uint_eq(schema->source->problems.count, 0);
    ck_assert_str_eq(written(node_get(schema->named.items[0]->json, "fields")),
                     arena_printf(arena, "[%s]", json(fields[_i][1])));
}
END_TEST

static const char *const names[][2] = {
    {"namespace a.b; record R {}", "a.b.R"},
    {"protocol a.b.P { record R {} }", "a.b.R"},
    {"@namespace('a') protocol P { @namespace('b') record R {} }", "b.R"},
    {"@namespace('a') protocol P { @namespace('b') record c.R {} }", "c.R"},
    {"@namespace('a') protocol P { @namespace('') fixed R(1); }", "R"},
    {"namespace a.`error`; error record {}", "a.error.record"},
    {"protocol P { record record {} record read(); void f(int a = 1) oneway; }", "record"},
};

START_TEST(a_type_gets_its_namespace)
{
    const struct schema *schema = schema_parse(idl_source(json(names[_i][0])));
    ck_assert_uint_eq(schema->source->problems.count, 0);
    ck_assert_uint_eq(schema->named.count, 1);
    ck_assert_str_eq(schema->named.items[0]->name.full, names[_i][1]);
}
END_TEST

/* Each problem as LINE:COLUMN and the start of its message, with + if it has a repair. */
static const char *const mistakes[][4] = {
    {"record R {\n int a\n int b\n}", "+2:7 a semicolon is missing", "+3:7 a semicolon is missing"},
    {"record R {\n int a,\n int b;\n}", "+2:7 a declaration ends with a semicolon"},
    {"enum E { A, B, }", "+1:14 IDL allows no trailing comma"},
    {"enum E {\n A\n B\n};", "+2:3 a comma is missing", "+4:2 no semicolon follows"},
    {"enum E { A B }", "1:11 a comma is missing"},
    {"enum E { A = 1 } record R { int a }", "1:12 a symbol takes no value", "1:34 a semicolon"},
    {"record R { a: int; int[] b; array<int>? c; }", "1:13 expected a field's name, found `:`",
     "1:23 expected a field's name, found `[`", "1:39 expected a name after the type"},
    {"record R { union { int, string? } a; }", "1:25 a union cannot hold a type with `?`"},
    {"record R { union { null, int a; int b; }", "1:30 expected `,` or `}`"},
    {"record R { /**/ int a; /** b */ int b; }", "1:12 Avro Java takes `/**/`"},
    {"record R { # no\n int a; }", "1:12 `#` does not start a comment"},
    {"record R { string a = \"x;\n int b; int c; }", "1:23 this string does not end"},
    {"record R { int a = 08; E e = A; }", "1:20 `08` is not a number", "1:30 `A` is not a value"},
    {"record R { map<string, int> a; }", "1:22 a map takes only the type of its values"},
    {"protocol P {\n record A { int a;\n record B {}\n}", "3:2 a type cannot be defined inside"},
    {"protocol P { record A { int a; }", "1:12 this protocol is never closed"},
    {"protocol P { record A {} int a; }", "1:30 this field stands outside any record"},
    {"namespace a;\nprotocol P { record A {} }", "2:1 `protocol` cannot stand here"},
    {"recrod A {}\nrecord B { int }", "1:1 `recrod` does not start", "2:16 expected a field's"},
    {"import \"a.avdl\";", "1:8 an import must say what kind"},
    {"record R {}\x1A record S {}", "1:12 Avro Java ignores all that follows"},
    {"record R {\n @aliases([\"b\"]) int a; }", "2:2 `@aliases` is not allowed here"},
    {"record R { int a;\n  int a; }", "2:7 the field \"a\" is repeated"},
    {"record R { @x(1) union { int } a; }", "1:12 Avro ignores `@x` before a union"},
    {"protocol P { void f(); int f(); }", "1:28 the key \"f\" is repeated"},
    {"protocol P { int f() oneway; }", "1:14 a one-way message cannot return"},
    {"{\"type\": \"string\"}", "1:1 this is JSON"},
    {"record R {\n<<<<<<< ours\n}", "2:1 the file holds merge-conflict markers"},
    {" \n", "1:1 the file is empty"},
};

START_TEST(each_mistake_is_reported_once_where_it_is)
{
    struct source *source = idl_source(mistakes[_i][0]);
    if (!source->is_invalid)
        schema_parse(source);
    size_t count = 0;
    for (; count < source->problems.count; count++) {
        const struct problem *problem = source->problems.items[count];
        struct position at = source_position(source, problem->span.start);
        const char *said = arena_printf(arena, "%s%u:%u %s", problem->replacement ? "+" : "",
                                        at.line, at.column, problem->message);
        const char *wanted = count + 1 < COUNT_OF(mistakes[0]) ? mistakes[_i][count + 1] : NULL;
        ck_assert_msg(wanted && text_starts_with(said, wanted), "unexpected: %s", said);
        ck_assert(problem->help || problem->kind == PROBLEM_DUPLICATE_KEY);
    }
    ck_assert_msg(count + 1 == COUNT_OF(mistakes[0]) || !mistakes[_i][count + 1], "only %zu",
                  count);
}
END_TEST

static const char *repeated(const char *text, size_t count)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        buffer_puts(&out, text);
    return buffer_text(&out);
}

static void assert_past_limit(const char *text, const char *limit)
{
    struct error error;
    ck_assert_ptr_null(source_parse(arena, "a.avdl", "/a.avdl", bytes_of(text), &error));
    assert_holds(error.message, limit);
}

START_TEST(the_limits_of_json_hold)
{
    assert_past_limit(arena_printf(arena, "schema %s", repeated("array<", 1001)), "1,000 levels");
    assert_past_limit(arena_printf(arena, "@x(%s", repeated("[", 1001)), "1,000 levels");
    assert_past_limit(repeated("record R {", 1002), "1,000 levels");
    assert_past_limit(arena_printf(arena, "record R { @x(\"%s\") int %s z; }",
                                   repeated("x", 1 << 20), repeated("a, ", 20)),
                      "16 MiB");
}
END_TEST

void add_idl_syntax_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_field_means_its_json, fields);
    ADD_TABLE_TEST(tests, a_type_gets_its_namespace, names);
    ADD_TABLE_TEST(tests, each_mistake_is_reported_once_where_it_is, mistakes);
    tcase_add_test(tests, the_limits_of_json_hold);
}
