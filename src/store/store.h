/* Where files come from. */
#ifndef AVROLINT_STORE_STORE_H
#define AVROLINT_STORE_STORE_H

#include "os/os.h"

/* ---- One repository; git/git.h has its functions. */

/* One `git cat-file`, and what it has sent that is not yet taken. */
struct object_stream {
    struct process process;
    bool is_buffered; /* git holds back its last replies until its input ends */
    char *next, *end, *limit;
};

/* Start with {.run = run}. Results belong to the run's arena, and freeing it ends the reader. */
struct git {
    struct run *run;
    const char *folder; /* to run in; NULL for the current one */
    bool is_submodule;  /* `folder` has a repository of its own, whatever the environment says */
    const char *root;   /* of the work tree; NULL until git_open */
    bool is_shallow;
    bool is_partial; /* a clone that fetches blobs only when they are asked for */
    struct object_stream reader;
    struct cache *cache; /* that keeps its answers, or NULL */
};

/* ---- Where a run takes place. All of it belongs to the run's arena. */

/* Like a FILE, a run remembers its first failure. It then reads nothing more and gives no notice,
 * and what is asked of it comes back empty or in part. So no step need check on the one before, but
 * whoever acts on a result must first ask has_failed. */
struct run {
    struct arena *arena;
    struct error *error;    /* tells of the first failure; empty until then */
    struct error *latest;   /* what run_error last gave */
    struct error ignored;   /* takes the words of later failures */
    const char *folder;     /* the current one */
    const char *repository; /* the work tree that it is in, or NULL */
    int64_t now;            /* in seconds since 1970 began */
    struct cache *cache;    /* NULL unless more runs will follow */
    struct table unsaved;   /* by path: the files whose content an editor holds */
    string_list unsaved_paths;
    struct git git;
    struct table submodules;        /* a struct git for the path of each that has been read */
    struct table submodule_origins; /* by file */
    struct registries *registries;
    struct table clients; /* a struct registry for the base of each that has been opened */
    string_list notices;  /* what is no finding, such as what could not be checked */
};

/* The run is the arena's, like the git processes that it starts. `error` becomes the run's. */
struct run *run_open(struct arena *arena, struct error *error);

static inline bool has_failed(const struct run *run)
{
    return *run->error->message != '\0';
}

/* Where a lower layer is to tell of a failure: the run's error, unless that holds one already. */
struct error *run_error(struct run *run);

/* Like error_set and error_set_help, but a later failure leaves the first one's words alone. */
#define RUN_FAIL(run, ...) error_set(run_error(run), __VA_ARGS__)
#define RUN_HELP(run, ...) error_set_help((run)->latest, __VA_ARGS__)

/* For steps that the run can do without: their failure goes to `error`, which is emptied. Returns
 * the run's own, which the caller must put back. */
struct error *run_divert(struct run *run, struct error *error);

/* A notice is kept once, however often it is given. */
PRINTF_LIKE(2, 3) void run_notice(struct run *run, const char *format, ...);

/* The absolute path of what the user named. Links among its folders are resolved, so that each
 * file has one path. */
const char *run_path(const struct run *run, const char *name);

/* An absolute path as the user would name it. */
const char *run_name(const struct run *run, const char *path);

/* ---- What a program that stays keeps from one run to the next: git's answers, and the documents
 * that were read. A run with a cache does the same work, and only asks and reads less. */

struct stamp {
    const char *path;
    uint64_t state;
};

/* A zeroed cache is empty. It only grows, until cache_clear. */
struct cache {
    struct arena arena;
    int64_t now;            /* of its first run, so that later ones ask git the same questions */
    struct table answers;   /* by git's folder and command */
    struct table objects;   /* by the name that git was asked for */
    struct table documents; /* by the file's object, or else its location */

    struct table watched; /* the stamps' paths */
    VECTOR(struct stamp) stamps;
};

/* Has a run that has just been opened use the cache, which must not be cleared before the run's
 * arena is freed. */
void run_use_cache(struct run *run, struct cache *cache);

/* Notes the state of what is at that absolute path, or its absence, before a run relies on it. The
 * cache may be NULL. */
void cache_watch(struct cache *cache, const char *path);

/* Whether git has been at work, or a file that a run has read from the disk has changed. An edit to
 * a file that was read from git goes unseen. */
bool cache_is_stale(const struct cache *cache);

void cache_clear(struct cache *cache);

/* ---- One version of one file as an origin lists it: where its bytes are, before they are read. */

enum file_kind {
    FILE_REGULAR,
    FILE_LINK,      /* a symbolic link in git; its bytes are the path that it points to */
    FILE_SUBMODULE, /* its object is a commit of another repository */
};

struct file {
    const char *path; /* absolute: where it stands in the project, in every version */
    const char *name; /* as shown to the user */
    enum file_kind kind;

    /* Its bytes are at the first of these that is set. */
    struct bytes content;
    const char *object;
    const char *location;

