/* Symbolic links in git, which stores the path that a link points to and not that file's text. */
#ifndef AVROLINT_ORIGIN_GIT_LINKS_H
#define AVROLINT_ORIGIN_GIT_LINKS_H

#include "origin/origin.h"

/* Where an absolute path leads in the origin, through links to files and to folders. */
const char *links_resolve(const struct origin *origin, const char *path);

/* Gives each schema or configuration that is a link the bytes of its target in the same origin. One
 * that leads to no file there stays a link, and gets a notice unless it is excluded. */
bool links_follow(struct origin *origin, struct exclusion exclusion, struct error *error);

/* The same on both sides. A link whose target has changed is added to their changes. */
bool links_follow_sides(struct sides *sides, struct exclusion exclusion, struct error *error);

#endif
