/* What an IDL file sees through its imports, once each of those has been given its schema. */
#ifndef AVROLINT_SCHEMA_IMPORTS_H
#define AVROLINT_SCHEMA_IMPORTS_H

#include "schema/schema.h"

/* The file's own definitions, and then those that it imports directly or not. */
type_list visible_definitions(struct arena *arena, const struct schema *schema);

/* The same by full name. Of two definitions, the first counts. */
struct table visible_types(struct arena *arena, const struct schema *schema);

/* Binds the foreign references that the imports answer, and tells whether that is all of them. */
bool bind_imported_names(struct schema *schema);

/* Whether an import is missing or cannot be parsed, so that an undefined name may be its doing. */
bool has_broken_import(const struct schema *schema);

/* Adds the problems that come of reading a linked file together with its imports: a type defined
 * in two ways, an order that Java fails on, and a name that an imported file needs and does not
 * get. `is_imported` leaves that last one to the file's own importers. */
void check_imports(struct schema *schema, bool is_imported);

#endif
