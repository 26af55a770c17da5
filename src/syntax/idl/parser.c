/* The grammar of Avro IDL, and how its parser gets past a mistake. */
#include "syntax/idl/parse.h"

#include "syntax/idl/idl.h"
#include "syntax/json/json.h"

/* ---- The parser. When it gives up at a mistake, it is stuck: it sees the end of the file, adds no
 * members and reports nothing. Each rule of the grammar thus runs to its end without checks, until
 * the loop over fields or declarations calls `recover`. */

/* An array or an object that is being filled. */
struct builder {
    struct node *node, *last;
};

struct idl_parser {
    struct source *source;
    struct arena *arena;
    struct token token;
    uint32_t previous_end; /* of the token before it */
    const char *space;     /* the namespace in force */
    struct builder imports, types, messages;

    bool is_stuck;
    struct token stuck_at;
    bool is_lost;      /* after a mistake, so that those which follow from it are not reported */
    bool lacks_brace;  /* a record was reported as unclosed, so the file's end will not be */
    unsigned mistakes; /* those that have no sure repair */
    unsigned open_braces;

    unsigned depth;
    size_t size; /* no more than the nodes take as JSON */
    struct error *error;
    bool is_past_limit;
};

typedef struct node *item_parser(struct idl_parser *parser);

/* ---- Looking at the tokens. */

static struct token peek_token(const struct idl_parser *parser, unsigned distance)
{
    struct token token = parser->token;
    while (distance-- > 0)
        token = token_after(parser->source->text, token.span.end);
    return token;
}

static bool is_spelled(const struct idl_parser *parser, struct span span, const char *spelling)
{
    struct bytes text = source_bytes(parser->source, span);
    return *text.data == *spelling && bytes_equal(text, bytes_of(spelling));
}

/* Whether the token is spelled exactly so. A word in back-ticks is therefore no keyword. */
static bool is_ahead(const struct idl_parser *parser, unsigned distance, const char *spelling)
{
    return is_spelled(parser, peek_token(parser, distance).span, spelling);
}

static bool is_at(const struct idl_parser *parser, const char *spelling)
{
    return is_spelled(parser, parser->token.span, spelling);
}

/* A copy of the token that the parser is at. */
static const char *token_text(const struct idl_parser *parser)
{
    struct bytes text = source_bytes(parser->source, parser->token.span);
    return arena_copy(parser->arena, text.data, text.length);
}

/* Whether a record, an error, an enum or a fixed starts here, its annotations aside. No keyword is
 * reserved, so `record read();` is a message that returns a type named `record`. */
static bool starts_definition(const struct idl_parser *parser)
{
    bool has_body = is_at(parser, "record") || is_at(parser, "error") || is_at(parser, "enum");
    if ((!has_body && !is_at(parser, "fixed")) || peek_token(parser, 1).kind != TOKEN_WORD)
        return false;
    return has_body ? is_ahead(parser, 2, "{")
                    : is_ahead(parser, 2, "(") && peek_token(parser, 3).kind == TOKEN_NUMBER;
}

/* ---- Works out what the author of broken IDL did, and says so. */

enum {
    MOST_MISTAKES = 50
};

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

/* From now on the parser sees the end of the file, and so every loop ends. */
static void stop(struct idl_parser *parser)
{
    uint32_t end = (uint32_t)parser->source->text.length;
    parser->token = (struct token){.kind = TOKEN_END, .span = {end, end}};
    parser->is_lost = true;
}

static struct span after_previous(const struct idl_parser *parser)
{
    return (struct span){parser->previous_end, parser->previous_end};
}

/* A problem of any kind. One in the syntax is a mistake that the parser reads on from. */
static struct problem *note(struct idl_parser *parser, enum problem_kind kind, struct span span,
                            const char *message, const char *help)
{
    if (kind == PROBLEM_JSON ? parser->is_lost : parser->is_stuck)
        return NEW(parser->arena, struct problem);
    parser->mistakes += kind == PROBLEM_JSON;
    struct problem *problem = source_add_problem(parser->source, kind, span, "%s", message);
    problem->help = help;
    return problem;
}

/* The same, where replacing the span is the one right repair. */
static void mend(struct idl_parser *parser, struct span span, const char *message,
                 const char *replacement)
{
    if (parser->is_lost)
        return;
    struct problem *problem = source_add_problem(parser->source, PROBLEM_JSON, span, "%s", message);
    problem->replacement = replacement;
    problem->help = *replacement ? arena_printf(parser->arena, "type `%s` here", replacement)
                                 : arena_printf(parser->arena, "remove this `%c`",
                                                parser->source->text.data[span.start]);
}

