#include "check/check.h"

bool is_generated_from_idl(const struct snapshot *snapshot, const struct document *document)
{
    return !document->outline.is_idl && document->outline.root_name &&
           idl_defines(snapshot, document->outline.root_name);
}

static bool is_in_idl(const struct snapshot *snapshot, const struct finding *finding)
{
    const struct document *home = snapshot_find(snapshot, finding->place.path);
    return home && home->outline.is_idl;
}

static const char *key_of(struct arena *arena, const struct finding *finding)
{
    return fingerprint_text(arena, hash_text(finding->identity, finding->rule_id));
}

static bool says_as_much(const struct finding *original, const struct finding *copy)
{
    return original->severity >= copy->severity && original->is_selected &&
           (copy->breaks & ~original->breaks) == 0;
}

static bool is_told_in_idl(const finding_list *originals, const struct finding *copy)
{
    for (size_t i = 0; originals && i < originals->count; i++)
        if (says_as_much(originals->items[i], copy) && !finding_acceptance(originals->items[i]))
            return true;
    return false;
}

void drop_generated_findings(const struct snapshot *snapshot, finding_list *findings,
                             bool is_accepting)
{
    struct arena scratch = {0};
    struct table originals = {0};
    for (size_t i = 0; !is_accepting && i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        if (finding->rule->is_fatal || !is_in_idl(snapshot, finding))
            continue;
        finding_list *alike =
            TABLE_ENSURE(&scratch, &originals, key_of(&scratch, finding), finding_list);
        PUSH(&scratch, alike, finding);
    }
    /* An acceptance is found by a fingerprint, which only an ordered finding has. */
    if (originals.count > 0)
        findings_order(findings);
    size_t kept = 0;
    FOR_EACH (struct finding *finding, *findings)
        if (originals.count == 0 || is_in_idl(snapshot, finding) ||
            !is_told_in_idl(table_get(&originals, key_of(&scratch, finding)), finding))
            findings->items[kept++] = finding;
    findings->count = kept;
    arena_free(&scratch);
}
