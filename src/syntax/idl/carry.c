
#include "syntax/idl/carrier.h"

/* New definitions are laid out like this one. */
static void follow_layout(struct carrier *carrier, const struct node *definition)
{
    const struct node *fields = node_get(definition, "fields");
    const char *gap = definition ? gap_before(carrier, definition) : " ";
    const char *outer = *gap == ' ' ? line_end_of(carrier->editor.source) : gap;
    const char *inner = fields && fields->first ? gap_before(carrier, fields->first) : "";
    carrier->writer.line_break = outer;
    if (text_starts_with(inner, outer) && inner[strlen(outer)])
        carrier->writer.indent = inner + strlen(outer);
}

/* Adds the writer's hoisted definitions between two others, either of which may be NULL. */
static void place_hoisted(struct carrier *carrier, const struct node *previous,
                          const struct node *next)
{
    struct idl_writer *writer = &carrier->writer;
    const struct node *file = carrier->source->root;
    const char *gap = arena_printf(writer->arena, "%s%s", line_end_of(carrier->editor.source),
                                   writer->line_break);
    FOR_EACH (const char *text, writer->hoisted) {
        if (previous)
            insert_after(carrier, idl_span(carrier, previous).end, gap, text);
        else if (next)
            edit_insert(&carrier->editor, declaration_span(carrier, next).start,
                        arena_printf(writer->arena, "%s%s", text, gap));
        else if (node_get(file, "protocol"))
            edit_insert(&carrier->editor, idl_span(carrier, file).end - 1,
                        arena_printf(writer->arena, "%s%s", text, writer->line_break));
        else
            insert_after(carrier, idl_span(carrier, file).end, gap, text);
    }
    writer->hoisted.count = 0;
}

static void carry_definitions(struct carrier *carrier, const struct node *before,
                              const struct node *after)
{
    alignment items = align_items(carrier->writer.arena, before, after);
    const struct node *previous = NULL; /* the last definition that stays */
    const struct node *next = before->first;
    FOR_EACH (struct aligned item, items) {
        if (!item.before) {
            const char *text = idl_definition(&carrier->writer, item.after);
            PUSH(carrier->writer.arena, &carrier->writer.hoisted, text);
        } else if (!item.after) {
            remove_text(carrier, declaration_span(carrier, item.before));
        } else if (!nodes_match(item.before, item.after)) {
            follow_layout(carrier, item.before);
            carry_definition(carrier, item.before, item.after);
        }
        if (item.after)
            place_hoisted(carrier, previous, next);
        previous = item.before && item.after ? item.before : previous;
        next = item.before ? item.before->next : next;
    }
}

static void carry_namespace(struct carrier *carrier, const struct node *before,
                            const struct node *after)
{
    struct idl_writer *writer = &carrier->writer;
    const struct node *old = node_get(before, "namespace");
    const struct node *space = node_get(after, "namespace");
    bool is_protocol = node_get(before, "protocol") != NULL;
    if (nodes_match(old, space))
        return;
    const char *text = is_protocol && space ? idl_value(writer, space, NULL)
                                            : idl_name(writer, node_string(space));
    const char *line_end = line_end_of(carrier->editor.source);
    uint32_t start = idl_span(carrier, before).start;
    const struct node *first = node_get(before, "types")->first;
    if (first && declaration_span(carrier, first).start < start)
        start = declaration_span(carrier, first).start;
    if (old)
        edit_replace(&carrier->editor, idl_span(carrier, old), text);
    else if (is_protocol)
        edit_insert(&carrier->editor, start,
                    arena_printf(writer->arena, "@namespace(%s)%s", text, line_end));
    else
        edit_insert(&carrier->editor, start,
                    arena_printf(writer->arena, "namespace %s;%s%s", text, line_end, line_end));
}

static bool holds_a_type(const struct node *member)
{
    static const char *const keys[] = {"type", "items", "values", "response", "errors", NULL};
    return text_is_among(member->key->text, keys);
}

