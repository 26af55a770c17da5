#include "rules/support/support.h"

static void check(struct reporter *reporter, const struct change *change)
{
    int old_size = change->old_type->definition->size;
    int new_size = change->new_type->definition->size;
    struct focus focus = about_type(reporter, change->new_type);
    focus.at = node_get(change->new_type->json, "size");
    focus.detail = phrase(reporter, "%d %d", old_size, new_size);
    report_change(reporter, change, focus, "fixed `%s` changed from %d to %d bytes",
                  short_name(reporter, change->new_type), old_size, new_size);
    add_related(reporter, change->old_type->schema, node_get(change->old_type->json, "size"),
                "the old size");
    note_who_breaks(reporter);
    suggest_stand_in(reporter, change->new_type,
                     change->new_type->parent ? "; the new fixed needs another name" : "");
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
    .remedy = "Keep the field, add a second one with a fixed of another name and a default, and "
              "fill both.",
    .on_change[CHANGE_SIZE] = check,
};
