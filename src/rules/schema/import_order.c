#include "rules/rule.h"

const struct rule rule_import_order = {
    .id = "import-order",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_WARNING,
    .summary = "In IDL, a protocol should be imported before any name that is defined after it.",
    .explanation =
        "At the end of each protocol, imported ones too, Avro Java 1.12 looks up every name that "
        "it has read so far. It rejects the file if one is defined only later. The types are "
        "clear all the same, so avrolint goes on to check them.",
    .example = "schema Cuenta;\nimport idl \"protocol.avdl\";\nrecord Cuenta {}",
    .remedy = "Put the imports first, each after those that it needs. A file with `schema` can "
              "import files that have no `protocol`.",
    .on_problem[PROBLEM_IMPORT_ORDER] = report_problem,
};
