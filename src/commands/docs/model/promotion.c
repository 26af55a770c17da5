#include "commands/docs/model/model.h"

#include "check/registry/registry.h"

struct judge {
    struct arena *arena;
    struct environment *environment;
    const struct environment *next;
    bool has_own_config; /* it is judged by another than it is listed by */
    struct verdicts verdicts;
    struct changelog changes;
    struct table told;        /* the findings that a topic's update stands for */
    struct table topic_files; /* the names of the files that are a topic's */
    struct table others;      /* the other files' updates, by name */
};

static bool is_about_change(const struct rule *rule)
{
    return rule->group == GROUP_EVOLUTION || rule->group == GROUP_RUNTIME;
}

static bool is_about_deletion(const struct finding *finding)
{
    return text_equal(finding->rule_id, "schema-deleted");
}

static enum effect worse(enum effect one, enum effect other)
{
    return one > other ? one : other;
}

/* Whatever fails `check` makes a promotion unsafe. A fault that is already there is no new risk. */
static enum effect effect_of_finding(const struct finding *finding)
{
    if (finding->severity == SEVERITY_ERROR)
        return is_about_change(finding->rule) ? EFFECT_BREAKING : EFFECT_INVALID;
    if (finding->severity != SEVERITY_WARNING || finding->is_inherited)
        return EFFECT_NONE;
    return is_about_deletion(finding) ? EFFECT_REMOVED : EFFECT_WARNING;
}

static void take_finding(struct judge *judge, struct update *update, struct finding *finding)
{
    PUSH(judge->arena, &update->findings, finding);
    /* A new topic has no consumers that a warning about a change could concern. */
    bool is_moot = update->after && !update->before && finding->severity == SEVERITY_WARNING &&
                   is_about_change(finding->rule);
    if (!is_moot)
        update->effect = worse(update->effect, effect_of_finding(finding));
}

/* A finding in a shared type names only the events that reach it; any other user gets its breaks.
 */
static bool concerns(const struct finding *finding, const struct entry *entry)
{
    return entry->has_events ? string_list_has(&finding->used_by, entry->file->name)
                             : is_about_change(finding->rule);
}

static void take_findings(struct judge *judge, struct update *update, const struct entry *entry)
{
    finding_list own = verdicts_on(&judge->verdicts, entry->schema);
    for (size_t i = 0; i < own.count; i++) {
        table_add_pair(judge->arena, &judge->told, own.items[i], NULL);
        take_finding(judge, update, own.items[i]);
    }
    if (entry != update->after || update_is_idle(update))
        return;
    struct arena scratch = {0};
    schema_list imports = schema_imports(&scratch, entry->schema);
    for (size_t i = 0; i < imports.count; i++) {
        finding_list findings = verdicts_on(&judge->verdicts, imports.items[i]);
        for (size_t j = 0; j < findings.count; j++)
            if (findings.items[j]->rule->is_fatal || concerns(findings.items[j], entry))
                take_finding(judge, update, findings.items[j]);
    }
    arena_free(&scratch);
}

static void judge_update(struct judge *judge, struct update *update)
{
    const struct entry *before = update->before;
    const struct entry *after = update->after;
    if (!update_is_idle(update))
        update->effect = !after ? EFFECT_REMOVED : before ? EFFECT_CHANGED : EFFECT_ADDED;
    if ((after ? after : before)->schema)
        take_findings(judge, update, after ? after : before);
    if (!after || update_is_idle(update))
        return;
    if (!after->is_usable) {
        /* Its own configuration may find the types that the work tree's does not. */
        bool may_be_usable = judge->has_own_config && after->document;
        update->effect = worse(update->effect, may_be_usable ? EFFECT_WARNING : EFFECT_INVALID);
        if (update->findings.count == 0)
            update->findings = after->reasons;
    } else if (before && (!before->is_usable || entry_is_listed(before) > entry_is_listed(after))) {
        update->effect = worse(update->effect, EFFECT_WARNING);
    }
}

