/* Paths as text, and glob patterns. */
#include "groups.h"

#include "os/path.h"

static const char *const resolutions[][3] = {
    {"/repo", "a/./b//c", "/repo/a/b/c"}, {"/repo/a", "../b", "/repo/b"},
    {"/repo", "../../..", "/"},           {"/repo", "/other/", "/other"},
    {"/repo", "..a", "/repo/..a"},        {"/", ".", "/"},
};

START_TEST(paths_resolve)
{
    const char *const *row = resolutions[_i];
    ck_assert_str_eq(path_resolve(arena, row[0], row[1]), row[2]);
}
END_TEST

static const char *const relatives[][3] = {
    {"/repo", "/repo/a/b", "a/b"},
    {"/repo/a/b", "/repo/c", "../../c"},
    {"/repo", "/repository/a", "../repository/a"},
    {"/", "/a", "a"},
};

START_TEST(paths_become_relative)
{
    const char *const *row = relatives[_i];
    ck_assert_str_eq(path_relative(arena, row[0], row[1]), row[2]);
}
END_TEST

START_TEST(below_means_whole_folders)
{
    ck_assert_pstr_eq(path_below("/repo", "/repo/a"), "a");
    ck_assert_pstr_eq(path_below("/repo", "/repo"), "");
    ck_assert_ptr_null(path_below("/repo", "/repository"));
}
END_TEST

START_TEST(distance_counts_folders)
{
    struct path_distance distance = path_distance("/r/events/x.avsc", "/r/eventual/a/y.avsc");
    ck_assert_uint_eq(distance.up, 1);
    ck_assert_uint_eq(distance.down, 2);
}
END_TEST

static const struct {
    const char *pattern, *path;
    bool matches, covers;
} globs[] = {
    {"/r/*.avsc", "/r/a.avsc", true, true},
    {"/r/*.avsc", "/r/old/a.avsc", false, false},
    {"/r/**/*.avsc", "/r/a.avsc", true, true},
    {"/r/**/*.avsc", "/r/x/y/a.avsc", true, true},
    {"/r/vendor/**", "/r/vendor/x/a.avsc", true, true},
    {"/r/vendor", "/r/vendor/a.avsc", false, true},
    {"/r/vendor", "/r/vendors/a.avsc", false, false},
    {"/r/v?.avsc", "/r/v2.avsc", true, true},
    {"/r?a", "/r/a", false, false},
    {"/r/\\*", "/r/*", true, true},
    {"/r/\\*", "/r/a", false, false},
    {"/r/\\*", "/r/\\x", false, false},
    {"/r/\\?", "/r/\\x", false, false},
    {"/r/\\a", "/r/\\a", false, false},
    {"/r/\\\\*", "/r/\\x", true, true},
    {"/r/a\\", "/r/a\\", true, true},
};

START_TEST(globs_match)
{
    ck_assert_int_eq(glob_matches(globs[_i].pattern, globs[_i].path), globs[_i].matches);
    ck_assert_int_eq(glob_covers(globs[_i].pattern, globs[_i].path), globs[_i].covers);
}
END_TEST

void add_paths_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, paths_resolve, resolutions);
    ADD_TABLE_TEST(tests, paths_become_relative, relatives);
    tcase_add_test(tests, below_means_whole_folders);
    tcase_add_test(tests, distance_counts_folders);
    ADD_TABLE_TEST(tests, globs_match, globs);
}
