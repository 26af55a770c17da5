/* Which subjects a registry has, and which of them belong to a topic. */
#include "store/registry/requests.h"

/* ---- Contexts. A subject such as ":.pre:orders-value" names its context. */

bool subject_has_context(const char *subject)
{
    return subject_without_context(subject) != subject;
}

const char *subject_in_context_of(struct arena *arena, const char *other, const char *subject)
{
    int length = subject_has_context(subject) ? 0 : (int)(subject_without_context(other) - other);
    return arena_printf(arena, "%.*s%s", length, other, subject);
}

const char *subject_as_asked(const struct registry *registry, const char *subject)
{
    return subject + (text_starts_with(subject, registry->context) ? strlen(registry->context) : 0);
}

/* ---- The list. Some servers cut it at 1,000 without saying so, some page it, and some ignore
 * `offset` and give all of it each time. */

enum {
    USUAL_LIMIT = 1000,
    MOST_PAGES = 500,
    MOST_SUBJECTS = 1000000
};

static const char EXPECTED[] = "a list of subjects";

struct listing {
    bool may_be_denied; /* a refusal then leaves it empty */
    string_list names;
    struct table seen;
    size_t offset;    /* how many items have been received, repeats included */
    bool is_unstable; /* its pages overlap in part, so other subjects have fallen between them */
};

static void add_name(struct registry *registry, const struct http_request *request,
                     struct listing *listing, const struct node *node)
{
    const char *name = answer_name(node);
    if (!name)
        fail_unexpected(registry, request, EXPECTED);
    else if (table_add(registry->arena, &listing->seen, name))
        PUSH(registry->arena, &listing->names, name);
}

/* Tells whether the page had any further name. */
static bool read_page(struct registry *registry, struct listing *listing)
{
    const char *query =
        arena_printf(registry->arena, "?offset=%zu&limit=%d", listing->offset, USUAL_LIMIT);
    const struct http_request *request =
        registry_ask(registry, listing->may_be_denied, "%s/subjects%s", registry->base,
                     listing->offset > 0 ? query : "");
    if (listing->may_be_denied && registry_await(registry, request)->status != HTTP_OK)
        return false;
    const struct node *page = answer_json(registry, request, NODE_ARRAY, EXPECTED);
    size_t known = listing->names.count;
    FOR_EACH_CHILD (item, page)
        add_name(registry, request, listing, item);
    size_t repeats = page->length - (listing->names.count - known);
    listing->offset += page->length;
    listing->is_unstable |= repeats > 0 && repeats < known;
    return listing->names.count > known;
}

/* A short page does not prove the end, since a server may have a lower limit of its own. */
static struct listing read_pages(struct registry *registry, bool may_be_denied)
{
    struct listing listing = {.may_be_denied = may_be_denied};
    for (int page = 0; page < MOST_PAGES && listing.offset < MOST_SUBJECTS; page++)
        if (!read_page(registry, &listing))
            return listing;
    RUN_FAIL(registry->run, "cannot read %s/subjects: the list has no end after %zu subjects",
             registry->base, listing.names.count);
    RUN_HELP(registry->run, "check that the address is a schema registry's");
    return listing;
}

const char *apicurio_artifacts(const struct registry *registry)
{
    const char *path = strstr(registry->base, APICURIO_PATH);
    return path ? arena_printf(registry->arena, "%.*s/apis/registry/v2/groups/default/artifacts",
                               (int)(path - registry->base), registry->base)
                : NULL;
}

static void add_artifacts(struct registry *registry, const struct http_request *request,
                          struct listing *listing)
{
    static const char *const schema_types[] = {"AVRO", "PROTOBUF", "JSON", NULL};
    const struct node *page = answer_json(registry, request, NODE_OBJECT, EXPECTED);
    const struct node *items = node_get(page, "artifacts");
    int64_t total;
    if (!node_is(items, NODE_ARRAY) || !node_long(node_get(page, "count"), &total) ||
        total > (int64_t)items->length) {
        fail_unexpected(registry, request, EXPECTED);
        return;
    }
    FOR_EACH_CHILD (item, items) {
        const char *type = node_get_string(item, "type");
        if (!type || text_is_among(type, schema_types))
            add_name(registry, request, listing, node_get(item, "id"));
    }
}

