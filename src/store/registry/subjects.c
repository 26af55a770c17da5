/* The list of a registry's subjects. Some servers cut it at 1,000 without saying so, some page it,
 * and some ignore `offset` and give all of it each time. */
#include "store/registry/requests.h"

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
    size_t offset;    /* how many items have been received, repeats included */
    bool is_unstable; /* its pages overlap in part, so other subjects have fallen between them */
};

/* The items are names, or objects that have the name under `key`. */
static bool add_items(struct arena *arena, const struct node *items, const char *key,
                      struct listing *listing)
{
    if (!node_is(items, NODE_ARRAY))
        return false;
    FOR_EACH_CHILD (item, items) {
        const char *name = answer_name(key ? node_get(item, key) : item);
        if (!name)
            return false;
        if (table_add(arena, &listing->seen, name))
            PUSH(arena, &listing->names, name);
    }
    listing->offset += items->length;
    return true;
}

static bool read_page(struct registry *registry, struct listing *listing, struct error *error)
{
    struct buffer url = {.arena = registry->arena};
    buffer_printf(&url, "%s/subjects", registry->base);
    if (listing->offset > 0)
        buffer_printf(&url, "?offset=%zu&limit=%d", listing->offset, USUAL_LIMIT);
    struct http_request *request;
    if (!registry_get_one(registry, buffer_text(&url), &request, error))
        return false;
    const struct node *page = answer_json(registry, request, NODE_ARRAY, EXPECTED, error);
    if (!page)
        return false;
    size_t known = listing->names.count;
    if (!add_items(registry->arena, page, NULL, listing))
        return fail_unexpected(request, EXPECTED, error);
    size_t repeats = page->length - (listing->names.count - known);
    listing->is_unstable |= repeats > 0 && repeats < known;
    return true;
}

/* A short page does not prove the end, since a server may have a lower limit of its own. */
static bool read_pages(struct registry *registry, struct listing *listing, struct error *error)
{
    for (int page = 0; page < MOST_PAGES && listing->offset < MOST_SUBJECTS; page++) {
        size_t known = listing->names.count;
        if (!read_page(registry, listing, error))
            return false;
        if (listing->names.count == known)
            return true;
    }
    error_set(error, "cannot read %s/subjects: the list has no end after %zu subjects",
              registry->base, listing->names.count);
    return FAIL_HELP(error, "check that the address is a schema registry's");
}

/* Apicurio's own interface, on the same server, lists them all. It is asked for one large page,
 * because its order differs from one page to the next where names tie. */
static bool read_apicurio_list(struct registry *registry, const char *path, struct listing *listing,
                               struct error *error)
{
    const char *url =
        arena_printf(registry->arena, "%.*s/apis/registry/v2/groups/default/artifacts?limit=%d",
                     (int)(path - registry->base), registry->base, MOST_SUBJECTS);
    struct http_request *request;
    if (!registry_get_one(registry, url, &request, error))
        return false;
    const struct node *page = answer_json(registry, request, NODE_OBJECT, EXPECTED, error);
    if (!page)
        return false;
    const struct node *items = node_get(page, "artifacts");
    int64_t total;
    return (add_items(registry->arena, items, "id", listing) &&
            node_long(node_get(page, "count"), &total) && total <= (int64_t)items->length) ||
           fail_unexpected(request, EXPECTED, error);
}

static bool complete_list(struct registry *registry, struct listing *listing, struct error *error)
{
    const char *path = strstr(registry->base, APICURIO_PATH);
    if (path)
        return read_apicurio_list(registry, path, listing, error);
    if (listing->is_unstable) {
        error_set(error, "the pages of %s/subjects overlap, so subjects may be missing",
                  registry->base);
        return FAIL_HELP(error, "try again; if it persists, raise the server's limit for lists");
    }
    error_set(
        error,
        "%s lists exactly %d subjects and ignores `offset`, so its list is probably cut short",
        registry->base, USUAL_LIMIT);
    return FAIL_HELP(error, "raise the server's limit for lists, or upgrade it");
}

bool registry_list_subjects(struct registry *registry, string_list *names, struct error *error)
{
    struct listing listing = {0};
    if (!read_pages(registry, &listing, error))
        return false;
    bool is_cut = listing.names.count == USUAL_LIMIT && listing.offset > USUAL_LIMIT;
    if ((is_cut || listing.is_unstable) && !complete_list(registry, &listing, error))
        return false;
    *names = listing.names;
    SORT(names, compare_strings);
    return true;
}

bool registry_probe(struct registry *registry, struct error *error)
{
    return read_page(registry, &(struct listing){0}, error);
}
