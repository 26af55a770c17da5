/* The names and the types that Avro's code generator gives to a record's members. */
#include "compare/clients/clients.h"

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

bool java_is_primitive(const struct type *type)
{
    return type->kind >= TYPE_BOOLEAN && type->kind <= TYPE_DOUBLE && !type->logical.type;
}

const struct type *java_held_type(const struct type *type)
{
    if (type->kind != TYPE_UNION)
        return type_resolve(type);
    const struct type *other = type->branches.count == 2 ? only_non_null_branch(type) : NULL;
    return other ? type_resolve(other) : NULL;
}

const struct type *java_built_record(const struct field *field)
{
    const struct type *held = java_held_type(field->type);
    return held && held->kind == TYPE_RECORD ? held : NULL;
}

const char *java_converted_class(const struct type *type)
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
