/* Pairs schemas that have left their paths, by what they have kept: the topic, or the name. */
#include "subject/pairer.h"

#include "os/path.h"

/* From the surest to the least sure. */
enum clue {
    BY_TOPIC_AND_NAME,
    BY_TOPIC_AND_SHORT_NAME,
    BY_TOPIC,
    BY_NAME,
    BY_SHORT_NAME,
    BY_FILE_NAME, /* for a schema whose root has no name */
};

typedef VECTOR(struct candidates *) group_list;

struct grouping {
    struct table by_key;
    group_list groups;
};

static void join(struct arena *arena, struct grouping *grouping, const char *key,
                 struct candidate *candidate, bool is_new)
{
    if (!key)
        return;
    void **slot = table_slot(arena, &grouping->by_key, key);
    if (!*slot)
        PUSH(arena, &grouping->groups, *slot = NEW(arena, struct candidates));
    struct candidates *group = *slot;
    candidate_list *list = is_new ? &group->news : &group->olds;
    PUSH(arena, list, candidate);
}

typedef const char *key_maker(struct arena *arena, const struct candidate *candidate,
                              size_t detail);

/* The groups of those not yet taken that share a key, and that have members on both sides. */
static group_list group_by(struct arena *arena, struct candidates candidates, key_maker *key_of,
                           size_t detail)
{
    struct grouping grouping = {0};
    const candidate_list sides[] = {candidates.olds, candidates.news};
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        for (size_t i = 0; i < sides[side].count; i++)
            if (!sides[side].items[i]->is_taken)
                join(arena, &grouping, key_of(arena, sides[side].items[i], detail),
                     sides[side].items[i], side == 1);
    group_list groups = {0};
    for (size_t i = 0; i < grouping.groups.count; i++)
        if (grouping.groups.items[i]->olds.count > 0 && grouping.groups.items[i]->news.count > 0)
            PUSH(arena, &groups, grouping.groups.items[i]);
    return groups;
}

/* The last so many names of the path, or NULL if it has fewer. */
static const char *path_end(struct arena *arena, const struct candidate *candidate, size_t names)
{
    (void)arena;
    const char *at = candidate->path + strlen(candidate->path);
    for (; names > 0 && at > candidate->path; names -= at == candidate->path || at[-1] == '/')
        at--;
    return names == 0 ? at : NULL;
}

static size_t greatest_depth(const candidate_list *candidates)
{
    size_t greatest = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        size_t depth = 1 + path_distance(candidates->items[i]->path, "").up;
        greatest = depth > greatest ? depth : greatest;
    }
    return greatest;
}

static void link_all(struct arena *arena, const struct candidates *group)
{
    for (size_t i = 0; i < group->news.count; i++) {
        struct candidate *added = group->news.items[i];
        for (size_t j = 0; j < group->olds.count; j++) {
            if (added->twin != group->olds.items[j])
                continue_from(arena, added, group->olds.items[j]);
            group->olds.items[j]->is_taken = true;
        }
        added->is_taken = added->has_moved = true;
    }
}

static string_list folder_names(struct arena *arena, const struct candidate *candidate)
{
    string_list names = text_split(arena, candidate->path, '/');
    names.count--;
    return names;
}

/* For each folder's name, the candidates that have it in their paths. */
static struct table by_folder_name(struct arena *arena, const candidate_list *candidates)
{
    struct table holders = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        string_list names = folder_names(arena, candidates->items[i]);
        for (size_t j = 0; j < names.count; j++)
            table_add_pair(arena, TABLE_ENSURE(arena, &holders, names.items[j], struct table),
                           candidates->items[i], NULL);
    }
    return holders;
}

static bool is_on_some(const struct table *holders, const char *name, size_t count)
{
    const struct table *those = table_get(holders, name);
    return those && those->count < count;
}

/* Twins that kept their environments' names, as when pre/types became avro/pre/common. A folder's
 * name tells them apart if some but not all of each side have it. */
