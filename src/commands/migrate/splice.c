/* Edits that follow a file's layout, and bring in text from another version. */
#include "commands/migrate/draft.h"

#include "syntax/json/json.h"

/* A longer line is minified, and searching it for each of its values would be quadratic. */
enum {
    LONGEST_LINE = 4096
};

struct editor editor_of(struct arena *arena, const struct schema *file)
{
    return (struct editor){arena, file->source, NEW(arena, edit_list)};
}

void splice_member(const struct editor *editor, const struct node *object, const char *key,
                   const char *value, const char *after)
{
    const struct node *member = node_get(object, key);
    if (member)
        edit_replace(editor, member->span, value);
    else
        edit_add_child(editor, object, after ? node_get(object, after) : NULL, key, value);
}

void splice_aliases(const struct editor *editor, const struct node *object,
                    const string_list *aliases)
{
    if (aliases->count == 0) {
        const struct node *member = node_get(object, "aliases");
        edit_remove_children(editor, object, &member, 1);
        return;
    }
    struct buffer list = {.arena = editor->arena};
    for (size_t i = 0; i < aliases->count; i++)
        buffer_printf(&list, "%s%s%s", i == 0 ? "[" : ",",
                      i == 0 ? "" : layout_space(editor->source, object),
                      json_quote(editor->arena, aliases->items[i]));
    buffer_putc(&list, ']');
    splice_member(editor, object, "aliases", buffer_text(&list), "name");
}

/* The blanks that start the line on which `offset` lies. */
static const char *indentation_at(struct arena *arena, const struct source *source, uint32_t offset)
{
    const char *text = source->text.data;
    uint32_t start = offset;
    for (; start > 0 && text[start - 1] != '\n'; start--)
        if (offset - start > LONGEST_LINE)
            return "";
    return arena_copy(arena, text + start, strspn(text + start, " \t"));
}

/* The clipping's text, whose lines after the first exchange their own indentation for this. */
static const char *reindent(const struct editor *editor, const struct clipping *clipping,
                            const char *text, const char *indentation)
{
    if (!strchr(text, '\n'))
        return text;
    const char *own = indentation_at(editor->arena, clipping->source, clipping->value->span.start);
    struct bytes whole = editor->source->text;
    bool has_returns =
        memchr(whole.data, '\r', whole.length < LONGEST_LINE ? whole.length : LONGEST_LINE);
    struct buffer result = {.arena = editor->arena};
    for (const char *end; (end = strchr(text, '\n'));) {
        buffer_append(&result, text, (size_t)(end - text) - (end > text && end[-1] == '\r'));
        buffer_puts(&result, has_returns ? "\r\n" : "\n");
        text = end + 1;
        if (text_starts_with(text, own) && !is_one_of(*text, "\r\n")) {
            buffer_puts(&result, indentation);
            text += strlen(own);
        }
    }
    buffer_puts(&result, text);
    return buffer_text(&result);
}

const char *splice_fit(const struct editor *editor, const struct node *node,
                       const struct clipping *clipping)
{
    return reindent(editor, clipping, clipping->text,
                    indentation_at(editor->arena, editor->source, node->span.start));
}

/* What follows an item and its comma. */
static const char *after_comma(const struct source *source, const struct node *item)
{
    const char *end = source->text.data + item->span.end;
    return item->next ? skip_blanks(end) + 1 : end;
}

/* The comments between the line of the previous item and this one, with the blanks after them. */
static const char *comments_before(struct arena *arena, const struct clipping *clipping)
{
    const char *text = clipping->source->text.data;
    const char *start = clipping->previous ? after_comma(clipping->source, clipping->previous)
                                           : text + clipping->container->span.start + 1;
    const char *end = text + clipping->value->span.start;
    if (start >= end)
        return "";
    const char *line_end = memchr(start, '\n', (size_t)(end - start));
    start += strspn(start, " \t");
    if (line_end && text_starts_with(start, "//"))
        start = line_end;
    start += strspn(start, " \t\r\n");
    return arena_copy(arena, start, (size_t)(end - start));
}

/* The `//` comment that ends the item's last line, with the blanks before it. */
static const char *comment_after(struct arena *arena, const struct clipping *clipping)
{
    const char *start = after_comma(clipping->source, clipping->value);
    bool has_comment = text_starts_with(start + strspn(start, " \t"), "//");
    return has_comment ? arena_copy(arena, start, strcspn(start, "\r\n")) : "";
}

/* The array as if it held only `item` and the one after it. An insertion then takes its layout
 * from its neighbours, and need not walk a long array. */
static const struct node *neighbourhood(struct arena *arena, const struct node *array,
                                        const struct node *item)
{
    if (!item || !item->next)
        return array;
    struct node *nodes = NEW_ARRAY(arena, struct node, 3);
    nodes[0] = *array;
    nodes[1] = *item;
    nodes[2] = *item->next;
    nodes[0].first = &nodes[1];
    nodes[1].next = &nodes[2];
    nodes[2].next = NULL;
    return nodes;
}

void splice_items(const struct editor *editor, const struct node *array,
                  const struct node *previous, const clipping_list *clippings)
{
    struct arena *arena = editor->arena;
    array = neighbourhood(arena, array, previous);
    const char *gap = layout_gap(editor->source, array);
    bool is_tall = is_one_of(*gap, "\r\n");
    uint32_t place = previous       ? previous->span.end
                     : array->first ? array->first->span.start
                                    : array->span.start;
    const char *indentation =
        is_tall ? gap + strspn(gap, "\r\n") : indentation_at(arena, editor->source, place);
    struct buffer items = {.arena = arena};
    const char *comment = "";
    FOR_EACH_AT (const struct clipping *clipping, *clippings) {
        if (clipping > clippings->items)
            buffer_printf(&items, ",%s%s", comment, gap);
        const char *text =
            arena_printf(arena, "%s%s", clipping->container ? comments_before(arena, clipping) : "",
                         clipping->text);
        buffer_puts(&items, reindent(editor, clipping, text, indentation));
        comment = is_tall && clipping->container ? comment_after(arena, clipping) : "";
    }
    edit_add_child(editor, array, previous, NULL, buffer_text(&items));

    /* The last comment follows the comma, and is safe only where the line ends. */
    uint32_t offset = editor->edits->items[editor->edits->count - 1].span.start;
    if (*comment && is_one_of(editor->source->text.data[offset], "\r\n"))
        edit_insert(editor, offset, comment);
}

const char *splice_result(const struct editor *editor, struct span span)
{
    if (!edits_sort(editor->arena, editor->edits))
        return NULL;
    FOR_EACH_AT (struct edit *edit, *editor->edits)
        edit->span = (struct span){edit->span.start - span.start, edit->span.end - span.start};
    return edits_apply(editor->arena, source_bytes(editor->source, span), editor->edits).data;
}
