#include "rules/rule.h"

struct meanings {
    const struct type *old_type, *new_type;
    struct logical before, after;
};

static struct meanings meanings_of(const struct change *change)
{
    const struct type *old_type = type_resolve(change->old_type);
    const struct type *new_type = type_resolve(change->new_type);
    return (struct meanings){old_type, new_type, old_type->logical, new_type->logical};
}

/* Stored fingerprints hash this, so it must not follow a change to the wording of messages. */
static const char *code_of(struct reporter *reporter, struct logical logical)
{
    if (logical.type && logical.type->family == LOGICAL_DECIMAL)
        return phrase(reporter, "decimal(%d, %d)", (int)logical.precision, (int)logical.scale);
    return logical.type ? logical.type->name : "";
}

/* The finding points at that attribute of the new type, or else at its "logicalType". */
static struct focus about_logical(struct reporter *reporter, struct meanings pair, const char *key)
{
    struct focus focus = about_use(reporter, pair.new_type);
    const struct node *at = node_get(pair.new_type->json, key);
    if (!at)
        at = node_get(pair.new_type->json, "logicalType");
    focus.at = at ? at : focus.at;
    focus.detail = from_to(reporter, code_of(reporter, pair.before), code_of(reporter, pair.after));
    return focus;
}

static const char *meaning_name(struct reporter *reporter, const struct type *type)
{
    struct logical meaning = type_meaning(type);
    return type->logical.type || meaning.type->family == LOGICAL_DECIMAL
               ? logical_describe(reporter->scratch, meaning)
               : node_get_string(type->json, CONNECT_NAME);
}

static void compare_meanings(struct reporter *reporter, const struct change *change,
                             struct meanings pair, const char *key, const char *cause)
{
    if (!pair.before.type || !pair.after.type || logical_same_meaning(pair.before, pair.after))
        return;
    const char *was = meaning_name(reporter, pair.old_type);
    const char *is = meaning_name(reporter, pair.new_type);
    report_change(reporter, change, about_logical(reporter, pair, key), "%s changed from %s to %s",
                  use_label(reporter, pair.new_type), was, is);
    add_old_type(reporter, change);
    if (change->directions & BREAKS_BACKWARD)
        add_note(reporter, "for consumers that upgrade, an old %s",
                 sample_misreading(reporter->scratch, pair.before, pair.after));
    if (change->directions & BREAKS_FORWARD)
        add_note(reporter, "for consumers that have not upgraded, a new %s",
                 sample_misreading(reporter->scratch, pair.after, pair.before));
    set_help(reporter, "%s: keep %s, and add a new optional field for %s", cause, was, is);
}

static void check_changed(struct reporter *reporter, const struct change *change)
{
    struct meanings pair = meanings_of(change);
    const char *key = pair.before.type == pair.after.type ? "scale" : "logicalType";
    compare_meanings(reporter, change, pair, key, "Avro converts nothing");
}

/* Debezium gives a number's unit only in "connect.name", which Java ignores. */
static void check_connect_names(struct reporter *reporter, struct comparison *comparison)
{
    if (!schema_has_attribute(comparison->old_schema, CONNECT_NAME) &&
        !schema_has_attribute(comparison->new_schema, CONNECT_NAME))
        return;
    counterpart_list places = comparison_versions(comparison)->places;
    FOR_EACH (struct counterpart place, places) {
        const struct type *was = place.old_type;
        const struct type *is = place.new_type;
        struct change change = {.old_type = was, .new_type = is};
        struct meanings pair = {was, is, type_meaning(was), type_meaning(is)};
        if (was->kind == is->kind || is_promotion(is->kind, was->kind))
            change.directions |= BREAKS_BACKWARD;
        if (was->kind == is->kind || is_promotion(was->kind, is->kind))
            change.directions |= BREAKS_FORWARD;
        if (change.directions && !(was->logical.type && is->logical.type))
            compare_meanings(reporter, &change, pair, CONNECT_NAME, "nothing converts the number");
    }
}

static void check_added(struct reporter *reporter, const struct change *change)
{
    struct meanings pair = meanings_of(change);
    if (pair.before.type || !pair.after.type || logical_was_intended(pair.old_type, pair.after))
        return;
    const char *name = meaning_name(reporter, pair.new_type);
    report_change(reporter, change, about_logical(reporter, pair, "logicalType"), "%s is now a %s",
                  use_label(reporter, pair.new_type), name);
    reporter->latest->breaks &= BREAKS_BACKWARD;
    add_note(reporter, "consumers that upgrade get the class %s instead of a plain %s: %s",
             pair.after.type->java_class, kind_name(pair.old_type->kind),
             sample_misfit(reporter->scratch, pair.new_type));
    set_help(reporter, "make sure that every value already in the topic is a %s", name);
}

static void check_removed(struct reporter *reporter, const struct change *change)
{
    struct meanings pair = meanings_of(change);
    if (!pair.before.type || pair.after.type)
        return;
    report_change(reporter, change, about_logical(reporter, pair, "logicalType"),
                  "%s is no longer a %s", use_label(reporter, pair.new_type),
                  meaning_name(reporter, pair.old_type));
    reporter->latest->breaks &= BREAKS_FORWARD;
    add_old_type(reporter, change);
    add_note(reporter, "consumers that upgrade get %s",
             sample_bare(reporter->scratch, pair.before));
    set_help(reporter, "keep %s", sketch(reporter, pair.old_type));
}

