/* The configuration file. It belongs to the arena that it was parsed in. A zeroed one with its
 * folder set stands for no file. */
#ifndef AVROLINT_CONFIG_CONFIG_H
#define AVROLINT_CONFIG_CONFIG_H

#include "base/table.h"
#include "clients/client.h"
#include "config/topic_pattern.h"
#include "finding/finding.h"

#define CONFIG_NAME ".avrolint.json"

/* What the configuration, each of its overrides and the options can all say. NULL says nothing. */
struct terms {
    const char *mode;         /* a word that mode_parse takes */
    const char *transitive;   /* a word that transitive_parse takes */
    const struct node *rules; /* an object that gives severities to rules and groups */
    const client_set *clients;
};

/* Terms for the schemas that match one of the globs. */
struct override {
    string_list files; /* absolute */
    string_list topics;
    struct terms terms;
};

/* How a registry names a schema's subject. */
enum subject_naming {
    SUBJECT_BY_TOPIC,
    SUBJECT_BY_RECORD,
    SUBJECT_BY_TOPIC_AND_RECORD,
};

struct config {
    const struct source *source;
    const char *folder; /* absolute; its paths are relative to this */
    struct terms terms;
    VECTOR(struct override) overrides;
    string_list branches;
    string_list type_paths;      /* absolute */
    string_list exclude, shared; /* absolute globs, like topic_paths */
    const char *envelope;        /* absolute */

    string_list topic_paths;
    struct table topic_files;    /* by absolute path */
    struct table files_by_topic; /* the reverse: a string_list for each topic */
    string_list multitenant, tenants;
    bool hyphen_as_underscore;
    const struct topic_pattern *topic_pattern;
    enum subject_naming subject_naming;
};

/* Fails, with a suggestion, on a name that is neither a rule's nor a group's. */
typedef bool name_check(const char *name, struct error *error);

bool config_parse(struct config *config, const struct source *source, name_check *check_rule_name,
                  struct error *error);

/* The directions that "full", "backward", "forward" or "none" protects. */
bool mode_parse(const char *word, unsigned *directions);

/* How many days of history "true", "false" or "30d" asks for. */
#define ALL_HISTORY INT32_MAX
bool transitive_parse(const char *word, int32_t *days);

bool severity_parse(const char *word, enum severity *severity);

#endif
