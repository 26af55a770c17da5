/* Data flows one way: a folder of src/ includes only itself and the folders before it. */
#include "groups.h"

#include "os/path.h"

static const char *const layers[] = {
    "base",  "os",      "syntax", "schema", "compare", "config",
    "store", "subject", "rules",  "check",  "report",  "commands",
};

/* COUNT_OF(layers) for a path in none. */
static size_t layer_of(const char *path)
{
    size_t layer = 0;
    while (layer < COUNT_OF(layers) && !path_below(layers[layer], path))
        layer++;
    return layer;
}

static bool may_include(const char *file, const char *header)
{
    /* Rules get plain data, so that they can be run on anything. */
    if (path_below("rules", file) && (path_below("store", header) || path_below("subject", header)))
        return false;
    return layer_of(header) <= layer_of(file);
}

/* Outside os/, only headers of ISO C that hold no call to the system, and our libraries'. */
static bool may_include_system(const char *file, const char *header)
{
    static const char *const portable[] = {
        "assert.h", "ctype.h", "errno.h",    "float.h",  "inttypes.h", "jansson.h",
        "limits.h", "math.h",  "stdalign.h", "stdarg.h", "stdbool.h",  "stddef.h",
        "stdint.h", "stdio.h", "stdlib.h",   "string.h", "time.h",     NULL};
    if (text_starts_with(header, "avro"))
        return path_below("compare", file) != NULL;
    return path_below("os", file) || text_is_among(header, portable);
}

/* These headers also offer what would bypass os/, and so garble text on Windows. */
static const char *system_call_in(const char *text)
{
    static const char *const calls[] = {"fopen(",          "fprintf(",        "fputs(",  "getenv(",
                                        "json_load_file(", "json_dump_file(", " printf("};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (strstr(text, calls[i]))
            return calls[i];
    return NULL;
}

static void check_file(const char *path)
{
    static const char directive[] = "#include ";
    const char *file = path_below("src", path);
    const char *text = read_text(path);
    ck_assert_msg(layer_of(file) < COUNT_OF(layers), "%s is in no known folder", path);
    ck_assert_msg(path_below("os", file) || !system_call_in(text), "%s must leave %s) to os/", path,
                  system_call_in(text));
    for (const char *at = text; (at = strstr(at, directive));) {
        at += strlen(directive);
        const char *header = arena_copy(arena, at + 1, strcspn(at + 1, "\">"));
        ck_assert_msg(*at == '<' ? may_include_system(file, header) : may_include(file, header),
                      "%s must not include %s", path, header);
    }
}

START_TEST(folders_include_only_earlier_ones)
{
    static const char *const patterns[] = {"src/*/*.[ch]", "src/*/*/*.[ch]", "src/*/*/*/*.[ch]"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        string_list paths = paths_matching(patterns[i]);
        for (size_t j = 0; j < paths.count; j++)
            check_file(paths.items[j]);
    }
}
END_TEST

/* A ban on a folder that has gone could never fail. */
START_TEST(every_layer_exists)
{
    ck_assert_uint_gt(paths_matching(arena_printf(arena, "src/%s/*.c", layers[_i])).count, 0);
}
END_TEST

START_TEST(forbidden_includes_are_refused)
{
    ck_assert(may_include("rules/table.c", "compare/compare.h"));
    ck_assert(!may_include("rules/table.c", "store/store.h"));
    ck_assert(!may_include("rules/table.c", "subject/subject.h"));
    ck_assert(!may_include("schema/type.c", "compare/compare.h"));
    ck_assert(may_include_system("os/posix.c", "unistd.h"));
    ck_assert(!may_include_system("store/folder.c", "unistd.h"));
    ck_assert(!may_include_system("base/arena.c", "sys/mman.h"));
    ck_assert(!may_include_system("rules/table.c", "avro.h"));
    ck_assert(system_call_in("return getenv(name);"));
    ck_assert(!may_include("commands/main.c", "unknown/unknown.h"));
}
END_TEST

void add_layers_tests(TCase *tests)
{
    tcase_add_test(tests, folders_include_only_earlier_ones);
    tcase_add_loop_test(tests, every_layer_exists, 0, COUNT_OF(layers));
    tcase_add_test(tests, forbidden_includes_are_refused);
}
