/* The grammar of IDL's smaller parts. */
#include "syntax/idl/parse.h"

#include "syntax/idl/idl.h"
#include "syntax/json/json.h"

#include <ctype.h>

/* ---- Defaults and the values of annotations. */

static struct node *take_scalar_token(struct idl_parser *parser, enum node_kind kind,
                                      struct bytes value)
{
    struct node *node = new_scalar(parser, kind, parser->token.span, value);
    advance_token(parser);
    return node;
}

struct node *parse_idl_string(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_STRING) {
        unexpected(parser, what);
        return NULL;
    }
    const char *flaw;
    struct bytes value =
        literal_string(parser->arena, spanned_text(parser, parser->token.span), &flaw);
    if (flaw) {
        uint32_t offset = (uint32_t)(flaw - parser->source->text.data);
        struct span span = {offset, offset + 1};
        if (*flaw != '\\')
            guess_past(parser, span, "an IDL string cannot hold a tab or a control character",
                       "write a tab as \\t, or use spaces");
        else if (flaw[1] == '/')
            mend(parser, span, "IDL has no escape for a slash", "");
        else
            guess_past(parser, span, "IDL has no such escape", "write a backslash as \\\\");
    }
    return take_scalar_token(parser, NODE_STRING, value);
}

static struct node *parse_number(struct idl_parser *parser)
{
    enum node_kind kind;
    const char *written = token_text(parser);
    const char *spelling = literal_number(parser->arena, written, &kind);
    if (spelling)
        return take_scalar_token(parser, kind, bytes_of(spelling));
    give_up_at(parser, parser->token.span, "`%s` is not a number in IDL",
               text_clip(parser->arena, written))
        ->help =
        "write numbers like 7, -0.5 or 1e3; a whole number has no plus sign and at most 64 "
        "bits, and a leading zero makes it octal";
    return NULL;
}

struct node *parse_size(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_NUMBER) {
        unexpected(parser, what);
        return NULL;
    }
    int32_t value;
    bool is_long = strpbrk(token_text(parser), "lL") != NULL;
    struct node *size = parse_number(parser);
    if (size && (is_long || !node_int(size, &value)))
        guess_past(parser, size->span, arena_printf(parser->arena, "%s must be an int", what),
                   "write a whole number without a suffix, such as 16");
    return size;
}

static struct node *parse_constant(struct idl_parser *parser)
{
    static const char *const constants[] = {"null", "true", "false"};
    const char *word = token_text(parser);
    const char *meant = arena_printf(parser->arena, "\"%s\"", text_clip(parser->arena, word));
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (text_equal(word, constants[i]))
            return take_scalar_token(parser, i == 0 ? NODE_NULL : NODE_BOOLEAN, bytes_of(word));
        if (text_equal_caseless(word, constants[i]))
            meant = constants[i];
    }
    give_up_at(parser, parser->token.span, "`%s` is not a value", text_clip(parser->arena, word))
        ->help = arena_printf(parser->arena, "write %s", meant);
    return NULL;
}

static bool parse_element(struct idl_parser *parser, struct builder *array)
{
    return add_child(array, parse_idl_value(parser));
}

static bool parse_pair(struct idl_parser *parser, struct builder *object)
{
    struct node *key = parse_idl_string(parser, "a key in quotes");
    struct node *value =
        key && expect(parser, ":", "after the key") ? parse_idl_value(parser) : NULL;
    if (value)
        value->key = key;
    return add_child(object, value);
}

static struct node *parse_collection(struct idl_parser *parser, bool is_object)
{
    struct builder list =
        new_container(parser, is_object ? NODE_OBJECT : NODE_ARRAY, parser->token.span);
    if (!descend(parser))
        return NULL;
    count_size(parser, strlen("[]"));
    advance_token(parser);
    bool done =
        parse_items(parser, &list, is_object ? parse_pair : parse_element, is_object ? "}" : "]");
    parser->depth--;
    if (done && is_object)
        mark_duplicate_keys(parser->source, list.node);
    return done ? list.node : NULL;
}

