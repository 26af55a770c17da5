/* The rules on one file. */
#include "check/examiner.h"

#include "os/path.h"

enum {
    MOST_SUGGESTIONS = 50
};

static bool is_fatal(const struct finding *finding)
{
    return finding->rule->is_fatal;
}

static const char *unimported_definer(const struct examiner *examiner, const struct type *reference)
{
    const struct snapshot *snapshot = examiner->plan->snapshot;
    struct arena *arena = examiner->reporter.scratch;
    const struct document *user = snapshot_find(snapshot, reference->schema->source->path);
    /* A released version may be at a path that is gone. */
    const struct document *definer =
        user ? nearest_definer(snapshot, user, reference->name.full) : NULL;
    return definer && *user->path == '/'
               ? path_relative(arena, path_folder(arena, user->path), definer->path)
               : NULL;
}

/* A missing or broken import is reported itself, and explains the names that it would define. */
static void examine_names(struct examiner *examiner, const struct schema *schema)
{
    const struct snapshot *snapshot = examiner->plan->snapshot;
    if (has_broken_import(schema))
        return;
    for (size_t i = 0; i < schema->foreign.count; i++) {
        const struct type *reference = schema->foreign.items[i];
        if (reference->target)
            continue;
        const struct document *broken =
            i < MOST_SUGGESTIONS ? snapshot_broken_definer(snapshot, reference->name.full) : NULL;
        struct undefined undefined = {
            reference,
            i < MOST_SUGGESTIONS ? snapshot_suggest(snapshot, reference->name.full) : NULL,
            broken ? broken->name : NULL, unimported_definer(examiner, reference)};
        RUN_RULES(examiner, on_undefined, &undefined);
    }
}

static void examine_field(struct examiner *examiner, const struct field *field)
{
    if (field->default_json) {
        struct default_verdict verdict = default_judge(field, field->default_json);
        RUN_RULES(examiner, on_default, field, verdict);
    }
    RUN_RULES(examiner, on_field, field);
}

static void examine_content(struct examiner *examiner, const struct schema *schema)
{
    const problem_list *problems = &schema->source->problems;
    FOR_EACH (struct problem *problem, *problems)
        RUN_RULES(examiner, on_problem, schema, problem);
    RUN_RULES(examiner, on_schema, schema);
    FOR_EACH (const struct type *type, schema->spelled_out)
        RUN_RULES(examiner, on_type, type);
    FOR_EACH (const struct field *field, schema->fields)
        examine_field(examiner, field);
}

/* Past a syntax error the parser only guesses, so the other rules are not run on its result. */
void examine_text(struct examiner *examiner, const struct schema *schema)
{
    const struct source *source = schema->source;
    for (size_t i = 0; source->is_invalid && i < source->problems.count; i++)
        if (source->problems.items[i]->kind == PROBLEM_JSON)
            RUN_RULES(examiner, on_problem, schema, source->problems.items[i]);
    if (source->is_invalid)
        return;
    examine_names(examiner, schema);
    examine_content(examiner, schema);
}

/* Counts through the names that the schema uses, and then through its imports. May be NULL. */
static const struct schema *dependency_at(const struct schema *schema, size_t index)
{
    if (index >= schema->foreign.count)
        return schema->imports.items[index - schema->foreign.count].schema;
    const struct type *target = schema->foreign.items[index]->target;
    return target ? target->schema : NULL;
}

/* A schema is unusable if a file that defines one of its types is unusable. */
static bool examine_imports(struct examiner *examiner, const struct schema *schema)
{
    schema_list pending = {0};
    for (;; schema = pending.items[--pending.count]) {
        for (size_t i = 0; i < schema->foreign.count + schema->imports.count; i++) {
            const struct schema *other = dependency_at(schema, i);
            if (!other ||
                !table_add(examiner->reporter.arena, &examiner->examined, other->source->path))
                continue;
            size_t start = finding_count(examiner);
            examine_text(examiner, other);
            keep_only(examiner, start, is_fatal);
            if (!lower_imported_faults(examiner, start, other->source->path))
                return false;
            PUSH(examiner->reporter.scratch, &pending, other);
        }
        if (pending.count == 0)
            return true;
    }
}

static bool is_reported(const struct examiner *examiner, const char *rule)
{
    struct level level = examiner->levels[rule_index(rule_named(rule))];
    return level.severity != SEVERITY_OFF && level.is_selected;
}

