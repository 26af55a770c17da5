/* A migration in words: what each step changes, what people must do, and what to wait for. The
 * sentences belong to the arena, and quote the schemas' text as it is. */
#ifndef AVROLINT_MIGRATE_INSTRUCTIONS_H
#define AVROLINT_MIGRATE_INSTRUCTIONS_H

#include "migrate/migration.h"

struct instructions {
    string_list changes;      /* one sentence for each kind of move */
    string_list every_change; /* one for each move */
    string_list actions;
    const char *stop;     /* on what terms this step can be the last; NULL if on none */
    const char *wait_for; /* NULL after the last step */
};

struct instructions step_instructions(struct arena *arena, const struct migration *migration,
                                      size_t index);

/* "`saldo` from int to long takes 4 releases, or 2 under a new name." There must be a step. */
const char *migration_headline(struct arena *arena, const struct migration *migration);

#endif
