#include "analysis/settled.h"

#include "base/path.h"
#include "base/text.h"
#include "schema/equal.h"

/* An old version's policy holds the accepted files as the baseline has them. */
static void index_entries(struct settled *settled)
{
    struct arena *arena = settled->arena;
    const accepted_list *files = &settled->job->olds.items[0].document->policy->accepted;
    for (size_t i = 0; i < files->count; i++) {
        for (size_t j = 0; j < files->items[i]->entries.count; j++) {
            struct acceptance entry = files->items[i]->entries.items[j];
            if (!entry.against)
                continue;
            entry.file = path_resolve(arena, files->items[i]->folder, entry.file);
            if (entry.users)
                entry.users = path_resolve(arena, files->items[i]->folder, entry.users);
            acceptance_list *entries =
                TABLE_ENSURE(arena, &settled->by_against, entry.against, acceptance_list);
            if (entries->count == 0)
                PUSH(arena, &settled->groups, entries);
            PUSH(arena, entries, entry);
        }
    }
}

static bool is_break(const struct acceptance *entry)
{
    const struct rule *rule = rule_named(entry->rule);
    return rule && rule->severity == SEVERITY_ERROR;
}

/* After these, nothing that the member held is left to compare. */
static bool replaces_contents(const struct acceptance *entry)
{
    return text_equal(entry->rule, "type-changed") ||
           text_equal(entry->rule, "field-added-without-default") ||
           text_equal(entry->rule, "field-removed-without-default");
}

/* What is left of a path below a member: "" for the member itself, and NULL if it is elsewhere. */
static const char *path_within(const char *member, const char *path)
{
    size_t length = strlen(member);
    if (strncmp(path, member, length) != 0)
        return NULL;
    const char *rest = path + length;
    if (!*member || !*rest)
        return rest;
    return *rest == '.' ? rest + 1 : NULL;
}

static schema_list files_of(struct arena *arena, const struct schema *schema)
{
    schema_list files = schema_imports(arena, schema);
    PUSH(arena, &files, schema);
    return files;
}

/* The entry names a place in `file`. A type around that place may have moved since. */
static void follow_member(struct settled *settled, struct arena *scratch, struct acceptance entry,
                          const struct schema *file)
{
    schema_list current = files_of(scratch, settled->schema);
    for (size_t i = 0; i < file->named.count; i++) {
        const struct type *type = file->named.items[i];
        const char *rest = path_within(field_path(scratch, type->parent), entry.path);
        if (!rest || (!*rest && replaces_contents(&entry)))
            continue;
        for (size_t j = 0; j < current.count; j++) {
            const struct type *moved = table_get(&current.items[j]->by_name, type->name.full);
            if (!moved)
                continue;
            const char *start = field_path(scratch, moved->parent);
            struct acceptance copy = entry;
            copy.file = moved->schema->source->path;
            copy.path =
                arena_printf(settled->arena, "%s%s%s", start, *start && *rest ? "." : "", rest);
            PUSH(settled->arena, &settled->members, copy);
        }
    }
}

/* From an old version to one that was released after it. */
struct release {
    schema_list files; /* of the later one */
    finding_list findings;
};

static bool examine_release(const struct examiner *examiner, const struct job *job,
                            struct step step, struct version later, struct release *release)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct schema *schema = version_load(scratch, later, examiner->error);
    if (!schema)
        return false;
    struct comparison *comparison =
        compare_versions(examiner, job, job->olds.items[step.index].document, step.old, schema);
    if (!comparison)
        return false;
    release->files = files_of(scratch, schema);
    /* These findings are never shown, so a copy of the examiner collects them. */
    struct examiner aside = *examiner;
    aside.reporter.arena = scratch;
    aside.reporter.list = &release->findings;
    for (size_t i = 0; i < comparison->changes.count; i++)
        RUN_RULES(&aside, on_change, comparison->changes.items[i]);
    RUN_RULES(&aside, on_comparison, comparison);
    return true;
}

