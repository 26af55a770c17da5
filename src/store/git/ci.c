#include "store/git/git.h"

#include <jansson.h>

bool ci_is_running(void)
{
    return environment_get("CI") || environment_get("JENKINS_URL") || environment_get("TF_BUILD") ||
           environment_get("TEAMCITY_VERSION") || environment_get("GIT_PREVIOUS_SUCCESSFUL_COMMIT");
}

const char *ci_target_branch(void)
{
    static const char *const names[] = {
        "CHANGE_TARGET", "GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
        "SYSTEM_PULLREQUEST_TARGETBRANCH", "BITBUCKET_PR_DESTINATION_BRANCH"};
    const char *target = NULL;
    for (size_t i = 0; !target && i < COUNT_OF(names); i++)
        target = environment_get(names[i]);
    /* Azure gives the whole reference for its own repositories. */
    return target && text_starts_with(target, "refs/heads/") ? target + strlen("refs/heads/")
                                                             : target;
}

/* A string of the event that started a GitHub workflow: at the top, or in one of its objects. */
static const char *github_event(struct arena *arena, const char *object, const char *key)
{
    const char *path = environment_get("GITHUB_EVENT_PATH");
    struct bytes content;
    struct error unused;
    if (!path || !disk_read(arena, path, path, SIZE_MAX, &content, &unused))
        return NULL;
    json_t *event = json_loadb(content.data, content.length, 0, NULL);
    json_t *value = json_object_get(object ? json_object_get(event, object) : event, key);
    const char *text = arena_strdup(arena, json_string_value(value));
    json_decref(event);
    return text;
}

const char *ci_merge_base(void)
{
    return environment_get("CI_MERGE_REQUEST_DIFF_BASE_SHA");
}

const char *ci_target_commit(struct arena *arena)
{
    /* GitLab sets this when it builds the result of merging with the target's tip. */
    const char *commit = environment_get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA");
    return commit ? commit : github_event(arena, "merge_group", "base_sha");
}

const char *ci_previous_commit(struct arena *arena)
{
    const char *commit = environment_get("GIT_PREVIOUS_SUCCESSFUL_COMMIT");
    if (!commit)
        commit = environment_get("CI_COMMIT_BEFORE_SHA");
    if (!commit)
        commit = github_event(arena, NULL, "before");

    /* For a branch's first build, GitLab and GitHub give all zeros. */
    return commit && commit[strspn(commit, "0")] ? commit : NULL;
}

const char *ci_incoming_commit(struct arena *arena)
{
    /* The id is in the variable's name, as in GITHEAD_1f3a...=main. */
    static const char prefix[] = "GITHEAD_";
    string_list variables = environment_list(arena);
    FOR_EACH (const char *variable, variables) {
        if (!text_starts_with(variable, prefix))
            continue;
        const char *id = variable + strlen(prefix);
        size_t length = strspn(id, "0123456789abcdef");
        if (length > 0 && id[length] == '=')
            return arena_copy(arena, id, length);
    }
    return NULL;
}
