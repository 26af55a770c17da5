/* JUnit XML, with a test case for each schema. Jenkins fails on a report that has none. */
#include "report/report.h"

struct test_case {
    const char *name;
    finding_list findings;
    const struct finding *failure; /* the first that fails the run */
};

struct suite {
    VECTOR(struct test_case *) cases;
    struct table by_path;
    size_t failures;
};

static struct test_case *case_for(const struct report *report, struct suite *suite,
                                  const char *path, const char *name)
{
    void **slot = table_slot(report->scratch, &suite->by_path, path);
    if (!*slot) {
        struct test_case *test = *slot = NEW(report->scratch, struct test_case);
        test->name = repository_path(report, path, name);
        PUSH(report->scratch, &suite->cases, test);
    }
    return *slot;
}

static struct suite gather(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    struct suite suite = {0};
    FOR_EACH_AT (const struct account *account, outcome->accounts)
        if (account->status != ACCOUNT_DELETED)
            case_for(report, &suite, account->document->path, account->document->name);
    FOR_EACH (struct finding *finding, outcome->findings) {
        struct test_case *test = case_for(report, &suite, finding->place.path, finding->place.file);
        PUSH(report->scratch, &test->findings, finding);
        if (!test->failure && outcome_fails_on(outcome, finding)) {
            test->failure = finding;
            suite.failures++;
        }
    }
    return suite;
}

/* Jenkins splits a classname at its last dot, so the file goes in the name. */
static void open_case(struct buffer *out, const char *name)
{
    buffer_puts(out, "    <testcase classname=\"avrolint.schemas\"");
    xml_attribute(out, "name", name);
    buffer_putc(out, '>');
}

static void write_case(const struct report *report, const struct test_case *test)
{
    struct buffer *out = report->out;
    open_case(out, test->name);
    if (test->failure) {
        buffer_puts(out, "<failure");
        xml_attribute(out, "type", test->failure->rule_id);
        xml_attribute(out, "message", test->failure->message);
        buffer_putc(out, '>');
    } else if (test->findings.count > 0) {
        buffer_puts(out, "<system-out>");
    }
    FOR_EACH (const struct finding *finding, test->findings)
        xml_text(out, arena_printf(report->scratch, "%s:%u:%u: %s[%s]: %s\n\n", test->name,
                                   finding->place.start.line, finding->place.start.column,
                                   severity_name(finding->severity), finding->rule_id,
                                   finding_in_full(report->scratch, finding)));
    buffer_puts(out, test->failure              ? "</failure>"
                     : test->findings.count > 0 ? "</system-out>"
                                                : "");
    buffer_puts(out, "</testcase>\n");
}

static void write_only_case(const struct report *report)
{
    const struct error *failure = report->outcome->failure;
    open_case(report->out, failure ? "avrolint could not do its job" : "no schema changed");
    if (failure) {
        buffer_puts(report->out, "<error");
        xml_attribute(report->out, "message", failure->message);
        buffer_putc(report->out, '>');
        xml_text(report->out, failure_text(report->scratch, failure));
        buffer_puts(report->out, "</error>");
    }
    buffer_puts(report->out, "</testcase>\n");
}

void write_junit(const struct report *report)
{
    struct suite suite = gather(report);
    const char *counts = arena_printf(
        report->scratch, "name=\"avrolint\" tests=\"%zu\" failures=\"%zu\" errors=\"%d\"",
        suite.cases.count > 0 ? suite.cases.count : 1, suite.failures,
        report->outcome->failure != NULL);
    buffer_printf(report->out, XML_DECLARATION "<testsuites %s>\n  <testsuite %s>\n", counts,
                  counts);
    FOR_EACH (struct test_case *test, suite.cases)
        write_case(report, test);
    if (suite.cases.count == 0)
        write_only_case(report);
    const string_list *notices = &report->outcome->notices;
    for (size_t i = 0; i < notices->count; i++) {
        buffer_puts(report->out, i == 0 ? "    <system-err>" : "");
        xml_text(report->out, notices->items[i]);
        buffer_puts(report->out, i + 1 == notices->count ? "</system-err>\n" : "\n");
    }
    buffer_puts(report->out, "  </testsuite>\n</testsuites>\n");
}
