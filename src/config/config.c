#include "config/config.h"

#include "base/path.h"
#include "base/spelling.h"
#include "base/text.h"
#include "config/topic_pattern.h"
#include "finding/finding.h"

struct reader {
    struct config *config;
    const struct source *source;
    struct error *error;
};

unsigned mode_named(const char *name)
{
    return text_equal(name, "full")       ? BREAKS_BOTH
           : text_equal(name, "backward") ? BREAKS_BACKWARD
           : text_equal(name, "forward")  ? BREAKS_FORWARD
                                          : 0;
}

static bool check_keys(const struct reader *reader, const struct node *object,
                       const char *const *keys)
{
    struct arena *arena = reader->source->arena;
    FOR_EACH_MEMBER (member, object) {
        if (text_is_among(member->key->text, keys))
            continue;
        source_error(reader->source, member->key->span, reader->error, "unknown key %s",
                     node_preview(arena, member->key));
        struct buffer known = {.arena = arena};
        for (const char *const *key = keys; *key; key++)
            buffer_printf(&known, "%s\"%s\"", key == keys ? "" : ", ", *key);
        return FAIL_HELP(reader->error, "did you mean \"%s\"? The keys here are %s",
                         nearest_among(member->key->text, keys), buffer_text(&known));
    }
    return true;
}

/* An absent value passes. */
static bool expect(const struct reader *reader, const struct node *value, enum node_kind kind)
{
    if (!value || value->kind == kind)
        return true;
    return FAIL_AT(reader->source, value->span, reader->error, "%s must be %s, not %s",
                   value->key ? node_preview(reader->source->arena, value->key) : "this",
                   node_kind_name(&(struct node){.kind = kind}), node_kind_name(value));
}

static bool read_string(const struct reader *reader, const struct node *value, const char **text)
{
    *text = node_string(value);
    return expect(reader, value, NODE_STRING) &&
           (!*text || **text ||
            FAIL_AT(reader->source, value->span, reader->error, "this must not be empty"));
}

typedef const char *flaw_finder(const char *text);

static bool read_list(const struct reader *reader, const struct node *array, string_list *list,
                      flaw_finder *find_flaw)
{
    if (!array || !expect(reader, array, NODE_ARRAY))
        return !array;
    FOR_EACH_CHILD (item, array) {
        const char *text;
        if (!read_string(reader, item, &text))
            return false;
        const char *flaw = find_flaw ? find_flaw(text) : NULL;
        if (flaw)
            return FAIL_AT(reader->source, item->span, reader->error, "%s", flaw);
        PUSH(reader->source->arena, list, text);
    }
    return true;
}

static bool read_mode(const struct reader *reader, const struct node *mode)
{
    reader->config->mode = mode_named(node_string(mode));
    return !mode || reader->config->mode ||
           FAIL_AT(reader->source, mode->span, reader->error,
                   "\"mode\" must be \"full\", \"backward\" or \"forward\"");
}

static bool read_topic_files(const struct reader *reader, const struct node *files)
{
    struct arena *arena = reader->source->arena;
    if (!files || !expect(reader, files, NODE_OBJECT))
        return !files;
    FOR_EACH_MEMBER (member, files) {
        const char *topic;
        if (!read_string(reader, member, &topic))
            return false;
        const char *path = path_resolve(arena, reader->config->folder, member->key->text);
        *table_slot(arena, &reader->config->topic_files, path) = (void *)topic;
    }
    return true;
}

static bool read_pattern(const struct reader *reader, const struct node *pattern)
{
    if (!read_string(reader, pattern, &reader->config->topic_pattern))
        return false;
    const char *flaw = pattern ? topic_pattern_flaw(reader->source->arena, pattern->text) : NULL;
    return !flaw || FAIL_AT(reader->source, pattern->span, reader->error,
                            "\"pattern\" is not a POSIX extended regular expression: %s", flaw);
}

