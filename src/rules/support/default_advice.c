#include "rules/support/support.h"

enum {
    MOST_BRANCHES_SKETCHED = 8
};

void report_default(struct reporter *reporter, const struct default_verdict *verdict,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *rest = arena_vprintf(reporter->scratch, format, arguments);
    va_end(arguments);
    struct focus focus = about_field(reporter, verdict->field);
    focus.at = verdict->value;
    report(reporter, focus, "the default of `%s` %s", label(reporter, verdict->field), rest);
}

bool is_quoted_null(const struct field *field)
{
    return text_equal(node_string(field->default_json), "null") && null_branch(field->type);
}

bool clients_take_default(struct reporter *reporter, const struct field *field,
                          const struct node *value)
{
    return clients_load_default(reporter->scratch, field, value, reporter->policy->clients);
}

static const char *sketch_with_first(struct reporter *reporter, const struct type *type,
                                     const struct type *first)
{
    struct type reordered = {.kind = TYPE_UNION};
    PUSH(reporter->scratch, &reordered.branches, first);
    for (size_t i = 0; i < branch_count(type) && i < MOST_BRANCHES_SKETCHED; i++)
        if (branch_at(type, i) != first)
            PUSH(reporter->scratch, &reordered.branches, branch_at(type, i));
    return sketch(reporter, &reordered);
}

const char *optional_sketch(struct reporter *reporter, const struct type *type)
{
    static const struct node null_json = {.kind = NODE_STRING, .text = "null", .length = 4};
    static const struct type null_type = {.kind = TYPE_NULL, .json = &null_json};
    return sketch_with_first(reporter, type, null_branch(type) ? null_branch(type) : &null_type);
}

static void put_null_first(const struct editor *editor, const struct field *field)
{
    const struct type *type = field->type;
    const struct type *null = null_branch(type);
    const char *space = layout_space(editor->source, field->json);
    if (null && null == branch_at(type, 0))
        return;
    if (type->kind != TYPE_UNION) {
        edit_insert(editor, type->json->span.start,
                    arena_printf(editor->arena, "[\"null\",%s", space));
        edit_insert(editor, type->json->span.end, "]");
        return;
    }
    edit_add_child(editor, type->json, NULL, NULL,
                   null ? edit_text_of(editor, null->json) : "\"null\"");
    if (null)
        edit_remove_children(editor, type->json, &null->json, 1);
}

void suggest_optional(struct reporter *reporter, const struct field *field)
{
    const struct type *type = field->type;
    if (branch_count(type) > 0 && branch_at(type, 0)->kind == TYPE_NULL)
        set_help(reporter, "being nullable is not enough: add \"default\": null");
    else
        set_help(reporter, "make it optional: \"type\": %s, \"default\": null",
                 optional_sketch(reporter, type));
    if (type->kind == TYPE_INVALID)
        return;

    const struct editor *editor = start_fix(reporter, field->record->schema->source);
    put_null_first(editor, field);
    edit_add_child(editor, field->json, type->json, "default", "null");
}

void suggest_bare_null(struct reporter *reporter, const struct field *field)
{
    set_help(reporter, "write null without quotes: \"default\": null");
    const struct editor *editor = start_fix(reporter, field->record->schema->source);
    edit_replace(editor, field->default_json->span, "null");
    put_null_first(editor, field);
}

void suggest_branch_first(struct reporter *reporter, const struct default_verdict *verdict)
{
    set_help(reporter, "put its branch first, which breaks nobody: %s",
             sketch_with_first(reporter, verdict->type, verdict->branch_meant));
    const struct editor *editor = start_fix(reporter, verdict->field->record->schema->source);
    if (verdict->type == verdict->field->type && verdict->value->kind == NODE_NULL)
        put_null_first(editor, verdict->field);
}

void suggest_symbol(struct reporter *reporter, const struct type *type, const struct node *value)
{
    const string_list *symbols = &type->definition->symbols;
    struct suggestion suggestion = {.word = value->text};
    for (size_t i = 0; i < symbols->count && i < MOST_NAMES_SEARCHED; i++)
        suggestion_offer(&suggestion, symbols->items[i]);
    if (suggestion.best)
        set_help(reporter, "did you mean \"%s\"?", suggestion.best);
    else if (symbols->count > 0)
        set_help(reporter, "choose among %s, or add it to the symbols",
                 text_enumerate(reporter->scratch, symbols));
    else
        set_help(reporter, "add it to the symbols");
}

void fix_stray_default(struct reporter *reporter, const struct field *field)
{
    struct attribute stray = stray_default(field);
    enum default_flaw flaw = default_judge(field, stray.value).flaw;
    /* Avro before 1.12 rejects a default that is not of the first branch. A later fix reorders the
     * union only for a null default. */
    if (flaw != DEFAULT_FINE && (flaw != DEFAULT_LATER_BRANCH || stray.value->kind != NODE_NULL))
        return;
    if (flaw == DEFAULT_FINE && !clients_take_default(reporter, field, stray.value))
        return;
    const struct editor *editor = start_fix(reporter, field->record->schema->source);
    if (stray.object == field->json) {
        edit_replace(editor, stray.value->key->span, "\"default\"");
        return;
    }
    edit_remove_children(editor, stray.object, &stray.value, 1);
    edit_add_child(editor, field->json, field->type->json, "default",
                   edit_text_of(editor, stray.value));
}
