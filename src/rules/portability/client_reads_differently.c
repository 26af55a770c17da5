#include "rules/support/support.h"

enum {
    MOST_FIELDS_SEARCHED = 1000
};

/* The listed clients that the hazard hurts, and their names for a message. */
static client_set hurt_by(const struct reporter *reporter, enum hazard hazard)
{
    return clients_hurt_by(reporter->policy->clients, hazard);
}

static const char *titles(struct reporter *reporter, enum hazard hazard)
{
    return client_titles(reporter, hurt_by(reporter, hazard), hazard);
}

/* ---- One schema. */

static void check_null(struct reporter *reporter, const struct field *field)
{
    const struct node *value = connect_default_for_null(field);
    if (!value)
        return;
    struct focus focus = about_field(reporter, field);
    focus.at = value == field->default_json ? value : focus.at;
    focus.detail = "default-for-null";
    report(reporter, focus, "%s reads a null in `%s` as the default %s",
           titles(reporter, HAZARD_DEFAULT_FOR_NULL), label(reporter, field),
           preview(reporter, value));
    set_clients(reporter, hurt_by(reporter, HAZARD_DEFAULT_FOR_NULL));
    if (value == field->default_json)
        set_help(reporter, "write \"type\": %s, \"default\": null; or take null out of the type",
                 optional_sketch(reporter, field->type));
    else
        set_help(reporter, "remove \"connect.default\" from the type");
}

static void report_miswritten(struct reporter *reporter, const struct sighting *sighting)
{
    const char *meant = type_key(sighting->type);
    struct focus focus = about_use(reporter, sighting->type);
    focus.at = type_node(sighting->type);
    focus.detail = from_to(reporter, "miswritten", meant);
    report(reporter, focus, "%s can write the branch `%s` of %s as `%s`",
           titles(reporter, sighting->hazard), clip(reporter, meant),
           use_label(reporter, sighting->type), clip(reporter, sighting->words));
    set_clients(reporter, sighting->clients);
    add_note(reporter, "it chooses a union's branch by the shape of the value, which fits both");
    set_help(reporter, "%s; or have those producers name the branch, as in (\"%s\", value)",
             type_is(sighting->type, TYPE_RECORD) ? "give the record a field that sets it apart"
                                                  : "put the narrower branch first",
             clip(reporter, meant));
}

static void check_schema(struct reporter *reporter, const struct schema *schema)
{
    if (hurt_by(reporter, HAZARD_DEFAULT_FOR_NULL))
        FOR_EACH (const struct field *field, schema->fields)
            check_null(reporter, field);
    sighting_list sightings = writing_hazards(reporter->scratch, schema, reporter->policy->clients);
    FOR_EACH_AT (const struct sighting *sighting, sightings)
        report_miswritten(reporter, sighting);
}

/* ---- What stands at one place in two versions, with the same kind in both. */

static void check_getter(struct reporter *reporter, const struct type *old_record,
                         const struct field *field)
{
    struct arena *scratch = reporter->scratch;
    const struct field *former = record_field(old_record, field->name);
    if (!former || java_twin_count(scratch, former) == java_twin_count(scratch, field))
        return;
    const char *before = java_accessor(scratch, former, "");
    const char *after = java_accessor(scratch, field, "");
    struct focus focus = about_field(reporter, field);
    focus.detail = from_to(reporter, before, after);
    report(reporter, focus, "%s renames the getter of `%s` from get%s() to get%s()",
           titles(reporter, HAZARD_GETTER_RENAMED), label(reporter, field), clip(reporter, before),
           clip(reporter, after));
    set_clients(reporter, hurt_by(reporter, HAZARD_GETTER_RENAMED));
    const field_list *fields = &field->record->definition->fields;
    for (size_t i = 0; fields->count <= MOST_FIELDS_SEARCHED && i < fields->count; i++)
        if (text_equal(java_accessor(scratch, fields->items[i], ""), before))
            add_note(reporter, "get%s() now returns `%s`, and code that calls it may still compile",
                     clip(reporter, before), clip(reporter, fields->items[i]->name));
    set_help(reporter,
             "let names differ in more than a leading `_` or the case of the first letter");
}

