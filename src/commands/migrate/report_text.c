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
    for (size_t i = 0; i < findings->count; i++)
        counts[rule_index(findings->items[i]->rule)]++;
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        size_t *count = &counts[rule_index(finding->rule)];
        if (*count == 0)
            continue;
        write_line(out, "   %s%s[%s]: %s%s", lead, severity_name(finding->severity),
                   finding->rule_id, finding->message,
                   *count > 1 ? arena_printf(out->arena, " (and %zu more)", *count - 1) : "");
        *count = 0;
    }
}

static void write_review(struct buffer *out, const struct migration_report *report, size_t index)
{
    const struct step *step = &report->migration->steps.items[index];
    string_list names = {0};
    for (size_t i = 0; i < step->files.count; i++)
        PUSH(out->arena, &names, step->files.items[i].replaces);
    if (step->release->files.count > 1 && names.count > 0)
        write_line(out, "   This changes %s.", text_enumerate(out->arena, &names));
    write_findings(out, &step->findings, "`check` will say ");
    const char *command = step_accept_command(out->arena, report, index);
    if (command)
        write_line(out, "   To let it pass: %s", command);
}

static void write_step(struct buffer *out, const struct migration_report *report, size_t index)
{
    struct instructions text = step_instructions(out->arena, report->migration, index);
    write_line(out, "%zu. %s", index + 1, text.changes.items[0]);
    for (size_t i = 1; i < text.changes.count; i++)
        write_line(out, "   %s", text.changes.items[i]);
    for (size_t i = 0; i < text.actions.count; i++)
        write_line(out, "   %s", text.actions.items[i]);
    write_review(out, report, index);
    if (text.stop)
        write_line(out, "   If %s, stop here.", text.stop);
    if (text.wait_for)
        write_line(out, "   Go on when %s.", text.wait_for);
}

static void write_steps(struct buffer *out, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    const char *headline = migration_headline(out->arena, migration);
    if (report->mode == 0)
        write_line(out, "The mode `none` protects no direction, so any change takes 1 release.");
    else
        write_line(out, "%s A %s registry accepts %s.", headline, level_name(report->mode),
                   migration->steps.count > 1 ? "each" : "it");
    if (migration->passes_at_once && migration->steps.count > 1)
        write_line(
            out,
            "It would also accept the change at once, but consumers would then read wrong values.");
    buffer_putc(out, '\n');
    for (size_t i = 0; i < migration->steps.count; i++)
        write_step(out, report, i);
    if (migration->steps.count > 1 && report->transitive_days > 0 &&
        report->transitive_days != ALL_HISTORY)
        write_line(
            out,
            "`check` may hold a step back until the one before it has been released for %d day%s.",
            (int)report->transitive_days, plural((size_t)report->transitive_days));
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

/* `kept` is the one direction that the shortcut does not break. */
static void write_level_change(struct buffer *out, const struct migration_report *report,
                               unsigned kept)
{
    struct compatibility present = report->level;
    if (present.name && !present.is_transitive && (present.mode & ~kept) == 0) {
        write_line(out, "   The subject's level, %s, allows that registration.", present.name);
        return;
    }
    write_line(out, "   Set the subject to %s for that registration, and back to %s afterwards:",
               level_name(kept), present.name ? present.name : "its present level");
    write_line(
        out,
        "     curl -X PUT -H 'Content-Type: application/json' -d '{\"compatibility\": \"%s\"}' "
        "\"$SCHEMA_REGISTRY_URL\"/config/%s",
        level_name(kept), report->subject ? shell_quote(out->arena, report->subject) : "SUBJECT");
}

static void write_shortcut(struct buffer *out, const struct migration_report *report,
                           const char *lead)
{
    struct arena *arena = out->arena;
    const struct migration *migration = report->migration;
    bool consumers_first = migration->shortcut == SHORTCUT_CONSUMERS;
    write_line(out, "%s: release the new schema at once, and upgrade every %s.", lead,
               consumers_first ? "consumer before any producer" : "producer before any consumer");
    if (!consumers_first)
        write_line(out,
                   "   A consumer may upgrade only when no older event is left for it to read.");
    else if (migration->new_branch)
        write_line(out, "   Nobody may send `%s` until the last consumer has upgraded.",
                   text_clip(arena, type_resolve(migration->new_branch)->name.simple));
    if (migration->shortcut_loses_values)
        write_line(out,
                   "   If a field was renamed, its default is then read in place of its value.");
    write_line(out, "   Record the break: %s",
               migration_accept_command(arena, report,
                                        consumers_first ? "consumers first" : "producers first"));
    write_level_change(out, report, consumers_first ? BREAKS_BACKWARD : BREAKS_FORWARD);
}

void write_migration_text(struct buffer *out, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    bool has_steps = migration->steps.count > 0;
    bool leads = migration->shortcut != SHORTCUT_NONE && migration->new_branch && has_steps;
    if (leads) {
        write_shortcut(out, report, "The way to add a branch to a union");
        buffer_puts(out, "\nIf you cannot control the order: ");
    }
    if (has_steps)
        write_steps(out, report);
    if (migration->obstacle)
        write_line(out, "There is no plan of compatible releases: %s.", migration->obstacle);
    if (migration->blockers.count > 0) {
        buffer_puts(out, has_steps ? "\n" : "");
        write_blockers(out, report);
    }
    if (migration->shortcut != SHORTCUT_NONE && !leads) {
        buffer_putc(out, '\n');
        write_shortcut(out, report,
                       has_steps ? "Shorter, if you control the order"
                                 : "If you control the order");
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
