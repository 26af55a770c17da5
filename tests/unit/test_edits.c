/* Edits follow the layout around them, and spare comments. */
#include "groups.h"

#include "syntax/syntax.h"

static const char *edited(const struct editor *editor)
{
    return edits_apply(arena, editor->source->text, editor->edits).data;
}

/* A member "n" is added after the member "a", or first if there is none. */
static const char *const additions[][2] = {
    {"{}", "{'n': 0}"},
    {"{'b': 2}", "{'n': 0, 'b': 2}"},
    {"{'a': 1}", "{'a': 1, 'n': 0}"},
    {"{'a':1,'b':2}", "{'a':1,'n':0,'b':2}"},
    {"{ 'a' : 1 }", "{ 'a' : 1, 'n' : 0 }"},
    {"{\n  'b': 2\n}", "{\n  'n': 0,\n  'b': 2\n}"},
    {"{ // all\n  // two\n  'b': 2\n}", "{ // all\n  'n': 0,\n  // two\n  'b': 2\n}"},
    {"{\r\n\t'a': 1\r\n}", "{\r\n\t'a': 1,\r\n\t'n': 0\r\n}"},
    {"{\n  'a': 1 // one\n}", "{\n  'a': 1, // one\n  'n': 0\n}"},
    {"{\n  'a': 1, // one\n  'b': 2\n}", "{\n  'a': 1, // one\n  'n': 0,\n  'b': 2\n}"},
    {"{\n  'a': 1 /* one */\n}", "{\n  'a': 1, /* one */\n  'n': 0\n}"},
    {"{'a': 1 // }\n}", "{'a': 1, 'n': 0 // }\n}"},
    {"{'a': 1 /* , */, 'b': 2}", "{'a': 1 /* , */, 'n': 0, 'b': 2}"},
    {"{\n  'a': 1, 'b': 2,\n  'c': 3\n}", "{\n  'a': 1, 'n': 0, 'b': 2,\n  'c': 3\n}"},
    {"{ 'b': 2\n, 'a': 1\n}", "{ 'b': 2\n, 'a': 1, 'n': 0\n}"},
};

START_TEST(added_member_looks_like_its_neighbours)
{
    struct editor editor = {arena, source_of(additions[_i][0]), &(edit_list){0}};
    const struct node *object = editor.source->root;
    edit_add_child(&editor, object, node_get(object, "a"), "n", "0");
    ck_assert_str_eq(edited(&editor), json(additions[_i][1]));
}
END_TEST

/* All members are removed but those that start with k. */
static const char *const removals[][2] = {
    {"{'a': 1, 'k': 0}", "{'k': 0}"},
    {"{'k': 0, 'a': 1}", "{'k': 0}"},
    {"{'a':1,'b':2,'k':0,'c':3,'d':4}", "{'k':0}"},
    {"{\r\n\t'a': 1,\r\n\t'k': 0,\r\n\t'b': 2\r\n}", "{\r\n\t'k': 0\r\n}"},
    {"{'a': 1 /* one */, 'k': 0}", "{ /* one */'k': 0}"},
    {"{'k': 0, // zero\n'a': 1}", "{'k': 0 // zero\n}"},
    {"{\n  'k': 0, // zero\n  'a': 1\n}", "{\n  'k': 0 // zero\n}"},
    {"{\n 'k': 0, // zero\n 'a': 1,\n 'k2': 0\n}", "{\n 'k': 0, // zero\n 'k2': 0\n}"},
    {"{'k': 0, 'a': 1,\n 'k2': 0}", "{'k': 0,\n 'k2': 0}"},
    {"{'k': 0,\n 'a': 1, 'k2': 0}", "{'k': 0,\n 'k2': 0}"},
    {"{'k': 0, 'a': /* one */ 1}", "{'k': 0 /* one */ }"},
    {"{'a' // one\n: 1, 'k': 0}", "{ // one\n'k': 0}"},
};

START_TEST(removed_member_takes_its_comma_and_no_comment)
{
    struct editor editor = {arena, source_of(removals[_i][0]), &(edit_list){0}};
    VECTOR(const struct node *) removed = {0};
    FOR_EACH_CHILD (child, editor.source->root)
        if (*child->key->text != 'k')
            PUSH(arena, &removed, child);
    edit_remove_children(&editor, editor.source->root, removed.items, removed.count);
    ck_assert_str_eq(edited(&editor), json(removals[_i][1]));
}
END_TEST

static const char *const items[][2] = {
    {"[{'a':1,'b':2}]", "{'x':['y','z'],'o':[{'p':1}]}"},
    {"[{'a': 1}]", "{'x': ['y', 'z'], 'o': [{'p': 1}]}"},
    {"[\n  {'a': 1}\n]", "{'x': ['y', 'z'], 'o': [\n    {'p': 1}\n  ]}"},
    {"[\r\n\t{\r\n\t\t'a': 1\r\n\t}\r\n]",
     "{\r\n\t\t'x': ['y', 'z'],\r\n\t\t'o': [\r\n\t\t\t{\r\n\t\t\t\t'p': "
     "1\r\n\t\t\t}\r\n\t\t]\r\n\t}"},
};

START_TEST(new_item_is_laid_out_like_the_others)
{
    const struct source *source = source_of(items[_i][0]);
    const struct node *value = source_of("{'x': ['y', 'z'], 'o': [{'p': 1}]}")->root;
    ck_assert_str_eq(layout_as_item(source, source->root, value), json(items[_i][1]));
}
END_TEST

void add_edits_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, added_member_looks_like_its_neighbours, additions);
    ADD_TABLE_TEST(tests, removed_member_takes_its_comma_and_no_comment, removals);
    ADD_TABLE_TEST(tests, new_item_is_laid_out_like_the_others, items);
}
