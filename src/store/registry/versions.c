/* Reading a subject's versions. A reply need not be the version that was asked for: Confluent
 * follows aliases and looks into other contexts, and Apicurio's versions have names. */
#include "store/registry/requests.h"

enum {
    MOST_UNLISTED_VERSIONS = 10000
};

static const char A_VERSION[] = "a version of a subject";
static const char A_LIST[] = "a list of versions";
static const char WITH_DELETED[] = "?deleted=true";

typedef VECTOR(int32_t) number_list;

static bool parse_references(struct arena *arena, const struct node *list,
                             struct registered *version)
{
    if (!node_is(list, NODE_ARRAY))
        return !list || node_is(list, NODE_NULL);
    FOR_EACH_CHILD (item, list) {
        /* A version that was deleted softly still serves those that refer to it. */
        struct reference reference = {.name = answer_name(node_get(item, "name")),
                                      .target = {.takes_deleted = true}};
        const char *subject = answer_name(node_get(item, "subject"));
        if (!reference.name || !subject ||
            !node_int(node_get(item, "version"), &reference.target.version))
            return false;
        reference.target.subject = subject_in_context_of(arena, version->owner, subject);
        PUSH(arena, &version->references, reference);
    }
    return true;
}

static struct registered *parse_version(struct registry *registry,
                                        const struct http_request *request, const char *subject,
                                        struct error *error)
{
    struct arena *arena = registry->arena;
    const struct node *reply = answer_json(registry, request, NODE_OBJECT, A_VERSION, error);
    if (!reply)
        return NULL;
    const struct node *schema = node_get(reply, "schema");
    const char *format = answer_name(node_get(reply, "schemaType"));
    const char *owner = answer_name(node_get(reply, "subject"));
    struct registered version = {.registry = registry,
                                 .subject = subject,
                                 .owner = owner ? subject_as_asked(registry, owner) : subject,
                                 .format = text_equal(format, "AVRO") ? NULL : format};
    if (!node_string(schema) || !node_int(node_get(reply, "version"), &version.version) ||
        version.version < 1 || !parse_references(arena, node_get(reply, "references"), &version)) {
        fail_unexpected(request, A_VERSION, error);
        return NULL;
    }
    version.schema = (struct bytes){schema->text, schema->length};
    version.address = address_of_version(arena, registry->base, subject, version.version);

    /* `latest` and a number may lead to one version. */
    const char *identity = arena_printf(arena, "%s %s", version.address, version.owner);
    struct registered *kept = TABLE_ENSURE(arena, &registry->versions, identity, struct registered);
    if (!kept->registry)
        *kept = version;
    return kept;
}

static const struct http_request *ask_version(struct registry *registry,
                                              const struct lookup *lookup)
{
    bool with_deleted = lookup->takes_deleted && lookup->version != LATEST_VERSION;
    return registry_ask(
        registry, lookup->is_guess, "%s%s",
        address_of_version(registry->arena, registry->base, lookup->subject, lookup->version),
        with_deleted ? WITH_DELETED : "");
}

static bool take_version(struct registry *registry, struct lookup *lookup, struct error *error)
{
    const struct http_request *request = ask_version(registry, lookup);
    lookup->is_denied = lookup->is_guess && request->reply.status == HTTP_FORBIDDEN;
    lookup->found = table_get(&registry->versions, request->url);
    if (lookup->found || lookup->is_denied)
        return true;
    if (answer_is_absent(request)) {
        lookup->is_withheld = lookup->version == LATEST_VERSION &&
                              reply_error_code(&request->reply) == VERSION_NOT_FOUND;
        return true;
    }
    lookup->found = parse_version(registry, request, lookup->subject, error);
    *table_slot(registry->arena, &registry->versions, request->url) = lookup->found;
    return lookup->found != NULL;
}

static const struct http_request *ask_numbers(struct registry *registry, const char *subject,
                                              bool with_deleted)
{
    return registry_ask(registry, false, "%s/subjects/%s/versions%s", registry->base,
                        address_encode(registry->arena, subject), with_deleted ? WITH_DELETED : "");
}

static bool parse_numbers(const struct registry *registry, const struct http_request *request,
                          number_list *numbers, struct error *error)
{
    const struct node *list = answer_json(registry, request, NODE_ARRAY, A_LIST, error);
    if (!list)
        return false;
    FOR_EACH_CHILD (item, list) {
        int32_t number;
        if (!node_int(item, &number) || number < 1)
            return fail_unexpected(request, A_LIST, error);
        PUSH(registry->arena, numbers, number);
    }
    return true;
}

/* If the default context lacks a version, Confluent serves that of any other context. */
static bool may_be_borrowed(const struct registry *registry, const struct lookup *lookup)
{
    return lookup->found && !*registry->context && !subject_has_context(lookup->subject) &&
           subject_has_context(lookup->found->owner);
}

/* Such a version is the subject's own only if the subject lists it, or is an alias of its owner. */
static bool drop_if_borrowed(struct registry *registry, struct lookup *lookup, struct error *error)
{
    const struct http_request *list = ask_numbers(registry, lookup->subject, lookup->takes_deleted);
    number_list numbers = {0};
    const struct node *settings;
    if ((!answer_is_absent(list) && !parse_numbers(registry, list, &numbers, error)) ||
        !parse_settings(registry, ask_settings(registry, lookup->subject), &settings, error))
        return false;
    bool is_own = text_equal(node_get_string(settings, "alias"), lookup->found->owner);
    FOR_EACH (int32_t number, numbers)
        is_own |= number == lookup->found->version;
    if (!is_own)
        lookup->found = NULL;
    return true;
}

