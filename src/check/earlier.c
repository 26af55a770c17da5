/* Gives jobs the versions that only the baseline's history has: the last one of a subject that
 * comes back, the last readable one, and those that "transitive" and a reused field's name ask for.
 */
#include "check/planner.h"

#include "check/examiner.h"
#include "os/path.h"

enum {
    SECONDS_PER_DAY = 24 * 60 * 60,
    COMMITS_SEARCHED = 1000 /* for a field's name, without "transitive" */
};

/* How far back a job has to look. */
enum reach {
    REACH_RECENT,
    REACH_WINDOW,
    REACH_ALL,
    REACH_COUNT
};

int64_t window_start(const struct run *run, int32_t days)
{
    return days == 0 || days == ALL_HISTORY ? 0 : run->now - ((int64_t)days * SECONDS_PER_DAY);
}

static int64_t window_of(const struct planner *planner, const struct job *job)
{
    return window_start(planner->run, job->document->policy->transitive_days);
}

/* REACH_COUNT for no look at all. */
static enum reach reach_of(const struct inquiry *inquiry)
{
    const struct job *job = inquiry->job;
    int32_t days = job->document->policy->transitive_days;
    FOR_EACH (struct member *beginning, job->beginnings)
        if (may_come_back(beginning))
            return REACH_ALL;
    if (inquiry->lacks_old || days == ALL_HISTORY)
        return REACH_ALL;
    return days > 0 ? REACH_WINDOW : inquiry->adds_field ? REACH_RECENT : REACH_COUNT;
}

static void add_trace(struct planner *planner, struct inquiry *inquiry, struct trace wanted,
                      trace_list *all)
{
    struct arena *arena = planner->run->arena;
    struct trace *trace = NEW(arena, struct trace);
    *trace = wanted;
    trace->document = inquiry->job->document;
    trace->wants_hosts = inquiry->adds_field;
    trace->since = reach_of(inquiry) == REACH_WINDOW ? window_of(planner, inquiry->job) : 0;
    PUSH(arena, &inquiry->traces, trace);
    if (wanted.beginning || wanted.start.schema.version.document)
        PUSH(arena, all, trace);
}

static void add_traces(struct planner *planner, struct inquiry *inquiry, trace_list *all)
{
    const struct job *job = inquiry->job;
    inquiry->old_count = job->olds.count;
    for (size_t i = 0; i < job->olds.count; i++) {
        struct trace trace = {.start.schema = {job->olds.items[i], job->links.items[i].roots}};
        /* A version that is added together with the next one has no past. */
        if (job->olds.items[i].snapshot != planner->before.state.snapshot)
            trace.start.schema.version.document = NULL;
        add_trace(planner, inquiry, trace, all);
    }
    FOR_EACH (struct member *beginning, job->beginnings)
        if (may_come_back(beginning))
            add_trace(planner, inquiry, (struct trace){.beginning = beginning}, all);
    for (size_t i = 0; inquiry->adds_field && i < job->hosts.count + job->rivals.count; i++) {
        struct version host = i < job->hosts.count
                                  ? job->hosts.items[i]
                                  : job->rivals.items[i - job->hosts.count].version;
        if (host.snapshot == planner->before.state.snapshot)
            add_trace(planner, inquiry,
                      (struct trace){.start = {.schema.version = host, .is_host = true}}, all);
    }
}

/* The index of the latest version of the trace that can be read; its count if there is none. */
static size_t last_readable(struct planner *planner, const struct trace *trace)
{
    struct arena scratch = {0};
    const struct schema *schema =
        version_load(&scratch, (struct version){planner->plan->snapshot, trace->document});
    size_t index = 0;
    for (; index < trace->found.count; index++) {
        const struct earlier *earlier = &trace->found.items[index];
        const struct schema *old = version_load(&scratch, earlier->schema.version);
        if (!earlier->is_host && !find_flaw(&scratch, old, schema).flaw)
            break;
    }
    arena_free(&scratch);
    return index;
}