/* It leaves the parser stuck. */
static void give_up(struct idl_parser *parser, struct span span, const char *message,
                    const char *help)
{
    note(parser, PROBLEM_JSON, span, message, help);
    if (!parser->is_stuck)
        parser->stuck_at = parser->token;
    parser->is_stuck = true;
    stop(parser);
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

static void unexpected(struct idl_parser *parser, const char *expected)
{
    struct arena *arena = parser->arena;
    if (parser->token.kind == TOKEN_END)
        give_up(parser, after_previous(parser),
                arena_printf(arena, "expected %s, but the file ends", expected),
                "add what is missing; was the file cut short?");
    else
        give_up(parser, parser->token.span,
                arena_printf(arena, "expected %s, found `%s`", expected,
                             text_clip(arena, token_text(parser))),
                likely_meaning(parser, expected));
}

static struct stray explain_stray(struct arena *arena, const char *at)
{
    for (size_t i = 0; i < COUNT_OF(strays); i++)
        if (text_starts_with(at, strays[i].start))
            return strays[i];
    if (*at > ' ' && *at < 0x7F)
        return (struct stray){.message = arena_printf(arena, "`%c` cannot stand here in IDL", *at),
                              .help = "delete it; a name holds only letters, digits and `_`"};
    unsigned character = utf8_next(&at);
    return (struct stray){.message =
                              arena_printf(arena, "U+%04X cannot stand here in IDL", character),
                          .help = "delete it"};
}

static void pass_limit(struct idl_parser *parser, const char *limit)
{
    if (!parser->is_past_limit)
        source_error(parser->source, parser->token.span, parser->error, "%s", limit);
    parser->is_past_limit = true;
    stop(parser);
}

/* Every function that may call itself goes one level deeper, and comes back with `depth--`. */
static void descend(struct idl_parser *parser)
{
    if (++parser->depth > MAX_JSON_DEPTH)
        pass_limit(parser, "the IDL is nested deeper than the limit of 1,000 levels");
}

static void count_size(struct idl_parser *parser, size_t size)
{
    parser->size += size;
    if (parser->size > MAX_SOURCE_SIZE)
        pass_limit(parser, "written as JSON, the IDL is larger than the limit of 16 MiB");
}

/* ---- Stepping through the tokens, and finding a place to go on from after a mistake. */

static void advance_token(struct idl_parser *parser)
{
    if (parser->is_stuck)
        return;
    parser->open_braces += is_at(parser, "{");
    parser->open_braces -= is_at(parser, "}") && parser->open_braces > 0;
    parser->previous_end = parser->token.span.end;
    for (struct bytes text = parser->source->text;;) {
        parser->token = token_after(text, parser->token.span.end);
        if (parser->mistakes >= MOST_MISTAKES)
            stop(parser);
        if (parser->token.kind != TOKEN_STRAY)
            return;
        struct stray stray = explain_stray(parser->arena, text.data + parser->token.span.start);
        note(parser, PROBLEM_JSON, parser->token.span, stray.message, stray.help);
        parser->is_lost |= !stray.is_skippable;
    }
}

static bool take(struct idl_parser *parser, const char *spelling)
{
    if (!is_at(parser, spelling))
        return false;
    advance_token(parser);
    return true;
}

/* `where` ends the sentence "expected `(` ...". */
static void expect(struct idl_parser *parser, const char *mark, const char *where)
{
    if (!take(parser, mark))
        unexpected(parser, arena_printf(parser->arena, "`%s` %s", mark, where));
}

static void expect_semicolon(struct idl_parser *parser, const char *where)
{
    struct token token = parser->token;
    bool starts_next = token.starts_line && (token.kind == TOKEN_WORD || is_at(parser, "@"));
    if (is_at(parser, ",") && (peek_token(parser, 1).starts_line || is_ahead(parser, 1, "}"))) {
        mend(parser, token.span, "a declaration ends with a semicolon, not a comma", ";");
        advance_token(parser);
    } else if (starts_next || token.kind == TOKEN_END || is_at(parser, "}")) {
        mend(parser, after_previous(parser), "a semicolon is missing", ";");
    } else {
        expect(parser, ";", where);
    }
}

/* Goes back to where the parser got stuck; false if it did not. */
static bool resume(struct idl_parser *parser)
{
    if (!parser->is_stuck)
        return false;
    parser->token = parser->stuck_at;
    parser->is_stuck = false;
    return true;
}

/* Also skips to the next field or declaration of the body that so many braces are open in. */
static void recover(struct idl_parser *parser, unsigned open_braces, bool in_record)
{
    if (!resume(parser))
        return;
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

/* ---- Making the nodes that IDL stands for. */

/* A node that shares the children of another, to stand in a second place. */
static struct node *new_copy(struct idl_parser *parser, const struct node *node)
{
    struct node *copy = NEW_COPY(parser->arena, struct node, node);
    copy->key = copy->next = NULL;
    return copy;
}

static struct node *new_scalar(struct idl_parser *parser, enum node_kind kind, struct span span,
                               struct bytes text)
{
    count_size(parser, text.length + strlen(", "));
    return new_copy(
        parser,
        &(struct node){.kind = kind, .span = span, .text = text.data, .length = text.length});
}

static struct node *new_word(struct idl_parser *parser, struct span span, const char *word)
{
    return new_scalar(parser, NODE_STRING, span, bytes_of(word));
}

/* A scalar that stands for the token that the parser is at. */
static struct node *take_scalar(struct idl_parser *parser, enum node_kind kind, struct bytes text)
{
    struct span span = parser->token.span;
    advance_token(parser);
    return new_scalar(parser, kind, span, text);
}

static struct builder new_container(struct idl_parser *parser, enum node_kind kind,
                                    struct span span)
{
    return (struct builder){.node = new_copy(parser, &(struct node){.kind = kind, .span = span})};
}

/* Ends a container's span at the token that was taken last. */
static struct node *finish(const struct idl_parser *parser, const struct builder *builder)
{
    if (parser->previous_end > builder->node->span.start)
        builder->node->span.end = parser->previous_end;
    return builder->node;
}

/* This and add_member do nothing with NULL. */
static void add_child(struct builder *builder, struct node *value)
{
    if (!value)
        return;
    *(builder->last ? &builder->last->next : &builder->node->first) = value;
    builder->last = value;
    builder->node->length++;
}

static void add_member(struct idl_parser *parser, struct builder *object, const char *key,
                       struct node *value)
{
    if (!value || parser->is_stuck)
        return;
    value->key = new_word(parser, (struct span){value->span.start, value->span.start}, key);
    add_child(object, value);
}

static struct node *expect_name(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_WORD)
        unexpected(parser, what);
    const char *name = token_text(parser);
    if (strchr(name, '`'))
        name = text_replace(parser->arena, name, "`", "");
    return take_scalar(parser, NODE_STRING, bytes_of(name));
}

/* On one line, two words may as well be one name with a space in it. */
static void report_missing_comma(struct idl_parser *parser, const char *closer)
{
    struct token token = parser->token;
    bool starts_item = token.kind != TOKEN_MARK && token.kind != TOKEN_END;
    bool ends_soon =
        is_ahead(parser, 1, ",") || is_ahead(parser, 1, closer) || is_ahead(parser, 1, ":");
    if (!starts_item || !ends_soon)
        unexpected(parser, arena_printf(parser->arena, "`,` or `%s`", closer));
    else if (token.starts_line || token.kind != TOKEN_WORD)
        mend(parser, after_previous(parser), "a comma is missing", ",");
    else
        note(parser, PROBLEM_JSON, after_previous(parser), "a comma is missing",
             "type `,` here, or join the two words with `_`");
}

/* Parses items with commas between them, and then `closer`. The opening mark is already taken. */
static struct node *parse_items(struct idl_parser *parser, struct builder list,
                                item_parser *parse_item, const char *closer)
{
    while (!parser->is_stuck && !take(parser, closer)) {
        add_child(&list, parse_item(parser));
        struct span comma = parser->token.span;
        bool has_comma = take(parser, ",");
        if (has_comma && is_at(parser, closer))
            mend(parser, comma, "IDL allows no trailing comma after the last item", "");
        else if (!has_comma && !is_at(parser, closer))
            report_missing_comma(parser, closer);
    }
    return finish(parser, &list);
}

/* ---- Defaults and the values of annotations. */

static struct node *parse_value(struct idl_parser *parser);
static struct node *parse_type(struct idl_parser *parser);
static void parse_definition(struct idl_parser *parser, struct token first,
                             struct node *annotations);

/* A message with a word of the author's in it. */
static const char *quoting(const struct idl_parser *parser, const char *before, const char *word,
                           const char *after)
{
    return arena_printf(parser->arena, "%s%s%s", before, text_clip(parser->arena, word), after);
}

static struct node *parse_string(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_STRING)
        unexpected(parser, what);
    const char *flaw;
    struct bytes value =
        literal_string(parser->arena, source_bytes(parser->source, parser->token.span), &flaw);
    if (flaw) {
        uint32_t offset = (uint32_t)(flaw - parser->source->text.data);
        struct span span = {offset, offset + 1};
        if (*flaw != '\\')
            note(parser, PROBLEM_JSON, span,
                 "an IDL string cannot hold a tab or a control character",
                 "write a tab as \\t, or use spaces");
        else if (flaw[1] == '/')
            mend(parser, span, "IDL has no escape for a slash", "");
        else
            note(parser, PROBLEM_JSON, span, "IDL has no such escape", "write a backslash as \\\\");
    }
    return take_scalar(parser, NODE_STRING, value);
}

