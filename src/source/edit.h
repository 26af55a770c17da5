/* Changing a source's text in small steps that leave all else byte for byte. Edits are anchored to
 * tokens, so that none lands in a comment, and insertions copy the layout around them. */
#ifndef AVROLINT_SOURCE_EDIT_H
#define AVROLINT_SOURCE_EDIT_H

#include "source/source.h"

struct edit {
    struct span span;
    const char *text;
};

typedef VECTOR(struct edit) edit_list;

/* Collects edits that belong together. They are the arena's, and so can outlive the source. */
struct editor {
    struct arena *arena;
    const struct source *source;
    edit_list *edits;
};

/* The value as it is written, to insert elsewhere. It is the source's arena's. */
const char *edit_text_of(const struct editor *editor, const struct node *node);

void edit_replace(const struct editor *editor, struct span span, const char *text);
void edit_insert(const struct editor *editor, uint32_t offset, const char *text);

/* Adds a child after `previous`, or at the start if that is NULL. `key` is NULL in an array. */
void edit_add_child(const struct editor *editor, const struct node *container,
                    const struct node *previous, const char *key, const char *value);

/* Removes those children and their commas, but no comment outside a value. NULLs are skipped. */
void edit_remove_children(const struct editor *editor, const struct node *container,
                          const struct node *const *children, size_t count);

/* A comment at the end of a line speaks of that line, so an insertion goes after it. Returns 0 if
 * a token follows on the line. */
uint32_t end_of_line(const struct source *source, uint32_t offset);

/* Puts the edits in order; at one offset, insertions go first. False if two overlap. */
bool edits_sort(struct arena *scratch, edit_list *edits);

/* The text with the edits made. They must be in order and must not overlap. */
struct bytes edits_apply(struct arena *arena, struct bytes text, const edit_list *edits);

#endif
