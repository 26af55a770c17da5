/* The protocol's life cycle, and what each message does. */
#include "commands/lsp/lsp.h"

#include "base/version.h"

enum {
    /* No editor says when git has been at work, so the server looks this often. */
    WATCH_MILLISECONDS = 500,
    SYNC_WHOLE_TEXT = 1
};

struct conversation {
    struct server server;
    enum stage {
        STAGE_STARTING,
        STAGE_SERVING,
        STAGE_SHUT_DOWN,
    } stage;
    bool can_watch; /* the editor tells of files that change on the disk, if it is asked to */
    bool is_over;
};

static const char *string_at(json_t *value, const char *keys)
{
    return json_string_value(json_at(value, keys));
}

/* ---- Starting. */

static void add_folder(struct server *server, const char *uri)
{
    const char *path = path_of_uri(server->options->arena, uri);
    if (path)
        PUSH(server->options->arena, &server->folders, path);
}

static void add_folders(struct server *server, json_t *folders)
{
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(server, string_at(json_array_get(folders, i), "uri"));
}

static json_t *initialize(struct conversation *conversation, json_t *parameters)
{
    add_folders(&conversation->server, json_at(parameters, "workspaceFolders"));
    add_folder(&conversation->server, string_at(parameters, "rootUri"));
    conversation->can_watch = json_is_true(
        json_at(parameters, "capabilities.workspace.didChangeWatchedFiles.dynamicRegistration"));
    conversation->stage = STAGE_SERVING;
    json_t *sync =
        json_pack("{sb si sb}", "openClose", true, "change", SYNC_WHOLE_TEXT, "save", true);
    json_t *capabilities = json_pack(
        "{so s{s[ss]} sb sb}", "textDocumentSync", sync, "codeActionProvider", "codeActionKinds",
        "quickfix", FIX_ALL_KIND, "definitionProvider", true, "hoverProvider", true);
    return json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name",
                     "avrolint", "version", AVROLINT_VERSION);
}