static struct node *parse_number(struct idl_parser *parser)
{
    enum node_kind kind;
    const char *written = token_text(parser);
    const char *spelling = literal_number(parser->arena, written, &kind);
    if (!spelling)
        give_up(parser, parser->token.span,
                quoting(parser, "`", written, "` is not a number in IDL"),
                "write numbers like 7, -0.5 or 1e3; a whole number has no plus sign and at most 64 "
                "bits, and a leading zero makes it octal");
    return take_scalar(parser, kind, bytes_of(spelling ? spelling : written));
}

/* A fixed's size, or a decimal's precision or scale. */
static struct node *parse_size(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_NUMBER)
        unexpected(parser, what);
    int32_t value;
    bool is_long = strpbrk(token_text(parser), "lL") != NULL;
    struct node *size = parse_number(parser);
    if (is_long || !node_int(size, &value))
        note(parser, PROBLEM_JSON, size->span,
             arena_printf(parser->arena, "%s must be an int", what),
             "write a whole number without a suffix, such as 16");
    return size;
}

static struct node *parse_constant(struct idl_parser *parser)
{
    static const char *const constants[] = {"null", "true", "false"};
    const char *word = token_text(parser);
    const char *help = quoting(parser, "write \"", word, "\"");
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (text_equal(word, constants[i]))
            return take_scalar(parser, i == 0 ? NODE_NULL : NODE_BOOLEAN, bytes_of(word));
        if (text_equal_caseless(word, constants[i]))
            help = arena_printf(parser->arena, "write %s", constants[i]);
    }
    give_up(parser, parser->token.span, quoting(parser, "`", word, "` is not a value"), help);
    return take_scalar(parser, NODE_STRING, bytes_of(word));
}

static struct node *parse_pair(struct idl_parser *parser)
{
    struct node *key = parse_string(parser, "a key in quotes");
    expect(parser, ":", "after the key");
    struct node *value = parse_value(parser);
    value->key = key;
    return value;
}

static struct node *parse_collection(struct idl_parser *parser, enum node_kind kind,
                                     item_parser *parse_item, const char *closer)
{
    struct builder list = new_container(parser, kind, parser->token.span);
    descend(parser);
    count_size(parser, strlen("[]"));
    advance_token(parser);
    parse_items(parser, list, parse_item, closer);
    parser->depth--;
    if (kind == NODE_OBJECT && !parser->is_stuck)
        mark_duplicate_keys(parser->source, list.node);
    return list.node;
}

