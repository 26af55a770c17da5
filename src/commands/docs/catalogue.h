/* The HTML catalogue. It is built in the run's arena, and then published:
 *
 *   environment -> survey -> catalogue, shared -> sides, promotion, plans    fill the model
 *   *_pages, search_index -> template -> site                                turn it into files */
#ifndef AVROLINT_COMMANDS_DOCS_CATALOGUE_H
#define AVROLINT_COMMANDS_DOCS_CATALOGUE_H

#include "check/uses.h"
#include "commands/commands.h"

#define CATALOGUE_INDEX "index.html"

/* ---- What the catalogue knows: a grid of topics by environments. Surveying fills it, and the
 * pages only read it. All of it belongs to the run's arena. */

/* One file of one environment. If its roots have different topics, it has an entry for each. */
struct entry {
    struct environment *environment;
    const struct file *file;
    const struct policy *policy;
    const struct document *document; /* NULL if the file holds no schema */
    const struct schema *schema;     /* likewise */
    const char *space;               /* the first namespace in its text, however broken that is */

    const char *topic;         /* as the platform knows it, tenant included; or NULL */
    const char *dormant_topic; /* the topic that it would have, if no other schema used it */
    bool goes_by_name;         /* topics are not in use, so its full name stands in for one */
    bool is_key;
    bool has_events;         /* in the eyes of the rules, which know no keys or bare references */
    bool is_usable;          /* Avro would accept it, and every type that it uses */
    type_list events;        /* what it publishes; empty if it only defines shared types */
    const struct type *root; /* what its topic carries: one event, or a union of them */
    struct entry *sibling;   /* the file's next entry */
    bool is_part;            /* the file has others */
    uint64_t digest;         /* of all that it says and uses, whatever its layout */
    finding_list reasons;    /* why it is not listed; empty if it is */
    const char *anchor;      /* on the page of the schemas that are not listed */

    struct listing *listing; /* NULL without a topic */
    const char *tenant;
    struct numbering numbering;

    /* Of a listing's equal schemas, only the first is shown and has these. */
    string_list tenants; /* whose topics have this very schema */
    const char *bundle;  /* the name for a file that holds it with all its types */
};

typedef VECTOR(struct entry *) entry_list;

static inline bool entry_is_listed(const struct entry *entry)
{
    return entry->reasons.count == 0;
}

static inline bool entries_equal(const struct entry *one, const struct entry *other)
{
    return one->digest == other->digest && one->is_key == other->is_key;
}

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
    const struct pair *pair;            /* NULL for a file that is no topic's */
    string_list files;
    difference_list differences;
    finding_list findings;
    string_list reaches; /* for a file that is no topic's: the topics that it changes */

    /* The way around a break in this very file, as `migrate` words it. */
    const char *plan; /* NULL without a break, or if too many others have one */
    const char *plan_command;
};

typedef VECTOR(struct update *) update_list;

/* One topic in one environment. The next in memory is the topic in the next environment. */
struct listing {
    struct topic *topic;
    struct environment *environment;
    entry_list entries;  /* keys come last */
    entry_list shown;    /* those that are listed, and differ from all before them */
    string_list tenants; /* that have a listed schema, sorted */
    const char *page;    /* NULL if nothing is listed */

    /* What promoting it to the next environment would do. */
    enum effect effect;
    update_list updates;
};

/* A multitenant topic is one topic, under its base name. */
struct topic {
    const char *name, *slug;
    bool goes_by_name;               /* it is only a schema's full name */
    VECTOR(struct listing) listings; /* one for each environment */
    const struct listing *latest;    /* the last that has a page, which most people use; or NULL */
    enum effect worst;               /* over all promotions */
};

/* A topic that uses a shared type, or a schema without a topic. */
struct user {
    const struct entry *entry; /* a listed one, if any uses it */
    string_list tenants;       /* that use it */
};

/* A named type that stands in a file of its own, that other files use, or that several topics each
 * have a copy of. */
struct shared_type {
    const struct type *type;
    const char *label; /* see type_label */
    size_t copies;     /* how many more files define it alike */
    const char *dormant_topic;
    VECTOR(struct user) users;
};

/* How many rows of the index are topics, and how many are schemas that go by their names. */
struct census {
    size_t topics, schemas;
};

struct environment {
    struct arena *arena;
    struct catalogue *catalogue;
    struct environment *next; /* that it is promoted to, or NULL */
    const char *name, *slug;
    const char *source; /* as it was typed: a registry's address, a folder, or else a revision */
    const char *label;  /* "origin/main (3f2a91c)", or a folder's name */
    struct side side;   /* under the work tree's configuration */
    document_list documents;
    entry_list entries, unlisted;      /* a reader has no entry */
    VECTOR(struct listing *) listings; /* one for each of the catalogue's topics */
    struct census listed;
    struct table audiences; /* see audience_of */

