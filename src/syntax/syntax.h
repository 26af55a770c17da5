/* From the bytes of a file to nodes with positions, and from edits back to bytes. */
#ifndef AVROLINT_SYNTAX_SYNTAX_H
#define AVROLINT_SYNTAX_SYNTAX_H

#include "os/os.h"

#include <jansson.h>

/* ---- The encodings that schemas are saved in, to and from UTF-8. */

struct encoding {
    struct charset charset;
    struct bytes mark; /* the byte-order mark; empty for plain UTF-8 */
};

struct decoded {
    struct encoding encoding;
    struct bytes text; /* UTF-8 without a byte-order mark: part of the input, or the arena's */
    size_t first_bad;  /* where in the text Java would stop reading; its length if nowhere */
};

/* A NUL must follow the bytes. The byte-order mark names the encoding, which is UTF-8 without one.
 * What is not valid in it becomes U+FFFD. */
struct decoded encoding_decode(struct arena *arena, struct bytes bytes);

struct bytes encoding_encode(struct arena *arena, struct encoding encoding, struct bytes text);

/* ---- The languages that schemas are written in, and the names of their files. */

enum language {
    LANGUAGE_JSON,     /* .avsc, and every JSON file that is no schema */
    LANGUAGE_IDL,      /* .avdl */
    LANGUAGE_PROTOCOL, /* .avpr: JSON that lists types and messages */
};

/* ".avsc", ".avdl" or ".avpr" as the path spells it, in any letter case; NULL for another. */
const char *schema_extension(const char *path);

/* The extension decides. Without one that tells, as for a pipe, the start of the text does. */
enum language language_of(const char *path, struct bytes text);

/* The word after `import` that reads a file of that language. */
const char *import_keyword(enum language language);

/* ---- A JSON value that remembers where it was written. Nodes belong to their source's arena. */

/* Byte offsets into a source's text. */
struct span {
    uint32_t start, end;
};

enum node_kind {
    NODE_NULL,
    NODE_BOOLEAN,
    NODE_INTEGER,
    NODE_REAL,
    NODE_STRING,
    NODE_ARRAY,
    NODE_OBJECT,
};

struct node {
    enum node_kind kind;
    bool is_shadowed; /* a later member has the same key, and Java keeps the last */
    struct span span;
    size_t length;      /* a scalar's bytes, or a container's children */
    const char *text;   /* a string's value, or another scalar's spelling */
    struct node *key;   /* of an object's member */
    struct node *first; /* child */
    struct node *next;  /* sibling */
};

typedef VECTOR(const struct node *) node_list;

/* In these loops, the container may be NULL. */
#define FOR_EACH_CHILD(child, container)                                                           \
    for (const struct node *child = node_first(container); child; child = child->next)

static inline const struct node *node_first(const struct node *container)
{
    return container ? container->first : NULL;
}

static inline struct bytes node_bytes(const struct node *scalar)
{
    return (struct bytes){scalar->text, scalar->length};
}

/* An object's members, without the shadowed ones. */
#define FOR_EACH_MEMBER(member, object)                                                            \
    for (const struct node *member = node_unshadowed(node_first(object)); member;                  \
         member = node_unshadowed(member->next))

static inline const struct node *node_unshadowed(const struct node *member)
{
    while (member && member->is_shadowed)
        member = member->next;
    return member;
}

/* Whether that is the whole key of an object's member, which may go on past a U+0000. */
bool node_has_key(const struct node *member, const char *key);
bool node_has_key_among(const struct node *member, const char *const *keys); /* ends with NULL */

/* These accept NULL and nodes of any kind, and answer NULL or false where there is no answer. */
static inline bool node_is(const struct node *node, enum node_kind kind)
{
    return node && node->kind == kind;
}

/* It is inline since the key is nearly always a literal, whose length is then known. */
static inline const struct node *node_get(const struct node *object, const char *key)
{
    if (!node_is(object, NODE_OBJECT))
        return NULL;
    size_t length = strlen(key);
    FOR_EACH_MEMBER (member, object)
        if (member->key->length == length && memcmp(member->key->text, key, length) == 0)
            return member;
    return NULL;
}