static void ask_to_watch(void)
{
    send_request("client/registerCapability",
                 json_pack("{s[{ss ss s{s[{ss}]}}]}", "registrations", "id", "schemas", "method",
                           "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                           "globPattern", "**/*.{avsc,avdl,avpr}"));
}

/* ---- Notifications. */

static void take_text(struct server *server, struct open_file *file, json_t *text, json_t *version)
{
    if (!file || !json_is_string(text))
        return;
    json_decref(file->text);
    json_decref(file->version);
    file->text = json_incref(text);
    file->version = json_is_integer(version) ? json_incref(version) : NULL;
    file->is_edited = server->is_outdated = true;
}

/* Only a keystroke relies on the cache. Anything else may follow work in another program. */
static void notify(struct conversation *conversation, const char *method, json_t *parameters)
{
    struct server *server = &conversation->server;
    const char *uri = string_at(parameters, "textDocument.uri");
    json_t *version = json_at(parameters, "textDocument.version");
    json_t *text = json_at(parameters, "textDocument.text");
    json_t *changes = json_at(parameters, "contentChanges");
    struct open_file *file = file_at_uri(server, uri);
    if (text_equal(method, "textDocument/didChange")) {
        take_text(server, file,
                  json_at(json_array_get(changes, json_array_size(changes) - 1), "text"), version);
    } else if (text_equal(method, "textDocument/didOpen") && json_is_string(text)) {
        projects_forget(server);
        take_text(server, file_open(server, uri), text, version);
    } else if (text_equal(method, "textDocument/didClose")) {
        projects_forget(server);
        file_close(server, file);
    } else if (text_equal(method, "textDocument/didSave") && file) {
        projects_forget(server);
        file->is_edited = true;
    } else if (text_equal(method, "workspace/didChangeWatchedFiles")) {
        projects_forget(server);
    } else if (text_equal(method, "initialized") && conversation->can_watch) {
        ask_to_watch();
    }
}

/* ---- Requests. */

static const struct request {
    const char *method;
    json_t *(*answer)(const struct question *question);
} requests[] = {
    {"textDocument/codeAction", answer_code_action},
    {"textDocument/definition", answer_definition},
    {"textDocument/hover", answer_hover},
};

static json_t *ask(struct server *server, const struct request *request, json_t *parameters)
{
    projects_update(server);
    const struct open_file *file = file_at_uri(server, string_at(parameters, "textDocument.uri"));
    const struct snapshot *snapshot = file ? file->project->plan.snapshot : NULL;
    const struct document *document = snapshot ? snapshot_find(snapshot, file->path) : NULL;
    if (!document)
        return NULL;
    struct arena scratch = {0};
    json_t *result = request->answer(&(struct question){&scratch,
                                                        server,
                                                        file,
                                                        {snapshot, document},
                                                        ruler_of(&scratch, file_text(file)),
                                                        parameters});
    arena_free(&scratch);
    return result;
}

static void respond(struct conversation *conversation, json_t *id, const char *method,
                    json_t *parameters)
{
    const struct request *request = NULL;
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        request = text_equal(requests[i].method, method) ? &requests[i] : request;
    bool is_initialize = text_equal(method, "initialize");
    if (conversation->stage == STAGE_STARTING && is_initialize) {
        send_result(id, initialize(conversation, parameters));
    } else if (conversation->stage == STAGE_STARTING) {
        send_error(id, RPC_NOT_INITIALIZED, "the first request must be `initialize`");
    } else if (conversation->stage == STAGE_SHUT_DOWN || is_initialize) {
        send_error(id, RPC_INVALID_REQUEST,
                   is_initialize ? "the server is already initialized"
                                 : "the server has shut down");
    } else if (text_equal(method, "shutdown")) {
        projects_update(&conversation->server);
        conversation->stage = STAGE_SHUT_DOWN;
        send_result(id, NULL);
    } else if (!request) {
        send_error(id, RPC_METHOD_NOT_FOUND, "avrolint has no such method");
    } else if (!string_at(parameters, "textDocument.uri")) {
        send_error(id, RPC_INVALID_PARAMS, "the request names no document");
    } else {
        send_result(id, ask(&conversation->server, request, parameters));
    }
}

static void handle(struct conversation *conversation, json_t *message)
{
    const char *method = string_at(message, "method");
    json_t *id = json_at(message, "id");
    bool is_response = json_at(message, "result") || json_at(message, "error");
    if (!method && !is_response)
        send_error(id, RPC_INVALID_REQUEST, "a message must be an object with a method");
    else if (text_equal(method, "exit"))
        conversation->is_over = true;
    else if (method && id)
        respond(conversation, id, method, json_at(message, "params"));
    else if (method && conversation->stage == STAGE_SERVING)
        notify(conversation, method, json_at(message, "params"));
}

/* The keystrokes that arrive during one run share the next. */
static void converse(struct conversation *conversation, struct inbox *inbox)
{
    while (!conversation->is_over) {
        enum arrival arrival = inbox_await(inbox, WATCH_MILLISECONDS);
        for (json_t *message; !conversation->is_over && (message = inbox_take(inbox));
             json_decref(message))
            handle(conversation, message);
        if (conversation->stage == STAGE_SERVING &&
            (arrival != ARRIVAL_SOME || !inbox_is_filling(inbox)))
            projects_update(&conversation->server);
        conversation->is_over |= arrival == ARRIVAL_END;
    }
}

enum status run_lsp(const struct options *options, struct error *error)
{
    if (options->operands.count > 0) {
        error_set(error, "lsp takes no operand: the editor names the files");
        return STATUS_FAILED;
    }
    if (stream_is_terminal(STREAM_OUTPUT))
        stream_write(STREAM_ERRORS,
                     bytes_of("avrolint lsp is for an editor to start, and now waits "
                              "for one; see `man avrolint-lsp`\n"));
    struct conversation conversation = {.server.options = options};
    struct inbox inbox = {0};
    converse(&conversation, &inbox);
    projects_close(&conversation.server);
    arena_free(&inbox.arena);
    /* The protocol asks for 1 after an end without `shutdown`. */
    return conversation.stage == STAGE_SHUT_DOWN ? STATUS_CLEAN : STATUS_FINDINGS;
}
