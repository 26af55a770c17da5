/* A JSON value that remembers where it was written. Nodes belong to their source's arena. */
#ifndef AVROLINT_SOURCE_NODE_H
#define AVROLINT_SOURCE_NODE_H

#include "base/buffer.h"
#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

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

#define FOR_EACH_CHILD(child, container)                                                           \
    for (const struct node *child = (container)->first; child; child = child->next)

/* An object's members, without the shadowed ones. */
#define FOR_EACH_MEMBER(member, object)                                                            \
    for (const struct node *member = node_unshadowed((object)->first); member;                     \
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
const struct node *node_get(const struct node *object, const char *key);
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

#endif
