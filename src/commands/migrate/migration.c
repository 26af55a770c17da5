
#include "commands/migrate/draft.h"

enum {
    MOST_STEPS = MOST_VERSIONS - 1, /* no move takes more than four, so more go in circles */
    MOST_DRAFTS = 16                /* of one step */
};

struct planner {
    struct arena *arena;
    const struct migration_request *request;
    unsigned mode; /* the request's, or more */
    struct migration *migration;
    struct error *error;
};

static struct comparison *compare(struct planner *planner, const struct release *before,
                                  const struct release *after)
{
    return compare_schemas(planner->arena, before->files.items[0], after->files.items[0],
                           planner->error);
}

static unsigned breaks_of(const struct planner *planner, const struct change *change)
{
    bool extends_list = planner->request->is_list_of_types && change->kind == CHANGE_BRANCH_ADDED &&
                        changes_top_level_branch(change);
    return extends_list ? 0 : change_breaks(change);
}

static unsigned all_breaks(const struct planner *planner, const struct comparison *comparison)
{
    unsigned breaks = 0;
    FOR_EACH (struct change *change, comparison->changes)
        breaks |= breaks_of(planner, change);
    return breaks;
}

/* No step could avoid a change to the top-level branches, so the rollout must make that safe. */
static const struct change *first_avoidable_break(const struct planner *planner,
                                                  const struct comparison *comparison)
{
    FOR_EACH (const struct change *change, comparison->changes)
        if ((change_breaks(change) & planner->mode) && !changes_top_level_branch(change))
            return change;
    return NULL;
}

/* The part of the current release to treat with more care because of a break; NULL if none. */
static const void *culprit_of(const struct draft *draft, const struct change *change)
{
    if (change->kind == CHANGE_MISRESOLVED) {
        for (size_t i = 0; i < branch_count(change->old_type); i++) {
            const struct type *branch = first_definition(branch_at(change->old_type, i));
            const struct type *successor = table_get_pair(&draft->successors, branch, NULL);
            if (successor && !text_equal(successor->name.full, branch->name.full) &&
                !table_get_pair(&draft->distrusted, branch, NULL))
                return branch;
        }
    }
    /* The trail leads through the current release only when that is the writer's. */
    const struct field *field = change->old_type->parent;
    for (const struct trail *trail = change->trails[BACKWARD]; trail; trail = trail->parent)
        if (trail->field && !table_get_pair(&draft->distrusted, trail->field, NULL))
            return trail->field;
    while (field && table_get_pair(&draft->distrusted, field, NULL))
        field = field->record->parent;
    return field;
}

