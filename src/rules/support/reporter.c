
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

static void note_language(struct reporter *reporter, const struct schema *schema, struct span span)
{
    reporter->idl = schema->source->form ? schema : NULL;
    reporter->idl_span = span;
}

static struct place place_of(const struct reporter *reporter, const struct source *source,
                             struct span span)
{
    return reporter->is_unread ? (struct place){.file = source->name, .path = source->path}
                               : place_in(reporter->arena, source, span);
}

PRINTF_LIKE(3, 0)
static struct finding *add_finding(struct reporter *reporter, struct place place,
                                   const char *format, va_list arguments)
{
    finish_finding(reporter);
    struct finding *finding = NEW(reporter->arena, struct finding);
    *finding = (struct finding){.rule = reporter->rule,
                                .rule_id = reporter->rule->id,
                                .severity = reporter->level.severity,
                                .is_selected = reporter->level.is_selected,
                                .policy = reporter->policy,
                                .place = place,
                                .path = "",
                                .message = arena_vprintf(reporter->arena, format, arguments)};
    PUSH(reporter->arena, reporter->list, finding);
    reporter->latest = finding;
    return finding;
}

void report_at(struct reporter *reporter, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(reporter, place, format, arguments);
    va_end(arguments);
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

PRINTF_LIKE(3, 0)
static void vreport(struct reporter *reporter, struct focus focus, const char *format,
                    va_list arguments)
{
    const struct source *source = focus.schema->source;
    struct finding *finding = add_finding(
        reporter, place_of(reporter, source, span_of(source, focus.at)), format, arguments);
    note_language(reporter, focus.schema, span_of(source, focus.at));
    finding->path = arena_strdup(reporter->arena, focus.path);
    finding->owner = arena_strdup(reporter->arena, focus.owner);
    finding->identity = identity_of(focus.owner, focus.member, focus.detail);
    finding->member = identity_of(focus.owner, focus.member, NULL);
    /* A field with a wide union can have thousands of findings in a row. */
    if (focus.field && focus.field != reporter->digested) {
        reporter->digested = focus.field;
        struct field bare = *focus.field;
        bare.default_json = NULL;
        reporter->digest = field_digest(focus.field);
        reporter->bare_digest = field_digest(&bare);
    }
    finding->change_digest = focus.field ? reporter->digest : 0;
    finding->other_digest = focus.field ? reporter->bare_digest : 0;
}

void report(struct reporter *reporter, struct focus focus, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(reporter, focus, format, arguments);
    va_end(arguments);
}

void report_problem(struct reporter *reporter, const struct schema *schema,
                    const struct problem *problem, const char *earlier)
{
    report_at(reporter, place_of(reporter, schema->source, problem->span), "%s", problem->message);
    note_language(reporter, schema, problem->span);
    const struct field *field = problem->field;
    reporter->latest->path = arena_strdup(reporter->arena, field_path(reporter->scratch, field));
    reporter->latest->identity = identity_of(field ? field->record->name.full : NULL,
                                             field ? field->name : NULL, problem->code);
    reporter->latest->help = arena_strdup(reporter->arena, problem->help);
    if (problem->earlier.end > 0)
        add_related_span(reporter, schema->source, problem->earlier, earlier);
    if (problem->replacement) {
        struct editor editor = start_fix(reporter, schema->source);
        edit_replace(&editor, problem->span, problem->replacement);
    }
}

void report_event(struct reporter *reporter, const struct event *event, struct focus focus,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(reporter, focus, format, arguments);
    va_end(arguments);

    /* The file and the namespace are left out, so that a fault is still recognised after a move. */
    reporter->latest->fault =
        hash_text(identity_of(event->name, focus.path, focus.detail), reporter->rule->id);
}

/* The other file did not change, so the finding stands at the field that switched to its type. */
static struct focus move_to_anchor(struct reporter *reporter, const struct field *anchor,
                                   struct focus focus)
{
    struct focus moved = about_field(reporter, anchor);
    moved.detail =
        fingerprint_text(reporter->scratch, identity_of(focus.owner, focus.member, focus.detail));
    return moved;
}

PRINTF_LIKE(4, 0)
static void vreport_change(struct reporter *reporter, const struct change *change,
                           struct focus focus, const char *format, va_list arguments)
{
    /* A change to one branch stays the same change, whatever happens to the others. */
    if (change->branch)
        focus.field = NULL;
    if (!change->anchor) {
        vreport(reporter, focus, format, arguments);
        return;
    }
    vreport(reporter, move_to_anchor(reporter, change->anchor, focus), format, arguments);
    add_related(reporter, focus.schema, focus.at, "in the type that this field now uses");
}

void report_change(struct reporter *reporter, const struct change *change, struct focus focus,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport_change(reporter, change, focus, format, arguments);
    va_end(arguments);
    reporter->latest->breaks = change->directions;
}

void report_harmless_change(struct reporter *reporter, const struct change *change,
                            struct focus focus, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport_change(reporter, change, focus, format, arguments);
    va_end(arguments);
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
    PUSH(
        reporter->arena, &reporter->latest->related,
        (struct related){place_of(reporter, source, span), arena_strdup(reporter->arena, message)});
}

void add_related(struct reporter *reporter, const struct schema *schema, const struct node *at,
                 const char *message)
{
    add_related_span(reporter, schema->source, span_of(schema->source, at), message);
}

void add_old_type(struct reporter *reporter, const struct change *change)
{
    add_related(reporter, change->old_type->schema, type_node(change->old_type), "the old type");
}

struct editor start_fix(struct reporter *reporter, const struct source *source)
{
    bool is_here = text_equal(source->path, reporter->latest->place.path);
    return (struct editor){reporter->arena, source,
                           is_here ? &reporter->latest->fix : NEW(reporter->scratch, edit_list)};
}
