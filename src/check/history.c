/* Follows schemas back through the baseline's history, across moves and deletions. */
#include "check/tracer.h"

#include "check/untraced.h"
#include "subject/marks.h"

enum {
    SECONDS_PER_DAY = 24 * 60 * 60,
    COMMITS_SEARCHED = 1000 /* for a field's name, without "transitive" */
};

time_t window_start(const struct job *job)
{
    int32_t days = job->document->policy->transitive_days;
    return days == 0 || days == ALL_HISTORY ? 0 : time(NULL) - (time_t)days * SECONDS_PER_DAY;
}

static void watch(struct tracer *tracer, struct lineage *lineage, const char *path)
{
    struct arena *arena = tracer->planner->run->arena;
    lineage_list *watchers = TABLE_ENSURE(arena, &tracer->watchers, path, lineage_list);
    if (table_add_pair(arena, &tracer->watched, watchers, lineage))
        PUSH(arena, watchers, lineage);
}

static void add_version(struct tracer *tracer, struct lineage *lineage, struct version version)
{
    struct arena *arena = tracer->planner->run->arena;
    struct job *job = lineage->job;
    bool is_host = lineage->kinship == KIN_HOST;
    if (lineage->kinship == KIN_SIBLING && !may_be_versions(arena, version.document, job->document))
        return;
    if (tracer->is_transitive && lineage->kinship != KIN_SIBLING && !lineage->is_inline) {
        PUSH(arena, &job->olds, version);
        PUSH(arena, &job->successors, lineage->successor);
        lineage->successor = job->olds.count - 1;
    }
    version_list *past = is_host ? &job->hosts_past : &job->past;
    if (job->wants_past)
        PUSH(arena, past, version);
}

/* When one large file was split, most of its versions differ only in other jobs' types. So each is
 * parsed once for all the jobs, to tell what it had of theirs, and which other files it drew on. */
static bool digest_hosted(struct tracer *tracer, const struct job *job, struct version version,
                          uint64_t *digest)
{
    const struct document *host = version.document;
    void **slot = table_slot_pair(&tracer->scratch, &tracer->hosts, host->file, NULL);
    if (!*slot)
        *slot = document_parse(&tracer->scratch, host, tracer->planner->error);
    const struct schema *schema = *slot;
    *digest = HASH_START;
    for (size_t i = 1; i < version.snapshot->documents.count; i++)
        *digest = hash_number(*digest, (uintptr_t)version.snapshot->documents.items[i]->file);
    for (size_t i = 0; schema && i < job->document->outline.defines.count; i++) {
        const struct type *type =
            table_get(&schema->by_name, job->document->outline.defines.items[i]);
        *digest = hash_number(*digest, type ? definition_digest(type) : 0);
    }
    return schema != NULL;
}

/* Gives the job the version from before the commit at hand. It has the baseline's already. */
static bool take_version(struct tracer *tracer, struct lineage *lineage)
{
    struct version version;
    if (!timeline_version(&tracer->timeline, lineage->path, &version))
        return false;
    lineage->closure = version.snapshot;
    watch(tracer, lineage, lineage->path);
    uint64_t last_digest = lineage->digest;
    lineage->digest = 0;
    if (!version.document)
        return true;
    for (size_t i = 0; i < version.snapshot->documents.count; i++) {
        watch(tracer, lineage, version.snapshot->documents.items[i]->path);
        if (tracer->is_transitive)
            notice_untraced_file(tracer->planner, version.snapshot->documents.items[i]->file);
    }
    if (lineage->kinship == KIN_HOST) {
        if (!digest_hosted(tracer, lineage->job, version, &lineage->digest))
            return false;
        lineage->is_inline |= !can_compare_types(lineage->job->document, version.document);
        if (lineage->digest == last_digest)
            return true;
    }
    if (tracer->commit)
        add_version(tracer, lineage, version);
    return true;
}

bool follow(struct tracer *tracer, struct lineage start)
{
    struct arena *arena = tracer->planner->run->arena;
    struct table *by_path =
        TABLE_ENSURE_PAIR(arena, &tracer->by_job, start.job, NULL, struct table);
    void **slot = table_slot(arena, by_path, start.path);
    const struct lineage *known = *slot;
    if (known && text_equal(known->path, start.path) &&
        (known->kinship == KIN_SELF || known->kinship == start.kinship))
        return true;
    struct lineage *lineage = *slot = NEW(arena, struct lineage);
    *lineage = start;
    lineage->digest = 0;
    lineage->last_step = tracer->commit;
    return take_version(tracer, lineage);
}

