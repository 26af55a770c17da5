#include "os/path.h"

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (!*folder || text_equal(folder, "."))
        return name;

    struct buffer path = {.arena = arena};
    buffer_room(&path, strlen(folder) + 1 + strlen(name));
    buffer_puts(&path, folder);
    if (!text_ends_with(folder, "/"))
        buffer_putc(&path, '/');
    buffer_puts(&path, name);
    return buffer_text(&path);
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    return text_after_last(path, '/');
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_resolve(struct arena *arena, const char *folder, const char *path)
{
    path = path_from_system(arena, path);
    string_list parts =
        text_split(arena, *path == '/' ? path : path_join(arena, folder, path), '/');
    struct buffer result = {.arena = arena};
    FOR_EACH (const char *part, parts) {
        if (text_equal(part, "..")) {
            while (result.length > 0 && result.data[--result.length] != '/')
                continue;
        } else if (*part && !text_equal(part, ".")) {
            buffer_putc(&result, '/');
            buffer_puts(&result, part);
        }
    }
    return result.length > 0 ? buffer_text(&result) : "/";
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = text_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0)
        return NULL;
    if (path[length] == '\0')
        return "";
    return path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_relative(struct arena *arena, const char *folder, const char *path)
{
    if (*path != '/')
        return path;
    const char *below = path_below(folder, path);
    if (below)
        return *below ? below : ".";
    const char *own = path_to_system(arena, path);
    if (own != path && strncmp(folder, path, 1 + strcspn(folder + 1, "/")) != 0)
        return own;
    return path_join(arena, "..", path_relative(arena, path_folder(arena, folder), path));
}

static size_t count_slashes(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '/';
    return count;
}

struct path_distance path_distance(const char *from, const char *to)
{
    while (*from && *from == *to) {
        from++;
        to++;
    }
    return (struct path_distance){count_slashes(from), count_slashes(to)};
}
