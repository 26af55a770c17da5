/* Reading one state: its configurations, its documents and the types that they draw on. */
#ifndef AVROLINT_STORE_WORKSPACE_H
#define AVROLINT_STORE_WORKSPACE_H

#include "store/document.h"

/* ---- Finds the policy for each file of one side of a run. It belongs to the run's arena. */

struct workspace {
    struct run *run;
    const struct policy_options *options;
    name_check *check_rule_name;
    struct table *documents; /* by file. Both sides share it, so each file is read once. */

    /* The current folder's. It also serves a pipe, and a file with no configuration above it. */
    const struct policy *policy;

    /* The new side's configurations are those on disk, and else those of its origin, which may be
     * NULL. The old side's are those of its origin, and else those of `newer`. */
    const struct origin *origin;
    const char *revision; /* stands in for the origin until that is listed; or NULL */
    bool is_versioned;    /* the new side is a commit or the index, so the work tree has no say */
    struct workspace *newer;

    const char *consumer; /* whose readers these are, unless their glob says; NULL for ours */
    const char *ceiling;  /* the highest folder whose configuration counts, or NULL */

    config_list configs; /* all that have been read */
    accepted_list accepted;
    struct table by_folder, by_path;

    /* Files come folder by folder, so the last answer of workspace_policy is mostly the next. */
    struct bytes last_folder; /* with its slash */
    const struct policy *last_policy;

    struct table policies; /* by what each was derived from */
};

/* With a revision, or ":0" for the index, the current folder's settings are read from there. NULL
 * on failure. */
struct workspace *workspace_open(struct run *run, const struct policy_options *options,
                                 const char *revision, name_check *check_rule_name);

/* The workspace of another party, to which no configuration of ours applies. */
struct workspace *workspace_apart(const struct workspace *ours);

/* The workspace of the old side. */
struct workspace *workspace_before(struct workspace *newer, const struct origin *origin);

/* The origin may have configurations that the disk lacks, as a sparse checkout does. With
 * `is_versioned`, the repository's configurations and accepted files come from it alone. */
void workspace_set_origin(struct workspace *workspace, const struct origin *origin,
                          bool is_versioned);

/* The policy of a file at this path, before any override. */
const struct policy *workspace_policy(struct workspace *workspace, const char *path);

struct exclusion workspace_exclusion(struct workspace *workspace);

/* Whose reader a file is under that policy, or NULL. */
const char *workspace_consumer(const struct workspace *workspace, const struct policy *policy,
                               const char *path);

/* A copy of the document with its role and its policy, overrides included. */
const struct document *workspace_govern(struct workspace *workspace,
                                        const struct document *document);

/* Gives a policy the envelope that its configuration names, or else the built-in one. */
void envelope_load(struct workspace *workspace, struct policy *policy);

/* ---- The files that only define types for others: those under -I, "typePaths" and "shared". */

/* Where to look, besides -I and the "typePaths" of the documents' configurations. */
struct library_search {
    bool has_history;      /* an earlier commit may need types that no schema needs now */
    bool takes_shared;     /* the files that those configurations list under "shared" */
    bool takes_neighbours; /* any in those configurations' folders, if a type is still missing */
    const char *folder;    /* all schemas under this absolute path; or NULL */

    /* A library that is under version control comes from `origin`. If only `other` has it, its
     * absence is meant, and it is not taken from the disk either. Both may be NULL. */
    const struct origin *origin, *other;
};

/* The documents, all that they import, and the libraries too if any document needs a name. */
const struct snapshot *snapshot_with_libraries(struct workspace *workspace, document_list documents,
                                               struct library_search search);

/* The same for the documents of these files. */
const struct snapshot *snapshot_load(struct workspace *workspace, file_list files,
                                     struct library_search search);

/* Fails if -I, or the policy's "typePaths", names something that is not there. */
void libraries_check(const struct workspace *workspace, const struct policy *policy);

/* ---- From files to documents. Results belong to the run's arena. */

/* The origin's schemas, but for those that are excluded. */
file_list schemas_list(const struct origin *origin, struct exclusion exclusion);

/* Reads those of the files that have not been read, all at once. */
void documents_read(struct workspace *workspace, const file_list *files);

/* The document of a file that has been read. It has no policy. */
const struct document *document_of(const struct workspace *workspace, const struct file *file);

/* Reads one file, and gives its document a policy that need not be its own. NULL on failure. */
struct document *document_under(struct workspace *workspace, const struct file *file,
                                const struct policy *policy);

/* Appends the files' documents, each with its policy. */
void documents_load(struct workspace *workspace, const file_list *files, document_list *documents);

/* NULL on failure. */
const struct document *document_load(struct workspace *workspace, const struct file *file);

#endif
