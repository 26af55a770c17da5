/* The configuration, the accepted file, and the policy that they give a schema. */
#ifndef AVROLINT_CONFIG_CONFIG_H
#define AVROLINT_CONFIG_CONFIG_H

#include "compare/clients/clients.h"

/* ---- The patterns that a configuration gives for topics. */

#define TOPIC_MARK "{topic}"
#define CONSUMER_MARK "{consumer}"

/* The naming convention: a POSIX extended regular expression. The result is the arena's. It is NULL
 * if the text is not valid, and *flaw then says why. */
const struct regex *topic_pattern_compile(struct arena *arena, const char *text, const char **flaw);

/* What is wrong with the other two kinds of pattern, or NULL. */
const char *topic_template_flaw(const char *template);
const char *tenant_pattern_flaw(const char *pattern);

/* ---- The configuration file. It belongs to the arena that it was parsed in. A zeroed one with its
 * folder set stands for no file. */

#define CONFIG_NAME ".avrolint.json"

enum severity {
    SEVERITY_OFF,
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
};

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
    string_list readers;         /* absolute globs, which may hold CONSUMER_MARK */
    string_list with;            /* absolute */

    string_list topic_paths;
    struct table topic_files;    /* by absolute path */
    struct table files_by_topic; /* the reverse: a string_list for each topic */
    string_list multitenant, tenants;
    bool hyphen_as_underscore;
    bool topic_from_namespace;
    const char *topic_pattern;
    const struct regex *topic_regex;
    enum subject_naming subject_naming;
};

typedef VECTOR(const struct config *) config_list;

/* Fails, with a suggestion, on a name that is neither a rule's nor a group's. */
typedef bool name_check(const char *name, struct error *error);

bool config_parse(struct config *config, const struct source *source, name_check *check_rule_name,
                  struct error *error);

/* Whose reader the file is, or NULL if it is none. Unless its glob tells, that is `unnamed`. */
const char *config_consumer(struct arena *arena, const struct config *config, const char *path,
                            const char *unnamed);

/* Fails on the first mistake in the JSON of a configuration or an accepted file. */
bool settings_check_syntax(const struct source *source, struct error *error);

/* The directions that "full", "backward", "forward" or "none" protects. */
bool mode_parse(const char *word, unsigned *directions);

/* How many days of history "true", "false" or "30d" asks for. */
#define ALL_HISTORY INT32_MAX
bool transitive_parse(const char *word, int32_t *days);

const char *severity_name(enum severity severity);
bool severity_parse(const char *word, enum severity *severity);

/* ---- The file of findings that someone has accepted as deliberate. It belongs to its source's
 * arena. */

#define ACCEPTED_NAME ".avrolint-accepted.json"

/* One entry. Paths start from the accepted file's folder, and what is NULL restricts nothing. */
struct acceptance {
    const char *fingerprint, *rule, *file, *path, *reason;
    const char *against; /* for a change, the digest of the old schema */
    const char *change;  /* the digest of what the member was and became; NULL in version 1 */
    const char *users;   /* for a shared type, the file or folder whose schemas it holds for */
    const struct node *json;
};

typedef VECTOR(struct acceptance) acceptance_list;

struct accepted {
    const struct source *source;
    const char *folder;
    acceptance_list entries;
    struct table by_fingerprint; /* an acceptance_list for each */
};

typedef VECTOR(const struct accepted *) accepted_list;

bool accepted_parse(struct accepted *accepted, const struct source *source, struct error *error);

bool acceptance_is_released(const struct acceptance *entry, const accepted_list *released);

/* The text of an accepted file that has no entries yet. */
extern const char EMPTY_ACCEPTED[];

/* The file's bytes with those of the entries that it lacks. Its comments and layout stay. */
struct bytes accepted_extend(const struct accepted *accepted, acceptance_list additions);

/* ---- All that governs one schema: its configuration, the overrides that match it, and the
 * options. */

/* What the command line says for every schema. All of it is optional. */
struct policy_options {
    const char *config; /* the file that governs all of them */
    const char *topic, *multitenant;
    struct terms terms;
    string_list select, ignore; /* valid names of rules and groups */
    string_list includes;       /* more places that define types */
    string_list with;           /* the other parties, as [NAME=]SOURCE */
    bool reads_all_libraries;   /* even if no schema needs one yet, since an edit may */
};

struct policy {
    const struct config *config;
    const struct policy_options *options;
    const struct envelope *envelope;
    string_list include_paths; /* the options' includes, as absolute paths */

    unsigned mode;                     /* the directions that are protected */
    client_set clients;                /* what reads the schema */
    int32_t transitive_days;           /* how far back versions are compared; 0 for the last only */
    VECTOR(const struct node *) rules; /* objects that give severities; later ones win */

    accepted_list accepted; /* every accepted file that applies */
    const char *root; /* the folder that --accept writes in, and that fingerprints start from */
};

typedef VECTOR(const struct override *) override_list;

/* Sets all that terms can say from the configuration, the overrides and the options. */
void policy_resolve(struct arena *arena, struct policy *policy, override_list overrides);

/* Whether -I or "typePaths" takes in this absolute path. */
bool is_library_path(const struct policy *policy, const char *path);

/* The member of "rules" that decides a rule's severity, or NULL. */
const struct node *policy_severity(const struct policy *policy, const char *rule,
                                   const char *group);

#endif
