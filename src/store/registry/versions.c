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

struct lookup *lookup_new(struct arena *arena, const char *subject, int32_t version)
{
    return NEW_WITH(arena, struct lookup, .subject = subject, .version = version);
}

static bool parse_references(struct arena *arena, const struct node *list,
                             struct registered *version)
{
    if (!node_is(list, NODE_ARRAY))
        return !list || node_is(list, NODE_NULL);
    FOR_EACH_CHILD (item, list) {
        struct reference reference = {.name = answer_name(node_get(item, "name"))};
        const char *subject = answer_name(node_get(item, "subject"));
        if (!reference.name || !subject ||
            !node_int(node_get(item, "version"), &reference.target.version))
            return false;
        reference.target.subject = subject_in_context_of(arena, version->owner, subject);
        /* A version that was deleted softly still serves those that refer to it. */
        reference.target.takes_deleted = reference.target.version != LATEST_VERSION;
        PUSH(arena, &version->references, reference);
    }
    return true;
}

/* Returns NULL on failure. */
static struct registered *parse_version(struct registry *registry,
                                        const struct http_request *request, const char *subject)
{
    struct arena *arena = registry->arena;
    const struct node *reply = answer_json(registry, request, NODE_OBJECT, A_VERSION);
    const struct node *schema = node_get(reply, "schema");
    const char *format = answer_name(node_get(reply, "schemaType"));
    const char *owner = answer_name(node_get(reply, "subject"));
    struct registered version = {.registry = registry,
                                 .subject = subject,
                                 .owner = owner ? subject_as_asked(registry, owner) : subject,
                                 .format = text_equal(format, "AVRO") ? NULL : format};
    if (!node_string(schema) || !node_int(node_get(reply, "version"), &version.version) ||
        version.version < 1 || !parse_references(arena, node_get(reply, "references"), &version)) {
        fail_unexpected(registry, request, A_VERSION);
        return NULL;
    }
    version.address = address_of_version(arena, registry->base, subject, version.version);

    /* `latest` and a number may lead to one version. */
    const char *identity = arena_printf(arena, "%s %s", version.address, version.owner);
    struct registered *kept = TABLE_ENSURE(arena, &registry->versions, identity, struct registered);
    if (kept->registry)
        return kept;
    *kept = version;
    struct file *file =
        NEW_WITH(arena, struct file, version.address, version.address,
                 .content = {schema->text, schema->length}, .subject = subject, .registered = kept);
    kept->document =
        kept->format ? NULL : document_new(arena, file, file->content, run_error(registry->run));
    return kept;
}

static const struct http_request *ask_version(struct registry *registry,
                                              const struct lookup *lookup)
{
    return registry_ask(
        registry, lookup->is_guess, "%s%s",
        address_of_version(registry->arena, registry->base, lookup->subject, lookup->version),
        lookup->takes_deleted ? WITH_DELETED : "");
}

static const struct http_request *ask_numbers(struct registry *registry,
                                              const struct lookup *lookup)
{
    return registry_ask(registry, false, "%s/subjects/%s/versions%s", registry->base,
                        address_encode(registry->arena, lookup->subject),
                        lookup->takes_deleted ? WITH_DELETED : "");
}

/* Unless the subject must exist, one that does not has no numbers. */
static number_list read_numbers(struct registry *registry, const struct lookup *lookup,
                                bool must_exist)
{
    const struct http_request *request = ask_numbers(registry, lookup);
    number_list numbers = {0};
    if (!must_exist && reply_is_absent(registry_await(registry, request)))
        return numbers;
    FOR_EACH_CHILD (item, answer_json(registry, request, NODE_ARRAY, A_LIST)) {
        int32_t number;
        if (node_int(item, &number) && number >= 1)
            PUSH(registry->arena, &numbers, number);
        else
            fail_unexpected(registry, request, A_LIST);
    }
    return numbers;
}

/* If the default context lacks a version, Confluent serves that of any other context. Such a
 * version is the subject's own only if the subject lists it, or is an alias of its owner. */
static void drop_borrowed(struct registry *registry, lookup_list lookups)
{
    lookup_list doubtful = {0};
    FOR_EACH (struct lookup *lookup, lookups) {
        if (!lookup->found || *registry->context || subject_has_context(lookup->subject) ||
            !subject_has_context(lookup->found->owner))
            continue;
        PUSH(registry->arena, &doubtful, lookup);
        ask_numbers(registry, lookup);
        ask_settings(registry, lookup->subject);
    }
    FOR_EACH (struct lookup *lookup, doubtful) {
        number_list numbers = read_numbers(registry, lookup, false);
        const char *alias = node_get_string(read_settings(registry, lookup->subject), "alias");
        bool is_own = text_equal(alias, lookup->found->owner);
        FOR_EACH (int32_t number, numbers)
            is_own |= number == lookup->found->version;
        if (!is_own)
            lookup->found = NULL;
    }
}

