/* Finding the schemas in a folder. */
#ifndef AVROLINT_ORIGIN_FOLDER_H
#define AVROLINT_ORIGIN_FOLDER_H

#include "origin/origin.h"

struct folder_search {
    const char *name;    /* of the folder, as the user gave it */
    const char *path;    /* where its files stand in the project; by default where they are */
    const char *skipped; /* the name of a folder inside it to leave out, or NULL */
    bool takes_json;     /* also *.json, which may be a registry's replies */
    struct exclusion exclusion;
};

/* Appends the files in order of their names. It leaves out hidden folders, and what git ignores
 * unless the folder itself is ignored. */
bool folder_list(struct run *run, struct folder_search search, file_list *files,
                 struct error *error);

/* An origin that can find files at once, and lists them after folder_fill. */
struct origin *folder_origin(struct run *run, const char *name, const char *top);
bool folder_fill(struct origin *origin, struct folder_search search, struct error *error);

/* Whether the name means a folder and not a revision. */
bool names_folder(struct run *run, const char *name);

#endif
