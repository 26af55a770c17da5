/* Finds the other files that a schema came from, as the walk through the history reaches them. */
#include "plan/tracer.h"

#include "base/text.h"
#include "plan/untraced.h"
#include "workspace/load.h"
#include "workspace/twins.h"

bool follow_retired(struct tracer *tracer, struct job *job, const struct document *first,
                    enum kinship kinship)
{
    string_list paths = {0};
    if (!retired_find(&tracer->retired, first, &paths))
        return false;
    for (size_t i = 0; i < paths.count; i++)
        if (!follow(tracer, job, paths.items[i], kinship))
            return false;
    return true;
}

/* When each environment's folder moves its own copy of a type, the nearest is this file's. */
static const struct document *nearest_to(const char *path, const document_list *documents)
{
    const struct document *nearest = NULL;
    for (size_t i = 0; documents && i < documents->count; i++)
        if (!nearest || compare_nearness(path, documents->items[i]->path, nearest->path) < 0)
            nearest = documents->items[i];
    return nearest;
}

/* Follows the job's types that the commit brought into the file. `before` is NULL for a new file.
 */
static bool follow_types(struct tracer *tracer, const struct lineage *lineage,
                         const struct document *before, const struct document *after)
{
    struct arena *arena = tracer->planner->run->arena;
    struct job *job = lineage->job;
    string_list names =
        job->wants_past ? job->document->outline.defines : outline_offers(&job->document->outline);
    struct table wanted = table_of(arena, &names);
    struct table known = before ? table_of(arena, &before->outline.defines) : (struct table){0};
    for (size_t i = 0; i < after->outline.defines.count; i++) {
        const char *name = after->outline.defines.items[i];
        if (table_get(&known, name) || !table_get(&wanted, name))
            continue;
        if (!tracer->knows_homes &&
            !departures_find(tracer->planner, &tracer->commit->changes, &tracer->homes))
            return false;
        tracer->knows_homes = true;
        const struct document *home = nearest_to(after->path, table_get(&tracer->homes, name));
        if (home && !follow(tracer, job, home->path, KIN_HOST))
            return false;
    }
    return true;
}

static bool load_regular(const struct tracer *tracer, const struct file *file,
                         const struct document **document)
{
    bool is_regular = file && file->kind == FILE_REGULAR;
    *document = is_regular
                    ? document_load(tracer->planner->old_workspace, file, tracer->planner->error)
                    : NULL;
    return *document || !is_regular;
}

bool follow_change(struct tracer *tracer, struct lineage *lineage, const struct file_change *change)
{
    bool is_edit = change->before && change->after;
    if (!is_edit && !tracer->knows_moves &&
        !moves_find(tracer->planner, &tracer->commit->changes, &tracer->moves))
        return false;
    tracer->knows_moves |= !is_edit;
    const char *other = is_edit ? NULL : table_get(&tracer->moves, lineage->path);
    /* A schema that moved away from the path lives on, and is no earlier version of this one. */
    if (other)
        lineage->path = change->after ? other : NULL;
    const struct file_change *source =
        lineage->path ? table_get(&tracer->timeline.overlay, lineage->path) : change;
    const struct document *before;
    const struct document *after;
    if (!load_regular(tracer, source->before, &before) ||
        !load_regular(tracer, change->after, &after))
        return false;
    if (source->before && tracer->is_transitive)
        notice_untraced_file(tracer->planner, source->before);
    return !after || ((before || follow_retired(tracer, lineage->job, after, lineage->kinship)) &&
                      follow_types(tracer, lineage, before, after));
}

/* A configuration that was invalid gave no topic to any file. */
static bool read_config(const struct planner *planner, const struct file *file,
                        struct config *config)
{
    struct arena *arena = planner->run->arena;
    struct error unused;
    struct bytes bytes;
    const struct source *source = file_read(arena, file, &bytes, &unused)
                                      ? source_parse(arena, file->name, file->path, bytes, &unused)
                                      : NULL;
    return source && config_parse(config, source, planner->workspace->check_rule_name, &unused);
}

bool follow_topics(struct tracer *tracer, const struct file *file)
{
    struct config config;
    if (tracer->configured.count == 0 || !file || !read_config(tracer->planner, file, &config))
        return true;
    for (size_t i = 0; i < tracer->configured.count; i++) {
        struct job *job = tracer->configured.items[i];
        const struct config *own = job->document->policy->config;
        const char *topic = table_get(&own->topic_files, job->document->path);
        const string_list *paths = table_get(&config.files_by_topic, topic);
        if (!paths || !text_equal(own->source->path, file->path) ||
            string_list_has(paths, job->document->path) || tracer->commit->date < window_start(job))
            continue;
        for (size_t j = 0; j < paths->count; j++)
            if (!text_equal(table_get(&own->topic_files, paths->items[j]), topic) &&
                !follow(tracer, job, paths->items[j], KIN_SELF))
                return false;
    }
    return true;
}
