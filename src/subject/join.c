/* Decides which old members each new one continues. The steps are those of avrolint-check(1). */
#include "subject/subject.h"

#include "compare/difference.h"

/* The members of both sides that share a subject, or a name. */
struct group {
    member_list olds, news;
};

struct grouping {
    struct table by_key;
    VECTOR(struct group *) groups;
};

struct joiner {
    struct arena *arena;
    struct arena scratch;  /* for the schemas that are parsed on the way */
    struct table schemas;  /* by document */
    struct table at_path;  /* the new members: a member_list for each path */
    struct table by_place; /* the new members by path and name */
};

static struct group *group_for(struct arena *arena, struct grouping *grouping, const char *key)
{
    void **slot = table_slot(arena, &grouping->by_key, key);
    if (!*slot)
        PUSH(arena, &grouping->groups, *slot = NEW(arena, struct group));
    return *slot;
}

static bool holds_several(const struct member *member)
{
    const struct outline *outline = &member->version.document->outline;
    return outline->is_type_set || outline->is_list;
}

struct roots roots_to_compare(const struct member *old, const struct member *member)
{
    /* A file with a topic is one schema, even if it is a union. */
    bool are_unions = old->version.document->outline.is_list &&
                      member->version.document->outline.is_list && member->topic.name &&
                      !member->has_declared_topic;
    bool is_one_topic =
        old->has_declared_topic && member->has_declared_topic &&
        member->version.document->policy->config->subject_naming == SUBJECT_BY_TOPIC;
    bool is_whole = !old->name || !member->name || (are_unions && old->topic.name) ||
                    is_one_topic || (!holds_several(old) && !holds_several(member));
    return is_whole ? (struct roots){0} : (struct roots){old->name, member->name};
}

static const struct schema *schema_of(struct joiner *joiner, struct version version)
{
    void **slot = table_slot_pair(&joiner->scratch, &joiner->schemas, version.document, NULL);
    if (!*slot)
        *slot = (void *)version_load(&joiner->scratch, version);
    return *slot;
}

/* Whether no change would be listed, with all types resolved. */
static bool are_equal(struct joiner *joiner, const struct member *one, const struct member *other)
{
    if (are_other_topics(one, other))
        return false;
    struct roots roots = roots_to_compare(one, other);
    const struct schema *left = schema_of(joiner, one->version);
    const struct schema *right = schema_of(joiner, other->version);
    struct arena scratch = {0};
    left = as_topic_schema(&scratch, schema_part(&scratch, left, roots.old_name));
    right = as_topic_schema(&scratch, schema_part(&scratch, right, roots.new_name));
    bool is_equal = differences_between(&scratch, left->root, right->root).count == 0;
    arena_free(&scratch);
    return is_equal;
}

/* Tells whether the one may follow the other. */
static bool follow(struct joiner *joiner, struct member *member, struct member *old)
{
    if (are_other_topics(old, member))
        return false;
    PUSH(joiner->arena, &member->predecessors, old);
    old->is_placed = member->is_placed = member->continues = true;
    bool keeps_name = !old->is_shared && text_equal(old->name, member->name);
    member->keeps_name |= keeps_name;
    member->keeps_subject |= keeps_name && (old->topic.name || !member->topic.name);
    return true;
}

/* The two are one schema, before and after. */
static void identify(struct joiner *joiner, struct member *member, struct member *old)
{
    if (!follow(joiner, member, old))
        return;
    member->released = member->released ? member->released : old;
    old->heir = member;
}

static member_list unplaced(struct arena *arena, const member_list *members)
{
    member_list left = {0};
    FOR_EACH (struct member *member, *members)
        if (!member->is_placed)
            PUSH(arena, &left, member);
    return left;
}

/* ---- Series. */

struct version_file {
    struct member *member;
    bool is_new;
};

static int compare_version_files(const void *left, const void *right)
{
    const struct version_file *one = left;
    const struct version_file *other = right;
    int order = strcmp(one->member->numbering.series, other->member->numbering.series);
    if (order == 0)
        order = compare_numbers(one->member->numbering.number, other->member->numbering.number);
    if (order == 0)
        order = one->is_new - other->is_new;
    return order != 0 ? order : strcmp(one->member->path, other->member->path);
}

static bool is_lower(const struct member *one, const struct member *other)
{
    return compare_numbers(one->numbering.number, other->numbering.number) < 0;
}

/* A file without a number that changes while a numbered one is added is the later of the two. */
static bool has_new_text(const struct member *member)
{
    return !member->released ||
           (*member->numbering.number && !is_same_text(member->released->version.document->text,
                                                       member->version.document->text));
}

