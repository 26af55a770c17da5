/* Turns a state into its subjects. */
#include "subject/subject.h"

#include "os/path.h"

static const char *same_path_in(struct arena *arena, struct state from, const char *path,
                                struct state other)
{
    if (text_equal(from.top, other.top) || !path_below(from.top, path))
        return path;
    return path_join(arena, other.top, path_below(from.top, path));
}

const struct document *state_counterpart(struct arena *arena, struct state from,
                                         const struct document *document, struct state other)
{
    return snapshot_find(other.snapshot, same_path_in(arena, from, document->path, other));
}

bool is_excluded(const struct document *document)
{
    return globs_cover(&document->policy->config->exclude, document->path);
}

bool are_other_topics(const struct member *one, const struct member *other)
{
    const struct topic_source *ours = one->topic.name ? &one->topic : &one->part_of;
    const struct topic_source *theirs = other->topic.name ? &other->topic : &other->part_of;
    return ours->name && theirs->name &&
           (!text_equal(ours->name, theirs->name) || ours->is_key != theirs->is_key);
}

const char *member_topic(struct arena *arena, const struct member *member)
{
    struct topic_source topic = member->topic;
    return topic.name ? arena_printf(arena, "%s-%s", topic.name, topic.is_key ? "key" : "value")
                      : NULL;
}

string_list member_aliases(struct arena *arena, const struct member *member,
                           const struct schema *schema)
{
    const struct type *root = member->name ? table_get(&schema->by_name, member->name) : NULL;
    string_list names = {0};
    for (size_t i = 0; root && i < root->definition->aliases.count; i++)
        PUSH(arena, &names, root->definition->aliases.items[i].full);
    return names;
}

string_list member_names(struct arena *arena, const struct member *member)
{
    string_list names = member_aliases(arena, member, version_load(arena, member->version));
    PUSH(arena, &names, member->name);
    return names;
}

/* What the members of one document are made from. */
struct lister {
    struct arena *arena;
    struct state state;
    const struct document *document;
    enum subject_naming naming;
    member_list *members;
};

static bool is_listed_as_shared(const struct document *document)
{
    const struct config *config = document->policy->config;
    return globs_cover(&config->shared, document->path) ||
           text_equal(document->path, config->envelope);
}

/* Whether the topic is said of this very file. One that is given to a whole folder, or by --topic
 * to every file, also reaches the types that lie beside the event. */
static bool is_said_of_file(const struct document *document, struct topic_source topic)
{
    if (topic.is_key)
        return !topic.is_by_folder;
    if (topic.is_declared)
        return !document->policy->options->topic;
    return topic.is_by_pattern && strstr(path_name(document->path), topic.name) &&
           !is_listed_as_shared(document);
}

/* Other copies of a shared type are shared too, though nobody gets the type from them. But a file
 * that is named after a topic, or belongs to another project, is no mere copy. */
static bool counts_as_used_by(const struct lister *lister, const struct document *user,
                              const char *name, bool is_named_after_topic)
{
    const struct document *document = lister->document;
    if (!is_writer(user))
        return false;
    if (!is_named_after_topic && text_equal(user->policy->root, document->policy->root))
        return true;
    const struct document *definer = nearest_definer(lister->state.snapshot, user, name);
    return !definer || text_equal(numbering_of(lister->arena, definer->path).series,
                                  numbering_of(lister->arena, document->path).series);
}

static bool is_used(const struct lister *lister, const char *name, struct topic_source topic)
{
    const struct document *document = lister->document;
    if (is_reader(document))
        return consumer_uses(lister->state.snapshot, document->consumer, name);
    bool is_named_after_topic = topic.name && strstr(path_name(document->path), topic.name);
    const struct snapshot *const snapshots[] = {lister->state.snapshot, lister->state.rest};
    for (size_t i = 0; i < COUNT_OF(snapshots) && snapshots[i]; i++) {
        document_list users = snapshot_users(snapshots[i], name);
        FOR_EACH (const struct document *user, users)
            if (counts_as_used_by(lister, user, name, is_named_after_topic))
                return true;
    }
    return false;
}

static const char *subject_key(const struct lister *lister, const struct member *member)
{
    struct arena *arena = lister->arena;
    const char *name = member->name;
    if (!name && !member->has_declared_topic)
        name = numbering_of(arena, path_name(member->path)).series;
    if (!member->topic.name)
        return member->is_shared ? arena_printf(arena, "shared %s", name) : name;
    bool is_by_topic = member->has_declared_topic && lister->naming == SUBJECT_BY_TOPIC;
    return arena_printf(arena, "%s %s", member_topic(arena, member),
                        is_by_topic || !name ? "" : name);
}

