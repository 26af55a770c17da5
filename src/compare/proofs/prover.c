#include "compare/proofs/proofs.h"

#include "schema/describe.h"

/* Each file holds the whole schema, so a large schema with many breaks would fill a disk. */
enum {
    MOST_ATTEMPTS = 200,
    MOST_BYTES = 16 << 20
};

static const char NO_FAILURE[] =
    "Java's decoder does not fail on this, though what it reads may be wrong";

static void prepare(struct writer_side *side, struct arena *arena, const struct type *root)
{
    struct buffer schema = {.arena = arena};
    side->root = root;
    side->schema = (struct bytes){0};
    if (!schema_write_standalone(&schema, root))
        return;
    side->schema = buffer_bytes(&schema);
    side->sizes = sizes_measure(arena, root);
}

static const char *why_readable(const struct change *change)
{
    if (change->kind == CHANGE_NAME && type_is(change->new_type, TYPE_RECORD))
        return "Java's generic decoder ignores the names of records, and reads the data all the "
               "same";
    return NO_FAILURE;
}

static const char *build(struct writer_side *side, struct arena *arena, const struct trail *trail,
                         struct counterexample *example)
{
    if (side->schema.length == 0)
        return "the writer's schema is incomplete, or too deep to stand in one file";
    struct arena scratch = {0};
    struct value value;
    bool exists = value_along(&scratch, &side->sizes, trail, &value);
    if (exists) {
        example->value = arena_strdup(arena, value.json);
        example->data = binary_container(arena, side->schema, value.binary);
    }
    side->bytes += exists ? scratch.total + example->data.length : LARGEST_VALUE;
    arena_free(&scratch);
    return exists ? NULL : "no record reaches this place, or the smallest that does is huge";
}

static bool has_had_its_share(struct writer_side *side, struct counterexample *example)
{
    if (side->attempts++ >= MOST_ATTEMPTS || side->bytes > MOST_BYTES)
        example->why_none = "this schema has had its share of 200 files or 16 MiB";
    return example->why_none != NULL;
}

static void follow(struct prover *prover, struct arena *arena, const struct trail *trail,
                   struct counterexample *example)
{
    struct writer_side *side = &prover->sides[example->direction];
    const struct trail *start = trail;
    while (start->parent)
        start = start->parent;
    if (side->root != start->type)
        prepare(side, prover->arena, start->type);
    example->why_none = build(side, arena, trail, example);
}

struct counterexample prove(struct prover *prover, struct arena *arena, const struct change *change,
                            enum direction direction)
{
    struct counterexample example = {.direction = direction};
    if (has_had_its_share(&prover->sides[direction], &example))
        return example;
    const struct trail *trail = change_witness(prover->comparison, change, direction);
    if (trail)
        follow(prover, arena, trail, &example);
    else
        example.why_none = why_readable(change);
    return example;
}

struct counterexample prove_mismatch(struct prover *prover, struct arena *arena,
                                     const struct mismatch *mismatch, enum direction direction)
{
    struct counterexample example = {.direction = direction};
    if (!mismatch_fails_java(mismatch))
        example.why_none = NO_FAILURE;
    else if (!has_had_its_share(&prover->sides[direction], &example))
        follow(prover, arena, mismatch->example ? mismatch->example : mismatch->trail, &example);
    return example;
}
