/* The file of findings that someone has accepted as deliberate. It belongs to its source's arena.
 */
#ifndef AVROLINT_CONFIG_ACCEPTED_H
#define AVROLINT_CONFIG_ACCEPTED_H

#include "base/table.h"
#include "finding/finding.h"

#define ACCEPTED_NAME ".avrolint-accepted.json"

/* One entry. Paths start from the accepted file's folder, and what is NULL restricts nothing. */
struct acceptance {
    const char *fingerprint, *rule, *file, *path, *reason;
    const char *against; /* for a change, the digest of the old schema */
    const char *change;  /* the digest of what the member was and became; NULL in version 1 */
    const char *users;   /* for a shared type, the file or folder whose schemas it holds for */
    const struct node *json;
};

typedef VECTOR(struct acceptance) acceptance_list;

struct accepted {
    const struct source *source;
    const char *folder;
    acceptance_list entries;
    struct table by_fingerprint; /* an acceptance_list for each */
};

typedef VECTOR(const struct accepted *) accepted_list;

bool accepted_parse(struct accepted *accepted, const struct source *source, struct error *error);

/* The entry that excuses the finding, or NULL. `released` are the baseline's accepted files, or
 * NULL if there is no such baseline. */
const struct acceptance *accepted_find(const struct accepted *accepted,
                                       const struct finding *finding,
                                       const accepted_list *released);
bool acceptance_is_released(const struct acceptance *entry, const accepted_list *released);

/* The entry for a finding, in an accepted file in that folder. `users` is absolute, or NULL. */
struct acceptance acceptance_of(struct arena *arena, const struct finding *finding,
                                const char *folder, const char *users, const char *reason);

/* The text of an accepted file that has no entries yet. */
extern const char EMPTY_ACCEPTED[];

/* The file's bytes with those of the entries that it lacks. Its comments and layout stay. */
struct bytes accepted_extend(const struct accepted *accepted, acceptance_list additions);

#endif
