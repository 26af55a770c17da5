/* The rules on the change from one old version. */
#include "engine/examiner.h"

#include "base/path.h"
#include "base/text.h"
#include "counterexample/prover.h"
#include "schema/equal.h"

/* Bad names and defaults are in registries today, and Latin-1 leaves no doubt about the schema. */
static const struct problem *fatal_flaw(const struct schema *schema)
{
    const struct source *source = schema->source;
    if (!source->root || source->is_guessed)
        return source_find_problem(source, PROBLEM_JSON);
    return schema->root->kind == TYPE_INVALID ? source_find_problem(source, PROBLEM_SCHEMA) : NULL;
}

static bool is_damaged(const struct schema *schema)
{
    for (size_t i = 0; i < schema->named.count; i++)
        if (schema->named.items[i]->definition->is_damaged)
            return true;
    for (size_t i = 0; i < schema->fields.count; i++)
        if (schema->fields.items[i]->type->kind == TYPE_INVALID)
            return true;
    return false;
}

/* What keeps a part of the schema from being compared, or NULL. */
static const struct problem *partial_flaw(struct arena *arena, const struct schema *schema)
{
    for (size_t i = 0; i < schema->foreign.count; i++) {
        const struct type *reference = schema->foreign.items[i];
        if (reference->target)
            continue;
        struct problem *problem = NEW(arena, struct problem);
        problem->span = reference->json->span;
        problem->message = arena_printf(arena, "the type `%s` is not defined",
                                        text_clip(arena, reference->name.full));
        return problem;
    }
    const struct problem *problem = source_find_problem(schema->source, PROBLEM_SCHEMA);
    return problem && is_damaged(schema) ? problem : NULL;
}

static bool report_flaw(struct examiner *examiner, const struct old_version *old)
{
    const struct source *source = old->schema->source;
    if (examiner->plan->is_adopting) {
        RUN_RULES(examiner, on_old_version, old);
        return true;
    }
    struct position at = source_position(source, old->flaw->span.start);
    if (old->is_partly_read) {
        PUSH(examiner->reporter.arena, examiner->notices,
             arena_printf(examiner->reporter.arena,
                          "%s:%u:%u: %s, so that part of the old schema was not compared",
                          source->name, at.line, at.column, old->flaw->message));
        return true;
    }
    source_error(source, old->flaw->span, examiner->error, "the old schema cannot be read: %s",
                 old->flaw->message);
    return FAIL_HELP(examiner->error, "%s", old->flaw->help ? old->flaw->help : "");
}

static uint64_t digest_of(struct arena *arena, struct table *digests, const struct schema *schema)
{
    void **slot = table_slot_pair(arena, digests, schema, NULL);
    if (!*slot) {
        *slot = NEW(arena, uint64_t);
        *(uint64_t *)*slot = schema_digest(schema);
    }
    return *(uint64_t *)*slot;
}

static void add_proofs(struct examiner *examiner, struct prover *prover,
                       const struct change *change, struct finding *finding)
{
    const struct settings *settings = examiner->settings;
    if (finding->rule->severity != SEVERITY_ERROR ||
        !settings->is_selected[rule_index(finding->rule)])
        return;
    struct arena *arena = examiner->reporter.arena;
    for (enum direction direction = BACKWARD; direction < DIRECTION_COUNT; direction++)
        if (finding->breaks & settings->mode & 1U << direction)
            PUSH(arena, &finding->counterexamples, prove(prover, arena, change, direction));
}

/* A shared file's top-level array is a list of types, and is never published as a union. */
static bool extends_library(const struct examiner *examiner, const struct change *change)
{
    const struct schema *schema = change->new_type->schema;
    return change->kind == CHANGE_BRANCH_ADDED && change->new_type == schema->root &&
           !examiner->reporter.in_event &&
           globs_cover(&examiner->settings->project->config.shared, schema->source->path);
}

static void run_change_rules(struct examiner *examiner, struct comparison *comparison)
{
    struct prover prover = {.comparison = comparison};
    struct table digests = {0};
    finding_list *list = examiner->reporter.list;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = comparison->changes.items[i];
        size_t start = list->count;
        if (!extends_library(examiner, change))
            RUN_RULES(examiner, on_change, change);
        for (size_t j = start; j < list->count; j++) {
            list->items[j]->old_digest =
                digest_of(comparison->arena, &digests, change->old_type->schema);
            if (examiner->proves)
                add_proofs(examiner, &prover, change, list->items[j]);
        }
    }
}

bool examine_change(struct examiner *examiner, const struct schema *schema, struct version old,
                    const struct schema **old_schema)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct old_version version = {
        .schema = file_set_load(old.set, scratch, old.file, examiner->error), .successor = schema};
    if (!version.schema)
        return false;
    version.flaw = fatal_flaw(version.schema);
    if (version.flaw)
        return report_flaw(examiner, &version);

    version.flaw = partial_flaw(scratch, version.schema);
    version.is_partly_read = true;
    /* If the new schema is no better, its own errors say so. */
    if (version.flaw && !partial_flaw(scratch, schema))
        report_flaw(examiner, &version);
    if (old_schema)
        *old_schema = version.schema;

    struct comparison *comparison =
        compare_schemas(scratch, version.schema, schema, examiner->error);
    if (comparison)
        run_change_rules(examiner, comparison);
    return comparison != NULL;
}
