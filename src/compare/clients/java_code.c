/* The classes that Avro's code generator writes, and what keeps them from compiling. */
#include "compare/clients/clients.h"

/* ---- The names and the types of a record's members. */

/* Capitals are known for ASCII and Latin-1, where they lie this far before the small letters. */
enum {
    CASE_DISTANCE = 'a' - 'A'
};

static bool is_capital(uint32_t character)
{
    return (character >= 'A' && character <= 'Z') ||
           (character >= U'À' && character <= U'Þ' && character != U'×');
}

const char *in_small_letters(struct arena *arena, const char *text)
{
    struct buffer small = {.arena = arena};
    while (*text) {
        uint32_t character = utf8_next(&text);
        utf8_append(&small, is_capital(character) ? character + CASE_DISTANCE : character);
    }
    return buffer_text(&small);
}

static bool starts_with_capital(const char *name)
{
    return (*name < 'a' || *name > 'z') && is_capital(utf8_next(&name));
}

/* Only the first letter changes. */
static const char *with_other_case(struct arena *arena, const char *name)
{
    struct buffer other = {.arena = arena};
    for (; *name == '_'; name++)
        buffer_putc(&other, '_');
    if (*name) {
        uint32_t first = utf8_next(&name);
        utf8_append(&other, is_capital(first)                   ? first + CASE_DISTANCE
                            : is_capital(first - CASE_DISTANCE) ? first - CASE_DISTANCE
                                                                : first);
    }
    buffer_puts(&other, name);
    return buffer_text(&other);
}

size_t java_twin_count(struct arena *arena, const struct field *field)
{
    enum {
        MOST_UNDERSCORES = 16 /* Each costs a copy of the name. */
    };
    size_t count = 0;
    const char *bare = field->name;
    while (*bare == '_' && bare - field->name < MOST_UNDERSCORES) {
        bare++;
        count += record_field(field->record, bare) != NULL;
        count += record_field(field->record, with_other_case(arena, bare)) != NULL;
    }
    if (starts_with_capital(bare))
        count += record_field(field->record, with_other_case(arena, field->name)) != NULL;
    return count;
}

bool record_is_error(const struct type *record)
{
    return text_equal(node_get_string(record->json, "type"), "error");
}

/* Whether the generator appends `$` to the name, or to the name with a small first letter. */
static bool is_reserved(struct arena *arena, const struct field *field)
{
    static const char *const words[] = {
        "_",         "abstract",  "assert",     "boolean", "break",        "byte",
        "case",      "catch",     "char",       "class",   "classSchema",  "const",
        "continue",  "default",   "do",         "double",  "else",         "enum",
        "extends",   "false",     "final",      "finally", "float",        "for",
        "goto",      "if",        "implements", "import",  "instanceof",   "int",
        "interface", "long",      "native",     "new",     "null",         "package",
        "private",   "protected", "public",     "return",  "schema",       "short",
        "static",    "strictfp",  "super",      "switch",  "synchronized", "this",
        "throw",     "throws",    "transient",  "true",    "try",          "void",
        "volatile",  "while",     NULL};
    static const char *const words_of_errors[] = {"cause", "message", NULL};
    const char *name =
        starts_with_capital(field->name) ? with_other_case(arena, field->name) : field->name;
    return text_is_among(name, words) || text_equal(field->name, "Builder") ||
           (text_is_among(name, words_of_errors) && record_is_error(field->record));
}

const char *java_accessor(struct arena *arena, const struct field *field, const char *suffix)
{
    struct buffer name = {.arena = arena};
    bool starts_word = true;
    for (const char *at = field->name; *at;) {
        uint32_t character = utf8_next(&at);
        if (starts_word && is_capital(character - CASE_DISTANCE))
            character -= CASE_DISTANCE;
        starts_word = character == '_';
        if (!starts_word)
            utf8_append(&name, character);
    }
    bool is_escaped = is_reserved(arena, field);
    buffer_puts(&name, is_escaped ? "$" : "");
    buffer_puts(&name, suffix);
    size_t twins = java_twin_count(arena, field);
    if (twins > 0)
        buffer_printf(&name, "%s%zu", is_escaped && !*suffix ? "" : "$", twins - 1);
    return buffer_text(&name);
}

/* Whether a field of this type is an int, a boolean or the like, and no object. */
static bool java_is_primitive(const struct type *type)
{
    return type->kind >= TYPE_BOOLEAN && type->kind <= TYPE_DOUBLE && !type->logical.type;
}

