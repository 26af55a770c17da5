/* Each client, as it runs with its default options, and what hurts it. */
#include "compare/clients/clients.h"

/* The Makefile asks pkg-config. */
#ifndef AVRO_C_RELEASE
#define AVRO_C_RELEASE (as linked)
#endif
#define QUOTE(words) #words
#define QUOTE_EXPANDED(words) QUOTE(words)

/* It compares an alias as written, so a short one matches that name in every namespace. */
static bool fastavro_names_match(const struct type *reader, const struct type *writer)
{
    FOR_EACH_CHILD (alias, node_get(reader->json, "aliases"))
        if (text_equal(alias->text, writer->name.full) ||
            text_equal(alias->text, writer->name.simple))
            return true;
    return text_equal(reader->name.simple, writer->name.simple);
}

static bool avsc_names_match(const struct type *reader, const struct type *writer)
{
    return text_equal(reader->name.full, writer->name.full) ||
           type_has_alias(reader, writer->name.full);
}

static bool hamba_names_match(const struct type *reader, const struct type *writer)
{
    return text_equal(reader->name.simple, writer->name.simple) ||
           type_has_alias(reader, writer->name.full);
}

#define ON(hazard) (UINT64_C(1) << HAZARD_##hazard)
_Static_assert(HAZARD_COUNT <= 64, "a client has a bit for each hazard");

static const struct client clients[CLIENT_COUNT] = {
    /* What is wrong with its generated classes is in java_code.c. */
    [CLIENT_JAVA] = {.name = "java",
                     .title = "Avro Java 1.12.1",
                     .hazards = ON(WRAPPED_REFERENCE) | ON(GETTER_RENAMED) | ON(STRING_CLASS) |
                                ON(PARSED_CLASS)},
    /* It runs Java's parser and checker. */
    [CLIENT_CONFLUENT] = {.name = "confluent",
                          .title = "Confluent's registry",
                          .hazards = ON(SCHEMA_SIZE) | ON(TYPE_NAME) | ON(NAMESPACE) |
                                     ON(FIELD_NAME) | ON(SYMBOL) | ON(TYPE_ALIAS) | ON(EARLY_USE) |
                                     ON(REDEFINITION)},
    [CLIENT_FASTAVRO] = {.name = "fastavro",
                         .title = "fastavro 1.12.1",
                         .names_match = fastavro_names_match,
                         .chooses_by_name = true,
                         .hazards = ON(COMMENT) | ON(NOT_UTF8) | ON(SYMBOL) | ON(EARLY_USE) |
                                    ON(REDEFINITION) | ON(WRAPPED_REFERENCE) | ON(NO_NAMESPACE) |
                                    ON(ENUM_DEFAULT) | ON(DECIMAL) | ON(DEFAULT_NOT_REAL) |
                                    ON(NAME_MISMATCH) | ON(DEFINITION_MOVED) | ON(WRONG_BRANCH) |
                                    ON(OTHER_BRANCH) | ON(BRANCH_MISWRITTEN) | ON(TOO_LARGE)},
    [CLIENT_AVSC] = {.name = "avsc",
                     .title = "avsc 5.7.9",
                     .names_match = avsc_names_match,
                     .hazards = ON(COMMENT) | ON(NOT_UTF8) | ON(TYPE_NAME) | ON(NAMESPACE) |
                                ON(FIELD_NAME) | ON(SYMBOL) | ON(TYPE_ALIAS) | ON(PRIMITIVE_NAME) |
                                ON(JAVASCRIPT_NAME) | ON(EARLY_USE) | ON(REDEFINITION) |
                                ON(WRAPPED_REFERENCE) | ON(NO_NAMESPACE) | ON(EMPTY_ENUM) |
                                ON(EMPTY_UNION) | ON(ORDER_CASE) | ON(ENUM_DEFAULT) |
                                ON(DEFAULT_LATER_BRANCH) | ON(DEFAULT_QUOTED_NUMBER) |
                                ON(DEFAULT_HUGE_LONG) | ON(DEFAULT_NOT_A_SYMBOL) |
                                ON(DEFAULT_WRONG_LENGTH) | ON(NAME_MISMATCH) |
                                ON(JAVASCRIPT_FIELD) | ON(OTHER_BRANCH) | ON(TOO_LARGE)},
    /* It reads with the schema that SchemaCompatibility.Resolve makes. */
    [CLIENT_HAMBA] = {.name = "hamba",
                      .title = "hamba/avro 2.31.0",
                      .names_match = hamba_names_match,
                      .hazards = ON(COMMENT) | ON(BYTE_ORDER_MARK) | ON(NOT_UTF8) | ON(TYPE_NAME) |
                                 ON(NAMESPACE) | ON(FIELD_NAME) | ON(SYMBOL) | ON(TYPE_ALIAS) |
                                 ON(ODD_ALIAS) | ON(EARLY_USE) | ON(REDEFINITION) |
                                 ON(NO_NAMESPACE) | ON(EMPTY_ENUM) | ON(ORDER_CASE) |
                                 ON(TEXT_EXPECTED) | ON(ENUM_DEFAULT) | ON(DEFAULT_LATER_BRANCH) |
                                 ON(DEFAULT_QUOTED_NUMBER) | ON(DEFAULT_NOT_A_SYMBOL) |
                                 ON(DEFAULT_NOT_BYTES) | ON(BRANCHES_MERGE) |
                                 ON(ENDLESS_RESOLUTION) | ON(UNION_DEFAULT) | ON(NULL_FIELD) |
                                 ON(OTHER_BRANCH) | ON(TOO_LARGE)},
    /* Its own parser decides whether it loads a schema; these only say where to point if not. */
    [CLIENT_AVRO_C] = {.name = "avro-c",
                       .title = "avro-c " QUOTE_EXPANDED(AVRO_C_RELEASE),
                       .hazards = ON(COMMENT) | ON(BYTE_ORDER_MARK) | ON(NOT_UTF8) | ON(TYPE_NAME) |
                                  ON(FIELD_NAME) | ON(EARLY_USE) | ON(REDEFINITION) |
                                  ON(NO_NAMESPACE) | ON(EMPTY_ENUM) | ON(EMPTY_UNION) |
                                  ON(ERROR_TYPE) | ON(REFUSED) | ON(TOO_LARGE)},
    /* With Confluent's Avro converter. */
    [CLIENT_CONNECT] = {.name = "connect",
                        .title = "Kafka Connect",
                        .hazards = ON(NULL_UNION) | ON(BARE_NULL) | ON(BRANCH_NAMESAKES) |
                                   ON(FIXED_DECIMAL) | ON(CONNECT_ATTRIBUTE) |
                                   ON(DEFAULT_FOR_NULL)},
    /* It turns a schema into a table's columns, and writes them to Parquet. */
    [CLIENT_SPARK] = {.name = "spark",
                      .title = "Spark 4.1.2",
                      .hazards = ON(CASE_TWINS) | ON(RECURSION) | ON(EMPTY_RECORD) |
                                 ON(EMPTY_UNION) | ON(NULL_UNION) | ON(TOP_UNION) |
                                 ON(WIDE_DECIMAL) | ON(JAVA_CLASS) | ON(BRANCH_MOVED)},
};

