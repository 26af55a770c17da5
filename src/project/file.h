/* One version of one file, wherever its bytes are. Files belong to the run's arena. */
#ifndef AVROLINT_PROJECT_FILE_H
#define AVROLINT_PROJECT_FILE_H

#include "origin/git/git.h"
#include "project/sketch.h"
#include "schema/schema.h"

/* What a file defines and needs: enough to find a type's users without keeping every schema. */
struct outline {
    const char *root_name; /* NULL unless the root is a named type */
    string_list defines;
    string_list needs;
    bool is_broken;
};

struct file {
    const char *path; /* absolute: where it stands in the project, in every version */
    const char *name; /* as shown to the user */

    /* Its bytes are the first of these that is set. */
    struct bytes content;
    const char *object;
    const char *location;

    struct git *git;
    const char *subject; /* of the registry's reply that it came in */
    bool is_library;     /* only there to define types */
    bool is_editable;
    const struct outline *outline;
    const struct sketch *sketch; /* of its object or location, and never of `content` */
};

typedef VECTOR(struct file *) file_list;

bool is_schema_path(const char *path);

/* The bytes are the file's or the arena's. */
bool file_read(struct arena *arena, const struct file *file, struct bytes *bytes,
               struct error *error);

/* The schema is the arena's, and is not yet linked. */
struct schema *file_parse(struct arena *arena, const struct file *file, struct error *error);

/* Whether two versions differ in more than their line ends. */
bool files_differ(const struct file *one, const struct file *other, bool *differ,
                  struct error *error);

/* Gives each file that lacks it its outline, in the arena. */
bool files_outline(struct arena *arena, const file_list *files, struct error *error);
bool file_outline(struct arena *arena, struct file *file, struct error *error);

/* The same for sketches, which a file with an outline or with `content` has no need of. */
bool files_sketch(struct arena *arena, const file_list *files, struct error *error);

#endif
