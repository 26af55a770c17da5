/* The join of two states, told file by file. */
#include "subject/subject.h"

bool has_same_members(const struct document *one, const struct document *other)
{
    const struct outline *left = &one->outline;
    const struct outline *right = &other->outline;
    for (size_t i = 0; i < left->needs.count && i < right->needs.count; i++)
        if (!text_equal(left->needs.items[i].name, right->needs.items[i].name))
            return false;
    return left->needs.count == right->needs.count && one->is_library == other->is_library &&
           is_reader(one) == is_reader(other) && left->is_list == right->is_list &&
           string_lists_equal(left->roots, right->roots) &&
           string_lists_equal(outline_offers(left), outline_offers(right));
}

/* Whether the two configurations give files the same topics and roles. */
static bool are_alike(const struct config *one, const struct config *other)
{
    return one == other ||
           (one->source && other->source && text_equal(one->source->path, other->source->path) &&
            is_same_text(one->source->text, other->source->text));
}

/* Pairs the files at the same paths. Most changes only edit files, and that is then all there is to
 * do, which this tells. */
static bool pair_paths(struct arena *arena, struct state before, struct state after,
                       struct join *join)
{
    const document_list *documents = &after.snapshot->documents;
    struct predecessor *olds = NEW_ARRAY(arena, struct predecessor, documents->count);
    const struct policy *judged[2] = {0};
    bool is_all =
        before.snapshot->documents.count == documents->count && text_equal(before.top, after.top);
    for (size_t i = 0; i < documents->count; i++) {
        const struct document *document = documents->items[i];
        const struct document *old = state_counterpart(arena, after, document, before);
        is_all = is_all && old && has_same_members(old, document);
        if (is_all && (i == 0 || old->policy != judged[0] || document->policy != judged[1])) {
            judged[0] = old->policy;
            judged[1] = document->policy;
            is_all = are_alike(old->policy->config, document->policy->config);
        }
        if (!is_writer(document))
            continue;
        size_t count = old && is_writer(old);
        olds[i].version = (struct version){before.snapshot, old};
        PUSH(arena, &join->pairs,
             (struct pair){.document = document, .olds = {&olds[i], count, count}});
    }
    return is_all;
}

static void add_old(struct arena *arena, struct pair *pair, const struct member *old,
                    const struct member *member)
{
    struct predecessor added = {old->version, roots_to_compare(old, member)};
    /* Two files that are compared as a whole pair their types by name. */
    bool is_renamed = added.roots.old_name && !text_equal(old->name, member->name);
    FOR_EACH (struct predecessor known, pair->olds)
        if (known.version.document == added.version.document &&
            (known.roots.old_name ? text_equal(known.roots.old_name, added.roots.old_name) &&
                                        text_equal(known.roots.new_name, added.roots.new_name)
                                  : !is_renamed))
            return;
    PUSH(arena, &pair->olds, added);
}

static bool changes_role(const struct member *old, const struct member *heir)
{
    const struct document *document = heir->version.document;
    if (is_reader(document))
        return !old->is_shared;
    if (old->is_shared || !heir->is_shared)
        return old->topic.name && !heir->topic.name;
    /* The records of a topic's union are listed as shared, and are its events all the same. */
    return !heir->part_of.name || !string_list_has(&document->outline.roots, heir->name);
}

/* The words by which an acceptance can tell that one of these comes back. A schema without a topic
 * or a name has only its file's. */
static const char *known_as(struct arena *arena, member_list olds)
{
    string_list words = {0};
    FOR_EACH (const struct member *old, olds) {
        if (old->ends && old->topic.name)
            PUSH(arena, &words, member_topic(arena, old));
        if (old->ends && (old->name || !old->topic.name))
            PUSH(arena, &words, old->name ? old->name : old->subject);
    }
    return text_join(arena, &words, " ");
}

