/* Gives jobs the versions that the baseline lacks: earlier ones, and those of other branches and
 * tenants. Most changes need none, and then cost no look at the history. */
#include "check/planner.h"

#include "check/examiner.h"
#include "os/path.h"
#include "store/git/git.h"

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

/* What one job needs. */
struct inquiry {
    struct job *job;
    bool adds_field, alters_field;
    bool lacks_old;    /* an old version cannot be read */
    trace_list traces; /* first one for each old version, in their order */
    size_t old_count;
};

typedef VECTOR(struct inquiry) inquiry_list;

static bool is_on(const struct job *job, const char *rule)
{
    struct level level = rule_level(rule_named(rule), job->document->policy);
    return level.severity != SEVERITY_OFF && level.is_selected && job->document->policy->mode != 0;
}

int64_t window_start(const struct run *run, int32_t days)
{
    return days == 0 || days == ALL_HISTORY ? 0 : run->now - ((int64_t)days * SECONDS_PER_DAY);
}

static int64_t window_of(const struct planner *planner, const struct job *job)
{
    return window_start(planner->run, job->document->policy->transitive_days);
}

static void add_hosts(struct planner *planner, struct arena *scratch, struct job *job)
{
    document_list hosts =
        hosts_of(scratch, planner->before.state, planner->after.state, job->document,
                 job->olds.count > 0 ? job->olds.items[0].document : NULL);
    for (size_t i = 0; i < hosts.count; i++)
        PUSH(planner->run->arena, &job->hosts,
             (struct version){planner->before.state.snapshot, hosts.items[i]});
}

static bool has_tenants(const struct policy *policy)
{
    return policy->options->multitenant || policy->config->multitenant.count > 0;
}

static bool inquire(struct planner *planner, struct arena *scratch, struct inquiry *inquiry)
{
    struct job *job = inquiry->job;
    if (job->kind == JOB_TOUCHED)
        add_hosts(planner, scratch, job);
    if (!planner->before.commit && !has_tenants(job->document->policy))
        return true;
    const struct schema *schema = version_load(
        scratch, (struct version){planner->plan->snapshot, job->document}, planner->error);
    const struct schema *nearest = NULL;
    for (size_t i = 0; schema && i < job->olds.count; i++) {
        const struct schema *old = load_old(scratch, job, i, planner->error);
        if (!old)
            return false;
        nearest = nearest ? nearest : old;
        inquiry->lacks_old |= !schema->source->is_invalid && find_flaw(scratch, old, schema).flaw;
    }
    if (!schema ||
        (nearest && is_same_text(job->olds.items[0].document->text, job->document->text)))
        return schema != NULL;
    struct field_news news;
    if (!list_field_news(scratch, job, schema, nearest, &news, planner->error))
        return false;
    inquiry->adds_field =
        news.added.count > 0 && planner->before.commit && is_on(job, "field-name-reused");
    inquiry->alters_field = news.altered.count > 0;
    return true;
}

static void add_rival(struct planner *planner, struct job *job, struct rival rival)
{
    PUSH(planner->run->arena, &job->rivals, rival);
}

static void add_old(struct planner *planner, struct job *job, struct predecessor old,
                    size_t released)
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
            documents->items[i]->is_library ? NULL : key_of(arena, state, documents->items[i]);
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
            add_old(planner, job, (struct predecessor){.version = version}, 0);
        else if (inquiry->adds_field)
            add_rival(planner, job, (struct rival){.version = version});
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
        for (size_t i = 0; i < files.count; i++) {
            const struct document *other = files.items[i];
            const char *tenant = tenancy_of(arena, other, &is_key).tenant;
            size_t up = path_distance(path, other->path).up;
            if (text_equal(tenant, own) || up > nearest)
                continue;
            nearest = up;
            if (pass > 0 && !is_same_text(other->text, job->document->text))
                add_rival(planner, job,
                          (struct rival){.version = {after.snapshot, other}, .tenant = tenant});
        }
    }
}

/* ---- Other released branches. */

