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
    const struct workspace *workspace;
    const struct environment *from, *to;
    const struct plan *plan;
    struct table jobs; /* those with an old version, by their document's name */
    size_t planned;
    const char *comparison; /* the options that make `check` compare the two; NULL if none can */
    const char *folder;     /* in which it must then run */
};

/* ---- Commands, to be run where the catalogue was made. */

static void put_option(struct buffer *command, const char *option, const char *value)
{
    if (value)
        buffer_printf(command, " %s %s", option, shell_quote(command->arena, value));
}

/* A path that was typed, as seen from a folder. It cannot be taken for an option or a revision. */
static const char *seen_from(const struct planner *planner, const char *folder, const char *name)
{
    const char *path =
        path_relative(planner->arena, folder, run_path(planner->workspace->run, name));
    return is_one_of(*path, "./") ? path : arena_printf(planner->arena, "./%s", path);
}

static const char *repeated_options(const struct planner *planner, const char *folder)
{
    const struct policy_options *options = planner->workspace->options;
    const string_list *credentials = &planner->workspace->run->registries->config_paths;
    struct buffer text = {.arena = planner->arena};
    put_option(&text, "--mode", options->terms.mode);
    put_option(&text, "--multitenant", options->multitenant);
    if (options->config)
        put_option(&text, "--config", seen_from(planner, folder, options->config));
    FOR_EACH (const char *include, options->includes)
        put_option(&text, "-I", seen_from(planner, folder, include));
    for (size_t i = 0; i < options->with.count; i++) {
        struct named_source named = named_source_of(planner->arena, options->with.items[i]);
        const char *source = names_folder(planner->workspace->run, named.source)
                                 ? seen_from(planner, folder, named.source)
                                 : named.source;
        put_option(&text, "--with",
                   named.name ? arena_printf(planner->arena, "%s=%s", named.name, source) : source);
    }
    FOR_EACH (const char *credential, *credentials)
        put_option(&text, "--registry-config", seen_from(planner, folder, credential));
    return buffer_text(&text);
}

static const char *folder_of(const struct environment *environment)
{
    return environment->tree ? environment->tree->folder : NULL;
}

static bool has_replies(const struct environment *environment)
{
    for (size_t i = 0; environment->tree && i < environment->entries.count; i++)
        if (environment->entries.items[i]->document &&
            !is_schema_path(environment->entries.items[i]->file->path))
            return true;
    return false;
}

/* `check` compares the current folder with a folder, the repository or a revision with a revision,
 * and any of those with a registry. It reads no saved replies. */
static void find_comparison(struct planner *planner)
{
    const struct run *run = planner->workspace->run;
    const struct environment *from = planner->from;
    const struct environment *to = planner->to;
    planner->folder = folder_of(from) ? run_path(run, folder_of(from)) : run->folder;
    if (!from->tree || has_replies(from) || has_replies(to) || (from->revision && folder_of(to)) ||
        (folder_of(from) && to->revision && !text_equal(planner->folder, run->repository)))
        return;
    const char *against = to->revision ? to->revision : to->origin;
    struct buffer text = {.arena = planner->arena};
    put_option(&text, "--against",
               folder_of(to) ? seen_from(planner, planner->folder, folder_of(to)) : against);
    put_option(&text, "--to", from->revision);
    buffer_puts(&text, repeated_options(planner, planner->folder));
    planner->comparison = buffer_text(&text);
}

/* Rules and plans offer a bare `check --accept`, which would compare two other states. */
static const char *with_comparison(const struct planner *planner, const char *text)
{
    struct arena *arena = planner->arena;
    const struct run *run = planner->workspace->run;
    struct buffer command = {.arena = arena};
    if (planner->comparison && !text_equal(planner->folder, run->folder))
        buffer_printf(
            &command, "cd %s && ",
            shell_quote(arena, seen_from(planner, run->folder, folder_of(planner->from))));
    if (planner->comparison)
        buffer_printf(&command, "avrolint check%s ", planner->comparison);
    buffer_puts(&command, "--accept");
    return text_replace(arena, text, "avrolint check --accept", buffer_text(&command));
}

/* One version as an operand. A folder's file may need the folder's other types. */
static void put_version(const struct planner *planner, struct buffer *command,
                        const struct environment *environment, const struct document *document)
{
    struct arena *arena = planner->arena;
    const char *here = planner->workspace->run->folder;
    const char *folder = folder_of(environment);
    const char *name;
    if (document->file->registered)
        name = document->file->registered->address;
    else if (folder)
        name = seen_from(planner, here, path_join(arena, folder, document->file->name));
    else
        name = arena_printf(arena, "%s:%s", environment->revision, document->name);
    buffer_printf(command, " %s", shell_quote(arena, name));
    if (folder && document->outline.needs.count > 0)
        put_option(command, "-I", seen_from(planner, here, folder));
}

static const char *migrate_command(const struct planner *planner, const struct job *job)
{
    const struct run *run = planner->workspace->run;
    struct buffer command = {.arena = planner->arena};
    buffer_puts(&command, "avrolint migrate");
    if (planner->comparison && text_equal(planner->folder, run->folder)) {
        const char *name = seen_from(planner, run->folder, job->document->path);
        buffer_printf(&command, " %s%s", shell_quote(planner->arena, name), planner->comparison);
    } else {
        put_version(planner, &command, planner->to, job->olds.items[0].document);
        put_version(planner, &command, planner->from, job->document);
        buffer_puts(&command, repeated_options(planner, run->folder));
    }
    return buffer_text(&command);
}

/* ---- Plans. */

static void write_plan(struct buffer *out, const struct plan *whole, struct job job)
{
    struct arena *arena = out->arena;
    struct plan plan = *whole;
    plan.jobs.items = &job;
    plan.jobs.count = 1;
    struct migration_request request;
    struct migration migration;
    struct error obstacle = {0};
    if (!migration_request_of(arena, &plan, &request, &obstacle) ||
        !migration_plan(arena, &request, &migration, &obstacle) ||
        !migration_review(arena, &plan, &request, &migration, &obstacle)) {
        buffer_printf(out, "There is no plan: %s.\n", obstacle.message);
        return;
    }
    struct migration_report report = migration_report_of(arena, &job, &request, &migration);
    write_migration_text(out, &report);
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
        if (planner->planned++ >= MOST_PLANS)
            continue;
        struct arena scratch = {0};
        struct buffer text = {.arena = &scratch};
        write_plan(&text, planner->plan, *job);
        update->plan = with_comparison(planner, arena_strdup(planner->arena, buffer_text(&text)));
        arena_free(&scratch);
    }
}

void plans_add(const struct workspace *workspace, struct catalogue *catalogue, size_t at,
               const struct plan *plan)
{
    struct planner planner = {.arena = catalogue->arena,
                              .workspace = workspace,
                              .from = catalogue->environments.items[at],
                              .to = catalogue->environments.items[at + 1],
                              .plan = plan};
    find_comparison(&planner);
    FOR_EACH_AT (struct job *job, plan->jobs)
        if (job->olds.count > 0)
            *table_slot(planner.arena, &planner.jobs, job->document->name) = job;
    plan_updates(&planner, &catalogue->environments.items[at]->other_updates);
    FOR_EACH (struct topic *topic, catalogue->topics)
        plan_updates(&planner, &topic->listings[at].updates);
}
