/* How a file spaces its JSON, so that new text can look like the rest. Results belong to the
 * source's arena. */
#ifndef AVROLINT_SOURCE_LAYOUT_H
#define AVROLINT_SOURCE_LAYOUT_H

#include "source/source.h"

/* Where a child starts: at its key, if it has one. */
uint32_t child_start(const struct node *child);

/* The line break and indentation before an offset, or NULL if it does not start a line. */
const char *line_break_before(const struct source *source, uint32_t offset);

bool starts_line(const struct source *source, const struct node *child);

/* What follows a comma in this container: nothing, a space, or a line break and indentation. */
const char *layout_gap(const struct source *source, const struct node *container);

/* What stands between a key and its value in this object, colon included. */
const char *layout_colon(const struct source *source, const struct node *object);

/* What follows a comma within a line, near this object: a space, or nothing in minified text. */
const char *layout_space(const struct source *source, const struct node *object);

/* A value from elsewhere, laid out as a new item of this array. */
const char *layout_as_item(const struct source *source, const struct node *array,
                           const struct node *value);

/* A value as the whole text of a new file, indented by two spaces. It belongs to the arena. */
struct bytes layout_as_file(struct arena *arena, const struct node *value);

#endif
