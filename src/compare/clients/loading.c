/* What keeps the listed clients from loading a schema. */
#include "compare/clients/clients.h"

#include "syntax/json/json.h"

#include <stdlib.h>

struct search {
    struct arena *arena;
    const struct schema *schema;
    client_set listed;
    sighting_list found;
    const struct field *field; /* whose default is being searched */
    size_t in_default;         /* the first sighting in that */
};

/* IDL and protocols reach a client as JSON that a tool writes, with each type at its first use. */
static bool is_given_as_written(const struct schema *schema)
{
    return schema->source->language == LANGUAGE_JSON;
}

static bool matters(const struct search *search, enum hazard hazard)
{
    return clients_hurt_by(search->listed, hazard) != 0;
}

static void sight(struct search *search, struct sighting sighting)
{
    sighting.clients = clients_hurt_by(search->listed, sighting.hazard);
    if (sighting.clients)
        PUSH(search->arena, &search->found, sighting);
}

static void sight_in_type(struct search *search, enum hazard hazard, const struct type *type,
                          const struct node *at)
{
    sight(search, (struct sighting){.hazard = hazard, .type = type, .at = at});
}

static void sight_in_field(struct search *search, enum hazard hazard, const struct field *field,
                           const struct node *at)
{
    sight(search, (struct sighting){.hazard = hazard, .field = field, .at = at});
}

/* Sights a name whose key an earlier name had. */
static void sight_clash(struct search *search, struct table *names, const char *key,
                        const char *name, struct sighting sighting)
{
    sighting.words = table_claim(search->arena, names, key, name);
    if (sighting.words)
        sight(search, sighting);
}

/* ---- The text. */

const char *first_comment(struct bytes text)
{
    for (const char *at = text.data; at < text.data + text.length; at++) {
        bool has_escapes;
        if (*at == '"')
            at = scan_string(at, &has_escapes);
        else if (*at == '/')
            return at;
    }
    return NULL;
}

/* The bytes of a value without spaces, once it is itself quoted as a JSON string. */
static size_t quoted_size(const struct node *value)
{
    if (value->kind == NODE_STRING) {
        size_t size = value->length + strlen("\\\"\\\"");
        for (size_t i = 0; i < value->length; i++)
            size += is_one_of(value->text[i], "\"\\") ? 3 : is_one_of(value->text[i], "\n\r\t") * 2;
        return size;
    }
    size_t size = value->text ? value->length : 1 + !value->first;
    FOR_EACH_MEMBER (child, value)
        size += (child->key ? quoted_size(child->key) + 1 : 0) + quoted_size(child) + 1;
    return size;
}

/* Confluent's registry stores a schema as a string in one Kafka record. */
static void search_size(struct search *search)
{
    enum {
        LARGEST_RECORD = 1 << 20,
        MOST_GROWTH = 2 /* by quoting */
    };
    const struct source *source = search->schema->source;
    if (source->text.length * MOST_GROWTH > LARGEST_RECORD && source->root &&
        sole_root(search->arena, search->schema) && quoted_size(source->root) > LARGEST_RECORD)
        sight_in_type(search, HAZARD_SCHEMA_SIZE, NULL, NULL);
}

static void search_text(struct search *search)
{
    const struct source *source = search->schema->source;
    if (source->encoding.charset.unit_size > 1)
        sight_in_type(search, HAZARD_NOT_UTF8, NULL, NULL);
    else if (source->encoding.mark.length > 0)
        sight_in_type(search, HAZARD_BYTE_ORDER_MARK, NULL, NULL);

    const char *comment = matters(search, HAZARD_COMMENT) ? first_comment(source->text) : NULL;
    if (!comment)
        return;
    uint32_t start = (uint32_t)(comment - source->text.data);
    struct node opening = {.text = "//", .span = {start, start + (uint32_t)strlen("//")}};
    sight_in_type(search, HAZARD_COMMENT, NULL, NEW_COPY(search->arena, struct node, &opening));
}

/* ---- Named types. */

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

/* Java checks neither a field's alias nor the namespace in a type's, so those can be anything. */
static void search_aliases(struct search *search, const struct node *object,
                           struct sighting sighting)
{
    FOR_EACH_CHILD (alias, node_get(object, "aliases")) {
        sighting.at = alias;
        if (alias->kind != NODE_STRING)
            continue;
        bool is_odd = sighting.field ? name_flaw(search->arena, bytes_of(alias->text))
                                     : namespace_flaw(search->arena, alias->text);
        sighting.hazard =
            sighting.type && !is_ascii(alias->text) ? HAZARD_TYPE_ALIAS : HAZARD_ODD_ALIAS;
        if (is_odd || !is_ascii(alias->text))
            sight(search, sighting);
    }
}

