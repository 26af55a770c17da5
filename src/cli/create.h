/* Writing a file that must not exist yet, for `init`, `new` and `migrate`. */
#ifndef AVROLINT_CLI_CREATE_H
#define AVROLINT_CLI_CREATE_H

#include "base/buffer.h"
#include "base/error.h"

/* Makes its folders too. Of runs that try at once, one wins and the others fail. */
bool create_file(struct arena *arena, const char *name, struct bytes content, struct error *error);

#endif
