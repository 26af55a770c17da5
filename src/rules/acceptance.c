/* Which entry of an accepted file stands for a finding. */
#include "rules/finding.h"

#include "os/path.h"

/* A subject may end more than once, so a deletion's entry differs from each that is released. */
static uint64_t deletion_digest(const struct finding *finding)
{
    uint64_t digest = hash_text(HASH_START, finding->ended);
    const accepted_list *released =
        finding->baseline_policy ? &finding->baseline_policy->accepted : &(accepted_list){0};
    FOR_EACH (const struct accepted *accepted, *released)
        FOR_EACH_AT (const struct acceptance *entry, accepted->entries)
            if (text_equal(entry->path, finding->ended))
                digest = hash_text(digest, entry->fingerprint);
    return digest;
}

struct acceptance acceptance_of(struct arena *arena, const struct finding *finding,
                                const char *folder, const char *users, const char *reason)
{
    uint64_t change = finding->ended ? deletion_digest(finding) : finding->change_digest;
    return (struct acceptance){
        .fingerprint = fingerprint_text(arena, fingerprint_from(finding, folder)),
        .rule = finding->rule_id,
        .file = path_relative(arena, folder, finding->place.path),
        .path = finding->ended ? finding->ended : finding->path,
        .reason = reason,
        .against = finding->old_digest ? fingerprint_text(arena, finding->old_digest) : NULL,
        .change = change ? fingerprint_text(arena, change) : NULL,
        .users = users ? path_relative(arena, folder, users) : NULL};
}

/* Earlier releases wrote these rules' entries without "against", and such entries still hold. */
static bool holds_for_any_version(const struct acceptance *entry)
{
    return !entry->against && (text_equal(entry->rule, "schema-deleted") ||
                               text_equal(entry->rule, "baseline-unreadable"));
}

/* An entry that arrives together with its break outlives other changes to the schema, which may be
 * merged first. Once it is released, it holds against its own old schema alone. */
static bool is_same_change(const struct acceptance *entry, const struct acceptance *wanted,
                           const char *other_change, const accepted_list *released)
{
    if (entry->change && !text_equal(entry->change, wanted->change) &&
        !text_equal(entry->change, other_change))
        return false;
    return text_equal(entry->against, wanted->against) || holds_for_any_version(entry) ||
           (entry->change && released && !acceptance_is_released(entry, released));
}

/* Two folders may share their accepted file, and then nothing tells which entries are new. */
static bool is_spent(const struct acceptance *entry, const struct accepted *accepted,
                     const struct finding *finding, const accepted_list *released)
{
    for (size_t i = 0; released && finding->is_against_folder && i < released->count; i++)
        if (text_equal(released->items[i]->source->name, accepted->source->name))
            return false;
    return released && acceptance_is_released(entry, released);
}

/* An entry that names what ends holds wherever that subject was by then, and for one end only: once
 * it is released, it is spent. What ends at once here may have ended in several steps. */
static const struct acceptance *find_deletion(struct arena *arena, const struct accepted *accepted,
                                              const struct finding *finding,
                                              const accepted_list *released)
{
    string_list words = text_split(arena, finding->ended, ' ');
    struct table entries = {0}; /* by each word that they have */
    FOR_EACH_AT (const struct acceptance *entry, accepted->entries) {
        if (!entry->change || !text_equal(entry->rule, finding->rule_id) ||
            is_spent(entry, accepted, finding, released))
            continue;
        string_list ended = text_split(arena, entry->path, ' ');
        FOR_EACH (const char *word, ended)
            *table_slot(arena, &entries, word) = (void *)entry;
    }
    FOR_EACH (const char *word, words)
        if (!table_get(&entries, word))
            return NULL;
    return table_get(&entries, words.items[0]);
}

static const struct acceptance *accepted_find(const struct accepted *accepted,
                                              const struct finding *finding,
                                              const accepted_list *released)
{
    struct arena scratch = {0};
    struct acceptance wanted = acceptance_of(&scratch, finding, accepted->folder, NULL, NULL);
    const acceptance_list *entries = table_get(&accepted->by_fingerprint, wanted.fingerprint);
    /* Files of 1.1 hold a change's digest with the field's default. */
    const char *other_change =
        finding->old_digest ? fingerprint_text(&scratch, finding->other_digest) : NULL;
    const struct acceptance *found = NULL;
    for (size_t i = 0; entries && !found && i < entries->count; i++) {
        const struct acceptance *entry = &entries->items[i];
        /* A shared type has no consumers of its own: each topic that uses it is judged apart. */
        if (is_same_change(entry, &wanted, other_change, released) &&
            (!entry->users || !finding->has_own_topic ||
             path_below(path_resolve(&scratch, accepted->folder, entry->users), finding->user)))
            found = entry;
    }
    if (!found && finding->ended)
        found = find_deletion(&scratch, accepted, finding, released);
    arena_free(&scratch);
    return found;
}

static const struct acceptance *find_acceptance(const struct policy *policy,
                                                const struct finding *finding)
{
    const struct policy *baseline = finding->baseline_policy;
    const struct acceptance *entry = NULL;
    for (size_t i = 0; !entry && i < policy->accepted.count; i++)
        entry = accepted_find(policy->accepted.items[i], finding,
                              baseline ? &baseline->accepted : NULL);
    return entry;
}

const struct acceptance *finding_acceptance(const struct finding *finding)
{
    const struct acceptance *entry = find_acceptance(finding->policy, finding);
    return entry || finding->home == finding->policy ? entry
                                                     : find_acceptance(finding->home, finding);
}