struct node *parse_idl_value(struct idl_parser *parser)
{
    if (is_at(parser, "{") || is_at(parser, "["))
        return parse_collection(parser, is_at(parser, "{"));
    if (parser->token.kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (parser->token.kind == TOKEN_WORD)
        return parse_constant(parser);
    return parse_idl_string(parser, "a value");
}

/* ---- Annotations, which become the attributes of what they stand before. */

/* The attributes that IDL's own syntax sets. */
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

static bool parse_annotation(struct idl_parser *parser, struct builder *annotations)
{
    uint32_t start = parser->token.span.start;
    advance_token(parser);
    struct node *name = expect_name(parser, "the annotation's name");
    if (!name)
        return false;
    name->span.start = start;
    if (!take(parser, "(")) {
        const char *word = text_clip(parser->arena, name->text);
        guess_past(parser, name->span, "an annotation needs a value in parentheses",
                   arena_printf(parser->arena, "write it like `@%s(true)`", word));
        return true;
    }
    struct node *value = parse_idl_value(parser);
    if (value)
        value->key = name;
    return add_child(annotations, value) && expect(parser, ")", "after the annotation's value");
}

struct node *parse_annotations(struct idl_parser *parser)
{
    struct builder annotations = new_container(parser, NODE_OBJECT, parser->token.span);
    while (is_at(parser, "@"))
        if (!parse_annotation(parser, &annotations))
            return NULL;
    mark_duplicate_keys(parser->source, annotations.node);
    return annotations.node;
}

static void refuse(struct idl_parser *parser, const struct node *annotation, const char *why,
                   const char *help)
{
    source_add_problem(parser->source, PROBLEM_SCHEMA, annotation->key->span, "`@%s` %s",
                       text_clip(parser->arena, annotation->key->text), why)
        ->help = help;
}

static bool is_reserved(struct idl_parser *parser, const struct node *object, enum annotated owner,
                        const struct node *annotation)
{
    const char *key = annotation->key->text;
    bool is_enum = owner == ON_DEFINITION && text_equal(node_get_string(object, "type"), "enum");
    if (!text_is_among(key, reserved[owner]) && !(is_enum && text_equal(key, "default")))
        return false;
    const char *help = "remove it, or give it another name";
    for (size_t i = 0; i < COUNT_OF(remedies); i++)
        if (text_equal(key, remedies[i][0]))
            help = remedies[i][1];
    refuse(parser, annotation, "is not allowed here: Avro keeps that name for itself", help);
    return true;
}

/* A keyword such as `date` has set some attributes already, and they are the first few. */
static bool is_implied(struct idl_parser *parser, const struct node *object,
                       const struct node *annotation)
{
    for (const struct node *member = object->first;
         member && member->key->span.start == member->key->span.end; member = member->next) {
        if (!text_equal(member->key->text, annotation->key->text))
            continue;
        if (node_digest(member) != node_digest(annotation))
            refuse(parser, annotation, "contradicts the keyword of the type",
                   "annotate a primitive instead, as in `@logicalType(\"timestamp-micros\") long`");
        return true;
    }
    return false;
}

static const char *in_lower_case(struct arena *arena, const struct node *string)
{
    char *text = arena_copy(arena, string->text, string->length);
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text;
}

static bool accepts(struct idl_parser *parser, const struct node *object, enum annotated owner,
                    struct node *annotation)
{
    const char *key = annotation->key->text;
    if (annotation->is_shadowed || is_reserved(parser, object, owner, annotation) ||
        is_implied(parser, object, annotation))
        return false;
    if (text_equal(key, "namespace") && (owner == ON_PROTOCOL || owner == ON_DEFINITION) &&
        annotation->kind != NODE_STRING) {
        refuse(parser, annotation, "takes a string", "write it like `@namespace(\"a.b\")`");
        return false;
    }
    if (text_equal(key, "order") && owner == ON_FIELD && annotation->kind == NODE_STRING)
        annotation->text = in_lower_case(parser->arena, annotation);
    if (text_equal(key, "order") && owner == ON_TYPE)
        source_add_problem(parser->source, PROBLEM_IGNORED, annotation->key->span,
                           "Avro ignores `@order` before a type")
            ->help = "put it between the type and the field's name";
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

void annotate(struct idl_parser *parser, struct builder *object, enum annotated owner,
              struct node *annotations)
{
    for (struct node *annotation = annotations->first, *next; annotation; annotation = next) {
        next = annotation->next;
        annotation->next = NULL;
        if (accepts(parser, object->node, owner, annotation))
            add_child(object, annotation);
    }
    const struct node *logical = owner != ON_FIELD ? node_get(object->node, "logicalType") : NULL;
    if (logical && text_equal(logical->text, "decimal") && lacks_scale(object->node))
        add_member(parser, object, "scale",
                   new_scalar(parser, NODE_INTEGER, logical->span, bytes_of("0")));
}

void drop_annotations(struct idl_parser *parser, const struct node *annotations, const char *place,
                      const char *help)
{
    FOR_EACH_MEMBER (annotation, annotations)
        source_add_problem(parser->source, PROBLEM_IGNORED, annotation->key->span,
                           "Avro ignores `@%s` before %s",
                           text_clip(parser->arena, annotation->key->text), place)
            ->help = help;
}

/* ---- A type where it is used. */

bool is_optional(const struct idl_parser *parser, const struct node *type)
{
    return type->kind == NODE_ARRAY && parser->source->text.data[type->span.end - 1] == '?';
}

/* Takes the keyword, and starts the object {"type": kind}. */
static struct builder open_type(struct idl_parser *parser, const char *kind)
{
    struct builder type = new_container(parser, NODE_OBJECT, parser->token.span);
    add_member(parser, &type, "type", new_word(parser, parser->token.span, kind));
    advance_token(parser);
    return type;
}

static bool parse_array_or_map(struct idl_parser *parser, struct builder *type)
{
    bool is_array = is_at(parser, "array");
    *type = open_type(parser, is_array ? "array" : "map");
    advance_token(parser);
    if (!add_member(parser, type, is_array ? "items" : "values", parse_idl_type(parser)))
        return false;
    if (!is_array && is_at(parser, ",")) {
        give_up_at(parser, parser->token.span, "a map takes only the type of its values")->help =
            "its keys are always strings: write it like `map<long>`";
        return false;
    }
    return expect(parser, ">", "after the type");
}

static void check_decimal(struct idl_parser *parser, const struct node *decimal)
{
    int32_t precision;
    int32_t scale;
    if (node_int(node_get(decimal, "precision"), &precision) &&
        node_int(node_get(decimal, "scale"), &scale) &&
        (precision < 1 || scale < 0 || scale > precision))
        source_add_problem(parser->source, PROBLEM_SCHEMA, decimal->span,
                           "a decimal cannot have the precision %d and the scale %d",
                           (int)precision, (int)scale)
            ->help = "write all its digits, then those after the point, as in `decimal(9, 2)`";
}

static bool parse_decimal_type(struct idl_parser *parser, struct builder *type)
{
    *type = open_type(parser, "bytes");
    struct span keyword = type->node->span;
    add_member(parser, type, "logicalType", new_word(parser, keyword, "decimal"));
    advance_token(parser);
    if (!add_member(parser, type, "precision", parse_size(parser, "a decimal's precision")))
        return false;
    struct node *scale = take(parser, ",")
                             ? parse_size(parser, "a decimal's scale")
                             : new_scalar(parser, NODE_INTEGER, type->last->span, bytes_of("0"));
    if (!add_member(parser, type, "scale", scale) || !expect(parser, ")", "after the scale"))
        return false;
    check_decimal(parser, finish(parser, type));
    return true;
}

static bool parse_branch(struct idl_parser *parser, struct builder *branches)
{
    struct node *branch = parse_idl_type(parser);
    if (!node_is(branch, NODE_ARRAY))
        return add_child(branches, branch);
    guess_past(parser, branch->span,
               is_optional(parser, branch)
                   ? "a union cannot hold a type with `?`: Avro Java drops it, with the branches "
                     "before it"
                   : "a union cannot hold another union: Avro Java drops it, with the branches "
                     "before it",
               "list all the branches in one union, as in `union { null, int, string }`");
    return true;
}

static struct node *parse_idl_union(struct idl_parser *parser, struct node *annotations)
{
    struct builder branches = new_container(parser, NODE_ARRAY, parser->token.span);
    advance_token(parser);
    advance_token(parser);
    bool is_empty = is_at(parser, "}");
    if (!parse_items(parser, &branches, parse_branch, "}"))
        return NULL;
    if (is_empty)
        guess_past(parser, branches.node->span, "a union needs at least one branch",
                   "write it like `union { null, string }`");

