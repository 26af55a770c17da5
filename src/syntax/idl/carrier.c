/* What carrying a change into IDL works with. */
#include "syntax/idl/carrier.h"

/* ---- Lining up two versions. */

bool nodes_match(const struct node *left, const struct node *right)
{
    if (!left || !right)
        return left == right;

    /* IDL's NaN comes back from JSON as a string. */
    bool is_special = node_is_beyond_json(left) && right->kind == NODE_STRING;
    if ((left->kind != right->kind && !is_special) || left->length != right->length)
        return false;
    if (left->text)
        return memcmp(left->text, right->text, left->length) == 0;
    for (left = left->first, right = right->first; left; left = left->next, right = right->next)
        if (!nodes_match(left->key, right->key) || !nodes_match(left, right))
            return false;
    return true;
}

static const char *name_of(const struct node *item)
{
    const char *name = item->text ? item->text : node_get_string(item, "name");
    if (!name)
        name = node_get_string(item, "type");
    return name ? name : "";
}

/* Adds the items from each cursor up to its end, and leaves the cursors there. */
static void pair_by_position(struct arena *arena, alignment *result, struct aligned *cursors,
                             struct aligned ends)
{
    while (cursors->before != ends.before || cursors->after != ends.after) {
        struct aligned pair = {cursors->before != ends.before ? cursors->before : NULL,
                               cursors->after != ends.after ? cursors->after : NULL};
        PUSH(arena, result, pair);
        cursors->before = pair.before ? pair.before->next : cursors->before;
        cursors->after = pair.after ? pair.after->next : cursors->after;
    }
}

alignment align_items(struct arena *arena, const struct node *before, const struct node *after)
{
    struct table by_name = table_for(arena, before->length);
    FOR_EACH_CHILD (item, before) {
        void **slot = table_slot(arena, &by_name, name_of(item));
        *slot = *slot ? *slot : (void *)item;
    }
    alignment result = {0};
    struct aligned cursors = {before->first, after->first};
    FOR_EACH_CHILD (item, after) {
        const struct node *namesake = table_get(&by_name, name_of(item));
        if (!namesake || !cursors.before || namesake->span.start < cursors.before->span.start)
            continue;
        pair_by_position(arena, &result, &cursors, (struct aligned){namesake, item});
        pair_by_position(arena, &result, &cursors, (struct aligned){namesake->next, item->next});
    }
    pair_by_position(arena, &result, &cursors, (struct aligned){0});
    return result;
}

/* ---- Places in the IDL, and edits there. */

struct span idl_span(const struct carrier *carrier, const struct node *node)
{
    return written_span(carrier->source, node->span);
}

struct span declaration_span(const struct carrier *carrier, const struct node *node)
{
    struct span span = idl_span(carrier, node);
    const struct node *doc = node_get(node, "doc");
    if (doc && idl_span(carrier, doc).start < span.start)
        span.start = idl_span(carrier, doc).start;
    return span;
}

const char *gap_before(const struct carrier *carrier, const struct node *node)
{
    const char *line_break =
        line_break_before(carrier->editor.source, declaration_span(carrier, node).start);
    return line_break ? line_break : " ";
}

void insert_after(struct carrier *carrier, uint32_t offset, const char *gap, const char *text)
{
    uint32_t line_end = is_one_of(*gap, "\r\n") ? end_of_line(carrier->editor.source, offset) : 0;
    edit_insert(&carrier->editor, line_end ? line_end : offset,
                arena_printf(carrier->writer.arena, "%s%s", gap, text));
}

void remove_text(struct carrier *carrier, struct span span)
{
    const struct source *written = carrier->editor.source;
    uint32_t end = span.end + (uint32_t)strspn(written->text.data + span.end, " \t");
    bool ends_line = is_one_of(written->text.data[end], "\r\n");
    if (ends_line && line_break_before(written, span.start)) {
        for (const char *line_break; (line_break = line_break_before(written, span.start));)
            span.start -= (uint32_t)strlen(line_break);
    }
    edit_replace(&carrier->editor, (struct span){span.start, end}, "");
}
