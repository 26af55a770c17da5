#include "store/git/git.h"

#include <jansson.h>

#define FIRST_SET(...) first_set((const char *const[]){__VA_ARGS__, NULL})

static const char *first_set(const char *const *names)
{
    const char *value = NULL;
    while (*names && !value)
        value = environment_get(*names++);
    return value;
}

/* NULL unless the reference is a branch's. */
static const char *branch_of(const char *reference)
{
    static const char prefix[] = "refs/heads/";
    return reference && text_starts_with(reference, prefix) ? reference + strlen(prefix) : NULL;
}

/* GitHub says in a file what started the workflow. */
static void read_github_event(struct arena *arena, struct ci *ci)
{
    const char *path = environment_get("GITHUB_EVENT_PATH");
    struct bytes content;
    struct error unused;
    if (!path || !disk_read(arena, path, path, SIZE_MAX, &content, &unused))
        return;
    json_t *event = json_loadb(content.data, content.length, 0, NULL);
    json_t *base = json_object_get(json_object_get(event, "merge_group"), "base_sha");
    if (!ci->target_commit)
        ci->target_commit = arena_strdup(arena, json_string_value(base));
    if (!ci->previous)
        ci->previous = arena_strdup(arena, json_string_value(json_object_get(event, "before")));
    json_decref(event);
}

/* git writes MERGE_HEAD only after the pre-merge-commit hook has run. Until then, the id is in a
 * variable's name, as in GITHEAD_1f3a...=main. */
static const char *incoming_commit(struct arena *arena)
{
    static const char prefix[] = "GITHEAD_";
    string_list variables = environment_list(arena);
    FOR_EACH (const char *variable, variables) {
        const char *id = text_starts_with(variable, prefix) ? variable + strlen(prefix) : "";
        size_t length = strspn(id, "0123456789abcdef");
        if (length > 0 && id[length] == '=')
            return arena_copy(arena, id, length);
    }
    return NULL;
}

struct ci ci_read(struct arena *arena)
{
    struct ci ci = {
        .is_running = FIRST_SET("CI", "JENKINS_URL", "TF_BUILD", "TEAMCITY_VERSION",
                                "GIT_PREVIOUS_SUCCESSFUL_COMMIT") != NULL,
        .target =
            FIRST_SET("CHANGE_TARGET", "GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
                      "SYSTEM_PULLREQUEST_TARGETBRANCH", "BITBUCKET_PR_DESTINATION_BRANCH"),
        .target_commit = environment_get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"),
        .merge_base = environment_get("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
        .previous = FIRST_SET("GIT_PREVIOUS_SUCCESSFUL_COMMIT", "CI_COMMIT_BEFORE_SHA"),
        .incoming = incoming_commit(arena),
        .pushed_branch = branch_of(environment_get("PRE_COMMIT_REMOTE_BRANCH")),
        .pushed_before =
            environment_get("PRE_COMMIT_TO_REF") ? environment_get("PRE_COMMIT_FROM_REF") : NULL};
    read_github_event(arena, &ci);
    /* Azure gives the whole reference for its own repositories. */
    if (branch_of(ci.target))
        ci.target = branch_of(ci.target);
    /* For a branch's first build, GitLab and GitHub give all zeros. */
    if (ci.previous && !ci.previous[strspn(ci.previous, "0")])
        ci.previous = NULL;
    return ci;
}
