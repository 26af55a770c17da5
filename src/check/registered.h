/* A registry's versions as documents. Results belong to the run's arena. */
#ifndef AVROLINT_CHECK_REGISTERED_H
#define AVROLINT_CHECK_REGISTERED_H

#include "store/registry/registry.h"
#include "store/workspace.h"

/* The document of a registry's version, in a snapshot with just the versions that it pins. */
bool registered_version(struct workspace *workspace, const struct document *document,
                        struct version *version, struct error *error);

/* The same for an old version, which is read by the new one's policy. */
bool registered_old(struct workspace *workspace, struct registered *registered,
                    const struct policy *policy, struct version *version, struct error *error);

/* The document without a policy. It is made once for each version. */
const struct document *registered_document(struct workspace *workspace,
                                           struct registered *registered, struct error *error);

/* Appends a document for each version that was read, and a library for each other version that
 * they pin. They can share a snapshot with any others, since each takes types only from its pins.
 * With `is_named_by_subject`, paths and names leave out the registry and the latest versions'
 * numbers, so that they are the same in every environment. */
bool registered_documents(struct workspace *workspace, const struct reading *reading,
                          bool is_named_by_subject, document_list *documents, struct error *error);

#endif
