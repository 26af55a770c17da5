#include "compare/clients/clients.h"

extern const struct client client_java, client_confluent, client_fastavro, client_avsc,
    client_hamba, client_avro_c, client_connect, client_spark;

static const struct client *const clients[CLIENT_COUNT] = {
    [CLIENT_JAVA] = &client_java,         [CLIENT_CONFLUENT] = &client_confluent,
    [CLIENT_FASTAVRO] = &client_fastavro, [CLIENT_AVSC] = &client_avsc,
    [CLIENT_HAMBA] = &client_hamba,       [CLIENT_AVRO_C] = &client_avro_c,
    [CLIENT_CONNECT] = &client_connect,   [CLIENT_SPARK] = &client_spark,
};

const struct client *client_at(enum client_id id)
{
    return clients[id];
}

bool client_set_add(client_set *set, const char *name, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++) {
        if (text_equal(clients[id]->name, name)) {
            *set |= 1U << id;
            return true;
        }
        suggestion_offer(&suggestion, clients[id]->name);
    }
    error_set(error, "there is no client `%s`", name);
    if (suggestion.best)
        return FAIL_HELP(error, "did you mean `%s`?", suggestion.best);

    struct arena scratch = {0};
    struct buffer names = {.arena = &scratch};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++)
        buffer_printf(&names, "%s%s", id > 0 ? ", " : "", clients[id]->name);
    (void)FAIL_HELP(error, "choose among %s", buffer_text(&names));
    arena_free(&scratch);
    return false;
}

client_set clients_hurt_by(client_set listed, enum hazard hazard)
{
    client_set hurt = 0;
    for (enum client_id id = 0; listed >> id != 0; id++)
        if (clients[id]->hazards[hazard])
            hurt |= 1U << id;
    return hurt & listed;
}

bool record_is_error(const struct type *record)
{
    return text_equal(node_get_string(record->json, "type"), "error");
}
