/* The file of errors that someone has accepted as deliberate. It belongs to the arena. */
#ifndef AVROLINT_CONFIG_ACCEPTED_H
#define AVROLINT_CONFIG_ACCEPTED_H

#include "base/table.h"
#include "finding/finding.h"

#define ACCEPTED_NAME ".avrolint-accepted.json"

struct acceptance {
    const char *fingerprint, *rule, *file, *path, *reason;
    const char *against; /* the old schema's digest, for a change; else NULL */
};

/* Start with {.arena = arena}. */
struct accepted {
    struct arena *arena;
    VECTOR(struct acceptance) entries;
    struct table keys;
};

bool accepted_parse(struct accepted *accepted, const struct source *source, struct error *error);
bool accepted_covers(const struct accepted *accepted, const struct finding *finding);

/* `root` is the folder that the file is in. */
void accepted_add(struct accepted *accepted, const struct finding *finding, const char *root,
                  const char *reason);

/* The file's text. The order of the entries depends on nothing but the entries. */
struct bytes accepted_format(struct accepted *accepted);

#endif
