/* The rules on the changes from a job's old versions. */

#include "check/settled.h"
#include "store/registry/registry.h"

static uint64_t digest_of(struct arena *arena, struct table *digests, const struct schema *schema)
{
    uint64_t *digest = TABLE_ENSURE_PAIR(arena, digests, schema, NULL, uint64_t);
    if (*digest == 0)
        *digest = schema_digest(schema);
    return *digest;
}

static void add_proofs(struct examiner *examiner, struct prover *prover,
                       const struct change *change, struct finding *finding)
{
    bool is_break =
        finding->severity == SEVERITY_ERROR || finding->rule->severity == SEVERITY_ERROR;
    if (!is_break || !finding->is_selected)
        return;
    struct arena *arena = examiner->reporter.arena;
    for (enum direction direction = BACKWARD; direction < DIRECTION_COUNT; direction++)
        if (finding->breaks & finding->policy->mode & 1U << direction)
            PUSH(arena, &finding->counterexamples, prove(prover, arena, change, direction));
}

/* Whether the file only lists types for others: the configuration says so, or such a list has just
 * been split into files, or been gathered from them. */
static bool is_list_of_types(const struct examiner *examiner, const struct change *change,
                             const struct document *document)
{
    const struct schema *before = change->old_type->schema;
    const struct schema *after = change->new_type->schema;
    if (examiner->reporter.in_event || examiner->topic.is_declared)
        return false;
    return globs_cover(&examiner->reporter.policy->config->shared, after->source->path) ||
           (examiner->plan->is_adopting && document && !examiner->topic.is_key &&
            (before->root->kind == TYPE_UNION) != (after->root->kind == TYPE_UNION) &&
            !text_equal(before->source->path, after->source->path) &&
            snapshot_is_used(examiner->plan->snapshot, document));
}

/* A list of types is never published as a union. So it may gain a type, or hand one to another
 * file, where the type's users compare it. */
static bool rearranges_library(const struct examiner *examiner, const struct change *change)
{
    const struct schema *schema = change->new_type->schema;
    const struct snapshot *snapshot = examiner->plan->snapshot;
    const struct document *document = snapshot_find(snapshot, schema->source->path);
    if (change->new_type != schema->root || !is_list_of_types(examiner, change, document))
        return false;
    if (change->kind != CHANGE_BRANCH_REMOVED || !change->branch->definition)
        return change->kind == CHANGE_BRANCH_ADDED;
    return examiner->plan->is_adopting && document &&
           nearest_definer(snapshot, document, change->branch->name.full);
}

static bool is_protected(const struct finding *finding)
{
    unsigned mode = finding->policy->mode;
    return finding->breaks == 0 || (finding->breaks & mode) || (finding->rule->in_any_mode && mode);
}

/* A branch stands for its union, so that an acceptance outlives changes to the other branches. */
static uint64_t digest_change(const struct change *change, uint64_t field)
{
    if (change->branch)
        return hash_number(type_digest(change->branch), field);
    return hash_number(hash_number(type_digest(change->old_type), type_digest(change->new_type)),
                       field);
}

/* Against an earlier version, any field that went and any that came would look like a rename. */
static void run_change_rules(struct examiner *examiner, struct comparison *comparison,
                             bool guesses_renames)
{
    struct prover prover = {.comparison = comparison};
    struct table digests = {0};
    finding_list *list = examiner->reporter.list;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = comparison->changes.items[i];
        size_t start = list->count;
        if (!rearranges_library(examiner, change) &&
            (guesses_renames || change->kind != CHANGE_FIELD_RENAMED))
            RUN_RULES(examiner, on_change, change);
        keep_only(examiner, start, is_protected);
        for (size_t j = start; j < list->count; j++) {
            list->items[j]->change_digest = digest_change(change, list->items[j]->change_digest);
            list->items[j]->old_digest =
                digest_of(comparison->arena, &digests, change->old_type->schema);
            if (examiner->request.proves)
                add_proofs(examiner, &prover, change, list->items[j]);
        }
    }
}

/* These findings belong to no one type, so an acceptance holds for the two files as they are. */
static void run_comparison_rules(struct examiner *examiner, struct comparison *comparison)
{
    size_t start = finding_count(examiner);
    RUN_RULES(examiner, on_comparison, comparison);
    keep_only(examiner, start, is_protected);
    struct table digests = {0};
    for (size_t i = start; i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        finding->old_digest = digest_of(comparison->arena, &digests, comparison->old_schema);
        finding->change_digest = digest_of(comparison->arena, &digests, comparison->new_schema);
    }
}

/* Names the old version in a finding, when it is not the baseline that the summary names. */
static void name_old_version(struct examiner *examiner, size_t start, const struct job *job,
                             size_t index)
{
    const struct document *old = job->olds.items[index].document;
    bool is_elsewhere =
        !text_equal(old->path, job->document->path) && !text_equal(old->name, job->document->name);
    if (index == 0 && !(examiner->plan->is_adopting && is_elsewhere))
        return;
    for (size_t i = start; i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        if (finding->related.count == 0)
            PUSH(examiner->arena, &finding->notes,
                 arena_printf(examiner->arena, "compared with %s", old->name));
    }
}

