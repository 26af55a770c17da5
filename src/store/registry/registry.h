/* Reading a schema registry. */
#ifndef AVROLINT_STORE_REGISTRY_REGISTRY_H
#define AVROLINT_STORE_REGISTRY_REGISTRY_H

#include "store/store.h"
#include "syntax/syntax.h"

#include <stdbool.h>
#include <stdint.h>

/* ---- The addresses of registries and of their versions. Results belong to the arena. */

/* The version's number in `/versions/latest`. Registries take -1 for it too. */
enum {
    LATEST_VERSION = -1
};

/* Only `user_info` is secret; every other member may be shown. */
struct address {
    const char *user_info; /* "user:password", decoded; or NULL */
    const char *text;      /* as it was written, without the user info */
    const char *server;    /* "https://host:port", in lower case and without a default port */
    const char *base;      /* the server and the registry's path, without a final slash */
    const char *context;   /* ":.pre:" for a path that has /contexts/.pre; else "" */
    const char *subject;   /* decoded; NULL unless the address names one version */
    int32_t version;
};

/* Whether it starts with http:// or https://. NULL does not. */
bool is_address(const char *text);

/* Takes BASE, or BASE/subjects/SUBJECT/versions/VERSION. An error never quotes the user info. */
bool address_parse(struct arena *arena, const char *text, struct address *address,
                   struct error *error);

/* These two take any http(s) address, such as the target of a redirect. */
const char *address_server(struct arena *arena, const char *text);
const char *address_without_user_info(struct arena *arena, const char *text);

/* Any text as one segment of an address's path, which is also a safe name for a file. */
const char *address_encode(struct arena *arena, const char *text);

/* BASE/subjects/SUBJECT/versions/VERSION. */
const char *address_of_version(struct arena *arena, const char *base, const char *subject,
                               int32_t version);

/* ---- How to reach one registry: who we are, whom we trust, and how long we wait. */

/* Who gives an OAuth token. The client's secret goes to `url` and nowhere else. */
struct issuer {
    const char *url; /* NULL if there is none */
    const char *client_id, *client_secret, *scope;
};

/* These go to the registry's own server and nowhere else. Each may be NULL. */
struct credentials {
    const char *user_info; /* "user:password" */
    const char *token;
    struct issuer issuer;                /* to ask for the token */
    const char *cluster, *identity_pool; /* Confluent Cloud wants them beside a token */
    const char *source;                  /* of the user or the token, for messages */
    bool may_use_netrc;                  /* if there is neither */

    const char *certificate_file, *key_file, *key_password;
    bool is_pkcs12; /* the certificate's file, which is otherwise PEM */
};

struct connection {
    const char *server; /* as in struct address */
    struct credentials credentials;
    const char *ca_file; /* NULL for the system's authorities */
    const char *proxy;   /* NULL leaves it to curl's environment variables */
    const char *form;    /* to POST; NULL for a GET */
    int32_t connect_timeout_ms, reply_timeout_ms;
    int32_t retries, first_wait_ms, longest_wait_ms;
};

typedef VECTOR(struct http_request *) http_request_list;

/* Whom to tell how far a long job has come. The last call has `done` equal to `total`, even after
 * a failure. A zeroed one tells nobody. */
struct http_progress {
    void (*update)(void *context, size_t done, size_t total);
    void *context;
};

/* ---- A client of one Confluent-compatible schema registry. It only reads. Each function takes
 * many subjects, so that their requests can overlap. Results belong to the registry's arena. */

struct registry {
    struct arena *arena;
    const char *base;    /* its address, without credentials */
    const char *context; /* that the address names, as in ":.pre:"; or "" */
    struct connection connection;
    struct http_progress progress;
    struct table requests; /* struct http_request, by its address */
    http_request_list unsent;
    struct table versions; /* struct registered */
};

/* The directions that a subject protects, and whether against every earlier version. */
struct compatibility {
    const char *name;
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
    const char *format; /* NULL for Avro; else "PROTOBUF", "JSON", ... */
    struct bytes schema;
    VECTOR(struct reference) references;
    struct compatibility level; /* set by registry_read_levels */
    registered_list earlier;    /* newest first; set by registry_read_earlier */
};

/* The subjects that a registry has tied to a topic's value or key, whatever their names. */
struct association {
    const char *topic;
    bool is_key;

    string_list subjects;
    bool is_denied;
};

typedef VECTOR(struct association *) association_list;

bool subject_has_context(const char *subject);

/* A name from a reply, without the context that the registry's address supplies. */
const char *subject_as_asked(const struct registry *registry, const char *subject);

/* Every subject's name, sorted. Fails if the list may not be whole. */
bool registry_list_subjects(struct registry *registry, string_list *names, struct error *error);

/* As many as the registry shows to this account, which may be none. */
bool registry_list_shown(struct registry *registry, string_list *names, struct error *error);

/* Fails unless a registry answers at the address. */
bool registry_probe(struct registry *registry, struct error *error);

bool registry_read_associations(struct registry *registry, const association_list *associations,
                                struct error *error);

struct lookup *lookup_new(struct arena *arena, const char *subject, int32_t version);
bool registry_look_up(struct registry *registry, const lookup_list *lookups, struct error *error);

bool registry_read_earlier(struct registry *registry, const registered_list *versions,
                           struct error *error);
bool registry_read_levels(struct registry *registry, const registered_list *versions,
                          struct error *error);

/* Reads what the Avro versions refer to, directly or not. Fails on a cycle. */
bool registry_read_references(struct registry *registry, const registered_list *versions,
                              struct error *error);

/* The versions that define the types which this one needs, once those have been read. */
registered_list registered_dependencies(struct arena *arena, const struct registered *version);

/* ---- The registries that a run may connect to, and which credentials each of them gets. */

/* Start with {.arena = arena}, and set `config_paths` and `progress` before the first is opened. */
struct registries {
    struct arena *arena;
    string_list config_paths; /* of --registry-config */
    struct http_progress progress;
    VECTOR(struct address) addresses; /* on the command line */
    struct table opened;              /* struct registry, by its base */
};

/* If the argument is an address, or NAME=ADDRESS, notes the registry and moves the address's
 * credentials out of the argument. No later message or report can then show them. For the same
 * reason it fails on what has a password but no proper scheme. */
bool registries_take_argument(struct registries *registries, const char **argument,
                              struct error *error);

/* Makes no connection. Returns NULL if the address or the credentials cannot be used. */
struct registry *registries_open(struct registries *registries, const char *text,
                                 struct address *address, struct error *error);

/* ---- What an address on the command line stands for: one version, or the latest of every subject.
 * References are read too. Results belong to the run's arena. */

struct reading {
    struct registry *registry;
    registered_list versions; /* the Avro ones */
    registered_list skipped;  /* those in other formats */
    string_list hidden;       /* subjects that it lists, and then says that it does not have */
};

bool registry_read_address(struct registries *registries, const char *text, struct reading *reading,
                           struct error *error);

/* The file of an address that must name one version. NULL on failure. */
struct file *registry_read_operand(struct registries *registries, const char *text,
                                   struct error *error);

/* For a command that compares with, or shows, all of a registry. */
struct registry *registry_open_whole(struct registries *registries, const char *text,
                                     struct error *error);

/* The version as a file, whose path and name are its address. */
struct file *registered_file(struct arena *arena, struct registered *version);

#endif
