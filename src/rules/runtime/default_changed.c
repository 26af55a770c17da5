#include "rules/support/support.h"

#include <stdlib.h>

enum {
    MOST_FIELDS_COMPARED = 200
};

/* Whether two spellings give one value: a number in quotes, or a record's default spelled out. */
static bool read_the_same(const struct type *type, const struct node *before,
                          const struct node *after)
{
    type = type_resolve(type);
    if ((type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE) && before->text && after->text)
        return strtod(before->text, NULL) == strtod(after->text, NULL);
    if (type->kind != TYPE_RECORD || before->text || after->text ||
        type->definition->fields.count > MOST_FIELDS_COMPARED)
        return node_digest(before) == node_digest(after);
    FOR_EACH (const struct field *field, type->definition->fields) {
        const struct node *one = node_get(before, field->name);
        const struct node *other = node_get(after, field->name);
        const struct node *given = one ? one : other;
        if (one && other ? !read_the_same(field->type, one, other)
                         : given && field->default_json &&
                               node_digest(given) != node_digest(field->default_json))
            return false;
    }
    return true;
}

static void report_values(struct reporter *reporter, const struct change *change,
                          struct focus focus, const struct node *before, const char *name)
{
    const char *old_value = preview(reporter, before);
    const char *new_value = preview(reporter, focus.at);
    focus.detail = fingerprint_text(reporter->scratch, node_digest(focus.at));
    report_change(reporter, change, focus, "the default of `%s` changed from %s to %s", name,
                  old_value, new_value);
    add_related(reporter, change->old_type->schema, before, "the old default");
    add_note(reporter, "%s reads as %s or as %s, depending on the consumer's version",
             change->new_field ? "an event that lacks the field" : "an unknown symbol", old_value,
             new_value);
    set_help(reporter,
             "keep \"default\": %s; a default is what readers assume, not what producers send",
             old_value);
}

static void check_field(struct reporter *reporter, const struct change *change)
{
    const struct field *before = change->old_field;
    const struct field *after = change->new_field;
    enum default_flaw flaw = default_judge(before, before->default_json).flaw;
    /* Other rules report a default that became invalid, and repairing one needs no warning. */
    if (!after->default_json || !default_works(flaw) ||
        flaw != default_judge(after, after->default_json).flaw ||
        read_the_same(after->type, before->default_json, after->default_json))
        return;
    /* If the old value does not fit the new type, the change of type is the finding. */
    if (!types_alike(before->type, after->type) &&
        default_is_rejected(default_judge(after, before->default_json).flaw))
        return;
    struct focus focus = about_field(reporter, after);
    focus.at = after->default_json;
    report_values(reporter, change, focus, before->default_json, label(reporter, after));
}

static void check_enum(struct reporter *reporter, const struct change *change)
{
    const struct node *before = change->old_type->definition->enum_default;
    const struct node *after = change->new_type->definition->enum_default;
    if (!before || !enum_symbol(change->old_type, before->text) || !after ||
        !enum_symbol(change->new_type, after->text) || makes_real_event_type_default(change))
        return;
    /* This mends the default of eventType. */
    if (new_event_type_default(change) && is_placeholder_symbol(after->text) &&
        !is_placeholder_symbol(before->text))
        return;
    struct focus focus = about_type(reporter, change->new_type);
    focus.at = after;
    report_values(reporter, change, focus, before, short_name(reporter, change->new_type));
}

const struct rule rule_default_changed = {
    .id = "default-changed",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "A default should keep its value.",
    .explanation = "A default is not stored in an event: the reader supplies it. Changing it "
                   "changes how the events from before the field existed read. Mending a default "
                   "that avrolint complains of is not reported.",
    .example = "- {\"name\": \"tariff\", \"type\": \"string\", \"default\": \"base\"}\n"
               "+ {\"name\": \"tariff\", \"type\": \"string\", \"default\": \"plus\"}",
    .remedy = "Keep the default, and let the producers send the new value.",
    .on_change[CHANGE_FIELD_DEFAULT] = check_field,
    .on_change[CHANGE_ENUM_DEFAULT] = check_enum,
};
