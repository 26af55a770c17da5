#include "config/config.h"

#include "os/path.h"

#include <stdlib.h>

/* ---- The words that the options take too. */

bool mode_parse(const char *word, unsigned *directions)
{
    static const char *const words[] = {"none", [BREAKS_BACKWARD] = "backward",
                                        [BREAKS_FORWARD] = "forward", [BREAKS_BOTH] = "full"};
    for (*directions = 0; *directions <= BREAKS_BOTH; ++*directions)
        if (text_equal(word, words[*directions]))
            return true;
    return false;
}

bool transitive_parse(const char *word, int32_t *days)
{
    enum {
        MOST_DIGITS = 6
    };
    size_t digits = strspn(word, "0123456789");
    *days = text_equal(word, "true") ? ALL_HISTORY : (int32_t)strtol(word, NULL, 10);
    return text_equal(word, "true") || text_equal(word, "false") ||
           (digits > 0 && digits <= MOST_DIGITS && text_equal(word + digits, "d"));
}

const char *severity_name(enum severity severity)
{
    static const char *const names[] = {"off", "note", "warning", "error"};
    return names[severity];
}

bool severity_parse(const char *word, enum severity *severity)
{
    for (*severity = SEVERITY_OFF; *severity <= SEVERITY_ERROR; ++*severity)
        if (text_equal(word, severity_name(*severity)))
            return true;
    return false;
}

/* ---- The file. avrolint.schema.json describes it for editors, and must agree. */

/* The first mistake stands. Reading goes on past it, and takes what is wrong for absent. */
struct reader {
    struct arena *arena;
    struct config *config;
    name_check *check_rule_name;
    struct error *error;
    bool has_failed;
};

static void reject(struct reader *reader, const struct node *node, const char *message,
                   const char *help)
{
    if (reader->has_failed)
        return;
    source_error(reader->config->source, node->span, reader->error, "%s", message);
    error_set_help(reader->error, "%s", help);
    reader->has_failed = true;
}

/* The value, which may be absent; NULL if it is of another kind. */
static const struct node *expect(struct reader *reader, const struct node *value,
                                 enum node_kind kind)
{
    if (!value || value->kind == kind)
        return value;
    reject(reader, value,
           arena_printf(reader->arena, "%s must be %s, not %s",
                        value->key ? node_preview(reader->arena, value->key) : "this",
                        node_kind_name(&(struct node){.kind = kind}), node_kind_name(value)),
           "");
    return NULL;
}

/* A member that is an array or an object. An absent one is empty. */
static const struct node *container(struct reader *reader, const struct node *object,
                                    const char *key, enum node_kind kind)
{
    static const struct node empty;
    const struct node *value = expect(reader, node_get(object, key), kind);
    return value ? value : &empty;
}

static void check_keys(struct reader *reader, const struct node *object, const char *const *keys)
{
    struct arena *arena = reader->arena;
    FOR_EACH_MEMBER (member, object) {
        if (text_is_among(member->key->text, keys))
            continue;
        struct buffer help = {.arena = arena};
        buffer_printf(&help, "did you mean \"%s\"? The keys here are",
                      nearest_among(member->key->text, keys));
        for (const char *const *key = keys; *key; key++)
            buffer_printf(&help, "%s \"%s\"", key == keys ? "" : ",", *key);
        reject(reader, member->key,
               arena_printf(arena, "unknown key %s", node_preview(arena, member->key)),
               buffer_text(&help));
        return;
    }
}

static const char *read_string(struct reader *reader, const struct node *value)
{
    const char *text = node_string(expect(reader, value, NODE_STRING));
    if (text && !*text)
        reject(reader, value, "this must not be empty", "");
    return reader->has_failed ? NULL : text;
}

static bool read_flag(struct reader *reader, const struct node *object, const char *key)
{
    const struct node *flag = expect(reader, node_get(object, key), NODE_BOOLEAN);
    return flag && text_equal(flag->text, "true");
}

static const char *as_path(const struct reader *reader, const char *path)
{
    return path ? path_resolve(reader->arena, reader->config->folder, path) : NULL;
}

/* Globs become absolute, so that "./x", "x/" and "../x" all mean what they seem to. Escaping the
 * brace keeps a real folder called {topic} from being read as the placeholder. */
static const char *as_glob(const struct reader *reader, const char *glob)
{
    struct buffer folder = {.arena = reader->arena};
    for (const char *at = reader->config->folder; *at; at++) {
        if (is_one_of(*at, "\\*?}"))
            buffer_putc(&folder, '\\');
        buffer_putc(&folder, *at);
    }
    return path_resolve(reader->arena, buffer_text(&folder), glob + (*glob == '/'));
}