static struct node *parse_value(struct idl_parser *parser)
{
    if (is_at(parser, "{"))
        return parse_collection(parser, NODE_OBJECT, parse_pair, "}");
    if (is_at(parser, "["))
        return parse_collection(parser, NODE_ARRAY, parse_value, "]");
    if (parser->token.kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (parser->token.kind == TOKEN_WORD)
        return parse_constant(parser);
    return parse_string(parser, "a value");
}

/* ---- Annotations, which become the attributes of what they stand before. */

static const char *const *const reserved[] = {
    [ON_PROTOCOL] = (const char *const[]){"protocol", "doc", "messages", "types", "errors", NULL},
    [ON_MESSAGE] = (const char *const[]){"doc", "request", "response", "errors", "one-way", NULL},
    [ON_DEFINITION] = (const char *const[]){"type", "name", "doc", "fields", "items", "values",
                                            "size", "symbols", NULL},
    [ON_FIELD] = (const char *const[]){"type", "name", "doc", "default", NULL},
    [ON_TYPE] = (const char *const[]){"type", "name", "doc", "fields", "items", "values", "size",
                                      "symbols", "namespace", "aliases", NULL},
};

static const char *const remedies[][2] = {
    {"doc", "write a doc comment before the declaration: /** … */"},
    {"default", "write the default after `=`, at the end of the declaration"},
    {"aliases", "put it between the type and the field's name: `string @aliases([\"old\"]) name;`"},
    {"namespace", "put it before the protocol, or before a record, an enum or a fixed"},
};

bool is_annotation(const struct node *object, enum annotated owner, const struct node *member)
{
    bool is_enum = owner == ON_DEFINITION && text_equal(node_get_string(object, "type"), "enum");
    return !node_has_key_among(member, reserved[owner]) &&
           !(is_enum && node_has_key(member, "default"));
}

/* An object with a member for each annotation, which may be none. */
static struct node *parse_annotations(struct idl_parser *parser)
{
    struct builder annotations = new_container(parser, NODE_OBJECT, parser->token.span);
    for (uint32_t at = parser->token.span.start; take(parser, "@"); at = parser->token.span.start) {
        struct node *name = expect_name(parser, "the annotation's name");
        name->span.start = at;
        if (take(parser, "(")) {
            struct node *value = parse_value(parser);
            value->key = name;
            add_child(&annotations, value);
            expect(parser, ")", "after the annotation's value");
        } else {
            note(parser, PROBLEM_JSON, name->span, "an annotation needs a value in parentheses",
                 quoting(parser, "write it like `@", name->text, "(true)`"));
        }
    }
    if (!parser->is_stuck)
        mark_duplicate_keys(parser->source, annotations.node);
    return annotations.node;
}

/* Returns false. */
static bool refuse(struct idl_parser *parser, const struct node *annotation, const char *why,
                   const char *help)
{
    const struct node *key = annotation->key;
    note(parser, PROBLEM_SCHEMA, key->span, quoting(parser, "`@", key->text, why), help);
    return false;
}

static bool accepts(struct idl_parser *parser, const struct node *object, enum annotated owner,
                    const struct node *annotation)
{
    const char *key = annotation->key->text;
    if (!is_annotation(object, owner, annotation)) {
        const char *help = "remove it, or give it another name";
        for (size_t i = 0; i < COUNT_OF(remedies); i++)
            if (text_equal(key, remedies[i][0]))
                help = remedies[i][1];
        return refuse(parser, annotation, "` is not allowed here: Avro keeps that name for itself",
                      help);
    }

    /* A keyword such as `date` has set some attributes already, and they are the first few. */
    for (const struct node *member = object->first;
         member && member->key->span.start == member->key->span.end; member = member->next) {
        if (!text_equal(member->key->text, key))
            continue;
        if (node_digest(member) != node_digest(annotation))
            refuse(parser, annotation, "` contradicts the keyword of the type",
                   "annotate a primitive instead, as in `@logicalType(\"timestamp-micros\") long`");
        return false;
    }
    if (text_equal(key, "namespace") && (owner == ON_PROTOCOL || owner == ON_DEFINITION) &&
        annotation->kind != NODE_STRING)
        return refuse(parser, annotation, "` takes a string",
                      "write it like `@namespace(\"a.b\")`");
    if (text_equal(key, "order") && owner == ON_TYPE)
        note(parser, PROBLEM_IGNORED, annotation->key->span, "Avro ignores `@order` before a type",
             "put it between the type and the field's name");
    return true;
}

/* Java writes out a decimal's scale. A misspelled one is left for the rules to notice. */
static bool lacks_scale(const struct node *object)
{
    const char *type = node_get_string(object, "type");
    int32_t precision;
    FOR_EACH_MEMBER (member, object)
        if (is_near_miss(member->key->text, "scale"))
            return false;
    return (text_equal(type, "bytes") || text_equal(type, "fixed")) &&
           node_int(node_get(object, "precision"), &precision) && precision > 0;
}

/* Moves the annotations into the object, and reports those that it cannot have. */
static void annotate(struct idl_parser *parser, struct builder *object, enum annotated owner,
                     struct node *annotations)
{
    for (struct node *annotation = annotations->first, *next; annotation; annotation = next) {
        next = annotation->next;
        annotation->next = NULL;
        if (owner == ON_FIELD && node_has_key(annotation, "order") && node_string(annotation))
            annotation->text = text_in_lower_case(parser->arena, annotation->text);
        if (!annotation->is_shadowed && accepts(parser, object->node, owner, annotation))
            add_child(object, annotation);
    }
    const struct node *logical = owner != ON_FIELD ? node_get(object->node, "logicalType") : NULL;
    if (logical && text_equal(logical->text, "decimal") && lacks_scale(object->node))
        add_member(parser, object, "scale",
                   new_scalar(parser, NODE_INTEGER, logical->span, bytes_of("0")));
}

/* Reports annotations that Java throws away. */
static void drop_annotations(struct idl_parser *parser, const struct node *annotations,
                             const char *place, const char *help)
{
    FOR_EACH_MEMBER (annotation, annotations)
        note(parser, PROBLEM_IGNORED, annotation->key->span,
             arena_printf(parser->arena, "Avro ignores `@%s` before %s",
                          text_clip(parser->arena, annotation->key->text), place),
             help);
}

/* ---- A type where it is used. */

/* Whether the type is written `T?`. */
static bool is_optional(const struct idl_parser *parser, const struct node *type)
{
    return type->kind == NODE_ARRAY && parser->source->text.data[type->span.end - 1] == '?';
}

/* Takes the keyword, and starts the object {"type": kind}. `logical` may be NULL. */
static struct builder open_type(struct idl_parser *parser, const char *kind, const char *logical)
{
    struct builder type = new_container(parser, NODE_OBJECT, parser->token.span);
    add_member(parser, &type, "type", take_scalar(parser, NODE_STRING, bytes_of(kind)));
    if (logical)
        add_member(parser, &type, "logicalType", new_word(parser, type.node->span, logical));
    return type;
}

static struct builder parse_array_or_map(struct idl_parser *parser)
{
    bool is_array = is_at(parser, "array");
    struct builder type = open_type(parser, is_array ? "array" : "map", NULL);
    advance_token(parser);
    add_member(parser, &type, is_array ? "items" : "values", parse_type(parser));
    if (!is_array && is_at(parser, ","))
        give_up(parser, parser->token.span, "a map takes only the type of its values",
                "its keys are always strings: write it like `map<long>`");
    expect(parser, ">", "after the type");
    return type;
}

static struct builder parse_decimal(struct idl_parser *parser)
{
    struct builder type = open_type(parser, "bytes", "decimal");
    advance_token(parser);
    add_member(parser, &type, "precision", parse_size(parser, "a decimal's precision"));
    add_member(parser, &type, "scale",
               take(parser, ",")
                   ? parse_size(parser, "a decimal's scale")
                   : new_scalar(parser, NODE_INTEGER, type.last->span, bytes_of("0")));
    expect(parser, ")", "after the scale");

