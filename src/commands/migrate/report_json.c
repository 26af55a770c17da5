#include "commands/migrate/migrate.h"

static json_t *findings_json(const finding_list *findings)
{
    json_t *array = json_array();
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        json_array_append_new(array, json_pack("{ss ss so so}", "rule", finding->rule_id,
                                               "severity", severity_name(finding->severity), "path",
                                               json_text(finding->path), "message",
                                               json_text(finding->message)));
    }
    return array;
}

static json_t *step_json(struct arena *arena, const struct migration_report *report, size_t index)
{
    const struct step *step = &report->migration->steps.items[index];
    json_t *files = json_array();
    for (size_t i = 0; i < step->files.count; i++) {
        const struct step_file *file = &step->files.items[i];
        json_array_append_new(files, json_pack("{so? so}", "file", json_text(file->written),
                                               "replaces", json_text(file->replaces)));
    }
    struct instructions text = step_instructions(arena, report->migration, index);
    return json_pack("{so so so so? so? so so?}", "files", files, "changes",
                     json_texts(&text.every_change), "actions", json_texts(&text.actions),
                     "waitFor", json_text(text.wait_for), "mayStopIf", json_text(text.stop),
                     "findings", findings_json(&step->findings), "accept",
                     json_text(step_accept_command(arena, report, index)));
}

void write_migration_json(struct buffer *out, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    json_t *steps = json_array();
    for (size_t i = 0; i < migration->steps.count; i++)
        json_array_append_new(steps, step_json(out->arena, report, i));
    json_t *shortcut =
        migration->shortcut == SHORTCUT_NONE
            ? NULL
            : json_pack("{ss}", "first",
                        migration->shortcut == SHORTCUT_CONSUMERS ? "consumers" : "producers");
    json_emit(out,
              json_pack("{si so so? so? so}", "version", 1, "steps", steps, "shortcut", shortcut,
                        "obstacle", json_text(migration->obstacle), "blockers",
                        findings_json(&migration->blockers)),
              JSON_INDENT(1));
    buffer_putc(out, '\n');
}
