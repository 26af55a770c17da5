/* A subject that is not found is new only if nothing suggests otherwise. A wrong context, a wrong
 * strategy and a missing permission all look like a new subject, and would let any break pass. */
#include "check/registry/registry.h"

struct clues {
    struct arena *arena;
    struct registry *registry;
    struct table claimed; /* the subjects that are some member's own, or hold its type */
    struct table found;   /* the topics for which a subject was found */
    bool has_found_any;
    struct table listed; /* the registry's subjects, by their names in lower case */
};

static void advise(struct registry *registry, const char *remedy)
{
    RUN_HELP(registry->run, "%s; for a first registration, give --allow-new-subjects", remedy);
}

static const char *file_of(const struct local *local)
{
    return local->member->version.document->name;
}

/* The registry has the subject, and yet nothing was compared with it. */
static void check_answer(const struct clues *clues, const struct local *local,
                         const struct candidate *candidate)
{
    struct registry *registry = clues->registry;
    const struct lookup *lookup = candidate->lookup;
    if (candidate->basis == BASIS_OWN && lookup->found && lookup->found->format) {
        RUN_FAIL(registry->run, "the subject `%s` of %s has the schemaType %s, not AVRO",
                 lookup->subject, file_of(local), lookup->found->format);
        advise(registry, "check the file's topic");
    } else if (candidate->basis != BASIS_POSSIBLE && lookup->is_withheld) {
        RUN_FAIL(registry->run,
                 "the registry has the subject `%s`, but serves none of its versions",
                 lookup->subject);
        advise(registry, "enable a version");
    } else if (candidate->basis == BASIS_LIKELY && lookup->found &&
               !table_get(&clues->claimed, lookup->subject)) {
        RUN_FAIL(registry->run,
                 "%s seems to belong to the subject `%s`, whose type no file here has",
                 file_of(local), lookup->subject);
        advise(registry, "declare the topic of that subject's file, or this file's own, under "
                         "\"topics\" in " CONFIG_NAME);
    }
}

/* The registry says that it lacks the subject, and something else says that it has it. */
static void check_absence(const struct clues *clues, const struct local *local,
                          const struct candidate *candidate)
{
    const struct association *association = &candidate->association;
    const char *subject = candidate->subject;
    const char *listed = table_get(&clues->listed, text_in_lower_case(clues->arena, subject));
    if (candidate->basis == BASIS_POSSIBLE || candidate->lookup->found)
        return;
    if (candidate->lookup->is_denied)
        RUN_FAIL(clues->registry->run, "the account may not read `%s`, the likely subject of %s",
                 subject, file_of(local));
    else if (association->is_denied)
        RUN_FAIL(clues->registry->run,
                 "the subject `%s` is not found, and the account may not ask whether another is "
                 "associated with its topic",
                 subject);
    else if (association->subjects.count > 0)
        RUN_FAIL(clues->registry->run, "the subject `%s` is not found, but is associated with `%s`",
                 subject, association->topic);
    else if (listed)
        RUN_FAIL(clues->registry->run, "the subject `%s` is not found, but the registry lists `%s`",
                 subject, listed);
    else
        return;
    advise(clues->registry, "check the topic's name and the account's permissions");
}

/* Another strategy's subject counts if this strategy has found nothing for the topic. A type's full
 * name is also the subject of any type that others refer to, so that needs more. */
static void check_strategy(const struct clues *clues, const struct local *local)
{
    struct arena *arena = clues->arena;
    const struct member *member = local->member;
    const char *topic = local->topic.name;
    if (!topic || !member->name || local->topic.is_key || table_get(&clues->found, topic))
        return;
    const struct {
        const char *strategy, *subject;
    } others[] = {
        {"topic", arena_printf(arena, "%s-value", topic)},
        {"topic-record", arena_printf(arena, "%s-%s", topic, member->name)},
        {"record", clues->has_found_any ? "" : member->name},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const char *listed =
            table_get(&clues->listed, text_in_lower_case(arena, others[i].subject));
        if (!listed)
            continue;
        RUN_FAIL(clues->registry->run,
                 "the subject `%s` of %s is not found, but the registry has `%s`",
                 missing_subject(local), file_of(local), listed);
        advise(clues->registry,
               arena_printf(arena,
                            "if that is its subject, set \"topics\": {\"subjects\": "
                            "\"%s\"} in " CONFIG_NAME,
                            others[i].strategy));
    }
}

/* Where no file has a topic, namespaces stand for topics. */
static void check_count(const struct clues *clues, local_list missing)
{
    struct arena *arena = clues->arena;
    struct table topics = {0};
    struct table namespaces = {0};
    string_list subjects = {0};
    FOR_EACH_AT (const struct local *local, missing) {
        const char *space = member_namespace(arena, local->member);
        if (local->topic.name)
            table_add(arena, &topics, local->topic.name);
        else if (space)
            table_add(arena, &namespaces, space);
        PUSH(arena, &subjects, missing_subject(local));
    }
    if (clues->has_found_any || (topics.count > 0 ? topics.count : namespaces.count) < 2)
        return;
    RUN_FAIL(clues->registry->run, "%s has none of these schemas' subjects: %s",
             clues->registry->base, text_enumerate(arena, &subjects));
    advise(clues->registry, "check the address, its context, the account's permissions, and "
                            "\"topics\" in " CONFIG_NAME);
}

static void check_missing(struct clues *clues, local_list missing)
{
    string_list names = registry_list_shown(clues->registry);
    FOR_EACH (const char *listed, names) {
        const char *name = subject_as_asked(clues->registry, listed);
        *table_slot(clues->arena, &clues->listed, text_in_lower_case(clues->arena, name)) =
            (void *)name;
    }
    FOR_EACH_AT (const struct local *local, missing) {
        FOR_EACH_AT (const struct candidate *candidate, local->candidates)
            check_absence(clues, local, candidate);
        check_strategy(clues, local);
    }
    check_count(clues, missing);
}

const char *missing_subject(const struct local *local)
{
    if (!local->is_wanted || local->is_superseded || local->member->is_shared)
        return NULL;
    FOR_EACH_AT (const struct candidate *candidate, local->candidates)
        if (candidate->holds)
            return NULL;
    return local->candidates.count > 0 ? local->candidates.items[0].subject : file_of(local);
}

void check_doubts(struct registry *registry, local_list locals)
{
    struct clues clues = {.arena = registry->arena, .registry = registry};
    FOR_EACH_AT (const struct local *local, locals) {
        FOR_EACH_AT (const struct candidate *candidate, local->candidates) {
            if (candidate->basis == BASIS_OWN || candidate->holds)
                table_add(clues.arena, &clues.claimed, candidate->subject);
            if (candidate->holds && local->topic.name && !local->topic.is_key)
                table_add(clues.arena, &clues.found, local->topic.name);
            clues.has_found_any |= candidate->holds;
        }
    }
    local_list missing = {0};
    FOR_EACH_AT (const struct local *local, locals) {
        FOR_EACH_AT (const struct candidate *candidate, local->candidates)
            if (local->is_wanted)
                check_answer(&clues, local, candidate);
        if (missing_subject(local))
            PUSH(clues.arena, &missing, *local);
    }
    if (missing.count > 0)
        check_missing(&clues, missing);
}
