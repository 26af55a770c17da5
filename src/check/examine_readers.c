/* Holds readers to their writers. A mismatch is news unless their released versions have it too,
 * and it stands in the file whose change brought it about. */
#include "check/examiner.h"

#include "check/uses.h"

/* A fix makes a new snapshot, in which the plan's own documents must be looked up again. */
static struct version as_fixed(const struct plan *plan, struct version version)
{
    if (version.snapshot != plan->subscribed)
        return version;
    return (struct version){plan->snapshot, snapshot_find(plan->snapshot, version.document->path)};
}

/* A reader and one of its writers. */
struct meeting {
    struct examiner *examiner;
    const struct subscription *subscription;
    const struct writer *writer;
    const struct decoding *decoding;

    /* From the released versions, once there is a mismatch. */
    struct table inherited;     /* the keys of their mismatches */
    struct table not_by_reader; /* those of the released reader with this writer */
    struct table once_written;  /* the reader's fields that a released writer filled */
};

/* Stands for the decoding where a side does not parse, or the examiner has failed. */
static const struct decoding unreadable = {0};

/* `reader` is all of its file. */
static const struct decoding *decode_version(const struct meeting *meeting,
                                             const struct schema *reader, struct version version,
                                             const char *name)
{
    struct examiner *examiner = meeting->examiner;
    struct arena *scratch = examiner->reporter.scratch;
    const struct writer *writer = meeting->writer;
    /* Many readers share a writer, so its snapshot keeps it. */
    const struct schema *written = version_keep(as_fixed(examiner->plan, version));
    if (examiner->has_failed || written->source->is_invalid || reader->source->is_invalid ||
        written->root->kind == TYPE_INVALID)
        return &unreadable;
    /* A reader that says nothing of its clients has those that the topic's owner lists. */
    client_set clients = meeting->subscription->reader.document->policy->clients;
    if (clients == DEFAULT_CLIENTS && writer->is_examined)
        clients = writer->version.document->policy->clients;
    struct decoding *decoding = NEW(scratch, struct decoding);
    examiner->has_failed =
        !decode(scratch, as_event(scratch, reader, writer->roots.new_name),
                as_event(scratch, written, name), clients, decoding, examiner->error);
    return examiner->has_failed ? &unreadable : decoding;
}

/* What makes it the same mismatch in other versions. `symbol` is one of its own, or NULL. */
static const char *key_of(struct arena *arena, const struct mismatch *mismatch, const char *symbol)
{
    const struct field *field = mismatch->field ? mismatch->field : mismatch->reader->parent;
    const char *written = mismatch->field ? "" : type_describe(arena, mismatch->writer);
    const char *read =
        mismatch->kind == MISMATCH_MEANING ? type_describe(arena, mismatch->reader) : "";
    return arena_printf(arena, "%d %d %s.%s %s %s", (int)mismatch->kind, (int)mismatch->hazard,
                        field ? field->record->name.simple : "", field ? field->name : "",
                        symbol ? symbol : written, read);
}

/* Notes the mismatches of the released reader with a version of the writer. */
static void add_keys(const struct meeting *meeting, const struct schema *reader,
                     struct version version, const char *name, struct table *keys)
{
    struct arena *scratch = meeting->examiner->reporter.scratch;
    const struct decoding *decoding = decode_version(meeting, reader, version, name);
    FOR_EACH_AT (const struct mismatch *mismatch, decoding->mismatches) {
        table_add(scratch, keys, key_of(scratch, mismatch, NULL));
        FOR_EACH (const char *symbol, mismatch->symbols)
            table_add(scratch, keys, key_of(scratch, mismatch, symbol));
    }
}

