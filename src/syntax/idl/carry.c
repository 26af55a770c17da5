/* Carries a change to a file's JSON form back into its IDL. */
#include "syntax/idl/idl.h"

#include "syntax/idl/parse.h"

/* ---- Lining up two versions. */

/* `before` is in the source's JSON form, and `after` is what it must become. What was added has no
 * `before`, and what was removed has no `after`. */
struct pair {
    const struct node *before, *after;
};

typedef VECTOR(struct pair) pair_list;

static struct pair members(struct pair objects, const char *key)
{
    return (struct pair){node_get(objects.before, key), node_get(objects.after, key)};
}

/* False for the same value, with its keys in the same order. NULL equals only NULL. */
static bool differ(struct pair pair)
{
    const struct node *old = pair.before;
    const struct node *now = pair.after;
    if (!old || !now)
        return old != now;

    /* IDL's NaN comes back from JSON as a string. */
    bool is_special = node_is_beyond_json(old) && now->kind == NODE_STRING;
    if ((old->kind != now->kind && !is_special) || old->length != now->length)
        return true;
    if (old->text)
        return memcmp(old->text, now->text, old->length) != 0;
    for (old = old->first, now = now->first; old; old = old->next, now = now->next)
        if (differ((struct pair){old->key, now->key}) || differ((struct pair){old, now}))
            return true;
    return false;
}

static const char *name_of(const struct node *item)
{
    const char *name = item->text ? item->text : node_get_string(item, "name");
    if (!name)
        name = node_get_string(item, "type");
    return name ? name : "";
}

/* Adds the items from each cursor up to its end, and leaves the cursors there. */
static void pair_by_position(struct arena *arena, pair_list *result, struct pair *cursors,
                             struct pair ends)
{
    while (cursors->before != ends.before || cursors->after != ends.after) {
        struct pair pair = {cursors->before != ends.before ? cursors->before : NULL,
                            cursors->after != ends.after ? cursors->after : NULL};
        PUSH(arena, result, pair);
        cursors->before = pair.before ? pair.before->next : cursors->before;
        cursors->after = pair.after ? pair.after->next : cursors->after;
    }
}

/* Every item of two arrays, in the order of both. Items of one name go together. Between those, the
 * rest go together by position, so that an addition never stands next to a removal. */
static pair_list align_items(struct arena *arena, struct pair arrays)
{
    struct table by_name = table_for(arena, arrays.before->length);
    FOR_EACH_CHILD (item, arrays.before)
        table_claim(arena, &by_name, name_of(item), item);
    pair_list result = {0};
    struct pair cursors = {arrays.before->first, arrays.after->first};
    FOR_EACH_CHILD (item, arrays.after) {
        const struct node *namesake = table_get(&by_name, name_of(item));
        if (!namesake || !cursors.before || namesake->span.start < cursors.before->span.start)
            continue;
        pair_by_position(arena, &result, &cursors, (struct pair){namesake, item});
        pair_by_position(arena, &result, &cursors, (struct pair){namesake->next, item->next});
    }
    pair_by_position(arena, &result, &cursors, (struct pair){0});
    return result;
}

/* ---- Places in the IDL, and edits there. */

struct carrier {
    struct arena *arena;
    const struct source *source;
    const struct source *written;
    const struct editor *editor; /* of the text as written */
    struct idl_writer *writer;
    const char *line_end; /* the one that the file's first line has */
};

/* Where the node is in the IDL. */
static struct span idl_span(const struct carrier *carrier, const struct node *node)
{
    return source_written_span(carrier->source, node->span);
}

/* The same for a field or a definition, with its doc comment. */
static struct span declaration_span(const struct carrier *carrier, const struct node *node)
{
    struct span span = idl_span(carrier, node);
    const struct node *doc = node_get(node, "doc");
    if (doc && idl_span(carrier, doc).start < span.start)
        span.start = idl_span(carrier, doc).start;
    return span;
}

/* The line break before an offset, or else a space. */
static const char *gap_at(const struct carrier *carrier, uint32_t offset)
{
    const char *line_break = line_break_before(carrier->written, offset);
    return line_break ? line_break : " ";
}

