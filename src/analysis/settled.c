#include "analysis/settled.h"

#include "base/path.h"
#include "base/text.h"
#include "schema/equal.h"

/* An old version's policy holds the accepted files as the baseline has them. */
static void add_entries_against(struct settled *settled, const char *digest)
{
    const accepted_list *files = &settled->job->olds.items[0].document->policy->accepted;
    for (size_t i = 0; i < files->count; i++) {
        for (size_t j = 0; j < files->items[i]->entries.count; j++) {
            struct acceptance entry = files->items[i]->entries.items[j];
            if (!text_equal(entry.against, digest))
                continue;
            entry.file = path_resolve(settled->arena, files->items[i]->folder, entry.file);
            if (entry.users)
                entry.users = path_resolve(settled->arena, files->items[i]->folder, entry.users);
            PUSH(settled->arena, &settled->entries, entry);
        }
    }
}

void settled_step_back(struct settled *settled, const struct schema *old)
{
    if (settled->job->olds.items[0].document->policy->accepted.count == 0)
        return;
    /* A break from the baseline's own version is this change's, and is not yet released. */
    bool is_baseline = settled->seen.count == 0;
    schema_list schemas = schema_imports(settled->arena, old);
    PUSH(settled->arena, &schemas, old);
    for (size_t i = 0; i < schemas.count; i++) {
        const char *digest = fingerprint_text(settled->arena, schema_digest(schemas.items[i]));
        if (table_add(settled->arena, &settled->seen, digest) && !is_baseline)
            add_entries_against(settled, digest);
    }
}

static bool is_part_of(const char *member, const char *path)
{
    return text_equal(member, path) ||
           (*member && text_starts_with(path, member) && path[strlen(member)] == '.');
}

/* The entry names the file by the path that it had when the break was accepted. */
static bool is_same_file(const struct job *job, const char *accepted, const char *path)
{
    for (size_t i = 0; text_equal(path, job->document->path) && i < job->olds.count; i++)
        if (text_equal(job->olds.items[i].document->path, accepted))
            return true;
    return text_equal(accepted, path);
}

bool is_settled(const struct settled *settled, const struct finding *finding, bool has_own_topic)
{
    for (size_t i = 0; i < settled->entries.count; i++) {
        const struct acceptance *entry = &settled->entries.items[i];
        if (is_part_of(entry->path, finding->path) &&
            is_same_file(settled->job, entry->file, finding->place.path) &&
            (!entry->users || !has_own_topic ||
             path_below(entry->users, settled->job->document->path)))
            return true;
    }
    return false;
}
