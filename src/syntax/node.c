/* JSON values. */
#include "syntax/json/json.h"

#include <errno.h>
#include <stdlib.h>

/* ---- Nodes. */

enum {
    LONGEST_PREVIEW = 80
};

bool node_has_key(const struct node *member, const char *key)
{
    return text_equal(member->key->text, key) && member->key->length == strlen(key);
}

bool node_has_key_among(const struct node *member, const char *const *keys)
{
    return text_is_among(member->key->text, keys) &&
           member->key->length == strlen(member->key->text);
}

const char *node_string(const struct node *node)
{
    return node_is(node, NODE_STRING) ? node->text : NULL;
}

const char *node_get_string(const struct node *object, const char *key)
{
    return node_string(node_get(object, key));
}

bool node_long(const struct node *node, int64_t *value)
{
    if (!node_is(node, NODE_INTEGER))
        return false;
    errno = 0;
    *value = strtoll(node->text, NULL, 10);
    return errno == 0;
}

bool node_int(const struct node *node, int32_t *value)
{
    int64_t wide;
    if (!node_long(node, &wide) || wide < INT32_MIN || wide > INT32_MAX)
        return false;
    *value = (int32_t)wide;
    return true;
}

const char *node_kind_name(const struct node *node)
{
    static const char *const names[] = {
        [NODE_NULL] = "null",        [NODE_BOOLEAN] = "a boolean", [NODE_INTEGER] = "a number",
        [NODE_REAL] = "a number",    [NODE_STRING] = "a string",   [NODE_ARRAY] = "an array",
        [NODE_OBJECT] = "an object",
    };
    return names[node->kind];
}

static uint64_t number_digest(const struct node *node)
{
    int64_t whole;
    if (node_long(node, &whole))
        return hash_number(HASH_START, (uint64_t)whole);
    double real = strtod(node->text, NULL);
    if (real > -0x1p63 && real < 0x1p63 && real == (double)(int64_t)real)
        return hash_number(HASH_START, (uint64_t)(int64_t)real);
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return hash_number(~HASH_START, bits);
}

uint64_t node_digest(const struct node *node)
{
    if (node->kind == NODE_INTEGER || node->kind == NODE_REAL)
        return number_digest(node);

    uint64_t digest = hash_text(HASH_START, node_kind_name(node));
    if (node->text)
        return hash_bytes(digest, node->text, node->length);
    FOR_EACH_MEMBER (child, node) {
        if (child->key)
            digest += hash_number(node_digest(child->key), node_digest(child));
        else
            digest = hash_number(digest, node_digest(child));
    }
    return digest;
}

void buffer_put_json_string(struct buffer *out, struct bytes text)
{
    size_t written = 0;
    buffer_putc(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        buffer_append(out, text.data + written, i - written);
        buffer_printf(out, byte < ' ' ? "\\u%04x" : "\\%c", byte);
        written = i + 1;
    }
    buffer_append(out, text.data + written, text.length - written);
    buffer_putc(out, '"');
}

const char *json_quote(struct arena *arena, const char *text)
{
    struct buffer quoted = {.arena = arena};
    buffer_put_json_string(&quoted, bytes_of(text));
    return buffer_text(&quoted);
}

bool node_is_beyond_json(const struct node *node)
{
    return node->kind == NODE_REAL && !is_digit(node->text[node->length - 1]);
}

static bool holds_objects(const struct node *node)
{
    FOR_EACH_CHILD (child, node)
        if (child->kind == NODE_OBJECT || holds_objects(child))
            return true;
    return false;
}

static bool spans_lines(const struct json_style *style, const struct node *node)
{
    if (node->kind == NODE_OBJECT)
        return style->indent && style->objects_span_lines && node->first;
    return style->indent && node_is(node->first, NODE_OBJECT) && holds_objects(node);
}

static void write_scalar(struct buffer *out, const struct node *node, size_t limit)
{
    struct bytes text = {node->text, limit > 0 && limit < node->length ? limit : node->length};
    if (node->kind == NODE_STRING || node_is_beyond_json(node))
        buffer_put_json_string(out, text);
    else
        buffer_append(out, text.data, text.length);
}

void node_write_in_style(struct buffer *out, const struct node *node,
                         const struct json_style *style, const char *line_break)
{
    if (node->text) {
        if (style->bare_words && text_is_among(node->text, style->bare_words))
            buffer_puts(out, node->text);
        else
            write_scalar(out, node, style->limit);
        return;
    }
    bool is_tall = spans_lines(style, node);
    const char *inner =
        is_tall ? arena_printf(out->arena, "%s%s", line_break, style->indent) : line_break;
    const char *gap = is_tall ? inner : "";
    buffer_putc(out, node->kind == NODE_OBJECT ? '{' : '[');
    FOR_EACH_MEMBER (child, node) {
        if (style->limit > 0 && out->length > style->limit)
            return;
        buffer_puts(out, gap);
        gap = is_tall ? inner : style->space;
        if (child->key) {
            write_scalar(out, child->key, style->limit);
            buffer_puts(out, style->colon);
        }
        node_write_in_style(out, child, style, inner);
        buffer_puts(out, child->next ? "," : is_tall ? line_break : "");
    }
    buffer_putc(out, node->kind == NODE_OBJECT ? '}' : ']');
}

void node_write(struct buffer *out, const struct node *node)
{
    node_write_in_style(out, node, &ONE_LINE, "");
}

const char *node_preview(struct arena *arena, const struct node *node)
{
    struct buffer preview = {.arena = arena};
    struct json_style style = ONE_LINE;
    style.limit = LONGEST_PREVIEW + 1;
    node_write_in_style(&preview, node, &style, "");
    if (preview.length > LONGEST_PREVIEW) {
        preview.length = LONGEST_PREVIEW;
        while (utf8_is_continuation(preview.data[preview.length]))
            preview.length--;
        buffer_puts(&preview, "…");
    }
    return buffer_text(&preview);
}

/* ---- Writing JSON with jansson. */

json_t *json_text(const char *text)
{
    if (!text)
        return NULL;
    struct arena scratch = {0};
    json_t *string = json_string_nocheck(utf8_repair(&scratch, text));
    arena_free(&scratch);
    return string;
}

json_t *json_texts(const string_list *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_text(list->items[i]));
    return array;
}

/* jansson escapes only the controls below the space. Its chunks hold whole characters. */
static int append_chunk(const char *chunk, size_t length, void *out)
{
    const char *unwritten = chunk;
    const char *end = chunk + length;
    for (const char *at = chunk; at < end;) {
        const char *start = at;
        uint32_t character = (unsigned char)*at < 0x80 ? (uint32_t)*at++ : utf8_next(&at);
        if (character != 0x7F && !is_invisible_command(character))
            continue;
        buffer_append(out, unwritten, (size_t)(start - unwritten));
        buffer_printf(out, "\\u%04x", (unsigned)character);
        unwritten = at;
    }
    buffer_append(out, unwritten, (size_t)(end - unwritten));
    return 0;
}

void json_emit(struct buffer *out, json_t *value, size_t flags)
{
    if (json_dump_callback(value, append_chunk, out, flags | JSON_ENCODE_ANY) != 0)
        out_of_memory();
    json_decref(value);
}
