#include "commands/commands.h"

#include "os/path.h"

static bool save_fix(struct arena *arena, const struct document *document, struct error *error)
{
    const char *location = document->file->location;
    struct bytes fixed = document->text;
    enum exchange result = disk_exchange(location, document->saved, fixed, error);
    if (result != EXCHANGE_STALE)
        return result == EXCHANGE_DONE;
    /* Another run, or another link to the file, has made the very same fixes. */
    if (bytes_equal(disk_peek(arena, location, fixed.length), fixed))
        return true;
    error_set(error, "%s has changed since it was read, so it was left alone", document->name);
    return FAIL_HELP(error, "run the command again");
}

bool save_fixes(struct arena *arena, const struct fixes *fixes, struct error *error)
{
    struct error later;
    bool done = true;
    FOR_EACH (const struct document *document, fixes->documents)
        done &= save_fix(arena, document, done ? error : &later);
    return done;
}

/* The file is read again, since another run may have added to it. If one does so even between
 * this reading and the writing, it starts over. */
static bool extend_accepted(const struct run *run, const char *folder,
                            const acceptance_list *additions, struct error *error)
{
    struct arena *arena = run->arena;
    const char *path = path_join(arena, folder, ACCEPTED_NAME);
    const char *name = run_name(run, path);
    enum exchange result = EXCHANGE_STALE;
    while (result == EXCHANGE_STALE) {
        struct bytes present = {0};
        if (disk_exists(path) && !disk_read(arena, path, name, MAX_SOURCE_SIZE, &present, error))
            return false;
        const struct source *source = source_parse(
            arena, name, path, present.data ? present : bytes_of(EMPTY_ACCEPTED), error);
        struct accepted accepted;
        if (!source || !accepted_parse(&accepted, source, error))
            return false;
        result = disk_exchange(name, present, accepted_extend(&accepted, *additions), error);
    }
    return result == EXCHANGE_DONE;
}

/* For a shared type, the PATH that the examined schema lies under; NULL if the check had none. */
static const char *users_of(const struct plan *plan, const struct finding *finding)
{
    if (!finding->is_in_shared_type || plan->scope.count == 0)
        return NULL;
    FOR_EACH (const char *path, plan->scope)
        if (path_below(path, finding->user))
            return path;
    return finding->user;
}

bool save_acceptances(const struct run *run, const struct plan *plan, finding_list findings,
                      const char *reason, struct error *error)
{
    struct table by_folder = {0};
    string_list folders = {0};
    FOR_EACH (const struct finding *finding, findings) {
        const char *folder = finding->home->root;
        acceptance_list *additions = TABLE_ENSURE(run->arena, &by_folder, folder, acceptance_list);
        if (additions->count == 0)
            PUSH(run->arena, &folders, folder);
        PUSH(run->arena, additions,
             acceptance_of(run->arena, finding, folder, users_of(plan, finding), reason));
    }
    FOR_EACH (const char *folder, folders)
        if (!extend_accepted(run, folder, table_get(&by_folder, folder), error))
            return false;
    return true;
}

bool save_counterexamples(struct arena *arena, const char *folder, const finding_list *findings,
                          struct error *error)
{
    FOR_EACH (const struct finding *finding, *findings) {
        FOR_EACH_AT (struct counterexample *example, finding->counterexamples) {
            if (example->why_none)
                continue;
            example->file = path_join(arena, folder,
                                      arena_printf(arena, "%s-%s.avro",
                                                   fingerprint_text(arena, finding->fingerprint),
                                                   direction_name(example->direction)));
            if (!disk_make_folders(folder, error) ||
                !disk_write(example->file, example->data, error))
                return false;
        }
    }
    return true;
}

bool create_file(struct arena *arena, const char *name, struct bytes content, struct error *error)
{
    if (!disk_make_folders(path_folder(arena, name), error))
        return false;
    enum exchange result = disk_exchange(name, (struct bytes){0}, content, error);
    return result == EXCHANGE_DONE ||
           (result == EXCHANGE_STALE && FAIL(error, "%s already exists", name));
}
