#include "commands/commands.h"

#include "check/registry/registry.h"
#include "commands/migrate/migrate.h"
#include "os/path.h"

static bool check_command_line(const struct options *options, struct error *error)
{
    const struct baseline_request *baseline = &options->check.baseline;
    size_t count = options->operands.count;
    if (count == 0 || count > 2) {
        error_set(error, "migrate needs a changed schema, or an old and a new one");
        return FAIL_HELP(error, "run `avrolint migrate FILE` or `avrolint migrate OLD NEW`");
    }
    if (count == 2 &&
        (baseline->against || baseline->merge_base || baseline->to || options->check.is_staged))
        return FAIL(error, "OLD and NEW already name both sides, so --against, --merge-base, --to "
                           "and --staged do not apply");
    if (count == 1 && disk_is_folder(options->operands.items[0]))
        return FAIL(error, "%s is a folder, and migrate plans for one schema",
                    options->operands.items[0]);
    return true;
}

static bool check_is_writer(const struct job *job, struct error *error)
{
    if (!is_reader(job->document))
        return true;
    error_set(error, "%s is a reader, so there is nothing to plan", job->document->name);
    return FAIL_HELP(error,
                     "a reader may change at once, if `check` finds that it reads its writers");
}

/* Leaves the plan with one job, which has an old version. */
static bool make_plan(const struct options *options, struct workspace *workspace, struct plan *plan,
                      struct error *error)
{
    /* A transitive subject holds each step to the versions before OLD as well. */
    if (options->operands.count == 2)
        return plan_diff(workspace, &options->operands, plan) &&
               check_is_writer(&plan->jobs.items[0], error) &&
               plan_obey_levels(workspace, plan, true) &&
               add_linted_readers(workspace, &(string_list){0}, plan);
    if (!plan_check(workspace, &options->check, plan))
        return false;
    const char *name = options->operands.items[0];
    const struct job *job = job_at(plan, run_path(workspace->run, name));
    if (!job) {
        error_set(error, "%s does not differ from %s, or is no schema that `check` looks at", name,
                  plan->baseline);
        return FAIL_HELP(error, "first edit it into the schema that you want; or name both "
                                "versions: `avrolint migrate OLD NEW`");
    }
    if (!check_is_writer(job, error))
        return false;
    if (job->kind != JOB_DELETED && job->olds.count > 0) {
        plan->jobs.items[0] = *job;
        plan->jobs.count = 1;
        return true;
    }
    if (!job->is_unpaired)
        return FAIL(error, "%s is %s since %s, so there is nothing to plan", name,
                    job->kind == JOB_DELETED ? "gone" : "new", plan->baseline);
    error_set(error, "%s has no Avro subject of its own in %s", name, plan->baseline);
    return FAIL_HELP(error, "for a shared type, name a schema that uses it");
}

/* Fails if the name is taken. A file that already has this content does not count: it is from an
 * earlier run of the same plan. */
static bool check_free(struct arena *arena, const struct step_file *file, struct table *taken,
                       struct error *error)
{
    if (!table_add(arena, taken, file->written)) {
        error_set(error, "two files of a step would be written to %s", file->written);
        return FAIL_HELP(error, "run this in a folder that holds them all");
    }
    if (!disk_exists(file->written) ||
        bytes_equal(disk_peek(arena, file->written, file->content.length), file->content))
        return true;
    error_set(error, "%s exists, and migrate overwrites nothing", file->written);
    return FAIL_HELP(error, "give -o a new folder");
}

/* A step's folder is copied as a whole, so any other file in it would replace one of the user's. */
static bool check_no_strangers(struct arena *arena, const char *path, const struct table *taken,
                               struct error *error)
{
    string_list names = {0};
    if (table_get(taken, path))
        return true;
    if (disk_read_link(arena, path) || !disk_list(arena, path, &names, NULL)) {
        error_set(error, "%s is no part of this plan, and would be copied with it", path);
        return FAIL_HELP(error, "give -o a new folder");
    }
    SORT(&names, compare_strings);
    FOR_EACH (const char *name, names)
        if (!check_no_strangers(arena, path_join(arena, path, name), taken, error))
            return false;
    return true;
}

/* Writes nothing unless every file is free, and the steps' folders hold no others. */
static bool save_steps(const struct run *run, const struct migration *migration,
                       struct error *error)
{
    struct arena *arena = run->arena;
    struct table taken = {0};
    FOR_EACH_AT (const struct step *step, migration->steps) {
        FOR_EACH_AT (struct step_file *file, step->files) {
            /* No file may land outside its step's folder. */
            const char *below = path_below(run->folder, file->document->path);
            const char *name = below && *below ? below : path_name(file->document->path);
            file->written = path_join(arena, migration->folder,
                                      arena_printf(arena, "%zu/%s", step->number, name));
            if (!check_free(arena, file, &taken, error))
                return false;
        }
    }
    /* An earlier plan may have had more steps than this one. */
    for (size_t number = 1; taken.count > 0 && number <= MOST_STEPS; number++) {
        const char *folder =
            path_join(arena, migration->folder, arena_printf(arena, "%zu", number));
        if (disk_exists(folder) && !check_no_strangers(arena, folder, &taken, error))
            return false;
    }
    FOR_EACH_AT (const struct step *step, migration->steps)
        FOR_EACH_AT (const struct step_file *file, step->files)
            if (!disk_exists(file->written) &&
                !create_file(arena, file->written, file->content, error))
                return false;
    return true;
}

/* The arguments of the `check --accept` that a step may need. They leave out this run's baseline,
 * since a later step has another. They name the file only if no shared type is involved, since a
 * path would limit the acceptance to one of that type's users. */
static const char *check_arguments(const struct options *options, const struct plan *plan,
                                   const struct release *release)
{
    const char *policy = repeat_options(options, SETS_POLICY);
    const struct document *document = plan->jobs.items[0].document;
    if (options->operands.count > 1 || release->files.count > 1 ||
        snapshot_is_used(plan->snapshot, document))
        return policy;
    return arena_printf(options->arena, "%s %s", policy,
                        as_operand(options->arena, document->name, document));
}

enum status run_migrate(const struct options *options, struct error *error)
{
    struct workspace *workspace =
        check_command_line(options, error) ? open_workspace(options, error) : NULL;
    if (!workspace)
        return STATUS_FAILED;
    struct plan plan;
    struct migration *migration = make_plan(options, workspace, &plan, error)
                                      ? migration_make(options->arena, &plan, error)
                                      : NULL;
    tell_notices(workspace->run);
    if (!migration)
        return STATUS_FAILED;

    const struct registered *old = plan.jobs.items[0].olds.items[0].document->file->registered;
    if (old)
        migration->level = old->level;
    migration->check_arguments = check_arguments(options, &plan, migration->new_release);
    migration->folder = options->output;
    if (options->output && !save_steps(workspace->run, migration, error))
        return STATUS_FAILED;
    struct buffer out = {.arena = options->arena};
    (options->format->write == write_json ? write_migration_json : write_migration_text)(&out,
                                                                                         migration);
    if (!print(&out, error))
        return STATUS_FAILED;
    return migration->steps.count > 0 ? STATUS_CLEAN : STATUS_FINDINGS;
}
