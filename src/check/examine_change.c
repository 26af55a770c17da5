/* The rules on the changes from a job's old versions. */
#include "check/examiner.h"

#include "store/registry/registry.h"

/* ---- What stands for each of two versions. */

/* Whether the old version's subject is named after one of the set's types, not after a topic. */
static bool is_subject_of_member(const struct job *job, const struct document *old)
{
    const char *name = old->outline.root_name;
    const char *subject = old->file->subject;
    return subject && text_equal(text_after_last(subject_without_context(subject), '-'), name) &&
           string_list_has(&job->document->outline.defines, name);
}

/* Whether the topic's one event has become a part of several new ones. */
static bool is_wrapped(struct arena *arena, const struct type *was, const struct schema *schema)
{
    if (was->kind != TYPE_RECORD || !schema->is_type_set ||
        !table_get(&schema->by_name, was->name.full))
        return false;
    type_list events = unused_records(arena, schema);
    FOR_EACH (const struct type *event, events)
        if (text_equal(event->name.simple, was->name.simple))
            return false;
    return events.count > 1;
}

/* Sets of types are compared name by name. But if a set is a topic's and has one event, consumers
 * read that event, whatever it is called. */
static void choose_roots(const struct examiner *examiner, const struct schema **old,
                         const struct schema **schema)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct topic_source topic = examiner->topic;
    bool is_certain = topic.is_declared || topic.is_key;
    bool is_likely = topic.name && !topic.is_by_namespace && examiner->events.count > 0;
    if ((!(*old)->is_type_set && !(*schema)->is_type_set) || !(is_certain || is_likely))
        return;
    const struct type *was = sole_root(scratch, *old);
    const struct type *is = sole_root(scratch, *schema);
    bool is_replaced = was && is && type_is_named(was) && type_is_named(is) &&
                       !text_equal(type_resolve(was)->name.simple, type_resolve(is)->name.simple);
    bool is_union = is_certain && was && is_wrapped(scratch, type_resolve(was), *schema);
    if (is_replaced || is_union)
        *old = as_topic_schema(scratch, *old);
    if (is_union)
        *schema = as_union_of_events(scratch, *schema);
    else if (is_certain || is_replaced)
        *schema = as_topic_schema(scratch, *schema);
}

/* The names that nothing defines, and that this change does not mend. One that the schema stops
 * using is among them if other schemas go on using it, or if a missing import may define it. */
static struct table lasting_undefined_names(const struct examiner *examiner,
                                            const struct schema *old, const struct schema *schema)
{
    const struct snapshot *snapshot = examiner->plan->snapshot;
    struct table names = undefined_names(examiner->reporter.scratch, schema);
    FOR_EACH (struct type *type, old->foreign) {
        const char *name = type->name.full;
        if (!type->target && snapshot_definers(snapshot, name).count == 0 &&
            (snapshot_has_users(snapshot, name) || has_broken_import(schema)))
            table_add(examiner->reporter.scratch, &names, name);
    }
    return names;
}

struct comparison *examiner_compare(struct examiner *examiner, struct arena *arena,
                                    const struct schema *old, const struct schema *schema)
{
    struct comparison *comparison =
        examiner->has_failed ? NULL : compare_schemas(arena, old, schema, examiner->error);
    examiner->has_failed = !comparison;
    return comparison;
}

struct comparison *compare_versions(struct examiner *examiner, const struct document *old_document,
                                    const struct schema *old, const struct schema *schema,
                                    struct roots roots)
{
    struct arena *scratch = examiner->reporter.scratch;
    old = schema_part(scratch, old, roots.old_name);
    schema = schema_part(scratch, schema, roots.new_name);
    if (!is_subject_of_member(examiner->job, old_document))
        choose_roots(examiner, &old, &schema);
    struct comparison *comparison = examiner_compare(examiner, scratch, old, schema);
    /* Where an undefined name is news, its own error is enough. */
    if (comparison && examiner->is_usable)
        compare_undefined_names(comparison, lasting_undefined_names(examiner, old, schema));
    return comparison;
}

