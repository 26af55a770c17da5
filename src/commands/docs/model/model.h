/* What the catalogue knows. */
#ifndef AVROLINT_COMMANDS_DOCS_MODEL_MODEL_H
#define AVROLINT_COMMANDS_DOCS_MODEL_MODEL_H

#include "check/check.h"

/* ---- What the catalogue knows: a grid of topics by environments. Surveying fills it, and the
 * pages only read it. All of it belongs to the run's arena. */

/* One file of one environment. */
struct entry {
    const struct file *file;
    const struct policy *policy;
    const struct document *document; /* NULL if the file holds no schema */
    const struct schema *schema;     /* NULL if the file holds none */
    const char *topic;               /* as the platform knows it, tenant included; or NULL */
    const char *tenant;
    const char *dormant_topic; /* the topic that it would have, if no other schema used it */
    bool goes_by_name;         /* topics are not in use, so its full name stands in for one */
    bool is_key;
    bool has_events;      /* in the eyes of the rules, which know no keys or bare references */
    bool is_usable;       /* Avro would accept it, and every type that it uses */
    type_list events;     /* what it publishes; empty if it only defines shared types */
    uint64_t digest;      /* of all that it says and uses, whatever its layout */
    finding_list reasons; /* why it is not listed; empty if it is */
    const char *anchor;   /* on the page of the schemas that are not listed */
    const char *bundle;   /* the file that holds it with all its types, or NULL */
    const char *why_no_bundle;
};

typedef VECTOR(struct entry *) entry_list;

/* What promoting would do, from the least to the most alarming. */
enum effect {
    EFFECT_NONE,
    EFFECT_ADDED,
    EFFECT_CHANGED,
    EFFECT_REMOVED,
    EFFECT_WARNING,
    EFFECT_BREAKING,
    EFFECT_INVALID,
    EFFECT_COUNT,
};

/* One change to a schema. A topic's tenants that get the same change share it. */
struct update {
    enum effect effect;
    const struct entry *before, *after; /* either may be NULL */
    version_list olds;                  /* all that `after` is compared with */
    string_list files;
    difference_list differences;
    finding_list findings;
    string_list reaches; /* for a file that is no topic's: the topics that it changes */

    /* The way around a break in this very file, as `migrate` words it. */
    const char *plan;
    bool lacks_plan; /* it has such a break, but so have too many others */
};

typedef VECTOR(struct update *) update_list;

/* One topic in one environment. */
struct listing {
    entry_list entries; /* keys come last */
    const char *page;   /* NULL if none of them is listed */

    /* What promoting it to the next environment would do. */
    enum effect effect;
    update_list updates;
};

/* A multitenant topic is one topic, under its base name. */
struct topic {
    const char *name, *slug;
    struct listing *listings; /* one for each environment */
    bool goes_by_name;        /* it is only a schema's full name */
};

typedef VECTOR(struct topic *) topic_list;

/* A topic, or a schema that is not listed. */
struct user {
    const char *name, *link;
    bool is_listed;
};

/* A named type that stands in a file of its own, that other files use, or that several topics each
 * have a copy of. */
struct shared_type {
    const struct type *type;
    const char *label; /* its full name, numbered if another has the same */
    size_t copies;     /* how many more files define it alike */
    const char *dormant_topic;
    VECTOR(struct user) users;
};

/* How many rows of the index are topics, and how many are schemas that go by their names. */
struct census {
    size_t topics, schemas;
};

struct environment {
    const char *name, *slug;
    const char *origin;  /* "origin/main (3f2a91c)", or a folder's name */
    struct origin *tree; /* NULL for a registry */
    const char *commit;  /* NULL unless it is a revision */
    struct state side;
    entry_list entries, unlisted;
    struct census listed;

    VECTOR(struct shared_type *) shared;
    struct table shared_by_key;
    const char *types_page; /* NULL without shared types */

    /* Its promotion to the next environment; the last one has none. */
    const char *promotion_page;
    size_t effects[EFFECT_COUNT]; /* how many topics get each */
    update_list
        other_updates;   /* to shared types, and to the files that have no topic; the worst first */
    unsigned modes;      /* a bit for each mode that a comparison was made in */
    size_t accepted;     /* findings that someone has accepted as deliberate */
    string_list notices; /* what the verdict does not cover */
};

struct catalogue {
    struct arena *arena;
    VECTOR(struct environment *) environments; /* in the order in which schemas are promoted */
    topic_list topics;                         /* by name */
    const char *payload_name;                  /* of the envelope's field that takes any type */
    struct census listed;
    size_t unlisted;
};

static inline bool entry_is_listed(const struct entry *entry)
{
    return entry->reasons.count == 0;
}

