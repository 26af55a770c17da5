/* What each file of an environment is: its schema, topic and events, and whether it can be listed.
 */
#ifndef AVROLINT_CATALOGUE_MODEL_SURVEY_H
#define AVROLINT_CATALOGUE_MODEL_SURVEY_H

#include "catalogue/model/model.h"
#include "workspace/workspace.h"

bool survey_entries(struct workspace *workspace, struct environment *environment,
                    struct error *error);

#endif
