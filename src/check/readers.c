/* Finds the readers that a run concerns, and the writers that each is held to. */
#include "check/readers.h"

#include "os/path.h"

struct matcher {
    struct run *run;
    struct plan *plan;
    struct state ours;
    struct planner *planner; /* NULL in `lint` */
    source_list sources;
    struct table jobs; /* by document, deleted ones too */
    struct writers writers;
    struct table released; /* by a reader's document: the version that it continues */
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
    const struct document *own = snapshot_find(matcher->ours.snapshot, document->path);
    return own && !own->is_library;
}

static void add_writers(struct matcher *matcher)
{
    struct arena *arena = matcher->run->arena;
    writers_add(arena, &matcher->writers, state_members(arena, matcher->ours));
    for (size_t i = 0; i < matcher->sources.count; i++) {
        const struct side *source = &matcher->sources.items[i];
        const document_list *documents = &source->state.snapshot->documents;
        for (size_t j = 0; j < documents->count; j++)
            if (!is_repeat(matcher, source, documents->items[j]))
                writers_add(arena, &matcher->writers,
                            members_of(arena, source->state, documents->items[j]));
    }
}

static struct writer writer_of(const struct matcher *matcher, const struct member *member,
                               const struct member *reader)
{
    const struct job *job = job_of(matcher, member->version.document);
    struct writer writer = {.version = member->version,
                            .roots = roots_to_read(member, reader),
                            .topic = member->topic.name,
                            .is_examined = job != NULL};
    if (!job)
        PUSH(matcher->run->arena, &writer.released,
             (struct predecessor){writer.version, writer.roots});
    for (size_t i = 0; job && i < job->olds.count; i++) {
        struct link link = job_link(job, i);
        const char *name = link.roots.old_name ? link.roots.old_name : writer.roots.old_name;
        if (link.released == i && job->olds.items[i].snapshot != matcher->ours.snapshot &&
            (!link.roots.new_name || text_equal(link.roots.new_name, member->name)))
            PUSH(matcher->run->arena, &writer.released,
                 (struct predecessor){job->olds.items[i], {.old_name = name}});
    }
    return writer;
}

/* Each root of a topic's union leads to the same two files. */
static bool is_listed(const struct matcher *matcher, struct table *listed,
                      const struct subscription *subscription, const struct writer *writer)
{
    return !writer->roots.old_name && !writer->roots.new_name &&
           subscription->reader.document->outline.is_list &&
           !table_add_pair(matcher->run->arena, listed, subscription->reader.document,
                           writer->version.document);
}

/* A reader that the run does not examine matters only to the writers that it does. */
static void add_subscription(struct matcher *matcher, const struct member *reader,
                             member_list writers, struct table *listed)
{
    struct arena *arena = matcher->run->arena;
    const struct document *document = reader->version.document;
    struct subscription subscription = {.reader = reader->version,
                                        .name = arena_strdup(arena, reader->name),
                                        .topic = arena_strdup(arena, reader->topic.name),
                                        .released = reader->version,
                                        .is_examined = job_of(matcher, document) != NULL};
    bool is_concerned = false;
    for (size_t i = 0; i < writers.count; i++)
        is_concerned |= job_of(matcher, writers.items[i]->version.document) != NULL;
    if (!is_concerned && !subscription.is_examined)
        return;
    for (size_t i = 0; i < writers.count; i++) {
        struct writer writer = writer_of(matcher, writers.items[i], reader);
        if (!is_listed(matcher, listed, &subscription, &writer))
            PUSH(arena, &subscription.writers, writer);
    }
    if (writers.count > 0 && subscription.writers.count == 0)
        return;
    if (subscription.is_examined)
        subscription.released = job_of(matcher, document)->former;
    else if (document->outline.is_broken)
        run_notice(matcher->run, "the reader %s does not parse, so it was not checked",
                   document->name);
    PUSH(arena, &matcher->plan->subscriptions, subscription);
}

/* The readers that a subject leaves without events when it ends. */
static void add_orphans(struct matcher *matcher, const struct writers *ended,
                        const struct member *reader, struct arena *scratch)
{
    member_list writers = writers_of(scratch, ended, reader);
    for (size_t i = 0; i < writers.count; i++) {
        struct job *job = table_get_pair(&matcher->jobs, writers.items[i], NULL);
        PUSH(matcher->run->arena, &job->orphans, reader->version.document->consumer);
    }
}

static struct writers ended_writers(struct matcher *matcher)
{
    struct arena *arena = matcher->run->arena;
    struct writers ended = {0};
    for (size_t i = 0; matcher->planner && i < matcher->plan->jobs.count; i++) {
        struct job *job = &matcher->plan->jobs.items[i];
        for (size_t j = 0; j < job->endings.count; j++) {
            struct ending ending = job->endings.items[j];
            member_list members =
                members_of(arena, matcher->planner->before.state, ending.version.document);
            for (size_t k = 0; k < members.count; k++) {
                if (ending.name && !text_equal(ending.name, members.items[k]->name))
                    continue;
                *table_slot_pair(arena, &matcher->jobs, members.items[k], NULL) = job;
                writers_add(arena, &ended, (member_list){&members.items[k], 1, 1});
            }
        }
    }
    return ended;
}

