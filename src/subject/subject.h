/* What a registry would register, and which schemas of two states continue one another. */
#ifndef AVROLINT_SUBJECT_SUBJECT_H
#define AVROLINT_SUBJECT_SUBJECT_H

#include "store/workspace.h"

/* ---- Versions that are kept side by side, in files whose paths differ only in a number. */

struct numbering {
    const char *series; /* the path without its numbers and its extension */
    const char *number; /* such as "2" or "1.1"; "" if it has none */
};

/* The path is relative. The result belongs to the arena. */
struct numbering numbering_of(struct arena *arena, const char *path);

/* "" comes first, and "1.9" before "1.10". */
int compare_numbers(const char *left, const char *right);

/* ---- The subjects of one state. Results belong to the arena, and borrow from the snapshot. */

/* The schemas of a folder, a commit, the index or a registry. */
struct state {
    const struct snapshot *snapshot;
    const char *top;             /* the folder that its paths start from */
    const struct snapshot *rest; /* if it is only a part of a state: one that has more users */
};

/* Its own configuration leaves it out. A check's old side has those that the new one takes in. */
bool is_excluded(const struct document *document);

/* The document that another state has at the same path, or NULL. */
const struct document *state_counterpart(struct arena *arena, struct state from,
                                         const struct document *document, struct state other);

typedef VECTOR(struct member *) member_list;

/* One schema of a subject, or one shared type: a whole file, or one of the types that it lists. */
struct member {
    struct version version;
    const char *path; /* from the state's top */
    const char *name; /* the full name of its root; NULL if it has none, or several */
    struct topic_source topic;
    struct topic_source part_of; /* the declared topic of a file that lists several types */
    bool has_declared_topic;     /* someone said so; else the topic is inferred, or unknown */
    bool is_shared;              /* it is a type for others, and no subject */
    const char *subject;         /* a key that is the same for all the members of one subject */

    /* What members_join finds. */
    member_list predecessors; /* of a new one: what it must be compared with, the nearest first */
    member_list copies;       /* of a new one: deleted ones that equal it, and share its past */
    member_list pruned;       /* of a new one: the deleted lower versions of its series */
    bool begins;              /* it is new, and the old state lacks its subject */
    bool continues;           /* it is new, and has a predecessor or a shared namesake */
    bool keeps_name;          /* a predecessor is a subject with the same full name */
    bool keeps_subject;       /* which has its topic too, unless it has none itself */
    bool leaves;              /* it is old, and the new state lacks its subject */
    bool ends;                /* and nothing continues it */

    /* The join's own notes. */
    struct numbering numbering;
    struct member *released; /* of a new one: itself in the old state, at this path or another */
    struct member *heir;     /* the reverse */
    bool is_placed;          /* the join has decided what became of it, or where it came from */
    bool is_superseded;      /* its side has a higher number in its series */
};

/* The members of one document, which need not be in the state's snapshot. A library has none,
 * and a reader's take no part in the join. */
member_list members_of(struct arena *arena, struct state state, const struct document *document);
member_list state_members(struct arena *arena, struct state state);

/* The same for an old state, whose subjects are named as the new state's configurations say. A file
 * that it excludes has none. */
member_list old_members(struct arena *arena, struct state before, struct state after);

/* The full names that its root has as aliases. The schema is that of the member's document. */
string_list member_aliases(struct arena *arena, const struct member *member,
                           const struct schema *schema);

/* Those, and its own name, which may be NULL. */
string_list member_names(struct arena *arena, const struct member *member);

/* "TOPIC-value" or "TOPIC-key"; NULL if it has no topic. */
const char *member_topic(struct arena *arena, const struct member *member);

/* Two different topics never continue each other. */
bool are_other_topics(const struct member *one, const struct member *other);

/* ---- The join of two states. avrolint-check(1) gives the rule. */

/* Fills in what became of each old member, and where each new one came from. */
void members_join(struct arena *arena, member_list olds, member_list news);

/* The types to compare, by their full names. Both are NULL for two whole files. */
struct roots {
    const char *old_name, *new_name;
};

struct roots roots_to_compare(const struct member *old, const struct member *member);

struct predecessor {
    struct version version;
    struct roots roots;
};

typedef VECTOR(struct predecessor) predecessor_list;

/* A subject that ends. Without a name, it is all that the file had. */
struct ending {
    struct version version;
    const char *name;
    const char *topic;    /* or NULL */
    const char *known_as; /* the topics and full names that end, with spaces between them */
};

typedef VECTOR(struct ending) ending_list;

/* What became of one path. */
struct pair {
    const struct document *document; /* the old one, if the path is deleted */
    bool is_deleted;
    predecessor_list olds;  /* the one at the same path comes first; none for a new schema */
    member_list beginnings; /* the members whose subjects are new */
    ending_list endings;
};

/* A schema that stays, and is no longer checked as its subject. */
struct role_change {
    const struct member *before, *after;
};

