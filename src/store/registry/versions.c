#include "store/registry/requests.h"

#include "config/platform.h"

enum {
    MOST_UNLISTED_VERSIONS = 10000
};

static const char A_VERSION[] = "a version of a subject";
static const char A_LIST[] = "a list of versions";

/* A reference's subject is in the context of its referrer, such as ":.pre:", unless it names one.
 */
static const char *in_context_of(struct arena *arena, const char *referrer, const char *subject)
{
    if (subject_without_context(subject) != subject)
        return subject;
    int length = (int)(subject_without_context(referrer) - referrer);
    return arena_printf(arena, "%.*s%s", length, referrer, subject);
}

static bool parse_references(struct arena *arena, const struct node *list,
                             struct registered *version)
{
    if (!node_is(list, NODE_ARRAY))
        return !list || node_is(list, NODE_NULL);
    FOR_EACH_CHILD (item, list) {
        struct reference reference = {.name = answer_name(node_get(item, "name"))};
        const char *subject = answer_name(node_get(item, "subject"));
        if (!reference.name || !subject || !node_int(node_get(item, "version"), &reference.version))
            return false;
        reference.subject = in_context_of(arena, version->subject, subject);
        PUSH(arena, &version->references, reference);
    }
    return true;
}

/* The version keeps the name that it was asked for by, which may be an alias of its subject. */
static struct registered *parse_version(struct registry *registry,
                                        const struct http_request *request, const char *subject,
                                        struct error *error)
{
    const struct node *reply = answer_json(registry, request, NODE_OBJECT, A_VERSION, error);
    if (!reply)
        return NULL;
    const struct node *schema = node_get(reply, "schema");
    const char *format = answer_name(node_get(reply, "schemaType"));
    struct registered *version = NEW(registry->arena, struct registered);
    version->registry = registry;
    version->subject = subject;
    if (!node_string(schema) || !node_int(node_get(reply, "version"), &version->version) ||
        version->version < 1 ||
        !parse_references(registry->arena, node_get(reply, "references"), version)) {
        fail_unexpected(request, A_VERSION, error);
        return NULL;
    }
    version->address =
        address_of_version(registry->arena, registry->base, subject, version->version);
    version->format = text_equal(format, "AVRO") ? NULL : format;
    version->schema = (struct bytes){schema->text, schema->length};
    return version;
}

static const char *address_of(const struct registry *registry, const struct reference *reference)
{
    return address_of_version(registry->arena, registry->base, reference->subject,
                              reference->version);
}

/* The latest version is kept under its number too, where references look for it. */
static bool keep_version(struct registry *registry, const struct reference *reference,
                         const struct http_request *request, struct error *error)
{
    struct registered *version = parse_version(registry, request, reference->subject, error);
    if (!version)
        return false;
    void **by_number = table_slot(registry->arena, &registry->versions, version->address);
    if (!*by_number)
        *by_number = version;
    void *kept = *by_number;
    *table_slot(registry->arena, &registry->versions, address_of(registry, reference)) = kept;
    return true;
}

bool versions_fetch(struct registry *registry, const reference_list *wanted, bool includes_deleted,
                    struct error *error)
{
    struct arena *arena = registry->arena;
    struct table addresses = {0};
    reference_list asked = {0};
    http_request_list requests = {0};
    for (size_t i = 0; i < wanted->count; i++) {
        const char *url = address_of(registry, wanted->items[i]);
        if (table_get(&registry->versions, url) || !table_add(arena, &addresses, url))
            continue;
        if (includes_deleted && wanted->items[i]->version != LATEST_VERSION)
            url = arena_printf(arena, "%s?deleted=true", url);
        PUSH(arena, &asked, wanted->items[i]);
        PUSH(arena, &requests, http_request_new(arena, url));
        requests.items[requests.count - 1]->is_guess = wanted->items[i]->is_guess;
    }
    if (!registry_get(registry, &requests, error))
        return false;
    for (size_t i = 0; i < asked.count; i++) {
        asked.items[i]->is_denied = reply_denies_subject(&requests.items[i]->reply);
        if (!asked.items[i]->is_denied && !answer_is_absent(requests.items[i]) &&
            !keep_version(registry, asked.items[i], requests.items[i], error))
            return false;
    }
    for (size_t i = 0; i < wanted->count; i++)
        wanted->items[i]->target =
            table_get(&registry->versions, address_of(registry, wanted->items[i]));
    return true;
}

