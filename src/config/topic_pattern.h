/* The patterns that a configuration gives for topics. */
#ifndef AVROLINT_CONFIG_TOPIC_PATTERN_H
#define AVROLINT_CONFIG_TOPIC_PATTERN_H

#include "base/arena.h"

#include <stdbool.h>

#define TOPIC_MARK "{topic}"

bool topic_matches_pattern(const char *pattern, const char *topic);

/* What is wrong with each kind of pattern, or NULL. */
const char *topic_template_flaw(const char *template);
const char *tenant_pattern_flaw(const char *pattern);
const char *topic_pattern_flaw(struct arena *arena, const char *pattern);

#endif
