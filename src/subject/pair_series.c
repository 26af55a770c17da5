/* Pairs each added version of a series with those before it. */
#include "subject/pairer.h"

/* One path of a series. If both sides have it, `candidate` is the new one. */
struct member {
    struct candidate *candidate;
    const char *number;
    bool is_old;
    struct member *lower;    /* the one with the next lower number */
    struct member *first;    /* the one with the lowest */
    struct member *released; /* the highest released one, from this one down */
};

typedef VECTOR(struct member *) member_list;

struct series_index {
    struct table by_series; /* a member_list for each series that an added file is numbered in */
    struct table members;   /* by member_list and candidate */
};

static int compare_members(const void *left, const void *right)
{
    const struct member *one = *(struct member *const *)left;
    const struct member *other = *(struct member *const *)right;
    int order = compare_numbers(one->number, other->number);
    return order != 0 ? order : strcmp(one->candidate->path, other->candidate->path);
}

static void add_members(struct arena *arena, struct series_index *index,
                        const candidate_list *candidates, bool is_old)
{
    for (size_t i = 0; i < candidates->count; i++) {
        struct candidate *candidate = candidates->items[i];
        numbering_list numberings = numberings_of(arena, candidate->path);
        PUSH(arena, &numberings, unnumbered(arena, candidate->path));
        for (size_t j = 0; j < numberings.count; j++) {
            member_list *members = table_get(&index->by_series, numberings.items[j].series);
            void **slot =
                members ? table_slot_pair(arena, &index->members, members, candidate) : NULL;
            if (!slot || *slot)
                continue;
            struct member *member = *slot = NEW(arena, struct member);
            *member = (struct member){
                .candidate = candidate, .number = numberings.items[j].number, .is_old = is_old};
            PUSH(arena, members, member);
        }
    }
}

static void chain(member_list *members)
{
    SORT(members, compare_members);
    for (size_t i = 0; i < members->count; i++) {
        struct member *member = members->items[i];
        struct member *previous = i > 0 ? members->items[i - 1] : NULL;
        bool is_tie = previous && compare_numbers(previous->number, member->number) == 0;
        member->first = members->items[0];
        member->lower = is_tie ? previous->lower : previous;
        bool is_released =
            member->is_old || member->candidate->twin || member->candidate->has_moved;
        member->released = is_released ? member : previous ? previous->released : NULL;
    }
}

static struct series_index index_series(const struct pairer *pairer)
{
    struct arena *arena = pairer->arena;
    struct series_index index = {0};
    VECTOR(member_list *) all = {0};
    for (size_t i = 0; i < pairer->unpaired.news.count; i++) {
        const numbering_list *numberings = &pairer->unpaired.news.items[i]->numberings;
        for (size_t j = 0; j < numberings->count; j++) {
            void **slot = table_slot(arena, &index.by_series, numberings->items[j].series);
            if (!*slot)
                PUSH(arena, &all, *slot = NEW(arena, member_list));
        }
    }
    if (all.count > 0) {
        add_members(arena, &index, &pairer->all.news, false);
        add_members(arena, &index, &pairer->unpaired.olds, true);
    }
    for (size_t i = 0; i < all.count; i++)
        chain(all.items[i]);
    return index;
}

/* "cuenta.v2-value.avsc" beside "cuenta-value.avsc" starts a new topic, which has no old events. */
static bool is_other_topic(struct arena *arena, const struct candidate *added,
                           const struct member *member)
{
    struct topic_source topic = document_topic(arena, member->candidate->version.document, NULL);
    return topic.is_declared && added->topic.is_declared &&
           !text_equal(topic.name, added->topic.name);
}

/* The member before an added file, in the first of its series that has one. */
static const struct member *member_before(struct arena *arena, const struct series_index *index,
                                          const struct candidate *added)
{
    for (size_t i = 0; i < added->numberings.count; i++) {
        const member_list *members =
            table_get(&index->by_series, added->numberings.items[i].series);
        const struct member *own = table_get_pair(&index->members, members, added);
        if (own->lower && !is_other_topic(arena, added, own->lower))
            return own->lower;
    }
    return NULL;
}

static const char *root_name(const struct candidate *candidate)
{
    const char *name = candidate->version.document->outline.root_name;
    return name ? name : "";
}

void reserve_series(struct pairer *pairer)
{
    struct series_index index = index_series(pairer);
    struct table deleted_names = {0};
    for (size_t i = 0; i < pairer->unpaired.olds.count; i++)
        table_add(pairer->arena, &deleted_names, root_name(pairer->unpaired.olds.items[i]));
    for (size_t i = 0; i < pairer->unpaired.news.count; i++) {
        struct candidate *added = pairer->unpaired.news.items[i];
        const struct member *before = member_before(pairer->arena, &index, added);
        if (!before || !before->released)
            continue;
        /* With a deleted file's name and not its predecessor's, it is that file renumbered. */
        added->is_taken |= text_equal(root_name(added), root_name(before->released->candidate)) ||
                           !table_get(&deleted_names, root_name(added));
    }
}

/* The member as the baseline has it. */
static void continue_released(struct arena *arena, struct candidate *added,
                              const struct member *member)
{
    const struct candidate *candidate = member->candidate;
    if (is_other_topic(arena, added, member))
        return;
    if (member->is_old || candidate->twin)
        continue_from(arena, added, member->is_old ? member->candidate : candidate->twin);
    else if (candidate->olds.count > 0)
        continue_from(arena, added, candidate->olds.items[0]);
}

/* Whether the new side has a text for it that the baseline lacks. An unnumbered file that changes
 * while a numbered copy of it is added is the later of the two, so its new text does not count. */
static bool has_new_text(const struct member *member)
{
    const struct candidate *candidate = member->candidate;
    const struct candidate *old = candidate->twin ? candidate->twin
                                  : candidate->has_moved && candidate->olds.count > 0
                                      ? candidate->olds.items[0]
                                      : NULL;
    if (member->is_old || !old)
        return !member->is_old;
    return *member->number &&
           !is_same_text(old->version.document->text, candidate->version.document->text);
}

/* Some teams edit the file without a number, and keep its released text under the next one. */
static bool is_archive_of(const struct candidate *added, const struct member *first)
{
    const struct candidate *released = first->candidate->twin;
    return !*first->number && released &&
           is_same_text(released->version.document->text, added->version.document->text) &&
           !is_same_text(released->version.document->text,
                         first->candidate->version.document->text);
}

static void pair_version(struct arena *arena, struct candidate *added, const struct member *before)
{
    /* A series that moved as a whole was compared when each of its versions was added. */
    if (added->has_moved && !before->candidate->twin)
        return;
    if (is_archive_of(added, before->first)) {
        continue_released(arena, added, before->first);
        return;
    }
    if (before->released)
        continue_released(arena, added, before->released);
    if (has_new_text(before))
        continue_from(arena, added, before->candidate);
    if (added->version.document->policy->transitive_days == 0)
        return;
    for (const struct member *member = before->lower; member; member = member->lower) {
        if (member->released == member)
            continue_released(arena, added, member);
        else
            continue_from(arena, added, member->candidate);
    }
}

void pair_series(struct pairer *pairer)
{
    struct series_index index = index_series(pairer);
    for (size_t i = 0; i < pairer->unpaired.news.count; i++) {
        struct candidate *added = pairer->unpaired.news.items[i];
        const struct member *before = member_before(pairer->arena, &index, added);
        if (before)
            pair_version(pairer->arena, added, before);
    }
}
