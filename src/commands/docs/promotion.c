/* What promoting an environment would do. The join says which schemas continue one another, and the
 * rules judge them, both as in `check`. */
#include "commands/docs/catalogue.h"

#include "check/registry/registry.h"

struct judge {
    struct arena *arena;
    struct environment *environment;
    const struct environment *next;
    bool has_own_config; /* it is judged by another than it is listed by */
    struct verdicts verdicts;
    struct changelog changes;
    struct table entries;     /* of both, by file: a side has its own copies of the documents */
    struct table listings;    /* by entry: its topic's in the environment that is promoted */
    struct table told;        /* the findings that a topic's update stands for */
    struct table topic_files; /* the names of the files that are a topic's */
    struct table others;      /* the other files' updates, by name */
};

/* ---- The effect of one update. */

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
        update->effect = worse(update->effect, effect_of_finding(finding));
}

/* A finding in a shared type names only the events that reach it; any other user gets its breaks.
 */
static bool concerns(const struct finding *finding, const struct entry *entry)
{
    return entry->has_events ? string_list_has(&finding->used_by, entry->file->name)
                             : is_about_change(finding->rule);
}

/* Whether the schema says the same as before, whatever its layout. */
static bool is_idle(const struct update *update)
{
    return update->before && update->after && update->before->digest == update->after->digest &&
           text_equal(update->before->topic, update->after->topic) &&
           (update->pair->olds.count == 1 || update->after->is_part);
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

static void take_imported_findings(struct judge *judge, struct update *update)
{
    struct arena scratch = {0};
    schema_list imports = schema_imports(&scratch, update->after->schema);
    FOR_EACH (const struct schema *schema, imports) {
        finding_list findings = verdicts_on(&judge->verdicts, schema->source->path);
        FOR_EACH (struct finding *finding, findings)
            if (finding->rule->is_fatal || concerns(finding, update->after))
                take_finding(judge, update, finding);
    }
    arena_free(&scratch);
}

static void judge_update(struct judge *judge, struct update *update)
{
    const struct entry *before = update->before;
    const struct entry *after = update->after;
    if (!is_idle(update))
        update->effect = !after ? EFFECT_REMOVED : before ? EFFECT_CHANGED : EFFECT_ADDED;
    if (!is_idle(update) || !after->is_part)
        take_own_findings(judge, update);
    if (!after || is_idle(update))
        return;
    take_imported_findings(judge, update);
    if (!after->is_usable) {
        /* Its own configuration may find the types that the work tree's does not. */
        update->effect =
            worse(update->effect, judge->has_own_config ? EFFECT_WARNING : EFFECT_INVALID);
        if (update->findings.count == 0)
            update->findings = after->reasons;
    } else if (before && (!before->is_usable || entry_is_listed(before) > entry_is_listed(after))) {
        update->effect = worse(update->effect, EFFECT_WARNING);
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
    struct listing *listing =
        table_get_pair(&judge->listings, after && after->topic ? after : before, NULL);
    if (!listing)
        return;
    struct update *update = NEW(arena, struct update);
    *update = (struct update){.before = before, .after = after, .pair = pair};
    const char *file = (after ? after : before)->file->name;
    if (after || pair->is_deleted)
        table_add(arena, &judge->topic_files, file);
    judge_update(judge, update);
    if (update->effect == EFFECT_NONE)
        return;
    /* An old version or a copy may go, and the topic is merely changed. */
    bool is_spare = update->effect == EFFECT_REMOVED && pair->endings.count == 0;
    listing->effect = worse(listing->effect, is_spare ? EFFECT_CHANGED : update->effect);
    for (size_t i = 0; i < listing->updates.count; i++) {
        if (is_same_update(listing->updates.items[i], update)) {
            PUSH(arena, &listing->updates.items[i]->files, file);
            return;
        }
    }
    if (after && after->is_usable && before && !type_is_unknown(before->schema->root))
        update->differences =
            differences_between(arena, carried(arena, before), carried(arena, after));
    PUSH(arena, &update->files, file);
    PUSH(arena, &listing->updates, update);
}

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
    FOR_EACH_AT (const struct predecessor *predecessor, pair->olds) {
        const struct entry *old = entry_of(judge, predecessor->version.document);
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
    for (size_t i = 0; !pair->is_deleted && i < pair->endings.count; i++) {
        struct ending ending = pair->endings.items[i];
        const struct entry *old = part_with(entry_of(judge, ending.version.document), ending.topic);
        if (old && ending.topic && !part_with(first, ending.topic) &&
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

static void index_entries(struct judge *judge, const struct catalogue *catalogue, size_t at)
{
    for (size_t side = at; side <= at + 1; side++) {
        const entry_list *entries = &catalogue->environments.items[side]->entries;
        for (size_t i = entries->count; i-- > 0;)
            *table_slot_pair(judge->arena, &judge->entries, entries->items[i]->file, NULL) =
                entries->items[i];
        FOR_EACH (struct topic *topic, catalogue->topics) {
            struct listing *listings = topic->listings;
            FOR_EACH (struct entry *entry, listings[side].entries)
                *table_slot_pair(judge->arena, &judge->listings, entry, NULL) = &listings[at];
        }
    }
}

/* ---- What is no topic's. */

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
    FOR_EACH (const struct changed_file *file, judge->changes.files) {
        if (table_get(&judge->topic_files, file->file))
            continue;
        struct update *update = other_update(judge, file->file);
        update->differences = file->differences;
        update->reaches = file->used_by;
        update->effect = effect_of_difference(&file->differences.items[0]);
    }
    FOR_EACH (struct finding *finding, judge->verdicts.all) {
        bool is_news = effect_of_finding(finding) != EFFECT_NONE;
        if (!table_get_pair(&judge->told, finding, NULL) &&
            (is_news || table_get(&judge->others, finding->place.file)))
            take_finding(judge, other_update(judge, finding->place.file), finding);
    }
}

static struct table unread_by_name(struct arena *arena, const struct environment *environment)
{
    struct table by_name = {0};
    FOR_EACH (struct entry *entry, environment->unlisted)
        if (!entry->document)
            *table_slot(arena, &by_name, entry->file->name) = entry;
    return by_name;
}

/* The analysis never sees a file that holds no schema, so all that is known is that it differs. */
static void judge_unread_files(struct judge *judge)
{
    struct table olds = unread_by_name(judge->arena, judge->next);
    struct table news = unread_by_name(judge->arena, judge->environment);
    FOR_EACH (const struct entry *entry, judge->environment->unlisted) {
        const struct entry *old = table_get(&olds, entry->file->name);
        if (!table_get(&news, entry->file->name) || (old && old->digest == entry->digest))
            continue;
        struct update *update = other_update(judge, entry->file->name);
        update->findings = entry->reasons;
        update->effect = worse(update->effect, entry->reasons.items[0]->severity == SEVERITY_ERROR
                                                   ? EFFECT_INVALID
                                                   : EFFECT_WARNING);
    }
    FOR_EACH (const struct entry *old, judge->next->unlisted) {
        if (old->document || table_get(&news, old->file->name))
            continue;
        struct update *update = other_update(judge, old->file->name);
        update->effect = worse(update->effect, EFFECT_WARNING);
        PUSH(judge->arena, &update->findings,
             reason_new(judge->arena, SEVERITY_WARNING,
                        arena_printf(judge->arena, "what %s has here cannot be compared: %s",
                                     judge->next->name, old->reasons.items[0]->message),
                        NULL));
    }
}

static void judge_settings(struct judge *judge, const struct stages *stages)
{
    struct error flaw = {0};
    const char *name = stages_find_flaw(stages, &flaw);
    if (!name)
        return;
    struct update *update = other_update(judge, name);
    update->effect = EFFECT_INVALID;
    PUSH(judge->arena, &update->findings,
         reason_new(judge->arena, SEVERITY_ERROR, flaw.message,
                    "`check` cannot run until this file is mended"));
}

/* ---- The whole promotion. */

/* The page's topics are the work tree's, which a reader could not tell. */
static bool notice_own_config(struct judge *judge, const struct environment *environment,
                              const struct side *side)
{
    if (!has_own_config(environment, side))
        return false;
    PUSH(judge->arena, &judge->environment->notices,
         arena_printf(judge->arena,
                      "the configuration of %s is not the work tree's: the verdict obeys it, "
                      "but the topics' names and the envelope are the work tree's",
                      environment->name));
    return true;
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
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (job->olds.count > 0)
            modes |= 1U << job->document->policy->mode;
    return modes ? modes : 1U << fallback->mode;
}

static void count_effects(const struct catalogue *catalogue, size_t at)
{
    struct environment *environment = catalogue->environments.items[at];
    FOR_EACH (struct topic *topic, catalogue->topics) {
        struct listing *listing = &topic->listings[at];
        /* A new schema or tenant in a topic that is already there. */
        if (listing->effect == EFFECT_ADDED && listing[1].entries.count > 0)
            listing->effect = EFFECT_CHANGED;
        if (listing->updates.count > 0 || listing->page)
            environment->effects[listing->effect]++;
        environment->worst = worse(environment->worst, listing->effect);
    }
    FOR_EACH (struct update *other_update, environment->other_updates) {
        enum effect effect = other_update->effect;
        environment->effects[effect]++;
        /* Shared types may come and go: a file that is missed has a finding. */
        environment->worst =
            worse(environment->worst, effect == EFFECT_REMOVED ? EFFECT_CHANGED : effect);
    }
}

/* A deleted file obeys the work tree's acceptances too. */
static bool govern_deleted(struct stages *stages, struct plan *plan, struct error *error)
{
    FOR_EACH_AT (struct job *job, plan->jobs) {
        if (job->kind != JOB_DELETED)
            continue;
        job->document = stages_govern(stages, job->document, error);
        if (!job->document)
            return false;
    }
    return true;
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
    struct plan plan = {.baseline = judge.next->name};
    struct join join;
    if (!stages_read(&stages, workspace, environment, judge.next, error) ||
        !plan_promotion(stages.before, stages.after, &plan, &join, &environment->notices, error) ||
        !govern_deleted(&stages, &plan, error) || !plan_obey_levels(workspace, &plan, true) ||
        !verdicts_find(&judge.verdicts, judge.arena, &plan,
                       (struct analysis_request){.changes = &judge.changes}, error))
        return false;
    judge.has_own_config = notice_own_config(&judge, environment, &stages.after);
    notice_own_config(&judge, judge.next, &stages.before);
    environment->modes = modes_of(&plan, workspace->policy);
    environment->accepted = judge.verdicts.accepted;

    index_entries(&judge, catalogue, at);
    FOR_EACH_AT (const struct pair *pair, join.pairs)
        judge_pair(&judge, pair);
    judge_other_files(&judge);
    judge_unread_files(&judge);
    judge_settings(&judge, &stages);
    SORT(&environment->other_updates, compare_updates);
    count_effects(catalogue, at);
    plans_add(workspace, catalogue, at, &plan);
    return true;
}
