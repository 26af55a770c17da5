#include "platform/topic.h"

#include "base/glob.h"
#include "base/path.h"
#include "base/text.h"
#include "platform/file_name.h"

/* Whether an ending such as ".v2" or ".v1.1" numbers a version. */
static bool is_version(const char *ending)
{
    return is_one_of(ending[1], "vV") && is_numbered_name(ending + 2);
}

/* A file's or folder's name without the endings ".avsc", ".vN", ".old" and ".new". */
static const char *stem_of(struct arena *arena, const char *path)
{
    char *stem = arena_strdup(arena, path_name(path));
    for (char *dot = stem + strlen(stem); dot > stem; dot--)
        if (*dot == '.' && (is_schema_extension(dot) || is_version(dot) ||
                            text_equal(dot, ".old") || text_equal(dot, ".new")))
            *dot = '\0';
    return stem;
}

static bool reads_like_topic(const char *name, const char *full_name)
{
    size_t parts = 0;
    for (const char *at = name; *at; at++) {
        bool starts_part = at == name || at[-1] == '.';
        if (starts_part ? !is_letter(*at)
                        : !is_letter(*at) && !is_digit(*at) && !is_one_of(*at, "._-"))
            return false;
        parts += starts_part;
    }
    return parts >= 3 && !text_ends_with(name, ".") && !text_equal(name, full_name);
}

const char *subject_without_context(const char *subject)
{
    const char *end = text_starts_with(subject, ":.") ? strchr(subject + 1, ':') : NULL;
    return end ? end + 1 : subject;
}

/* A registry names a subject TOPIC-value, TOPIC-FULLNAME or FULLNAME. */
static const char *topic_of_subject(struct arena *arena, const char *subject, const char *full_name)
{
    const char *topic = text_without_suffix(arena, subject, "-value");
    if (!topic && full_name)
        topic = text_without_suffix(arena, subject, arena_printf(arena, "-%s", full_name));
    return topic || !reads_like_topic(subject, full_name) ? topic : subject;
}

static const char *match_template(struct arena *arena, const char *template, const char *path)
{
    const char *mark = strstr(template, TOPIC_MARK);
    const char *before = arena_copy(arena, template, (size_t)(mark - template));
    char *head = arena_strdup(arena, path);
    for (size_t start = 0; path[start]; head[start] = path[start], start++) {
        head[start] = '\0';
        if (!glob_matches(before, head))
            continue;
        for (size_t length = strcspn(path + start, "/"); length > 0; length--)
            if (glob_covers(mark + strlen(TOPIC_MARK), path + start + length))
                return arena_copy(arena, path + start, length);
    }
    return NULL;
}

static const char *topic_by_template(struct arena *arena, const struct config *config,
                                     const char *path)
{
    for (size_t i = 0; i < config->topic_paths.count; i++) {
        const char *match = match_template(arena, config->topic_paths.items[i], path);
        if (!match)
            continue;
        const char *stem = stem_of(arena, match);
        const char *topic = text_without_suffix(arena, stem, "-value");
        return topic ? topic : stem;
    }
    return NULL;
}

struct topic_source topic_find(struct arena *arena, const struct config *config,
                               struct topic_clues clues)
{
    const char *stem = stem_of(arena, clues.path);
    const char *folder = stem_of(arena, path_folder(arena, clues.path));
    if (is_numbered_name(stem) &&
        (text_ends_with(folder, "-value") || text_ends_with(folder, "-key")))
        stem = folder;
    if (clues.subject)
        clues.subject = subject_without_context(clues.subject);
    const char *by_suffix = text_without_suffix(arena, stem, "-value");
    const char *key_of = text_without_suffix(arena, clues.subject ? clues.subject : stem, "-key");
    if (key_of || text_ends_with(stem, "-key"))
        return (struct topic_source){.name = key_of, .is_key = true};

    const struct topic_source candidates[] = {
        {clues.option, "--topic", .is_declared = true},
        {clues.subject ? topic_of_subject(arena, clues.subject, clues.full_name) : NULL,
         "the registry's subject", .is_declared = true},
        {table_get(&config->topic_files, clues.path), "\"topics.files\" in " CONFIG_NAME,
         .is_declared = true},
        {topic_by_template(arena, config, clues.path), "\"topics.paths\" in " CONFIG_NAME,
         .is_declared = by_suffix != NULL},
        {by_suffix, "the file's name", .is_declared = true},
        {reads_like_topic(stem, clues.full_name) ? stem : NULL, "the file's name",
         .is_declared = false},
        {reads_like_topic(folder, clues.full_name) ? folder : NULL, "the folder's name",
         .is_declared = false},
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i].name && *candidates[i].name)
            return candidates[i];
    return (struct topic_source){0};
}

static void try_tenant(struct arena *arena, const char *pattern, const char *tenant,
                       const char *topic, tenancy_list *readings)
{
    const char *spelled = text_replace(arena, pattern, "{tenant}", tenant);
    const char *mark = strstr(spelled, "{base}");
    size_t before = mark ? (size_t)(mark - spelled) : 0;
    if (!mark || strncmp(topic, spelled, before) != 0)
        return;
    const char *base = text_without_suffix(arena, topic + before, mark + strlen("{base}"));
    if (base && *base)
        PUSH(arena, readings, (struct tenancy){base, tenant});
}

/* Only the pattern's fixed text lies between the tenant and its end of the topic. */
static void try_any_tenant(struct arena *arena, const char *pattern, const char *topic,
                           tenancy_list *readings)
{
    const char *mark = strstr(pattern, "{tenant}");
    bool comes_first = mark < strstr(pattern, "{base}");
    size_t margin = comes_first ? (size_t)(mark - pattern) : strlen(mark) - strlen("{tenant}");
    for (size_t length = 1; margin + length < strlen(topic); length++) {
        const char *start = comes_first ? topic + margin : topic + strlen(topic) - margin - length;
        if (memchr(start, '.', length))
            return;
        try_tenant(arena, pattern, arena_copy(arena, start, length), topic, readings);
    }
}

tenancy_list topic_tenancies(struct arena *arena, const struct config *config, const char *pattern,
                             const char *topic)
{
    tenancy_list readings = {0};
    if (pattern)
        try_any_tenant(arena, pattern, topic, &readings);
    for (size_t i = 0; !pattern && i < config->multitenant.count; i++)
        for (size_t j = 0; j < config->tenants.count; j++)
            try_tenant(arena, config->multitenant.items[i], config->tenants.items[j], topic,
                       &readings);
    return readings;
}

static bool is_namespace_of(struct arena *arena, const char *space, const char *base)
{
    return text_equal(space, text_replace(arena, base, "-", "_"));
}

struct tenancy topic_tenancy(struct arena *arena, const struct config *config, const char *pattern,
                             const char *topic, const char *space)
{
    tenancy_list readings = topic_tenancies(arena, config, pattern, topic);
    for (size_t i = 0; i < readings.count; i++)
        if (is_namespace_of(arena, space, readings.items[i].base))
            return readings.items[i];

    /* A pattern alone finds a tenant in nearly any name, even in a base name. A configured tenant
     * is certain, so there a namespace that includes the tenant is just a wrong namespace. */
    if (readings.count == 0 || (pattern && is_namespace_of(arena, space, topic)))
        return (struct tenancy){.base = topic};
    return readings.items[0];
}
