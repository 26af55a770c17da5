/* Pairs files through the named types that have moved into or out of a set of types. */
#include "subject/pairer.h"

#include "subject/twins.h"

static bool is_type_set(const struct candidate *candidate)
{
    return candidate->version.document->outline.is_type_set;
}

static string_list offered_names(const struct candidate *candidate)
{
    return outline_offers(&candidate->version.document->outline);
}

static void add_defined(struct arena *arena, struct table *names, const struct candidate *candidate)
{
    const string_list *defines = &candidate->version.document->outline.defines;
    for (size_t i = 0; i < defines->count; i++)
        table_add(arena, names, defines->items[i]);
}

static bool is_unchanged(const struct candidate *candidate)
{
    return candidate->twin &&
           bytes_equal(candidate->version.document->text, candidate->twin->version.document->text);
}

/* Notes, by name, which new files have gained a type; and by old file, the types that its
 * successors still have. */
static void note_arrivals(struct arena *arena, struct candidate *candidate, struct table *arrivals,
                          struct table *kept)
{
    struct table known = {0};
    for (size_t i = 0; i <= candidate->olds.count; i++) {
        const struct candidate *old =
            i < candidate->olds.count ? candidate->olds.items[i] : candidate->twin;
        if (!old)
            continue;
        add_defined(arena, &known, old);
        add_defined(arena, TABLE_ENSURE_PAIR(arena, kept, old, NULL, struct table), candidate);
    }
    string_list names = offered_names(candidate);
    for (size_t i = 0; i < names.count; i++) {
        if (table_get(&known, names.items[i]))
            continue;
        candidate_list *homes = TABLE_ENSURE(arena, arrivals, names.items[i], candidate_list);
        PUSH(arena, homes, candidate);
    }
}

static bool has_type_set(const candidate_list *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (is_type_set(candidates->items[i]))
            return true;
    return false;
}

static int compare_homes(const struct candidate *old, const struct candidate *one,
                         const struct candidate *other)
{
    return compare_nearness(old->version.document->path, one->version.document->path,
                            other->version.document->path);
}

/* When each environment's folder moves its own copy of a type, the nearest home is this copy's. */
static void continue_in_nearest(struct arena *arena, const candidate_list *homes,
                                struct candidate *old)
{
    const struct candidate *nearest = homes->items[0];
    for (size_t i = 1; i < homes->count; i++)
        if (compare_homes(old, homes->items[i], nearest) < 0)
            nearest = homes->items[i];
    for (size_t i = 0; i < homes->count; i++)
        if (compare_homes(old, homes->items[i], nearest) == 0 &&
            (is_type_set(old) || is_type_set(homes->items[i])))
            continue_from(arena, homes->items[i], old);
}

void pair_types(struct pairer *pairer)
{
    struct arena *arena = pairer->arena;
    struct table arrivals = {0};
    struct table kept = {0};
    if (!has_type_set(&pairer->all.olds) && !has_type_set(&pairer->all.news))
        return;
    for (size_t i = 0; i < pairer->all.news.count; i++)
        if (!is_unchanged(pairer->all.news.items[i]))
            note_arrivals(arena, pairer->all.news.items[i], &arrivals, &kept);

    for (size_t i = 0; i < pairer->all.olds.count; i++) {
        struct candidate *old = pairer->all.olds.items[i];
        const struct table *still_there = table_get_pair(&kept, old, NULL);
        string_list names = is_unchanged(old) ? (string_list){0} : offered_names(old);
        for (size_t j = 0; j < names.count; j++) {
            const candidate_list *homes = table_get(&arrivals, names.items[j]);
            bool has_left = !still_there || !table_get(still_there, names.items[j]);
            if (has_left && homes)
                continue_in_nearest(arena, homes, old);
        }
    }
}
