#include "compare/proofs/proofs.h"

#include <avro.h>

/* Writes the value and releases it. `status` is that of the call that made it. */
static void write_value(struct buffer *out, int status, avro_value_t *value)
{
    size_t size = 0;
    if (status != 0 || avro_value_sizeof(value, &size) != 0)
        out_of_memory();
    avro_writer_t writer = avro_writer_memory(buffer_room(out, size), (int64_t)size);
    if (!writer || avro_value_write(writer, value) != 0)
        out_of_memory();
    out->length += size;
    avro_writer_free(writer);
    avro_value_decref(value);
}

void binary_long(struct buffer *out, int64_t number)
{
    avro_value_t value;
    write_value(out, avro_generic_long_new(&value, number), &value);
}

void binary_boolean(struct buffer *out, bool truth)
{
    avro_value_t value;
    write_value(out, avro_generic_boolean_new(&value, truth), &value);
}

void binary_float(struct buffer *out, float number)
{
    avro_value_t value;
    write_value(out, avro_generic_float_new(&value, number), &value);
}

void binary_double(struct buffer *out, double number)
{
    avro_value_t value;
    write_value(out, avro_generic_double_new(&value, number), &value);
}

void binary_bytes(struct buffer *out, struct bytes bytes)
{
    binary_long(out, (int64_t)bytes.length);
    buffer_append(out, bytes.data, bytes.length);
}

/* avro-c's own file writer would drop the defaults, and fails on a schema past 64 KB. */
struct bytes binary_container(struct arena *arena, struct bytes schema, struct bytes value)
{
    /* Any sixteen bytes will do, and fixed ones make the file the same on every run. */
    static const char sync_marker[] = "avrolint-example";
    struct buffer file = {.arena = arena};
    buffer_room(&file, schema.length + value.length + 128);
    buffer_puts(&file, "Obj\x01");
    binary_long(&file, 2);
    binary_bytes(&file, bytes_of("avro.codec"));
    binary_bytes(&file, bytes_of("null"));
    binary_bytes(&file, bytes_of("avro.schema"));
    binary_bytes(&file, schema);
    binary_long(&file, 0);
    buffer_puts(&file, sync_marker);

    binary_long(&file, 1);
    binary_bytes(&file, value);
    buffer_puts(&file, sync_marker);
    return buffer_bytes(&file);
}