    VECTOR(struct shared_type *) shared;
    struct table shared_by_place;      /* by name and file */
    struct table shared_by_definition; /* by name and digest */
    struct table shared_names;
    const char *types_page; /* NULL without shared types */

    /* Its promotion to the next environment. */
    const char *promotion_page;
    enum effect worst;         /* which decides the verdict */
    update_list other_updates; /* to the files that have no topic; the worst first */
    struct table others;       /* the same, by their files' names */
    unsigned modes;            /* a bit for each mode that a comparison was made in */
    size_t accepted;           /* findings that someone has accepted as deliberate */
    string_list notices;       /* what the verdict does not cover */
};

struct catalogue {
    struct arena *arena;
    given_list given;                        /* the options, for the commands that it offers */
    struct workspace *workspace;             /* the work tree's */
    VECTOR(struct environment) environments; /* in the order in which schemas are promoted */
    VECTOR(struct topic *) topics;           /* in order of their names */
    struct table topics_by_name;
    struct table tenancies; /* by a topic's whole name, so that all its files read it alike */
    struct census listed;
    size_t unlisted;
};

static inline struct listing *listing_in(const struct topic *topic,
                                         const struct environment *environment)
{
    return &topic->listings.items[environment - environment->catalogue->environments.items];
}

/* ---- catalogue.c */

/* Start with the arena, the workspace, and each environment's name and source. A schema that is
 * wrong is no failure: the catalogue says why it is not listed. */
bool catalogue_build(struct catalogue *catalogue, struct error *error);

/* "3 topics", "1 schema", or "3 topics and 1 schema". */
const char *census_text(struct arena *arena, struct census census);

/* ---- environment.c */

/* Each file or subject gets an entry. One that can be parsed is also in the snapshot, and any other
 * has its reason. */
bool environment_read(struct environment *environment, struct error *error);

/* Appends a reason that is no rule's finding. The message is copied. */
struct finding *add_reason(struct arena *arena, finding_list *reasons, enum severity severity,
                           const char *message, const char *help);

/* ---- survey.c */

bool survey_entries(struct environment *environment, struct error *error);

/* One analysis, whose findings are then handed out to the entries that they concern. */
struct verdicts {
    struct outcome outcome;
    struct table by_path; /* a finding_list for each file that has findings */
    bool has_fatal;       /* some file cannot be used */
};

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   struct analysis_request request, struct error *error);
finding_list verdicts_on(const struct verdicts *verdicts, const char *path);

/* Those on the other files that the schema draws on. */
finding_list verdicts_on_imports(const struct verdicts *verdicts, struct arena *arena,
                                 const struct schema *schema);

/* The named types that the entry's schema can hold. */
type_list entry_types(struct arena *arena, const struct entry *entry);

/* ---- shared.c */

/* Fills in the environment's shared types, once its topics are known. */
void shared_types_collect(struct environment *environment);

/* NULL if the type is not shared. */
struct shared_type *shared_type_find(struct arena *scratch, const struct environment *environment,
                                     const struct type *type);

/* The full name of a page's type. Two files may define one name differently, so it gets the type's
 * index if the set of `names` has it already. */
const char *type_label(struct arena *arena, struct table *names, const struct type *type,
                       size_t index);

/* ---- sides.c, promotion.c and plans.c, for an environment that is not the last. */

/* What `check` would examine between the next environment and this one. */
struct promotion {
    struct plan plan;
    struct join join;
    bool has_own_config; /* it is judged by another than it is listed by */
    const char *flawed;  /* the configuration or accepted file that would stop `check`, or NULL */
    struct error flaw;
};

bool promotion_plan(struct environment *environment, struct promotion *promotion);

/* Fills in its updates and their effects. */
bool promotion_judge(struct environment *environment, struct error *error);

/* Gives a plan to each break, and makes the commands that its findings offer apply to these two
 * environments. A shared type's break is planned in its own file, once for all its users. */
void plans_add(const struct environment *environment, const struct plan *plan);

/* ---- site.c */

bool catalogue_publish(const struct catalogue *catalogue, const char *folder, struct error *error);

/* Any text as part of a file's name that needs no escaping in a link. It stays distinct from other
 * texts on a disk that ignores case. */
const char *site_slug(struct arena *arena, const char *text, bool keeps_dots);

/* Whether a run wrote this content under this name. A site may lie inside one of its sources. */
bool site_has_signed(struct arena *arena, const char *name, struct bytes content);

#endif
