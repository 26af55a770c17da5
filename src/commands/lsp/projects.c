/* The open files, and a run of `check` for each project that has one. */
#include "commands/lsp/lsp.h"

#include "os/path.h"

#include <errno.h>

/* ---- Open files. */

struct open_file *file_at_uri(const struct server *server, const char *uri)
{
    struct open_file *file = server->files;
    while (file && !text_equal(file->uri, uri))
        file = file->next;
    return file;
}

struct open_file *file_at_path(const struct server *server, const char *path)
{
    struct open_file *file = server->files;
    while (file && !text_equal(file->path, path))
        file = file->next;
    return file;
}

/* A file that is in none of the editor's folders may lie in a home folder, too large to search. */
static struct project *project_of(struct server *server, struct arena *scratch, const char *path)
{
    const char *folder = path_folder(scratch, path);
    const char *root = disk_find_above(scratch, folder, ".git");
    FOR_EACH (const char *own, server->folders)
        if (!root && path_below(own, path))
            root = own;
    bool is_searched = root != NULL;
    while (!root && !disk_is_folder(folder) && !text_equal(folder, "/"))
        folder = path_folder(scratch, folder);
    root = root ? root : folder;

    struct project **link = &server->projects;
    while (*link && !text_equal((*link)->root, root))
        link = &(*link)->next;
    if (!*link) {
        *link = NEW(server->options->arena, struct project);
        (*link)->root = arena_strdup(server->options->arena, root);
        (*link)->published = json_object();
    }
    (*link)->is_searched = is_searched;
    return *link;
}

struct open_file *file_open(struct server *server, const char *uri)
{
    struct arena arena = {0};
    const char *path = path_of_uri(&arena, uri);
    if (!path)
        return NULL;
    /* An editor may have one file open under two names. The later one counts. */
    file_close(server, file_at_path(server, path));
    struct bytes start = disk_peek(&arena, path, 0);
    struct open_file *file = NEW(&arena, struct open_file);
    *file = (struct open_file){.next = server->files,
                               .project = project_of(server, &arena, path),
                               .uri = arena_strdup(&arena, uri),
                               .path = path,
                               .encoding = encoding_decode(&arena, start).encoding};
    file->arena = arena;
    file->project->open_files++;
    return server->files = file;
}

void file_close(struct server *server, struct open_file *file)
{
    if (!file)
        return;
    struct open_file **link = &server->files;
    while (*link != file)
        link = &(*link)->next;
    *link = file->next;
    file->project->open_files--;
    json_decref(file->text);
    json_decref(file->version);
    struct arena arena = file->arena;
    arena_free(&arena);
}

struct bytes file_text(const struct open_file *file)
{
    return (struct bytes){json_string_value(file->text), json_string_length(file->text)};
}

/* ---- One run. */

struct workspace *project_open_run(struct arena *arena, const struct server *server,
                                   struct project *project, struct error *error)
{
    if (!disk_enter(project->root)) {
        error_set(error, "cannot read %s: %s", path_to_system(arena, project->root),
                  strerror(errno));
        return NULL;
    }
    struct run *run = run_open(arena, error);
    if (!run)
        return NULL;
    run_use_cache(run, &project->cache);
    run->registries = server->options->registries;
    for (const struct open_file *file = server->files; file; file = file->next) {
        struct bytes text = encoding_decode(arena, file_text(file)).text;
        run_add_unsaved(run, file->path, encoding_encode(arena, file->encoding, text));
    }
    return workspace_open(run, &server->options->policy, NULL, rule_name_check);
}

static bool plan_against_baseline(struct workspace *workspace, struct plan *plan)
{
    struct run *run = workspace->run;
    if (!run->repository)
        return FAIL(run->error, "%s is in no git repository",
                    path_to_system(run->arena, run->folder));
    if (!git_find_commit(&run->git, "HEAD"))
        return FAIL(run_error(run), "nothing is committed yet");
    return plan_check(workspace, &(struct check_request){0}, plan);
}

/* Nothing tells which schemas have changed, so the open ones are examined. The rest supply types.
 */
