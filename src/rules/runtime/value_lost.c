#include "rules/support/support.h"

static void check_renamed_field(struct reporter *reporter, const struct change *change)
{
    const struct field *before = change->old_field;
    const struct field *after = change->new_field;
    bool is_an_error = (!before->default_json && (reporter->mode & BREAKS_FORWARD)) ||
                       (!after->default_json && (reporter->mode & BREAKS_BACKWARD) &&
                        !string_list_has(&after->aliases, before->name));
    if (is_an_error)
        return;
    struct focus focus = about_field(reporter, after);
    focus.detail = before->name;
    report_change(reporter, change, focus,
                  "`%s` looks like a rename of `%s`, which loses its values",
                  label(reporter, after), clip(reporter, before->name));
    add_related_field(reporter, before, "the old name");
    if (change->directions & BREAKS_BACKWARD)
        add_note(reporter, "consumers that upgrade read %s for every old event",
                 preview(reporter, after->default_json));
    if (change->directions & BREAKS_FORWARD)
        add_note(reporter, "consumers that have not upgraded read %s for every new event",
                 preview(reporter, before->default_json));
    suggest_rename(reporter, before, after);
}

static void check_removed_symbols(struct reporter *reporter, const struct change *change)
{
    const struct type *type = change->new_type;
    const char *symbols = text_enumerate(reporter->scratch, &change->symbols);
    report_change(reporter, change, about_change(reporter, change), "enum `%s` lost %s",
                  short_name(reporter, type), symbols);
    add_related(reporter, change->old_type->schema,
                enum_symbol(change->old_type, change->symbols.items[0]), "it was here");
    add_note(reporter, "consumers that upgrade silently read an old `%s` as `%s`",
             clip(reporter, change->symbols.items[0]),
             clip(reporter, type->definition->enum_default->text));
    set_help(reporter, "keep %s while the topic holds such events", symbols);
}

static void check_event_type_default(struct reporter *reporter, const struct change *change)
{
    if (!makes_real_event_type_default(change))
        return;
    const struct node *fallback = change->new_type->definition->enum_default;
    struct focus focus = about_type(reporter, change->new_type);
    focus.at = fallback;
    focus.detail = fallback->text;
    report_change(reporter, change, focus,
                  "the real event type `%s` is now the default of `" EVENT_TYPE_FIELD "`",
                  clip(reporter, fallback->text));
    add_note(reporter, "consumers will act on every event type added later as if it were `%s`",
             clip(reporter, fallback->text));
    set_help(reporter, "make the default a symbol that means nothing, such as \"UNKNOWN\"%s",
             change->old_type->definition->enum_default
                 ? ""
                 : "; a new symbol must wait for the next release");
}

const struct rule rule_value_lost = {
    .id = "value-lost",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "A value should not silently become a default.",
    .explanation =
        "To Avro, a renamed field is one field removed and another added: if both have defaults "
        "nothing fails, and each side reads its default instead of the value. A symbol removed "
        "from an enum with a default reads as that default. And if a real event type is the "
        "default of eventType, every later type reads as that one.",
    .example = "- {\"name\": \"snow\", \"type\": \"int\", \"default\": 0}\n"
               "+ {\"name\": \"snowDepth\", \"type\": \"int\", \"default\": 0}",
    .remedy = "Rename a field through aliases, as `avrolint migrate` plans it. Keep a symbol until "
              "no event in the topic has it.",
    .on_change[CHANGE_FIELD_RENAMED] = check_renamed_field,
    .on_change[CHANGE_SYMBOLS_DEFAULTED] = check_removed_symbols,
    .on_change[CHANGE_ENUM_DEFAULT] = check_event_type_default,
};
