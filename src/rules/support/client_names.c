#include "rules/support/support.h"

const char *client_titles(struct reporter *reporter, client_set clients, enum hazard hazard)
{
    struct buffer titles = {.arena = reporter->scratch};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++) {
        if (!client_is_in(clients, id))
            continue;
        const struct client *client = client_at(id);
        bool is_last = clients >> id == 1;
        if (titles.length > 0)
            buffer_puts(&titles, is_last ? " and " : ", ");
        buffer_puts(&titles, client->hazards[hazard] ? client->hazards[hazard] : client->title);
    }
    return buffer_text(&titles);
}

void set_clients(struct reporter *reporter, client_set clients)
{
    for (enum client_id id = 0; id < CLIENT_COUNT; id++)
        if (client_is_in(clients, id))
            PUSH(reporter->arena, &reporter->latest->clients, client_at(id)->name);
}
