#include "syntax/syntax.h"

struct style {
    const char *colon, *space;
    const char *indent; /* one level; NULL to keep everything on one line */
    bool objects_span_lines;
};

uint32_t child_start(const struct node *child)
{
    return child->key ? child->key->span.start : child->span.start;
}

const char *line_break_before(const struct source *source, uint32_t offset)
{
    const char *text = source->text.data;
    uint32_t start = offset;
    while (start > 0 && is_one_of(text[start - 1], " \t"))
        start--;
    if (start == 0 || !is_one_of(text[start - 1], "\r\n"))
        return NULL;
    start -= start > 1 && text[start - 1] == '\n' && text[start - 2] == '\r' ? 2 : 1;
    return arena_copy(source->arena, text + start, offset - start);
}

bool starts_line(const struct source *source, const struct node *child)
{
    return line_break_before(source, child_start(child)) != NULL;
}

static const struct node *first_member(const struct node *node)
{
    while (node && !node->key)
        node = node->first;
    return node;
}

const char *layout_colon(const struct source *source, const struct node *object)
{
    const struct node *member = first_member(object->first);
    if (!member)
        member = first_member(source->root);
    if (!member)
        return ": ";
    const char *text = source->text.data;
    bool space_before = text[member->key->span.end] == ' ';
    bool space_after = text[member->span.start - 1] != ':';
    return space_before && space_after ? " : " : space_after ? ": " : ":";
}

const char *layout_space(const struct source *source, const struct node *object)
{
    const struct node *second = object->first ? object->first->next : NULL;
    if (second)
        return source->text.data[child_start(second) - 1] == ',' ? "" : " ";
    return text_equal(layout_colon(source, object), ":") ? "" : " ";
}

const char *layout_gap(const struct source *source, const struct node *container)
{
    const struct node *last = container->first;
    while (last && last->next)
        last = last->next;
    const char *line_break = last ? line_break_before(source, child_start(last)) : NULL;
    return line_break ? line_break : layout_space(source, container);
}

static bool holds_objects(const struct node *node)
{
    FOR_EACH_CHILD (child, node)
        if (child->kind == NODE_OBJECT || holds_objects(child))
            return true;
    return false;
}

static bool spans_lines(const struct style *style, const struct node *node)
{
    if (node->kind == NODE_OBJECT)
        return style->indent && style->objects_span_lines;
    return style->indent && node_is(node->first, NODE_OBJECT) && holds_objects(node);
}

static void write_value(struct buffer *out, const struct style *style, const struct node *node,
                        const char *line_break)
{
    if (node->text || !node->first) {
        node_write(out, node);
        return;
    }
    bool is_tall = spans_lines(style, node);
    const char *inner =
        is_tall ? arena_printf(out->arena, "%s%s", line_break, style->indent) : line_break;
    buffer_putc(out, node->kind == NODE_OBJECT ? '{' : '[');
    FOR_EACH_CHILD (child, node) {
        buffer_puts(out, is_tall ? inner : child == node->first ? "" : style->space);
        if (child->key) {
            node_write(out, child->key);
            buffer_puts(out, style->colon);
        }
        write_value(out, style, child, inner);
        buffer_puts(out, child->next ? "," : is_tall ? line_break : "");
    }
    buffer_putc(out, node->kind == NODE_OBJECT ? '}' : ']');
}

/* One level of indentation is what the root's first child has. */
static const char *indent_unit(const struct source *source)
{
    const char *gap = layout_gap(source, source->root);
    const char *indent = gap + strspn(gap, "\r\n");
    return indent > gap && *indent ? indent : "  ";
}

const char *layout_as_item(const struct source *source, const struct node *array,
                           const struct node *value)
{
    const struct node *model = array->first ? array->first : source->root;
    const char *gap = layout_gap(source, array);
    struct style style = {
        .colon = layout_colon(source, model),
        .space = layout_space(source, model),
        .indent = is_one_of(*gap, "\r\n") ? indent_unit(source) : NULL,
        .objects_span_lines = model->first && starts_line(source, model->first),
    };
    struct buffer text = {.arena = source->arena};
    write_value(&text, &style, value, gap);
    return buffer_text(&text);
}

struct bytes layout_as_file(struct arena *arena, const struct node *value)
{
    struct buffer text = {.arena = arena};
    write_value(&text, &(struct style){": ", " ", "  ", true}, value, "\n");
    buffer_putc(&text, '\n');
    return buffer_bytes(&text);
}
