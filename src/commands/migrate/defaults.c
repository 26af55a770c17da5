/* A step's defaults are written last, because what is valid depends on its own types. */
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
    const char *colon, *comma;
    size_t parts;
};

/* Returns NULL, or why the type has no value that can be written down. A union takes its first
 * branch's, which is the only one that Avro before 1.12 accepts. */
static const char *write_placeholder(struct placeholder *placeholder, const struct type *type,
                                     unsigned depth)
{
    static const char too_large[] = "its smallest value is too large or too deep to write down";
    struct buffer *text = &placeholder->text;
    struct arena *arena = text->arena;
    if (type->is_early)
        return arena_printf(arena, "Avro takes none for %s before the end of its definition",
                            type_describe(arena, type_resolve(type)));
    if (depth > DEEPEST_PLACEHOLDER || ++placeholder->parts > MOST_PLACEHOLDER_PARTS ||
        text->length > LONGEST_PLACEHOLDER)
        return too_large;
    type = type_resolve(type);
    if (type->kind == TYPE_UNION)
        return type->branches.count > 0
                   ? write_placeholder(placeholder, type->branches.items[0], depth)
                   : "an empty union has no values";
    if (type->kind == TYPE_ENUM && type->definition->symbols.count == 0)
        return arena_printf(arena, "%s has no symbols", type_describe(arena, type));
    if (type->kind == TYPE_RECORD) {
        const char *comma = "";
        buffer_putc(text, '{');
        FOR_EACH (const struct field *field, type->definition->required) {
            buffer_printf(text, "%s%s%s", comma, json_quote(arena, field->name),
                          placeholder->colon);
            comma = placeholder->comma;
            const char *flaw = write_placeholder(placeholder, field->type, depth + 1);
            if (flaw)
                return flaw;
        }
        buffer_putc(text, '}');
        return NULL;
    }
    if (type->kind == TYPE_FIXED && type->definition->size <= LONGEST_PLACEHOLDER) {
        size_t size = (size_t)type->definition->size;
        buffer_put_json_string(text, (struct bytes){arena_alloc(arena, size + 1), size});
        return NULL;
    }
    const char *example = type->kind == TYPE_ENUM ? json_quote(arena, fallback_symbol(type, type))
                                                  : default_example(arena, type);
    buffer_puts(text, example ? example : "");
    return example ? NULL : too_large;
}

/* NULL if the type has no value that can be written down. Where a union's first branch has none,
 * or is a collection, on whose default Java 1.12.1 throws, its null moves to the front. */
static const char *make_placeholder(const struct editor *editor, const struct field *field)
{
    struct placeholder placeholder = {.text.arena = editor->arena,
                                      .colon = layout_colon(editor->source, field->json),
                                      .comma =
                                          *layout_space(editor->source, field->json) ? ", " : ","};
    const struct type *null = null_branch(field->type);
    bool starts_with_collection = null && branch_at(field->type, 0)->items;
    if (!starts_with_collection && !write_placeholder(&placeholder, field->type, 0))
        return buffer_text(&placeholder.text);
    if (!null)
        return NULL;
    edit_add_child(editor, field->type->json, NULL, NULL, edit_text_of(editor, null->json));
    edit_remove_children(editor, field->type->json, &null->json, 1);
    return "null";
}

const char *why_no_placeholder(struct arena *arena, const struct field *field)
{
    const char *flaw =
        write_placeholder(&(struct placeholder){{.arena = arena}, ":", ",", 0}, field->type, 0);
    return flaw ? flaw : "its type has none in that step";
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
    if (field->default_json ? !is_spoiled(field) : !pending)
        return;
    struct buffer preferred = {.arena = editor->arena};
    if (pending && pending->preferred &&
        default_works(default_judge(field, pending->preferred).flaw))
        node_write(&preferred, pending->preferred);
    const char *value =
        preferred.length > 0 ? buffer_text(&preferred) : make_placeholder(editor, field);
    if (value)
        splice_member(editor, field->json, "default", value, "type");
    if (pending && pending->move)
        pending->move->is_placeholder = true;
}

static void settle_record(const struct editor *editor, const struct type *record,
                          const struct table *pending_by_field)
{
    node_list postponed = {0};
    FOR_EACH (const struct field *field, record->definition->fields) {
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

/* NULL if the step lacks it. */
static const struct field *field_in_step(struct draft *draft, const struct release *step,
                                         const struct pending_field *pending)
{
    const struct type *record =
        release_type(step, draft_of_type(draft, pending->record)->name.full);
    return record && record->kind == TYPE_RECORD ? record_field(record, pending->name) : NULL;
}

const struct release *render_defaults(struct draft *draft, const struct release *rendered,
                                      struct error *error)
{
    struct arena *arena = draft->arena;
    struct table pending_by_field = {0};
    FOR_EACH_AT (struct pending_field *pending, draft->pending)
        *table_slot_pair(arena, &pending_by_field, field_in_step(draft, rendered, pending), NULL) =
            pending;

    string_list texts = {0};
    FOR_EACH (const struct schema *file, rendered->files) {
        struct editor editor = editor_of(arena, file);
        FOR_EACH (const struct type *type, file->named)
            settle_record(&editor, type, &pending_by_field);
        const char *text =
            splice_result(&editor, (struct span){0, (uint32_t)file->source->text.length});
        PUSH(arena, &texts, text ? text : file->source->text.data);
    }
    const struct release *step = release_parse(arena, rendered, &texts, error);
    FOR_EACH_AT (const struct pending_field *pending, draft->pending) {
        const struct field *field = step ? field_in_step(draft, step, pending) : NULL;
        if (pending->move && field && field->default_json)
            pending->move->value = sample_default(arena, field->type, field->default_json);
    }
    return step;
}
