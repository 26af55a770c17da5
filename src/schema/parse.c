/* Builds the model from JSON, and notes each thing that Avro Java would reject. */
#include "schema/schema.h"

#include "syntax/idl/idl.h"

/* Where in a schema the parser is. */
struct scope {
    struct schema *schema;
    struct arena *arena;
    const struct field *field;
    const char *space;
    const struct node *space_json;
};

static const struct type *parse_type(const struct scope *scope, const struct node *json);

PRINTF_LIKE(3, 4)
static struct problem *reject(const struct scope *scope, const struct node *json,
                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct problem *problem =
        source_vadd_problem(scope->schema->source, PROBLEM_SCHEMA, json->span, format, arguments);
    va_end(arguments);
    problem->field = scope->field;
    return problem;
}

/* The member if it is there and of that kind (any, for NODE_NULL); else NULL. `example` is a value
 * to suggest. */
static inline const struct node *of_kind(const struct scope *scope, const struct node *member,
                                         enum node_kind kind, const char *example)
{
    if (!member || kind == NODE_NULL || member->kind == kind)
        return member;
    const char *key = member->key->text;
    reject(scope, member, "\"%s\" must be %s, not %s", key,
           kind == NODE_INTEGER ? "a whole number" : node_kind_name(&(struct node){.kind = kind}),
           node_preview(scope->arena, member))
        ->help = arena_printf(scope->arena, "write it like \"%s\": %s", key, example);
    return NULL;
}

static void reject_missing(const struct scope *scope, const struct node *object, const char *owner,
                           const char *key, const char *example)
{
    const struct node *name = node_get(object, "name");
    const struct node *misspelled = NULL;
    FOR_EACH_MEMBER (member, object)
        if (member->key && is_near_miss(member->key->text, key))
            misspelled = member->key;

    const struct node *place = misspelled ? misspelled : name ? name : object;
    reject(scope, place, "%s has no \"%s\"", owner, key)->help =
        misspelled ? arena_printf(scope->arena, "write \"%s\"", key)
                   : arena_printf(scope->arena, "add \"%s\": %s", key, example);
}

/* As of_kind, for a member that must be there. `owner` is "this record" or the like. */
static inline const struct node *require(const struct scope *scope, const struct node *object,
                                         const char *owner, const char *key, enum node_kind kind,
                                         const char *example)
{
    const struct node *member = node_get(object, key);
    if (!member)
        reject_missing(scope, object, owner, key, example);
    return of_kind(scope, member, kind, example);
}

static void reject_repeat(const struct scope *scope, const char *what, const struct node *name,
                          const struct node *earlier, const char *help)
{
    struct problem *problem =
        reject(scope, name, "the %s %s is repeated", what, node_preview(scope->arena, name));
    problem->earlier = earlier->span;
    problem->help = help;
}

static void check_name(const struct scope *scope, const struct node *json, const char *what)
{
    const char *flaw = name_flaw(scope->arena, node_bytes(json));
    if (flaw)
        reject(scope, json, "%s %s: %s", what, flaw, node_preview(scope->arena, json))->help =
            arena_printf(scope->arena, "use letters, digits and `_`, as in \"%s\"",
                         text_clip(scope->arena, name_repair(scope->arena, json->text)));
}

/* The valid entries of an object's "aliases". */
static node_list parse_aliases(const struct scope *scope, const struct node *object)
{
    node_list aliases = {0};
    const struct node *list =
        of_kind(scope, node_get(object, "aliases"), NODE_ARRAY, "[\"formerName\"]");
    FOR_EACH_CHILD (alias, list) {
        if (alias->kind == NODE_STRING)
            PUSH(scope->arena, &aliases, alias);
        else
            reject(scope, alias, "an alias must be a string, not %s", node_kind_name(alias))->help =
                "write the former name in quotes";
    }
    return aliases;
}

static bool is_idl(const struct scope *scope)
{
    return scope->schema->source->language == LANGUAGE_IDL;
}

/* TYPE_REFERENCE for a word that is none of the kinds up to `last`. */
static enum type_kind kind_named(struct bytes word, enum type_kind last)
{
    for (enum type_kind kind = TYPE_NULL; kind <= last; kind++)
        if (text_equal(word.data, kind_name(kind)) && word.length == strlen(word.data))
            return kind;
    return last > TYPE_RECORD && text_equal(word.data, "error") ? TYPE_RECORD : TYPE_REFERENCE;
}

