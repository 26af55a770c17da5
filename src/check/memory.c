/* Decides which jobs need more than the baseline: earlier versions, or other branches. */
#include "check/planner.h"

#include "compare/correspondence.h"
#include "subject/twins.h"

struct needs {
    job_list transitive, searched, contested;
};

static bool is_on(const struct job *job, const char *rule)
{
    struct level level = rule_level(rule_named(rule), job->document->policy);
    return level.severity != SEVERITY_OFF && level.is_selected && job->document->policy->mode != 0;
}

/* Most changes neither add nor alter a field, and so cost no look at the history. */
static bool find_altered(struct planner *planner, const struct job *job, bool *adds, bool *alters)
{
    const struct document *old = job->olds.count > 0 ? job->olds.items[0].document : NULL;
    *adds = *alters = !old;
    if (!old || is_same_text(old->text, job->document->text))
        return true;
    struct arena scratch = {0};
    const struct schema *before = document_parse(&scratch, old, planner->error);
    const struct schema *after =
        before ? document_parse(&scratch, job->document, planner->error) : NULL;
    const struct correspondence *versions =
        after ? correspondence_of_schemas(&scratch, before, after) : NULL;
    for (size_t i = 0; after && !*adds && i < after->fields.count; i++) {
        *adds = field_takes_new_name(versions, after->fields.items[i]);
        *alters |= field_is_altered(versions, after->fields.items[i]);
    }
    bool is_parsed = after != NULL;
    arena_free(&scratch);
    return is_parsed;
}

static bool has_lost(const struct planner *planner, const struct document *old, const char *name)
{
    const struct document *now = snapshot_find(planner->after.snapshot, old->path);
    return !now || !string_list_has(&now->outline.defines, name);
}

/* The baseline's file that the job takes a type from. There is none if the nearest keeps its own.
 * If twins in several environments have lost the type, the job's is the one most like it. */
static const struct document *host_of(const struct planner *planner, const struct job *job,
                                      const char *name)
{
    const struct document *host = nearest_definer(planner->before.snapshot, job->document, name);
    if (!host || !has_lost(planner, host, name))
        return NULL;
    document_list definers = snapshot_definers(planner->before.snapshot, name);
    for (size_t i = 0; i < definers.count; i++)
        if (compare_nearness(job->document->path, definers.items[i]->path, host->path) < 0 &&
            has_lost(planner, definers.items[i], name))
            host = definers.items[i];
    return host;
}

static void add_hosts(struct planner *planner, struct job *job)
{
    struct arena *arena = planner->run->arena;
    const struct document *old = job->olds.count > 0 ? job->olds.items[0].document : NULL;
    if (old && is_same_text(old->text, job->document->text))
        return;
    struct table known = old ? table_of(arena, &old->outline.defines) : (struct table){0};
    struct table seen = {0};
    for (size_t i = 0; i < job->document->outline.defines.count; i++) {
        const char *name = job->document->outline.defines.items[i];
        const struct document *host = table_get(&known, name) ? NULL : host_of(planner, job, name);
        if (host && table_add(arena, &seen, host->path))
            PUSH(arena, &job->hosts, (struct version){planner->before.snapshot, host});
    }
}

static bool sort_job(struct planner *planner, struct job *job, struct needs *needs)
{
    struct arena *arena = planner->run->arena;
    bool is_transitive = job->kind != JOB_DELETED && job->document->policy->transitive_days > 0;
    bool adds = false;
    bool alters = false;
    if (job->kind == JOB_TOUCHED && planner->baseline.commit) {
        if (!find_altered(planner, job, &adds, &alters))
            return false;
        add_hosts(planner, job);
    }
    job->wants_past = (adds || job->hosts.count > 0) && is_on(job, "field-name-reused");
    if (is_transitive)
        PUSH(arena, &needs->transitive, job);
    else if (job->wants_past)
        PUSH(arena, &needs->searched, job);
    if (alters && is_on(job, "branch-conflict"))
        PUSH(arena, &needs->contested, job);
    return true;
}

/* These searches only add warnings, so one that fails is told of, and does not stop the check. */
static void excuse(struct planner *planner, const char *what)
{
    run_notice(planner->run, "%s: %s", what, planner->error->message);
    *planner->error = (struct error){0};
}

bool add_memory(struct planner *planner)
{
    struct needs needs = {0};
    for (size_t i = 0; i < planner->plan->jobs.count; i++)
        if (!sort_job(planner, &planner->plan->jobs.items[i], &needs))
            return false;
    if (needs.transitive.count > 0 && planner->sides.before->folder)
        run_notice(planner->run,
                   "a folder has no history, so \"transitive\" found no earlier versions");
    add_siblings(planner);
    if (!planner->baseline.commit)
        return true;
    if (!add_rivals(planner, &needs.contested))
        excuse(planner, "other branches were not searched for conflicts");
    if (!add_history(planner, &needs.searched))
        excuse(planner, "earlier uses of the added fields' names may have been missed");
    return add_history(planner, &needs.transitive);
}
