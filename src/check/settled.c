#include "check/settled.h"

#include "os/path.h"
#include "subject/series.h"

/* An entry of an accepted file in the baseline. Its paths are absolute. */
struct released_entry {
    struct acceptance entry;
    const char *folder;
};

typedef VECTOR(struct released_entry *) entry_list;

/* A field or type that is no longer compared, at one of the places where it has been. */
struct member {
    const struct acceptance *entry;
    const char *file, *path;
    const char *owner;          /* NULL if it is not known */
    uint64_t identity;          /* of the accepted finding, which is the same in any file; else 0 */
    const struct table *others; /* the names of the types that there were beside the owner */
    bool is_certain; /* else the entry may yet turn out to be for another type's member */
    const struct member *next;
};

/* What holds for one old version. Those that it replaced inherit it. */
struct standing {
    const struct member *members;
    size_t in_baseline; /* the index of the baseline's version that it leads to */
};

/* An old version's policy holds the accepted files as the baseline has them. */
static void index_entries(struct settled *settled)
{
    struct arena *arena = settled->arena;
    const accepted_list *files = &settled->job->olds.items[0].document->policy->accepted;
    for (size_t i = 0; i < files->count; i++) {
        const char *folder = files->items[i]->folder;
        for (size_t j = 0; j < files->items[i]->entries.count; j++) {
            struct acceptance entry = files->items[i]->entries.items[j];
            if (!entry.against)
                continue;
            entry.file = path_resolve(arena, folder, entry.file);
            if (entry.users)
                entry.users = path_resolve(arena, folder, entry.users);
            struct released_entry *released = NEW(arena, struct released_entry);
            *released = (struct released_entry){entry, folder};
            entry_list *list = TABLE_ENSURE(arena, &settled->by_against, entry.against, entry_list);
            PUSH(arena, list, released);
            PUSH(arena, &settled->entries, released);
        }
    }
}

static bool is_break(const char *rule_id)
{
    const struct rule *rule = rule_named(rule_id);
    return rule && rule->severity == SEVERITY_ERROR;
}