static struct type *new_type(const struct scope *scope, enum type_kind kind,
                             const struct node *json)
{
    struct type *type = arena_reserve(scope->arena, sizeof *type);
    *type =
        (struct type){.kind = kind, .json = json, .schema = scope->schema, .parent = scope->field};
    return type;
}

/* ---- A record's fields. */

static void check_order(const struct scope *scope, const struct node *order)
{
    const char *word = node_string(order) ? order->text : "";
    if (order && !text_equal_caseless(word, "ascending") &&
        !text_equal_caseless(word, "descending") && !text_equal_caseless(word, "ignore"))
        reject(scope, order, "%s is not a sort order", node_preview(scope->arena, order))->help =
            "write \"ascending\", \"descending\" or \"ignore\", or remove \"order\"";
}

static void add_field(const struct scope *scope, struct definition *record, struct field *field)
{
    check_name(scope, field->name_json, "a field's name");
    const struct field *earlier = table_claim(scope->arena, &record->members, field->name, field);
    if (earlier) {
        reject_repeat(scope, "field", field->name_json, earlier->name_json,
                      "rename or remove one of the two");
        return;
    }
    field->position = record->fields.count;
    PUSH(scope->arena, &record->fields, field);
    if (!field->default_json)
        PUSH(scope->arena, &record->required, field);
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
    struct field *field = arena_reserve(outer->arena, sizeof *field);
    *field = (struct field){.name = name ? name->text : "",
                            .json = json,
                            .name_json = name ? name : json,
                            .default_json = node_get(json, "default"),
                            .record = record};
    struct scope scope = *outer;
    scope.field = field;
    if (name)
        add_field(&scope, record->definition, field);
    PUSH(scope.arena, &scope.schema->fields, field);
    field->type = parse_type(&scope, require(&scope, json, "this field", "type", NODE_NULL,
                                             "\"string\", or another type"));
    check_order(&scope, node_get(json, "order"));
    node_list aliases = parse_aliases(&scope, json);
    FOR_EACH (const struct node *alias, aliases)
        PUSH(scope.arena, &field->aliases, alias->text);
    return name != NULL;
}

/* `fields` is an array, or NULL if it is missing. */
static void parse_fields(const struct scope *scope, struct type *record, const struct node *fields)
{
    record->definition->is_damaged |= !fields;
    if (fields && fields->first)
        record->definition->members = table_for(scope->arena, fields->length);
    FOR_EACH_CHILD (json, fields)
        record->definition->is_damaged |= !parse_field(scope, record, json);
}

/* ---- The named types: records, enums and fixed. */

/* The largest array that Java can allocate. */
enum {
    LARGEST_FIXED = INT32_MAX - 8
};

/* Moves the scope into the namespace of a type or a protocol, and returns its name there. */
static struct name enter_namespace(struct scope *scope, const struct node *object,
                                   const struct node *name)
{
    struct arena *arena = scope->arena;
    const struct node *json = node_get(object, "namespace");
    struct name qualified =
        name_qualify(arena, name ? name->text : "", node_string(json) ? json->text : scope->space);
    if (name && qualified.simple != name->text)
        json = name;
    if (!node_is(json, NODE_STRING))
        return qualified;

    scope->space = qualified.space;
    scope->space_json = json;
    const char *flaw = json->length == strlen(json->text) ? namespace_flaw(arena, scope->space)
                                                          : "cannot hold U+0000";
    if (flaw)
        reject(scope, json, "a namespace %s: %s", flaw, node_preview(arena, json))->help =
            arena_printf(arena, "use letters, digits and `_` between the dots, as in \"%s\"",
                         text_clip(arena, namespace_repair(arena, scope->space)));
    return qualified;
}

/* Checks the part after the last dot. */
static void check_simple_name(const struct scope *scope, const struct node *json, const char *what)
{
    struct node simple = *json;
    simple.text = text_after_last(json->text, '.');
    simple.length -= (size_t)(simple.text - json->text);
    check_name(scope, &simple, what);
}