static void ask_released_versions(struct meeting *meeting, const struct schema *reader)
{
    struct examiner *examiner = meeting->examiner;
    struct arena *scratch = examiner->reporter.scratch;
    const struct writer *writer = meeting->writer;
    FOR_EACH (struct predecessor old, writer->released) {
        const struct decoding *decoding =
            decode_version(meeting, reader, old.version, old.roots.old_name);
        FOR_EACH_AT (const struct mismatch *mismatch, meeting->decoding->mismatches)
            if (mismatch->field && table_get_pair(&decoding->partners, mismatch->field, NULL))
                table_add_pair(scratch, &meeting->once_written, mismatch->field, NULL);
    }
    if (!meeting->subscription->released.document)
        return;
    const struct schema *former = version_load(scratch, meeting->subscription->released);
    add_keys(meeting, former, writer->version, writer->roots.old_name, &meeting->not_by_reader);
    /* A writer that the run does not examine is its own released version. */
    if (!writer->is_examined)
        meeting->inherited = meeting->not_by_reader;
    FOR_EACH (struct predecessor old, writer->released)
        add_keys(meeting, former, old.version, old.roots.old_name, &meeting->inherited);
}

/* Of its symbols, it keeps the new ones if there are any. */
static bool is_news(const struct meeting *meeting, struct mismatch *mismatch)
{
    struct arena *scratch = meeting->examiner->reporter.scratch;
    if (mismatch->symbols.count == 0)
        return !table_get(&meeting->inherited, key_of(scratch, mismatch, NULL));
    string_list symbols = {0};
    FOR_EACH (const char *symbol, mismatch->symbols)
        if (!table_get(&meeting->inherited, key_of(scratch, mismatch, symbol)))
            PUSH(scratch, &symbols, symbol);
    if (symbols.count > 0)
        mismatch->symbols = symbols;
    return symbols.count > 0;
}

/* Tells which change an acceptance holds for, and gives the event that the reader fails on. */
static void complete(const struct meeting *meeting, const struct misreading *misreading,
                     struct finding *finding)
{
    struct examiner *examiner = meeting->examiner;
    const struct mismatch *mismatch = misreading->mismatch;
    const struct writer *writer = meeting->writer;
    const struct version *old = writer->released.items ? &writer->released.items->version : NULL;
    finding->change_digest = finding->other_digest = finding->identity;
    if (misreading->is_in_writer && old && !old->document->file->registered) {
        finding->old_digest = schema_digest(version_keep(*old));
        finding->baseline_policy = old->document->policy;
        finding->is_against_baseline = true;
    }
    if (examiner->request.proves && finding->is_selected && mismatch->kind < MISMATCH_DEFAULT_FIELD)
        PUSH(examiner->arena, &finding->counterexamples,
             prove_mismatch(&examiner->prover, examiner->arena, mismatch,
                            misreading->is_in_writer ? FORWARD : BACKWARD));
}

static void examine_mismatch(const struct meeting *meeting, struct mismatch mismatch)
{
    struct examiner *examiner = meeting->examiner;
    const struct subscription *subscription = meeting->subscription;
    const struct writer *writer = meeting->writer;
    bool is_dropped = table_get_pair(&meeting->once_written, mismatch.field, NULL) != NULL;
    bool is_new = is_news(meeting, &mismatch) || is_dropped;
    const char *key = key_of(examiner->reporter.scratch, &mismatch,
                             mismatch.symbols.count > 0 ? mismatch.symbols.items[0] : NULL);
    bool is_by_writer = is_dropped || (is_new && table_get(&meeting->not_by_reader, key));
    struct misreading misreading = {.mismatch = &mismatch,
                                    .consumer = subscription->reader.document->consumer,
                                    .is_in_writer = writer->is_examined &&
                                                    (is_by_writer || !subscription->is_examined),
                                    .is_dropped = is_dropped,
                                    .is_inherited = !is_new,
                                    .is_earlier = writer->is_earlier};
    /* What a reader chooses to default is no concern of the producer's, unless it is news. */
    if (misreading.is_in_writer && mismatch.kind >= MISMATCH_DEFAULT_FIELD && !is_new)
        return;
    struct version home =
        as_fixed(examiner->plan, misreading.is_in_writer ? writer->version : subscription->reader);
    size_t start = finding_count(examiner);
    examiner_use_policy(examiner, home.document->policy);
    RUN_RULES(examiner, on_misreading, &misreading);
    FOR_EACH (struct finding *finding, examiner->found) {
        complete(meeting, &misreading, finding);
        if (!is_new)
            lower_finding(examiner, finding);
        if (misreading.is_in_writer && !text_equal(finding->place.path, home.document->path))
            PUSH(examiner->arena, &finding->used_by, home.document->name);
    }
    examiner->has_own_topic = true;
    examiner_attribute(examiner, start, home.document);
}

