/* Finds the readers that a run concerns, and the writers that each is held to. */
#include "check/readers.h"

#include "check/examiner.h"
#include "check/registry/registry.h"
#include "os/path.h"

struct matcher {
    struct run *run;
    struct plan *plan;
    struct side ours;
    struct planner *planner; /* NULL unless a change is being checked */
    bool takes_all;          /* and not only the readers that the plan's jobs concern */
    struct sources sources;
    struct error *error;

    struct table jobs; /* by document, and by each member that ends */
    struct writers writers, ended;
    struct table listed;     /* the pairs of files that are compared as two unions */
    VECTOR(size_t) examined; /* the subscriptions that the registries are asked about */
    member_list readers;     /* their members */
};

static struct job *job_of(const struct matcher *matcher, const struct document *document)
{
    return table_get_pair(&matcher->jobs, document, NULL);
}

/* A folder may hold files that the run has already, and the run's version of them counts. */
static bool is_repeat(const struct matcher *matcher, const struct side *source,
                      const struct document *document)
{
    if (!source || source->commit)
        return false;
    const struct document *own = snapshot_find(matcher->ours.state.snapshot, document->path);
    return own && !own->is_library;
}

static void add_writers(struct matcher *matcher, struct state state, const struct side *source)
{
    struct arena *arena = matcher->run->arena;
    const document_list *documents = &state.snapshot->documents;
    FOR_EACH (const struct document *document, *documents) {
        if (is_repeat(matcher, source, document))
            continue;
        member_list members = members_of(arena, state, document);
        writers_add(arena, &matcher->writers, members);
        FOR_EACH (struct member *member, members)
            PUSH(arena, &matcher->plan->writers, member);
        const struct job *job = members.count == 1 ? job_of(matcher, document) : NULL;
        if (job && job->olds.count > 0)
            writers_add_former_name(arena, &matcher->writers, members.items[0],
                                    job->olds.items[0].document->outline.root_name);
    }
}

static struct writer writer_of(const struct matcher *matcher, const struct member *member,
                               const struct member *reader)
{
    const struct job *job = job_of(matcher, member->version.document);
    struct writer writer = {.version = member->version,
                            .roots = roots_to_read(member, reader),
                            .topic = member->topic.name,
                            .name = member->name,
                            .is_key = member->topic.is_key,
                            .is_examined = job != NULL};
    if (!job)
        PUSH(matcher->run->arena, &writer.released,
             (struct predecessor){writer.version, writer.roots});
    for (size_t i = 0; job && i < job->olds.count; i++) {
        struct link link = job_link(job, i);
        const char *name = link.roots.old_name ? link.roots.old_name : writer.roots.old_name;
        bool is_latest =
            job->olds.items[i].document->file->registered ? is_in_use(job, i) : link.released == i;
        if (is_latest && job->olds.items[i].snapshot != matcher->ours.state.snapshot &&
            (!link.roots.new_name || text_equal(link.roots.new_name, member->name)))
            PUSH(matcher->run->arena, &writer.released,
                 (struct predecessor){job->olds.items[i], {.old_name = name}});
    }
    return writer;
}

/* Each root of a topic's union leads to the same two files. */
static bool is_listed(struct matcher *matcher, const struct member *reader,
                      const struct writer *writer)
{
    const struct document *document = reader->version.document;
    return !writer->roots.old_name && !writer->roots.new_name && document->outline.is_list &&
           !table_add_pair(matcher->run->arena, &matcher->listed, document,
                           writer->version.document);
}

static void add_to_subscription(struct matcher *matcher, struct subscription *subscription,
                                const struct member *reader, member_list writers)
{
    FOR_EACH (struct member *member, writers) {
        struct writer writer = writer_of(matcher, member, reader);
        if (!is_listed(matcher, reader, &writer))
            PUSH(matcher->run->arena, &subscription->writers, writer);
    }
}

static bool is_edited(const struct matcher *matcher, const struct job *job)
{
    return !job->former.document ||
           !is_same_text(job->former.document->text, job->document->text) ||
           table_get(&matcher->planner->affected, job->document->path);
}

