/* A registry's versions as documents. Results belong to the run's arena. */
#ifndef AVROLINT_PLAN_REGISTERED_H
#define AVROLINT_PLAN_REGISTERED_H

#include "origin/registry/reading.h"
#include "workspace/workspace.h"

/* The document of `registered` in a snapshot of its own, with just the versions that it pins. */
bool registered_version(struct workspace *workspace, const struct registered *registered,
                        const struct document *document, struct version *version,
                        struct error *error);

/* The same for an old version, which is read by the new one's policy. */
bool registered_old(struct workspace *workspace, const struct registered *registered,
                    const struct policy *policy, struct version *version, struct error *error);

/* The document without a policy. It is made once for each version. */
const struct document *registered_document(struct workspace *workspace,
                                           const struct registered *registered,
                                           struct error *error);

/* Appends a document for each version that was read, and a library for each other version that
 * they pin. They can share a snapshot with any others, since each takes types only from its pins.
 * With `is_named_by_subject`, paths and names leave out the registry and the latest versions'
 * numbers, so that they are the same in every environment. */
bool registered_documents(struct workspace *workspace, const struct reading *reading,
                          bool is_named_by_subject, document_list *documents, struct error *error);

/* A copy of the document whose policy also protects what the subject's level does. */
const struct document *document_under_level(struct arena *arena, const struct document *document,
                                            struct compatibility level);

/* The same with the level of the subject that was read, if one was. */
bool obey_subject(const struct reading *reading, const struct document **document,
                  struct error *error);

#endif
