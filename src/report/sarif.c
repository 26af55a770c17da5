/* SARIF 2.1.0. */
#include "report/report.h"

#include "base/version.h"
#include "store/registry/registry.h"

/* Braces would be placeholders (section 3.11.5), and "[text](target)" a link (3.11.6). */
static json_t *message_json(const char *text)
{
    struct arena scratch = {0};
    struct buffer literal = {.arena = &scratch};
    const char *needs_backslash = strstr(text, "](") ? "[]\\" : "";
    for (; *text; text++) {
        if (is_one_of(*text, "{}"))
            buffer_putc(&literal, *text);
        if (is_one_of(*text, needs_backslash))
            buffer_putc(&literal, '\\');
        buffer_putc(&literal, *text);
    }
    json_t *message = json_pack("{so}", "text", json_text(buffer_text(&literal)));
    arena_free(&scratch);
    return message;
}

static json_t *rule_json(struct arena *arena, const struct rule *rule)
{
    return json_pack("{ss so so so s{ss} s{s[s]}}", "id", rule->id, "shortDescription",
                     message_json(rule->summary), "fullDescription",
                     message_json(rule->explanation), "help",
                     message_json(arena_printf(arena, "%s\n\n%s", rule->example, rule->remedy)),
                     "defaultConfiguration", "level", severity_name(rule->severity), "properties",
                     "tags", group_name(rule->group));
}

static const char *uri_of(struct arena *arena, const char *path)
{
    if (is_address(path))
        return path;
    return arena_printf(arena, "%s%s", *path == '/' ? "file://" : "",
                        percent_encode(arena, path, "/-._~"));
}

static json_t *result_json(const struct report *report, const struct finding *finding)
{
    struct arena *arena = report->scratch;
    const struct place *place = &finding->place;
    json_t *region =
        json_pack("{si si si si}", "startLine", place->start.line, "startColumn",
                  place->start.column, "endLine", place->end.line, "endColumn", place->end.column);
    /* GitHub follows an alert from commit to commit by primaryLocationLineHash alone. */
    const char *fingerprint = fingerprint_text(arena, finding->fingerprint);
    return json_pack(
        "{ss si ss so s[{s{s{ss} so}}] s{ss ss}}", "ruleId", finding->rule_id, "ruleIndex",
        (int)rule_index(finding->rule), "level", severity_name(finding->severity), "message",
        message_json(finding_in_full(arena, finding)), "locations", "physicalLocation",
        "artifactLocation", "uri", uri_of(arena, repository_path(report, place->path, place->file)),
        "region", region, "partialFingerprints", "avrolint/v1", fingerprint,
        "primaryLocationLineHash", fingerprint);
}

static json_t *invocation_json(const struct report *report)
{
    const struct error *failure = report->outcome->failure;
    const string_list *notices = &report->outcome->notices;
    json_t *notifications = failure || notices->count > 0 ? json_array() : NULL;
    FOR_EACH (const char *notice, *notices)
        json_array_append_new(notifications, json_pack("{ss so}", "level", "warning", "message",
                                                       message_json(notice)));
    if (failure)
        json_array_append_new(notifications,
                              json_pack("{ss so}", "level", "error", "message",
                                        message_json(failure_text(report->scratch, failure))));
    return json_pack("{sb so*}", "executionSuccessful", !failure, "toolExecutionNotifications",
                     notifications);
}

void write_sarif(const struct report *report)
{
    json_t *described = json_array();
    for (size_t i = 0; i < RULE_COUNT; i++)
        json_array_append_new(described, rule_json(report->scratch, rules[i]));
    json_t *results = json_array();
    FOR_EACH (struct finding *finding, report->outcome->findings)
        json_array_append_new(results, result_json(report, finding));

    json_t *run =
        json_pack("{s{s{ss ss so}} s[o] ss so}", "tool", "driver", "name", "avrolint", "version",
                  AVROLINT_VERSION, "rules", described, "invocations", invocation_json(report),
                  "columnKind", "unicodeCodePoints", "results", results);
    json_emit(report->out,
              json_pack("{ss ss s[o]}", "$schema",
                        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                        "sarif-schema-2.1.0.json",
                        "version", "2.1.0", "runs", run),
              JSON_INDENT(1));
    buffer_putc(report->out, '\n');
}