static bool fetch(struct registry *registry, const lookup_list *lookups, struct error *error)
{
    FOR_EACH (struct lookup *lookup, *lookups)
        ask_version(registry, lookup);
    if (!registry_await(registry, error))
        return false;
    FOR_EACH (struct lookup *lookup, *lookups) {
        if (!take_version(registry, lookup, error))
            return false;
        if (may_be_borrowed(registry, lookup)) {
            ask_numbers(registry, lookup->subject, lookup->takes_deleted);
            ask_settings(registry, lookup->subject);
        }
    }
    if (!registry_await(registry, error))
        return false;
    FOR_EACH (struct lookup *lookup, *lookups)
        if (may_be_borrowed(registry, lookup) && !drop_if_borrowed(registry, lookup, error))
            return false;
    return true;
}

/* ---- All the versions of a subject. */

struct history {
    const char *subject;
    struct registered *latest; /* NULL if the registry does not say which that is */
    lookup_list lookups;
    registered_list versions; /* newest first */
};

typedef VECTOR(struct history) history_list;

/* Deletions leave gaps, so the list says which numbers exist. Apicurio cuts it at 500, so each
 * number between its end and the latest version is tried as well. */
static bool plan_history(struct registry *registry, struct history *history, struct error *error)
{
    struct arena *arena = registry->arena;
    const struct http_request *request = ask_numbers(registry, history->subject, false);
    number_list numbers = {0};
    if (!history->latest && answer_is_absent(request))
        return true;
    if (!parse_numbers(registry, request, &numbers, error))
        return false;
    int32_t highest = 0;
    FOR_EACH (int32_t number, numbers)
        highest = number > highest ? number : highest;
    int32_t latest = history->latest ? history->latest->version : 0;
    if (latest - highest > MOST_UNLISTED_VERSIONS)
        return fail_unexpected(request, A_LIST, error);
    while (highest < latest - 1)
        PUSH(arena, &numbers, ++highest);
    FOR_EACH (int32_t number, numbers)
        PUSH(arena, &history->lookups, lookup_new(arena, history->subject, number));
    return true;
}

static int compare_newest_first(const void *left, const void *right)
{
    const struct registered *const *one = left;
    const struct registered *const *other = right;
    return compare_sizes((size_t)(*other)->version, (size_t)(*one)->version);
}

/* Apicurio lists the versions' names, and gives each one's place in its reply. Names cannot be
 * guessed, so a list of them must reach the latest version. */
static bool gather_history(struct registry *registry, struct history *history, struct error *error)
{
    bool has_names = false;
    FOR_EACH (const struct lookup *lookup, history->lookups) {
        if (!lookup->found)
            continue;
        has_names |= lookup->found->version != lookup->version;
        PUSH(registry->arena, &history->versions, lookup->found);
    }
    SORT(&history->versions, compare_newest_first);
    return !has_names || !history->latest ||
           history->versions.items[0]->version >= history->latest->version ||
           fail_unexpected(ask_numbers(registry, history->subject, false), A_LIST, error);
}

static bool read_histories(struct registry *registry, const history_list *histories,
                           struct error *error)
{
    FOR_EACH_AT (const struct history *history, *histories)
        ask_numbers(registry, history->subject, false);
    if (!registry_await(registry, error))
        return false;
    lookup_list all = {0};
    FOR_EACH_AT (struct history *history, *histories) {
        if (!plan_history(registry, history, error))
            return false;
        FOR_EACH (struct lookup *lookup, history->lookups)
            PUSH(registry->arena, &all, lookup);
    }
    if (!fetch(registry, &all, error))
        return false;
    FOR_EACH_AT (struct history *history, *histories)
        if (!gather_history(registry, history, error))
            return false;
    return true;
}

bool registry_read_earlier(struct registry *registry, const registered_list *versions,
                           struct error *error)
{
    history_list histories = {0};
    FOR_EACH (struct registered *version, *versions)
        if (version->version > 1)
            PUSH(registry->arena, &histories,
                 (struct history){.subject = version->subject, .latest = version});
    if (!read_histories(registry, &histories, error))
        return false;
    FOR_EACH_AT (const struct history *history, histories) {
        history->latest->earlier = (registered_list){0};
        FOR_EACH (struct registered *version, history->versions)
            if (version->version < history->latest->version)
                PUSH(registry->arena, &history->latest->earlier, version);
    }
    return true;
}

struct lookup *lookup_new(struct arena *arena, const char *subject, int32_t version)
{
    struct lookup *lookup = NEW(arena, struct lookup);
    *lookup = (struct lookup){.subject = subject, .version = version};
    return lookup;
}

/* Apicurio has no `latest` while its last version is disabled. That is its way of deleting softly,
 * so the newest version that it serves takes the place. */
bool registry_look_up(struct registry *registry, const lookup_list *lookups, struct error *error)
{
    if (!fetch(registry, lookups, error))
        return false;
    lookup_list withheld = {0};
    history_list histories = {0};
    FOR_EACH (struct lookup *lookup, *lookups) {
        if (!lookup->is_withheld)
            continue;
        PUSH(registry->arena, &withheld, lookup);
        PUSH(registry->arena, &histories, (struct history){.subject = lookup->subject});
    }
    if (!read_histories(registry, &histories, error))
        return false;
    for (size_t i = 0; i < withheld.count; i++) {
        const registered_list *served = &histories.items[i].versions;
        withheld.items[i]->is_withheld = served->count == 0;
        withheld.items[i]->found = served->count > 0 ? served->items[0] : NULL;
    }
    return true;
}
