/* Recognises files that are not faulty JSON or IDL but something else altogether. */
#ifndef AVROLINT_SOURCE_WRONG_FILE_H
#define AVROLINT_SOURCE_WRONG_FILE_H

#include "source/source.h"

/* For a source that did not parse: if the cause is known, it replaces the source's problems. */
bool report_wrong_file(struct source *source);

/* The same for IDL, parsed or not. It also takes away the nodes. */
bool report_wrong_idl(struct source *source);

#endif
