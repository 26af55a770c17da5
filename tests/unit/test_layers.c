/* Data flows one way: a folder of src/ includes only itself and the folders before it. */
#include "groups.h"

#include "base/path.h"

static const char *const layers[] = {
    "base",           "source", "finding",  "schema", "compat",    "clients",   "diff",
    "counterexample", "config", "platform", "origin", "workspace", "rules",     "analysis",
    "plan",           "fix",    "migrate",  "setup",  "report",    "catalogue", "cli",
};

/* COUNT_OF(layers) for a path in none. */
static size_t layer_of(const char *path)
{
    size_t layer = 0;
    while (layer < COUNT_OF(layers) && !path_below(layers[layer], path))
        layer++;
    return layer;
}

static void check_include(const char *file, const char *header)
{
    ck_assert_msg(layer_of(header) <= layer_of(file), "src/%s must not include %s", file, header);
    /* Rules get plain data, so that they can be run on anything. */
    ck_assert_msg(!path_below("rules", file) || !path_below("project", header),
                  "src/%s must not include %s", file, header);
}

static void check_file(const char *path)
{
    static const char directive[] = "#include \"";
    const char *file = path_below("src", path);
    const char *text = read_text(path);
    ck_assert_msg(layer_of(file) < COUNT_OF(layers), "%s is in no known folder", path);
    ck_assert_msg(!strstr(text, "#include <avro") || path_below("counterexample", file) ||
                      path_below("clients", file),
                  "%s must not use avro-c", path);
    for (const char *at = text; (at = strstr(at, directive));) {
        at += strlen(directive);
        check_include(file, arena_copy(arena, at, strcspn(at, "\"")));
    }
}

START_TEST(folders_include_only_earlier_ones)
{
    static const char *const patterns[] = {"src/*/*.[ch]", "src/*/*/*.[ch]"};
    size_t checked = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        string_list paths = paths_matching(patterns[i]);
        for (size_t j = 0; j < paths.count; j++, checked++)
            check_file(paths.items[j]);
    }
    ck_assert_uint_gt(checked, COUNT_OF(layers));
}
END_TEST

void add_layers_tests(TCase *tests)
{
    tcase_add_test(tests, folders_include_only_earlier_ones);
}
