/* Plans step after step, and tries each against the one before. */
#include "commands/migrate/draft.h"

enum {
    MOST_DRAFTS = 16 /* of one step */
};

struct comparison *compare_releases(const struct migration *migration, const struct release *before,
                                    const struct release *after)
{
    return compare_schemas(migration->arena, before->files.items[0], after->files.items[0],
                           migration->error);
}

static bool changes_top_level_branch(const struct change *change)
{
    return (change->kind == CHANGE_BRANCH_ADDED || change->kind == CHANGE_BRANCH_REMOVED) &&
           change->new_type == change->new_type->schema->root;
}

unsigned breaks_of(const struct migration *migration, const struct comparison *comparison)
{
    unsigned breaks = 0;
    FOR_EACH (const struct change *change, comparison->changes) {
        bool extends_list = migration->is_list_of_types && change->kind == CHANGE_BRANCH_ADDED &&
                            changes_top_level_branch(change);
        breaks |= extends_list ? 0 : change_breaks(change);
    }
    return breaks;
}

/* No step could avoid a change to the top-level branches, so the rollout must make that safe. */
static bool is_avoidable_break(const struct change *change, unsigned mode)
{
    return (change_breaks(change) & mode) && !changes_top_level_branch(change);
}

static const struct change *first_avoidable_break(const struct comparison *comparison,
                                                  unsigned mode)
{
    FOR_EACH (const struct change *change, comparison->changes)
        if (is_avoidable_break(change, mode))
            return change;
    return NULL;
}

/* The part of the current release to treat with more care because of a break; NULL if none. */
static const void *culprit_of(const struct draft *draft, const struct change *change)
{
    if (change->kind == CHANGE_MISRESOLVED) {
        for (size_t i = 0; i < branch_count(change->old_type); i++) {
            const struct type *branch = first_definition(branch_at(change->old_type, i));
            const struct type *successor = successor_of(draft, branch);
            if (successor && !text_equal(successor->name.full, branch->name.full) &&
                !is_distrusted(draft, branch))
                return branch;
        }
    }
    /* The trail leads through the current release only when that is the writer's. */
    const struct field *field = change->old_type->parent;
    for (const struct trail *trail = change->trails[BACKWARD]; trail; trail = trail->parent)
        if (trail->field && !is_distrusted(draft, trail->field))
            return trail->field;
    while (field && is_distrusted(draft, field))
        field = field->record->parent;
    return field;
}

/* Makes the next draft trust none of the trial's culprits. False if it has none. */
static bool distrust_culprits(struct draft *next, const struct draft *draft,
                              const struct comparison *trial)
{
    VECTOR(const void *) culprits = {0};
    FOR_EACH (const struct change *change, trial->changes)
        if (is_avoidable_break(change, draft->mode) && culprit_of(draft, change))
            PUSH(draft->arena, &culprits, culprit_of(draft, change));
    FOR_EACH (const void *culprit, culprits)
        table_add_pair(draft->arena, &next->distrusted, culprit, NULL);
    return culprits.count > 0;
}

static bool is_about_default(const struct change *change)
{
    return change->kind == CHANGE_FIELD_ADDED || change->kind == CHANGE_FIELD_REMOVED ||
           change->kind == CHANGE_DEFAULT_FAILS;
}

static const char *describe_obstacle(struct arena *arena, const struct change *change)
{
    const struct type *before = change->old_type;
    const struct type *after = change->new_type;
    if (change->aliased)
        return arena_printf(arena,
                            "the alias `%s` of `%s` names a field that is still there; remove that "
                            "alias, and plan again",
                            text_clip(arena, change->alias), field_label(arena, change->aliased));
    if (is_about_default(change)) {
        const struct field *field =
            change->kind == CHANGE_FIELD_ADDED ? change->new_field : change->old_field;
        return arena_printf(arena, "`%s` needs a default, but %s", field_label(arena, field),
                            why_no_placeholder(arena, field));
    }
    if (after->parent)
        return arena_printf(arena, "no safe step leads from %s to %s in `%s`",
                            type_describe(arena, before), type_describe(arena, after),
                            field_label(arena, after->parent));
    if (change->kind == CHANGE_MISRESOLVED)
        return arena_printf(
            arena, "Java's decoder would not find %s in the top-level union of the other version",
            type_describe(arena, change->branch));
    return arena_printf(arena,
                        "the schema itself changes from %s to %s, and only a field can "
                        "have a second one beside it",
                        type_describe(arena, before), type_describe(arena, after));
}

/* Whether Avro would not parse a step. That is then the obstacle. */
static bool is_invalid(struct migration *migration, const struct release *step)
{
    struct arena *arena = migration->arena;
    const char *flaw = NULL;
    for (size_t i = 0; !flaw && i < step->files.count; i++) {
        const struct schema *file = step->files.items[i];
        const struct problem *problem = source_find_problem(file->source, PROBLEM_SCHEMA);
        if (problem || (problem = source_find_problem(file->source, PROBLEM_JSON)))
            flaw = problem->message;
        FOR_EACH (const struct field *field, file->fields)
            if (!flaw && default_is_rejected(default_judge(field, field->default_json).flaw))
                flaw = arena_printf(arena, "no default fits `%s`", field_label(arena, field));
    }
    if (flaw)
        migration->obstacle =
            arena_printf(arena, "a step between the two would be invalid: %s", flaw);
    return flaw != NULL;
}

/* The target itself, unless the draft must hold a part of it back. NULL past a limit. */
static const struct release *release_of(struct draft *draft, bool passes_as_it_is,
                                        struct error *error)
{
    bool is_break = !passes_as_it_is || draft->changes_meaning;
    FOR_EACH (const struct move *move, draft->moves)
        if (move_holds_back(move) && (is_break || move->saves_values))
            return render_draft(draft, error);
    return draft->target;
}

