/* What common.c needs from a system's own file, beyond os.h. errno tells why a call failed. */
#ifndef AVROLINT_OS_SYSTEM_H
#define AVROLINT_OS_SYSTEM_H

#include "os/os.h"

enum {
    LONGEST_CHARACTER = 4, /* bytes, in any form of Unicode */
    PIPE_CHUNK = 16 << 10,
    LONGEST_COMPLAINT = 4096
};

/* One file's new content. */
struct writing {
    struct bytes content;
    const struct bytes *expected; /* as for disk_exchange; NULL to replace whatever is there */
};

bool system_read(const char *path, struct buffer *content, size_t limit);

/* errno is EEXIST if the file is not as expected. */
bool system_write(const char *path, struct writing writing);

bool system_make_folder(const char *path);

/* Any text as one word for this system's shell. */
const char *system_quote(struct arena *arena, const char *text);

#endif