static bool check_tenants(const struct reader *reader, const struct node *topics)
{
    if (reader->config->multitenant.count == 0 || reader->config->tenants.count > 0)
        return true;
    source_error(
        reader->source, node_get(topics, "multitenant")->key->span, reader->error,
        "\"multitenant\" needs \"tenants\", to tell a tenant from the last part of a topic");
    return FAIL_HELP(reader->error, "list them beside it, as in \"tenants\": [\"norte\", \"sur\"]");
}

static bool read_topics(const struct reader *reader, const struct node *topics)
{
    static const char *const keys[] = {
        "paths", "files", "multitenant", "tenants", "hyphenAsUnderscore", "pattern", NULL};
    struct config *config = reader->config;
    const struct node *hyphen = node_get(topics, "hyphenAsUnderscore");
    config->hyphen_as_underscore = hyphen && text_equal(hyphen->text, "true");
    return expect(reader, topics, NODE_OBJECT) && check_keys(reader, topics, keys) &&
           read_list(reader, node_get(topics, "paths"), &config->topic_paths,
                     topic_template_flaw) &&
           read_topic_files(reader, node_get(topics, "files")) &&
           read_list(reader, node_get(topics, "multitenant"), &config->multitenant,
                     tenant_pattern_flaw) &&
           read_list(reader, node_get(topics, "tenants"), &config->tenants, NULL) &&
           expect(reader, hyphen, NODE_BOOLEAN) &&
           read_pattern(reader, node_get(topics, "pattern")) && check_tenants(reader, topics);
}

/* With its brace escaped, a folder called {topic} is no mark. */
static const char *escape_pattern(struct arena *arena, const char *text)
{
    struct buffer escaped = {.arena = arena};
    for (; *text; text++) {
        if (is_one_of(*text, "\\*?}"))
            buffer_putc(&escaped, '\\');
        buffer_putc(&escaped, *text);
    }
    return buffer_text(&escaped);
}

/* Patterns become absolute, so that "./x", "x/" and "../x" all mean what they seem to. */
static void anchor_patterns(const struct config *config, string_list *patterns)
{
    struct arena *arena = config->source->arena;
    const char *folder = escape_pattern(arena, config->folder);
    for (size_t i = 0; i < patterns->count; i++)
        patterns->items[i] =
            path_resolve(arena, folder, patterns->items[i] + (*patterns->items[i] == '/'));
}

bool config_parse(struct config *config, const struct source *source, struct error *error)
{
    static const char *const keys[] = {"mode",     "branches", "exclude", "shared", "typePaths",
                                       "envelope", "topics",   "rules",   NULL};
    if (source->problems.count > 0)
        return source_fail_with(source, source->problems.items[0], error);

    const struct node *root = source->root;
    const struct node *topics = node_get(root, "topics");
    struct reader reader = {config, source, error};
    *config = (struct config){.source = source,
                              .folder = path_folder(source->arena, source->path),
                              .rules = node_get(root, "rules")};
    bool done = expect(&reader, root, NODE_OBJECT) && check_keys(&reader, root, keys) &&
                read_mode(&reader, node_get(root, "mode")) &&
                read_list(&reader, node_get(root, "branches"), &config->branches, NULL) &&
                read_list(&reader, node_get(root, "exclude"), &config->exclude, NULL) &&
                read_list(&reader, node_get(root, "shared"), &config->shared, NULL) &&
                read_list(&reader, node_get(root, "typePaths"), &config->type_paths, NULL) &&
                read_string(&reader, node_get(root, "envelope"), &config->envelope) &&
                (!topics || read_topics(&reader, topics)) &&
                expect(&reader, config->rules, NODE_OBJECT);
    anchor_patterns(config, &config->exclude);
    anchor_patterns(config, &config->shared);
    anchor_patterns(config, &config->topic_paths);
    if (config->envelope)
        config->envelope = path_resolve(source->arena, config->folder, config->envelope);
    return done;
}