/* Java ignores a "doc" or a "namespace" that is no string. */
static void expect_string(struct search *search, const struct node *value, struct sighting sighting)
{
    sighting.hazard = HAZARD_TEXT_EXPECTED;
    sighting.at = value;
    if (value && value->kind != NODE_STRING && value->kind != NODE_NULL)
        sight(search, sighting);
}

static void search_name(struct search *search, const struct type *type)
{
    const struct definition *definition = type->definition;
    if (!is_ascii(type->name.simple))
        sight_in_type(search, HAZARD_TYPE_NAME, type, definition->name_json);
    bool inherits =
        type->parent && definition->space_json == type->parent->record->definition->space_json;
    if (!inherits && !is_ascii(type->name.space))
        sight_in_type(search, HAZARD_NAMESPACE, type, definition->space_json);
    if (definition->aliases.count > 0)
        search_aliases(search, type->json, (struct sighting){.type = type});
    if (is_javascript_property(type->name.full))
        sight_in_type(search, HAZARD_JAVASCRIPT_NAME, type, definition->name_json);
    for (enum type_kind kind = TYPE_NULL; kind <= TYPE_STRING; kind++)
        if (text_equal(type->name.simple, kind_name(kind)))
            sight_in_type(search, HAZARD_PRIMITIVE_NAME, type, definition->name_json);
}

static void search_enum(struct search *search, const struct type *type)
{
    const struct node *symbols = node_get(type->json, "symbols");
    if (symbols->length == 0)
        sight_in_type(search, HAZARD_EMPTY_ENUM, type, symbols);
    bool minds_javascript = matters(search, HAZARD_JAVASCRIPT_NAME);
    FOR_EACH_CHILD (symbol, symbols) {
        if (symbol->kind == NODE_STRING && !is_ascii(symbol->text))
            sight_in_type(search, HAZARD_SYMBOL, type, symbol);
        else if (minds_javascript && is_javascript_property(node_string(symbol)))
            sight_in_type(search, HAZARD_JAVASCRIPT_NAME, type, symbol);
    }
    const struct node *fallback = node_get(type->json, "default");
    if (fallback && fallback->kind != NODE_STRING)
        sight_in_type(search, HAZARD_ENUM_DEFAULT, type, fallback);
}

static void search_record(struct search *search, const struct type *type)
{
    const struct definition *definition = type->definition;
    if (definition->fields.count == 0)
        sight_in_type(search, HAZARD_EMPTY_RECORD, type, definition->name_json);
    if (matters(search, HAZARD_ERROR_TYPE) && record_is_error(type))
        sight_in_type(search, HAZARD_ERROR_TYPE, type, node_get(type->json, "type"));
    struct table names = {0};
    if (matters(search, HAZARD_CASE_TWINS))
        FOR_EACH (const struct field *field, definition->fields)
            sight_clash(
                search, &names, in_small_letters(search->arena, field->name), field->name,
                (struct sighting){HAZARD_CASE_TWINS, .at = field->name_json, .field = field});
}

static bool is_repeat(const struct type *type)
{
    return first_definition(type) != type;
}

static void search_definition(struct search *search, const struct type *type)
{
    if (type->definition->is_damaged)
        return;
    if (search->schema->by_name.count < search->schema->named.count && is_repeat(type)) {
        /* What is inside a repeated record goes away with it. */
        if (is_given_as_written(search->schema) &&
            (!type->parent || !is_repeat(type->parent->record)))
            sight_in_type(search, HAZARD_REDEFINITION, type, type->definition->name_json);
        return;
    }
    search_name(search, type);
    if (matters(search, HAZARD_TEXT_EXPECTED)) {
        /* hamba, the one client that minds, does not read the doc of a fixed. */
        if (type->kind != TYPE_FIXED)
            expect_string(search, node_get(type->json, "doc"), (struct sighting){.type = type});
        expect_string(search, node_get(type->json, "namespace"), (struct sighting){.type = type});
    }
    if (type->kind == TYPE_ENUM)
        search_enum(search, type);
    else if (type->kind == TYPE_RECORD)
        search_record(search, type);
}

static void search_references(struct search *search)
{
    struct table used_early = {0};
    FOR_EACH (const struct type *reference, search->schema->references) {
        const struct type *target = reference->target;
        bool as_written = is_given_as_written(search->schema);
        if (as_written && reference->json->kind == NODE_OBJECT && target)
            sight_in_type(search, HAZARD_WRAPPED_REFERENCE, reference, reference->json);
        if (!target || target->schema != search->schema)
            continue;
        if (as_written && reference->json->span.start < target->json->span.start &&
            table_add_pair(search->arena, &used_early, target, NULL))
            sight_in_type(search, HAZARD_EARLY_USE, reference, reference_word(reference));
        if (*reference->name.space && !*target->name.space)
            sight_in_type(search, HAZARD_NO_NAMESPACE, reference, reference_word(reference));
    }
    if (!matters(search, HAZARD_RECURSION))
        return;
    type_list recursive = uses_find(search->arena, search->schema->root).recursive;
    FOR_EACH (const struct type *type, recursive)
        sight_in_type(search, HAZARD_RECURSION, type, type->json);
}

