/* Which document an IDL file's `import` names. Nothing here reads a file. */
#ifndef AVROLINT_WORKSPACE_IMPORTS_H
#define AVROLINT_WORKSPACE_IMPORTS_H

#include "workspace/snapshot.h"

/* It is filled when it is first asked. */
struct idl_index *idl_index_new(struct arena *arena);

/* Whether a file of that name may be imported. */
bool is_importable(const char *path);

/* Why nothing is looked for under that path, as the end of a sentence; or NULL. */
const char *import_flaw(const char *written);

/* The absolute paths to try, in order: beside the importer, under -I and "typePaths", and under a
 * folder src/main/avro above the importer. */
string_list import_places(struct arena *arena, const struct document *importer,
                          const char *written);

/* The document at the first of those places that has one, or NULL. */
const struct document *imported_document(const struct snapshot *snapshot,
                                         const struct document *importer, const char *written);

/* The documents that import the one at that path directly. */
document_list snapshot_importers(const struct snapshot *snapshot, const char *path);

/* Whether an IDL document other than a library defines that name. */
bool idl_defines(const struct snapshot *snapshot, const char *full_name);

/* An imported file may use the types that its importers define or import. This leads from the full
 * name of each to its document. It is empty for a file that nothing imports. */
struct table names_of_importers(struct arena *arena, const struct snapshot *snapshot,
                                const struct document *document);

#endif
