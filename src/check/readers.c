/* Finds the readers that a run concerns, and the writers that each is held to. */
#include "check/planner.h"

#include "check/examiner.h"
#include "check/registry/registry.h"
#include "os/path.h"

struct matcher {
    struct arena *arena;
    struct plan *plan;
    struct side ours;
    struct planner *planner; /* NULL unless a change is being checked */
    string_list operands;    /* of `lint` */
    bool takes_all;          /* and not only the readers that the plan's jobs concern */
    struct sources sources;

    config_list configs; /* of the schemas that the run is about */
    struct table known_configs;
    struct table jobs; /* by document, and by each member that ends */
    struct writers writers, ended;
    member_list readers;
    struct table listed; /* the pairs of files that are compared as two unions */
};

static struct job *job_of(const struct matcher *matcher, const struct member *member)
{
    return table_get_pair(&matcher->jobs, member->version.document, NULL);
}

static void add_job(struct matcher *matcher, struct job *job)
{
    struct arena *arena = matcher->arena;
    *table_slot_pair(arena, &matcher->jobs, job->document, NULL) = job;
    FOR_EACH (struct ending ending, job->endings) {
        member_list members =
            members_of(arena, matcher->planner->before.state, ending.version.document);
        FOR_EACH (struct member *member, members) {
            if (ending.name && !text_equal(ending.name, member->name))
                continue;
            *table_slot_pair(arena, &matcher->jobs, member, NULL) = job;
            writers_add(arena, &matcher->ended, member, NULL);
        }
    }
}

static void add_members(struct matcher *matcher, const struct side *side)
{
    struct arena *arena = matcher->arena;
    FOR_EACH (const struct document *document, side->state.snapshot->documents) {
        /* A folder may hold files that the run has already, and the run's version counts. */
        const struct document *own = snapshot_find(matcher->plan->snapshot, document->path);
        if (side != &matcher->ours && !side->commit && own && !own->is_library)
            continue;
        member_list readers = reader_members(arena, side->state, document);
        APPEND(arena, &matcher->readers, readers);
        member_list writers = members_of(arena, side->state, document);
        FOR_EACH (struct member *writer, writers) {
            const struct job *job = job_of(matcher, writer);
            bool has_old = writers.count == 1 && job && job->olds.count > 0;
            writers_add(arena, &matcher->writers, writer,
                        has_old ? job->olds.items[0].document->outline.root_name : NULL);
            PUSH(arena, &matcher->plan->writers, writer);
        }
    }
}

static struct writer writer_of(const struct matcher *matcher, const struct member *member,
                               const struct member *reader)
{
    const struct job *job = job_of(matcher, member);
    struct writer writer = {.version = member->version,
                            .roots = roots_to_read(member, reader),
                            .topic = member->topic.name,
                            .name = member->name,
                            .is_key = member->topic.is_key,
                            .is_examined = job != NULL};
    for (size_t i = 0; job && i < job->olds.count; i++) {
        struct version old = job->olds.items[i];
        struct link link = job_link(job, i);
        const char *name = link.roots.old_name ? link.roots.old_name : writer.roots.old_name;
        bool is_latest = old.document->file->registered ? is_in_use(job, i) : link.released == i;
        if (is_latest && old.snapshot != matcher->plan->snapshot &&
            (!link.roots.new_name || text_equal(link.roots.new_name, member->name)))
            PUSH(matcher->arena, &writer.released, (struct predecessor){old, {.old_name = name}});
    }
    return writer;
}

static void add_writers(struct matcher *matcher, struct subscription *subscription,
                        member_list members)
{
    const struct document *reader = subscription->reader.document;
    FOR_EACH (const struct member *member, members) {
        struct writer writer = writer_of(matcher, member, subscription->member);
        /* Each root of a topic's union leads to the same two files. */
        if (writer.roots.old_name || writer.roots.new_name || !reader->outline.is_list ||
            table_add_pair(matcher->arena, &matcher->listed, reader, writer.version.document))
            PUSH(matcher->arena, &subscription->writers, writer);
    }
}

static bool is_edited(const struct matcher *matcher, const struct job *job)
{
    return !job->former.document ||
           !is_same_text(job->former.document->text, job->document->text) ||
           table_get(&matcher->planner->affected, job->document->path);
}

