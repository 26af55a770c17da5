/* JSON-RPC, framed by Content-Length. */
#include "commands/lsp/lsp.h"

#include <stdlib.h>

enum {
    /* A schema of the largest size fits, with its quotes and line ends escaped. */
    LARGEST_MESSAGE = 4 * MAX_SOURCE_SIZE,
    LONGEST_HEADER = 4096
};

/* ---- Sending. A failed write is not told: an editor that has gone has closed the input too. */

static void send_message(json_t *message)
{
    struct arena scratch = {0};
    struct buffer body = {.arena = &scratch};
    struct buffer framed = {.arena = &scratch};
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    json_emit(&body, message, JSON_COMPACT);
    buffer_printf(&framed, "Content-Length: %zu\r\n\r\n", body.length);
    buffer_append(&framed, body.data, body.length);
    stream_write(STREAM_OUTPUT, buffer_bytes(&framed));
    arena_free(&scratch);
}

void send_result(json_t *id, json_t *result)
{
    send_message(json_pack("{sO? so?}", "id", id, "result", result));
}

void send_error(json_t *id, enum rpc_error code, const char *message)
{
    send_message(json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message",
                           json_text(message)));
}

void send_notification(const char *method, json_t *parameters)
{
    send_message(json_pack("{ss so}", "method", method, "params", parameters));
}

void send_request(const char *method, json_t *parameters)
{
    send_message(json_pack("{ss ss so}", "id", method, "method", method, "params", parameters));
}

/* ---- Receiving. */

enum arrival inbox_await(struct inbox *inbox, int milliseconds)
{
    struct buffer *bytes = &inbox->bytes;
    bytes->arena = &inbox->arena;
    if (inbox->taken > 0) {
        bytes->length -= inbox->taken;
        memmove(bytes->data, bytes->data + inbox->taken, bytes->length);
        inbox->taken = 0;
    }
    return stream_await_input(bytes, milliseconds);
}

bool inbox_is_filling(const struct inbox *inbox)
{
    return inbox->taken < inbox->bytes.length;
}

/* The offset of the word, in any letter case; the length if it is not there. */
static size_t find(struct bytes bytes, const char *word)
{
    size_t length = strlen(word);
    for (size_t i = 0; i + length <= bytes.length; i++)
        if (compare_caseless(bytes.data + i, word, length) == 0)
            return i;
    return bytes.length;
}

static struct bytes untaken(const struct inbox *inbox)
{
    return (struct bytes){inbox->bytes.data + inbox->taken, inbox->bytes.length - inbox->taken};
}

/* Whatever comes before "Content-Length:" is dropped, be it another header or the rest of a message
 * whose length was wrong. So the stream always finds its step again. */
static bool take_body(struct inbox *inbox, struct bytes *body)
{
    static const char key[] = "Content-Length:";
    while (inbox_is_filling(inbox)) {
        struct bytes rest = untaken(inbox);
        size_t dropped = inbox->skipped > 0 ? inbox->skipped : find(rest, key);
        if (inbox->skipped > 0) {
            dropped = dropped < rest.length ? dropped : rest.length;
            inbox->skipped -= dropped;
        } else if (dropped == rest.length) {
            inbox->taken += dropped > sizeof key ? dropped - sizeof key : 0;
            return false;
        }
        inbox->taken += dropped;
        if (dropped > 0)
            continue;

        struct bytes header = {rest.data,
                               rest.length < LONGEST_HEADER ? rest.length : LONGEST_HEADER};
        size_t end = find(header, "\r\n\r\n");
        if (end == header.length && end < LONGEST_HEADER)
            return false;
        const char *digits = rest.data + strlen(key);
        if (end == header.length || !is_digit(digits[strspn(digits, " \t")])) {
            send_error(NULL, RPC_PARSE_ERROR, "a message has no valid Content-Length");
            inbox->taken += strlen(key);
            continue;
        }
        size_t start = end + strlen("\r\n\r\n");
        *body = (struct bytes){rest.data + start, (size_t)strtoull(digits, NULL, 10)};
        if (body->length <= LARGEST_MESSAGE) {
            bool is_whole = body->length <= rest.length - start;
            inbox->taken += is_whole ? start + body->length : 0;
            return is_whole;
        }
        send_error(NULL, RPC_INVALID_REQUEST, "a message of more than 64 MiB was passed over");
        inbox->taken += start;
        inbox->skipped = body->length;
    }
    return false;
}

/* An editor's text may hold half of a surrogate pair, which jansson rejects. U+FFFD takes as many
 * units, so no position moves. */
static struct bytes without_lone_surrogates(struct arena *arena, struct bytes body)
{
    char *copy = arena_copy(arena, body.data, body.length);
    char *high = NULL;
    for (char *at = copy; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (!text_starts_caseless(at, "\\ud") || !is_one_of(at[3], "89abcdefABCDEF") || !at[4] ||
            !at[5])
            continue;
        bool is_high = is_one_of(at[3], "89abAB");
        bool is_paired = is_high
                             ? text_starts_caseless(at + 6, "\\ud") && is_one_of(at[9], "cdefCDEF")
                             : high && high + 6 == at;
        high = is_high ? at : NULL;
        for (size_t i = 0; !is_paired && i < 4; i++)
            at[2 + i] = "fffd"[i];
    }
    return utf8_repair_bytes(arena, (struct bytes){copy, body.length});
}

json_t *inbox_take(struct inbox *inbox)
{
    json_t *message = NULL;
    for (struct bytes body; !message && take_body(inbox, &body);) {
        struct arena scratch = {0};
        json_error_t error;
        body = without_lone_surrogates(&scratch, body);
        message = json_loadb(body.data, body.length, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
        if (!message)
            send_error(NULL, RPC_PARSE_ERROR, error.text);
        arena_free(&scratch);
    }
    return message;
}

json_t *json_at(json_t *value, const char *keys)
{
    struct arena scratch = {0};
    string_list path = text_split(&scratch, keys, '.');
    for (size_t i = 0; i < path.count; i++)
        value = json_object_get(value, path.items[i]);
    arena_free(&scratch);
    return value;
}