/* The shared types that the other events use; NULL if this one will not be given any. */
static const struct envelope_usage *envelope_usage_for(struct examiner *examiner,
                                                       const struct type *event)
{
    const struct policy *policy = examiner->reporter.policy;
    if (envelope_is_met(policy->envelope, event) ||
        !is_reported(examiner, "envelope-field-missing"))
        return NULL;
    void **slot =
        table_slot_pair(examiner->arena, &examiner->envelope_usages, policy->config, NULL);
    if (!*slot)
        *slot = (void *)envelope_usage_in(examiner->arena, examiner->plan->snapshot, policy);
    return *slot;
}

/* The first call works out the topic of every document. */
static string_list siblings_of(struct examiner *examiner, const struct event *event)
{
    if (!examiner->knows_families)
        examiner->families = topic_families(examiner->arena, examiner->plan->snapshot);
    examiner->knows_families = true;
    return topic_siblings(examiner->reporter.scratch, &examiner->families, event->bases.items[0]);
}

/* Such a file is more likely a new shared type that nothing uses yet than an event. */
static bool may_be_no_event(const struct examiner *examiner, const struct event *event)
{
    const field_list *wanted = &examiner->reporter.envelope->record->definition->fields;
    for (size_t i = 0; event->type->kind == TYPE_RECORD && i < wanted->count; i++)
        if (record_field(event->type, wanted->items[i]->name))
            return false;
    return (!event->topic || examiner->topic.is_by_namespace) && event->type->kind == TYPE_RECORD;
}

void examine_events(struct examiner *examiner, event_list events, bool is_new)
{
    FOR_EACH (struct event event, events) {
        size_t start = finding_count(examiner);
        event.is_new = is_new;
        event.envelope_usage = envelope_usage_for(examiner, event.type);
        if (is_named_after_event_type(&event))
            event.siblings = siblings_of(examiner, &event);
        RUN_RULES(examiner, on_event, &event);
        for (size_t j = start; j < finding_count(examiner) && may_be_no_event(examiner, &event);
             j++) {
            struct finding *finding = examiner->reporter.list->items[j];
            finding->may_be_no_event = finding->rule->group == GROUP_ENVELOPE;
            finding->fix.count *= !finding->may_be_no_event;
        }
    }
}

/* One finding speaks for all such schemas, so it takes the policy of the first that wants it. */
static void count_unknown_topic(struct examiner *examiner, const struct event *event)
{
    size_t rule = rule_index(rule_named("topic-unknown"));
    if (event->topic || examiner->levels[rule].severity == SEVERITY_OFF)
        return;
    const struct job *job = examiner->job;
    examiner->topicless.is_news |=
        !examiner->plan->released || job->olds.count == 0 ||
        document_topic(examiner->reporter.scratch, job->olds.items[0].document, NULL).name;
    if (examiner->topicless.count++ == 0 ||
        examiner->levels[rule].severity >
            rule_level(rules[rule], examiner->topicless_policy).severity) {
        struct focus focus = about_namespace(&examiner->reporter, event->type);
        examiner->topicless.first =
            place_in(examiner->reporter.arena, focus.schema->source, focus.at->span);
        examiner->topicless_policy = examiner->reporter.policy;
    }
}

static void name_user(struct examiner *examiner, size_t start, const struct document *user)
{
    for (size_t i = start; i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        if (!text_equal(finding->place.path, user->path))
            PUSH(examiner->arena, &finding->used_by, user->name);
    }
}

static bool is_change(const struct plan *plan)
{
    return plan->baseline || plan->released;
}

static void examine_design(struct examiner *examiner, const struct job *job,
                           const struct schema *schema, const event_list *events,
                           const struct schema *nearest)
{
    /* A bystander adds nothing, and with no readable old version nothing is known to be new. */
    if (job->kind == JOB_BYSTANDER || (!job_is_new(job) && !nearest))
        return;
    const struct snapshot *released = examiner->plan->released;
    struct design design = {.arena = examiner->reporter.scratch,
                            .schema = schema,
                            .is_change = is_change(examiner->plan),
                            .old = nearest,
                            .has_event_type_rule = is_reported(examiner, "event-type-no-default")};
    FOR_EACH_AT (const struct event *event, *events)
        PUSH(design.arena, &design.events, event->type);
    /* An enum that moves into another file is new there, but has been released. */
    for (size_t i = 0; released && !nearest && i < schema->named.count; i++)
        if (schema->named.items[i]->kind == TYPE_ENUM &&
            nearest_definer(released, job->document, schema->named.items[i]->name.full))
            table_add_pair(design.arena, &design.released, schema->named.items[i], NULL);
    RUN_RULES(examiner, on_design, &design);
}