static void link_by_folders(struct arena *arena, struct candidates tie)
{
    const candidate_list sides[] = {tie.olds, tie.news};
    struct table olds = by_folder_name(arena, &tie.olds);
    struct table news = by_folder_name(arena, &tie.news);
    struct grouping grouping = {0};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            string_list names = folder_names(arena, sides[side].items[i]);
            struct buffer key = {.arena = arena};
            for (size_t j = 0; j < names.count; j++)
                if (is_on_some(&olds, names.items[j], tie.olds.count) &&
                    is_on_some(&news, names.items[j], tie.news.count))
                    buffer_printf(&key, "%s/", names.items[j]);
            if (key.length > 0)
                join(arena, &grouping, buffer_text(&key), sides[side].items[i], side == 1);
        }
    }
    for (size_t i = 0; i < grouping.groups.count; i++)
        if (grouping.groups.items[i]->olds.count == 1 && grouping.groups.items[i]->news.count == 1)
            link_all(arena, grouping.groups.items[i]);
}

/* Twins are told apart by how many names at the end of their paths they share, and then by the
 * folders that only two of them share. Those that are still tied are each compared with each. With
 * `needs_file_name`, a tie is left unpaired unless the file names agree. */
static void link_twins(struct arena *arena, struct candidates twins, bool needs_file_name)
{
    for (size_t names = greatest_depth(&twins.news) + 1; names-- > 0;) {
        group_list ties = group_by(arena, twins, path_end, names);
        for (size_t i = 0; i < ties.count; i++) {
            struct candidates tie = *ties.items[i];
            if (needs_file_name && names == 0 && tie.olds.count + tie.news.count > 2)
                continue;
            if (tie.olds.count > 1 && tie.news.count > 1)
                link_by_folders(arena, tie);
            group_list rest = group_by(arena, tie, path_end, 0);
            if (rest.count > 0)
                link_all(arena, rest.items[0]);
        }
    }
}

/* An array of types goes by the first of them. */
static const char *name_of(const struct candidate *candidate)
{
    const struct outline *outline = &candidate->version.document->outline;
    if (outline->root_name)
        return outline->root_name;
    return outline->defines.count > 0 ? outline->defines.items[0] : "";
}

static const char *clue_of(struct arena *arena, const struct candidate *candidate, size_t clue)
{
    const char *name = name_of(candidate);
    if (clue == BY_FILE_NAME)
        return candidate->version.document->outline.root_name
                   ? NULL
                   : unnumbered(arena, path_name(candidate->path)).series;
    if (clue == BY_TOPIC_AND_SHORT_NAME || clue == BY_SHORT_NAME)
        name = text_after_last(name, '.');
    if (clue > BY_TOPIC)
        return *name ? name : NULL;
    return candidate->topic.name
               ? arena_printf(arena, "%s\n%d\n%s", candidate->topic.name, candidate->topic.is_key,
                              clue == BY_TOPIC ? "" : name)
               : NULL;
}

static const char *number_of(struct arena *arena, const struct candidate *candidate, size_t unused)
{
    (void)arena;
    (void)unused;
    return candidate->numberings.count > 0 ? candidate->numberings.items[0].number : "";
}

static const char *topic_and_name(struct arena *arena, const struct candidate *candidate,
                                  size_t unused)
{
    (void)unused;
    const char *topic = candidate->topic.name;
    return *name_of(candidate)
               ? arena_printf(arena, "%s\n%s", topic ? topic : "", name_of(candidate))
               : NULL;
}

/* When one file has become several, the further ones are compared with it too. */
static void link_copies(struct arena *arena, struct candidates twins)
{
    for (size_t i = 0; i < twins.olds.count; i++)
        twins.olds.items[i]->is_taken = false;
    link_twins(arena, twins, false);
    for (size_t i = 0; i < twins.olds.count; i++)
        twins.olds.items[i]->is_taken = twins.olds.items[i]->is_continued;
}

