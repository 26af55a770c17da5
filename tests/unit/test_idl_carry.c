/* Changes to a file's JSON form, carried back into its IDL. */
#include "groups.h"
#include "random_schema.h"

#include "schema/schema.h"
#include "syntax/idl/idl.h"

enum {
    SEEDS = 150
};

static const struct schema *idl_schema(const char *text)
{
    struct error error;
    struct source *source = source_parse(arena, "a.avdl", "/a.avdl", bytes_of(text), &error);
    ck_assert_msg(source && source->form, "cannot parse %s", text);
    return schema_parse(source);
}

/* The IDL, a part of its JSON form, what replaces that part, and the IDL that results. */
static const char *const changes[][4] = {
    {"record R { int a; } // r", "'type': 'int'", "'type': ['null', 'int'], 'default': null",
     "record R { int? a = null; } // r"},
    {"record R { union {null, long} b; int a; }", "'type': 'int'", "'type': ['null', 'int']",
     "record R { union {null, long} b; union {null, int} a; }"},
    {"record R { array<int>a; }", "{ 'type': 'array', 'items': 'int' }",
     "['null', " ARRAY("'int'") "]", "record R { union { null, array<int> }a; }"},
    {"record R { int@x(1) a; }", ", 'x': 1", "", "record R { int a; }"},
    {"record R { int? a; }", "'name': 'a'", "'name': 'a', 'default': 1",
     "record R { union { null, int } a = 1; }"},
    {"record R { union { int, /* n */ null } a; }", "'int', 'null'", "'null', 'int'",
     "record R { union {  /* n */ null, int } a; }"},
    {"record R { long @logicalType('timestamp-millis') a = 0x10; }",
     "'long', 'default': 16, 'logicalType': 'timestamp-millis'",
     LOGICAL("long", "timestamp-millis") ", 'default': 16", "record R { timestamp_ms a = 0x10; }"},
    {"record R { int a = 1; }", "'a', 'type': 'int', 'default': 1",
     "'error', 'type': 'int', 'aliases': ['a']", "record R { int @aliases(['a']) `error`; }"},
    {"record R {\r\n\tint a; // one\r\n}", "'int' }",
     "'int' }, {'name': 'b', 'type': 'int', 'doc': 'B'}",
     "record R {\r\n\tint a; // one\r\n\t/** B */\r\n\tint b;\r\n}"},
    {"record R {\n  int a;\n\n  /** B */\n  long b;\n}",
     ", { 'name': 'b', 'type': 'long', 'doc': 'B' }", "", "record R {\n  int a;\n}"},
    {"record R {\n  int a, b;\n}", "'name': 'b'", "'name': 'b', 'default': 0",
     "record R {\n  int a;\n  int b = 0;\n}"},
    {"record R {\n  int a, /* cents */ b;\n}", "'name': 'b'", "'name': 'b', 'default': 0",
     "record R {\n  int a;\n  /* cents */ int b = 0;\n}"},
    {"record R {\n  int a, // euros\n    /** B */ b /* cents */;\n}", "'name': 'b'",
     "'name': 'b', 'default': 0",
     "record R {\n  int a; // euros\n  /** B */\n  int b = 0; /* cents */\n}"},
    {"record R { int a, b // last\n; }", "'name': 'b'", "'name': 'b', 'default': 0",
     "record R { int a; int b = 0; // last\n }"},
    {"record R { string a = '/*', /** lost? */ /** B */ b; }", "'name': 'b'", "'name': 'c'",
     "record R { string a = '/*'; /* * lost? */ /** B */ string c; }"},
    {"record R { array</* cents */ int> a /* none */ = []; }",
     "{ 'type': 'array', 'items': 'int' }, 'default': [ ]", "'int'",
     "record R { int /* cents */ a /* none */; }"},
    {"enum E {\n  A, // a\n  B // b\n}", "'B' ]", "'B', 'C', 'D' ], 'default': 'A'",
     "enum E {\n  A, // a\n  B, // b\n  C,\n  D\n} = A;"},
    {"enum E { A, /** b */ @x(1) B } = A;", ", 'B' ], 'default': 'A'", "]", "enum E { A }"},
    {"/** F */\nfixed F(4);", "'size': 4", "'size': 8, 'aliases': ['G']",
     "/** F */\n@aliases(['G'])\nfixed F(8);"},
    {"fixed F(4);", "'size': 4", "'size': 4, 'items': 1, 'values': 2, 'x': 3", "@x(3) fixed F(4);"},
    {"record R { int a; }", "'type': 'int'",
     "'type': {'type': 'fixed', 'name': 'F', 'size': 4, 'items': 1, 'values': 2}",
     "fixed F(4);\n\nrecord R { F a; }"},
    {"protocol P {\n    record R {\n        int a;\n    }\n}", "'type': 'int'",
     "'type': " RECORD("S", FIELD("e", ENUM("E", "'A'"))),
     "protocol P {\n    enum E {\n        A\n    }\n\n    record S {\n        E e;\n    }\n\n"
     "    record R {\n        S a;\n    }\n}"},
    {"namespace a; record R {}", "'namespace': 'a'", "'namespace': 'b.c'",
     "namespace b.c; record R {}"},
    {"/** P */\nprotocol P {}", "'protocol': 'P'", "'protocol': 'P', 'namespace': 'a'",
     "/** P */\n@namespace('a')\nprotocol P {}"},
    {"protocol P { void f(array<A?> a); }", "'A'", "'b.B'",
     "protocol P { void f(array<b.B?> a); }"},
    {"record R { map<float> a; }", "'name': 'a'", "'name': 'a', 'default': {'NaN': 'NaN'}",
     "record R { map<float> a = {'NaN': NaN}; }"},
    {"record R { double a = NaN; }", "'name': 'a'", "'name': 'b'", "record R { double b = NaN; }"},
};