/* An author may accept a break, and then find a compatible way after all. */
static bool was_released(const struct release *release, const struct acceptance *entry)
{
    for (size_t i = 0; i < release->findings.count; i++) {
        const struct finding *finding = release->findings.items[i];
        if (text_equal(finding->rule_id, entry->rule) && text_equal(finding->path, entry->path) &&
            text_equal(finding->place.path, entry->file))
            return true;
    }
    return false;
}

typedef VECTOR(const struct acceptance *) candidate_entries;

static void add_unused(const struct settled *settled, struct arena *scratch,
                       const acceptance_list *entries, bool only_breaks, candidate_entries *unused)
{
    for (size_t i = 0; entries && i < entries->count; i++) {
        const struct acceptance *entry = &entries->items[i];
        if (!table_get_pair(&settled->used, entry, NULL) && (!only_breaks || is_break(entry)))
            PUSH(scratch, unused, entry);
    }
}

/* Other changes may have been merged between an acceptance and its release. So where a version
 * gives findings, the breaks that were accepted against other versions are tried too. */
static candidate_entries entries_to_try(const struct settled *settled, struct arena *scratch,
                                        struct step step)
{
    candidate_entries unused = {0};
    schema_list files = files_of(scratch, step.old);
    for (size_t i = 0; i < files.count; i++)
        add_unused(settled, scratch,
                   table_get(&settled->by_against,
                             fingerprint_text(scratch, schema_digest(files.items[i]))),
                   false, &unused);
    for (size_t i = 0; step.has_findings && i < settled->groups.count; i++)
        add_unused(settled, scratch, settled->groups.items[i], true, &unused);
    return unused;
}

static bool settle_release(struct settled *settled, const struct examiner *examiner,
                           struct step step, struct version later)
{
    struct arena *scratch = examiner->reporter.scratch;
    candidate_entries entries = entries_to_try(settled, scratch, step);
    struct release release = {0};
    if (entries.count > 0 && !examine_release(examiner, settled->job, step, later, &release))
        return false;
    for (size_t i = 0; i < entries.count; i++) {
        const struct acceptance *entry = entries.items[i];
        if ((is_break(entry) && !was_released(&release, entry)) ||
            !table_add_pair(settled->arena, &settled->used, entry, NULL))
            continue;
        PUSH(settled->arena, &settled->members, *entry);
        for (size_t j = 0; j < release.files.count; j++)
            if (text_equal(release.files.items[j]->source->path, entry->file))
                follow_member(settled, scratch, *entry, release.files.items[j]);
    }
    return true;
}

bool settled_step_back(struct settled *settled, const struct examiner *examiner, struct step step)
{
    if (settled->by_against.count == 0)
        index_entries(settled);
    /* A break from the baseline's own version is this change's, and is not yet released. */
    if (step.index == 0 || settled->by_against.count == 0)
        return true;
    /* The break mostly came with the very next version. If that was only one of several commits
     * of a change, or belongs to another file of a series, the baseline shows it. */
    const struct version *olds = settled->job->olds.items;
    return settle_release(settled, examiner, step, olds[step.index - 1]) &&
           (step.index == 1 || settle_release(settled, examiner, step, olds[0]));
}

/* The entry names the file by the path that it had when the break was accepted. */
static bool is_same_file(const struct job *job, const char *accepted, const char *path)
{
    for (size_t i = 0; text_equal(path, job->document->path) && i < job->olds.count; i++)
        if (text_equal(job->olds.items[i].document->path, accepted))
            return true;
    return text_equal(accepted, path);
}

/* An accepted warning broke nobody, so it says nothing of the member's other findings. */
static bool speaks_for(const struct acceptance *entry, const struct finding *finding)
{
    if (text_equal(entry->path, finding->path))
        return text_equal(entry->rule, finding->rule_id) || is_break(entry);
    return *entry->path && path_within(entry->path, finding->path) && replaces_contents(entry);
}

bool is_settled(const struct settled *settled, const struct finding *finding, bool has_own_topic)
{
    for (size_t i = 0; i < settled->members.count; i++) {
        const struct acceptance *entry = &settled->members.items[i];
        if (speaks_for(entry, finding) &&
            is_same_file(settled->job, entry->file, finding->place.path) &&
            (!entry->users || !has_own_topic ||
             path_below(entry->users, settled->job->document->path)))
            return true;
    }
    return false;
}
