/* One version of one file, read once and never changed. To edit one is to make another. */
#ifndef AVROLINT_WORKSPACE_DOCUMENT_H
#define AVROLINT_WORKSPACE_DOCUMENT_H

#include "config/policy.h"
#include "origin/file.h"
#include "platform/topic.h"
#include "workspace/outline.h"

struct document {
    const char *path; /* absolute: where it stands in the project, in every version */
    const char *name; /* as shown to the user */
    const struct file *file;
    struct bytes text;
    struct bytes saved; /* the file's own bytes, which differ if git converts their encoding */
    struct outline outline;
    const struct policy *policy;

    bool is_library; /* it only defines types: it is not examined, and never edited */

    /* The configurations whose schemas may use a library. If it is NULL, all may. */
    const struct table *borrowers;

    /* For a registry's version: the paths of the only documents that it takes types from. */
    const string_list *pins;
};

typedef VECTOR(const struct document *) document_list;

/* The document of a file with these bytes, as yet without a policy. Fails only past a limit. */
struct document *document_new(struct arena *arena, const struct file *file, struct bytes bytes,
                              struct error *error);

struct document *document_copy(struct arena *arena, const struct document *document);

/* A copy with another text, which it borrows. */
const struct document *document_edited(struct arena *arena, const struct document *document,
                                       struct bytes text, struct error *error);

/* The schema is the arena's, and is not yet linked. */
struct schema *document_parse(struct arena *arena, const struct document *document,
                              struct error *error);

/* Its topic, by its own configuration. `option` is what --topic says, or NULL. */
struct topic_source document_topic(struct arena *arena, const struct document *document,
                                   const char *option);

/* Whether --fix has a file to write to: not so for a pipe, a wrapped schema or a library. */
bool document_is_fixable(const struct document *document);

#endif
