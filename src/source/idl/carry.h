/* Carries a change to a file's JSON form back into its IDL. Only what differs is written anew, in
 * the author's style; comments and all else stay byte for byte. */
#ifndef AVROLINT_SOURCE_IDL_CARRY_H
#define AVROLINT_SOURCE_IDL_CARRY_H

#include "source/edit.h"

/* Turns edits of the source's text into edits of the text as written, which belong to the arena.
 * They stay as they are unless the source has a JSON form. False if IDL cannot say the change. */
bool carry_edits(struct arena *arena, const struct source *source, edit_list *edits);

/* The text as written, changed so that the source's text would be `changed`; its data is NULL if
 * IDL cannot say that. A NUL must follow `changed`. */
struct bytes carry_text(struct arena *arena, const struct source *source, struct bytes changed);

#endif
