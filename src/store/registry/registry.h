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

/* These go to the registry's own server and nowhere else. Each may be NULL. */
struct credentials {
    const char *user_info; /* "user:password" */
    const char *token;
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
    int32_t connect_timeout_ms, reply_timeout_ms;
    int32_t retries, first_wait_ms, longest_wait_ms;
};

/* ---- One run of the program curl, which asks for some addresses in turn over one connection. */

struct reply {
    int status;
    struct bytes body;    /* a NUL follows it */
    const char *redirect; /* an absolute address, or NULL */
    int32_t retry_after;  /* in seconds; 0 if the server does not say */
};

struct curl {
    struct process process; /* its id is 0 once it has ended */
    struct arena arena;
    struct buffer output; /* what it wrote, from the start of the first reply not yet taken */
    size_t scanned;       /* so much of the output is known to hold no end of a reply */
    int status;           /* with which it ended */
    const char *complaint;
};

bool curl_start(struct curl *curl, const struct connection *connection, const string_list *urls,
                struct error *error);

/* Reads what curl has written. It does not block if `process.output` is ready. */
void curl_receive(struct curl *curl);

/* Takes the next reply, into the arena, if all of it has been received. */
bool curl_take_reply(struct curl *curl, struct arena *arena, struct reply *reply);

/* After curl_take_reply has found no reply: whether one can still come. If not, the error says why
 * `url`, the first address without a reply, got none. */
bool curl_check(const struct curl *curl, const char *url, struct error *error);

/* Ends curl if it still runs, and leaves the struct zeroed. */
void curl_stop(struct curl *curl);

/* ---- Many GET requests at once, with retries and redirects. */

struct http_request {
    const char *url;      /* that was asked for */
    const char *location; /* where the reply came from: `url`, unless that was redirected */
    bool is_foreign;      /* redirected to another server, so sent without credentials */
    bool is_guess;        /* it asks for a subject that may be another team's */
    int tries;
    struct reply reply;
};

typedef VECTOR(struct http_request *) http_request_list;

/* Whom to tell how far a long job has come. The last call has `done` equal to `total`, even after
 * a failure. A zeroed one tells nobody. */
struct http_progress {
    void (*update)(void *context, size_t done, size_t total);
    void *context;
};

struct http_request *http_request_new(struct arena *arena, const char *url);

/* Gives each request its reply, in the arena. No reply is a redirect, a 408, a 429 or a 5xx: those
 * are followed or tried again, and fail if they persist. A 401 or a 403 fails at once,
 * unless it only denies a guessed subject. */
bool http_get(struct arena *arena, const struct connection *connection,
              const http_request_list *requests, struct http_progress progress,
              struct error *error);

/* ---- A client of one Confluent-compatible schema registry. It only reads. Each function takes
 * many subjects, so that their requests can overlap. Results belong to the registry's arena. */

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
 * credentials out of the argument. No later message or report can then show them. */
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
