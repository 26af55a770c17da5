#include "check/check.h"

/* It takes a few rounds to find each fix that adds an error. Real files need a handful in all. */
enum {
    MOST_ROUNDS = 200
};

/* The state after some fixes. All of it is in its own arena, so that it can be dropped whole. */
struct draft {
    struct arena *arena;
    document_list documents; /* all that differ from the original plan's */
    struct plan plan;
    struct analysis analysis;
};

struct fixer {
    struct arena *arena;
    const struct plan *plan;
    struct fix_scope scope;
    struct draft draft;
    struct arena arenas[2]; /* the draft's, and the next attempt's */
    struct table refused;   /* the fingerprints of the findings whose fix would add an error */
    struct fixes *fixes;
    struct error *error;
};

/* `taken` has a flag for each offset, so edits that merely touch count as overlapping. */
static bool claim(char *taken, edit_list fix)
{
    FOR_EACH (struct edit edit, fix)
        if (memchr(taken + edit.span.start, 1, edit.span.end - edit.span.start + 1))
            return false;
    FOR_EACH (struct edit edit, fix)
        memset(taken + edit.span.start, 1, edit.span.end - edit.span.start + 1);
    return true;
}

/* The document's text with the fixes of its findings, which are in order. One whose fix touches an
 * earlier one's is left for another round. */
static struct bytes fixed_text(struct arena *arena, const struct document *document,
                               finding_list findings, finding_list *fixed)
{
    struct decoded decoded = encoding_decode(arena, document->text);
    char *taken = arena_alloc(arena, decoded.text.length + 1);
    edit_list edits = {0};
    FOR_EACH (struct finding *finding, findings) {
        if (!claim(taken, finding->fix))
            continue;
        PUSH(arena, fixed, finding);
        APPEND(arena, &edits, finding->fix);
    }
    edits_sort(arena, &edits);
    return encoding_encode(arena, decoded.encoding, edits_apply(arena, decoded.text, &edits));
}

/* Fixing broken JSON only uncovers errors that were there, so such a fix is never refused. */
static bool fixes_syntax(const struct finding *finding)
{
    return finding->rule->on_problem[PROBLEM_JSON] || finding->rule->on_problem[PROBLEM_SCHEMA];
}

/* Once a finding is fixed, the next of its kind may inherit its fingerprint. */
static bool is_in_scope(const struct fixer *fixer, const struct finding *finding)
{
    struct fix_scope scope = fixer->scope;
    if (scope.finding)
        return fixer->fixes->count == 0 && finding->fingerprint == scope.finding->fingerprint;
    return !scope.path || text_equal(scope.path, finding->place.path);
}

/* Fixes of syntax get a batch to themselves: it is never refused, so no other fix may be in it. */
static bool list_candidates(struct fixer *fixer, struct arena *arena, finding_list *candidates)
{
    finding_list of_syntax = {0};
    FOR_EACH (struct finding *finding, fixer->draft.analysis.findings) {
        if (finding->fix.count == 0 || !finding->is_selected || finding_acceptance(finding) ||
            !is_in_scope(fixer, finding) ||
            table_get(&fixer->refused, fingerprint_text(arena, finding->fingerprint)))
            continue;
        if (!snapshot_find(fixer->plan->snapshot, finding->place.path)->file->location) {
            error_set(fixer->error,
                      "cannot fix %s: the file differs from the version that was checked",
                      finding->place.file);
            return FAIL_HELP(fixer->error, "stage it with `git add`, or fix the work tree: "
                                           "`avrolint check --fix`");
        }
        finding_list *list = fixes_syntax(finding) ? &of_syntax : candidates;
        PUSH(arena, list, finding);
    }
    if (of_syntax.count > 0)
        *candidates = of_syntax;
    return true;
}

static long *tally(struct arena *arena, struct table *balance, const struct finding *finding)
{
    return TABLE_ENSURE(arena, balance,
                        arena_printf(arena, "%s %s", finding->rule_id, finding->place.path), long);
}

/* Errors are counted by file and rule, since a fix can change their fingerprints. */
static bool adds_an_error(struct arena *arena, finding_list before, finding_list after)
{
    struct table balance = {0};
    FOR_EACH (const struct finding *finding, before)
        if (finding->severity == SEVERITY_ERROR)
            ++*tally(arena, &balance, finding);
    FOR_EACH (const struct finding *finding, after)
        if (finding->severity == SEVERITY_ERROR && --*tally(arena, &balance, finding) < 0)
            return true;
    return false;
}

