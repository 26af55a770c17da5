/* The rules on one file. */
#include "check/examiner.h"

#include "os/path.h"

enum {
    MOST_SUGGESTIONS = 50
};

void keep_only(struct examiner *examiner, size_t start, bool (*keeps)(const struct finding *))
{
    finding_list *list = examiner->reporter.list;
    size_t kept = start;
    for (size_t i = start; i < list->count; i++)
        if (keeps(list->items[i]))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool is_fatal(const struct finding *finding)
{
    return finding->rule->is_fatal;
}

static bool is_news(const struct finding *finding)
{
    return !finding->is_inherited;
}

static bool is_new_fault(const struct finding *finding)
{
    return !finding->is_inherited && finding->severity == SEVERITY_ERROR;
}

static const char *unimported_definer(const struct examiner *examiner, const struct type *reference)
{
    const struct snapshot *snapshot = examiner->plan->snapshot;
    struct arena *arena = examiner->reporter.scratch;
    const struct document *user = snapshot_find(snapshot, reference->schema->source->path);
    const struct document *definer = nearest_definer(snapshot, user, reference->name.full);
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

void examine_content(struct examiner *examiner, const struct schema *schema)
{
    const problem_list *problems = &schema->source->problems;
    for (size_t i = 0; i < problems->count; i++)
        RUN_RULES(examiner, on_problem, schema, problems->items[i]);
    RUN_RULES(examiner, on_schema, schema);
    for (size_t i = 0; i < schema->spelled_out.count; i++)
        RUN_RULES(examiner, on_type, schema->spelled_out.items[i]);
    for (size_t i = 0; i < schema->fields.count; i++)
        examine_field(examiner, schema->fields.items[i]);
}

/* Past a syntax error the parser only guesses, so the other rules are not run on its result. */
static void examine_text(struct examiner *examiner, const struct schema *schema)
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
static void examine_imports(struct examiner *examiner, const struct schema *schema)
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
            PUSH(examiner->reporter.scratch, &pending, other);
        }
        if (pending.count == 0)
            return;
    }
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
    return !event->topic && event->type->kind == TYPE_RECORD;
}

void examine_events(struct examiner *examiner, event_list events, bool is_new)
{
    for (size_t i = 0; i < events.count; i++) {
        struct event event = events.items[i];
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
    if (examiner->topicless.count++ == 0 ||
        examiner->levels[rule].severity >
            rule_level(rules[rule], examiner->topicless_policy).severity) {
        struct focus focus = about_namespace(&examiner->reporter, event->type);
        examiner->topicless.first =
            place_in(examiner->reporter.arena, focus.schema->source, focus.at->span);
        examiner->topicless_policy = examiner->reporter.policy;
    }
}

static bool is_new_default_error(const struct finding *finding)
{
    return !is_fatal(finding) && is_new_fault(finding);
}

/* A change to a shared type can spoil a default in a file whose text is the same as before. */
static void examine_spoiled_defaults(struct examiner *examiner, const struct schema *schema,
                                     const struct schema *old_schema)
{
    size_t start = finding_count(examiner);
    for (size_t i = 0; i < schema->fields.count && i < old_schema->fields.count; i++) {
        const struct field *field = schema->fields.items[i];
        const struct field *before = old_schema->fields.items[i];
        struct default_verdict verdict = default_judge(field, field->default_json);
        if (verdict.flaw != default_judge(before, before->default_json).flaw)
            RUN_RULES(examiner, on_default, field, verdict);
    }
    keep_only(examiner, start, is_new_default_error);
}

static void name_user(struct examiner *examiner, size_t start, const struct document *user)
{
    for (size_t i = start; i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        if (!text_equal(finding->place.path, user->path))
            PUSH(examiner->arena, &finding->used_by, user->name);
    }
}

/* `start` is where the findings about the schema's own text begin. */
static bool examine_versions(struct examiner *examiner, const struct job *job,
                             const struct schema *schema, event_list events, size_t start)
{
    const struct schema *nearest = NULL;
    if (!examine_changes(examiner, job, schema, &nearest) ||
        !examine_clashes(examiner, job, schema, nearest))
        return false;
    if (job->kind == JOB_BYSTANDER && nearest)
        examine_spoiled_defaults(examiner, schema, nearest);

    size_t first_of_events = finding_count(examiner);
    examine_events(examiner, events, job_is_new(job));
    if (examiner->plan->is_adopting && nearest)
        mark_inherited(examiner, start, events, job->olds.items[0], nearest);
    if (job->kind == JOB_BYSTANDER) {
        keep_only(examiner, first_of_events, is_new_fault);
        keep_only(examiner, start, is_news);
    } else if (events.count > 0) {
        count_unknown_topic(examiner, &events.items[0]);
    }
    if (examiner->plan->is_adopting && job->kind == JOB_TOUCHED)
        note_changed_copies(examiner, job, schema, nearest);
    examine_design(examiner, job, schema, &events, nearest);
    list_changes(examiner, job, schema, nearest);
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
    examiner->reporter.in_event = false;

    size_t start = finding_count(examiner);
    examine_text(examiner, schema);
    if (job->kind == JOB_BYSTANDER)
        keep_only(examiner, start, is_fatal);
    if (schema->source->is_invalid)
        return true;
    examine_imports(examiner, schema);

    size_t first_of_changes = finding_count(examiner);
    examiner->reporter.in_event = events.count > 0;
    if (!examine_versions(examiner, job, schema, events, start))
        return false;
    if (events.count > 0)
        name_user(examiner, first_of_changes, job->document);
    return true;
}
