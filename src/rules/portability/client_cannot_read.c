#include "rules/support/support.h"

/* A definition in another file may not have changed, so the finding then stands at its use. */
static struct focus about_name(struct reporter *reporter, const struct type *use, bool has_moved)
{
    const struct type *type = type_resolve(use);
    if (type->schema != use->schema)
        return about_use(reporter, use);
    return has_moved ? about_namespace(reporter, type) : about_type(reporter, type);
}

static void report_name(struct reporter *reporter, const struct change *change, const char *titles)
{
    struct name before = type_resolve(change->old_type)->name;
    struct name after = type_resolve(change->new_type)->name;
    bool has_moved = text_equal(before.simple, after.simple);
    struct focus focus = about_name(reporter, change->new_type, has_moved);
    focus.detail = from_to(reporter, before.full, after.full);
    report_change(reporter, change, focus, "%s cannot match `%s` with `%s`", titles,
                  clip(reporter, before.full), clip(reporter, after.full));
    if (change->directions & BREAKS_FORWARD)
        set_help(reporter,
                 "keep the %s; or first release the old schema with the alias \"%s\", "
                 "and then this one with the alias \"%s\"",
                 has_moved ? "namespace" : "name", clip(reporter, after.full),
                 clip(reporter, before.full));
    else
        set_help(reporter, "add \"aliases\": [\"%s\"]", clip(reporter, before.full));
    if (has_moved)
        add_note(reporter, "it compares full names, so each type that moves needs an alias");
}

static void report_moved_definition(struct reporter *reporter, const struct change *change,
                                    const char *titles)
{
    const char *name = clip(reporter, type_resolve(change->new_type)->name.simple);
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = "definition-moved";
    report_change(reporter, change, focus,
                  "%s cannot read %s, because `%s` is now first used in another place", titles,
                  use_label(reporter, change->new_type), name);
    add_note(reporter, "it fails where the writer defines a type and the reader only names it; "
                       "fastavro 1.14.0 does not");
    set_help(reporter, "keep the first use of `%s` first: add fields after it", name);
}

static void report_branch(struct reporter *reporter, const struct change_sighting *sighting,
                          const char *titles)
{
    const struct change *change = &sighting->change;
    bool is_merge = sighting->hazard == HAZARD_BRANCHES_MERGE;
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = is_merge ? "branches-merge" : "wrong-branch";
    const char *place = use_label(reporter, change->new_type);
    const char *taken = clip(reporter, type_key(change->branch_taken));
    if (is_merge)
        report_change(reporter, change, focus, "%s cannot read %s: it takes two branches for `%s`",
                      titles, place, taken);
    else
        report_change(reporter, change, focus, "%s cannot read %s: it takes `%s` for `%s`", titles,
                      place, clip(reporter, type_key(change->branch)), taken);
    add_note(reporter, "it uses the first branch that could fit, not the one that fits best");
    set_help(reporter, "keep every branch, put narrower numbers first, and give each named branch "
                       "a short name of its own");
}

static void report_field(struct reporter *reporter, const struct change_sighting *sighting,
                         const char *titles)
{
    static const struct {
        const char *code, *cause, *help;
    } wordings[HAZARD_COUNT] = {
        [HAZARD_JAVASCRIPT_FIELD] = {"javascript-field",
                                     "every JavaScript object has a property of that name",
                                     "choose another name"},
        [HAZARD_UNION_DEFAULT] =
            {"union-default",
             "it cannot fill in a union's default of a named type, or of a collection of such",
             "put \"null\" first in the union, and make null the default"},
        [HAZARD_NULL_FIELD] = {"null-field",
                               "it cannot skip a value of the type null outside a union",
                               "write [\"null\", \"string\"] in place of that \"null\""},
    };
    const struct change *change = &sighting->change;
    const struct field *field = change->new_field ? change->new_field : change->old_field;
    struct focus focus = change->new_field ? about_field(reporter, field)
                                           : about_member(reporter, change->new_type, field->name);
    focus.detail = wordings[sighting->hazard].code;
    report_change(reporter, change, focus, "%s fails on the field `%s`", titles,
                  label(reporter, field));
    add_note(reporter, "%s", wordings[sighting->hazard].cause);
    if (change->new_field)
        set_help(reporter, "%s", wordings[sighting->hazard].help);
    else
        set_help(reporter,
                 "keep the field until those consumers no longer have it in their schema");
}

static void report_whole(struct reporter *reporter, const struct change_sighting *sighting,
                         const char *titles)
{
    const struct change *change = &sighting->change;
    struct focus focus = about_use(reporter, change->new_type);
    if (sighting->hazard == HAZARD_TOO_LARGE) {
        focus.detail = "too-large";
        report_change(reporter, change, focus, "the schemas are too large to compare as %s does",
                      titles);
        set_help(reporter, "try the change with the library itself, and then accept it");
        return;
    }
    focus.detail = "recursion";
    report_change(reporter, change, focus, "%s cannot resolve a change to a recursive schema",
                  titles);
    add_note(reporter, "it follows `%s` until the stack overflows, which ends the process",
             clip(reporter, type_resolve(change->new_type)->name.simple));
    set_help(reporter,
             "have those consumers decode with the writer's schema alone, and accept this");
}

static void check(struct reporter *reporter, struct comparison *comparison)
{
    change_sighting_list sightings = reading_hazards(comparison, reporter->policy->clients);
    FOR_EACH (const struct change_sighting *sighting, sightings) {
        enum hazard hazard = sighting->hazard;
        const char *titles = client_titles(reporter, sighting->clients, hazard);
        if (hazard == HAZARD_OTHER_BRANCH)
            continue;
        if (hazard == HAZARD_NAME_MISMATCH)
            report_name(reporter, &sighting->change, titles);
        else if (hazard == HAZARD_DEFINITION_MOVED)
            report_moved_definition(reporter, &sighting->change, titles);
        else if (hazard == HAZARD_WRONG_BRANCH || hazard == HAZARD_BRANCHES_MERGE)
            report_branch(reporter, sighting, titles);
        else if (sighting->change.old_field || sighting->change.new_field)
            report_field(reporter, sighting, titles);
        else
            report_whole(reporter, sighting, titles);
        set_clients(reporter, sighting->clients);
        if (hazard != HAZARD_TOO_LARGE)
            note_who_breaks(reporter);
    }
}

const struct rule rule_client_cannot_read = {
    .id = "client-cannot-read",
    .group = GROUP_PORTABILITY,
    .severity = SEVERITY_ERROR,
    .summary = "Every listed client must be able to read across a change.",
    .explanation = "A registry runs Java's checker, and other libraries match schemas in their own "
                   "ways. Node's avsc compares full names, so it fails when a namespace changes. "
                   "This rule is silent unless `clients` lists such a library.",
    .example = "- \"namespace\": \"acua.cuenta\"\n"
               "+ \"namespace\": \"acua.event.cuenta\"",
    .remedy = "Make the change in the way that the finding says, or upgrade those consumers first.",
    .on_comparison = check,
};
