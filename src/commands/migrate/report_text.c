#include "commands/migrate/migrate.h"

#include "report/report.h"

static const char *level_name(unsigned mode)
{
    return mode == BREAKS_BACKWARD ? "BACKWARD" : mode == BREAKS_FORWARD ? "FORWARD" : "FULL";
}

/* The first finding of each rule stands for the rest. */
static void write_findings(struct buffer *out, const finding_list *findings, const char *lead)
{
    size_t counts[RULE_COUNT] = {0};
    FOR_EACH (struct finding *finding, *findings)
        counts[rule_index(finding->rule)]++;
    FOR_EACH (const struct finding *finding, *findings) {
        size_t *count = &counts[rule_index(finding->rule)];
        if (*count == 0)
            continue;
        write_line(out, "   %s%s[%s]: %s%s", lead, severity_name(finding->severity),
                   finding->rule_id, finding->message,
                   *count > 1 ? arena_printf(out->arena, " (and %zu more)", *count - 1) : "");
        *count = 0;
    }
}

/* A registry takes a step with a break only under the one direction that it keeps. */
static void write_level_change(struct buffer *out, const struct migration_report *report,
                               const struct step *step)
{
    unsigned kept = BREAKS_BOTH & ~step->breaks;
    struct compatibility present = report->level;
    if (present.name && !present.is_transitive && (present.mode & ~kept) == 0) {
        write_line(out, "   The subject's level, %s, allows that registration.", present.name);
        return;
    }
    write_line(
        out,
        "   At a registry, set the subject to %s for that registration, and back to %s afterwards:",
        level_name(kept), present.name ? present.name : "its present level");
    write_line(
        out,
        "     curl -X PUT -H 'Content-Type: application/json' -d '{\"compatibility\": \"%s\"}' "
        "\"$SCHEMA_REGISTRY_URL\"/config/%s",
        level_name(kept), report->subject ? shell_quote(out->arena, report->subject) : "SUBJECT");
}

static void write_review(struct buffer *out, const struct migration_report *report,
                         const struct step *step)
{
    string_list names = {0};
    FOR_EACH_AT (const struct step_file *file, step->files)
        PUSH(out->arena, &names, file->replaces);
    if (step->release->files.count > 1 && names.count > 0)
        write_line(out, "   This changes %s.", text_enumerate(out->arena, &names));
    write_findings(out, &step->findings, "`check` will say ");
    write_findings(out, &step->holds, "Known readers must change first, or `check` will say ");
    const char *command = step_accept_command(out->arena, report, step);
    if (command)
        write_line(out, "   To let it pass `check`: %s", command);
    if (step->breaks)
        write_level_change(out, report, step);
}

/* `ending` stands between the step's own actions and those that only prepare the next. */
static void write_rollout(struct buffer *out, const struct instructions *text, const char *ending)
{
    write_line(out, "   Release it%s:",
               text->rollout.count > 1 ? ", and then, in this order" : ", and then");
    for (size_t i = 0; i < text->rollout.count; i++) {
        if (ending && i == text->own_count)
            write_line(out, "   %s", ending);
        write_line(out, "   %c. %s", (char)('a' + i), text->rollout.items[i]);
    }
}

static const char *ending_of(struct arena *arena, const struct migration *migration, size_t index,
                             const char *stop)
{
    size_t count = migration->steps.count;
    if (!stop)
        return NULL;
    if (index + 1 != migration_advised_steps(arena, migration))
        return arena_printf(arena, "If %s, stop here. To go on:", stop);
    return arena_printf(
        arena,
        "Stop here: the change is made. The %zu step%s after this one are optional, "
        "and only win back the old name. If you need that:",
        count - index - 1, plural(count - index - 1));
}

static void write_step(struct buffer *out, const struct migration_report *report, size_t index)
{
    const struct migration *migration = report->migration;
    struct instructions text = step_instructions(out->arena, migration, index);
    bool is_optional = index >= migration_advised_steps(out->arena, migration);
    buffer_putc(out, '\n');
    write_line(out, "%zu. %s%s", index + 1, is_optional ? "(Optional) " : "",
               text.changes.items[0]);
    for (size_t i = 1; i < text.changes.count; i++)
        write_line(out, "   %s", text.changes.items[i]);
    FOR_EACH (const char *note, text.notes)
        write_line(out, "   %s", note);
    write_review(out, report, &migration->steps.items[index]);
    write_rollout(out, &text, ending_of(out->arena, migration, index, text.stop));
}

