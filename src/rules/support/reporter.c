#include "rules/support/reporter.h"

#include "base/hash.h"
#include "base/text.h"
#include "rules/rule.h"

struct subject about_field(struct findings *findings, const struct field *field)
{
    struct subject subject = about_member(findings, field->record, field->name);
    subject.at = field->name_json;
    return subject;
}

struct subject about_member(struct findings *findings, const struct type *record, const char *name)
{
    return (struct subject){.schema = record->schema,
                            .at = record->definition->name_json,
                            .path = member_path(findings->scratch, record, name),
                            .owner = record->name.full,
                            .member = name};
}

struct subject about_type(struct findings *findings, const struct type *type)
{
    return (struct subject){.schema = type->schema,
                            .at = type_node(type),
                            .path = field_path(findings->scratch, type->parent),
                            .owner = type->name.full};
}

struct subject about_namespace(struct findings *findings, const struct type *type)
{
    struct subject subject = about_type(findings, type);
    if (type->definition && type->definition->space_json)
        subject.at = type->definition->space_json;
    return subject;
}

struct subject about_use(struct findings *findings, const struct type *type)
{
    return type->parent ? about_field(findings, type->parent) : about_type(findings, type);
}

const struct node *type_node(const struct type *type)
{
    return type->definition ? type->definition->name_json : type->json;
}

PRINTF_LIKE(3, 0)
static struct finding *add_finding(struct findings *findings, struct place place,
                                   const char *format, va_list arguments)
{
    struct finding *finding = NEW(findings->arena, struct finding);
    *finding = (struct finding){.rule = findings->rule,
                                .rule_id = findings->rule->id,
                                .severity = findings->rule->severity,
                                .place = place,
                                .path = "",
                                .message = arena_vprintf(findings->arena, format, arguments)};
    PUSH(findings->arena, findings->list, finding);
    findings->latest = finding;
    return finding;
}

void report_at(struct findings *findings, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(findings, place, format, arguments);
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
static void vreport(struct findings *findings, struct subject subject, const char *format,
                    va_list arguments)
{
    const struct source *source = subject.schema->source;
    struct finding *finding =
        add_finding(findings, place_in(findings->arena, source, span_of(source, subject.at)),
                    format, arguments);
    finding->path = arena_strdup(findings->arena, subject.path);
    finding->identity = identity_of(subject.owner, subject.member, subject.detail);
}

void report(struct findings *findings, struct subject subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(findings, subject, format, arguments);
    va_end(arguments);
}

void report_problem(struct findings *findings, const struct schema *schema,
                    const struct problem *problem, const char *earlier)
{
    report_at(findings, place_in(findings->arena, schema->source, problem->span), "%s",
              problem->message);
    const struct field *field = problem->field;
    findings->latest->path = arena_strdup(findings->arena, field_path(findings->scratch, field));
    findings->latest->identity = identity_of(field ? field->record->name.full : NULL,
                                             field ? field->name : NULL, problem->code);
    findings->latest->help = arena_strdup(findings->arena, problem->help);
    if (problem->earlier.end > 0)
        add_related(findings, schema->source, problem->earlier, earlier);
}

void report_event(struct findings *findings, const struct event *event, struct subject subject,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(findings, subject, format, arguments);
    va_end(arguments);

    /* Without the file or the namespace, so that an old error stays old when a schema moves. */
    const char *name =
        branch_count(event->type->schema->root) > 1 ? event->type->name.simple : NULL;
    findings->latest->grievance =
        hash_text(identity_of(name, subject.path, subject.detail), findings->rule->id);
}

/* The other file did not change, so the finding stands at the field that switched to its type. */
static struct subject move_to_anchor(struct findings *findings, const struct field *anchor,
                                     struct subject subject)
{
    struct subject moved = about_field(findings, anchor);
    moved.detail = fingerprint_text(findings->scratch,
                                    identity_of(subject.owner, subject.member, subject.detail));
    return moved;
}

PRINTF_LIKE(4, 0)
static void vreport_change(struct findings *findings, const struct change *change,
                           struct subject subject, const char *format, va_list arguments)
{
    if (!change->anchor) {
        vreport(findings, subject, format, arguments);
        return;
    }
    vreport(findings, move_to_anchor(findings, change->anchor, subject), format, arguments);
    add_old_place(findings, subject.schema, subject.at, "in the type that this field now uses");
}

void report_change(struct findings *findings, const struct change *change, struct subject subject,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport_change(findings, change, subject, format, arguments);
    va_end(arguments);
    findings->latest->breaks = change->directions;
}

void report_harmless_change(struct findings *findings, const struct change *change,
                            struct subject subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport_change(findings, change, subject, format, arguments);
    va_end(arguments);
}

void add_note(struct findings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *note = arena_vprintf(findings->arena, format, arguments);
    va_end(arguments);
    PUSH(findings->arena, &findings->latest->notes, note);
}

void set_help(struct findings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    findings->latest->help = arena_vprintf(findings->arena, format, arguments);
    va_end(arguments);
}

void note_who_breaks(struct findings *findings)
{
    if (findings->latest->breaks & BREAKS_BACKWARD)
        add_note(findings, "consumers that upgrade cannot read the events already in the topic");
    if (findings->latest->breaks & BREAKS_FORWARD)
        add_note(findings, "consumers that have not upgraded cannot read the new events");
}

void add_related(struct findings *findings, const struct source *source, struct span span,
                 const char *message)
{
    PUSH(findings->arena, &findings->latest->related,
         (struct related){place_in(findings->arena, source, span),
                          arena_strdup(findings->arena, message)});
}

void add_old_place(struct findings *findings, const struct schema *schema, const struct node *at,
                   const char *message)
{
    add_related(findings, schema->source, span_of(schema->source, at), message);
}

void add_old_type(struct findings *findings, const struct change *change)
{
    add_old_place(findings, change->old_type->schema, type_node(change->old_type), "the old type");
}

struct editor start_fix(struct findings *findings, const struct source *source)
{
    bool is_here = text_equal(source->path, findings->latest->place.path);
    return (struct editor){findings->arena, source,
                           is_here ? &findings->latest->fix : NEW(findings->scratch, edit_list)};
}
