/* The versions that other versions take their types from. */
#include "store/registry/requests.h"

enum {
    LONGEST_CHAIN = 200,
    MOST_REFERENCES = 100000 /* this ends references that branch without end */
};

static const char REMEDY[] = "register a version of the subject with sound references";

/* A version, and the references that led to it. */
struct chain {
    const struct registered *version;
    const struct chain *referrer;
};

typedef VECTOR(struct chain) chain_list;

static void check_reference(const struct chain *chain, const struct reference *reference)
{
    struct registry *registry = chain->version->registry;
    const struct lookup *target = &reference->target;
    if (!target->found || target->found->format) {
        RUN_FAIL(registry->run, "%s takes `%s` from version %d of the subject `%s`, which %s",
                 chain->version->address, reference->name, target->version, target->subject,
                 target->found ? "is not Avro" : "the registry does not show");
        RUN_HELP(registry->run, "%s%s",
                 target->found ? "" : "check that the account may read that subject, or ", REMEDY);
        return;
    }
    while (chain && chain->version != target->found)
        chain = chain->referrer;
    if (chain) {
        RUN_FAIL(registry->run, "the references of %s form a cycle: they lead back to that version",
                 chain->version->address);
        RUN_HELP(registry->run, "%s", REMEDY);
    }
}

/* The chains that are one reference longer. One is kept for each version that they end at, so a
 * cycle goes on until some chain meets itself. */
static chain_list extend(struct arena *arena, chain_list chains)
{
    chain_list longer = {0};
    struct table ends = {0};
    FOR_EACH_AT (const struct chain *chain, chains) {
        FOR_EACH_AT (const struct reference *reference, chain->version->references) {
            if (!table_add_pair(arena, &ends, reference->target.found, NULL))
                continue;
            check_reference(chain, reference);
            PUSH(arena, &longer, (struct chain){reference->target.found, chain});
        }
    }
    return longer;
}

void registry_read_references(struct registry *registry, registered_list versions)
{
    chain_list chains = {0};
    struct table seen = {0};
    FOR_EACH (const struct registered *version, versions)
        if (!version->format && table_add_pair(registry->arena, &seen, version, NULL))
            PUSH(registry->arena, &chains, (struct chain){.version = version});
    size_t known = registry->versions.count;
    for (size_t depth = 0; chains.count > 0 && !has_failed(registry->run); depth++) {
        lookup_list unread = {0};
        FOR_EACH (struct chain chain, chains)
            FOR_EACH_AT (struct reference *reference, chain.version->references)
                if (!reference->target.found)
                    PUSH(registry->arena, &unread, &reference->target);
        if (depth > LONGEST_CHAIN || unread.count > MOST_REFERENCES ||
            registry->versions.count - known > MOST_REFERENCES) {
            RUN_FAIL(registry->run,
                     "the references around %s have no end, or are more than %d deep",
                     chains.items[0].version->address, LONGEST_CHAIN);
            RUN_HELP(registry->run, "%s", REMEDY);
        }
        registry_look_up(registry, unread);
        chains = extend(registry->arena, chains);
    }
}
