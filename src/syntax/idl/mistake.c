/* Works out what the author of broken IDL did, says so, and finds a place to go on from. */
#include "syntax/idl/parse.h"

static const struct stray {
    const char *start;
    const char *message;
    const char *help;
    bool is_skippable; /* what is around it still makes sense without it */
} strays[] = {
    {"/**/", "Avro Java takes `/**/` for the start of a doc comment, and loses the code after it",
     "delete it, or write /* */ with a space", true},
    {"/*", "this comment never ends", "close it with */", false},
    {"#", "`#` does not start a comment in IDL", "write // or /* */", true},
    {"\"", "this string does not end on its line",
     "add the closing \", or join the lines: a line break in a string is written \\n", false},
    {"'", "IDL strings take double quotes", "replace each ' around a string with \"", false},
    {"`", "back-ticks go round one part of a name", "write it like a.`error`.b", false},
    {"\x1A", "Avro Java ignores all that follows this Ctrl-Z (U+001A)", "delete the character",
     true},
    {"\xC2\xA0", "a no-break space (U+00A0) is not white space in IDL",
     "replace each with an ordinary space; web pages put them in", true},
    {"“", "typographic quotes are not IDL",
     "replace each of “ ” with a straight \"; word processors and chats put them in", false},
};

/* What was probably meant by a mark that cannot stand where it does. */
static const char *const hints[][2] = {
    {"?", "only a primitive or a name takes `?`; for another type, write `union { null, TYPE }`"},
    {":", "the type comes first, as in `string name;`"},
    {"[", "an array is written `array<string>`"},
    {"@", "an annotation stands before a type, or before a field's name"},
};

static struct problem *add_mistake(struct idl_parser *parser, struct span span, const char *message)
{
    if (parser->is_lost)
        return NEW(parser->arena, struct problem);
    parser->source->is_guessed = true;
    return source_add_problem(parser->source, PROBLEM_JSON, span, "%s", message);
}

struct problem *guess_past(struct idl_parser *parser, struct span span, const char *message,
                           const char *help)
{
    parser->mistakes += !parser->is_lost;
    struct problem *problem = add_mistake(parser, span, message);
    problem->help = help;
    return problem;
}

struct problem *give_up_at(struct idl_parser *parser, struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct problem *problem =
        guess_past(parser, span, arena_vprintf(parser->arena, format, arguments), NULL);
    va_end(arguments);
    parser->is_lost = true;
    return problem;
}

void mend(struct idl_parser *parser, struct span span, const char *message, const char *replacement)
{
    struct problem *problem = add_mistake(parser, span, message);
    problem->replacement = replacement;
    problem->help = *replacement ? arena_printf(parser->arena, "type `%s` here", replacement)
                                 : arena_printf(parser->arena, "remove this `%c`",
                                                *spanned_text(parser, span).data);
}

static const char *likely_meaning(const struct idl_parser *parser, const char *expected)
{
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (is_at(parser, hints[i][0]))
            return hints[i][1];
    if (is_at(parser, "NaN") || is_at(parser, "Infinity"))
        return "that is a number in IDL; as a name, it needs back-ticks around it";
    if (parser->token.kind == TOKEN_STRING && !text_starts_with(expected, "`"))
        return "write it without quotes";
    if (parser->token.kind == TOKEN_NUMBER && !text_starts_with(expected, "`"))
        return "a name cannot start with a digit";
    return "add what is missing, or remove what is left over";
}

bool unexpected(struct idl_parser *parser, const char *expected)
{
    if (parser->token.kind == TOKEN_END)
        give_up_at(parser, (struct span){parser->previous_end, parser->previous_end},
                   "expected %s, but the file ends", expected)
            ->help = "add what is missing; was the file cut short?";
    else
        give_up_at(parser, parser->token.span, "expected %s, found `%s`", expected,
                   text_clip(parser->arena, token_text(parser)))
            ->help = likely_meaning(parser, expected);
    return false;
}

void report_stray_token(struct idl_parser *parser, struct token stray)
{
    const char *at = spanned_text(parser, stray.span).data;
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        if (text_starts_with(at, strays[i].start)) {
            guess_past(parser, stray.span, strays[i].message, strays[i].help);
            parser->is_lost |= !strays[i].is_skippable;
            return;
        }
    }
    uint32_t character = utf8_next(&at);
    if (character > ' ' && character < 0x7F)
        give_up_at(parser, stray.span, "`%c` cannot stand here in IDL", (char)character)->help =
            "delete it; a name holds only letters, digits and `_`";
    else
        give_up_at(parser, stray.span, "U+%04X cannot stand here in IDL", (unsigned)character)
            ->help = "delete it";
}

void recover(struct idl_parser *parser, unsigned open_braces, bool in_record)
{
    for (bool is_done = false; !is_done; advance_token(parser)) {
        bool is_level = parser->open_braces == open_braces;
        if (parser->token.kind == TOKEN_END || starts_definition(parser) ||
            (is_at(parser, "}") && is_level && open_braces > 0))
            break;
        bool ends_definition = !in_record && parser->open_braces == open_braces + 1 &&
                               is_at(parser, "}") && !is_ahead(parser, 1, "=");
        is_done = ends_definition || (is_at(parser, ";") && (in_record || is_level));
    }
    parser->open_braces = open_braces;
    parser->is_lost = parser->token.kind == TOKEN_END;
}
