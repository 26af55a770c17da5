#include "commands/docs/catalogue.h"

#include "store/registry/registry.h"

static bool read_environments(struct workspace *workspace, const request_list *requests,
                              struct catalogue *catalogue, struct error *error)
{
    size_t schemas = 0;
    for (size_t i = 0; i < requests->count; i++) {
        struct environment_request request = requests->items[i];
        struct environment *environment =
            is_address(request.source)
                ? environment_from_registry(workspace, request.name, request.source, error)
                : environment_read(workspace, request.name, request.source, error);
        if (!environment || !survey_entries(workspace, environment, error))
            return false;
        PUSH(catalogue->arena, &catalogue->environments, environment);
        schemas += environment->entries.count;
    }
    if (schemas > 0)
        return true;
    /* More likely a mistyped source than a wish to empty the published site. */
    error_set(error, "there is no schema in `%s`%s", requests->items[0].source,
              requests->count > 1 ? ", or in any other source" : "");
    return FAIL_HELP(
        error, "a source holds *.avsc, *.avdl or *.avpr files, or a registry's replies as *.json");
}

static void collect_unlisted(struct catalogue *catalogue, struct environment *environment)
{
    struct arena *arena = catalogue->arena;
    for (size_t i = 0; i < environment->entries.count; i++) {
        struct entry *entry = environment->entries.items[i];
        if (entry_is_listed(entry))
            continue;
        entry->anchor =
            arena_printf(arena, "file-%s-%zu", environment->slug, environment->unlisted.count + 1);
        PUSH(arena, &environment->unlisted, entry);
    }
    catalogue->unlisted += environment->unlisted.count;
}

static void name_pages(struct catalogue *catalogue, size_t at)
{
    struct arena *arena = catalogue->arena;
    struct environment *environment = catalogue->environments.items[at];
    if (environment->shared.count > 0)
        environment->types_page = arena_printf(arena, "types.%s.html", environment->slug);
    if (at + 1 < catalogue->environments.count)
        environment->promotion_page = arena_printf(arena, "promotion.%s.%s.html", environment->slug,
                                                   catalogue->environments.items[at + 1]->slug);
}

bool catalogue_build(struct workspace *workspace, const request_list *requests,
                     struct catalogue *catalogue, struct error *error)
{
    *catalogue =
        (struct catalogue){.arena = workspace->run->arena,
                           .payload_name = envelope_payload_name(workspace->policy->envelope)};
    if (!libraries_check(workspace, workspace->policy, error) ||
        !read_environments(workspace, requests, catalogue, error))
        return false;
    survey_across(catalogue);
    topics_gather(catalogue);
    for (size_t at = 0; at < requests->count; at++) {
        collect_unlisted(catalogue, catalogue->environments.items[at]);
        shared_types_collect(catalogue, at);
        bundles_name(catalogue, at);
        name_pages(catalogue, at);
    }
    for (size_t at = 0; at + 1 < requests->count; at++)
        if (!promotion_judge(workspace, catalogue, at, error))
            return false;
    return true;
}
