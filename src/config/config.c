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

struct reader {
    struct config *config;
    const struct source *source;
    name_check *check_rule_name;
    struct error *error;
};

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

static bool fail_at_name(const struct reader *reader, const struct node *name,
                         const struct error *unknown)
{
    source_error(reader->source, name->span, reader->error, "%s", unknown->message);
    return FAIL_HELP(reader->error, "%s", unknown->help);
}

static bool check_rules(const struct reader *reader, const struct node *rules)
{
    FOR_EACH_MEMBER (member, rules) {
        struct error unknown;
        enum severity severity;
        if (!reader->check_rule_name(member->key->text, &unknown))
            return fail_at_name(reader, member->key, &unknown);
        if (!severity_parse(node_string(member), &severity))
            return FAIL_AT(reader->source, member->span, reader->error,
                           "a severity is \"error\", \"warning\", \"note\" or \"off\"");
    }
    return true;
}

static bool read_clients(const struct reader *reader, const struct node *names, struct terms *terms)
{
    if (!names || !expect(reader, names, NODE_ARRAY))
        return !names;
    client_set *clients = NEW(reader->source->arena, client_set);
    terms->clients = clients;
    FOR_EACH_CHILD (name, names) {
        struct error unknown;
        if (!expect(reader, name, NODE_STRING))
            return false;
        if (!client_set_add(clients, name->text, &unknown))
            return fail_at_name(reader, name, &unknown);
    }
    return true;
}

static bool read_terms(const struct reader *reader, const struct node *object, struct terms *terms)
{
    const struct node *mode = node_get(object, "mode");
    const struct node *transitive = node_get(object, "transitive");
    *terms = (struct terms){.mode = node_string(mode),
                            .transitive = transitive ? transitive->text : NULL,
                            .rules = node_get(object, "rules")};
    unsigned directions;
    int32_t days;
    if (mode && !mode_parse(terms->mode, &directions))
        return FAIL_AT(reader->source, mode->span, reader->error,
                       "\"mode\" must be \"full\", \"backward\", \"forward\" or \"none\"");
    if (transitive && !(terms->transitive && transitive_parse(terms->transitive, &days)))
        return FAIL_AT(reader->source, transitive->span, reader->error,
                       "\"transitive\" must be true, false, or a number of days such as \"30d\"");
    if (!read_clients(reader, node_get(object, "clients"), terms))
        return false;
    return !terms->rules ||
           (expect(reader, terms->rules, NODE_OBJECT) && check_rules(reader, terms->rules));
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
        string_list *paths =
            TABLE_ENSURE(arena, &reader->config->files_by_topic, topic, string_list);
        PUSH(arena, paths, path);
    }
    return true;
}

static bool read_pattern(const struct reader *reader, const struct node *pattern)
{
    const char *text;
    const char *flaw = NULL;
    if (!read_string(reader, pattern, &text))
        return false;
    if (text)
        reader->config->topic_pattern = topic_pattern_compile(reader->source->arena, text, &flaw);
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

static bool read_subject_naming(const struct reader *reader, const struct node *value)
{
    static const char *const words[] = {[SUBJECT_BY_TOPIC] = "topic",
                                        [SUBJECT_BY_RECORD] = "record",
                                        [SUBJECT_BY_TOPIC_AND_RECORD] = "topic-record"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_equal(node_string(value), words[i])) {
            reader->config->subject_naming = (enum subject_naming)i;
            return true;
        }
    }
    return !value || FAIL_AT(reader->source, value->span, reader->error,
                             "\"subjects\" is \"topic\", \"record\" or \"topic-record\"");
}

