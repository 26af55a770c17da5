/* Finds the other files that a schema came from, as the walk through the history reaches them. */
#include "check/tracer.h"

#include "check/untraced.h"
#include "os/path.h"
#include "subject/marks.h"
#include "subject/series.h"
#include "subject/twins.h"

/* A draft in an excluded folder was never released. */
static bool is_draft(const struct tracer *tracer, const char *path)
{
    bool is_excluded = false;
    struct error unused;
    return exclusion_test(workspace_exclusion(tracer->planner->old_workspace), path, &is_excluded,
                          &unused) &&
           is_excluded &&
           !is_library_path(tracer->planner->old_workspace,
                            workspace_policy(tracer->planner->old_workspace, path, &unused), path);
}

bool follow_retired(struct tracer *tracer, struct lineage lineage, const struct document *first)
{
    string_list paths = {0};
    if (!retired_find(&tracer->retired, first, &paths))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        lineage.path = paths.items[i];
        if (!is_draft(tracer, lineage.path) && !follow(tracer, lineage))
            return false;
    }
    return true;
}

/* A set that was split or gathered is only a host of its parts, even the one it was paired with. */
static enum kinship kinship_of(const struct job *job, const struct document *old)
{
    bool is_same = text_equal(path_name(old->path), path_name(job->document->path)) ||
                   (old->outline.root_name &&
                    text_equal(old->outline.root_name, job->document->outline.root_name));
    return !is_same && can_compare_types(job->document, old) ? KIN_HOST : KIN_SELF;
}

static bool is_later_number(const struct planner *planner, struct version one, struct version other)
{
    struct arena *arena = planner->run->arena;
    const char *top = planner->before.top;
    struct numbering later = series_place_under(arena, top, one.document->path);
    struct numbering earlier = series_place_under(arena, top, other.document->path);
    return one.snapshot == planner->before.snapshot && text_equal(later.series, earlier.series) &&
           compare_numbers(later.number, earlier.number) > 0;
}

/* Among the baseline's versions, only a series has one that replaced another. */
static size_t successor_in_baseline(const struct planner *planner, const struct job *job,
                                    size_t index)
{
    const struct version *olds = job->olds.items;
    if (index > 0 && is_later_number(planner, olds[index - 1], olds[index]))
        return index - 1;
    return index > 1 && is_later_number(planner, olds[0], olds[index]) ? 0 : THE_NEW_VERSION;
}

static size_t first_old(const struct job *job)
{
    return job->olds.count > 0 ? 0 : THE_NEW_VERSION;
}

static bool follow_olds(struct tracer *tracer, struct job *job)
{
    const struct planner *planner = tracer->planner;
    for (size_t i = 0; i < job->olds.count; i++) {
        const struct document *old = job->olds.items[i].document;
        struct lineage start = {job, old->path, kinship_of(job, old), .successor = i};
        PUSH(planner->run->arena, &job->successors, successor_in_baseline(planner, job, i));
        if (job->olds.items[i].snapshot == planner->before.snapshot && !follow(tracer, start))
            return false;
    }
    return true;
}

static bool follow_relative(struct tracer *tracer, struct job *job, const char *path,
                            enum kinship kinship)
{
    return follow(tracer, (struct lineage){job, path, kinship, .successor = THE_NEW_VERSION});
}

/* The files that are only searched for names, and those that a type has just left. */
static bool follow_relatives(struct tracer *tracer, struct job *job)
{
    string_list retired = job->wants_past ? retired_siblings(&tracer->retired, job->document->path)
                                          : (string_list){0};
    bool done = true;
    for (size_t i = 0; done && i < job->past.count; i++)
        done = follow_relative(tracer, job, job->past.items[i].document->path, KIN_SIBLING);
    for (size_t i = 0; done && i < retired.count; i++)
        done = follow_relative(tracer, job, retired.items[i], KIN_SIBLING);
    for (size_t i = 0; done && i < job->hosts.count; i++)
        done = follow_relative(tracer, job, job->hosts.items[i].document->path, KIN_HOST);
    return done;
}

