
#include "commands/migrate/draft.h"

enum {
    MOST_STEPS = 8,  /* no move takes more than four, so a longer plan is going in circles */
    MOST_DRAFTS = 16 /* of one step */
};

struct planner {
    struct arena *arena;
    const struct migration_request *request;
    struct migration *migration;
    struct error *error;
};

static struct comparison *compare(struct planner *planner, const struct release *before,
                                  const struct release *after)
{
    return compare_schemas(planner->arena, before->files.items[0], after->files.items[0],
                           planner->error);
}

static unsigned breaks_of(const struct migration_request *request, const struct change *change)
{
    bool extends_list = request->is_list_of_types && change->kind == CHANGE_BRANCH_ADDED &&
                        change->new_type == change->new_type->schema->root;
    return extends_list ? 0 : change_breaks(change);
}

static const struct change *first_break(const struct comparison *comparison,
                                        const struct migration_request *request)
{
    for (size_t i = 0; i < comparison->changes.count; i++)
        if (breaks_of(request, comparison->changes.items[i]) & request->mode)
            return comparison->changes.items[i];
    return NULL;
}

static void find_shortcut(struct migration *migration, const struct comparison *comparison,
                          const struct migration_request *request)
{
    unsigned broken = 0;
    unsigned losing = 0;
    const struct type *new_branch = NULL;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = comparison->changes.items[i];
        broken |= breaks_of(request, change);
        losing |= change->kind == CHANGE_FIELD_RENAMED ? change->directions : 0;
        if (!new_branch && change->kind == CHANGE_BRANCH_ADDED && type_is_named(change->branch))
            new_branch = change->branch;
    }
    migration->passes_at_once = !(broken & request->mode) && comparison->roots.gone.count == 0;
    if (broken == BREAKS_BOTH || !(broken & request->mode))
        return;
    migration->shortcut_loses_values = (losing & ~broken) != 0;
    migration->shortcut = broken == BREAKS_FORWARD ? SHORTCUT_CONSUMERS : SHORTCUT_PRODUCERS;
    migration->new_branch = new_branch;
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
    for (size_t i = 0; i < trial->changes.count; i++) {
        const struct change *change = trial->changes.items[i];
        const void *culprit =
            change_breaks(change) & draft->mode ? culprit_of(draft, change) : NULL;
        if (culprit)
            PUSH(draft->arena, &culprits, culprit);
    }
    for (size_t i = 0; i < culprits.count; i++)
        table_add_pair(draft->arena, &draft->distrusted, culprits.items[i], NULL);
    return culprits.count > 0;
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
    if (change->kind == CHANGE_FIELD_ADDED || change->kind == CHANGE_FIELD_REMOVED ||
        change->kind == CHANGE_DEFAULT_FAILS)
        return arena_printf(arena, "`%s` needs a default, and its type has no value to write down",
                            field_label(arena, change->kind == CHANGE_FIELD_ADDED
                                                   ? change->new_field
                                                   : change->old_field));
    if (after->parent)
        return arena_printf(arena, "no safe step leads from %s to %s in `%s`",
                            type_describe(arena, before), type_describe(arena, after),
                            field_label(arena, after->parent));
    if (change->kind == CHANGE_BRANCH_ADDED || change->kind == CHANGE_BRANCH_REMOVED)
        return arena_printf(arena,
                            "the schema itself is a union that %s %s, and only a field can "
                            "have a second one beside it",
                            change->kind == CHANGE_BRANCH_ADDED ? "gains" : "loses",
                            type_describe(arena, change->branch));
    return arena_printf(arena,
                        "the schema itself changes from %s to %s, and only a field can "
                        "have a second one beside it",
                        type_describe(arena, before), type_describe(arena, after));
}

static bool holds_back(const struct draft *draft, bool only_to_save_values)
{
    for (size_t i = 0; i < draft->moves.count; i++) {
        const struct move *move = draft->moves.items[i];
        if (move_holds_back(move) && (move->saves_values || !only_to_save_values))
            return true;
    }
    return false;
}

