#include "commands/commands.h"

#include "commands/init/init.h"

static void write_paths(struct buffer *out, const char *label, const string_list *paths)
{
    enum {
        MOST_LISTED = 3
    };
    if (paths->count > MOST_LISTED)
        buffer_printf(out, "  %s: %zu paths\n", label, paths->count);
    else if (paths->count > 0)
        buffer_printf(out, "  %s: %s\n", label, text_enumerate(out->arena, paths));
}

static void write_choices(struct buffer *out, const struct proposal *proposal)
{
    buffer_printf(out,
                  "Wrote " CONFIG_NAME ", with a comment for each choice.\n  schemas found: %zu\n",
                  proposal->schemas);
    buffer_printf(out, "  envelope rules: %s\n  topic rules: %s\n",
                  proposal_checks(proposal, proposal->with_envelope) ? "on" : "off",
                  proposal_checks(proposal, proposal->with_topic) ? "on" : "off");
    write_paths(out, "both off in", &proposal->foreign_folders);
    if (proposal->needs_namespace_topics)
        buffer_puts(out, "  topics: an event's namespace names its topic\n");
    if (proposal->needs_record_subjects)
        buffer_puts(out, "  subjects: one for each record of a topic\n");
    write_paths(out, "shared types", &proposal->shared);
    write_paths(out, "imports from", &proposal->import_folders);
    write_paths(out, "excluded build output", &proposal->build_output);
    write_paths(out, "excluded examples and test data", &proposal->examples);
    write_paths(out, "released branches", &proposal->branches);
    if (proposal->has_history)
        buffer_puts(out, "  retention: 7 days, Kafka's default; set yours under \"transitive\"\n");
}

/* Runs `lint .` under the new file, in a workspace that has not seen the folder without it. */
static void write_remaining(struct buffer *out, const struct options *options)
{
    const char *here = ".";
    struct error error = {0};
    struct workspace *workspace = open_workspace(options, &error);
    struct plan plan;
    struct analysis analysis;
    if (!workspace || !plan_lint(workspace, &(string_list){&here, 1, 1}, &plan) ||
        !analyse(out->arena, &plan, (struct analysis_request){0}, &analysis, &error)) {
        buffer_printf(out, "\n`avrolint lint .` does not finish: %s\n", error.message);
        return;
    }
    struct outcome outcome = outcome_of(out->arena, &plan, &analysis, (finding_list){0});
    size_t errors = outcome.counts[SEVERITY_ERROR];
    size_t warnings = outcome.counts[SEVERITY_WARNING];
    if (errors + warnings == 0)
        buffer_puts(out, "\n`avrolint lint .` finds no errors or warnings.\n");
    else
        buffer_printf(out,
                      "\n`avrolint lint .` finds %zu error%s and %zu warning%s. What is already "
                      "released does not fail `avrolint check`.\n",
                      errors, plural(errors), warnings, plural(warnings));
}

bool run_init(const struct options *options, struct error *error)
{
    struct arena *arena = options->arena;
    if (options->operands.count > 0)
        return FAIL(error, "init takes no operand: it configures the current folder");
    if (options->hook)
        return install_hooks(arena, error);
    if (disk_exists(CONFIG_NAME)) {
        error_set(error, CONFIG_NAME " already exists");
        return FAIL_HELP(error, "edit it, or move it away to start again");
    }
    struct workspace *workspace = open_workspace(options, error);
    struct proposal proposal;
    if (!workspace || !proposal_make(workspace, &proposal))
        return false;
    tell_notices(workspace->run);
    if (!create_file(arena, CONFIG_NAME, proposal_text(arena, &proposal), error))
        return false;

    struct buffer text = {.arena = arena};
    write_choices(&text, &proposal);
    if (workspace->policy->config->source)
        buffer_printf(&text, "\n%s no longer applies here: configurations do not inherit.\n",
                      workspace->policy->config->source->name);
    if (proposal.schemas > 0)
        write_remaining(&text, options);
    else
        buffer_puts(&text, "\nStart a topic with `avrolint new TOPIC --events ADDED,UPDATED`.\n");
    if (workspace->run->git.is_shallow)
        buffer_puts(&text,
                    "\nThis clone is shallow, and \"transitive\" needs the history: run `git "
                    "fetch --unshallow origin`.\n");
    write_hook_advice(&text, workspace->run);
    return print_visible(&text, error);
}
