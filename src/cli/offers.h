/* The commands that a report offers the user to run next. Results belong to the options' arena. */
#ifndef AVROLINT_CLI_OFFERS_H
#define AVROLINT_CLI_OFFERS_H

#include "analysis/outcome.h"
#include "cli/options.h"

/* The `check --accept` that records the findings which this `check` fails on. */
const char *accept_command(const struct options *options);

/* The commands that plan a way around the outcome's breaks: one for each of the first few files. */
string_list migrate_commands(const struct options *options, const struct plan *plan,
                             const struct outcome *outcome);

/* The options that choose the two sides and the policy, each after a space. */
const char *repeat_options(const struct options *options);

/* The operand that the document was read from, as one word for a shell. */
const char *as_operand(struct arena *arena, const char *operand, const struct document *document);

#endif