static bool read_topics(const struct reader *reader, const struct node *topics)
{
    static const char *const keys[] = {
        "paths",   "files",    "multitenant",   "tenants", "hyphenAsUnderscore",
        "pattern", "subjects", "fromNamespace", NULL};
    struct config *config = reader->config;
    const struct node *hyphen = node_get(topics, "hyphenAsUnderscore");
    config->hyphen_as_underscore = hyphen && text_equal(hyphen->text, "true");
    const struct node *from_namespace = node_get(topics, "fromNamespace");
    config->topic_from_namespace = from_namespace && text_equal(from_namespace->text, "true");
    return expect(reader, topics, NODE_OBJECT) && check_keys(reader, topics, keys) &&
           read_list(reader, node_get(topics, "paths"), &config->topic_paths,
                     topic_template_flaw) &&
           read_topic_files(reader, node_get(topics, "files")) &&
           read_list(reader, node_get(topics, "multitenant"), &config->multitenant,
                     tenant_pattern_flaw) &&
           read_list(reader, node_get(topics, "tenants"), &config->tenants, NULL) &&
           expect(reader, hyphen, NODE_BOOLEAN) && expect(reader, from_namespace, NODE_BOOLEAN) &&
           read_subject_naming(reader, node_get(topics, "subjects")) &&
           read_pattern(reader, node_get(topics, "pattern")) && check_tenants(reader, topics);
}

/* Escaping the brace keeps a real folder called {topic} from being read as the placeholder. */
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

static void anchor_paths(const struct config *config, string_list *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        paths->items[i] = path_resolve(config->source->arena, config->folder, paths->items[i]);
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

static bool read_override(const struct reader *reader, const struct node *object)
{
    static const char *const keys[] = {"files",      "topics",  "mode", "rules",
                                       "transitive", "clients", NULL};
    struct override override = {0};
    if (!expect(reader, object, NODE_OBJECT) || !check_keys(reader, object, keys) ||
        !read_list(reader, node_get(object, "files"), &override.files, NULL) ||
        !read_list(reader, node_get(object, "topics"), &override.topics, NULL) ||
        !read_terms(reader, object, &override.terms))
        return false;
    if (override.files.count + override.topics.count == 0) {
        source_error(reader->source, object->span, reader->error,
                     "this override has no \"files\" or \"topics\", so it applies to nothing");
        return FAIL_HELP(reader->error, "add one, as in \"topics\": [\"acua.audit.*\"]");
    }
    anchor_patterns(reader->config, &override.files);
    PUSH(reader->source->arena, &reader->config->overrides, override);
    return true;
}

static bool read_overrides(const struct reader *reader, const struct node *array)
{
    if (!array || !expect(reader, array, NODE_ARRAY))
        return !array;
    FOR_EACH_CHILD (object, array)
        if (!read_override(reader, object))
            return false;
    return true;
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
    if (!settings_check_syntax(source, error))
        return false;

    const struct node *root = source->root;
    const struct node *topics = node_get(root, "topics");
    struct reader reader = {config, source, check_rule_name, error};
    *config = (struct config){.source = source, .folder = path_folder(source->arena, source->path)};
    bool done = expect(&reader, root, NODE_OBJECT) && check_keys(&reader, root, keys) &&
                expect(&reader, node_get(root, "$schema"), NODE_STRING) &&
                read_terms(&reader, root, &config->terms) &&
                read_list(&reader, node_get(root, "branches"), &config->branches, NULL) &&
                read_list(&reader, node_get(root, "exclude"), &config->exclude, NULL) &&
                read_list(&reader, node_get(root, "shared"), &config->shared, NULL) &&
                read_list(&reader, node_get(root, "typePaths"), &config->type_paths, NULL) &&
                read_list(&reader, node_get(root, "readers"), &config->readers, reader_flaw) &&
                read_list(&reader, node_get(root, "with"), &config->with, party_flaw) &&
                read_string(&reader, node_get(root, "envelope"), &config->envelope) &&
                (!topics || read_topics(&reader, topics)) &&
                read_overrides(&reader, node_get(root, "overrides"));
    anchor_paths(config, &config->type_paths);
    anchor_paths(config, &config->with);
    anchor_patterns(config, &config->readers);
    anchor_patterns(config, &config->exclude);
    anchor_patterns(config, &config->shared);
    anchor_patterns(config, &config->topic_paths);
    if (config->envelope)
        config->envelope = path_resolve(source->arena, config->folder, config->envelope);
    return done;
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