/* A reader that the run does not examine matters only to the writers that it does. */
static void add_subscription(struct matcher *matcher, const struct member *reader,
                             member_list writers)
{
    struct arena *arena = matcher->run->arena;
    const struct document *document = reader->version.document;
    struct job *job = job_of(matcher, document);
    bool is_concerned = job || matcher->takes_all;
    FOR_EACH (struct member *writer, writers)
        is_concerned |= job_of(matcher, writer->version.document) != NULL;
    if (!is_concerned)
        return;
    struct subscription subscription = {.reader = reader->version,
                                        .released = job ? job->former : reader->version,
                                        .name = reader->name,
                                        .topic = reader->topic.name,
                                        .is_key = reader->topic.is_key,
                                        .is_examined = job != NULL,
                                        .is_edited = job && is_edited(matcher, job)};
    add_to_subscription(matcher, &subscription, reader, writers);
    if (writers.count > 0 && subscription.writers.count == 0)
        return;
    if (!job && document->outline.is_broken)
        run_notice(matcher->run, "the reader %s does not parse, so it was left out",
                   document->name);
    if (matcher->sources.registries.count > 0 && (job || matcher->takes_all)) {
        PUSH(arena, &matcher->examined, matcher->plan->subscriptions.count);
        PUSH(arena, &matcher->readers, (struct member *)reader);
    }
    if (job)
        PUSH(arena, &job->subscriptions, matcher->plan->subscriptions.count);
    PUSH(arena, &matcher->plan->subscriptions, subscription);
}

static void add_subscriptions(struct matcher *matcher, struct state state,
                              const struct side *source)
{
    struct arena *arena = matcher->run->arena;
    FOR_EACH (const struct document *document, state.snapshot->documents) {
        if (!is_reader(document) || is_repeat(matcher, source, document))
            continue;
        member_list readers = reader_members(arena, state, document);
        FOR_EACH (const struct member *reader, readers) {
            add_subscription(matcher, reader, writers_of(arena, &matcher->writers, reader));
            member_list ended = writers_of(arena, &matcher->ended, reader);
            FOR_EACH (struct member *member, ended) {
                struct job *job = table_get_pair(&matcher->jobs, member, NULL);
                PUSH(arena, &job->orphans, document->consumer);
            }
        }
    }
}

static void add_job(struct matcher *matcher, struct job *job)
{
    struct arena *arena = matcher->run->arena;
    *table_slot_pair(arena, &matcher->jobs, job->document, NULL) = job;
    FOR_EACH (struct ending ending, job->endings) {
        member_list members =
            members_of(arena, matcher->planner->before.state, ending.version.document);
        for (size_t j = 0; j < members.count; j++) {
            if (ending.name && !text_equal(ending.name, members.items[j]->name))
                continue;
            *table_slot_pair(arena, &matcher->jobs, members.items[j], NULL) = job;
            writers_add(arena, &matcher->ended, (member_list){&members.items[j], 1, 1});
        }
    }
}

/* ---- Registries. */

static struct subscription *asked_about(const struct matcher *matcher, size_t index)
{
    return &matcher->plan->subscriptions.items[matcher->examined.items[index]];
}

/* No subject goes by the names that were tried, so all of them are searched. */
static bool search_registry(struct matcher *matcher, const char *address)
{
    struct arena *arena = matcher->run->arena;
    struct side side = {.workspace = matcher->ours.workspace};
    struct writers writers = {0};
    if (!source_load_registry(&side, address, matcher->error))
        return false;
    writers_add(arena, &writers, state_members(arena, side.state));
    for (size_t i = 0; i < matcher->readers.count; i++)
        if (asked_about(matcher, i)->writers.count == 0)
            add_to_subscription(matcher, asked_about(matcher, i), matcher->readers.items[i],
                                writers_of(arena, &writers, matcher->readers.items[i]));
    return true;
}

