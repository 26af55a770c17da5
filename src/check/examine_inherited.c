/* Faults that the old version has too. Their severity is lowered, so that `check` can be adopted,
 * and an edit is not held up by lines that nobody touched. */
#include "check/examiner.h"

/* A fault of the text is the same one if it says the same of the same member. */
static const char *fault_key(struct arena *arena, const struct finding *finding)
{
    uint64_t key = finding->fault;
    if (!key)
        key = hash_text(identity_of(finding->path, finding->message, NULL), finding->rule_id);
    return fingerprint_text(arena, key);
}

/* Mending a released event can itself be a break, so its fault has no fix and is never an error. */
static void lower(const struct examiner *examiner, struct finding *finding)
{
    bool is_about_event = finding->fault != 0;
    finding->is_inherited = true;
    finding->is_lowered = is_about_event
                              ? finding->severity == SEVERITY_ERROR
                              : !examiner->levels[rule_index(finding->rule)].is_configured;
    if (finding->is_lowered && finding->severity > SEVERITY_NOTE)
        finding->severity--;
    if (is_about_event)
        finding->fix.count = 0;
}

/* A file that Avro cannot use must be mended when it is edited, and not before. */
static bool is_text_fault(const struct finding *finding, bool is_edited)
{
    enum group group = finding->rule->group;
    return (group == GROUP_SCHEMA || group == GROUP_PORTABILITY) &&
           !(finding->rule->is_fatal && is_edited);
}

void mark_inherited(struct examiner *examiner, size_t start, event_list events, struct version old,
                    const struct schema *old_schema)
{
    /* A registry keeps no layout, so its text says nothing of an edit. It took the fault, too. */
    bool is_edited = !old.document->file->registered &&
                     !is_same_text(old.document->text, examiner->account->document->text);
    struct reporter present = examiner->reporter;
    bool has_event_fault = false;
    bool has_text_fault = false;
    for (size_t i = start; i < present.list->count; i++) {
        has_event_fault |= present.list->items[i]->fault != 0;
        has_text_fault |= is_text_fault(present.list->items[i], is_edited);
    }
    finding_list past = {0};
    examiner->reporter.arena = present.scratch;
    examiner->reporter.list = &past;
    examiner->reporter.is_unread = true;
    event_list old_events = has_event_fault
                                ? events_of(present.scratch, present.policy, old, old_schema)
                                : (event_list){0};
    /* A file's only event stays the same one under another name. */
    if (old_events.count == 1 && events.count == 1)
        old_events.items[0].name = events.items[0].name;
    examine_events(examiner, old_events, false);
    examiner->reporter.in_event = false;
    if (has_text_fault)
        examine_content(examiner, old_schema);
    examiner->reporter = present;

    struct table old_faults = table_for(present.scratch, past.count);
    for (size_t i = 0; i < past.count; i++)
        table_add(present.scratch, &old_faults, fault_key(present.scratch, past.items[i]));
    for (size_t i = start; past.count > 0 && i < present.list->count; i++) {
        struct finding *finding = present.list->items[i];
        if ((finding->fault != 0 || is_text_fault(finding, is_edited)) &&
            table_get(&old_faults, fault_key(present.scratch, finding)))
            lower(examiner, finding);
    }
}
