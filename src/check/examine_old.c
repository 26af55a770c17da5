/* Reads an old version, and tells of whatever in it cannot be compared. */
#include "check/examiner.h"

/* Whether not one part of it is a type, as in a list of versions or an unknown wrapper. */
static bool is_no_schema(const struct type *root)
{
    for (size_t i = 0; i < branch_count(root); i++) {
        const struct type *branch = branch_at(root, i);
        bool is_shell =
            branch->definition && !*branch->name.simple && !node_get(branch->json, "fields");
        if (!type_is_unknown(branch) && !is_shell)
            return false;
    }
    return branch_count(root) > 0;
}

static bool has_invalid_part(const struct type *type)
{
    for (size_t i = 0; i < type->branches.count; i++)
        if (has_invalid_part(type->branches.items[i]))
            return true;
    return type->kind == TYPE_INVALID || (type->items && has_invalid_part(type->items));
}

static bool is_damaged(const struct schema *schema)
{
    for (size_t i = 0; i < schema->named.count; i++)
        if (schema->named.items[i]->definition->is_damaged)
            return true;
    for (size_t i = 0; i < schema->fields.count; i++)
        if (has_invalid_part(schema->fields.items[i]->type))
            return true;
    return has_invalid_part(schema->root);
}

/* What keeps a part of one file's schema from being compared, or NULL. */
static const struct problem *own_flaw(struct arena *arena, const struct schema *schema)
{
    if (!schema->source->root || schema->source->is_guessed)
        return source_find_problem(schema->source, PROBLEM_JSON);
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

/* The first flaw of the schema or of a file that it draws on. Bad names and defaults are none:
 * registries hold such schemas today. Nor is Latin-1, which leaves no doubt about the schema. */
static struct old_version find_flaw(struct arena *arena, const struct schema *schema)
{
    struct old_version old = {.schema = schema, .flaw = own_flaw(arena, schema)};
    schema_list imports = old.flaw ? (schema_list){0} : schema_imports(arena, schema);
    for (size_t i = 0; !old.flaw && i < imports.count; i++)
        old = (struct old_version){.schema = imports.items[i],
                                   .flaw = own_flaw(arena, imports.items[i])};
    return old;
}

/* Tells of an old version that cannot be read at all, or fails where that is the user's mistake. */
static bool report_unreadable(struct examiner *examiner, const struct old_version *old)
{
    if (examiner->plan->is_adopting) {
        RUN_RULES(examiner, on_old_version, old);
        return true;
    }
    source_error(old->schema->source, old->flaw->span, examiner->error,
                 "the old schema cannot be read: %s", old->flaw->message);
    if (old->schema->root->kind == TYPE_UNION && !old->schema->source->is_guessed)
        return FAIL_HELP(examiner->error, "if this is a registry's list of subjects or versions, "
                                          "ask it for one: /subjects/SUBJECT/versions/latest");
    return FAIL_HELP(examiner->error, "%s", old->flaw->help ? old->flaw->help : "");
}

bool examine_old(struct examiner *examiner, const struct schema *schema, struct version version,
                 const struct schema **old_schema)
{
    struct arena *scratch = examiner->reporter.scratch;
    *old_schema = version_load(scratch, version, examiner->error);
    if (!*old_schema)
        return false;
    const struct source *source = (*old_schema)->source;
    struct old_version old = find_flaw(scratch, *old_schema);
    old.successor = schema;
    old.is_partly_read = source->root && !source->is_guessed && !is_no_schema((*old_schema)->root);
    if (old.flaw && !old.is_partly_read) {
        *old_schema = NULL;
        return report_unreadable(examiner, &old);
    }
    /* If the new schema is unusable too, its own errors are enough. */
    if (old.flaw && !find_flaw(scratch, schema).flaw)
        RUN_RULES(examiner, on_old_version, &old);
    return true;
}
