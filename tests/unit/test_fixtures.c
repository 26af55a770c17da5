/* Runs the program in each fixtures/rules/RULE/CASE, and compares its output with expected.txt.
 * A case named fail-* must show its rule, and one named pass-* must not. The command is a diff of
 * old.avsc and new.avsc, or a lint of new.avsc, unless a file `arguments` holds another.
 * Only the case's own rule is selected, so that a new rule changes no other rule's output.
 * AVROLINT_BLESS=1 rewrites expected.txt. */
#include "groups.h"

#include "os/os.h"
#include "os/path.h"
#include "rules/rule.h"

#include <stdlib.h>
#include <unistd.h>

#define ALL_CASES "fixtures/rules/*/*"
#define PASSING_CASES "fixtures/rules/*/pass-*"

struct run_result {
    int status;
    const char *output, *complaints;
};

static const struct rule *rule_of(const char *folder)
{
    const struct rule *rule = rule_named(path_name(path_folder(arena, folder)));
    ck_assert_msg(rule, "%s is in the folder of no rule", folder);
    return rule;
}

static const char *arguments_of(const char *folder)
{
    if (disk_exists(path_join(arena, folder, "arguments")))
        return text_replace(arena, read_text(path_join(arena, folder, "arguments")), "\n", "");
    bool has_old = disk_exists(path_join(arena, folder, "old.avsc"));
    bool is_about_events =
        rule_of(folder)->group == GROUP_ENVELOPE || rule_of(folder)->group == GROUP_TOPIC;
    return arena_printf(arena, "%s new.avsc%s", has_old ? "diff old.avsc" : "lint",
                        is_about_events ? " --topic acua.event.cuenta" : "");
}

static struct run_result run_in(const char *folder, const char *selected)
{
    const char *program = getenv("AVROLINT");
    program = disk_real_path(arena, program ? program : "build/avrolint");
    ck_assert_msg(program, "AVROLINT must name the program");
    string_list words = text_split(
        arena, arena_printf(arena, " %s --select %s", arguments_of(folder), selected), ' ');
    words.items[0] = program;
    PUSH(arena, &words, NULL);

    const char *home = disk_real_path(arena, ".");
    struct process process;
    bool is_started = chdir(folder) == 0 && process_start(&process, words.items);
    ck_assert_msg(chdir(home) == 0 && is_started, "cannot run %s in %s", program, folder);

    struct buffer output = {.arena = arena};
    struct buffer complaints = {.arena = arena};
    process_read_all(&process, &output);
    int status = process_finish(&process, &complaints);
    return (struct run_result){status, buffer_text(&output), buffer_text(&complaints)};
}

START_TEST(case_gives_its_expected_output)
{
    const char *folder = paths_matching(ALL_CASES).items[_i];
    const char *path = path_join(arena, folder, "expected.txt");
    struct run_result result = run_in(folder, rule_of(folder)->id);
    ck_assert_msg(result.status == (strstr(result.output, "error[") ? 1 : 0) && !*result.complaints,
                  "%s: exit %d\n%s", folder, result.status, result.complaints);

    struct error error;
    if (text_equal(getenv("AVROLINT_BLESS"), "1"))
        ck_assert_msg(disk_write(path, bytes_of(result.output), &error), "%s", error.message);
    ck_assert_msg(text_equal(result.output, read_text(path)),
                  "%s differs; if this is right, run `make bless`:\n%s", path, result.output);

    bool shows_rule = strstr(result.output, arena_printf(arena, "[%s]", rule_of(folder)->id));
    ck_assert_msg(text_starts_with(path_name(folder), shows_rule ? "fail-" : "pass-"),
                  "%s %s its rule", folder, shows_rule ? "shows" : "does not show");
}
END_TEST

/* A rule that fires where it should not shows up in the cases that were written for the others. */
START_TEST(passing_case_breaks_no_other_rule)
{
    const char *folder = paths_matching(PASSING_CASES).items[_i];
    struct run_result result = run_in(folder, "evolution,runtime");
    ck_assert_msg(result.status == 0, "%s:\n%s%s", folder, result.output, result.complaints);
}
END_TEST

START_TEST(rule_has_both_kinds_of_case)
{
    const char *id = rules[_i]->id;
    if (rules[_i]->on_clash) {
        /* These need a git history, which a fixture cannot hold. */
        assert_holds(read_text("tests/cli/test_memory.py"), id);
        return;
    }
    ck_assert_msg(paths_matching(arena_printf(arena, "fixtures/rules/%s/fail-*", id)).count > 0,
                  "%s has no failing case", id);
    ck_assert_msg(paths_matching(arena_printf(arena, "fixtures/rules/%s/pass-*", id)).count > 0,
                  "%s has no passing case", id);
}
END_TEST

START_TEST(schema_against_itself_shows_no_change)
{
    string_list paths = paths_matching(ALL_CASES "/*.avsc");
    ck_assert_uint_gt(paths.count, RULE_COUNT);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        finding_list findings = {0};
        bool is_compared = findings_between(read_text(path), read_text(path), &findings);
        ck_assert_msg(is_compared || rule_of(path_folder(arena, path))->is_fatal,
                      "%s cannot be read", path);
        const struct finding *finding = first_about_change(&findings);
        /* On an alias that matches two fields, Java's checker throws even if nothing changed. */
        ck_assert_msg(!finding || finding->rule == rule_named("alias-misapplied"), "%s: %s", path,
                      finding->message);
    }
}
END_TEST

void add_fixtures_tests(TCase *tests)
{
    tcase_add_loop_test(tests, case_gives_its_expected_output, 0,
                        (int)paths_matching(ALL_CASES).count);
    tcase_add_loop_test(tests, passing_case_breaks_no_other_rule, 0,
                        (int)paths_matching(PASSING_CASES).count);
    tcase_add_loop_test(tests, rule_has_both_kinds_of_case, 0, RULE_COUNT);
    tcase_add_test(tests, schema_against_itself_shows_no_change);
}
