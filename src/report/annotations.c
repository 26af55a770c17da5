/* The formats that a CI server turns into annotations on a file's lines. */
#include "report/report.h"

#include "base/version.h"
#include "store/registry/registry.h"

/* A finding, a notice or the failure. */
struct annotation {
    const struct finding *finding; /* NULL for what concerns no one file */
    const char *group, *rule;
    enum severity severity;
    const char *message, *path;
    struct position start;
    const char *fingerprint;
};

typedef VECTOR(struct annotation) annotation_list;

static annotation_list annotations_of(const struct report *report)
{
    struct arena *arena = report->scratch;
    const struct position top = {1, 1};
    annotation_list all = {0};
    FOR_EACH (const struct finding *finding, report->outcome->findings)
        PUSH(arena, &all,
             (struct annotation){finding, group_name(finding->rule->group), finding->rule_id,
                                 finding->severity, finding_in_full(arena, finding),
                                 repository_path(report, finding->place.path, finding->place.file),
                                 finding->place.start,
                                 fingerprint_text(arena, finding->fingerprint)});
    FOR_EACH (const char *notice, report->outcome->notices)
        PUSH(arena, &all,
             (struct annotation){NULL, "run", "notice", SEVERITY_NOTE, notice, ".", top,
                                 fingerprint_text(arena, identity_of(notice, NULL, NULL))});
    if (report->outcome->failure)
        PUSH(arena, &all,
             (struct annotation){NULL, "run", "failure", SEVERITY_ERROR,
                                 failure_text(arena, report->outcome->failure), ".", top,
                                 "failure"});
    return all;
}

/* ---- Checkstyle's XML, which Jenkins's Warnings NG plugin reads best. It takes the last two parts
 * of a source for the category and the type. */

void write_checkstyle(const struct report *report)
{
    struct buffer *out = report->out;
    annotation_list all = annotations_of(report);
    const char *open_file = NULL;
    buffer_puts(out, XML_DECLARATION "<checkstyle version=\"4.3\">\n");
    FOR_EACH (struct annotation each, all) {
        if (!text_equal(each.path, open_file))
            buffer_printf(out, "%s  <file name=\"%s\">\n", open_file ? "  </file>\n" : "",
                          as_xml_attribute(report->scratch, each.path));
        open_file = each.path;
        buffer_printf(out,
                      "    <error line=\"%u\" column=\"%u\" severity=\"%s\" message=\"%s\" "
                      "source=\"avrolint.%s.%s\"/>\n",
                      each.start.line, each.start.column,
                      each.severity == SEVERITY_NOTE ? "info" : severity_name(each.severity),
                      as_xml_attribute(report->scratch, each.message), each.group, each.rule);
    }
    buffer_printf(out, "%s</checkstyle>\n", open_file ? "  </file>\n" : "");
}

/* ---- GitHub Actions' workflow commands. */

void write_github(const struct report *report)
{
    static const char *const escapes[] = {"%25", "%0D", "%0A", "%3A", "%2C"};
    annotation_list all = annotations_of(report);
    FOR_EACH (struct annotation each, all) {
        buffer_printf(report->out, "::%s ",
                      each.severity == SEVERITY_NOTE ? "notice" : severity_name(each.severity));
        if (each.finding)
            buffer_printf(report->out, "file=%s,line=%u,col=%u,",
                          as_escaped(report->scratch, each.path, "%\r\n:,", escapes),
                          each.start.line, each.start.column);
        buffer_printf(report->out, "title=%s::%s\n", each.finding ? each.rule : "avrolint",
                      as_escaped(report->scratch, each.message, "%\r\n", escapes));
    }
}

/* ---- GitLab's code quality report. It drops findings that share a fingerprint; ours never do. */

void write_gitlab(const struct report *report)
{
    static const char *const severities[] = {"", "info", "minor", "major"};
    annotation_list all = annotations_of(report);
    json_t *issues = json_array();
    FOR_EACH (struct annotation each, all) {
        bool is_failure = !each.finding && each.severity == SEVERITY_ERROR;
        json_array_append_new(
            issues, json_pack("{ss so ss ss s{so s{si}}}", "check_name", each.rule, "description",
                              json_text(each.message), "fingerprint", each.fingerprint, "severity",
                              is_failure ? "blocker" : severities[each.severity], "location",
                              "path", json_text(each.path), "lines", "begin", each.start.line));
    }
    json_emit(report->out, issues, JSON_INDENT(1));
    buffer_putc(report->out, '\n');
}