static bool loses_string(struct counterpart types)
{
    return types.old_type->kind == types.new_type->kind && java_asks_for_string(types.old_type) &&
           !java_asks_for_string(types.new_type) && !types.new_type->logical.type;
}

/* One finding counts them all. */
static void report_strings(struct reporter *reporter, const struct change *change,
                           counterpart_list places)
{
    size_t count = 0;
    FOR_EACH (struct counterpart types, places)
        count += loses_string(types);
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = "string-class";
    report(reporter, focus, "%s%s lost \"avro.java.string\": \"String\"",
           use_label(reporter, change->new_type),
           count > 1 ? phrase(reporter, " and %zu other%s", count - 1, plural(count - 1)) : "");
    set_clients(reporter, hurt_by(reporter, HAZARD_STRING_CLASS));
    add_old_type(reporter, change);
    add_note(reporter,
             "generic readers of %s get Utf8 instead of String: a cast throws, and "
             "map.get(\"key\") returns null",
             titles(reporter, HAZARD_STRING_CLASS));
    set_help(reporter, "keep the attribute, or have those consumers call toString() first");
}

static void check_class(struct reporter *reporter, const struct change *change)
{
    const char *before = java_parsed_class(change->old_type);
    const char *after = java_parsed_class(change->new_type);
    if (text_equal(before, after))
        return;
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = from_to(reporter, before ? before : "", after ? after : "");
    report(reporter, focus, "%s reads %s%s as %s instead of %s",
           titles(reporter, HAZARD_PARSED_CLASS),
           change->new_type->kind == TYPE_MAP ? "the keys of " : "",
           use_label(reporter, change->new_type), after ? clip(reporter, after) : "text",
           before ? clip(reporter, before) : "text");
    set_clients(reporter, hurt_by(reporter, HAZARD_PARSED_CLASS));
    add_old_type(reporter, change);
    add_note(reporter, "it gives the stored text to the class's constructor, which throws on what "
                       "it cannot parse");
    set_help(
        reporter,
        "keep the type as it was, or make sure that the values of each version suit the other");
}

/* The number in the name `memberN` that Spark gives to a branch. Null is no member. */
static size_t member_number(const struct type *type, const struct type *branch)
{
    size_t number = 0;
    for (size_t i = 0; type->branches.items[i] != branch; i++)
        number += type->branches.items[i]->kind != TYPE_NULL;
    return number;
}

static void check_members(struct reporter *reporter, const struct change *change,
                          struct branch_indexes *indexes)
{
    struct table partners = pair_branches(indexes, change->old_type, change->new_type);
    const type_list *now = &change->new_type->branches;
    size_t next = 0;
    FOR_EACH (const struct type *branch, change->old_type->branches) {
        if (branch->kind == TYPE_NULL)
            continue;
        while (next < now->count && now->items[next]->kind == TYPE_NULL)
            next++;
        const struct type *in_its_place = next < now->count ? now->items[next++] : NULL;
        const struct type *partner = table_get_pair(&partners, branch, NULL);
        if (!partner || partner == in_its_place)
            continue;
        struct focus focus = about_use(reporter, change->new_type);
        focus.detail = "branch-moved";
        focus.field = NULL; /* It stays the same change, whatever happens to the other branches. */
        report(reporter, focus, "%s moves `%s` in %s from member%zu to member%zu",
               titles(reporter, HAZARD_BRANCH_MOVED), clip(reporter, type_key(partner)),
               use_label(reporter, change->new_type), member_number(change->old_type, branch),
               member_number(change->new_type, partner));
        set_clients(reporter, hurt_by(reporter, HAZARD_BRANCH_MOVED));
        add_old_type(reporter, change);
        add_note(reporter, "it names a union's columns by position, so queries get another branch");
        set_help(reporter, "keep the order of the branches, and add new ones at the end");
        return;
    }
}

