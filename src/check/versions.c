/* Finds out which jobs need more versions than the baseline pairs them with, and gives them those
 * of their series and of other tenants. Most changes need none, and then cost no look at the
 * history. */
#include "check/planner.h"

#include "check/examiner.h"
#include "os/path.h"

static bool is_on(const struct job *job, const char *rule)
{
    struct level level = rule_level(rule_named(rule), job->document->policy);
    return level.severity != SEVERITY_OFF && level.is_selected && job->document->policy->mode != 0;
}

static void add_hosts(struct planner *planner, struct arena *scratch, struct job *job)
{
    document_list hosts =
        hosts_of(scratch, planner->before.state, planner->after.state, job->document,
                 job->olds.count > 0 ? job->olds.items[0].document : NULL);
    FOR_EACH (const struct document *host, hosts)
        PUSH(planner->run->arena, &job->hosts,
             (struct version){planner->before.state.snapshot, host});
}

static bool has_tenants(const struct policy *policy)
{
    return policy->options->multitenant || policy->config->multitenant.count > 0;
}

static void inquire(struct planner *planner, struct arena *scratch, struct inquiry *inquiry)
{
    struct job *job = inquiry->job;
    if (job->kind == JOB_TOUCHED)
        add_hosts(planner, scratch, job);
    if (!planner->before.commit && !has_tenants(job->document->policy))
        return;
    const struct schema *schema =
        version_load(scratch, (struct version){planner->plan->snapshot, job->document});
    const struct schema *nearest = NULL;
    for (size_t i = 0; i < job->olds.count; i++) {
        const struct schema *old = load_old(scratch, job, i);
        nearest = nearest ? nearest : old;
        inquiry->lacks_old |= !schema->source->is_invalid && find_flaw(scratch, old, schema).flaw;
    }
    if (nearest && is_same_text(job->olds.items[0].document->text, job->document->text))
        return;
    struct field_news news = list_field_news(scratch, job, schema, nearest);
    inquiry->adds_field =
        news.added.count > 0 && planner->before.commit && is_on(job, "field-name-reused");
    inquiry->alters_field = news.altered.count > 0;
}

void job_add_rival(struct planner *planner, struct job *job, struct rival rival)
{
    PUSH(planner->run->arena, &job->rivals, rival);
}

void job_add_old(struct planner *planner, struct job *job, struct predecessor old, size_t released)
{
    PUSH(planner->run->arena, &job->olds, old.version);
    PUSH(planner->run->arena, &job->links, (struct link){old.roots, released});
}

/* ---- Documents that belong together, by a key that is worked out for all of them on first use. */

typedef const char *key_maker(struct arena *arena, struct state state,
                              const struct document *document);

static document_list relatives_of(struct arena *arena, struct table *index, struct state state,
                                  key_maker *key_of, const char *key)
{
    const document_list *documents = &state.snapshot->documents;
    bool is_first_use = key && table_add(arena, index, "");
    for (size_t i = 0; is_first_use && i < documents->count; i++) {
        const char *own =
            !is_writer(documents->items[i]) ? NULL : key_of(arena, state, documents->items[i]);
        document_list *list = own ? TABLE_ENSURE(arena, index, own, document_list) : NULL;
        if (list)
            PUSH(arena, list, documents->items[i]);
    }
    const document_list *found = key ? table_get(index, key) : NULL;
    return found ? *found : (document_list){0};
}

static struct numbering numbering_in(struct arena *arena, struct state state,
                                     const struct document *document)
{
    const char *path = path_below(state.top, document->path);
    return numbering_of(arena, path ? path : document->path);
}

static const char *series_key(struct arena *arena, struct state state,
                              const struct document *document)
{
    member_list members = members_of(arena, state, document);
    size_t first = 0;
    while (first + 1 < members.count && members.items[first]->is_shared)
        first++;
    return members.count > 0
               ? arena_printf(arena, "%s\n%s", numbering_in(arena, state, document).series,
                              members.items[first]->subject)
               : NULL;
}

static const char *path_key(struct arena *arena, struct state state,
                            const struct document *document)
{
    return arena_printf(arena, "/%s", numbering_in(arena, state, document).series);
}

/* A field's name is taken if another number of the series has it. The lower numbers are earlier
 * versions too, but only the history says when each was replaced. */