    int32_t precision;
    int32_t scale;
    if (node_int(node_get(type.node, "precision"), &precision) &&
        node_int(node_get(type.node, "scale"), &scale) &&
        (precision < 1 || scale < 0 || scale > precision))
        note(parser, PROBLEM_SCHEMA, finish(parser, &type)->span,
             arena_printf(parser->arena, "a decimal cannot have the precision %d and the scale %d",
                          (int)precision, (int)scale),
             "write all its digits, then those after the point, as in `decimal(9, 2)`");
    return type;
}

static struct node *parse_branch(struct idl_parser *parser)
{
    struct node *branch = parse_type(parser);
    if (branch->kind != NODE_ARRAY)
        return branch;
    note(parser, PROBLEM_JSON, branch->span,
         arena_printf(parser->arena,
                      "a union cannot hold %s: Avro Java drops it, with the branches before it",
                      is_optional(parser, branch) ? "a type with `?`" : "another union"),
         "list all the branches in one union, as in `union { null, int, string }`");
    return NULL;
}

static struct node *parse_union(struct idl_parser *parser, struct node *annotations)
{
    struct builder branches = new_container(parser, NODE_ARRAY, parser->token.span);
    advance_token(parser);
    advance_token(parser);
    bool is_empty = is_at(parser, "}");
    parse_items(parser, branches, parse_branch, "}");
    if (is_empty)
        note(parser, PROBLEM_JSON, branches.node->span, "a union needs at least one branch",
             "write it like `union { null, string }`");

    struct builder dropped = new_container(parser, NODE_OBJECT, annotations->span);
    annotate(parser, &dropped, ON_TYPE, annotations);
    drop_annotations(parser, dropped.node, "a union",
                     "put it before the branch that it is meant for, or before the field's name");
    return branches.node;
}

static struct node *parse_reference(struct idl_parser *parser, const struct node *annotations)
{
    struct node *name = expect_name(parser, "a type");
    if (annotations->first)
        note(parser, PROBLEM_SCHEMA, annotations->first->key->span,
             quoting(parser, "a reference to `", name->text, "` cannot be annotated"),
             "put the annotation before the field's name, or before the type's definition");

