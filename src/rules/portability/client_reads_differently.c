#include "rules/support/support.h"

enum {
    MOST_FIELDS_SEARCHED = 1000
};

static void check_null(struct reporter *reporter, const struct field *field, client_set clients)
{
    const struct node *value = connect_default_for_null(field);
    if (!value)
        return;
    struct focus focus = about_field(reporter, field);
    focus.at = value == field->default_json ? value : focus.at;
    focus.detail = "default-for-null";
    report(reporter, focus, "%s reads a null in `%s` as the default %s",
           client_titles(reporter, clients, HAZARD_DEFAULT_FOR_NULL), label(reporter, field),
           node_preview(reporter->scratch, value));
    set_clients(reporter, clients);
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
           client_titles(reporter, sighting->clients, sighting->hazard), clip(reporter, meant),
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
    client_set listed = reporter->policy->clients;
    client_set replacing = clients_hurt_by(listed, HAZARD_DEFAULT_FOR_NULL);
    for (size_t i = 0; replacing && i < schema->fields.count; i++)
        check_null(reporter, schema->fields.items[i], replacing);
    sighting_list sightings = writing_hazards(reporter->scratch, schema, listed);
    FOR_EACH_AT (const struct sighting *sighting, sightings)
        report_miswritten(reporter, sighting);
}

static void report_getter(struct reporter *reporter, const struct change *change,
                          const char *titles)
{
    const char *before = java_accessor(reporter->scratch, change->old_field, "");
    const char *after = java_accessor(reporter->scratch, change->new_field, "");
    struct focus focus = about_field(reporter, change->new_field);
    focus.detail = from_to(reporter, before, after);
    report_harmless_change(
        reporter, change, focus, "%s renames the getter of `%s` from get%s() to get%s()", titles,
        label(reporter, change->new_field), clip(reporter, before), clip(reporter, after));
    const field_list *fields = &change->new_type->definition->fields;
    for (size_t i = 0; fields->count <= MOST_FIELDS_SEARCHED && i < fields->count; i++)
        if (text_equal(java_accessor(reporter->scratch, fields->items[i], ""), before))
            add_note(reporter, "get%s() now returns `%s`, and code that calls it may still compile",
                     clip(reporter, before), clip(reporter, fields->items[i]->name));
    set_help(reporter,
             "let names differ in more than a leading `_` or the case of the first letter");
}

static void report_strings(struct reporter *reporter, const struct change *change,
                           const char *titles)
{
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = "string-class";
    size_t others = change->count - 1;
    report_harmless_change(
        reporter, change, focus, "%s%s lost \"avro.java.string\": \"String\"",
        use_label(reporter, change->new_type),
        others > 0 ? arena_printf(reporter->scratch, " and %zu other%s", others, plural(others))
                   : "");
    add_old_type(reporter, change);
    add_note(reporter,
             "generic readers of %s get Utf8 instead of String: a cast throws, and "
             "map.get(\"key\") returns null",
             titles);
    set_help(reporter, "keep the attribute, or have those consumers call toString() first");
}

static void report_class(struct reporter *reporter, const struct change *change, const char *titles)
{
    const char *before = java_parsed_class(change->old_type);
    const char *after = java_parsed_class(change->new_type);
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = from_to(reporter, before ? before : "", after ? after : "");
    report_harmless_change(reporter, change, focus, "%s reads %s%s as %s instead of %s", titles,
                           change->new_type->kind == TYPE_MAP ? "the keys of " : "",
                           use_label(reporter, change->new_type),
                           after ? clip(reporter, after) : "text",
                           before ? clip(reporter, before) : "text");
    add_old_type(reporter, change);
    add_note(reporter, "it gives the stored text to the class's constructor, which throws on what "
                       "it cannot parse");
    set_help(
        reporter,
        "keep the type as it was, or make sure that the values of each version suit the other");
}

static void report_member(struct reporter *reporter, const struct change *change,
                          const char *titles)
{
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = "branch-moved";
    report_harmless_change(
        reporter, change, focus, "%s moves `%s` in %s from member%zu to member%zu", titles,
        clip(reporter, type_key(change->branch_taken)), use_label(reporter, change->new_type),
        spark_member(change->old_type, change->branch),
        spark_member(change->new_type, change->branch_taken));
    add_old_type(reporter, change);
    add_note(reporter, "it names a union's columns by position, so queries get another branch");
    set_help(reporter, "keep the order of the branches, and add new ones at the end");
}

static void report_branch(struct reporter *reporter, const struct change *change,
                          const char *titles)
{
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = "other-branch";
    report_change(reporter, change, focus, "with %s, a `%s` in %s arrives as a `%s`", titles,
                  clip(reporter, type_key(change->branch)), use_label(reporter, change->new_type),
                  clip(reporter, type_key(change->branch_taken)));
    add_note(reporter, "between two versions, the first branch that could fit is used");
    set_help(reporter, "put narrower numbers first, keep string and bytes in separate fields, and "
                       "give each named branch a short name of its own");
}

typedef void change_reporter(struct reporter *, const struct change *, const char *titles);

static void report_all(struct reporter *reporter, change_sighting_list sightings)
{
    static change_reporter *const reporters[HAZARD_COUNT] = {
        [HAZARD_GETTER_RENAMED] = report_getter, [HAZARD_STRING_CLASS] = report_strings,
        [HAZARD_PARSED_CLASS] = report_class,    [HAZARD_BRANCH_MOVED] = report_member,
        [HAZARD_OTHER_BRANCH] = report_branch,
    };
    FOR_EACH (const struct change_sighting *sighting, sightings) {
        if (!reporters[sighting->hazard])
            continue;
        reporters[sighting->hazard](reporter, &sighting->change,
                                    client_titles(reporter, sighting->clients, sighting->hazard));
        set_clients(reporter, sighting->clients);
    }
}

static void check_change(struct reporter *reporter, struct comparison *comparison)
{
    report_all(reporter, accessor_hazards(comparison, reporter->policy->clients));
    report_all(reporter, reading_hazards(comparison, reporter->policy->clients));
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
