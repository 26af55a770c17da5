#include "commands/commands.h"

#include "os/path.h"

bool create_file(struct arena *arena, const char *name, struct bytes content, struct error *error)
{
    if (!disk_make_folders(path_folder(arena, name), error))
        return false;
    enum exchange result = disk_exchange(name, (struct bytes){0}, content, error);
    return result == EXCHANGE_DONE ||
           (result == EXCHANGE_STALE && FAIL(error, "%s already exists", name));
}
