/* The versions that other versions take their types from. */
#include "store/registry/requests.h"

enum {
    LONGEST_CHAIN = 200,
    MOST_REFERENCES = 100000 /* this ends references that branch without end */
};

static const char REMEDY[] = "register a version of the subject with sound references";

static bool fail_too_many(const struct registered *version, struct error *error)
{
    error_set(error, "the references around %s have no end, or are more than %d deep",
              version->address, LONGEST_CHAIN);
    return FAIL_HELP(error, "%s", REMEDY);
}

static bool check_target(const struct registered *referrer, const struct reference *reference,
                         struct error *error)
{
    const struct lookup *target = &reference->target;
    if (target->found && !target->found->format)
        return true;
    error_set(error, "%s takes `%s` from version %d of the subject `%s`, which %s",
              referrer->address, reference->name, target->version, target->subject,
              target->found ? "is not Avro" : "the registry does not show");
    return FAIL_HELP(error, "%s%s",
                     target->found ? "" : "check that the account may read that subject, or ",
                     REMEDY);
}

/* Reads the versions that `referrers` refer to, and replaces the list with those not yet seen. */
static bool read_one_step(struct registry *registry, registered_list *referrers, struct table *seen,
                          struct error *error)
{
    struct arena *arena = registry->arena;
    lookup_list wanted = {0};
    FOR_EACH (struct registered *referrer, *referrers)
        FOR_EACH_AT (struct reference *reference, referrer->references)
            PUSH(arena, &wanted, &reference->target);
    if (wanted.count > MOST_REFERENCES)
        return fail_too_many(referrers->items[0], error);
    if (!registry_look_up(registry, &wanted, error))
        return false;

    registered_list next = {0};
    FOR_EACH (struct registered *referrer, *referrers) {
        FOR_EACH_AT (const struct reference *reference, referrer->references) {
            if (!check_target(referrer, reference, error))
                return false;
            if (table_add(arena, seen, reference->target.found->address))
                PUSH(arena, &next, reference->target.found);
        }
    }
    *referrers = next;
    return true;
}

struct chain {
    bool is_open;  /* the search is inside this version, so meeting it again closes a cycle */
    size_t length; /* of the longest chain that starts at it; 0 until that is known */
};

/* `chains` holds a struct chain for each version's address. Returns NULL on a cycle, or on a chain
 * that is too long to follow by recursion. */
static const struct chain *measure_chain(struct arena *arena, struct table *chains,
                                         const struct registered *version, size_t depth,
                                         struct error *error)
{
    struct chain *chain = TABLE_ENSURE(arena, chains, version->address, struct chain);
    if (chain->is_open) {
        error_set(error, "the references of %s form a cycle: they lead back to that version",
                  version->address);
        error_set_help(error, "%s", REMEDY);
        return NULL;
    }
    if (depth + chain->length > LONGEST_CHAIN) {
        fail_too_many(version, error);
        return NULL;
    }
    if (chain->length > 0)
        return chain;

    size_t longest = 0;
    chain->is_open = true;
    FOR_EACH_AT (const struct reference *reference, version->references) {
        const struct chain *rest =
            measure_chain(arena, chains, reference->target.found, depth + 1, error);
        if (!rest)
            return NULL;
        longest = rest->length > longest ? rest->length : longest;
    }
    *chain = (struct chain){.length = longest + 1};
    return chain;
}

bool registry_read_references(struct registry *registry, const registered_list *versions,
                              struct error *error)
{
    struct arena *arena = registry->arena;
    struct table seen = {0};
    registered_list roots = {0};
    FOR_EACH (struct registered *version, *versions)
        if (!version->format && table_add(arena, &seen, version->address))
            PUSH(arena, &roots, version);
    registered_list referrers = roots;
    for (size_t depth = 0; referrers.count > 0; depth++) {
        if (depth > LONGEST_CHAIN || seen.count - roots.count > MOST_REFERENCES)
            return fail_too_many(referrers.items[0], error);
        if (!read_one_step(registry, &referrers, &seen, error))
            return false;
    }
    struct table chains = {0};
    FOR_EACH (struct registered *root, roots)
        if (!measure_chain(arena, &chains, root, 0, error))
            return false;
    return true;
}

/* Two references may give one name at different versions. As in Confluent's registry, the first
 * that a depth-first search meets is taken. */
static void add_dependencies(struct arena *arena, const struct registered *version,
                             struct table *seen, registered_list *dependencies)
{
    FOR_EACH_AT (const struct reference *reference, version->references) {
        if (!table_add(arena, seen, reference->name) ||
            !table_add(arena, seen, reference->target.found->address))
            continue;
        add_dependencies(arena, reference->target.found, seen, dependencies);
        PUSH(arena, dependencies, reference->target.found);
    }
}

registered_list registered_dependencies(struct arena *arena, const struct registered *version)
{
    registered_list dependencies = {0};
    add_dependencies(arena, version, &(struct table){0}, &dependencies);
    return dependencies;
}
