#include "rules/support/support.h"

struct focus about_field(struct reporter *reporter, const struct field *field)
{
    struct focus focus = about_member(reporter, field->record, field->name);
    focus.at = field->name_json;
    focus.field = field;
    return focus;
}

struct focus about_member(struct reporter *reporter, const struct type *record, const char *name)
{
    return (struct focus){.schema = record->schema,
                          .at = record->definition->name_json,
                          .path = member_path(reporter->scratch, record, name),
                          .owner = record->name.full,
                          .member = name};
}

struct focus about_type(struct reporter *reporter, const struct type *type)
{
    return (struct focus){.schema = type->schema,
                          .at = type_node(type),
                          .path = field_path(reporter->scratch, type->parent),
                          .owner = type->name.full};
}

struct focus about_namespace(struct reporter *reporter, const struct type *type)
{
    struct focus focus = about_type(reporter, type);
    if (type->definition && type->definition->space_json)
        focus.at = type->definition->space_json;
    return focus;
}

struct focus about_use(struct reporter *reporter, const struct type *type)
{
    return type->parent ? about_field(reporter, type->parent) : about_type(reporter, type);
}

struct focus about_change(struct reporter *reporter, const struct change *change)
{
    bool is_enum = change->symbols.count > 0;
    struct focus focus =
        is_enum ? about_type(reporter, change->new_type) : about_use(reporter, change->new_type);
    if (is_enum)
        focus.detail = symbols_detail(reporter, &change->symbols);
    else if (change->branch)
        focus.detail = type_key(change->branch);
    else
        focus.detail = from_to(reporter, type_key(change->old_type), type_key(change->new_type));
    return focus;
}

struct focus about_slot(struct reporter *reporter, const struct envelope_slot *slot)
{
    struct focus focus = slot->field ? about_field(reporter, slot->field)
                                     : about_member(reporter, slot->record, slot->wanted->name);
    focus.path = slot->path;
    return focus;
}

const struct node *type_node(const struct type *type)
{
    return type->definition ? type->definition->name_json : type->json;
}

void finish_finding(struct reporter *reporter)
{
    if (reporter->idl)
        finding_into_idl(reporter->arena, reporter->latest, reporter->idl, reporter->idl_span);
    reporter->idl = NULL;
}

static struct place place_of(const struct reporter *reporter, const struct source *source,
                             struct span span)
{
    return reporter->is_unread ? (struct place){.file = source->name, .path = source->path}
                               : place_in(reporter->arena, source, span);
}

void report_at(struct reporter *reporter, struct place place, const char *message)
{
    finish_finding(reporter);
    struct finding *finding = reporter->latest = NEW(reporter->arena, struct finding);
    finding->rule = reporter->rule;
    finding->rule_id = reporter->rule->id;
    finding->severity = reporter->level.severity;
    finding->is_selected = reporter->level.is_selected;
    finding->policy = reporter->policy;
    finding->place = place;
    finding->path = "";
    finding->message = message;
    PUSH(reporter->arena, reporter->list, finding);
}

static struct finding *report_in(struct reporter *reporter, const struct schema *schema,
                                 struct span span, const char *message)
{
    report_at(reporter, place_of(reporter, schema->source, span), message);
    reporter->idl = schema->source->form && !reporter->is_unread ? schema : NULL;
    reporter->idl_span = span;
    return reporter->latest;
}

/* Of a container that fills many lines, the opening bracket is enough. */
static struct span span_of(const struct source *source, const struct node *at)
{
    enum {
        LONGEST_CONTAINER = 200
    };
    if (!at)
        return (struct span){0};
    size_t length = at->span.end - at->span.start;
    bool is_large =
        length > LONGEST_CONTAINER || memchr(source->text.data + at->span.start, '\n', length);
    return !at->text && is_large ? (struct span){at->span.start, at->span.start + 1} : at->span;
}

/* A field with a wide union can have thousands of findings in a row, so the last digests are kept.
 */
static void digest_field(struct reporter *reporter, const struct field *field)
{
    if (field != reporter->digested) {
        struct field bare = *field;
        bare.default_json = NULL;
        reporter->digested = field;
        reporter->digest = field_digest(field);
        reporter->bare_digest = field->default_json ? field_digest(&bare) : reporter->digest;
    }
    reporter->latest->change_digest = reporter->digest;
    reporter->latest->other_digest = reporter->bare_digest;
}

