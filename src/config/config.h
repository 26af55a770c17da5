/* The configuration file. It belongs to the arena that it was parsed in. A zeroed one with its
 * folder set stands for no file. */
#ifndef AVROLINT_CONFIG_CONFIG_H
#define AVROLINT_CONFIG_CONFIG_H

#include "base/table.h"
#include "source/source.h"

#define CONFIG_NAME ".avrolint.json"

struct config {
    const struct source *source;
    const char *folder; /* absolute; its paths are relative to this */
    unsigned mode;      /* the directions to protect; 0 if it does not say */
    string_list branches, type_paths;
    string_list exclude, shared; /* absolute globs, like topic_paths */
    const char *envelope;        /* absolute */

    string_list topic_paths;
    struct table topic_files; /* by absolute path */
    string_list multitenant, tenants;
    bool hyphen_as_underscore;
    const char *topic_pattern;

    const struct node *rules; /* an object, whose keys only the engine can judge; or NULL */
};

bool config_parse(struct config *config, const struct source *source, struct error *error);

/* The directions that "full", "backward" or "forward" protects; 0 for any other word. */
unsigned mode_named(const char *name);

#endif
