#include "base/base.h"

#include <stdio.h>
#include <string.h>

char *buffer_room(struct buffer *buffer, size_t size)
{
    size_t needed = buffer->length + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t doubled = buffer->capacity * 2 + 64;
        buffer->capacity = needed > doubled ? needed : doubled;
        char *larger = arena_reserve(buffer->arena, buffer->capacity);
        buffer->data = buffer->data ? memcpy(larger, buffer->data, buffer->length) : larger;
    }
    return buffer->data + buffer->length;
}

void buffer_append(struct buffer *buffer, const char *data, size_t length)
{
    if (length == 0)
        return;
    memcpy(buffer_room(buffer, length), data, length);
    buffer->length += length;
}

void buffer_puts(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_putc(struct buffer *buffer, char byte)
{
    *buffer_room(buffer, 1) = byte;
    buffer->length++;
}

void buffer_repeat(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_room(buffer, count), byte, count);
    buffer->length += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    /* Most texts fit the room that is there, and are then formatted only once. */
    char *room = buffer_room(buffer, 0);
    size_t size = buffer->capacity - buffer->length;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room, size, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    if ((size_t)length >= size) {
        va_start(arguments, format);
        vsnprintf(buffer_room(buffer, (size_t)length), (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    buffer->length += (size_t)length;
}

char *buffer_text(struct buffer *buffer)
{
    *buffer_room(buffer, 0) = '\0';
    return buffer->data;
}

struct bytes buffer_bytes(struct buffer *buffer)
{
    return (struct bytes){buffer_text(buffer), buffer->length};
}

struct bytes bytes_of(const char *text)
{
    return (struct bytes){text, strlen(text)};
}

bool bytes_equal(struct bytes left, struct bytes right)
{
    return left.length == right.length && memcmp(left.data, right.data, left.length) == 0;
}
