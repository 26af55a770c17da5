/* Turns a draft into text. */
#include "commands/migrate/draft.h"

#include "rules/support/support.h"
#include "syntax/idl/idl.h"

/* Each nested record takes three levels of JSON. */
enum {
    DEEPEST_DEFINITION = MAX_JSON_DEPTH / 3
};

struct renderer {
    struct draft *draft;
    struct table is_target_file; /* by schema */
    const struct schema *file;   /* the target's, that is being written */
    struct table written;        /* the definitions */
    unsigned depth;
    bool has_failed;
};

static void write_type(struct renderer *renderer, const struct editor *editor,
                       const struct type *type, const char *space);

static bool is_of_target(const struct renderer *renderer, const struct type *type)
{
    return table_get_pair(&renderer->is_target_file, type->schema, NULL) != NULL;
}

static struct editor new_editor(struct arena *arena, const struct schema *schema)
{
    return (struct editor){arena, schema->source, NEW(arena, edit_list)};
}

static struct clipping clipping_of(struct renderer *renderer, const struct editor *editor,
                                   const struct node *value)
{
    const char *text = splice_result(editor, value->span);
    renderer->has_failed |= !text;
    return (struct clipping){.source = editor->source, .value = value, .text = text ? text : ""};
}

static void write_field(struct renderer *renderer, const struct editor *editor,
                        const struct field *field, const char *space)
{
    const struct field_draft *drafted = table_get_pair(&renderer->draft->fields, field, NULL);
    if (drafted && !text_equal(drafted->name, field->name))
        edit_replace(editor, field->name_json->span, json_quote(editor->arena, drafted->name));
    if (drafted && !string_lists_equal(drafted->aliases, field->aliases))
        splice_aliases(editor, field->json, &drafted->aliases);
    write_type(renderer, editor, field->type, space);
}

static void write_kept_fields(struct renderer *renderer, const struct editor *editor,
                              const struct type *record, const struct field *after,
                              const field_list *kept)
{
    const char *space = draft_of_type(renderer->draft, record)->name.space;
    clipping_list clippings = {0};
    FOR_EACH (const struct field *field, *kept) {
        struct editor own = new_editor(editor->arena, field->record->schema);
        write_field(renderer, &own, field, space);
        struct clipping clipping = clipping_of(renderer, &own, field->json);
        clipping.container = node_get(field->record->json, "fields");
        if (field->position > 0)
            clipping.previous = field->record->definition->fields.items[field->position - 1]->json;
        PUSH(editor->arena, &clippings, clipping);
    }
    if (clippings.count > 0)
        splice_items(editor, node_get(record->json, "fields"), after ? after->json : NULL,
                     &clippings);
}

static void write_symbols(const struct editor *editor, const struct type *type,
                          const struct type_draft *drafted)
{
    const struct node *symbols = node_get(type->json, "symbols");
    if (drafted->keeps_symbols) {
        struct editor partner = new_editor(editor->arena, drafted->partner->schema);
        const struct node *kept = node_get(drafted->partner->json, "symbols");
        struct clipping clipping = {
            .source = partner.source, .value = kept, .text = edit_text_of(&partner, kept)};
        edit_replace(editor, symbols->span, splice_fit(editor, symbols, &clipping));
    }
    clipping_list clippings = {0};
    FOR_EACH (const char *symbol, drafted->kept_symbols)
        PUSH(editor->arena, &clippings,
             (struct clipping){.source = drafted->partner->schema->source,
                               .value = enum_symbol(drafted->partner, symbol),
                               .text = json_quote(editor->arena, symbol)});
    const string_list *own = &type->definition->symbols;
    if (clippings.count > 0)
        splice_items(editor, symbols, enum_symbol(type, own->items[own->count - 1]), &clippings);
    if (drafted->enum_default)
        splice_member(editor, type->json, "default",
                      json_quote(editor->arena, drafted->enum_default), "symbols");
}

/* How a name is written within a namespace. */
static const char *spelling(struct name name, const char *space)
{
    return text_equal(name.space, space) ? name.simple : name.full;
}

/* Makes a definition have that name where it now stands, with the fewest changes. */
static void write_name(const struct editor *editor, const struct type *type, struct name name,
                       const char *space)
{
    struct arena *arena = editor->arena;
    const struct node *written = type->definition->name_json;
    const char *own_space = node_get_string(type->json, "namespace");
    bool is_dotted = strchr(written->text, '.') != NULL;
    bool has_space = text_equal(own_space ? own_space : space, name.space);
    bool uses_dots = *name.space && (is_dotted || (!own_space && !has_space));
    const char *wanted = uses_dots ? name.full : name.simple;
    if (!text_equal(wanted, written->text))
        edit_replace(editor, written->span, json_quote(arena, wanted));
    if (!uses_dots && !has_space)
        splice_member(editor, type->json, "namespace", json_quote(arena, name.space), NULL);
}

