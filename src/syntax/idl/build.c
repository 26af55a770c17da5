/* Making the nodes that IDL stands for. */
#include "syntax/idl/parse.h"

#include <string.h>

struct node *new_copy(struct idl_parser *parser, const struct node *node)
{
    struct node *copy = NEW(parser->arena, struct node);
    *copy = *node;
    copy->key = copy->next = NULL;
    return copy;
}

struct node *new_scalar(struct idl_parser *parser, enum node_kind kind, struct span span,
                        struct bytes text)
{
    count_size(parser, text.length + strlen(", "));
    return new_copy(
        parser,
        &(struct node){.kind = kind, .span = span, .text = text.data, .length = text.length});
}

struct node *new_word(struct idl_parser *parser, struct span span, const char *word)
{
    return new_scalar(parser, NODE_STRING, span, bytes_of(word));
}

struct builder new_container(struct idl_parser *parser, enum node_kind kind, struct span span)
{
    return (struct builder){.node = new_copy(parser, &(struct node){.kind = kind, .span = span})};
}

struct node *finish(const struct idl_parser *parser, const struct builder *builder)
{
    if (parser->previous_end > builder->node->span.start)
        builder->node->span.end = parser->previous_end;
    return builder->node;
}

bool add_child(struct builder *builder, struct node *value)
{
    if (!value)
        return false;
    *(builder->last ? &builder->last->next : &builder->node->first) = value;
    builder->last = value;
    builder->node->length++;
    return true;
}

bool add_member(struct idl_parser *parser, struct builder *object, const char *key,
                struct node *value)
{
    if (value)
        value->key = new_word(parser, (struct span){value->span.start, value->span.start}, key);
    return add_child(object, value);
}

void add_doc(struct idl_parser *parser, struct builder *object, struct span comment)
{
    if (comment.end > 0)
        add_member(parser, object, "doc",
                   new_scalar(parser, NODE_STRING, comment,
                              literal_doc(parser->arena, spanned_text(parser, comment))));
}
