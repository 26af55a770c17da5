/* Follows schemas back through the baseline's history. Most commits only edit a file. Where one
 * does more, the join says what came from what, on just the files that can have a say. */
#include "subject/subject.h"

#include "os/path.h"
#include "store/git/git.h"

/* One file that a traced schema comes from, at the commit that the walk has reached. */
struct lineage {
    struct trace *trace;
    const char *path; /* NULL once it has ended */
    struct roots roots;
    bool is_host;
    struct version version;
    uint64_t digest;                /* of its root there, if it follows only that */
    const struct member *beginning; /* if its subject began there, and may have had a past */
    const struct commit *woken_by;
};

typedef VECTOR(struct lineage *) lineage_list;

/* The key of the lineages that miss a type, which any file may once have had. */
static const char ANY_SCHEMA[] = "";

struct walk {
    struct arena *arena;
    struct arena scratch; /* lasts for one commit */
    struct timeline timeline;
    commit_list commits;
    const struct commit *commit; /* at hand; NULL at the baseline */

    lineage_list lineages;
    struct table by_key; /* the lineages that a change to a path, a name or a topic concerns */
    struct table listed; /* by such a list and a lineage */
    bool seeks_endings;  /* a lineage has a `beginning` */
    struct table paths;  /* by name or topic: where any commit had it */
    bool knows_paths;

    /* Of the commit at hand. */
    lineage_list woken;
    struct table schemas; /* by document */
    struct table laters;  /* by path: the documents that it brought, if endings are sought */
    struct table edits;   /* the pairs of documents that have the same members */
    string_list relevant; /* the paths that its join needs; none if it needs no join */
};

static bool is_schema_file(const struct file *file)
{
    return file && file->kind == FILE_REGULAR && is_schema_path(file->path);
}

/* The names and the topic by which a join could tie the document to another. */
static string_list keys_of(struct arena *arena, const struct document *document)
{
    string_list keys = outline_offers(&document->outline);
    const char *topic = document_topic(arena, document, document->policy->options->topic).name;
    keys.capacity = keys.count;
    PUSH(arena, &keys, topic ? topic : numbering_of(arena, path_name(document->path)).series);
    return keys;
}

static string_list keys_of_lineage(struct walk *walk, const struct lineage *lineage)
{
    struct arena *scratch = &walk->scratch;
    const struct member *beginning = lineage->beginning;
    string_list keys = {0};
    if (lineage->roots.old_name) {
        PUSH(scratch, &keys, lineage->roots.old_name);
        return keys;
    }
    if (!beginning || !beginning->name)
        return lineage->version.document ? keys_of(scratch, lineage->version.document) : keys;
    keys = member_names(scratch, beginning);
    if (beginning->topic.name)
        PUSH(scratch, &keys, beginning->topic.name);
    return keys;
}

static void watch(struct walk *walk, struct lineage *lineage, const char *key)
{
    lineage_list *lineages = table_get(&walk->by_key, key);
    if (!lineages)
        lineages =
            TABLE_ENSURE(walk->arena, &walk->by_key, arena_strdup(walk->arena, key), lineage_list);
    if (table_add_pair(walk->arena, &walk->listed, lineages, lineage))
        PUSH(walk->arena, lineages, lineage);
}

static void watch_file(struct walk *walk, struct lineage *lineage, const struct file *file)
{
    const struct origin *origin = walk->timeline.baseline.origin;
    const struct file *submodule =
        file->git == &origin->run->git ? NULL : submodule_holding(origin, file->path);
    watch(walk, lineage, submodule ? submodule->path : file->path);
    if (file->target)
        watch(walk, lineage, file->target);
}

static void watch_keys(struct walk *walk, struct lineage *lineage)
{
    string_list keys = keys_of_lineage(walk, lineage);
    watch(walk, lineage, lineage->path);
    FOR_EACH (const char *key, keys)
        watch(walk, lineage, key);
}

/* Most versions of a large file differ only in other types than the lineage's. So each is parsed
 * once for all its lineages, to tell. The digest is 0 if the file lacks the type. */