/* An added version follows the highest released one below it, and the one just below it. */
static void follow_lower_versions(struct joiner *joiner, const struct version_file *files,
                                  size_t count)
{
    struct member *released = NULL;
    struct member *below = NULL;
    for (size_t i = 0; i < count; i++) {
        struct member *member = files[i].member;
        if (!files[i].is_new) {
            released = member;
            below = NULL;
            continue;
        }
        /* Another type of the same file, which an alias has brought in, is no further version. */
        if (below && below->version.document == member->version.document)
            continue;
        if (!member->is_placed && released && follow(joiner, member, released) && below &&
            is_lower(below, member) && has_new_text(below))
            follow(joiner, member, below);
        released = member->released ? member->released : released;
        below = member;
    }
}

/* Deleting the highest version is a change back to the next. Deleting a lower one is nothing. */
static void drop_deleted_versions(struct joiner *joiner, const struct version_file *files,
                                  size_t count)
{
    struct member *highest[2] = {0};
    for (size_t i = count; i-- > 0;) {
        struct member **top = &highest[files[i].is_new];
        *top = *top ? *top : files[i].member;
        files[i].member->is_superseded = is_lower(files[i].member, *top);
    }
    struct member *remaining = highest[true];
    for (size_t i = 0; remaining && i < count; i++) {
        struct member *old = files[i].member;
        if (files[i].is_new || old->is_placed || are_other_topics(old, remaining))
            continue;
        if (!old->is_superseded && !is_lower(old, remaining))
            follow(joiner, remaining, old);
        else
            PUSH(joiner->arena, &remaining->pruned, old);
        old->is_placed = true;
    }
}

/* Some teams edit the file without a number, and keep its released text under the next one. That
 * text has only moved. */
static void join_archived(struct joiner *joiner, const struct version_file *files, size_t count)
{
    struct member *current = files[0].member;
    if (files[0].is_new || *current->numbering.number || !current->heir ||
        is_same_text(current->version.document->text, current->heir->version.document->text))
        return;
    for (size_t i = 1; i < count; i++)
        if (files[i].is_new && !files[i].member->is_placed &&
            is_same_text(current->version.document->text, files[i].member->version.document->text))
            follow(joiner, files[i].member, current);
}

static void join_series(struct joiner *joiner, const struct group *group)
{
    VECTOR(struct version_file) files = {0};
    for (size_t i = 0; i < group->olds.count + group->news.count; i++) {
        bool is_new = i >= group->olds.count;
        struct member *member =
            is_new ? group->news.items[i - group->olds.count] : group->olds.items[i];
        if (!member->numbering.series)
            member->numbering = numbering_of(joiner->arena, member->path);
        PUSH(&joiner->scratch, &files, (struct version_file){member, is_new});
    }
    SORT(&files, compare_version_files);
    for (size_t start = 0, end = 0; start < files.count; start = end) {
        const char *series = files.items[start].member->numbering.series;
        while (end < files.count && text_equal(files.items[end].member->numbering.series, series))
            end++;
        join_archived(joiner, files.items + start, end - start);
        follow_lower_versions(joiner, files.items + start, end - start);
        drop_deleted_versions(joiner, files.items + start, end - start);
    }
}

/* ---- Moves, and what is left. */

/* A version that its series had left behind, and that is now the highest, has not only moved. */
static bool has_only_moved(struct joiner *joiner, const struct member *old,
                           const struct member *added)
{
    bool is_revived = old->is_superseded && !added->is_superseded;
    return !old->heir && !is_revived && are_equal(joiner, old, added);
}

static void join_equal(struct joiner *joiner, const struct group *group)
{
    member_list added = unplaced(&joiner->scratch, &group->news);
    size_t first = 0; /* files mostly move in order, so this saves a search from the start */
    FOR_EACH (struct member *member, added) {
        while (first < group->olds.count && group->olds.items[first]->heir)
            first++;
        for (size_t j = first; !member->is_placed && j < group->olds.count; j++)
            if (has_only_moved(joiner, group->olds.items[j], member))
                identify(joiner, member, group->olds.items[j]);
    }
}

/* A series that moves and changes at once goes version by version, as it would in place. */
static void join_same_numbers(struct joiner *joiner, const struct group *group)
{
    member_list deleted = unplaced(&joiner->scratch, &group->olds);
    member_list added = unplaced(&joiner->scratch, &group->news);
    FOR_EACH (struct member *member, added) {
        const char *number = member->numbering.number;
        for (size_t j = 0; *number && j < deleted.count; j++)
            if (text_equal(number, deleted.items[j]->numbering.number))
                identify(joiner, member, deleted.items[j]);
    }
}

static bool join_copy(struct joiner *joiner, const struct group *group, struct member *added)
{
    FOR_EACH (struct member *old, group->olds)
        if (are_equal(joiner, old, added) || (old->heir && are_equal(joiner, old->heir, added)))
            return follow(joiner, added, old);
    return false;
}

