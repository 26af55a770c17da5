/* Differences in words, and those of a whole run. */
#include "compare/difference.h"

#include "schema/describe.h"

const char *difference_verb(enum difference_kind kind)
{
    static const char *const verbs[] = {[DIFFERENCE_ADDED] = "added",
                                        [DIFFERENCE_REMOVED] = "removed",
                                        [DIFFERENCE_RENAMED] = "renamed",
                                        [DIFFERENCE_CHANGED] = "changed"};
    return verbs[kind];
}

/* The bytes at the start of both texts that make up whole words. */
static size_t shared_words(const char *one, const char *other)
{
    size_t length = 0;
    for (size_t i = 0; one[i] && one[i] == other[i]; i++)
        if (one[i] == ' ')
            length = i + 1;
    return length;
}

/* A value on one line, from the offset `start` on. */
static const char *shown(struct arena *arena, const struct difference *difference,
                         const char *value, size_t start)
{
    const char *text = text_clip(arena, value + start);
    if (start > 0)
        text = arena_printf(arena, "…%s", text);
    if (!text_equal(difference->what, "doc"))
        return text;
    text = text_replace(arena, text_replace(arena, text, "\r", ""), "\n", " ");
    return arena_printf(arena, "\"%s\"", text_replace(arena, text, "\t", " "));
}

const char *difference_marked_up(struct arena *arena, const struct difference *difference,
                                 text_marker *mark)
{
    const char *before = difference->before;
    const char *after = difference->after;
    const char *action =
        arena_printf(arena, "%s %s", difference_verb(difference->kind), difference->aspect);
    const char *label = *difference->label ? mark(arena, difference->label, true) : "the schema";
    if (!before && !after)
        return arena_printf(arena, "%s %s", action, label);
    if (!before || !after)
        return arena_printf(
            arena, "%s %s: %s", action, label,
            mark(arena, shown(arena, difference, before ? before : after, 0), false));
    if (difference->kind == DIFFERENCE_RENAMED)
        return arena_printf(arena, "%s %s to %s%s", action,
                            mark(arena, text_clip(arena, before), true), label,
                            difference->lacks_alias ? ", with no alias" : "");

    /* Long values are cut in the middle, which must not hide the place where they differ. */

    bool is_cut = text_clip(arena, before) != before || text_clip(arena, after) != after;
    size_t skipped = is_cut ? shared_words(before, after) : 0;
    return arena_printf(arena, "%s %s from %s to %s", action, label,
                        mark(arena, shown(arena, difference, before, skipped), false),
                        mark(arena, shown(arena, difference, after, skipped), false));
}

static const char *mark_plainly(struct arena *arena, const char *text, bool is_name)
{
    return is_name ? arena_printf(arena, "`%s`", text) : text;
}

const char *difference_message(struct arena *arena, const struct difference *difference)
{
    return difference_marked_up(arena, difference, mark_plainly);
}

/* ---- The changelog. */

static struct changed_file *file_named(struct changelog *log, const char *name)
{
    struct changed_file *file = table_get(&log->by_file, name);
    if (!file) {
        file = NEW(log->arena, struct changed_file);
        file->file = arena_strdup(log->arena, name);
        *table_slot(log->arena, &log->by_file, file->file) = file;
        PUSH(log->arena, &log->files, file);
    }
    return file;
}

static bool is_first_time(struct changelog *log, const char *key)
{
    return !table_get(&log->listed, key) &&
           table_add(log->arena, &log->listed, arena_strdup(log->arena, key));
}

static void list_difference(struct changelog *log, struct arena *scratch, struct changed_file *file,
                            struct difference difference)
{
    const char *key =
        arena_printf(scratch, "%s\n%s\n%s\n%s\n%s\n%s", file->file, difference.path,
                     difference.name, difference.what, difference.before ? difference.before : "",
                     difference.after ? difference.after : "");
    if (!is_first_time(log, key))
        return;
    const char **texts[] = {&difference.aspect, &difference.before, &difference.after,
                            &difference.path,   &difference.label,  &difference.name};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_strdup(log->arena, *texts[i]);
    difference.file = file->file;
    PUSH(log->arena, &file->differences, difference);
}

static difference_list whole_schema(struct arena *arena, const struct schema *schema, bool is_new)
{
    const char *file = schema->source->name;
    const struct type *type = sole_root(arena, schema);
    const char *root = !type || type_is_unknown(type) ? NULL : type_describe(arena, type);
    difference_list list = {0};
    PUSH(arena, &list,
         (struct difference){is_new ? DIFFERENCE_ADDED : DIFFERENCE_REMOVED, "schema", "schema",
                             .before = is_new ? NULL : root, .after = is_new ? root : NULL,
                             .file = file, .path = "", .label = file, .name = file});
    return list;
}

void changelog_add(struct changelog *log, const struct schema *before, const struct schema *after,
                   const char *topic)
{
    struct arena scratch = {0};
    const struct schema *schema = after ? after : before;
    if (!schema)
        return;
    difference_list differences = before && after
                                      ? differences_between(&scratch, before->root, after->root)
                                      : whole_schema(&scratch, schema, after != NULL);
    FOR_EACH_AT (const struct difference *difference, differences) {
        struct changed_file *file = file_named(log, difference->file);
        list_difference(log, &scratch, file, *difference);
        if (!topic || !is_first_time(log, arena_printf(&scratch, "%s\n%s", file->file, topic)))
            continue;
        if (text_equal(file->file, schema->source->name))
            file->topic = arena_strdup(log->arena, topic);
        else
            PUSH(log->arena, &file->used_by, arena_strdup(log->arena, topic));
    }
    arena_free(&scratch);
}

static int compare_files(const void *left, const void *right)
{
    return strcmp((*(struct changed_file *const *)left)->file,
                  (*(struct changed_file *const *)right)->file);
}

void changelog_sort(struct changelog *log)
{
    SORT(&log->files, compare_files);
}
