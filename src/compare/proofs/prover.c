/* Makes the values that prove a break, in Avro's JSON and binary encodings at once. */
#include "compare/proofs/proofs.h"

#include "schema/describe.h"

#include <avro.h>
#include <jansson.h>

/* ---- Avro's binary encoding, by avro-c. A container is just its parts in a row, so avro-c is only
 * ever handed one primitive at a time, and never builds the large or recursive values that crash
 * it. */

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

/* Also for an int, a count, a branch or a symbol. */
static void binary_long(struct buffer *out, int64_t number)
{
    avro_value_t value;
    write_value(out, avro_generic_long_new(&value, number), &value);
}

/* Also for a string. */
static void binary_bytes(struct buffer *out, struct bytes bytes)
{
    binary_long(out, (int64_t)bytes.length);
    buffer_append(out, bytes.data, bytes.length);
}

/* A data file that holds one value. avro-c's own file writer would drop the defaults, and fails on
 * a schema past 64 KB. */
static struct bytes binary_container(struct arena *arena, struct bytes schema, struct bytes value)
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

/* ---- How small a value of each type can be. */

/* A size counts values, and a fixed's bytes. No value is made that is larger or deeper. */
enum {
    LARGEST_VALUE = 250000,
    TOO_LARGE = LARGEST_VALUE + 1,
    DEEPEST_VALUE = 256
};

static size_t saturate(size_t size)
{
    return size < TOO_LARGE ? size : TOO_LARGE;
}

static size_t smallest_size(const struct table *sizes, const struct type *type);

/* The index of the union's branch that has the smallest value. */
static size_t smallest_branch(const struct table *sizes, const struct type *type)
{
    size_t best = 0;
    size_t least = TOO_LARGE;
    for (size_t i = 0; i < type->branches.count && least > 0; i++) {
        const struct type *branch = type->branches.items[i];
        size_t size = branch->kind == TYPE_NULL ? 0 : smallest_size(sizes, branch);
        if (size < least) {
            best = i;
            least = size;
        }
    }
    return best;
}

/* More than LARGEST_VALUE if the type has no value within the limits, or none at all. */
static size_t smallest_size(const struct table *sizes, const struct type *type)
{
    type = type_resolve(type);
    switch (type->kind) {
    case TYPE_RECORD:
        return *(const size_t *)table_get_pair(sizes, type, NULL);
    case TYPE_UNION:
        return type->branches.count > 0
                   ? smallest_size(sizes, type->branches.items[smallest_branch(sizes, type)])
                   : TOO_LARGE;
    case TYPE_FIXED:
        return saturate(1 + (size_t)type->definition->size);
    case TYPE_ENUM:
        return type->definition->symbols.count > 0 ? 1 : TOO_LARGE;
    default:
        return type_is_unknown(type) ? TOO_LARGE : 1;
    }
}

/* How small a value of each record can be. A least fixed point: each round finds the values that
 * are one level deeper, at least. Going back and forth settles a chain at once, whichever end it is
 * written from. */
static struct table sizes_measure(struct arena *arena, const struct type *root)
{
    struct table sizes = {0};
    type_list types = reachable_types(arena, root);
    FOR_EACH (const struct type *type, types)
        *TABLE_ENSURE_PAIR(arena, &sizes, type, NULL, size_t) = TOO_LARGE;
    bool has_shrunk = true;
    for (size_t round = 0; has_shrunk && round < DEEPEST_VALUE; round++) {
        has_shrunk = false;
        for (size_t i = 0; i < types.count; i++) {
            const struct type *type = types.items[round % 2 ? i : types.count - 1 - i];
            size_t size = 1;
            FOR_EACH (const struct field *field, type->definition->fields)
                size = saturate(size + smallest_size(&sizes, field->type));
            size_t *known = table_get_pair(&sizes, type, NULL);
            has_shrunk |= size < *known;
            *known = size;
        }
    }
    return sizes;
}

/* ---- Values of the primitive types and of fixed. */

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

/* Appends a value that is valid for the logical type too, and returns it as new JSON. It is the
 * emptiest such value, or else a lifelike one. */