/* Either function may be NULL. */
static string_list read_list(struct reader *reader, const struct node *object, const char *key,
                             const char *(*convert)(const struct reader *, const char *),
                             const char *(*find_flaw)(const char *))
{
    string_list list = {0};
    FOR_EACH_CHILD (item, container(reader, object, key, NODE_ARRAY)) {
        const char *text = read_string(reader, item);
        if (text && find_flaw && find_flaw(text))
            reject(reader, item, find_flaw(text), "");
        else if (text)
            PUSH(reader->arena, &list, convert ? convert(reader, text) : text);
    }
    return list;
}

static struct terms read_terms(struct reader *reader, const struct node *object)
{
    const struct node *mode = node_get(object, "mode");
    const struct node *transitive = node_get(object, "transitive");
    client_set *clients = node_get(object, "clients") ? NEW(reader->arena, client_set) : NULL;
    struct terms terms = {node_string(mode), transitive ? transitive->text : NULL,
                          node_get(object, "rules"), clients};
    if (mode && !mode_parse(terms.mode, &(unsigned){0}))
        reject(reader, mode, "\"mode\" must be \"full\", \"backward\", \"forward\" or \"none\"",
               "");
    if (transitive && !(terms.transitive && transitive_parse(terms.transitive, &(int32_t){0})))
        reject(reader, transitive,
               "\"transitive\" must be true, false, or a number of days such as \"30d\"", "");
    struct error unknown;
    FOR_EACH_CHILD (name, container(reader, object, "clients", NODE_ARRAY))
        if (expect(reader, name, NODE_STRING) && !client_set_add(clients, name->text, &unknown))
            reject(reader, name, unknown.message, unknown.help);
    FOR_EACH_MEMBER (rule, container(reader, object, "rules", NODE_OBJECT)) {
        if (!reader->has_failed && !reader->check_rule_name(rule->key->text, &unknown))
            reject(reader, rule->key, unknown.message, unknown.help);
        if (!severity_parse(node_string(rule), &(enum severity){0}))
            reject(reader, rule, "a severity is \"error\", \"warning\", \"note\" or \"off\"", "");
    }
    return terms;
}

static enum subject_naming read_subject_naming(struct reader *reader, const struct node *value)
{
    if (text_equal(node_string(value), "record"))
        return SUBJECT_BY_RECORD;
    if (text_equal(node_string(value), "topic-record"))
        return SUBJECT_BY_TOPIC_AND_RECORD;
    if (value && !text_equal(node_string(value), "topic"))
        reject(reader, value, "\"subjects\" is \"topic\", \"record\" or \"topic-record\"", "");
    return SUBJECT_BY_TOPIC;
}

static void read_topics(struct reader *reader, const struct node *topics)
{
    static const char *const keys[] = {
        "paths",   "files",    "multitenant",   "tenants", "hyphenAsUnderscore",
        "pattern", "subjects", "fromNamespace", NULL};
    struct arena *arena = reader->arena;
    struct config *config = reader->config;
    check_keys(reader, topics, keys);
    config->topic_paths = read_list(reader, topics, "paths", as_glob, topic_template_flaw);
    FOR_EACH_MEMBER (member, container(reader, topics, "files", NODE_OBJECT)) {
        const char *topic = read_string(reader, member);
        if (!topic)
            return;
        const char *path = as_path(reader, member->key->text);
        TABLE_PUSH(arena, &config->files_by_topic, topic, string_list, path);
        *table_slot(arena, &config->topic_files, path) = (void *)topic;
    }
    config->multitenant = read_list(reader, topics, "multitenant", NULL, tenant_pattern_flaw);
    config->tenants = read_list(reader, topics, "tenants", NULL, NULL);
    config->hyphen_as_underscore = read_flag(reader, topics, "hyphenAsUnderscore");
    config->topic_from_namespace = read_flag(reader, topics, "fromNamespace");
    config->subject_naming = read_subject_naming(reader, node_get(topics, "subjects"));
    const struct node *pattern = node_get(topics, "pattern");
    const char *flaw;
    config->topic_pattern = read_string(reader, pattern);
    if (config->topic_pattern &&
        !(config->topic_regex = topic_pattern_compile(arena, pattern->text, &flaw)))
        reject(
            reader, pattern,
            arena_printf(arena, "\"pattern\" is not a POSIX extended regular expression: %s", flaw),
            "");
    if (config->multitenant.count > 0 && config->tenants.count == 0)
        reject(reader, node_get(topics, "multitenant")->key,
               "\"multitenant\" needs \"tenants\", to tell a tenant from the last part of a topic",
               "list them beside it, as in \"tenants\": [\"norte\", \"sur\"]");
}

