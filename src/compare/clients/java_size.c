/* A method, and a string constant, can have 65,535 bytes. The sizes here are those of javac 17's
 * code for each kind of field, read from class files; the estimate is good to a few percent. */
#include "compare/clients/models.h"

#include <string.h>

enum {
    MOST_BYTES = 65535,

    /* Builder's copying constructor, for each field. */
    COPY_BYTES = 63,
    COPY_BOXING_BYTES = 9,
    COPY_BUILDER_BYTES = 18,

    /* customDecode() reads each field twice, the second time in a switch. Once that half passes
     * 32 KB, javac widens every jump and the whole no longer fits; so a case counts double. */
    DECODE_CASE_BYTES = 7,
    DECODE_NULLABLE_BYTES = 41,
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
    for (size_t i = 0; i < type->definition->fields.count; i++) {
        const struct type *part = type->definition->fields.items[i]->type;
        solver_require(solver, goal, part, part);
    }
    return !record_is_error(type);
}

bool java_has_decoder(struct java_decoders *decoders, const struct type *record)
{
    if (!decoders->solver.expand) {
        decoders->budget = SIZE_MAX;
        decoders->solver = (struct solver){
            .arena = decoders->arena, .expand = expand, .budget = &decoders->budget};
    }
    return solver_holds(&decoders->solver, record, record);
}

/* Collections count as in a record of many, whose local variables need wide instructions. */
static size_t decode_bytes(const struct type *type)
{
    static const unsigned short bytes[TYPE_INVALID + 1] = {
        [TYPE_NULL] = 15,   [TYPE_BOOLEAN] = 23,
        [TYPE_INT] = 23,    [TYPE_LONG] = 23,
        [TYPE_FLOAT] = 23,  [TYPE_DOUBLE] = 23,
        [TYPE_BYTES] = 31,  [TYPE_STRING] = 64,
        [TYPE_RECORD] = 59, [TYPE_ENUM] = 31,
        [TYPE_FIXED] = 68,  [TYPE_ARRAY] = 320,
        [TYPE_MAP] = 290,   [TYPE_UNION] = DECODE_NULLABLE_BYTES,
    };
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

static size_t fields_that_fit(struct java_decoders *decoders, const struct type *record)
{
    const field_list *fields = &record->definition->fields;
    size_t copying = 0;
    size_t decoding = 0;
    for (size_t i = 0; i < fields->count; i++) {
        copying += copy_bytes(fields->items[i]);
        decoding += DECODE_CASE_BYTES + decode_bytes(fields->items[i]->type);
        if (copying > MOST_BYTES || (decoding > MOST_BYTES && java_has_decoder(decoders, record)))
            return i > 0 ? i : 1;
    }
    return 0;
}

static size_t text_bytes(const struct type *type)
{
    const struct node *doc = node_get(type->json, "doc");
    return SCHEMA_TEXT_BYTES + strlen(type->name.full) + (doc ? doc->length : 0);
}

bool java_doc_is_too_long(const struct type *type)
{
    return type->kind != TYPE_RECORD && text_bytes(type) > MOST_BYTES;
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

size_t java_members_that_fit(struct java_decoders *decoders, const struct type *type)
{
    /* Most types are too short for it. An array in an array has most code for its text. */
    enum {
        MOST_CODE_PER_CHARACTER = 16
    };
    if (type->json->span.end - type->json->span.start < MOST_BYTES / MOST_CODE_PER_CHARACTER)
        return 0;
    return type->kind == TYPE_ENUM ? symbols_that_fit(type) : fields_that_fit(decoders, type);
}
