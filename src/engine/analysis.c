#include "engine/analysis.h"

#include "engine/examiner.h"

static bool report_deleted(struct examiner *examiner, const struct file *file)
{
    struct old_version old = {.schema =
                                  file_parse(examiner->reporter.scratch, file, examiner->error),
                              .is_deleted = true};
    if (old.schema)
        RUN_RULES(examiner, on_old_version, &old);
    return old.schema != NULL;
}

static bool examine_all(struct examiner *examiner, struct arena *scratch)
{
    const struct settings *settings = examiner->settings;
    const struct plan *plan = examiner->plan;
    for (size_t i = 0; i < plan->jobs.count + plan->deleted.count; i++) {
        if (settings->on_progress)
            settings->on_progress(settings->progress_context, i,
                                  plan->jobs.count + plan->deleted.count);
        bool done = i < plan->jobs.count
                        ? examine_job(examiner, &plan->jobs.items[i])
                        : report_deleted(examiner, plan->deleted.items[i - plan->jobs.count]);
        arena_free(scratch);
        if (!done)
            return false;
    }
    RUN_RULES(examiner, on_run, &examiner->run);
    arena_free(scratch);
    return true;
}

/* Gives each finding its configured severity, and drops those that the mode does not care about. */
static void apply_settings(const struct settings *settings, const struct plan *plan,
                           finding_list *findings)
{
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        finding->severity = settings->severities[rule_index(finding->rule)];
        if (finding->is_inherited && finding->severity == SEVERITY_ERROR)
            finding->severity = SEVERITY_WARNING;
        const struct file *file = file_set_find(plan->files, finding->place.path);
        if (!file || !(file->is_editable || file->object) || finding->is_inherited)
            finding->fix.count = 0;
        if (finding->breaks == 0 || (finding->breaks & settings->mode) ||
            finding->rule->in_any_mode)
            findings->items[kept++] = finding;
    }
    findings->count = kept;
}

bool analyse(const struct settings *settings, const struct plan *plan, struct arena *arena,
             bool proves, struct analysis *analysis, struct error *error)
{
    struct arena scratch = {0};
    *analysis = (struct analysis){0};
    struct examiner examiner = {
        .settings = settings,
        .plan = plan,
        .proves = proves,
        .notices = &analysis->notices,
        .error = error,
        .reporter = {.arena = arena,
                     .scratch = &scratch,
                     .list = &analysis->findings,
                     .mode = settings->mode,
                     .envelope = &settings->envelope},
    };
    for (size_t i = 0; i < plan->jobs.count; i++)
        table_add(arena, &examiner.vetted, plan->jobs.items[i].file->path);
    if (!examine_all(&examiner, &scratch))
        return false;
    apply_settings(settings, plan, &analysis->findings);
    findings_identify(&analysis->findings, settings->project->root);
    return true;
}
