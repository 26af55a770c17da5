/* Edits to a schema's text that have a meaning: set an attribute, or bring in text from another
 * version. Each follows the layout around it, and leaves the rest byte for byte. */
#ifndef AVROLINT_MIGRATE_SPLICE_H
#define AVROLINT_MIGRATE_SPLICE_H

#include "source/edit.h"

/* Replaces a member's value, or else adds the member after the one named `after`. */
void splice_member(const struct editor *editor, const struct node *object, const char *key,
                   const char *value, const char *after);

/* Makes the object's "aliases" these; with none, the member goes. */
void splice_aliases(const struct editor *editor, const struct node *object,
                    const string_list *aliases);

/* A value of some source, and the text that it has now. */
struct clipping {
    const struct source *source;
    const struct node *value;
    const struct node *container, *previous; /* set them to take the comments around it along */
    const char *text;
};

typedef VECTOR(struct clipping) clipping_list;

/* The clipping's text, with the indentation and line ends that it needs in the place of `node`. */
const char *splice_fit(const struct editor *editor, const struct node *node,
                       const struct clipping *clipping);

/* Adds them to an array after `previous`, or at its start if that is NULL. */
void splice_items(const struct editor *editor, const struct node *array,
                  const struct node *previous, const clipping_list *clippings);

/* A part of the source's text with the editor's edits made, which may be in any order but must
 * lie within it. NULL if two overlap. */
const char *splice_result(const struct editor *editor, struct span span);

#endif