static void fetch(struct registry *registry, lookup_list lookups)
{
    FOR_EACH (const struct lookup *lookup, lookups)
        ask_version(registry, lookup);
    FOR_EACH (struct lookup *lookup, lookups) {
        const struct http_request *request = ask_version(registry, lookup);
        const struct reply *reply = registry_await(registry, request);
        if (lookup->is_guess && reply->status == HTTP_FORBIDDEN)
            lookup->is_denied = true;
        else if (reply_is_absent(reply))
            lookup->is_withheld =
                lookup->version == LATEST_VERSION && reply->error_code == VERSION_NOT_FOUND;
        else
            lookup->found = parse_version(registry, request, lookup->subject);
    }
    drop_borrowed(registry, lookups);
}

/* ---- All the versions of a subject. `latest` need not have been found. */

/* Deletions leave gaps, so the list says which numbers exist. Apicurio cuts it at 500, so each
 * number between its end and the latest version is tried as well. */
static lookup_list list_versions(struct registry *registry, const struct lookup *latest)
{
    struct arena *arena = registry->arena;
    number_list numbers = read_numbers(registry, latest, latest->found != NULL);
    lookup_list lookups = {0};
    int32_t highest = 0;
    FOR_EACH (int32_t number, numbers) {
        PUSH(arena, &lookups, lookup_new(arena, latest->subject, number));
        highest = number > highest ? number : highest;
    }
    int32_t last = latest->found ? latest->found->version : 0;
    if (last - highest > MOST_UNLISTED_VERSIONS)
        fail_unexpected(registry, ask_numbers(registry, latest), A_LIST);
    while (highest < last - 1 && !has_failed(registry->run))
        PUSH(arena, &lookups, lookup_new(arena, latest->subject, ++highest));
    return lookups;
}

static int compare_newest_first(const void *left, const void *right)
{
    const struct registered *const *one = left;
    const struct registered *const *other = right;
    return compare_sizes((size_t)(*other)->version, (size_t)(*one)->version);
}

/* Apicurio lists the versions' names, and gives each one's place in its reply. Names cannot be
 * guessed, so a list of them must reach the latest version. */
static void take_versions(struct registry *registry, struct lookup *latest, lookup_list lookups)
{
    registered_list served = {0};
    bool has_names = false;
    FOR_EACH (const struct lookup *lookup, lookups) {
        if (!lookup->found)
            continue;
        has_names |= lookup->found->version != lookup->version;
        PUSH(registry->arena, &served, lookup->found);
    }
    if (served.count == 0)
        return;
    SORT(&served, compare_newest_first);
    latest->found = latest->found ? latest->found : served.items[0];
    latest->is_withheld = false;
    if (has_names && served.items[0]->version < latest->found->version)
        fail_unexpected(registry, ask_numbers(registry, latest), A_LIST);
    latest->found->earlier = (registered_list){0};
    FOR_EACH (struct registered *version, served)
        if (version->version < latest->found->version)
            PUSH(registry->arena, &latest->found->earlier, version);
}

/* Gives each latest version its earlier ones. If none was found, it is the newest one served. */
static void read_all_versions(struct registry *registry, lookup_list latest)
{
    lookup_list *lists = NEW_ARRAY(registry->arena, lookup_list, latest.count);
    lookup_list all = {0};
    FOR_EACH (const struct lookup *lookup, latest)
        ask_numbers(registry, lookup);
    for (size_t i = 0; i < latest.count; i++) {
        lists[i] = list_versions(registry, latest.items[i]);
        APPEND(registry->arena, &all, lists[i]);
    }
    fetch(registry, all);
    for (size_t i = 0; i < latest.count; i++)
        take_versions(registry, latest.items[i], lists[i]);
}

void registry_read_earlier(struct registry *registry, registered_list versions)
{
    lookup_list latest = {0};
    FOR_EACH (struct registered *version, versions) {
        struct lookup *lookup = lookup_new(registry->arena, version->subject, LATEST_VERSION);
        lookup->found = version;
        if (version->version > 1)
            PUSH(registry->arena, &latest, lookup);
    }
    read_all_versions(registry, latest);
    registered_list all = {0};
    FOR_EACH (const struct registered *version, versions)
        APPEND(registry->arena, &all, version->earlier);
    registry_read_references(registry, all);
}

/* Apicurio has no `latest` while its last version is disabled. That is its way of deleting softly,
 * so the newest version that it serves takes the place. */
void registry_look_up(struct registry *registry, lookup_list lookups)
{
    fetch(registry, lookups);
    lookup_list withheld = {0};
    FOR_EACH (struct lookup *lookup, lookups)
        if (lookup->is_withheld)
            PUSH(registry->arena, &withheld, lookup);
    read_all_versions(registry, withheld);
}
