/* The command line. Options borrow the arguments, and otherwise belong to the arena. */
#ifndef AVROLINT_CLI_OPTIONS_H
#define AVROLINT_CLI_OPTIONS_H

#include "origin/registry/registries.h"
#include "plan/plan.h"
#include "report/report.h"

/* Sets of commands. */
enum {
    IN_DIFF = 1 << 0,
    IN_LINT = 1 << 1,
    IN_CHECK = 1 << 2,
    IN_EXPLAIN = 1 << 3,
    IN_DOCS = 1 << 4,
    IN_MIGRATE = 1 << 5,
    IN_INIT = 1 << 6,
    IN_NEW = 1 << 7,
    IN_BUNDLE = 1 << 8,
};

struct report_file {
    const struct format *format;
    const char *path;
};

struct options {
    struct arena *arena;
    const struct command *command; /* NULL if there is none */
    string_list operands;
    struct policy_options policy;
    struct check_request check;
    struct registries *registries;
    const char *accept_reason, *color, *output, *counterexample_folder;
    const char *event_types, *type_name;
    string_list client_names; /* as --clients gave them */
    const struct format *format;
    VECTOR(struct report_file) reports;
    size_t against_count;
    bool strict, quiet, verbose, changes, fix, dry_run, manual, help, version;
};

/* It reads on past a mistake, so that the reports to write are known even then. */
bool options_parse(struct options *options, struct arena *arena, int count, char *const *arguments,
                   struct error *error);

/* The lines of --help that list a command's options. */
void write_option_help(struct buffer *out, unsigned command);

#endif
