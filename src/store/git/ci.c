#include "store/git/git.h"

#include <jansson.h>
#include <stdlib.h>

extern char **environ;

const char *ci_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool ci_is_running(void)
{
    return ci_variable("CI") || ci_variable("JENKINS_URL") || ci_variable("TF_BUILD") ||
           ci_variable("TEAMCITY_VERSION") || ci_variable("GIT_PREVIOUS_SUCCESSFUL_COMMIT");
}

const char *ci_target_branch(void)
{
    static const char *const names[] = {
        "CHANGE_TARGET", "GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
        "SYSTEM_PULLREQUEST_TARGETBRANCH", "BITBUCKET_PR_DESTINATION_BRANCH"};
    const char *target = NULL;
    for (size_t i = 0; !target && i < COUNT_OF(names); i++)
        target = ci_variable(names[i]);
    /* Azure gives the whole reference for its own repositories. */
    return target && text_starts_with(target, "refs/heads/") ? target + strlen("refs/heads/")
                                                             : target;
}

/* A string of the event that started a GitHub workflow: at the top, or in one of its objects. */
static const char *github_event(struct arena *arena, const char *object, const char *key)
{
    const char *path = ci_variable("GITHUB_EVENT_PATH");
    json_t *event = path ? json_load_file(path, 0, NULL) : NULL;
    json_t *value = json_object_get(object ? json_object_get(event, object) : event, key);
    const char *text = arena_strdup(arena, json_string_value(value));
    json_decref(event);
    return text;
}

const char *ci_target_commit(struct arena *arena)
{
    /* GitLab sets the first when it builds the result of merging with the target's tip. */
    const char *commit = ci_variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA");
    if (!commit)
        commit = ci_variable("CI_MERGE_REQUEST_DIFF_BASE_SHA");
    return commit ? commit : github_event(arena, "merge_group", "base_sha");
}

const char *ci_previous_commit(struct arena *arena)
{
    const char *commit = ci_variable("GIT_PREVIOUS_SUCCESSFUL_COMMIT");
    if (!commit)
        commit = ci_variable("CI_COMMIT_BEFORE_SHA");
    if (!commit)
        commit = github_event(arena, NULL, "before");

    /* For a branch's first build, GitLab and GitHub give all zeros. */
    return commit && commit[strspn(commit, "0")] ? commit : NULL;
}

const char *ci_incoming_commit(struct arena *arena)
{
    /* The id is in the variable's name, as in GITHEAD_1f3a...=main. */
    static const char prefix[] = "GITHEAD_";
    for (char **variable = environ; *variable; variable++) {
        if (!text_starts_with(*variable, prefix))
            continue;
        const char *id = *variable + strlen(prefix);
        size_t length = strspn(id, "0123456789abcdef");
        if (length > 0 && id[length] == '=')
            return arena_copy(arena, id, length);
    }
    return NULL;
}