/* A field is no typo if some version writes it, and the earlier versions only have to be read. */
static bool is_worth_telling(const struct meeting *meetings, size_t index,
                             const struct mismatch *mismatch)
{
    const struct meeting *meeting = &meetings[index];
    if (mismatch->kind < MISMATCH_DEFAULT_FIELD ||
        table_get_pair(&meeting->once_written, mismatch->field, NULL))
        return true;
    for (size_t i = 0; mismatch->field && i < meeting->subscription->writers.count; i++)
        if (!meetings[i].writer->is_earlier &&
            table_get_pair(&meetings[i].decoding->partners, mismatch->field, NULL))
            return false;
    return !meeting->writer->is_earlier;
}

static void examine_lone_reader(struct examiner *examiner, const struct subscription *subscription,
                                const struct schema *schema)
{
    const struct member *member = subscription->member;
    struct lone_reader reader = {
        .root = as_event(examiner->reporter.scratch, schema, member->name)->root,
        .consumer = subscription->reader.document->consumer,
        .topic = member->topic.name,
        .is_change = examiner->plan->released != NULL};
    if (subscription->writers.count > 0)
        reader.unreadable = subscription->writers.items[0].version.document->name;
    RUN_RULES(examiner, on_lone_reader, &reader);
}

static void examine_subscription(struct examiner *examiner, const struct subscription *subscription,
                                 const struct schema *schema)
{
    size_t count = subscription->writers.count;
    struct meeting *meetings = NEW_ARRAY(examiner->reporter.scratch, struct meeting, count);
    bool has_writer = false;
    for (size_t i = 0; i < count; i++) {
        const struct writer *writer = &subscription->writers.items[i];
        meetings[i] = (struct meeting){examiner, subscription, .writer = writer};
        meetings[i].decoding =
            decode_version(&meetings[i], schema, writer->version, writer->roots.old_name);
        if (meetings[i].decoding != &unreadable && subscription->is_examined) {
            has_writer = true;
            examiner->account->status = ACCOUNT_COMPARED;
            PUSH(examiner->arena, &examiner->account->against, writer->version.document->name);
        }
    }
    if (!has_writer && subscription->is_examined && subscription->is_edited)
        examine_lone_reader(examiner, subscription, schema);
    for (size_t i = 0; i < count; i++) {
        struct meeting *meeting = &meetings[i];
        if (meeting->decoding->mismatches.count == 0 ||
            !(subscription->is_examined || meeting->writer->is_examined))
            continue;
        if (examiner->plan->released)
            ask_released_versions(meeting, schema);
        examiner->prover = (struct prover){.arena = examiner->reporter.scratch};
        FOR_EACH (struct mismatch mismatch, meeting->decoding->mismatches)
            if (is_worth_telling(meetings, i, &mismatch))
                examine_mismatch(meeting, mismatch);
    }
}

void examine_reader(struct examiner *examiner)
{
    FOR_EACH (size_t index, examiner->job->subscriptions) {
        examiner_use_policy(examiner, examiner->job->document->policy);
        examine_subscription(examiner, &examiner->plan->subscriptions.items[index],
                             examiner->schema);
    }
}

/* ---- What all the readers have found. Each finding of a misreading starts with one consumer. */

/* It is the same for each schema that the finding was made for. */
static const char *identity_key(struct arena *arena, const struct finding *finding)
{
    return arena_printf(arena, "%s %s %s", finding->rule_id, finding->place.path,
                        fingerprint_text(arena, finding->identity));
}

