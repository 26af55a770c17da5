/* Items that are added to a list or removed from it. */
#include "syntax/idl/carrier.h"

#include "syntax/idl/parse.h"

/* The list's braces and items with their places in the IDL, so that JSON's edits can serve. An
 * item starts after the comma before it, with its doc comment and its annotations. */
static struct node *list_as_written(struct carrier *carrier, const struct node *list)
{
    struct bytes text = carrier->editor.source->text;
    struct node *written = NEW_ARRAY(carrier->writer.arena, struct node, list->length + 1);
    struct token mark = token_after(text, idl_span(carrier, list).start);
    if (mark.kind == TOKEN_WORD)
        mark = token_after(text, mark.span.end);
    *written = (struct node){.kind = NODE_ARRAY,
                             .span = {mark.span.start, idl_span(carrier, list).end},
                             .first = list->first ? written + 1 : NULL};
    struct node *item = written + 1;
    FOR_EACH_CHILD (child, list) {
        struct token first = token_after(text, mark.span.end);
        item->span.start = first.doc.end > 0 ? first.doc.start : first.span.start;
        item->span.end = idl_span(carrier, child).end;
        item->next = child->next ? item + 1 : NULL;
        mark = token_after(text, item++->span.end);
    }
    return written;
}

static const char *write_item(struct carrier *carrier, const struct node *item, bool is_type)
{
    return is_type ? idl_type(&carrier->writer, item, NULL)
                   : idl_name(&carrier->writer, node_string(item));
}

void carry_comma_list(struct carrier *carrier, const struct node *before, const struct node *after,
                      bool holds_types)
{
    struct arena *arena = carrier->writer.arena;
    const struct node *written = list_as_written(carrier, before);
    const char *gap = layout_gap(carrier->editor.source, written);
    alignment items = align_items(arena, before, after);
    VECTOR(const struct node *) removed = {0};
    const struct node *previous = NULL;
    struct buffer added = {.arena = arena};
    for (size_t i = 0; i < items.count; i++) {
        struct aligned item = items.items[i];
        if (item.before) {
            previous = previous ? previous->next : written->first;
            if (!item.after)
                PUSH(arena, &removed, previous);
            else if (!nodes_match(item.before, item.after))
                edit_replace(&carrier->editor, idl_span(carrier, item.before),
                             write_item(carrier, item.after, holds_types));
            continue;
        }
        buffer_puts(&added, write_item(carrier, item.after, holds_types));
        if (i + 1 < items.count && !items.items[i + 1].before) {
            buffer_printf(&added, ",%s", gap);
        } else {
            edit_add_child(&carrier->editor, written, previous, NULL, buffer_text(&added));
            added.length = 0;
        }
    }
    edit_remove_children(&carrier->editor, written, removed.items, removed.count);
}

/* How the record starts a field's line. */
static const char *field_gap(const struct carrier *carrier, const struct node *fields)
{
    if (fields->first)
        return gap_before(carrier, fields->first);
    const char *closing =
        line_break_before(carrier->editor.source, idl_span(carrier, fields).end - 1);
    return closing ? arena_printf(carrier->writer.arena, "%s%s", closing, carrier->writer.indent)
                   : " ";
}

/* The same, after an empty line if the record has one between its first two fields. */
static const char *spaced_gap(const struct carrier *carrier, const struct node *fields,
                              const char *gap)
{
    const struct node *second = fields->first ? fields->first->next : NULL;
    if (!second || *gap == ' ' || *gap_before(carrier, second) == ' ')
        return gap;
    uint32_t line_start =
        declaration_span(carrier, second).start - (uint32_t)strlen(gap_before(carrier, second));
    if (!line_break_before(carrier->editor.source, line_start))
        return gap;
    return arena_printf(carrier->writer.arena, "%.*s%s", (int)strspn(gap, "\r\n"), gap, gap);
}

/* The index after the last item that is declared together with this one, as in `int a, b;`. */
static size_t end_of_declaration(const struct carrier *carrier, const alignment *items,
                                 size_t index)
{
    uint32_t start = idl_span(carrier, items->items[index].before).start;
    size_t end = index + 1;
    for (size_t i = end; i < items->count; i++) {
        if (items->items[i].before && idl_span(carrier, items->items[i].before).start != start)
            break;
        end = items->items[i].before ? i + 1 : end;
    }
    return end;
}

/* If any of them changes, fields that are declared together get a declaration each. */
static void carry_declared_together(struct carrier *carrier, const struct aligned *items,
                                    size_t count, const char *gap)
{
    bool is_same = true;
    for (size_t i = 0; i < count; i++)
        is_same &= nodes_match(items[i].before, items[i].after);
    if (is_same)
        return;
    struct buffer text = {.arena = carrier->writer.arena};
    for (size_t i = 0; i < count; i++)
        if (items[i].after)
            buffer_printf(&text, "%s%s", text.length > 0 ? gap : "",
                          idl_field(&carrier->writer, items[i].after, gap));
    struct span span = declaration_span(carrier, items[0].before);
    if (text.length > 0)
        edit_replace(&carrier->editor, span, buffer_text(&text));
    else
        remove_text(carrier, span);
}

void carry_fields(struct carrier *carrier, const struct node *before, const struct node *after)
{
    alignment items = align_items(carrier->writer.arena, before, after);
    const char *gap = field_gap(carrier, before);
    const char *spaced = spaced_gap(carrier, before, gap);
    uint32_t offset = idl_span(carrier, before).start + 1;
    for (size_t i = 0, end; i < items.count; i = end) {
        struct aligned item = items.items[i];
        end = item.before ? end_of_declaration(carrier, &items, i) : i + 1;
        if (!item.before)
            insert_after(carrier, offset, i > 0 ? spaced : gap,
                         idl_field(&carrier->writer, item.after, gap));
        else if (end > i + 1)
            carry_declared_together(carrier, items.items + i, end - i, gap);
        else if (item.after)
            carry_field(carrier, item.before, item.after);
        else
            remove_text(carrier, declaration_span(carrier, item.before));
        if (item.before)
            offset = idl_span(carrier, item.before).end;
    }
}