static void add_step(struct migration *migration, const struct draft *draft,
                     const struct release *release, const struct comparison *trial)
{
    struct step step = {.number = migration->steps.count + 1,
                        .previous = draft->current,
                        .release = release,
                        .has_other_changes = draft->has_other_changes,
                        .breaks = breaks_of(migration, trial) & migration->mode};
    FOR_EACH (struct move *move, draft->moves) {
        if (release == draft->target && move_holds_back(move))
            step.has_other_changes = true;
        else
            PUSH(migration->arena, &step.moves, move);
    }
    PUSH(migration->arena, &migration->steps, step);
}

/* Adds the step after `current`, or sets the obstacle. `direct` compares that with the target. Each
 * draft is tried against `current`, and what it breaks gets more care in the next. */
static bool plan_step(struct migration *migration, unsigned mode, const struct release *current,
                      struct comparison *direct)
{
    struct draft next = {migration->arena,
                         current,
                         migration->new_release,
                         comparison_versions(direct),
                         mode,
                         .is_transitive = migration->transitive_days == ALL_HISTORY};
    bool passes_as_it_is = !(breaks_of(migration, direct) & mode);
    const struct change *obstacle = NULL;
    for (size_t i = 0; i < MOST_DRAFTS; i++) {
        struct draft draft = draft_step(next);
        const struct release *release = release_of(&draft, passes_as_it_is, migration->error);
        const struct comparison *trial = direct;
        if (release != draft.target) {
            if (!release || !(trial = compare_releases(migration, current, release)))
                return false;
            if (is_invalid(migration, release))
                return true;
        }
        const struct change *broken = first_avoidable_break(trial, mode);
        if (!broken) {
            add_step(migration, &draft, release, trial);
            return true;
        }
        obstacle = obstacle ? obstacle : broken;
        if (!next.defines_at_first_use && is_about_default(broken))
            next.defines_at_first_use = true;
        else if (!distrust_culprits(&next, &draft, trial))
            break;
    }
    migration->obstacle = describe_obstacle(migration->arena, obstacle);
    return true;
}

/* Sets the steps with their rollouts, or else the obstacle. */
static bool plan_steps(struct migration *migration, unsigned mode)
{
    step_list *steps = &migration->steps;
    const struct release *current = migration->old_release;
    const struct change *last_break = NULL;
    steps->count = 0;
    migration->obstacle = NULL;
    do {
        struct comparison *direct = compare_releases(migration, current, migration->new_release);
        if (!direct)
            return false;
        const struct change *broken = first_avoidable_break(direct, mode);
        last_break = broken ? broken : last_break;
        if (steps->count == MOST_STEPS)
            migration->obstacle = last_break ? describe_obstacle(migration->arena, last_break)
                                             : "the steps never end";
        else if (!plan_step(migration, mode, current, direct))
            return false;
        if (migration->obstacle)
            return true;
        current = steps->items[steps->count - 1].release;
    } while (current != migration->new_release);

    const struct simulation *simulation = simulation_start(migration, *steps);
    if (simulation && !rollouts_find(simulation))
        migration->obstacle = "whoever deploys first, a consumer would lose a value; plan the "
                              "changes one at a time";
    return simulation != NULL;
}

static bool find_shortcut(struct migration *migration)
{
    struct step *step = NEW(migration->arena, struct step);
    *step =
        (struct step){1, migration->old_release, migration->new_release, .needs_acceptance = true};
    const struct comparison *direct = compare_releases(migration, step->previous, step->release);
    if (!direct)
        return false;
    step->breaks = breaks_of(migration, direct) & migration->mode;
    migration->passes_at_once = !step->breaks && direct->roots.gone.count == 0;
    if (!step->breaks || migration->steps.count == 1)
        return true;
    FOR_EACH (const struct change *change, direct->changes)
        if (!migration->new_branch && change->kind == CHANGE_BRANCH_ADDED &&
            type_is_named(change->branch) && !changes_top_level_branch(change))
            migration->new_branch = change->branch;
    const struct simulation *simulation = simulation_start(migration, (step_list){step, 1, 1});
    if (simulation && rollouts_find(simulation))
        migration->shortcut = step;
    return simulation != NULL;
}

/* A weaker mode allows steps that no order of deployment makes safe. Those of the full mode pass
 * under any. */
bool migration_plan(struct migration *migration)
{
    if (!plan_steps(migration, migration->mode))
        return false;
    if (migration->obstacle && migration->mode != BREAKS_BOTH &&
        !plan_steps(migration, BREAKS_BOTH))
        return false;
    if (migration->obstacle)
        migration->steps.count = 0;
    return find_shortcut(migration);
}

struct migration *migration_make(struct arena *arena, const struct plan *plan, struct error *error)
{
    const struct job *job = &plan->jobs.items[0];
    const struct policy *policy = job->document->policy;
    struct migration *migration = NEW(arena, struct migration);
    *migration = (struct migration){.arena = arena,
                                    .error = error,
                                    .mode = policy->mode,
                                    .transitive_days = policy->transitive_days,
                                    .is_list_of_types =
                                        globs_cover(&policy->config->shared, job->document->path),
                                    .subject = job->olds.items[0].document->file->subject,
                                    .check_arguments = ""};
    struct topic_source topic = document_topic(arena, job->document, policy->options->topic);
    if (!migration->subject && topic.name)
        migration->subject =
            arena_printf(arena, "%s-%s", topic.name, topic.is_key ? "key" : "value");
    if (!migration_gather(migration, plan) || !migration_plan(migration) ||
        !migration_review(migration, plan))
        return NULL;
    migration_describe(migration);
    return migration;
}