static void write_aliases(const struct editor *editor, const struct type *type,
                          const struct type_draft *drafted)
{
    string_list aliases = {0};
    for (size_t i = 0; i < drafted->aliases.count; i++) {
        struct name alias = name_qualify(editor->arena, drafted->aliases.items[i], "");
        bool needs_dot = !*alias.space && *drafted->name.space;
        PUSH(editor->arena, &aliases,
             needs_dot ? arena_printf(editor->arena, ".%s", alias.simple)
                       : spelling(alias, drafted->name.space));
    }
    splice_aliases(editor, type->json, &aliases);
}

static void write_definition(struct renderer *renderer, const struct editor *editor,
                             const struct type *type, const char *space)
{
    if (renderer->depth == DEEPEST_DEFINITION) {
        renderer->has_failed = true;
        return;
    }
    renderer->depth++;
    const struct type_draft *drafted = draft_of_type(renderer->draft, type);
    write_name(editor, type, drafted->name, space);
    if (drafted->has_other_aliases)
        write_aliases(editor, type, drafted);
    if (type->kind == TYPE_ENUM)
        write_symbols(editor, type, drafted);

    write_kept_fields(renderer, editor, type, NULL, &drafted->kept_first);
    FOR_EACH (const struct field *field, type->definition->fields) {
        const struct field_draft *own = table_get_pair(&renderer->draft->fields, field, NULL);
        write_field(renderer, editor, field, drafted->name.space);
        if (own)
            write_kept_fields(renderer, editor, type, field, &own->kept_after);
    }
    renderer->depth--;
}

static void write_reference(const struct editor *editor, const struct type *use, struct name name,
                            const char *space)
{
    const struct node *word = use->definition ? use->json : reference_word(use);
    if (use->definition ||
        (!text_equal(word->text, name.full) && !text_equal(word->text, spelling(name, space))))
        edit_replace(editor, word->span, json_quote(editor->arena, spelling(name, space)));
}

/* The definition that the step has for a use of a named type, in text from either release. */
static const struct type *definition_for(const struct renderer *renderer, const struct type *use)
{
    const struct type *type = first_definition(use);
    const struct type *successor = is_of_target(renderer, use)
                                       ? NULL
                                       : table_get_pair(&renderer->draft->successors, type, NULL);
    return successor ? successor : type;
}

/* A type is defined where the step first uses it, which a kept field may bring forward. */
static void write_named(struct renderer *renderer, const struct editor *editor,
                        const struct type *use, const char *space)
{
    const struct type *type = definition_for(renderer, use);
    bool may_be_ahead =
        (use->is_early && is_of_target(renderer, use) && !renderer->draft->defines_at_first_use) ||
        (renderer->file->source->language != LANGUAGE_JSON && use != type);
    bool stays_where_it_is =
        is_of_target(renderer, type) && (type->schema != renderer->file || may_be_ahead);
    if (stays_where_it_is || !table_add_pair(editor->arena, &renderer->written, type, NULL)) {
        write_reference(editor, use, draft_of_type(renderer->draft, type)->name, space);
    } else if (type == use) {
        write_definition(renderer, editor, type, space);
    } else {
        struct editor own = new_editor(editor->arena, type->schema);
        write_definition(renderer, &own, type, space);
        struct clipping clipping = clipping_of(renderer, &own, type->json);
        edit_replace(editor, use->json->span, splice_fit(editor, use->json, &clipping));
    }
}

static void write_type(struct renderer *renderer, const struct editor *editor,
                       const struct type *type, const char *space)
{
    FOR_EACH (const struct type *branch, type->branches)
        write_type(renderer, editor, branch, space);
    if (type->items)
        write_type(renderer, editor, type->items, space);
    else if (type_is_named(type))
        write_named(renderer, editor, type, space);
}

/* They follow the target's own, which becomes a union if it is none. */
static void write_kept_branches(struct renderer *renderer, const struct editor *editor,
                                const char *space)
{
    const struct type *root = renderer->file->root;
    const type_list *kept = &renderer->draft->kept_branches;
    if (kept->count == 0 || renderer->file != renderer->draft->target->files.items[0])
        return;
    clipping_list clippings = {0};
    FOR_EACH (const struct type *type, *kept) {
        struct editor own = new_editor(editor->arena, type->schema);
        write_type(renderer, &own, type, space);
        struct clipping clipping = clipping_of(renderer, &own, type->json);
        PUSH(editor->arena, &clippings, clipping);
    }
    if (root->kind == TYPE_UNION) {
        splice_items(editor, root->json, branch_at(root, branch_count(root) - 1)->json, &clippings);
        return;
    }
    const struct source *source = editor->source;
    const struct node *json =
        source->language == LANGUAGE_JSON ? source->root : node_get(source->root, "schema");
    if (!json) {
        renderer->has_failed = true;
        return;
    }
    edit_insert(editor, json->span.start, "[");
    FOR_EACH_AT (const struct clipping *clipping, clippings)
        edit_insert(editor, json->span.end,
                    arena_printf(editor->arena, ", %s", splice_fit(editor, json, clipping)));
    edit_insert(editor, json->span.end, "]");
}