const struct client *client_at(enum client_id id)
{
    return &clients[id];
}

const char *client_title(enum client_id id, enum hazard hazard)
{
    if (id == CLIENT_JAVA && hazard == HAZARD_WRAPPED_REFERENCE)
        return "Avro Java 1.12.2";
    if (id != CLIENT_CONFLUENT || hazard == HAZARD_SCHEMA_SIZE)
        return clients[id].title;
    /* Its older versions run Avro Java 1.11, and its newer ones check names strictly. */
    return hazard == HAZARD_EARLY_USE || hazard == HAZARD_REDEFINITION
               ? "Confluent's registry (up to 8.0.2, and 8.1.0)"
               : "Confluent's registry (from 8.0.4, 8.1.2 and 8.2)";
}

bool client_set_add(client_set *set, const char *name, struct error *error)
{
    const char *names[CLIENT_COUNT + 1] = {0};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++) {
        names[id] = clients[id].name;
        if (text_equal(names[id], name)) {
            *set |= 1U << id;
            return true;
        }
    }
    error_set(error, "there is no client `%s`", name);
    if (suggest_among(name, names))
        return FAIL_HELP(error, "did you mean `%s`?", suggest_among(name, names));
    struct arena scratch = {0};
    error_set_help(error, "choose among %s",
                   text_join(&scratch, &(string_list){names, .count = CLIENT_COUNT}, ", "));
    arena_free(&scratch);
    return false;
}

client_set clients_hurt_by(client_set listed, enum hazard hazard)
{
    client_set hurt = 0;
    for (enum client_id id = 0; listed >> id != 0; id++)
        if (client_is_in(listed, id) && (clients[id].hazards >> hazard & 1U))
            hurt |= 1U << id;
    return hurt;
}

bool is_javascript_property(const char *name)
{
    static const char *const properties[] = {"__defineGetter__",
                                             "__defineSetter__",
                                             "__lookupGetter__",
                                             "__lookupSetter__",
                                             "propertyIsEnumerable",
                                             "hasOwnProperty",
                                             "isPrototypeOf",
                                             "toLocaleString",
                                             "constructor",
                                             "__proto__",
                                             "toString",
                                             "valueOf",
                                             NULL};
    return text_is_among(name, properties);
}

/* It makes a plain column of one branch, of int with long, and of float with double. */
bool spark_has_members(const struct type *type)
{
    unsigned kinds = 0;
    FOR_EACH (const struct type *branch, type->branches)
        kinds |= branch->kind == TYPE_NULL ? 0 : 1U << branch->kind;
    return kinds != 0 && !only_non_null_branch(type) &&
           kinds != (1U << TYPE_INT | 1U << TYPE_LONG) &&
           kinds != (1U << TYPE_FLOAT | 1U << TYPE_DOUBLE);
}