static void digest_root(struct walk *walk, struct lineage *lineage)
{
    const struct document *document = lineage->version.document;
    void **slot = table_slot_pair(&walk->scratch, &walk->schemas, document, NULL);
    if (!*slot)
        *slot = document_parse(&walk->scratch, document);
    const struct schema *schema = *slot;
    const struct type *root = table_get(&schema->by_name, lineage->roots.old_name);
    type_list types = root ? reachable_types(&walk->scratch, root) : (type_list){0};
    lineage->digest = root ? (uintptr_t)lineage->version.snapshot : 0;
    FOR_EACH (const struct type *type, types)
        lineage->digest = hash_number(lineage->digest, definition_digest(type));
}

/* Gives the trace the lineage's version from before the commit at hand, if that is another one. */
static void take_version(struct walk *walk, struct lineage *lineage, bool is_last)
{
    struct version later = lineage->version;
    lineage->version = timeline_version(&walk->timeline, lineage->path);
    const struct document *document = lineage->version.document;
    if (walk->timeline.lacks_type)
        watch(walk, lineage, ANY_SCHEMA);
    if (!document || (later.document && later.document->file == document->file &&
                      later.snapshot == lineage->version.snapshot))
        return;
    const document_list *suppliers = &lineage->version.snapshot->documents;
    for (size_t i = 0; i <= suppliers->count; i++)
        watch_file(walk, lineage, (i < suppliers->count ? suppliers->items[i] : document)->file);
    uint64_t later_digest = lineage->digest;
    if (lineage->roots.old_name)
        digest_root(walk, lineage);
    if (walk->commit && !document->outline.is_broken &&
        (!lineage->roots.old_name || (lineage->digest && lineage->digest != later_digest)))
        PUSH(
            walk->arena, &lineage->trace->found,
            (struct earlier){
                {lineage->version, lineage->roots}, walk->commit->date, is_last, lineage->is_host});
}

static bool is_followed(const struct walk *walk, const struct lineage *wanted)
{
    const lineage_list *lineages = table_get(&walk->by_key, wanted->path);
    for (size_t i = 0; walk->commit && lineages && i < lineages->count; i++) {
        const struct lineage *lineage = lineages->items[i];
        if (lineage->trace == wanted->trace && !lineage->beginning && !wanted->beginning &&
            text_equal(lineage->path, wanted->path) && lineage->is_host <= wanted->is_host &&
            text_equal(lineage->roots.old_name, wanted->roots.old_name))
            return true;
    }
    return false;
}

static void start_lineage(struct walk *walk, struct lineage wanted, bool is_last)
{
    if (is_followed(walk, &wanted))
        return;
    struct lineage *lineage = NEW(walk->arena, struct lineage);
    *lineage = wanted;
    lineage->woken_by = walk->commit;
    PUSH(walk->arena, &walk->lineages, lineage);
    walk->seeks_endings |= lineage->beginning != NULL;
    if (!lineage->beginning)
        take_version(walk, lineage, is_last);
    watch_keys(walk, lineage);
}

/* ---- Which files can have a say. */

/* An edit can end a subject too, but is only read for that if some lineage seeks an ending. */
static bool may_end_subject(const struct file_change *change, bool takes_edits)
{
    return is_schema_file(change->before) && (!change->after || takes_edits);
}

/* Reading them one by one would wait for git each time, and in a partial clone for the network. */
static void read_ahead(struct walk *walk, bool takes_edits, document_list *documents)
{
    file_list files = {0};
    FOR_EACH_AT (struct commit *commit, walk->commits) {
        const file_change_list *changes = &commit->changes;
        FOR_EACH_AT (const struct file_change *change, *changes)
            if (may_end_subject(change, takes_edits) ||
                (is_schema_file(change->before) && table_get(&walk->by_key, change->path)))
                PUSH(walk->arena, &files, change->before);
    }
    struct workspace *workspace = walk->timeline.baseline.workspace;
    if (documents)
        documents_load(workspace, &files, documents);
    else
        documents_read(workspace, &files);
}

