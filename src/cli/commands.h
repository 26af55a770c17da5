/* The commands, and the way in. */
#ifndef AVROLINT_CLI_COMMANDS_H
#define AVROLINT_CLI_COMMANDS_H

#include "cli/options.h"

enum status {
    STATUS_CLEAN,
    STATUS_FINDINGS,
    STATUS_FAILED,
};

struct command {
    const char *name;
    unsigned bit;
    const char *operands, *summary, *description;

    /* Fills the error if it returns STATUS_FAILED. */
    enum status (*run)(const struct options *options, struct error *error);
};

/* Ends with a command that has no name. */
extern const struct command commands[];
const struct command *command_named(const char *name);

enum status run_diff(const struct options *options, struct error *error);
enum status run_lint(const struct options *options, struct error *error);
enum status run_check(const struct options *options, struct error *error);
enum status run_migrate(const struct options *options, struct error *error);
enum status run_explain(const struct options *options, struct error *error);
enum status run_docs(const struct options *options, struct error *error);
enum status run_init(const struct options *options, struct error *error);
enum status run_new(const struct options *options, struct error *error);
enum status run_bundle(const struct options *options, struct error *error);

/* The whole program. The arguments do not include its name. */
enum status run_program(int count, char *const *arguments);

#endif