/* Only a record that nothing else in its file uses can be an event, unless a topic says so. */
static struct member member_named(const struct lister *lister, const char *name, bool may_be_event)
{
    const struct document *document = lister->document;
    const struct policy *policy = document->policy;
    struct topic_clues clues = {policy->options->topic, document->file->subject, document->path,
                                name};
    struct topic_source topic = topic_find(lister->arena, policy->config, clues);
    bool is_shared =
        !is_said_of_file(document, topic) &&
        (!may_be_event || is_listed_as_shared(document) || (name && is_used(lister, name, topic)));
    if (is_shared)
        return (struct member){.name = name, .is_shared = true};
    bool is_declared = topic.name && (topic.is_declared || topic.is_key || topic.is_by_pattern);
    /* A name that only looks like a topic is the same one under each of its version numbers. */
    if (topic.name && !is_declared && !topic.is_by_namespace)
        topic.name =
            numbering_of(lister->arena, arena_printf(lister->arena, "%s.", topic.name)).series;
    return (struct member){.name = name, .topic = topic, .has_declared_topic = is_declared};
}

static void add_member(const struct lister *lister, struct member wanted)
{
    struct member *member = NEW(lister->arena, struct member);
    const char *path = path_below(lister->state.top, lister->document->path);
    *member = wanted;
    member->version = (struct version){lister->state.snapshot, lister->document};
    member->path = path ? path : lister->document->path;
    member->subject = subject_key(lister, member);
    PUSH(lister->arena, lister->members, member);
}

/* Each type of an IDL file or a list counts on its own, unless a topic makes them one schema. */
static void add_listed_types(const struct lister *lister)
{
    const struct outline *outline = &lister->document->outline;
    struct table roots = table_of(lister->arena, &outline->roots);
    struct member whole = {0};
    struct topic_source declared = {0};
    VECTOR(struct member) types = {0};
    for (size_t i = 0; i < outline->defines.count; i++) {
        const char *name = outline->defines.items[i];
        bool is_root = table_get(&roots, name) || (roots.count == 0 && i == 0);
        struct member type = {.name = name, .is_shared = true};
        if (is_root)
            type = member_named(lister, name, roots.count > 0);
        declared = type.has_declared_topic ? type.topic : declared;
        if (type.has_declared_topic && lister->naming == SUBJECT_BY_TOPIC && roots.count != 1) {
            whole = type;
            type = (struct member){.name = name, .is_shared = true};
        }
        PUSH(lister->arena, &types, type);
    }
    whole.name = NULL;
    if (whole.has_declared_topic)
        add_member(lister, whole);
    FOR_EACH_AT (struct member *type, types) {
        type->part_of = declared;
        add_member(lister, *type);
    }
}

static void add_members(const struct lister *lister)
{
    const struct outline *outline = &lister->document->outline;
    if (lister->document->is_library)
        return;
    if ((outline->is_type_set || outline->is_list) && outline->defines.count > 0) {
        add_listed_types(lister);
        return;
    }
    const char *name = outline->root_name;
    if (!name && outline->defines.count > 0)
        name = outline->defines.items[0];
    struct member whole =
        member_named(lister, name, !outline->root_name || outline->roots.count > 0);
    /* Nothing tells what such a file is, and it wrote no event. */
    bool is_blank = !name && (outline->is_broken || outline->is_type_set);
    if (whole.has_declared_topic || !is_blank)
        add_member(lister, whole);
}

static member_list any_members(struct arena *arena, struct state state,
                               const struct document *document)
{
    member_list members = {0};
    add_members(&(struct lister){arena, state, document, document->policy->config->subject_naming,
                                 &members});
    return members;
}

member_list members_of(struct arena *arena, struct state state, const struct document *document)
{
    return is_reader(document) ? (member_list){0} : any_members(arena, state, document);
}

member_list reader_members(struct arena *arena, struct state state, const struct document *document)
{
    member_list all = is_reader(document) ? any_members(arena, state, document) : (member_list){0};
    member_list readers = {.items = all.items};
    FOR_EACH (struct member *member, all)
        if (!member->is_shared)
            readers.items[readers.count++] = member;
    return readers;
}

member_list old_members(struct arena *arena, struct state before, struct state after)
{
    struct table configs = {0}; /* the new state's, by their folders */
    FOR_EACH (const struct document *document, after.snapshot->documents) {
        const struct config *config = document->policy->config;
        *table_slot(arena, &configs, config->folder) = (void *)config;
    }
    member_list members = {0};
    FOR_EACH (const struct document *document, before.snapshot->documents) {
        if (is_reader(document) || (before.snapshot != after.snapshot && is_excluded(document)))
            continue;
        size_t start = members.count;
        const struct config *own = document->policy->config;
        const struct config *newer =
            table_get(&configs, same_path_in(arena, before, own->folder, after));
        add_members(&(struct lister){arena, before, document, (newer ? newer : own)->subject_naming,
                                     &members});
        const struct document *now = state_counterpart(arena, before, document, after);
        if (now && is_reader(now) && members.count > start)
            place_declared_reader(arena, after, now,
                                  (member_list){members.items + start, members.count - start, 0});
    }
    return members;
}

member_list state_members(struct arena *arena, struct state state)
{
    return old_members(arena, state, state);
}