static void check_type_name(const struct scope *scope, const struct node *json, struct name name,
                            const char *what)
{
    check_simple_name(scope, json, what);
    /* Java's list of the names that IDL forbids misspells this one. */
    if (is_idl(scope) && type_keyword_named(name.simple) &&
        !text_equal(name.simple, "local_timestamp_ms"))
        reject(scope, json, "`%s` is a type of IDL's own, and cannot name another", name.simple)
            ->help = "choose another name";
    else if (!*name.space && kind_named(bytes_of(name.full), TYPE_STRING) != TYPE_REFERENCE)
        reject(scope, json, "a type cannot be named after the primitive `%s`", name.full)->help =
            "choose another name";
}

static void parse_symbol(const struct scope *scope, struct type *type, const struct node *symbol)
{
    if (symbol->kind != NODE_STRING) {
        reject(scope, symbol, "a symbol must be a string, not %s", node_kind_name(symbol))->help =
            symbol->kind == NODE_NULL ? "remove it; for no value, put the enum in a union with "
                                        "\"null\""
                                      : "write a name in quotes, such as \"ADDED\"";
        return;
    }
    check_name(scope, symbol, "a symbol");
    const struct node *earlier =
        table_claim(scope->arena, &type->definition->members, symbol->text, symbol);
    if (earlier)
        reject_repeat(scope, "symbol", symbol, earlier, "remove one of the two");
    else
        PUSH(scope->arena, &type->definition->symbols, symbol->text);
}

static void parse_enum(const struct scope *scope, struct type *type)
{
    const struct node *symbols =
        require(scope, type->json, "this enum", "symbols", NODE_ARRAY, "[\"UNKNOWN\", \"FIRST\"]");
    type->definition->is_damaged |= !symbols;
    if (symbols)
        type->definition->members = table_for(scope->arena, symbols->length);
    FOR_EACH_CHILD (symbol, symbols)
        parse_symbol(scope, type, symbol);

    /* Java ignores a default that is no string. */
    const struct node *fallback = node_get(type->json, "default");
    type->definition->enum_default = node_is(fallback, NODE_STRING) ? fallback : NULL;
}

static void parse_fixed(const struct scope *scope, struct type *type)
{
    struct definition *fixed = type->definition;
    const struct node *size = require(scope, type->json, "this fixed", "size", NODE_INTEGER, "16");
    if (node_int(size, &fixed->size) && fixed->size >= 0 && fixed->size <= LARGEST_FIXED)
        return;
    fixed->size = 0;
    fixed->is_damaged = true;
    if (size)
        reject(scope, size, "a fixed cannot have %s bytes", node_preview(scope->arena, size))
            ->help = "give its length in bytes, such as 16";
}

static bool uses_undefined(const struct type *type, const char *full_name)
{
    FOR_EACH (const struct type *branch, type->branches)
        if (uses_undefined(branch, full_name))
            return true;
    if (type->items)
        return uses_undefined(type->items, full_name);
    return type->kind == TYPE_REFERENCE && !type->target && text_equal(type->name.full, full_name);
}

/* Whether a record uses its own name before that is defined. Java finds it equal to no other. */
static bool refers_ahead(const struct type *type)
{
    FOR_EACH (const struct field *field, type->definition->fields)
        if (uses_undefined(field->type, type->name.full))
            return true;
    return false;
}

static void register_name(const struct scope *scope, struct type *type)
{
    if (!*type->name.simple)
        return;
    const struct type *first =
        table_claim(scope->arena, &scope->schema->by_name, type->name.full, type);
    if (!first || (definitions_equal(first, type) && !refers_ahead(first) && !refers_ahead(type)))
        return;
    const char *name = text_clip(scope->arena, type->name.full);
    struct problem *problem =
        reject(scope, type->definition->name_json, "`%s` is already defined", name);
    problem->earlier = first->definition->name_json->span;
    problem->help =
        type->parent || scope->schema->source->language == LANGUAGE_JSON
            ? arena_printf(scope->arena,
                           "to use that type again, write just \"%s\"; else rename this one", name)
            : "rename or remove one of the two";
}

