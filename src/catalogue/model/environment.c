#include "catalogue/model/environment.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/text.h"
#include "catalogue/site.h"
#include "project/folder.h"
#include "project/revision.h"
#include "project/wrapper.h"

void entry_leave_out(struct arena *arena, struct entry *entry, enum severity severity,
                     const char *message, const char *help)
{
    struct finding *reason = NEW(arena, struct finding);
    *reason = (struct finding){.severity = severity,
                               .message = arena_strdup(arena, message),
                               .help = arena_strdup(arena, help)};
    PUSH(arena, &entry->reasons, reason);
}

/* Pages name a file by its path within its source, which is the same in every environment. */
static void name_from(const char *top, const file_list *files)
{
    for (size_t i = 0; i < files->count; i++)
        files->items[i]->name = path_below(top, files->items[i]->path);
}

/* A folder outside the project is taken for a copy of it, so that the configuration applies. */
static bool list_folder(struct project *project, const char *folder, file_list *files,
                        struct error *error)
{
    const char *top = project_path(project, folder);
    if (project->config.source && !path_below(project->root, top) &&
        !path_below(top, project->root))
        top = project->root;
    struct folder_search search = {.name = folder, .path = top, .takes_json = true};
    if (!folder_list(project, search, files, error))
        return false;
    name_from(top, files);
    return true;
}

static bool list_revision(struct project *project, struct environment *environment,
                          file_list *files, struct error *error)
{
    const char *revision = environment->origin;
    const char *commit = NULL;
    if (project->repository && !(git_open(&project->git, error) &&
                                 git_find_commit(&project->git, revision, &commit, error)))
        return false;
    if (!commit) {
        error_set(error, "`%s` is neither a folder nor a git revision", revision);
        return project->repository &&
               FAIL_HELP(error, "if it is a branch that this clone lacks, run `git fetch origin`");
    }
    const struct file_set *set = revision_list(project, commit, NULL, error);
    if (!set)
        return false;
    *files = set->files;
    name_from(project->git.root, files);
    environment->origin =
        arena_printf(project->arena, "%s (%s)", revision, git_abbreviate(project->arena, commit));
    return true;
}

/* An error reply has no subject, and neither has the reply for a schema's id. */
static const char *subject_from_name(struct arena *arena, const struct file *file)
{
    const char *stem = text_without_suffix(arena, path_name(file->path), ".json");
    return stem && (text_ends_with(stem, "-value") || text_ends_with(stem, "-key")) ? stem : NULL;
}

static bool add_entry(struct arena *arena, struct environment *environment, struct file *file,
                      struct error *error)
{
    struct bytes bytes;
    if (!file_read(arena, file, &bytes, error))
        return false;
    const char *subject = subject_from_name(arena, file);
    if (!is_schema_path(file->path) && !subject && !is_registry_reply(bytes))
        return true;

    struct entry *entry = NEW(arena, struct entry);
    entry->file = file;
    PUSH(arena, &environment->entries, entry);

    /* Outlining meets the limits on a schema here, where they cost this one file alone. */
    struct error flaw = {0};
    if (file_unwrap(arena, file, bytes, &flaw) && file_outline(arena, file, &flaw))
        file_set_add(environment->set, file);
    else
        entry_leave_out(
            arena, entry, SEVERITY_ERROR, flaw.message,
            "replace the file with an Avro schema, or add it to \"exclude\" in " CONFIG_NAME);
    if (!file->subject)
        file->subject = subject;
    return true;
}

struct environment *environment_read(const struct settings *settings, const char *name,
                                     const char *source, struct error *error)
{
    struct project *project = settings->project;
    struct arena *arena = project->arena;
    struct environment *environment = NEW(arena, struct environment);
    *environment = (struct environment){.name = name,
                                        .slug = site_slug(arena, name, false),
                                        .origin = source,
                                        .set = file_set_new(arena)};
    file_list files = {0};
    if (disk_is_folder(source) ? !list_folder(project, source, &files, error)
                               : !list_revision(project, environment, &files, error))
        return NULL;
    for (size_t i = 0; i < files.count; i++)
        if (!add_entry(arena, environment, files.items[i], error))
            return NULL;
    add_libraries(settings, environment->set, NULL);
    return file_set_index(environment->set, error) ? environment : NULL;
}