/* The one type that a value has in Java, resolved: that of a union with null is the other branch.
 * NULL for another union, which is an Object. */
static const struct type *java_held_type(const struct type *type)
{
    if (type->kind != TYPE_UNION)
        return type_resolve(type);
    const struct type *other = type->branches.count == 2 ? only_non_null_branch(type) : NULL;
    return other ? type_resolve(other) : NULL;
}

/* The record for which a field gets a second member, a builder; or NULL. */
static const struct type *java_built_record(const struct field *field)
{
    const struct type *held = java_held_type(field->type);
    return held && held->kind == TYPE_RECORD ? held : NULL;
}

/* The class that a logical type gives to the value; NULL if it keeps that of its plain type. */
static const char *java_converted_class(const struct type *type)
{
    const struct logical_type *logical = type->logical.type;
    return logical && logical->family != LOGICAL_DECIMAL ? logical->java_class : NULL;
}

bool java_asks_for_string(const struct type *type)
{
    return (type->kind == TYPE_STRING || type->kind == TYPE_MAP) && !type->logical.type &&
           text_equal(node_get_string(type->json, JAVA_STRING), "String");
}

const struct node *java_class_attribute(const struct type *type)
{
    if (type->kind == TYPE_MAP)
        return node_get(type->json, "java-key-class");
    return type->kind == TYPE_STRING ? node_get(type->json, "java-class") : NULL;
}

const char *java_parsed_class(const struct type *type)
{
    const char *name = node_string(java_class_attribute(type));
    return text_equal(name, "java.lang.String") ? NULL : name;
}

/* Whether a parameter of one type takes an argument of the other. Numbers are boxed there. */
static bool takes_argument(const struct type *parameter, const struct type *argument)
{
    parameter = java_held_type(parameter);
    argument = java_held_type(argument);
    if (!parameter)
        return true;
    while (parameter && argument && parameter->items && parameter->kind == argument->kind) {
        parameter = java_held_type(parameter->items);
        argument = java_held_type(argument->items);
    }
    if (!parameter || !argument)
        return parameter == argument;
    if (java_converted_class(parameter) || java_converted_class(argument))
        return text_equal(java_converted_class(parameter), java_converted_class(argument));
    return text_equal(type_key(parameter), type_key(argument));
}

const struct field *java_moved_parameter(const struct type *old_record,
                                         const struct type *new_record)
{
    enum {
        MOST_PARAMETERS = 254 /* A wider record gets no such constructor, nor does an error. */
    };
    const field_list *before = &old_record->definition->fields;
    const field_list *after = &new_record->definition->fields;
    if (before->count != after->count || after->count > MOST_PARAMETERS)
        return NULL;
    const struct field *moved = NULL;
    FOR_EACH (const struct field *field, *after) {
        const struct field *former = checker_source(field, old_record, NULL);
        if (!moved && former && former->position != field->position)
            moved = field;
    }
    if (!moved || record_is_error(new_record))
        return NULL;
    FOR_EACH (const struct field *field, *after)
        if (!takes_argument(field->type, before->items[field->position]->type))
            return NULL;
    return moved;
}

/* ---- The search for faults. */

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
    struct solver decoders;    /* which records get a decoder of their own */
    bool has_escapes;          /* the text has a backslash before a `u` */
    struct table simple_names; /* of the file's types */
    string_list suspects;      /* those that generated code might use for something else */
    const char *last_space;    /* the namespace of the previous type */
    uint32_t own_stems[COUNT_OF(own_accessors)]; /* the stem_hash of each */
    struct table reported;
    java_fault_list found;
};

/* A field or a type gets only the first fault that is added for it. */
static void add(struct search *search, struct java_fault fault)
{
    if (table_add_pair(search->arena, &search->reported, fault.type, fault.field))
        PUSH(search->arena, &search->found, fault);
}

static void fault_at_field(struct search *search, enum java_fault_kind kind,
                           const struct field *field, const struct field *other, const char *words)
{
    add(search, (struct java_fault){kind, field->record, field, other, words, 0});
}

static void fault_at_type(struct search *search, enum java_fault_kind kind, const struct type *type,
                          const char *words)
{
    add(search, (struct java_fault){.kind = kind, .type = type, .words = words});
}

