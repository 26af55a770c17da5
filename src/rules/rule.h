/* What a rule is, and all that it reports with. */
#ifndef AVROLINT_RULES_RULE_H
#define AVROLINT_RULES_RULE_H

#include "config/platform.h"
#include "rules/finding.h"

/* ---- How a rule makes a finding: it reports one, and then adds to the latest. Text is copied. */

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
    uint64_t digest, bare_digest; /* its field_digest, with and without its default */
    unsigned mode;                /* the directions that are protected */
    const struct envelope *envelope;
    const struct event *event;   /* that the rules are being shown, or NULL */
    struct table envelope_texts; /* each field as JSON, by the field and the envelope_usage */
    bool is_unread; /* the findings are only matched with others, and need no line or help */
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

/* The symbols or the branch that came or went, or else the type that took another's place. */
struct focus about_change(struct reporter *reporter, const struct change *change);

/* An event's field of the envelope, whether it has it or not. */
struct envelope_slot;
struct focus about_slot(struct reporter *reporter, const struct envelope_slot *slot);

/* What to underline for a type: a definition's name, or else all of it. */
const struct node *type_node(const struct type *type);

PRINTF_LIKE(3, 4)
void report(struct reporter *reporter, struct focus focus, const char *format, ...);

/* This one borrows the message. */
void report_at(struct reporter *reporter, struct place place, const char *message);

void report_problem(struct reporter *reporter, const struct schema *schema,
                    const struct problem *problem);

/* The finding breaks the change's directions, unless that is of a default or a namespace. */
PRINTF_LIKE(4, 5)
void report_change(struct reporter *reporter, const struct change *change, struct focus focus,
                   const char *format, ...);

PRINTF_LIKE(2, 3) void add_note(struct reporter *reporter, const char *format, ...);
PRINTF_LIKE(2, 3) void set_help(struct reporter *reporter, const char *format, ...);

/* In place of the rule's own. A severity that the configuration gives stays. */
void set_severity(struct reporter *reporter, enum severity severity);

/* A note for each direction that the latest finding breaks. */
void note_who_breaks(struct reporter *reporter);

/* These point the reader at a second place, in any file and either version. */
void add_related_span(struct reporter *reporter, const struct source *source, struct span span,
                      const char *message);
void add_related(struct reporter *reporter, const struct schema *schema, const struct node *at,
                 const char *message);
void add_related_field(struct reporter *reporter, const struct field *field, const char *message);
void add_old_type(struct reporter *reporter, const struct change *change);

/* Follows the calls of rules. It turns the advice on an IDL file from JSON into IDL. */
void finish_finding(struct reporter *reporter);

/* The editor's edits become the finding's fix, if the finding stands in that source. */
const struct editor *start_fix(struct reporter *reporter, const struct source *source);

/* ---- Phrases that several rules use. They belong to the scratch arena. */

PRINTF_LIKE(2, 3) const char *phrase(struct reporter *reporter, const char *format, ...);

/* A name from a schema, which may be of any length, made fit for a message. */
const char *clip(struct reporter *reporter, const char *name);

/* How a message names a field, and a named type. */
const char *label(struct reporter *reporter, const struct field *field);
const char *short_name(struct reporter *reporter, const struct type *type);

/* A value and a type as JSON, cut short. */
const char *preview(struct reporter *reporter, const struct node *value);
const char *sketch(struct reporter *reporter, const struct type *type);

/* "`payload.amount`", "an item of `tags`", "the schema". */
const char *use_label(struct reporter *reporter, const struct type *type);

const char *describe(struct reporter *reporter, const struct type *type);

/* "an int", "null or a string". */
const char *with_article(struct reporter *reporter, const struct type *type);

/* The consumers that a set of directions concerns. */
const char *who_reads(unsigned directions);

/* Details for a finding's identity. */
const char *from_to(struct reporter *reporter, const char *before, const char *after);
const char *symbols_detail(struct reporter *reporter, const string_list *symbols);

/* ---- What a rule is, what it is shown, and how it reports. A rule keeps nothing between calls. */

enum group {
    GROUP_SCHEMA,
    GROUP_EVOLUTION,
    GROUP_RUNTIME,
    GROUP_PORTABILITY,
    GROUP_CONSUMERS,
    GROUP_ENVELOPE,
    GROUP_TOPIC,
    GROUP_DESIGN,
    GROUP_COUNT,
};

/* A name that nothing defines. */
struct undefined {
    const struct type *reference;
    const char *namesake;    /* another file's type of that short name or a similar one, or NULL */
    const char *broken_file; /* one that could not be searched, or NULL */
    const char *unimported; /* for IDL: the path, from this file, of one that defines it; or NULL */
};

/* A type that is published to a topic. */
struct event {
    const struct type *type;
    const char *name;  /* tells it from the file's other events, in this version and the old one */
    bool is_new;       /* it has no old version, so no repair can break anyone */
    const char *topic; /* NULL if nothing names it; the rest are then unset */
    const char *topic_named_by;
    bool is_multitenant;
    string_list bases; /* what the namespace may be: the topic, or its readings without a tenant */
    const string_list *siblings; /* the base names that differ at most in their last part */
};

typedef VECTOR(struct event) event_list;

/* A field of the envelope, beside an event's. It is shown only if the event has its record. */
struct envelope_slot {
    const struct field *wanted; /* the envelope's */
    const char *path;
    const struct type *record;          /* the event's record that should have it */
    const struct field *field;          /* NULL if it does not */
    const struct envelope_usage *usage; /* may be NULL */
};

