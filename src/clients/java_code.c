/* The generated code names classes in full, as in `shop.Part.newBuilder()`. Java reads the first
 * word of such a name as a variable or a class, if one is in sight, before it tries a package. Most
 * faults are of that kind; the rest are members with the same name, and limits of size. */
#include "clients/java_code.h"

#include "base/text.h"
#include "clients/client.h"
#include "clients/java_names.h"
#include "clients/java_size.h"

#include <strings.h>

struct search {
    struct arena *arena;
    const struct schema *schema;
    struct java_decoders decoders;
    struct table reported;
    java_fault_list found;
};

/* The generated record imports these, or declares them. */
static const char *const imported[] = {"BinaryMessageDecoder",
                                       "BinaryMessageEncoder",
                                       "JsonSchemaParser",
                                       "SchemaStore",
                                       "SpecificData",
                                       "Utf8",
                                       NULL};

/* One field, or one type, gives one fault. */
static void add(struct search *search, struct java_fault fault)
{
    if (table_add_pair(search->arena, &search->reported, fault.type, fault.field))
        PUSH(search->arena, &search->found, fault);
}

static void add_at_field(struct search *search, enum java_fault_kind kind,
                         const struct field *field, const struct field *other, const char *words)
{
    add(search, (struct java_fault){kind, field->record, field, other, words, 0});
}

static void add_at_type(struct search *search, enum java_fault_kind kind, const struct type *type,
                        const char *words)
{
    add(search, (struct java_fault){.kind = kind, .type = type, .words = words});
}

static bool is_taken(const struct field *field, const char *accessor)
{
    static const char *const of_all[] = {"Class", "ClassSchema", "Schema", "SpecificData", NULL};
    static const char *const of_records[] = {"Decoder", "Encoder", NULL};
    static const char *const of_errors[] = {
        "Cause", "LocalizedMessage", "Message", "StackTrace", "Suppressed", "Value", NULL};
    return text_is_among(accessor, of_all) ||
           text_is_among(accessor, record_is_error(field->record) ? of_errors : of_records);
}

static void claim_accessor(struct search *search, struct table *owners, const struct field *field,
                           const char *suffix)
{
    const char *accessor = java_accessor(search->arena, field, suffix);
    void **owner = table_slot(search->arena, owners, accessor);
    if (*owner)
        add_at_field(search, JAVA_SAME_ACCESSOR, field, *owner, accessor);
    else if (is_taken(field, accessor))
        add_at_field(search, JAVA_ACCESSOR_TAKEN, field, NULL, accessor);
    else
        *owner = (void *)field;
}

static void search_accessors(struct search *search, const struct type *record)
{
    const field_list *fields = &record->definition->fields;
    struct table owners = table_for(search->arena, fields->count);
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        claim_accessor(search, &owners, field, "");
        if (!java_built_record(field))
            continue;
        claim_accessor(search, &owners, field, "Builder");
        const struct field *namesake =
            record_field(record, arena_printf(search->arena, "%sBuilder", field->name));
        if (namesake)
            add_at_field(search, JAVA_SAME_VARIABLE, namesake, field, namesake->name);
    }
}

static bool is_compared(const struct field *field)
{
    const char *order = node_get_string(field->json, "order");
    return !order || strcasecmp(order, "ignore") != 0;
}

/* Whether a logical type gives the value a class of its own. */
static bool is_converted(const struct type *type)
{
    return type->logical.type && type->logical.type->family != LOGICAL_DECIMAL;
}

/* The first word of the call by which equals() or hashCode() treats a field. */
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

static bool is_number(const struct type *type)
{
    return type->kind >= TYPE_INT && type->kind <= TYPE_DOUBLE && !is_converted(type);
}

static const struct type *in_package(struct search *search, const struct type *record,
                                     const char *word)
{
    return table_get(&search->schema->by_name,
                     name_qualify(search->arena, word, record->name.space).full);
}

static void search_word(struct search *search, const struct type *record, const char *word)
{
    const struct field *field = record_field(record, word);
    if (field)
        add_at_field(search, JAVA_FIELD_HIDES, field, NULL, word);
    const struct type *type =
        text_is_among(word, imported) ? NULL : in_package(search, record, word);
    if (type)
        add_at_type(search, JAVA_TYPE_HIDES, type, word);
}

static const char *first_word(struct search *search, const struct type *type)
{
    return arena_copy(search->arena, type->name.full, strcspn(type->name.full, "."));
}

/* A record's code calls a static method of `type`, where `locals` are in sight too. */
static void search_call(struct search *search, const struct field *field, const struct type *type,
                        const char *const *locals)
{
    const char *word = first_word(search, type);
    const struct field *hiding = record_field(field->record, word);
    /* A variable of the class itself serves as well as the class. */
    if (hiding && (*type->name.space || java_held_type(hiding->type) != type))
        add_at_field(search, JAVA_FIELD_HIDES, hiding, NULL, word);
    if (text_is_among(word, locals))
        add_at_type(search, JAVA_PACKAGE_HIDDEN, type, word);
}