static bool step_back(struct tracer *tracer, struct lineage *lineage, const char *changed)
{
    const struct commit *commit = tracer->commit;
    if (!lineage->path || lineage->last_step == commit ||
        !(text_equal(changed, lineage->path) ||
          (lineage->closure && snapshot_find(lineage->closure, changed))))
        return true;
    lineage->last_step = commit;
    if (commit->date < window_start(lineage->job)) {
        lineage->path = NULL;
        return true;
    }
    if (tracer->is_transitive)
        notice_untraced_merge(tracer->planner, commit);
    const struct file_change *own = table_get(&tracer->timeline.overlay, lineage->path);
    const file_change_list *changes = &commit->changes;
    bool is_own = own && own >= changes->items && own < changes->items + changes->count;
    return (!is_own || follow_change(tracer, lineage, own)) &&
           (!lineage->path || take_version(tracer, lineage));
}

static bool undo_commit(struct tracer *tracer, const struct commit *commit)
{
    timeline_undo(&tracer->timeline, &commit->changes);
    tracer->commit = commit;
    arena_clear(&tracer->scratch);
    tracer->moves = tracer->homes = tracer->hosts = (struct table){0};
    tracer->knows_moves = tracer->knows_homes = false;
    for (size_t i = 0; i < commit->changes.count; i++) {
        const char *path = commit->changes.items[i].path;
        const lineage_list *watchers = table_get(&tracer->watchers, path);
        for (size_t j = 0; watchers && j < watchers->count; j++)
            if (!step_back(tracer, watchers->items[j], path))
                return false;
    }
    for (size_t i = 0; i < commit->config_changes.count; i++)
        if (!follow_topics(tracer, commit->config_changes.items[i].before))
            return false;
    return true;
}

/* Reading them one by one would wait for git each time, and in a partial clone for the network. */
static bool read_watched(struct tracer *tracer, const commit_list *commits)
{
    file_list files = {0};
    for (size_t i = 0; i < commits->count; i++) {
        for (size_t j = 0; j < commits->items[i].changes.count; j++) {
            struct file_change change = commits->items[i].changes.items[j];
            if (change.before && change.before->kind == FILE_REGULAR &&
                table_get(&tracer->watchers, change.path))
                PUSH(tracer->planner->run->arena, &files, change.before);
        }
    }
    return documents_read(tracer->planner->old_workspace, &files, tracer->planner->error);
}

/* An option of git log that ends it where the last lineage does. */
static const char *limit_of(const struct tracer *tracer)
{
    struct arena *arena = tracer->planner->run->arena;
    if (!tracer->is_transitive)
        return arena_printf(arena, "--max-count=%d", COMMITS_SEARCHED);
    return tracer->since > 0 ? arena_printf(arena, "--max-age=%lld", (long long)tracer->since) : "";
}

/* Such a clone would fetch the folders of each commit one by one. */
static bool is_treeless(struct git *git)
{
    struct git_output output;
    struct error unused;
    return git->is_partial &&
           git_run(git, "config --get-regexp ^remote[.].*[.]partialclonefilter$ tree:", &output,
                   &unused);
}

static bool check_depth(const struct tracer *tracer, const commit_list *commits)
{
    struct planner *planner = tracer->planner;
    if (!planner->run->git.is_shallow || commits->count == 0 ||
        *commits->items[commits->count - 1].parent)
        return true;
    if (!tracer->is_transitive)
        return FAIL(planner->error, "this clone is shallow");
    error_set(planner->error, "--transitive needs %s history, and this clone is shallow",
              *limit_of(tracer) ? "more" : "the whole");
    return FAIL_HELP(planner->error, "run `git fetch --unshallow origin`");
}

static time_t earliest_start(const job_list *jobs)
{
    time_t since = window_start(jobs->items[0]);
    for (size_t i = 1; i < jobs->count; i++)
        since = window_start(jobs->items[i]) < since ? window_start(jobs->items[i]) : since;
    return since;
}

bool add_history(struct planner *planner, const job_list *jobs)
{
    if (jobs->count == 0)
        return true;
    commit_list commits = {0};
    struct tracer tracer = {.planner = planner,
                            .is_transitive = jobs->items[0]->document->policy->transitive_days > 0,
                            .since = earliest_start(jobs),
                            .timeline = {.planner = planner},
                            .retired = {.planner = planner, .commits = &commits}};
    if (!tracer.is_transitive && is_treeless(&planner->run->git))
        return FAIL(planner->error, "this clone lacks the trees of earlier commits");
    bool done = revision_history(planner->run, planner->baseline.commit, limit_of(&tracer),
                                 &commits, planner->error);
    for (size_t i = 0; done && i < jobs->count; i++)
        done = follow_job(&tracer, jobs->items[i]);
    done = done && read_watched(&tracer, &commits);
    for (size_t i = 0; done && i < commits.count; i++)
        done = undo_commit(&tracer, &commits.items[i]);
    arena_free(&tracer.scratch);
    return done && check_depth(&tracer, &commits);
}
