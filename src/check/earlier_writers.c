/* Under "transitive", a reader must also read the earlier versions of its writers. Each state has
 * them in the history of its own repository, or in its registry. */
#include "check/planner.h"

#include "store/registry/registry.h"

static void add_earlier(struct arena *arena, struct subscription *subscription,
                        const struct writer *latest, struct predecessor old)
{
    struct writer writer = {.version = old.version, .roots = latest->roots, .is_earlier = true};
    if (old.roots.old_name)
        writer.roots.old_name = old.roots.old_name;
    PUSH(arena, &subscription->writers, writer);
}

/* A subject's level is for its producers, and has no say in this. */
void add_earlier_registered_writers(struct run *run, struct plan *plan)
{
    FOR_EACH_AT (struct subscription *subscription, plan->subscriptions) {
        const struct policy *policy = subscription->reader.document->policy;
        if (!subscription->is_examined || policy->transitive_days == 0)
            continue;
        FOR_EACH (struct writer writer, subscription->writers) {
            struct registered *latest = writer.version.document->file->registered;
            if (!latest || writer.is_earlier)
                continue;
            registry_read_earlier(latest->registry, (registered_list){&latest, 1, 1});
            version_list olds = registered_earlier(run, latest, policy);
            FOR_EACH (struct version old, olds)
                add_earlier(run->arena, subscription, &writer,
                            (struct predecessor){.version = old});
        }
    }
}

/* The way from one writer of a subscription into the past. */
struct request {
    struct subscription *subscription;
    struct writer writer;
    int64_t since;
    struct predecessor start; /* what the past's own state has of the writer */
    const struct trace *trace;
};

typedef VECTOR(struct request) request_list;

static request_list requests_of(struct run *run, struct plan *plan, const struct snapshot *snapshot)
{
    request_list requests = {0};
    FOR_EACH_AT (struct subscription *subscription, plan->subscriptions) {
        int32_t own = subscription->reader.document->policy->transitive_days;
        FOR_EACH (struct writer writer, subscription->writers) {
            int32_t days = writer.version.document->policy->transitive_days;
            days = own > days ? own : days;
            if (subscription->is_examined && days > 0 && writer.version.snapshot == snapshot &&
                !writer.is_earlier && !writer.version.document->file->registered)
                PUSH(run->arena, &requests,
                     (struct request){subscription, writer, .since = window_start(run, days)});
        }
    }
    return requests;
}

static predecessor_list starts_of(struct arena *arena, const struct writer *writer,
                                  const struct snapshot *past, bool is_baseline)
{
    if (is_baseline && writer->is_examined)
        return writer->released;
    predecessor_list starts = {0};
    const struct document *old = snapshot_find(past, writer->version.document->path);
    if (old && !is_reader(old))
        PUSH(arena, &starts, (struct predecessor){{past, old}, writer->roots});
    return starts;
}

/* Many readers share a writer, and so its trace. */
static struct trace *trace_for(struct arena *arena, const struct request *request,
                               struct table *known, trace_list *traces)
{
    const struct document *old = request->start.version.document;
    const char *name =
        old->outline.is_type_set || old->outline.is_list ? request->start.roots.old_name : NULL;
    const char *key = arena_printf(arena, "%s\n%s", old->path, name ? name : "");
    struct trace *trace = TABLE_ENSURE(arena, known, key, struct trace);
    if (!trace->document) {
        *trace = (struct trace){.document = old,
                                .start.schema = {request->start.version, {name, name}},
                                .since = INT64_MAX};
        PUSH(arena, traces, trace);
    }
    trace->since = request->since < trace->since ? request->since : trace->since;
    return trace;
}

static void walk_back(const struct side *past, const trace_list *traces)
{
    struct run *run = past->workspace->run;
    int64_t since = INT64_MAX;
    FOR_EACH (const struct trace *trace, *traces)
        since = trace->since < since ? trace->since : since;
    if (!past->commit || traces->count == 0)
        return;
    const char *limit =
        since > 0 ? arena_printf(run->arena, "--max-age=%lld", (long long)since) : "";
    int64_t cut_at = history_trace(*past, traces, limit);
    if (cut_at == 0 || cut_at < since)
        return;
    RUN_FAIL(run, "\"transitive\" needs the writers' history, and the clone in %s is shallow",
             run->git.root);
    RUN_HELP(run, "run `git fetch --unshallow origin` there");
}

static void follow_requests(request_list requests, const struct side *past, bool is_baseline)
{
    struct arena *arena = past->workspace->run->arena;
    struct table known = {0};
    trace_list traces = {0};
    request_list started = {0};
    FOR_EACH (struct request request, requests) {
        predecessor_list starts =
            starts_of(arena, &request.writer, past->state.snapshot, is_baseline);
        FOR_EACH (struct predecessor start, starts) {
            request.start = start;
            request.trace = trace_for(arena, &request, &known, &traces);
            PUSH(arena, &started, request);
        }
    }
    walk_back(past, &traces);
    FOR_EACH (struct request request, started) {
        const struct writer *writer = &request.writer;
        if (writer->is_examined ||
            !is_same_text(request.start.version.document->text, writer->version.document->text))
            add_earlier(arena, request.subscription, writer, request.start);
        FOR_EACH (struct earlier earlier, request.trace->found)
            if (earlier.replaced_at >= request.since)
                add_earlier(arena, request.subscription, writer, earlier.schema);
    }
}

void add_earlier_writers(struct plan *plan, const struct side *side, const struct side *baseline)
{
    struct run *run = side->workspace->run;
    request_list requests = requests_of(run, plan, side->state.snapshot);
    struct side past = baseline ? *baseline : *side;
    if (requests.count == 0)
        return;
    if (!baseline && !side->commit)
        past = head_side(side);
    if (!past.commit && (!baseline || (baseline->origin && baseline->origin->folder)))
        run_notice(run, "%s has no history, so \"transitive\" found no earlier writers there",
                   past.origin ? past.origin->label : side->state.top);
    follow_requests(requests, &past, baseline != NULL);
}