/* Whether it is written in a protocol's message or in IDL's `schema` statement. */
static bool is_outside_definitions(const struct type *type)
{
    while (type->parent)
        type = type->parent->record;
    return table_get(&type->schema->by_name, type->name.full) != type;
}

/* A protocol, like IDL, lists its definitions within a namespace of the file's. */
static void write_protocol(struct renderer *renderer, const struct editor *editor,
                           const char *space)
{
    const struct schema *file = renderer->file;
    FOR_EACH (const struct type *type, file->named)
        if (!type->parent)
            write_named(renderer, editor, type, space);
    FOR_EACH (const struct type *reference, file->references)
        if (reference->target && is_outside_definitions(reference))
            write_named(renderer, editor, reference, space);
}

const struct release *render_draft(struct draft *draft, struct error *error)
{
    struct arena *arena = draft->arena;
    const struct release *target = draft->target;
    struct renderer renderer = {.draft = draft};
    FOR_EACH (const struct schema *file, target->files)
        table_add_pair(arena, &renderer.is_target_file, file, NULL);

    string_list texts = {0};
    FOR_EACH (const struct schema *file, target->files) {
        renderer.file = file;
        struct editor editor = new_editor(arena, renderer.file);
        bool is_json = editor.source->language == LANGUAGE_JSON;
        const char *space = is_json ? "" : idl_space_of(arena, editor.source->root, "");
        if (is_json)
            write_type(&renderer, &editor, renderer.file->root, space);
        else
            write_protocol(&renderer, &editor, space);
        write_kept_branches(&renderer, &editor, space);
        struct node whole = {.span = {0, (uint32_t)editor.source->text.length}};
        PUSH(arena, &texts, clipping_of(&renderer, &editor, &whole).text);
    }
    if (!renderer.has_failed)
        return release_parse(arena, target, &texts, error);
    error_set(error, "the old and the new types do not fit into one schema");
    return NULL;
}

/* ---- Defaults are written last, because what is valid depends on the step's own types. */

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
    const struct type *culprit; /* the part that has no value, or that passes a limit */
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
    placeholder->culprit = type;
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
                                      .budget = MOST_PLACEHOLDER_PARTS};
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

const char *why_no_placeholder(struct arena *arena, const struct field *field)
{
    struct placeholder placeholder = {{.arena = arena}, ":", "", .budget = MOST_PLACEHOLDER_PARTS};
    if (write_placeholder(&placeholder, field->type, 0))
        return "its type has none in that step";
    const struct type *type = type_resolve(placeholder.culprit);
    const char *words = type_describe(arena, type);
    if (placeholder.culprit->is_early)
        return arena_printf(arena, "Avro takes none for %s before the end of its definition",
                            words);
    if (type->kind == TYPE_ENUM && type->definition->symbols.count == 0)
        return arena_printf(arena, "%s has no symbols", words);
    if (type->kind == TYPE_UNION && type->branches.count == 0)
        return "an empty union has no values";
    return "its smallest value is too large or too deep to write down";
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
    if (field->default_json ? !is_spoiled(field) : !pending)
        return;
    bool has_preferred = pending && pending->preferred &&
                         default_works(default_judge(field, pending->preferred).flaw);
    const char *value =
        has_preferred ? json_of(arena, pending->preferred) : make_placeholder(editor, field);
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
    FOR_EACH_AT (struct pending_field *pending_field, draft->pending)
        *table_slot_pair(arena, &pending_by_field, field_in_step(draft, rendered, pending_field),
                         NULL) = pending_field;

    string_list texts = {0};
    FOR_EACH (const struct schema *file, rendered->files) {
        struct editor editor = {arena, file->source, NEW(arena, edit_list)};
        FOR_EACH (const struct type *type, file->named)
            settle_record(&editor, type, &pending_by_field);
        const char *text =
            splice_result(&editor, (struct span){0, (uint32_t)file->source->text.length});
        PUSH(arena, &texts, text ? text : file->source->text.data);
    }
    const struct release *step = release_parse(arena, rendered, &texts, error);
    for (size_t i = 0; step && i < draft->pending.count; i++) {
        const struct pending_field *pending = &draft->pending.items[i];
        const struct field *field = field_in_step(draft, step, pending);
        if (pending->move && field && field->default_json)
            pending->move->value = sample_default(arena, field->type, field->default_json);
    }
    return step;
}
