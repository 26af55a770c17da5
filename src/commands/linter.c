#include "commands/commands.h"

#include "commands/init/init.h"
#include "os/path.h"

struct linter {
    const struct options *options;
    struct run *run;
    struct plan plan;
    struct fixes fixes;
    struct progress progress;
    struct outcome outcome;
    struct error *error;
};

struct workspace *open_workspace(const struct options *options, struct error *error)
{
    struct run *run = run_open(options->arena, error);
    if (!run)
        return NULL;
    run->registries = options->registries;
    progress_watch_registries(run->registries);
    if (options->against_count > 1)
        run_notice(run, "--against was given more than once, and only the last, %s, was used",
                   options->check.baseline.against);
    const char *revision = options->check.is_staged ? ":0" : options->check.baseline.to;
    return workspace_open(run, &options->policy, revision, rule_name_check, error);
}

const struct job *job_at(const struct plan *plan, const char *path)
{
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (text_equal(job->document->path, path))
            return job;
    return NULL;
}

static bool check_fixable(const struct plan *plan, struct error *error)
{
    FOR_EACH_AT (const struct job *job, plan->jobs) {
        const struct document *document = job->document;
        if (!document_is_fixable(document))
            return FAIL(error, "--fix edits a schema's own file, and %s is not one",
                        document->name);
    }
    return true;
}

static bool fix(struct linter *linter)
{
    const struct options *options = linter->options;
    if (!check_fixable(&linter->plan, linter->error) ||
        !fixes_make(options->arena, &linter->plan, (struct fix_scope){0}, &linter->fixes,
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

/* A finding that --fix has left could not be fixed, even if its rule offers a fix. */
static void count_fixes(struct linter *linter)
{
    struct outcome *outcome = &linter->outcome;
    outcome->fixed = linter->fixes.count;
    outcome->fixable = 0;
    outcome->awaits_staging = linter->options->check.is_staged && outcome->fixed > 0;
    FOR_EACH (struct finding *finding, outcome->findings)
        finding->fix.count = 0;
}

static bool wants_changes(const struct options *options)
{
    bool wants = options->changes || format_lists_changes(options->format);
    FOR_EACH_AT (const struct report_file *report, options->reports)
        wants |= format_lists_changes(report->format);
    return wants;
}

static void notice_old_acceptances(struct linter *linter)
{
    const finding_list *findings = &linter->outcome.accepted_earlier;
    FOR_EACH (struct finding *finding, *findings)
        run_notice(linter->run,
                   "%s: %s. An acceptance from before this change excuses that (\"%s\"); if it no "
                   "longer holds, delete it from " ACCEPTED_NAME,
                   finding->place.file, finding->message,
                   text_clip(linter->run->arena, finding_acceptance(finding)->reason));
}

static bool examine(struct linter *linter)
{
    const struct options *options = linter->options;
    struct analysis_request request = {.proves = options->counterexample_folder != NULL,
                                       .is_accepting = options->accept_reason != NULL};
    struct changelog changes = {.arena = options->arena};
    struct analysis analysis;
    request.changes = wants_changes(options) ? &changes : NULL;
    progress_watch(&linter->progress, &request);
    bool done = analyse(options->arena, &linter->plan, request, &analysis, linter->error);
    progress_stop(&linter->progress);
    if (!done)
        return false;

    finding_list accepting = {0};
    if (options->accept_reason)
        accepting = findings_to_accept(options->arena, &analysis, options->strict);
    if (!save_acceptances(linter->run, &linter->plan, accepting, options->accept_reason,
                          linter->error))
        return false;
    linter->outcome = outcome_of(options->arena, &linter->plan, &analysis, accepting);
    notice_old_acceptances(linter);
    changelog_sort(&changes);
    linter->outcome.changes = changes;
    linter->outcome.shows_changes = options->changes;
    linter->outcome.has_counterexamples = request.proves;
    if (options->fix && !options->dry_run)
        count_fixes(linter);
    return save_counterexamples(options->arena, options->counterexample_folder,
                                &linter->outcome.findings, linter->error);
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

typedef bool plan_maker(const struct options *options, struct workspace *workspace,
                        struct plan *plan, struct error *error);

/* `acceptance` is the command to suggest for a deliberate break, or NULL. */
static enum status run_linter(const struct options *options, plan_maker *make_plan,
                              const char *acceptance, struct error *error)
{
    struct workspace *workspace =
        reserve_reports(options, error) ? open_workspace(options, error) : NULL;
    if (!workspace)
        return STATUS_FAILED;
    struct linter linter = {
        .options = options, .run = workspace->run, .progress = progress_start(), .error = error};
    bool done = make_plan(options, workspace, &linter.plan, error) &&
                (!options->fix || fix(&linter)) && examine(&linter);
    tell_notices(linter.run);
    if (!done)
        return STATUS_FAILED;

    struct outcome *outcome = &linter.outcome;
    outcome->repository = linter.run->git.root ? linter.run->git.root : linter.run->repository;
    outcome->notices = linter.run->notices;
    outcome->is_strict = options->strict;
    outcome->accept_command = acceptance;
    outcome->suggests_init = init_would_help(&linter.plan, outcome);
    if (options->verbose)
        tell_accounts(options, outcome);
    outcome->migrate_commands = migrate_commands(options, &linter.plan, outcome);
    bool is_printed =
        options->dry_run ? print_fixes(&linter) : print_outcome(options, outcome, error);
    if (!write_reports(options, outcome, error) || !is_printed)
        return STATUS_FAILED;
    return outcome_fails(outcome) ? STATUS_FINDINGS : STATUS_CLEAN;
}

/* ---- The three commands, which differ only in their plans. */

static bool make_diff_plan(const struct options *options, struct workspace *workspace,
                           struct plan *plan, struct error *error)
{
    if (options->operands.count >= 2)
        return plan_diff(workspace, &options->operands, plan, error);
    error_set(error, "diff needs an old and a new schema: avrolint diff OLD.avsc NEW.avsc");
    return FAIL_HELP(error, "for one schema, run `avrolint lint FILE`; to find the old version in "
                            "git, `avrolint check`");
}

enum status run_diff(const struct options *options, struct error *error)
{
    return run_linter(options, make_diff_plan, NULL, error);
}

static bool make_lint_plan(const struct options *options, struct workspace *workspace,
                           struct plan *plan, struct error *error)
{
    if (options->operands.count > 0)
        return plan_lint(workspace, &options->operands, plan, error);
    error_set(error, "lint needs a file or a folder");
    return FAIL_HELP(error, "for every schema here, run `avrolint lint .`");
}

enum status run_lint(const struct options *options, struct error *error)
{
    return run_linter(options, make_lint_plan, NULL, error);
}

static bool make_check_plan(const struct options *options, struct workspace *workspace,
                            struct plan *plan, struct error *error)
{
    struct check_request request = options->check;
    request.paths = options->operands;
    request.is_for_fix = options->fix;
    return plan_check(workspace, &request, plan, error);
}

enum status run_check(const struct options *options, struct error *error)
{
    return run_linter(options, make_check_plan, accept_command(options), error);
}
