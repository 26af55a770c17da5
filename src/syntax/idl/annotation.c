/* Annotations, which become the attributes of what they stand before. */
#include "syntax/idl/parse.h"

#include "syntax/json/json.h"

#include <ctype.h>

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