    struct git *git;               /* that has the object, or whose work tree has the location */
    const char *subject;           /* of the registry's reply that it came in */
    struct registered *registered; /* the registry's version that it is, or NULL */
    const char *complete_at; /* if that reply has references: the address that would supply them */
    const char *target;      /* if it stands in for a link in git: the file whose bytes it has */
};

typedef VECTOR(const struct file *) file_list;

/* `location` is its name on disk, or NULL. */
struct file *file_new(struct arena *arena, const char *path, const char *name,
                      const char *location);
struct file *file_copy(struct arena *arena, const struct file *file);

/* The file on disk at that absolute path. */
struct file *run_file(const struct run *run, const char *path);

/* Has the run take these bytes, which it borrows, as saved at that absolute path. */
void run_add_unsaved(struct run *run, const char *path, struct bytes content);

/* A copy that stands at the path of a symbolic link to it. */
struct file *file_through_link(struct arena *arena, const struct file *file, const char *path);

/* The bytes last as long as the arena does. A NUL follows them. */
bool file_read(struct arena *arena, const struct file *file, struct bytes *bytes,
               struct error *error);

/* Reads a file of settings. NULL on failure. */
const struct source *file_parse(struct arena *arena, const struct file *file, struct error *error);

typedef void file_receiver(void *context, const struct file *file, struct bytes bytes);

/* The same for many files, in any order, and much faster for those in git. */
void files_read(struct run *run, const file_list *files, file_receiver *receive, void *context);

/* Whether two texts differ in no more than their line ends. */
bool is_same_text(struct bytes one, struct bytes other);

/* The same for two files, either of which may be NULL. One that cannot be read differs. */
bool files_are_same(struct arena *arena, const struct file *one, const struct file *other);

/* ---- One state of a tree of files: a folder, a commit, git's index or its work tree. An origin
 * lists files, and reads none. It belongs to the run's arena. */

struct origin {
    struct run *run;
    const char *label;  /* "origin/main (3f2a91c)", or a folder's name */
    const char *top;    /* the absolute path that its files stand under */
    const char *folder; /* the name of the folder that it is, or NULL */
    file_list files;
    struct table by_path;
};

/* Tells a listing which absolute paths to leave out. Any member may be NULL. */
struct exclusion {
    const string_list *globs;
    struct workspace *workspace; /* leaves out what each file's own configuration excludes */

    /* An old file counts if either side takes it in: one that is no longer excluded was still
     * released, and one that is newly excluded must be accounted for. */
    struct workspace *newer;
    const struct origin *newer_files;
};

bool excludes(struct exclusion exclusion, const char *path);

struct origin *origin_new(struct run *run, const char *label, const char *top);

/* Does nothing for NULL, or if the origin has a file at that path. */
void origin_add(struct origin *origin, const struct file *file);

bool has_file_under(const struct origin *origin, const char *path);

/* The file at an absolute path, or NULL. A folder's need not have been listed. */
const struct file *origin_find(const struct origin *origin, const char *path);

/* One path's two versions. `before` is NULL if it was added, and `after` if it was deleted. */
struct file_change {
    const char *path;
    const struct file *before, *after;
};

typedef VECTOR(struct file_change) file_change_list;

/* The two sides of a check. */
struct sides {
    struct origin *before, *after;
    file_change_list changes; /* the paths at which they may differ */
};

/* ---- Finding the schemas in a folder. */

struct folder_search {
    const char *name;    /* of the folder, as the user gave it */
    const char *path;    /* where its files stand in the project; by default where they are */
    const char *skipped; /* the name of a folder inside it to leave out, or NULL */
    bool takes_hidden;   /* also hidden folders, as git would */
    bool takes_json;     /* also *.json, which may be a registry's replies */
    struct exclusion exclusion;
};

/* The files, in order of their names. It leaves out what git ignores, unless the folder
 * itself is ignored. */
file_list folder_list(struct run *run, struct folder_search search);

/* An origin that can find files at once, and lists them after folder_fill. */
struct origin *folder_origin(struct run *run, const char *name, const char *top);
void folder_fill(struct origin *origin, struct folder_search search);

/* Whether the name means a folder and not a revision. */
bool names_folder(struct run *run, const char *name);

/* ---- What a user can name on the command line: a file, a pipe, `-`, REV:path or an address. */

struct operand {
    struct file *file;    /* already read and unwrapped; NULL on failure */
    const char *commit;   /* for REV:path */
    const char *revision; /* the REV */
};

struct operand operand_read(struct run *run, const char *argument);

/* ---- Schemas that arrive inside something else: a registry's reply, or an Avro data file. */

/* Sets the file's content to the schema in `bytes`, which are the arena's. A file that was wrapped
 * loses its location, since a fix cannot be written back into the wrapper. Fails on a wrapper that
 * holds no Avro schema. */
bool file_unwrap(struct arena *arena, struct file *file, struct bytes bytes, struct error *error);

/* Whether these bytes are a registry's reply, be it a schema or an error. */
bool is_registry_reply(struct bytes bytes);

#endif
