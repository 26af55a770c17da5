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

static struct undefined search_for(struct examiner *examiner, const struct type *reference,
                                   bool may_guess)
{
    const struct snapshot *snapshot = examiner->plan->snapshot;
    struct arena *arena = examiner->reporter.scratch;
    const char *name = reference->name.full;
    const struct document *user = snapshot_find(snapshot, reference->schema->source->path);
    /* A released version may be at a path that is gone. */
    const struct document *definer = user ? nearest_definer(snapshot, user, name) : NULL;
    const struct document *broken = may_guess ? snapshot_broken_definer(snapshot, name) : NULL;
    struct undefined undefined = {reference, may_guess ? snapshot_suggest(snapshot, name) : NULL,
                                  .broken_file = broken ? broken->name : NULL};
    if (definer && *user->path == '/')
        undefined.unimported = path_relative(arena, path_folder(arena, user->path), definer->path);
    return undefined;
}

/* A missing or broken import is reported itself, and explains the names that it would define. */
static void examine_names(struct examiner *examiner, const struct schema *schema)
{
    size_t count = has_broken_import(schema) ? 0 : schema->foreign.count;
    for (size_t i = 0; i < count; i++) {
        if (schema->foreign.items[i]->target)
            continue;
        bool may_guess = i < MOST_SUGGESTIONS && !examiner->reporter.is_unread;
        struct undefined undefined = search_for(examiner, schema->foreign.items[i], may_guess);
        RUN_RULES(examiner, on_undefined, &undefined);
    }
}

/* Past a syntax error the parser only guesses, so the other rules are not run on its result. */
void examine_text(struct examiner *examiner, const struct schema *schema)
{
    FOR_EACH (const struct problem *problem, schema->source->problems) {
        /* IDL is no JSON, so a mistake in its syntax is one in the schema. */
        bool is_in_idl = problem->kind == PROBLEM_JSON && schema->source->language == LANGUAGE_IDL;
        enum problem_kind kind = is_in_idl ? PROBLEM_SCHEMA : problem->kind;
        if (problem->kind == PROBLEM_JSON || !schema->source->is_invalid)
            RUN_RULES(examiner, on_problem[kind], schema, problem);
    }
    if (schema->source->is_invalid)
        return;
    examine_names(examiner, schema);
    RUN_RULES(examiner, on_schema, schema);
    FOR_EACH (const struct type *type, schema->spelled_out)
        RUN_RULES(examiner, on_type, type);
    FOR_EACH (const struct field *field, schema->fields) {
        struct default_verdict verdict = default_judge(field, field->default_json);
        if (verdict.flaw != DEFAULT_FINE)
            RUN_RULES(examiner, on_default[verdict.flaw], &verdict);
        RUN_RULES(examiner, on_field, field);
    }
}

/* Lists a file that a schema takes types from, unless it is NULL or is examined anyway. */
static void add_import(struct examiner *examiner, schema_list *list, const struct schema *other)
{
    if (other && table_add(examiner->arena, &examiner->examined, other->source->path))
        PUSH(examiner->reporter.scratch, list, other);
}

/* A schema is unusable if a file that defines one of its types is unusable. */
static void examine_imports(struct examiner *examiner)
{
    schema_list files = {0};
    PUSH(examiner->reporter.scratch, &files, examiner->schema);
    FOR_EACH (const struct schema *file, files) {
        FOR_EACH (const struct type *reference, file->foreign)
            add_import(examiner, &files, reference->target ? reference->target->schema : NULL);
        FOR_EACH (struct import import, file->imports)
            add_import(examiner, &files, import.schema);
        if (file == examiner->schema)
            continue;
        size_t start = finding_count(examiner);
        examine_text(examiner, file);
        keep_only(examiner, start, is_fatal);
        lower_imported_faults(examiner, start, file->source->path);
    }
}

/* One finding speaks for all such schemas, so it takes the policy of the first that wants it. */
static void count_unknown_topic(struct examiner *examiner, const struct event *event)
{
    const struct rule *rule = rule_named("topic-unknown");
    enum severity severity = examiner->levels[rule_index(rule)].severity;
    if (event->topic || severity == SEVERITY_OFF)
        return;
    const version_list *olds = &examiner->job->olds;
    examiner->topicless.is_news |=
        !examiner->plan->released || olds->count == 0 ||
        document_topic(examiner->reporter.scratch, olds->items[0].document, NULL).name;
    if (examiner->topicless.count++ == 0 ||
        severity > rule_level(rule, examiner->topicless_policy).severity) {
        struct focus focus = about_namespace(&examiner->reporter, event->type);
        examiner->topicless.first = place_in(examiner->arena, focus.schema->source, focus.at->span);
        examiner->topicless_policy = examiner->reporter.policy;
    }
}

static void name_user(struct examiner *examiner, finding_list found)
{
    const struct document *user = examiner->job->document;
    FOR_EACH (struct finding *finding, found)
        if (!text_equal(finding->place.path, user->path))
            PUSH(examiner->arena, &finding->used_by, user->name);
}

