/* `avrolint lsp`: `check` after each keystroke, told in the Language Server Protocol. */
#ifndef AVROLINT_COMMANDS_LSP_LSP_H
#define AVROLINT_COMMANDS_LSP_LSP_H

#include "commands/commands.h"

/* ---- Messages on standard input and output. Each function that sends takes over its json_t. */

/* What has been read. Start with the buffer's arena. */
struct inbox {
    struct buffer bytes;
    size_t taken; /* more than there is, while an oversized message is passed over */
};

enum arrival inbox_await(struct inbox *inbox, int milliseconds);

/* The next whole message, which the caller releases; or NULL. One that cannot be read is answered
 * with an error, and passed over. */
json_t *inbox_take(struct inbox *inbox);

/* Whether a message has begun to arrive. */
bool inbox_is_filling(const struct inbox *inbox);

enum rpc_error {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
};

enum message_type {
    MESSAGE_ERROR = 1,
    MESSAGE_WARNING,
    MESSAGE_INFO,
};

void send_message(json_t *message);

/* The id is only borrowed. NULL stands for JSON's null. */
void send_error(json_t *id, enum rpc_error code, const char *message);

/* The value at a path of keys such as "textDocument.uri", or NULL. */
json_t *json_at(json_t *value, const char *keys);

/* ---- Places as the protocol gives them. Results belong to the arena. */

struct server;

/* The absolute path, free of links like those of a run; NULL unless it is a file's URI. */
const char *path_of_uri(struct arena *arena, const char *uri);

/* In the editor's own spelling if the file is open. */
const char *uri_of_path(struct arena *arena, const struct server *server, const char *path);

/* Converts between a text's offsets and positions, which count lines and UTF-16 units from 0. */
struct ruler {
    struct bytes text;
    VECTOR(struct mark) marks;
};

struct ruler ruler_of(struct arena *arena, struct bytes text);
json_t *range_json(const struct ruler *ruler, struct span span);

/* A position past the end of its line stands for that end. */
uint32_t offset_of(const struct ruler *ruler, json_t *position);

/* ---- The files that are open, and the repositories that they are in. */

/* A repository; or outside any, a folder. */
struct project {
    struct project *next;
    const char *root;
    size_t open_files;
    bool is_searched; /* all its schemas count, and not only the open ones */
    struct cache cache;

    /* The last run. The plan has no snapshot if there was nothing to examine, or if it failed. */
    struct arena arena;
    struct plan plan;
    finding_list findings;
    struct error failure;

    json_t *published;                   /* by URI: the diagnostics that the editor has */
    uint64_t last_warning, last_notices; /* hashes of what the user was told */
};

struct open_file {
    struct open_file *next;
    struct project *project;
    struct arena arena; /* which holds the struct itself */
    const char *uri, *path;
    struct encoding encoding; /* that it would be saved in */
    json_t *text, *version;
    bool is_edited; /* since its diagnostics were last sent */
};

struct server {
    const struct options *options;
    string_list folders; /* the editor's own */
    struct project *projects;
    struct open_file *files;
    bool is_outdated; /* the projects' last runs no longer hold */
    enum {
        STAGE_STARTING,
        STAGE_SERVING,
        STAGE_SHUT_DOWN,
    } stage;
    bool can_watch; /* the editor tells of files that change on the disk, if it is asked to */
    bool is_over;
};

/* NULL if it is not open. */
struct open_file *file_at_uri(const struct server *server, const char *uri);
struct open_file *file_at_path(const struct server *server, const char *path);

/* NULL unless the URI is a file's. */
struct open_file *file_open(struct server *server, const char *uri);
void file_close(struct server *server, struct open_file *file);
struct bytes file_text(const struct open_file *file);

/* A run at the project's root, on the open files' texts. NULL on failure. */
struct workspace *project_open_run(struct arena *arena, const struct server *server,
                                   struct project *project, struct error *error);

/* Makes the next runs ask git, and read the disk, again. */
void projects_forget(struct server *server);

/* Checks each project again if a file or git's state has changed, and sends the diagnostics. */
void projects_update(struct server *server);

void projects_close(struct server *server);

/* ---- What the editor shows. */

/* Sends those that have changed, and those of the files that were edited. */
void diagnostics_publish(const struct server *server, struct project *project);

/* A request about an open file that its project's last run has read. */
struct question {
    struct arena *arena;
    const struct server *server;
    const struct open_file *file;
    struct version version;
    const struct schema *schema;
    struct ruler ruler;
    uint32_t cursor; /* if the request has a position */
    json_t *parameters;
};

/* Each gives the request's result, or NULL. */
json_t *answer_code_action(const struct question *question);
json_t *answer_definition(const struct question *question);
json_t *answer_hover(const struct question *question);

#define FIX_ALL_KIND "source.fixAll.avrolint"

#endif
