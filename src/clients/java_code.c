/* The generated code names classes in full, as in `shop.Part.newBuilder()`. Java reads the first
 * word of such a name as a variable or a class, if one is in sight, before it tries a package. Most
 * faults are of that kind; the rest are members with the same name, and limits of size. */
#include "clients/java_code.h"

#include "base/text.h"
#include "clients/client.h"
#include "clients/java_names.h"
#include "clients/java_size.h"

#include <strings.h>

/* What follows `get` in the methods that a generated class has whatever its fields. */
static const struct {
    const char *name;
    bool of_records, of_errors;
} own_accessors[] = {
    {"Class", true, true},        {"ClassSchema", true, true},       {"Schema", true, true},
    {"SpecificData", true, true}, {"Decoder", true, false},          {"Encoder", true, false},
    {"Cause", false, true},       {"LocalizedMessage", false, true}, {"Message", false, true},
    {"StackTrace", false, true},  {"Suppressed", false, true},       {"Value", false, true},
};

struct search {
    struct arena *arena;
    const struct schema *schema;
    struct java_decoders decoders;
    uint32_t own_stems[COUNT_OF(own_accessors)];
    struct table simple_names; /* of the file's types */
    string_list suspects;      /* those that generated code might use for something else */
    bool has_escapes;          /* the text has a backslash before a `u` */
    const char *last_space;
    struct table reported;
    java_fault_list found;
};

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
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        if (text_equal(accessor, own_accessors[i].name))
            return record_is_error(field->record) ? own_accessors[i].of_errors
                                                  : own_accessors[i].of_records;
    return false;
}

static bool may_be_taken(const struct search *search, uint32_t stem)
{
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        if (search->own_stems[i] == stem)
            return true;
    return false;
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

/* A hash of the name's ASCII letters and digits in one case, up to any "builder". Two fields
 * can clash only if they have the same. */
static uint32_t stem_hash(const char *name)
{
    const unsigned small = 'a' - 'A';
    uint32_t hash = 0;
    for (; *name; name++) {
        unsigned byte = (unsigned char)*name;
        if (byte == '_' || byte >= 0x80)
            continue;
        if ((byte | small) == 'b' && strncasecmp(name, "builder", strlen("builder")) == 0)
            break;
        hash = hash * 31U + (byte | small);
    }
    return hash;
}

/* Deriving every accessor would add a twentieth to a run, so fields are first sorted into buckets,
 * and those that are alone in theirs are passed over. */
static void search_accessors(struct search *search, const struct type *record)
{
    enum {
        BUCKETS_PER_FIELD = 32
    };
    const field_list *fields = &record->definition->fields;
    size_t bucket_count = fields->count * BUCKETS_PER_FIELD + 1;
    unsigned char *crowds = NEW_ARRAY(search->arena, unsigned char, bucket_count);
    uint32_t *hashes = NEW_ARRAY(search->arena, uint32_t, fields->count);
    for (size_t i = 0; i < fields->count; i++) {
        hashes[i] = stem_hash(fields->items[i]->name);
        if (crowds[hashes[i] % bucket_count] < 2)
            crowds[hashes[i] % bucket_count]++;
    }
    struct table owners = {0};
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        if (crowds[hashes[i] % bucket_count] == 1 && !may_be_taken(search, hashes[i]))
            continue;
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

static const struct type *in_package(struct search *search, const struct type *record,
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

static void search_neighbour(struct search *search, const struct type *record, const char *word)
{
    const struct type *hiding = in_package(search, record, word);
    if (hiding)
        add_at_type(search, JAVA_TYPE_HIDES, hiding, word);
}

static void search_record(struct search *search, const struct type *record)
{
    const field_list *fields = &record->definition->fields;
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        if (hides_something(field))
            add_at_field(search, JAVA_FIELD_HIDES, field, NULL, field->name);
        if (search->has_escapes && has_broken_escape(field->json))
            add_at_field(search, JAVA_ESCAPE_IN_DOC, field, NULL, NULL);
        search_field_class(search, field);
    }
    search_accessors(search, record);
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

    const char *space = type->name.space;
    if (type->kind == TYPE_RECORD && *space && *space < 'a' &&
        is_class_in_sight(first_word(search, type)))
        add_at_type(search, JAVA_PACKAGE_HIDDEN, type, first_word(search, type));
    /* Types in one namespace mostly follow each other, and one fault for all of them is enough. */
    if (text_equal(space, search->last_space))
        return;
    search->last_space = space;
    for (const char *dot = strchr(space, '.'); dot && dot - space < LONGEST_PACKAGE;
         dot = strchr(dot + 1, '.')) {
        size_t length = (size_t)(dot + 1 - space) + strcspn(dot + 1, ".");
        const char *package = arena_copy(search->arena, space, length);
        if (table_get(&search->schema->by_name, package))
            add_at_type(search, JAVA_PACKAGE_IS_CLASS, type, package);
    }
}

java_fault_list java_faults(struct arena *arena, const struct schema *schema)
{
    struct search search = {.arena = arena, .schema = schema, .decoders = {.arena = arena}};
    search.has_escapes = strstr(schema->source->text.data, "\\u") != NULL;
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        search.own_stems[i] = stem_hash(own_accessors[i].name);
    for (size_t i = 0; i < schema->named.count; i++) {
        const char *name = schema->named.items[i]->name.simple;
        if (table_add(arena, &search.simple_names, name) &&
            (text_is_among(name, helpers) || text_is_among(name, always_used)))
            PUSH(arena, &search.suspects, name);
    }
    for (size_t i = 0; i < schema->named.count; i++) {
        const struct type *type = schema->named.items[i];
        if (type->definition->is_damaged)
            continue;
        search_name(&search, type);
        if (search.has_escapes && has_broken_escape(type->json))
            add_at_type(&search, JAVA_ESCAPE_IN_DOC, type, NULL);
        if (java_doc_is_too_long(type))
            add_at_type(&search, JAVA_DOC_TOO_LONG, type, NULL);
        size_t most = java_members_that_fit(&search.decoders, type);
        if (most > 0)
            add(&search, (struct java_fault){.kind = JAVA_TOO_LARGE, .type = type, .most = most});
        if (type->kind == TYPE_RECORD)
            search_record(&search, type);
    }
    return search.found;
}