static void find_differences(struct arena *arena, struct update *update)
{
    if (update->after && update->after->is_usable && update->before && update->before->schema &&
        !type_is_unknown(update->before->schema->root))
        update->differences =
            differences_between(arena, as_topic_schema(arena, update->before->schema)->root,
                                as_topic_schema(arena, update->after->schema)->root);
}

static void judge_topic(struct judge *judge, struct listing *listing, const struct listing *next)
{
    update_list judged = {0};
    for (size_t i = 0; i < listing->updates.count; i++) {
        struct update *update = listing->updates.items[i];
        table_add(judge->arena, &judge->topic_files,
                  (update->after ? update->after : update->before)->file->name);
        judge_update(judge, update);
        if (update->effect != EFFECT_NONE)
            updates_add(judge->arena, &judged, update);
        listing->effect = worse(listing->effect, update->effect);
    }
    listing->updates = judged;
    for (size_t i = 0; i < judged.count; i++)
        find_differences(judge->arena, judged.items[i]);
    /* A new schema or tenant in a topic that is already there. */
    if (listing->effect == EFFECT_ADDED && next->entries.count > 0)
        listing->effect = EFFECT_CHANGED;
    if (listing->entries.count > 0 || listing->effect != EFFECT_NONE)
        judge->environment->effects[listing->effect]++;
}

static struct update *other_update(struct judge *judge, const char *file)
{
    struct update *update = TABLE_ENSURE(judge->arena, &judge->others, file, struct update);
    if (update->files.count == 0) {
        PUSH(judge->arena, &update->files, file);
        PUSH(judge->arena, &judge->environment->other_updates, update);
    }
    return update;
}

static enum effect effect_of_difference(const struct difference *difference)
{
    if (!text_equal(difference->what, "schema"))
        return EFFECT_CHANGED;
    return difference->kind == DIFFERENCE_ADDED ? EFFECT_ADDED : EFFECT_REMOVED;
}

/* Every finding and change that no topic stands for is shown with its file. */
static void judge_other_files(struct judge *judge)
{
    for (size_t i = 0; i < judge->changes.files.count; i++) {
        const struct changed_file *file = judge->changes.files.items[i];
        if (table_get(&judge->topic_files, file->file))
            continue;
        struct update *update = other_update(judge, file->file);
        update->differences = file->differences;
        update->reaches = file->used_by;
        update->effect = effect_of_difference(&file->differences.items[0]);
    }
    for (size_t i = 0; i < judge->verdicts.all.count; i++) {
        struct finding *finding = judge->verdicts.all.items[i];
        bool is_news = effect_of_finding(finding) != EFFECT_NONE;
        if (!table_get_pair(&judge->told, finding, NULL) &&
            (is_news || table_get(&judge->others, finding->place.file)))
            take_finding(judge, other_update(judge, finding->place.file), finding);
    }
}

static struct table unread_by_name(struct arena *arena, const struct environment *environment)
{
    struct table by_name = {0};
    for (size_t i = 0; i < environment->unlisted.count; i++) {
        struct entry *entry = environment->unlisted.items[i];
        if (!entry->document && !entry->topic)
            *table_slot(arena, &by_name, entry->file->name) = entry;
    }
    return by_name;
}

/* The analysis never sees a file that holds no schema, so all that is known is that it differs. */
static void judge_unread_files(struct judge *judge)
{
    struct table olds = unread_by_name(judge->arena, judge->next);
    struct table news = unread_by_name(judge->arena, judge->environment);
    for (size_t i = 0; i < judge->environment->unlisted.count; i++) {
        const struct entry *entry = judge->environment->unlisted.items[i];
        const struct entry *old = table_get(&olds, entry->file->name);
        if (!table_get(&news, entry->file->name) || (old && old->digest == entry->digest))
            continue;
        struct update *update = other_update(judge, entry->file->name);
        update->findings = entry->reasons;
        update->effect = worse(update->effect, entry->reasons.items[0]->severity == SEVERITY_ERROR
                                                   ? EFFECT_INVALID
                                                   : EFFECT_WARNING);
    }
    for (size_t i = 0; i < judge->next->unlisted.count; i++) {
        const char *name = judge->next->unlisted.items[i]->file->name;
        if (table_get(&olds, name) && !table_get(&news, name) && !table_get(&judge->others, name))
            other_update(judge, name)->effect = EFFECT_REMOVED;
    }
}

