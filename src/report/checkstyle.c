/* Checkstyle's XML, which Jenkins's Warnings NG plugin reads best. */
#include "report/report.h"

static void open_file(struct buffer *out, const char *name)
{
    buffer_puts(out, "  <file");
    xml_attribute(out, "name", name);
    buffer_puts(out, ">\n");
}

/* Warnings NG takes the last two parts of a source for the category and the type. */
static void write_error(struct buffer *out, struct position at, enum severity severity,
                        const char *message, const char *group, const char *rule)
{
    buffer_printf(out, "    <error line=\"%u\" column=\"%u\"", at.line, at.column);
    xml_attribute(out, "severity", severity == SEVERITY_NOTE ? "info" : severity_name(severity));
    xml_attribute(out, "message", message);
    buffer_printf(out, " source=\"avrolint.%s.%s\"/>\n", group, rule);
}

/* What concerns no one file. */
static void write_run(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    const struct position start = {1, 1};
    if (!outcome->failure && outcome->notices.count == 0)
        return;
    open_file(report->out, ".");
    FOR_EACH (const char *notice, outcome->notices)
        write_error(report->out, start, SEVERITY_NOTE, notice, "run", "notice");
    if (outcome->failure)
        write_error(report->out, start, SEVERITY_ERROR,
                    failure_text(report->scratch, outcome->failure), "run", "failure");
    buffer_puts(report->out, "  </file>\n");
}

void write_checkstyle(const struct report *report)
{
    const finding_list *findings = &report->outcome->findings;
    struct buffer *out = report->out;
    buffer_puts(out, XML_DECLARATION "<checkstyle version=\"4.3\">\n");
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        if (i == 0 || !text_equal(finding->place.file, findings->items[i - 1]->place.file))
            open_file(out, repository_path(report, finding->place.path, finding->place.file));
        write_error(out, finding->place.start, finding->severity,
                    finding_in_full(report->scratch, finding), group_name(finding->rule->group),
                    finding->rule_id);
        if (i + 1 == findings->count ||
            !text_equal(finding->place.file, findings->items[i + 1]->place.file))
            buffer_puts(out, "  </file>\n");
    }
    write_run(report);
    buffer_puts(out, "</checkstyle>\n");
}