/* NULL also for a misspelled or misplaced standard name, which `ignored-attribute` covers. */
static const char *custom_name(const struct type *type)
{
    const char *name = type->logical.type ? NULL : node_get_string(type->json, "logicalType");
    return name && !logical_name_meant(name) ? name : NULL;
}

static bool has_custom_type(const struct schema *schema)
{
    FOR_EACH (const struct type *type, schema->spelled_out)
        if (custom_name(type))
            return true;
    return false;
}

/* Only their owners know what two custom types mean, so one replacing the other is no error. */
static void check_custom_types(struct reporter *reporter, struct comparison *comparison)
{
    if (!has_custom_type(comparison->old_schema))
        return;
    counterpart_list all = comparison_versions(comparison)->places;
    FOR_EACH_AT (const struct counterpart *counterpart, all) {
        struct change change = {.old_type = counterpart->old_type,
                                .new_type = counterpart->new_type,
                                .directions = BREAKS_BOTH};
        const char *before = custom_name(change.old_type);
        const char *after = custom_name(change.new_type);
        if (!before || !after || is_same_word(before, after))
            continue;
        struct focus focus = about_use(reporter, change.new_type);
        focus.at = node_get(change.new_type->json, "logicalType");
        focus.detail = from_to(reporter, before, after);
        report_change(reporter, &change, focus, "%s is no longer a %s, but a %s",
                      use_label(reporter, change.new_type), clip(reporter, before),
                      clip(reporter, after));
        add_old_type(reporter, &change);
        add_note(reporter, "Avro knows neither and converts nothing, so each consumer takes every "
                           "value for the one in its own schema");
        set_help(reporter, "keep %s, unless both store a value in the same way",
                 clip(reporter, before));
    }
}

static void check_precision(struct reporter *reporter, const struct change *change)
{
    struct meanings pair = meanings_of(change);
    if (!pair.before.type || !logical_same_meaning(pair.before, pair.after))
        return;
    bool is_narrowed = pair.after.precision < pair.before.precision;
    report_change(reporter, change, about_logical(reporter, pair, "precision"),
                  "the precision of %s went from %d to %d digits",
                  use_label(reporter, pair.new_type), (int)pair.before.precision,
                  (int)pair.after.precision);
    reporter->latest->breaks &= is_narrowed ? BREAKS_BACKWARD : BREAKS_FORWARD;
    add_note(reporter, "consumers that %s still read %s %s, but fail when they write it again",
             is_narrowed ? "upgrade" : "have not upgraded", is_narrowed ? "an old" : "a new",
             sample_too_precise(reporter->scratch, is_narrowed ? pair.after : pair.before));
    if (is_narrowed)
        set_help(reporter, "keep \"precision\": %d, unless no value in the topic is that long",
                 (int)pair.before.precision);
    else
        set_help(reporter, "upgrade the consumers before a producer sends more than %d digits",
                 (int)pair.before.precision);
}

const struct rule rule_logical_type_changed = {
    .id = "logical-type-changed",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_ERROR,
    .summary = "Stored values must keep their meaning.",
    .explanation = "A registry looks only at the type that carries a logical type, and the decoder "
                   "takes the stored number in the reader's unit or scale. So 18.50 reads as "
                   "0.1850, and a time in 2024 as one in 1970, with no error anywhere. The same "
                   "goes for a unit that Debezium or Kafka Connect gives in \"connect.name\".",
    .example = "- {\"type\": \"long\", \"logicalType\": \"timestamp-millis\"}\n"
               "+ {\"type\": \"long\", \"logicalType\": \"timestamp-micros\"}",
    .remedy = "Keep the field, and add a new optional one.",
    .on_change[CHANGE_LOGICAL_TYPE] = check_changed,
    .on_comparison = check_connect_names,
};

const struct rule rule_logical_type_added = {
    .id = "logical-type-added",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "Old values may not fit a new logical type.",
    .explanation = "Nothing ever checked that the values in the topic are of that kind, and "
                   "consumers that upgrade get another class. Moving a misplaced \"logicalType\" "
                   "to where Avro sees it is not reported.",
    .example = "- \"type\": \"string\"\n"
               "+ \"type\": {\"type\": \"string\", \"logicalType\": \"uuid\"}",
    .remedy = "Check the values in the topic, and tell the consumers.",
    .in_any_mode = true,
    .on_change[CHANGE_LOGICAL_TYPE] = check_added,
};

const struct rule rule_logical_type_removed = {
    .id = "logical-type-removed",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "Consumers lose the meaning of a value.",
    .explanation = "Consumers that upgrade get a bare number, string or bytes. Producers may then "
                   "send values that the others cannot convert. A custom logical type is reported "
                   "only when another custom one replaces it.",
    .example = "- \"type\": {\"type\": \"int\", \"logicalType\": \"date\"}\n"
               "+ \"type\": \"int\"",
    .remedy = "Keep the logical type.",
    .in_any_mode = true,
    .on_change[CHANGE_LOGICAL_TYPE] = check_removed,
    .on_comparison = check_custom_types,
};

const struct rule rule_decimal_precision_changed = {
    .id = "decimal-precision-changed",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "A decimal may outgrow the smaller precision.",
    .explanation =
        "Java reads a longer number intact, but refuses to write it with the smaller precision, so "
        "a consumer that passes events on fails. A database column may cut it.",
    .example = "- \"precision\": 9, \"scale\": 2\n"
               "+ \"precision\": 5, \"scale\": 2",
    .remedy = "Never lower a precision. Before raising one, upgrade the consumers.",
    .on_change[CHANGE_LOGICAL_TYPE] = check_precision,
};
