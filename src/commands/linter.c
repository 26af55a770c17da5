/* `diff`, `lint` and `check`, which differ only in their plans. */
#include "commands/commands.h"

#include "commands/init/init.h"
#include "os/path.h"

struct linter {
    const struct options *options;
    struct run *run;
    struct plan plan;
    struct fixes fixes;
    struct progress *progress;
    struct outcome outcome;
    struct error *error;
};

struct workspace *open_workspace(const struct options *options, struct error *error)
{
    struct run *run = run_open(options->arena, error);
    if (!run)
        return NULL;
    run->registries = options->registries;
    run->registries->progress =
        (struct http_progress){progress_count_replies, progress_start(run->arena)};
    size_t baselines = 0;
    FOR_EACH (struct given given, options->given)
        baselines += text_equal(given.name, "--against");
    if (baselines > 1)
        run_notice(run, "--against was given more than once, and only the last, %s, was used",
                   options->check.baseline.against);
    const char *revision = options->check.is_staged ? ":0" : options->check.baseline.to;
    return workspace_open(run, &options->policy, revision, rule_name_check);
}

const struct job *job_at(const struct plan *plan, const char *path)
{
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (text_equal(job->document->path, path))
            return job;
    return NULL;
}

static bool make_plan(const struct options *options, struct workspace *workspace, struct plan *plan,
                      struct error *error)
{
    switch (options->command->bit) {
    case IN_DIFF:
        if (options->operands.count >= 2)
            return plan_diff(workspace, &options->operands, plan);
        error_set(error, "diff needs an old and a new schema: avrolint diff OLD.avsc NEW.avsc");
        return FAIL_HELP(error,
                         "for one schema, run `avrolint lint FILE`; to find the old version in "
                         "git, `avrolint check`");
    case IN_LINT:
        if (options->operands.count > 0)
            return plan_lint(workspace, &options->operands, plan);
        error_set(error, "lint needs a file or a folder");
        return FAIL_HELP(error, "for every schema here, run `avrolint lint .`");
    default:
        return plan_check(workspace, &options->check, plan);
    }
}

static bool fix(struct linter *linter)
{
    const struct options *options = linter->options;
    FOR_EACH_AT (const struct job *job, linter->plan.jobs)
        if (!document_is_fixable(job->document))
            return FAIL(linter->error, "--fix edits a schema's own file, and %s is not one",
                        job->document->name);
    if (!fixes_make(options->arena, &linter->plan, (struct fix_scope){0}, &linter->fixes,
                    linter->error))
        return false;
    FOR_EACH (const char *effect, linter->fixes.effects)
        run_notice(linter->run, "%s", effect);
    if (options->dry_run)
        return true;
    /* Under --staged the report is about the index, which the fixes have not reached. */
    if (!options->check.is_staged)
        linter->plan = linter->fixes.plan;
    else if (linter->fixes.documents.count > 0)
        run_notice(linter->run, "the fixes are in the work tree only; stage them with `git add`");
    return save_fixes(options->arena, &linter->fixes, linter->error);
}

static bool wants_changes(const struct options *options)
{
    bool wants = options->changes || options->format->lists_changes;
    FOR_EACH_AT (const struct report_file *report, options->reports)
        wants |= report->format->lists_changes;
    return wants;
}

static bool examine(struct linter *linter)
{
    const struct options *options = linter->options;
    struct outcome *outcome = &linter->outcome;
    struct changelog changes = {.arena = options->arena};
    struct analysis_request request = {.proves = options->counterexample_folder != NULL,
                                       .is_accepting = options->accept_reason != NULL,
                                       .changes = wants_changes(options) ? &changes : NULL,
                                       .on_progress = progress_count_schemas,
                                       .progress_context = linter->progress};
    struct analysis analysis;
    bool done = analyse(options->arena, &linter->plan, request, &analysis, linter->error);
    progress_stop(linter->progress);
    if (!done)
        return false;

    finding_list accepting = {0};
    if (options->accept_reason)
        accepting = findings_to_accept(options->arena, &analysis, options->strict);
    if (!save_acceptances(linter->run, &linter->plan, accepting, options->accept_reason,
                          linter->error))
        return false;
    *outcome = outcome_of(options->arena, &linter->plan, &analysis, accepting);
    changelog_sort(&changes);
    outcome->changes = changes;
    FOR_EACH (const struct finding *finding, outcome->accepted_earlier)
        run_notice(linter->run,
                   "%s: %s. An acceptance from before this change excuses that (\"%s\"); if it no "
                   "longer holds, delete it from " ACCEPTED_NAME,
                   finding->place.file, finding->message,
                   text_clip(options->arena, finding_acceptance(finding)->reason));
    return save_counterexamples(options->arena, options->counterexample_folder, &outcome->findings,
                                linter->error);
}

/* Adds what the analysis does not know. */
static void complete_outcome(struct linter *linter)
{
    const struct options *options = linter->options;
    struct outcome *outcome = &linter->outcome;
    /* A finding that --fix has left could not be fixed, even if its rule offers a fix. */
    if (options->fix && !options->dry_run) {
        outcome->fixed = linter->fixes.count;
        outcome->fixable = 0;
        outcome->awaits_staging = options->check.is_staged && outcome->fixed > 0;
        FOR_EACH (struct finding *finding, outcome->findings)
            finding->fix.count = 0;
    }
    outcome->repository = linter->run->git.root ? linter->run->git.root : linter->run->repository;
    outcome->notices = linter->run->notices;
    outcome->shows_changes = options->changes;
    outcome->has_counterexamples = options->counterexample_folder != NULL;
    outcome->is_strict = options->strict;
    outcome->accept_command = options->command->bit == IN_CHECK ? accept_command(options) : NULL;
    outcome->suggests_init = init_would_help(&linter->plan, outcome);
    outcome->migrate_commands = migrate_commands(options, &linter->plan, outcome);
}

static bool print_fixes(struct linter *linter)
{
    const struct run *run = linter->run;
    struct buffer patch = {.arena = run->arena};
    FOR_EACH (const struct document *document, linter->fixes.documents) {
        /* To git, the content of a symbolic link is the name that it points to. */
        const char *target = disk_real_path(run->arena, document->path);
        write_patch(&patch,
                    path_relative(run->arena, run->repository ? run->repository : run->folder,
                                  target ? target : document->path),
                    document->saved, document->text);
    }
    return print_patch(&patch, linter->error);
}

enum status run_linter(const struct options *options, struct error *error)
{
    struct workspace *workspace =
        reserve_reports(options, error) ? open_workspace(options, error) : NULL;
    if (!workspace)
        return STATUS_FAILED;
    struct linter linter = {options, workspace->run, .progress = progress_start(options->arena),
                            .error = error};
    bool done = make_plan(options, workspace, &linter.plan, error) &&
                (!options->fix || fix(&linter)) && examine(&linter);
    tell_notices(linter.run);
    if (!done)
        return STATUS_FAILED;

    const struct outcome *outcome = &linter.outcome;
    complete_outcome(&linter);
    if (options->verbose)
        tell_accounts(options, outcome);
    bool is_printed =
        options->dry_run ? print_fixes(&linter) : print_outcome(options, outcome, error);
    if (!write_reports(options, outcome, error) || !is_printed)
        return STATUS_FAILED;
    return outcome_fails(outcome) ? STATUS_FINDINGS : STATUS_CLEAN;
}