static void parse_definition(const struct scope *outer, struct type *type)
{
    struct scope scope = *outer;
    type->definition = NEW(scope.arena, struct definition);
    PUSH(scope.arena, &scope.schema->named, type);
    const char *owner = type->kind == TYPE_RECORD ? "this record"
                        : type->kind == TYPE_ENUM ? "this enum"
                                                  : "this fixed";
    const struct node *name = require(&scope, type->json, owner, "name", NODE_STRING, "\"MyType\"");
    type->name = enter_namespace(&scope, type->json, name);
    type->definition->space_json = scope.space_json;
    type->definition->name_json = name ? name : type->json;
    type->definition->is_damaged = !name;
    if (name)
        check_type_name(&scope, name, type->name, "a type's name");

    node_list aliases = parse_aliases(&scope, type->json);
    FOR_EACH (const struct node *alias, aliases) {
        check_simple_name(&scope, alias, "an alias");
        PUSH(scope.arena, &type->definition->aliases,
             name_qualify(scope.arena, alias->text, scope.space));
    }

    if (type->kind == TYPE_RECORD)
        parse_fields(&scope, type,
                     require(&scope, type->json, owner, "fields", NODE_ARRAY,
                             "[{\"name\": \"value\", \"type\": \"string\"}]"));
    else if (type->kind == TYPE_ENUM)
        parse_enum(&scope, type);
    else
        parse_fixed(&scope, type);
    register_name(&scope, type);
}

/* ---- Any type. */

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
    if (!type->target && !is_idl(scope))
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
        const struct node *earlier = table_claim(scope->arena, &by_key, type_key(branch), json);
        if (earlier && branch->kind != TYPE_INVALID) {
            struct problem *problem = reject(scope, json, "this union has two `%s` branches",
                                             text_clip(scope->arena, type_key(branch)));
            problem->earlier = earlier->span;
            problem->help = "remove one, or wrap each in a record with a name of its own";
            continue;
        }
        PUSH(scope->arena, &type->branches, branch);
    }
    if (type->kind == TYPE_INVALID)
        type->branches.count = 0;
}

