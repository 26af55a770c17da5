#include "rules/rule.h"

static void check(struct findings *findings, const struct change *change)
{
    if (change->kind != CHANGE_SIZE)
        return;
    int old_size = change->old_type->definition->size;
    int new_size = change->new_type->definition->size;
    struct subject subject = about_type(findings, change->new_type);
    subject.at = node_get(change->new_type->json, "size");
    subject.detail = arena_printf(findings->scratch, "%d %d", old_size, new_size);
    report_change(findings, change, subject, "fixed `%s` changed from %d to %d bytes",
                  clip(findings, change->new_type->name.simple), old_size, new_size);
    add_old_place(findings, change->old_type->schema, node_get(change->old_type->json, "size"),
                  "the old size");
    note_who_breaks(findings);
    set_help(findings,
             "keep \"size\": %d, and add a new optional field with a fixed of another name",
             old_size);
}

const struct rule rule_fixed_size_changed = {
    .id = "fixed-size-changed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A fixed must keep its size.",
    .explanation =
        "Fixed types of different sizes do not match, so neither version reads the other.",
    .example = "- {\"type\": \"fixed\", \"name\": \"Hash\", \"size\": 16}\n"
               "+ {\"type\": \"fixed\", \"name\": \"Hash\", \"size\": 32}",
    .remedy = "Keep the size, and add a new optional field.",
    .on_change = check,
};
