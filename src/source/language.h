/* The languages that schemas are written in, and the names of their files. */
#ifndef AVROLINT_SOURCE_LANGUAGE_H
#define AVROLINT_SOURCE_LANGUAGE_H

#include "base/buffer.h"

enum language {
    LANGUAGE_JSON,     /* .avsc, and every JSON file that is no schema */
    LANGUAGE_IDL,      /* .avdl */
    LANGUAGE_PROTOCOL, /* .avpr: JSON that lists types and messages */
};

/* ".avsc", ".avdl" or ".avpr" as the path spells it, in any letter case; NULL for another. */
const char *schema_extension(const char *path);

/* The extension decides. Without one that tells, as for a pipe, the start of the text does. */
enum language language_of(const char *path, struct bytes text);

/* The word after `import` that reads a file of that language. */
const char *import_keyword(enum language language);

bool looks_like_idl(const char *text);

#endif