static void index_paths(struct walk *walk)
{
    document_list documents = walk->timeline.baseline.state.snapshot->documents;
    documents.capacity = documents.count;
    walk->knows_paths = true;
    read_ahead(walk, true, &documents);
    struct table listed = {0};
    FOR_EACH (const struct document *document, documents) {
        string_list keys = keys_of(walk->arena, document);
        FOR_EACH (const char *key, keys) {
            string_list *paths = TABLE_ENSURE(walk->arena, &walk->paths, key, string_list);
            struct table *seen =
                TABLE_ENSURE_PAIR(&walk->scratch, &listed, paths, NULL, struct table);
            if (table_add(&walk->scratch, seen, document->path))
                PUSH(walk->arena, paths, document->path);
        }
    }
}

static void add_relevant(struct walk *walk, const string_list *paths)
{
    for (size_t i = 0; paths && i < paths->count; i++)
        PUSH(&walk->scratch, &walk->relevant, paths->items[i]);
}

/* A configuration of that time may have given a topic to a file that has none in the baseline. */
static void add_relatives(struct walk *walk, const char *path, string_list keys, struct table *seen)
{
    struct workspace *workspace = walk->timeline.workspaces[0];
    const struct policy *policy = workspace ? workspace_policy(workspace, path) : NULL;
    if (!walk->knows_paths)
        index_paths(walk);
    PUSH(&walk->scratch, &walk->relevant, path);
    FOR_EACH (const char *key, keys) {
        if (!table_add(&walk->scratch, seen, key))
            continue;
        add_relevant(walk, table_get(&walk->paths, key));
        add_relevant(walk, policy ? table_get(&policy->config->files_by_topic, key) : NULL);
    }
}

/* Tells whether any of the lineages is still being followed. */
static bool wake(struct walk *walk, const lineage_list *lineages)
{
    bool is_any = false;
    for (size_t i = 0; lineages && i < lineages->count; i++) {
        struct lineage *lineage = lineages->items[i];
        if (walk->commit->date < lineage->trace->since)
            lineage->path = NULL;
        if (lineage->path && lineage->woken_by != walk->commit)
            PUSH(&walk->scratch, &walk->woken, lineage);
        lineage->woken_by = walk->commit;
        is_any |= lineage->path != NULL;
    }
    return is_any;
}

/* A subject also ends when another file starts to use it. Tells whether that concerns a lineage. */
static bool wake_by_new_uses(struct walk *walk, const struct document *old,
                             const struct document *document)
{
    bool is_watched = false;
    for (size_t i = 0; document && i < document->outline.needs.count; i++) {
        const char *name = document->outline.needs.items[i].name;
        const lineage_list *lineages = table_get(&walk->by_key, name);
        if (lineages && !(old && document_needs(old, name)))
            is_watched |= wake(walk, lineages);
    }
    return is_watched;
}

static void wake_by_change(struct walk *walk, const struct file_change *change, struct table *seen)
{
    bool is_watched = wake(walk, table_get(&walk->by_key, change->path));
    if (is_schema_file(change->before))
        wake(walk, table_get(&walk->by_key, ANY_SCHEMA));
    struct workspace *workspace = walk->timeline.baseline.workspace;
    const struct document *old = NULL;
    if (may_end_subject(change, walk->seeks_endings))
        old = document_load(workspace, change->before);
    is_watched &= old != NULL;
    is_watched |= wake_by_new_uses(walk, old, table_get(&walk->laters, change->path));
    string_list keys = old ? keys_of(&walk->scratch, old) : (string_list){0};
    FOR_EACH (const char *key, keys)
        is_watched |= wake(walk, table_get(&walk->by_key, key));
    /* An edit matters only to a lineage that seeks the end of its subject. */
    bool matters = is_watched && !change->after;
    for (size_t i = 0; is_watched && !matters && i < walk->woken.count; i++)
        matters = walk->woken.items[i]->beginning != NULL;
    if (matters)
        add_relatives(walk, change->path, keys, seen);
}

