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

/* The rank breaks ties, since qsort need not be stable. */
static int compare_findings(const void *left, const void *right)
{
    const struct finding *one = *(struct finding *const *)left;
    const struct finding *other = *(struct finding *const *)right;
    int order = compare_places(&one->place, &other->place);
    if (order == 0)
        order = strcmp(one->rule_id, other->rule_id);
    return order != 0 ? order : compare_sizes(one->rank, other->rank);
}

static uint64_t hash_identity(const struct finding *finding, const char *path)
{
    return hash_number(hash_text(hash_text(HASH_START, finding->rule_id), path), finding->identity);
}

void findings_order(finding_list *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        findings->items[i]->rank = i;
    SORT(findings, compare_findings);

    /* Findings of one identity at different places, such as two missing commas, are numbered. */
    struct arena scratch = {0};
    struct table latest = {0};
    FOR_EACH (struct finding *finding, *findings) {
        const char *key = fingerprint_text(&scratch, hash_identity(finding, finding->place.path));
        void **slot = table_slot(&scratch, &latest, key);
        const struct finding *previous = *slot;
        finding->occurrence = previous ? previous->occurrence : 0;
        if (previous && compare_places(&previous->place, &finding->place) != 0)
            finding->occurrence++;
        *slot = finding;
    }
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
        TABLE_PUSH(&scratch, &by_key, fingerprint_text(&scratch, key_of(other)), finding_list,
                   other);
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
    APPEND(arena, &kept->used_by, repeat->used_by);
    APPEND(arena, &kept->consumers, repeat->consumers);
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
    FOR_EACH (struct finding *finding, *findings) {
        sort_without_repeats(&finding->used_by);
        sort_without_repeats(&finding->consumers);
    }
    arena_free(&scratch);
}