static bool ask_registry(struct matcher *matcher, const char *address)
{
    struct arena *arena = matcher->run->arena;
    version_list *found = NEW_ARRAY(arena, version_list, matcher->readers.count);
    if (!registry_find_writers(matcher->ours.workspace, address, matcher->readers, found,
                               matcher->error))
        return false;
    bool lacks_some = false;
    for (size_t i = 0; i < matcher->readers.count; i++) {
        const struct member *reader = matcher->readers.items[i];
        const char *name = is_whole_topic(reader) ? NULL : reader->name;
        FOR_EACH_AT (const struct version *version, found[i]) {
            struct writer writer = {.version = *version, .roots = {name, name}};
            writer.topic = document_topic(arena, writer.version.document, NULL).name;
            PUSH(arena, &writer.released, (struct predecessor){writer.version, writer.roots});
            PUSH(arena, &asked_about(matcher, i)->writers, writer);
        }
        lacks_some |= asked_about(matcher, i)->writers.count == 0;
    }
    return !lacks_some || search_registry(matcher, address);
}

/* ---- Plans. */

static bool match_readers(struct matcher *matcher)
{
    struct plan *plan = matcher->plan;
    const struct side *sides = matcher->sources.sides.items;
    size_t count = matcher->sources.sides.count;
    bool has_any = has_readers(plan->snapshot);
    for (size_t i = 0; i < count; i++)
        has_any |= has_readers(sides[i].state.snapshot);
    if (!matcher->takes_all && (!has_any || plan->jobs.count == 0))
        return true;
    plan->subscribed = matcher->ours.state.snapshot = plan->snapshot;
    FOR_EACH_AT (struct job *job, plan->jobs)
        add_job(matcher, job);
    add_writers(matcher, matcher->ours.state, NULL);
    for (size_t i = 0; i < count; i++)
        add_writers(matcher, sides[i].state, &sides[i]);
    add_subscriptions(matcher, matcher->ours.state, NULL);
    for (size_t i = 0; i < count; i++)
        add_subscriptions(matcher, sides[i].state, &sides[i]);

    bool done = true;
    for (size_t i = 0; done && matcher->readers.count > 0 && i < matcher->sources.registries.count;
         i++)
        done = ask_registry(matcher, matcher->sources.registries.items[i]);
    for (size_t i = 0; done && i < count; i++)
        done = add_earlier_writers(plan, &sides[i], NULL, matcher->error);
    return done && add_registered_writers(matcher->ours.workspace, plan, matcher->error) &&
           add_earlier_writers(plan, &matcher->ours,
                               matcher->planner ? &matcher->planner->before : NULL, matcher->error);
}

static config_list configs_of_jobs(struct arena *arena, const struct plan *plan)
{
    config_list configs = {0};
    struct table seen = {0};
    FOR_EACH_AT (const struct job *job, plan->jobs) {
        const struct config *config = job->document->policy->config;
        if (table_add_pair(arena, &seen, config, NULL))
            PUSH(arena, &configs, config);
    }
    return configs;
}

bool add_linted_readers(struct workspace *workspace, const string_list *operands, struct plan *plan,
                        struct error *error)
{
    struct run *run = workspace->run;
    struct matcher matcher = {.run = run,
                              .plan = plan,
                              .ours = {.state.top = run->folder, .workspace = workspace},
                              .error = error};
    config_list configs = configs_of_jobs(run->arena, plan);
    return sources_load(workspace, &configs, &matcher.sources, error) &&
           sources_load_rest(workspace, &configs, operands, &matcher.sources, error) &&
           match_readers(&matcher);
}

static bool load_sources(struct matcher *matcher, const config_list *configs)
{
    struct workspace *workspace = matcher->ours.workspace;
    return sources_load(workspace, configs, &matcher->sources, matcher->error) &&
           (matcher->ours.origin || sources_load_rest(workspace, configs, &(string_list){0},
                                                      &matcher->sources, matcher->error));
}

