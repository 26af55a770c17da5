#include "commands/init/init.h"

#include "os/path.h"

/* More single files than this make a list that nobody keeps up to date. */
enum {
    MOST_SHARED_ENTRIES = 12
};

typedef bool schema_test(const struct surveyed_schema *schema);

static bool is_in_folder_named(const struct surveyed_schema *schema, const char *const *names)
{
    for (const char *at = schema->path, *slash; (slash = strchr(at, '/')); at = slash + 1)
        for (const char *const *name = names; *name; name++)
            if (strlen(*name) == (size_t)(slash - at) && text_starts_with(at, *name))
                return true;
    return false;
}

static bool is_broken_test(const struct surveyed_schema *schema)
{
    static const char *const names[] = {"test", "tests", "testdata", "fixtures", NULL};
    return schema->is_unusable && is_in_folder_named(schema, names);
}

/* A type that nothing uses yet looks like an event, so there its folder's name decides. */
static bool is_shared_type(const struct surveyed_schema *schema)
{
    static const char *const names[] = {"common", "shared", "types", NULL};
    if (!schema->is_event)
        return schema->is_used || (!schema->has_topic && is_in_folder_named(schema, names));
    return !schema->has_envelope && !schema->has_topic && is_in_folder_named(schema, names);
}

static bool is_event(const struct surveyed_schema *schema)
{
    return schema->is_event && !is_shared_type(schema) && !is_broken_test(schema);
}

static bool follows_a_convention(const struct surveyed_schema *schema)
{
    return is_event(schema) && (schema->has_envelope || schema->topic_fit != TOPIC_UNFIT);
}

static bool is_foreign_event(const struct surveyed_schema *schema)
{
    return is_event(schema) && !follows_a_convention(schema);
}

static bool is_no_shared_type(const struct surveyed_schema *schema)
{
    return !is_shared_type(schema);
}

static bool is_no_broken_test(const struct surveyed_schema *schema)
{
    return !is_broken_test(schema);
}

/* The deepest folder at or above `folder` that holds the path; "." if there is none. */
static const char *common_folder(struct arena *arena, const char *folder, const char *path)
{
    while (!text_equal(folder, ".") && !path_below(folder, path))
        folder = path_folder(arena, folder);
    return folder;
}

/* The folders, at every depth, that hold a schema which passes the test. */
static struct table folders_holding(struct arena *arena, const struct survey *survey,
                                    schema_test *test)
{
    struct table folders = {0};
    table_add(arena, &folders, ".");
    for (size_t i = 0; i < survey->schemas.count; i++) {
        const char *path = survey->schemas.items[i].path;
        if (test(&survey->schemas.items[i]))
            while (table_add(arena, &folders, path = path_folder(arena, path)))
                continue;
    }
    return folders;
}

/* Few paths that cover every schema that `is_wanted`, and none that `is_barred`. A folder is no
 * wider than its schemas need, so that it does not cover what is added beside them later. Without
 * `takes_files`, a schema that shares its folder with a barred one is left out. */
static string_list paths_covering(struct arena *arena, const struct survey *survey,
                                  schema_test *is_wanted, schema_test *is_barred, bool takes_files)
{
    struct table barred = folders_holding(arena, survey, is_barred);
    string_list paths = {0};
    const char *previous_widest = NULL;
    for (size_t i = 0; i < survey->schemas.count; i++) {
        const char *path = survey->schemas.items[i].path;
        if (!is_wanted(&survey->schemas.items[i]))
            continue;
        const char *widest = path;
        while (!table_get(&barred, path_folder(arena, widest)))
            widest = path_folder(arena, widest);
        if (widest == path && !takes_files)
            continue;
        if (paths.count > 0 && text_equal(widest, previous_widest))
            paths.items[paths.count - 1] = common_folder(arena, paths.items[paths.count - 1], path);
        else
            PUSH(arena, &paths, widest == path ? path : path_folder(arena, path));
        previous_widest = widest;
    }
    return paths;
}

static void choose_shared(struct arena *arena, const struct survey *survey,
                          struct proposal *proposal)
{
    string_list all = paths_covering(arena, survey, is_shared_type, is_no_shared_type, true);
    if (all.count <= MOST_SHARED_ENTRIES) {
        proposal->shared = all;
        return;
    }
    proposal->shared = paths_covering(arena, survey, is_shared_type, is_no_shared_type, false);
    if (proposal->shared.count == all.count)
        return;
    const char *folder = path_folder(arena, all.items[0]);
    for (size_t i = 1; i < all.count; i++)
        folder = common_folder(arena, folder, all.items[i]);
    PUSH(arena, &proposal->type_paths, folder);
}

struct proposal proposal_for(struct arena *arena, const struct survey *survey)
{
    struct proposal proposal = {
        .default_branch = survey->default_branch,
        .build_output = survey->build_output,
        .broken_tests = paths_covering(arena, survey, is_broken_test, is_no_broken_test, true)};
    choose_shared(arena, survey, &proposal);
    for (size_t i = 0; i < survey->import_folders.count; i++)
        if (!string_list_has(&proposal.type_paths, survey->import_folders.items[i]))
            PUSH(arena, &proposal.type_paths, survey->import_folders.items[i]);
    for (size_t i = 0; i < survey->schemas.count; i++) {
        const struct surveyed_schema *schema = &survey->schemas.items[i];
        if (!is_event(schema))
            continue;
        proposal.events++;
        proposal.with_envelope += schema->has_envelope;
        proposal.with_topic += schema->topic_fit != TOPIC_UNFIT;
        proposal.needs_underscores |= schema->topic_fit == TOPIC_FITS_WITH_UNDERSCORES;
    }
    if (proposal.with_envelope + proposal.with_topic > 0)
        proposal.foreign_folders =
            paths_covering(arena, survey, is_foreign_event, follows_a_convention, false);
    return proposal;
}
