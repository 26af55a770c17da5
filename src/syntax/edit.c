/* Changing a source's text in its own layout. */
#include "syntax/syntax.h"

#include "syntax/json/json.h"

/* ---- Layout. */

/* Where a child starts: at its key, if it has one. */
static uint32_t child_start(const struct node *child)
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

static bool starts_line(const struct source *source, const struct node *child)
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
    struct json_style style = {
        .colon = layout_colon(source, model),
        .space = layout_space(source, model),
        .indent = is_one_of(*gap, "\r\n") ? indent_unit(source) : NULL,
        .objects_span_lines = model->first && starts_line(source, model->first),
    };
    struct buffer text = {.arena = source->arena};
    node_write_in_style(&text, value, &style, gap);
    return buffer_text(&text);
}

struct bytes layout_as_file(struct arena *arena, const struct node *value)
{
    struct buffer text = {.arena = arena};
    struct json_style style = {": ", " ", .indent = "  ", .objects_span_lines = true};
    node_write_in_style(&text, value, &style, "\n");
    buffer_putc(&text, '\n');
    return buffer_bytes(&text);
}

/* ---- Edits. */

const char *edit_text_of(const struct editor *editor, const struct node *node)
{
    struct bytes text = source_bytes(editor->source, node->span);
    return arena_copy(editor->source->arena, text.data, text.length);
}

void edit_replace(const struct editor *editor, struct span span, const char *text)
{
    PUSH(editor->arena, editor->edits, (struct edit){span, arena_strdup(editor->arena, text)});
}

void edit_insert(const struct editor *editor, uint32_t offset, const char *text)
{
    edit_replace(editor, (struct span){offset, offset}, text);
}

static uint32_t next_token(const struct source *source, uint32_t offset)
{
    return (uint32_t)(skip_blanks(source->text.data + offset) - source->text.data);
}

uint32_t end_of_line(const struct source *source, uint32_t offset)
{
    const char *end = source->text.data + offset;
    for (;;) {
        const char *rest = end + strspn(end, " \t");
        if (text_starts_with(rest, "//"))
            end = rest + strcspn(rest, "\r\n");
        else if (text_starts_with(rest, "/*") && strstr(rest + 2, "*/"))
            end = strstr(rest + 2, "*/") + 2;
        else
            return is_one_of(*rest, "\r\n") ? (uint32_t)(rest - source->text.data) : 0;
    }
}

static void add_after(const struct editor *editor, const struct node *container,
                      const struct node *previous, const char *child)
{
    const struct source *source = editor->source;
    uint32_t offset =
        previous->next ? next_token(source, previous->span.end) + 1 : previous->span.end;
    const char *gap = layout_gap(source, container);
    uint32_t line_end = is_one_of(*gap, "\r\n") ? end_of_line(source, offset) : 0;
    if (!previous->next)
        edit_insert(editor, offset, ",");
    else if (!line_end)
        gap = layout_space(source, container);
    edit_insert(editor, line_end ? line_end : offset,
                arena_printf(source->arena, "%s%s%s", gap, child, previous->next ? "," : ""));
}

/* A comment above the first child stays with that child. */
static void add_first(const struct editor *editor, const struct node *container, const char *child)
{
    const struct source *source = editor->source;
    const char *gap = layout_gap(source, container);
    uint32_t line_end =
        is_one_of(*gap, "\r\n") ? end_of_line(source, container->span.start + 1) : 0;
    if (line_end)
        edit_insert(editor, line_end, arena_printf(source->arena, "%s%s,", gap, child));
    else
        edit_insert(editor, child_start(container->first),
                    arena_printf(source->arena, "%s,%s", child, gap));
}

void edit_add_child(const struct editor *editor, const struct node *container,
                    const struct node *previous, const char *key, const char *value)
{
    const struct source *source = editor->source;
    const char *child = key ? arena_printf(source->arena, "%s%s%s", json_quote(source->arena, key),
                                           layout_colon(source, container), value)
                            : value;
    if (previous)
        add_after(editor, container, previous, child);
    else if (container->first)
        add_first(editor, container, child);
    else
        edit_insert(editor, container->span.start + 1, child);
}

static uint32_t before_blanks(const struct source *source, uint32_t offset)
{
    while (offset > 0 && is_one_of(source->text.data[offset - 1], " \t\r\n"))
        offset--;
    return offset;
}