static void write_steps(struct buffer *out, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    const char *headline = migration_headline(out->arena, migration);
    bool has_breaks = false;
    FOR_EACH_AT (const struct step *step, migration->steps)
        has_breaks |= step->breaks != 0;
    if (has_breaks)
        write_line(out,
                   "%s A top-level union cannot change its branches compatibly, so only the order "
                   "of deployment keeps that safe.",
                   headline);
    else if (report->mode == 0)
        write_line(out, "%s The mode `none` protects no direction.", headline);
    else
        write_line(out, "%s A %s registry accepts %s.", headline, level_name(report->mode),
                   migration->steps.count > 1 ? "each" : "it");
    if (migration->passes_at_once && migration->steps.count > 1)
        write_line(out,
                   "The change would also pass at once, but consumers could then lose values.");
    for (size_t i = 0; i < migration->steps.count; i++)
        write_step(out, report, i);
    const char *advice = retention_advice(out->arena, report);
    if (advice) {
        buffer_putc(out, '\n');
        write_line(out, "%s", advice);
    }
}

static void write_blockers(struct buffer *out, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    if (migration->steps.count == 0)
        write_line(out, "There is no plan: even its first step would fail.");
    else
        write_line(out, "The plan ends here, short of the new schema: the next step would fail%s.",
                   report->transitive_days == ALL_HISTORY
                       ? " against an earlier version, and every one counts"
                       : "");
    write_findings(out, &migration->blockers, "");
    if (report->transitive_days == ALL_HISTORY)
        write_line(out,
                   "To go further, count only the versions that the topic still holds, as with "
                   "\"transitive\": \"30d\"; a registry's level must not end in _TRANSITIVE.");
}

static void write_new_topic(struct buffer *out)
{
    write_line(out, "Move to a new topic instead:");
    write_line(out,
               "1. Keep the old schema, and add the new one in another file, for a new topic.");
    write_line(out, "2. Producers send each event to both topics.");
    write_line(out,
               "3. Each consumer reads the old topic up to that time, and the new one from then.");
    write_line(out,
               "4. When nobody reads the old topic, stop sending to it, and delete its schema.");
}

static void write_shortcut(struct buffer *out, const struct migration_report *report,
                           const char *lead)
{
    const struct migration *migration = report->migration;
    struct instructions text = rollout_instructions(out->arena, migration->shortcut);
    write_line(out, "%s: take the new schema as it is, with the %s first.", lead,
               who_goes_first(migration->shortcut));
    if (migration->new_branch)
        write_line(out, "   Nobody may send `%s` until the last consumer has upgraded.",
                   text_clip(out->arena, type_resolve(migration->new_branch)->name.simple));
    write_review(out, report, migration->shortcut);
    write_rollout(out, &text, NULL);
}

void write_migration_text(struct buffer *out, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    bool has_steps = migration->steps.count > 0;
    bool leads = migration->shortcut && migration->new_branch && has_steps;
    if (leads) {
        write_shortcut(out, report, "The way to add a branch to a union");
        buffer_puts(out, "\nIf you cannot record the break: ");
    }
    if (has_steps)
        write_steps(out, report);
    if (migration->obstacle)
        write_line(out, "There is no plan of compatible releases: %s.", migration->obstacle);
    if (migration->blockers.count > 0) {
        buffer_puts(out, has_steps ? "\n" : "");
        write_blockers(out, report);
    }
    if (migration->shortcut && !leads) {
        buffer_putc(out, '\n');
        write_shortcut(out, report,
                       has_steps ? "Shorter, if you can record a break"
                                 : "If you can record a break");
    }
    if (!has_steps) {
        buffer_putc(out, '\n');
        write_new_topic(out);
    } else if (report->folder) {
        buffer_putc(out, '\n');
        write_line(out, "Each step's files are in %s, under its number.", report->folder);
    } else if (migration->steps.count > 1) {
        buffer_puts(out, "\n-o DIR writes each step's files.\n");
    }
}