/* Apicurio cuts its artifacts at 1,000 before it drops those that are no schemas, so a cut list may
 * have any length. Its own interface lists them all. That is asked for one large page, because its
 * order differs from one page to the next where names tie. A gateway may let only the compatible
 * interface through; a list is then trusted if it was paged, or is far below the limit. */
static void complete_apicurio_list(struct registry *registry, struct listing *listing)
{
    const struct http_request *request =
        registry_ask(registry, true, "%s?limit=%d", apicurio_artifacts(registry), MOST_SUBJECTS);
    size_t count = listing->names.count;
    bool is_trusted = listing->offset == count || count < USUAL_LIMIT / 2 || count > USUAL_LIMIT;
    if (registry_await(registry, request)->status == HTTP_OK) {
        add_artifacts(registry, request, listing);
    } else if (listing->is_unstable || !is_trusted) {
        RUN_FAIL(registry->run, "the list of %s/subjects may be cut short, and %s answers HTTP %d",
                 registry->base, request->url, request->reply.status);
        RUN_HELP(registry->run, "let the account read that address, which lists all the subjects");
    }
}

string_list registry_list_subjects(struct registry *registry)
{
    struct listing listing = read_pages(registry, false);
    if (apicurio_artifacts(registry)) {
        complete_apicurio_list(registry, &listing);
    } else if (listing.is_unstable) {
        RUN_FAIL(registry->run, "the pages of %s/subjects overlap, so subjects may be missing",
                 registry->base);
        RUN_HELP(registry->run, "try again; if it persists, raise the server's limit for lists");
    } else if (listing.names.count == USUAL_LIMIT && listing.offset != USUAL_LIMIT) {
        RUN_FAIL(registry->run,
                 "%s lists exactly %d subjects and ignores `offset`, so its list is probably "
                 "cut short",
                 registry->base, USUAL_LIMIT);
        RUN_HELP(registry->run, "raise the server's limit for lists, or upgrade it");
    }
    SORT(&listing.names, compare_strings);
    return has_failed(registry->run) ? (string_list){0} : listing.names;
}

string_list registry_list_shown(struct registry *registry)
{
    return read_pages(registry, true).names;
}

void registry_probe(struct registry *registry)
{
    read_page(registry, &(struct listing){0});
}

/* ---- Since 8.1.2, Confluent's serializers ask which subject is associated with a topic, and go by
 * the topic's name only if none is. */

static const struct http_request *ask_associations(struct registry *registry, const char *topic)
{
    return registry_ask(registry, true, "%s/associations/resources/-/%s?resourceType=topic",
                        registry->base, address_encode(registry->arena, topic));
}

static bool reply_is_list(const struct reply *reply)
{
    return reply->status == HTTP_OK && reply->first_byte == '[';
}

static void read_association(struct registry *registry, struct association *association)
{
    static const char expected[] = "a list of associations";
    const struct http_request *request = ask_associations(registry, association->topic);
    association->is_denied = registry_await(registry, request)->status == HTTP_FORBIDDEN;
    if (!reply_is_list(&request->reply))
        return;
    FOR_EACH_CHILD (item, answer_json(registry, request, NODE_ARRAY, expected)) {
        const char *subject = answer_name(node_get(item, "subject"));
        const char *type = node_get_string(item, "associationType");
        if (!subject) {
            fail_unexpected(registry, request, expected);
            return;
        }
        /* Each Kafka cluster has associations of its own, often with a context of its own. */
        subject = subject_as_asked(registry, subject);
        if (text_equal(type ? type : "value", association->type) &&
            !(*registry->context && subject_has_context(subject)))
            PUSH(registry->arena, &association->subjects, subject);
    }
}

void registry_read_associations(struct registry *registry, association_list associations)
{
    if (associations.count == 0)
        return;
    /* One request finds out whether the server knows the address at all. */
    const struct reply *first =
        registry_await(registry, ask_associations(registry, associations.items[0]->topic));
    if (!reply_is_list(first) && first->status != HTTP_FORBIDDEN &&
        first->error_code < SUBJECT_NOT_FOUND)
        return;
    FOR_EACH (const struct association *association, associations)
        ask_associations(registry, association->topic);
    FOR_EACH (struct association *association, associations)
        read_association(registry, association);
}