    /* In back-ticks, `string` is the name of a type in this namespace. */
    if (*parser->space && type_keyword_for(name->text, NULL))
        return new_word(parser, name->span,
                        arena_printf(parser->arena, "%s.%s", parser->space, name->text));
    return name;
}

static struct node *parse_plain_type(struct idl_parser *parser, struct node *annotations)
{
    const struct type_keyword *keyword = type_keyword_named(token_text(parser));
    struct builder type;
    if (keyword)
        type = open_type(parser, keyword->primitive, keyword->logical);
    else if (is_at(parser, "decimal") && is_ahead(parser, 1, "("))
        type = parse_decimal(parser);
    else if ((is_at(parser, "array") || is_at(parser, "map")) && is_ahead(parser, 1, "<"))
        type = parse_array_or_map(parser);
    else if (is_at(parser, "union") && is_ahead(parser, 1, "{"))
        return parse_union(parser, annotations);
    else
        return parse_reference(parser, annotations);
    annotate(parser, &type, ON_TYPE, annotations);
    if (annotations->first)
        type.node->span.start = annotations->span.start;
    return type.node->length == 1 ? new_copy(parser, type.node->first) : finish(parser, &type);
}

static struct node *parse_type(struct idl_parser *parser)
{
    descend(parser);
    struct node *type = parse_plain_type(parser, parse_annotations(parser));
    parser->depth--;
    if (!is_at(parser, "?"))
        return type;
    if (is_one_of(parser->source->text.data[parser->previous_end - 1], ">}"))
        unexpected(parser, "a name after the type");
    struct builder optional = new_container(parser, NODE_ARRAY, type->span);
    add_child(&optional, take_scalar(parser, NODE_STRING, bytes_of("null")));
    add_child(&optional, type);
    return finish(parser, &optional);
}

/* ---- Records, errors, enums and fixed types. */

/* NULL for an empty span. */
static struct node *new_doc(struct idl_parser *parser, struct span comment)
{
    if (comment.end == 0)
        return NULL;
    return new_scalar(parser, NODE_STRING, comment,
                      literal_doc(parser->arena, source_bytes(parser->source, comment)));
}

bool flips_optional(const struct node *value)
{
    return value && value->kind != NODE_NULL;
}

static struct node *type_for(struct idl_parser *parser, const struct node *type,
                             const struct node *value)
{
    if (!flips_optional(value) || !is_optional(parser, type))
        return new_copy(parser, type);
    struct builder flipped = new_container(parser, NODE_ARRAY, type->span);
    add_child(&flipped, new_copy(parser, type->first->next));
    add_child(&flipped, new_copy(parser, type->first));
    return flipped.node;
}

/* A field or a parameter after its type, which starts at `first`. NULL if the parser gives up. */
static struct node *parse_variable(struct idl_parser *parser, struct token first,
                                   const struct node *type)
{
    struct builder field = new_container(parser, NODE_OBJECT, first.span);
    struct span doc = parser->token.doc.end > 0 ? parser->token.doc : first.doc;
    struct node *annotations = parse_annotations(parser);
    add_member(parser, &field, "name", expect_name(parser, "a field's name"));
    struct node *value = take(parser, "=") ? parse_value(parser) : NULL;
    add_member(parser, &field, "type", type_for(parser, type, value));
    add_member(parser, &field, "doc", new_doc(parser, doc));
    add_member(parser, &field, "default", value);
    annotate(parser, &field, ON_FIELD, annotations);
    return parser->is_stuck ? NULL : finish(parser, &field);
}

/* A comma goes on to another name, unless it was typed for the semicolon before a new field. */
static bool has_another_variable(const struct idl_parser *parser)
{
    if (!is_at(parser, ",") || is_ahead(parser, 1, "}"))
        return false;
    struct token second = peek_token(parser, 2);
    bool starts_field = is_ahead(parser, 2, "?") || is_ahead(parser, 2, "<") ||
                        is_ahead(parser, 2, "{") || is_ahead(parser, 2, "(") ||
                        (second.kind == TOKEN_WORD && !second.starts_line);
    return is_ahead(parser, 1, "@") || !starts_field;
}

/* The fields of one declaration all get its whole span. */
static void parse_fields(struct idl_parser *parser, struct builder *fields)
{
    struct token first = parser->token;
    size_t size_before = parser->size;
    const struct node *type = parse_type(parser);
    size_t type_size = parser->size - size_before;
    struct node *field = parse_variable(parser, first, type);
    add_child(fields, field);
    while (has_another_variable(parser)) {
        advance_token(parser);
        count_size(parser, type_size);
        add_child(fields, parse_variable(parser, first, type));
    }
    expect_semicolon(parser, "after the field");
    for (; field && !parser->is_stuck; field = field->next)
        field->span.end = parser->previous_end;
}

static void parse_nested_definition(struct idl_parser *parser, struct span opening)
{
    struct token first = parser->token;
    if (!parser->lacks_brace)
        note(parser, PROBLEM_JSON, first.span, "a type cannot be defined inside a record",
             "close the record with `}` first; a field then uses the type by its name")
            ->earlier = opening;
    parser->lacks_brace = true;
    descend(parser);
    parse_definition(parser, first, parse_annotations(parser));
    parser->depth--;
}

static void parse_record_body(struct idl_parser *parser, struct builder *record)
{
    struct builder fields = new_container(parser, NODE_ARRAY, parser->token.span);
    expect(parser, "{", "after the record's name");
    add_member(parser, record, "fields", fields.node);
    unsigned open_braces = parser->open_braces;
    while (!is_at(parser, "}") && parser->token.kind != TOKEN_END) {
        struct span span = parser->token.span;
        if (take(parser, ";"))
            mend(parser, span, "this semicolon ends nothing", "");
        else if (starts_definition(parser))
            parse_nested_definition(parser, fields.node->span);
        else
            parse_fields(parser, &fields);
        recover(parser, open_braces, true);
    }
    if (!take(parser, "}") && !parser->lacks_brace)
        give_up(parser, fields.node->span, "this record is never closed",
                "add the missing `}`; was the file cut short?");
    finish(parser, &fields);
}

static struct node *parse_symbol(struct idl_parser *parser)
{
    const struct node *annotations = parse_annotations(parser);
    struct node *symbol = expect_name(parser, "a symbol");
    drop_annotations(parser, annotations, "a symbol", "remove it, or annotate the enum");
    if (is_at(parser, "="))
        give_up(
            parser, parser->token.span, "a symbol takes no value",
            "list only the names; the enum's default comes after its `}`, as in `} = UNKNOWN;`");
    return symbol;
}

static void parse_enum_body(struct idl_parser *parser, struct builder *type)
{
    struct builder symbols = new_container(parser, NODE_ARRAY, parser->token.span);
    expect(parser, "{", "after the enum's name");
    add_member(parser, type, "symbols", parse_items(parser, symbols, parse_symbol, "}"));
    if (take(parser, "=")) {
        add_member(parser, type, "default", expect_name(parser, "a symbol"));
        expect_semicolon(parser, "after the enum's default");
    }
}

static void parse_definition(struct idl_parser *parser, struct token first,
                             struct node *annotations)
{
    struct builder type = new_container(parser, NODE_OBJECT, first.span);
    const char *kind = token_text(parser);
    add_member(parser, &type, "type", expect_name(parser, "a definition"));
    add_member(parser, &type, "name", expect_name(parser, "the type's name"));
    if (parser->is_stuck)
        return;
    add_member(parser, &type, "doc", new_doc(parser, first.doc));
    annotate(parser, &type, ON_DEFINITION, annotations);