/* ---- The rules on one comparison. */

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
    if (!examiner->request.proves || !is_break || !finding->is_selected)
        return;
    for (enum direction direction = BACKWARD; direction < DIRECTION_COUNT; direction++)
        if (finding->breaks & finding->policy->mode & 1U << direction)
            PUSH(examiner->arena, &finding->counterexamples,
                 prove(prover, examiner->arena, change, direction));
}

/* A union with null, a primitive or a collection is written with, and lists nothing for others. */
static bool only_lists_types(const struct type *root)
{
    FOR_EACH (const struct type *branch, root->branches)
        if (!type_is_named(branch) && !type_is_unknown(branch))
            return false;
    return true;
}

/* A list of types that is only there for others is never published as a union, so its types may
 * come and go. Any list without a topic may take a type from another file, or hand one over. */
static bool rearranges_types(const struct examiner *examiner, const struct change *change)
{
    const struct plan *plan = examiner->plan;
    const struct schema *schema = change->new_type->schema;
    const struct document *document = snapshot_find(plan->snapshot, schema->source->path);
    bool is_added = change->kind == CHANGE_BRANCH_ADDED;
    if (change->new_type != schema->root || examiner->topic.is_declared || examiner->topic.is_key ||
        !(is_added || (change->kind == CHANGE_BRANCH_REMOVED && change->branch->definition)))
        return false;
    if (globs_cover(&examiner->reporter.policy->config->shared, schema->source->path))
        return is_added || plan->released;
    const char *name = change->branch->name.full;
    bool is_defined_here = change->branch->definition &&
                           change->branch->schema == (is_added ? schema : change->old_type->schema);
    return plan->released && document && is_defined_here && only_lists_types(schema->root) &&
           only_lists_types(change->old_type) &&
           snapshot_find(plan->released, change->old_type->schema->source->path) &&
           ((examiner->events.count == 0 && snapshot_is_used(plan->snapshot, document)) ||
            (!examiner->topic.name &&
             nearest_definer(is_added ? plan->released : plan->snapshot, document, name)));
}

static bool is_protected(const struct finding *finding)
{
    unsigned mode = finding->policy->mode;
    return finding->breaks == 0 || (finding->breaks & mode) || (finding->rule->in_any_mode && mode);
}

/* An acceptance holds while the same types are involved, so a default counts only if it changed. A
 * branch stands for its union, so that an acceptance outlives changes to the other branches. */
static void set_digests(struct finding *finding, const struct change *change)
{
    uint64_t types =
        change->branch ? type_digest(change->branch)
                       : hash_number(type_digest(change->old_type), type_digest(change->new_type));
    uint64_t with_default = hash_number(types, finding->change_digest);
    uint64_t bare = hash_number(types, finding->other_digest);
    finding->change_digest = change->kind == CHANGE_FIELD_DEFAULT ? with_default : bare;
    finding->other_digest = with_default;
}

void examine_comparison(struct examiner *examiner, struct comparison *comparison, bool is_nearest)
{
    struct arena *arena = comparison->arena;
    struct prover prover = {.arena = arena, .comparison = comparison};
    struct table digests = {0};
    size_t start = finding_count(examiner);
    FOR_EACH (const struct change *change, comparison->changes) {
        if (rearranges_types(examiner, change) ||
            (change->kind == CHANGE_FIELD_RENAMED && !is_nearest))
            continue;
        RUN_RULES(examiner, on_change[change->kind], change);
        FOR_EACH (struct finding *finding, examiner->found) {
            if (examiner->reporter.is_unread || !is_protected(finding))
                continue;
            set_digests(finding, change);
            finding->old_digest = digest_of(arena, &digests, change->old_type->schema);
            add_proofs(examiner, &prover, change, finding);
        }
    }
    /* These findings belong to no one type, so an acceptance holds for the two files as they are.
     */
    RUN_RULES(examiner, on_comparison, comparison);
    FOR_EACH (struct finding *finding, examiner->found) {
        finding->old_digest = digest_of(arena, &digests, comparison->old_schema);
        finding->change_digest = digest_of(arena, &digests, comparison->new_schema);
        finding->other_digest = finding->change_digest;
    }
    keep_only(examiner, start, is_protected);
}