/* A further file for a subject meets the consumers of all the others, unless it is a mere copy. */
static void join_second_file(struct joiner *joiner, const struct group *group, struct member *added)
{
    if (join_copy(joiner, group, added))
        return;
    FOR_EACH (struct member *old, group->olds)
        if (!old->is_superseded)
            follow(joiner, added, old);
}

/* The consumers of a deleted file will meet all the others, unless it was a mere copy. */
static void join_deleted_file(struct joiner *joiner, const struct group *group, struct member *old)
{
    FOR_EACH (struct member *member, group->news) {
        if (!are_other_topics(old, member) &&
            (are_equal(joiner, old, member) ||
             (member->released && are_equal(joiner, old, member->released)))) {
            PUSH(joiner->arena, &member->copies, old);
            old->heir = member;
            old->is_placed = true;
            return;
        }
    }
    FOR_EACH (struct member *member, group->news)
        if (!member->is_superseded)
            follow(joiner, member, old);
}

/* With `is_subject`, the group is all of one subject, so that an added file is a further one. */
static void join_group(struct joiner *joiner, const struct group *group, bool is_subject)
{
    struct arena *scratch = &joiner->scratch;
    if (group->olds.count == 0 || group->news.count == 0 ||
        unplaced(scratch, &group->olds).count + unplaced(scratch, &group->news).count == 0)
        return;
    if (group->olds.count + group->news.count > 2) {
        join_series(joiner, group);
        join_equal(joiner, group);
        join_same_numbers(joiner, group);
        /* A series that has moved may have gained a version too. */
        join_series(joiner, group);
    }
    member_list deleted = unplaced(scratch, &group->olds);
    member_list added = unplaced(scratch, &group->news);
    FOR_EACH (struct member *member, deleted)
        for (size_t j = 0; !member->is_superseded && j < added.count; j++)
            identify(joiner, added.items[j], member);
    for (size_t i = 0; is_subject && i < added.count; i++)
        if (!added.items[i]->is_placed)
            join_second_file(joiner, group, added.items[i]);
    FOR_EACH (struct member *old, deleted)
        if (!old->is_placed && !old->is_shared && !old->is_superseded)
            join_deleted_file(joiner, group, old);
}

/* ---- Subjects that only the old side has. */

static const char *place_key(struct joiner *joiner, const struct member *member, const char *what)
{
    return arena_printf(&joiner->scratch, "%s\n%s", member->path, what ? what : "");
}

/* Parsing every schema would take long, and few have an alias. */
static void add_by_aliases(struct joiner *joiner, struct grouping *names, struct member *member)
{
    if (!member->name || !member->version.document->outline.has_aliases)
        return;
    string_list aliases =
        member_aliases(&joiner->scratch, member, schema_of(joiner, member->version));
    FOR_EACH (const char *alias, aliases) {
        struct group *group = table_get(&names->by_key, alias);
        if (group)
            PUSH(&joiner->scratch, &group->news, member);
    }
}

static void join_by_name(struct joiner *joiner, const member_list *orphans, const member_list *news)
{
    struct grouping names = {0};
    FOR_EACH (struct member *old, *orphans) {
        struct member *member = table_get(&joiner->by_place, place_key(joiner, old, old->name));
        if (member)
            identify(joiner, member, old);
        if (old->name && !old->is_placed) {
            struct group *group = group_for(&joiner->scratch, &names, old->name);
            PUSH(&joiner->scratch, &group->olds, old);
        }
    }
    for (size_t i = 0; names.groups.count > 0 && i < news->count; i++) {
        struct member *member = news->items[i];
        struct group *group = member->name ? table_get(&names.by_key, member->name) : NULL;
        /* A namesake that was a shared type all along has taken no subject's place. */
        if (group && !(member->is_shared && member->released && member->released->is_shared))
            PUSH(&joiner->scratch, &group->news, member);
        add_by_aliases(joiner, &names, member);
    }
    FOR_EACH (struct group *group, names.groups)
        join_group(joiner, group, false);
}

/* The one root that the path now holds, unless it had that one before too; or NULL. */
static struct member *only_root_at(const struct joiner *joiner, const struct member *old)
{
    const member_list *members = table_get(&joiner->at_path, old->path);
    const struct outline *outline = members ? &members->items[0]->version.document->outline : NULL;
    if (!members || !holds_several(members->items[0]) || !members->items[0]->name)
        return members ? members->items[0] : NULL;
    if (outline->roots.count != 1 ||
        string_list_has(&old->version.document->outline.defines, outline->roots.items[0]))
        return NULL;
    FOR_EACH (struct member *member, *members)
        if (text_equal(member->name, outline->roots.items[0]))
            return member;
    return NULL;
}

