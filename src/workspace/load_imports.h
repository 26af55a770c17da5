/* Reads the files that IDL documents import, so that a snapshot can link them without I/O. */
#ifndef AVROLINT_WORKSPACE_LOAD_IMPORTS_H
#define AVROLINT_WORKSPACE_LOAD_IMPORTS_H

#include "workspace/libraries.h"

/* Appends, as libraries, all that the documents import directly or not. An import that is not
 * found is no failure here: it becomes a problem of the file that has it. */
bool imports_load(struct workspace *workspace, document_list *documents,
                  struct library_search search, struct error *error);

#endif