/* Whether generated Java has getters that are numbered apart, or builds classes from text. */
static bool is_special_in_java(struct arena *arena, const struct schema *schema)
{
    FOR_EACH (const struct field *field, schema->fields)
        if (java_twin_count(arena, field) > 0)
            return true;
    FOR_EACH (const struct type *type, schema->spelled_out)
        if (java_class_attribute(type))
            return true;
    return false;
}

/* Few schemas have anything that these checks are about, and the others are spared the places. */
static void check_places(struct reporter *reporter, struct comparison *comparison)
{
    bool minds_members = hurt_by(reporter, HAZARD_BRANCH_MOVED);
    bool minds_strings = hurt_by(reporter, HAZARD_STRING_CLASS) &&
                         schema_has_attribute(comparison->old_schema, JAVA_STRING);
    bool minds_java = client_is_in(reporter->policy->clients, CLIENT_JAVA) &&
                      (is_special_in_java(reporter->scratch, comparison->old_schema) ||
                       is_special_in_java(reporter->scratch, comparison->new_schema));
    if (!minds_members && !minds_strings && !minds_java)
        return;
    counterpart_list places = comparison_versions(comparison)->places;
    FOR_EACH (struct counterpart types, places) {
        struct change change = {.old_type = types.old_type, .new_type = types.new_type};
        if (types.old_type->kind != types.new_type->kind)
            continue;
        if (minds_strings && loses_string(types)) {
            report_strings(reporter, &change, places);
            minds_strings = false;
        }
        if (minds_java)
            check_class(reporter, &change);
        if (minds_java && types.new_type->kind == TYPE_RECORD)
            FOR_EACH (const struct field *field, types.new_type->definition->fields)
                check_getter(reporter, types.old_type, field);
        if (minds_members && spark_has_members(types.old_type) && spark_has_members(types.new_type))
            check_members(reporter, &change, &comparison->indexes);
    }
}

static void check_change(struct reporter *reporter, struct comparison *comparison)
{
    check_places(reporter, comparison);
    change_sighting_list sightings = reading_hazards(comparison, reporter->policy->clients);
    FOR_EACH (const struct change_sighting *sighting, sightings) {
        const struct change *change = &sighting->change;
        if (sighting->hazard != HAZARD_OTHER_BRANCH)
            continue;
        struct focus focus = about_use(reporter, change->new_type);
        focus.detail = "other-branch";
        report_change(reporter, change, focus, "with %s, a `%s` in %s arrives as a `%s`",
                      client_titles(reporter, sighting->clients, sighting->hazard),
                      clip(reporter, type_key(change->branch)),
                      use_label(reporter, change->new_type),
                      clip(reporter, type_key(change->branch_taken)));
        set_clients(reporter, sighting->clients);
        add_note(reporter, "between two versions, the first branch that could fit is used");
        set_help(reporter,
                 "put narrower numbers first, keep string and bytes in separate fields, and "
                 "give each named branch a short name of its own");
    }
}

const struct rule rule_client_reads_differently = {
    .id = "client-reads-differently",
    .group = GROUP_PORTABILITY,
    .severity = SEVERITY_WARNING,
    .summary = "A listed client should get the value that was meant.",
    .explanation = "A consumer gets something else than before. Generated Java renumbers "
                   "the getters of fields whose names are alike, and gives Utf8 for String once "
                   "\"avro.java.string\" is gone. It builds another class from a string whose "
                   "\"java-class\" or \"java-key-class\" changes, and throws if the text does not "
                   "suit that. Spark names a union's branches by position. Kafka Connect "
                   "gives a default for a stored null, if the type has \"connect.default\" or the "
                   "union has several other branches. A producer with fastavro writes a value as "
                   "the first branch that it fits, so two records of one shape become one.",
    .example = "  {\"name\": \"_id\", \"type\": \"string\"},\n"
               "+ {\"name\": \"id\", \"type\": [\"null\", \"string\"], \"default\": null}",
    .remedy = "Avoid the construct, or check the consumers that use that client.",
    .on_schema = check_schema,
    .on_comparison = check_change,
};
