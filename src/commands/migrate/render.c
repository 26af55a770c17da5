/* Turns a draft into text. */
#include "commands/migrate/draft.h"

#include "syntax/idl/idl.h"

/* Each nested record takes three levels of JSON. */
enum {
    DEEPEST_DEFINITION = MAX_JSON_DEPTH / 3
};

struct renderer {
    struct draft *draft;
    const struct schema *file; /* the target's, that is being written */
    struct table written;      /* the definitions */
    unsigned depth;
    bool has_failed;
};

static void write_type(struct renderer *renderer, const struct editor *editor,
                       const struct type *type, const char *space);

static bool is_of_target(const struct renderer *renderer, const struct type *type)
{
    return table_get(&renderer->draft->target->by_path, type->schema->source->path) == type->schema;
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

/* The current release's fields that follow one of the target's record, or open it. */
static void write_kept_fields(struct renderer *renderer, const struct editor *editor,
                              const struct type *record, const struct field *after)
{
    const field_list *kept = table_get_pair(&renderer->draft->kept_fields, record, after);
    if (!kept)
        return;
    clipping_list clippings = {0};
    FOR_EACH (const struct field *field, *kept) {
        struct editor own = editor_of(editor->arena, field->record->schema);
        write_field(renderer, &own, field, draft_of_type(renderer->draft, record)->name.space);
        struct clipping clipping = clipping_of(renderer, &own, field->json);
        clipping.container = node_get(field->record->json, "fields");
        if (field->position > 0)
            clipping.previous = field->record->definition->fields.items[field->position - 1]->json;
        PUSH(editor->arena, &clippings, clipping);
    }
    splice_items(editor, node_get(record->json, "fields"), after ? after->json : NULL, &clippings);
}

static void write_symbols(const struct editor *editor, const struct type *type,
                          const struct type_draft *drafted)
{
    const struct node *symbols = node_get(type->json, "symbols");
    struct editor partner = editor_of(editor->arena, drafted->partner->schema);
    if (drafted->keeps_symbols) {
        const struct node *kept = node_get(drafted->partner->json, "symbols");
        struct clipping clipping = {partner.source, kept, .text = edit_text_of(&partner, kept)};
        edit_replace(editor, symbols->span, splice_fit(editor, symbols, &clipping));
    }
    clipping_list clippings = {0};
    FOR_EACH (const char *symbol, drafted->kept_symbols)
        PUSH(editor->arena, &clippings,
             (struct clipping){partner.source, enum_symbol(drafted->partner, symbol),
                               .text = json_quote(editor->arena, symbol)});
    const string_list *own = &type->definition->symbols;
    if (clippings.count > 0)
        splice_items(editor, symbols, enum_symbol(type, own->items[own->count - 1]), &clippings);
    if (drafted->enum_default)
        splice_member(editor, type->json, "default",
                      json_quote(editor->arena, drafted->enum_default), "symbols");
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

static void write_aliases(const struct editor *editor, const struct type_draft *drafted)
{
    string_list aliases = {0};
    FOR_EACH (const char *full_name, drafted->aliases) {
        struct name alias = name_qualify(editor->arena, full_name, "");
        bool needs_dot = !*alias.space && *drafted->name.space;
        PUSH(editor->arena, &aliases,
             needs_dot ? arena_printf(editor->arena, ".%s", alias.simple)
                       : name_within(alias, drafted->name.space));
    }
    splice_aliases(editor, drafted->target->json, &aliases);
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
        write_aliases(editor, drafted);
    if (type->kind == TYPE_ENUM && drafted->partner)
        write_symbols(editor, type, drafted);

    write_kept_fields(renderer, editor, type, NULL);
    FOR_EACH (const struct field *field, type->definition->fields) {
        write_field(renderer, editor, field, drafted->name.space);
        write_kept_fields(renderer, editor, type, field);
    }
    renderer->depth--;
}

static void write_reference(const struct editor *editor, const struct type *use, struct name name,
                            const char *space)
{
    const struct node *word = use->definition ? use->json : reference_word(use);
    if (use->definition ||
        (!text_equal(word->text, name.full) && !text_equal(word->text, name_within(name, space))))
        edit_replace(editor, word->span, json_quote(editor->arena, name_within(name, space)));
}

/* The use is in text from either release. A type is defined where the step first uses it, which a
 * kept field may bring forward. */
static void write_named(struct renderer *renderer, const struct editor *editor,
                        const struct type *use, const char *space)
{
    const struct type *type = first_definition(use);
    if (!is_of_target(renderer, use) && successor_of(renderer->draft, type))
        type = successor_of(renderer->draft, type);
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
        struct editor own = editor_of(editor->arena, type->schema);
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
        struct editor own = editor_of(editor->arena, type->schema);
        write_type(renderer, &own, type, space);
        PUSH(editor->arena, &clippings, clipping_of(renderer, &own, type->json));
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
    struct renderer renderer = {.draft = draft};
    string_list texts = {0};
    FOR_EACH (const struct schema *file, draft->target->files) {
        renderer.file = file;
        struct editor editor = editor_of(arena, file);
        bool is_json = file->source->language == LANGUAGE_JSON;
        const char *space = is_json ? "" : idl_space_of(arena, file->source->root, "");
        if (is_json)
            write_type(&renderer, &editor, file->root, space);
        else
            write_protocol(&renderer, &editor, space);
        write_kept_branches(&renderer, &editor, space);
        struct node whole = {.span = {0, (uint32_t)file->source->text.length}};
        PUSH(arena, &texts, clipping_of(&renderer, &editor, &whole).text);
    }
    if (renderer.has_failed) {
        error_set(error, "the old and the new types do not fit into one schema");
        return NULL;
    }
    const struct release *rendered = release_parse(arena, draft->target, &texts, error);
    return rendered ? render_defaults(draft, rendered, error) : NULL;
}