/* What separates a declaration from the one before it. */
static const char *gap_before(const struct carrier *carrier, const struct node *node)
{
    return gap_at(carrier, declaration_span(carrier, node).start);
}

/* Puts text in front of a token, on a line of its own if the token starts one. */
static void insert_before(const struct carrier *carrier, uint32_t offset, const char *text)
{
    edit_insert(carrier->editor, offset,
                arena_printf(carrier->arena, "%s%s", text, gap_at(carrier, offset)));
}

/* Adds text at the end of the line, after any comment; or at the offset, if a token follows. */
static void insert_after(const struct carrier *carrier, uint32_t offset, const char *gap,
                         const char *text)
{
    uint32_t line_end = is_one_of(*gap, "\r\n") ? end_of_line(carrier->written, offset) : 0;
    edit_insert(carrier->editor, line_end ? line_end : offset,
                arena_printf(carrier->arena, "%s%s", gap, text));
}

/* Also removes its line, if it has that to itself. */
static void remove_text(const struct carrier *carrier, struct span span)
{
    const char *text = carrier->written->text.data;
    span.end += (uint32_t)strspn(text + span.end, " \t");
    if (is_one_of(text[span.end], "\r\n"))
        for (const char *gap; (gap = line_break_before(carrier->written, span.start));)
            span.start -= (uint32_t)strlen(gap);
    edit_replace(carrier->editor, span, "");
}

/* ---- Comments. Text that is written anew keeps those that stood in the old text. */

struct comment {
    const char *text;
    uint32_t start;
    bool ends_line;
    bool trails; /* it speaks of what comes before it */
};

typedef VECTOR(struct comment) comment_list;

/* All but those that start at one of the places in `docs`. A doc comment that documents nothing
 * becomes a plain one, lest it do so in its new place. */
static comment_list comments_in(const struct carrier *carrier, struct span span,
                                const struct table *docs)
{
    struct bytes text = carrier->written->text;
    comment_list comments = {0};
    for (uint32_t offset = span.start; offset < span.end;) {
        struct token token = token_after(text, offset);
        const char *end = text.data + (token.span.start < span.end ? token.span.start : span.end);
        for (const char *at = text.data + offset, *after;
             (at = memchr(at, '/', (size_t)(end - at))); at = after) {
            struct comment comment = {.start = (uint32_t)(at - text.data),
                                      .ends_line = at[1] == '/'};
            after = comment.ends_line ? at + strcspn(at, "\r\n") : strstr(at + 2, "*/") + 2;
            comment.text =
                arena_printf(carrier->arena, "%.2s%s%.*s", at,
                             text_starts_with(at, "/**") ? " " : "", (int)(after - at - 2), at + 2);
            comment.trails = is_one_of(*end, ",;") ||
                             (comment.ends_line && *gap_at(carrier, comment.start) == ' ');
            if (!table_get_pair(docs, at, NULL))
                PUSH(carrier->arena, &comments, comment);
        }
        offset = token.kind == TOKEN_END ? span.end : token.span.end;
    }
    return comments;
}

static void replace_span(const struct carrier *carrier, struct span span, const char *text)
{
    struct buffer out = {.arena = carrier->arena};
    buffer_puts(&out, text);
    comment_list comments = comments_in(carrier, span, &(struct table){0});
    FOR_EACH (struct comment comment, comments)
        buffer_printf(&out, " %s%s", comment.text, comment.ends_line ? carrier->line_end : "");
    edit_replace(carrier->editor, span, buffer_text(&out));
}

static void replace(const struct carrier *carrier, const struct node *node, const char *text)
{
    replace_span(carrier, idl_span(carrier, node), text);
}

/* ---- The symbols of an enum, or the branches of a union. */

/* The list's braces and items with their places in the IDL, so that JSON's edits can serve. An
 * item starts after the comma before it, with its doc comment and its annotations. */
