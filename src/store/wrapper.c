/* Schemas that arrive inside a registry's reply or an Avro data file. */
#include "store/document.h"
#include "store/registry/registry.h"

static const char DATA_FILE_MAGIC[] = "Obj\x01";

static bool take_long(struct bytes *rest, int64_t *value)
{
    uint64_t zigzag = 0;
    for (unsigned shift = 0; shift < 64 && rest->length > 0; shift += 7) {
        unsigned char byte = (unsigned char)*rest->data++;
        rest->length--;
        zigzag |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *value = (int64_t)(zigzag >> 1) ^ -(int64_t)(zigzag & 1);
            return true;
        }
    }
    return false;
}

static bool take_bytes(struct bytes *rest, struct bytes *taken)
{
    int64_t length;
    if (!take_long(rest, &length) || length < 0 || (uint64_t)length > rest->length)
        return false;
    *taken = (struct bytes){rest->data, (size_t)length};
    *rest = (struct bytes){rest->data + length, rest->length - (size_t)length};
    return true;
}

/* The header is a map, which no codec compresses. A block with a negative count gives its size. */
static bool find_in_header(struct bytes rest, const char *wanted, struct bytes *value)
{
    int64_t count;
    int64_t block_size;
    while (take_long(&rest, &count) && count != 0 && (count > 0 || take_long(&rest, &block_size))) {
        for (; count != 0; count += count > 0 ? -1 : 1) {
            struct bytes key;
            if (!take_bytes(&rest, &key) || !take_bytes(&rest, value))
                return false;
            if (bytes_equal(key, bytes_of(wanted)))
                return true;
        }
    }
    return false;
}

static bool unwrap_data_file(struct arena *arena, struct file *file, struct bytes bytes,
                             struct error *error)
{
    size_t magic = strlen(DATA_FILE_MAGIC);
    struct bytes schema;
    if (!find_in_header((struct bytes){bytes.data + magic, bytes.length - magic}, "avro.schema",
                        &schema))
        return FAIL(error, "%s is an Avro data file, but its header %s", file->name,
                    bytes.length > MAX_SOURCE_SIZE ? "holds no schema within the limit of 16 MiB"
                                                   : "is cut short or holds no schema");
    file->content = (struct bytes){arena_copy(arena, schema.data, schema.length), schema.length};
    file->location = file->object = NULL;
    return true;
}

/* Telling a reply from a schema by a look at the text spares most operands a second parse. */
static bool may_be_reply(struct bytes bytes)
{
    return bytes.data && bytes.length <= MAX_SOURCE_SIZE &&
           (strlen(bytes.data) < bytes.length || strstr(bytes.data, "\"schema\"") ||
            strstr(bytes.data, "\"error_code\"") || strstr(bytes.data, "\"SchemaDefinition\"") ||
            strstr(bytes.data, "\"AVRO\""));
}

/* Where each kind of registry puts the schema's text and its format. */
static const struct wrapping {
    const char *schema, *format;
} wrappings[] = {
    {"schema", "schemaType"},           /* Confluent, and those that follow it */
    {"schema", "type"},                 /* Pulsar's schema files */
    {"data", "type"},                   /* Pulsar's replies */
    {"SchemaDefinition", "DataFormat"}, /* AWS Glue */
};

/* A schema has a "type" too, but not one in capitals. */
static const struct wrapping *wrapping_of(const struct node *root)
{
    const char *type = node_get_string(root, "type");
    bool is_format = type && *type && !type[strspn(type, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")];
    for (size_t i = 0; i < COUNT_OF(wrappings); i++)
        if (node_get_string(root, wrappings[i].schema) &&
            (text_equal(wrappings[i].format, "type") ? is_format : !node_get(root, "type")))
            return &wrappings[i];
    return NULL;
}

static const struct node *parse_reply(struct arena *arena, struct bytes bytes)
{
    struct error unused;
    const struct source *source =
        may_be_reply(bytes) ? source_parse(arena, "", "", bytes, &unused) : NULL;
    const struct node *root = source && !source->is_guessed ? source->root : NULL;
    if (!root)
        return NULL;
    bool is_reply = wrapping_of(root) || (!node_get(root, "type") && node_get(root, "error_code"));
    return is_reply ? root : NULL;
}

bool is_registry_reply(struct bytes bytes)
{
    struct arena scratch = {0};
    bool is_reply = parse_reply(&scratch, bytes) != NULL;
    arena_free(&scratch);
    return is_reply;
}

/* The reply does not say which registry it came from. */
static const char *address_of_reply(struct arena *arena, const struct node *reply)
{
    const char *subject = node_get_string(reply, "subject");
    int32_t version;
    return address_of_version(arena, "https://REGISTRY", subject ? subject : "SUBJECT",
                              node_int(node_get(reply, "version"), &version) ? version
                                                                             : LATEST_VERSION);
}

static bool unwrap_reply(struct arena *arena, struct file *file, const struct node *reply,
                         struct error *error)
{
    const struct wrapping *wrapping = wrapping_of(reply);
    if (!wrapping) {
        const char *message = node_get_string(reply, "message");
        error_set(error, "%s is a schema registry's error reply, not a schema: %s (error_code %s)",
                  file->name, message ? text_clip(arena, message) : "no message",
                  node_preview(arena, node_get(reply, "error_code")));
        return FAIL_HELP(error, "check the subject's name; a schema that is not yet registered has "
                                "no old version, so run `avrolint lint` on it");
    }
    const struct node *schema = node_get(reply, wrapping->schema);
    const struct node *references = node_get(reply, "references");
    const char *format = node_get_string(reply, wrapping->format);
    if (format && !text_equal(format, "AVRO"))
        return FAIL(error, "%s is a schema registry's reply whose %s is %s, not AVRO", file->name,
                    wrapping->format, text_clip(arena, format));
    file->content = (struct bytes){schema->text, schema->length};
    file->subject = node_get_string(reply, "subject");
    if (node_is(references, NODE_ARRAY) && references->first)
        file->complete_at = address_of_reply(arena, reply);
    file->location = file->object = NULL;
    return true;
}

bool file_unwrap(struct arena *arena, struct file *file, struct bytes bytes, struct error *error)
{
    if (bytes.data && text_starts_with(bytes.data, DATA_FILE_MAGIC))
        return unwrap_data_file(arena, file, bytes, error);
    if (bytes.length > MAX_SOURCE_SIZE)
        return source_parse(arena, file->name, file->path, bytes, error) != NULL;

    file->content = bytes;
    const struct node *reply = parse_reply(arena, bytes);
    return !reply || unwrap_reply(arena, file, reply, error);
}
