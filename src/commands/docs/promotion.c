/* What promoting an environment would do. The join says which schemas continue one another, and the
 * rules judge them, both as in `check`. */
#include "commands/docs/catalogue.h"

struct judge {
    struct arena *arena;
    struct environment *environment;
    struct promotion promotion;
    struct verdicts verdicts;
    struct changelog changes;
    struct table entries;     /* of both, by file: a side has its own copies of the documents */
    struct table told;        /* the findings that a topic's update stands for */
    struct table topic_files; /* the names of the files that are a topic's */
};

/* ---- The effect of one update. */

static void worsen(enum effect *effect, enum effect other)
{
    if (other > *effect)
        *effect = other;
}

static bool is_about_change(const struct rule *rule)
{
    return rule->group == GROUP_EVOLUTION || rule->group == GROUP_RUNTIME ||
           rule->group == GROUP_CONSUMERS;
}

/* Whatever fails `check` makes a promotion unsafe. A fault that is already there is no new risk. */
static enum effect effect_of_finding(const struct finding *finding)
{
    if (finding->severity == SEVERITY_ERROR)
        return is_about_change(finding->rule) ? EFFECT_BREAKING : EFFECT_INVALID;
    return finding->severity == SEVERITY_WARNING && !finding->is_inherited ? EFFECT_WARNING
                                                                           : EFFECT_NONE;
}

static void take_finding(struct judge *judge, struct update *update, struct finding *finding)
{
    PUSH(judge->arena, &update->findings, finding);
    /* A new topic has no consumers that a warning about a change could concern. */
    bool is_moot = update->after && !update->before && finding->severity == SEVERITY_WARNING &&
                   is_about_change(finding->rule);
    if (!is_moot)
        worsen(&update->effect, effect_of_finding(finding));
}

/* A subject that has left a file takes only the finding that says so. */
static void take_own_findings(struct judge *judge, struct update *update)
{
    finding_list own = verdicts_on(&judge->verdicts, update->pair->document->path);
    FOR_EACH (struct finding *finding, own) {
        bool is_deletion = finding->rule->on_deletion;
        if (!update->after && !update->pair->is_deleted && !is_deletion)
            continue;
        if (table_add_pair(judge->arena, &judge->told, finding, NULL) || !is_deletion)
            take_finding(judge, update, finding);
    }
}

/* A shared type's finding names only the events that reach it; any other user gets its breaks. */
static void take_imported_findings(struct judge *judge, struct update *update)
{
    const struct entry *entry = update->after;
    finding_list imported = verdicts_on_imports(&judge->verdicts, judge->arena, entry->schema);
    FOR_EACH (struct finding *finding, imported) {
        bool concerns_it = entry->has_events ? string_list_has(&finding->used_by, entry->file->name)
                                             : is_about_change(finding->rule);
        if (concerns_it || finding->rule->is_fatal)
            take_finding(judge, update, finding);
    }
}

static void judge_update(struct judge *judge, struct update *update)
{
    const struct entry *before = update->before;
    const struct entry *after = update->after;
    bool says_the_same = before && after && before->digest == after->digest &&
                         text_equal(before->topic, after->topic) &&
                         (update->pair->olds.count == 1 || after->is_part);
    if (!says_the_same || !after->is_part)
        take_own_findings(judge, update);
    if (says_the_same)
        return;
    if (!after) {
        worsen(&update->effect, EFFECT_REMOVED);
        return;
    }
    worsen(&update->effect, before ? EFFECT_CHANGED : EFFECT_ADDED);
    take_imported_findings(judge, update);
    if (!after->is_usable) {
        /* Its own configuration may find the types that the work tree's does not. */
        worsen(&update->effect, judge->promotion.has_own_config ? EFFECT_WARNING : EFFECT_INVALID);
        if (update->findings.count == 0)
            update->findings = after->reasons;
    } else if (before && (!before->is_usable || entry_is_listed(before) > entry_is_listed(after))) {
        worsen(&update->effect, EFFECT_WARNING);
    }
}

/* ---- Each pair of the join is an update of its topic. */

static bool are_alike(const struct entry *one, const struct entry *other)
{
    if (!one || !other)
        return one == other;
    return one->digest == other->digest && entry_is_listed(one) && entry_is_listed(other);
}

