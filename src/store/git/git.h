/* Reading a git repository, and finding its released state. Results belong to the run's arena. */
#ifndef AVROLINT_STORE_GIT_GIT_H
#define AVROLINT_STORE_GIT_GIT_H

#include "store/store.h"

/* ---- The git program. Names that come from outside reach it only on its standard input, or as the
 * value of -C, so that none can be taken for an option. */

/* Does nothing the second time. */
bool git_open(struct git *git);

struct git_output {
    string_list records; /* its lines; under -z, what ends with a NUL */
    const char *complaints;
    int status;
};

/* The command is split at spaces, and holds only fixed words and objects' ids. It is no failure
 * that merge-base finds none, or that merge-tree finds conflicts. After one, there is no record. */
PRINTF_LIKE(2, 3) struct git_output git_run(struct git *git, const char *format, ...);

/* The first record, or NULL. */
const char *git_answer(struct git_output output);

/* The records of a command that the run can do without. */
string_list git_try(struct git *git, const char *command);

/* Starts git, for a caller that reads from it as it goes. */
bool git_start(struct git *git, struct process *process, const char *command);

/* Fails with what git has said. */
void git_fail(struct run *run, const char *command, int status, const char *complaints);

const char *git_abbreviate(struct arena *arena, const char *id);

/* The absolute form of a path that starts at the work tree's root. */
const char *git_path(const struct git *git, const char *listed);

/* ---- Reading objects through `git cat-file`. */

struct git_object {
    const char *id; /* NULL if there is no such object */
    bool is_blob;
    struct bytes content; /* cut off one byte past the limit on a schema; a NUL follows it */
};

struct git_object git_read(struct git *git, const char *name);
struct bytes git_read_file(const struct file *file);

/* The files are of one repository. git unpacks the next ones while the receiver works, so the
 * receiver must not read an object itself. */
void git_read_files(const file_list *files, file_receiver *receive, void *context);

/* Until the next read, no git holds the repository's files open. */
void git_stop_reading(struct git *git);

/* NULL if the revision names none. The second then fails. */
const char *git_find_commit(struct git *git, const char *revision);
const char *git_require_commit(struct git *git, const char *revision);

/* Like git_find_commit, for a run that may be outside any repository. */
const char *commit_named(struct run *run, const char *revision);

/* ---- The files of a commit, and how commits differ. */

/* The files are named PREFIX:path, or by their path if `prefix` is NULL. A NULL commit has none.
 * `git` is the run's, or a submodule's. */
struct origin *revision_origin(struct git *git, const char *commit, const char *prefix);

/* Without `to`, the new side is the index if `is_staged`, and else the work tree's tracked files.
 */
struct raw_diff {
    const char *from, *to;
    bool is_staged;
    const char *old_prefix;     /* names the old side's files, as above */
    struct exclusion exclusion; /* what may be unmerged */
};
file_change_list revision_diff(struct run *run, struct raw_diff diff);

/* What one commit did to the files that may bear on a schema. */
struct commit {
    time_t date;
    const char *parent; /* the first, abbreviated; "" if there is none */
    file_change_list changes;
};

typedef VECTOR(struct commit) commit_list;

/* The first-parent history from `commit` back, the latest first. `limit` is an option of git log,
 * or "". */
commit_list revision_history(struct run *run, const char *commit, const char *limit);

/* Fails if a file that matters to a check is the one that is unmerged. */
void check_merged(struct run *run, const char *path, struct exclusion exclusion);

/* The files of a submodule and of those inside it, at the commit that one side records for it. If
 * the side is the work tree, they are those of its checkout. It is listed only once. */
const struct origin *submodule_origin(struct run *run, const struct file *submodule);

/* Whether it is checked out at another commit than that one. */
bool submodule_has_left(struct run *run, const struct file *submodule);

/* The origin's submodule that an absolute path lies in, or NULL. */
const struct file *submodule_holding(const struct origin *origin, const char *path);

/* ---- Symbolic links, of which git stores the path that they point to and not that file's text. */

/* The absolute path that a link points to, or NULL. */
const char *link_target(struct arena *arena, const struct file *link);

/* Where an absolute path leads in the origin, through links to files and to folders. */
const char *links_resolve(const struct origin *origin, const char *path);

/* Gives each schema or configuration that is a link the bytes of its target in the same origin. One
 * that leads to no file there stays a link, and gets a notice unless it is excluded. */
void links_follow(struct origin *origin, struct exclusion exclusion);

/* The same on both sides. A link whose target has changed is added to their changes. */
void links_follow_sides(struct sides *sides, struct exclusion exclusion);

/* ---- The repository's branches, and which of them are released. */

struct branch {
    const char *name; /* "origin/main" */
    const char *commit;
    const char *reference; /* "refs/remotes/origin/HEAD"; "" for a revision that an option names */
    bool is_checked_out;
};

typedef VECTOR(struct branch) branch_list;

/* Those whose history holds the commit; all of them if it is NULL. A clone's only remote counts as
 * origin, whatever it is called. */
branch_list branches_list(struct git *git, const char *commit);

/* origin's branch of that name, else the local one, else NULL. */
const struct branch *branch_named(struct arena *arena, const branch_list *all, const char *name);

/* The name without origin's, which is the same for a local branch and for origin's. */
const char *branch_short_name(const struct branch *branch);

/* Those that the patterns name; without patterns, the repository's main branch. */
branch_list branches_released(struct arena *arena, const branch_list *all,
                              const string_list *patterns);

/* ---- What CI servers, git and pre-commit say in the environment. Any text may be NULL. */

struct ci {
    bool is_running;
    const char *target;        /* the branch that a pull request is to be merged into */
    const char *target_commit; /* that a merge request or a merge queue's entry was merged with */
    const char *merge_base;    /* where a merge request left its target, which may have moved on */
    const char *previous;      /* the commit that this branch was last built at */
    const char *incoming;      /* the commit that the `git merge` which runs this hook merges in */
    const char *pushed_branch; /* the branch that a push goes to */
    const char *pushed_before; /* where that branch is so far */
};

struct ci ci_read(struct arena *arena);

/* ---- Which commit `check` compares with. */

/* As the user gave them; any may be NULL. */
struct baseline_request {
    const char *against, *merge_base, *to;
    bool is_staged;
    const string_list *branches; /* the configuration's */
};

struct baseline {
    const char *commit; /* NULL before the first commit */
    const char *label;  /* "origin/main (3f2a91c)" */
    const char *reason; /* how it was chosen */
    const char *head;   /* NULL before the first commit */
    const char *to;     /* the commit that is the new side, or NULL */
    const char *merged; /* the tree that merging a pull request gives, if that is the new side */

    const char *branch;  /* the released branch that it is on, without "origin/"; NULL if unknown */
    bool is_by_branches; /* "branches" or its default chose it */
    bool is_in_target;   /* the pull request has no commit that its target lacks */
    branch_list rivals;  /* the released branches and the target; none if --against is given */
    const char *left_at; /* the tip of the branch that `commit` is the merge base with, or NULL */
};

struct baseline baseline_find(struct run *run, struct baseline_request request);

/* The commit where this branch and a rival parted; NULL if the rival has nothing that it lacks. */
const char *baseline_parting(struct run *run, const struct baseline *baseline, struct branch rival);

/* The new side is the baseline's `to`, else the index if `is_staged`, else the work tree. If no
 * file differs, both sides are left empty. */
struct sides sides_from_git(struct run *run, const struct baseline *baseline, bool is_staged,
                            struct exclusion exclusion);

#endif
