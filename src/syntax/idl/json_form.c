#include "syntax/idl/idl.h"

struct form_writer {
    struct json_form *form;
    struct buffer text;
};

/* Notes that the end of the JSON so far stands for that place in the IDL. */
static uint32_t add_landmark(struct form_writer *writer, uint32_t idl)
{
    uint32_t json = (uint32_t)writer->text.length;
    PUSH(writer->text.arena, &writer->form->landmarks, (struct landmark){json, idl});
    return json;
}

static void observe_style(struct json_form *form, const struct node *array)
{
    const char *text = form->written.text.data;
    if (!array->first || array->span.end == 0)
        return;
    form->has_question_mark |= text[array->span.end - 1] == '?';
    if (!text_starts_with(text + array->span.start, "union") || text[array->span.end - 1] != '}')
        return;
    if (form->first_union.end == 0)
        form->first_union = array->span;
    FOR_EACH_CHILD (branch, array)
        form->spells_out_optional |= text_equal(branch->text, "null");
}

/* Fields that are declared together share their type's nodes, so each node is copied. The blanks
 * inside brackets keep every landmark at an offset of its own. */
static struct node *write_node(struct form_writer *writer, const struct node *node,
                               struct node *copy)
{
    struct arena *arena = writer->text.arena;
    *copy = (struct node){.kind = node->kind, .text = node->text, .length = node->length};
    copy->span.start = add_landmark(writer, node->span.start);
    if (node->text) {
        node_write(&writer->text, node);
        copy->span.end = add_landmark(writer, node->span.end);
        return copy;
    }
    if (node->kind == NODE_ARRAY)
        observe_style(writer->form, node);

    /* A finding marks only the opening bracket of a large container. */
    buffer_putc(&writer->text, node->kind == NODE_ARRAY ? '[' : '{');
    add_landmark(writer, node->span.end);
    copy->length = 0;
    struct node *children = NEW_ARRAY(arena, struct node, node->length);
    struct node **link = &copy->first;
    FOR_EACH_MEMBER (child, node) {
        buffer_puts(&writer->text, copy->length > 0 ? ", " : " ");
        struct node *key =
            child->key ? write_node(writer, child->key, NEW(arena, struct node)) : NULL;
        buffer_puts(&writer->text, key ? ": " : "");
        *link = write_node(writer, child, &children[copy->length++]);
        (*link)->key = key;
        link = &(*link)->next;
    }
    buffer_puts(&writer->text, node->kind == NODE_ARRAY ? " ]" : " }");
    copy->span.end = add_landmark(writer, node->span.end);
    return copy;
}

/* The IDL parser's problems may be about text that no node stands for. Blanks after the JSON stand
 * for it instead. */
static struct span write_blank(struct form_writer *writer, struct span span)
{
    buffer_putc(&writer->text, ' ');
    uint32_t start = add_landmark(writer, span.start);
    buffer_putc(&writer->text, ' ');
    return (struct span){start, add_landmark(writer, span.end)};
}

void json_form_make(struct source *source)
{
    struct json_form *form = NEW(source->arena, struct json_form);
    form->written = *source;
    form->written.root = NULL;

    struct form_writer writer = {form, {.arena = source->arena}};
    source->root = write_node(&writer, source->root, NEW(source->arena, struct node));
    FOR_EACH (struct problem *problem, source->problems) {
        problem->span = write_blank(&writer, problem->span);
        if (problem->earlier.end > 0)
            problem->earlier = write_blank(&writer, problem->earlier);
    }
    source->text = buffer_bytes(&writer.text);
    source->form = form;
}

const struct node *form_child_around(const struct node *container, struct span span)
{
    size_t count = container && !container->text ? container->length : 0;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (container->first[middle].span.end <= span.end)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && container->first[low].span.start < span.start ? &container->first[low]
                                                                        : NULL;
}

uint32_t written_offset(const struct source *source, uint32_t offset)
{
    if (!source->form)
        return offset;
    const struct landmark *landmarks = source->form->landmarks.items;
    size_t low = 0;
    for (size_t high = source->form->landmarks.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (landmarks[middle].json <= offset)
            low = middle;
        else
            high = middle;
    }
    return landmarks[low].idl;
}
