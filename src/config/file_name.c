#include "config/platform.h"

#include "os/path.h"

bool is_schema_extension(const char *extension)
{
    return schema_extension(extension) == extension;
}

/* macOS leaves "._name" beside each file that it copies to another kind of disk. */
bool is_schema_path(const char *path)
{
    return is_schema_extension(path_extension(path)) && !text_starts_with(path_name(path), "._");
}

bool is_numbered_name(const char *stem)
{
    return is_digit(*stem) && !stem[strspn(stem, "0123456789.")];
}

/* Findings quote the files that they are about, so a pull request must not be able to name just
 * any file of the machine that checks it. */
bool is_importable(const char *path)
{
    return schema_extension(path) || text_equal_caseless(path_extension(path), ".json") ||
           text_equal_caseless(path_extension(path), ".idl");
}