    const char *outer_space = parser->space;
    parser->space = idl_space_of(parser->arena, type.node, outer_space);
    if (text_equal(kind, "fixed")) {
        expect(parser, "(", "and a size after the name");
        add_member(parser, &type, "size", parse_size(parser, "a fixed's size"));
        expect(parser, ")", "after the size");
        expect_semicolon(parser, "after the fixed");
    } else if (text_equal(kind, "enum")) {
        parse_enum_body(parser, &type);
    } else {
        parse_record_body(parser, &type);
    }
    parser->space = outer_space;
    add_child(&parser->types, finish(parser, &type));
}

/* ---- A protocol's messages. They define no type, but a mistake in one makes the file unusable. */

static struct node *parse_parameter(struct idl_parser *parser)
{
    struct token first = parser->token;
    return parse_variable(parser, first, parse_type(parser));
}

static struct node *parse_response(struct idl_parser *parser, const struct node *annotations)
{
    if (is_at(parser, "void"))
        return take_scalar(parser, NODE_STRING, bytes_of("null"));
    struct node *type = parse_type(parser);
    const char *name = node_string(is_optional(parser, type) ? type->first->next : type);
    if (name && !type_keyword_for(name, NULL) && annotations->first)
        note(parser, PROBLEM_SCHEMA, annotations->first->key->span,
             "Avro Java allows no annotation on a message that returns a named type",
             "remove the annotation");
    return type;
}

static void parse_message(struct idl_parser *parser, struct token first, struct node *annotations)
{
    struct builder message = new_container(parser, NODE_OBJECT, first.span);
    add_member(parser, &message, "response", parse_response(parser, annotations));
    message.node->key = expect_name(parser, "a message's name");
    if (is_at(parser, ";") || is_at(parser, "="))
        give_up(parser, message.node->key->span, "this field stands outside any record",
                "move it into a record, or look for a `}` that closes one too early");
    struct builder request = new_container(parser, NODE_ARRAY, parser->token.span);
    expect(parser, "(", "after the message's name");
    parse_items(parser, request, parse_parameter, ")");

    if (is_at(parser, "oneway")) {
        add_member(parser, &message, "one-way",
                   take_scalar(parser, NODE_BOOLEAN, bytes_of("true")));
    } else if (is_at(parser, "throws")) {
        struct builder errors = new_container(parser, NODE_ARRAY, parser->token.span);
        do {
            advance_token(parser);
            add_child(&errors, expect_name(parser, "the name of an error"));
        } while (is_at(parser, ","));
        add_member(parser, &message, "errors", finish(parser, &errors));
    }
    expect_semicolon(parser, "after the message");
    add_member(parser, &message, "request", request.node);
    annotate(parser, &message, ON_MESSAGE, annotations);
    if (!parser->is_stuck)
        add_child(&parser->messages, finish(parser, &message));
}

/* ---- A whole file: one protocol, or a namespace, a main schema and declarations. */

static const char *const declaration_words[] = {"record", "enum",     "fixed", "error",
                                                "import", "protocol", NULL};

/* For a statement that has its one place in a file, says which that is; else NULL. */
static const char *place_of(const char *word)
{
    if (text_equal(word, "namespace"))
        return "`namespace a.b;` comes first in a file without a protocol; a protocol takes "
               "`@namespace(\"a.b\")` before it";
    if (text_equal(word, "protocol"))
        return "a file holds one protocol and nothing beside it; its namespace is written "
               "`@namespace(\"a.b\")`";
    if (text_equal(word, "schema"))
        return "`schema` comes before the imports and the types, in a file without a protocol";
    return NULL;
}

static void parse_import(struct idl_parser *parser)
{
    struct builder import = new_container(parser, NODE_OBJECT, parser->token.span);
    advance_token(parser);
    const char *kind = token_text(parser);
    if (!take(parser, "idl") && !take(parser, "schema") && !take(parser, "protocol"))
        give_up(parser, parser->token.span, "an import must say what kind of file it reads",
                "write `import idl` for an .avdl file, `import schema` for an .avsc, or "
                "`import protocol` for an .avpr");
    add_member(parser, &import, kind, parse_string(parser, "a path in quotes"));
    expect_semicolon(parser, "after the import");
    if (!parser->is_stuck)
        add_child(&parser->imports, finish(parser, &import));
}

static void reject_declaration(struct idl_parser *parser, const char *word)
{
    struct span span = parser->token.span;
    const char *meant = suggest_among(word, declaration_words);
    if (place_of(word))
        give_up(parser, span, quoting(parser, "`", word, "` cannot stand here"), place_of(word));
    else if (meant && !text_equal(meant, word))
        give_up(parser, span, quoting(parser, "`", word, "` does not start a declaration"),
                arena_printf(parser->arena, "did you mean `%s`?", meant));
    else
        unexpected(parser, "`record`, `enum`, `fixed` or `import`");
}

/* A type's name may be a keyword, so only the parenthesis after the message's name tells. */
static bool starts_message(const struct idl_parser *parser, const char *word)
{
    if (parser->token.kind != TOKEN_WORD || starts_definition(parser))
        return false;
    if (is_ahead(parser, 2, "(") || is_ahead(parser, 1, "?"))
        return true;
    return !place_of(word) && !text_is_among(word, declaration_words) &&
           !is_ahead(parser, 2, "{") && peek_token(parser, 2).kind != TOKEN_STRING;
}

/* `first` is the token that the annotations start at. */
static void parse_declaration(struct idl_parser *parser, struct token first,
                              struct node *annotations, bool in_protocol)
{
    const char *word = token_text(parser);
    if (in_protocol && starts_message(parser, word))
        parse_message(parser, first, annotations);
    else if (definition_body_key(word))
        parse_definition(parser, first, annotations);
    else if (is_at(parser, "import") && !annotations->first)
        parse_import(parser);
    else
        reject_declaration(parser, word);
    recover(parser, in_protocol, false);
}

static void parse_declarations(struct idl_parser *parser, bool in_protocol)
{
    while (parser->token.kind != TOKEN_END && !(in_protocol && is_at(parser, "}"))) {
        struct token first = parser->token;
        if (take(parser, ";"))
            mend(parser, first.span, "no semicolon follows a record, or an enum without a default",
                 "");
        else
            parse_declaration(parser, first, parse_annotations(parser), in_protocol);
    }
}

/* Only the namespace of a protocol reaches its types, so its other annotations are just checked. */
static void parse_protocol(struct idl_parser *parser, struct builder *file,
                           struct node *annotations)
{
    if (file->last)
        note(parser, PROBLEM_JSON, parser->token.span, "`protocol` cannot stand here",
             place_of("protocol"));
    advance_token(parser);
    parser->types.node->span = parser->token.span;
    add_member(parser, file, "protocol", expect_name(parser, "the protocol's name"));
    struct span opening = (parser->is_stuck ? parser->stuck_at : parser->token).span;
    expect(parser, "{", "after the protocol's name");
    recover(parser, 1, false);

