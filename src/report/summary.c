#include "report/report.h"

void write_finding_line(const struct report *report, const struct finding *finding,
                        const char *severity)
{
    buffer_put_visible(report->out, finding->place.file);
    buffer_printf(report->out, ":%u:%u: %s: ", finding->place.start.line,
                  finding->place.start.column, severity);
    buffer_put_visible(report->out, finding->message);
    buffer_printf(report->out, " [%s]\n", finding->rule_id);
}

void write_accounts(struct buffer *out, const struct outcome *outcome)
{
    if (outcome->baseline_reason)
        write_line(out, "the baseline is %s: %s", outcome->baseline, outcome->baseline_reason);
    FOR_EACH_AT (const struct account *account, outcome->accounts) {
        struct buffer line = {.arena = out->arena};
        buffer_printf(&line, "%-12s %s", account_status_name(account->status),
                      account->document->name);
        if (account->topic)
            buffer_printf(&line, " (topic %s)", account->topic);
        for (size_t j = 0; j < account->against.count; j++)
            buffer_printf(&line, "%s%s", j == 0 ? " against " : ", ", account->against.items[j]);
        write_line(out, "%s", buffer_text(&line));
    }
    if (out->length > 0)
        buffer_putc(out, '\n');
}

static void write_counts(struct buffer *out, const struct outcome *outcome)
{
    const char *separator = "";
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--) {
        size_t count = outcome->counts[severity];
        if (count == 0)
            continue;
        buffer_printf(out, "%s%zu %s%s", separator, count, severity_name(severity), plural(count));
        separator = ", ";
    }
    if (outcome->schemas == 0 && outcome->findings.count == 0)
        buffer_puts(out, "no schema changed");
    else if (outcome->schemas > 0)
        buffer_printf(out, "%s in %zu schema%s", *separator ? "" : "no problems", outcome->schemas,
                      plural(outcome->schemas));
    if (outcome->accepted > 0)
        buffer_printf(out, " (%zu accepted)", outcome->accepted);
    if (outcome->baseline) {
        buffer_puts(out, ", compared with ");
        buffer_put_visible(out, outcome->baseline);
    }
    FOR_EACH (const char *remark, outcome->remarks)
        buffer_printf(out, " (%s)", remark);
    buffer_putc(out, '\n');
}

static bool has_acceptable_error(const struct outcome *outcome)
{
    FOR_EACH (struct finding *finding, outcome->findings)
        if (outcome_fails_on(outcome, finding) && !finding->rule->is_fatal)
            return true;
    return false;
}

void write_summary(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    struct buffer *out = report->out;
    FOR_EACH (struct finding *finding, outcome->newly_accepted)
        write_finding_line(report, finding, "accepted");
    if (outcome->newly_accepted.count > 0)
        buffer_puts(out, "recorded in " ACCEPTED_NAME "; commit it with the change\n\n");

    FOR_EACH (const char *notice, outcome->notices)
        write_line(out, "notice: %s", notice);
    write_counts(out, outcome);
    if (outcome->awaits_staging) {
        buffer_printf(out,
                      "%zu finding%s fixed in the work tree; `git add` the files and check again\n",
                      outcome->fixed, plural(outcome->fixed));
        return;
    }
    if (outcome->fixed > 0)
        buffer_printf(out, "%zu finding%s fixed\n", outcome->fixed, plural(outcome->fixed));
    if (outcome->fixable > 0)
        buffer_printf(out, "%zu finding%s fixable with --fix\n", outcome->fixable,
                      outcome->fixable == 1 ? " is" : "s are");
    if (outcome->accept_command && has_acceptable_error(outcome))
        write_line(out, "if a break is deliberate, record it: %s", outcome->accept_command);
    FOR_EACH (const char *migrate_command, outcome->migrate_commands)
        write_line(out, "to plan the safe releases: %s", migrate_command);
    if (outcome->suggests_init)
        buffer_puts(out, "if your events have other conventions, configure that: avrolint init\n");
}
