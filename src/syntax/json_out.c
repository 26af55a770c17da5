#include "syntax/syntax.h"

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
