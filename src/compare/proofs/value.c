#include "compare/proofs/proofs.h"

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
    const struct sizes *sizes;
    struct buffer binary;
    VECTOR(const struct trail *) way; /* the steps still to take, the next one last */
    bool is_for_show;
    const struct nesting *nesting;
    size_t size, depth;
};

static json_t *make(struct maker *maker, const struct type *type, bool is_on_way);

static const struct trail *next_step(struct maker *maker, bool is_on_way)
{
    return is_on_way && maker->way.count > 0 ? maker->way.items[--maker->way.count] : NULL;
}

static bool is_worth_showing(const struct maker *maker, const struct type *type)
{
    for (const struct nesting *each = maker->nesting; each; each = each->outer)
        if (each->record == type_resolve(type))
            return false;
    return maker->is_for_show && maker->depth < SHOWN_DEPTH && type->kind != TYPE_NULL &&
           maker->size + smallest_size(maker->sizes, type) < SHOWN_SIZE;
}

static json_t *wrap(const char *key, json_t *value)
{
    json_t *object = value ? json_object() : NULL;
    if (object)
        json_object_set_new_nocheck(object, key, value);
    return object;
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
    return branch->kind == TYPE_NULL ? value : wrap(type_key(branch), value);
}

static json_t *make_collection(struct maker *maker, const struct type *type,
                               const struct trail *step)
{
    json_t *collection = NULL;
    if (step || is_worth_showing(maker, type->items)) {
        binary_long(&maker->binary, 1);
        if (type->kind == TYPE_MAP)
            binary_bytes(&maker->binary, bytes_of("key"));
        json_t *item = make(maker, type->items, step != NULL);
        collection = type->kind == TYPE_MAP || !item ? wrap("key", item) : json_pack("[o]", item);
    } else {
        collection = type->kind == TYPE_MAP ? json_object() : json_array();
    }
    binary_long(&maker->binary, 0);
    return collection;
}

static json_t *make_record(struct maker *maker, const struct type *type, const struct trail *step)
{
    struct nesting nesting = {type, maker->nesting};
    maker->nesting = maker->is_for_show ? &nesting : NULL;
    json_t *record = json_object();
    for (size_t i = 0; record && i < type->definition->fields.count; i++) {
        const struct field *field = type->definition->fields.items[i];
        json_t *value = make(maker, field->type, step && step->field == field);
        if (json_object_set_new_nocheck(record, field->name, value) != 0) {
            json_decref(record);
            record = NULL;
        }
    }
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

static json_t *make_of_kind(struct maker *maker, const struct type *type, const struct trail *step)
{
    switch (type->kind) {
    case TYPE_UNION:
        return make_union(maker, type, step);
    case TYPE_ARRAY:
    case TYPE_MAP:
        return make_collection(maker, type, step);
    case TYPE_RECORD:
        return make_record(maker, type, step);
    case TYPE_ENUM:
        return make_enum(maker, type, step);
    default:
        return scalar_make(&maker->binary, type, maker->is_for_show);
    }
}

/* NULL past a limit. */
static json_t *make(struct maker *maker, const struct type *type, bool is_on_way)
{
    type = type_resolve(type);
    const struct trail *step = next_step(maker, is_on_way);
    if (maker->depth == DEEPEST_VALUE || maker->size > LARGEST_VALUE ||
        (!step && smallest_size(maker->sizes, type) > LARGEST_VALUE - maker->size))
        return NULL;
    maker->size += type->kind == TYPE_FIXED ? 1 + (size_t)type->definition->size : 1;
    maker->depth++;
    json_t *value = make_of_kind(maker, type, step);
    maker->depth--;
    return value;
}

static bool finish(struct maker *maker, json_t *json, struct value *value)
{
    if (!json)
        return false;
    struct buffer text = {.arena = maker->binary.arena};
    json_emit(&text, json, maker->is_for_show ? JSON_INDENT(2) : 0);
    *value = (struct value){buffer_text(&text), buffer_bytes(&maker->binary)};
    return true;
}

bool value_along(struct arena *arena, const struct sizes *sizes, const struct trail *trail,
                 struct value *value)
{
    struct maker maker = {.sizes = sizes, .binary = {.arena = arena}};
    for (; trail->parent; trail = trail->parent)
        PUSH(arena, &maker.way, trail);
    return finish(&maker, make(&maker, trail->type, true), value);
}

bool value_for_show(struct arena *arena, const struct type *root, struct value *value)
{
    struct sizes sizes = sizes_measure(arena, root);
    struct maker maker = {.sizes = &sizes, .binary = {.arena = arena}, .is_for_show = true};
    return finish(&maker, make(&maker, root, false), value);
}