/* Another commit, as what differs from the baseline. */
struct elsewhere {
    file_change_list changes;
    struct timeline timeline;
    struct state changed; /* its versions of those files; read on first use */
};

/* Its own files are named after `name`. */
static bool visit(struct planner *planner, const char *commit, const char *name,
                  struct elsewhere *elsewhere)
{
    struct raw_diff diff = {.command = arena_printf(planner->run->arena,
                                                    "diff-tree -r -z --no-renames %s %s --", commit,
                                                    planner->before.commit),
                            .old_prefix = name};
    *elsewhere =
        (struct elsewhere){.timeline = {.baseline = planner->before, .error = planner->error}};
    if (!text_equal(commit, planner->before.commit) &&
        !revision_diff(planner->run, diff, &elsewhere->changes, planner->error))
        return false;
    timeline_undo(&elsewhere->timeline, &elsewhere->changes);
    return true;
}

static bool read_changed(struct planner *planner, struct elsewhere *elsewhere)
{
    string_list paths = {0};
    for (size_t i = 0; !elsewhere->changed.snapshot && i < elsewhere->changes.count; i++)
        if (is_schema_path(elsewhere->changes.items[i].path))
            PUSH(planner->run->arena, &paths, elsewhere->changes.items[i].path);
    return elsewhere->changed.snapshot ||
           timeline_state(&elsewhere->timeline, planner->run->arena, &paths, &elsewhere->changed);
}

/* One branch, and the commit where this one parted from it. */
struct fork {
    const char *branch;
    struct elsewhere theirs, ancestor;
};

/* What that branch has made of the baseline's file at `path`, wherever it has moved its types. */
static bool add_branch_rivals(struct planner *planner, struct job *job, struct fork *fork,
                              const char *path, bool is_host)
{
    struct rival rival = {.branch = fork->branch, .is_host = is_host};
    if (!table_get(&fork->theirs.timeline.overlay, path))
        return true;
    if (!timeline_version(&fork->theirs.timeline, path, &rival.version) ||
        !timeline_version(&fork->ancestor.timeline, path, &rival.ancestor))
        return false;
    const struct document *theirs = rival.version.document;
    const struct document *released = snapshot_find(planner->before.state.snapshot, path);
    if (theirs)
        add_rival(planner, job, rival);
    if (!released || (theirs && theirs->outline.defines.count >= released->outline.defines.count))
        return true;
    if (!read_changed(planner, &fork->theirs))
        return false;
    /* Seen from the baseline, the files that took its types are those that would lose them. */
    document_list homes = hosts_of(planner->run->arena, fork->theirs.changed, planner->before.state,
                                   released, theirs);
    for (size_t i = 0; i < homes.count; i++)
        add_rival(planner, job,
                  (struct rival){{fork->theirs.changed.snapshot, homes.items[i]},
                                 true,
                                 fork->branch,
                                 rival.ancestor,
                                 NULL});
    return true;
}

static bool add_branch(struct planner *planner, const inquiry_list *inquiries, struct branch branch)
{
    const char *parting = NULL;
    struct fork fork = {.branch = branch.name};
    bool done =
        baseline_parting(planner->run, &planner->baseline, branch, &parting, planner->error) &&
        (!parting ||
         (visit(planner, branch.commit, branch.name, &fork.theirs) &&
          visit(planner, parting, git_abbreviate(planner->run->arena, parting), &fork.ancestor)));
    for (size_t i = 0; done && parting && i < inquiries->count; i++) {
        struct job *job = inquiries->items[i].job;
        const char *own = job->document->path;
        const char *old = job->olds.count > 0 ? job->olds.items[0].document->path : own;
        done = add_branch_rivals(planner, job, &fork, old, false) &&
               (text_equal(old, own) || add_branch_rivals(planner, job, &fork, own, false));
        for (size_t j = 0; done && j < job->hosts.count; j++)
            done = add_branch_rivals(planner, job, &fork, job->hosts.items[j].document->path, true);
    }
    return done;
}

