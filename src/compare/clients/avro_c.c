/* Asks the parser of the avro-c that this program is linked with. */
#include "compare/clients/clients.h"

#include "schema/describe.h"

#include <avro.h>

/* When the parser gives up it frees what it built. Versions whose references own their targets
 * recurse along a whole chain of them, and each link of a chain takes an opening bracket. */
enum {
    MOST_BRACKETS = 20000
};

/* The library leaks on some errors. Memory from an arena is all released, and none of it early. */
static void *allocate(void *arena, void *old, size_t old_size, size_t size)
{
    if (size == 0)
        return NULL;
    void *fresh = arena_alloc(arena, size);
    return old ? memcpy(fresh, old, old_size < size ? old_size : size) : fresh;
}

static bool parses(struct bytes text)
{
    struct arena memory = {0};
    struct avro_allocator_state usual = AVRO_CURRENT_ALLOCATOR;
    avro_set_allocator(allocate, &memory);
    avro_schema_t parsed;
    int status = avro_schema_from_json_length(text.data, text.length, &parsed);
    avro_set_allocator(usual.alloc, usual.user_data);
    arena_free(&memory);
    return status == 0;
}

static size_t count_brackets(struct bytes text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == '{' || text.data[i] == '[';
    return count;
}

enum avro_c_answer avro_c_ask(struct arena *arena, const struct schema *schema,
                              const char **complaint)
{
    /* The parser checks little of what it is given, so it gets only well-formed schemas. */
    const struct source *source = schema->source;
    if (source->is_invalid || source_find_problem(source, PROBLEM_SCHEMA))
        return AVRO_C_NOT_ASKED;

    if (schema->is_type_set && schema->root->branches.count == 0)
        return AVRO_C_ACCEPTS;

    /* It knows no other file and no IDL, so it gets what `bundle` would print. */
    struct buffer bundled = {.arena = arena};
    bool needs_bundle = schema->foreign.count > 0 || source->language != LANGUAGE_JSON;
    if (needs_bundle && !schema_write_standalone(&bundled, schema->root))
        return AVRO_C_NOT_ASKED;
    struct bytes text = needs_bundle ? buffer_bytes(&bundled)
                                     : encoding_encode(arena, source->encoding, source->text);
    if (count_brackets(text) > MOST_BRACKETS)
        return AVRO_C_TOO_LARGE;
    if (parses(text))
        return AVRO_C_ACCEPTS;
    *complaint = utf8_repair(arena, arena_strdup(arena, avro_strerror()));
    return AVRO_C_REJECTS;
}