static void add_series(struct planner *planner, struct inquiry *inquiry, struct table indexes[2])
{
    struct arena *arena = planner->run->arena;
    struct job *job = inquiry->job;
    struct state before = planner->before.state;
    struct state after = planner->after.state;
    int32_t days = job->document->policy->transitive_days;
    bool wants_all = days == ALL_HISTORY || (days > 0 && !planner->before.commit);
    if (job->olds.count == 0 || (!wants_all && !inquiry->adds_field))
        return;
    /* The paths alone mostly tell that there is no series, which saves finding every subject. */
    if (relatives_of(arena, &indexes[0], before, path_key, path_key(arena, after, job->document))
            .count < 2)
        return;
    document_list files = relatives_of(arena, &indexes[1], before, series_key,
                                       series_key(arena, after, job->document));
    const char *number = numbering_in(arena, after, job->document).number;
    for (size_t i = files.count; i-- > 0;) {
        struct version version = {before.snapshot, files.items[i]};
        int order = compare_numbers(numbering_in(arena, before, version.document).number, number);
        if (order == 0 || version.document == job->olds.items[0].document)
            continue;
        if (order < 0 && wants_all)
            job_add_old(planner, job, (struct predecessor){.version = version}, 0);
        else if (inquiry->adds_field)
            job_add_rival(planner, job, (struct rival){.version = version});
    }
}

static struct tenancy tenancy_of(struct arena *arena, const struct document *document, bool *is_key)
{
    const struct policy *policy = document->policy;
    if (!has_tenants(policy))
        return (struct tenancy){0};
    struct topic_source topic = document_topic(arena, document, NULL);
    const char *name = document->outline.root_name;
    *is_key = topic.is_key;
    return topic.name ? topic_tenancy(arena, policy->config, policy->options->multitenant,
                                      topic.name, name ? name_qualify(arena, name, "").space : NULL)
                      : (struct tenancy){0};
}

static const char *base_key(struct arena *arena, struct state state,
                            const struct document *document)
{
    (void)state;
    bool is_key = false;
    struct tenancy tenancy = tenancy_of(arena, document, &is_key);
    const char *name = document->outline.root_name;
    return tenancy.tenant ? arena_printf(arena, "%s %d %s", tenancy.base, is_key,
                                         text_after_last(name ? name : "", '.'))
                          : NULL;
}

/* Where each environment's folder has every tenant, only the nearest count. */
static void add_tenants(struct planner *planner, struct job *job, struct table *index)
{
    struct arena *arena = planner->run->arena;
    struct state after = planner->after.state;
    const char *path = job->document->path;
    bool is_key;
    const char *own = tenancy_of(arena, job->document, &is_key).tenant;
    document_list files =
        relatives_of(arena, index, after, base_key, base_key(arena, after, job->document));
    size_t nearest = SIZE_MAX;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (const struct document *other, files) {
            const char *tenant = tenancy_of(arena, other, &is_key).tenant;
            size_t up = path_distance(path, other->path).up;
            if (text_equal(tenant, own) || up > nearest)
                continue;
            nearest = up;
            if (pass > 0 && !is_same_text(other->text, job->document->text))
                job_add_rival(planner, job,
                              (struct rival){.version = {after.snapshot, other}, .tenant = tenant});
        }
    }
}

/* Only its configuration has changed, so any break with another version is a released one. */
static bool is_unchanged(const struct planner *planner, const struct job *job)
{
    const struct document *old = job->olds.count == 1 ? job->olds.items[0].document : NULL;
    return old && job->beginnings.count == 0 && text_equal(old->path, job->document->path) &&
           is_same_text(old->text, job->document->text) &&
           !table_get(&planner->affected, old->path);
}

/* A type that has only lost its last user had a job in case it was a subject once. */
static void drop_idle_jobs(struct planner *planner)
{
    struct plan *plan = planner->plan;
    size_t kept = 0;
    FOR_EACH (struct job job, plan->jobs)
        if (job.kind != JOB_BYSTANDER || job.has_stand_in || job.lacks_past ||
            table_get(&planner->affected, job.document->path))
            plan->jobs.items[kept++] = job;
    plan->jobs.count = kept;
}

void add_other_versions(struct planner *planner)
{
    struct arena scratch = {0};
    struct table series[2] = {0};
    struct table tenants = {0};
    inquiry_list inquiries = {0};
    FOR_EACH_AT (struct job *job, planner->plan->jobs) {
        struct inquiry inquiry = {.job = job};
        if (job->kind == JOB_DELETED || is_unchanged(planner, job))
            continue;
        inquire(planner, &scratch, &inquiry);
        arena_clear(&scratch);
        add_series(planner, &inquiry, series);
        if (inquiry.alters_field && is_on(job, "type-copies-diverged"))
            add_tenants(planner, job, &tenants);
        inquiry.may_conflict = inquiry.alters_field && is_on(job, "branch-conflict");
        PUSH(planner->run->arena, &inquiries, inquiry);
    }
    arena_free(&scratch);
    if (planner->before.commit)
        add_branches(planner, &inquiries);
    add_earlier_versions(planner, &inquiries);
    drop_idle_jobs(planner);
}
