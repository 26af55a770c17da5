/* The HTML catalogue. It is built in the run's arena, and then published:
 *
 *   environment -> survey -> topics -> promotion      fill the model
 *   page_* -> view -> template -> site                turn it into files */
#ifndef AVROLINT_COMMANDS_DOCS_CATALOGUE_H
#define AVROLINT_COMMANDS_DOCS_CATALOGUE_H

#include "commands/docs/model/model.h"

#define CATALOGUE_INDEX "index.html"

struct environment_request {
    const char *name;
    const char *source; /* a registry's address, a folder, or else a git revision */
};

typedef VECTOR(struct environment_request) request_list;

/* A schema that is wrong is no failure: the catalogue says why it is not listed. */
bool catalogue_build(struct workspace *workspace, const request_list *requests,
                     struct catalogue *catalogue, struct error *error);

bool catalogue_publish(const struct catalogue *catalogue, const char *folder, struct error *error);

#endif
