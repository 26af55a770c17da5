/* What each file of an environment is: its schema, topic and events, and why it is not listed. */
#include "commands/docs/catalogue.h"

/* ---- Findings, by their files. */

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   struct analysis_request request, struct error *error)
{
    struct analysis analysis;
    if (!analyse(arena, plan, request, &analysis, error))
        return false;
    *verdicts = (struct verdicts){.outcome = outcome_of(arena, plan, &analysis, (finding_list){0})};
    FOR_EACH (struct finding *finding, verdicts->outcome.findings) {
        TABLE_PUSH(arena, &verdicts->by_path, finding->place.path, finding_list, finding);
        verdicts->has_fatal |= finding->rule->is_fatal;
    }
    return true;
}

finding_list verdicts_on(const struct verdicts *verdicts, const char *path)
{
    const finding_list *findings = table_get(&verdicts->by_path, path);
    return findings ? *findings : (finding_list){0};
}

finding_list verdicts_on_imports(const struct verdicts *verdicts, struct arena *arena,
                                 const struct schema *schema)
{
    struct arena scratch = {0};
    finding_list all = {0};
    schema_list imports = schema_imports(&scratch, schema);
    FOR_EACH (const struct schema *import, imports) {
        finding_list findings = verdicts_on(verdicts, import->source->path);
        APPEND(arena, &all, findings);
    }
    arena_free(&scratch);
    return all;
}

static bool keeps_from_listing(const struct rule *rule)
{
    return rule->is_fatal || text_equal(rule->id, "namespace-topic-mismatch");
}

/* Of the files that it draws on, only what makes them unusable reflects on a schema. */
static void find_reasons(struct arena *arena, const struct verdicts *verdicts, struct entry *entry)
{
    entry->reasons = verdicts_on(verdicts, entry->schema->source->path);
    entry->reasons.capacity = entry->reasons.count;
    finding_list imported = {0};
    if (verdicts->has_fatal)
        imported = verdicts_on_imports(verdicts, arena, entry->schema);
    FOR_EACH (struct finding *finding, imported)
        if (finding->rule->is_fatal)
            PUSH(arena, &entry->reasons, finding);
    entry->is_usable = true;
    FOR_EACH (const struct finding *reason, entry->reasons)
        entry->is_usable &= !reason->rule->is_fatal;
}

/* ---- Topics and events. */

/* A record that another schema uses is no subject, unless its topic is declared. With an envelope,
 * it is an event to its consumers all the same. */
static void survey_shared(struct arena *arena, struct entry *entry, const char *topic)
{
    const struct config *config = entry->policy->config;
    const char *path = entry->file->path;
    const struct type *root = sole_root(arena, entry->schema);
    if (!root || root->kind != TYPE_RECORD || globs_cover(&config->shared, path) ||
        text_equal(path, config->envelope))
        return;
    /* Most of the envelope's fields are enough: an event may lack some, and a shared type has few.
     */
    const struct envelope *envelope = entry->policy->envelope;
    if (!topic ||
        2 * envelope_count_missing(envelope, root) >= envelope->record->definition->fields.count) {
        entry->dormant_topic = topic;
        return;
    }
    entry->topic = topic;
    entry->root = root;
    PUSH(arena, &entry->events, root);
}

/* The file's entry for that topic. */
static struct entry *part_for(struct arena *arena, struct entry *entry, const char *topic)
{
    if (entry->events.count == 0 || text_equal(entry->topic, topic))
        return entry;
    if (!entry->sibling) {
        struct entry *sibling = NEW(arena, struct entry);
        entry->is_part = true;
        *sibling = *entry;
        sibling->events = (type_list){0};
        sibling->reasons.capacity = sibling->reasons.count;
        entry->sibling = sibling;
        PUSH(arena, &entry->environment->entries, sibling);
    }
    return part_for(arena, entry->sibling, topic);
}