/* Such a search only adds warnings, so one that fails is told of, and does not stop the check. */
static void excuse(struct planner *planner, const char *what)
{
    run_notice(planner->run, "%s: %s", what, planner->error->message);
    *planner->error = (struct error){0};
}

static void add_branches(struct planner *planner, const inquiry_list *inquiries)
{
    inquiry_list contested = {0};
    for (size_t i = 0; i < inquiries->count; i++)
        if (inquiries->items[i].alters_field && is_on(inquiries->items[i].job, "branch-conflict"))
            PUSH(planner->run->arena, &contested, inquiries->items[i]);
    for (size_t i = 0; contested.count > 0 && i < planner->baseline.rivals.count; i++)
        if (!add_branch(planner, &contested, planner->baseline.rivals.items[i]))
            excuse(planner, "other branches were not searched for conflicts");
}

/* ---- The history. */

/* A subject that continues another can only come back by its topic. */
static bool may_come_back(const struct member *beginning)
{
    return beginning->predecessors.count == 0 || beginning->topic.name;
}

/* REACH_COUNT for no look at all. */
static enum reach reach_of(const struct inquiry *inquiry)
{
    const struct job *job = inquiry->job;
    int32_t days = job->document->policy->transitive_days;
    for (size_t i = 0; i < job->beginnings.count; i++)
        if (may_come_back(job->beginnings.items[i]))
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
    for (size_t i = 0; i < job->beginnings.count; i++)
        if (may_come_back(job->beginnings.items[i]))
            add_trace(planner, inquiry, (struct trace){.beginning = job->beginnings.items[i]}, all);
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
    struct error unused;
    const struct schema *schema =
        version_load(&scratch, (struct version){planner->plan->snapshot, trace->document}, &unused);
    size_t index = 0;
    for (; schema && index < trace->found.count; index++) {
        const struct earlier *earlier = &trace->found.items[index];
        const struct schema *old = version_load(&scratch, earlier->schema.version, &unused);
        if (old && !earlier->is_host && !find_flaw(&scratch, old, schema).flaw)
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
            add_old(planner, job, earlier.schema, released);
        } else if (is_transitive && is_recent && !earlier.is_host && released < job->olds.count) {
            add_old(planner, job, earlier.schema, released);
        } else if (inquiry->adds_field && is_recent) {
            add_rival(planner, job,
                      (struct rival){.version = earlier.schema.version,
                                     .is_host = earlier.is_host || earlier.schema.roots.old_name});
        }
    }
}

/* An entry does not name the subject. Its file's path may have the topic, and its fingerprint has
 * the root's name. */
static bool records_deletion(struct arena *arena, const struct accepted *accepted,
                             const struct acceptance *entry, const struct member *member)
{
    if (!text_equal(entry->rule, "schema-deleted"))
        return false;
    const char *path = path_resolve(arena, accepted->folder, entry->file);
    struct member deleted = {.topic = topic_find(arena, member->version.document->policy->config,
                                                 (struct topic_clues){.path = path})};
    struct finding finding = {.rule_id = entry->rule,
                              .place.path = path,
                              .identity = identity_of(member->name, NULL, NULL)};
    return !are_other_topics(&deleted, member) &&
           ((deleted.topic.name && text_equal(path_name(path), path_name(member->path))) ||
            (member->has_declared_topic && deleted.topic.is_declared) ||
            text_equal(entry->fingerprint,
                       fingerprint_text(arena, fingerprint_from(&finding, accepted->folder))));
}

