/* The requests are dealt out to a few lanes, each a curl with one connection. A lane that is told
 * to come back later ends its curl, waits, and starts another at the request that was refused. So
 * a registry under load soon has every lane waiting. */

#include "store/registry/requests.h"

#include <errno.h>

enum {
    LANE_COUNT = 8,        /* the registry's rate limit is shared with production */
    REQUESTS_PER_LANE = 3, /* fewer do not repay the start of a curl and its handshake */
    MOST_REDIRECTS = 5,
    LONGEST_RETRY_AFTER = 60 /* seconds */
};

struct lane {
    VECTOR(struct http_request *) requests;
    size_t answered, sent; /* its curl has the requests between these two */
    struct curl curl;
    int64_t resume_at; /* when to start it, in milliseconds */
};

struct batch {
    struct registry *registry;
    const struct connection *connection;
    struct lane lanes[LANE_COUNT];
    size_t finished;
};

/* A curl has one set of credentials, so it takes only requests that all get them, or all do not. */
static void start_lane(const struct batch *batch, struct lane *lane)
{
    struct http_request **requests = lane->requests.items;
    struct connection connection = *batch->connection;
    bool is_foreign = requests[lane->sent]->is_foreign;
    if (is_foreign)
        connection.credentials = (struct credentials){0};
    string_list urls = {0};
    while (lane->sent < lane->requests.count && requests[lane->sent]->is_foreign == is_foreign)
        PUSH(&lane->curl.arena, &urls, requests[lane->sent++]->location);
    curl_start(&lane->curl, batch->registry, &connection, urls);
}

/* The wait doubles with each try. Retry-After can only lengthen it, since Redpanda's is 0. */
static void retry_later(const struct batch *batch, struct lane *lane, struct http_request *request)
{
    const struct connection *connection = batch->connection;
    if (++request->tries > connection->retries || request->reply.retry_after > LONGEST_RETRY_AFTER)
        fail_refused(batch->registry, request);

    int64_t wait = connection->first_wait_ms;
    for (int i = 1; i < request->tries && wait < connection->longest_wait_ms; i++)
        wait *= 2;
    wait = wait < connection->longest_wait_ms ? wait : connection->longest_wait_ms;
    int64_t asked = (int64_t)request->reply.retry_after * 1000;
    curl_stop(&lane->curl);
    lane->sent = lane->answered;
    lane->resume_at = clock_milliseconds() + (wait > asked ? wait : asked);
}

/* Points the request at the target of its redirect, and puts it at the end of the lane. */
static void redirect(struct registry *registry, struct lane *lane, struct http_request *request)
{
    struct arena *arena = registry->arena;
    const char *target = request->reply.redirect;
    bool was_secure = text_starts_caseless(request->location, "https:");
    if (!is_address(target) || (was_secure && !text_starts_caseless(target, "https:"))) {
        RUN_FAIL(registry->run, "cannot read %s: it redirects to an address that is not %s",
                 request->url, was_secure ? "https://" : "http:// or https://");
    } else if (++request->redirects > MOST_REDIRECTS) {
        RUN_FAIL(registry->run, "cannot read %s: it is redirected more than %d times", request->url,
                 MOST_REDIRECTS);
    } else {
        request->location = address_without_user_info(arena, target);
        request->is_foreign |=
            !text_equal(address_server(arena, target), address_server(arena, registry->base));
        PUSH(arena, &lane->requests, request);
        return;
    }
    RUN_HELP(registry->run, "give the registry's own address");
}

/* A denial ends the batch at once: a thousand more tries of a wrong password could lock the
 * account. Whoever posts a form sends only that, and explains a denial or a redirect itself. */
static void receive(struct batch *batch, struct lane *lane)
{
    struct registry *registry = batch->registry;
    bool is_get = !batch->connection->form;
    curl_receive(&lane->curl);
    for (; lane->answered < lane->sent; lane->answered++) {
        struct http_request *request = lane->requests.items[lane->answered];
        struct reply *reply = &request->reply;
        if (!curl_take_reply(&lane->curl, registry->arena, reply)) {
            curl_check(&lane->curl, registry, request->url);
            return;
        }
        if (reply_is_temporary(reply)) {
            retry_later(batch, lane, request);
            return;
        }
        if (is_get && (reply->status == HTTP_UNAUTHORIZED ||
                       (reply->status == HTTP_FORBIDDEN && !request->may_be_denied)))
            fail_refused(registry, request);
        else if (is_get && reply->redirect)
            redirect(registry, lane, request);
        else
            batch->finished++;
    }
    curl_stop(&lane->curl);
}

/* Starts the lanes that are due, waits until one has news or is due, and takes the news. */
static void advance(struct batch *batch)
{
    struct process *curls[LANE_COUNT];
    bool has_news[LANE_COUNT] = {0};
    int timeout = NO_TIMEOUT;
    for (size_t i = 0; i < LANE_COUNT; i++) {
        struct lane *lane = &batch->lanes[i];
        bool is_waiting = lane->answered == lane->sent && lane->sent < lane->requests.count;
        int64_t delay = lane->resume_at - clock_milliseconds();
        if (is_waiting && delay <= 0)
            start_lane(batch, lane);
        if (is_waiting && delay > 0 && (timeout < 0 || delay < timeout))
            timeout = (int)delay;
        curls[i] = &lane->curl.process;
    }
    if (!has_failed(batch->registry->run) && !process_await(curls, LANE_COUNT, timeout, has_news))
        RUN_FAIL(batch->registry->run, "cannot wait for curl: %s", strerror(errno));
    for (size_t i = 0; i < LANE_COUNT && !has_failed(batch->registry->run); i++)
        if (has_news[i])
            receive(batch, &batch->lanes[i]);
}

void http_send(struct registry *registry, const struct connection *connection,
               struct http_request *const *requests, size_t count)
{
    struct http_progress progress = registry->run->registries->progress;
    struct batch batch = {.registry = registry, .connection = connection};
    size_t lanes = (count + REQUESTS_PER_LANE - 1) / REQUESTS_PER_LANE;
    for (size_t i = 0; i < count; i++) {
        struct lane *lane = &batch.lanes[i % (lanes < LANE_COUNT ? lanes : LANE_COUNT)];
        PUSH(registry->arena, &lane->requests, requests[i]);
    }
    while (!has_failed(registry->run) && batch.finished < count) {
        if (progress.update)
            progress.update(progress.context, batch.finished, count);
        advance(&batch);
    }
    if (progress.update)
        progress.update(progress.context, count, count);
    for (size_t i = 0; i < LANE_COUNT; i++)
        curl_stop(&batch.lanes[i].curl);
}

const struct http_request *registry_ask(struct registry *registry, bool may_be_denied,
                                        const char *format, ...)
{
    struct arena *arena = registry->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *url = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    struct http_request *request =
        TABLE_ENSURE(arena, &registry->requests, url, struct http_request);
    if (!request->url) {
        *request = (struct http_request){.url = url, .location = url, .may_be_denied = true};
        PUSH(arena, &registry->unsent, request);
    }
    request->may_be_denied &= may_be_denied;
    return request;
}

const struct reply *registry_await(struct registry *registry, const struct http_request *request)
{
    const struct credentials *credentials = &registry->connection->credentials;
    if (credentials->issuer.url && !credentials->token && !has_failed(registry->run))
        oauth_sign_in(registry);
    if (registry->unsent.count > 0)
        http_send(registry, registry->connection, registry->unsent.items, registry->unsent.count);
    registry->unsent.count = 0;
    return &request->reply;
}
