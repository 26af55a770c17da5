/* What a file's name says about it. */
#ifndef AVROLINT_PLATFORM_FILE_NAME_H
#define AVROLINT_PLATFORM_FILE_NAME_H

#include <stdbool.h>

/* ".avsc", ".avdl" or ".avpr", in any letter case. */
bool is_schema_extension(const char *extension);

/* Whether a search takes the file for a schema. */
bool is_schema_path(const char *path);

/* Whether a name without its extension is only a version's number, as "2" and "1.1" are. */
bool is_numbered_name(const char *stem);

#endif