/* Versions to read, each with the subject that it is to be added to. */
struct order {
    reference_list versions;
    subject_list subjects;
};

static void order_version(struct arena *arena, struct order *order, struct subject *subject,
                          int32_t version)
{
    struct reference *reference = NEW(arena, struct reference);
    *reference = (struct reference){
        .subject = subject->name, .version = version, .is_guess = subject->is_guess};
    PUSH(arena, &order->versions, reference);
    PUSH(arena, &order->subjects, subject);
}

static bool fill_order(struct registry *registry, const struct order *order, struct error *error)
{
    if (!versions_fetch(registry, &order->versions, false, error))
        return false;
    for (size_t i = 0; i < order->versions.count; i++) {
        order->subjects.items[i]->is_denied = order->versions.items[i]->is_denied;
        if (order->versions.items[i]->target)
            PUSH(registry->arena, &order->subjects.items[i]->versions,
                 order->versions.items[i]->target);
    }
    return true;
}

bool registry_read_versions(struct registry *registry, const subject_list *subjects,
                            int32_t version, struct error *error)
{
    struct order order = {0};
    for (size_t i = 0; i < subjects->count; i++)
        order_version(registry->arena, &order, subjects->items[i], version);
    return fill_order(registry, &order, error);
}

/* Deletions leave gaps, so the list says which numbers exist. Apicurio cuts it at 500, so each
 * number between its end and the version that we have is tried as well. */
static bool order_history(struct registry *registry, const struct http_request *request,
                          struct subject *subject, struct order *order, struct error *error)
{
    const struct node *list = answer_json(registry, request, NODE_ARRAY, A_LIST, error);
    if (!list)
        return false;
    int32_t newest = subject->versions.items[0]->version;
    int32_t last_listed = 0;
    FOR_EACH_CHILD (item, list) {
        int32_t number;
        if (!node_int(item, &number) || number < 1)
            return fail_unexpected(request, A_LIST, error);
        if (number < newest)
            order_version(registry->arena, order, subject, number);
        last_listed = number > last_listed ? number : last_listed;
    }
    if (newest - last_listed > MOST_UNLISTED_VERSIONS)
        return fail_unexpected(request, A_LIST, error);
    for (int32_t number = newest - 1; number > last_listed; number--)
        order_version(registry->arena, order, subject, number);
    return true;
}

static int compare_newest_first(const void *left, const void *right)
{
    const struct registered *const *one = left;
    const struct registered *const *other = right;
    return compare_sizes((size_t)(*other)->version, (size_t)(*one)->version);
}

bool registry_read_history(struct registry *registry, const subject_list *subjects,
                           struct error *error)
{
    struct arena *arena = registry->arena;
    subject_list asked = {0};
    http_request_list requests = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        struct subject *subject = subjects->items[i];
        if (subject->versions.items[0]->version == 1)
            continue;
        const char *url = arena_printf(arena, "%s/subjects/%s/versions", registry->base,
                                       address_encode(arena, subject->name));
        PUSH(arena, &asked, subject);
        PUSH(arena, &requests, http_request_new(arena, url));
    }
    if (!registry_get(registry, &requests, error))
        return false;

    struct order order = {0};
    for (size_t i = 0; i < asked.count; i++)
        if (!order_history(registry, requests.items[i], asked.items[i], &order, error))
            return false;
    if (!fill_order(registry, &order, error))
        return false;
    for (size_t i = 0; i < asked.count; i++)
        SORT(&asked.items[i]->versions, compare_newest_first);
    return true;
}
