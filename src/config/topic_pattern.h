/* The patterns that a configuration gives for topics. */
#ifndef AVROLINT_CONFIG_TOPIC_PATTERN_H
#define AVROLINT_CONFIG_TOPIC_PATTERN_H

#include "base/arena.h"

#include <regex.h>
#include <stdbool.h>

#define TOPIC_MARK "{topic}"

/* The naming convention: a POSIX extended regular expression. */
struct topic_pattern {
    const char *text;
    regex_t compiled;
};

/* The result is the arena's. It is NULL if the text is no valid pattern, and *flaw then says why.
 */
const struct topic_pattern *topic_pattern_compile(struct arena *arena, const char *text,
                                                  const char **flaw);
bool topic_pattern_matches(const struct topic_pattern *pattern, const char *topic);

/* What is wrong with the other two kinds of pattern, or NULL. */
const char *topic_template_flaw(const char *template);
const char *tenant_pattern_flaw(const char *pattern);

#endif
