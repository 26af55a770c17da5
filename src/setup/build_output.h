/* Recognises the folders that build tools fill, by the project file beside them. */
#ifndef AVROLINT_SETUP_BUILD_OUTPUT_H
#define AVROLINT_SETUP_BUILD_OUTPUT_H

#include "origin/file.h"
#include "origin/run.h"

/* Finds the output folders, built or not, of the projects that hold these files, and takes their
 * files out of the list. Folders are relative to the current one, and in order of their names. One
 * in which git tracks a schema that is no copy of a source is not taken for output. */
bool build_output_remove(struct run *run, file_list *files, string_list *folders,
                         struct error *error);

#endif