static bool is_only_edited(struct walk *walk, const struct lineage *lineage)
{
    const struct document *later = lineage->version.document;
    if (lineage->beginning || !later || !table_get(&walk->timeline.overlay, lineage->path))
        return true;
    const struct document *old = timeline_document(&walk->timeline, lineage->path);
    /* Each record of a large file may have a lineage, and they all ask the same. */
    bool is_edited = old && (old == later || table_get_pair(&walk->edits, old, later) ||
                             (has_same_members(old, later) &&
                              old->outline.defines.count >= later->outline.defines.count));
    if (is_edited)
        table_add_pair(&walk->scratch, &walk->edits, old, later);
    return is_edited;
}

/* Wakes the lineages that the commit concerns, and lists the paths that its join needs. */
static void survey(struct walk *walk)
{
    const file_change_list *changes = &walk->commit->changes;
    bool changes_config = walk->timeline.workspaces[0] != walk->timeline.workspaces[1];
    struct table seen = {0};
    FOR_EACH_AT (const struct file_change *change, *changes)
        wake_by_change(walk, change, &seen);
    if (changes_config)
        wake(walk, &walk->lineages);
    bool needs_join = changes_config || walk->relevant.count > 0;
    for (size_t i = 0; !needs_join && i < walk->woken.count; i++)
        needs_join = !is_only_edited(walk, walk->woken.items[i]);
    for (size_t i = 0; needs_join && i < walk->woken.count; i++) {
        const struct lineage *lineage = walk->woken.items[i];
        add_relatives(walk, lineage->path, keys_of_lineage(walk, lineage), &seen);
    }
    for (size_t i = 0; walk->relevant.count > 0 && i < changes->count; i++)
        if (is_schema_path(changes->items[i].path))
            PUSH(&walk->scratch, &walk->relevant, changes->items[i].path);
}

/* ---- Following the join of one commit. */

struct step {
    struct state before, after;
    member_list olds;
    struct table at_path; /* the new members: a member_list for each absolute path */
};

/* The same member, as it was before any join. */
static struct member *unjoined(struct arena *arena, const struct member *member)
{
    struct member *copy = NEW(arena, struct member);
    *copy = (struct member){.version = member->version,
                            .path = member->path,
                            .name = member->name,
                            .topic = member->topic,
                            .has_declared_topic = member->has_declared_topic,
                            .subject = member->subject};
    return copy;
}

static void follow_member(struct walk *walk, const struct lineage *lineage,
                          const struct member *member, const struct member *old, bool is_last)
{
    const struct outline *traced = &lineage->trace->document->outline;
    struct roots roots = roots_to_compare(old, member);
    if (lineage->roots.new_name) {
        roots = (struct roots){old->name, lineage->roots.new_name};
    } else if (roots.new_name && !string_list_has(&traced->defines, roots.new_name)) {
        /* It has been renamed since, or has left the traced file. */
        if (traced->is_type_set || traced->is_list || member->is_shared)
            return;
        roots.new_name = traced->root_name;
    }
    start_lineage(walk,
                  (struct lineage){lineage->trace, old->version.document->path, roots,
                                   .is_host = lineage->is_host},
                  is_last);
}

/* The member is the commit's own, so the lineage gets one that lasts. */
static void seek_ending(struct walk *walk, const struct lineage *lineage,
                        const struct member *member)
{
    struct member *kept = unjoined(walk->arena, member);
    kept->version = lineage->version;
    kept->continues = member->continues;
    kept->keeps_name = member->keeps_name;
    kept->topic.name = arena_strdup(walk->arena, member->topic.name);
    kept->subject = arena_strdup(walk->arena, member->subject);
    struct lineage dormant = *lineage;
    dormant.beginning = kept;
    dormant.roots.old_name = NULL;
    start_lineage(walk, dormant, false);
}

static void follow_hosts(struct walk *walk, const struct step *step, const struct lineage *lineage)
{
    const struct document *later = snapshot_find(step->after.snapshot, lineage->path);
    if (!later || !lineage->trace->wants_hosts)
        return;
    document_list hosts = hosts_of(&walk->scratch, step->before, step->after, later,
                                   snapshot_find(step->before.snapshot, lineage->path));
    FOR_EACH (const struct document *host, hosts)
        start_lineage(walk, (struct lineage){lineage->trace, host->path, .is_host = true}, false);
}