static void parse_items(const struct scope *scope, struct type *type, const char *owner,
                        const char *key)
{
    const struct node *items = require(scope, type->json, owner, key, NODE_NULL, "\"string\"");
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

static void parse_object(const struct scope *scope, struct type *type)
{
    const struct node *word = node_get(type->json, "type");
    if (!node_is(word, NODE_STRING)) {
        reject_typeless(scope, type->json);
        return;
    }
    type->kind = kind_named(node_bytes(word), TYPE_MAP);
    PUSH(scope->arena, &scope->schema->spelled_out, type);
    if (type->kind == TYPE_REFERENCE)
        parse_reference(scope, type, word);
    else if (type->kind == TYPE_ARRAY)
        parse_items(scope, type, "this array", "items");
    else if (type->kind == TYPE_MAP)
        parse_items(scope, type, "this map", "values");
    else if (type->kind >= TYPE_RECORD)
        parse_definition(scope, type);
    if (type->kind == TYPE_RECORD || type->items)
        FOR_EACH_MEMBER (member, type->json)
            if (member->kind != NODE_STRING &&
                !text_is_among(member->key->text, reserved_type_keys))
                reject_huge_numbers(scope, member);
    type->logical = logical_apply(scope->arena, type, node_get_string(type->json, "logicalType"),
                                  type->json, NULL);
}

static const struct type *parse_type(const struct scope *scope, const struct node *json)
{
    struct type *type = new_type(scope, TYPE_INVALID, json);
    if (node_is(json, NODE_STRING)) {
        type->kind = kind_named(node_bytes(json), TYPE_STRING);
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

/* ---- The top level of an .avpr file, and of IDL, whose JSON form has the same shape. */

static void parse_imports(const struct scope *scope, const struct node *imports)
{
    FOR_EACH_CHILD (statement, imports) {
        struct import import = {.path_json = statement->first, .language = LANGUAGE_JSON};
        while (!node_has_key(import.path_json, import_keyword(import.language)))
            import.language++;
        PUSH(scope->arena, &scope->schema->imports, import);
    }
}

/* The file's types, as the branches of one union. */
static const struct type *parse_types(const struct scope *scope, const struct node *file)
{
    const struct node *types = of_kind(scope, node_get(file, "types"), NODE_ARRAY, "[…]");
    struct type *set = new_type(scope, TYPE_UNION, types ? types : file);
    FOR_EACH_CHILD (json, types) {
        if (json->kind != NODE_OBJECT) {
            reject(scope, json, "a protocol lists definitions, not %s", node_kind_name(json))
                ->help = "remove it, or write the record, enum or fixed in full";
            continue;
        }
        const struct type *type = parse_type(scope, json);
        if (type->definition && table_get(&scope->schema->by_name, type->name.full) == type)
            PUSH(scope->arena, &set->branches, type);
    }
    return set;
}

static void parse_reply(const struct scope *scope, const struct node *message)
{
    const struct node *one_way = node_get(message, "one-way");
    const struct node *errors = node_get(message, "errors");
    if (one_way && !of_kind(scope, one_way, NODE_BOOLEAN, "true"))
        return;
    bool is_one_way = one_way && text_equal(one_way->text, "true");
    const struct node *response =
        is_one_way ? node_get(message, "response")
                   : require(scope, message, "this message", "response", NODE_NULL, "\"null\"");
    if (response && parse_type(scope, response)->kind != TYPE_NULL && is_one_way)
        reject(scope, response, "a one-way message cannot return a value")->help =
            is_idl(scope) ? "write `void`, or remove `oneway`" : "write \"response\": \"null\"";
    if (errors && is_one_way)
        reject(scope, errors, "a one-way message cannot throw an error")->help =
            "remove the errors";
    if (of_kind(scope, errors, NODE_ARRAY, "[\"MyError\"]"))
        parse_type(scope, errors);
}

/* A message is read as a record that has no place among the named types. Its parameters are its
 * fields, and its reply is written in one more, so that the types in both count as used. */
static void parse_message(const struct scope *outer, const struct node *message)
{
    struct scope scope = *outer;
    struct type *record = new_type(&scope, TYPE_RECORD, message);
    record->name = name_qualify(scope.arena, message->key->text, scope.space);
    record->definition = NEW(scope.arena, struct definition);
    record->definition->name_json = message->key;
    parse_fields(&scope, record,
                 require(&scope, message, "this message", "request", NODE_ARRAY, "[]"));

    scope.field = NEW_WITH(scope.arena, struct field, .name = "response", .json = message,
                           .name_json = message->key, .record = record, .type = record);
    parse_reply(&scope, message);
}

/* Returns the schema's root. */
static const struct type *parse_protocol(struct scope *scope, const struct node *file)
{
    if (!node_is(file, NODE_OBJECT)) {
        if (file)
            reject(scope, file, "a protocol must be an object, not %s", node_kind_name(file))
                ->help = "if this is a schema, give the file a name that ends in .avsc";
        return parse_type(scope, NULL);
    }
    const struct node *name = is_idl(scope) ? node_get(file, "protocol")
                                            : require(scope, file, "this protocol", "protocol",
                                                      NODE_STRING, "\"MyProtocol\"");
    struct name qualified = enter_namespace(scope, file, name);
    if (name && is_idl(scope))
        check_type_name(scope, name, qualified, "a protocol's name");
    if (is_idl(scope))
        parse_imports(scope, node_get(file, "imports"));
    const struct type *set = parse_types(scope, file);
    const struct node *messages = of_kind(scope, node_get(file, "messages"), NODE_OBJECT, "{}");
    FOR_EACH_MEMBER (message, messages)
        parse_message(scope, message);

    const struct node *main_schema = is_idl(scope) ? node_get(file, "schema") : NULL;
    scope->schema->is_type_set = !main_schema;
    return main_schema ? type_resolve(parse_type(scope, main_schema)) : set;
}

/* ---- A whole file. */

static void bind_early_references(struct schema *schema)
{
    FOR_EACH (struct type *reference, schema->references) {
        if (reference->target)
            continue;
        reference->target = table_get(&schema->by_name, reference->name.full);
        /* IDL's declarations may come in any order, so only a record's use of itself is early. */
        if (!reference->target)
            PUSH(schema->source->arena, &schema->foreign, reference);
        else if (schema->source->language == LANGUAGE_IDL)
            reference->is_early =
                reference->parent && reference->parent->record == reference->target;
        else
            reference->is_early = true;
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
