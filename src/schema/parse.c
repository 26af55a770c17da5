#include "schema/parse.h"

struct problem *reject(const struct scope *scope, const struct node *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct problem *problem =
        source_vadd_problem(scope->schema->source, PROBLEM_SCHEMA, json->span, format, arguments);
    va_end(arguments);
    problem->field = scope->field;
    return problem;
}

static void reject_missing(const struct scope *scope, const struct node *object, const char *owner,
                           const char *key, const char *example)
{
    const struct node *name = node_get(object, "name");
    const struct node *misspelled = NULL;
    FOR_EACH_MEMBER (member, object)
        if (is_near_miss(member->key->text, key))
            misspelled = member->key;

    const struct node *place = misspelled ? misspelled : name ? name : object;
    reject(scope, place, "%s has no \"%s\"", owner, key)->help =
        misspelled ? arena_printf(scope->arena, "write \"%s\"", key)
                   : arena_printf(scope->arena, "add \"%s\": %s", key, example);
}

const struct node *require(const struct scope *scope, const struct node *object, const char *owner,
                           const char *key, enum node_kind kind, const char *example)
{
    const struct node *value = node_get(object, key);
    if (!value) {
        reject_missing(scope, object, owner, key, example);
    } else if (kind != NODE_NULL && value->kind != kind) {
        reject(scope, value, "\"%s\" must be %s, not %s", key,
               kind == NODE_INTEGER ? "a whole number"
                                    : node_kind_name(&(struct node){.kind = kind}),
               node_preview(scope->arena, value))
            ->help = arena_printf(scope->arena, "write it like \"%s\": %s", key, example);
        return NULL;
    }
    return value;
}

void check_name(const struct scope *scope, const struct node *json, const char *what)
{
    const char *flaw = name_flaw(scope->arena, (struct bytes){json->text, json->length});
    if (flaw)
        reject(scope, json, "%s %s: %s", what, flaw, node_preview(scope->arena, json))->help =
            arena_printf(scope->arena, "use letters, digits and `_`, as in \"%s\"",
                         text_clip(scope->arena, name_repair(scope->arena, json->text)));
}

node_list parse_aliases(const struct scope *scope, const struct node *object)
{
    node_list aliases = {0};
    const struct node *list = node_get(object, "aliases");
    if (!list || !require(scope, object, "", "aliases", NODE_ARRAY, "[\"formerName\"]"))
        return aliases;
    FOR_EACH_CHILD (alias, list) {
        if (alias->kind == NODE_STRING)
            PUSH(scope->arena, &aliases, alias);
        else
            reject(scope, alias, "an alias must be a string, not %s", node_kind_name(alias))->help =
                "write the former name in quotes";
    }
    return aliases;
}

/* TYPE_REFERENCE for a word that is none of the kinds up to `last`. */
static enum type_kind kind_named(const struct node *word, enum type_kind last)
{
    for (enum type_kind kind = TYPE_NULL; kind <= last; kind++)
        if (text_equal(word->text, kind_name(kind)) && word->length == strlen(word->text))
            return kind;
    return last > TYPE_RECORD && text_equal(word->text, "error") ? TYPE_RECORD : TYPE_REFERENCE;
}

static void parse_reference(const struct scope *scope, struct type *type, const struct node *word)
{
    struct schema *schema = scope->schema;
    if (word->length != strlen(word->text))
        check_name(scope, word, "a type's name");
    type->name = name_qualify(scope->arena, word->text, scope->space);
    if (*word->text == '.')
        type->name.full = word->text; /* Java takes the leading dot literally here. */

    /* Only a definition that is already complete can be found in the null namespace. */
    type->target = table_get(&schema->by_name, type->name.full);
    if (!type->target && schema->source->language != LANGUAGE_IDL)
        type->target = table_get(&schema->by_name, word->text);
    PUSH(scope->arena, &schema->references, type);
}

static void parse_union(const struct scope *scope, struct type *type)
{
    struct table by_key = table_for(scope->arena, type->json->length);
    FOR_EACH_CHILD (json, type->json) {
        const struct type *branch = parse_type(scope, json);
        if (branch->kind == TYPE_UNION) {
            reject(scope, json, "a union cannot hold another union")->help =
                "remove the inner [ ], and list all the branches in one union";
            type->kind = TYPE_INVALID;
            continue;
        }
        void **earlier = table_slot(scope->arena, &by_key, type_key(branch));
        if (*earlier && branch->kind != TYPE_INVALID) {
            struct problem *problem = reject(scope, json, "this union has two `%s` branches",
                                             text_clip(scope->arena, type_key(branch)));
            problem->earlier = ((const struct node *)*earlier)->span;
            problem->help = "remove one, or wrap each in a record with a name of its own";
            continue;
        }
        *earlier = (void *)json;
        PUSH(scope->arena, &type->branches, branch);
    }
    if (type->kind == TYPE_INVALID)
        type->branches.count = 0;
}

static void parse_container(const struct scope *scope, struct type *type)
{
    bool is_array = type->kind == TYPE_ARRAY;
    const struct node *items = require(scope, type->json, is_array ? "this array" : "this map",
                                       is_array ? "items" : "values", NODE_NULL, "\"string\"");
    if (items)
        type->items = parse_type(scope, items);
    else
        type->kind = TYPE_INVALID;
}