/* Starts a lineage for each of the old members that this one does not follow already. */
static void follow_olds(struct walk *walk, const struct step *step, const struct lineage *lineage,
                        const struct member *member, member_list olds)
{
    const char *name = lineage->roots.old_name;
    FOR_EACH (const struct member *old, olds) {
        if (text_equal(old->path, member->path) && (!name || text_equal(old->name, name)))
            continue;
        /* A version that was added together with the next one is of the later state. */
        walk->timeline.is_before_undo = old->version.snapshot == step->after.snapshot;
        follow_member(walk, lineage, member, old, false);
        walk->timeline.is_before_undo = false;
    }
}

static void follow_lineage(struct walk *walk, const struct step *step, struct lineage *lineage)
{
    const member_list *members = table_get(&step->at_path, lineage->path);
    const char *name = lineage->roots.old_name;
    for (size_t i = 0; members && i < members->count; i++) {
        const struct member *member = members->items[i];
        if (name && !text_equal(member->name, name))
            continue;
        follow_olds(walk, step, lineage, member, member->predecessors);
        follow_olds(walk, step, lineage, member, member->copies);
        /* Nothing tells when a pruned version was replaced, so no window holds it. */
        if (lineage->trace->since == 0)
            follow_olds(walk, step, lineage, member, member->pruned);
        if (may_come_back(member) && !lineage->is_host)
            seek_ending(walk, lineage, member);
    }
    follow_hosts(walk, step, lineage);
    const struct document *old = snapshot_find(step->before.snapshot, lineage->path);
    if (!old || (members && old->is_library) ||
        (name && !old->outline.is_broken && !string_list_has(&old->outline.defines, name)))
        lineage->path = NULL;
}

static const char *topic_or_subject(const struct member *member)
{
    return member->topic.name ? member->topic.name : member->subject;
}

/* One that continues another schema has only its topic and its own name left to come back by. By
 * name, it meets no subject that went on as a shared type, since that was compared all along. */
static bool comes_back_as(const struct member *beginning, const struct member *old)
{
    return !beginning->continues || (beginning->topic.name && old->topic.name) ||
           (old->ends && !beginning->keeps_name && text_equal(beginning->name, old->name));
}

/* Its topic has only been declared, or is only inferred now. */
static bool stays_on_topic(const struct member *old)
{
    const struct member *heir = old->heir;
    return old->topic.name && heir && text_equal(old->name, heir->name) &&
           (heir->topic.name || heir->part_of.name);
}

/* A subject that is a whole topic takes in all that the topic has had, whatever its records. */
static void unite_topics(struct arena *arena, member_list members)
{
    struct table wholes = {0};
    FOR_EACH (const struct member *member, members)
        if (is_whole_topic(member))
            *table_slot(arena, &wholes, member_topic(arena, member)) = (void *)member->subject;
    FOR_EACH (struct member *member, members) {
        const char *whole =
            member->topic.name ? table_get(&wholes, member_topic(arena, member)) : NULL;
        member->subject = whole ? whole : member->subject;
    }
}

/* A subject that comes back continues the one that ended, by the same rule as in one change. */
static void follow_endings(struct walk *walk, const struct step *step, const lineage_list *dormant)
{
    struct arena *scratch = &walk->scratch;
    member_list gone = {0};
    member_list begun = {0};
    struct table originals = {0}; /* of those that are gone */
    struct table sought = {0};
    FOR_EACH (const struct lineage *lineage, *dormant)
        table_add(scratch, &sought, topic_or_subject(lineage->beginning));
    /* A subject is gone too if its schema goes on in another, or in another role. */
    FOR_EACH (struct member *old, step->olds)
        if (old->ends || (is_now_reader(old) && !old->is_shared) ||
            (old->leaves && !stays_on_topic(old) && table_get(&sought, topic_or_subject(old)))) {
            struct member *copy = unjoined(scratch, old);
            PUSH(scratch, &gone, copy);
            *table_slot_pair(scratch, &originals, copy, NULL) = old;
        }
    for (size_t i = 0; gone.count > 0 && i < dormant->count; i++)
        PUSH(scratch, &begun, unjoined(scratch, dormant->items[i]->beginning));
    member_list all = {0};
    APPEND(scratch, &all, gone);
    APPEND(scratch, &all, begun);
    unite_topics(scratch, all);
    members_join(scratch, gone, begun);
    for (size_t i = 0; i < begun.count; i++) {
        struct lineage *lineage = dormant->items[i];
        FOR_EACH (const struct member *copy, begun.items[i]->predecessors) {
            const struct member *old = table_get_pair(&originals, copy, NULL);
            if (!old || !comes_back_as(lineage->beginning, old))
                continue;
            lineage->path = NULL;
            follow_member(walk, lineage, begun.items[i], old,
                          lineage->beginning == lineage->trace->beginning);
        }
    }
}

