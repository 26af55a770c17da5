#include "commands/init/init.h"

#include "os/path.h"

/* The one path that a glob matches, or NULL if it has a wildcard. */
static const char *literal_path(struct arena *arena, const char *glob)
{
    struct buffer path = {.arena = arena};
    for (const char *at = glob; *at; at++) {
        if (is_one_of(*at, "*?"))
            return NULL;
        at += *at == '\\' && at[1];
        buffer_putc(&path, *at);
    }
    return buffer_text(&path);
}

/* A template that ends in a folder covers the files in it. */
static bool spells_folder(const char *last_part)
{
    return !strchr(last_part, '*') && !text_ends_with(last_part, ".avsc");
}

static const char *fill_template(struct arena *arena, const char *template, const char *topic)
{
    const char *usual_name = arena_printf(arena, "%s-value.avsc", topic);
    const char *glob = text_replace(arena, template, "/**/", "/");
    const char *name = path_name(glob);
    if (!name[strspn(name, "*")] || text_equal(name, "*.avsc") || text_equal(name, "*-value.avsc"))
        name = usual_name;
    else if (text_ends_with(name, "v*.avsc"))
        name = text_replace(arena, name, "v*.avsc", "v1.avsc");
    else if (text_ends_with(name, "{topic}*.avsc") || text_ends_with(name, "{topic}.*"))
        name = text_replace(arena, text_replace(arena, name, "*.avsc", ".avsc"), ".*", ".avsc");
    else if (spells_folder(name))
        name = path_join(arena, name, usual_name);
    glob = path_join(arena, path_folder(arena, glob), name);
    return literal_path(arena, text_replace(arena, glob, "{topic}", topic));
}

const char *event_path(struct arena *arena, const struct config *config, const char *folder,
                       const char *topic)
{
    if (config->topic_paths.count == 0)
        return path_join(arena, folder, arena_printf(arena, "%s-value.avsc", topic));
    const char *path = NULL;
    for (size_t i = 0; !path && i < config->topic_paths.count; i++)
        path = fill_template(arena, config->topic_paths.items[i], topic);
    return path && text_ends_with(path, ".avsc") ? path : NULL;
}
