#include "rules/rule.h"

struct sides {
    const struct type *old_type, *new_type;
    struct logical before, after;
};

static struct sides sides_of(const struct change *change)
{
    if (change->kind != CHANGE_LOGICAL_TYPE)
        return (struct sides){0};
    const struct type *old_type = type_resolve(change->old_type);
    const struct type *new_type = type_resolve(change->new_type);
    return (struct sides){old_type, new_type, old_type->logical, new_type->logical};
}

static const char *name_of(struct reporter *reporter, struct logical logical)
{
    return logical.type ? logical_describe(reporter->scratch, logical) : "";
}

/* Stored fingerprints hash this, so it must not follow a change to the wording of messages. */
static const char *code_of(struct reporter *reporter, struct logical logical)
{
    if (logical.type && logical.type->family == LOGICAL_DECIMAL)
        return arena_printf(reporter->scratch, "decimal(%d, %d)", (int)logical.precision,
                            (int)logical.scale);
    return logical.type ? logical.type->name : "";
}

/* The finding points at the first of the two attributes that the new type has. */
static struct focus about_logical(struct reporter *reporter, struct sides sides, const char *key)
{
    struct focus focus = about_use(reporter, sides.new_type);
    const struct node *at = node_get(sides.new_type->json, key);
    if (!at)
        at = node_get(sides.new_type->json, "logicalType");
    focus.at = at ? at : focus.at;
    focus.detail =
        from_to(reporter, code_of(reporter, sides.before), code_of(reporter, sides.after));
    return focus;
}

static void explain_misreading(struct reporter *reporter, const struct change *change,
                               struct sides sides)
{
    add_old_type(reporter, change);
    if (change->directions & BREAKS_BACKWARD)
        add_note(reporter, "for consumers that upgrade, an old %s",
                 sample_misreading(reporter->scratch, sides.before, sides.after));
    if (change->directions & BREAKS_FORWARD)
        add_note(reporter, "for consumers that have not upgraded, a new %s",
                 sample_misreading(reporter->scratch, sides.after, sides.before));
}

static void check_changed(struct reporter *reporter, const struct change *change)
{
    struct sides sides = sides_of(change);
    if (!sides.before.type || !sides.after.type || logical_same_meaning(sides.before, sides.after))
        return;
    bool is_scale = sides.before.type == sides.after.type;
    report_change(reporter, change,
                  about_logical(reporter, sides, is_scale ? "scale" : "logicalType"),
                  "%s changed from %s to %s", use_label(reporter, sides.new_type),
                  name_of(reporter, sides.before), name_of(reporter, sides.after));
    explain_misreading(reporter, change, sides);
    set_help(reporter, "Avro converts nothing: keep %s, and add a new optional field for %s",
             name_of(reporter, sides.before), name_of(reporter, sides.after));
}

static const char *unit_name(struct reporter *reporter, const struct type *type)
{
    struct logical meaning = type_meaning(type);
    return type->logical.type || meaning.type->family == LOGICAL_DECIMAL
               ? name_of(reporter, meaning)
               : node_get_string(type->json, CONNECT_NAME);
}

static void compare_units(struct reporter *reporter, const struct type *old_type,
                          const struct type *new_type)
{
    struct sides sides = {old_type, new_type, type_meaning(old_type), type_meaning(new_type)};
    struct change change = {.old_type = old_type, .new_type = new_type};
    if (old_type->kind == new_type->kind || is_promotion(new_type->kind, old_type->kind))
        change.directions |= BREAKS_BACKWARD;
    if (old_type->kind == new_type->kind || is_promotion(old_type->kind, new_type->kind))
        change.directions |= BREAKS_FORWARD;
    if (!change.directions || !sides.before.type || !sides.after.type ||
        logical_same_meaning(sides.before, sides.after))
        return;
    report_change(reporter, &change, about_logical(reporter, sides, CONNECT_NAME),
                  "%s changed from %s to %s", use_label(reporter, new_type),
                  unit_name(reporter, old_type), unit_name(reporter, new_type));
    explain_misreading(reporter, &change, sides);
    set_help(reporter, "nothing converts the number: keep %s, and add a new optional field for %s",
             unit_name(reporter, old_type), unit_name(reporter, new_type));
}

/* Debezium gives a number's unit only in "connect.name", which Java's checker and decoder ignore.
 */
static void check_connect_names(struct reporter *reporter, struct comparison *comparison)
{
    if (!schema_has_attribute(comparison->old_schema, CONNECT_NAME) &&
        !schema_has_attribute(comparison->new_schema, CONNECT_NAME))
        return;
    counterpart_list all = comparison_versions(comparison)->places;
    FOR_EACH_AT (const struct counterpart *counterpart, all)
        if (!counterpart->old_type->logical.type || !counterpart->new_type->logical.type)
            compare_units(reporter, counterpart->old_type, counterpart->new_type);
}

static void check_added(struct reporter *reporter, const struct change *change)
{
    struct sides sides = sides_of(change);
    if (sides.before.type || !sides.after.type || logical_was_intended(sides.old_type, sides.after))
        return;
    report_change(reporter, change, about_logical(reporter, sides, "logicalType"), "%s is now a %s",
                  use_label(reporter, sides.new_type), name_of(reporter, sides.after));
    reporter->latest->breaks &= BREAKS_BACKWARD;
    add_note(reporter, "consumers that upgrade get the class %s instead of a plain %s: %s",
             sides.after.type->java_class, kind_name(sides.old_type->kind),
             sample_misfit(reporter->scratch, sides.new_type));
    set_help(reporter, "make sure that every value already in the topic is a %s",
             name_of(reporter, sides.after));
}

static void check_removed(struct reporter *reporter, const struct change *change)
{
    struct sides sides = sides_of(change);
    if (!sides.before.type || sides.after.type)
        return;
    report_change(reporter, change, about_logical(reporter, sides, "logicalType"),
                  "%s is no longer a %s", use_label(reporter, sides.new_type),
                  name_of(reporter, sides.before));
    reporter->latest->breaks &= BREAKS_FORWARD;
    add_old_type(reporter, change);
    add_note(reporter, "consumers that upgrade get %s",
             sample_bare(reporter->scratch, sides.before));
    set_help(reporter, "keep %s", type_sketch(reporter->scratch, sides.old_type));
}

/* NULL also for a standard name that is misspelled or misplaced, which `ignored-attribute` covers.
 */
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
    struct sides sides = sides_of(change);
    if (!sides.before.type || !logical_same_meaning(sides.before, sides.after))
        return;
    bool is_narrowed = sides.after.precision < sides.before.precision;
    report_change(reporter, change, about_logical(reporter, sides, "precision"),
                  "the precision of %s went from %d to %d digits",
                  use_label(reporter, sides.new_type), (int)sides.before.precision,
                  (int)sides.after.precision);
    reporter->latest->breaks &= is_narrowed ? BREAKS_BACKWARD : BREAKS_FORWARD;
    add_note(reporter, "consumers that %s still read %s %s, but fail when they write it again",
             is_narrowed ? "upgrade" : "have not upgraded", is_narrowed ? "an old" : "a new",
             sample_too_precise(reporter->scratch, is_narrowed ? sides.after : sides.before));
    if (is_narrowed)
        set_help(reporter, "keep \"precision\": %d, unless no value in the topic is that long",
                 (int)sides.before.precision);
    else
        set_help(reporter, "upgrade the consumers before a producer sends more than %d digits",
                 (int)sides.before.precision);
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
    .on_change = check_changed,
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
    .on_change = check_added,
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
    .on_change = check_removed,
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
    .on_change = check_precision,
};
