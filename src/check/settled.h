/* Breaks that were accepted and then released. Consumers have been through those, so under
 * `transitive` their members are no longer compared with the versions before them. */
#ifndef AVROLINT_CHECK_SETTLED_H
#define AVROLINT_CHECK_SETTLED_H

#include "check/examiner.h"

/* Start with the arena, the job and its new schema set. */
struct settled {
    struct arena *arena;
    const struct job *job;
    const struct schema *schema;
    VECTOR(struct released_entry *) entries; /* the baseline's */
    struct table by_against;                 /* a list of those for each old digest */
    struct standing *standings;              /* one for each old version */
    size_t count;                            /* of the standings that are known */
};

/* One of the job's old versions, which has just been compared with its new one. */
struct step {
    size_t index;
    const struct schema *old;
    bool has_findings;
};

/* Takes note of that version. Call it for each, going back in time. */
bool settled_step_back(struct settled *settled, const struct examiner *examiner, struct step step);

/* Whether a finding about the version last noted is about a settled member, or a part of one. */
bool is_settled(const struct settled *settled, const struct finding *finding, bool has_own_topic);

#endif