bool plan_readers_in(struct side side, struct plan *plan, struct error *error)
{
    struct run *run = side.workspace->run;
    struct matcher matcher = {
        .run = run, .plan = plan, .ours = side, .takes_all = true, .error = error};
    config_list configs = {0};
    struct table seen = {0};
    const document_list *documents = &side.state.snapshot->documents;
    for (size_t i = 0; i <= documents->count; i++) {
        const struct policy *policy =
            i > 0 ? documents->items[i - 1]->policy : side.workspace->policy;
        if (table_add_pair(run->arena, &seen, policy->config, NULL))
            PUSH(run->arena, &configs, policy->config);
    }
    *plan = (struct plan){.snapshot = side.state.snapshot};
    return load_sources(&matcher, &configs) && match_readers(&matcher);
}

bool plan_readers(struct workspace *workspace, struct plan *plan, struct error *error)
{
    struct run *run = workspace->run;
    struct side side = {.state.top = run->repository ? run->repository : workspace->policy->root,
                        .workspace = workspace};
    return source_load_folder(&side, run_name(run, side.state.top), error) &&
           plan_readers_in(side, plan, error);
}

void take_olds_as_writers(struct run *run, struct plan *plan)
{
    struct job *job = &plan->jobs.items[0];
    struct subscription subscription = {.reader = {plan->snapshot, job->document},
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

/* By their texts, and by their files' names. */
static struct table vacated_files(struct arena *arena, const struct planner *planner)
{
    struct state before = planner->before.state;
    struct table vacated = {0};
    FOR_EACH (const struct document *old, before.snapshot->documents) {
        if (old->is_library || state_counterpart(arena, before, old, planner->after.state))
            continue;
        *table_slot(arena, &vacated, old->text.data) = (void *)old;
        if (is_reader(old))
            *table_slot(arena, &vacated,
                        arena_printf(arena, "%s/%s", old->consumer, path_name(old->path))) =
                (void *)old;
    }
    return vacated;
}

/* Its released version, which only tells what is news. */
static const struct document *former_of(struct arena *arena, const struct planner *planner,
                                        const struct document *reader, const struct table *vacated)
{
    const struct document *old =
        state_counterpart(arena, planner->after.state, reader, planner->before.state);
    if (old)
        return old;
    old = table_get(vacated, reader->text.data);
    if (!old)
        old = table_get(vacated,
                        arena_printf(arena, "%s/%s", reader->consumer, path_name(reader->path)));
    /* A move to another topic makes a new reader. */
    const char *topic = old ? document_topic(arena, reader, NULL).name : NULL;
    return topic && !text_equal(topic, document_topic(arena, old, NULL).name) ? NULL : old;
}

static void add_reader_jobs(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    const document_list *documents = &planner->plan->snapshot->documents;
    struct table vacated = vacated_files(arena, planner);
    struct table judged = {0};
    FOR_EACH (const struct document *reader, *documents) {
        if (!is_reader(reader) || reader->is_library ||
            !(scope_holds(&planner->plan->scope, reader->path) ||
              table_get(&planner->drawn_in, reader->path)))
            continue;
        const struct document *old = former_of(arena, planner, reader, &vacated);
        bool is_touched =
            !old || !is_same_text(old->text, reader->text) ||
            old != state_counterpart(arena, planner->after.state, reader, planner->before.state) ||
            has_new_config(planner, reader, &judged);
        if (is_touched || table_get(&planner->affected, reader->path))
            PUSH(arena, &planner->plan->jobs,
                 (struct job){.kind = is_touched ? JOB_TOUCHED : JOB_BYSTANDER,
                              .document = reader,
                              .former = {planner->before.state.snapshot, old},
                              .is_unpaired = old != NULL});
    }
}

bool add_changed_readers(struct planner *planner)
{
    struct matcher matcher = {.run = planner->run,
                              .plan = planner->plan,
                              .ours = planner->after,
                              .planner = planner,
                              .error = planner->error};
    const char *against = planner->request ? planner->request->baseline.against : NULL;
    if (is_address(against))
        PUSH(planner->run->arena, &matcher.sources.registries, against);
    if (has_readers(planner->plan->snapshot))
        add_reader_jobs(planner);
    config_list configs = configs_of_jobs(planner->run->arena, planner->plan);
    return load_sources(&matcher, &configs) && match_readers(&matcher);
}