static void add_step(struct planner *planner, const struct draft *draft,
                     const struct release *release)
{
    struct step step = {.release = release, .has_other_changes = draft->has_other_changes};
    for (size_t i = 0; i < draft->moves.count; i++) {
        struct move *move = draft->moves.items[i];
        if (release == draft->target && move_holds_back(move))
            step.has_other_changes = true;
        else
            PUSH(planner->arena, &step.moves, move);
    }
    PUSH(planner->arena, &planner->migration->steps, step);
    if (draft->changes_unit)
        planner->migration->shortcut = SHORTCUT_NONE;
}

/* What keeps Avro from parsing a step; NULL if nothing. */
static const char *flaw_of(const struct release *release)
{
    for (size_t i = 0; i < release->files.count; i++) {
        const struct schema *file = release->files.items[i];
        const struct problem *problem = source_find_problem(file->source, PROBLEM_SCHEMA);
        if (problem || (problem = source_find_problem(file->source, PROBLEM_JSON)))
            return problem->message;
        for (size_t j = 0; j < file->fields.count; j++) {
            const struct field *field = file->fields.items[j];
            if (default_is_rejected(default_judge(field, field->default_json).flaw))
                return arena_printf(file->source->arena, "no default fits `%s`",
                                    field_label(file->source->arena, field));
        }
    }
    return NULL;
}

/* Adds the step after `current`, or sets the obstacle. Each draft is tried against `current`, and
 * what it breaks gets more care in the next. */
static bool plan_step(struct planner *planner, const struct release *current,
                      const struct comparison *direct)
{
    const struct migration_request *request = planner->request;
    const struct change *obstacle = first_break(direct, request);
    bool passes_as_it_is = !obstacle;
    struct table distrusted = {0};
    for (size_t i = 0; i < MOST_DRAFTS; i++) {
        struct draft draft = {.arena = planner->arena,
                              .current = current,
                              .target = request->new_release,
                              .mode = request->mode,
                              .is_transitive = request->is_transitive,
                              .is_list_of_types = request->is_list_of_types,
                              .distrusted = distrusted};
        draft_step(&draft);
        const struct release *release = draft.target;
        const struct comparison *trial = direct;
        if (holds_back(&draft, passes_as_it_is && !draft.changes_unit)) {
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
        const struct change *broken = first_break(trial, request);
        if (!broken) {
            add_step(planner, &draft, release);
            return true;
        }
        obstacle = i == 0 ? broken : obstacle;
        if (!distrust_culprits(&draft, trial))
            break;
        distrusted = draft.distrusted;
    }
    planner->migration->obstacle = describe_obstacle(planner->arena, obstacle);
    return true;
}

bool migration_plan(struct arena *arena, const struct migration_request *request,
                    struct migration *migration, struct error *error)
{
    *migration = (struct migration){0};
    struct planner planner = {arena, request, migration, error};
    const struct release *current = request->old_release;
    const struct change *last_break = NULL;
    while (current != request->new_release || migration->steps.count == 0) {
        const struct comparison *direct = compare(&planner, current, request->new_release);
        if (!direct)
            return false;
        if (migration->steps.count == 0)
            find_shortcut(migration, direct, request);
        const struct change *broken = first_break(direct, request);
        last_break = broken ? broken : last_break;
        if (migration->steps.count == MOST_STEPS)
            migration->obstacle =
                last_break ? describe_obstacle(arena, last_break) : "the steps never end";
        else if (!plan_step(&planner, current, direct))
            return false;
        if (migration->obstacle) {
            migration->steps.count = 0;
            break;
        }
        current = migration->steps.items[migration->steps.count - 1].release;
    }
    return true;
}

bool step_needs_acceptance(const struct step *step)
{
    for (size_t i = 0; i < step->findings.count; i++)
        if (step->findings.items[i]->severity == SEVERITY_ERROR)
            return true;
    return false;
}
