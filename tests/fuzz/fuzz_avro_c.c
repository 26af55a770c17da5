/* One schema under every client: the searches for hazards, and the guards around avro-c's parser.
 */
#include "harness.h"

#include "compare/clients/clients.h"

static void check_clients(struct arena *arena, const struct schema *schema)
{
    client_set hurt = 0;
    sighting_list sightings = loading_hazards(arena, schema, (1U << CLIENT_COUNT) - 1);
    for (size_t i = 0; i < sightings.count; i++)
        hurt |= sightings.items[i].clients;

    const char *complaint;
    enum avro_c_answer answer = avro_c_ask(arena, schema, &complaint);
    promise(answer == AVRO_C_NOT_ASKED ||
                client_is_in(hurt, CLIENT_AVRO_C) == (answer != AVRO_C_ACCEPTS),
            "avro-c is named exactly when its parser objects");
    java_faults(arena, schema);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct error error;
    struct source *source =
        source_parse(&arena, "a.avsc", "a.avsc", copy_input(&arena, data, size), &error);
    if (source && !source->is_invalid)
        check_clients(&arena, schema_parse(source));
    arena_free(&arena);
    return 0;
}
