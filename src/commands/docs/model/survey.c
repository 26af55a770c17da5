#include "commands/docs/model/model.h"

struct surveyor {
    struct workspace *workspace;
    struct arena *arena;
    const struct snapshot *snapshot;
    struct verdicts verdicts;
    struct error *error;
};

static bool keeps_from_listing(const struct rule *rule)
{
    return rule->is_fatal || text_equal(rule->id, "namespace-topic-mismatch");
}

/* Of the files that it draws on, only what makes them unusable reflects on a schema. */
static void take_findings(const struct surveyor *surveyor, struct entry *entry,
                          const struct schema *schema)
{
    finding_list findings = verdicts_on(&surveyor->verdicts, schema);
    for (size_t i = 0; i < findings.count; i++) {
        if (findings.items[i]->rule->is_fatal)
            entry->is_usable = false;
        if (findings.items[i]->rule->is_fatal || schema == entry->schema)
            PUSH(surveyor->arena, &entry->reasons, findings.items[i]);
    }
}

static void find_reasons(const struct surveyor *surveyor, struct entry *entry)
{
    entry->is_usable = true;
    take_findings(surveyor, entry, entry->schema);
    if (!surveyor->verdicts.has_fatal)
        return;
    struct arena scratch = {0};
    schema_list imports = schema_imports(&scratch, entry->schema);
    for (size_t i = 0; i < imports.count; i++)
        take_findings(surveyor, entry, imports.items[i]);
    arena_free(&scratch);
}

static uint64_t digest_of(const struct entry *entry)
{
    if (!entry->schema)
        return hash_text(entry->digest, entry->reasons.items[0]->message);
    const struct source *source = entry->schema->source;
    if (!entry->is_usable)
        return hash_bytes(HASH_START, source->text.data, source->text.length);

    struct arena scratch = {0};
    uint64_t digest = node_digest(source->root);
    type_list types = reachable_types(&scratch, entry->schema->root);
    for (size_t i = 0; i < types.count; i++)
        if (types.items[i]->schema != entry->schema)
            digest = hash_number(digest, node_digest(types.items[i]->json));
    arena_free(&scratch);
    return digest;
}

/* The rules pass over keys, and over events that a topic's file only names. The pages show both. */
static void add_other_events(struct arena *arena, struct entry *entry)
{
    const struct type *root = entry->schema->root;
    for (size_t i = 0; !entry->is_key && i < root->branches.count; i++)
        if (root->branches.items[i]->kind == TYPE_REFERENCE)
            PUSH(arena, &entry->events, root->branches.items[i]);
    if (entry->events.count == 0)
        PUSH(arena, &entry->events, root);
}

static void find_events(const struct surveyor *surveyor, struct entry *entry, bool is_declared)
{
    if (!entry->topic && is_library_path(surveyor->workspace, entry->policy, entry->file->path))
        return;
    event_list events =
        events_of(surveyor->arena, entry->document->policy,
                  (struct version){surveyor->snapshot, entry->document}, entry->schema);
    entry->has_events = events.count > 0;
    for (size_t i = 0; i < events.count; i++)
        PUSH(surveyor->arena, &entry->events, events.items[i].type);
    if (is_declared || entry->is_key)
        add_other_events(surveyor->arena, entry);
}

/* The rule topic-unknown gives one finding for a whole run, but each file here needs a reason. */
static void leave_out_without_topic(struct arena *arena, struct entry *entry)
{
    entry_leave_out(arena, entry, SEVERITY_WARNING, "nothing names this schema's topic",
                    "name the file `TOPIC-value.avsc`, or set \"topics\" in " CONFIG_NAME
                    "; if it only defines types for others, add it to \"shared\" there; "
                    "to list schemas by their full names, turn the rules of `topic` off there");
    entry->reasons.items[entry->reasons.count - 1]->rule_id = "topic-unknown";
}

static bool topics_are_in_use(const struct policy *policy)
{
    return rule_level(rule_named("topic-unknown"), policy).severity != SEVERITY_OFF;
}

/* A file with several events, or with one that has no name, goes by its own name. */
static void go_by_name(struct entry *entry)
{
    const char *name = entry->document->outline.root_name;
    entry->topic = name && *name ? name : entry->file->name;
    entry->goes_by_name = true;
}

/* To the rules, a record is a shared type as soon as another schema uses it, unless its topic is
 * declared. This is its root, if nothing else makes it one. */
static const struct type *embedded_root(const struct surveyor *surveyor, const struct entry *entry)
{
    const struct config *config = entry->policy->config;
    const char *path = entry->file->path;
    const struct type *root = sole_root(surveyor->arena, entry->schema);
    bool is_set_apart = globs_cover(&config->shared, path) || text_equal(path, config->envelope) ||
                        is_generated_from_idl(surveyor->snapshot, entry->document);
    return root && root->kind == TYPE_RECORD && !is_set_apart ? root : NULL;
}

