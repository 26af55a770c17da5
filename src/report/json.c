/* avrolint's own JSON. Findings are written one at a time, so that jansson never holds them all. */
#include "report/report.h"

static json_t *breaks_json(unsigned breaks)
{
    json_t *array = json_array();
    for (enum direction direction = BACKWARD; direction < DIRECTION_COUNT; direction++)
        if (breaks & 1U << direction)
            json_array_append_new(array, json_text(direction_name(direction)));
    return array;
}

static json_t *related_json(const struct finding *finding)
{
    json_t *array = json_array();
    FOR_EACH_AT (const struct related *related, finding->related)
        json_array_append_new(
            array, json_pack("{so si si so}", "file", json_text(related->place.file), "line",
                             related->place.start.line, "column", related->place.start.column,
                             "message", json_text(related->message)));
    return array;
}

static void add_counterexamples(json_t *object, const struct finding *finding)
{
    json_t *found = json_array();
    json_t *missing = json_array();
    FOR_EACH_AT (const struct counterexample *example, finding->counterexamples) {
        const char *direction = direction_name(example->direction);
        if (example->why_none)
            json_array_append_new(
                missing, json_pack("{ss ss}", "direction", direction, "reason", example->why_none));
        else
            json_array_append_new(
                found,
                json_pack("{ss so so}", "direction", direction, "file", json_text(example->file),
                          "value",
                          json_loads(example->value, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL)));
    }
    json_object_set_new(object, "counterexamples", found);
    json_object_set_new(object, "unproven", missing);
}

static json_t *finding_json(const struct report *report, const struct finding *finding)
{
    json_t *object = json_pack(
        "{ss ss ss so si si so so so so so ss so so sb so so}", "rule", finding->rule_id, "group",
        group_name(finding->rule->group), "severity", severity_name(finding->severity), "file",
        json_text(finding->place.file), "line", finding->place.start.line, "column",
        finding->place.start.column, "path", json_text(finding->path), "breaks",
        breaks_json(finding->breaks), "message", json_text(finding->message), "notes",
        json_texts(&finding->notes), "help", json_text(finding->help ? finding->help : ""),
        "fingerprint", fingerprint_text(report->scratch, finding->fingerprint), "related",
        related_json(finding), "usedBy", json_texts(&finding->used_by), "fixable",
        finding->fix.count > 0, "clients", json_texts(&finding->clients), "consumers",
        json_texts(&finding->consumers));
    if (report->outcome->has_counterexamples)
        add_counterexamples(object, finding);
    return object;
}

static json_t *account_json(const struct account *account)
{
    return json_pack("{so so? ss so}", "file", json_text(account->document->name), "topic",
                     json_text(account->topic), "status", account_status_name(account->status),
                     "against", json_texts(&account->against));
}

static json_t *summary_json(const struct outcome *outcome)
{
    return json_pack("{sI sI sI sI sI}", "schemas", (json_int_t)outcome->schemas, "errors",
                     (json_int_t)outcome->counts[SEVERITY_ERROR], "warnings",
                     (json_int_t)outcome->counts[SEVERITY_WARNING], "notes",
                     (json_int_t)outcome->counts[SEVERITY_NOTE], "accepted",
                     (json_int_t)outcome->accepted);
}

static json_t *difference_json(struct arena *arena, const struct changed_file *file,
                               const struct difference *difference)
{
    return json_pack("{so so? so ss ss so? so? so}", "file", json_text(file->file), "topic",
                     json_text(file->topic), "path", json_text(difference->path), "kind",
                     difference_verb(difference->kind), "what", difference->what, "old",
                     json_text(difference->before), "new", json_text(difference->after), "message",
                     json_text(difference_message(arena, difference)));
}

static void write_item(struct buffer *out, json_t *item)
{
    buffer_puts(out, out->data[out->length - 1] == '[' ? "\n  " : ",\n  ");
    json_emit(out, item, 0);
}

void write_json(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    struct buffer *out = report->out;
    buffer_puts(out, "{\"version\": 1, \"baseline\": ");
    json_emit(out, outcome->baseline ? json_text(outcome->baseline) : json_null(), 0);
    if (outcome->failure) {
        buffer_puts(out, ",\n \"error\": ");
        json_emit(out, json_text(failure_text(report->scratch, outcome->failure)), 0);
    }
    buffer_puts(out, ",\n \"changes\": [");
    FOR_EACH (const struct changed_file *file, outcome->changes.files) {
        FOR_EACH_AT (const struct difference *difference, file->differences)
            write_item(out, difference_json(report->scratch, file, difference));
        arena_free(report->scratch);
    }
    buffer_puts(out, "],\n \"findings\": [");
    FOR_EACH (const struct finding *finding, outcome->findings)
        write_item(out, finding_json(report, finding));
    buffer_puts(out, "],\n \"schemas\": [");
    FOR_EACH_AT (const struct account *account, outcome->accounts)
        write_item(out, account_json(account));
    buffer_puts(out, "],\n \"notices\": ");
    json_emit(out, json_texts(&outcome->notices), 0);
    buffer_puts(out, ",\n \"summary\": ");
    json_emit(out, summary_json(outcome), 0);
    buffer_puts(out, "}\n");
}