static bool plan_alone(const struct server *server, struct project *project,
                       struct workspace *workspace)
{
    struct plan *plan = &project->plan;
    string_list operands = {0};
    for (const struct open_file *file = server->files; file; file = file->next)
        if (file->project == project && is_schema_path(file->path) &&
            !excludes(workspace_exclusion(workspace), file->path))
            PUSH(&project->arena, &operands, file->path);
    *plan = (struct plan){0};
    if (operands.count == 0)
        return !has_failed(workspace->run);
    if (project->is_searched)
        PUSH(&project->arena, &operands, ".");
    if (!plan_lint(workspace, &operands, plan))
        return false;
    size_t kept = 0;
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (file_at_path(server, job->document->path))
            plan->jobs.items[kept++] = *job;
    plan->jobs.count = kept;
    return true;
}

/* Says it unless it was the last thing said. An empty text only notes that all is well again. */
static void tell_once(uint64_t *last, const char *method, enum message_type type, const char *text)
{
    uint64_t hash = hash_text(HASH_START, text);
    if (*text && hash != *last)
        send_message(json_pack("{ss s{si so}}", "method", method, "params", "type", type, "message",
                               json_text(text)));
    *last = hash;
}

/* `why_alone` gets the reason if nothing could be compared. */
static bool examine(const struct server *server, struct project *project, struct error *why_alone)
{
    struct arena *arena = &project->arena;
    struct workspace *workspace = project_open_run(arena, server, project, &project->failure);
    if (!workspace)
        return false;
    struct error *own = run_divert(workspace->run, why_alone);
    bool is_compared = plan_against_baseline(workspace, &project->plan);
    workspace->run->error = own;
    git_stop_reading(&workspace->run->git);
    if (!is_compared &&
        (!(workspace = project_open_run(arena, server, project, &project->failure)) ||
         !plan_alone(server, project, workspace)))
        return false;
    struct analysis analysis;
    if (!project->plan.snapshot)
        return true;
    if (!analyse(arena, &project->plan, (struct analysis_request){0}, &analysis, &project->failure))
        return false;
    project->findings = outcome_of(arena, &project->plan, &analysis, (finding_list){0}).findings;
    project->failure = (struct error){0};
    struct buffer notices = {.arena = arena};
    FOR_EACH (const char *notice, workspace->run->notices)
        write_line(&notices, "%s", notice);
    tell_once(&project->last_notices, "window/logMessage", MESSAGE_INFO, buffer_text(&notices));
    return true;
}

static void run_project(const struct server *server, struct project *project)
{
    struct error why_alone = {0};
    const char *warning = "";
    if (!examine(server, project, &why_alone)) {
        project->plan = (struct plan){0};
        warning = arena_printf(&project->arena, "avrolint cannot check the schemas: %s",
                               failure_text(&project->arena, &project->failure));
    } else if (*why_alone.message) {
        warning = arena_printf(
            &project->arena,
            "avrolint has no released schemas to compare with, and so finds no breaks: %s",
            failure_text(&project->arena, &why_alone));
    }
    tell_once(&project->last_warning, "window/showMessage",
              *project->failure.message ? MESSAGE_ERROR : MESSAGE_WARNING, warning);
}

/* ---- All the projects. */

static void drop_run(struct project *project)
{
    arena_clear(&project->arena);
    project->plan = (struct plan){0};
    project->findings = (finding_list){0};
    project->failure = (struct error){0};
}

static void forget(struct server *server, struct project *project)
{
    drop_run(project);
    cache_clear(&project->cache);
    server->is_outdated = true;
}

void projects_forget(struct server *server)
{
    for (struct project *project = server->projects; project; project = project->next)
        forget(server, project);
}

void projects_update(struct server *server)
{
    for (struct project *project = server->projects; project; project = project->next)
        if (cache_is_stale(&project->cache))
            forget(server, project);
    for (struct project *project = server->projects; server->is_outdated && project;
         project = project->next) {
        drop_run(project);
        if (project->open_files > 0)
            run_project(server, project);
        diagnostics_publish(server, project);
    }
    server->is_outdated = false;
}

void projects_close(struct server *server)
{
    while (server->files)
        file_close(server, server->files);
    projects_forget(server);
    for (struct project *project = server->projects; project; project = project->next) {
        arena_free(&project->arena);
        json_decref(project->published);
    }
}