static struct node *list_as_written(const struct carrier *carrier, const struct node *list)
{
    struct bytes text = carrier->written->text;
    struct node *written = NEW_ARRAY(carrier->arena, struct node, list->length + 1);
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

static void carry_comma_list(const struct carrier *carrier, struct pair lists, bool holds_types)
{
    const struct node *written = list_as_written(carrier, lists.before);
    const char *gap = layout_gap(carrier->written, written);
    pair_list items = align_items(carrier->arena, lists);
    node_list removed = {0};
    const struct node *previous = NULL;
    struct buffer added = {.arena = carrier->arena};
    for (size_t i = 0; i < items.count; i++) {
        struct pair item = items.items[i];
        if (item.before)
            previous = previous ? previous->next : written->first;
        if (!item.after)
            PUSH(carrier->arena, &removed, previous);
        if (!item.after || !differ(item))
            continue;
        const char *text = holds_types ? idl_type(carrier->writer, item.after, NULL)
                                       : idl_name(carrier->writer, node_string(item.after));
        if (item.before) {
            replace(carrier, item.before, text);
        } else if (i + 1 < items.count && !items.items[i + 1].before) {
            buffer_printf(&added, "%s,%s", text, gap);
        } else {
            buffer_puts(&added, text);
            edit_add_child(carrier->editor, written, previous, NULL, buffer_text(&added));
            added.length = 0;
        }
    }
    edit_remove_children(carrier->editor, written, removed.items, removed.count);
}

/* ---- What fields and definitions both have. */

static void carry_doc_and_name(const struct carrier *carrier, struct pair objects)
{
    struct pair doc = members(objects, "doc");
    const char *text = idl_doc(carrier->writer, doc.after, gap_before(carrier, objects.before));
    if (doc.before && !doc.after)
        remove_text(carrier, idl_span(carrier, doc.before));
    else if (doc.before && differ(doc))
        edit_replace(carrier->editor, idl_span(carrier, doc.before), text);
    else if (differ(doc))
        insert_before(carrier, idl_span(carrier, objects.before).start, text);

    struct pair name = members(objects, "name");
    if (differ(name))
        replace(carrier, name.before, idl_name(carrier->writer, node_string(name.after)));
}

/* False for an attribute that the text only implies, and for NULL. */
static bool is_spelled_out(const struct carrier *carrier, const struct node *member)
{
    struct span key = member ? idl_span(carrier, member->key) : (struct span){0};
    return key.start < key.end;
}

/* New annotations go in front of a field's name, or of a definition's keyword. */
static void carry_annotations(const struct carrier *carrier, struct pair objects,
                              enum annotated owner)
{
    FOR_EACH_MEMBER (old, objects.before) {
        if (!is_spelled_out(carrier, old) || node_get(objects.after, old->key->text))
            continue;
        struct token closer = token_after(carrier->written->text, idl_span(carrier, old).end);
        remove_text(carrier, (struct span){idl_span(carrier, old->key).start, closer.span.end});
    }
    const struct node *anchor = node_get(objects.before, owner == ON_FIELD ? "name" : "type");
    FOR_EACH_MEMBER (member, objects.after) {
        const struct node *old = node_get(objects.before, member->key->text);
        if (!differ((struct pair){old, member}) || !is_annotation(objects.after, owner, member))
            continue;
        if (is_spelled_out(carrier, old))
            replace(carrier, old, idl_value(carrier->writer, member, NULL));
        else
            insert_before(carrier, idl_span(carrier, anchor).start,
                          idl_annotation(carrier->writer, member));
    }
}

/* ---- A record's fields. */

static void carry_field_type(const struct carrier *carrier, struct pair type, struct pair value)
{
    char last = carrier->written->text.data[idl_span(carrier, type.before).end - 1];
    bool would_flip = last == '?' && flips_optional(value.before) != flips_optional(value.after);
    if (!differ(type) && !would_flip)
        return;
    if (last == '}' && type.after->kind == NODE_ARRAY && type.after->first)
        carry_comma_list(carrier, type, true);
    else
        replace(carrier, type.before, idl_type(carrier->writer, type.after, value.after));
}

static void carry_field(const struct carrier *carrier, struct pair field)
{
    struct pair type = members(field, "type");
    struct pair value = members(field, "default");
    if (!type.after) {
        carrier->writer->has_failed = true;
        return;
    }
    carry_doc_and_name(carrier, field);
    carry_field_type(carrier, type, value);
    carry_annotations(carrier, field, ON_FIELD);
    if (!differ(value))
        return;

    uint32_t name_end = idl_span(carrier, node_get(field.before, "name")).end;
    const char *text = value.after ? idl_value(carrier->writer, value.after, type.after) : NULL;
    if (!text)
        replace_span(carrier, (struct span){name_end, idl_span(carrier, value.before).end}, "");
    else if (value.before)
        replace(carrier, value.before, text);
    else
        insert_after(carrier, name_end, " = ", text);
}

/* Declarations and comments, each after the gap that the one before it needs. */
struct lines {
    struct buffer text;
    const char *gap;  /* between two declarations */
    const char *next; /* what must come before anything more */
    bool is_in_comment;
};

static void put_piece(struct lines *lines, const char *gap, const char *text)
{
    buffer_printf(&lines->text, "%s%s", lines->text.length == 0 ? "" : gap, text);
    lines->next = lines->gap;
    lines->is_in_comment = false;
}

static void put_comment(const struct carrier *carrier, struct lines *lines, struct comment comment)
{
    put_piece(lines, comment.trails && !lines->is_in_comment ? " " : lines->next, comment.text);
    lines->is_in_comment = comment.ends_line;
    if (comment.ends_line && *lines->gap == ' ')
        lines->next = carrier->line_end;
    else if (!comment.ends_line && !comment.trails)
        lines->next = " ";
}

/* If any of them changes, fields that are declared together get a declaration each, with its own
 * doc. */
static void carry_declared_together(const struct carrier *carrier, pair_list fields,
                                    const char *gap)
{
    bool is_changed = false;
    struct table docs = {0};
    FOR_EACH (struct pair field, fields) {
        const struct node *doc = node_get(field.before, "doc");
        if (doc)
            table_add_pair(carrier->arena, &docs,
                           carrier->written->text.data + idl_span(carrier, doc).start, NULL);
        is_changed |= differ(field);
    }
    if (!is_changed)
        return;
    struct span span = declaration_span(carrier, fields.items[0].before);
    comment_list comments = comments_in(carrier, span, &docs);
    struct lines lines = {{.arena = carrier->arena}, gap, .next = gap};
    size_t placed = 0;
    FOR_EACH (struct pair field, fields) {
        const struct node *name = node_get(field.before, "name");
        while (name && placed < comments.count &&
               comments.items[placed].start < idl_span(carrier, name).start)
            put_comment(carrier, &lines, comments.items[placed++]);
        if (field.after)
            put_piece(&lines, lines.next, idl_field(carrier->writer, field.after, gap));
    }
    while (placed < comments.count)
        put_comment(carrier, &lines, comments.items[placed++]);
    if (lines.is_in_comment)
        buffer_puts(&lines.text, lines.next);
    if (lines.text.length > 0)
        edit_replace(carrier->editor, span, buffer_text(&lines.text));
    else
        remove_text(carrier, span);
}

/* As in `int a, b;`. The other may be NULL. */
static bool is_declared_with(const struct source *source, const struct node *field,
                             const struct node *other)
{
    return other &&
           written_offset(source, field->span.start) == written_offset(source, other->span.start);
}

/* How the record starts a field's line. */
static const char *field_gap(const struct carrier *carrier, const struct node *fields)
{
    if (fields->first)
        return gap_before(carrier, fields->first);
    const char *closing = line_break_before(carrier->written, idl_span(carrier, fields).end - 1);
    return closing ? arena_printf(carrier->arena, "%s%s", closing, carrier->writer->indent) : " ";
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
    if (!line_break_before(carrier->written, line_start))
        return gap;
    return arena_printf(carrier->arena, "%.*s%s", (int)strspn(gap, "\r\n"), gap, gap);
}

static void carry_fields(const struct carrier *carrier, struct pair lists)
{
    pair_list fields = align_items(carrier->arena, lists);
    const char *gap = field_gap(carrier, lists.before);
    const char *spaced = spaced_gap(carrier, lists.before, gap);
    const struct node *previous = NULL;
    pair_list together = {0};
    for (size_t i = 0; i < fields.count; i++) {
        struct pair field = fields.items[i];
        previous = field.before ? field.before : previous;
        if (previous && is_declared_with(carrier->source, previous, previous->next)) {
            PUSH(carrier->arena, &together, field);
        } else if (together.count > 0) {
            PUSH(carrier->arena, &together, field);
            carry_declared_together(carrier, together, gap);
            together.count = 0;
        } else if (!field.before) {
            uint32_t offset = previous ? idl_span(carrier, previous).end
                                       : idl_span(carrier, lists.before).start + 1;
            insert_after(carrier, offset, i > 0 ? spaced : gap,
                         idl_field(carrier->writer, field.after, gap));
        } else if (field.after) {
            carry_field(carrier, field);
        } else {
            remove_text(carrier, declaration_span(carrier, field.before));
        }
    }
}

/* ---- Definitions. */

static void carry_enum(const struct carrier *carrier, struct pair type, struct pair symbols)
{
    carry_comma_list(carrier, symbols, false);
    struct pair symbol = members(type, "default");
    struct span rest = {idl_span(carrier, symbols.before).end, idl_span(carrier, type.before).end};
    if (!differ(symbol))
        return;
    const char *name = symbol.after ? idl_name(carrier->writer, node_string(symbol.after)) : NULL;
    replace_span(carrier, rest, name ? arena_printf(carrier->arena, " = %s;", name) : "");
}

static void carry_definition(const struct carrier *carrier, struct pair type)
{
    struct idl_writer *writer = carrier->writer;
    const char *key = definition_body_key(node_get_string(type.before, "type"));
    struct pair body = members(type, key);
    if (differ(members(type, "type")) || !body.before || !node_is(body.after, body.before->kind)) {
        edit_replace(carrier->editor, declaration_span(carrier, type.before),
                     idl_definition(writer, type.after));
        return;
    }
    carry_doc_and_name(carrier, type);
    carry_annotations(carrier, type, ON_DEFINITION);
    writer->space = idl_space_of(carrier->arena, type.after, writer->file_space);
    if (text_equal(key, "symbols"))
        carry_enum(carrier, type, body);
    else if (text_equal(key, "fields"))
        carry_fields(carrier, body);
    else if (differ(body))
        replace(carrier, body.before, body.after->text);
    writer->space = writer->file_space;
}

/* New definitions are laid out like this one. */
static void follow_layout(const struct carrier *carrier, const struct node *definition)
{
    const struct node *fields = node_get(definition, "fields");
    const char *gap = definition ? gap_before(carrier, definition) : " ";
    const char *outer = *gap == ' ' ? carrier->line_end : gap;
    const char *inner = fields && fields->first ? gap_before(carrier, fields->first) : "";
    carrier->writer->line_break = outer;
    if (text_starts_with(inner, outer) && inner[strlen(outer)])
        carrier->writer->indent = inner + strlen(outer);
}

/* Adds the writer's hoisted definitions between two others, either of which may be NULL. */
static void place_hoisted(const struct carrier *carrier, const struct node *previous,
                          const struct node *next)
{
    struct idl_writer *writer = carrier->writer;
    const struct node *file = carrier->source->root;
    const char *gap = arena_printf(carrier->arena, "%s%s", carrier->line_end, writer->line_break);
    FOR_EACH (const char *text, writer->hoisted) {
        if (previous)
            insert_after(carrier, idl_span(carrier, previous).end, gap, text);
        else if (next)
            edit_insert(carrier->editor, declaration_span(carrier, next).start,
                        arena_printf(carrier->arena, "%s%s", text, gap));
        else if (node_get(file, "protocol"))
            edit_insert(carrier->editor, idl_span(carrier, file).end - 1,
                        arena_printf(carrier->arena, "%s%s", text, writer->line_break));
        else
            insert_after(carrier, idl_span(carrier, file).end, gap, text);
    }
    writer->hoisted.count = 0;
}

static void carry_definitions(const struct carrier *carrier, struct pair lists)
{
    pair_list types = align_items(carrier->arena, lists);
    const struct node *previous = NULL; /* the last definition that stays */
    const struct node *next = lists.before->first;
    follow_layout(carrier, next);
    FOR_EACH (struct pair type, types) {
        if (!type.before) {
            const char *text = idl_definition(carrier->writer, type.after);
            PUSH(carrier->arena, &carrier->writer->hoisted, text);
        } else if (!type.after) {
            remove_text(carrier, declaration_span(carrier, type.before));
        } else if (differ(type)) {
            follow_layout(carrier, type.before);
            carry_definition(carrier, type);
        }
        if (type.after)
            place_hoisted(carrier, previous, next);
        previous = type.before && type.after ? type.before : previous;
        next = type.before ? type.before->next : next;
    }
}

/* ---- The whole file. */

static void carry_namespace(const struct carrier *carrier, struct pair file)
{
    struct pair space = members(file, "namespace");
    bool is_protocol = node_get(file.before, "protocol") != NULL;
    if (!differ(space))
        return;
    const char *text = is_protocol && space.after
                           ? idl_value(carrier->writer, space.after, NULL)
                           : idl_name(carrier->writer, node_string(space.after));
    const char *line_end = carrier->line_end;
    uint32_t start = idl_span(carrier, file.before).start;
    const struct node *first = node_get(file.before, "types")->first;
    if (first && declaration_span(carrier, first).start < start)
        start = declaration_span(carrier, first).start;
    if (space.before)
        replace(carrier, space.before, text);
    else if (is_protocol)
        edit_insert(carrier->editor, start,
                    arena_printf(carrier->arena, "@namespace(%s)%s", text, line_end));
    else
        edit_insert(carrier->editor, start,
                    arena_printf(carrier->arena, "namespace %s;%s%s", text, line_end, line_end));
}

static bool is_reference(const struct node *type)
{
    return node_string(type) && !type_keyword_for(type->text, NULL) &&
           !text_equal(type->text, "array") && !text_equal(type->text, "map");
}

/* Messages follow a type that is renamed. False for any other change to them. */
static bool carry_references(const struct carrier *carrier, struct pair pair, bool is_type)
{
    static const char *const type_keys[] = {"type", "items", "values", "response", "errors", NULL};
    const struct node *old = pair.before;
    const struct node *now = pair.after;
    if (!differ(pair))
        return true;
    if (is_type && is_reference(old) && is_reference(now)) {
        replace(carrier, old, idl_name(carrier->writer, now->text));
        return true;
    }
    if (!old || old->text || !node_is(now, old->kind) || now->length != old->length)
        return false;
    for (old = old->first, now = now->first; old; old = old->next, now = now->next)
        if (differ((struct pair){old->key, now->key}) ||
            !carry_references(carrier, (struct pair){old, now},
                              old->key ? node_has_key_among(old, type_keys) : is_type))
            return false;
    return true;
}

static void carry_file(const struct carrier *carrier, struct pair file)
{
    struct idl_writer *writer = carrier->writer;
    struct pair name = members(file, "protocol");
    struct pair main_schema = members(file, "schema");
    struct pair types = members(file, "types");
    if (!types.before || !node_is(types.after, NODE_ARRAY) || differ(members(file, "imports")) ||
        !carry_references(carrier, members(file, "messages"), false)) {
        writer->has_failed = true;
        return;
    }
    writer->space = writer->file_space = idl_space_of(carrier->arena, file.after, "");
    carry_namespace(carrier, file);
    if (name.before && differ(name))
        replace(carrier, name.before, idl_name(writer, node_string(name.after)));
    carry_definitions(carrier, types);
    if (main_schema.before && differ(main_schema))
        edit_replace(carrier->editor, idl_span(carrier, main_schema.before),
                     idl_type(writer, main_schema.after, NULL));
}

/* The smallest part of the file that a change is in. Without a definition, that is all of it. */
struct part {
    const struct node *previous, *definition, *field;
};

static struct part part_around(const struct source *source, struct span span)
{
    struct part part = {0};
    const struct node *types = node_get(source->root, "types");
    part.definition = form_child_around(types, span);
    if (part.definition && part.definition != types->first)
        part.previous = part.definition - 1;
    const struct node *fields = node_get(part.definition, "fields");
    const struct node *field = form_child_around(fields, span);
    if (field && !is_declared_with(source, field, field != fields->first ? field - 1 : NULL) &&
        !is_declared_with(source, field, field->next))
        part.field = field;
    return part;
}

static bool is_word_byte(char byte)
{
    return is_letter(byte) || is_digit(byte) || is_one_of(byte, "_`") ||
           (unsigned char)byte >= 0x80;
}

/* Text without blanks, such as `array<int>a`, may need one where an edit ends or starts. */
static void keep_words_apart(const struct editor *editor)
{
    const char *text = editor->source->text.data;
    const char *last = "";
    for (size_t i = 0; i < editor->edits->count; i++) {
        struct edit *edit = &editor->edits->items[i];
        if (edit->span.start > (i > 0 ? edit[-1].span.end : 0))
            last = text + edit->span.start - 1;
        bool joins_last = is_word_byte(*last) && is_word_byte(*edit->text);
        if (*edit->text)
            last = edit->text + strlen(edit->text) - 1;
        bool touches_next = i + 1 < editor->edits->count && edit[1].span.start == edit->span.end;
        bool joins_rest =
            !touches_next && is_word_byte(*last) && is_word_byte(text[edit->span.end]);
        if (joins_last || joins_rest)
            edit->text = arena_printf(editor->arena, "%s%s%s", joins_last ? " " : "", edit->text,
                                      joins_rest ? " " : "");
    }
}

static const char *first_line_end(const char *text)
{
    const char *first = strpbrk(text, "\r\n");
    return !first || *first == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

/* `changed` is the part's new JSON. The edits go to the editor's list, in order. */
static bool carry_part(struct arena *scratch, struct editor editor, struct part part,
                       struct bytes changed)
{
    const struct source *parsed = source_parse(scratch, "", "", changed, &(struct error){0});
    if (!parsed || parsed->problems.count > 0 || parsed->root->kind != NODE_OBJECT)
        return false;
    const struct source *source = editor.source;
    struct source written = source->form->written;
    written.arena = scratch;
    editor.source = &written;
    struct idl_writer writer = idl_writer_for(scratch, source);
    struct carrier carrier = {scratch, source,  &written,
                              &editor, &writer, first_line_end(written.text.data)};
    follow_layout(&carrier, part.definition);
    if (part.field) {
        writer.space = idl_space_of(scratch, part.definition, writer.file_space);
        carry_field(&carrier, (struct pair){part.field, parsed->root});
    } else if (part.definition) {
        carry_definition(&carrier, (struct pair){part.definition, parsed->root});
    } else {
        carry_file(&carrier, (struct pair){source->root, parsed->root});
    }
    place_hoisted(&carrier, part.previous, part.definition);
    if (writer.has_failed || !edits_sort(scratch, editor.edits))
        return false;
    keep_words_apart(&editor);
    return true;
}

/* Only the part around the edits is read again, since a large file may have a fix for each field.
 */
bool carry_edits(struct arena *arena, const struct source *source, edit_list *edits)
{
    if (!source->form || edits->count == 0)
        return true;
    struct arena scratch = {0};
    edit_list json_edits = *edits;
    *edits = (edit_list){0};
    bool done = edits_sort(&scratch, &json_edits);
    struct part part =
        part_around(source, (struct span){json_edits.items[0].span.start,
                                          json_edits.items[json_edits.count - 1].span.end});
    const struct node *node = part.field ? part.field : part.definition;
    struct span span = node ? node->span : (struct span){0, (uint32_t)source->text.length};
    FOR_EACH_AT (struct edit *json_edit, json_edits) {
        json_edit->span.start -= span.start;
        json_edit->span.end -= span.start;
    }
    done = done && carry_part(&scratch, (struct editor){arena, source, edits}, part,
                              edits_apply(&scratch, source_bytes(source, span), &json_edits));
    arena_free(&scratch);
    if (!done)
        edits->count = 0;
    return done;
}

struct bytes carry_text(struct arena *arena, const struct source *source, struct bytes changed)
{
    if (!source->form)
        return changed;
    struct arena scratch = {0};
    edit_list edits = {0};
    struct bytes text = {0};
    if (carry_part(&scratch, (struct editor){&scratch, source, &edits}, (struct part){0}, changed))
        text = edits_apply(arena, source_written_text(source), &edits);
    arena_free(&scratch);
    return text;
}
