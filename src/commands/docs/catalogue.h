/* The HTML catalogue. It is built in the run's arena, and then published:
 *
 *   environment -> survey -> catalogue, shared -> sides, promotion, plans    fill the model
 *   *_pages, search_index -> template -> site                                turn it into files */
#ifndef AVROLINT_COMMANDS_DOCS_CATALOGUE_H
#define AVROLINT_COMMANDS_DOCS_CATALOGUE_H

#include "check/uses.h"

#define CATALOGUE_INDEX "index.html"

/* ---- What the catalogue knows: a grid of topics by environments. Surveying fills it, and the
 * pages only read it. All of it belongs to the run's arena. */

/* One file of one environment. If its roots have different topics, it has an entry for each. */
struct entry {
    const struct file *file;
    const struct policy *policy;
    const struct document *document; /* NULL if the file holds no schema */
    const struct schema *schema;     /* NULL if the file holds none */
    const char *topic;               /* as the platform knows it, tenant included; or NULL */
    const char *tenant;
    struct numbering numbering;
    const char *dormant_topic; /* the topic that it would have, if no other schema used it */
    bool goes_by_name;         /* topics are not in use, so its full name stands in for one */
    bool is_key;
    bool has_events;         /* in the eyes of the rules, which know no keys or bare references */
    bool is_usable;          /* Avro would accept it, and every type that it uses */
    type_list events;        /* what it publishes; empty if it only defines shared types */
    const struct type *root; /* what its topic carries: one event, or a union of them */
    struct entry *sibling;   /* the file's next entry */
    bool is_part;            /* the file has others */
    const char *space;       /* the first namespace in its text, however broken that is */
    uint64_t digest;         /* of all that it says and uses, whatever its layout */
    finding_list reasons;    /* why it is not listed; empty if it is */
    const char *anchor;      /* on the page of the schemas that are not listed */
    const char *bundle;      /* the file that holds it with all its types, or NULL */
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

static inline enum effect worse(enum effect one, enum effect other)
{
    return one > other ? one : other;
}

/* One change to a schema. A topic's tenants that get the same change share it. */
struct update {
    enum effect effect;
    const struct entry *before, *after; /* either may be NULL */
    const struct pair *pair;            /* NULL for a file that the join cannot see */
    string_list files;
    difference_list differences;
    finding_list findings;
    string_list reaches; /* for a file that is no topic's: the topics that it changes */

    /* The way around a break in this very file, as `migrate` words it. */
    const char *plan; /* NULL without a break, or if too many others have one */
    const char *plan_command;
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
    string_list tenants; /* that use the type */
    size_t tenant_count; /* that the topic has */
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
    const char *origin;            /* "origin/main (3f2a91c)", or a folder's name */
    struct origin *tree;           /* NULL for a registry */
    const char *commit, *revision; /* NULL unless it is one; the second is as it was typed */
    struct state side;
    entry_list entries, unlisted; /* a reader has no entry */
    struct audiences audiences;
    struct census listed;

    VECTOR(struct shared_type *) shared;
    struct table shared_by_key, shared_by_name;
    const char *types_page; /* NULL without shared types */

    /* Its promotion to the next environment; the last one has none. */
    const char *promotion_page;
    size_t effects[EFFECT_COUNT]; /* how many topics and other files get each */
    enum effect worst;            /* which decides the verdict */
    update_list other_updates;    /* to the files that have no topic; the worst first */
    unsigned modes;               /* a bit for each mode that a comparison was made in */
    size_t accepted;              /* findings that someone has accepted as deliberate */
    string_list notices;          /* what the verdict does not cover */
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

/* ---- catalogue.c */

struct environment_request {
    const char *name;
    const char *source; /* a registry's address, a folder, or else a git revision */
};

typedef VECTOR(struct environment_request) request_list;

/* A schema that is wrong is no failure: the catalogue says why it is not listed. */
bool catalogue_build(struct workspace *workspace, const request_list *requests,
                     struct catalogue *catalogue, struct error *error);

/* "3 topics", "1 schema", or "3 topics and 1 schema". */
const char *census_text(struct arena *arena, struct census census);

/* The tenants that have a listed schema there, in order. */
string_list listing_tenants(struct arena *arena, const struct listing *listing);

/* ---- environment.c */

/* Each file or subject gets an entry. One that can be parsed is also in the snapshot, and any other
 * has its reason. NULL on failure. */
struct environment *environment_read(struct workspace *workspace,
                                     struct environment_request request, struct error *error);

/* A reason that is no rule's finding. The texts are copied. */
struct finding *reason_new(struct arena *arena, enum severity severity, const char *message,
                           const char *help);

/* ---- survey.c */

bool survey_entries(struct workspace *workspace, struct environment *environment,
                    struct error *error);

/* One analysis, whose findings are then handed out to the entries that they concern. */
struct verdicts {
    finding_list all;
    struct table by_path; /* a finding_list for each file that has findings */
    size_t accepted;
    bool has_fatal; /* some file cannot be used */
};

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   struct analysis_request request, struct error *error);
finding_list verdicts_on(const struct verdicts *verdicts, const char *path);

/* ---- shared.c */

/* Fills in the shared types of the environment at that index, once its topics are known. */
void shared_types_collect(struct catalogue *catalogue, size_t at);

/* NULL if the type is not shared. */
const struct shared_type *shared_type_find(struct arena *scratch,
                                           const struct environment *environment,
                                           const struct type *type);

/* ---- sides.c. Every environment is listed by the work tree's configuration, so that a topic has
 * one name throughout. But `check` obeys the configuration and the accepted files that each side
 * brings along, and so must a promotion. */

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

/* Whether a side is judged by another configuration than its environment is listed by. */
bool has_own_config(const struct environment *environment, const struct side *side);

/* The new side's configuration or accepted file that would stop `check`, or NULL. */
const char *stages_find_flaw(const struct stages *stages, struct error *flaw);

/* ---- promotion.c and plans.c, for the environment at an index that is not the last. */

/* Fills in its updates and their effects. */
bool promotion_judge(struct workspace *workspace, struct catalogue *catalogue, size_t at,
                     struct error *error);

/* Gives a plan to each break, and makes the commands that its findings offer apply to these two
 * environments. A shared type's break is planned in its own file, once for all its users. */
void plans_add(const struct workspace *workspace, struct catalogue *catalogue, size_t at,
               const struct plan *plan);

/* ---- site.c */

bool catalogue_publish(const struct catalogue *catalogue, const char *folder, struct error *error);

/* Any text as part of a file's name that needs no escaping in a link. It stays distinct from other
 * texts on a disk that ignores case. */
const char *site_slug(struct arena *arena, const char *text, bool keeps_dots);

/* Whether a run wrote this content under this name. A site may lie inside one of its sources. */
bool site_has_signed(const char *name, struct bytes content);

#endif
