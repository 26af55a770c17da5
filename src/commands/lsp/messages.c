/* JSON-RPC, framed by Content-Length. */
#include "commands/lsp/lsp.h"

#include <stdlib.h>

enum {
    /* A schema of the largest size fits, with its quotes and line ends escaped. */
    LARGEST_MESSAGE = 4 * MAX_SOURCE_SIZE,
    LONGEST_HEADER = 4096
};

/* ---- Sending. A failed write is not told: an editor that has gone has closed the input too. */

void send_message(json_t *message)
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

void send_error(json_t *id, enum rpc_error code, const char *message)
{
    send_message(json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message",
                           json_text(message)));
}

/* ---- Receiving. */

enum arrival inbox_await(struct inbox *inbox, int milliseconds)
{
    struct buffer *bytes = &inbox->bytes;
    size_t dropped = inbox_is_filling(inbox) ? inbox->taken : bytes->length;
    inbox->taken -= dropped;
    bytes->length -= dropped;
    if (dropped > 0)
        memmove(bytes->data, bytes->data + dropped, bytes->length);
    return stream_await_input(bytes, milliseconds);
}

bool inbox_is_filling(const struct inbox *inbox)
{
    return inbox->taken < inbox->bytes.length;
}

/* Where the word starts, in any letter case; NULL if it is not there. */
static const char *find(const char *start, const char *end, const char *word)
{
    for (size_t length = strlen(word); (size_t)(end - start) >= length; start++)
        if (compare_caseless(start, word, length) == 0)
            return start;
    return NULL;
}

/* Whatever comes before "Content-Length:" is dropped, be it another header or the rest of a message
 * whose length was wrong. So the stream always finds its step again. */
static bool take_body(struct inbox *inbox, struct bytes *body)
{
    static const char key[] = "Content-Length:";
    while (inbox_is_filling(inbox)) {
        const char *data = inbox->bytes.data;
        const char *end = data + inbox->bytes.length;
        const char *header = find(data + inbox->taken, end, key);
        if (!header) {
            if (inbox->bytes.length - inbox->taken > sizeof key)
                inbox->taken = inbox->bytes.length - sizeof key;
            return false;
        }
        inbox->taken = (size_t)(header - data);
        bool is_overdue = end - header >= LONGEST_HEADER;
        const char *gap = find(header, is_overdue ? header + LONGEST_HEADER : end, "\r\n\r\n");
        if (!gap && !is_overdue)
            return false;
        const char *digits = header + strlen(key);
        if (!gap || !is_digit(digits[strspn(digits, " \t")])) {
            send_error(NULL, RPC_PARSE_ERROR, "a message has no valid Content-Length");
            inbox->taken += strlen(key);
            continue;
        }
        /* As a signed number, the length leaves room for the sum. */
        *body = (struct bytes){gap + strlen("\r\n\r\n"), (size_t)strtoll(digits, NULL, 10)};
        if (body->length <= LARGEST_MESSAGE && body->length > (size_t)(end - body->data))
            return false;
        inbox->taken = (size_t)(body->data - data) + body->length;
        if (body->length <= LARGEST_MESSAGE)
            return true;
        send_error(NULL, RPC_INVALID_REQUEST, "a message of more than 64 MiB was passed over");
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
    FOR_EACH (const char *key, path)
        value = json_object_get(value, key);
    arena_free(&scratch);
    return value;
}