static bool is_change(const struct plan *plan)
{
    return plan->baseline || plan->released;
}

static void examine_design(struct examiner *examiner)
{
    struct design design = {.arena = examiner->reporter.scratch,
                            .schema = examiner->schema,
                            .events = examiner->events,
                            .is_change = is_change(examiner->plan),
                            .old = examiner->nearest,
                            .has_event_type_rule = is_reported(examiner, "event-type-no-default")};
    /* An enum that moves into another file is new there, but has been released. */
    const struct snapshot *released = design.old ? NULL : examiner->plan->released;
    FOR_EACH (const struct type *type, design.schema->named)
        if (released && type->kind == TYPE_ENUM &&
            nearest_definer(released, examiner->job->document, type->name.full))
            table_add_pair(design.arena, &design.released, type, NULL);
    RUN_RULES(examiner, on_design, &design);
}

/* A file that has taken its types from others lists the changes to each of those. */
static void list_changes(struct examiner *examiner, struct changelog *log)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct job *job = examiner->job;
    /* A shared type that a change only passes through has no changes but those of its users. */
    if (job->kind == JOB_BYSTANDER && !examiner->has_own_topic &&
        snapshot_is_used(examiner->plan->snapshot, job->document))
        return;
    const char *topic = examiner->has_own_topic ? examiner->topic.name : NULL;
    if (!examiner->nearest || !job_link(job, 0).roots.new_name) {
        changelog_add(log, examiner->nearest, examiner->schema, topic);
        return;
    }
    struct table listed = {0};
    for (size_t i = 0; i < job->olds.count; i++) {
        struct roots roots = job_link(job, i).roots;
        if (!roots.new_name || !table_add(scratch, &listed, roots.new_name))
            continue;
        changelog_add(log, schema_part(scratch, old_schema_at(examiner, i), roots.old_name),
                      schema_part(scratch, examiner->schema, roots.new_name), topic);
    }
}

/* A change to a shared type can spoil a file whose text is the same as before. All else that is
 * wrong with such a file is not this change's business. */
static bool is_new_error(const struct finding *finding)
{
    return finding->severity == SEVERITY_ERROR;
}

/* The faults of the file itself, and of those that it takes types from. */
static void examine_faults(struct examiner *examiner)
{
    bool is_parsed = !examiner->schema->source->is_invalid;
    size_t start = finding_count(examiner);
    examine_text(examiner, examiner->schema);
    size_t first_of_events = finding_count(examiner);
    if (is_parsed)
        examine_events(examiner, examiner->events, job_is_new(examiner->job));
    name_user(examiner, findings_since(examiner, first_of_events));
    lower_released_faults(examiner, start);
    if (is_parsed)
        examine_imports(examiner);
    if (examiner->job->kind == JOB_BYSTANDER)
        keep_only(examiner, start, is_new_error);
    finding_list found = findings_since(examiner, start);
    examiner->is_usable = true;
    FOR_EACH (const struct finding *finding, found)
        examiner->is_usable &= !is_fatal(finding) || finding->is_inherited;
}

/* What sets a writer's schema beside its other versions. */
static void examine_evolution(struct examiner *examiner)
{
    const struct job *job = examiner->job;
    size_t start = finding_count(examiner);
    examine_changes(examiner);
    if (examiner->has_failed)
        return;
    examine_endings(examiner);
    examine_clashes(examiner);
    /* With no old version that can be read, nothing is known to be new. */
    bool knows_news = job_is_new(job) || examiner->nearest;
    if (job->kind == JOB_TOUCHED && examiner->events.count > 0)
        count_unknown_topic(examiner, &examiner->events.items[0]);
    if (job->kind == JOB_TOUCHED && examiner->plan->released)
        note_changed_copies(examiner);
    if (job->kind == JOB_TOUCHED && knows_news)
        examine_design(examiner);
    if (examiner->events.count > 0)
        name_user(examiner, findings_since(examiner, start));
    struct changelog *log = examiner->request.changes;
    if (log && knows_news && is_change(examiner->plan))
        list_changes(examiner, log);
}

void examine_job(struct examiner *examiner)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct job *job = examiner->job;
    struct version version = {examiner->plan->snapshot, job->document};
    examiner->schema = examiner->first_old = examiner->nearest = NULL;
    if (job->kind == JOB_DELETED) {
        examine_endings(examiner);
        return;
    }
    examiner->schema = version_load(scratch, version);
    examiner->events = events_of(scratch, job->document->policy, version, examiner->schema);
    examiner->reporter.in_event = examiner->events.count > 0;
    examiner->has_own_topic |= examiner->events.count > 0;
    examine_faults(examiner);
    if (examiner->schema->source->is_invalid)
        return;
    if (is_reader(job->document))
        examine_reader(examiner);
    else
        examine_evolution(examiner);
}