/* ---- Types as they are written. */

static void search_union(struct search *search, const struct type *type)
{
    const struct type *only = only_non_null_branch(type);
    if (type->json->length == 0)
        sight_in_type(search, HAZARD_EMPTY_UNION, type, type->json);
    else if (type->branches.count == 1 && null_branch(type))
        sight_in_type(search, HAZARD_NULL_UNION, type, type->json);
    else if (type == search->schema->root &&
             (only ? type_is(only, TYPE_RECORD) : spark_has_members(type)))
        sight_in_type(search, HAZARD_TOP_UNION, NULL, NULL);

    /* Connect names the members of a union after the short names of its branches. */
    struct table names = {0};
    FOR_EACH (const struct type *branch, type->branches) {
        const struct node *at = branch->definition ? branch->definition->name_json : branch->json;
        if (branch->kind != TYPE_NULL && branch->kind != TYPE_INVALID)
            sight_clash(search, &names, text_after_last(type_key(branch), '.'), type_key(branch),
                        (struct sighting){HAZARD_BRANCH_NAMESAKES, .at = at, .type = branch});
    }
}

/* Python takes an absent, null or zero parameter as not given. */
static bool is_given(const struct node *value)
{
    bool is_number = node_is(value, NODE_INTEGER) || node_is(value, NODE_REAL);
    return value && value->kind != NODE_NULL && !(is_number && strtod(value->text, NULL) == 0);
}

/* Java ignores a decimal with bad parameters. This finds the ones that fastavro refuses. */
static const struct node *bad_decimal_parameter(const struct type *type)
{
    const struct node *precision = node_get(type->json, "precision");
    const struct node *scale = node_get(type->json, "scale");
    int64_t digits = INT64_MAX;
    int64_t places = 0;
    if (is_given(scale) && (!node_long(scale, &places) || places < 0))
        return scale;
    if (!is_given(precision))
        return NULL;
    if (!node_long(precision, &digits) || digits < 0)
        return precision;
    if (places > digits)
        return scale;
    return type->kind == TYPE_FIXED && !type->logical.type ? precision : NULL;
}

static void search_attributes(struct search *search, const struct type *type)
{
    enum {
        MOST_DIGITS_IN_SPARK = 38
    };
    bool is_decimal = text_equal(node_get_string(type->json, "logicalType"), "decimal");
    const struct node *bad = is_decimal ? bad_decimal_parameter(type) : NULL;
    if (bad)
        sight_in_type(search, HAZARD_DECIMAL, type, bad);
    if (type->logical.precision > MOST_DIGITS_IN_SPARK)
        sight_in_type(search, HAZARD_WIDE_DECIMAL, type, node_get(type->json, "precision"));

    /* A class that is not on the class path does no harm, and only the JDK's are sure to be. */
    const struct node *class = java_class_attribute(type);
    if (node_string(class) && text_starts_with(class->text, "java.") &&
        (java_parsed_class(type) || !java_asks_for_string(type)))
        sight_in_type(search, HAZARD_JAVA_CLASS, type, class);
    if (!matters(search, HAZARD_CONNECT_ATTRIBUTE))
        return;
    if (connect_misnames_decimal(type))
        sight_in_type(search, HAZARD_FIXED_DECIMAL, type, type->definition->name_json);
    FOR_EACH_MEMBER (member, type->json)
        if (connect_refuses_attribute(type, member))
            sight_in_type(search, HAZARD_CONNECT_ATTRIBUTE, type, member->key);
}

static void search_written_types(struct search *search)
{
    type_list types = written_types(search->arena, search->schema);
    FOR_EACH (const struct type *type, types) {
        if (type->kind == TYPE_UNION)
            search_union(search, type);
        else if (type->items && type->items->kind == TYPE_NULL)
            sight_in_type(search, HAZARD_BARE_NULL, type->items, type->items->json);
    }
    FOR_EACH (const struct type *type, search->schema->spelled_out)
        search_attributes(search, type);
}

/* ---- The defaults that Avro Java accepts and other clients do not. */

/* What avsc takes a JavaScript number to hold exactly. */
static const int64_t LARGEST_SAFE_LONG = 9007199254740990;