    struct builder dropped = new_container(parser, NODE_OBJECT, annotations->span);
    annotate(parser, &dropped, ON_TYPE, annotations);
    drop_annotations(parser, dropped.node, "a union",
                     "put it before the branch that it is meant for, or before the field's name");
    return branches.node;
}

static struct node *parse_name_as_type(struct idl_parser *parser, const struct node *annotations)
{
    struct node *name = expect_name(parser, "a type");
    if (name && annotations->first)
        source_add_problem(parser->source, PROBLEM_SCHEMA, annotations->first->key->span,
                           "a reference to `%s` cannot be annotated",
                           text_clip(parser->arena, name->text))
            ->help = "put the annotation before the field's name, or before the type's definition";

    /* In back-ticks, `string` is the name of a type in this namespace. */
    if (name && *parser->space && type_keyword_for(name->text, NULL))
        return new_word(parser, name->span,
                        arena_printf(parser->arena, "%s.%s", parser->space, name->text));
    return name;
}

static const struct type_keyword *keyword_here(const struct idl_parser *parser)
{
    char word[sizeof "local_timestamp_ms"] = {0};
    struct bytes text = spanned_text(parser, parser->token.span);
    return text.length < sizeof word ? type_keyword_named(memcpy(word, text.data, text.length))
                                     : NULL;
}

static struct node *parse_plain_type(struct idl_parser *parser, struct node *annotations)
{
    const struct type_keyword *keyword = keyword_here(parser);
    struct builder type;
    if (keyword) {
        type = open_type(parser, keyword->primitive);
        if (keyword->logical)
            add_member(parser, &type, "logicalType",
                       new_word(parser, type.node->span, keyword->logical));
    } else if (is_at(parser, "decimal") && is_ahead(parser, 1, "(")) {
        if (!parse_decimal_type(parser, &type))
            return NULL;
    } else if ((is_at(parser, "array") || is_at(parser, "map")) && is_ahead(parser, 1, "<")) {
        if (!parse_array_or_map(parser, &type))
            return NULL;
    } else if (is_at(parser, "union") && is_ahead(parser, 1, "{")) {
        return parse_idl_union(parser, annotations);
    } else {
        return parse_name_as_type(parser, annotations);
    }
    annotate(parser, &type, ON_TYPE, annotations);
    if (annotations->first)
        type.node->span.start = annotations->span.start;
    return type.node->length == 1 ? new_copy(parser, type.node->first) : finish(parser, &type);
}

struct node *parse_idl_type(struct idl_parser *parser)
{
    if (!descend(parser))
        return NULL;
    struct node *annotations = parse_annotations(parser);
    struct node *type = annotations ? parse_plain_type(parser, annotations) : NULL;
    parser->depth--;
    if (!type || !is_at(parser, "?"))
        return type;
    if (is_one_of(parser->source->text.data[parser->previous_end - 1], ">}")) {
        unexpected(parser, "a name after the type");
        return NULL;
    }
    struct builder optional = new_container(parser, NODE_ARRAY, type->span);
    add_child(&optional, new_word(parser, parser->token.span, "null"));
    add_child(&optional, type);
    advance_token(parser);
    return finish(parser, &optional);
}
