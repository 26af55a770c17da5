/* Reading the envelope that a configuration names, or else the built-in one. */
#ifndef AVROLINT_WORKSPACE_ENVELOPE_FILE_H
#define AVROLINT_WORKSPACE_ENVELOPE_FILE_H

#include "workspace/workspace.h"

/* Sets the envelope of a policy that has its configuration and its options. */
bool envelope_load(struct workspace *workspace, struct policy *policy, struct error *error);

#endif
