/* One client reading in one direction: which types it can read as which, and the branch of a union
 * that it takes. Nothing outside this folder needs it. */
#ifndef AVROLINT_CLIENTS_RESOLVING_H
#define AVROLINT_CLIENTS_RESOLVING_H

#include "clients/client.h"
#include "clients/uses.h"

struct resolving {
    const struct client *client;
    struct uses reader_uses, writer_uses;
    struct solver solver;
    size_t budget; /* of pairs; at zero, the answers no longer hold */
};

void resolving_start(struct resolving *resolving, struct arena *arena, const struct client *client);

/* Comes before the questions about the types below these two. */
void resolving_set_roots(struct resolving *resolving, const struct type *reader,
                         const struct type *writer);

/* Types are given and answered as they are written. */

/* Whether the writer has the definition at this place, the reader has only the name, and the
 * client fails on that. */
bool definition_has_moved(const struct resolving *resolving, const struct type *reader,
                          const struct type *writer);

bool client_reads(struct resolving *resolving, const struct type *reader,
                  const struct type *writer);

/* The branch of `reader` that gets a value of `written`, which is no union; or NULL. */
const struct type *client_branch(struct resolving *resolving, const struct type *reader,
                                 const struct type *written);

#endif
