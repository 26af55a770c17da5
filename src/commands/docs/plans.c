/* The way around each break of a promotion: `migrate`'s plan, and the commands to run. */
#include "commands/docs/catalogue.h"

#include "commands/migrate/migrate.h"
#include "os/path.h"

/* Each step of a plan is reviewed against the whole environment, so a plan for every schema would
 * cost the square of their number. */
enum {
    MOST_PLANS = 30
};

struct planner {
    struct arena *arena;
    struct run *run;
    const struct environment *from, *to;
    const struct plan *plan;
    struct table jobs; /* those with an old version, by their document's name */
    size_t planned;
    const char *comparison; /* the options that make `migrate` compare the two, if any can */
    const char *acceptance; /* what stands for `avrolint check --accept` */
};

/* ---- Commands, to be run where the catalogue was made. */

static void put_option(struct buffer *command, const char *option, const char *value)
{
    if (value)
        buffer_printf(command, " %s %s", option, shell_quote(command->arena, value));
}

/* A path that was typed, as seen from a folder. It cannot be taken for an option or a revision. */
static const char *seen_from(const struct run *run, const char *folder, const char *name)
{
    const char *path = path_relative(run->arena, folder, run_path(run, name));
    return is_one_of(*path, "./") ? path : arena_printf(run->arena, "./%s", path);
}

static const char *party_seen_from(struct run *run, const char *folder, const char *party)
{
    struct named_source named = named_source_of(run->arena, party);
    if (!names_folder(run, named.source))
        return party;
    const char *source = seen_from(run, folder, named.source);
    return named.name ? arena_printf(run->arena, "%s=%s", named.name, source) : source;
}

static void repeat_policy(struct buffer *command, const struct planner *planner, const char *folder)
{
    FOR_EACH (struct given given, planner->from->catalogue->given) {
        if (given.is_path)
            given.value = seen_from(planner->run, folder, given.value);
        else if (text_equal(given.name, "--with"))
            given.value = party_seen_from(planner->run, folder, given.value);
        if (given.sets & SETS_POLICY)
            put_option(command, given.name, given.value);
    }
}

static const char *folder_of(const struct environment *environment)
{
    return environment->side.origin ? environment->side.origin->folder : NULL;
}

static const char *revision_of(const struct environment *environment)
{
    return environment->side.commit ? environment->source : NULL;
}

static bool has_replies(const struct environment *environment)
{
    FOR_EACH (const struct entry *entry, environment->entries)
        if (folder_of(environment) && entry->document && !is_schema_path(entry->file->path))
            return true;
    return false;
}

/* `check` compares the current folder with a folder, the repository or a revision with a revision,
 * and any of those with a registry. It reads no saved replies. Rules and plans offer a bare `check
 * --accept`, which would compare two other states. */
static void find_comparison(struct planner *planner)
{
    const struct run *run = planner->run;
    const struct environment *from = planner->from;
    const struct environment *to = planner->to;
    const char *folder = folder_of(from) ? run_path(run, folder_of(from)) : run->folder;
    planner->acceptance = "--accept";
    if (!from->side.origin || has_replies(from) || has_replies(to) ||
        (revision_of(from) && folder_of(to)) ||
        (folder_of(from) && revision_of(to) && !text_equal(folder, run->repository)))
        return;
    const char *against = revision_of(to) ? to->source : to->label;
    struct buffer options = {.arena = run->arena};
    put_option(&options, "--against", folder_of(to) ? seen_from(run, folder, to->source) : against);
    put_option(&options, "--to", revision_of(from));
    repeat_policy(&options, planner, folder);

    struct buffer command = {.arena = run->arena};
    if (text_equal(folder, run->folder))
        planner->comparison = buffer_text(&options);
    else
        buffer_printf(&command, "cd %s && ",
                      shell_quote(run->arena, seen_from(run, run->folder, from->source)));
    buffer_printf(&command, "avrolint check%s --accept", buffer_text(&options));
    planner->acceptance = buffer_text(&command);
}

static const char *with_comparison(const struct planner *planner, const char *text)
{
    return text_replace(planner->arena, text, "avrolint check --accept", planner->acceptance);
}

/* One version as an operand. A folder's file may need the folder's other types. */
static void put_version(struct buffer *command, const struct environment *environment,
                        const struct document *document)
{
    const struct run *run = environment->side.workspace->run;
    const char *folder = folder_of(environment);
    const char *name;
    if (document->file->registered)
        name = document->file->registered->address;
    else if (folder)
        name = seen_from(run, run->folder, path_join(run->arena, folder, document->file->name));
    else
        name = arena_printf(run->arena, "%s:%s", environment->source, document->name);
    buffer_printf(command, " %s", shell_quote(run->arena, name));
    if (folder && document->outline.needs.count > 0)
        put_option(command, "-I", seen_from(run, run->folder, folder));
}

static const char *migrate_command(const struct planner *planner, const struct job *job)
{
    const struct run *run = planner->run;
    struct buffer command = {.arena = planner->arena};
    buffer_puts(&command, "avrolint migrate");
    if (planner->comparison) {
        const char *name = seen_from(run, run->folder, job->document->path);
        buffer_printf(&command, " %s%s", shell_quote(planner->arena, name), planner->comparison);
    } else {
        put_version(&command, planner->to, job->olds.items[0].document);
        put_version(&command, planner->from, job->document);
        repeat_policy(&command, planner, run->folder);
    }
    return buffer_text(&command);
}

/* ---- Plans. */

static const char *plan_text(const struct planner *planner, struct job job)
{
    struct arena scratch = {0};
    struct buffer text = {.arena = &scratch};
    struct plan plan = *planner->plan;
    plan.jobs.items = &job;
    plan.jobs.count = 1;
    struct error obstacle = {0};
    const struct migration *migration = migration_make(&scratch, &plan, &obstacle);
    if (migration)
        write_migration_text(&text, migration);
    else
        buffer_printf(&text, "There is no plan: %s.\n", obstacle.message);
    const char *kept = arena_strdup(planner->arena, buffer_text(&text));
    arena_free(&scratch);
    return kept;
}

/* A file that has no job of its own, such as a library, is planned through its user. */
static bool needs_plan(const struct planner *planner, const struct update *update)
{
    FOR_EACH (const struct finding *finding, update->findings)
        if (finding->rule && finding_is_break(finding) &&
            (text_equal(finding->place.file, update->files.items[0]) ||
             !table_get(&planner->jobs, finding->place.file)))
            return true;
    return false;
}

static void plan_updates(struct planner *planner, const update_list *updates)
{
    FOR_EACH (struct update *update, *updates) {
        FOR_EACH (struct finding *finding, update->findings)
            if (finding->help)
                finding->help = with_comparison(planner, finding->help);
        const struct job *job = table_get(&planner->jobs, update->files.items[0]);
        if (!job || !needs_plan(planner, update))
            continue;
        update->plan_command = migrate_command(planner, job);
        if (planner->planned++ < MOST_PLANS)
            update->plan = with_comparison(planner, plan_text(planner, *job));
    }
}

void plans_add(const struct environment *environment, const struct plan *plan)
{
    struct planner planner = {.arena = environment->arena,
                              .run = environment->side.workspace->run,
                              .from = environment,
                              .to = environment->next,
                              .plan = plan};
    find_comparison(&planner);
    FOR_EACH_AT (struct job *job, plan->jobs)
        if (job->olds.count > 0)
            *table_slot(planner.arena, &planner.jobs, job->document->name) = job;
    plan_updates(&planner, &environment->other_updates);
    FOR_EACH (const struct listing *listing, environment->listings)
        plan_updates(&planner, &listing->updates);
}