/* One value gives one finding, and so does one hazard in a default. */
static void sight_value(struct search *search, enum hazard hazard, const struct node *value)
{
    for (size_t i = search->in_default; i < search->found.count; i++) {
        struct sighting *earlier = &search->found.items[i];
        if (earlier->at == value)
            earlier->clients |= clients_hurt_by(search->listed, hazard);
        if (earlier->at == value || earlier->hazard == hazard)
            return;
    }
    sight_in_field(search, hazard, search->field, value);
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
            sight_value(search, HAZARD_DEFAULT_NOT_BYTES, value);
    if (type->kind == TYPE_FIXED && count != (size_t)type->definition->size)
        sight_value(search, HAZARD_DEFAULT_WRONG_LENGTH, value);
}

static void search_scalar(struct search *search, const struct type *type, const struct node *value)
{
    int64_t number;
    if (type->kind == TYPE_BYTES || type->kind == TYPE_FIXED) {
        search_bytes(search, type, value);
    } else if (type->kind == TYPE_ENUM && !enum_symbol(type, value->text)) {
        sight_value(search, HAZARD_DEFAULT_NOT_A_SYMBOL, value);
    } else if (type->kind == TYPE_LONG && node_long(value, &number) &&
               (number > LARGEST_SAFE_LONG || number < -LARGEST_SAFE_LONG)) {
        sight_value(search, HAZARD_DEFAULT_HUGE_LONG, value);
    } else if (type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE) {
        if (value->kind == NODE_STRING)
            sight_value(search, HAZARD_DEFAULT_QUOTED_NUMBER, value);
        if (value->kind != NODE_REAL && type == search->field->type && !type->json->text)
            sight_value(search, HAZARD_DEFAULT_NOT_REAL, value);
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
            sight_value(search, HAZARD_DEFAULT_LATER_BRANCH, value);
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

static void search_default(struct search *search, const struct field *field,
                           const struct node *value)
{
    search->field = field;
    search->in_default = search->found.count;
    if (default_fits(field, field->type, value))
        search_value(search, field->type, value);
}

bool clients_load_default(struct arena *arena, const struct field *field, const struct node *value,
                          client_set listed)
{
    struct search search = {.arena = arena, .listed = listed};
    search_default(&search, field, value);
    return search.found.count == 0;
}

/* ---- Fields, and the whole schema. */

/* What no default client minds, so that the usual run does not pay for it. */
static void search_field_closely(struct search *search, const struct field *field)
{
    expect_string(search, node_get(field->json, "doc"), (struct sighting){.field = field});
    if (field->type->kind == TYPE_NULL)
        sight_in_field(search, HAZARD_BARE_NULL, field, field->type->json);
    const struct node *order = node_get(field->json, "order");
    if (node_string(order) && strpbrk(order->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        sight_in_field(search, HAZARD_ORDER_CASE, field, order);
    search_default(search, field, field->default_json);
}

/* The library has the last word. If it objects and the table does not say why, it is quoted. */
static void ask_avro_c(struct search *search)
{
    const char *complaint = NULL;
    enum avro_c_answer answer = avro_c_ask(search->arena, search->schema, &complaint);
    bool is_explained = false;
    size_t kept = 0;
    FOR_EACH (struct sighting sighting, search->found) {
        if (answer == AVRO_C_ACCEPTS)
            sighting.clients &= ~(1U << CLIENT_AVRO_C);
        is_explained |= client_is_in(sighting.clients, CLIENT_AVRO_C);
        if (sighting.clients)
            search->found.items[kept++] = sighting;
    }
    search->found.count = kept;
    if (!is_explained && (answer == AVRO_C_REJECTS || answer == AVRO_C_TOO_LARGE))
        PUSH(search->arena, &search->found,
             (struct sighting){complaint ? HAZARD_REFUSED : HAZARD_TOO_LARGE, 1U << CLIENT_AVRO_C,
                               .words = complaint});
}

sighting_list loading_hazards(struct arena *arena, const struct schema *schema, client_set listed)
{
    struct search search = {.arena = arena, .schema = schema, .listed = listed};
    bool looks_closely = (listed & ~(client_set)DEFAULT_CLIENTS) != 0;
    if (is_given_as_written(schema))
        search_text(&search);
    search_size(&search);
    search_references(&search);
    FOR_EACH (const struct type *type, schema->named)
        search_definition(&search, type);
    FOR_EACH (const struct field *field, schema->fields) {
        if (!is_ascii(field->name))
            sight_in_field(&search, HAZARD_FIELD_NAME, field, field->name_json);
        if (field->aliases.count > 0)
            search_aliases(&search, field->json, (struct sighting){.field = field});
        if (looks_closely)
            search_field_closely(&search, field);
    }
    if (looks_closely)
        search_written_types(&search);
    if (client_is_in(listed, CLIENT_AVRO_C))
        ask_avro_c(&search);
    return search.found;
}
