/* Links an IDL file's names. Unlike JSON, it sees only the files that it imports. */
#ifndef AVROLINT_WORKSPACE_LINK_IDL_H
#define AVROLINT_WORKSPACE_LINK_IDL_H

#include "workspace/snapshot.h"

/* The snapshot's own schema of a document, which need not be linked yet. NULL past a limit. */
typedef struct schema *schema_keeper(void *context, const struct document *document);

/* Gives each import its schema, or else a problem, and binds the names. */
void link_idl(struct version version, struct schema *schema, schema_keeper *keep, void *context);

#endif
