#include "subject/twins.h"

#include "os/path.h"

static bool has_folder(const char *path, const char *name, size_t length)
{
    for (const char *at = path; (at = strchr(at, '/')); at++)
        if (strncmp(at, name, length) == 0)
            return true;
    return false;
}

/* Each name is sought with the slashes around it. */
static size_t count_shared_folders(const char *from, const char *path)
{
    size_t count = 0;
    for (const char *at = from, *next; (next = strchr(at + 1, '/')); at = next)
        count += has_folder(path, at, (size_t)(next - at) + 1);
    return count;
}

int compare_nearness(const char *from, const char *one, const char *other)
{
    int order = compare_sizes(path_distance(from, one).up, path_distance(from, other).up);
    return order != 0
               ? order
               : compare_sizes(count_shared_folders(from, other), count_shared_folders(from, one));
}

const struct document *nearest_to(const char *path, const document_list *documents)
{
    const struct document *nearest = NULL;
    for (size_t i = 0; documents && i < documents->count; i++)
        if (!nearest || compare_nearness(path, documents->items[i]->path, nearest->path) < 0)
            nearest = documents->items[i];
    return nearest;
}
