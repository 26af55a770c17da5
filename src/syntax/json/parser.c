/* JSON, as Avro Java reads it. */
#include "syntax/json/json.h"

#include <ctype.h>
#include <jansson.h>

/* ---- Tokens. */

enum {
    UNICODE_ESCAPE_LENGTH = 6
};

static const char *skip_comment(const char *at)
{
    if (at[1] == '/')
        return at + strcspn(at, "\r\n");
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : at;
}

const char *skip_comments(const char *at)
{
    for (const char *after; *at == '/' && (after = skip_comment(at)) != at;)
        at = after + strspn(after, " \t\r\n");
    return at;
}

/* Zero for an escape that JSON does not have. */
static size_t escape_length(const char *at)
{
    if (is_one_of(at[1], "\"\\/bfnrt"))
        return 2;
    if (at[1] != 'u')
        return 0;
    for (size_t i = 2; i < UNICODE_ESCAPE_LENGTH; i++)
        if (!isxdigit((unsigned char)at[i]))
            return 0;
    return UNICODE_ESCAPE_LENGTH;
}

const char *scan_string(const char *at, bool *has_escapes)
{
    *has_escapes = false;
    for (at++;; at += escape_length(at)) {
        while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\')
            at++;
        if (*at != '\\' || escape_length(at) == 0)
            return at;
        *has_escapes = true;
    }
}

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

const char *scan_number(const char *at, bool *is_integer)
{
    const char *digits = at + (*at == '-');
    if (!is_digit(*digits))
        return at;
    const char *whole_end = *digits == '0' ? digits + 1 : skip_digits(digits);
    const char *end = whole_end;
    if (*end == '.' && is_digit(end[1]))
        end = skip_digits(end + 1);
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + is_one_of(end[1], "+-");
        if (is_digit(*exponent))
            end = skip_digits(exponent);
    }
    *is_integer = end == whole_end;
    return end;
}

const char *scan_word(const char *at)
{
    while (is_letter(*at) || is_digit(*at) || is_one_of(*at, "_.+-"))
        at++;
    return at;
}

static bool is_surrogate_escape(const char *at, const char *third_digits)
{
    return at[0] == '\\' && at[1] == 'u' && is_one_of(at[2], "dD") &&
           is_one_of(at[3], third_digits);
}

/* Java takes half a surrogate pair and jansson does not. */
static void replace_lone_surrogates(char *token)
{
    static const char replacement[UNICODE_ESCAPE_LENGTH] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    for (char *at = token; (at = strchr(at, '\\')); at += escape_length(at)) {
        if (is_surrogate_escape(at, "89abAB") &&
            is_surrogate_escape(at + UNICODE_ESCAPE_LENGTH, "cdefCDEF"))
            at += UNICODE_ESCAPE_LENGTH;
        else if (is_surrogate_escape(at, "89abcdefABCDEF"))
            memcpy(at, replacement, sizeof replacement);
    }
}

/* The value of a valid string token, quotes included. It belongs to the arena. */
static struct bytes decode_string(struct arena *arena, struct bytes token)
{
    char *copy = arena_copy(arena, token.data, token.length);
    replace_lone_surrogates(copy);
    json_t *string = json_loadb(copy, token.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!string)
        out_of_memory();

    /* A value is never longer than its token. */
    size_t length = json_string_length(string);
    memcpy(copy, json_string_value(string), length + 1);
    json_decref(string);
    return (struct bytes){copy, length};
}

/* ---- What the author of broken JSON did. */

enum expectation {
    EXPECT_VALUE,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_SEPARATOR,
    EXPECT_END,
};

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

