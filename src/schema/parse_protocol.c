/* The top level of an .avpr file, and of IDL, whose JSON form has the same shape. */
#include "schema/parse.h"

#include "syntax/idl/idl.h"

static bool is_idl(const struct scope *scope)
{
    return scope->schema->source->language == LANGUAGE_IDL;
}

void check_idl_type_name(const struct scope *scope, const struct node *name)
{
    /* Java's list of the forbidden names misspells this one. */
    const char *simple = text_after_last(name->text, '.');
    if (type_keyword_named(simple) && !text_equal(simple, "local_timestamp_ms"))
        reject(scope, name, "`%s` is a type of IDL's own, and cannot name another", simple)->help =
            "choose another name";
}

/* Moves the scope into the file's namespace. */
static void enter_namespace(struct scope *scope, const struct node *file)
{
    const struct node *name = node_get(file, "protocol");
    const struct node *space = node_get(file, "namespace");
    if (!is_idl(scope))
        name = require(scope, file, "this protocol", "protocol", NODE_STRING, "\"MyProtocol\"");
    if (name && is_idl(scope)) {
        check_simple_name(scope, name, "a protocol's name");
        check_idl_type_name(scope, name);
    }
    if (name && strchr(name->text, '.')) {
        scope->space_json = name;
        scope->space = name_qualify(scope->arena, name->text, "").space;
    } else if (node_is(space, NODE_STRING)) {
        scope->space_json = space;
        scope->space = space->text;
    }
    if (scope->space_json)
        check_namespace(scope, scope->space_json, scope->space);
}

static void parse_imports(const struct scope *scope, const struct node *imports)
{
    FOR_EACH_CHILD (statement, imports) {
        const char *kind = statement->first->key->text;
        PUSH(scope->arena, &scope->schema->imports,
             (struct import){.path_json = statement->first,
                             .language = text_equal(kind, "idl")      ? LANGUAGE_IDL
                                         : text_equal(kind, "schema") ? LANGUAGE_JSON
                                                                      : LANGUAGE_PROTOCOL});
    }
}

/* The file's types, as the branches of one union. */
static const struct type *parse_types(const struct scope *scope, const struct node *file)
{
    const struct node *types =
        node_get(file, "types") ? require(scope, file, "", "types", NODE_ARRAY, "[…]") : NULL;
    struct type *set = NEW(scope->arena, struct type);
    *set = (struct type){.kind = TYPE_UNION, .json = types ? types : file, .schema = scope->schema};
    for (const struct node *json = types ? types->first : NULL; json; json = json->next) {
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
    if (one_way && !require(scope, message, "", "one-way", NODE_BOOLEAN, "true"))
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
    if (errors && require(scope, message, "", "errors", NODE_ARRAY, "[\"MyError\"]"))
        parse_type(scope, errors);
}

/* A message is read as a record that has no place among the named types. Its parameters are its
 * fields, and its reply is written in one more, so that the types in both count as used. */
static void parse_message_types(const struct scope *outer, const struct node *message)
{
    struct scope scope = *outer;
    struct type *record = NEW(scope.arena, struct type);
    *record = (struct type){.kind = TYPE_RECORD,
                            .json = message,
                            .schema = scope.schema,
                            .name = name_qualify(scope.arena, message->key->text, scope.space),
                            .definition = NEW(scope.arena, struct definition)};
    record->definition->name_json = message->key;
    parse_field_list(&scope, record,
                     require(&scope, message, "this message", "request", NODE_ARRAY, "[]"));

    struct field *reply = NEW(scope.arena, struct field);
    *reply = (struct field){.name = "response",
                            .json = message,
                            .name_json = message->key,
                            .record = record,
                            .type = record};
    scope.field = reply;
    parse_reply(&scope, message);
}

static void parse_messages(const struct scope *scope, const struct node *file)
{
    const struct node *messages = node_get(file, "messages");
    if (!messages || !require(scope, file, "", "messages", NODE_OBJECT, "{}"))
        return;
    FOR_EACH_MEMBER (message, messages)
        parse_message_types(scope, message);
}

const struct type *parse_protocol(struct scope *scope, const struct node *file)
{
    if (!node_is(file, NODE_OBJECT)) {
        if (file)
            reject(scope, file, "a protocol must be an object, not %s", node_kind_name(file))
                ->help = "if this is a schema, give the file a name that ends in .avsc";
        return parse_type(scope, NULL);
    }
    enter_namespace(scope, file);
    if (is_idl(scope))
        parse_imports(scope, node_get(file, "imports"));
    const struct type *set = parse_types(scope, file);
    parse_messages(scope, file);

    const struct node *main_schema = is_idl(scope) ? node_get(file, "schema") : NULL;
    scope->schema->is_type_set = !main_schema;
    return main_schema ? type_resolve(parse_type(scope, main_schema)) : set;
}