/* ---- All of a job's old versions. */

/* A file can fail without having changed, or without a released version, and the user must learn
 * why. NULL if it has only been edited, moved or numbered. */
static const char *reason_for_meeting(struct examiner *examiner, struct version old, bool has_moved)
{
    const struct plan *plan = examiner->plan;
    const char *path = examiner->job->document->path;
    if (!plan->released || old.snapshot == plan->snapshot || old.document->file->registered)
        return NULL;
    if (old.snapshot != plan->released)
        return examiner->job->beginnings.count > 0 ? "is the last schema that this subject had"
                                                   : NULL;
    if (!has_moved)
        return NULL;
    if (!snapshot_find(plan->snapshot, old.document->path))
        return snapshot_find(plan->released, path) ? "is deleted, so this schema takes its place"
                                                   : NULL;
    return text_equal(numbering_of(examiner->reporter.scratch, old.document->path).series,
                      numbering_of(examiner->reporter.scratch, path).series)
               ? NULL
               : "has the same subject. If the two are unrelated, declare their topics, set "
                 "\"topics.subjects\", or exclude one";
}

/* Names the old version in the findings, when it is not the baseline that the summary names. */
static void name_old_version(struct examiner *examiner, finding_list found, size_t index)
{
    struct arena *arena = examiner->arena;
    const struct job *job = examiner->job;
    const struct snapshot *released = examiner->plan->released;
    struct version old = job->olds.items[index];
    const char *name = old.document->name;
    bool has_moved = !text_equal(old.document->path, job->document->path) &&
                     !text_equal(name, job->document->name);
    bool is_baseline = index == 0 && (!released || (old.snapshot == released && !has_moved));
    FOR_EACH (struct finding *finding, found)
        if (!is_baseline && finding->related.count == 0)
            PUSH(arena, &finding->notes, arena_printf(arena, "compared with %s", name));
    if (found.count == 0 || job_link(job, index).released != index)
        return;
    const char *reason = reason_for_meeting(examiner, old, has_moved);
    if (reason)
        PUSH(arena, &found.items[0]->notes, arena_printf(arena, "%s %s", name, reason));
}

/* The finding's help may be just what the released version did, so that only waiting is left. */
static void explain_window(struct examiner *examiner, finding_list found, struct version old)
{
    int32_t days = examiner->reporter.policy->transitive_days;
    if (days == 0 || days == ALL_HISTORY || old.document->file->registered ||
        old.snapshot == examiner->plan->released || old.snapshot == examiner->plan->snapshot)
        return;
    FOR_EACH (struct finding *finding, found)
        PUSH(examiner->arena, &finding->notes,
             arena_printf(examiner->arena,
                          "this breaks an earlier version, which \"transitive\" counts until %d "
                          "day%s after it was replaced",
                          (int)days, plural((size_t)days)));
}

/* A bystander's text is the same on both sides, so its comparison takes in that of each file whose
 * root it reaches. */
static void cover_imports(struct examiner *examiner)
{
    type_list types = reachable_types(examiner->reporter.scratch, examiner->schema->root);
    FOR_EACH (const struct type *type, types)
        if (type == type->schema->root)
            table_add_pair(examiner->arena, &examiner->covered, type->schema->source->path,
                           examiner->reporter.policy);
}

void note_baseline(struct examiner *examiner, size_t start, struct version baseline,
                   bool is_against_it)
{
    if (!examiner->plan->released || baseline.document->file->registered ||
        baseline.snapshot == examiner->plan->snapshot)
        return;
    finding_list found = findings_since(examiner, start);
    FOR_EACH (struct finding *finding, found) {
        finding->baseline_policy = baseline.document->policy;
        finding->is_against_baseline = is_against_it;
        finding->is_against_folder = !baseline.document->file->object;
    }
}

