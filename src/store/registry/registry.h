/* Reading a schema registry. Results belong to the arena that is given, or to the registry's. */
#ifndef AVROLINT_STORE_REGISTRY_REGISTRY_H
#define AVROLINT_STORE_REGISTRY_REGISTRY_H

#include "store/workspace.h"

/* ---- The addresses of registries and of their versions. */

/* The version's number in `/versions/latest`. Registries take -1 for it too. */
enum {
    LATEST_VERSION = -1
};

/* Only `user_info` is secret; every other member may be shown. */
struct address {
    const char *user_info; /* "user:password", decoded; or NULL */
    const char *text;      /* as it was written, without the user info */
    const char *base;      /* the server and the registry's path, without a final slash */
    const char *subject;   /* decoded; NULL unless the address names one version */
    int32_t version;       /* LATEST_VERSION unless it names another */
};

/* Whether it starts with http:// or https://. NULL does not. */
bool is_address(const char *text);

/* BASE/subjects/SUBJECT/versions/VERSION. */
const char *address_of_version(struct arena *arena, const char *base, const char *subject,
                               int32_t version);

/* ---- The registries that a run may connect to. */

/* Whom to tell how far a long job has come. The last call has `done` equal to `total`, even after
 * a failure. A zeroed one tells nobody. */
struct http_progress {
    void (*update)(void *context, size_t done, size_t total);
    void *context;
};

/* Start with {.arena = arena}, and set `config_paths` and `progress` before the first is opened. */
struct registries {
    struct arena *arena;
    string_list config_paths; /* of --registry-config */
    struct http_progress progress;
    VECTOR(struct address) addresses; /* on the command line */
};

/* A client of one Confluent-compatible schema registry. It only reads. After its run has failed, it
 * sends nothing more, and its answers may lack anything. */
struct registry {
    struct arena *arena;
    struct run *run;
    const char *base;    /* its address, without credentials */
    const char *context; /* ":.pre:" for an address that has /contexts/.pre; else "" */
    struct connection *connection;
    struct table requests; /* by address */
    VECTOR(struct http_request *) unsent;
    struct table versions; /* struct registered */
};

/* If the argument is an address, or NAME=ADDRESS, notes the registry and moves the address's
 * credentials out of the argument. No later message or report can then show them. For the same
 * reason it fails on what has a password but no proper scheme. */
bool registries_take_argument(struct registries *registries, const char **argument,
                              struct error *error);

/* Makes no connection. NULL on failure, as when the address or the credentials cannot be used. */
struct registry *registries_open(struct run *run, const char *text, struct address *address);

/* The same for a command that compares with, or shows, all of a registry. */
struct registry *registry_open_whole(struct run *run, const char *text);

/* ---- Subjects and their versions. Each function takes many, so that their requests overlap. */

/* The directions that a subject protects, and whether against every earlier version. */
struct compatibility {
    const char *name; /* as the registry reports it */
    unsigned mode;
    bool is_transitive;
};

/* A question for one version of a subject, and the answer. */
struct lookup {
    const char *subject;
    int32_t version; /* or LATEST_VERSION */
    bool takes_deleted;
    bool is_guess; /* the subject may be another team's, so it is no failure if it is denied */

    struct registered *found; /* or NULL */
    bool is_denied;
    bool is_withheld; /* the subject exists, but none of its versions is served */
};

typedef VECTOR(struct lookup *) lookup_list;

struct reference {
    const char *name;     /* of the type */
    struct lookup target; /* answered by registry_read_references */
};

typedef VECTOR(struct registered *) registered_list;

/* One version of a subject. */
struct registered {
    struct registry *registry;
    const char *subject; /* that it was asked for by */
    const char *owner;   /* the same, or the subject which that is an alias of */
    int32_t version;
    const char *address;
    const char *format;              /* NULL for Avro; else "PROTOBUF", "JSON", ... */
    const struct document *document; /* if it is Avro: named by its address, and without a policy */
    VECTOR(struct reference) references;
    struct compatibility level; /* set by registry_read_levels */
    registered_list earlier;    /* newest first; set by registry_read_earlier */
};

/* The subjects that a registry has tied to a topic's value or key, whatever their names. */
struct association {
    const char *topic;
    const char *type; /* "value" or "key" */

    string_list subjects;
    bool is_denied;
};

typedef VECTOR(struct association *) association_list;

bool subject_has_context(const char *subject);

/* A name from a reply, without the context that the registry's address supplies. */
const char *subject_as_asked(const struct registry *registry, const char *subject);

/* Every subject's name, sorted. Fails if the list may not be whole. */
string_list registry_list_subjects(struct registry *registry);

/* As many as the registry shows to this account, which may be none. */
string_list registry_list_shown(struct registry *registry);

/* Fails unless a registry answers at the address. */
void registry_probe(struct registry *registry);

void registry_read_associations(struct registry *registry, association_list associations);

struct lookup *lookup_new(struct arena *arena, const char *subject, int32_t version);
void registry_look_up(struct registry *registry, lookup_list lookups);
void registry_read_levels(struct registry *registry, registered_list versions);

/* Reads what the Avro versions refer to, directly or not. Fails on a cycle. */
void registry_read_references(struct registry *registry, registered_list versions);

/* Reads their references too. */
void registry_read_earlier(struct registry *registry, registered_list versions);

/* ---- What an address on the command line stands for: one version, or the latest of every subject.
 * References are read too. */

struct reading {
    const char *base;         /* the registry's */
    registered_list versions; /* the Avro ones */
    registered_list skipped;  /* those in other formats */
    string_list hidden;       /* subjects that it lists, and then says that it does not have */
};

struct reading registry_read_address(struct run *run, const char *text);

/* The file of an address that must name one version. NULL on failure. */
struct file *registry_read_operand(struct run *run, const char *text);

/* ---- Avro versions as documents, once their references have been read. */

/* The document of a registry's version, in a snapshot with just the versions that it pins. */
struct version registered_version(const struct document *document);

/* The same for an old version, which is read by the new one's policy. */
struct version registered_old(const struct registered *registered, const struct policy *policy);

/* The same for each of its earlier versions. One that is not Avro gets a notice. */
version_list registered_earlier(struct run *run, const struct registered *latest,
                                const struct policy *policy);

/* Appends a document for each version that was read, and a library for each other version that
 * they pin. They can share a snapshot with any others, since each takes types only from its pins.
 * With `is_named_by_subject`, paths and names leave out the registry and the latest versions'
 * numbers, so that they are the same in every environment. */
void registered_documents(struct workspace *workspace, const struct reading *reading,
                          bool is_named_by_subject, document_list *documents);

#endif