static const char *reader_flaw(const char *glob)
{
    const char *mark = strstr(glob, CONSUMER_MARK);
    if (strchr(glob, '{') != mark || (mark && strchr(mark + 1, '{')))
        return "a reader's glob may hold " CONSUMER_MARK " once, and no other placeholder";
    return NULL;
}

/* A pull request can edit the configuration, and must not choose where credentials are sent. */
static const char *party_flaw(const char *folder)
{
    return strstr(folder, "://") ? "\"with\" lists folders; give a registry's address with --with"
                                 : NULL;
}

static void read_override(struct reader *reader, const struct node *object)
{
    static const char *const keys[] = {"files",      "topics",  "mode", "rules",
                                       "transitive", "clients", NULL};
    check_keys(reader, object, keys);
    struct override override = {.files = read_list(reader, object, "files", as_glob, NULL)};
    override.topics = read_list(reader, object, "topics", NULL, NULL);
    override.terms = read_terms(reader, object);
    if (override.files.count + override.topics.count == 0)
        reject(reader, object,
               "this override has no \"files\" or \"topics\", so it applies to nothing",
               "add one, as in \"topics\": [\"acua.audit.*\"]");
    PUSH(reader->arena, &reader->config->overrides, override);
}

bool settings_check_syntax(const struct source *source, struct error *error)
{
    FOR_EACH (struct problem *problem, source->problems)
        if (!problem->is_final_comment)
            return source_fail_with(source, problem, error);
    return true;
}

bool config_parse(struct config *config, const struct source *source, name_check *check_rule_name,
                  struct error *error)
{
    static const char *const keys[] = {"mode",     "branches", "exclude", "shared",     "typePaths",
                                       "envelope", "topics",   "rules",   "transitive", "overrides",
                                       "clients",  "readers",  "with",    "$schema",    NULL};
    const struct node *root = source->root;
    struct reader reader = {source->arena, config, check_rule_name, error, false};
    *config = (struct config){.source = source, .folder = path_folder(source->arena, source->path)};
    if (!settings_check_syntax(source, error) || !expect(&reader, root, NODE_OBJECT))
        return false;

    check_keys(&reader, root, keys);
    expect(&reader, node_get(root, "$schema"), NODE_STRING);
    config->terms = read_terms(&reader, root);
    config->branches = read_list(&reader, root, "branches", NULL, NULL);
    config->exclude = read_list(&reader, root, "exclude", as_glob, NULL);
    config->shared = read_list(&reader, root, "shared", as_glob, NULL);
    config->type_paths = read_list(&reader, root, "typePaths", as_path, NULL);
    config->readers = read_list(&reader, root, "readers", as_glob, reader_flaw);
    config->with = read_list(&reader, root, "with", as_path, party_flaw);
    config->envelope = as_path(&reader, read_string(&reader, node_get(root, "envelope")));
    read_topics(&reader, container(&reader, root, "topics", NODE_OBJECT));
    FOR_EACH_CHILD (object, container(&reader, root, "overrides", NODE_ARRAY))
        if (expect(&reader, object, NODE_OBJECT))
            read_override(&reader, object);
    return !reader.has_failed;
}

/* ---- Policies. */

static void apply(struct arena *arena, struct policy *policy, const struct terms *terms)
{
    if (terms->mode)
        mode_parse(terms->mode, &policy->mode);
    if (terms->transitive)
        transitive_parse(terms->transitive, &policy->transitive_days);
    if (terms->clients)
        policy->clients = *terms->clients;
    if (terms->rules)
        PUSH(arena, &policy->rules, terms->rules);
}

void policy_resolve(struct arena *arena, struct policy *policy, override_list overrides)
{
    *policy = (struct policy){.config = policy->config,
                              .options = policy->options,
                              .envelope = policy->envelope,
                              .include_paths = policy->include_paths,
                              .mode = BREAKS_BOTH,
                              .clients = DEFAULT_CLIENTS,
                              .accepted = policy->accepted,
                              .root = policy->root};
    apply(arena, policy, &policy->config->terms);
    FOR_EACH (const struct override *override, overrides)
        apply(arena, policy, &override->terms);
    apply(arena, policy, &policy->options->terms);
}

/* Within one object, a rule's own member outranks its group's, wherever each stands. */
const struct node *policy_severity(const struct policy *policy, const char *rule, const char *group)
{
    const struct node *member = NULL;
    for (size_t i = policy->rules.count; !member && i-- > 0;) {
        member = node_get(policy->rules.items[i], rule);
        if (!member)
            member = node_get(policy->rules.items[i], group);
    }
    return member;
}

bool is_library_path(const struct policy *policy, const char *path)
{
    const string_list lists[] = {policy->include_paths, policy->config->type_paths};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (const char *place, lists[i])
            if (path_below(place, path))
                return true;
    return false;
}