/* A reader that the run does not examine matters only to the writers that it does. */
static void subscribe(struct matcher *matcher, struct member *reader)
{
    struct arena *arena = matcher->arena;
    const struct document *document = reader->version.document;
    member_list ended = writers_of(arena, &matcher->ended, reader);
    FOR_EACH (const struct member *member, ended) {
        struct job *ending = table_get_pair(&matcher->jobs, member, NULL);
        PUSH(arena, &ending->orphans, document->consumer);
    }
    struct job *job = job_of(matcher, reader);
    member_list writers = writers_of(arena, &matcher->writers, reader);
    bool is_concerned = job || matcher->takes_all;
    FOR_EACH (const struct member *writer, writers)
        is_concerned |= job_of(matcher, writer) != NULL;
    if (!is_concerned)
        return;
    struct subscription subscription = {.reader = reader->version,
                                        .member = reader,
                                        .released = job ? job->former : reader->version,
                                        .is_examined = job != NULL,
                                        .is_edited = job && is_edited(matcher, job)};
    add_writers(matcher, &subscription, writers);
    if (writers.count > 0 && subscription.writers.count == 0)
        return;
    if (job)
        PUSH(arena, &job->subscriptions, matcher->plan->subscriptions.count);
    else if (document->outline.is_broken)
        run_notice(matcher->ours.workspace->run, "the reader %s does not parse, so it was left out",
                   document->name);
    PUSH(arena, &matcher->plan->subscriptions, subscription);
}

/* If no subject goes by the names that were tried for a reader, all of them are searched. */
static void search_registry(struct matcher *matcher, const char *address, subscription_list asked)
{
    struct arena *arena = matcher->arena;
    struct state state = {0};
    struct writers writers = {0};
    FOR_EACH (struct subscription *subscription, asked) {
        if (subscription->writers.count > 0)
            continue;
        if (!state.snapshot) {
            state = registry_state(matcher->ours.workspace, address);
            member_list members = state_members(arena, state);
            FOR_EACH (struct member *member, members)
                writers_add(arena, &writers, member, NULL);
        }
        add_writers(matcher, subscription, writers_of(arena, &writers, subscription->member));
    }
}

/* They are asked only about the readers that the run is about. An address of one version has no
 * subjects to ask for. */
static void ask_registries(struct matcher *matcher)
{
    subscription_list asked = {0};
    FOR_EACH_AT (struct subscription *subscription, matcher->plan->subscriptions)
        if (subscription->is_examined || matcher->takes_all)
            PUSH(matcher->arena, &asked, subscription);
    if (asked.count == 0)
        return;
    FOR_EACH (const char *text, matcher->sources.registries) {
        struct address address;
        struct registry *registry = registries_open(matcher->ours.workspace->run, text, &address);
        if (registry && !address.subject)
            add_registered_writers(registry, asked);
        search_registry(matcher, text, asked);
    }
}

/* ---- Plans. */

static void add_subscriptions(struct matcher *matcher)
{
    struct plan *plan = matcher->plan;
    struct sources *sources = &matcher->sources;
    plan->subscribed = matcher->ours.state.snapshot = plan->snapshot;
    FOR_EACH_AT (struct job *job, plan->jobs)
        add_job(matcher, job);
    add_members(matcher, &matcher->ours);
    FOR_EACH_AT (const struct side *side, sources->sides)
        add_members(matcher, side);
    FOR_EACH (struct member *reader, matcher->readers)
        subscribe(matcher, reader);
    ask_registries(matcher);
    FOR_EACH_AT (const struct side *side, sources->sides)
        add_earlier_writers(plan, side, NULL);
    add_earlier_registered_writers(matcher->ours.workspace->run, plan);

    add_earlier_writers(plan, &matcher->ours, matcher->planner ? &matcher->planner->before : NULL);
}

static void add_config(struct matcher *matcher, const struct policy *policy)
{
    if (table_add_pair(matcher->arena, &matcher->known_configs, policy->config, NULL))
        PUSH(matcher->arena, &matcher->configs, policy->config);
}

static bool match_readers(struct matcher *matcher)
{
    struct sources *sources = &matcher->sources;
    matcher->arena = matcher->ours.workspace->run->arena;
    sources->ours = matcher->ours.workspace;
    FOR_EACH_AT (const struct job *job, matcher->plan->jobs)
        add_config(matcher, job->document->policy);
    if (matcher->takes_all) {
        add_config(matcher, sources->ours->policy);
        FOR_EACH (const struct document *document, matcher->plan->snapshot->documents)
            add_config(matcher, document->policy);
    }
    sources_load(sources, matcher->configs);
    if (!matcher->ours.origin)
        sources_load_rest(sources, matcher->configs, matcher->operands);
    bool has_any = has_readers(matcher->plan->snapshot);
    FOR_EACH_AT (const struct side *side, sources->sides)
        has_any |= has_readers(side->state.snapshot);
    if (matcher->takes_all || (has_any && matcher->plan->jobs.count > 0))
        add_subscriptions(matcher);
    return !has_failed(sources->ours->run);
}

