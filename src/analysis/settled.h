/* Breaks that were accepted and then released. Consumers have been through those, so under
 * `transitive` their members are no longer compared with the versions before them. */
#ifndef AVROLINT_ANALYSIS_SETTLED_H
#define AVROLINT_ANALYSIS_SETTLED_H

#include "analysis/plan.h"

/* Start with the arena and the job set. */
struct settled {
    struct arena *arena;
    const struct job *job;
    struct table seen;       /* the digests of the versions met so far */
    acceptance_list entries; /* with absolute paths */
};

/* Takes note of the job's next old version, going back in time. */
void settled_step_back(struct settled *settled, const struct schema *old);

/* Whether a finding about the version last noted is about a settled member, or a part of one. */
bool is_settled(const struct settled *settled, const struct finding *finding, bool has_own_topic);

#endif
