#include "rules/finding.h"

#include "os/path.h"

const char *direction_name(enum direction direction)
{
    return direction == BACKWARD ? "backward" : "forward";
}

struct place place_in(struct arena *arena, const struct source *source, struct span span)
{
    return (struct place){source->name,
                          source->path,
                          source_position(source, span.start),
                          source_position(source, span.end),
                          source_excerpt(arena, source, span),
                          source_written_span(source, span)};
}

uint64_t identity_of(const char *owner, const char *member, const char *detail)
{
    return hash_text(hash_text(hash_text(HASH_START, owner), member), detail);
}

const char *fingerprint_text(struct arena *arena, uint64_t fingerprint)
{
    enum {
        DIGITS = 16
    };
    char *text = arena_alloc(arena, DIGITS + 1);
    for (size_t i = DIGITS; i-- > 0; fingerprint >>= 4)
        text[i] = "0123456789abcdef"[fingerprint & 0xF];
    return text;
}

static int compare_places(const struct place *left, const struct place *right)
{
    int order = left->file == right->file ? 0 : strcmp(left->file, right->file);
    if (order == 0)
        order = compare_sizes(left->start.line, right->start.line);
    return order != 0 ? order : compare_sizes(left->start.column, right->start.column);
}

/* The position in the list breaks ties, since qsort need not be stable. */
struct ranked {
    struct finding *finding;
    size_t rank;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *one = left;
    const struct ranked *other = right;
    int order = compare_places(&one->finding->place, &other->finding->place);
    if (order == 0)
        order = strcmp(one->finding->rule_id, other->finding->rule_id);
    return order != 0 ? order : compare_sizes(one->rank, other->rank);
}

static void sort(struct arena *scratch, finding_list *findings)
{
    struct ranked *ranked = NEW_ARRAY(scratch, struct ranked, findings->count);
    for (size_t i = 0; i < findings->count; i++)
        ranked[i] = (struct ranked){findings->items[i], i};
    vector_sort(ranked, findings->count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < findings->count; i++)
        findings->items[i] = ranked[i].finding;
}

/* Findings of one identity at different places, such as two missing commas, are numbered. */
struct occurrences {
    const struct place *latest;
    uint64_t count;
};

static uint64_t occurrence_of(struct arena *scratch, struct table *seen,
                              const struct finding *finding, uint64_t hash)
{
    struct occurrences *occurrences =
        TABLE_ENSURE(scratch, seen, fingerprint_text(scratch, hash), struct occurrences);
    if (occurrences->latest && compare_places(occurrences->latest, &finding->place) != 0)
        occurrences->count++;
    occurrences->latest = &finding->place;
    return occurrences->count;
}

static uint64_t hash_identity(const struct finding *finding, const char *path)
{
    return hash_number(hash_text(hash_text(HASH_START, finding->rule_id), path), finding->identity);
}

void findings_order(finding_list *findings)
{
    struct arena scratch = {0};
    struct table seen = {0};
    sort(&scratch, findings);
    FOR_EACH (struct finding *finding, *findings)
        finding->occurrence =
            occurrence_of(&scratch, &seen, finding, hash_identity(finding, finding->place.path));
    arena_free(&scratch);
}

uint64_t fingerprint_from(const struct finding *finding, const char *root)
{
    struct arena scratch = {0};
    uint64_t hash = hash_identity(finding, path_relative(&scratch, root, finding->place.path));
    arena_free(&scratch);
    return hash_number(hash, finding->occurrence);
}

void findings_drop_covered(finding_list *findings, size_t start, finding_list others,
                           finding_key *key_of, cover_test *covers)
{
    struct arena scratch = {0};
    struct table by_key = {0};
    struct table staying = {0};
    FOR_EACH (struct finding *other, others) {
        const char *key = fingerprint_text(&scratch, key_of(other));
        finding_list *alike = TABLE_ENSURE(&scratch, &by_key, key, finding_list);
        PUSH(&scratch, alike, other);
        table_add_pair(&scratch, &staying, other, NULL);
    }
    size_t kept = start;
    for (size_t i = start; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        const finding_list *alike = table_get(&by_key, fingerprint_text(&scratch, key_of(finding)));
        bool is_covered = false;
        if (alike && !table_get_pair(&staying, finding, NULL))
            FOR_EACH (const struct finding *other, *alike)
                is_covered =
                    is_covered || (!(finding->breaks & ~other->breaks) && covers(other, finding));
        if (!is_covered)
            findings->items[kept++] = finding;
    }
    findings->count = kept;
    arena_free(&scratch);
}

static void absorb(struct arena *arena, struct finding *kept, struct finding *repeat)
{
    FOR_EACH (struct counterexample example, repeat->counterexamples)
        if (!(kept->breaks & 1U << example.direction))
            PUSH(arena, &kept->counterexamples, example);
    kept->breaks |= repeat->breaks;
    kept->is_inherited &= repeat->is_inherited;
    kept->is_lowered &= repeat->is_lowered;
    if (repeat->severity > kept->severity)
        kept->severity = repeat->severity;
    for (size_t i = 0; i < repeat->used_by.count; i++)
        PUSH(arena, &kept->used_by, repeat->used_by.items[i]);
    FOR_EACH (const char *consumer, repeat->consumers)
        PUSH(arena, &kept->consumers, consumer);
}

void findings_merge(struct arena *arena, finding_list *findings)
{
    struct arena scratch = {0};
    struct table firsts = {0};
    size_t kept = 0;
    FOR_EACH (struct finding *finding, *findings) {
        void **first =
            table_slot(&scratch, &firsts, fingerprint_text(&scratch, finding->fingerprint));
        if (*first)
            absorb(arena, *first, finding);
        else
            *first = findings->items[kept++] = finding;
    }
    findings->count = kept;
    for (size_t i = 0; i < kept; i++) {
        sort_without_repeats(&findings->items[i]->used_by);
        sort_without_repeats(&findings->items[i]->consumers);
    }
    arena_free(&scratch);
}
