/* The edits that --fix would make, as a unified diff that `git apply` takes. */
#ifndef AVROLINT_REPORT_PATCH_H
#define AVROLINT_REPORT_PATCH_H

#include "base/buffer.h"

void write_patch(struct buffer *out, const char *path, struct bytes before, struct bytes after);

#endif
