/* What shows that two files may hold the same schema, wherever they are. A short name is not among
 * these, since a large repository has many unrelated ones. Results belong to the arena. */
#ifndef AVROLINT_SUBJECT_MARKS_H
#define AVROLINT_SUBJECT_MARKS_H

#include "store/document.h"

enum mark {
    MARK_TOPIC,
    MARK_NAME,
    MARK_SERIES,
    MARK_COUNT
};

/* Keys for a table. A document that lacks a mark has NULL for it. */
struct marks {
    const char *keys[MARK_COUNT];
};

/* `top` is the folder that the document's side is read from. */
struct marks marks_of(struct arena *arena, const char *top, const struct document *document);

/* The MARK_NAME of a document with that root. */
const char *name_key(struct arena *arena, const char *full_name);

/* "topic", "name" or "series". */
const char *mark_name(enum mark mark);

/* Whether each declares a topic, and not the same one. Then neither is a version of the other. */
bool are_other_topics(struct arena *arena, const struct document *one,
                      const struct document *other);

/* Whether a comparison of the two would pair a type with its namesake. */
bool can_compare_types(const struct document *one, const struct document *other);

/* Whether two files of a series may be versions of one schema: their topics and roots agree. */
bool may_be_versions(struct arena *arena, const struct document *one, const struct document *other);

#endif
