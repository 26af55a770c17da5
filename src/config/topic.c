#include "config/platform.h"

#include "os/os.h"
#include "os/path.h"

/* ---- What a file's name says about it. */

/* macOS leaves "._name" beside each file that it copies to another kind of disk. */
bool is_schema_path(const char *path)
{
    return schema_extension(path) && !text_starts_with(path_name(path), "._");
}

bool is_numbered_name(const char *stem)
{
    return is_digit(*stem) && !stem[strspn(stem, "0123456789.")];
}

/* Findings quote the files that they are about, so a pull request must not be able to name just
 * any file of the machine that checks it. */
bool is_importable(const char *path)
{
    return schema_extension(path) || text_equal_caseless(path_extension(path), ".json") ||
           text_equal_caseless(path_extension(path), ".idl");
}

/* ---- The patterns that a configuration gives for topics. */

enum {
    LONGEST_PATTERN = 1000,
    MOST_REPETITIONS = 4096
};

static bool holds_once(const char *text, const char *mark)
{
    const char *first = strstr(text, mark);
    return first && !strstr(first + 1, mark);
}

const char *topic_template_flaw(const char *template)
{
    if (!holds_once(template, TOPIC_MARK))
        return "a path template holds {topic} once, as in \"schemas/{topic}/*.avsc\"";
    const char *mark = strstr(template, TOPIC_MARK);
    if (strstr(mark, "/../") || text_ends_with(mark, "/.."))
        return "a path template may have \"..\" only before {topic}";
    return NULL;
}

const char *tenant_pattern_flaw(const char *pattern)
{
    return holds_once(pattern, "{base}") && holds_once(pattern, "{tenant}")
               ? NULL
               : "a multitenant pattern holds {base} and {tenant} once each, as in {base}.{tenant}";
}

/* regcomp writes out each bounded repetition, so nested ones multiply until memory runs out. */
static bool repeats_too_often(const char *pattern)
{
    size_t product = 1;
    for (const char *at = pattern; *at && product <= MOST_REPETITIONS; at++) {
        if (is_one_of(*at, "*+?}") && is_one_of(at[1], "*+?{"))
            return true;
        size_t bound = 0;
        for (const char *digit = at + 1;
             *at == '{' && is_one_of(*digit, "0123456789,") && bound <= MOST_REPETITIONS; digit++)
            bound = *digit == ',' && digit[1] != '}' ? 0
                    : *digit == ','                  ? bound
                                                     : bound * 10 + (size_t)(*digit - '0');
        bool repeats_group = at > pattern && at[-1] == ')';
        if (bound > MOST_REPETITIONS)
            return true;
        product *= repeats_group && *at == '{' ? bound + 1 : repeats_group && *at == '+' ? 2 : 1;
    }
    return product > MOST_REPETITIONS;
}