/* The versions that a series has left behind end only if its highest does. */
static void mark_endings(struct joiner *joiner, const member_list *orphans)
{
    struct table continued = {0};
    FOR_EACH (struct member *old, *orphans) {
        struct member *member = old->is_placed || old->is_shared ? NULL : only_root_at(joiner, old);
        if (member)
            identify(joiner, member, old);
        if (old->is_placed)
            table_add(&joiner->scratch, &continued, old->subject);
    }
    FOR_EACH (struct member *old, *orphans) {
        old->leaves = !old->is_shared;
        old->ends = !old->is_placed && !old->is_shared &&
                    !(old->is_superseded && table_get(&continued, old->subject));
    }
}

/* A subject that continues another is not new, so its further files meet that one's too. */
static void join_continuing(struct joiner *joiner, const member_list *news)
{
    struct grouping begun = {0};
    FOR_EACH (struct member *member, *news) {
        struct group *group =
            member->begins ? group_for(&joiner->scratch, &begun, member->subject) : NULL;
        if (group)
            PUSH(&joiner->scratch, &group->news, member);
        if (group && member->released)
            PUSH(&joiner->scratch, &group->olds, member->released);
    }
    FOR_EACH (struct group *group, begun.groups)
        join_group(joiner, group, true);
}

/* A topic that one file declares and another only infers gives two subjects, and yet the same
 * record meets the same consumers there. A file without a topic may only be a copy of such a
 * record. */
static void join_topic_namesakes(struct joiner *joiner, const member_list *olds,
                                 const member_list *news)
{
    struct arena *scratch = &joiner->scratch;
    struct grouping names = {0};
    FOR_EACH (struct member *member, *news)
        if (!member->is_placed && !member->is_shared && member->name) {
            struct group *group = group_for(scratch, &names, member->name);
            PUSH(scratch, &group->news, member);
        }
    FOR_EACH (struct member *old, *olds) {
        struct group *group = old->name ? table_get(&names.by_key, old->name) : NULL;
        if (group && old->topic.name)
            PUSH(scratch, &group->olds, old);
        if (group && old->is_shared)
            FOR_EACH (struct member *added, group->news)
                added->continues = true;
    }
    FOR_EACH (const struct group *group, names.groups)
        FOR_EACH (struct member *added, group->news) {
            if (added->topic.name)
                join_second_file(joiner, group, added);
            else
                join_copy(joiner, group, added);
        }
}

/* ---- The join. */

static void join_paths(struct joiner *joiner, const member_list *olds, const member_list *news)
{
    struct arena *scratch = &joiner->scratch;
    struct table by_subject = table_for(scratch, news->count);
    FOR_EACH (struct member *member, *news) {
        TABLE_PUSH(scratch, &joiner->at_path, member->path, member_list, member);
        *table_slot(scratch, &joiner->by_place, place_key(joiner, member, member->name)) = member;
        *table_slot(scratch, &by_subject, place_key(joiner, member, member->subject)) = member;
    }
    FOR_EACH (struct member *old, *olds) {
        struct member *member = table_get(&by_subject, place_key(joiner, old, old->subject));
        /* A type that has only lost its users is no further file of its name's subject. */
        if (!member && old->is_shared) {
            member = table_get(&joiner->by_place, place_key(joiner, old, old->name));
            member = member && !member->topic.name ? member : NULL;
        }
        if (member)
            identify(joiner, member, old);
    }
}

void members_join(struct arena *arena, member_list olds, member_list news)
{
    struct joiner joiner = {.arena = arena};
    struct arena *scratch = &joiner.scratch;
    join_paths(&joiner, &olds, &news);

    struct grouping subjects = {0};
    FOR_EACH (struct member *old, olds) {
        struct group *group = group_for(scratch, &subjects, old->subject);
        PUSH(scratch, &group->olds, old);
    }
    FOR_EACH (struct member *member, news) {
        struct group *group = table_get(&subjects.by_key, member->subject);
        member->begins = !group && !member->is_shared;
        if (group)
            PUSH(scratch, &group->news, member);
    }
    member_list orphans = {0};
    FOR_EACH (const struct group *group, subjects.groups) {
        bool is_shared = group->olds.items[0]->is_shared;
        join_group(&joiner, group, !is_shared);
        FOR_EACH (struct member *old, group->olds)
            if (!old->is_placed && (is_shared || group->news.count == 0))
                PUSH(scratch, &orphans, old);
    }
    join_by_name(&joiner, &orphans, &news);
    mark_endings(&joiner, &orphans);
    join_continuing(&joiner, &news);
    join_topic_namesakes(&joiner, &olds, &news);
    arena_free(scratch);
}
