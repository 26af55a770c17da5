#include "rules/support/support.h"

static void check_added(struct reporter *reporter, const struct change *change)
{
    const struct type *type = change->new_type;
    struct focus focus = about_change(reporter, change);
    focus.at = enum_symbol(type, change->symbols.items[0]);
    report_change(reporter, change, focus,
                  "enum `%s` gained %s, and had no default to fall back on",
                  short_name(reporter, type), text_enumerate(reporter->scratch, &change->symbols));
    add_note(reporter,
             "consumers that have not upgraded fail on the first event with a new symbol");
    if (change->old_type->parent && change->old_type->parent->default_json)
        add_note(reporter, "the field's default does not help: only the enum's own does");
    const char *fallback = fallback_symbol(change->old_type, type);
    if (!fallback) {
        suggest_stand_in(reporter, type, "; the new enum needs another name");
        return;
    }
    set_help(reporter,
             "first add only \"default\": \"%s\" to the enum; add the new symbols once every "
             "consumer has that version%s",
             clip(reporter, fallback),
             type->definition->enum_default || is_placeholder_symbol(fallback)
                 ? ""
                 : ", with UNKNOWN as the lasting default");
}

/* A new symbol in the same position, or of much the same spelling. */
static const char *likely_successor(const struct change *change)
{
    const string_list *before = &change->old_type->definition->symbols;
    const string_list *after = &change->new_type->definition->symbols;
    const char *gone = change->symbols.items[0];
    for (size_t i = 0; change->symbols.count == 1 && i < after->count; i++) {
        bool is_in_its_place = before->count == after->count && before->items[i] == gone;
        if (!enum_symbol(change->old_type, after->items[i]) &&
            (is_in_its_place || is_near_miss(after->items[i], gone)))
            return after->items[i];
    }
    return NULL;
}

static void check_removed(struct reporter *reporter, const struct change *change)
{
    const char *symbols = text_enumerate(reporter->scratch, &change->symbols);
    const char *successor = likely_successor(change);
    report_change(reporter, change, about_change(reporter, change),
                  "enum `%s` lost %s, and has no default to fall back on",
                  short_name(reporter, change->new_type), symbols);
    add_related(reporter, change->old_type->schema,
                enum_symbol(change->old_type, change->symbols.items[0]), "it was here");
    add_note(reporter, "consumers that upgrade fail on the events in the topic that have %s",
             change->symbols.count == 1 ? "it" : "one of them");
    if (successor)
        add_note(reporter, "it looks like a rename to `%s`, but a symbol can have no alias",
                 clip(reporter, successor));
    const char *fallback = fallback_symbol(change->new_type, change->old_type);
    const char *them = change->symbols.count == 1 ? "it" : "them";
    set_help(reporter, "keep %s in the enum, and stop sending %s", symbols, them);
    if (fallback)
        set_help(reporter,
                 "%s; once the topic has none, remove %s and add \"default\": \"%s\" to the enum",
                 reporter->latest->help, them, clip(reporter, fallback));
}

const struct rule rule_enum_symbol_added = {
    .id = "enum-symbol-added",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A symbol may be added only to an enum that had a default.",
    .explanation = "A consumer that has not upgraded fails on a symbol that it does not know, "
                   "unless its enum has a default. The default of the field does not count.",
    .example = "- \"symbols\": [\"ADDED\"]\n+ \"symbols\": [\"ADDED\", \"DELETED\"]",
    .remedy = "First release the enum with one of its old symbols as its \"default\". Once every "
              "consumer has that version, add the symbols, with \"UNKNOWN\" as the lasting "
              "default. Send them once every consumer knows them.",
    .on_change[CHANGE_SYMBOLS_ADDED] = check_added,
};

const struct rule rule_enum_symbol_removed = {
    .id = "enum-symbol-removed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A symbol may be removed only from an enum that has a default.",
    .explanation =
        "A consumer that upgrades fails on the events in the topic that hold the symbol.",
    .example = "- \"symbols\": [\"ADDED\", \"DELETED\"]\n+ \"symbols\": [\"ADDED\"]",
    .remedy = "Keep the symbol, and stop sending it. Once no event in the topic has it, it can go "
              "in a release that gives the enum a default.",
    .on_change[CHANGE_SYMBOLS_REMOVED] = check_removed,
};