/* Perl's classes would silently match a plain letter, and back-references can take for ever. */
static bool has_foreign_escape(const char *pattern)
{
    for (const char *at = pattern; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (is_letter(at[1]) || is_digit(at[1]))
            return true;
    return false;
}

const struct regex *topic_pattern_compile(struct arena *arena, const char *text, const char **flaw)
{
    *flaw = NULL;
    if (has_foreign_escape(text))
        *flaw = "it has no escapes like \\d or \\w; write [0-9] or [[:alnum:]_]";
    else if (strlen(text) > LONGEST_PATTERN || repeats_too_often(text))
        *flaw = "it is too long, or repeats a repetition";
    return *flaw ? NULL : regex_compile(arena, text, flaw);
}

/* ---- Which topic a schema is published to. */

/* Whether an ending such as ".v2" or ".v1.1" numbers a version. */
static bool is_version(const char *ending)
{
    return is_one_of(ending[1], "vV") && is_numbered_name(ending + 2);
}

/* After "-value" or "-key", any spelling of a number is a version, as in "-value_v2". */
static void cut_version(char *stem)
{
    char *end = stem + strlen(stem);
    if (end == stem || !is_digit(end[-1]))
        return;
    while (end > stem && is_one_of(end[-1], "0123456789._"))
        end--;
    end -= end > stem && is_one_of(end[-1], "vV");
    end -= end > stem && is_one_of(end[-1], "_-");
    char next = *end;
    *end = '\0';
    if (is_digit(next) || !(text_ends_with(stem, "-value") || text_ends_with(stem, "-key")))
        *end = next;
}

/* A file's or folder's name without the endings ".avsc", ".vN", ".old" and ".new". */
static const char *stem_of(struct arena *arena, const char *path)
{
    char *stem = arena_strdup(arena, path_name(path));
    for (char *dot = stem + strlen(stem); dot > stem; dot--)
        if (*dot == '.' && (schema_extension(dot) == dot || is_version(dot) ||
                            text_equal(dot, ".old") || text_equal(dot, ".new")))
            *dot = '\0';
    cut_version(stem);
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

/* What stands in the path where the template has its placeholder; NULL if it does not match. */
static const char *match_template(struct arena *arena, const char *template,
                                  const char *placeholder, const char *path)
{
    const char *mark = strstr(template, placeholder);
    size_t plain = strcspn(template, "*?\\{");
    if (strncmp(template, path, plain) != 0)
        return NULL;
    const char *before = arena_copy(arena, template + plain, (size_t)(mark - template) - plain);
    path += plain;
    char *head = arena_strdup(arena, path);
    for (size_t start = 0; path[start]; head[start] = path[start], start++) {
        head[start] = '\0';
        if (!glob_matches(before, head))
            continue;
        for (size_t length = strcspn(path + start, "/"); length > 0; length--)
            if (glob_covers(mark + strlen(placeholder), path + start + length))
                return arena_copy(arena, path + start, length);
    }
    return NULL;
}

const char *config_consumer(struct arena *arena, const struct config *config, const char *path,
                            const char *unnamed)
{
    const char *consumer = NULL;
    FOR_EACH (const char *glob, config->readers) {
        bool is_template = strstr(glob, CONSUMER_MARK) != NULL;
        const char *named = is_template ? match_template(arena, glob, CONSUMER_MARK, path) : NULL;
        if (named)
            return is_schema_path(named) && text_ends_with(path, named) ? stem_of(arena, named)
                                                                        : named;
        if (!is_template && glob_covers(glob, path))
            consumer = unnamed;
    }
    return consumer;
}

static bool is_namespace_of(struct arena *arena, const char *space, const char *base)
{
    return text_equal(space, text_replace(arena, base, "-", "_"));
}

/* Reads "TOPIC-value" and "TOPIC-key". The result has no name if the text ends otherwise. */
static struct topic_source read_ending(struct arena *arena, const char *text)
{
    const char *key_of = text_without_suffix(arena, text, "-key");
    return (struct topic_source){.name =
                                     key_of ? key_of : text_without_suffix(arena, text, "-value"),
                                 .is_declared = true,
                                 .is_key = key_of != NULL};
}

/* Such a name only tells one copy of a schema from another, so its folder says what it is. */
static bool is_anonymous(const char *stem)
{
    static const char *const names[] = {"schema", "latest", "versions", NULL};
    return is_numbered_name(stem + is_one_of(*stem, "vV")) || text_is_among(stem, names);
}

/* The names in a path that may tell of a topic, each without its endings. */
struct path_names {
    const char *file;
    const char *telling; /* the file's, or if that is anonymous, the nearest folder's that is not */
    const char *above;   /* the path of the folder that holds the telling one */
    const char *full_name, *space; /* of the schema */
};

static struct path_names names_in(struct arena *arena, struct topic_clues clues)
{
    const char *space = text_before_last(arena, clues.full_name, '.');
    struct path_names names = {.file = stem_of(arena, clues.path),
                               .above = path_folder(arena, clues.path),
                               .full_name = clues.full_name,
                               .space = space ? space : ""};
    for (names.telling = names.file; is_anonymous(names.telling);
         names.above = path_folder(arena, names.above))
        names.telling = stem_of(arena, names.above);
    return names;
}

/* What the file's name says, or that of the folder which stands for it. */
static struct topic_source by_own_name(struct arena *arena, const struct path_names *names)
{
    bool is_folder = names->telling != names->file;
    if (is_folder && is_namespace_of(arena, names->space, names->telling))
        return (struct topic_source){0};
    struct topic_source topic = read_ending(arena, names->telling);
    topic.named_by = is_folder ? "the folder's name" : "the file's name";
    return topic;
}

/* A topic may itself be called "api-key", so that ending needs a second sign: the file's own name,
 * or a topic before it. A namespace that has the ending too settles that it is the topic's. */
static struct topic_source without_ending(struct arena *arena, const struct path_names *names,
                                          const char *text, bool is_sure)
{
    struct topic_source topic = read_ending(arena, text);
    bool is_kept = !topic.name || !*topic.name || is_namespace_of(arena, names->space, text) ||
                   (topic.is_key && (text_ends_with(names->file, "-value") ||
                                     (!is_sure && !reads_like_topic(text, NULL))));
    return (struct topic_source){.name = is_kept ? text : topic.name,
                                 .is_key = !is_kept && topic.is_key};
}

/* `written` is all or part of a name in the path. Its ".v2" may number the schema or the topic. It
 * is taken for the topic's only if it ends both a folder's name and the namespace. */
static struct topic_source read_written(struct arena *arena, const struct path_names *names,
                                        const char *written, bool is_folder)
{
    const char *stem = stem_of(arena, written);
    struct topic_source topic =
        without_ending(arena, names, stem, text_ends_with(names->telling, stem));
    topic.is_by_folder = topic.is_key;
    const char *ending = written + strlen(stem);
    if (schema_extension(ending))
        ending = text_without_suffix(arena, ending, path_extension(ending));
    if (topic.name != stem || !*ending || !is_version(ending))
        return topic;
    topic.versioned_name = arena_printf(arena, "%s%s", stem, ending);
    if (is_folder && text_ends_with(names->space, ending))
        topic.name = topic.versioned_name;
    return topic;
}

static struct topic_source by_template(struct arena *arena, const struct config *config,
                                       const char *path, const struct path_names *names)
{
    FOR_EACH (const char *topic_path, config->topic_paths) {
        const char *match = match_template(arena, topic_path, TOPIC_MARK, path);
        if (!match)
            continue;
        bool is_folder = strstr(path, arena_printf(arena, "%s/", match)) != NULL;
        struct topic_source topic = read_written(arena, names, match, is_folder);
        if (strstr(topic_path, TOPIC_MARK "-key/"))
            topic.is_key = topic.is_by_folder = true;
        topic.is_by_pattern = true;
        topic.named_by = "\"topics.paths\" in " CONFIG_NAME;
        return topic;
    }
    return (struct topic_source){0};
}

/* The file's name, or else its folder's, if that looks like a topic. */
static struct topic_source by_looks(struct arena *arena, const char *path,
                                    const struct path_names *names)
{
    bool is_file = reads_like_topic(names->file, names->full_name);
    const char *folder =
        text_equal(names->telling, "key") ? names->above : path_folder(arena, path);
    if (!is_file && !reads_like_topic(stem_of(arena, folder), names->full_name))
        return (struct topic_source){0};
    struct topic_source topic =
        read_written(arena, names, path_name(is_file ? path : folder), !is_file);
    topic.named_by = is_file ? "the file's name" : "the folder's name";
    return topic;
}

static bool has_name(struct topic_source topic)
{
    return topic.name && *topic.name;
}

/* A template names the topic, but the file's own name still says which of its schemas this is. */
static struct topic_source by_path(struct arena *arena, const struct config *config,
                                   const char *path, const struct path_names *names)
{
    struct topic_source own = by_own_name(arena, names);
    struct topic_source topic = by_template(arena, config, path, names);
    if (own.name && (!has_name(topic) || text_equal(topic.name, names->telling)))
        return own;
    if (!has_name(topic))
        topic = by_looks(arena, path, names);
    bool is_called_key =
        text_equal(names->telling, "key") && has_name(topic) && !text_equal(topic.name, "key");
    if (own.name || is_called_key) {
        topic.is_key = own.is_key || is_called_key;
        topic.is_declared = true;
        topic.is_by_folder = false;
    }
    return topic;
}

static struct topic_source by_listing(struct arena *arena, const char *listed,
                                      const struct path_names *names)
{
    struct topic_source topic = without_ending(arena, names, listed, true);
    topic.named_by = "\"topics.files\" in " CONFIG_NAME;
    topic.is_declared = true;
    topic.is_key |= text_ends_with(names->file, "-key") ||
                    text_equal(names->telling, arena_printf(arena, "%s-key", listed));
    return topic;
}

struct topic_source topic_find(struct arena *arena, const struct config *config,
                               struct topic_clues clues)
{
    struct path_names names = names_in(arena, clues);
    const char *listed = table_get(&config->topic_files, clues.path);
    struct topic_source topic = listed && *listed ? by_listing(arena, listed, &names)
                                                  : by_path(arena, config, clues.path, &names);
    const char *subject = clues.subject ? subject_without_context(clues.subject) : NULL;
    const char *key_of = subject ? text_without_suffix(arena, subject, "-key") : NULL;
    if (key_of || (subject && text_ends_with(names.file, "-key")))
        return (struct topic_source){.name = key_of, .is_key = true};
    const char *of_subject = subject ? topic_of_subject(arena, subject, clues.full_name) : NULL;
    bool is_overruled = of_subject || (clues.option && topic.is_by_folder);
    if (topic.is_key && !is_overruled) {
        topic.is_declared = false;
        return topic;
    }
    const struct topic_source candidates[] = {
        {clues.option, "--topic", .is_declared = true},
        {of_subject, "the registry's subject", .is_declared = true},
        topic,
        {config->topic_from_namespace ? names.space : NULL, .named_by = "the namespace",
         .is_by_namespace = true},
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (has_name(candidates[i]))
            return candidates[i];
    return (struct topic_source){0};
}

/* ---- Tenants. */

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
        FOR_EACH (const char *tenant, config->tenants)
            try_tenant(arena, config->multitenant.items[i], tenant, topic, &readings);
    return readings;
}

struct tenancy topic_tenancy(struct arena *arena, const struct config *config, const char *pattern,
                             const char *topic, const char *space)
{
    tenancy_list readings = topic_tenancies(arena, config, pattern, topic);
    FOR_EACH_AT (const struct tenancy *reading, readings)
        if (is_namespace_of(arena, space, reading->base))
            return *reading;

    /* A pattern alone finds a tenant in nearly any name, even in a base name. A configured tenant
     * is certain, so there a namespace that includes the tenant is just a wrong namespace. */
    if (readings.count == 0 || (pattern && is_namespace_of(arena, space, topic)))
        return (struct tenancy){.base = topic};
    return readings.items[0];
}