/* Whether the topic's last part reads like an event type. Else `siblings` is NULL. */
bool is_named_after_event_type(const struct event *event);

/* A subject that nothing continues. */
struct deletion {
    const struct schema *schema;    /* the old one */
    const struct type *type;        /* if the subject is only this one of the file's types */
    const struct schema *remainder; /* what its path holds now, or NULL */
    bool is_excluded;               /* the file is still there */
    const char *topic;              /* or NULL */
    const char *newcomer;           /* a file whose subject begins in the same change, or NULL */
    const char *known_as;           /* the topics and full names that end, or NULL */
};

/* A released version that cannot be read, and that no readable one came before. */
struct unreadable {
    const struct schema *successor;
    const struct schema *schema; /* that has the flaw; NULL if the history does not reach it */
    const struct problem *flaw;
    bool is_partly_read;
    bool is_history_cut; /* a fuller clone may have the schema */
};

/* An added or altered field, and a field of its name elsewhere whose type does not suit it. */
struct clash {
    const struct field *field, *other;
    const char *branch;     /* that has the other, or NULL */
    const char *tenant;     /* the same; if neither does, a version before the baseline has it */
    unsigned directions;    /* the protected ones that fail */
    const char *difference; /* the first, in words: for two types that are called alike */
};

/* The events' schemas that nothing names a topic for. */
struct topicless {
    size_t count;
    struct place first;
    bool is_news; /* else the released version of each lacked a topic too */
};

/* Something that a consumer's reader and one of its writers disagree on. */
struct misreading {
    const struct mismatch *mismatch;
    const char *consumer;
    bool is_in_writer; /* the finding stands there, and not in the reader */
    bool is_dropped;   /* the change stops writing its field */
    bool is_inherited; /* the released versions have it too */
    bool is_earlier;   /* the writer is an earlier version */
};

/* A reader for which no writer is known. */
struct lone_reader {
    const struct type *root;
    const char *consumer;
    const char *topic;      /* or NULL */
    const char *unreadable; /* the name of a writer that does not parse, or NULL */
    bool is_change;         /* false in `lint` */
};

struct design;

struct rule {
    const char *id;
    enum group group;
    enum severity severity;
    const char *summary, *explanation, *example, *remedy;
    bool is_fatal;    /* the file cannot be used, so it is reported whatever is selected */
    bool in_any_mode; /* it matters whichever direction is protected */
    bool is_opt_in;   /* off until the configuration or --select names it */

    void (*on_problem[PROBLEM_KIND_COUNT])(struct reporter *, const struct schema *,
                                           const struct problem *);
    void (*on_undefined)(struct reporter *, const struct undefined *);
    void (*on_schema)(struct reporter *, const struct schema *);
    void (*on_type)(struct reporter *, const struct type *); /* each that is written as an object */
    void (*on_field)(struct reporter *, const struct field *);
    void (*on_default[DEFAULT_FLAW_COUNT])(struct reporter *, const struct default_verdict *);
    void (*on_event)(struct reporter *, const struct event *);
    void (*on_slot)(struct reporter *, const struct envelope_slot *);
    void (*on_design)(struct reporter *, struct design *);
    void (*on_change[CHANGE_KIND_COUNT])(struct reporter *, const struct change *);
    void (*on_comparison)(struct reporter *, struct comparison *); /* for what is no `change` */
    void (*on_deletion)(struct reporter *, const struct deletion *);
    void (*on_unreadable)(struct reporter *, const struct unreadable *);
    void (*on_clash)(struct reporter *, const struct clash *);
    void (*on_tenant_gap)(struct reporter *, const struct change *, const char *tenant);
    /* Two files' definitions of one name, which agreed in the baseline. */
    void (*on_divergence)(struct reporter *, const struct type *, const struct type *other);
    void (*on_misreading)(struct reporter *, const struct misreading *);
    void (*on_lone_reader)(struct reporter *, const struct lone_reader *);
    void (*on_topicless)(struct reporter *, const struct topicless *); /* once, at the end */
};

/* ---- What the design rules are shown: a schema, and which parts of it are new. A design is cheap
 * to change only until it is released, so these rules speak of new parts. */

struct design {
    struct arena *arena;
    const struct schema *schema;
    event_list events;
    bool is_change;           /* false in `lint`, where nothing is new */
    const struct schema *old; /* NULL if the change adds the whole schema */
    struct table released;    /* the enums of a new file that were in another before */
    bool has_event_type_rule; /* the envelope's rule speaks of eventType's default */
    struct table *additions;  /* worked out on first use: most schemas never need it */
};

/* Whether the change adds this named type. */
bool is_new_type(struct design *design, const struct type *type);

/* Whether the change adds this named type, field or symbol's node; in `lint`, true of them all. */
bool is_under_review(struct design *design, const void *part);

/* Whether the platform prescribes this field, so that its author has no say in it. */
bool is_envelope_field(const struct reporter *reporter, const struct field *field);

/* ---- The one table of rules, which feeds the analysis, `explain`, the manual and SARIF. */

enum {
    RULE_COUNT = 59
};

/* By group. */
extern const struct rule *const rules[];

const char *group_name(enum group group);
const struct rule *rule_named(const char *id);
size_t rule_index(const struct rule *rule);

/* Whether the name is the rule's or its group's. */
bool rule_is_called(const struct rule *rule, const char *name);

/* Fails, with a suggestion, on a name that is neither a rule's nor a group's. */
bool rule_name_check(const char *name, struct error *error);

#endif
