/* What each file of an environment is: its schema, topic and events, and whether it can be listed.
 */
#ifndef AVROLINT_CATALOGUE_MODEL_SURVEY_H
#define AVROLINT_CATALOGUE_MODEL_SURVEY_H

#include "catalogue/model/model.h"
#include "workspace/workspace.h"

bool survey_entries(struct workspace *workspace, struct environment *environment,
                    struct error *error);

/* Once all environments are surveyed: a file that has a topic in one keeps it in the others, though
 * another schema embeds it there, or it is too broken to have a name. */
void survey_across(struct catalogue *catalogue);

#endif
