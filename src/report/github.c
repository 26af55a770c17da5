/* GitHub Actions' workflow commands, which become annotations on a pull request. */
#include "report/report.h"

static void escape(const struct report *report, const char *text, const char *special)
{
    while (*text) {
        size_t plain = strcspn(text, special);
        buffer_put_visible(report->out, arena_copy(report->scratch, text, plain));
        text += plain;
        if (*text)
            buffer_printf(report->out, "%%%02X", (unsigned)*text++);
    }
}

static void write_message(const struct report *report, const char *text)
{
    buffer_puts(report->out, "::");
    escape(report, text, "%\r\n");
    buffer_putc(report->out, '\n');
}

void write_github(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    FOR_EACH (const struct finding *finding, outcome->findings) {
        const struct place *place = &finding->place;
        buffer_printf(report->out, "::%s file=",
                      finding->severity == SEVERITY_NOTE ? "notice"
                                                         : severity_name(finding->severity));
        escape(report, repository_path(report, place->path, place->file), "%\r\n:,");
        buffer_printf(report->out, ",line=%u,col=%u,title=%s", place->start.line,
                      place->start.column, finding->rule_id);
        write_message(report, finding_in_full(report->scratch, finding));
    }
    FOR_EACH (const char *notice, outcome->notices) {
        buffer_puts(report->out, "::notice title=avrolint");
        write_message(report, notice);
    }
    if (outcome->failure) {
        buffer_puts(report->out, "::error title=avrolint");
        write_message(report, failure_text(report->scratch, outcome->failure));
    }
}
