#include "rules/support/support.h"

/* ---- Fixes. Each does nothing where the result would be invalid. */

static bool suits_key(const struct node *value, const char *key)
{
    static const char *const orders[] = {"ascending", "descending", "ignore", NULL};
    if (text_equal(key, "order"))
        return text_is_among(node_string(value), orders);
    if (text_equal(key, "precision") || text_equal(key, "scale"))
        return value->kind == NODE_INTEGER;
    if (!text_equal(key, "aliases"))
        return value->kind == NODE_STRING;
    FOR_EACH_CHILD (alias, value)
        if (alias->kind != NODE_STRING)
            return false;
    return value->kind == NODE_ARRAY;
}

static void fix_key(struct reporter *reporter, const struct schema *schema,
                    const struct node *member, const char *key)
{
    if (suits_key(member, key))
        edit_replace(start_fix(reporter, schema->source), member->key->span,
                     json_quote(reporter->scratch, key));
}

/* Moves "logicalType", and a decimal's parameters, from the field into this branch of its type. */
static void fix_logical_on_field(struct reporter *reporter, const struct field *field,
                                 const struct type *type)
{
    static const char *const keys[] = {"logicalType", "precision", "scale"};
    bool is_decimal = text_equal(node_get_string(field->json, keys[0]), "decimal");
    size_t count = is_decimal ? COUNT_OF(keys) : 1;
    for (size_t i = 0; i < count; i++)
        if (type->kind == TYPE_REFERENCE || node_get(type->json, keys[i]))
            return;

    const struct editor *editor = start_fix(reporter, field->record->schema->source);
    const char *colon = layout_colon(editor->source, field->json);
    const char *gap = type->json->text ? layout_space(editor->source, field->json)
                                       : layout_gap(editor->source, type->json);
    struct buffer moved = {.arena = reporter->scratch};
    const struct node *values[COUNT_OF(keys)] = {0};
    for (size_t i = 0; i < count; i++) {
        values[i] = node_get(field->json, keys[i]);
        if (values[i])
            buffer_printf(&moved, ",%s\"%s\"%s%s", gap, keys[i], colon,
                          edit_text_of(editor, values[i]));
    }
    edit_remove_children(editor, field->json, values, count);
    if (type->json->text)
        edit_replace(editor, type->json->span,
                     phrase(reporter, "{\"type\"%s%s%s}", colon, edit_text_of(editor, type->json),
                            buffer_text(&moved)));
    else
        edit_insert(editor, node_get(type->json, "type")->span.end, buffer_text(&moved));
}

/* ---- Findings. */

static void report_ignored(struct reporter *reporter, struct focus focus, const struct node *at,
                           const char *key, const char *why)
{
    focus.at = at;
    focus.detail = key;
    report(reporter, focus, "Avro ignores \"%s\" %s", clip(reporter, key), why);
}

static void report_misspelled(struct reporter *reporter, struct focus focus,
                              const struct node *member, const char *meant)
{
    report_ignored(reporter, focus, member->key, member->key->text, "because it knows no such key");
    set_help(reporter, "did you mean \"%s\"?", meant);
}

/* `, "KEY": VALUE`, or nothing if the object lacks that key. */
static const char *further_member(struct reporter *reporter, const struct node *object,
                                  const char *key)
{
    const struct node *value = node_get(object, key);
    return value ? phrase(reporter, ", \"%s\": %s", key, preview(reporter, value)) : "";
}

/* The fix changes no byte of an event, but it does change the generated classes. It is
 * withdrawn if they would then throw on the field's default. */
static void set_fix_effect(struct reporter *reporter, const struct type *type, const char *name)
{
    const struct field *field = type->parent;
    if (field && !default_converts(type_resolve(type)->kind, logical_type_named(name),
                                   field->default_json)) {
        add_note(reporter, "the default %s is no %s, so change that too",
                 preview(reporter, field->default_json), name);
        reporter->latest->fix.count = 0;
        return;
    }
    reporter->latest->fix_effect = arena_printf(
        reporter->arena,
        "%s is now a %s: consumers that upgrade get the class %s instead of a plain %s",
        use_label(reporter, type), name, logical_type_named(name)->java_class,
        kind_name(type_resolve(type)->kind));
}

