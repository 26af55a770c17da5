/* Phrases that several rules use. They belong to the scratch arena. */
#ifndef AVROLINT_RULES_SUPPORT_WORDING_H
#define AVROLINT_RULES_SUPPORT_WORDING_H

#include "rules/support/reporter.h"

/* A name from a schema, which may be of any length, made fit for a message. */
const char *clip(struct reporter *reporter, const char *name);

/* How a message names a field. */
const char *label(struct reporter *reporter, const struct field *field);

/* "`payload.amount`", "an item of `tags`", "the schema". */
const char *use_label(struct reporter *reporter, const struct type *type);

const char *describe(struct reporter *reporter, const struct type *type);

/* "an int", "null or a string". */
const char *with_article(struct reporter *reporter, const struct type *type);

/* The consumers that a set of directions concerns. */
const char *who_reads(unsigned directions);

/* Details for a finding's identity. */
const char *from_to(struct reporter *reporter, const char *before, const char *after);
const char *symbols_detail(struct reporter *reporter, const string_list *symbols);

#endif
