/* A client of one Confluent-compatible schema registry. It only reads. Each function takes many
 * subjects, so that their requests can overlap. Results belong to the registry's arena. */
#ifndef AVROLINT_ORIGIN_REGISTRY_REGISTRY_H
#define AVROLINT_ORIGIN_REGISTRY_REGISTRY_H

#include "base/table.h"
#include "origin/registry/http.h"
#include "source/node.h"

struct registry {
    struct arena *arena;
    const char *base; /* its address, without credentials */
    struct connection connection;
    struct http_progress progress;
    struct table versions; /* struct registered, by its address */
};

/* The directions that a subject protects, and whether against every earlier version. */
struct compatibility {
    const char *name;
    unsigned mode;
    bool is_transitive;
};

struct reference {
    const char *name; /* of the type */
    const char *subject;
    int32_t version;
    struct registered *target; /* set by registry_read_references */
    bool is_guess, is_denied;  /* as for a subject */
};

/* One version of a subject. */
struct registered {
    struct registry *registry;
    const char *subject;
    int32_t version;
    const char *address;
    const char *format; /* NULL for Avro; else "PROTOBUF", "JSON", ... */
    struct bytes schema;
    VECTOR(struct reference) references;
};

typedef VECTOR(struct registered *) registered_list;

struct subject {
    const char *name;
    registered_list versions;   /* those that were read, newest first; none if it was not found */
    struct compatibility level; /* set by registry_read_levels */

    /* A guess may be another team's, so it is no failure if the account is denied it. */
    bool is_guess, is_denied;
};

typedef VECTOR(struct subject *) subject_list;

/* Every subject's name, sorted. */
bool registry_list_subjects(struct registry *registry, string_list *names, struct error *error);

/* Fails unless a registry answers at the address. */
bool registry_probe(struct registry *registry, struct error *error);

/* Gives each subject that exists this version, which may be LATEST_VERSION. */
bool registry_read_versions(struct registry *registry, const subject_list *subjects,
                            int32_t version, struct error *error);

/* Adds to each subject, which has one version, all those before it. */
bool registry_read_history(struct registry *registry, const subject_list *subjects,
                           struct error *error);

bool registry_read_levels(struct registry *registry, const subject_list *subjects,
                          struct error *error);

/* Reads what the subjects' Avro versions refer to, directly or not. Fails on a cycle. */
bool registry_read_references(struct registry *registry, const subject_list *subjects,
                              struct error *error);

/* The versions that define the types which this one needs, once those have been read. */
registered_list registered_dependencies(struct arena *arena, const struct registered *version);

#endif
