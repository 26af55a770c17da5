#include "subject/pairer.h"

#include "os/path.h"

void continue_from(struct arena *arena, struct candidate *new_one, struct candidate *old_one)
{
    for (size_t i = 0; i < new_one->olds.count; i++)
        if (new_one->olds.items[i] == old_one)
            return;
    PUSH(arena, &new_one->olds, old_one);
    old_one->is_continued = true;
}

static candidate_list candidates_of(struct arena *arena, struct side side)
{
    const document_list *documents = &side.snapshot->documents;
    struct candidate *storage = NEW_ARRAY(arena, struct candidate, documents->count);
    candidate_list candidates = {0};
    for (size_t i = 0; i < documents->count; i++) {
        if (documents->items[i]->is_library)
            continue;
        storage[i].version = (struct version){side.snapshot, documents->items[i]};
        storage[i].path = path_relative(arena, side.top, documents->items[i]->path);
        PUSH(arena, &candidates, &storage[i]);
    }
    return candidates;
}

static void pair_paths(struct pairer *pairer)
{
    struct table by_path = table_for(pairer->arena, pairer->all.olds.count);
    for (size_t i = 0; i < pairer->all.olds.count; i++)
        *table_slot(pairer->arena, &by_path, pairer->all.olds.items[i]->path) =
            pairer->all.olds.items[i];
    for (size_t i = 0; i < pairer->all.news.count; i++) {
        struct candidate *candidate = pairer->all.news.items[i];
        candidate->twin = table_get(&by_path, candidate->path);
        if (candidate->twin) {
            candidate->twin->twin = candidate;
            candidate->twin->is_continued = true;
        }
    }
}

static candidate_list without_twin(struct arena *arena, candidate_list all)
{
    candidate_list unpaired = {0};
    for (size_t i = 0; i < all.count; i++) {
        struct candidate *candidate = all.items[i];
        if (candidate->twin)
            continue;
        candidate->topic = document_topic(arena, candidate->version.document, NULL);
        candidate->numberings = numberings_of(arena, candidate->path);
        PUSH(arena, &unpaired, candidate);
    }
    return unpaired;
}

static const char *sibling_key(struct arena *arena, const struct candidate *candidate)
{
    return arena_printf(arena, "%s\n%s", path_folder(arena, candidate->path),
                        candidate->version.document->outline.root_name);
}

/* A new file beside a released one of the same topic and the same full name is a version of it,
 * whatever it is called. Of several, the last by name counts. */
static void pair_siblings(struct pairer *pairer)
{
    struct arena *arena = pairer->arena;
    struct table by_key = {0};
    for (size_t i = 0; i < pairer->unpaired.news.count; i++) {
        struct candidate *added = pairer->unpaired.news.items[i];
        if (added->olds.count > 0 || !added->topic.name ||
            !added->version.document->outline.root_name)
            continue;
        for (size_t j = by_key.count > 0 ? pairer->all.olds.count : 0; j < pairer->all.olds.count;
             j++) {
            struct candidate *old = pairer->all.olds.items[j];
            if (!old->version.document->outline.root_name)
                continue;
            candidate_list *siblings =
                TABLE_ENSURE(arena, &by_key, sibling_key(arena, old), candidate_list);
            PUSH(arena, siblings, old);
        }
        const candidate_list *siblings = table_get(&by_key, sibling_key(arena, added));
        for (size_t j = siblings ? siblings->count : 0; added->olds.count == 0 && j-- > 0;) {
            struct topic_source topic =
                document_topic(arena, siblings->items[j]->version.document, NULL);
            if (text_equal(topic.name, added->topic.name) && topic.is_key == added->topic.is_key)
                continue_from(arena, added, siblings->items[j]);
        }
    }
}

static pair_list pairs_of(struct arena *arena, const struct pairer *pairer)
{
    pair_list pairs = {0};
    for (size_t i = 0; i < pairer->all.news.count; i++) {
        const struct candidate *candidate = pairer->all.news.items[i];
        struct pair pair = {.document = candidate->version.document};
        size_t count = candidate->olds.count + (candidate->twin != NULL);
        pair.olds = (version_list){NEW_ARRAY(arena, struct version, count), 0, count};
        if (candidate->twin)
            PUSH(arena, &pair.olds, candidate->twin->version);
        for (size_t j = 0; j < candidate->olds.count; j++)
            PUSH(arena, &pair.olds, candidate->olds.items[j]->version);
        PUSH(arena, &pairs, pair);
    }
    for (size_t i = 0; i < pairer->all.olds.count; i++)
        if (!pairer->all.olds.items[i]->is_continued)
            PUSH(arena, &pairs,
                 (struct pair){.document = pairer->all.olds.items[i]->version.document,
                               .is_deleted = true});
    return pairs;
}

pair_list pair_sides(struct arena *arena, struct side before, struct side after)
{
    struct arena scratch = {0};
    struct pairer pairer = {
        .arena = &scratch,
        .all = {candidates_of(&scratch, before), candidates_of(&scratch, after)}};
    pair_paths(&pairer);
    pairer.unpaired = (struct candidates){without_twin(&scratch, pairer.all.olds),
                                          without_twin(&scratch, pairer.all.news)};
    /* In this order, a series that moves as a whole is paired version by version, and adding v3
     * while deleting v1 is not taken for a move. */
    pair_moves(&pairer, true);
    reserve_series(&pairer);
    pair_moves(&pairer, false);
    pair_series(&pairer);
    pair_topics(&pairer);
    pair_siblings(&pairer);
    pair_types(&pairer);
    pair_list pairs = pairs_of(arena, &pairer);
    arena_free(&scratch);
    return pairs;
}
