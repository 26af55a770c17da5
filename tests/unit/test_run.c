/* How a run remembers a failure. */
#include "groups.h"

#include "store/git/git.h"

START_TEST(the_first_failure_stands)
{
    struct error error;
    struct run *run = run_open(arena, &error);
    ck_assert(!has_failed(run));
    RUN_FAIL(run, "first");
    RUN_FAIL(run, "second");
    RUN_HELP(run, "mend the second");
    ck_assert(has_failed(run));
    ck_assert_str_eq(error.message, "first");
    ck_assert_str_eq(error.help, "");
}
END_TEST

START_TEST(a_failed_run_reads_nothing_and_gives_no_notice)
{
    struct error error;
    struct run *run = run_open(arena, &error);
    struct folder_search search = {.name = "fixtures/rules"};
    ck_assert_uint_gt(folder_list(run, search).count, 0);
    ck_assert_ptr_nonnull(git_answer(git_run(&run->git, "version")));
    ck_assert_ptr_nonnull(operand_read(run, "README.md").file);

    RUN_FAIL(run, "first");
    run_notice(run, "a consequence");
    ck_assert_uint_eq(run->notices.count, 0);
    ck_assert_uint_eq(folder_list(run, search).count, 0);
    ck_assert_ptr_null(git_answer(git_run(&run->git, "version")));
    ck_assert_ptr_null(operand_read(run, "README.md").file);
    ck_assert_str_eq(error.message, "first");
}
END_TEST

START_TEST(a_diverted_failure_neither_fails_the_run_nor_erases_its_own)
{
    struct error error;
    struct run *run = run_open(arena, &error);
    ck_assert_uint_eq(git_try(&run->git, "--no-such-option").count, 0);
    ck_assert(!has_failed(run));

    RUN_FAIL(run, "first");
    git_try(&run->git, "version");
    git_try(&run->git, "--no-such-option");
    ck_assert_str_eq(error.message, "first");
}
END_TEST

void add_run_tests(TCase *tests)
{
    tcase_add_test(tests, the_first_failure_stands);
    tcase_add_test(tests, a_failed_run_reads_nothing_and_gives_no_notice);
    tcase_add_test(tests, a_diverted_failure_neither_fails_the_run_nor_erases_its_own);
}
