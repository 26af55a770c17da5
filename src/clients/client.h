/* The programs that read schemas and data, besides Avro Java's checker and decoder. To add one,
 * write its file beside this one and list it in enum client_id and in client.c. */
#ifndef AVROLINT_CLIENTS_CLIENT_H
#define AVROLINT_CLIENTS_CLIENT_H

#include "clients/hazard.h"

enum client_id {
    CLIENT_JAVA,
    CLIENT_CONFLUENT,
    CLIENT_FASTAVRO,
    CLIENT_AVSC,
    CLIENT_HAMBA,
    CLIENT_AVRO_C,
    CLIENT_CONNECT,
    CLIENT_SPARK,
    CLIENT_COUNT,
};

enum {
    DEFAULT_CLIENTS = 1 << CLIENT_JAVA | 1 << CLIENT_CONFLUENT
};

/* How a client matches a reader's schema with a writer's, where that is not as Java does. */
struct resolver {
    /* Whether a reader's named type may read a writer's. Both are definitions. */
    bool (*names_match)(const struct type *reader, const struct type *writer);

    /* It takes the first branch of a union whose name fits, without a look at what is inside. */
    bool chooses_by_name;
};

struct client {
    const char *name;
    const char *title; /* with the version that was tried */

    /* For each hazard that hurts the client, the title of the versions that it hurts. */
    const char *hazards[HAZARD_COUNT];

    const struct resolver *resolver; /* NULL if it reads as Java does, or was not tried */
};

const struct client *client_at(enum client_id id);

static inline bool client_is_in(client_set set, enum client_id id)
{
    return (set >> id & 1U) != 0;
}

/* Adds the client of that name to the set. */
bool client_set_add(client_set *set, const char *name, struct error *error);

/* Those of the listed clients that the hazard hurts. */
client_set clients_hurt_by(client_set listed, enum hazard hazard);

/* What several clients' files and searches ask. */

/* Whether a record is written as "type": "error". */
bool record_is_error(const struct type *record);

/* Whether every JavaScript object has a property of that name, which avsc then trips over. */
bool is_javascript_property(const char *name);

#endif
