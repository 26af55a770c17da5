/* How a rule makes a finding: it reports one, and then adds to the latest. Text is copied. */
#ifndef AVROLINT_RULES_SUPPORT_REPORTER_H
#define AVROLINT_RULES_SUPPORT_REPORTER_H

#include "compat/change.h"
#include "config/policy.h"
#include "platform/envelope.h"

struct event;

/* What the policy makes of one rule. */
struct level {
    enum severity severity;
    bool is_selected;
    bool is_configured; /* the severity is the configuration's, and not the rule's own */
};

struct reporter {
    struct arena *arena;   /* the run's, for what a finding keeps */
    struct arena *scratch; /* for what a rule needs on the way */
    finding_list *list;
    const struct rule *rule;
    struct level level;
    struct finding *latest;
    const struct policy *policy; /* of the schema being examined */
    const struct schema *idl;    /* if the latest finding is in IDL, and is not yet finished */
    struct span idl_span;
    const struct field *digested; /* the field of this job's latest finding that had one */
    uint64_t digest;              /* its field_digest, kept for the next finding */
    unsigned mode;                /* the directions that are protected */
    const struct envelope *envelope;
    bool is_unread; /* the findings are only matched with others, so they need no help */
    bool in_event;  /* the schema being examined is an event's */
    bool is_key;    /* it is a key's, and is being compared with its nearest old version */
};

/* What a finding is about. The owner, member and detail make up its identity, which users store:
 * what a rule puts there must never change. */
struct focus {
    const struct schema *schema;
    const struct node *at; /* NULL for the start of the file */
    const char *path;
    const char *owner, *member, *detail;
    const struct field *field; /* that it is about, if the schema has it */
};

struct focus about_field(struct reporter *reporter, const struct field *field);

/* A field that the record does not have. */
struct focus about_member(struct reporter *reporter, const struct type *record, const char *name);

/* A named type's definition. */
struct focus about_type(struct reporter *reporter, const struct type *type);
struct focus about_namespace(struct reporter *reporter, const struct type *type);

/* A type where it is written: that is its field, if it has one. */
struct focus about_use(struct reporter *reporter, const struct type *type);

/* What to underline for a type: a definition's name, or else all of it. */
const struct node *type_node(const struct type *type);

PRINTF_LIKE(3, 4)
void report(struct reporter *reporter, struct focus focus, const char *format, ...);
PRINTF_LIKE(3, 4)
void report_at(struct reporter *reporter, struct place place, const char *format, ...);

/* `earlier` labels the place that the problem clashes with. */
void report_problem(struct reporter *reporter, const struct schema *schema,
                    const struct problem *problem, const char *earlier);

PRINTF_LIKE(4, 5)
void report_event(struct reporter *reporter, const struct event *event, struct focus focus,
                  const char *format, ...);

/* The finding breaks the change's directions; a harmless one breaks none. */
PRINTF_LIKE(4, 5)
void report_change(struct reporter *reporter, const struct change *change, struct focus focus,
                   const char *format, ...);
PRINTF_LIKE(4, 5)
void report_harmless_change(struct reporter *reporter, const struct change *change,
                            struct focus focus, const char *format, ...);

PRINTF_LIKE(2, 3) void add_note(struct reporter *reporter, const char *format, ...);
PRINTF_LIKE(2, 3) void set_help(struct reporter *reporter, const char *format, ...);

/* A note for each direction that the latest finding breaks. */
void note_who_breaks(struct reporter *reporter);

/* These point the reader at a second place, in any file and either version. */
void add_related_span(struct reporter *reporter, const struct source *source, struct span span,
                      const char *message);
void add_related(struct reporter *reporter, const struct schema *schema, const struct node *at,
                 const char *message);
void add_old_type(struct reporter *reporter, const struct change *change);

/* Follows each call of a rule. It turns the advice on an IDL file from JSON into IDL. */
void finish_finding(struct reporter *reporter);

/* The editor's edits become the finding's fix, if the finding stands in that source. */
struct editor start_fix(struct reporter *reporter, const struct source *source);

#endif
