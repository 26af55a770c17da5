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
    examiner->reporter.digested = NULL;
    return present;
}

/* A fault of the text is the same one if it says the same of the same field. The path to that field
 * changes when its record moves to another file. */
static const char *fault_key(struct arena *arena, const struct finding *finding)
{
    const char *path = finding->path ? finding->path : "";
    const char *message =
        text_replace(arena, finding->message, arena_printf(arena, "`%s`", path), "");
    uint64_t said = finding->undefined ? identity_of(finding->undefined, NULL, NULL)
                                       : identity_of(text_after_last(path, '.'), message, NULL);
    return fingerprint_text(arena,
                            finding->fault ? finding->fault : hash_text(said, finding->rule_id));
}

/* Fills in the levels of the rules that have found something new, and tells whether any has. */
static bool rules_with_news(const struct examiner *examiner, size_t start, struct level *levels)
{
    bool has_news = false;
    for (size_t i = start; i < finding_count(examiner); i++) {
        const struct finding *finding = examiner->reporter.list->items[i];
        size_t rule = rule_index(finding->rule);
        if (!finding->is_inherited)
            levels[rule] = examiner->levels[rule];
        has_news |= !finding->is_inherited;
    }
    return has_news;
}

/* How often a released version has each fault. `events` are the new version's. */
static const struct table *faults_of(struct examiner *examiner, const struct level *levels,
                                     struct version released, const event_list *events)
{
    const struct policy *policy = examiner->reporter.policy;
    const struct table *known =
        table_get_pair(&examiner->released_faults, released.document, policy);
    struct arena *scratch = examiner->reporter.scratch;
    const version_list *olds = &examiner->job->olds;
    bool is_first = olds->count > 0 && olds->items[0].document == released.document;
    const struct schema *schema = known      ? NULL
                                  : is_first ? old_schema_at(examiner, 0)
                                             : version_load(scratch, released, examiner->error);
    if (!schema)
        return known;
    /* A file with many roots may have been split into as many, which all ask for its faults. */
    bool is_kept = released.document->outline.roots.count > 1 && events->count > 0;
    const struct level *all = examiner->levels;
    examiner->levels = is_kept ? all : levels;
    finding_list findings = {0};
    struct reporter present = report_aside(examiner, &findings);
    event_list old_events =
        events->count > 0 ? events_of(scratch, policy, released, schema) : (event_list){0};
    /* A file's only event stays the same one under another name. */
    if (old_events.count == 1 && events->count == 1)
        old_events.items[0].name = events->items[0].name;
    examine_text(examiner, schema);
    examiner->reporter.in_event = old_events.count > 0;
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

static bool lower_faults_of(struct examiner *examiner, size_t start, struct version released,
                            const event_list *events)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct level levels[RULE_COUNT] = {0};
    if (!rules_with_news(examiner, start, levels))
        return true;
    const struct table *faults = faults_of(examiner, levels, released, events);
    struct table excused = {0};
    for (size_t i = start; faults && i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        const char *key = fault_key(scratch, finding);
        const size_t *count = finding->is_inherited ? NULL : table_get(faults, key);
        /* A second fault just like the first is news, but a further use of one name is not. */
        if (count &&
            (finding->undefined || ++*TABLE_ENSURE(scratch, &excused, key, size_t) <= *count))
            lower_finding(examiner, finding);
    }
    return faults != NULL;
}

static bool needs(const struct document *document, const char *name, struct need *need)
{
    for (size_t i = 0; i < document->outline.needs.count; i++) {
        *need = document->outline.needs.items[i];
        if (text_equal(need->name, name))
            return true;
    }
    return false;
}

/* Whether released schemas use the name though nothing defines it, as with the types of a jar. */
static bool was_undefined(const struct snapshot *released, const struct job *job, const char *name)
{
    struct need need;
    document_list users = snapshot_users(released, name);
    if (job->olds.count > 0 && needs(job->olds.items[0].document, name, &need))
        return false;
    return users.count > 0 && needs(users.items[0], name, &need) &&
           !nearest_definer(released, users.items[0], name) &&
           !(need.fallback && nearest_definer(released, users.items[0], need.fallback));
}

bool lower_released_faults(struct examiner *examiner, size_t start, const struct job *job,
                           const event_list *events)
{
    const struct snapshot *released = examiner->plan->released;
    for (size_t i = start; released && i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        if (finding->undefined && was_undefined(released, job, finding->undefined))
            lower_finding(examiner, finding);
    }
    const struct document *former = job->former.document;
    if (former &&
        (!job->document->outline.is_broken || is_same_text(former->text, job->document->text)))
        return lower_faults_of(examiner, start, job->former, events);
    for (size_t i = 0; released && i < job->olds.count + job->hosts.count; i++) {
        bool is_host = i >= job->olds.count;
        struct version old = is_host ? job->hosts.items[i - job->olds.count] : job->olds.items[i];
        /* A file that does not parse hides all else, so whoever edits it must mend it. */
        bool may_excuse = old.snapshot != examiner->plan->snapshot &&
                          (is_host || job_link(job, i).released == i) &&
                          (!job->document->outline.is_broken ||
                           is_same_text(old.document->text, job->document->text));
        if (may_excuse &&
            !lower_faults_of(examiner, start, old, is_host ? &(event_list){0} : events))
            return false;
    }
    return true;
}

bool lower_imported_faults(struct examiner *examiner, size_t start, const char *path)
{
    const struct snapshot *released = examiner->plan->released;
    const struct document *document = snapshot_find(examiner->plan->snapshot, path);
    const struct document *old = released ? snapshot_find(released, path) : NULL;
    return !old || (document->outline.is_broken && !is_same_text(old->text, document->text)) ||
           lower_faults_of(examiner, start, (struct version){released, old}, &(event_list){0});
}

/* Consumers have been through a released break, whatever has happened to that member since. */
static bool repeats(const struct finding *finding, const struct finding *released)
{
    return (finding->breaks & ~released->breaks) == 0 &&
           (finding->rule == released->rule || released->rule->severity == SEVERITY_ERROR);
}

bool drop_released_breaks(struct examiner *examiner, size_t start, const struct job *job,
                          size_t index, const struct schema *earlier)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct link link = job_link(job, index);
    if (finding_count(examiner) == start)
        return true;
    const char *name = job_link(job, link.released).roots.old_name;
    const struct schema *released = old_schema_at(examiner, link.released);
    struct comparison *comparison =
        released ? compare_versions(
                       examiner, job->olds.items[index].document, earlier, released,
                       (struct roots){link.roots.old_name, name ? name : link.roots.new_name})
                 : NULL;
    if (!comparison)
        return false;
    finding_list breaks = {0};
    struct reporter present = report_aside(examiner, &breaks);
    examine_comparison(examiner, comparison, false);
    examiner->reporter = present;

    struct table by_member = {0};
    FOR_EACH (struct finding *released_break, breaks) {
        finding_list *alike = TABLE_ENSURE(
            scratch, &by_member, fingerprint_text(scratch, released_break->member), finding_list);
        PUSH(scratch, alike, released_break);
    }
    finding_list *list = examiner->reporter.list;
    size_t kept = start;
    for (size_t i = start; i < list->count; i++) {
        const finding_list *alike =
            table_get(&by_member, fingerprint_text(scratch, list->items[i]->member));
        bool is_old = false;
        for (size_t j = 0; alike && !is_old && j < alike->count; j++)
            is_old = repeats(list->items[i], alike->items[j]);
        if (!is_old)
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    return true;
}
