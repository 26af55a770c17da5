#include "check/examiner.h"
#include "os/path.h"

const char *account_status_name(enum account_status status)
{
    static const char *const names[] = {"new", "compared", "deleted", "not-compared"};
    return names[status];
}

struct level rule_level(const struct rule *rule, const struct policy *policy)
{
    if (rule->is_fatal)
        return (struct level){.severity = rule->severity, .is_selected = true};
    const struct policy_options *options = policy->options;
    const char *group = group_name(rule->group);
    const struct node *configured = policy_severity(policy, rule->id, group);
    struct level level = {.severity = rule->is_opt_in ? SEVERITY_OFF : rule->severity,
                          .is_configured = configured != NULL};
    if (configured)
        severity_parse(configured->text, &level.severity);

    bool is_named = string_list_has(&options->select, rule->id);
    bool is_group_named = string_list_has(&options->select, group);
    /* Selecting a group does not turn on a rule that is off by default or by its own name. */
    bool is_singled_out =
        rule->is_opt_in || (configured && text_equal(configured->key->text, rule->id));
    if (level.severity == SEVERITY_OFF && (is_named || (is_group_named && !is_singled_out)))
        level = (struct level){.severity = rule->severity};
    level.is_selected = (is_named || is_group_named || options->select.count == 0) &&
                        !string_list_has(&options->ignore, rule->id) &&
                        !string_list_has(&options->ignore, group);
    return level;
}

