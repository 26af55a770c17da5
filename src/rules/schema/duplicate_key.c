#include "rules/rule.h"

static void check(struct reporter *reporter, const struct schema *schema,
                  const struct problem *problem)
{
    report_problem(reporter, schema, problem);
    add_note(reporter,
             "Avro Java keeps the last value; other tools keep the first, or refuse the file");
    set_help(reporter, "delete one of the two");
}

const struct rule rule_duplicate_key = {
    .id = "duplicate-key",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_WARNING,
    .summary = "A key should stand once in an object.",
    .explanation = "Avro Java keeps the last value and drops the others in silence. Often the "
                   "cause is a missing \"}, {\" between two fields.",
    .example = "{\"name\": \"id\", \"doc\": \"one\", \"doc\": \"two\", \"type\": \"string\"}",
    .remedy = "Delete one of the two.",
    .on_problem[PROBLEM_DUPLICATE_KEY] = check,
};