/* Whether the two have the same findings, as tenants that get the same change do. */
static bool is_same_update(const struct update *one, const struct update *other)
{
    return one->pair->olds.count <= 1 && other->pair->olds.count <= 1 &&
           one->effect == other->effect && one->findings.count == other->findings.count &&
           are_alike(one->before, other->before) && are_alike(one->after, other->after) &&
           one->pair->document->policy == other->pair->document->policy;
}

static const struct type *carried(struct arena *arena, const struct entry *entry)
{
    return entry->root ? entry->root : as_topic_schema(arena, entry->schema)->root;
}

/* A schema that has lost its topic, or is too broken to name it, stays with the one that it had. */
static void add_update(struct judge *judge, const struct pair *pair, const struct entry *before,
                       const struct entry *after)
{
    struct arena *arena = judge->arena;
    const struct entry *placed = after && after->topic ? after : before;
    if (!placed || !placed->topic)
        return;
    struct listing *listing = listing_in(placed->listing->topic, judge->environment);
    struct update *update = NEW(arena, struct update);
    *update = (struct update){.before = before, .after = after, .pair = pair};
    const char *file = (after ? after : before)->file->name;
    if (after || pair->is_deleted)
        table_add(arena, &judge->topic_files, file);
    judge_update(judge, update);
    if (update->effect == EFFECT_NONE)
        return;

    /* An old version or a copy may go, or a schema or a tenant come, while the topic stays. */
    bool stays = (update->effect == EFFECT_REMOVED && pair->endings.count == 0) ||
                 (update->effect == EFFECT_ADDED && listing[1].entries.count > 0);
    worsen(&listing->effect, stays ? EFFECT_CHANGED : update->effect);
    worsen(&listing->topic->worst, listing->effect);
    worsen(&judge->environment->worst, listing->effect);
    FOR_EACH (struct update *earlier, listing->updates) {
        if (is_same_update(earlier, update)) {
            PUSH(arena, &earlier->files, file);
            return;
        }
    }
    if (after && after->is_usable && before && !type_is_unknown(before->schema->root))
        update->differences =
            differences_between(arena, carried(arena, before), carried(arena, after));
    PUSH(arena, &update->files, file);
    PUSH(arena, &listing->updates, update);
}

static void index_entries(struct judge *judge, const entry_list *entries)
{
    for (size_t i = entries->count; i-- > 0;)
        *table_slot_pair(judge->arena, &judge->entries, entries->items[i]->file, NULL) =
            entries->items[i];
}

/* The first of its file's. */
static const struct entry *entry_of(const struct judge *judge, const struct document *document)
{
    return table_get_pair(&judge->entries, document->file, NULL);
}

/* Among the entries of one file; NULL if none has the topic. */
static const struct entry *part_with(const struct entry *entry, const char *topic)
{
    while (entry && !text_equal(entry->topic, topic))
        entry = entry->sibling;
    return entry;
}

static const struct entry *predecessor_of(const struct judge *judge, const struct pair *pair,
                                          const struct entry *after)
{
    const struct entry *nearest = NULL;
    FOR_EACH (struct predecessor predecessor, pair->olds) {
        const struct entry *old = entry_of(judge, predecessor.version.document);
        const struct entry *part = part_with(old, after->topic);
        if (part)
            return part;
        nearest = nearest ? nearest : old;
    }
    return after->is_part ? NULL : nearest;
}

static void judge_pair(struct judge *judge, const struct pair *pair)
{
    const struct entry *first = entry_of(judge, pair->document);
    struct table ended = {0};
    FOR_EACH (struct ending ending, pair->endings) {
        const struct entry *old = part_with(entry_of(judge, ending.version.document), ending.topic);
        if (!pair->is_deleted && old && ending.topic && !part_with(first, ending.topic) &&
            table_add(judge->arena, &ended, ending.topic))
            add_update(judge, pair, old, NULL);
    }
    for (const struct entry *entry = first; entry; entry = entry->sibling) {
        if (pair->is_deleted)
            add_update(judge, pair, entry, NULL);
        else
            add_update(judge, pair, predecessor_of(judge, pair, entry), entry);
    }
}

/* ---- What is no topic's. */

