/* Only news blocks. Whatever the rule, a finding is old if the same rules, run on the released
 * version in place of the new one, give it too. */
#include "check/examiner.h"

/* Until the reporter is put back, findings go to a list that nobody reads. */
static struct reporter report_aside(struct examiner *examiner, finding_list *list)
{
    struct reporter present = examiner->reporter;
    examiner->reporter.arena = present.scratch;
    examiner->reporter.list = list;
    examiner->reporter.is_unread = true;
    return present;
}

/* A fault of the text is the same one if it says the same of the same field. The path to that field
 * changes when its record moves to another file. */
static const char *fault_key(struct arena *arena, const struct finding *finding)
{
    if (finding->fault)
        return fingerprint_text(arena, finding->fault);
    const char *message =
        text_replace(arena, finding->message, arena_printf(arena, "`%s`", finding->path), "");
    uint64_t said = finding->undefined
                        ? identity_of(finding->undefined, NULL, NULL)
                        : identity_of(text_after_last(finding->path, '.'), message, NULL);
    return fingerprint_text(arena, hash_text(said, finding->rule->id));
}

/* Fills in the levels of the rules that have found something new, and tells whether any has. */
static bool rules_with_news(const struct examiner *examiner, finding_list found,
                            struct level *levels)
{
    bool has_news = false;
    FOR_EACH (const struct finding *finding, found) {
        size_t rule = rule_index(finding->rule);
        if (!finding->is_inherited)
            levels[rule] = examiner->levels[rule];
        has_news |= !finding->is_inherited;
    }
    return has_news;
}

/* How often a released version has each fault. `events` are the new version's. */
static const struct table *faults_of(struct examiner *examiner, const struct level *levels,
                                     struct version released, event_list events)
{
    const struct policy *policy = examiner->reporter.policy;
    const struct table *known =
        table_get_pair(&examiner->released_faults, released.document, policy);
    if (known)
        return known;
    struct arena *scratch = examiner->reporter.scratch;
    const version_list *olds = &examiner->job->olds;
    bool is_first = olds->count > 0 && olds->items[0].document == released.document;
    const struct schema *schema =
        is_first ? old_schema_at(examiner, 0) : version_load(scratch, released);
    /* A file with many roots may have been split into as many, which all ask for its faults. */
    bool is_kept = released.document->outline.roots.count > 1 && events.count > 0;
    const struct level *all = examiner->levels;
    examiner->levels = is_kept ? all : levels;
    finding_list findings = {0};
    struct reporter present = report_aside(examiner, &findings);
    event_list old_events =
        events.count > 0 ? events_of(scratch, policy, released, schema) : (event_list){0};
    /* A file's only event stays the same one under another name. */
    if (old_events.count == 1 && events.count == 1)
        old_events.items[0].name = events.items[0].name;
    examine_text(examiner, schema);
    examine_events(examiner, old_events, false);
    examiner->reporter = present;
    examiner->levels = all;

    struct arena *arena = is_kept ? examiner->arena : scratch;
    struct table *faults = NEW(arena, struct table);
    FOR_EACH (struct finding *finding, findings)
        ++*TABLE_ENSURE(arena, faults, fault_key(arena, finding), size_t);
    if (is_kept)
        *table_slot_pair(arena, &examiner->released_faults, released.document, policy) = faults;
    return faults;
}

/* Mending a released event can itself be a break, so its fault has no fix. A warning that the team
 * has asked for stays one. */
void lower_finding(const struct examiner *examiner, struct finding *finding)
{
    finding->is_inherited = true;
    finding->is_lowered = finding->severity == SEVERITY_ERROR ||
                          !examiner->levels[rule_index(finding->rule)].is_configured;
    if (finding->is_lowered && finding->severity > SEVERITY_NOTE)
        finding->severity--;
    if (finding->fault)
        finding->fix.count = 0;
}

