/* A set of documents, among which names are looked up. It never changes: snapshot_replace makes
 * another. What it works out on demand, it keeps in its arena. Nothing here reads a file. */
#ifndef AVROLINT_WORKSPACE_SNAPSHOT_H
#define AVROLINT_WORKSPACE_SNAPSHOT_H

#include "workspace/document.h"

struct snapshot {
    struct arena *arena;
    document_list documents;
    struct table by_path;
    struct name_index *index;
    struct idl_index *idl_index;
    struct table *linked; /* by document: the schemas that others draw on */
};

/* A document, and the snapshot in which its names are looked up. */
struct version {
    const struct snapshot *snapshot;
    const struct document *document;
};

typedef VECTOR(struct version) version_list;

/* Of several documents at one path, the first counts. */
const struct snapshot *snapshot_new(struct arena *arena, document_list documents);

/* Another snapshot, with these documents in place of those at their paths. */
const struct snapshot *snapshot_replace(struct arena *arena, const struct snapshot *snapshot,
                                        document_list replacements);

const struct document *snapshot_find(const struct snapshot *snapshot, const char *path);

/* The version's schema, linked. It is the arena's, unless the snapshot keeps it for others. */
const struct schema *version_load(struct arena *arena, struct version version, struct error *error);

/* The other files' schemas that a linked schema draws on, directly or not. */
typedef VECTOR(const struct schema *) schema_list;
schema_list schema_imports(struct arena *arena, const struct schema *schema);

#endif
