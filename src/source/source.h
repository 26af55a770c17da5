/* A file's text and its JSON. The text is UTF-8 with comments and line ends intact, and spans
 * index it. For Avro IDL that parses, the text is the file's JSON form: see idl/json_form.h. All of
 * a source belongs to the arena that it was parsed in. */
#ifndef AVROLINT_SOURCE_SOURCE_H
#define AVROLINT_SOURCE_SOURCE_H

#include "base/error.h"
#include "source/encoding.h"
#include "source/language.h"
#include "source/problem.h"

enum {
    MAX_SOURCE_SIZE = 16 << 20,
    MAX_JSON_DEPTH = 1000
};

struct source {
    struct arena *arena;
    const char *name; /* as shown to the user */
    const char *path; /* absolute; the name again for what is not a file */
    enum language language;
    struct encoding encoding;
    struct bytes text;
    const struct node *root; /* NULL if the text is beyond recovery */
    bool is_invalid;         /* Java would not read it */
    bool is_guessed;         /* the root rests on a guess at the author's meaning */
    problem_list problems;
    struct line_index *lines;
    const struct json_form *form; /* NULL if the text is the file's own */
};

/* Fails only past a limit; bad text gives a source with problems. The source borrows the names
 * and the bytes, which a NUL must follow. */
struct source *source_parse(struct arena *arena, const char *name, const char *path,
                            struct bytes bytes, struct error *error);

/* The text as its author wrote it. Spans do not index this one. */
struct bytes source_written_text(const struct source *source);

PRINTF_LIKE(4, 5)
struct problem *source_add_problem(struct source *source, enum problem_kind kind, struct span span,
                                   const char *format, ...);
PRINTF_LIKE(4, 0)
struct problem *source_vadd_problem(struct source *source, enum problem_kind kind, struct span span,
                                    const char *format, va_list arguments);

/* Takes the replacement from each problem so far, so that none is fixed automatically. */
void source_withdraw_repairs(struct source *source);

/* The first problem of that kind, or NULL. */
const struct problem *source_find_problem(const struct source *source, enum problem_kind kind);

/* Fills the error with "NAME:LINE:COLUMN: message". */
PRINTF_LIKE(4, 5)
void source_error(const struct source *source, struct span span, struct error *error,
                  const char *format, ...);
#define FAIL_AT(source, span, error, ...) (source_error(source, span, error, __VA_ARGS__), false)

/* Makes an error of a problem, and returns false. */
bool source_fail_with(const struct source *source, const struct problem *problem,
                      struct error *error);

#endif