START_TEST(a_change_keeps_the_authors_style)
{
    const struct source *source = idl_schema(json(changes[_i][0]))->source;
    const char *part = json(changes[_i][1]);
    assert_holds(source->text.data, part);
    uint32_t start = (uint32_t)(strstr(source->text.data, part) - source->text.data);
    edit_list edits = {0};
    edit_replace(&(struct editor){arena, source, &edits},
                 (struct span){start, start + (uint32_t)strlen(part)}, json(changes[_i][2]));

    struct bytes whole = carry_text(arena, source, edits_apply(arena, source->text, &edits));
    ck_assert_pstr_eq(whole.data, json(changes[_i][3]));
    ck_assert(carry_edits(arena, source, &edits));
    ck_assert_str_eq(edits_apply(arena, source_written_text(source), &edits).data, whole.data);
}
END_TEST

START_TEST(what_idl_cannot_say_is_refused)
{
    const struct source *source = idl_schema("record R { int a; }")->source;
    const char *changed =
        text_replace(arena, source->text.data, "\"int\"", json("'int', 'two words': 1"));
    ck_assert_ptr_null(carry_text(arena, source, bytes_of(changed)).data);
}
END_TEST

/* NULL if the schema needs what IDL lacks, such as an empty union. */
static const char *as_idl(const char *schema)
{
    struct idl_writer writer = idl_writer_for(arena, idl_schema("record R {}")->source);
    writer.line_break = "\n";
    writer.indent = "  ";
    struct buffer text = {.arena = arena};
    buffer_printf(&text, "schema %s;\n", idl_type(&writer, source_of(schema)->root, NULL));
    for (size_t i = 0; i < writer.hoisted.count; i++)
        buffer_printf(&text, "%s\n", writer.hoisted.items[i]);
    return writer.has_failed ? NULL : buffer_text(&text);
}

START_TEST(one_random_schema_can_be_carried_into_another)
{
    size_t tried = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const char *wanted = random_schema(seed, 2);
        const char *old_text = as_idl(random_schema(seed, 1));
        const char *new_text = as_idl(wanted);
        if (!old_text || !new_text)
            continue;
        tried++;
        struct bytes carried =
            carry_text(arena, idl_schema(old_text)->source, idl_schema(new_text)->source->text);
        ck_assert_msg(carried.data && schemas_equal(arena, idl_schema(carried.data)->root,
                                                    valid_schema_of(wanted)->root),
                      "%s\nbecame\n%s\nand not\n%s", old_text, carried.data, wanted);
    }
    ck_assert_uint_gt(tried, SEEDS / 2);
}
END_TEST

void add_idl_carry_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_change_keeps_the_authors_style, changes);
    tcase_add_test(tests, what_idl_cannot_say_is_refused);
    tcase_add_test(tests, one_random_schema_can_be_carried_into_another);
}
