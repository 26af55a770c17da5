#include "compare/proofs/proofs.h"

#include "schema/describe.h"

/* Each file holds the whole schema, so a large schema with many breaks would fill a disk. */
enum {
    MOST_ATTEMPTS = 200,
    MOST_BYTES = 16 << 20
};

static const char NO_FAILURE[] =
    "Java's decoder does not fail on this, though what it reads may be wrong";
static const char HAS_HAD_SHARE[] = "this schema has had its share of 200 files or 16 MiB";

static bool has_had_share(struct writer_side *side)
{
    return side->attempts++ >= MOST_ATTEMPTS || side->bytes > MOST_BYTES;
}

static struct counterexample none(enum direction direction, const char *reason)
{
    return (struct counterexample){.direction = direction, .why_none = reason};
}

static struct counterexample follow(struct prover *prover, struct arena *arena,
                                    const struct trail *trail, enum direction direction)
{
    struct writer_side *side = &prover->sides[direction];
    const struct trail *start = trail;
    while (start->parent)
        start = start->parent;
    if (side->root != start->type) {
        struct buffer schema = {.arena = prover->arena};
        side->root = start->type;
        side->schema = schema_write_standalone(&schema, side->root) ? buffer_bytes(&schema)
                                                                    : (struct bytes){0};
        side->sizes = sizes_measure(prover->arena, side->root);
    }
    if (side->schema.length == 0)
        return none(direction,
                    "the writer's schema is incomplete, or too deep to stand in one file");

    struct arena scratch = {0};
    struct value value = value_along(&scratch, &side->sizes, trail);
    struct counterexample example = {direction, .value = arena_strdup(arena, value.json)};
    if (value.json)
        example.data = binary_container(arena, side->schema, value.binary);
    else
        example.why_none = "no record reaches this place, or the smallest that does is huge";
    side->bytes += value.json ? scratch.total + example.data.length : LARGEST_VALUE;
    arena_free(&scratch);
    return example;
}

struct counterexample prove(struct prover *prover, struct arena *arena, const struct change *change,
                            enum direction direction)
{
    if (has_had_share(&prover->sides[direction]))
        return none(direction, HAS_HAD_SHARE);
    if (!change->trails[direction])
        return none(direction, "one of the types is defined elsewhere, so its values are unknown");
    const struct trail *trail = change_witness(prover->comparison, change, direction);
    if (trail)
        return follow(prover, arena, trail, direction);
    if (change->kind == CHANGE_NAME && type_is(change->new_type, TYPE_RECORD))
        return none(
            direction,
            "Java's generic decoder ignores the names of records, and reads the data all the same");
    return none(direction, NO_FAILURE);
}

struct counterexample prove_mismatch(struct prover *prover, struct arena *arena,
                                     const struct mismatch *mismatch, enum direction direction)
{
    if (mismatch->kind >= MISMATCH_RECORD)
        return none(direction, NO_FAILURE);
    if (has_had_share(&prover->sides[direction]))
        return none(direction, HAS_HAD_SHARE);
    return follow(prover, arena, mismatch->example ? mismatch->example : mismatch->trail,
                  direction);
}
