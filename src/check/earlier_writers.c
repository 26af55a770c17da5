/* Under "transitive", a reader must also read the earlier versions of its writers. Each state has
 * them in the history of its own repository. */
#include "check/readers.h"

#include "os/path.h"

/* The way from one writer of a subscription into the past. */
struct request {
    struct subscription *subscription;
    struct writer writer;
    int64_t since;
};

typedef VECTOR(struct request) request_list;

static request_list requests_of(struct run *run, struct plan *plan, const struct snapshot *snapshot)
{
    request_list requests = {0};
    FOR_EACH_AT (struct subscription *subscription, plan->subscriptions) {
        for (size_t j = 0; subscription->is_examined && j < subscription->writers.count; j++) {
            struct writer writer = subscription->writers.items[j];
            int32_t own = subscription->reader.document->policy->transitive_days;
            int32_t days = writer.version.document->policy->transitive_days;
            days = own > days ? own : days;
            if (days > 0 && writer.version.snapshot == snapshot && !writer.is_earlier &&
                !writer.version.document->file->registered)
                PUSH(run->arena, &requests,
                     (struct request){subscription, writer, window_start(run, days)});
        }
    }
    return requests;
}

static void add_earlier(struct arena *arena, const struct request *request, struct predecessor old)
{
    struct writer writer = {.version = old.version, .roots = request->writer.roots};
    if (old.roots.old_name)
        writer.roots.old_name = old.roots.old_name;
    writer.is_earlier = true;
    PUSH(arena, &writer.released, (struct predecessor){writer.version, writer.roots});
    PUSH(arena, &request->subscription->writers, writer);
}

/* What the past's own state has of the writer. */
static predecessor_list starts_of(struct arena *arena, const struct request *request,
                                  const struct side *past, bool is_baseline)
{
    const struct writer *writer = &request->writer;
    if (is_baseline && writer->is_examined)
        return writer->released;
    predecessor_list starts = {0};
    const struct document *old =
        snapshot_find(past->state.snapshot, writer->version.document->path);
    if (old && !is_reader(old))
        PUSH(arena, &starts, (struct predecessor){{past->state.snapshot, old}, writer->roots});
    return starts;
}

/* Many readers share a writer, and so its trace. */
static struct trace *trace_from(struct arena *arena, struct table *known, trace_list *traces,
                                struct predecessor start)
{
    const struct outline *outline = &start.version.document->outline;
    const char *name = outline->is_type_set || outline->is_list ? start.roots.old_name : NULL;
    struct trace *trace = TABLE_ENSURE(
        arena, known, arena_printf(arena, "%s\n%s", start.version.document->path, name ? name : ""),
        struct trace);
    if (!trace->document) {
        *trace = (struct trace){.document = start.version.document,
                                .start.schema = {start.version, {name, name}},
                                .since = INT64_MAX};
        PUSH(arena, traces, trace);
    }
    return trace;
}

static bool walk_back(const struct side *past, const trace_list *traces, struct error *error)
{
    struct run *run = past->workspace->run;
    int64_t since = INT64_MAX;
    int64_t cut_at = 0;
    FOR_EACH (struct trace *trace, *traces)
        since = trace->since < since ? trace->since : since;
    if (!past->commit || traces->count == 0)
        return true;
    const char *limit =
        since > 0 ? arena_printf(run->arena, "--max-age=%lld", (long long)since) : "";
    if (!history_trace(*past, traces, limit, &cut_at, error))
        return false;
    if (cut_at == 0 || cut_at < since)
        return true;
    error_set(error, "\"transitive\" needs the writers' history, and the clone in %s is shallow",
              run->git.root);
    return FAIL_HELP(error, "run `git fetch --unshallow origin` there");
}

static bool follow_requests(const request_list *requests, const struct side *past, bool is_baseline,
                            struct error *error)
{
    struct arena *arena = past->workspace->run->arena;
    struct table known = {0};
    trace_list traces = {0};
    FOR_EACH_AT (const struct request *request, *requests) {
        predecessor_list starts = starts_of(arena, request, past, is_baseline);
        FOR_EACH_AT (const struct predecessor *start, starts) {
            struct trace *trace = trace_from(arena, &known, &traces, *start);
            if (request->since < trace->since)
                trace->since = request->since;
        }
    }
    if (!walk_back(past, &traces, error))
        return false;
    FOR_EACH_AT (const struct request *request, *requests) {
        predecessor_list starts = starts_of(arena, request, past, is_baseline);
        FOR_EACH_AT (const struct predecessor *start, starts) {
            const struct trace *trace = trace_from(arena, &known, &traces, *start);
            if (request->writer.is_examined ||
                !is_same_text(start->version.document->text,
                              request->writer.version.document->text))
                add_earlier(arena, request, *start);
            FOR_EACH_AT (const struct earlier *earlier, trace->found)
                if (earlier->replaced_at >= request->since)
                    add_earlier(arena, request, earlier->schema);
        }
    }
    return true;
}

bool add_earlier_writers(struct plan *plan, const struct side *side, const struct side *baseline,
                         struct error *error)
{
    struct run *run = side->workspace->run;
    request_list requests = requests_of(run, plan, side->state.snapshot);
    struct side past = baseline ? *baseline : *side;
    if (requests.count == 0)
        return true;
    if (!baseline && !side->commit && !source_load_head(side, &past, error))
        return false;
    if (!past.commit && (!baseline || (baseline->origin && baseline->origin->folder)))
        run_notice(run, "%s has no history, so \"transitive\" found no earlier writers there",
                   past.origin ? past.origin->label : side->state.top);
    return follow_requests(&requests, &past, baseline != NULL, error);
}