/* The events of a union are its records that nothing uses, and those that it only names. */
static void add_member(struct arena *arena, struct entry *entry, const struct member *member)
{
    const struct schema *schema = entry->schema;
    entry->topic = member->topic.name;
    entry->is_key = member->topic.is_key;
    if (schema->root->kind == TYPE_UNION && !entry->is_key) {
        bool takes_references = entry->events.count == 0 && member->has_declared_topic;
        const struct type *named = member->name ? table_get(&schema->by_name, member->name) : NULL;
        if (named)
            PUSH(arena, &entry->events, named);
        else
            entry->events = unused_records(arena, schema);
        FOR_EACH (const struct type *branch, schema->root->branches)
            if (takes_references && branch->kind == TYPE_REFERENCE)
                PUSH(arena, &entry->events, branch);
    }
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
 * events. The rule topic-unknown gives one finding a run, but each file needs a reason. */
static void survey_topicless(struct arena *arena, struct entry *entry)
{
    if (!expects_topic(entry)) {
        const char *name = entry->document->outline.root_name;
        entry->topic = name && *name ? name : entry->file->name;
        entry->goes_by_name = true;
        return;
    }
    struct finding *reason =
        add_reason(arena, &entry->reasons, SEVERITY_WARNING, "nothing names this schema's topic",
                   "name the file `TOPIC-value.avsc`, or set \"topics\" in " CONFIG_NAME
                   "; if it only defines types for others, add it to \"shared\" there; "
                   "to list schemas by their full names, turn the rules of `topic` off there");
    reason->rule_id = "topic-unknown";
}

/* A file's subjects give it its topics and events. Without any, it only has shared types. */
static void survey_subjects(struct arena *arena, struct entry *entry, struct topic_source by_path)
{
    const struct side *side = &entry->environment->side;
    struct version version = {side->state.snapshot, entry->document};
    /* IDL imports from folders of events too, and only a topic tells those from mere types. */
    if ((!by_path.name && expects_topic(entry) &&
         is_library_path(entry->policy, entry->file->path)) ||
        (!by_path.is_declared && is_generated_from_idl(version.snapshot, version.document)))
        return;
    entry->has_events = events_of(arena, entry->policy, version, entry->schema).count > 0;
    member_list members = members_of(arena, side->state, entry->document);
    FOR_EACH (const struct member *member, members)
        if (!member->is_shared)
            add_member(arena, part_for(arena, entry, member->topic.name), member);
    if (entry->events.count == 0) {
        survey_shared(arena, entry, by_path.is_key ? NULL : by_path.name);
        return;
    }
    for (struct entry *part = entry; part; part = part->sibling) {
        part->root = root_of(arena, part);
        if (!part->topic)
            survey_topicless(arena, part);
    }
}

/* A file that cannot be used has no subjects to tell, but its path may still name a topic. One that
 * `check` would not read, such as a schema named *.json, gets none. */
static void find_role(struct arena *arena, struct entry *entry)
{
    if (!entry_is_listed(entry) && entry->reasons.items[0]->severity == SEVERITY_NOTE)
        return;
    const char *name = entry->document ? entry->document->outline.root_name : NULL;
    struct topic_clues clues = {
        .subject = entry->file->subject, .path = entry->file->path, .full_name = name};
    struct topic_source by_path = topic_find(arena, entry->policy->config, clues);
    if (entry->document && entry->is_usable) {
        survey_subjects(arena, entry, by_path);
    } else {
        entry->topic = by_path.name;
        entry->is_key = by_path.is_key;
    }
}

/* ---- The whole. */

type_list entry_types(struct arena *arena, const struct entry *entry)
{
    return reachable_types(arena, entry->is_part ? entry->root : entry->schema->root);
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
    type_list types = entry_types(&scratch, entry);
    FOR_EACH (const struct type *type, types)
        if (entry->is_part || type->schema != entry->schema)
            digest = hash_number(digest, node_digest(type->json));
    arena_free(&scratch);
    return digest;
}

bool survey_entries(struct environment *environment, struct error *error)
{
    struct arena *arena = environment->arena;
    struct plan plan = {.snapshot = environment->side.state.snapshot};
    entry_list files = environment->entries; /* without the further parts that some will get */
    FOR_EACH (const struct entry *entry, files)
        if (entry->document)
            PUSH(arena, &plan.jobs, (struct job){.document = entry->document});
    struct verdicts verdicts;
    if (!verdicts_find(&verdicts, arena, &plan,
                       (struct analysis_request){.is_wanted = keeps_from_listing}, error))
        return false;
    FOR_EACH (struct entry *entry, files) {
        if (entry->document) {
            entry->schema = version_load(arena, (struct version){plan.snapshot, entry->document});
            find_reasons(arena, &verdicts, entry);
        }
        find_role(arena, entry);
    }
    /* A file of shared types is compared through its users, and needs no digest of its own. */
    FOR_EACH (struct entry *entry, environment->entries)
        if (entry->events.count > 0 || !entry_is_listed(entry))
            entry->digest = digest_of(entry);
    return true;
}