static void erase(const struct editor *editor, uint32_t start, uint32_t end)
{
    if (start < end)
        edit_replace(editor, (struct span){start, end}, "");
}

/* Erases the comma or colon between two tokens, and the space on each side that has no comment. */
static void erase_separator(const struct editor *editor, uint32_t start, uint32_t end)
{
    const struct source *source = editor->source;
    uint32_t mark = next_token(source, start);
    if (mark == end)
        return;
    erase(editor, before_blanks(source, mark) == start ? start : mark,
          before_blanks(source, end) == mark + 1 ? end : mark + 1);
}

/* The line break after a comment ends that comment, so it can go only if another follows. */
static void erase_emptied_line(const struct editor *editor, uint32_t start, uint32_t end)
{
    const struct source *source = editor->source;
    uint32_t blanks = before_blanks(source, start);
    if (source->text.data[blanks - 1] != ',' && is_one_of(source->text.data[end], "\r\n") &&
        !memchr(source->text.data + start, '/', end - start))
        erase(editor, blanks, start);
}

/* Adjacent children are erased with the comma before them or the one after, whichever does not join
 * two lines. */
static void remove_run(const struct editor *editor, const struct node *previous,
                       const struct node *first, const struct node *last)
{
    const struct source *source = editor->source;
    bool takes_previous =
        previous &&
        (!last->next || (!starts_line(source, first) && starts_line(source, last->next)));
    if (takes_previous) {
        erase_separator(editor, previous->span.end, child_start(first));
        erase_emptied_line(editor, child_start(first), last->span.end);
    }
    for (const struct node *child = first; child != last->next; child = child->next) {
        if (child->key) {
            erase(editor, child->key->span.start, child->key->span.end);
            erase_separator(editor, child->key->span.end, child->span.start);
        }
        erase(editor, child->span.start, child->span.end);
        if (child->next && (child != last || !takes_previous))
            erase_separator(editor, child->span.end, child_start(child->next));
    }
}

static bool is_among(const struct node *node, const struct node *const *nodes, size_t count)
{
    for (size_t i = 0; node && i < count; i++)
        if (nodes[i] == node)
            return true;
    return false;
}

void edit_remove_children(const struct editor *editor, const struct node *container,
                          const struct node *const *children, size_t count)
{
    const struct node *previous = NULL;
    for (const struct node *child = container->first; child; child = child->next) {
        if (is_among(child, children, count)) {
            const struct node *first = child;
            while (is_among(child->next, children, count))
                child = child->next;
            remove_run(editor, previous, first, child);
        }
        previous = child;
    }
}

/* `number` keeps the order of insertions at one offset, since qsort need not be stable. */
struct ranked_edit {
    struct edit edit;
    size_t number;
};

static int compare_ranked_edits(const void *left, const void *right)
{
    const struct ranked_edit *one = left;
    const struct ranked_edit *other = right;
    int order = compare_sizes(one->edit.span.start, other->edit.span.start);
    if (order == 0)
        order = compare_sizes(one->edit.span.end, other->edit.span.end);
    return order != 0 ? order : compare_sizes(one->number, other->number);
}

bool edits_sort(struct arena *scratch, edit_list *edits)
{
    struct ranked_edit *ranked = NEW_ARRAY(scratch, struct ranked_edit, edits->count);
    for (size_t i = 0; i < edits->count; i++)
        ranked[i] = (struct ranked_edit){edits->items[i], i};
    vector_sort(ranked, edits->count, sizeof *ranked, compare_ranked_edits);
    bool are_apart = true;
    for (size_t i = 0; i < edits->count; i++) {
        edits->items[i] = ranked[i].edit;
        are_apart &= i == 0 || edits->items[i - 1].span.end <= edits->items[i].span.start;
    }
    return are_apart;
}

struct bytes edits_apply(struct arena *arena, struct bytes text, const edit_list *edits)
{
    struct buffer result = {.arena = arena};
    size_t copied = 0;
    FOR_EACH_AT (const struct edit *edit, *edits) {
        buffer_append(&result, text.data + copied, edit->span.start - copied);
        buffer_puts(&result, edit->text);
        copied = edit->span.end;
    }
    buffer_append(&result, text.data + copied, text.length - copied);
    return buffer_bytes(&result);
}
