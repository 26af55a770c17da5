/* What each file of an environment is: its schema, topic and events, and whether it can be listed.
 */
#include "commands/docs/catalogue.h"

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   struct analysis_request request, struct error *error)
{
    struct analysis analysis;
    if (!analyse(arena, plan, request, &analysis, error))
        return false;
    struct outcome outcome = outcome_of(arena, plan, &analysis, (finding_list){0});
    *verdicts = (struct verdicts){.all = outcome.findings, .accepted = outcome.accepted};
    FOR_EACH (struct finding *finding, outcome.findings) {
        finding_list *findings =
            TABLE_ENSURE(arena, &verdicts->by_path, finding->place.path, finding_list);
        verdicts->has_fatal |= finding->rule->is_fatal;
        PUSH(arena, findings, finding);
    }
    return true;
}

finding_list verdicts_on(const struct verdicts *verdicts, const char *path)
{
    const finding_list *findings = table_get(&verdicts->by_path, path);
    return findings ? *findings : (finding_list){0};
}

struct surveyor {
    struct workspace *workspace;
    struct arena *arena;
    struct environment *environment;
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
    finding_list findings = verdicts_on(&surveyor->verdicts, schema->source->path);
    FOR_EACH (struct finding *finding, findings) {
        if (finding->rule->is_fatal)
            entry->is_usable = false;
        if (finding->rule->is_fatal || schema == entry->schema)
            PUSH(surveyor->arena, &entry->reasons, finding);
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
    FOR_EACH (const struct schema *schema, imports)
        take_findings(surveyor, entry, schema);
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
    uint64_t digest = entry->is_part ? HASH_START : node_digest(source->root);
    type_list types = reachable_types(&scratch, entry->is_part ? entry->root : entry->schema->root);
    FOR_EACH (const struct type *type, types)
        if (entry->is_part || type->schema != entry->schema)
            digest = hash_number(digest, node_digest(type->json));
    arena_free(&scratch);
    return digest;
}

/* Most of the envelope's fields are enough: an event may lack some, and a shared type has few. */
static bool has_envelope(const struct entry *entry, const struct type *record)
{
    const field_list *wanted = &entry->policy->envelope->record->definition->fields;
    size_t present = 0;
    FOR_EACH (const struct field *field, *wanted)
        present += record_field(record, field->name) != NULL;
    return present > wanted->count / 2;
}

/* A record that another schema uses is no subject, unless its topic is declared. With an envelope,
 * it is an event to its consumers all the same. */
static void survey_shared(const struct surveyor *surveyor, struct entry *entry, const char *topic)
{
    const struct config *config = entry->policy->config;
    const char *path = entry->file->path;
    const struct type *root = sole_root(surveyor->arena, entry->schema);
    if (!root || root->kind != TYPE_RECORD || globs_cover(&config->shared, path) ||
        text_equal(path, config->envelope))
        return;
    if (!topic || !has_envelope(entry, root)) {
        entry->dormant_topic = topic;
        return;
    }
    entry->topic = topic;
    entry->root = root;
    PUSH(surveyor->arena, &entry->events, root);
}

/* The file's entry for the member's topic. */
static struct entry *entry_for(const struct surveyor *surveyor, struct entry *entry,
                               const struct member *member)
{
    if (entry->events.count == 0 || text_equal(entry->topic, member->topic.name))
        return entry;
    if (!entry->sibling) {
        struct entry *sibling = NEW(surveyor->arena, struct entry);
        entry->is_part = true;
        *sibling = *entry;
        sibling->events = (type_list){0};
        sibling->reasons.capacity = sibling->reasons.count;
        entry->sibling = sibling;
        PUSH(surveyor->arena, &surveyor->environment->entries, sibling);
    }
    return entry_for(surveyor, entry->sibling, member);
}

/* The events of a union are its records that nothing uses, and those that it only names. */
static void add_events(struct arena *arena, struct entry *entry, const struct member *member)
{
    const struct schema *schema = entry->schema;
    bool is_union = schema->root->kind == TYPE_UNION && !entry->is_key;
    bool is_first = entry->events.count == 0;
    const struct type *named = member->name ? table_get(&schema->by_name, member->name) : NULL;
    if (is_union && named)
        PUSH(arena, &entry->events, named);
    else if (is_union)
        entry->events = unused_records(arena, schema);
    const type_list *branches = &schema->root->branches;
    for (size_t i = 0; is_union && is_first && member->has_declared_topic && i < branches->count;
         i++)
        if (branches->items[i]->kind == TYPE_REFERENCE)
            PUSH(arena, &entry->events, branches->items[i]);
    if (entry->events.count == 0)
        PUSH(arena, &entry->events, as_topic_schema(arena, schema)->root);
}

static const struct type *root_of(struct arena *arena, const struct entry *entry)
{
    const struct type *root = entry->schema->root;
    if (entry->events.count == 1 && (entry->is_part || entry->schema->is_type_set))
        return entry->events.items[0];
    if (!entry->is_part)
        return root;
    struct type *events = NEW(arena, struct type);
    *events = *root;
    events->branches = entry->events;
    return events;
}

static bool expects_topic(const struct entry *entry)
{
    return rule_level(rule_named("topic-unknown"), entry->policy).severity != SEVERITY_OFF;
}

/* Where topics are not in use, a schema goes by its full name, or by its file's if it has several
 * events. The rule topic-unknown gives one finding for a whole run, but each file needs a reason.
 */
static void survey_topicless(struct arena *arena, struct entry *entry)
{
    if (!expects_topic(entry)) {
        const char *name = entry->document->outline.root_name;
        entry->topic = name && *name ? name : entry->file->name;
        entry->goes_by_name = true;
        return;
    }
    struct finding *reason =
        reason_new(arena, SEVERITY_WARNING, "nothing names this schema's topic",
                   "name the file `TOPIC-value.avsc`, or set \"topics\" in " CONFIG_NAME
                   "; if it only defines types for others, add it to \"shared\" there; "
                   "to list schemas by their full names, turn the rules of `topic` off there");
    reason->rule_id = "topic-unknown";
    PUSH(arena, &entry->reasons, reason);
}

/* A file's subjects give it its topics and events. Without any, it only has shared types. */
static void survey_subjects(const struct surveyor *surveyor, struct entry *entry,
                            struct topic_source by_path)
{
    struct arena *arena = surveyor->arena;
    struct version version = {surveyor->snapshot, entry->document};
    /* IDL imports from folders of events too, and only a topic tells those from mere types. */
    if ((!by_path.name && expects_topic(entry) &&
         is_library_path(entry->policy, entry->file->path)) ||
        (!by_path.is_declared && is_generated_from_idl(version.snapshot, version.document)))
        return;
    entry->has_events = events_of(arena, entry->policy, version, entry->schema).count > 0;
    member_list members = members_of(arena, surveyor->environment->side, entry->document);
    FOR_EACH (struct member *member, members) {
        if (member->is_shared)
            continue;
        struct entry *part = entry_for(surveyor, entry, member);
        part->topic = member->topic.name;
        part->is_key = member->topic.is_key;
        add_events(arena, part, member);
    }
    if (entry->events.count == 0) {
        survey_shared(surveyor, entry, by_path.is_key ? NULL : by_path.name);
        return;
    }
    for (struct entry *part = entry; part; part = part->sibling) {
        part->root = root_of(arena, part);
        if (!part->topic)
            survey_topicless(arena, part);
    }
}

/* A file that cannot be used has no subjects to tell, but its path may still name a topic. */
static void find_role(const struct surveyor *surveyor, struct entry *entry)
{
    struct topic_clues clues = {.subject = entry->file->subject,
                                .path = entry->file->path,
                                .full_name =
                                    entry->schema ? entry->document->outline.root_name : NULL};
    struct topic_source by_path = topic_find(surveyor->arena, entry->policy->config, clues);
    if (entry->schema && entry->is_usable) {
        survey_subjects(surveyor, entry, by_path);
    } else {
        entry->topic = by_path.name;
        entry->is_key = by_path.is_key;
    }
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
    for (struct entry *part = entry; part; part = part->sibling)
        if (part->events.count > 0 || !entry_is_listed(part))
            part->digest = digest_of(part);
    return true;
}

bool survey_entries(struct workspace *workspace, struct environment *environment,
                    struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct surveyor surveyor = {.workspace = workspace,
                                .arena = arena,
                                .environment = environment,
                                .snapshot = environment->side.snapshot,
                                .error = error};
    const entry_list *entries = &environment->entries;
    struct plan plan = {.snapshot = surveyor.snapshot};
    FOR_EACH (struct entry *entry, *entries)
        if (entry_is_listed(entry))
            PUSH(arena, &plan.jobs, (struct job){.document = entry->document});
    if (!verdicts_find(&surveyor.verdicts, arena, &plan,
                       (struct analysis_request){.is_wanted = keeps_from_listing}, error))
        return false;
    for (size_t i = 0, files = entries->count; i < files; i++)
        if (!survey_entry(&surveyor, entries->items[i]))
            return false;
    return true;
}
