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
    http_request_list requests;
    size_t answered;
    bool is_running;
    struct curl curl;
    int64_t resume_at; /* when to start it, in milliseconds */
};

struct batch {
    struct arena *arena;
    const struct connection *connection;
    struct lane lanes[LANE_COUNT];
    size_t answered;
};

struct http_request *http_request_new(struct arena *arena, const char *url)
{
    struct http_request *request = NEW(arena, struct http_request);
    request->url = request->location = url;
    return request;
}

static bool start_lane(struct batch *batch, struct lane *lane, struct error *error)
{
    struct arena scratch = {0};
    string_list urls = {0};
    for (size_t i = lane->answered; i < lane->requests.count; i++)
        PUSH(&scratch, &urls, lane->requests.items[i]->location);
    lane->is_running = curl_start(&lane->curl, batch->connection, &urls, error);
    arena_free(&scratch);
    return lane->is_running;
}

static void stop_lane(struct lane *lane)
{
    curl_stop(&lane->curl);
    lane->is_running = false;
}

/* The wait doubles with each try. Retry-After can only lengthen it, since Redpanda's is 0. */
static bool retry_later(struct batch *batch, struct lane *lane, struct http_request *request,
                        struct error *error)
{
    const struct connection *connection = batch->connection;
    if (++request->tries > connection->retries || request->reply.retry_after > LONGEST_RETRY_AFTER)
        return fail_refused(connection, request, error);

    int64_t wait = connection->first_wait_ms;
    for (int i = 1; i < request->tries && wait < connection->longest_wait_ms; i++)
        wait *= 2;
    wait = wait < connection->longest_wait_ms ? wait : connection->longest_wait_ms;
    int64_t asked = (int64_t)request->reply.retry_after * 1000;
    stop_lane(lane);
    lane->resume_at = clock_milliseconds() + (wait > asked ? wait : asked);
    return true;
}

/* A denial ends the batch at once: a thousand more tries of a wrong password could lock the
 * account. Whoever posts a form sends only that, and explains a denial itself. */
static bool is_denial(const struct connection *connection, const struct http_request *request)
{
    return !connection->form &&
           (request->reply.status == HTTP_UNAUTHORIZED ||
            (request->reply.status == HTTP_FORBIDDEN && !request->may_be_denied));
}

static bool receive(struct batch *batch, struct lane *lane, struct error *error)
{
    curl_receive(&lane->curl);
    for (; lane->answered < lane->requests.count; lane->answered++, batch->answered++) {
        struct http_request *request = lane->requests.items[lane->answered];
        if (!curl_take_reply(&lane->curl, batch->arena, &request->reply))
            return curl_check(&lane->curl, request->url, error);
        if (reply_is_temporary(&request->reply))
            return retry_later(batch, lane, request, error);
        if (is_denial(batch->connection, request))
            return fail_refused(batch->connection, request, error);
    }
    stop_lane(lane);
    return true;
}

/* Starts the lanes that are due, waits until one has news or is due, and takes the news. */
static bool advance(struct batch *batch, struct error *error)
{
    struct process *curls[LANE_COUNT];
    bool has_news[LANE_COUNT];
    int timeout = NO_TIMEOUT;
    for (size_t i = 0; i < LANE_COUNT; i++) {
        struct lane *lane = &batch->lanes[i];
        bool is_waiting = !lane->is_running && lane->answered < lane->requests.count;
        int64_t delay = lane->resume_at - clock_milliseconds();
        if (is_waiting && delay <= 0 && !start_lane(batch, lane, error))
            return false;
        if (is_waiting && delay > 0 && (timeout < 0 || delay < timeout))
            timeout = (int)delay;
        curls[i] = &lane->curl.process;
    }
    if (!process_await(curls, LANE_COUNT, timeout, has_news))
        return FAIL(error, "cannot wait for curl: %s", strerror(errno));
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (has_news[i] && !receive(batch, &batch->lanes[i], error))
            return false;
    return true;
}

static bool run_batch(struct arena *arena, const struct connection *connection,
                      const http_request_list *requests, struct http_progress progress,
                      struct error *error)
{
    struct batch batch = {.arena = arena, .connection = connection};
    size_t lanes = (requests->count + REQUESTS_PER_LANE - 1) / REQUESTS_PER_LANE;
    for (size_t i = 0; i < requests->count; i++) {
        struct lane *lane = &batch.lanes[i % (lanes < LANE_COUNT ? lanes : LANE_COUNT)];
        PUSH(arena, &lane->requests, requests->items[i]);
    }
    bool done = true;
    while (done && batch.answered < requests->count) {
        if (progress.update)
            progress.update(progress.context, batch.answered, requests->count);
        done = advance(&batch, error);
    }
    if (progress.update)
        progress.update(progress.context, requests->count, requests->count);
    for (size_t i = 0; i < LANE_COUNT; i++)
        stop_lane(&batch.lanes[i]);
    return done;
}

/* Points a request at the target of its redirect. */
static bool redirect(struct arena *arena, const struct connection *connection,
                     struct http_request *request, struct error *error)
{
    const char *target = request->reply.redirect;
    const char *server = is_address(target) ? address_server(arena, target) : NULL;
    bool was_secure = text_starts_with(address_server(arena, request->location), "https:");
    if (!server || (was_secure && !text_starts_with(server, "https:"))) {
        error_set(error, "cannot read %s: it redirects to an address that is not %s", request->url,
                  was_secure ? "https://" : "http:// or https://");
        return FAIL_HELP(error, "give the registry's own address");
    }
    request->location = address_without_user_info(arena, target);
    request->is_foreign = request->is_foreign || !text_equal(server, connection->server);
    return true;
}

bool http_send(struct arena *arena, const struct connection *connection,
               const http_request_list *requests, struct http_progress progress,
               struct error *error)
{
    struct connection anonymous = *connection;
    anonymous.credentials = (struct credentials){0};

    http_request_list own = *requests;
    http_request_list foreign = {0};
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        if (!run_batch(arena, connection, &own, progress, error) ||
            !run_batch(arena, &anonymous, &foreign, progress, error))
            return false;
        own = foreign = (http_request_list){0};
        FOR_EACH (struct http_request *request, *requests) {
            if (!request->reply.redirect || connection->form)
                continue;
            if (!redirect(arena, connection, request, error))
                return false;
            http_request_list *next = request->is_foreign ? &foreign : &own;
            PUSH(arena, next, request);
        }
        if (own.count + foreign.count == 0)
            return true;
    }
    error_set(error, "cannot read %s: it is redirected more than %d times",
              (own.count > 0 ? own : foreign).items[0]->url, MOST_REDIRECTS);
    return FAIL_HELP(error, "give the registry's own address");
}

const struct http_request *registry_ask(struct registry *registry, bool may_be_denied,
                                        const char *format, ...)
{
    struct arena *arena = registry->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *url = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    struct http_request *request = table_get(&registry->requests, url);
    if (!request) {
        request = *table_slot(arena, &registry->requests, url) = http_request_new(arena, url);
        request->may_be_denied = true;
        PUSH(arena, &registry->unsent, request);
    }
    request->may_be_denied &= may_be_denied;
    return request;
}

bool registry_await(struct registry *registry, struct error *error)
{
    struct connection *connection = &registry->connection;
    http_request_list requests = registry->unsent;
    registry->unsent = (http_request_list){0};
    if (requests.count == 0)
        return true;
    bool needs_token = connection->credentials.issuer.url && !connection->credentials.token;
    return (!needs_token || oauth_sign_in(registry->arena, connection, error)) &&
           http_send(registry->arena, connection, &requests, registry->progress, error);
}
