#include "rules/rule.h"

const struct rule rule_invalid_schema = {
    .id = "invalid-schema",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_ERROR,
    .summary = "The JSON or IDL must be a schema that Avro Java parses.",
    .explanation =
        "Each kind of type has attributes that it must have. A name holds letters, digits and "
        "underscores, and does not start with a digit; a namespace is such names joined by dots. "
        "Fields, symbols and the branches of a union must not repeat, and a name is defined once.",
    .example = "{\"type\": \"record\", \"name\": \"Cuenta\", \"namespace\": \"acua-events\", "
               "\"fields\": []}",
    .remedy = "Follow the help under the finding. In IDL, --fix mends a missing or surplus "
              "semicolon or comma.",
    .is_fatal = true,
    .on_problem[PROBLEM_SCHEMA] = report_problem,
};