bool add_linted_readers(struct workspace *workspace, const string_list *operands, struct plan *plan)
{
    struct side ours = {.state.top = workspace->run->folder, .workspace = workspace};
    return match_readers(&(struct matcher){.plan = plan, .ours = ours, .operands = *operands});
}

bool plan_readers_in(struct side side, struct plan *plan)
{
    *plan = (struct plan){.snapshot = side.state.snapshot};
    return match_readers(&(struct matcher){.plan = plan, .ours = side, .takes_all = true});
}

bool plan_readers(struct workspace *workspace, struct plan *plan)
{
    struct run *run = workspace->run;
    const char *top = run->repository ? run->repository : workspace->policy->root;
    return plan_readers_in(folder_side(workspace, run_name(run, top), top), plan);
}

void take_olds_as_writers(struct run *run, struct plan *plan)
{
    struct job *job = &plan->jobs.items[0];
    struct subscription subscription = {.reader = {plan->snapshot, job->document},
                                        .member = NEW(run->arena, struct member),
                                        .is_examined = true};
    FOR_EACH_AT (const struct version *version, job->olds) {
        const struct document *old = version->document;
        if (config_consumer(run->arena, job->document->policy->config, old->path, ""))
            run_notice(run, "%s is a reader, so it was not compared with %s, which is one too",
                       job->document->name, old->name);
        else
            PUSH(run->arena, &subscription.writers, (struct writer){.version = *version});
    }
    job->olds.count = 0;
    job->is_unpaired = true;
    plan->subscribed = plan->snapshot;
    if (subscription.writers.count == 0)
        return;
    PUSH(run->arena, &job->subscriptions, 0);
    PUSH(run->arena, &plan->subscriptions, subscription);
}

/* ---- The readers that a change touches. */

static const char *name_key(struct arena *arena, const struct document *reader)
{
    return arena_printf(arena, "%s/%s", reader->consumer, path_name(reader->path));
}

/* The old files whose paths are gone: by their texts, and the readers also by their names. */
static struct table vacated_files(struct arena *arena, struct state before, struct state after)
{
    struct table vacated = {0};
    FOR_EACH (const struct document *old, before.snapshot->documents) {
        if (old->is_library || state_counterpart(arena, before, old, after))
            continue;
        *table_slot(arena, &vacated, old->text.data) = (void *)old;
        if (is_reader(old))
            *table_slot(arena, &vacated, name_key(arena, old)) = (void *)old;
    }
    return vacated;
}

/* The file that the reader was moved from, or NULL. A move to another topic makes a new reader. */
static const struct document *moved_from(struct arena *arena, const struct document *reader,
                                         const struct table *vacated)
{
    const struct document *old = table_get(vacated, reader->text.data);
    old = old ? old : table_get(vacated, name_key(arena, reader));
    const char *topic = old ? document_topic(arena, reader, NULL).name : NULL;
    return topic && !text_equal(topic, document_topic(arena, old, NULL).name) ? NULL : old;
}

static void add_reader_jobs(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    struct state before = planner->before.state;
    struct table vacated = vacated_files(arena, before, planner->after.state);
    FOR_EACH (const struct document *reader, planner->plan->snapshot->documents) {
        if (!is_reader(reader) || reader->is_library ||
            !(scope_holds(&planner->plan->scope, reader->path) ||
              table_get(&planner->drawn_in, reader->path)))
            continue;
        const struct document *old = state_counterpart(arena, planner->after.state, reader, before);
        bool is_touched =
            !old || !is_same_text(old->text, reader->text) || has_new_config(planner, reader);
        old = old ? old : moved_from(arena, reader, &vacated);
        if (is_touched || table_get(&planner->affected, reader->path))
            PUSH(arena, &planner->plan->jobs,
                 (struct job){.kind = is_touched ? JOB_TOUCHED : JOB_BYSTANDER,
                              .document = reader,
                              .former = {before.snapshot, old},
                              .is_unpaired = old != NULL});
    }
}

void add_changed_readers(struct planner *planner)
{
    struct matcher matcher = {.plan = planner->plan, .ours = planner->after, .planner = planner};
    const char *against = planner->request ? planner->request->baseline.against : NULL;
    if (is_address(against))
        PUSH(planner->run->arena, &matcher.sources.registries, against);
    if (has_readers(planner->plan->snapshot))
        add_reader_jobs(planner);
    match_readers(&matcher);
}
