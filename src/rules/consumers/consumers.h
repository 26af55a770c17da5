/* What the rules about a reader and its writer share. */
#ifndef AVROLINT_RULES_CONSUMERS_CONSUMERS_H
#define AVROLINT_RULES_CONSUMERS_CONSUMERS_H

#include "rules/support/support.h"

/* The message is what follows "`cobros` reads" and the field's path. The analysis puts the names in
 * front, once it knows all the consumers that the finding concerns. */
PRINTF_LIKE(3, 4)
void report_misreading(struct reporter *reporter, const struct misreading *misreading,
                       const char *format, ...);

/* "this schema" or "the producer": whoever writes, as seen from where the finding stands. */
const char *writer_words(const struct misreading *misreading);

/* Names the writer's field that was probably meant, as the help. Tells whether there is one. */
bool suggest_written_field(struct reporter *reporter, const struct misreading *misreading);

/* Makes the latest finding a warning at most, unless the configuration gives its severity. */
void soften(struct reporter *reporter);

#endif