static bool has_readers(const struct snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->documents.count; i++)
        if (is_reader(snapshot->documents.items[i]))
            return true;
    return false;
}

static void match_readers(struct matcher *matcher)
{
    bool has_any = has_readers(matcher->ours.snapshot);
    for (size_t i = 0; i < matcher->sources.count; i++)
        has_any |= has_readers(matcher->sources.items[i].state.snapshot);
    if (!has_any || matcher->plan->jobs.count == 0)
        return;
    for (size_t i = 0; i < matcher->plan->jobs.count; i++)
        *table_slot_pair(matcher->run->arena, &matcher->jobs, matcher->plan->jobs.items[i].document,
                         NULL) = &matcher->plan->jobs.items[i];
    add_writers(matcher);
    struct writers ended = ended_writers(matcher);
    struct table listed = {0};
    struct arena scratch = {0};
    for (size_t i = 0; i <= matcher->sources.count; i++) {
        const struct side *source = i > 0 ? &matcher->sources.items[i - 1] : NULL;
        struct state state = source ? source->state : matcher->ours;
        for (size_t j = 0; j < state.snapshot->documents.count; j++) {
            const struct document *document = state.snapshot->documents.items[j];
            member_list readers = is_repeat(matcher, source, document)
                                      ? (member_list){0}
                                      : reader_members(&scratch, state, document);
            for (size_t k = 0; k < readers.count; k++) {
                add_subscription(matcher, readers.items[k],
                                 writers_of(&scratch, &matcher->writers, readers.items[k]),
                                 &listed);
                if (ended.by_topic.count + ended.by_name.count > 0)
                    add_orphans(matcher, &ended, readers.items[k], &scratch);
            }
            arena_clear(&scratch);
        }
    }
    arena_free(&scratch);
    matcher->plan->subscribed = matcher->ours.snapshot;
}

static document_list examined_documents(struct arena *arena, const struct plan *plan)
{
    document_list documents = {0};
    for (size_t i = 0; i < plan->jobs.count; i++)
        PUSH(arena, &documents, plan->jobs.items[i].document);
    return documents;
}

bool add_linted_readers(struct workspace *workspace, const string_list *operands, struct plan *plan,
                        struct error *error)
{
    struct run *run = workspace->run;
    struct matcher matcher = {
        .run = run, .plan = plan, .ours = {.snapshot = plan->snapshot, .top = run->folder}};
    document_list examined = examined_documents(run->arena, plan);
    if (!sources_load(workspace, &examined, &matcher.sources, error) ||
        !sources_load_rest(workspace, &examined, operands, &matcher.sources, error))
        return false;
    match_readers(&matcher);
    return true;
}

void take_olds_as_writers(struct run *run, struct plan *plan)
{
    struct job *job = &plan->jobs.items[0];
    struct subscription subscription = {.reader = {plan->snapshot, job->document},
                                        .is_examined = true};
    for (size_t i = 0; i < job->olds.count; i++) {
        const struct document *old = job->olds.items[i].document;
        if (config_consumer(run->arena, job->document->policy->config, old->path, ""))
            run_notice(run, "%s is a reader, so it was not compared with %s, which is one too",
                       job->document->name, old->name);
        else
            PUSH(run->arena, &subscription.writers, (struct writer){.version = job->olds.items[i]});
    }
    job->olds.count = 0;
    job->is_unpaired = true;
    plan->subscribed = plan->snapshot;
    if (subscription.writers.count > 0)
        PUSH(run->arena, &plan->subscriptions, subscription);
}

/* ---- The readers that a change touches. */

/* By their texts, and by their files' names. */
static struct table vacated_files(struct arena *arena, const struct planner *planner)
{
    struct state before = planner->before.state;
    struct table vacated = {0};
    for (size_t i = 0; i < before.snapshot->documents.count; i++) {
        const struct document *old = before.snapshot->documents.items[i];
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
    if (!old)
        old = table_get(vacated, reader->text.data);
    return old ? old
               : table_get(vacated,
                           arena_printf(arena, "%s/%s", reader->consumer, path_name(reader->path)));
}

static void add_reader_jobs(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    const document_list *documents = &planner->plan->snapshot->documents;
    struct table vacated = vacated_files(arena, planner);
    struct table judged = {0};
    for (size_t i = 0; i < documents->count; i++) {
        const struct document *reader = documents->items[i];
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
                              .ours = planner->after.state,
                              .planner = planner};
    if (has_readers(matcher.ours.snapshot))
        add_reader_jobs(planner);
    document_list examined = examined_documents(planner->run->arena, planner->plan);
    if (!sources_load(planner->after.workspace, &examined, &matcher.sources, planner->error))
        return false;
    match_readers(&matcher);
    return true;
}
