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
    struct test_case *test = TABLE_ENSURE(report->scratch, &suite->by_path, path, struct test_case);
    if (!test->name) {
        test->name = repository_path(report, path, name);
        PUSH(report->scratch, &suite->cases, test);
    }
    return test;
}

static struct suite gather(const struct report *report)
{
    struct suite suite = {0};
    FOR_EACH_AT (const struct account *account, report->outcome->accounts)
        if (account->status != ACCOUNT_DELETED)
            case_for(report, &suite, account->document->path, account->document->name);
    FOR_EACH (struct finding *finding, report->outcome->findings) {
        struct test_case *test = case_for(report, &suite, finding->place.path, finding->place.file);
        PUSH(report->scratch, &test->findings, finding);
        if (!test->failure && outcome_fails_on(report->outcome, finding)) {
            test->failure = finding;
            suite.failures++;
        }
    }
    if (suite.cases.count == 0)
        case_for(report, &suite, "",
                 report->outcome->failure ? "avrolint could not do its job" : "no schema changed");
    return suite;
}

/* Jenkins splits a classname at its last dot, so the file goes in the name. */
static void write_case(struct buffer *out, const struct test_case *test, const struct error *error)
{
    struct arena scratch = {0};
    buffer_printf(out, "    <testcase classname=\"avrolint.schemas\" name=\"%s\">",
                  as_xml_attribute(&scratch, test->name));
    if (error)
        buffer_printf(out, "<error message=\"%s\">%s</error>",
                      as_xml_attribute(&scratch, error->message),
                      as_xml(&scratch, failure_text(&scratch, error), "\n"));
    else if (test->failure)
        buffer_printf(out, "<failure type=\"%s\" message=\"%s\">", test->failure->rule_id,
                      as_xml_attribute(&scratch, test->failure->message));
    else if (test->findings.count > 0)
        buffer_puts(out, "<system-out>");
    FOR_EACH (const struct finding *finding, test->findings) {
        const char *text = arena_printf(&scratch, "%s:%u:%u: %s[%s]: %s\n\n", test->name,
                                        finding->place.start.line, finding->place.start.column,
                                        severity_name(finding->severity), finding->rule_id,
                                        finding_in_full(&scratch, finding));
        buffer_puts(out, as_xml(&scratch, text, "\n"));
    }
    if (test->findings.count > 0)
        buffer_puts(out, test->failure ? "</failure>" : "</system-out>");
    buffer_puts(out, "</testcase>\n");
    arena_free(&scratch);
}

void write_junit(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    struct arena *arena = report->scratch;
    struct suite suite = gather(report);
    const char *counts =
        arena_printf(arena, "name=\"avrolint\" tests=\"%zu\" failures=\"%zu\" errors=\"%d\"",
                     suite.cases.count, suite.failures, outcome->failure != NULL);
    buffer_printf(report->out, XML_DECLARATION "<testsuites %s>\n  <testsuite %s>\n", counts,
                  counts);
    FOR_EACH (const struct test_case *test, suite.cases)
        write_case(report->out, test, outcome->failure);
    if (outcome->notices.count > 0)
        buffer_printf(report->out, "    <system-err>%s</system-err>\n",
                      as_xml(arena, text_join(arena, &outcome->notices, "\n"), "\n"));
    buffer_puts(report->out, "  </testsuite>\n</testsuites>\n");
}