void keep_only(struct examiner *examiner, size_t start, bool (*keeps)(const struct finding *))
{
    finding_list *list = examiner->reporter.list;
    size_t kept = start;
    for (size_t i = start; i < list->count; i++)
        if (keeps(list->items[i]))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

void examiner_use_policy(struct examiner *examiner, const struct policy *policy)
{
    struct arena *arena = examiner->reporter.arena;
    void **slot = table_slot_pair(arena, &examiner->levels_by_policy, policy, NULL);
    if (!*slot) {
        struct level *levels = *slot = NEW_ARRAY(arena, struct level, RULE_COUNT);
        for (size_t i = 0; i < RULE_COUNT; i++)
            if (!examiner->request.is_wanted || examiner->request.is_wanted(rules[i]))
                levels[i] = rule_level(rules[i], policy);
    }
    examiner->levels = *slot;
    examiner->reporter.policy = policy;
    examiner->reporter.digested = NULL;
    examiner->reporter.mode = policy->mode;
    examiner->reporter.envelope = policy->envelope;
}

void examiner_attribute(struct examiner *examiner, size_t start, const struct document *examined)
{
    const struct snapshot *snapshot = examiner->plan->snapshot;
    const struct document *last_home = NULL;
    bool is_used = false;
    for (size_t i = start; i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        const struct document *home = snapshot_find(snapshot, finding->place.path);
        if (finding->user && finding->rule->on_misreading)
            continue;
        finding->home = home && !home->is_library ? home->policy : finding->policy;
        finding->user = examined ? examined->path : finding->place.path;
        /* The answer takes a look at each of the file's types, so it is not sought each time. */
        if (home != last_home)
            is_used = home && snapshot_is_used(snapshot, home);
        last_home = home;
        finding->is_in_shared_type = is_used;
        finding->has_own_topic = examined && examiner->has_own_topic;
        if (!home || !document_is_fixable(home))
            finding->fix.count = 0;
    }
}

/* A job with old versions becomes ACCOUNT_COMPARED once one of them has been read. */
static enum account_status first_status(const struct plan *plan, const struct job *job)
{
    if (job->kind == JOB_DELETED)
        return ACCOUNT_DELETED;
    if (job->is_covered)
        return ACCOUNT_COMPARED;
    return job_is_new(job) && plan->baseline ? ACCOUNT_NEW : ACCOUNT_NOT_COMPARED;
}

static void run_job(struct examiner *examiner, const struct job *job, struct account *account)
{
    struct arena *arena = examiner->reporter.arena;
    const struct policy *policy = job->document->policy;
    size_t start = finding_count(examiner);
    examiner_use_policy(examiner, policy);
    examiner->topic =
        document_topic(examiner->reporter.scratch, job->document, policy->options->topic);
    examiner->has_own_topic = examiner->topic.is_declared || examiner->topic.is_key;
    examiner->job = job;
    examiner->account = account;
    *account =
        (struct account){.document = job->document, .status = first_status(examiner->plan, job)};
    for (size_t i = 0; i < job->olds.count; i++)
        if (i == 0 || job->olds.items[i].document != job->olds.items[i - 1].document)
            PUSH(arena, &account->against, job->olds.items[i].document->name);
    examine_job(examiner);
    if (examiner->has_own_topic || account->status == ACCOUNT_DELETED)
        account->topic = arena_strdup(arena, examiner->topic.name);
    examiner_attribute(examiner, start, job->document);
    for (size_t i = start; i < finding_count(examiner); i++)
        if (examiner->reporter.list->items[i]->rule->on_deletion)
            examiner->reporter.list->items[i]->consumers = job->orphans;
    arena_clear(examiner->reporter.scratch);
}

/* A shared type that a change merely passes through comes last. By then the comparison of one of
 * its users has mostly covered it, which keeps a long chain of files from costing its square. */
static bool comes_last(const struct plan *plan, const struct job *job)
{
    return job->kind == JOB_BYSTANDER && snapshot_is_used(plan->snapshot, job->document);
}

static void run_jobs(struct examiner *examiner, struct account *accounts)
{
    const struct plan *plan = examiner->plan;
    size_t done = 0;
    for (int is_last = false; is_last <= true; is_last++) {
        for (size_t i = 0; !examiner->has_failed && i < plan->jobs.count; i++) {
            if (comes_last(plan, &plan->jobs.items[i]) != is_last)
                continue;
            if (examiner->request.on_progress)
                examiner->request.on_progress(examiner->request.progress_context, done++,
                                              plan->jobs.count);
            run_job(examiner, &plan->jobs.items[i], &accounts[i]);
        }
    }
}

static void report_unknown_topics(struct examiner *examiner)
{
    size_t start = finding_count(examiner);
    examiner_use_policy(examiner, examiner->topicless_policy);
    RUN_RULES(examiner, on_topicless, &examiner->topicless);
    FOR_EACH (struct finding *finding, examiner->found)
        if (!examiner->topicless.is_news)
            lower_finding(examiner, finding);
    examiner_attribute(examiner, start, NULL);
}

static uint64_t identity_in_rule(const struct finding *finding)
{
    return hash_text(finding->identity, finding->rule->id);
}

static bool says_as_much(const struct finding *original, const struct finding *copy)
{
    return original->severity >= copy->severity && original->is_selected &&
           !finding_acceptance(original);
}

/* Drops each finding in a JSON file that says no more than one in an IDL file does. An acceptance
 * holds for its own file alone, so one that is accepted, or about to be, stands for no other. */
static void drop_generated_findings(const struct snapshot *snapshot, finding_list *findings,
                                    bool is_accepting)
{
    struct arena scratch = {0};
    finding_list originals = {0};
    FOR_EACH (struct finding *finding, *findings) {
        const struct document *home = snapshot_find(snapshot, finding->place.path);
        if (home && home->outline.is_idl && !finding->rule->is_fatal)
            PUSH(&scratch, &originals, finding);
    }
    if (originals.count > 0 && !is_accepting) {
        /* An acceptance is found by a fingerprint, which only an ordered finding has. */
        findings_order(findings);
        findings_drop_covered(findings, 0, originals, identity_in_rule, says_as_much);
    }
    arena_free(&scratch);
}

/* Twin files under two configurations have the same path from their roots. A report needs their
 * fingerprints to differ, so the later one's is hashed again. */
static void give_fingerprints(struct arena *scratch, const finding_list *findings)
{
    struct table owners = {0};
    FOR_EACH (struct finding *finding, *findings) {
        finding->fingerprint = fingerprint_from(finding, finding->home->root);
        const char *path = finding->place.path;
        const char *owner =
            table_claim(scratch, &owners, fingerprint_text(scratch, finding->fingerprint), path);
        if (owner && !text_equal(owner, path))
            finding->fingerprint = hash_text(
                finding->fingerprint, path_relative(scratch, path_folder(scratch, owner), path));
    }
}

bool analyse(struct arena *arena, const struct plan *plan, struct analysis_request request,
             struct analysis *analysis, struct error *error)
{
    struct arena scratch = {0};
    size_t count = plan->jobs.count;
    *analysis =
        (struct analysis){.accounts = {NEW_ARRAY(arena, struct account, count), count, count}};
    struct examiner examiner = {
        .arena = arena,
        .plan = plan,
        .request = request,
        .error = error,
        .reporter = {.arena = arena, .scratch = &scratch, .list = &analysis->findings},
    };
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (job->kind != JOB_DELETED)
            table_add(arena, &examiner.examined, job->document->path);
    run_jobs(&examiner, analysis->accounts.items);
    examine_copies(&examiner);
    examine_other_readers(&examiner);
    if (examiner.topicless.count > 0)
        report_unknown_topics(&examiner);
    drop_generated_findings(plan->snapshot, &analysis->findings, request.is_accepting);
    findings_order(&analysis->findings);
    give_fingerprints(&scratch, &analysis->findings);
    arena_free(&scratch);
    return !examiner.has_failed;
}

static bool is_fatal(const struct rule *rule)
{
    return rule->is_fatal;
}

bool analyse_fatal(struct arena *arena, const struct plan *plan, struct analysis *analysis,
                   struct error *error)
{
    return analyse(arena, plan, (struct analysis_request){.is_wanted = is_fatal}, analysis, error);
}

bool require_usable(struct arena *arena, const struct plan *plan, struct error *error)
{
    struct analysis analysis;
    if (!analyse_fatal(arena, plan, &analysis, error))
        return false;
    if (analysis.findings.count == 0)
        return true;
    const struct finding *first = analysis.findings.items[0];
    error_set(error, "%s:%u:%u: %s", first->place.file, first->place.start.line,
              first->place.start.column, first->message);
    return FAIL_HELP(error, "%s", first->help ? first->help : "");
}
