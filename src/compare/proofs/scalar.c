#include "compare/proofs/proofs.h"

static struct bytes sample_bytes(struct arena *arena, const struct type *type, bool is_lifelike)
{
    const struct logical_type *logical = type->logical.type;
    if (type->kind == TYPE_FIXED) {
        size_t size = (size_t)type->definition->size;
        return (struct bytes){arena_alloc(arena, size + 1), size};
    }
    if (!logical)
        return bytes_of(is_lifelike ? "text" : "");
    if (logical->family == LOGICAL_UUID)
        return bytes_of(SAMPLE_UUID);
    /* Zero. A big-decimal holds its digits' length, the digits and the scale. */
    return logical->family == LOGICAL_DECIMAL ? (struct bytes){"\0", 1}
                                              : (struct bytes){"\2\0\0", 3};
}

static json_t *make_bytes(struct buffer *binary, const struct type *type, bool is_lifelike)
{
    struct bytes bytes = sample_bytes(binary->arena, type, is_lifelike);
    if (type->kind == TYPE_FIXED)
        buffer_append(binary, bytes.data, bytes.length);
    else
        binary_bytes(binary, bytes);
    return json_stringn_nocheck(bytes.data, bytes.length);
}

json_t *scalar_make(struct buffer *binary, const struct type *type, bool is_lifelike)
{
    int64_t number = 0;
    if (is_lifelike && type->kind <= TYPE_LONG)
        number = type->logical.type ? sample_stored(type->logical.type) : 1;
    float real = is_lifelike ? 1.5F : 0.0F;
    switch (type->kind) {
    case TYPE_NULL:
        return json_null();
    case TYPE_BOOLEAN:
        binary_boolean(binary, is_lifelike);
        return json_boolean(is_lifelike);
    case TYPE_INT:
    case TYPE_LONG:
        binary_long(binary, number);
        return json_integer(number);
    case TYPE_FLOAT:
        binary_float(binary, real);
        return json_real((double)real);
    case TYPE_DOUBLE:
        binary_double(binary, (double)real);
        return json_real((double)real);
    default:
        return make_bytes(binary, type, is_lifelike);
    }
}
