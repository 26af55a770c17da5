/* The jobs of `check --against URL`: each local schema, with the versions of its subjects. */
#ifndef AVROLINT_CHECK_DEPLOYED_H
#define AVROLINT_CHECK_DEPLOYED_H

#include "check/check.h"

/* The plan has its snapshot and its scope. This gives it its jobs, and a remark on those schemas
 * that the registry has nothing for. */
bool add_deployed_jobs(struct workspace *workspace, const char *address, struct plan *plan,
                       struct error *error);

/* Appends the documents that an address of `lint` stands for, and remarks on what was skipped. */
bool add_deployed_documents(struct workspace *workspace, const char *address,
                            document_list *documents, string_list *remarks, struct error *error);

#endif
