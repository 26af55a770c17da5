#include "check/check.h"

bool is_generated_from_idl(const struct snapshot *snapshot, const struct document *document)
{
    return !document->outline.is_idl && document->outline.root_name &&
           idl_defines(snapshot, document->outline.root_name);
}

static uint64_t key_of(const struct finding *finding)
{
    return hash_text(finding->identity, finding->rule->id);
}

static bool says_as_much(const struct finding *original, const struct finding *copy)
{
    return original->severity >= copy->severity && original->is_selected &&
           !finding_acceptance(original);
}

void drop_generated_findings(const struct snapshot *snapshot, finding_list *findings,
                             bool is_accepting)
{
    struct arena scratch = {0};
    finding_list originals = {0};
    FOR_EACH (struct finding *finding, *findings) {
        const struct document *home = snapshot_find(snapshot, finding->place.path);
        if (home && home->outline.is_idl && !finding->rule->is_fatal)
            PUSH(&scratch, &originals, finding);
    }
    if (originals.count > 0 && !is_accepting) {
        /* An acceptance is found by a fingerprint, which only an ordered finding has. */
        findings_order(findings);
        findings_drop_covered(findings, 0, originals, key_of, says_as_much);
    }
    arena_free(&scratch);
}