/* ---- A method, and a string constant, can have 65,535 bytes. The sizes here are those of javac
 * 17's code for each kind of field, read from class files; the estimate is good to a few percent.
 */

enum {
    MOST_BYTES = 65535,

    /* Builder's copying constructor, for each field. */
    COPY_BYTES = 63,
    COPY_BOXING_BYTES = 9,
    COPY_BUILDER_BYTES = 18,

    /* customDecode() reads each field twice, the second time in a switch. Once that half passes
     * 32 KB, javac widens every jump and the whole no longer fits; so a case counts double. */
    DECODE_CASE_BYTES = 7,
    DECODE_BOXING_BYTES = 6,

    /* An enum's initialiser, for each symbol; and its schema, besides the name, doc and symbols. */
    SYMBOL_BYTES = 16,
    SCHEMA_TEXT_BYTES = 55,
};

/* The solver decides pairs, so each type is paired with itself. */
static bool expand(struct solver *solver, struct goal *goal)
{
    const struct type *type = goal->reader;
    const struct type *inner = type->kind == TYPE_UNION ? java_held_type(type) : type->items;
    if (type->logical.type || (type->kind == TYPE_UNION && !inner))
        return false;
    if (inner)
        solver_require(solver, goal, inner, inner);
    if (type->kind != TYPE_RECORD)
        return true;
    FOR_EACH (const struct field *field, type->definition->fields)
        solver_require(solver, goal, field->type, field->type);
    return !record_is_error(type);
}

/* The generator writes a customDecode() for a record that reaches no logical type, no error, and no
 * union but those of one type with null. */
static bool has_decoder(struct search *search, const struct type *record)
{
    return solver_holds(&search->decoders, record, record);
}

/* Collections count as in a record of many, whose local variables need wide instructions. */
static size_t decode_bytes(const struct type *type)
{
    static const unsigned short bytes[TYPE_INVALID + 1] = {
        [TYPE_NULL] = 15,   [TYPE_BOOLEAN] = 23, [TYPE_INT] = 23,   [TYPE_LONG] = 23,
        [TYPE_FLOAT] = 23,  [TYPE_DOUBLE] = 23,  [TYPE_BYTES] = 31, [TYPE_STRING] = 64,
        [TYPE_RECORD] = 59, [TYPE_ENUM] = 31,    [TYPE_FIXED] = 68, [TYPE_ARRAY] = 320,
        [TYPE_MAP] = 290,   [TYPE_UNION] = 41};
    type = type_resolve(type);
    const struct type *inner = type->kind == TYPE_UNION ? java_held_type(type) : type->items;
    if (!inner)
        return bytes[type->kind];
    return bytes[type->kind] + decode_bytes(inner) +
           (java_is_primitive(inner) ? DECODE_BOXING_BYTES : 0);
}

static size_t copy_bytes(const struct field *field)
{
    if (java_is_primitive(field->type))
        return COPY_BYTES + COPY_BOXING_BYTES;
    return java_built_record(field) ? COPY_BYTES + COPY_BUILDER_BYTES : COPY_BYTES;
}

static size_t fields_that_fit(struct search *search, const struct type *record)
{
    size_t copying = 0;
    size_t decoding = 0;
    FOR_EACH (const struct field *field, record->definition->fields) {
        copying += copy_bytes(field);
        decoding += DECODE_CASE_BYTES + decode_bytes(field->type);
        if (copying > MOST_BYTES || (decoding > MOST_BYTES && has_decoder(search, record)))
            return field->position > 0 ? field->position : 1;
    }
    return 0;
}

static size_t text_bytes(const struct type *type)
{
    const struct node *doc = node_get(type->json, "doc");
    return SCHEMA_TEXT_BYTES + strlen(type->name.full) + (doc ? doc->length : 0);
}

static size_t symbols_that_fit(const struct type *type)
{
    const string_list *symbols = &type->definition->symbols;
    size_t text = text_bytes(type);
    for (size_t i = 0; i < symbols->count; i++) {
        text += strlen(symbols->items[i]) + strlen("\"\",");
        if (text > MOST_BYTES || (i + 1) * SYMBOL_BYTES > MOST_BYTES)
            return i > 0 ? i : 1;
    }
    return 0;
}