/* A bystander's text is the same on both sides, so its comparison takes in that of each file whose
 * root it reaches. */
static void cover_imports(struct examiner *examiner, const struct schema *schema)
{
    type_list types = reachable_types(examiner->reporter.scratch, schema->root);
    for (size_t i = 0; i < types.count; i++)
        if (types.items[i] == types.items[i]->schema->root)
            table_add_pair(examiner->arena, &examiner->covered,
                           types.items[i]->schema->source->path, examiner->reporter.policy);
}

static bool is_covered(const struct examiner *examiner, const struct job *job)
{
    return job->kind == JOB_BYSTANDER && job->olds.count == 1 && !examiner->has_own_topic &&
           table_get_pair(&examiner->covered, job->document->path, job->document->policy);
}

static void drop_settled(struct examiner *examiner, size_t start, const struct settled *settled)
{
    finding_list *list = examiner->reporter.list;
    size_t kept = start;
    for (size_t i = start; i < list->count; i++)
        if (!is_settled(settled, list->items[i], examiner->has_own_topic))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

/* An acceptance is judged by whether the baseline already has it. A registry keeps none. */
static void note_baseline(struct examiner *examiner, size_t start, const struct job *job,
                          size_t index)
{
    struct version baseline = job->olds.items[0];
    if (!examiner->plan->is_adopting || baseline.document->file->registered ||
        baseline.snapshot == examiner->plan->snapshot)
        return;
    for (size_t i = start; i < finding_count(examiner); i++) {
        examiner->reporter.list->items[i]->baseline_policy = baseline.document->policy;
        examiner->reporter.list->items[i]->is_against_baseline = index == 0;
    }
}

/* Whether producers write with that old version now: it is the nearest, or its subject's latest. */
static bool is_in_use(const struct job *job, size_t index)
{
    const struct registered *old = job->olds.items[index].document->file->registered;
    for (size_t i = 0; i < index; i++) {
        const struct registered *nearer = job->olds.items[i].document->file->registered;
        if (!old || !nearer || text_equal(nearer->subject, old->subject))
            return false;
    }
    return true;
}

static bool examine_change(struct examiner *examiner, const struct job *job, size_t index,
                           const struct schema *schema, struct settled *settled,
                           const struct schema **old)
{
    size_t start = finding_count(examiner);
    if (!examine_old(examiner, schema, job->olds.items[index], old))
        return false;
    if (*old) {
        struct comparison *comparison =
            compare_versions(examiner, job, job->olds.items[index].document, *old, schema);
        if (!comparison)
            return false;
        size_t first_of_changes = finding_count(examiner);
        run_change_rules(examiner, comparison,
                         index == 0 || job->document->policy->transitive_days == 0);
        examiner->reporter.is_key = examiner->topic.is_key && is_in_use(job, index);
        run_comparison_rules(examiner, comparison);
        /* A type that went before the baseline was reported then. */
        if (job->successors.count == 0 || job_successor(job, index) == THE_NEW_VERSION)
            examine_deleted_types(examiner, job, job->olds.items[index], comparison);
        note_baseline(examiner, first_of_changes, job, index);
        examiner->account->status = ACCOUNT_COMPARED;
        if (examiner->plan->is_adopting && job->document->policy->transitive_days > 0) {
            struct step step = {index, *old, finding_count(examiner) > first_of_changes};
            if (!settled_step_back(settled, examiner, step))
                return false;
            drop_settled(examiner, first_of_changes, settled);
        }
    }
    name_old_version(examiner, start, job, index);
    return true;
}

bool examine_changes(struct examiner *examiner, const struct job *job, const struct schema *schema,
                     const struct schema **nearest)
{
    struct arena *scratch = examiner->reporter.scratch;
    if (is_covered(examiner, job)) {
        examiner->account->status = ACCOUNT_COMPARED;
        *nearest = version_load(scratch, job->olds.items[0], examiner->error);
        return *nearest != NULL;
    }
    struct settled settled = {.arena = scratch, .job = job, .schema = schema};
    bool done = job->olds.count == 0 || examine_change(examiner, job, 0, schema, &settled, nearest);
    /* There can be thousands of further versions, so each is dropped once it is compared. */
    for (size_t i = 1; done && i < job->olds.count; i++) {
        struct arena own = {0};
        const struct schema *old;
        examiner->reporter.scratch = &own;
        done = examine_change(examiner, job, i, schema, &settled, &old);
        examiner->reporter.scratch = scratch;
        arena_free(&own);
    }
    if (job->kind == JOB_BYSTANDER)
        cover_imports(examiner, schema);
    return done;
}
