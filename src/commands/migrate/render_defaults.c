/* Defaults are written last, because what is valid depends on the step's own types. */
#include "commands/migrate/draft.h"

#include "rules/support/support.h"

/* A record that holds itself has no finite value, and one that holds others twice has a huge one.
 */
enum {
    DEEPEST_PLACEHOLDER = 32,
    LONGEST_PLACEHOLDER = 1 << 20,
    MOST_PLACEHOLDER_PARTS = 100000
};

struct placeholder {
    struct buffer text;
    const char *colon, *space;
    size_t budget;
};

static bool write_placeholder(struct placeholder *placeholder, const struct type *type,
                              unsigned depth);

static bool write_record(struct placeholder *placeholder, const struct type *record, unsigned depth)
{
    struct buffer *text = &placeholder->text;
    const field_list *required = &record->definition->required;
    buffer_putc(text, '{');
    for (size_t i = 0; i < required->count; i++) {
        buffer_printf(text, "%s%s%s%s", i > 0 ? "," : "", i > 0 ? placeholder->space : "",
                      json_quote(text->arena, required->items[i]->name), placeholder->colon);
        if (!write_placeholder(placeholder, required->items[i]->type, depth + 1))
            return false;
    }
    buffer_putc(text, '}');
    return true;
}

/* A union takes its first branch's, which is the only one that Avro before 1.12 accepts. */
static bool write_placeholder(struct placeholder *placeholder, const struct type *type,
                              unsigned depth)
{
    struct buffer *text = &placeholder->text;
    bool is_defined_yet = !type->is_early;
    type = type_resolve(type);
    if (!is_defined_yet || depth > DEEPEST_PLACEHOLDER || placeholder->budget == 0 ||
        text->length > LONGEST_PLACEHOLDER)
        return false;
    placeholder->budget--;
    if (type->branches.count > 0)
        return write_placeholder(placeholder, type->branches.items[0], depth);
    if (type->kind == TYPE_RECORD)
        return write_record(placeholder, type, depth);
    if (type->kind == TYPE_FIXED && type->definition->size <= LONGEST_PLACEHOLDER) {
        size_t size = (size_t)type->definition->size;
        buffer_put_json_string(text, (struct bytes){arena_alloc(text->arena, size + 1), size});
        return true;
    }
    const char *example = type->kind == TYPE_ENUM && type->definition->symbols.count > 0
                              ? json_quote(text->arena, fallback_symbol(type, type))
                              : default_example(text->arena, type);
    buffer_puts(text, example ? example : "");
    return example != NULL;
}

/* NULL if the type has no value that can be written down. Where a union's first branch has none,
 * or is a collection, on whose default Java 1.12.1 throws, its null moves to the front. */
static const char *make_placeholder(const struct editor *editor, const struct field *field)
{
    struct placeholder placeholder = {{.arena = editor->arena},
                                      layout_colon(editor->source, field->json),
                                      layout_space(editor->source, field->json),
                                      MOST_PLACEHOLDER_PARTS};
    const struct type *null = null_branch(field->type);
    bool starts_with_collection = null && branch_at(field->type, 0)->items;
    if (!starts_with_collection && write_placeholder(&placeholder, field->type, 0))
        return buffer_text(&placeholder.text);
    if (!null)
        return NULL;
    edit_add_child(editor, field->type->json, NULL, NULL, edit_text_of(editor, null->json));
    edit_remove_children(editor, field->type->json, &null->json, 1);
    return "null";
}

static const char *json_of(struct arena *arena, const struct node *value)
{
    struct buffer text = {.arena = arena};
    node_write(&text, value);
    return buffer_text(&text);
}

/* A default can stop fitting while a symbol, or a field of its record, is held back. */
static bool is_spoiled(const struct field *field)
{
    enum default_flaw flaw = default_judge(field, field->default_json).flaw;
    return default_is_rejected(flaw) || flaw == DEFAULT_NOT_A_SYMBOL || !has_usable_default(field);
}

static void settle_field(const struct editor *editor, const struct field *field,
                         const struct pending_field *pending)
{
    struct arena *arena = editor->arena;
    struct move *move = pending ? pending->move : NULL;
    if (field->default_json ? !is_spoiled(field) : !pending) {
        if (move)
            move->value = json_of(arena, field->default_json);
        return;
    }
    bool has_preferred = pending && pending->preferred &&
                         default_works(default_judge(field, pending->preferred).flaw);
    const char *value =
        has_preferred ? json_of(arena, pending->preferred) : make_placeholder(editor, field);
    if (value)
        splice_member(editor, field->json, "default", value, "type");
    if (move) {
        move->value = value;
        move->is_placeholder = true;
    }
}

static void settle_record(const struct editor *editor, const struct type *record,
                          const struct table *pending_by_field)
{
    node_list postponed = {0};
    for (size_t i = 0; i < record->definition->fields.count; i++) {
        const struct field *field = record->definition->fields.items[i];
        const struct pending_field *pending = table_get_pair(pending_by_field, field, NULL);
        if (pending && pending->move && pending->move->kind == MOVE_POSTPONE)
            PUSH(editor->arena, &postponed, field->json);
        else
            settle_field(editor, field, pending);
    }
    if (postponed.count > 0)
        edit_remove_children(editor, node_get(record->json, "fields"), postponed.items,
                             postponed.count);
}

const struct release *render_defaults(struct draft *draft, const struct release *rendered,
                                      struct error *error)
{
    struct arena *arena = draft->arena;
    struct table pending_by_field = {0};
    for (size_t i = 0; i < draft->pending.count; i++) {
        struct pending_field *pending = &draft->pending.items[i];
        const struct type *record =
            release_type(rendered, draft_of_type(draft, pending->record)->name.full);
        if (record && record->kind == TYPE_RECORD)
            *table_slot_pair(arena, &pending_by_field, record_field(record, pending->name), NULL) =
                pending;
    }

    string_list texts = {0};
    for (size_t i = 0; i < rendered->files.count; i++) {
        const struct schema *file = rendered->files.items[i];
        struct editor editor = {arena, file->source, NEW(arena, edit_list)};
        for (size_t j = 0; j < file->named.count; j++)
            settle_record(&editor, file->named.items[j], &pending_by_field);
        const char *text =
            splice_result(&editor, (struct span){0, (uint32_t)file->source->text.length});
        PUSH(arena, &texts, text ? text : file->source->text.data);
    }
    return release_parse(arena, rendered, &texts, error);
}
