/* A record's fields. */
#include "schema/parse.h"

static void check_order(const struct scope *scope, const struct node *order)
{
    const char *word = node_string(order);
    if (word && (text_equal_caseless(word, "ascending") ||
                 text_equal_caseless(word, "descending") || text_equal_caseless(word, "ignore")))
        return;
    reject(scope, order, "%s is not a sort order", node_preview(scope->arena, order))->help =
        "write \"ascending\", \"descending\" or \"ignore\", or remove \"order\"";
}

static void add_field(const struct scope *scope, struct definition *record, struct field *field)
{
    void **earlier = table_slot(scope->arena, &record->members, field->name);
    if (*earlier) {
        struct problem *problem = reject(scope, field->name_json, "the field %s is repeated",
                                         node_preview(scope->arena, field->name_json));
        problem->earlier = ((const struct field *)*earlier)->name_json->span;
        problem->help = "rename or remove one of the two";
        return;
    }
    *earlier = field;
    field->position = record->fields.count;
    PUSH(scope->arena, &record->fields, field);
    if (!node_get(field->json, "default"))
        PUSH(scope->arena, &record->required, field);
}

static void parse_attributes(const struct scope *scope, struct field *field)
{
    const struct node *json = field->json;
    field->type = parse_type(scope, require(scope, json, "this field", "type", NODE_NULL,
                                            "\"string\", or another type"));
    field->default_json = node_get(json, "default");

    const struct node *order = node_get(json, "order");
    if (order)
        check_order(scope, order);

    node_list aliases = parse_aliases(scope, json);
    for (size_t i = 0; i < aliases.count; i++)
        PUSH(scope->arena, &field->aliases, aliases.items[i]->text);
}

/* False if it is too broken to count as a field. */
static bool parse_field(const struct scope *outer, struct type *record, const struct node *json)
{
    if (json->kind != NODE_OBJECT) {
        reject(outer, json, "a field must be an object, not %s", node_kind_name(json))->help =
            "write it like {\"name\": \"amount\", \"type\": \"long\"}";
        return false;
    }
    const struct node *name =
        require(outer, json, "this field", "name", NODE_STRING, "\"myField\"");
    struct field *field = NEW(outer->arena, struct field);
    *field = (struct field){.name = name ? name->text : "",
                            .json = json,
                            .name_json = name ? name : json,
                            .record = record};
    struct scope scope = *outer;
    scope.field = field;
    if (name) {
        check_name(&scope, name, "a field's name");
        add_field(&scope, record->definition, field);
    }
    PUSH(scope.arena, &scope.schema->fields, field);
    parse_attributes(&scope, field);
    return name != NULL;
}

void parse_fields(const struct scope *scope, struct type *record)
{
    parse_field_list(scope, record,
                     require(scope, record->json, "this record", "fields", NODE_ARRAY,
                             "[{\"name\": \"value\", \"type\": \"string\"}]"));
}

void parse_field_list(const struct scope *scope, struct type *record, const struct node *fields)
{
    record->definition->is_damaged |= !fields;
    if (!fields || !fields->first)
        return;
    record->definition->members = table_for(scope->arena, fields->length);
    FOR_EACH_CHILD (json, fields)
        record->definition->is_damaged |= !parse_field(scope, record, json);
}