static void check_logical_on_field(struct reporter *reporter, const struct field *field)
{
    const struct node *name = node_get(field->json, "logicalType");
    if (!node_string(name))
        return;
    const struct type *type = only_non_null_branch(field->type);
    const struct logical_type *known = logical_type_named(name->text);
    if (known && type && type_resolve(type)->logical.type == known)
        return;
    report_ignored(reporter, about_field(reporter, field), name, "logicalType", "on a field");
    add_note(reporter, "consumers get the plain %s", describe(reporter, type ? type : field->type));

    const char *flaw = NULL;
    if (type)
        logical_apply(reporter->scratch, type_resolve(type), name->text, field->json, &flaw);
    if (flaw)
        set_help(reporter, "move it into the type; there, %s %s", name->text, flaw);
    else if (type && type->kind <= TYPE_STRING)
        set_help(reporter, "move it into the type: {\"type\": \"%s\", \"logicalType\": %s%s%s}",
                 kind_name(type->kind), preview(reporter, name),
                 further_member(reporter, field->json, "precision"),
                 further_member(reporter, field->json, "scale"));
    else
        set_help(reporter, "move it into the type that it describes");
    if (known && type && !flaw) {
        fix_logical_on_field(reporter, field, type);
        set_fix_effect(reporter, type, known->name);
    }
}

static void check_field(struct reporter *reporter, const struct field *field)
{
    FOR_EACH_MEMBER (member, field->json) {
        const char *meant = field_key_meant(field, member);
        if (!meant)
            continue;
        report_misspelled(reporter, about_field(reporter, field), member, meant);
        if (text_equal(meant, "default"))
            fix_stray_default(reporter, field);
        else
            fix_key(reporter, field->record->schema, member, meant);
    }
    check_logical_on_field(reporter, field);
}

static void check_default_in_type(struct reporter *reporter, const struct type *type)
{
    const struct node *value = node_get(type->json, "default");
    const struct field *field = type->parent;
    if (!type_ignores_default(type) ||
        (field && field->default_json && node_digest(field->default_json) == node_digest(value)))
        return;
    report_ignored(reporter, about_use(reporter, type), value, "default",
                   type->kind == TYPE_ENUM ? "in an enum unless it is a symbol in quotes"
                                           : "inside a type");
    if (!field || stray_default(field).value != value) {
        set_help(reporter, "remove it; a field's default stands beside the field's \"name\"");
        return;
    }
    add_note(reporter, "so `%s` has no default", label(reporter, field));
    if (value->kind != NODE_NULL && !clients_take_default(reporter, field, value)) {
        set_help(reporter, "write a default beside the field's \"name\", but not this one: a "
                           "listed client rejects it");
        return;
    }
    set_help(reporter, "move \"default\": %s out of the type, beside the field's \"name\"",
             preview(reporter, value));
    fix_stray_default(reporter, field);
}

/* A name that resembles no standard logical type is a custom one, which Avro allows. */
static void check_logical_in_type(struct reporter *reporter, const struct type *type)
{
    const struct node *name = node_get(type->json, "logicalType");
    const char *meant =
        node_string(name) && !type->logical.type ? logical_name_meant(name->text) : NULL;
    if (!meant || type_is_unknown(type))
        return;
    const char *flaw;
    logical_apply(reporter->scratch, type, meant, type->json, &flaw);
    bool is_misspelled = !text_equal(meant, name->text);
    if (is_misspelled && flaw && !is_same_word(meant, name->text))
        return;

    report_ignored(reporter, about_use(reporter, type), name, name->text,
                   is_misspelled ? "because it knows no such logical type" : "on this type");
    add_note(reporter, "consumers get the plain %s", describe(reporter, type));
    if (flaw) {
        set_help(reporter, "mend the type, or remove \"logicalType\": %s %s", meant, flaw);
        return;
    }
    set_help(reporter, "did you mean \"%s\"?", meant);
    edit_replace(start_fix(reporter, type->schema->source), name->span,
                 json_quote(reporter->scratch, meant));
    set_fix_effect(reporter, type, meant);
}

static void check_type(struct reporter *reporter, const struct type *type)
{
    FOR_EACH_MEMBER (member, type->json) {
        const char *meant = type_key_meant(type, member);
        if (!meant)
            continue;
        report_misspelled(reporter, about_use(reporter, type), member, meant);
        if (!text_equal(meant, "default") ||
            (node_string(member) && enum_symbol(type, member->text)))
            fix_key(reporter, type->schema, member, meant);
        if (text_equal(meant, "logicalType") && logical_type_named(node_string(member)))
            set_fix_effect(reporter, type, member->text);
    }
    check_default_in_type(reporter, type);
    check_logical_in_type(reporter, type);
}

const struct rule rule_ignored_attribute = {
    .id = "ignored-attribute",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_WARNING,
    .summary = "An attribute should stand where Avro looks for it.",
    .explanation = "Avro keeps unknown attributes without a word, so a misspelled key, a "
                   "\"default\" inside the type, a \"logicalType\" on the field, and a logical "
                   "type on a type that cannot carry it all do nothing.",
    .example = "{\"name\": \"created\", \"type\": \"long\", \"logicalType\": \"timestamp-millis\"}",
    .remedy = "Move or correct the attribute. --fix does so where there is one way to do it and it "
              "breaks nothing.",
    .on_problem[PROBLEM_IGNORED] = report_problem,
    .on_field = check_field,
    .on_type = check_type,
};