/* How many of a definition's fields or symbols fit, counted from the first; 0 if all do. */
static size_t members_that_fit(struct search *search, const struct type *type)
{
    /* Most types are too short for it. An array in an array has most code for its text. */
    enum {
        MOST_CODE_PER_CHARACTER = 16
    };
    if (type->json->span.end - type->json->span.start < MOST_BYTES / MOST_CODE_PER_CHARACTER)
        return 0;
    return type->kind == TYPE_ENUM ? symbols_that_fit(type) : fields_that_fit(search, type);
}

/* ---- Two members of one generated class with the same name: the accessors of two fields, a field
 * and another's builder, or a field's accessor and one that every class has. */

static bool is_taken(const struct field *field, const char *accessor)
{
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        if (text_equal(accessor, own_accessors[i].name))
            return record_is_error(field->record) ? own_accessors[i].of_errors
                                                  : own_accessors[i].of_records;
    return false;
}

static void claim_accessor(struct search *search, struct table *owners, const struct field *field,
                           const char *suffix)
{
    const char *accessor = java_accessor(search->arena, field, suffix);
    void **owner = table_slot(search->arena, owners, accessor);
    if (*owner)
        fault_at_field(search, JAVA_SAME_ACCESSOR, field, *owner, accessor);
    else if (is_taken(field, accessor))
        fault_at_field(search, JAVA_ACCESSOR_TAKEN, field, NULL, accessor);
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
        if ((byte | small) == 'b' && text_starts_caseless(name, "builder"))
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
    FOR_EACH (const struct field *field, *fields) {
        uint32_t hash = hashes[field->position];
        bool may_clash = crowds[hash % bucket_count] > 1;
        for (size_t j = 0; j < COUNT_OF(own_accessors); j++)
            may_clash |= search->own_stems[j] == hash;
        if (!may_clash)
            continue;
        claim_accessor(search, &owners, field, "");
        if (!java_built_record(field))
            continue;
        claim_accessor(search, &owners, field, "Builder");
        const struct field *namesake =
            record_field(record, arena_printf(search->arena, "%sBuilder", field->name));
        if (namesake)
            fault_at_field(search, JAVA_SAME_VARIABLE, namesake, field, namesake->name);
    }
}

/* ---- The generated code names classes in full, as in `shop.Part.newBuilder()`. Java reads the
 * first word of such a name as a variable or a class, if one is in sight, before it tries a
 * package. So a field or a type of the schema can hide what the code means. */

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

static bool is_compared(const struct field *field)
{
    return !text_equal_caseless(field_sort_order(field), "ignore");
}

static const char *helper_for(const struct field *field)
{
    static const char *const boxes[TYPE_INVALID + 1] = {[TYPE_BOOLEAN] = "Boolean",
                                                        [TYPE_INT] = "Integer",
                                                        [TYPE_LONG] = "Long",
                                                        [TYPE_FLOAT] = "Float",
                                                        [TYPE_DOUBLE] = "Double"};
    const struct type *held = java_held_type(field->type);
    if (!held || java_converted_class(held))
        return "java";
    if (held->kind == TYPE_STRING && !node_get(held->json, "java-class"))
        return "Utf8";
    return boxes[field->type->kind] ? boxes[field->type->kind] : "java";
}

/* A record's code sees the other classes of its package by their short names. */
static void search_neighbour(struct search *search, const struct type *record, const char *word)
{
    if (!table_get(&search->simple_names, word))
        return;
    const struct type *hiding = table_get(
        &search->schema->by_name, name_qualify(search->arena, word, record->name.space).full);
    if (hiding)
        fault_at_type(search, JAVA_TYPE_HIDES, hiding, word);
}

static bool calls_helper(const struct type *record, const char *helper)
{
    FOR_EACH (const struct field *field, record->definition->fields)
        if (is_compared(field) && text_equal(helper_for(field), helper))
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
        fault_at_field(search, JAVA_FIELD_HIDES, hiding, NULL, word);
    if (text_is_among(word, locals))
        fault_at_type(search, JAVA_PACKAGE_HIDDEN, type, word);
}

/* The named type that is written in a field's Java class, as in List<Part>; or NULL. */
static const struct type *named_in(const struct type *type)
{
    type = java_held_type(type);
    while (type && type->items)
        type = java_held_type(type->items);
    return type && type->definition && !java_converted_class(type) ? type : NULL;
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
        fault_at_field(search, JAVA_NO_PACKAGE, field, NULL, type->name.full);
        return;
    }
    if (*type->name.space)
        search_neighbour(search, record, first_word(search, type));
    if (java_built_record(field))
        search_call(search, field, type, of_builder);
    else if (type->kind == TYPE_ENUM && has_decoder(search, record))
        search_call(search, field, type, of_decoder);
}

