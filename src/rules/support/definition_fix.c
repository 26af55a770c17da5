#include "rules/support/support.h"

static bool has_comment(const struct type *type)
{
    struct span span = type->json->span;
    const char *text = type->schema->source->text.data;
    return first_comment((struct bytes){text + span.start, span.end - span.start}) != NULL;
}

/* Whether replacing a reference would lose nothing but its name. */
static bool is_only_a_name(const struct type *reference)
{
    return reference->json->text || (reference->json->length == 1 && !has_comment(reference));
}

static const char *enclosing_space(const struct type *type)
{
    return type->parent ? type->parent->record->name.space : "";
}

static void replace_by_name(const struct editor *editor, const struct type *definition)
{
    struct name name = definition->name;
    bool is_near = text_equal(name.space, enclosing_space(definition));
    edit_replace(editor, definition->json->span,
                 json_quote(editor->arena, is_near ? name.simple : name.full));
}

/* Several clients cannot name a type without a namespace from inside one. */
static bool can_be_named(const struct type *definition)
{
    return *definition->name.space || !*enclosing_space(definition);
}

/* A line break, and the indentation of the line on which the type starts. */
static const char *line_start(struct arena *arena, const struct type *type)
{
    enum {
        LONGEST_LINE = 1000 /* A file on one line would otherwise cost its square. */
    };
    uint32_t start = type->json->span.start;
    const char *line = type->schema->source->text.data + start;
    for (uint32_t back = 0; back < start && back < LONGEST_LINE && line[-1] != '\n'; back++)
        line--;
    return arena_printf(arena, "\n%.*s", (int)strspn(line, " \t"), line);
}

/* The definition's text, with its namespace spelled out if the new place would give it another. */
static const char *text_for(struct arena *arena, const struct type *definition,
                            const struct type *place)
{
    const struct source *source = definition->schema->source;
    const struct node *json = definition->json;
    const struct node *name = definition->definition->name_json;
    bool inherits = !strchr(name->text, '.') && !node_get_string(json, "namespace");

    struct buffer text = {.arena = arena};
    buffer_append(&text, source->text.data + json->span.start, name->span.start - json->span.start);
    if (inherits && !text_equal(definition->name.space, enclosing_space(place)))
        buffer_puts(&text, json_quote(arena, definition->name.full));
    else
        buffer_append(&text, source->text.data + name->span.start,
                      name->span.end - name->span.start);
    buffer_append(&text, source->text.data + name->span.end, json->span.end - name->span.end);
    return text_replace(arena, buffer_text(&text), line_start(arena, definition),
                        line_start(arena, place));
}

void fix_early_use(struct reporter *reporter, const struct type *reference)
{
    const struct type *definition = reference->target;
    if (!is_only_a_name(reference) || !can_be_named(definition) ||
        definition->definition->is_damaged)
        return;
    struct editor editor = start_fix(reporter, reference->schema->source);
    edit_replace(&editor, reference->json->span,
                 text_for(reporter->scratch, definition, reference));
    replace_by_name(&editor, definition);
}

void fix_redefinition(struct reporter *reporter, const struct type *repeat)
{
    /* A doc or a comment that only the second has is its author's to keep or drop. */
    const struct type *first = table_get(&repeat->schema->by_name, repeat->name.full);
    if (node_digest(first->json) != node_digest(repeat->json) || has_comment(repeat) ||
        !can_be_named(repeat))
        return;
    struct editor editor = start_fix(reporter, repeat->schema->source);
    replace_by_name(&editor, repeat);
}

void fix_wrapped_reference(struct reporter *reporter, const struct type *reference)
{
    if (!is_only_a_name(reference))
        return;
    struct editor editor = start_fix(reporter, reference->schema->source);
    edit_replace(&editor, reference->json->span, edit_text_of(&editor, reference_word(reference)));
}
