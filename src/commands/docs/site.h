/* The output folder, which may hold other people's files too. Each of our files starts with a line
 * that names avrolint and the file itself. That tells it from any other, a renamed copy included,
 * and cannot fall out of step after an interrupted run as a list of files could. There are no
 * subfolders, so no symbolic link can lead elsewhere. */
#ifndef AVROLINT_COMMANDS_DOCS_SITE_H
#define AVROLINT_COMMANDS_DOCS_SITE_H

#include "base/base.h"

/* Start with {.arena = arena, .folder = folder}. */
struct site {
    struct arena *arena;
    const char *folder;
    struct table claimed;
};

/* Any text as part of a file's name that needs no escaping in a link. It stays distinct from other
 * texts on a disk that ignores case. The result is the arena's. */
const char *site_slug(struct arena *arena, const char *text, bool keeps_dots);

/* Whether a run wrote this content under this name. A site may lie inside one of its sources. */
bool site_has_signed(const char *name, struct bytes content);

/* Fails if a file that is not ours has the name. */
bool site_claim(struct site *site, const char *name, struct error *error);

/* A buffer that holds the file's first line, for site_write to write once it is complete. */
struct buffer site_start_file(struct arena *arena, const char *name);
bool site_write(const struct site *site, const char *name, struct buffer *content,
                struct error *error);

/* Removes our files that this run has not claimed. */
bool site_sweep(const struct site *site, struct error *error);

#endif
