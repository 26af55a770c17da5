/* Reads a job's old versions, and tells of whatever in them is gone or cannot be compared. */
#include "check/examiner.h"

const struct schema *load_old(struct arena *arena, const struct job *job, size_t index)
{
    /* Each part of a large file that was split would otherwise parse all of it. */
    struct link link = job_link(job, index);
    return link.roots.old_name && link.released == index
               ? version_keep(job->olds.items[index])
               : version_load(arena, job->olds.items[index]);
}

const struct schema *old_schema_at(struct examiner *examiner, size_t index)
{
    if (index > 0)
        return load_old(examiner->reporter.scratch, examiner->job, index);
    if (!examiner->first_old)
        examiner->first_old = load_old(examiner->reporter.scratch, examiner->job, 0);
    return examiner->first_old;
}

/* Whether not one part of it is a type, as in a list of versions or an unknown wrapper. */
static bool is_no_schema(const struct type *root)
{
    FOR_EACH (const struct type *branch, BRANCHES_OF(root)) {
        bool is_shell =
            branch->definition && !*branch->name.simple && !node_get(branch->json, "fields");
        if (!type_is_unknown(branch) && !is_shell)
            return false;
    }
    return branch_count(root) > 0;
}

static bool is_damaged(struct arena *arena, const struct schema *schema)
{
    type_list types = {0};
    PUSH(arena, &types, schema->root);
    APPEND(arena, &types, schema->named);
    FOR_EACH (const struct field *field, schema->fields)
        PUSH(arena, &types, field->type);
    add_parts(arena, &types);
    FOR_EACH (const struct type *type, types)
        if (type->kind == TYPE_INVALID || (type->definition && type->definition->is_damaged))
            return true;
    return false;
}

/* What keeps a part of one file's schema from being compared, or NULL. */
static const struct problem *own_flaw(struct arena *arena, const struct schema *schema,
                                      const struct schema *successor)
{
    if (!schema->source->root || schema->source->is_guessed)
        return source_find_problem(schema->source, PROBLEM_JSON);
    struct table still_undefined = {0};
    FOR_EACH (const struct type *reference, schema->foreign) {
        if (reference->target)
            continue;
        if (still_undefined.count == 0)
            still_undefined = undefined_names(arena, successor);
        /* Such a type is compared by its name. */
        if (table_get(&still_undefined, reference->name.full))
            continue;
        struct problem *problem = NEW(arena, struct problem);
        problem->span = reference->json->span;
        problem->message = arena_printf(arena, "the type `%s` is not defined",
                                        text_clip(arena, reference->name.full));
        return problem;
    }
    const struct problem *problem = source_find_problem(schema->source, PROBLEM_SCHEMA);
    return problem && is_damaged(arena, schema) ? problem : NULL;
}

/* Bad names and defaults are no flaws: registries hold such schemas today. */
struct unreadable find_flaw(struct arena *arena, const struct schema *old,
                            const struct schema *successor)
{
    bool is_partly_read = old->source->root && !old->source->is_guessed && !is_no_schema(old->root);
    struct unreadable found = {successor, old, own_flaw(arena, old, successor),
                               .is_partly_read = is_partly_read};
    schema_list imports = found.flaw ? (schema_list){0} : schema_imports(arena, old);
    for (size_t i = 0; !found.flaw && i < imports.count; i++) {
        found.schema = imports.items[i];
        found.flaw = own_flaw(arena, found.schema, successor);
    }
    return found;
}

const struct schema *examine_old(struct examiner *examiner, size_t index)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct job *job = examiner->job;
    const struct schema *schema = examiner->schema;
    const struct schema *old = old_schema_at(examiner, index);
    struct unreadable found = find_flaw(scratch, old, schema);
    if (!found.flaw)
        return old;
    /* The user named it, so it is the user's mistake. */
    if (!found.is_partly_read && !examiner->plan->released) {
        source_error(found.schema->source, found.flaw->span, examiner->error,
                     "the old schema cannot be read: %s", found.flaw->message);
        if (found.schema->root->kind == TYPE_UNION && !found.schema->source->is_guessed)
            error_set_help(examiner->error, "if this is a registry's list of subjects or versions, "
                                            "ask it for one: /subjects/SUBJECT/versions/latest");
        else if (found.flaw->help)
            error_set_help(examiner->error, "%s", found.flaw->help);
        examiner->has_failed = true;
        return NULL;
    }
    if (!found.is_partly_read)
        old = NULL;
    /* If the new schema is flawed too, its own findings are enough, be they news or not. */
    bool is_told = examiner->is_usable ? find_flaw(scratch, schema, schema).flaw != NULL
                                       : found.is_partly_read;
    if (job->is_history_cut)
        found = (struct unreadable){schema, .is_history_cut = true};
    if (!is_told && !job->has_stand_in && job_link(job, index).released == index)
        RUN_RULES(examiner, on_unreadable, &found);
    return old;
}

void examine_lost_roots(struct examiner *examiner, const struct document *old,
                        const struct comparison *comparison)
{
    if (comparison->roots.gone.count == 0)
        return;
    struct table roots = table_of(comparison->arena, &old->outline.roots);
    struct table renamed = {0};
    FOR_EACH (const struct change *change, comparison->changes)
        if (change->kind == CHANGE_NAME)
            table_add_pair(comparison->arena, &renamed, change->old_type, NULL);
    FOR_EACH (const struct type *type, comparison->roots.gone) {
        struct deletion deletion = {type->schema, type, .remainder = comparison->new_schema};
        if (table_get(&roots, type->name.full) && !table_get_pair(&renamed, type, NULL))
            RUN_RULES(examiner, on_deletion, &deletion);
    }
}

void examine_endings(struct examiner *examiner)
{
    const struct job *job = examiner->job;
    const struct schema *remainder = examiner->schema;
    struct arena *scratch = examiner->reporter.scratch;
    struct changelog *log = remainder ? NULL : examiner->request.changes;
    if (job->lacks_past)
        RUN_RULES(examiner, on_unreadable,
                  &(struct unreadable){remainder, .is_history_cut = job->is_history_cut});
    if (remainder && job->endings.count == 0)
        return;
    const struct document *document =
        remainder ? job->endings.items[0].version.document : job->document;
    const struct schema *old = document_parse(scratch, document);
    if (log && job->endings.count == 0)
        changelog_add(log, old, NULL, examiner->topic.name);
    FOR_EACH (struct ending ending, job->endings) {
        const struct type *type = ending.name ? table_get(&old->by_name, ending.name) : NULL;
        struct deletion deletion = {old,          type,          remainder,      job->is_excluded,
                                    ending.topic, job->newcomer, ending.known_as};
        size_t start = finding_count(examiner);
        RUN_RULES(examiner, on_deletion, &deletion);
        note_baseline(examiner, start, ending.version, true);
        if (log)
            changelog_add(log, schema_part(scratch, old, ending.name), NULL, examiner->topic.name);
    }
}
