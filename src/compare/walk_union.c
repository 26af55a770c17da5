/* The changes between two types of which at least one is a union. */
#include "compare/walk.h"

/* What the decoder does with a record that the checker rejects. Each answer searches the reader's
 * union, so only the first few get one. */
static void explain_branch(struct walk *walk, const struct visit *unions, struct change *change,
                           size_t index)
{
    enum {
        MOST_EXPLAINED = 32
    };
    change->may_be_mistaken = true;
    if (walk->branches_explained++ >= MOST_EXPLAINED)
        return;
    struct resolution *resolution = walk->resolution;
    const struct type *taken = decoder_branch(resolution, unions->reader, unions->writer, index);
    if (!taken || decoder_rejects(resolution, taken, change->branch))
        change->may_be_mistaken = false;
    else if (type_is_named(taken) &&
             !decoder_find_failure(resolution, taken, change->trails[walk->direction]))
        change->branch_taken = taken;
}

static void record_branch(struct walk *walk, const struct visit *unions, const struct visit *branch,
                          size_t index)
{
    struct change change = change_at(
        walk, unions, walk->direction == FORWARD ? CHANGE_BRANCH_ADDED : CHANGE_BRANCH_REMOVED);
    change.branch = branch->writer;
    change.trails[walk->direction] = branch->trail;
    if (type_is(change.branch, TYPE_RECORD))
        explain_branch(walk, unions, &change, index);
    walk_record(walk, &change, change.branch);
}

static void record_misresolved(struct walk *walk, const struct visit *unions,
                               const struct visit *branch, const struct type *taken)
{
    struct change change = change_at(walk, unions, CHANGE_MISRESOLVED);
    change.branch = branch->writer;
    change.branch_taken = taken;
    change.trails[walk->direction] = branch->trail;
    walk_record(walk, &change, NULL);
}

/* The checker has passed this branch, but the decoder chooses for itself. */
static void follow_decoder(struct walk *walk, const struct visit *unions, struct visit branch,
                           size_t index)
{
    struct resolution *resolution = walk->resolution;
    const struct type *taken = decoder_branch(resolution, unions->reader, unions->writer, index);
    if (taken && !type_is_named(branch.writer)) {
        branch.reader = taken;
        walk_enqueue(walk, branch);
    } else if (taken && taken == branch.reader &&
               checker_accepts(resolution, taken, branch.writer)) {
        walk_enqueue(walk, branch);
    } else if (!taken || decoder_find_failure(resolution, taken, branch.trail)) {
        record_misresolved(walk, unions, &branch, NULL);
    } else if (taken != branch.reader) {
        record_misresolved(walk, unions, &branch, taken);
    }
}

/* The checker tries a record against each branch in turn, whatever its name, until one fits. */
static void check_tried_branches(struct walk *walk, const struct visit *unions,
                                 const struct visit *branch)
{
    enum {
        MOST_TRIED = 64
    };
    for (size_t i = 0; i < branch_count(unions->reader) && i < MOST_TRIED; i++) {
        struct visit tried = {type_resolve(branch_at(unions->reader, i)),
                              type_resolve(branch->writer), branch->trail, branch->anchor};
        if (tried.reader->kind != TYPE_RECORD)
            continue;
        if (checker_names_match(tried.reader, tried.writer) &&
            checker_accepts(walk->resolution, tried.reader, tried.writer))
            return;
        check_ambiguous_aliases(walk, &tried);
    }
}

static bool has_unknown_branch(const struct type *type)
{
    for (size_t i = 0; i < branch_count(type); i++)
        if (type_is_unknown(branch_at(type, i)))
            return true;
    return false;
}

void compare_unions(struct walk *walk, const struct visit *visit)
{
    struct change sides = change_at(walk, visit, CHANGE_TYPE);
    struct table partners =
        pair_branches(walk->resolution->indexes, sides.old_type, sides.new_type);
    bool may_read_more = has_unknown_branch(visit->reader);

    for (size_t i = 0; i < branch_count(visit->writer); i++) {
        const struct type *written = branch_at(visit->writer, i);
        struct visit branch = {table_get_pair(&partners, written, NULL), written,
                               written == visit->writer
                                   ? visit->trail
                                   : trail_extend(walk->arena, visit->trail, written, NULL, i),
                               visit->anchor};
        if (type_is_unknown(written))
            continue;
        if (type_is(written, TYPE_RECORD) && walk->resolution->has_field_aliases)
            check_tried_branches(walk, visit, &branch);
        if (checker_accepts(walk->resolution, visit->reader, written))
            follow_decoder(walk, visit, branch, i);
        else if (branch.reader)
            walk_enqueue(walk, branch);
        else if (!may_read_more || written->kind == TYPE_NULL)
            record_branch(walk, visit, &branch, i);
    }
}
