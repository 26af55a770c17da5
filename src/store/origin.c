#include "store/store.h"

#include "os/path.h"

bool exclusion_test(struct exclusion exclusion, const char *path, bool *is_excluded,
                    struct error *error)
{
    *is_excluded = false;
    return !exclusion.test || exclusion.test(exclusion.context, path, is_excluded, error);
}

struct origin *origin_new(struct run *run, const char *label, const char *top)
{
    struct origin *origin = NEW(run->arena, struct origin);
    *origin = (struct origin){.run = run, .label = label, .top = top};
    return origin;
}

void origin_add(struct origin *origin, const struct file *file)
{
    void **slot = table_slot(origin->run->arena, &origin->by_path, file->path);
    if (*slot)
        return;
    *slot = (void *)file;
    PUSH(origin->run->arena, &origin->files, file);
}

const struct file *origin_find(const struct origin *origin, const char *path)
{
    const struct file *file = table_get(&origin->by_path, path);
    const char *inside = !file && origin->folder ? path_below(origin->top, path) : NULL;
    if (!inside)
        return file;
    const char *name = path_join(origin->run->arena, origin->folder, inside);
    return disk_is_regular(name) ? file_new(origin->run->arena, path, name, name) : NULL;
}