/* ---- Each listed schema as one file that needs no other, as `avrolint bundle` prints it. Shared
 * types get none: a chain of them would cost its square. */

/* Gives a bundle's name, or the reason for none, to the first of each topic's equal schemas in the
 * environment at that index. The texts are not kept, since together they can be huge. */
void bundles_name(struct catalogue *catalogue, size_t at);

bool bundle_write(struct buffer *out, const struct entry *entry, struct error *error);

/* ---- An environment that is read from a schema registry. */

/* Each subject's latest version is an entry. NULL on failure. */
struct environment *environment_from_registry(struct workspace *workspace, const char *name,
                                              const char *address, struct error *error);

/* ---- The way around each break of a promotion, as `migrate` plans it. */

/* Gives a plan to the judged updates of the environment at that index. A shared type's break is
 * planned in its own file, once for all its users. */
void detours_plan(struct catalogue *catalogue, size_t at, const struct plan *plan);

/* ---- Reading an environment's files from a folder or from git. It belongs to the run's arena. */

/* `source` is a folder, or else a revision. Each file gets an entry; one that can be parsed is also
 * in the snapshot, and any other has its reason. */
struct environment *environment_read(struct workspace *workspace, const char *name,
                                     const char *source, struct error *error);

/* Leaves the entry out for a reason that is no rule's finding. The texts are copied. */
void entry_leave_out(struct arena *arena, struct entry *entry, enum severity severity,
                     const char *message, const char *help);

/* ---- What promoting an environment to the next would do, as `check` would judge it. */

/* Fills in the updates and effects of the environment at that index, which is not the last. */
bool promotion_judge(struct workspace *workspace, struct catalogue *catalogue, size_t at,
                     struct error *error);

/* ---- The types that are not just one topic's, and who uses each. */

/* Fills in the shared types of the environment at that index, once its topics are known. */
void shared_types_collect(struct catalogue *catalogue, size_t at);

/* NULL if the type is not shared. */
const struct shared_type *shared_type_find(struct arena *scratch,
                                           const struct environment *environment,
                                           const struct type *type);

/* ---- The two sides of a promotion. Every environment is listed by the work tree's configuration,
 * so that a topic has one name throughout. But `check` obeys the configuration and the accepted
 * files that each side brings along, and so must a promotion. Results belong to the run's arena. */

struct stages {
    struct workspace *work_tree;
    struct side before, after;
    struct table policies; /* of the new side, by its own policy and the work tree's */
};

bool stages_read(struct stages *stages, struct workspace *work_tree, const struct environment *from,
                 const struct environment *to, struct error *error);

/* A copy of the document with the policy that the new side has for its path. */
const struct document *stages_govern(struct stages *stages, const struct document *document,
                                     struct error *error);

/* Whether the two documents' configurations say the same, word for word. */
bool have_same_config(const struct document *one, const struct document *other);

/* A configuration or accepted file of the new side that would stop `check`, with its flaw; or NULL.
 */
const char *stages_find_flaw(const struct stages *stages, struct error *flaw);

/* ---- What each file of an environment is: its schema, topic and events, and whether it can be
 * listed. */

bool survey_entries(struct workspace *workspace, struct environment *environment,
                    struct error *error);

/* Once all environments are surveyed: a file that has a topic in one keeps it in the others, though
 * another schema embeds it there, or it is too broken to have a name. */
void survey_across(struct catalogue *catalogue);

/* ---- Sorts the entries of all environments into topics, a multitenant one under its base name. */

void topics_gather(struct catalogue *catalogue);

/* "3 topics", "1 schema", or "3 topics and 1 schema". */
const char *census_text(struct arena *arena, struct census census);

/* ---- Which schemas differ between two environments. They are paired as `check` pairs. */

/* The plan that `check` would have, if the environment at that index replaced the next one. Each
 * topic's listing there gets an update, as yet unjudged, for each schema that may differ. */
bool updates_find(struct catalogue *catalogue, size_t at, struct stages *stages, struct plan *plan,
                  struct error *error);

/* Whether the update's schema says the same as before, whatever its layout. */
bool update_is_idle(const struct update *update);

/* Adds a judged update to a list, or else its file to an equal one that another tenant has. */
void updates_add(struct arena *arena, update_list *updates, struct update *update);

/* ---- One analysis, whose findings are then handed out to the entries that they concern.
 * Results belong to the run's arena. */

struct verdicts {
    finding_list all;
    struct table by_path; /* a finding_list for each file that has findings */
    size_t accepted;
    bool has_fatal; /* some file cannot be used */
};

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   struct analysis_request request, struct error *error);

finding_list verdicts_on(const struct verdicts *verdicts, const struct schema *schema);

#endif
