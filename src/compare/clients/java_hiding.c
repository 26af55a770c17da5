/* The generated code names classes in full, as in `shop.Part.newBuilder()`. Java reads the first
 * word of such a name as a variable or a class, if one is in sight, before it tries a package. So a
 * field or a type of the schema can hide what the code means. */
#include "compare/clients/models.h"

/* No file system takes a longer path, and each part of a namespace costs a copy up to it. */
enum {
    LONGEST_PACKAGE = 4096
};

/* The generated record imports these, or declares them. */
static const char *const imported[] = {"BinaryMessageDecoder",
                                       "BinaryMessageEncoder",
                                       "JsonSchemaParser",
                                       "SchemaStore",
                                       "SpecificData",
                                       "Utf8",
                                       NULL};

/* The first words of the calls by which equals() and hashCode() treat fields. */
static const char *const helpers[] = {"java",    "Boolean", "Double", "Float",
                                      "Integer", "Long",    "Utf8",   NULL};

/* Each record's code has these too. */
static const char *const always_used[] = {"java", "IndexOutOfBoundsException", "Object",
                                          "SuppressWarnings", NULL};

void java_hiding_start(struct java_search *search)
{
    const type_list *types = &search->schema->named;
    for (size_t i = 0; i < types->count; i++) {
        const char *name = types->items[i]->name.simple;
        if (table_add(search->arena, &search->simple_names, name) &&
            (text_is_among(name, helpers) || text_is_among(name, always_used)))
            PUSH(search->arena, &search->suspects, name);
    }
}

static bool is_compared(const struct field *field)
{
    const char *order = node_get_string(field->json, "order");
    return !order || !text_equal_caseless(order, "ignore");
}

/* Whether a logical type gives the value a class of its own. */
static bool is_converted(const struct type *type)
{
    return type->logical.type && type->logical.type->family != LOGICAL_DECIMAL;
}

static const char *helper_for(const struct field *field)
{
    static const char *const boxes[TYPE_INVALID + 1] = {[TYPE_BOOLEAN] = "Boolean",
                                                        [TYPE_INT] = "Integer",
                                                        [TYPE_LONG] = "Long",
                                                        [TYPE_FLOAT] = "Float",
                                                        [TYPE_DOUBLE] = "Double"};
    const struct type *held = java_held_type(field->type);
    if (!held || is_converted(held))
        return "java";
    if (held->kind == TYPE_STRING && !node_get(held->json, "java-class"))
        return "Utf8";
    return boxes[field->type->kind] ? boxes[field->type->kind] : "java";
}

static const struct type *in_package(struct java_search *search, const struct type *record,
                                     const char *word)
{
    if (!table_get(&search->simple_names, word))
        return NULL;
    return table_get(&search->schema->by_name,
                     name_qualify(search->arena, word, record->name.space).full);
}

static bool calls_helper(const struct type *record, const char *helper)
{
    const field_list *fields = &record->definition->fields;
    for (size_t i = 0; i < fields->count; i++)
        if (is_compared(fields->items[i]) && text_equal(helper_for(fields->items[i]), helper))
            return true;
    return false;
}

static const char *first_word(struct java_search *search, const struct type *type)
{
    return arena_copy(search->arena, type->name.full, strcspn(type->name.full, "."));
}

/* A record's code calls a static method of `type`, where `locals` are in sight too. */
static void search_call(struct java_search *search, const struct field *field,
                        const struct type *type, const char *const *locals)
{
    const char *word = first_word(search, type);
    const struct field *hiding = record_field(field->record, word);
    /* A variable of the class itself serves as well as the class. */
    if (hiding && (*type->name.space || java_held_type(hiding->type) != type))
        java_fault_at_field(search, JAVA_FIELD_HIDES, hiding, NULL, word);
    if (text_is_among(word, locals))
        java_fault_at_type(search, JAVA_PACKAGE_HIDDEN, type, word);
}

/* The named type that is written in a field's Java class, as in List<Part>; or NULL. */
static const struct type *named_in(const struct type *type)
{
    type = java_held_type(type);
    while (type && type->items)
        type = java_held_type(type->items);
    return type && type->definition && !is_converted(type) ? type : NULL;
}

void java_hiding_of_field_class(struct java_search *search, const struct field *field)
{
    static const char *const of_builder[] = {"other", "serialVersionUID", "ENCODER", "DECODER",
                                             NULL};
    static const char *const of_decoder[] = {"in", "i", "fieldOrder", NULL};
    const struct type *type = named_in(field->type);
    if (!type)
        return;
    const struct type *record = field->record;
    if (*record->name.space && !*type->name.space) {
        java_fault_at_field(search, JAVA_NO_PACKAGE, field, NULL, type->name.full);
        return;
    }
    const struct type *hiding =
        *type->name.space ? in_package(search, record, first_word(search, type)) : NULL;
    if (hiding)
        java_fault_at_type(search, JAVA_TYPE_HIDES, hiding, hiding->name.simple);
    if (java_built_record(field))
        search_call(search, field, type, of_builder);
    else if (type->kind == TYPE_ENUM && java_has_decoder(&search->decoders, record))
        search_call(search, field, type, of_decoder);
}

