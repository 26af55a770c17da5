#include "rules/rule.h"

const struct rule rule_invalid_json = {
    .id = "invalid-json",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_ERROR,
    .summary = "The file must be JSON as Avro Java reads it.",
    .explanation = "Avro Java accepts comments, a byte-order mark, UTF-16 and UTF-32. It rejects "
                   "Latin-1, a missing or trailing comma, typographic quotes, and anything after "
                   "the last brace. No registry or code generator can use such a file.",
    .example = "{\"name\": \"iban\" \"type\": \"string\"}",
    .remedy = "Follow the help under the finding. --fix mends a missing or trailing comma.",
    .is_fatal = true,
    .on_problem[PROBLEM_JSON] = report_problem,
};
