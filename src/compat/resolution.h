/* One direction of a comparison: what Avro Java's checker and its decoder each make of a reader's
 * and a writer's schema. They do not always agree. Everything belongs to the arena. */
#ifndef AVROLINT_COMPAT_RESOLUTION_H
#define AVROLINT_COMPAT_RESOLUTION_H

#include "compat/branches.h"
#include "compat/solver.h"

struct resolution {
    struct arena *arena;
    const struct type *reader, *writer;
    struct branch_indexes *indexes;
    size_t *budget;
    struct solver checker;
    struct solver twins;        /* which unions the decoder maps by position */
    struct table type_aliases;  /* the reader's types, by alias */
    struct table field_aliases; /* by the full name of a reader's record: its fields, by alias */
    bool has_field_aliases;     /* even where the decoder applies none, since the checker does */
    bool renames_twice;         /* see decoder_start */
    struct table choices;       /* the decoder's choice of branch, by union and written type */
};

/* A way from the writer's root down to one of its types, given from its end. */
struct trail {
    const struct trail *parent;
    const struct type *type;   /* as written */
    const struct field *field; /* of the parent, if that is a record */
    size_t index;              /* among the parent's branches; or the symbol that the trail means */
};

const struct trail *trail_extend(struct arena *arena, const struct trail *parent,
                                 const struct type *type, const struct field *field, size_t index);

/* The checker, which registries run. */

void checker_start(struct resolution *resolution);
bool checker_accepts(struct resolution *resolution, const struct type *reader,
                     const struct type *writer);
bool checker_names_match(const struct type *reader, const struct type *writer);
bool is_promotion(enum type_kind reader, enum type_kind writer);

/* The writer's field that a reader's field takes its value from. If there is a second one, which
 * makes the checker throw, it goes to *second. */
const struct field *checker_source(const struct field *field, const struct type *writer,
                                   const struct field **second);

/* The decoder, which consumers run. */

void decoder_start(struct resolution *resolution);

/* The name that the decoder knows a writer's type by, once the reader's aliases are applied. */
struct name decoder_name(const struct resolution *resolution, const struct type *writer);

/* The name of a writer's field after the first of the decoder's two rounds of aliases. */
const char *decoder_first_field_name(const struct resolution *resolution,
                                     const struct field *written);

/* The reader's field that gets a writer's field's value; NULL if it is skipped. */
const struct field *decoder_target(const struct resolution *resolution, const struct type *reader,
                                   const struct field *written);

/* The reader's type for the writer's branch `index`; NULL if the decoder finds none. */
const struct type *decoder_branch(struct resolution *resolution, const struct type *reader,
                                  const struct type *writer, size_t index);

/* Whether the decoder rejects every value of two types that are no unions, for a cause that lies
 * in them and not deeper. */
bool decoder_rejects(const struct resolution *resolution, const struct type *reader,
                     const struct type *writer);

/* The way to a value at or below `start` that the decoder cannot read; NULL if there is none. */
const struct trail *decoder_find_failure(struct resolution *resolution, const struct type *reader,
                                         const struct trail *start);

/* Follows a trail from the root as the decoder would, and finds a failure on it; or, with
 * `look_deeper`, below its end. */
const struct trail *decoder_follow(struct resolution *resolution, const struct trail *trail,
                                   bool look_deeper);

#endif
