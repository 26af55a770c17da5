/* The way from a failed `diff` or `check` to `migrate`. */
#ifndef AVROLINT_CLI_MIGRATE_H
#define AVROLINT_CLI_MIGRATE_H

#include "cli/options.h"

/* The commands that plan a way around the outcome's breaks: one for each of the first few files. */
string_list migrate_commands(const struct options *options, const struct plan *plan,
                             const struct outcome *outcome);

#endif