/* False if no break of the trial has a culprit that is still trusted. */
static bool distrust_culprits(struct draft *draft, const struct comparison *trial)
{
    VECTOR(const void *) culprits = {0};
    FOR_EACH (const struct change *change, trial->changes) {
        const void *culprit =
            (change_breaks(change) & draft->mode) && !changes_top_level_branch(change)
                ? culprit_of(draft, change)
                : NULL;
        if (culprit)
            PUSH(draft->arena, &culprits, culprit);
    }
    FOR_EACH (const void *culprit, culprits)
        table_add_pair(draft->arena, &draft->distrusted, culprit, NULL);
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

static bool holds_back(const struct draft *draft, bool only_to_save_values)
{
    FOR_EACH (const struct move *move, draft->moves)
        if (move_holds_back(move) && (move->saves_values || !only_to_save_values))
            return true;
    return false;
}

static void add_step(struct planner *planner, const struct draft *draft,
                     const struct release *release, const struct comparison *trial)
{
    struct step step = {.previous = draft->current,
                        .release = release,
                        .has_other_changes = draft->has_other_changes,
                        .breaks = all_breaks(planner, trial) & planner->request->mode};
    FOR_EACH (struct move *move, draft->moves) {
        if (release == draft->target && move_holds_back(move))
            step.has_other_changes = true;
        else
            PUSH(planner->arena, &step.moves, move);
    }
    PUSH(planner->arena, &planner->migration->steps, step);
}

/* What keeps Avro from parsing a step; NULL if nothing. */
static const char *flaw_of(const struct release *release)
{
    FOR_EACH (const struct schema *file, release->files) {
        const struct problem *problem = source_find_problem(file->source, PROBLEM_SCHEMA);
        if (problem || (problem = source_find_problem(file->source, PROBLEM_JSON)))
            return problem->message;
        FOR_EACH (const struct field *field, file->fields)
            if (default_is_rejected(default_judge(field, field->default_json).flaw))
                return arena_printf(file->source->arena, "no default fits `%s`",
                                    field_label(file->source->arena, field));
    }
    return NULL;
}

/* Drafts the step until its moves can be deployed together. */
static struct draft restrained_draft(const struct planner *planner, const struct release *current,
                                     struct table distrusted)
{
    struct draft draft = {0};
    do {
        draft = (struct draft){.arena = planner->arena,
                               .current = current,
                               .target = planner->request->new_release,
                               .mode = planner->mode,
                               .is_transitive = planner->request->is_transitive,
                               .keeps_fields = draft.keeps_fields,
                               .keeps_values = draft.keeps_values,
                               .distrusted = distrusted};
        draft_step(&draft);
    } while (draft_restrain(&draft));
    return draft;
}

/* Adds the step after `current`, or sets the obstacle. Each draft is tried against `current`, and
 * what it breaks gets more care in the next. */
static bool plan_step(struct planner *planner, const struct release *current,
                      const struct comparison *direct)
{
    const struct change *obstacle = first_avoidable_break(planner, direct);
    bool passes_as_it_is = !(all_breaks(planner, direct) & planner->mode);
    struct table distrusted = {0};
    bool lacks_default = false;
    for (size_t i = 0; i < MOST_DRAFTS; i++) {
        struct draft draft = restrained_draft(planner, current, distrusted);
        draft.defines_at_first_use = lacks_default;
        const struct release *release = draft.target;
        const struct comparison *trial = direct;
        if (holds_back(&draft, passes_as_it_is && !draft.changes_meaning)) {
            if (!(release = render_draft(&draft, planner->error)) ||
                !(release = render_defaults(&draft, release, planner->error)) ||
                !(trial = compare(planner, current, release)))
                return false;
        }
        const char *flaw = release == draft.target ? NULL : flaw_of(release);
        if (flaw) {
            planner->migration->obstacle =
                arena_printf(planner->arena, "a step between the two would be invalid: %s", flaw);
            return true;
        }
        const struct change *broken = first_avoidable_break(planner, trial);
        if (!broken) {
            add_step(planner, &draft, release, trial);
            return true;
        }
        obstacle = i == 0 ? broken : obstacle;
        if (!lacks_default && is_about_default(broken))
            lacks_default = true;
        else if (!distrust_culprits(&draft, trial))
            break;
        distrusted = draft.distrusted;
    }
    planner->migration->obstacle = describe_obstacle(planner->arena, obstacle);
    return true;
}

/* Sets the steps, or else the obstacle. */
static bool plan_steps(struct planner *planner)
{
    struct migration *migration = planner->migration;
    const struct release *current = planner->request->old_release;
    const struct release *target = planner->request->new_release;
    const struct change *last_break = NULL;
    migration->steps.count = 0;
    migration->obstacle = NULL;
    while (current != target || migration->steps.count == 0) {
        const struct comparison *direct = compare(planner, current, target);
        if (!direct)
            return false;
        const struct change *broken = first_avoidable_break(planner, direct);
        last_break = broken ? broken : last_break;
        if (migration->steps.count == MOST_STEPS)
            migration->obstacle =
                last_break ? describe_obstacle(planner->arena, last_break) : "the steps never end";
        else if (!plan_step(planner, current, direct))
            return false;
        if (migration->obstacle) {
            migration->steps.count = 0;
            break;
        }
        current = migration->steps.items[migration->steps.count - 1].release;
    }
    return true;
}

/* Gives each step its rollout, if there are safe ones. */
static bool roll_out(const struct planner *planner, struct step *steps, size_t count, bool *is_safe)
{
    const struct migration_request *request = planner->request;
    const struct schema *versions[MOST_VERSIONS] = {request->old_release->files.items[0]};
    for (size_t i = 0; i < count; i++)
        versions[i + 1] = steps[i].release->files.items[0];
    const struct simulation *simulation = simulation_start(
        planner->arena, versions, count + 1, request->is_list_of_types, planner->error);
    const struct rollout *rollouts = simulation ? rollouts_find(simulation) : NULL;
    for (size_t i = 0; rollouts && i < count; i++)
        steps[i].rollout = rollouts[i];
    *is_safe = rollouts != NULL;
    return simulation != NULL;
}

static bool plan_safe_steps(struct planner *planner)
{
    struct migration *migration = planner->migration;
    bool is_safe = false;
    if (!plan_steps(planner) ||
        !roll_out(planner, migration->steps.items, migration->steps.count, &is_safe))
        return false;
    if (!is_safe) {
        migration->steps.count = 0;
        migration->obstacle = "whoever deploys first, a consumer would lose a value; plan the "
                              "changes one at a time";
    }
    return true;
}

static bool find_shortcut(struct planner *planner)
{
    const struct migration_request *request = planner->request;
    struct migration *migration = planner->migration;
    const struct comparison *direct = compare(planner, request->old_release, request->new_release);
    if (!direct)
        return false;
    struct step *step = NEW(planner->arena, struct step);
    *step = (struct step){.previous = request->old_release,
                          .release = request->new_release,
                          .breaks = all_breaks(planner, direct) & request->mode};
    migration->passes_at_once = !step->breaks && direct->roots.gone.count == 0;
    bool is_safe = false;
    if (step->breaks && migration->steps.count != 1 && !roll_out(planner, step, 1, &is_safe))
        return false;
    migration->shortcut = is_safe ? step : NULL;
    for (size_t i = 0; is_safe && !migration->new_branch && i < direct->changes.count; i++) {
        const struct change *change = direct->changes.items[i];
        if (change->kind == CHANGE_BRANCH_ADDED && type_is_named(change->branch) &&
            !changes_top_level_branch(change))
            migration->new_branch = change->branch;
    }
    return true;
}

/* A weaker mode allows steps that no order of deployment makes safe. Those of the full mode pass
 * under any. */
bool migration_plan(struct arena *arena, const struct migration_request *request,
                    struct migration *migration, struct error *error)
{
    *migration = (struct migration){0};
    struct planner planner = {arena, request, request->mode, migration, error};
    if (!plan_safe_steps(&planner))
        return false;
    if (migration->obstacle && planner.mode != BREAKS_BOTH) {
        planner.mode = BREAKS_BOTH;
        if (!plan_safe_steps(&planner))
            return false;
    }
    return find_shortcut(&planner);
}

void migration_cut(struct migration *migration, size_t count)
{
    migration->steps.count = count;
    if (count > 0) {
        struct rollout *last = &migration->steps.items[count - 1].rollout;
        last->actions.count = last->own_count;
    }
}

bool step_needs_acceptance(const struct step *step)
{
    FOR_EACH (struct finding *finding, step->findings)
        if (finding->severity == SEVERITY_ERROR)
            return true;
    return false;
}
