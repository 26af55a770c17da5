/* Finds the shared types that a snapshot's events use in their envelope. */
#ifndef AVROLINT_ANALYSIS_SHARED_ENVELOPE_H
#define AVROLINT_ANALYSIS_SHARED_ENVELOPE_H

#include "platform/envelope_usage.h"
#include "workspace/snapshot.h"

/* Only documents under the policy's own configuration count: another's types may be out of reach.
 * The result belongs to the arena, and borrows from the snapshot. */
const struct envelope_usage *envelope_usage_in(struct arena *arena, const struct snapshot *snapshot,
                                               const struct policy *policy);

#endif
