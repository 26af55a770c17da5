#include "rules/support/support.h"

static const char FIRST_FIT[] =
    "it uses the first branch that could fit, not the one that fits best";
static const char ORDER_BRANCHES[] = "keep every branch, put narrower numbers first, and give each "
                                     "named branch a short name of its own";

/* @ stands for the new type's name. */
static const struct wording wordings[HAZARD_COUNT] = {
    [HAZARD_DEFINITION_MOVED] =
        {"definition-moved",
         "it fails where the writer defines a type and the reader only names it; "
         "fastavro 1.14.0 does not",
         "keep the first use of `@` first: add fields after it"},
    [HAZARD_WRONG_BRANCH] = {"wrong-branch", FIRST_FIT, ORDER_BRANCHES},
    [HAZARD_BRANCHES_MERGE] = {"branches-merge", FIRST_FIT, ORDER_BRANCHES},
    [HAZARD_ENDLESS_RESOLUTION] =
        {"recursion", "it follows `@` until the stack overflows, which ends the process",
         "have those consumers decode with the writer's schema alone, and accept this"},
    [HAZARD_JAVASCRIPT_FIELD] = {"javascript-field",
                                 "every JavaScript object has a property of that name",
                                 "choose another name"},
    [HAZARD_UNION_DEFAULT] =
        {"union-default",
         "it cannot fill in a union's default of a named type, or of a collection of such",
         "put \"null\" first in the union, and make null the default"},
    [HAZARD_NULL_FIELD] = {"null-field", "it cannot skip a value of the type null outside a union",
                           "write [\"null\", \"string\"] in place of that \"null\""},
    [HAZARD_TOO_LARGE] = {"too-large", NULL,
                          "try the change with the library itself, and then accept it"},
};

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

static const char *message_for(struct reporter *reporter, enum hazard hazard,
                               const struct change *change, const char *titles)
{
    const char *place = use_label(reporter, change->new_type);
    const char *taken = change->branch ? clip(reporter, type_key(change->branch_taken)) : NULL;
    switch (hazard) {
    case HAZARD_DEFINITION_MOVED:
        return phrase(reporter,
                      "%s cannot read %s, because `%s` is now first used in another place", titles,
                      place, short_name(reporter, change->new_type));
    case HAZARD_WRONG_BRANCH:
        return phrase(reporter, "%s cannot read %s: it takes `%s` for `%s`", titles, place,
                      clip(reporter, type_key(change->branch)), taken);
    case HAZARD_BRANCHES_MERGE:
        return phrase(reporter, "%s cannot read %s: it takes two branches for `%s`", titles, place,
                      taken);
    case HAZARD_ENDLESS_RESOLUTION:
        return phrase(reporter, "%s cannot resolve a change to a recursive schema", titles);
    case HAZARD_TOO_LARGE:
        return phrase(reporter, "the schemas are too large to compare as %s does", titles);
    default:
        return phrase(reporter, "%s fails on the field `%s`", titles,
                      label(reporter, change->new_field ? change->new_field : change->old_field));
    }
}

static void report_hazard(struct reporter *reporter, enum hazard hazard,
                          const struct change *change, const char *titles)
{
    const struct wording *wording = &wordings[hazard];
    const struct field *gone = change->new_field ? NULL : change->old_field;
    const char *name =
        type_is_named(change->new_type) ? short_name(reporter, change->new_type) : "";
    struct focus focus = about_use(reporter, change->new_type);
    if (change->new_field)
        focus = about_field(reporter, change->new_field);
    else if (gone)
        focus = about_member(reporter, change->new_type, gone->name);
    focus.detail = wording->code;
    report_change(reporter, change, focus, "%s", message_for(reporter, hazard, change, titles));
    if (wording->fault)
        add_note(reporter, "%s", text_replace(reporter->scratch, wording->fault, "@", name));
    set_help(reporter, "%s",
             gone ? "keep the field until those consumers no longer have it in their schema"
                  : text_replace(reporter->scratch, wording->help, "@", name));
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
        else
            report_hazard(reporter, hazard, &sighting->change, titles);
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