/* `released` is the index of the old version that the trace started from. */
static void take_found(struct planner *planner, const struct inquiry *inquiry,
                       const struct trace *trace, size_t released)
{
    struct job *job = inquiry->job;
    bool is_transitive = job->document->policy->transitive_days > 0;
    int64_t since = window_of(planner, job);
    size_t stand_in = trace->found.count;
    if (trace->beginning || (inquiry->lacks_old && !trace->start.is_host))
        stand_in = last_readable(planner, trace);
    job->has_stand_in |= stand_in < trace->found.count;
    for (size_t i = 0; i < trace->found.count; i++) {
        struct earlier earlier = trace->found.items[i];
        bool is_recent = earlier.replaced_at >= since;
        if (i == stand_in || earlier.is_last) {
            released = job->olds.count;
            job_add_old(planner, job, earlier.schema, released);
        } else if (is_transitive && is_recent && !earlier.is_host && released < job->olds.count) {
            job_add_old(planner, job, earlier.schema, released);
        } else if (inquiry->adds_field && is_recent) {
            job_add_rival(
                planner, job,
                (struct rival){.version = earlier.schema.version,
                               .is_host = earlier.is_host || earlier.schema.roots.old_name});
        }
    }
}

/* ---- Deletions that an accepted file records. */

struct record {
    const struct acceptance *entry;
    const char *path;
};

typedef VECTOR(struct record) record_list;

/* A subject may come back under another configuration, so every accepted file counts. */
static record_list recorded_deletions(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    struct workspace *workspace = planner->before.workspace;
    FOR_EACH (const struct file *file, planner->before.origin->files) {
        if (!text_equal(path_name(file->path), ACCEPTED_NAME))
            continue;
        struct error unused;
        struct error *own = run_divert(planner->run, &unused);
        workspace_policy(workspace, file->path);
        planner->run->error = own;
    }
    record_list records = {0};
    FOR_EACH (const struct accepted *accepted, workspace->accepted)
        FOR_EACH_AT (const struct acceptance *entry, accepted->entries)
            if (text_equal(entry->rule, "schema-deleted"))
                PUSH(arena, &records,
                     (struct record){entry, path_resolve(arena, accepted->folder, entry->file)});
    return records;
}

/* The entry's "path" has the topics and full names that ended, and only a topic's has a hyphen.
 * `names` are those that the member continues. */
static bool is_deletion_of(struct arena *arena, struct record record, const struct member *member,
                           string_list names)
{
    string_list ended = text_split(arena, record.entry->path, ' ');
    if (member->topic.name && strchr(record.entry->path, '-')) {
        bool is_own_topic = string_list_has(&ended, member_topic(arena, member));
        if (!is_own_topic || is_whole_topic(member))
            return is_own_topic;
    }
    const struct document *document = member->version.document;
    FOR_EACH (const char *name, names)
        if (name && string_list_has(&ended, name))
            return true;
    return text_equal(record.path, document->path) && document->outline.roots.count <= 1;
}

/* Whether the trace's subject ended where the history does not reach. A deletion that a whole
 * history has is in reach, and was of another subject if nothing was found. */
static bool has_unseen_deletion(record_list records, const struct trace *trace)
{
    struct arena scratch = {0};
    bool is_recorded = false;
    string_list names = {0};
    FOR_EACH (struct record record, records) {
        if (trace->is_complete && table_get(&trace->changed_paths, record.path))
            continue;
        if (names.count == 0)
            names = member_names(&scratch, trace->beginning);
        is_recorded |= is_deletion_of(&scratch, record, trace->beginning, names);
    }
    arena_free(&scratch);
    return is_recorded;
}

/* ---- The walks. */

/* Such a clone would fetch the folders of each commit one by one. */
static bool is_treeless(struct git *git)
{
    return git->is_partial &&
           git_try(git, "config --get-regexp ^remote[.].*[.]partialclonefilter$ tree:").count > 0;
}

static bool seeks_field_names(const trace_list *traces)
{
    FOR_EACH (struct trace *trace, *traces)
        if (trace->wants_hosts && !trace->beginning)
            return true;
    return false;
}

/* `since` is where the longest window starts; INT64_MAX if no job is transitive. Without the
 * history, such a job cannot be checked. What the others lack is told of each trace. */
