/* One version of one file as an origin lists it: where its bytes are, before they are read. */
#ifndef AVROLINT_ORIGIN_FILE_H
#define AVROLINT_ORIGIN_FILE_H

#include "origin/git/git.h"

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
    bool has_references; /* that reply names other subjects' versions, which it does not hold */
    bool is_linked; /* it stands in for a symbolic link in git, and has the bytes of its target */
};

typedef VECTOR(const struct file *) file_list;

/* `location` is its name on disk, or NULL. */
struct file *file_new(struct arena *arena, const char *path, const char *name,
                      const char *location);
struct file *file_copy(struct arena *arena, const struct file *file);

/* A copy that stands at the path of a symbolic link to it. */
struct file *file_through_link(struct arena *arena, const struct file *file, const char *path);

/* The bytes last as long as the arena does. A NUL follows them. */
bool file_read(struct arena *arena, const struct file *file, struct bytes *bytes,
               struct error *error);

typedef bool file_receiver(void *context, const struct file *file, struct bytes bytes,
                           struct error *error);

/* The same for many files, in any order, and much faster for those in git. */
bool files_read(struct arena *arena, const file_list *files, file_receiver *receive, void *context,
                struct error *error);

/* The text as git would store it: in UTF-8, if .gitattributes gives it a working-tree-encoding. */
struct bytes file_as_stored(struct arena *arena, const struct file *file, struct bytes bytes);

/* Whether two texts differ in no more than their line ends. */
bool is_same_text(struct bytes one, struct bytes other);

/* The same for two files, either of which may be NULL. One that cannot be read differs. */
bool files_are_same(struct arena *arena, const struct file *one, const struct file *other);

#endif