/* A file that does not parse has not lost its subjects: it is reported itself. */
static void add_endings(struct arena *arena, member_list olds, struct pair *pair)
{
    if (!pair->is_deleted && pair->document->outline.is_broken)
        return;
    bool is_whole = pair->is_deleted;
    FOR_EACH (const struct member *old, olds)
        is_whole &= old->ends || !old->heir;
    FOR_EACH (struct member *old, olds) {
        if (!old->ends)
            continue;
        bool is_topic = old->topic.name && olds.count == 1;
        PUSH(arena, &pair->endings,
             (struct ending){.version = old->version,
                             .name = is_whole || is_topic ? NULL : old->name,
                             .topic = old->topic.name,
                             .known_as =
                                 known_as(arena, is_whole ? olds : (member_list){&old, 1, 1})});
        if (is_whole)
            break;
    }
}

/* `pairs` leads from an old document to the index of the pair at its path. A deleted file gets a
 * pair unless it lives on, whole, in those that are `continued`. */
static void pair_old_files(struct arena *arena, struct state before, const member_list *olds,
                           const struct table *pairs, const struct table *continued,
                           struct join *join)
{
    for (size_t i = 0, end = 0; i < before.snapshot->documents.count; i++) {
        const struct document *document = before.snapshot->documents.items[i];
        size_t start = end;
        for (; end < olds->count && olds->items[end]->version.document == document; end++)
            if (olds->items[end]->heir && changes_role(olds->items[end], olds->items[end]->heir))
                PUSH(arena, &join->role_changes,
                     (struct role_change){olds->items[end], olds->items[end]->heir});
        const size_t *index = table_get_pair(pairs, document, NULL);
        struct pair deleted = {.document = document, .is_deleted = true};
        if (end > start)
            add_endings(arena, (member_list){olds->items + start, end - start, 0},
                        index && join->pairs.items ? &join->pairs.items[*index] : &deleted);
        if (is_reader(document) || (end > start && is_now_reader(olds->items[start])))
            continue;
        if (!index && !document->is_library &&
            (deleted.endings.count > 0 || !table_get_pair(continued, document, NULL)))
            PUSH(arena, &join->pairs, deleted);
    }
}

struct join states_join(struct arena *arena, struct state before, struct state after)
{
    struct join join = {0};
    if (pair_paths(arena, before, after, &join))
        return join;
    member_list olds = old_members(arena, before, after);
    member_list news = state_members(arena, after);
    members_join(arena, olds, news);
    place_moved_readers(arena, before, after, olds);

    struct table by_old = {0};
    struct table continued = {0};
    for (size_t i = 0, next = 0; i < join.pairs.count; i++) {
        struct pair *pair = &join.pairs.items[i];
        if (pair->olds.count > 0)
            *TABLE_ENSURE_PAIR(arena, &by_old, pair->olds.items[0].version.document, NULL, size_t) =
                i;
        for (; next < news.count && news.items[next]->version.document == pair->document; next++) {
            struct member *member = news.items[next];
            FOR_EACH (const struct member *old, member->predecessors) {
                add_old(arena, pair, old, member);
                table_add_pair(arena, &continued, old->version.document, NULL);
            }
            if (member->begins)
                PUSH(arena, &pair->beginnings, member);
        }
    }
    pair_old_files(arena, before, &olds, &by_old, &continued, &join);
    return join;
}

document_list hosts_of(struct arena *arena, struct state before, struct state after,
                       const struct document *document, const struct document *old)
{
    document_list hosts = {0};
    const string_list *names = &document->outline.defines;
    if (old && string_lists_equal(old->outline.defines, *names))
        return hosts;
    struct table known = old ? table_of(arena, &old->outline.defines) : (struct table){0};
    struct table seen = {0};
    FOR_EACH (const char *name, *names) {
        const struct document *host =
            table_get(&known, name) ? NULL : nearest_definer(before.snapshot, document, name);
        const struct document *now = host ? state_counterpart(arena, before, host, after) : NULL;
        if (host && !(now && string_list_has(&now->outline.defines, name)) &&
            table_add(arena, &seen, host->path))
            PUSH(arena, &hosts, host);
    }
    return hosts;
}