static void lower_faults_of(struct examiner *examiner, size_t start, struct version released,
                            event_list events)
{
    struct arena *scratch = examiner->reporter.scratch;
    finding_list found = findings_since(examiner, start);
    struct level levels[RULE_COUNT] = {0};
    if (!rules_with_news(examiner, found, levels))
        return;
    const struct table *faults = faults_of(examiner, levels, released, events);
    struct table excused = {0};
    FOR_EACH (struct finding *finding, found) {
        const char *key = fault_key(scratch, finding);
        const size_t *count = finding->is_inherited ? NULL : table_get(faults, key);
        /* A second fault just like the first is news, but a further use of one name is not. */
        if (count &&
            (finding->undefined || ++*TABLE_ENSURE(scratch, &excused, key, size_t) <= *count))
            lower_finding(examiner, finding);
    }
}

static const struct need *need_of(const struct document *document, const char *name)
{
    FOR_EACH_AT (const struct need *need, document->outline.needs)
        if (text_equal(need->name, name))
            return need;
    return NULL;
}

/* Whether released schemas use the name though nothing defines it, as with the types of a jar. */
static bool was_undefined(const struct snapshot *released, const struct job *job, const char *name)
{
    document_list users = snapshot_users(released, name);
    if (users.count == 0 || (job->olds.count > 0 && need_of(job->olds.items[0].document, name)))
        return false;
    const struct need *need = need_of(users.items[0], name);
    return need && !need_definer(released, users.items[0], *need);
}

/* A file that does not parse hides all else, so whoever edits it must mend it. */
static bool may_excuse(const struct document *old, const struct document *document)
{
    return old && (!document->outline.is_broken || is_same_text(old->text, document->text));
}

void lower_released_faults(struct examiner *examiner, size_t start)
{
    const struct job *job = examiner->job;
    const struct snapshot *released = examiner->plan->released;
    finding_list found = findings_since(examiner, start);
    FOR_EACH (struct finding *finding, found)
        if (released && finding->undefined && was_undefined(released, job, finding->undefined))
            lower_finding(examiner, finding);
    if (may_excuse(job->former.document, job->document)) {
        lower_faults_of(examiner, start, job->former, examiner->events);
        return;
    }
    for (size_t i = 0; released && i < job->olds.count + job->hosts.count; i++) {
        bool is_host = i >= job->olds.count;
        struct version old = is_host ? job->hosts.items[i - job->olds.count] : job->olds.items[i];
        bool is_released =
            old.snapshot != examiner->plan->snapshot && (is_host || job_link(job, i).released == i);
        if (is_released && may_excuse(old.document, job->document))
            lower_faults_of(examiner, start, old, is_host ? (event_list){0} : examiner->events);
    }
}

void lower_imported_faults(struct examiner *examiner, size_t start, const char *path)
{
    const struct snapshot *released = examiner->plan->released;
    struct version old = {released, released ? snapshot_find(released, path) : NULL};
    if (may_excuse(old.document, snapshot_find(examiner->plan->snapshot, path)))
        lower_faults_of(examiner, start, old, (event_list){0});
}

static uint64_t member_of(const struct finding *finding)
{
    return finding->member;
}

/* Consumers have been through a released break, whatever has happened to that member since. */
static bool is_same_break(const struct finding *released, const struct finding *finding)
{
    return finding->rule == released->rule || released->rule->severity == SEVERITY_ERROR;
}

void drop_released_breaks(struct examiner *examiner, size_t start, size_t index,
                          const struct schema *earlier)
{
    const struct job *job = examiner->job;
    struct link link = job_link(job, index);
    if (finding_count(examiner) == start)
        return;
    const char *name = job_link(job, link.released).roots.old_name;
    struct comparison *comparison = compare_versions(
        examiner, job->olds.items[index].document, earlier, old_schema_at(examiner, link.released),
        (struct roots){link.roots.old_name, name ? name : link.roots.new_name});
    if (!comparison)
        return;
    finding_list breaks = {0};
    struct reporter present = report_aside(examiner, &breaks);
    examine_comparison(examiner, comparison, false);
    examiner->reporter = present;
    findings_drop_covered(examiner->reporter.list, start, breaks, member_of, is_same_break);
}