static json_t *make_scalar(struct buffer *binary, const struct type *type, bool is_lifelike)
{
    int64_t number = 0;
    if (is_lifelike && type->kind <= TYPE_LONG)
        number = type->logical.type ? sample_stored(type->logical.type) : 1;
    double real = is_lifelike ? 1.5 : 0.0;
    avro_value_t value;
    switch (type->kind) {
    case TYPE_NULL:
        return json_null();
    case TYPE_BOOLEAN:
        write_value(binary, avro_generic_boolean_new(&value, is_lifelike), &value);
        return json_boolean(is_lifelike);
    case TYPE_INT:
    case TYPE_LONG:
        binary_long(binary, number);
        return json_integer(number);
    case TYPE_FLOAT:
        write_value(binary, avro_generic_float_new(&value, (float)real), &value);
        return json_real(real);
    case TYPE_DOUBLE:
        write_value(binary, avro_generic_double_new(&value, real), &value);
        return json_real(real);
    default:
        break;
    }
    struct bytes bytes = sample_bytes(binary->arena, type, is_lifelike);
    if (type->kind != TYPE_FIXED)
        binary_long(binary, (int64_t)bytes.length);
    buffer_append(binary, bytes.data, bytes.length);
    return json_stringn_nocheck(bytes.data, bytes.length);
}

/* ---- Values of any type. */

/* Past these limits, an example takes each type's smallest value. */
enum {
    SHOWN_DEPTH = 12,
    SHOWN_SIZE = 600
};

/* The records that the value being made is inside of. */
struct nesting {
    const struct type *record;
    const struct nesting *outer;
};

struct maker {
    const struct table *sizes;
    struct buffer binary;
    VECTOR(const struct trail *) way; /* the steps still to take, the next one last */
    bool is_for_show;
    const struct nesting *nesting;
    size_t size, depth;
    bool is_past_limit; /* what is made from then on is only there to be released */
};

static json_t *make(struct maker *maker, const struct type *type, bool is_on_way);

static bool is_worth_showing(const struct maker *maker, const struct type *type)
{
    for (const struct nesting *each = maker->nesting; each; each = each->outer)
        if (each->record == type_resolve(type))
            return false;
    return maker->is_for_show && maker->depth < SHOWN_DEPTH && type->kind != TYPE_NULL &&
           maker->size + smallest_size(maker->sizes, type) < SHOWN_SIZE;
}

static json_t *make_union(struct maker *maker, const struct type *type, const struct trail *step)
{
    size_t index = 0;
    while (maker->is_for_show && index < type->branches.count &&
           !is_worth_showing(maker, type->branches.items[index]))
        index++;
    if (!maker->is_for_show || index == type->branches.count)
        index = step ? step->index : smallest_branch(maker->sizes, type);
    const struct type *branch = type->branches.items[index];
    binary_long(&maker->binary, (int64_t)index);
    json_t *value = make(maker, branch, step != NULL);
    return branch->kind == TYPE_NULL ? value : json_pack("{so}", type_key(branch), value);
}

static json_t *make_collection(struct maker *maker, const struct type *type,
                               const struct trail *step)
{
    json_t *item = NULL;
    if (step || is_worth_showing(maker, type->items)) {
        binary_long(&maker->binary, 1);
        if (type->kind == TYPE_MAP)
            binary_bytes(&maker->binary, bytes_of("key"));
        item = make(maker, type->items, step != NULL);
    }
    binary_long(&maker->binary, 0);
    return type->kind == TYPE_MAP ? json_pack("{so*}", "key", item) : json_pack("[o*]", item);
}

static json_t *make_record(struct maker *maker, const struct type *type, const struct trail *step)
{
    struct nesting nesting = {type, maker->nesting};
    maker->nesting = maker->is_for_show ? &nesting : NULL;
    json_t *record = json_object();
    FOR_EACH (const struct field *field, type->definition->fields)
        if (!maker->is_past_limit)
            json_object_set_new_nocheck(record, field->name,
                                        make(maker, field->type, step && step->field == field));
    maker->nesting = nesting.outer;
    return record;
}

static json_t *make_enum(struct maker *maker, const struct type *type, const struct trail *step)
{
    const string_list *symbols = &type->definition->symbols;
    size_t index = step ? step->index : 0;
    /* An enum's default is usually UNKNOWN, which makes a poor example. */
    if (maker->is_for_show && symbols->count > 1 &&
        text_equal(symbols->items[0], node_string(type->definition->enum_default)))
        index = 1;
    binary_long(&maker->binary, (int64_t)index);
    return json_text(symbols->items[index]);
}