static void follow_join(struct walk *walk)
{
    struct arena *scratch = &walk->scratch;
    struct step step = {0};
    walk->timeline.is_before_undo = true;
    step.after = timeline_state(&walk->timeline, scratch, &walk->relevant);
    walk->timeline.is_before_undo = false;
    step.before = timeline_state(&walk->timeline, scratch, &walk->relevant);
    if (has_failed(walk->timeline.baseline.workspace->run))
        return;
    member_list news = state_members(scratch, step.after);
    step.olds = old_members(scratch, step.before, step.after);
    members_join(scratch, step.olds, news);
    FOR_EACH (struct member *member, news)
        TABLE_PUSH(scratch, &step.at_path, member->version.document->path, member_list, member);
    lineage_list dormant = {0};
    FOR_EACH (struct lineage *lineage, walk->woken) {
        if (lineage->beginning)
            PUSH(scratch, &dormant, lineage);
        else
            follow_lineage(walk, &step, lineage);
    }
    follow_endings(walk, &step, &dormant);
}

static void undo_commit(struct walk *walk, const struct commit *commit)
{
    arena_clear(&walk->scratch);
    walk->commit = commit;
    walk->woken = (lineage_list){0};
    walk->schemas = walk->laters = walk->edits = (struct table){0};
    walk->relevant = (string_list){0};
    /* Until the undo, these are the baseline's or a later commit's, and so have been read. */
    FOR_EACH (struct file_change change, commit->changes)
        if (walk->seeks_endings && is_schema_file(change.after))
            *table_slot(&walk->scratch, &walk->laters, change.path) =
                (void *)timeline_document(&walk->timeline, change.path);
    timeline_undo(&walk->timeline, &commit->changes);
    survey(walk);
    if (walk->relevant.count > 0)
        follow_join(walk);
    FOR_EACH (struct lineage *lineage, walk->woken) {
        if (lineage->path && !lineage->beginning)
            take_version(walk, lineage, false);
        if (lineage->path && walk->relevant.count > 0)
            watch_keys(walk, lineage);
    }
}

static void start_trace(struct walk *walk, struct trace *trace)
{
    struct version start =
        trace->beginning ? trace->beginning->version : trace->start.schema.version;
    start_lineage(walk,
                  (struct lineage){.trace = trace,
                                   .path = start.document->path,
                                   .roots = trace->start.schema.roots,
                                   .is_host = trace->start.is_host,
                                   .version = trace->beginning ? start : (struct version){0},
                                   .beginning = trace->beginning},
                  false);
}

int64_t history_trace(struct side baseline, const trace_list *traces, const char *limit)
{
    struct run *run = baseline.workspace->run;
    struct walk walk = {.arena = run->arena,
                        .timeline.baseline = baseline,
                        .commits = revision_history(run, baseline.commit, limit)};
    int64_t cut_at = 0;
    FOR_EACH (struct trace *trace, *traces)
        start_trace(&walk, trace);
    read_ahead(&walk, walk.seeks_endings, NULL);
    for (size_t i = 0; i < walk.commits.count && !has_failed(run); i++) {
        const struct commit *commit = &walk.commits.items[i];
        if (*commit->parent)
            undo_commit(&walk, commit);
        else if (run->git.is_shallow)
            cut_at = commit->date;
    }
    FOR_EACH (struct trace *trace, *traces) {
        trace->is_complete = !has_failed(run) && cut_at == 0;
        trace->changed_paths = walk.timeline.overlay;
    }
    arena_free(&walk.scratch);
    return cut_at;
}