/* `open` is the container that the parser was in, where that is known. */
static void report_syntax_error(struct source *source, const char *at, enum expectation expected,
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

/* The string that starts at `quote` cannot go on at `at`. */
static void report_bad_string(struct source *source, const char *quote, const char *at)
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

/* ---- The grammar. */

/* Up to here, comparing each key with each other is cheaper than a table. */
enum {
    FEW_KEYS = 12
};

struct parser {
    struct source *source;
    const char *at, *end;
    unsigned depth;
    char *values; /* one copy of the text, in which each scalar gets a NUL at its end */
};

static struct node *parse_value(struct parser *parser);

static uint32_t offset_of(const struct parser *parser, const char *at)
{
    return (uint32_t)(at - parser->source->text.data);
}

static struct node *give_up(struct parser *parser, enum expectation expected,
                            const struct node *open)
{
    report_syntax_error(parser->source, parser->at, expected, open);
    return NULL;
}

static struct node *take_scalar(struct parser *parser, enum node_kind kind, const char *end,
                                struct bytes value)
{
    struct node *node = arena_reserve(parser->source->arena, sizeof *node);
    *node = (struct node){.kind = kind,
                          .span = {offset_of(parser, parser->at), offset_of(parser, end)},
                          .text = value.data,
                          .length = value.length};
    parser->at = end;
    return node;
}

static struct bytes value_between(const struct parser *parser, const char *start, const char *end)
{
    parser->values[offset_of(parser, end)] = '\0';
    return (struct bytes){parser->values + offset_of(parser, start), (size_t)(end - start)};
}

static struct node *parse_string(struct parser *parser)
{
    bool has_escapes;
    const char *quote = scan_string_until(parser->at, parser->end, &has_escapes);
    if (*quote != '"') {
        report_bad_string(parser->source, parser->at, quote);
        return NULL;
    }
    struct bytes token = {parser->at, (size_t)(quote + 1 - parser->at)};
    return take_scalar(parser, NODE_STRING, quote + 1,
                       has_escapes ? decode_string(parser->source->arena, token)
                                   : value_between(parser, parser->at + 1, quote));
}

static struct node *parse_word(struct parser *parser)
{
    const char *end = scan_word(parser->at);
    struct bytes word = value_between(parser, parser->at, end);
    if (text_equal(word.data, "null"))
        return take_scalar(parser, NODE_NULL, end, word);
    if (text_equal(word.data, "true") || text_equal(word.data, "false"))
        return take_scalar(parser, NODE_BOOLEAN, end, word);

    bool is_integer = false;
    if (word.length == 0 || scan_number(parser->at, &is_integer) != end)
        return give_up(parser, EXPECT_VALUE, NULL);
    return take_scalar(parser, is_integer ? NODE_INTEGER : NODE_REAL, end, word);
}

static struct node *parse_member(struct parser *parser, const struct node *object)
{
    if (*parser->at != '"')
        return give_up(parser, EXPECT_KEY, object);
    struct node *key = parse_string(parser);
    if (!key)
        return NULL;
    parser->at = skip_blanks(parser->at);
    if (*parser->at != ':')
        return give_up(parser, EXPECT_COLON, object);

    parser->at = skip_blanks(parser->at + 1);
    struct node *value = parse_value(parser);
    if (value)
        value->key = key;
    return value;
}

static bool have_same_key(const struct node *one, const struct node *other)
{
    return one->key->length == other->key->length && *one->key->text == *other->key->text &&
           memcmp(one->key->text, other->key->text, one->key->length) == 0;
}

static void shadow(struct source *source, struct node *earlier, const struct node *later)
{
    earlier->is_shadowed = true;
    const char *key = node_preview(source->arena, later->key);
    struct problem *problem = source_add_problem(source, PROBLEM_DUPLICATE_KEY, later->key->span,
                                                 "the key %s is repeated", key);
    problem->earlier = earlier->key->span;
}

void mark_duplicate_keys(struct source *source, struct node *object)
{
    struct table latest = {0};
    for (struct node *member = object->first; member; member = member->next) {
        if (object->length <= FEW_KEYS) {
            for (struct node *earlier = object->first; earlier != member; earlier = earlier->next)
                if (have_same_key(earlier, member) && !earlier->is_shadowed)
                    shadow(source, earlier, member);
            continue;
        }
        /* A key may hold U+0000, at which the table would stop. Its JSON spelling cannot. */
        struct buffer spelling = {.arena = source->arena};
        node_write(&spelling, member->key);
        void **slot = table_slot(source->arena, &latest, buffer_text(&spelling));
        if (*slot)
            shadow(source, *slot, member);
        *slot = member;
    }
}

static bool starts_member(const char *at)
{
    bool has_escapes;
    const char *quote = *at == '"' ? scan_string(at, &has_escapes) : at;
    return *quote == '"' && *skip_blanks(quote + 1) == ':';
}

static bool starts_child(const struct node *container, const char *at)
{
    if (container->kind == NODE_OBJECT)
        return starts_member(at);
    return (is_one_of(*at, "\"[{-") || is_digit(*at)) && !starts_member(at);
}

static void mend_comma(struct parser *parser, struct span span, const char *message,
                       const char *help, const char *replacement)
{
    struct problem *problem = source_add_problem(parser->source, PROBLEM_JSON, span, "%s", message);
    problem->help = help;
    problem->replacement = replacement;
    parser->source->is_guessed = true;
}

/* Leaves the parser at the next child or at the closing bracket. */
static bool parse_separator(struct parser *parser, const struct node *container, char closer)
{
    uint32_t child_end = offset_of(parser, parser->at);
    parser->at = skip_blanks(parser->at);
    if (*parser->at == ',') {
        uint32_t comma = offset_of(parser, parser->at);
        parser->at = skip_blanks(parser->at + 1);
        if (*parser->at == closer)
            mend_comma(parser, (struct span){comma, comma + 1},
                       "JSON allows no trailing comma after the last item", "remove this `,`", "");
    } else if (*parser->at != closer) {
        if (!starts_child(container, parser->at)) {
            report_syntax_error(parser->source, parser->at, EXPECT_SEPARATOR, container);
            return false;
        }
        mend_comma(parser, (struct span){child_end, child_end}, "a comma is missing",
                   "type `,` here", ",");
    }
    return true;
}

static struct node *parse_container(struct parser *parser, enum node_kind kind, char closer)
{
    if (++parser->depth > MAX_JSON_DEPTH)
        return NULL;
    struct node *container = take_scalar(parser, kind, parser->at + 1, (struct bytes){0});
    parser->at = skip_blanks(parser->at);
    for (struct node **link = &container->first; *parser->at != closer; link = &(*link)->next) {
        *link = kind == NODE_OBJECT ? parse_member(parser, container) : parse_value(parser);
        if (!*link || !parse_separator(parser, container, closer))
            return NULL;
        container->length++;
    }
    container->span.end = offset_of(parser, ++parser->at);
    parser->depth--;
    if (kind == NODE_OBJECT)
        mark_duplicate_keys(parser->source, container);
    return container;
}

static struct node *parse_value(struct parser *parser)
{
    switch (*parser->at) {
    case '{':
        return parse_container(parser, NODE_OBJECT, '}');
    case '[':
        return parse_container(parser, NODE_ARRAY, ']');
    case '"':
        return parse_string(parser);
    default:
        return parse_word(parser);
    }
}

/* Java trims control characters after the schema, and rejects anything else, comments too. */
static void parse_end(struct parser *parser)
{
    struct source *source = parser->source;
    const char *end = source->text.data + source->text.length;
    while (parser->at < end && (unsigned char)*parser->at <= ' ')
        parser->at++;
    if (parser->at == end)
        return;

    uint32_t offset = offset_of(parser, parser->at);
    if (*parser->at == ',' && skip_blanks(parser->at + 1) == end) {
        mend_comma(parser, (struct span){offset, offset + 1},
                   "JSON allows no trailing comma after the schema", "remove this `,`", "");
    } else if (skip_blanks(parser->at) == end) {
        struct problem *problem =
            source_add_problem(source, PROBLEM_JSON, (struct span){offset, offset + 2},
                               "Avro rejects a comment after the end of the schema");
        problem->help = "move the comment above the schema, or into it";
        problem->is_final_comment = true;
    } else {
        source->root = give_up(parser, EXPECT_END, NULL);
    }
}

bool parse_json(struct source *source, struct error *error)
{
    struct parser parser = {source, skip_blanks(source->text.data),
                            source->text.data + source->text.length, 0,
                            arena_copy(source->arena, source->text.data, source->text.length)};
    source->root = parse_value(&parser);
    if (parser.depth > MAX_JSON_DEPTH) {
        uint32_t offset = offset_of(&parser, parser.at);
        return FAIL_AT(source, ((struct span){offset, offset}), error,
                       "the JSON is nested deeper than the limit of 1,000 levels");
    }
    if (source->root)
        parse_end(&parser);
    return true;
}