/* The file's update, with at least that effect. */
static struct update *other_update(struct judge *judge, const char *file, enum effect effect)
{
    struct environment *environment = judge->environment;
    struct update *update = TABLE_ENSURE(judge->arena, &environment->others, file, struct update);
    if (update->files.count == 0) {
        PUSH(judge->arena, &update->files, file);
        PUSH(judge->arena, &environment->other_updates, update);
    }
    worsen(&update->effect, effect);
    /* Shared types may come and go: a file that is missed has a finding. */
    worsen(&environment->worst, effect == EFFECT_REMOVED ? EFFECT_CHANGED : effect);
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
    FOR_EACH (const struct changed_file *file, judge->changes.files) {
        if (table_get(&judge->topic_files, file->file))
            continue;
        struct update *update =
            other_update(judge, file->file, effect_of_difference(&file->differences.items[0]));
        update->differences = file->differences;
        update->reaches = file->used_by;
    }
    FOR_EACH (struct finding *finding, judge->verdicts.outcome.findings) {
        const char *file = finding->place.file;
        enum effect effect = effect_of_finding(finding);
        if (!table_get_pair(&judge->told, finding, NULL) &&
            (effect != EFFECT_NONE || table_get(&judge->environment->others, file)))
            take_finding(judge, other_update(judge, file, effect), finding);
    }
}

/* The analysis never sees a file that holds no schema, so all that is known is that it differs. */
static void judge_unread_files(struct judge *judge)
{
    struct arena *arena = judge->arena;
    const struct environment *next = judge->environment->next;
    struct table olds = {0}; /* by name: those that the promotion has none in place of */
    FOR_EACH (struct entry *old, next->unlisted)
        if (!old->document)
            *table_slot(arena, &olds, old->file->name) = old;
    FOR_EACH (const struct entry *entry, judge->environment->unlisted) {
        if (entry->document)
            continue;
        const struct entry *old = table_get(&olds, entry->file->name);
        *table_slot(arena, &olds, entry->file->name) = NULL;
        bool is_error = entry->reasons.items[0]->severity == SEVERITY_ERROR;
        if (!old || old->digest != entry->digest)
            other_update(judge, entry->file->name, is_error ? EFFECT_INVALID : EFFECT_WARNING)
                ->findings = entry->reasons;
    }
    FOR_EACH (const struct entry *old, next->unlisted)
        if (table_get(&olds, old->file->name))
            add_reason(arena, &other_update(judge, old->file->name, EFFECT_WARNING)->findings,
                       SEVERITY_WARNING,
                       arena_printf(arena, "what %s has here cannot be compared: %s", next->name,
                                    old->reasons.items[0]->message),
                       NULL);
}

/* ---- The whole promotion. */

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
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (job->olds.count > 0)
            modes |= 1U << job->document->policy->mode;
    return modes ? modes : 1U << fallback->mode;
}

bool promotion_judge(struct environment *environment, struct error *error)
{
    struct arena *arena = environment->arena;
    struct judge judge = {.arena = arena, .environment = environment, .changes.arena = arena};
    struct promotion *promotion = &judge.promotion;
    if (!promotion_plan(environment, promotion) ||
        !verdicts_find(&judge.verdicts, arena, &promotion->plan,
                       (struct analysis_request){.changes = &judge.changes}, error))
        return false;
    environment->promotion_page =
        arena_printf(arena, "promotion.%s.%s.html", environment->slug, environment->next->slug);
    environment->modes = modes_of(&promotion->plan, environment->catalogue->workspace->policy);
    environment->accepted = judge.verdicts.outcome.accepted;

    index_entries(&judge, &environment->entries);
    index_entries(&judge, &environment->next->entries);
    FOR_EACH_AT (const struct pair *pair, promotion->join.pairs)
        judge_pair(&judge, pair);
    judge_other_files(&judge);
    judge_unread_files(&judge);
    if (promotion->flawed)
        add_reason(arena, &other_update(&judge, promotion->flawed, EFFECT_INVALID)->findings,
                   SEVERITY_ERROR, promotion->flaw.message,
                   "`check` cannot run until this file is mended");
    SORT(&environment->other_updates, compare_updates);
    plans_add(environment, &promotion->plan);
    return true;
}