static void link_by_clues(struct arena *arena, struct candidates candidates, enum clue last)
{
    group_list twins = group_by(arena, candidates, topic_and_name, 0);
    for (enum clue clue = BY_TOPIC_AND_NAME; clue <= last; clue++) {
        group_list groups = group_by(arena, candidates, clue_of, clue);
        for (size_t i = 0; i < groups.count; i++)
            link_twins(arena, *groups.items[i], clue >= BY_SHORT_NAME);
    }
    for (size_t i = 0; i < twins.count; i++)
        link_copies(arena, *twins.items[i]);
}

/* Of the deleted versions of one schema, only the latest can have moved elsewhere. */
static void skip_superseded(struct arena *arena, const candidate_list *deleted)
{
    struct table latest = {0};
    for (size_t i = 0; i < deleted->count; i++) {
        struct candidate *candidate = deleted->items[i];
        if (candidate->numberings.count == 0)
            continue;
        struct numbering numbering = candidate->numberings.items[0];
        void **slot = table_slot(
            arena, &latest, arena_printf(arena, "%s\n%s", numbering.series, name_of(candidate)));
        struct candidate *rival = *slot;
        bool is_later = !rival || compare_numbers(numbering.number, number_of(arena, rival, 0)) > 0;
        if (rival)
            (is_later ? rival : candidate)->is_taken = true;
        *slot = is_later ? candidate : rival;
    }
}

void pair_moves(struct pairer *pairer, bool keeps_number)
{
    if (!keeps_number) {
        skip_superseded(pairer->arena, &pairer->unpaired.olds);
        link_by_clues(pairer->arena, pairer->unpaired, BY_FILE_NAME);
        return;
    }
    group_list groups = group_by(pairer->arena, pairer->unpaired, number_of, 0);
    for (size_t i = 0; i < groups.count; i++)
        link_by_clues(pairer->arena, *groups.items[i], BY_NAME);
}

static bool has_same_config(const struct candidate *one, const struct candidate *other)
{
    const struct source *left = one->version.document->policy->config->source;
    const struct source *right = other->version.document->policy->config->source;
    return left == right || (left && right && text_equal(left->path, right->path) &&
                             bytes_equal(left->text, right->text));
}

/* Appends the candidates, and lets them be taken once more. */
static void add_free(struct arena *arena, candidate_list *list, const candidate_list *unpaired)
{
    for (size_t i = 0; i < unpaired->count; i++) {
        unpaired->items[i]->is_taken = false;
        PUSH(arena, list, unpaired->items[i]);
    }
}

void pair_topics(struct pairer *pairer)
{
    struct arena *arena = pairer->arena;
    struct candidates changed = {0};
    for (size_t i = 0; i < pairer->all.news.count; i++) {
        struct candidate *after = pairer->all.news.items[i];
        struct candidate *before = after->twin;
        if (!before || (has_same_config(before, after) &&
                        text_equal(before->version.document->path, after->version.document->path)))
            continue;
        before->topic = document_topic(arena, before->version.document, NULL);
        after->topic = document_topic(arena, after->version.document, NULL);
        if (text_equal(before->topic.name, after->topic.name))
            continue;
        PUSH(arena, &changed.olds, before);
        PUSH(arena, &changed.news, after);
    }
    /* A deleted and an added file have had their chance to pair with each other. */
    struct candidates searches[] = {{.olds = changed.olds}, {.news = changed.news}};
    add_free(arena, &searches[0].news, &changed.news);
    add_free(arena, &searches[0].news, &pairer->unpaired.news);
    add_free(arena, &searches[1].olds, &pairer->unpaired.olds);
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        group_list groups = group_by(arena, searches[i], clue_of, BY_TOPIC);
        for (size_t j = 0; j < groups.count; j++)
            link_twins(arena, *groups.items[j], false);
    }
}
