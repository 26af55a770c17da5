#include "syntax/json/json.h"

static const struct stray {
    uint32_t first, last;
    const char *message;
    const char *help;
} strays[] = {
    {0x2018, 0x201F, "typographic quotes are not JSON",
     "replace each of “ ” ‘ ’ with a straight \"; word processors and chats put them in"},
    {'\'', '\'', "JSON strings take double quotes", "replace each ' around a string with \""},
    {0xA0, 0xA0, "a no-break space (U+00A0) is not white space in JSON",
     "replace each with an ordinary space; web pages put them in"},
    {0x2000, 0x200F, "an invisible Unicode space is not white space in JSON", "delete it"},
    {0xFEFF, 0xFEFF, "a byte-order mark (U+FEFF) is allowed only at the very start", "delete it"},
    {'#', '#', "`#` does not start a comment in a schema", "write // or /* */"},
};

static struct problem *report(struct source *source, const char *start, const char *end,
                              const char *message, const char *help)
{
    struct span span = {(uint32_t)(start - source->text.data), (uint32_t)(end - source->text.data)};
    struct problem *problem = source_add_problem(source, PROBLEM_JSON, span, "%s", message);
    problem->help = help;
    return problem;
}

static bool report_stray(struct source *source, const char *at)
{
    const char *end = at;
    uint32_t character = utf8_next(&end);
    for (size_t i = 0; i < COUNT_OF(strays); i++)
        if (character >= strays[i].first && character <= strays[i].last)
            return report(source, at, end, strays[i].message, strays[i].help);
    if (text_starts_with(at, "/*"))
        return report(source, at, at + 2, "this comment never ends", "close it with */");
    return false;
}

static const char *literal_meant(const char *word)
{
    static const char *const spellings[][2] = {
        {"null", "null"}, {"none", "null"}, {"nil", "null"}, {"true", "true"}, {"false", "false"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (text_equal_caseless(word, spellings[i][0]))
            return spellings[i][1];
    return NULL;
}

static void report_bare_word(struct source *source, const char *at, enum expectation expected)
{
    struct arena *arena = source->arena;
    const char *end = scan_word(at);
    const char *word = text_clip(arena, arena_copy(arena, at, (size_t)(end - at)));
    const char *literal = expected == EXPECT_VALUE ? literal_meant(word) : NULL;
    if (literal)
        report(source, at, end, arena_printf(arena, "`%s` is not a JSON value", word),
               arena_printf(arena, "write %s", literal));
    else if (expected == EXPECT_VALUE && !is_letter(*at) && *at != '_')
        report(source, at, end, arena_printf(arena, "`%s` is not a JSON number", word),
               "write numbers like 7, -0.5 or 1e3: no leading zero, plus sign or suffix");
    else
        report(source, at, end, arena_printf(arena, "`%s` is not in quotes", word),
               arena_printf(arena, "write \"%s\"", word));
}

static const char *expected_text(enum expectation expected, bool in_array)
{
    static const char *const texts[] = {
        [EXPECT_VALUE] = "a value",           [EXPECT_KEY] = "a key in quotes",
        [EXPECT_COLON] = "`:` after the key", [EXPECT_SEPARATOR] = "`,` or `}`",
        [EXPECT_END] = "the end of the file",
    };
    return expected == EXPECT_SEPARATOR && in_array ? "`,` or `]`" : texts[expected];
}

static const char *likely_cause(const char *at, enum expectation expected, bool in_array)
{
    if (expected == EXPECT_END)
        return is_one_of(*at, "}]")
                   ? "remove this bracket, or add the opening one that it lacks"
                   : "a file holds one schema: put several in an array [ ], or look for a `}` that "
                     "closes this one too early";
    if (expected == EXPECT_COLON)
        return "write \"key\": value";
    if (expected == EXPECT_SEPARATOR && at[-1] == '"' && !is_one_of(*at, ":}]"))
        return "write a quote inside a string as \\\"";
    if (expected == EXPECT_SEPARATOR && *at == ':')
        return in_array ? "a `]` or a `{` is missing before this key" : "a value lacks its `{`";
    if (expected == EXPECT_SEPARATOR || *at == '{')
        return in_array ? "close the array with `]` first, or remove what is left over"
                        : "close the object with `}` first, or remove what is left over";
    return *at == ',' && expected == EXPECT_KEY
               ? "remove this `,`"
               : "add what is missing, or remove what is left over";
}

static struct problem *report_early_end(struct source *source, const char *at, bool in_array)
{
    while (at > source->text.data && is_one_of(at[-1], " \t\r\n"))
        at--;
    return report(source, at, at, "the file ends in the middle of the schema",
                  in_array ? "add the missing `]`, and what follows it"
                           : "add the missing `}`; was the file cut short?");
}

static struct problem *report_unexpected(struct source *source, const char *at,
                                         enum expectation expected, bool in_array)
{
    const char *end = at;
    uint32_t character = utf8_next(&end);
    const char *found = character > ' ' && character < 0x7F
                            ? arena_printf(source->arena, "`%c`", *at)
                            : arena_printf(source->arena, "U+%04X", (unsigned)character);
    return report(source, at, end,
                  arena_printf(source->arena, "expected %s, found %s",
                               expected_text(expected, in_array), found),
                  likely_cause(at, expected, in_array));
}

void report_syntax_error(struct source *source, const char *at, enum expectation expected,
                         const struct node *open)
{
    if (report_stray(source, at))
        return;
    if (expected <= EXPECT_KEY && scan_word(at) > at) {
        report_bare_word(source, at, expected);
        return;
    }
    bool in_array = node_is(open, NODE_ARRAY);
    struct problem *problem = at == source->text.data + source->text.length
                                  ? report_early_end(source, at, in_array)
                                  : report_unexpected(source, at, expected, in_array);
    if (open && (!*at || is_one_of(*at, "{}]")))
        problem->earlier = open->span;
}

void report_bad_string(struct source *source, const char *quote, const char *at)
{
    const char *typographic = strstr(quote, "”");
    if (*at == '\\')
        report(source, at, at + 1, "JSON has no such escape", "write a backslash as \\\\");
    else if (typographic && typographic < at)
        report_stray(source, typographic);
    else if (*at == '\n' || *at == '\r' || at == source->text.data + source->text.length)
        report(source, quote, at, "this string does not end on its line",
               "add the closing \", or join the lines: a line break in a string is written \\n");
    else
        report(source, at, at + 1,
               *at == '\t' ? "a JSON string cannot hold a tab"
                           : "a JSON string cannot hold a control character",
               *at == '\t' ? "write it as \\t, or use spaces" : "delete it");
}
