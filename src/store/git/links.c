#include "store/git/git.h"

#include "config/platform.h"
#include "os/path.h"

/* More than any chain of links needs, so it ends a loop. */
enum {
    MOST_LINKS = 40
};

const char *link_target(struct arena *arena, const struct file *link)
{
    struct bytes target = {link->object ? NULL : disk_read_link(arena, link->location), 0};
    struct error unused;
    bool is_read = link->object ? file_read(arena, link, &target, &unused) : target.data != NULL;
    return is_read ? path_resolve(arena, path_folder(arena, link->path), target.data) : NULL;
}

const char *links_resolve(const struct origin *origin, const char *path)
{
    struct arena *arena = origin->run->arena;
    for (size_t links = 0; links < MOST_LINKS; links++) {
        const struct file *file = NULL;
        for (const char *at = path; !file && !text_equal(at, "/"); at = path_folder(arena, at))
            file = origin_find(origin, at);
        const char *target = file && file->kind == FILE_LINK ? link_target(arena, file) : NULL;
        if (!target)
            break;
        path = path_resolve(arena, target, path_below(file->path, path));
    }
    return path;
}

static bool is_followed(const char *path)
{
    return is_schema_path(path) || text_equal(path_name(path), CONFIG_NAME) ||
           text_equal(path_name(path), ACCEPTED_NAME);
}

/* Returns the links' paths. Without `exclusion`, no notice is given. */
static string_list follow(struct origin *origin, const struct exclusion *exclusion)
{
    struct arena *arena = origin->run->arena;
    string_list followed = {0};
    FOR_EACH_AT (const struct file **listed, origin->files) {
        const struct file *link = *listed;
        if (link->kind != FILE_LINK || !is_followed(link->path))
            continue;
        const struct file *target = origin_find(origin, links_resolve(origin, link->path));
        if (target && target->kind == FILE_REGULAR) {
            struct file *file = file_through_link(arena, target, link->path);
            file->name = link->name;
            *listed = *table_slot(arena, &origin->by_path, file->path) = file;
        } else if (exclusion && !excludes(*exclusion, link->path) && is_schema_path(link->path)) {
            run_notice(origin->run,
                       "%s was not checked: it is a symbolic link to no file of this repository",
                       link->name);
        }
        PUSH(arena, &followed, link->path);
    }
    return followed;
}

void links_follow(struct origin *origin, struct exclusion exclusion)
{
    follow(origin, &exclusion);
}

void links_follow_sides(struct sides *sides, struct exclusion exclusion)
{
    struct arena *arena = sides->after->run->arena;
    string_list paths = follow(sides->before, NULL);
    string_list others = follow(sides->after, &exclusion);
    APPEND(arena, &paths, others);
    FOR_EACH (const char *path, paths) {
        struct file_change change = {path, origin_find(sides->before, path),
                                     origin_find(sides->after, path)};
        if (!change.before || !change.after ||
            !text_equal(change.before->object, change.after->object))
            PUSH(arena, &sides->changes, change);
    }
}
