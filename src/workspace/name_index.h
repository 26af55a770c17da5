/* Which of a snapshot's documents define a name, and which use it. */
#ifndef AVROLINT_WORKSPACE_NAME_INDEX_H
#define AVROLINT_WORKSPACE_NAME_INDEX_H

#include "workspace/snapshot.h"

/* It is filled when it is first asked. */
struct name_index *name_index_new(struct arena *arena);

document_list snapshot_users(const struct snapshot *snapshot, const char *full_name);

/* The document that `from` gets the name from, or NULL: the nearest that it may use. */
const struct document *nearest_definer(const struct snapshot *snapshot, const struct document *from,
                                       const char *full_name);

/* Whether a document other than a library uses this one's types. */
bool snapshot_is_used(const struct snapshot *snapshot, const struct document *document);

/* The name of a type that some document defines and that was probably meant, or NULL. */
const char *snapshot_suggest(const struct snapshot *snapshot, const char *full_name);

/* A document that does not parse, and whose name or text mentions the type; or NULL. */
const struct document *snapshot_broken_definer(const struct snapshot *snapshot,
                                               const char *full_name);

/* All the documents that define the name. */
document_list snapshot_definers(const struct snapshot *snapshot, const char *full_name);

#endif