static bool has_logical_field(const field_list *fields)
{
    for (size_t i = 0; i < fields->count; i++)
        if (type_resolve(fields->items[i]->type)->logical.type)
            return true;
    return false;
}

static bool hides_something(const struct field *field)
{
    static const char *const of_all[] = {"serialVersionUID", "SpecificData", "JsonSchemaParser",
                                         NULL};
    static const char *const of_records[] = {"ENCODER", "DECODER", NULL};
    if (text_equal(field->name, "result"))
        return is_compared(field) &&
               (!java_is_primitive(field->type) || field->type->kind == TYPE_BOOLEAN);
    if (text_equal(field->name, "conversions"))
        return has_logical_field(&field->record->definition->fields);
    if (text_is_among(field->name, helpers))
        return calls_helper(field->record, field->name);
    return text_is_among(field->name, of_all) ||
           (text_is_among(field->name, of_records) && !record_is_error(field->record));
}

void java_hiding_by_field_name(struct java_search *search, const struct field *field)
{
    if (hides_something(field))
        java_fault_at_field(search, JAVA_FIELD_HIDES, field, NULL, field->name);
}

static void search_neighbour(struct java_search *search, const struct type *record,
                             const char *word)
{
    const struct type *hiding = in_package(search, record, word);
    if (hiding)
        java_fault_at_type(search, JAVA_TYPE_HIDES, hiding, word);
}

/* A record's code sees the other classes of its package by their short names. */
void java_hiding_by_neighbours(struct java_search *search, const struct type *record)
{
    if (*record->name.space)
        search_neighbour(search, record, first_word(search, record));

    for (size_t i = 0; i < search->suspects.count; i++) {
        const char *word = search->suspects.items[i];
        if (text_is_among(word, always_used) ||
            (!text_is_among(word, imported) && calls_helper(record, word)))
            search_neighbour(search, record, word);
    }
}

/* The classes of java.lang that a namespace might start with. */
static bool is_class_in_sight(const char *word)
{
    static const char *const classes[] = {"Boolean",
                                          "Byte",
                                          "CharSequence",
                                          "Character",
                                          "Class",
                                          "Double",
                                          "Enum",
                                          "Error",
                                          "Exception",
                                          "Float",
                                          "IndexOutOfBoundsException",
                                          "Integer",
                                          "Long",
                                          "Math",
                                          "Module",
                                          "Number",
                                          "Object",
                                          "Override",
                                          "Package",
                                          "Process",
                                          "Record",
                                          "Runtime",
                                          "Short",
                                          "String",
                                          "SuppressWarnings",
                                          "System",
                                          "Thread",
                                          "Throwable",
                                          "Void",
                                          NULL};
    return text_is_among(word, classes) || text_is_among(word, imported);
}

/* Java forbids a class and a package of one name, such as `shop.Part` and `shop.Part.Kind`. */
static void search_packages(struct java_search *search, const struct type *type)
{
    const char *space = type->name.space;
    /* Types in one namespace mostly follow each other, and one fault for all of them is enough. */
    if (text_equal(space, search->last_space))
        return;
    search->last_space = space;
    for (const char *dot = strchr(space, '.'); dot && dot - space < LONGEST_PACKAGE;
         dot = strchr(dot + 1, '.')) {
        size_t length = (size_t)(dot + 1 - space) + strcspn(dot + 1, ".");
        const char *package = arena_copy(search->arena, space, length);
        if (table_get(&search->schema->by_name, package))
            java_fault_at_type(search, JAVA_PACKAGE_IS_CLASS, type, package);
    }
}

void java_hiding_by_type_name(struct java_search *search, const struct type *type)
{
    static const char *const unusable[] = {"org", "Override", "sealed", "permits", NULL};
    const char *name = type->name.simple;
    if (text_is_among(name, unusable) ||
        (type->kind == TYPE_RECORD && text_is_among(name, imported)) ||
        (type->kind == TYPE_FIXED && text_equal(name, "java")))
        java_fault_at_type(search, JAVA_TYPE_HIDES, type, name);
    if (type->kind == TYPE_ENUM && enum_symbol(type, "org"))
        java_fault_at_type(search, JAVA_TYPE_HIDES, type, "org");

    const char *space = type->name.space;
    if (type->kind == TYPE_RECORD && *space && *space < 'a' &&
        is_class_in_sight(first_word(search, type)))
        java_fault_at_type(search, JAVA_PACKAGE_HIDDEN, type, first_word(search, type));
    search_packages(search, type);
}