/* A file that has taken its types from others lists the changes to each of those. */
static bool list_changes(struct examiner *examiner, const struct job *job,
                         const struct schema *schema, const struct schema *nearest)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct changelog *log = examiner->request.changes;
    /* A shared type that a change only passes through has no changes but those of its users. */
    if (!log || !is_change(examiner->plan) || (!job_is_new(job) && !nearest) ||
        (job->kind == JOB_BYSTANDER && !examiner->has_own_topic &&
         snapshot_is_used(examiner->plan->snapshot, job->document)))
        return true;
    const char *topic = examiner->has_own_topic ? examiner->topic.name : NULL;
    if (!nearest || !job_link(job, 0).roots.new_name) {
        changelog_add(log, nearest, schema, topic);
        return true;
    }
    struct table listed = {0};
    for (size_t i = 0; i < job->olds.count; i++) {
        struct roots roots = job_link(job, i).roots;
        if (!roots.new_name || !table_add(scratch, &listed, roots.new_name))
            continue;
        const struct schema *old = load_old(scratch, job, i, examiner->error);
        if (!old)
            return false;
        changelog_add(log, schema_part(scratch, old, roots.old_name),
                      schema_part(scratch, schema, roots.new_name), topic);
    }
    return true;
}

/* A change to a shared type can spoil a file whose text is the same as before. All else that is
 * wrong with such a file is not this change's business. */
static bool is_new_error(const struct finding *finding)
{
    return finding->severity == SEVERITY_ERROR;
}

/* The faults of the file itself, and of those that it takes types from. */
static bool examine_faults(struct examiner *examiner, const struct job *job,
                           const struct schema *schema, const event_list *events)
{
    size_t start = finding_count(examiner);
    examiner->reporter.in_event = false;
    examine_text(examiner, schema);
    size_t first_of_events = finding_count(examiner);
    examiner->reporter.in_event = events->count > 0;
    if (!schema->source->is_invalid)
        examine_events(examiner, *events, job_is_new(job));
    name_user(examiner, first_of_events, job->document);
    examiner->reporter.in_event = false;
    if (!lower_released_faults(examiner, start, job, events) ||
        (!schema->source->is_invalid && !examine_imports(examiner, schema)))
        return false;
    if (job->kind == JOB_BYSTANDER)
        keep_only(examiner, start, is_new_error);
    examiner->is_usable = true;
    for (size_t i = start; i < finding_count(examiner); i++)
        examiner->is_usable &= !is_fatal(examiner->reporter.list->items[i]) ||
                               examiner->reporter.list->items[i]->is_inherited;
    return true;
}

bool examine_job(struct examiner *examiner, const struct job *job)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct version version = {examiner->plan->snapshot, job->document};
    const struct schema *schema = version_load(scratch, version, examiner->error);
    if (!schema)
        return false;
    event_list events = events_of(scratch, job->document->policy, version, schema);
    examiner->has_own_topic |= events.count > 0;
    if (!examine_faults(examiner, job, schema, &events))
        return false;
    if (schema->source->is_invalid)
        return true;
    if (is_reader(job->document))
        return examine_reader(examiner, job, schema);

    const struct schema *nearest = NULL;
    size_t start = finding_count(examiner);
    examiner->reporter.in_event = events.count > 0;
    if (!examine_changes(examiner, job, schema, &nearest) ||
        !examine_endings(examiner, job, schema) || !examine_clashes(examiner, job, schema, nearest))
        return false;
    if (job->kind == JOB_TOUCHED && events.count > 0)
        count_unknown_topic(examiner, &events.items[0]);
    if (job->kind == JOB_TOUCHED && examiner->plan->released)
        note_changed_copies(examiner, job, schema, nearest);
    examine_design(examiner, job, schema, &events, nearest);
    if (events.count > 0)
        name_user(examiner, start, job->document);
    return list_changes(examiner, job, schema, nearest);
}