static bool is_reference(const struct node *type)
{
    return node_string(type) && !type_keyword_for(type->text, NULL) &&
           !text_equal(type->text, "array") && !text_equal(type->text, "map");
}

/* Messages follow a type that is renamed. False for any other change to them. */
static bool carry_references(struct carrier *carrier, const struct node *before,
                             const struct node *after, bool is_type)
{
    if (nodes_match(before, after))
        return true;
    if (is_type && is_reference(before) && is_reference(after)) {
        edit_replace(&carrier->editor, idl_span(carrier, before),
                     idl_name(&carrier->writer, after->text));
        return true;
    }
    if (before->text || !node_is(after, before->kind) || after->length != before->length)
        return false;
    for (before = before->first, after = after->first; before;
         before = before->next, after = after->next)
        if (!nodes_match(before->key, after->key) ||
            !carry_references(carrier, before, after, before->key ? holds_a_type(before) : is_type))
            return false;
    return true;
}

static void carry_file(struct carrier *carrier, const struct node *before, const struct node *after)
{
    struct idl_writer *writer = &carrier->writer;
    const struct node *name = node_get(before, "protocol");
    const struct node *main_schema = node_get(before, "schema");
    const struct node *types = node_get(after, "types");
    if (!node_is(types, NODE_ARRAY) ||
        !nodes_match(node_get(before, "imports"), node_get(after, "imports")) ||
        !carry_references(carrier, node_get(before, "messages"), node_get(after, "messages"),
                          false)) {
        writer->has_failed = true;
        return;
    }
    writer->space = writer->file_space = idl_space_of(writer->arena, after, "");
    carry_namespace(carrier, before, after);
    if (name && !nodes_match(name, node_get(after, "protocol")))
        edit_replace(&carrier->editor, idl_span(carrier, name),
                     idl_name(writer, node_get_string(after, "protocol")));
    follow_layout(carrier, node_get(before, "types")->first);
    carry_definitions(carrier, node_get(before, "types"), types);
    if (main_schema && !nodes_match(main_schema, node_get(after, "schema")))
        edit_replace(&carrier->editor, idl_span(carrier, main_schema),
                     idl_type(writer, node_get(after, "schema"), NULL));
    place_hoisted(carrier, NULL, NULL);
}

/* The smallest part of the file that a change is in. Without a definition, that is all of it. */
struct part {
    const struct node *previous, *definition, *field;
};

static bool is_declared_with(const struct source *source, const struct node *field,
                             const struct node *other)
{
    return other &&
           written_offset(source, field->span.start) == written_offset(source, other->span.start);
}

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

/* `changed` is the part's new JSON. The edits go to the editor's list, in order. */
static bool carry_part(struct arena *scratch, struct editor editor, struct part part,
                       struct bytes changed)
{
    struct error unused;
    const struct source *parsed = source_parse(scratch, "", "", changed, &unused);
    if (!parsed || parsed->problems.count > 0 || parsed->root->kind != NODE_OBJECT)
        return false;
    struct source written = editor.source->form->written;
    written.arena = scratch;
    struct carrier carrier = {.source = editor.source,
                              .editor = {editor.arena, &written, editor.edits},
                              .writer = idl_writer_for(scratch, editor.source)};
    carrier.writer.indent = "  ";
    follow_layout(&carrier, part.definition);
    if (part.field) {
        carrier.writer.space = idl_space_of(scratch, part.definition, carrier.writer.file_space);
        carry_field(&carrier, part.field, parsed->root);
    } else if (part.definition) {
        carry_definition(&carrier, part.definition, parsed->root);
    } else {
        carry_file(&carrier, editor.source->root, parsed->root);
    }
    place_hoisted(&carrier, part.previous, part.definition);
    if (carrier.writer.has_failed || !edits_sort(scratch, editor.edits))
        return false;
    keep_words_apart(&carrier.editor);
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
    struct bytes text = {source->text.data + span.start, span.end - span.start};
    done = done && carry_part(&scratch, (struct editor){arena, source, edits}, part,
                              edits_apply(&scratch, text, &json_edits));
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