    struct builder attributes = new_container(parser, NODE_OBJECT, annotations->span);
    annotate(parser, &attributes, ON_PROTOCOL, annotations);
    const struct node *space = node_get(attributes.node, "namespace");
    if (space)
        add_member(parser, file, "namespace", new_copy(parser, space));
    parser->space = idl_space_of(parser->arena, file->node, "");

    parse_declarations(parser, true);
    if (!take(parser, "}") && !parser->lacks_brace)
        note(parser, PROBLEM_JSON, opening, "this protocol is never closed",
             "add the missing `}`, at the end of the file or of one of its records");
    struct span after = parser->token.span;
    if (take(parser, ";"))
        mend(parser, after, "no semicolon follows a protocol", "");
    if (parser->token.kind != TOKEN_END && parser->mistakes == 0)
        note(parser, PROBLEM_JSON, parser->token.span, "nothing may follow the protocol",
             "move this into the protocol, or look for a `}` that closes it too early");
}

static void parse_file(struct idl_parser *parser, struct builder *file)
{
    if (take(parser, "namespace")) {
        add_member(parser, file, "namespace", expect_name(parser, "a namespace"));
        expect_semicolon(parser, "after the namespace");
        recover(parser, 0, false);
        parser->space = idl_space_of(parser->arena, file->node, "");
    }
    if (take(parser, "schema")) {
        add_member(parser, file, "schema", parse_type(parser));
        expect_semicolon(parser, "after the main schema");
        recover(parser, 0, false);
    }
    struct token first = parser->token;
    if (first.kind == TOKEN_END)
        return;
    struct node *annotations = parse_annotations(parser);
    if (resume(parser)) {
        /* Whether this is a protocol decides how all the rest is read. */
        while (parser->token.kind != TOKEN_END && !is_at(parser, "protocol") &&
               !starts_definition(parser))
            advance_token(parser);
        parser->is_lost = parser->token.kind == TOKEN_END;
        annotations->first = NULL;
    }
    if (is_at(parser, "protocol")) {
        parse_protocol(parser, file, annotations);
    } else {
        parse_declaration(parser, first, annotations, false);
        parse_declarations(parser, false);
    }
}

bool parse_idl(struct source *source, struct error *error)
{
    struct idl_parser parser = {
        .source = source, .arena = source->arena, .space = "", .error = error};
    advance_token(&parser);
    struct builder file = new_container(&parser, NODE_OBJECT, parser.token.span);
    parser.imports = new_container(&parser, NODE_ARRAY, parser.token.span);
    parser.types = new_container(&parser, NODE_ARRAY, parser.token.span);
    parser.messages = new_container(&parser, NODE_OBJECT, parser.token.span);
    parse_file(&parser, &file);
    mark_duplicate_keys(source, parser.messages.node);
    add_member(&parser, &file, "imports", parser.imports.node);
    add_member(&parser, &file, "types", parser.types.node);
    add_member(&parser, &file, "messages", parser.messages.node);
    source->root = finish(&parser, &file);
    source->is_guessed = source->is_invalid;

    /* A repair is sure only if the rest of the file was understood. */
    if (parser.mistakes > 0)
        source_withdraw_repairs(source);
    return !parser.is_past_limit;
}
