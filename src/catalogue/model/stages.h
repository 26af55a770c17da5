/* The two sides of a promotion. Every environment is listed by the work tree's configuration, so
 * that a topic has one name throughout. But `check` obeys the configuration and the accepted files
 * that each side brings along, and so must a promotion. Results belong to the run's arena. */
#ifndef AVROLINT_CATALOGUE_MODEL_STAGES_H
#define AVROLINT_CATALOGUE_MODEL_STAGES_H

#include "catalogue/model/model.h"
#include "plan/promotion.h"

struct stages {
    struct workspace *work_tree;
    struct stage before, after;
    struct table policies; /* of the new side, by its own policy and the work tree's */
};

bool stages_read(struct stages *stages, struct workspace *work_tree, const struct environment *from,
                 const struct environment *to, struct error *error);

/* A copy of the document with the policy that the new side has for its path. */
const struct document *stages_govern(struct stages *stages, const struct document *document,
                                     struct error *error);

/* Whether the two documents' configurations say the same, word for word. */
bool have_same_config(const struct document *one, const struct document *other);

/* A configuration or accepted file of the new side that would stop `check`, with its flaw; or NULL.
 */
const char *stages_find_flaw(const struct stages *stages, struct error *flaw);

#endif