static void report_text(struct reporter *reporter, struct focus focus, const char *message)
{
    struct finding *finding =
        report_in(reporter, focus.schema, span_of(focus.schema->source, focus.at), message);
    finding->path = arena_strdup(reporter->arena, focus.path);
    finding->owner = arena_strdup(reporter->arena, focus.owner);
    finding->identity = identity_of(focus.owner, focus.member, focus.detail);
    finding->member = identity_of(focus.owner, focus.member, NULL);
    /* The file and the namespace are left out, so that a fault is still recognised after a move. */
    if (reporter->event)
        finding->fault = hash_text(identity_of(reporter->event->name, focus.path, focus.detail),
                                   reporter->rule->id);
    if (focus.field && !reporter->is_unread)
        digest_field(reporter, focus.field);
}

void report(struct reporter *reporter, struct focus focus, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_text(reporter, focus, arena_vprintf(reporter->arena, format, arguments));
    va_end(arguments);
}

void report_problem(struct reporter *reporter, const struct schema *schema,
                    const struct problem *problem)
{
    static const char *const earlier[PROBLEM_KIND_COUNT] = {
        [PROBLEM_JSON] = "opened here",
        [PROBLEM_DUPLICATE_KEY] = "this one is lost",
        [PROBLEM_SCHEMA] = "the first one is here"};
    const struct field *field = problem->field;
    struct finding *finding =
        report_in(reporter, schema, problem->span, arena_strdup(reporter->arena, problem->message));
    finding->path = arena_strdup(reporter->arena, field_path(reporter->scratch, field));
    finding->identity = field ? identity_of(field->record->name.full, field->name, problem->code)
                              : identity_of(NULL, NULL, problem->code);
    finding->help = arena_strdup(reporter->arena, problem->help);
    if (problem->earlier.end > 0)
        add_related_span(reporter, schema->source, problem->earlier, earlier[problem->kind]);
    if (problem->replacement)
        edit_replace(start_fix(reporter, schema->source), problem->span, problem->replacement);
}

void report_change(struct reporter *reporter, const struct change *change, struct focus focus,
                   const char *format, ...)
{
    /* A change to one branch stays the same change, whatever happens to the others. */
    if (change->branch)
        focus.field = NULL;
    /* The other file did not change, so the finding stands at the field that switched to it. */
    struct focus moved = focus;
    if (change->anchor) {
        moved = about_field(reporter, change->anchor);
        moved.detail = fingerprint_text(reporter->scratch,
                                        identity_of(focus.owner, focus.member, focus.detail));
    }
    va_list arguments;
    va_start(arguments, format);
    report_text(reporter, moved, arena_vprintf(reporter->arena, format, arguments));
    va_end(arguments);
    if (change->anchor)
        add_related(reporter, focus.schema, focus.at, "in the type that this field now uses");
    bool is_harmless = change->kind == CHANGE_FIELD_DEFAULT ||
                       change->kind == CHANGE_ENUM_DEFAULT || change->kind == CHANGE_NAMESPACE;
    reporter->latest->breaks = is_harmless ? 0 : change->directions;
}

void add_note(struct reporter *reporter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *note = arena_vprintf(reporter->arena, format, arguments);
    va_end(arguments);
    PUSH(reporter->arena, &reporter->latest->notes, note);
}

void set_help(struct reporter *reporter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reporter->latest->help = arena_vprintf(reporter->arena, format, arguments);
    va_end(arguments);
}

void set_severity(struct reporter *reporter, enum severity severity)
{
    if (!reporter->level.is_configured)
        reporter->latest->severity = severity;
}

void note_who_breaks(struct reporter *reporter)
{
    if (reporter->latest->breaks & BREAKS_BACKWARD)
        add_note(reporter, "consumers that upgrade cannot read the events already in the topic");
    if (reporter->latest->breaks & BREAKS_FORWARD)
        add_note(reporter, "consumers that have not upgraded cannot read the new events");
}

void add_related_span(struct reporter *reporter, const struct source *source, struct span span,
                      const char *message)
{
    struct related related = {place_of(reporter, source, span),
                              arena_strdup(reporter->arena, message)};
    PUSH(reporter->arena, &reporter->latest->related, related);
}

void add_related(struct reporter *reporter, const struct schema *schema, const struct node *at,
                 const char *message)
{
    add_related_span(reporter, schema->source, span_of(schema->source, at), message);
}

void add_related_field(struct reporter *reporter, const struct field *field, const char *message)
{
    add_related(reporter, field->record->schema, field->name_json, message);
}

void add_old_type(struct reporter *reporter, const struct change *change)
{
    add_related(reporter, change->old_type->schema, type_node(change->old_type), "the old type");
}

const struct editor *start_fix(struct reporter *reporter, const struct source *source)
{
    bool is_here = text_equal(source->path, reporter->latest->place.path);
    edit_list *edits = is_here ? &reporter->latest->fix : NEW(reporter->scratch, edit_list);
    return NEW_WITH(reporter->scratch, struct editor, reporter->arena, source, edits);
}