/* Appends copies, with texts of their own, of the documents whose paths the list lacks. */
static bool carry_over(struct arena *arena, document_list documents, document_list *list,
                       struct error *error)
{
    const struct snapshot *present = snapshot_new(arena, *list);
    FOR_EACH (const struct document *document, documents) {
        if (snapshot_find(present, document->path))
            continue;
        struct bytes text = {arena_copy(arena, document->text.data, document->text.length),
                             document->text.length};
        document = document_edited(arena, document, text, error);
        if (!document)
            return false;
        PUSH(arena, list, document);
    }
    return true;
}

/* Makes the fixes in the arena and, unless they add an error, moves on to the result. */
static bool attempt(struct fixer *fixer, struct arena *arena, finding_list batch)
{
    struct draft next = {.arena = arena};
    finding_list fixed = {0};
    for (size_t start = 0, end = 0; start < batch.count; start = end) {
        const char *path = batch.items[start]->place.path;
        while (end < batch.count && text_equal(batch.items[end]->place.path, path))
            end++;
        const struct document *document = snapshot_find(fixer->draft.plan.snapshot, path);
        finding_list own = {.items = batch.items + start, .count = end - start};
        document = document_edited(arena, document, fixed_text(arena, document, own, &fixed),
                                   fixer->error);
        if (!document)
            return false;
        PUSH(arena, &next.documents, document);
    }
    if (!carry_over(arena, fixer->draft.documents, &next.documents, fixer->error))
        return false;
    next.plan = plan_replace(arena, fixer->plan, next.documents);
    if (!analyse(arena, &next.plan, (struct analysis_request){0}, &next.analysis, fixer->error))
        return false;
    if (!fixes_syntax(batch.items[0]) &&
        adds_an_error(arena, fixer->draft.analysis.findings, next.analysis.findings))
        return true;

    fixer->fixes->count += fixed.count;
    /* `check` knows which faults are new, and those have no consumers yet. */
    FOR_EACH (const struct finding *finding, fixed)
        if (finding->fix_effect && (finding->is_inherited || !fixer->plan->released))
            PUSH(fixer->arena, &fixer->fixes->effects,
                 arena_printf(fixer->arena, "%s: %s", finding->place.file, finding->fix_effect));
    arena_free(fixer->draft.arena);
    fixer->draft = next;
    return true;
}

/* A batch that adds an error is halved until the fix to blame stands alone. Batches then grow
 * only by doubling, since such fixes come in runs. */
static bool fix_until_settled(struct fixer *fixer)
{
    size_t most = SIZE_MAX;
    for (size_t rounds = 0; rounds < MOST_ROUNDS; rounds++) {
        struct arena *arena = &fixer->arenas[fixer->draft.arena == &fixer->arenas[0]];
        finding_list batch = {0};
        arena_free(arena);
        if (!list_candidates(fixer, arena, &batch))
            return false;
        if (batch.count == 0)
            return true;
        batch.count = batch.count < most ? batch.count : most;
        if (!attempt(fixer, arena, batch))
            return false;
        if (fixer->draft.arena == arena)
            most = most < SIZE_MAX / 2 ? most * 2 : most;
        else
            most = (batch.count + 1) / 2;
        if (fixer->draft.arena != arena && batch.count == 1)
            table_add(fixer->arena, &fixer->refused,
                      fingerprint_text(fixer->arena, batch.items[0]->fingerprint));
    }
    return true;
}

bool fixes_make(struct arena *arena, const struct plan *plan, struct fix_scope scope,
                struct fixes *fixes, struct error *error)
{
    *fixes = (struct fixes){0};
    struct fixer fixer = {
        .arena = arena, .plan = plan, .scope = scope, .fixes = fixes, .error = error};
    fixer.draft = (struct draft){.arena = &fixer.arenas[0], .plan = *plan};
    bool done = analyse(fixer.draft.arena, plan, (struct analysis_request){0},
                        &fixer.draft.analysis, error) &&
                fix_until_settled(&fixer) &&
                carry_over(arena, fixer.draft.documents, &fixes->documents, error);
    arena_free(&fixer.arenas[0]);
    arena_free(&fixer.arenas[1]);
    if (done)
        fixes->plan = plan_replace(arena, plan, fixes->documents);
    return done;
}