static void walk_history(struct planner *planner, enum reach reach, const trace_list *traces,
                         int64_t since)
{
    struct run *run = planner->run;
    const char *limit = reach == REACH_ALL ? ""
                        : reach == REACH_WINDOW
                            ? arena_printf(run->arena, "--max-age=%lld", (long long)since)
                            : arena_printf(run->arena, "--max-count=%d", COMMITS_SEARCHED);
    bool is_needed = since != INT64_MAX;
    struct error obstacle = {0};
    int64_t cut_at = 0;
    if (!is_needed && is_treeless(&run->git)) {
        error_set(&obstacle, "this clone lacks the trees of earlier commits");
    } else if (is_needed || reach == REACH_ALL) {
        cut_at = history_trace(planner->before, traces, limit);
    } else {
        struct error *own = run_divert(run, &obstacle);
        cut_at = history_trace(planner->before, traces, limit);
        run->error = own;
    }
    if (cut_at != 0 && !is_needed) {
        error_set(&obstacle, "this clone is shallow");
    } else if (cut_at != 0 && cut_at >= since) {
        RUN_FAIL(run, "\"transitive\" needs %s history, and this clone is shallow",
                 since > 0 ? "more" : "the whole");
        RUN_HELP(run, "run `git fetch --unshallow origin`");
    }
    if (*obstacle.message && seeks_field_names(traces))
        run_notice(run, "earlier uses of the added fields' names may have been missed: %s",
                   obstacle.message);
}

static void add_history(struct planner *planner, inquiry_list *inquiries, enum reach reach)
{
    trace_list traces = {0};
    int64_t since = INT64_MAX;
    FOR_EACH_AT (struct inquiry *inquiry, *inquiries) {
        if (reach_of(inquiry) != reach)
            continue;
        add_traces(planner, inquiry, &traces);
        if (inquiry->job->document->policy->transitive_days > 0 &&
            window_of(planner, inquiry->job) < since)
            since = window_of(planner, inquiry->job);
    }
    if (traces.count == 0 || has_failed(planner->run))
        return;
    if (planner->before.commit)
        walk_history(planner, reach, &traces, since);
    else if (since != INT64_MAX && planner->before.origin->files.count > 0)
        run_notice(
            planner->run,
            "%s has no history that can be followed, so \"transitive\" found no earlier versions",
            planner->before.origin->folder ? "a folder" : "a part of the project");
}

static void take_history(struct planner *planner, const struct inquiry *inquiry,
                         record_list records)
{
    struct job *job = inquiry->job;
    for (size_t i = 0; i < inquiry->traces.count; i++) {
        const struct trace *trace = inquiry->traces.items[i];
        take_found(planner, inquiry, trace,
                   i < inquiry->old_count ? job->links.items[i].released : SIZE_MAX);
        if (trace->beginning)
            job->lacks_past |= trace->found.count == 0 && has_unseen_deletion(records, trace);
        if (job->lacks_past || (trace->start.schema.version.document && planner->before.commit))
            job->is_history_cut |= !trace->is_complete;
    }
}

void add_earlier_versions(struct planner *planner, inquiry_list *inquiries)
{
    for (enum reach reach = 0; reach < REACH_COUNT; reach++)
        add_history(planner, inquiries, reach);
    bool begins_subject = false;
    FOR_EACH_AT (const struct inquiry *inquiry, *inquiries)
        begins_subject |= inquiry->job->beginnings.count > 0;
    record_list records = begins_subject ? recorded_deletions(planner) : (record_list){0};
    FOR_EACH_AT (const struct inquiry *inquiry, *inquiries)
        take_history(planner, inquiry, records);
}

/* ---- Released files that do not parse. */

static bool has_text(const document_list *documents, struct bytes text)
{
    FOR_EACH (const struct document *document, *documents)
        if (is_same_text(document->text, text))
            return true;
    return false;
}

void replace_broken_olds(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    const struct snapshot *released = planner->before.state.snapshot;
    trace_list traces = {0};
    for (size_t i = 0; planner->before.commit && i < released->documents.count; i++) {
        const struct document *old = released->documents.items[i];
        if (!old->outline.is_broken || old->is_library ||
            has_text(&planner->after.state.snapshot->documents, old->text))
            continue;
        struct trace *trace = NEW(arena, struct trace);
        *trace = (struct trace){.document = old, .start.schema.version = {released, old}};
        PUSH(arena, &traces, trace);
    }
    if (traces.count > 0)
        history_trace(planner->before, &traces, "");
    document_list replacements = {0};
    FOR_EACH (const struct trace *trace, traces) {
        const struct document *last =
            trace->found.count > 0 ? trace->found.items[0].schema.version.document : NULL;
        if (last && !last->is_library && text_equal(last->path, trace->document->path))
            PUSH(arena, &replacements, last);
    }
    if (replacements.count > 0)
        planner->before.state.snapshot = snapshot_replace(arena, released, replacements);
}
