/* Paths as text; nothing here touches the disk. Results are an argument or the arena's.
 *
 * On every system, slashes separate folders and a resolved path starts with one, so no other code
 * need know about drives. The functions of os.h take such a path as well as the system's own. */
#ifndef AVROLINT_OS_PATH_H
#define AVROLINT_OS_PATH_H

#include "base/base.h"

/* A name that was typed, with slashes in place of Windows' backslashes. */
const char *path_from_user(struct arena *arena, const char *name);

/* Between the system's spelling of an absolute path and ours. Other text stays as it is. */
const char *path_from_system(struct arena *arena, const char *name);
const char *path_to_system(struct arena *arena, const char *path);

const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);

/* From the last dot of the file's name on; "" if it has none. */
const char *path_extension(const char *path);

/* The absolute path, free of "." and "..", that `path` names from the absolute `folder`. */
const char *path_resolve(struct arena *arena, const char *folder, const char *path);

/* The rest take resolved paths. */

/* What follows `folder` in `path`: "" for the folder itself, NULL for a path outside it. */
const char *path_below(const char *folder, const char *path);

/* A path on another drive stays absolute. */
const char *path_relative(struct arena *arena, const char *folder, const char *path);

/* How many folders lie between two files: up from the first, then down to the second. */
struct path_distance {
    size_t up, down;
};
struct path_distance path_distance(const char *from, const char *to);

#endif
