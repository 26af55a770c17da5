/* The rules on one file. */
#include "engine/examiner.h"

#include "base/text.h"
#include "schema/default.h"

enum {
    MOST_SUGGESTIONS = 50
};

static size_t finding_count(const struct examiner *examiner)
{
    return examiner->reporter.list->count;
}

/* Keeps, of the findings from `start` on, those that pass the test. */
static void keep_only(struct examiner *examiner, size_t start,
                      bool (*keeps)(const struct finding *))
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

static bool is_new_fault(const struct finding *finding)
{
    return !finding->is_inherited && finding->rule->severity == SEVERITY_ERROR;
}

static void examine_names(struct examiner *examiner, const struct schema *schema)
{
    const struct file_set *set = examiner->plan->files;
    for (size_t i = 0; i < schema->foreign.count; i++) {
        const struct type *reference = schema->foreign.items[i];
        if (reference->target)
            continue;
        struct undefined undefined = {
            reference, i < MOST_SUGGESTIONS ? file_set_suggest(set, reference->name.full) : NULL,
            set->broken_file ? set->broken_file->name : NULL};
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

/* Broken JSON was read by guesswork, so nothing is said of what it seems to hold. */
static void examine_text(struct examiner *examiner, const struct schema *schema)
{
    const struct source *source = schema->source;
    for (size_t i = 0; i < source->problems.count; i++)
        if (!source->is_invalid || source->problems.items[i]->kind == PROBLEM_JSON)
            RUN_RULES(examiner, on_problem, schema, source->problems.items[i]);
    if (source->is_invalid)
        return;
    examine_names(examiner, schema);
    for (size_t i = 0; i < schema->spelled_out.count; i++)
        RUN_RULES(examiner, on_type, schema->spelled_out.items[i]);
    for (size_t i = 0; i < schema->fields.count; i++)
        examine_field(examiner, schema->fields.items[i]);
}

/* A schema is unusable if a file that it draws on is. */
static void examine_imports(struct examiner *examiner, const struct schema *schema)
{
    schema_list pending = {0};
    for (;; schema = pending.items[--pending.count]) {
        for (size_t i = 0; i < schema->foreign.count; i++) {
            const struct type *target = schema->foreign.items[i]->target;
            if (!target || !table_add(examiner->reporter.arena, &examiner->vetted,
                                      target->schema->source->path))
                continue;
            size_t start = finding_count(examiner);
            examine_text(examiner, target->schema);
            keep_only(examiner, start, is_fatal);
            PUSH(examiner->reporter.scratch, &pending, target->schema);
        }
        if (pending.count == 0)
            return;
    }
}

/* The first call works out the topic of every file in the set. */
static string_list siblings_of(struct examiner *examiner, const struct event *event)
{
    if (!examiner->knows_families)
        examiner->families = topic_families(examiner->settings, examiner->plan->files);
    examiner->knows_families = true;
    return topic_siblings(examiner->reporter.scratch, &examiner->families, event->bases.items[0]);
}

static void run_event_rules(struct examiner *examiner, const event_list *events, bool is_new)
{
    for (size_t i = 0; i < events->count; i++) {
        struct event event = events->items[i];
        event.is_new = is_new;
        if (is_named_after_event_type(&event))
            event.siblings = siblings_of(examiner, &event);
        RUN_RULES(examiner, on_event, &event);
    }
}

/* Marks the findings from `start` on that the old version has too. */
static bool mark_inherited(struct examiner *examiner, size_t start, struct version old,
                           const struct schema *old_schema)
{
    struct reporter present = examiner->reporter;
    event_list events;
    if (!events_of(examiner->settings, present.scratch, old, old_schema, &events, examiner->error))
        return false;
    finding_list past = {0};
    examiner->reporter.arena = present.scratch;
    examiner->reporter.list = &past;
    run_event_rules(examiner, &events, false);
    examiner->reporter = present;

    struct table old_faults = {0};
    for (size_t i = 0; i < past.count; i++)
        table_add(present.scratch, &old_faults,
                  fingerprint_text(present.scratch, past.items[i]->fault));
    for (size_t i = start; i < present.list->count; i++) {
        struct finding *finding = present.list->items[i];
        finding->is_inherited =
            table_get(&old_faults, fingerprint_text(present.scratch, finding->fault)) != NULL;
    }
    return true;
}

static void count_unknown_topic(struct examiner *examiner, const struct event *event)
{
    if (event->topic || examiner->run.without_topic++ > 0)
        return;
    struct focus focus = about_namespace(&examiner->reporter, event->type);
    examiner->run.first_without_topic =
        place_in(examiner->reporter.arena, focus.schema->source, focus.at->span);
}

/* For an old version that is not the one that the summary leads a reader to expect. */
static void name_old_version(struct examiner *examiner, size_t start, const struct file *old)
{
    struct arena *arena = examiner->reporter.arena;
    for (size_t i = start; i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        if (finding->related.count == 0)
            PUSH(arena, &finding->notes, arena_printf(arena, "compared with %s", old->name));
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

static bool examine_versions(struct examiner *examiner, const struct job *job,
                             const struct schema *schema, const event_list *events)
{
    const struct schema *nearest = NULL;
    for (size_t i = 0; i < job->olds.count; i++) {
        struct version old = job->olds.items[i];
        size_t first = finding_count(examiner);
        if (!examine_change(examiner, schema, old, i == 0 ? &nearest : NULL))
            return false;
        bool has_moved = !text_equal(old.file->path, job->file->path) &&
                         !text_equal(old.file->name, job->file->name);
        if (i > 0 || (examiner->plan->is_adopting && has_moved))
            name_old_version(examiner, first, old.file);
    }
    if (job->is_bystander && nearest)
        examine_spoiled_defaults(examiner, schema, nearest);

    size_t start = finding_count(examiner);
    run_event_rules(examiner, events, job->olds.count == 0);
    if (examiner->plan->is_adopting && nearest && finding_count(examiner) > start &&
        !mark_inherited(examiner, start, job->olds.items[0], nearest))
        return false;
    if (job->is_bystander)
        keep_only(examiner, start, is_new_fault);
    else if (events->count > 0)
        count_unknown_topic(examiner, &events->items[0]);
    return true;
}

static void name_user(struct examiner *examiner, size_t start, const struct file *file)
{
    for (size_t i = start; i < finding_count(examiner); i++) {
        struct finding *finding = examiner->reporter.list->items[i];
        if (!text_equal(finding->place.path, file->path))
            PUSH(examiner->reporter.arena, &finding->used_by, file->name);
    }
}

bool examine_job(struct examiner *examiner, const struct job *job)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct version version = {examiner->plan->files, job->file};
    const struct schema *schema = file_set_load(version.set, scratch, job->file, examiner->error);
    if (!schema)
        return false;
    size_t start = finding_count(examiner);
    examine_text(examiner, schema);
    if (job->is_bystander)
        keep_only(examiner, start, is_fatal);
    if (schema->source->is_invalid)
        return true;
    examine_imports(examiner, schema);

    event_list events;
    if (!events_of(examiner->settings, scratch, version, schema, &events, examiner->error))
        return false;
    examiner->reporter.in_event = events.count > 0;
    start = finding_count(examiner);
    if (!examine_versions(examiner, job, schema, &events))
        return false;
    if (events.count > 0)
        name_user(examiner, start, job->file);
    return true;
}
