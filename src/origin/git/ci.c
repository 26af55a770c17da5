#include "origin/git/ci.h"

#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>

const char *ci_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool ci_is_running(void)
{
    return ci_variable("CI") || ci_variable("JENKINS_URL");
}

const char *ci_target_branch(void)
{
    static const char *const names[] = {"CHANGE_TARGET", "GITHUB_BASE_REF",
                                        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"};
    const char *target = NULL;
    for (size_t i = 0; !target && i < COUNT_OF(names); i++)
        target = ci_variable(names[i]);
    return target;
}

static const char *github_previous_commit(struct arena *arena)
{
    const char *path = ci_variable("GITHUB_EVENT_PATH");
    json_t *event = path ? json_load_file(path, 0, NULL) : NULL;
    const char *before = arena_strdup(arena, json_string_value(json_object_get(event, "before")));
    json_decref(event);
    return before;
}

const char *ci_previous_commit(struct arena *arena)
{
    const char *commit = ci_variable("GIT_PREVIOUS_SUCCESSFUL_COMMIT");
    if (!commit)
        commit = ci_variable("CI_COMMIT_BEFORE_SHA");
    if (!commit)
        commit = github_previous_commit(arena);

    /* For a branch's first build, GitLab and GitHub give all zeros. */
    return commit && commit[strspn(commit, "0")] ? commit : NULL;
}
