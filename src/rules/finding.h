/* What avrolint tells its user. A finding belongs to the run's arena and copies what it quotes, so
 * the schemas that it speaks of need not outlive it. */
#ifndef AVROLINT_RULES_FINDING_H
#define AVROLINT_RULES_FINDING_H

#include "compare/proofs/proofs.h"
#include "config/config.h"

struct place {
    const char *file; /* as shown to the user */
    const char *path; /* the source's */
    struct position start, end;
    struct excerpt excerpt;
    struct span span; /* in the text as written, once it is decoded */
};

struct related {
    struct place place;
    const char *message;
};

struct finding {
    const struct rule *rule;
    const char *rule_id;
    enum severity severity;
    struct place place;
    const char *path;      /* field names, joined with dots */
    const char *owner;     /* the full name of the type that it is about, or NULL */
    const char *undefined; /* the full name of the type that it misses, or NULL */
    const char *ended;     /* of a deletion: the topics and full names that end; else NULL */
    unsigned breaks;       /* a set of directions, such as BREAKS_BACKWARD */
    const char *message;
    string_list notes;
    const char *help;
    VECTOR(struct related) related;
    edit_list fix;
    const char *fix_effect; /* what the fix will mean for a released schema's consumers, or NULL */
    VECTOR(struct counterexample) counterexamples;
    string_list clients;   /* the names of those that it concerns */
    string_list consumers; /* the known ones that it concerns, sorted */
    string_list used_by;   /* the events that reach it in a shared type */
    bool is_selected;      /* else it only helps to judge fixes, and is not shown */
    bool is_inherited;     /* the baseline had it too */
    bool is_lowered;       /* and for that reason, its severity is one level less */
    bool may_be_no_event;  /* an envelope finding on a record with no envelope field or topic */

    const struct policy *policy; /* of the schema that was being examined */
    const struct policy *home;   /* of the file that it stands in, which may be a shared type's */
    const char *user;            /* the path of the schema that was being examined */
    bool is_in_shared_type;      /* other files draw on its file */
    bool has_own_topic;          /* `user` is a topic's schema, and not a shared type itself */

    const struct policy *baseline_policy; /* for a change in git or a folder; else NULL */
    bool is_against_baseline;             /* and not against an earlier version */
    bool is_against_folder;               /* and not against a commit */

    uint64_t identity;      /* the owning type, the member and what changed */
    uint64_t member;        /* the same without what changed */
    size_t rank;            /* its place in the list, while that is being ordered */
    uint64_t occurrence;    /* its number among those of one identity in its file */
    uint64_t fingerprint;   /* unique in a report, but for repeats of one finding */
    uint64_t old_digest;    /* for a change: which schema it was a change from; else 0 */
    uint64_t change_digest; /* what the member was and is, to tell another change to it apart */
    uint64_t other_digest;  /* the same with or without the default, whichever that is not */
    uint64_t fault;         /* identifies an event's fault across versions and moves; else 0 */
};

typedef VECTOR(struct finding *) finding_list;

const char *direction_name(enum direction direction);

/* The place borrows the source's name and path. */
struct place place_in(struct arena *arena, const struct source *source, struct span span);

/* Any part may be NULL. */
uint64_t identity_of(const char *owner, const char *member, const char *detail);

/* Sixteen hexadecimal digits. */
const char *fingerprint_text(struct arena *arena, uint64_t fingerprint);

/* Orders the list by file, line, column and rule, and gives each finding its occurrence. */
void findings_order(finding_list *findings);

/* The fingerprint of an ordered finding, for an accepted file in the folder `root`. Users store
 * these, so the result must never change. */
uint64_t fingerprint_from(const struct finding *finding, const char *root);

/* Merges the findings that share a fingerprint. */
void findings_merge(struct arena *arena, finding_list *findings);

typedef uint64_t finding_key(const struct finding *finding);
typedef bool cover_test(const struct finding *other, const struct finding *finding);

/* Drops each finding from `start` on for which one of the others can stand: it has the same key,
 * breaks the same directions or more, and passes the test. The others themselves stay. */
void findings_drop_covered(finding_list *findings, size_t start, finding_list others,
                           finding_key *key_of, cover_test *covers);

/* The entry for a finding, in an accepted file in that folder. `users` is absolute, or NULL. */
struct acceptance acceptance_of(struct arena *arena, const struct finding *finding,
                                const char *folder, const char *users, const char *reason);

/* The entry that excuses it, in an accepted file of the examined schema or of the finding's own
 * file; else NULL. */
const struct acceptance *finding_acceptance(const struct finding *finding);

#endif