static void judge_settings(struct judge *judge, const struct stages *stages)
{
    struct error flaw = {0};
    const char *name = stages_find_flaw(stages, &flaw);
    if (!name)
        return;
    struct entry entry = {0};
    entry_leave_out(judge->arena, &entry, SEVERITY_ERROR, flaw.message,
                    "`check` cannot run until this file is mended");
    struct update *update = other_update(judge, name);
    update->findings = entry.reasons;
    update->effect = EFFECT_INVALID;
}

/* The page's topics are the work tree's, which a reader could not tell. Returns whether the
 * environment has a configuration of its own. */
static bool notice_own_config(struct judge *judge, const struct environment *environment,
                              const struct snapshot *judged)
{
    for (size_t i = 0; i < environment->entries.count; i++) {
        const struct document *listed = environment->entries.items[i]->document;
        const struct document *own = listed ? snapshot_find(judged, listed->path) : NULL;
        if (!own || have_same_config(listed, own))
            continue;
        PUSH(judge->arena, &judge->environment->notices,
             arena_printf(judge->arena,
                          "the configuration of %s is not the work tree's: the verdict obeys it, "
                          "but the topics' names and the envelope are the work tree's",
                          environment->name));
        return true;
    }
    return false;
}

static int compare_updates(const void *left, const void *right)
{
    const struct update *one = *(struct update *const *)left;
    const struct update *other = *(struct update *const *)right;
    return one->effect != other->effect ? compare_sizes(other->effect, one->effect)
                                        : strcmp(one->files.items[0], other->files.items[0]);
}

/* A bit for each mode that a comparison is made in. */
static unsigned modes_of(const struct plan *plan, const struct policy *fallback)
{
    unsigned modes = 0;
    for (size_t i = 0; i < plan->jobs.count; i++)
        if (plan->jobs.items[i].olds.count > 0)
            modes |= 1U << plan->jobs.items[i].document->policy->mode;
    return modes ? modes : 1U << fallback->mode;
}

bool promotion_judge(struct workspace *workspace, struct catalogue *catalogue, size_t at,
                     struct error *error)
{
    struct environment *environment = catalogue->environments.items[at];
    struct judge judge = {.arena = catalogue->arena,
                          .environment = environment,
                          .next = catalogue->environments.items[at + 1],
                          .changes = {.arena = catalogue->arena}};
    struct stages stages;
    struct plan plan;
    if (!stages_read(&stages, workspace, environment, judge.next, error) ||
        !updates_find(catalogue, at, &stages, &plan, error) ||
        !plan_obey_levels(workspace, &plan, true, error) ||
        !verdicts_find(&judge.verdicts, judge.arena, &plan,
                       (struct analysis_request){.changes = &judge.changes}, error))
        return false;
    judge.has_own_config = notice_own_config(&judge, environment, stages.after.state.snapshot);
    notice_own_config(&judge, judge.next, stages.before.state.snapshot);
    environment->modes = modes_of(&plan, workspace->policy);
    environment->accepted = judge.verdicts.accepted;
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct listing *listings = catalogue->topics.items[i]->listings;
        judge_topic(&judge, &listings[at], &listings[at + 1]);
    }
    judge_other_files(&judge);
    judge_unread_files(&judge);
    judge_settings(&judge, &stages);
    SORT(&environment->other_updates, compare_updates);
    detours_plan(catalogue, at, &plan);
    return true;
}