static bool was_deleted(struct planner *planner, const struct member *member)
{
    struct arena scratch = {0};
    const struct policy *policy =
        workspace_policy(planner->before.workspace, member->version.document->path, planner->error);
    bool is_recorded = false;
    for (size_t i = 0; policy && i < policy->accepted.count; i++) {
        const struct accepted *accepted = policy->accepted.items[i];
        for (size_t j = 0; !is_recorded && j < accepted->entries.count; j++)
            is_recorded = records_deletion(&scratch, accepted, &accepted->entries.items[j], member);
    }
    arena_free(&scratch);
    return is_recorded;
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

/* `since` is where the longest window starts; INT64_MAX if no job is transitive. Without the
 * history, such a job cannot be checked. The others can only lose a warning. */
static bool walk_history(struct planner *planner, enum reach reach, const trace_list *traces,
                         int64_t since)
{
    struct arena *arena = planner->run->arena;
    const char *limit = reach == REACH_ALL ? ""
                        : reach == REACH_WINDOW
                            ? arena_printf(arena, "--max-age=%lld", (long long)since)
                            : arena_printf(arena, "--max-count=%d", COMMITS_SEARCHED);
    bool is_needed = since != INT64_MAX;
    int64_t cut_at = 0;
    if (!is_needed && is_treeless(&planner->run->git)) {
        error_set(planner->error, "this clone lacks the trees of earlier commits");
    } else if (!history_trace(planner->before, traces, limit, &cut_at, planner->error)) {
        if (is_needed || reach == REACH_ALL)
            return false;
    } else if (cut_at == 0 || (is_needed && cut_at < since)) {
        return true;
    } else if (is_needed) {
        error_set(planner->error, "\"transitive\" needs %s history, and this clone is shallow",
                  since > 0 ? "more" : "the whole");
        return FAIL_HELP(planner->error, "run `git fetch --unshallow origin`");
    } else {
        error_set(planner->error, "this clone is shallow");
    }
    excuse(planner, "earlier uses of the added fields' names may have been missed");
    return true;
}

static bool add_history(struct planner *planner, inquiry_list *inquiries, enum reach reach)
{
    trace_list traces = {0};
    int64_t since = INT64_MAX;
    for (size_t i = 0; i < inquiries->count; i++) {
        struct inquiry *inquiry = &inquiries->items[i];
        if (reach_of(inquiry) != reach)
            continue;
        add_traces(planner, inquiry, &traces);
        if (inquiry->job->document->policy->transitive_days > 0 &&
            window_of(planner, inquiry->job) < since)
            since = window_of(planner, inquiry->job);
    }
    if (traces.count == 0)
        return true;
    if (planner->before.commit)
        return walk_history(planner, reach, &traces, since);
    if (since != INT64_MAX && planner->before.origin->files.count > 0)
        run_notice(
            planner->run,
            "%s has no history that can be followed, so \"transitive\" found no earlier versions",
            planner->before.origin->folder ? "a folder" : "a part of the project");
    return true;
}

static void take_history(struct planner *planner, const struct inquiry *inquiry)
{
    struct job *job = inquiry->job;
    for (size_t i = 0; i < inquiry->traces.count; i++) {
        const struct trace *trace = inquiry->traces.items[i];
        take_found(planner, inquiry, trace,
                   i < inquiry->old_count ? job->links.items[i].released : SIZE_MAX);
        job->lacks_past |=
            trace->beginning && trace->found.count == 0 && was_deleted(planner, trace->beginning);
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

bool add_other_versions(struct planner *planner)
{
    struct arena scratch = {0};
    struct table series[2] = {0};
    struct table tenants = {0};
    inquiry_list inquiries = {0};
    bool done = true;
    for (size_t i = 0; done && i < planner->plan->jobs.count; i++) {
        struct inquiry inquiry = {.job = &planner->plan->jobs.items[i]};
        if (inquiry.job->kind == JOB_DELETED || is_unchanged(planner, inquiry.job))
            continue;
        done = inquire(planner, &scratch, &inquiry);
        arena_clear(&scratch);
        add_series(planner, &inquiry, series);
        if (inquiry.alters_field && is_on(inquiry.job, "type-copies-diverged"))
            add_tenants(planner, inquiry.job, &tenants);
        PUSH(planner->run->arena, &inquiries, inquiry);
    }
    arena_free(&scratch);
    if (done && planner->before.commit)
        add_branches(planner, &inquiries);
    for (enum reach reach = 0; done && reach < REACH_COUNT; reach++)
        done = add_history(planner, &inquiries, reach);
    for (size_t i = 0; done && i < inquiries.count; i++)
        take_history(planner, &inquiries.items[i]);
    return done;
}
