/* What a rule is, what it is shown, and how it reports. A rule keeps nothing between calls. */
#ifndef AVROLINT_RULES_RULE_H
#define AVROLINT_RULES_RULE_H

#include "compat/change.h"
#include "rules/support/reporter.h"
#include "rules/support/wording.h"
#include "schema/default.h"
#include "schema/describe.h"

enum group {
    GROUP_SCHEMA,
    GROUP_EVOLUTION,
    GROUP_RUNTIME,
    GROUP_PORTABILITY,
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
    bool hyphen_as_underscore;
    const struct envelope_usage *envelope_usage; /* NULL unless it lacks a part of the envelope */
    const char *unmet_pattern; /* the naming convention, if the topic does not follow it */
    string_list siblings;      /* the base names that differ at most in their last part */
};

/* Whether the topic's last part reads like an event type. Only then are `siblings` filled in. */
bool is_named_after_event_type(const struct event *event);

/* An old version that has no new one, or that cannot be read. */
struct old_version {
    const struct schema *schema;
    bool is_deleted;
    bool is_excluded;                /* it counts as deleted, though the file is still there */
    const struct type *deleted_type; /* if only this one of a set of types is deleted */
    const struct schema *successor;
    const struct problem *flaw;
    bool is_partly_read;
    bool has_references; /* it is a registry's reply that names other subjects' versions */
};

/* An added or altered field, and a field of its name elsewhere whose type does not suit it. */
struct clash {
    const struct field *field, *other;
    const char *branch;  /* that has the other; NULL if a version before the baseline does */
    unsigned directions; /* the protected ones that fail */
};

/* Two files' definitions of one name, which agreed in the baseline. */
struct divergence {
    const struct type *type, *other;
};

/* The events' schemas that nothing names a topic for. */
struct topicless {
    size_t count;
    struct place first;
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

    void (*on_problem)(struct reporter *, const struct schema *, const struct problem *);
    void (*on_undefined)(struct reporter *, const struct undefined *);
    void (*on_schema)(struct reporter *, const struct schema *);
    void (*on_type)(struct reporter *, const struct type *); /* each that is written as an object */
    void (*on_field)(struct reporter *, const struct field *);
    void (*on_default)(struct reporter *, const struct field *, struct default_verdict);
    void (*on_event)(struct reporter *, const struct event *);
    void (*on_design)(struct reporter *, struct design *);
    void (*on_change)(struct reporter *, const struct change *);
    void (*on_comparison)(struct reporter *, struct comparison *); /* for what is no `change` */
    void (*on_old_version)(struct reporter *, const struct old_version *);
    void (*on_clash)(struct reporter *, const struct clash *);
    void (*on_divergence)(struct reporter *, const struct divergence *);
    void (*on_topicless)(struct reporter *, const struct topicless *); /* once, at the end */
};

#endif
