/* The defaults that Avro Java accepts and other clients do not. */
#include "compare/clients/clients.h"

/* What avsc takes a JavaScript number to hold exactly. */
static const int64_t LARGEST_SAFE_LONG = 9007199254740990;

struct search {
    struct arena *arena;
    const struct field *field;
    client_set listed;
    sighting_list found;
};

static void sight(struct search *search, enum hazard hazard, const struct node *value)
{
    client_set clients = clients_hurt_by(search->listed, hazard);
    FOR_EACH_AT (struct sighting *earlier, search->found) {
        if (earlier->at == value) /* One value gives one finding. */
            earlier->clients |= clients;
        if (earlier->at == value || earlier->hazard == hazard)
            return;
    }
    if (clients)
        PUSH(search->arena, &search->found,
             (struct sighting){.hazard = hazard,
                               .clients = clients,
                               .schema = search->field->record->schema,
                               .at = value,
                               .field = search->field});
}

bool default_fits(const struct field *field, const struct type *type, const struct node *value)
{
    struct field retyped = *field;
    retyped.type = type;
    return value && !default_is_rejected(default_judge(&retyped, value).flaw);
}

static void search_bytes(struct search *search, const struct type *type, const struct node *value)
{
    size_t count = 0;
    for (const char *at = value->text; at < value->text + value->length; count++)
        if (utf8_next(&at) > UINT8_MAX)
            sight(search, HAZARD_DEFAULT_NOT_BYTES, value);
    if (type->kind == TYPE_FIXED && count != (size_t)type->definition->size)
        sight(search, HAZARD_DEFAULT_WRONG_LENGTH, value);
}

static void search_scalar(struct search *search, const struct type *type, const struct node *value)
{
    int64_t number;
    if (type->kind == TYPE_BYTES || type->kind == TYPE_FIXED) {
        search_bytes(search, type, value);
    } else if (type->kind == TYPE_ENUM && !enum_symbol(type, value->text)) {
        sight(search, HAZARD_DEFAULT_NOT_A_SYMBOL, value);
    } else if (type->kind == TYPE_LONG && node_long(value, &number) &&
               (number > LARGEST_SAFE_LONG || number < -LARGEST_SAFE_LONG)) {
        sight(search, HAZARD_DEFAULT_HUGE_LONG, value);
    } else if (type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE) {
        if (value->kind == NODE_STRING)
            sight(search, HAZARD_DEFAULT_QUOTED_NUMBER, value);
        if (value->kind != NODE_REAL && type == search->field->type && !type->json->text)
            sight(search, HAZARD_DEFAULT_NOT_REAL, value);
    }
}

/* Java accepts the value for that type. These clients try only the first branch of a union. */
static void search_value(struct search *search, const struct type *type, const struct node *value)
{
    type = type_resolve(type);
    if (type_is_unknown(type))
        return;
    if (type->kind == TYPE_UNION) {
        if (default_fits(search->field, type->branches.items[0], value))
            search_value(search, type->branches.items[0], value);
        else
            sight(search, HAZARD_DEFAULT_LATER_BRANCH, value);
    } else if (value->text) {
        search_scalar(search, type, value);
    } else {
        FOR_EACH_MEMBER (child, value) {
            const struct field *field = type->items ? NULL : record_field(type, child->key->text);
            if (field || type->items)
                search_value(search, field ? field->type : type->items, child);
        }
    }
}

sighting_list default_hazards(struct arena *arena, const struct field *field,
                              const struct node *value, client_set listed)
{
    struct search search = {.arena = arena, .field = field, .listed = listed};
    if (default_fits(field, field->type, value))
        search_value(&search, field->type, value);
    return search.found;
}