/* Most of the envelope's fields are enough: an event may lack some, and a shared type has few. */
static bool has_envelope(const struct entry *entry, const struct type *record)
{
    const field_list *wanted = &entry->policy->envelope->record->definition->fields;
    size_t present = 0;
    for (size_t i = 0; i < wanted->count; i++)
        present += record_field(record, wanted->items[i]->name) != NULL;
    return present > wanted->count / 2;
}

static void wake_topic(struct arena *arena, struct entry *entry)
{
    entry->topic = entry->dormant_topic;
    entry->dormant_topic = NULL;
    PUSH(arena, &entry->events, sole_root(arena, entry->schema));
    entry->digest = digest_of(entry);
}

static void find_role(const struct surveyor *surveyor, struct entry *entry)
{
    struct topic_clues clues = {.subject = entry->file->subject,
                                .path = entry->file->path,
                                .full_name =
                                    entry->schema ? entry->document->outline.root_name : NULL};
    struct topic_source topic = topic_find(surveyor->arena, entry->policy->config, clues);
    entry->topic = topic.name;
    entry->is_key = topic.is_key;
    if (!entry->schema || !entry->is_usable)
        return;
    find_events(surveyor, entry, topic.is_declared);
    if (!entry->topic && !topics_are_in_use(entry->policy))
        go_by_name(entry);
    if (entry->events.count > 0) {
        if (!entry->topic)
            leave_out_without_topic(surveyor->arena, entry);
        return;
    }
    const struct type *root = entry->topic ? embedded_root(surveyor, entry) : NULL;
    entry->dormant_topic = root ? entry->topic : NULL;
    entry->topic = NULL;
    if (root && has_envelope(entry, root))
        wake_topic(surveyor->arena, entry);
}

/* A file that `check` would not read, such as a schema named *.json, gets no topic. */
static bool is_passed_over(const struct entry *entry)
{
    return !entry_is_listed(entry) && entry->reasons.items[0]->severity == SEVERITY_NOTE;
}

static bool survey_entry(const struct surveyor *surveyor, struct entry *entry)
{
    if (entry_is_listed(entry)) {
        entry->schema =
            version_load(surveyor->arena, (struct version){surveyor->snapshot, entry->document},
                         surveyor->error);
        if (!entry->schema)
            return false;
        find_reasons(surveyor, entry);
    }
    if (!is_passed_over(entry))
        find_role(surveyor, entry);
    /* A file of shared types is compared through its users, and needs no digest of its own. */
    if (entry->events.count > 0 || !entry_is_listed(entry))
        entry->digest = digest_of(entry);
    return true;
}

bool survey_entries(struct workspace *workspace, struct environment *environment,
                    struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct surveyor surveyor = {.workspace = workspace,
                                .arena = arena,
                                .snapshot = environment->side.snapshot,
                                .error = error};
    const entry_list *entries = &environment->entries;
    struct plan plan = {.snapshot = surveyor.snapshot};
    for (size_t i = 0; i < entries->count; i++)
        if (entry_is_listed(entries->items[i]))
            PUSH(arena, &plan.jobs, (struct job){.document = entries->items[i]->document});
    if (!verdicts_find(&surveyor.verdicts, arena, &plan,
                       (struct analysis_request){.is_wanted = keeps_from_listing}, error))
        return false;
    for (size_t i = 0; i < entries->count; i++)
        if (!survey_entry(&surveyor, entries->items[i]))
            return false;
    return true;
}

static void follow_twin(struct arena *arena, struct entry *entry, const struct entry *twin)
{
    if (text_equal(entry->dormant_topic, twin->topic)) {
        wake_topic(arena, entry);
    } else if (!entry->is_usable && twin->goes_by_name) {
        entry->topic = twin->topic;
        entry->goes_by_name = true;
    }
}

void survey_across(struct catalogue *catalogue)
{
    struct table with_topics = {0};
    for (size_t at = 0; at < catalogue->environments.count; at++) {
        const entry_list *entries = &catalogue->environments.items[at]->entries;
        for (size_t i = 0; i < entries->count; i++)
            if (entries->items[i]->topic)
                *table_slot(catalogue->arena, &with_topics, entries->items[i]->file->name) =
                    entries->items[i];
    }
    for (size_t at = 0; at < catalogue->environments.count; at++) {
        const entry_list *entries = &catalogue->environments.items[at]->entries;
        for (size_t i = 0; i < entries->count; i++) {
            const struct entry *twin = table_get(&with_topics, entries->items[i]->file->name);
            if (twin && !entries->items[i]->topic)
                follow_twin(catalogue->arena, entries->items[i], twin);
        }
    }
}