/* After these, nothing that the member held is left to compare. */
static bool replaces_contents(const char *rule_id)
{
    return text_equal(rule_id, "type-changed") ||
           text_equal(rule_id, "field-added-without-default") ||
           text_equal(rule_id, "field-removed-without-default");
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

/* Settles it for the version last noted, and so for those before. */
static void add_member(struct settled *settled, struct member member)
{
    struct standing *standing = &settled->standings[settled->count - 1];
    struct member *kept = NEW(settled->arena, struct member);
    *kept = member;
    kept->file = arena_strdup(settled->arena, member.file);
    kept->path = arena_strdup(settled->arena, member.path);
    kept->owner = arena_strdup(settled->arena, member.owner);
    kept->next = standing->members;
    standing->members = kept;
}

/* The member has a place in `file`. A type around that place may have moved since. */
static void follow_member(struct settled *settled, struct arena *scratch, struct member member,
                          const struct schema *file)
{
    schema_list current = files_of(scratch, settled->schema);
    for (size_t i = 0; i < file->named.count; i++) {
        const struct type *type = file->named.items[i];
        const char *rest = path_within(field_path(scratch, type->parent), member.path);
        if (!rest || (!*rest && replaces_contents(member.entry->rule)))
            continue;
        for (size_t j = 0; j < current.count; j++) {
            const struct type *moved = table_get(&current.items[j]->by_name, type->name.full);
            if (!moved)
                continue;
            const char *start = field_path(scratch, moved->parent);
            struct member copy = member;
            copy.file = moved->schema->source->path;
            copy.path = arena_printf(scratch, "%s%s%s", start, *start && *rest ? "." : "", rest);
            add_member(settled, copy);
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

/* Whether an entry for that file can stand for the finding. One that both IDL and a file generated
 * from it have is accepted in the IDL alone, and a series repeats its files under later numbers. */
static bool stands_for(const struct examiner *examiner, const char *file,
                       const struct finding *finding)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct snapshot *snapshot = examiner->plan->snapshot;
    const struct document *home = snapshot_find(snapshot, finding->place.path);
    if (text_equal(file, finding->place.path) || (home && is_generated_from_idl(snapshot, home) &&
                                                  language_of(file, bytes_of("")) == LANGUAGE_IDL))
        return true;
    struct numbering accepted = series_place(scratch, file);
    struct numbering found = series_place(scratch, finding->place.path);
    return text_equal(accepted.series, found.series) &&
           compare_numbers(accepted.number, found.number) < 0;
}

static bool has_fingerprint(struct arena *scratch, const struct released_entry *released,
                            const struct finding *finding)
{
    struct finding there = *finding;
    there.place.path = released->entry.file;
    return text_equal(released->entry.fingerprint,
                      fingerprint_text(scratch, fingerprint_from(&there, released->folder)));
}

/* The finding that the entry was for. There is none if its author found a compatible way after all.
 */
static const struct finding *released_finding(const struct examiner *examiner,
                                              const struct release *release,
                                              const struct released_entry *released)
{
    const struct acceptance *entry = &released->entry;
    const struct finding *alike = NULL;
    for (size_t i = 0; i < release->findings.count; i++) {
        const struct finding *finding = release->findings.items[i];
        if (!text_equal(finding->rule_id, entry->rule) ||
            !stands_for(examiner, entry->file, finding))
            continue;
        if (has_fingerprint(examiner->reporter.scratch, released, finding))
            return finding;
        if (!alike && text_equal(finding->path, entry->path))
            alike = finding;
    }
    return alike;
}

/* Other changes may have been merged between an acceptance and its release. So where a version
 * gives findings, the breaks that were accepted against other versions are tried too. */
static entry_list entries_to_try(const struct settled *settled, struct arena *scratch,
                                 struct step step)
{
    entry_list entries = {0};
    struct table taken = {0};
    for (const struct member *member = settled->standings[step.index].members; member;
         member = member->next)
        if (member->is_certain)
            table_add_pair(scratch, &taken, member->entry, NULL);
    schema_list files = files_of(scratch, step.old);
    for (size_t i = 0; i < files.count; i++) {
        const entry_list *list = table_get(
            &settled->by_against, fingerprint_text(scratch, schema_digest(files.items[i])));
        for (size_t j = 0; list && j < list->count; j++)
            if (table_add_pair(scratch, &taken, &list->items[j]->entry, NULL))
                PUSH(scratch, &entries, list->items[j]);
    }
    for (size_t i = 0; step.has_findings && i < settled->entries.count; i++) {
        struct released_entry *released = settled->entries.items[i];
        if (is_break(released->entry.rule) && !table_get_pair(&taken, &released->entry, NULL))
            PUSH(scratch, &entries, released);
    }
    return entries;
}

static const struct table *type_names(struct arena *arena, const schema_list *files)
{
    struct table *names = NEW(arena, struct table);
    for (size_t i = 0; i < files->count; i++)
        for (size_t j = 0; j < files->items[i]->named.count; j++)
            table_add(arena, names,
                      arena_strdup(arena, files->items[i]->named.items[j]->name.full));
    return names;
}

static bool settle_release(struct settled *settled, const struct examiner *examiner,
                           struct step step, size_t later)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct job *job = settled->job;
    entry_list entries = entries_to_try(settled, scratch, step);
    struct release release = {0};
    if (entries.count > 0 &&
        !examine_release(examiner, job, step, job->olds.items[later], &release))
        return false;
    const struct table *names = NULL;
    for (size_t i = 0; i < entries.count; i++) {
        const struct acceptance *entry = &entries.items[i]->entry;
        const struct finding *finding = released_finding(examiner, &release, entries.items[i]);
        if (!finding && is_break(entry->rule))
            continue;
        names = names ? names : type_names(settled->arena, &release.files);
        struct member member = {.entry = entry,
                                .file = finding ? finding->place.path : entry->file,
                                .path = finding ? finding->path : entry->path,
                                .owner = finding ? finding->owner : NULL,
                                .identity = finding ? finding->identity : 0,
                                .others = names,
                                .is_certain = !finding ||
                                              has_fingerprint(scratch, entries.items[i], finding)};
        add_member(settled, member);
        for (size_t j = 0; j < release.files.count; j++)
            if (text_equal(release.files.items[j]->source->path, member.file))
                follow_member(settled, scratch, member, release.files.items[j]);
    }
    return true;
}

bool settled_step_back(struct settled *settled, const struct examiner *examiner, struct step step)
{
    const struct job *job = settled->job;
    if (!settled->standings) {
        settled->standings = NEW_ARRAY(settled->arena, struct standing, job->olds.count);
        index_entries(settled);
    }
    for (; settled->count <= step.index; settled->count++) {
        size_t later = job_successor(job, settled->count);
        settled->standings[settled->count] = later == THE_NEW_VERSION
                                                 ? (struct standing){.in_baseline = settled->count}
                                                 : settled->standings[later];
    }
    /* A break from the baseline's own version is this change's, and is not yet released. */
    size_t later = job_successor(job, step.index);
    if (later == THE_NEW_VERSION || settled->entries.count == 0)
        return true;
    /* The break mostly came with the very next version. If that was only one of several commits
     * of a change, the baseline shows it. */
    size_t in_baseline = settled->standings[step.index].in_baseline;
    return settle_release(settled, examiner, step, later) &&
           (later == in_baseline || settle_release(settled, examiner, step, in_baseline));
}

/* The entry names the file by the path that it had when the break was accepted. */
static bool is_same_file(const struct job *job, const char *accepted, const char *path)
{
    for (size_t i = 0; text_equal(path, job->document->path) && i < job->olds.count; i++)
        if (text_equal(job->olds.items[i].document->path, accepted))
            return true;
    return text_equal(accepted, path);
}

/* In IDL and in a union's branches, the members of several types can have one path. An owner that
 * did not exist then may be the same type, renamed. */
static bool has_other_owner(const struct member *member, const struct finding *finding)
{
    return member->owner && finding->owner && !text_equal(member->owner, finding->owner) &&
           table_get(member->others, finding->owner);
}

/* An accepted warning broke nobody, so it says nothing of the member's other findings. */
static bool speaks_for(const struct member *member, const struct finding *finding)
{
    const char *rule = member->entry->rule;
    if (text_equal(member->path, finding->path))
        return (text_equal(rule, finding->rule_id) || is_break(rule)) &&
               !has_other_owner(member, finding);
    return *member->path && path_within(member->path, finding->path) && replaces_contents(rule);
}

bool is_settled(const struct settled *settled, const struct finding *finding, bool has_own_topic)
{
    for (const struct member *member = settled->standings[settled->count - 1].members; member;
         member = member->next) {
        const char *users = member->entry->users;
        bool is_repeat = member->identity == finding->identity &&
                         text_equal(member->entry->rule, finding->rule_id);
        bool is_there = speaks_for(member, finding) &&
                        is_same_file(settled->job, member->file, finding->place.path);
        if ((is_repeat || is_there) &&
            (!users || !has_own_topic || path_below(users, settled->job->document->path)))
            return true;
    }
    return false;
}
