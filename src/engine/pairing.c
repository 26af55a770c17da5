#include "engine/pairing.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/topic.h"

#include <stdlib.h>

enum clue {
    BY_TOPIC_AND_FILE,
    BY_TOPIC,
    BY_NAME_AND_FILE,
    BY_NAME,
    BY_SHORT_NAME,
    CLUE_COUNT
};

/* The unpaired changes that share a key. */
struct candidates {
    struct file_change *deleted, *added;
    size_t count;
};

static const char *key_of(struct project *project, const struct file *file, enum clue clue)
{
    const char *name = file->outline->root_name;
    if (clue == BY_SHORT_NAME)
        return name ? text_after_last(name, '.') : NULL;
    if (clue <= BY_TOPIC) {
        struct topic_source topic =
            topic_find(project->arena, &project->config,
                       (struct topic_clues){.path = file->path, .full_name = name});
        name = topic.name ? arena_printf(project->arena, "%s %d", topic.name, topic.is_key) : NULL;
    }
    bool with_file = clue == BY_TOPIC_AND_FILE || clue == BY_NAME_AND_FILE;
    return name && with_file ? arena_printf(project->arena, "%s %s", name, path_name(file->path))
                             : name;
}

static void pair_by(struct project *project, struct difference *difference, enum clue clue)
{
    struct table by_key = {0};
    VECTOR(struct candidates *) groups = {0};
    for (size_t i = 0; i < difference->changes.count; i++) {
        struct file_change *change = &difference->changes.items[i];
        const char *key =
            !change->before == !change->after
                ? NULL
                : key_of(project, change->before ? change->before : change->after, clue);
        if (!key)
            continue;
        void **slot = table_slot(project->arena, &by_key, key);
        if (!*slot) {
            *slot = NEW(project->arena, struct candidates);
            PUSH(project->arena, &groups, *slot);
        }
        struct candidates *group = *slot;
        *(change->before ? &group->deleted : &group->added) = change;
        group->count++;
    }
    for (size_t i = 0; i < groups.count; i++) {
        struct candidates *group = groups.items[i];
        if (group->count == 2 && group->deleted && group->added) {
            group->added->before = group->deleted->before;
            group->deleted->before = NULL;
        }
    }
}

bool pair_moves(struct project *project, struct difference *difference, struct error *error)
{
    file_list unpaired = {0};
    size_t deleted = 0;
    for (size_t i = 0; i < difference->changes.count; i++) {
        struct file_change change = difference->changes.items[i];
        deleted += !change.after;
        if (!change.before || !change.after)
            PUSH(project->arena, &unpaired, change.before ? change.before : change.after);
    }
    if (deleted == 0 || deleted == unpaired.count)
        return true;
    if (!files_outline(project->arena, &unpaired, error))
        return false;
    for (enum clue clue = BY_TOPIC_AND_FILE; clue < CLUE_COUNT; clue++)
        pair_by(project, difference, clue);

    size_t kept = 0;
    for (size_t i = 0; i < difference->changes.count; i++)
        if (difference->changes.items[i].before || difference->changes.items[i].after)
            difference->changes.items[kept++] = difference->changes.items[i];
    difference->changes.count = kept;
    return true;
}

struct member {
    const char *path, *pattern;
    unsigned long number;
};
typedef VECTOR(struct member) member_list;

/* A "v" that starts a word, or a capital one anywhere, and then digits. */
static bool starts_version(const char *path, const char *at)
{
    bool starts_word = at == path || !is_letter(at[-1]);
    return (*at == 'V' || (*at == 'v' && starts_word)) && is_digit(at[1]);
}

/* The path without the digits of that version: where it stands, or wherever its number recurs. */
static const char *pattern_of(struct arena *arena, const char *path, const char *version,
                              bool everywhere)
{
    unsigned long number = strtoul(version + 1, NULL, 10);
    struct buffer pattern = {.arena = arena};
    for (const char *at = path; *at; at++) {
        char *end;
        buffer_putc(&pattern, *at);
        if ((everywhere ? starts_version(path, at) : at == version) &&
            strtoul(at + 1, &end, 10) == number)
            at = end - 1;
    }
    return buffer_text(&pattern);
}

/* The series that the file may be a member of, those of its last version first. */
static member_list memberships(const struct series *series, const char *path)
{
    const char *below = path_relative(series->arena, series->top, path);
    member_list members = {0};
    for (const char *at = below + strlen(below); at > below;) {
        if (!starts_version(below, --at))
            continue;
        struct member member = {path, pattern_of(series->arena, below, at, false),
                                strtoul(at + 1, NULL, 10)};
        PUSH(series->arena, &members, member);
        member.pattern = pattern_of(series->arena, below, at, true);
        if (!text_equal(member.pattern, members.items[members.count - 1].pattern))
            PUSH(series->arena, &members, member);
    }
    return members;
}

void series_add(struct series *series, const struct file_set *set)
{
    for (size_t i = 0; i < set->files.count; i++) {
        if (set->files.items[i]->is_library)
            continue;
        member_list own = memberships(series, set->files.items[i]->path);
        for (size_t j = 0; j < own.count; j++) {
            member_list *members =
                TABLE_ENSURE(series->arena, &series->by_pattern, own.items[j].pattern, member_list);
            PUSH(series->arena, members, own.items[j]);
        }
    }
}

static int compare_descending(const void *left, const void *right)
{
    return compare_sizes(((const struct member *)right)->number,
                         ((const struct member *)left)->number);
}

/* A path that both sides have is in its series twice, and is listed once. */
static string_list lower_members(const struct series *series, struct member member)
{
    member_list *members = table_get(&series->by_pattern, member.pattern);
    string_list paths = {0};
    if (!members)
        return paths;
    SORT(members, compare_descending);
    for (size_t i = 0; i < members->count; i++) {
        if (members->items[i].number < member.number) {
            member = members->items[i];
            PUSH(series->arena, &paths, member.path);
        }
    }
    return paths;
}

string_list series_before(const struct series *series, const char *path)
{
    member_list own = memberships(series, path);
    string_list paths = {0};
    for (size_t i = 0; paths.count == 0 && i < own.count; i++)
        paths = lower_members(series, own.items[i]);
    return paths;
}
