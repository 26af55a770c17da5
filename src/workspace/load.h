/* From files to documents. Results belong to the run's arena. */
#ifndef AVROLINT_WORKSPACE_LOAD_H
#define AVROLINT_WORKSPACE_LOAD_H

#include "workspace/workspace.h"

/* Appends the origin's schemas, but for those that are excluded. */
bool schemas_list(const struct origin *origin, struct exclusion exclusion, file_list *files,
                  struct error *error);

/* Reads those of the files that have not been read, all at once. */
bool documents_read(struct workspace *workspace, const file_list *files, struct error *error);

/* The document of a file that has been read. It has no policy. */
const struct document *document_of(const struct workspace *workspace, const struct file *file);

/* Appends the files' documents, each with its policy. */
bool documents_load(struct workspace *workspace, const file_list *files, document_list *documents,
                    struct error *error);
const struct document *document_load(struct workspace *workspace, const struct file *file,
                                     struct error *error);

#endif