struct join {
    VECTOR(struct pair) pairs; /* one for each new document, and then the deleted ones */
    VECTOR(struct role_change) role_changes;
};

struct join states_join(struct arena *arena, struct state before, struct state after);

/* Whether two versions of a file have the same members, and leave others in the same roles. */
bool has_same_members(const struct document *one, const struct document *other);

/* The documents that have lost a type which this one has gained since `old`, which may be NULL. */
document_list hosts_of(struct arena *arena, struct state before, struct state after,
                       const struct document *document, const struct document *old);

/* ---- Readers: what consumers read with. Each is held to the writers of its subject. */

/* Those of a reader's members that are no shared types. Any other document has none. */
member_list reader_members(struct arena *arena, struct state state,
                           const struct document *document);

/* The members of any states that are no readers. A zeroed one is empty. */
struct writers {
    struct table by_topic, by_name;
};

/* It also goes by its former name, which may be NULL: its readers know nothing yet of a rename. */
void writers_add(struct arena *arena, struct writers *writers, struct member *writer,
                 const char *former_name);

member_list writers_of(struct arena *arena, const struct writers *writers,
                       const struct member *reader);

/* Whether its subject is the whole topic, whatever its records are called. */
bool is_whole_topic(const struct member *member);

/* The writer's type is `old_name`, and the reader's `new_name`. Either may be all of its file. */
struct roots roots_to_read(const struct member *writer, const struct member *reader);

/* Tells the join that these old members have become that reader, which ends no subject. */
void place_declared_reader(struct arena *arena, struct state after, const struct document *reader,
                           member_list olds);

static inline bool is_now_reader(const struct member *old)
{
    return old->heir && is_reader(old->heir->version.document);
}

/* After the join, does the same for those that would end, and whose text a new reader has. */
void place_moved_readers(struct arena *arena, struct state before, struct state after,
                         member_list olds);

/* ---- The repository at another commit, kept as what differs from the baseline. A snapshot of each
 * commit would take memory in proportion to the files times the commits. */

/* One side of a check or a promotion, with all that it was read from. */
struct side {
    struct state state;
    struct workspace *workspace;
    const struct origin *origin; /* NULL for a registry */
    const char *commit;          /* NULL unless it is one */
};

/* Start with the baseline set. Results belong to the run's arena. */
struct timeline {
    struct side baseline;
    const file_change_list *undone; /* last */
    bool is_before_undo;            /* answer as if those changes had not been undone */
    bool lacks_type;                /* the version last asked for uses one that no file had */

    struct table overlay; /* by path: a struct file_change, whose `before` stands there */
    struct workspace *workspaces[2]; /* with the configurations after and before the last undo */
    file_list configs;
    struct table documents;       /* by file and workspace */
    file_list edited, deleted;    /* the overlay's files that the next two do not know yet */
    struct table definers, users; /* by full name: the paths where a file of the overlay was one */
    struct table snapshots;       /* by the files in them */
};

/* Puts each change's `before` at its path. The list must outlive the timeline. */
void timeline_undo(struct timeline *timeline, const file_change_list *changes);

/* The schema at that path, in a snapshot of the documents that it takes types from. That need not
 * hold the document itself, so all the users of one version of a type share it. The document is
 * NULL if there is no such file. */
struct version timeline_version(struct timeline *timeline, const char *path);

/* The document at that path, or NULL. */
const struct document *timeline_document(struct timeline *timeline, const char *path);

/* A state of just the schemas at those paths. It belongs to the arena. */
struct state timeline_state(struct timeline *timeline, struct arena *arena,
                            const string_list *paths);

/* ---- History: the same join, at each earlier commit. */

struct earlier {
    struct predecessor schema;
    int64_t replaced_at;
    bool is_last; /* the subject ended with it */
    bool is_host; /* it is another schema, which only had some of the same types */
};

/* Whether the history may have had the subject that a new member begins. */
static inline bool may_come_back(const struct member *member)
{
    return member->begins && !member->keeps_subject;
}

/* A question to the history: what came before one schema of the new state? */
struct trace {
    const struct document *document;
    struct earlier start;           /* a schema of the baseline to go back from; or else: */
    const struct member *beginning; /* a subject that the baseline lacks, and may once have had */
    int64_t since;                  /* versions that were replaced before this are left out */
    bool wants_hosts;
    VECTOR(struct earlier) found; /* the latest first; none that fails to parse */
    bool is_complete;             /* the history was at hand, as far back as was asked for */
    struct table changed_paths;   /* all that the commits on the way changed */
};

typedef VECTOR(struct trace *) trace_list;

/* Walks back from the baseline along first parents. `limit` is an option of git log, or "". If a
 * shallow clone ends before that, returns the date of its first commit, and else 0. */
int64_t history_trace(struct side baseline, const trace_list *traces, const char *limit);

#endif
