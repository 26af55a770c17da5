/* Changes within one field or one definition. */
#include "syntax/idl/carrier.h"

#include "syntax/idl/parse.h"

/* ---- Comments. Text that is written anew keeps those that stood in the old text. */

const char *line_end_of(const struct source *written)
{
    const char *first = strpbrk(written->text.data, "\r\n");
    return !first || *first == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

struct comment {
    struct span span;
    bool trails; /* it speaks of what comes before it */
};

typedef VECTOR(struct comment) comment_list;

static comment_list comments_in(const struct carrier *carrier, struct span span)
{
    struct bytes text = carrier->editor.source->text;
    comment_list comments = {0};
    for (uint32_t offset = span.start; offset < span.end;) {
        struct token token = token_after(text, offset);
        uint32_t end = token.span.start < span.end ? token.span.start : span.end;
        bool ends_item = is_one_of(text.data[end], ",;");
        for (const char *at; (at = memchr(text.data + offset, '/', end - offset));) {
            uint32_t start = (uint32_t)(at - text.data);
            bool is_line = at[1] == '/';
            offset = (uint32_t)((is_line ? at + strcspn(at, "\r\n") : strstr(at + 2, "*/") + 2) -
                                text.data);
            bool trails =
                ends_item || (is_line && !line_break_before(carrier->editor.source, start));
            PUSH(carrier->writer.arena, &comments, (struct comment){{start, offset}, trails});
        }
        offset = token.kind == TOKEN_END ? span.end : token.span.end;
    }
    return comments;
}

/* A doc comment that documents nothing becomes a plain one, lest it do so in its new place. Returns
 * whether the line must end after it. */
static bool put_comment(const struct carrier *carrier, struct buffer *out, struct comment comment)
{
    const char *text = carrier->editor.source->text.data + comment.span.start;
    size_t length = comment.span.end - comment.span.start;
    buffer_append(out, text, 2);
    if (text[1] == '*' && text[2] == '*')
        buffer_putc(out, ' ');
    buffer_append(out, text + 2, length - 2);
    return text[1] == '/';
}

static void replace_span(struct carrier *carrier, struct span span, const char *text)
{
    struct buffer out = {.arena = carrier->writer.arena};
    buffer_puts(&out, text);
    comment_list comments = comments_in(carrier, span);
    FOR_EACH_AT (const struct comment *comment, comments) {
        buffer_putc(&out, ' ');
        if (put_comment(carrier, &out, *comment))
            buffer_puts(&out, line_end_of(carrier->editor.source));
    }
    edit_replace(&carrier->editor, span, buffer_text(&out));
}

/* ---- The symbols of an enum, or the branches of a union. */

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

static void carry_comma_list(struct carrier *carrier, const struct node *before,
                             const struct node *after, bool holds_types)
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
                replace_span(carrier, idl_span(carrier, item.before),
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

/* ---- A field. */

static struct aligned members(const struct node *before, const struct node *after, const char *key)
{
    return (struct aligned){node_get(before, key), node_get(after, key)};
}

static bool differ(struct aligned pair)
{
    return !nodes_match(pair.before, pair.after);
}

static void replace(struct carrier *carrier, const struct node *node, const char *text)
{
    replace_span(carrier, idl_span(carrier, node), text);
}

/* Puts text in front of a token, on a line of its own if the token starts one. */
static void insert_before(struct carrier *carrier, uint32_t offset, const char *text)
{
    const char *line_break = line_break_before(carrier->editor.source, offset);
    edit_insert(&carrier->editor, offset,
                arena_printf(carrier->writer.arena, "%s%s", text, line_break ? line_break : " "));
}

static void carry_doc_and_name(struct carrier *carrier, const struct node *before,
                               const struct node *after)
{
    struct aligned doc = members(before, after, "doc");
    const char *text = idl_doc(&carrier->writer, doc.after, gap_before(carrier, before));
    if (doc.before && !doc.after)
        remove_text(carrier, idl_span(carrier, doc.before));
    else if (doc.before && differ(doc))
        edit_replace(&carrier->editor, idl_span(carrier, doc.before), text);
    else if (differ(doc))
        insert_before(carrier, idl_span(carrier, before).start, text);

    struct aligned name = members(before, after, "name");
    if (differ(name))
        replace(carrier, name.before, idl_name(&carrier->writer, node_string(name.after)));
}

/* From the `@` to the `)`. Empty for an attribute that the text only implies, and for NULL. */
static struct span annotation_span(const struct carrier *carrier, const struct node *member)
{
    struct span key = member ? idl_span(carrier, member->key) : (struct span){0};
    if (key.start == key.end)
        return (struct span){0};
    uint32_t value_end = idl_span(carrier, member).end;
    return (struct span){key.start, token_after(carrier->editor.source->text, value_end).span.end};
}

/* New annotations go in front of a field's name, or of a definition's keyword. */
static void carry_annotations(struct carrier *carrier, const struct node *before,
                              const struct node *after, bool is_field)
{
    FOR_EACH_MEMBER (member, before) {
        struct span span = annotation_span(carrier, member);
        if (span.end > 0 && !node_get(after, member->key->text))
            remove_text(carrier, span);
    }
    uint32_t offset = idl_span(carrier, node_get(before, is_field ? "name" : "type")).start;
    FOR_EACH_MEMBER (member, after) {
        const struct node *old = node_get(before, member->key->text);
        if (nodes_match(old, member) ||
            !(is_field ? is_field_annotation(member) : is_definition_annotation(after, member)))
            continue;
        if (annotation_span(carrier, old).end > 0)
            replace(carrier, old, idl_value(&carrier->writer, member, NULL));
        else
            insert_before(carrier, offset, idl_annotation(&carrier->writer, member));
    }
}

static bool is_non_null(const struct node *value)
{
    return value && value->kind != NODE_NULL;
}

static void carry_field_type(struct carrier *carrier, struct aligned type, struct aligned value)
{
    struct span span = idl_span(carrier, type.before);
    const char *end = carrier->editor.source->text.data + span.end;
    bool would_flip = end[-1] == '?' && is_non_null(value.before) != is_non_null(value.after);
    if (!differ(type) && !would_flip)
        return;
    if (end[-1] == '}' && type.after->kind == NODE_ARRAY && type.after->first)
        carry_comma_list(carrier, type.before, type.after, true);
    else
        replace(carrier, type.before, idl_type(&carrier->writer, type.after, value.after));
}

void carry_field(struct carrier *carrier, const struct node *before, const struct node *after)
{
    struct aligned type = members(before, after, "type");
    struct aligned value = members(before, after, "default");
    if (!type.after) {
        carrier->writer.has_failed = true;
        return;
    }
    carry_doc_and_name(carrier, before, after);
    carry_field_type(carrier, type, value);
    carry_annotations(carrier, before, after, true);
    if (!differ(value))
        return;

    uint32_t name_end = idl_span(carrier, node_get(before, "name")).end;
    const char *text = value.after ? idl_value(&carrier->writer, value.after, type.after) : NULL;
    if (!text)
        replace_span(carrier, (struct span){name_end, idl_span(carrier, value.before).end}, "");
    else if (value.before)
        replace(carrier, value.before, text);
    else
        edit_insert(&carrier->editor, name_end, arena_printf(carrier->writer.arena, " = %s", text));
}

/* ---- A record's fields. */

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

/* Declarations and comments, each after the gap that the one before it needs. */
struct lines {
    struct buffer text;
    const char *gap;  /* between two declarations */
    const char *next; /* what must come before anything more */
    bool is_in_comment;
};

static void start_piece(struct lines *lines, const char *gap)
{
    buffer_puts(&lines->text, lines->text.length == 0 ? "" : gap);
    lines->is_in_comment = false;
}

static void put_between(const struct carrier *carrier, struct lines *lines, struct comment comment)
{
    start_piece(lines, comment.trails && !lines->is_in_comment ? " " : lines->next);
    lines->is_in_comment = put_comment(carrier, &lines->text, comment);
    if (lines->is_in_comment)
        lines->next = *lines->gap == ' ' ? line_end_of(carrier->editor.source) : lines->gap;
    else
        lines->next = comment.trails ? lines->gap : " ";
}

/* Those of the fields' docs are left out, since each declaration is written with its own. */
static comment_list plain_comments(const struct carrier *carrier, const struct aligned *items,
                                   size_t count, struct span span)
{
    struct arena *arena = carrier->writer.arena;
    const char *text = carrier->editor.source->text.data;
    struct table docs = {0};
    for (size_t i = 0; i < count; i++) {
        const struct node *doc = node_get(items[i].before, "doc");
        if (doc)
            table_add_pair(arena, &docs, text + idl_span(carrier, doc).start, NULL);
    }
    comment_list all = comments_in(carrier, span);
    comment_list plain = {0};
    FOR_EACH_AT (const struct comment *comment, all)
        if (!table_get_pair(&docs, text + comment->span.start, NULL))
            PUSH(arena, &plain, *comment);
    return plain;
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
    struct span span = declaration_span(carrier, items[0].before);
    comment_list comments = plain_comments(carrier, items, count, span);
    struct lines lines = {{.arena = carrier->writer.arena}, gap, .next = gap};
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        const struct node *name = node_get(items[i].before, "name");
        while (name && placed < comments.count &&
               comments.items[placed].span.start < idl_span(carrier, name).start)
            put_between(carrier, &lines, comments.items[placed++]);
        if (!items[i].after)
            continue;
        start_piece(&lines, lines.next);
        buffer_puts(&lines.text, idl_field(&carrier->writer, items[i].after, gap));
        lines.next = gap;
    }
    while (placed < comments.count)
        put_between(carrier, &lines, comments.items[placed++]);
    if (lines.is_in_comment)
        buffer_puts(&lines.text, lines.next);
    if (lines.text.length > 0)
        edit_replace(&carrier->editor, span, buffer_text(&lines.text));
    else
        remove_text(carrier, span);
}

static void carry_fields(struct carrier *carrier, const struct node *before,
                         const struct node *after)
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

/* ---- A definition. */

static void carry_enum_default(struct carrier *carrier, const struct node *before,
                               const struct node *after)
{
    struct aligned symbol = members(before, after, "default");
    struct span rest = {idl_span(carrier, node_get(before, "symbols")).end,
                        idl_span(carrier, before).end};
    if (!differ(symbol))
        return;
    const char *name = symbol.after ? idl_name(&carrier->writer, node_string(symbol.after)) : NULL;
    replace_span(carrier, rest, name ? arena_printf(carrier->writer.arena, " = %s;", name) : "");
}

void carry_definition(struct carrier *carrier, const struct node *before, const struct node *after)
{
    const char *kind = node_get_string(before, "type");
    const char *key = text_equal(kind, "enum")    ? "symbols"
                      : text_equal(kind, "fixed") ? "size"
                                                  : "fields";
    struct aligned body = members(before, after, key);
    if (differ(members(before, after, "type")) || !body.before ||
        !node_is(body.after, body.before->kind)) {
        edit_replace(&carrier->editor, declaration_span(carrier, before),
                     idl_definition(&carrier->writer, after));
        return;
    }
    carry_doc_and_name(carrier, before, after);
    carry_annotations(carrier, before, after, false);
    carrier->writer.space = idl_space_of(carrier->writer.arena, after, carrier->writer.file_space);
    if (text_equal(kind, "enum")) {
        carry_comma_list(carrier, body.before, body.after, false);
        carry_enum_default(carrier, before, after);
    } else if (!text_equal(kind, "fixed")) {
        carry_fields(carrier, body.before, body.after);
    } else if (differ(body)) {
        replace(carrier, body.before, body.after->text);
    }
    carrier->writer.space = carrier->writer.file_space;
}