static json_t *make(struct maker *maker, const struct type *type, bool is_on_way)
{
    type = type_resolve(type);
    const struct trail *step =
        is_on_way && maker->way.count > 0 ? maker->way.items[--maker->way.count] : NULL;
    maker->is_past_limit |=
        maker->depth == DEEPEST_VALUE || maker->size > LARGEST_VALUE ||
        (!step && smallest_size(maker->sizes, type) > LARGEST_VALUE - maker->size);
    if (maker->is_past_limit)
        return json_null();
    maker->size += type->kind == TYPE_FIXED ? 1 + (size_t)type->definition->size : 1;
    maker->depth++;
    json_t *value;
    if (type->kind == TYPE_UNION)
        value = make_union(maker, type, step);
    else if (type->items)
        value = make_collection(maker, type, step);
    else if (type->kind == TYPE_RECORD)
        value = make_record(maker, type, step);
    else if (type->kind == TYPE_ENUM)
        value = make_enum(maker, type, step);
    else
        value = make_scalar(&maker->binary, type, maker->is_for_show);
    maker->depth--;
    return value;
}

/* The value as JSON; NULL if there is none within the limits. */
static const char *make_root(struct maker *maker, const struct type *root)
{
    struct buffer text = {.arena = maker->binary.arena};
    json_t *json = make(maker, root, true);
    if (maker->is_past_limit) {
        json_decref(json);
        return NULL;
    }
    json_emit(&text, json, maker->is_for_show ? JSON_INDENT(2) : 0);
    return buffer_text(&text);
}

const char *value_for_show(struct arena *arena, const struct type *root)
{
    struct table sizes = sizes_measure(arena, root);
    struct maker maker = {.sizes = &sizes, .binary = {.arena = arena}, .is_for_show = true};
    return make_root(&maker, root);
}

/* ---- Proofs. */

/* Each file holds the whole schema, so a large schema with many breaks would fill a disk. */
enum {
    MOST_ATTEMPTS = 200,
    MOST_BYTES = 16 << 20
};

static const char NO_FAILURE[] =
    "Java's decoder does not fail on this, though what it reads may be wrong";
static const char HAS_HAD_SHARE[] = "this schema has had its share of 200 files or 16 MiB";

static bool has_had_share(struct writer_side *side)
{
    return side->attempts++ >= MOST_ATTEMPTS || side->bytes > MOST_BYTES;
}

static struct counterexample none(enum direction direction, const char *reason)
{
    return (struct counterexample){.direction = direction, .why_none = reason};
}

/* Proves with the smallest value that goes where the trail does. */
static struct counterexample follow(struct prover *prover, struct arena *arena,
                                    const struct trail *trail, enum direction direction)
{
    struct arena scratch = {0};
    struct writer_side *side = &prover->sides[direction];
    struct maker maker = {.sizes = &side->sizes, .binary = {.arena = &scratch}};
    for (; trail->parent; trail = trail->parent)
        PUSH(&scratch, &maker.way, trail);
    if (side->root != trail->type) {
        struct buffer schema = {.arena = prover->arena};
        side->root = trail->type;
        side->schema = schema_write_standalone(&schema, side->root) ? buffer_bytes(&schema)
                                                                    : (struct bytes){0};
        side->sizes = sizes_measure(prover->arena, side->root);
    }
    const char *json = side->schema.length > 0 ? make_root(&maker, side->root) : NULL;
    struct counterexample example = {direction, .value = arena_strdup(arena, json)};
    if (side->schema.length == 0) {
        example.why_none = "the writer's schema is incomplete, or too deep to stand in one file";
    } else if (json) {
        example.data = binary_container(arena, side->schema, buffer_bytes(&maker.binary));
        side->bytes += scratch.total + example.data.length;
    } else {
        example.why_none = "no record reaches this place, or the smallest that does is huge";
        side->bytes += LARGEST_VALUE;
    }
    arena_free(&scratch);
    return example;
}

struct counterexample prove(struct prover *prover, struct arena *arena, const struct change *change,
                            enum direction direction)
{
    if (has_had_share(&prover->sides[direction]))
        return none(direction, HAS_HAD_SHARE);
    if (!change->trails[direction])
        return none(direction, "one of the types is defined elsewhere, so its values are unknown");
    const struct trail *trail = change_witness(prover->comparison, change, direction);
    if (trail)
        return follow(prover, arena, trail, direction);
    if (change->kind == CHANGE_NAME && type_is(change->new_type, TYPE_RECORD))
        return none(
            direction,
            "Java's generic decoder ignores the names of records, and reads the data all the same");
    return none(direction, NO_FAILURE);
}

struct counterexample prove_mismatch(struct prover *prover, struct arena *arena,
                                     const struct mismatch *mismatch, enum direction direction)
{
    if (mismatch->kind >= MISMATCH_RECORD)
        return none(direction, NO_FAILURE);
    if (has_had_share(&prover->sides[direction]))
        return none(direction, HAS_HAD_SHARE);
    return follow(prover, arena, mismatch->example ? mismatch->example : mismatch->trail,
                  direction);
}