static bool has_logical_field(const field_list *fields)
{
    FOR_EACH (const struct field *field, *fields)
        if (type_resolve(field->type)->logical.type)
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

/* The classes of java.lang that a namespace might start with. */
static bool is_class_in_sight(const char *word)
{
    static const char *const others[] = {
        "Byte",      "CharSequence", "Character", "Class",  "Enum",     "Error",
        "Exception", "Math",         "Module",    "Number", "Override", "Package",
        "Process",   "Record",       "Runtime",   "Short",  "String",   "System",
        "Thread",    "Throwable",    "Void",      NULL};
    return text_is_among(word, imported) || text_is_among(word, helpers) ||
           text_is_among(word, always_used) || text_is_among(word, others);
}

/* Java forbids a class and a package of one name, such as `shop.Part` and `shop.Part.Kind`. */
static void search_packages(struct search *search, const struct type *type)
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
            fault_at_type(search, JAVA_PACKAGE_IS_CLASS, type, package);
    }
}

static void search_type_name(struct search *search, const struct type *type)
{
    static const char *const unusable[] = {"org", "Override", "sealed", "permits", NULL};
    const char *name = type->name.simple;
    if (text_is_among(name, unusable) ||
        (type->kind == TYPE_RECORD && text_is_among(name, imported)) ||
        (type->kind == TYPE_FIXED && text_equal(name, "java")))
        fault_at_type(search, JAVA_TYPE_HIDES, type, name);
    if (type->kind == TYPE_ENUM && enum_symbol(type, "org"))
        fault_at_type(search, JAVA_TYPE_HIDES, type, "org");

    const char *space = type->name.space;
    if (type->kind == TYPE_RECORD && *space && *space < 'a' &&
        is_class_in_sight(first_word(search, type)))
        fault_at_type(search, JAVA_PACKAGE_HIDDEN, type, first_word(search, type));
    search_packages(search, type);
}

/* ---- Docs, and the visit of a schema's types and fields. */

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
    FOR_EACH (const struct field *field, record->definition->fields) {
        if (hides_something(field))
            fault_at_field(search, JAVA_FIELD_HIDES, field, NULL, field->name);
        if (search->has_escapes && has_broken_escape(field->json))
            fault_at_field(search, JAVA_ESCAPE_IN_DOC, field, NULL, NULL);
        search_field_class(search, field);
    }
    search_accessors(search, record);
    if (*record->name.space)
        search_neighbour(search, record, first_word(search, record));
    FOR_EACH (const char *word, search->suspects)
        if (text_is_among(word, always_used) ||
            (!text_is_among(word, imported) && calls_helper(record, word)))
            search_neighbour(search, record, word);
}

java_fault_list java_faults(struct arena *arena, const struct schema *schema)
{
    size_t unlimited = SIZE_MAX;
    struct search search = {.arena = arena,
                            .schema = schema,
                            .decoders = {.arena = arena, .expand = expand, .budget = &unlimited}};
    search.has_escapes = strstr(schema->source->text.data, "\\u") != NULL;
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        search.own_stems[i] = stem_hash(own_accessors[i].name);
    FOR_EACH (const struct type *type, schema->named)
        if (table_add(arena, &search.simple_names, type->name.simple) &&
            (text_is_among(type->name.simple, helpers) ||
             text_is_among(type->name.simple, always_used)))
            PUSH(arena, &search.suspects, type->name.simple);
    FOR_EACH (const struct type *type, schema->named) {
        if (type->definition->is_damaged)
            continue;
        search_type_name(&search, type);
        if (search.has_escapes && has_broken_escape(type->json))
            fault_at_type(&search, JAVA_ESCAPE_IN_DOC, type, NULL);
        /* The schema of an enum or a fixed goes into one string constant; a record's is split. */
        if (type->kind != TYPE_RECORD && text_bytes(type) > MOST_BYTES)
            fault_at_type(&search, JAVA_DOC_TOO_LONG, type, NULL);
        size_t most = members_that_fit(&search, type);
        if (most > 0)
            add(&search, (struct java_fault){.kind = JAVA_TOO_LARGE, .type = type, .most = most});
        if (type->kind == TYPE_RECORD)
            search_record(&search, type);
    }
    return search.found;
}