static const char *example_type(const struct scope *scope, const struct node *json)
{
    if (node_get(json, "fields"))
        return "\"record\"";
    if (node_get(json, "symbols"))
        return "\"enum\"";
    if (node_get(json, "items"))
        return "\"array\"";
    return scope->field ? "\"string\", or another type" : "\"record\"";
}

static void reject_typeless(const struct scope *scope, const struct node *json)
{
    const struct node *inner = node_get(json, "type");
    if (json->length == 0)
        reject(scope, json, "the type is still to be filled in")->help =
            "replace {} with a type, such as {\"type\": \"record\", \"name\": \"Payload\", "
            "\"fields\": [{\"name\": \"value\", \"type\": \"string\"}]}";
    else if (!inner && !scope->field && node_get(json, "protocol"))
        reject(scope, node_get(json, "protocol"),
               "this is an Avro protocol (.avpr), not a schema (.avsc)")
            ->help = "give the file a name that ends in .avpr";
    else if (inner && !inner->text)
        reject(scope, inner, "a type's \"type\" must be a name, not %s", node_kind_name(inner))
            ->help = "this is wrapped once too often: remove the {\"type\": … } around it";
    else
        require(scope, json, scope->field ? "this type" : "the schema", "type", NODE_STRING,
                example_type(scope, json));
}

/* Java copies the attributes of records, arrays and maps, and has no way to copy such a number. */
static void reject_huge_numbers(const struct scope *scope, const struct node *value)
{
    int64_t number;
    if (value->kind == NODE_INTEGER && !node_long(value, &number))
        reject(scope, value, "Avro Java fails on a number past 64 bits in this attribute")->help =
            "write it in quotes";
    FOR_EACH_MEMBER (child, value)
        reject_huge_numbers(scope, child);
}

static void check_own_attributes(const struct scope *scope, const struct type *type)
{
    if (type->kind == TYPE_RECORD || type->items)
        FOR_EACH_MEMBER (member, type->json)
            if (member->kind != NODE_STRING &&
                !text_is_among(member->key->text, reserved_type_keys))
                reject_huge_numbers(scope, member);
}

static void parse_object(const struct scope *scope, struct type *type)
{
    const struct node *word = node_get(type->json, "type");
    if (!node_is(word, NODE_STRING)) {
        reject_typeless(scope, type->json);
        return;
    }
    type->kind = kind_named(word, TYPE_MAP);
    PUSH(scope->arena, &scope->schema->spelled_out, type);
    if (type->kind == TYPE_REFERENCE)
        parse_reference(scope, type, word);
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_MAP)
        parse_container(scope, type);
    else if (type->kind >= TYPE_RECORD)
        parse_definition(scope, type);
    check_own_attributes(scope, type);
    type->logical = logical_apply(scope->arena, type, node_get_string(type->json, "logicalType"),
                                  type->json, NULL);
}

const struct type *parse_type(const struct scope *scope, const struct node *json)
{
    struct type *type = NEW(scope->arena, struct type);
    type->kind = TYPE_INVALID;
    type->json = json;
    type->schema = scope->schema;
    type->parent = scope->field;
    if (node_is(json, NODE_STRING)) {
        type->kind = kind_named(json, TYPE_STRING);
        if (type->kind == TYPE_REFERENCE)
            parse_reference(scope, type, json);
    } else if (node_is(json, NODE_ARRAY)) {
        type->kind = TYPE_UNION;
        parse_union(scope, type);
    } else if (node_is(json, NODE_OBJECT)) {
        parse_object(scope, type);
    } else if (json) {
        reject(scope, json, "`%s` is not a type", node_preview(scope->arena, json))->help =
            json->kind == NODE_NULL ? "write \"null\", in quotes"
                                    : "write a type's name in quotes, such as \"string\"";
    }
    return type;
}

/* IDL's declarations may come in any order, so only a record's use of itself is early. */
static bool counts_as_early(const struct type *reference)
{
    if (reference->schema->source->language != LANGUAGE_IDL)
        return true;
    return reference->parent && reference->parent->record == reference->target;
}

static void bind_early_references(struct schema *schema)
{
    for (size_t i = 0; i < schema->references.count; i++) {
        struct type *reference = schema->references.items[i];
        if (reference->target)
            continue;
        reference->target = table_get(&schema->by_name, reference->name.full);
        reference->is_early = reference->target && counts_as_early(reference);
        if (!reference->target)
            PUSH(schema->source->arena, &schema->foreign, reference);
    }
}

const struct type *schema_parse_extra(struct schema *schema, const struct node *json)
{
    struct scope scope = {.schema = schema, .arena = schema->source->arena, .space = ""};
    return parse_type(&scope, json);
}

struct schema *schema_parse(struct source *source)
{
    struct schema *schema = NEW(source->arena, struct schema);
    schema->source = source;
    struct scope scope = {.schema = schema, .arena = source->arena, .space = ""};
    schema->root = source->language == LANGUAGE_JSON ? parse_type(&scope, source->root)
                                                     : parse_protocol(&scope, source->root);
    bind_early_references(schema);
    return schema;
}