bool follow_job(struct tracer *tracer, struct job *job)
{
    const struct document *document = job->document;
    if (table_get(&document->policy->config->topic_files, document->path))
        PUSH(tracer->planner->run->arena, &tracer->configured, job);
    /* A new path is followed too, since a file there may have been deleted or rolled back. */
    struct lineage own = {job, document->path, KIN_SELF, .successor = first_old(job),
                          .is_inline = job_is_new(job) && job->hosts.count > 0};
    return follow_olds(tracer, job) && follow(tracer, own) &&
           (!job_is_new(job) || follow_retired(tracer, own, document)) &&
           follow_relatives(tracer, job);
}

/* Each environment's folder may move its own copy of a type, so only the nearest homes count. */
static bool follow_homes(struct tracer *tracer, struct lineage lineage, const char *name)
{
    if (!tracer->knows_homes &&
        !departures_find(tracer->planner, &tracer->commit->changes, &tracer->homes))
        return false;
    tracer->knows_homes = true;
    const char *from = lineage.path;
    const document_list *homes = table_get(&tracer->homes, name);
    const struct document *nearest = nearest_to(from, homes);
    lineage.kinship = KIN_HOST;
    for (size_t i = 0; nearest && i < homes->count; i++) {
        lineage.path = homes->items[i]->path;
        if (compare_nearness(from, lineage.path, nearest->path) == 0 &&
            !is_draft(tracer, lineage.path) && !follow(tracer, lineage))
            return false;
    }
    return true;
}

static bool have_same_types(const struct document *one, const struct document *other)
{
    bool is_same = one->outline.defines.count == other->outline.defines.count;
    for (size_t i = 0; is_same && i < one->outline.defines.count; i++)
        is_same = text_equal(one->outline.defines.items[i], other->outline.defines.items[i]);
    return is_same;
}

/* Follows the job's types that the commit brought into the file. `before` is NULL for a new one. */
static bool follow_types(struct tracer *tracer, struct lineage lineage,
                         const struct document *before, const struct document *after)
{
    if (before && have_same_types(before, after))
        return true;
    const struct outline *own = &lineage.job->document->outline;
    string_list names = lineage.job->wants_past ? own->defines : outline_offers(own);
    struct arena scratch = {0};
    struct table was = before ? table_of(&scratch, &before->outline.defines) : (struct table){0};
    struct table is = table_of(&scratch, &after->outline.defines);
    bool done = true;
    lineage.path = after->path;
    for (size_t i = 0; done && i < names.count; i++)
        if (table_get(&is, names.items[i]) && !table_get(&was, names.items[i]))
            done = follow_homes(tracer, lineage, names.items[i]);
    arena_free(&scratch);
    return done;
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
        lineage->path = change->after && !is_draft(tracer, other) ? other : NULL;
    if (!lineage->path)
        return true;
    const struct file_change *source = table_get(&tracer->timeline.overlay, lineage->path);
    const struct document *before;
    const struct document *after;
    if (!load_regular(tracer, source->before, &before) ||
        !load_regular(tracer, change->after, &after))
        return false;
    if (other && before && lineage->kinship == KIN_SELF)
        lineage->kinship = kinship_of(lineage->job, before);
    if (source->before && tracer->is_transitive)
        notice_untraced_file(tracer->planner, source->before);
    if (!after)
        return true;
    /* A file that was made from another one's types does not continue a retired one. */
    const struct table *followed = table_get_pair(&tracer->by_job, lineage->job, NULL);
    size_t count = followed->count;
    return follow_types(tracer, *lineage, before, after) &&
           (before || followed->count > count || follow_retired(tracer, *lineage, after));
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
                !follow(tracer, (struct lineage){.job = job,
                                                 .path = paths->items[j],
                                                 .successor = first_old(job)}))
                return false;
    }
    return true;
}