const char *node_string(const struct node *node);
const char *node_get_string(const struct node *object, const char *key);
bool node_long(const struct node *node, int64_t *value);
bool node_int(const struct node *node, int32_t *value);

/* "a string", "an array", ... */
const char *node_kind_name(const struct node *node);

/* The same for equal values, whatever their layout, order of keys or spelling of numbers. */
uint64_t node_digest(const struct node *node);

/* Whether it is IDL's NaN or an infinity, which Java writes in JSON as a string. */
bool node_is_beyond_json(const struct node *node);

/* Strict JSON on one line. */
void node_write(struct buffer *out, const struct node *node);
void buffer_put_json_string(struct buffer *out, struct bytes text);
const char *json_quote(struct arena *arena, const char *text);

/* The value as a message quotes it: cut short if it is long. */
const char *node_preview(struct arena *arena, const struct node *node);

/* ---- What is wrong with a file, as data. Parsers collect problems and carry on; a caller that
 * wants to be lenient ignores them. */

enum problem_kind {
    PROBLEM_JSON, /* a mistake in the syntax, be it JSON's or IDL's */
    PROBLEM_DUPLICATE_KEY,
    PROBLEM_SCHEMA,
    PROBLEM_IGNORED, /* an annotation in a place where it has no effect */
    PROBLEM_IMPORT_ORDER,
    PROBLEM_KIND_COUNT,
};

struct problem {
    enum problem_kind kind;
    struct span span;
    const char *message;

    /* Stored fingerprints hash this, so it must never change. It starts out as the message: to
     * reword a problem, keep the words that it is added with, and then set `message`. */
    const char *code;

    const char *help;
    const char *replacement;   /* for the span, where exactly one repair is right */
    struct span earlier;       /* what it clashes with; empty if nothing */
    const struct field *field; /* that it stands in, or NULL */
    bool is_final_comment;     /* only Avro objects to that */
};

typedef VECTOR(struct problem *) problem_list;

/* ---- A file's text and its JSON. The text is UTF-8 with comments and line ends intact, and spans
 * index it. For Avro IDL that parses, the text is the file's JSON form: see idl/idl.h. All of
 * a source belongs to the arena that it was parsed in. */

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

static inline struct bytes source_bytes(const struct source *source, struct span span)
{
    return (struct bytes){source->text.data + span.start, span.end - span.start};
}

/* The text as its author wrote it, and the part of that which a span stands for. */
struct bytes source_written_text(const struct source *source);
struct span source_written_span(const struct source *source, struct span span);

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

/* ---- Changing a source's text in small steps that leave all else byte for byte. Edits are
 * anchored to tokens, so that none lands in a comment, and insertions copy the layout around them.
 */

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

/* ---- Writing JSON with jansson. The program makes jansson's allocator end the run when memory
 * runs out, so a value that is being built needs no checks. */

/* A new string, with U+FFFD for bytes that are not UTF-8. NULL gives NULL, for json_pack's "o*". */
json_t *json_text(const char *text);
json_t *json_texts(const string_list *list);

/* Appends the value, and releases it. No control character in it reaches a terminal unescaped. */
void json_emit(struct buffer *out, json_t *value, size_t flags);

/* ---- How a file spaces its JSON, so that new text can look like the rest. Results belong to the
 * source's arena. */

/* The line break and indentation before an offset, or NULL if it does not start a line. */
const char *line_break_before(const struct source *source, uint32_t offset);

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

/* ---- From offsets to what people see: lines, columns and excerpts. */

/* Both start at 1, and columns count characters. */
struct position {
    unsigned line, column;
};

/* A span's first line, in three parts. A long line is cut to a window around the span. */
struct excerpt {
    const char *before, *marked, *after;
};

struct position source_position(const struct source *source, uint32_t offset);

/* The excerpt belongs to the arena, so it can outlive the source. */
struct excerpt source_excerpt(struct arena *arena, const struct source *source, struct span span);

#endif