/* ---- SARIF 2.1.0. */

/* Braces would be placeholders (section 3.11.5), and "[text](target)" a link (3.11.6). */
static json_t *message_json(struct arena *arena, const char *text)
{
    struct buffer literal = {.arena = arena};
    const char *needs_backslash = strstr(text, "](") ? "[]\\" : "";
    for (; *text; text++) {
        if (is_one_of(*text, "{}"))
            buffer_putc(&literal, *text);
        if (is_one_of(*text, needs_backslash))
            buffer_putc(&literal, '\\');
        buffer_putc(&literal, *text);
    }
    return json_pack("{so}", "text", json_text(buffer_text(&literal)));
}

static json_t *rule_json(struct arena *arena, const struct rule *rule)
{
    return json_pack(
        "{ss so so so s{ss} s{s[s]}}", "id", rule->id, "shortDescription",
        message_json(arena, rule->summary), "fullDescription",
        message_json(arena, rule->explanation), "help",
        message_json(arena, arena_printf(arena, "%s\n\n%s", rule->example, rule->remedy)),
        "defaultConfiguration", "level", severity_name(rule->severity), "properties", "tags",
        group_name(rule->group));
}

static const char *uri_of(struct arena *arena, const char *path)
{
    if (is_address(path))
        return path;
    return arena_printf(arena, "%s%s", *path == '/' ? "file://" : "",
                        percent_encode(arena, path, "/-._~"));
}

/* GitHub follows an alert from commit to commit by primaryLocationLineHash alone. */
static json_t *result_json(struct arena *arena, struct annotation result)
{
    struct position end = result.finding->place.end;
    json_t *region = json_pack("{si si si si}", "startLine", result.start.line, "startColumn",
                               result.start.column, "endLine", end.line, "endColumn", end.column);
    return json_pack("{ss si ss so s[{s{s{ss} so}}] s{ss ss}}", "ruleId", result.rule, "ruleIndex",
                     (int)rule_index(result.finding->rule), "level", severity_name(result.severity),
                     "message", message_json(arena, result.message), "locations",
                     "physicalLocation", "artifactLocation", "uri", uri_of(arena, result.path),
                     "region", region, "partialFingerprints", "avrolint/v1", result.fingerprint,
                     "primaryLocationLineHash", result.fingerprint);
}

void write_sarif(const struct report *report)
{
    struct arena *arena = report->scratch;
    json_t *described = json_array();
    for (size_t i = 0; i < RULE_COUNT; i++)
        json_array_append_new(described, rule_json(arena, rules[i]));
    annotation_list all = annotations_of(report);
    json_t *results = json_array();
    json_t *notifications = all.count > report->outcome->findings.count ? json_array() : NULL;
    FOR_EACH (struct annotation each, all) {
        const char *level = each.severity == SEVERITY_ERROR ? "error" : "warning";
        if (each.finding)
            json_array_append_new(results, result_json(arena, each));
        else
            json_array_append_new(notifications, json_pack("{ss so}", "level", level, "message",
                                                           message_json(arena, each.message)));
    }
    json_t *invocation = json_pack("{sb so*}", "executionSuccessful", !report->outcome->failure,
                                   "toolExecutionNotifications", notifications);
    json_t *run = json_pack("{s{s{ss ss so}} s[o] ss so}", "tool", "driver", "name", "avrolint",
                            "version", AVROLINT_VERSION, "rules", described, "invocations",
                            invocation, "columnKind", "unicodeCodePoints", "results", results);
    json_emit(report->out,
              json_pack("{ss ss s[o]}", "$schema",
                        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                        "sarif-schema-2.1.0.json",
                        "version", "2.1.0", "runs", run),
              JSON_INDENT(1));
    buffer_putc(report->out, '\n');
}