bool is_in_use(const struct job *job, size_t index)
{
    const struct registered *old = job->olds.items[index].document->file->registered;
    for (size_t i = 0; i < index; i++) {
        const struct registered *nearer = job->olds.items[i].document->file->registered;
        if (!old || !nearer || text_equal(nearer->subject, old->subject))
            return false;
    }
    return true;
}

/* Returns the old version, or NULL if it cannot be read. */
static const struct schema *examine_change(struct examiner *examiner, size_t index)
{
    const struct job *job = examiner->job;
    const struct document *document = job->olds.items[index].document;
    struct link link = job_link(job, index);
    bool is_earlier = examiner->plan->released && link.released != index;
    size_t start = finding_count(examiner);
    const struct schema *old = examine_old(examiner, index);
    size_t first_of_changes = finding_count(examiner);
    struct comparison *comparison =
        old ? compare_versions(examiner, document, old, examiner->schema, link.roots) : NULL;
    if (comparison) {
        examiner->account->status = ACCOUNT_COMPARED;
        examiner->reporter.is_key = examiner->topic.is_key && !is_earlier && is_in_use(job, index);
        examine_comparison(examiner, comparison,
                           link.released == index ? index == 0 || !document->file->registered
                                                  : job->document->policy->transitive_days == 0);
        /* Where the roots are subjects, the join has seen to them. */
        if (!examiner->plan->released || (!is_earlier && examiner->topic.is_declared))
            examine_lost_roots(examiner, document, comparison);
        if (is_earlier) {
            drop_released_breaks(examiner, first_of_changes, index, old);
            explain_window(examiner, findings_since(examiner, first_of_changes),
                           job->olds.items[index]);
        }
        note_baseline(examiner, first_of_changes, job->olds.items[0], index == 0);
    }
    name_old_version(examiner, findings_since(examiner, start), index);
    return old;
}

/* Stands for the job's policy and the types that it takes from other files. */
static const void *usage_of(struct examiner *examiner)
{
    const void *usage = examiner->reporter.policy;
    FOR_EACH (struct type *type, examiner->schema->foreign)
        usage = TABLE_ENSURE_PAIR(examiner->arena, &examiner->quiet, usage, type->target, char);
    return usage;
}

/* An earlier version with the very same text differs only in the types of other files. If those
 * break none of their users, they break no other that uses the same, which may be thousands. */
static void examine_further_change(struct examiner *examiner, size_t index, const void *usage)
{
    const struct job *job = examiner->job;
    struct version version = job->olds.items[index];
    struct link link = job_link(job, index);
    bool is_alike = link.released != index && !link.roots.old_name &&
                    is_same_text(version.document->text, job->document->text);
    if (is_alike && table_get_pair(&examiner->quiet, usage, version.snapshot))
        return;
    /* There can be thousands of further versions, so each is dropped once it is compared. */
    struct arena own = {0};
    struct arena *scratch = examiner->reporter.scratch;
    size_t start = finding_count(examiner);
    examiner->reporter.scratch = &own;
    examine_change(examiner, index);
    examiner->reporter.scratch = scratch;
    arena_free(&own);
    if (is_alike && finding_count(examiner) == start)
        table_add_pair(examiner->arena, &examiner->quiet, usage, version.snapshot);
}

void examine_changes(struct examiner *examiner)
{
    const struct job *job = examiner->job;
    if (job->kind == JOB_BYSTANDER && job->olds.count == 1 && !examiner->has_own_topic &&
        table_get_pair(&examiner->covered, job->document->path, job->document->policy)) {
        examiner->account->status = ACCOUNT_COMPARED;
        examiner->nearest = old_schema_at(examiner, 0);
        return;
    }
    const void *usage = job->olds.count > 1 ? usage_of(examiner) : NULL;
    for (size_t i = 0; !examiner->has_failed && i < job->olds.count; i++) {
        if (examiner->nearest)
            examine_further_change(examiner, i, usage);
        else
            examiner->nearest = examine_change(examiner, i);
    }
    if (job->kind == JOB_BYSTANDER)
        cover_imports(examiner);
}
