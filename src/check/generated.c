#include "check/check.h"

#include "os/path.h"
#include "subject/marks.h"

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

/* Each environment may have its own IDL, and a JSON file comes from the nearest. */
static bool has_nearer_idl(const struct snapshot *snapshot, const struct document *document,
                           const struct document *idl, const char *name)
{
    size_t up = path_distance(document->path, idl->path).up;
    document_list definers = snapshot_definers(snapshot, name);
    for (size_t i = 0; i < definers.count; i++)
        if (definers.items[i]->outline.is_idl &&
            path_distance(document->path, definers.items[i]->path).up < up)
            return true;
    return false;
}

/* Whether the two are one change to one schema, so that whoever accepts the first means both. */
static bool is_generated_with(struct arena *scratch, const struct snapshot *snapshot,
                              const struct finding *original, const struct finding *copy)
{
    const struct document *idl = snapshot_find(snapshot, original->user);
    const struct document *json = snapshot_find(snapshot, copy->user);
    if (!idl || !json || original->change_digest != copy->change_digest)
        return false;
    const char *root = json->outline.root_name;
    return is_generated_from_idl(snapshot, json) && string_list_has(&idl->outline.defines, root) &&
           !are_other_topics(scratch, idl, json) && !has_nearer_idl(snapshot, json, idl, root);
}

static bool is_told_in_idl(struct arena *scratch, const struct snapshot *snapshot,
                           const finding_list *originals, const struct finding *copy,
                           bool is_accepting)
{
    for (size_t i = 0; originals && i < originals->count; i++) {
        const struct finding *original = originals->items[i];
        if (says_as_much(original, copy) && ((!is_accepting && !finding_acceptance(original)) ||
                                             is_generated_with(scratch, snapshot, original, copy)))
            return true;
    }
    return false;
}

void drop_generated_findings(const struct snapshot *snapshot, finding_list *findings,
                             bool is_accepting)
{
    struct arena scratch = {0};
    struct table originals = {0};
    for (size_t i = 0; i < findings->count; i++) {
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
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        if (originals.count == 0 || is_in_idl(snapshot, finding) ||
            !is_told_in_idl(&scratch, snapshot, table_get(&originals, key_of(&scratch, finding)),
                            finding, is_accepting))
            findings->items[kept++] = finding;
    }
    findings->count = kept;
    arena_free(&scratch);
}
