/* The protocol's life cycle, and what each message does. */
#include "commands/lsp/lsp.h"

#include "base/version.h"

enum {
    /* No editor says when git has been at work, so the server looks this often. */
    WATCH_MILLISECONDS = 500,
    SYNC_WHOLE_TEXT = 1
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

static json_t *initialize(struct server *server, json_t *parameters)
{
    json_t *folders = json_at(parameters, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(server, string_at(json_array_get(folders, i), "uri"));
    add_folder(server, string_at(parameters, "rootUri"));
    server->can_watch = json_is_true(
        json_at(parameters, "capabilities.workspace.didChangeWatchedFiles.dynamicRegistration"));
    server->stage = STAGE_SERVING;
    json_t *sync =
        json_pack("{sb si sb}", "openClose", true, "change", SYNC_WHOLE_TEXT, "save", true);
    json_t *capabilities = json_pack(
        "{so s{s[ss]} sb sb}", "textDocumentSync", sync, "codeActionProvider", "codeActionKinds",
        "quickfix", FIX_ALL_KIND, "definitionProvider", true, "hoverProvider", true);
    return json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name",
                     "avrolint", "version", AVROLINT_VERSION);
}

/* Nobody awaits the answer. */
static void ask_to_watch(void)
{
    static const char method[] = "client/registerCapability";
    send_message(json_pack("{ss ss s{s[{ss ss s{s[{ss}]}}]}}", "id", method, "method", method,
                           "params", "registrations", "id", "schemas", "method",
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
static void notify(struct server *server, const char *method, json_t *parameters)
{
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
    } else if (text_equal(method, "initialized") && server->can_watch) {
        ask_to_watch();
    }
}

/* ---- Requests. */

typedef json_t *answerer(const struct question *question);

static answerer *answerer_of(const char *method)
{
    if (text_equal(method, "textDocument/codeAction"))
        return answer_code_action;
    if (text_equal(method, "textDocument/definition"))
        return answer_definition;
    return text_equal(method, "textDocument/hover") ? answer_hover : NULL;
}

static json_t *ask(struct server *server, answerer *answer, const char *uri, json_t *parameters)
{
    projects_update(server);
    const struct open_file *file = file_at_uri(server, uri);
    const struct snapshot *snapshot = file ? file->project->plan.snapshot : NULL;
    struct version version = {snapshot, snapshot ? snapshot_find(snapshot, file->path) : NULL};
    if (!version.document)
        return NULL;
    struct arena scratch = {0};
    struct ruler ruler = ruler_of(&scratch, file_text(file));
    json_t *result = answer(
        &(struct question){&scratch, server, file, version, version_load(&scratch, version), ruler,
                           offset_of(&ruler, json_at(parameters, "position")), parameters});
    arena_free(&scratch);
    return result;
}

static void send_result(json_t *id, json_t *result)
{
    send_message(json_pack("{sO? so?}", "id", id, "result", result));
}

static void respond(struct server *server, json_t *id, const char *method, json_t *parameters)
{
    const char *uri = string_at(parameters, "textDocument.uri");
    if (text_equal(method, "initialize") && server->stage == STAGE_STARTING) {
        send_result(id, initialize(server, parameters));
    } else if (text_equal(method, "initialize")) {
        send_error(id, RPC_INVALID_REQUEST, "the server is already initialized");
    } else if (server->stage == STAGE_STARTING) {
        send_error(id, RPC_NOT_INITIALIZED, "the first request must be `initialize`");
    } else if (server->stage == STAGE_SHUT_DOWN) {
        send_error(id, RPC_INVALID_REQUEST, "the server has shut down");
    } else if (text_equal(method, "shutdown")) {
        projects_update(server);
        server->stage = STAGE_SHUT_DOWN;
        send_result(id, NULL);
    } else if (!answerer_of(method)) {
        send_error(id, RPC_METHOD_NOT_FOUND, "avrolint has no such method");
    } else if (!uri) {
        send_error(id, RPC_INVALID_PARAMS, "the request names no document");
    } else {
        send_result(id, ask(server, answerer_of(method), uri, parameters));
    }
}

static void handle(struct server *server, json_t *message)
{
    const char *method = string_at(message, "method");
    json_t *id = json_at(message, "id");
    bool is_response = json_at(message, "result") || json_at(message, "error");
    if (!method && !is_response)
        send_error(id, RPC_INVALID_REQUEST, "a message must be an object with a method");
    else if (text_equal(method, "exit"))
        server->is_over = true;
    else if (method && id)
        respond(server, id, method, json_at(message, "params"));
    else if (method && server->stage == STAGE_SERVING)
        notify(server, method, json_at(message, "params"));
}

/* The keystrokes that arrive during one run share the next. */
static void converse(struct server *server)
{
    struct inbox inbox = {.bytes.arena = server->options->arena};
    while (!server->is_over) {
        enum arrival arrival = inbox_await(&inbox, WATCH_MILLISECONDS);
        for (json_t *message; !server->is_over && (message = inbox_take(&inbox));
             json_decref(message))
            handle(server, message);
        if (server->stage == STAGE_SERVING &&
            (arrival != ARRIVAL_SOME || !inbox_is_filling(&inbox)))
            projects_update(server);
        server->is_over |= arrival == ARRIVAL_END;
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
    struct server server = {.options = options};
    converse(&server);
    projects_close(&server);
    /* The protocol asks for 1 after an end without `shutdown`. */
    return server.stage == STAGE_SHUT_DOWN ? STATUS_CLEAN : STATUS_FINDINGS;
}
