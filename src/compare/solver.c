#include "compare/compare.h"

/* A list, since most goals have one and there may be millions of goals. */
struct dependent {
    struct goal *goal;
    struct dependent *next;
};

static struct goal *goal_for(struct solver *solver, const struct type *reader,
                             const struct type *writer)
{
    if (*solver->budget == 0)
        return NULL;
    reader = type_resolve(reader);
    writer = type_resolve(writer);
    void **slot = table_slot_pair(solver->arena, &solver->goals, reader, writer);
    if (!*slot) {
        *slot = NEW_WITH(solver->arena, struct goal, .reader = reader, .writer = writer);
        PUSH(solver->arena, &solver->unexpanded, *slot);
        --*solver->budget;
    }
    return *slot;
}

void solver_require(struct solver *solver, struct goal *goal, const struct type *reader,
                    const struct type *writer)
{
    struct goal *needed = goal_for(solver, reader, writer);
    if (needed && needed->has_failed)
        PUSH(solver->arena, &solver->affected, goal);
    else if (needed)
        needed->dependents = NEW_WITH(solver->arena, struct dependent, goal, needed->dependents);
}

static void fail(struct solver *solver, struct goal *goal)
{
    goal->has_failed = true;
    for (; goal->dependents; goal->dependents = goal->dependents->next)
        PUSH(solver->arena, &solver->affected, goal->dependents->goal);
}

bool solver_holds(struct solver *solver, const struct type *reader, const struct type *writer)
{
    const struct goal *asked = goal_for(solver, reader, writer);
    while (solver->affected.count > 0 || solver->unexpanded.count > 0) {
        bool is_affected = solver->affected.count > 0;
        struct goal *goal = is_affected ? solver->affected.items[--solver->affected.count]
                                        : solver->unexpanded.items[--solver->unexpanded.count];
        goal->attempts += is_affected;
        if ((is_affected && !goal->has_alternatives) || !solver->expand(solver, goal))
            fail(solver, goal);
    }
    return !asked || !asked->has_failed;
}