/* The named type that is written in a field's Java class, as in List<Part>; or NULL. */
static const struct type *named_in(const struct type *type)
{
    type = java_held_type(type);
    while (type && type->items)
        type = java_held_type(type->items);
    return type && type->definition && !is_converted(type) ? type : NULL;
}

static void search_field_class(struct search *search, const struct field *field)
{
    static const char *const of_builder[] = {"other", "serialVersionUID", "ENCODER", "DECODER",
                                             NULL};
    static const char *const of_decoder[] = {"in", "i", "fieldOrder", NULL};
    const struct type *type = named_in(field->type);
    if (!type)
        return;
    const struct type *record = field->record;
    if (*record->name.space && !*type->name.space) {
        add_at_field(search, JAVA_NO_PACKAGE, field, NULL, type->name.full);
        return;
    }
    const struct type *hiding =
        *type->name.space ? in_package(search, record, first_word(search, type)) : NULL;
    if (hiding)
        add_at_type(search, JAVA_TYPE_HIDES, hiding, hiding->name.simple);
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

static bool hides_own_member(const struct field *field)
{
    static const char *const of_all[] = {"serialVersionUID", "SpecificData", "JsonSchemaParser",
                                         NULL};
    static const char *const of_records[] = {"ENCODER", "DECODER", NULL};
    if (text_equal(field->name, "result"))
        return is_compared(field) && !is_number(field->type);
    if (text_equal(field->name, "conversions"))
        return has_logical_field(&field->record->definition->fields);
    return text_is_among(field->name, of_all) ||
           (text_is_among(field->name, of_records) && !record_is_error(field->record));
}

/* javac reads \u as an escape even in a comment, unless the backslash is itself escaped. */
static bool has_broken_escape(const struct node *object)
{
    const char *at = node_get_string(object, "doc");
    while (at && (at = strchr(at, '\\'))) {
        size_t backslashes = strspn(at, "\\");
        at += backslashes;
        size_t letters = strspn(at, "u");
        if (backslashes % 2 == 1 && letters > 0 &&
            strspn(at + letters, "0123456789abcdefABCDEF") < 4)
            return true;
    }
    return false;
}

static void search_record(struct search *search, const struct type *record)
{
    const field_list *fields = &record->definition->fields;
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        if (hides_own_member(field))
            add_at_field(search, JAVA_FIELD_HIDES, field, NULL, field->name);
        if (has_broken_escape(field->json))
            add_at_field(search, JAVA_ESCAPE_IN_DOC, field, NULL, NULL);
        if (is_compared(field))
            search_word(search, record, helper_for(field));
        search_field_class(search, field);
    }
    search_accessors(search, record);

    static const char *const classes[] = {"java", "Object", "SuppressWarnings",
                                          "IndexOutOfBoundsException"};
    for (size_t i = 0; i <= COUNT_OF(classes); i++) {
        const char *word = i < COUNT_OF(classes) ? classes[i] : first_word(search, record);
        const struct type *hiding = in_package(search, record, word);
        if (hiding && (i < COUNT_OF(classes) || *record->name.space))
            add_at_type(search, JAVA_TYPE_HIDES, hiding, word);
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

static void search_name(struct search *search, const struct type *type)
{
    static const char *const unusable[] = {"org", "Override", "sealed", "permits", NULL};
    const char *name = type->name.simple;
    if (text_is_among(name, unusable) ||
        (type->kind == TYPE_RECORD && text_is_among(name, imported)) ||
        (type->kind == TYPE_FIXED && text_equal(name, "java")))
        add_at_type(search, JAVA_TYPE_HIDES, type, name);
    if (type->kind == TYPE_ENUM && enum_symbol(type, "org"))
        add_at_type(search, JAVA_TYPE_HIDES, type, "org");
    if (type->kind == TYPE_FIXED && text_equal(name, "org"))
        add_at_type(search, JAVA_TYPE_HIDES, type, "org");

    const char *space = type->name.space;
    if (type->kind == TYPE_RECORD && *space && is_class_in_sight(first_word(search, type)))
        add_at_type(search, JAVA_PACKAGE_HIDDEN, type, first_word(search, type));
    for (const char *dot = strchr(space, '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t length = (size_t)(dot + 1 - space) + strcspn(dot + 1, ".");
        const char *package = arena_copy(search->arena, space, length);
        if (table_get(&search->schema->by_name, package))
            add_at_type(search, JAVA_PACKAGE_IS_CLASS, type, package);
    }
}

java_fault_list java_faults(struct arena *arena, const struct schema *schema)
{
    struct search search = {.arena = arena, .schema = schema, .decoders = {.arena = arena}};
    for (size_t i = 0; i < schema->named.count; i++) {
        const struct type *type = schema->named.items[i];
        if (type->definition->is_damaged)
            continue;
        search_name(&search, type);
        if (has_broken_escape(type->json))
            add_at_type(&search, JAVA_ESCAPE_IN_DOC, type, NULL);
        size_t most = java_members_that_fit(&search.decoders, type);
        if (most > 0)
            add(&search, (struct java_fault){.kind = JAVA_TOO_LARGE, .type = type, .most = most});
        if (type->kind == TYPE_RECORD)
            search_record(&search, type);
    }
    return search.found;
}
