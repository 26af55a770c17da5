/* The list of a registry's subjects. Some servers cut it at 1,000 without saying so, some page it,
 * and some ignore `offset` and give all of it each time. */
#include "base/text.h"
#include "origin/registry/answer.h"
#include "origin/registry/refusal.h"

enum {
    USUAL_LIMIT = 1000,
    MOST_PAGES = 500,
    MOST_SUBJECTS = 1000000
};

static const char EXPECTED[] = "a list of subjects";
static const char APICURIO_PATH[] = "/apis/ccompat/";

struct listing {
    string_list names;
    struct table seen;
    size_t offset; /* how many items have been received, repeats included */
};

/* Apicurio's own interface lists objects, whose `id` is the subject. */
static bool add_page(struct registry *registry, const struct http_request *request,
                     bool is_apicurio, struct listing *listing, struct error *error)
{
    const struct node *page =
        answer_json(registry, request, is_apicurio ? NODE_OBJECT : NODE_ARRAY, EXPECTED, error);
    if (!page)
        return false;
    const struct node *items = is_apicurio ? node_get(page, "artifacts") : page;
    if (!node_is(items, NODE_ARRAY))
        return fail_unexpected(request, EXPECTED, error);
    FOR_EACH_CHILD (item, items) {
        const char *name = answer_name(is_apicurio ? node_get(item, "id") : item);
        if (!name)
            return fail_unexpected(request, EXPECTED, error);
        if (table_add(registry->arena, &listing->seen, name))
            PUSH(registry->arena, &listing->names, name);
    }
    listing->offset += items->length;
    return true;
}

/* A short page does not prove the end, since a server may have a lower limit of its own. */
static bool read_pages(struct registry *registry, const char *url, bool is_apicurio,
                       struct listing *listing, struct error *error)
{
    for (int page = 0; page < MOST_PAGES && listing->offset < MOST_SUBJECTS; page++) {
        const char *query = page == 0 && !is_apicurio
                                ? ""
                                : arena_printf(registry->arena, "?offset=%zu&limit=%d",
                                               listing->offset, USUAL_LIMIT);
        size_t known = listing->names.count;
        struct http_request *request;
        if (!registry_get_one(registry, arena_printf(registry->arena, "%s%s", url, query), &request,
                              error) ||
            !add_page(registry, request, is_apicurio, listing, error))
            return false;
        if (listing->names.count == known)
            return true;
    }
    error_set(error, "cannot read %s: the list has no end after %zu subjects", url,
              listing->names.count);
    return FAIL_HELP(error, "check that the address is a schema registry's");
}

/* Older versions of Apicurio page only the list of their own interface, on the same server. */
static bool read_rest_of_cut_list(struct registry *registry, struct listing *listing,
                                  struct error *error)
{
    const char *path = strstr(registry->base, APICURIO_PATH);
    if (!path) {
        error_set(error,
                  "%s lists exactly %d subjects and ignores `offset`, so its list is probably cut "
                  "short",
                  registry->base, USUAL_LIMIT);
        return FAIL_HELP(error, "raise the server's limit for lists, or upgrade it; `check` and "
                                "`diff` do not need the list");
    }
    const char *url =
        arena_printf(registry->arena, "%.*s/apis/registry/v2/groups/default/artifacts",
                     (int)(path - registry->base), registry->base);
    struct listing whole = {0};
    if (!read_pages(registry, url, true, &whole, error))
        return false;
    for (size_t i = 0; i < whole.names.count; i++)
        if (!table_get(&listing->seen, whole.names.items[i]))
            PUSH(registry->arena, &listing->names, whole.names.items[i]);
    return true;
}

static const char *list_address(const struct registry *registry)
{
    return arena_printf(registry->arena, "%s/subjects", registry->base);
}

bool registry_list_subjects(struct registry *registry, string_list *names, struct error *error)
{
    struct listing listing = {0};
    if (!read_pages(registry, list_address(registry), false, &listing, error))
        return false;
    bool is_cut = listing.names.count == USUAL_LIMIT && listing.offset > USUAL_LIMIT;
    if (is_cut && !read_rest_of_cut_list(registry, &listing, error))
        return false;
    *names = listing.names;
    SORT(names, compare_strings);
    return true;
}

bool registry_probe(struct registry *registry, struct error *error)
{
    struct http_request *request;
    return registry_get_one(registry, list_address(registry), &request, error) &&
           add_page(registry, request, false, &(struct listing){0}, error);
}
