/* The named types: records, enums and fixed. */
#include "schema/parse.h"

/* The largest array that Java can allocate. */
enum {
    LARGEST_FIXED = INT32_MAX - 8
};

void check_namespace(const struct scope *scope, const struct node *json, const char *space)
{
    struct arena *arena = scope->arena;
    const char *flaw =
        json->length == strlen(json->text) ? namespace_flaw(arena, space) : "cannot hold U+0000";
    if (flaw)
        reject(scope, json, "a namespace %s: %s", flaw, node_preview(arena, json))->help =
            arena_printf(arena, "use letters, digits and `_` between the dots, as in \"%s\"",
                         text_clip(arena, namespace_repair(arena, space)));
}

void check_simple_name(const struct scope *scope, const struct node *json, const char *what)
{
    struct node simple = *json;
    simple.text = text_after_last(json->text, '.');
    simple.length -= (size_t)(simple.text - json->text);
    check_name(scope, &simple, what);
}

static bool is_primitive_name(const char *name)
{
    for (enum type_kind kind = TYPE_NULL; kind <= TYPE_STRING; kind++)
        if (text_equal(name, kind_name(kind)))
            return true;
    return false;
}

/* Also moves the scope into the type's namespace. */
static void parse_name(struct scope *scope, struct type *type)
{
    const char *owner = type->kind == TYPE_RECORD ? "this record"
                        : type->kind == TYPE_ENUM ? "this enum"
                                                  : "this fixed";
    const struct node *name = require(scope, type->json, owner, "name", NODE_STRING, "\"MyType\"");
    const struct node *space = node_get(type->json, "namespace");
    if (!node_is(space, NODE_STRING))
        space = NULL;
    type->name =
        name_qualify(scope->arena, name ? name->text : "", space ? space->text : scope->space);
    if (name && strchr(name->text, '.'))
        space = name;

    scope->space = type->name.space;
    if (space) {
        scope->space_json = space;
        check_namespace(scope, space, type->name.space);
    }
    type->definition->space_json = scope->space_json;
    type->definition->name_json = name ? name : type->json;
    type->definition->is_damaged = !name;
    if (name)
        check_simple_name(scope, name, "a type's name");
    if (name && scope->schema->source->language == LANGUAGE_IDL)
        check_idl_type_name(scope, name);
    else if (name && is_primitive_name(type->name.full))
        reject(scope, name, "a type cannot be named after the primitive `%s`", type->name.full)
            ->help = "choose another name";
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
    void **earlier = table_slot(scope->arena, &type->definition->members, symbol->text);
    if (*earlier) {
        struct problem *problem =
            reject(scope, symbol, "the symbol %s is repeated", node_preview(scope->arena, symbol));
        problem->earlier = ((const struct node *)*earlier)->span;
        problem->help = "remove one of the two";
        return;
    }
    *earlier = (void *)symbol;
    PUSH(scope->arena, &type->definition->symbols, symbol->text);
}

static void parse_enum(const struct scope *scope, struct type *type)
{
    const struct node *symbols =
        require(scope, type->json, "this enum", "symbols", NODE_ARRAY, "[\"UNKNOWN\", \"FIRST\"]");
    type->definition->is_damaged |= !symbols;
    if (symbols) {
        type->definition->members = table_for(scope->arena, symbols->length);
        FOR_EACH_CHILD (symbol, symbols)
            parse_symbol(scope, type, symbol);
    }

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

static void register_name(const struct scope *scope, struct type *type)
{
    if (!*type->name.simple)
        return;
    void **slot = table_slot(scope->arena, &scope->schema->by_name, type->name.full);
    const struct type *first = *slot;
    if (!first) {
        *slot = type;
    } else if (!definitions_equal(first, type) || refers_ahead(first) || refers_ahead(type)) {
        const char *name = text_clip(scope->arena, type->name.full);
        struct problem *problem =
            reject(scope, type->definition->name_json, "`%s` is already defined", name);
        problem->earlier = first->definition->name_json->span;
        problem->help =
            type->parent || scope->schema->source->language == LANGUAGE_JSON
                ? arena_printf(scope->arena,
                               "to use that type again, write just \"%s\"; else rename this one",
                               name)
                : "rename or remove one of the two";
    }
}

void parse_definition(const struct scope *outer, struct type *type)
{
    struct scope scope = *outer;
    type->definition = NEW(scope.arena, struct definition);
    PUSH(scope.arena, &scope.schema->named, type);
    parse_name(&scope, type);

    node_list aliases = parse_aliases(&scope, type->json);
    for (size_t i = 0; i < aliases.count; i++) {
        check_simple_name(&scope, aliases.items[i], "an alias");
        PUSH(scope.arena, &type->definition->aliases,
             name_qualify(scope.arena, aliases.items[i]->text, scope.space));
    }

    if (type->kind == TYPE_RECORD)
        parse_fields(&scope, type);
    else if (type->kind == TYPE_ENUM)
        parse_enum(&scope, type);
    else
        parse_fixed(&scope, type);
    register_name(&scope, type);
}
