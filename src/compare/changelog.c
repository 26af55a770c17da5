#include "compare/difference.h"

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

void changelog_add(struct changelog *log, const struct schema *before, const struct schema *after,
                   const char *topic, const struct table *elsewhere)
{
    struct arena scratch = {0};
    const struct schema *schema = after ? after : before;
    if (!schema)
        return;
    difference_list differences = {0};
    if (before && after)
        differences = differences_between(&scratch, before->root, after->root);
    else
        PUSH(&scratch, &differences,
             difference_of_schema(&scratch, after ? DIFFERENCE_ADDED : DIFFERENCE_REMOVED, schema));

    for (size_t i = 0; i < differences.count; i++) {
        if (differences.items[i].kind == DIFFERENCE_REMOVED &&
            text_equal(differences.items[i].what, "type") &&
            table_get(elsewhere, differences.items[i].before))
            continue;
        struct changed_file *file = file_named(log, differences.items[i].file);
        list_difference(log, &scratch, file, differences.items[i]);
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

size_t changelog_count(const struct changelog *log)
{
    size_t count = 0;
    for (size_t i = 0; i < log->files.count; i++)
        count += log->files.items[i]->differences.count;
    return count;
}
