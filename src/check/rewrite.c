#include "check/check.h"

/* `taken` has a flag for each offset, so edits that merely touch count as overlapping. */
static bool claim(char *taken, const edit_list *fix)
{
    for (size_t i = 0; i < fix->count; i++)
        if (memchr(taken + fix->items[i].span.start, 1,
                   fix->items[i].span.end - fix->items[i].span.start + 1))
            return false;
    for (size_t i = 0; i < fix->count; i++)
        memset(taken + fix->items[i].span.start, 1,
               fix->items[i].span.end - fix->items[i].span.start + 1);
    return true;
}

static edit_list choose_edits(struct arena *arena, size_t length, const finding_list *findings,
                              finding_list *fixed)
{
    char *taken = arena_alloc(arena, length + 1);
    edit_list chosen = {0};
    for (size_t i = 0; i < findings->count; i++) {
        const edit_list *fix = &findings->items[i]->fix;
        if (!claim(taken, fix))
            continue;
        PUSH(arena, fixed, findings->items[i]);
        for (size_t j = 0; j < fix->count; j++)
            PUSH(arena, &chosen, fix->items[j]);
    }
    edits_sort(arena, &chosen);
    return chosen;
}

bool rewrite_documents(struct arena *arena, const struct snapshot *snapshot,
                       const finding_list *findings, struct rewrite *rewrite, struct error *error)
{
    *rewrite = (struct rewrite){0};
    for (size_t start = 0, end = 0; start < findings->count; start = end) {
        const struct document *document =
            snapshot_find(snapshot, findings->items[start]->place.path);
        while (end < findings->count &&
               text_equal(findings->items[end]->place.path, document->path))
            end++;
        struct decoded decoded = encoding_decode(arena, document->text);
        finding_list own = {.items = findings->items + start, .count = end - start};
        edit_list edits = choose_edits(arena, decoded.text.length, &own, &rewrite->fixed);
        struct bytes text =
            encoding_encode(arena, decoded.encoding, edits_apply(arena, decoded.text, &edits));
        document = document_edited(arena, document, text, error);
        if (!document)
            return false;
        PUSH(arena, &rewrite->documents, document);
    }
    return true;
}