static const char *place_key(struct arena *arena, const struct finding *finding, bool is_by_path)
{
    return arena_printf(arena, "%s %s", finding->user,
                        is_by_path ? finding->path : fingerprint_text(arena, finding->member));
}

static void add_names(struct arena *arena, string_list *list, const string_list *names)
{
    if (names)
        APPEND(arena, list, *names);
}

/* One finding speaks for all the consumers that meet the same thing at the same place. */
static void merge_misreadings(struct examiner *examiner)
{
    enum {
        MOST_PLACES = 10
    };
    struct arena *scratch = examiner->reporter.scratch;
    finding_list *list = examiner->reporter.list;
    struct table firsts = {0}; /* by the schema that it was made for, and its identity */
    size_t kept = 0;
    FOR_EACH (struct finding *finding, *list) {
        struct finding *first = NULL;
        if (finding->rule->on_misreading) {
            struct table *alike = TABLE_ENSURE(scratch, &firsts, finding->user, struct table);
            first = table_claim(scratch, alike, identity_key(scratch, finding), finding);
        }
        if (!first) {
            list->items[kept++] = finding;
            continue;
        }
        if (first->related.count < MOST_PLACES &&
            !string_list_has(&first->consumers, finding->consumers.items[0]))
            PUSH(examiner->arena, &first->related, finding->related.items[0]);
        APPEND(examiner->arena, &first->consumers, finding->consumers);
    }
    list->count = kept;
}

/* The consumers of each misreading: by its identity and, if it is news, by its place. */
static struct table index_consumers(struct arena *arena, const finding_list *findings)
{
    struct table hurt = {0};
    FOR_EACH (const struct finding *finding, *findings) {
        if (!finding->rule->on_misreading)
            continue;
        const char *keys[] = {identity_key(arena, finding), place_key(arena, finding, false),
                              place_key(arena, finding, true)};
        for (size_t i = 0; i < (finding->is_inherited ? 1 : COUNT_OF(keys)); i++)
            add_names(arena, TABLE_ENSURE(arena, &hurt, keys[i], string_list), &finding->consumers);
    }
    return hurt;
}

/* A break names the consumers that meet something new at its place. A finding in a shared type
 * names those of all its users, since a report shows it once. */
static void name_consumers(struct examiner *examiner, const struct table *hurt,
                           struct finding *finding)
{
    struct arena *arena = examiner->arena;
    struct arena *scratch = examiner->reporter.scratch;
    if (finding->rule->on_misreading)
        add_names(arena, &finding->consumers, table_get(hurt, identity_key(scratch, finding)));
    if (hurt->count > 0 && (finding->breaks & BREAKS_FORWARD)) {
        add_names(arena, &finding->consumers, table_get(hurt, place_key(scratch, finding, false)));
        add_names(arena, &finding->consumers, table_get(hurt, place_key(scratch, finding, true)));
    }
    if (finding->consumers.count == 0)
        return;
    sort_without_repeats(&finding->consumers);
    const char *names = text_enumerate(arena, &finding->consumers);
    if (finding->rule->on_misreading)
        finding->message = arena_printf(arena, "%s read%s %s", names,
                                        finding->consumers.count == 1 ? "s" : "", finding->message);
    else if (finding->rule->group != GROUP_CONSUMERS)
        PUSH(arena, &finding->notes,
             arena_printf(arena, "of the known consumers, it would hurt %s", names));
}

void examine_other_readers(struct examiner *examiner)
{
    const struct plan *plan = examiner->plan;
    struct arena *scratch = examiner->reporter.scratch;
    FOR_EACH_AT (const struct subscription *subscription, plan->subscriptions) {
        if (subscription->is_examined)
            continue;
        const struct schema *schema = version_load(scratch, as_fixed(plan, subscription->reader));
        examine_subscription(examiner, subscription, schema);
        arena_clear(scratch);
    }
    if (plan->subscribed) {
        merge_misreadings(examiner);
        struct table hurt = index_consumers(scratch, examiner->reporter.list);
        FOR_EACH (struct finding *finding, *examiner->reporter.list)
            name_consumers(examiner, &hurt, finding);
    }
}
