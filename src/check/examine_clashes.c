/* Fields that clash with a version which this change is not compared with: one from before the
 * baseline, or one on another released branch. */
#include "check/examiner.h"

#include "compare/correspondence.h"

static bool is_break(const struct change *change)
{
    if (change->kind != CHANGE_LOGICAL_TYPE)
        return change->kind <= CHANGE_SYMBOLS_REMOVED;
    struct logical before = type_resolve(change->old_type)->logical;
    struct logical after = type_resolve(change->new_type)->logical;
    return before.type && after.type && !logical_same_meaning(before, after);
}

/* The protected directions in which the two fields' types do not read each other. */
static bool find_breaks(struct examiner *examiner, struct arena *arena, struct clash *clash)
{
    struct schema older = *clash->other->record->schema;
    struct schema newer = *clash->field->record->schema;
    older.root = clash->other->type;
    newer.root = clash->field->type;
    older.is_type_set = newer.is_type_set = false;
    const struct comparison *comparison = compare_schemas(arena, &older, &newer, examiner->error);
    for (size_t i = 0; comparison && i < comparison->changes.count; i++)
        if (is_break(comparison->changes.items[i]))
            clash->directions |= comparison->changes.items[i]->directions & examiner->reporter.mode;
    return comparison != NULL;
}

/* Only a reader's aliases count, so one that revives a name can only spoil the reading of old
 * events. An alias for a field of the nearest version is a rename, which the comparison has judged.
 */
static bool find_alias_breaks(struct examiner *examiner, struct arena *arena, struct clash *clash,
                              const struct correspondence *other,
                              const struct correspondence *nearest)
{
    clash->other = old_aliased(other, clash->field);
    if (!clash->other || old_aliased(nearest, clash->field))
        return true;
    bool done = find_breaks(examiner, arena, clash);
    clash->directions &= BREAKS_BACKWARD;
    return done;
}

/* A version that the job's fields are looked up in. */
struct rival_field {
    struct version version;
    bool is_host; /* it is another schema, which only had some of the same types */
    const struct rival *rival;
};

static bool defines_record_of(const struct schema *schema, const struct field *field)
{
    return table_get(&schema->by_name, field->record->name.full) != NULL;
}

/* Reports the fields that clash with that version's, and takes them off the list. */
static bool report_clashes(struct examiner *examiner, field_list *fields,
                           struct rival_field counterpart, const struct correspondence *nearest)
{
    const struct rival *rival = counterpart.rival;
    struct arena arena = {0};
    const struct schema *other = version_load(&arena, counterpart.version, examiner->error);
    bool has_ancestor = other && rival && rival->ancestor.document;
    const struct schema *ancestor =
        has_ancestor ? version_load(&arena, rival->ancestor, examiner->error) : NULL;
    bool done = other && has_ancestor == (ancestor != NULL);
    const struct correspondence *with_other =
        done ? correspondence_of_schemas(&arena, other, fields->items[0]->record->schema) : NULL;
    const struct correspondence *on_branch = correspondence_of_schemas(&arena, ancestor, other);
    size_t kept = 0;
    for (size_t i = 0; done && i < fields->count; i++) {
        struct clash clash = {.field = fields->items[i],
                              .other = old_namesake(with_other, fields->items[i]),
                              .branch = rival ? rival->branch : NULL};
        bool is_related = !counterpart.is_host || defines_record_of(other, clash.field);
        if (is_related && clash.other &&
            (rival ? field_is_altered(on_branch, clash.other)
                   : !old_namesake(nearest, clash.field)))
            done = find_breaks(examiner, &arena, &clash);
        else if (is_related && !rival)
            done = find_alias_breaks(examiner, &arena, &clash, with_other, nearest);
        if (clash.directions)
            RUN_RULES(examiner, on_clash, &clash);
        else
            fields->items[kept++] = clash.field;
    }
    fields->count = kept;
    arena_free(&arena);
    return done;
}

/* A record that has just moved here from another file is judged by what it was there. */
static bool list_added(struct examiner *examiner, const struct job *job,
                       const struct schema *schema, const struct schema *nearest,
                       const struct correspondence *versions, field_list *added)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct table hosts = {0}; /* their correspondences, by a type's full name */
    for (size_t i = 0; i < job->hosts.count; i++) {
        const struct schema *host = version_load(scratch, job->hosts.items[i], examiner->error);
        if (!host)
            return false;
        struct correspondence *with_host = correspondence_of_schemas(scratch, host, schema);
        for (size_t j = 0; j < host->named.count; j++)
            *table_slot(scratch, &hosts, host->named.items[j]->name.full) = with_host;
    }
    for (size_t i = 0; i < schema->fields.count; i++) {
        const struct field *field = schema->fields.items[i];
        const struct correspondence *host = nearest && defines_record_of(nearest, field)
                                                ? NULL
                                                : table_get(&hosts, field->record->name.full);
        if (field_takes_new_name(host ? host : versions, field))
            PUSH(scratch, added, field);
    }
    return true;
}

bool examine_clashes(struct examiner *examiner, const struct job *job, const struct schema *schema,
                     const struct schema *nearest)
{
    if (job->past.count + job->hosts_past.count + job->rivals.count == 0)
        return true;
    const struct correspondence *versions =
        correspondence_of_schemas(examiner->reporter.scratch, nearest, schema);
    field_list added = {0};
    bool done = list_added(examiner, job, schema, nearest, versions, &added);
    for (size_t i = 0; done && added.count > 0 && i < job->past.count; i++)
        done = report_clashes(examiner, &added, (struct rival_field){.version = job->past.items[i]},
                              versions);
    for (size_t i = 0; done && added.count > 0 && i < job->hosts_past.count; i++)
        done = report_clashes(
            examiner, &added,
            (struct rival_field){.version = job->hosts_past.items[i], .is_host = true}, versions);

    field_list altered = {0};
    for (size_t i = 0; job->rivals.count > 0 && i < schema->fields.count; i++)
        if (field_is_altered(versions, schema->fields.items[i]))
            PUSH(examiner->reporter.scratch, &altered, schema->fields.items[i]);
    for (size_t i = 0; done && altered.count > 0 && i < job->rivals.count; i++) {
        const struct rival *rival = &job->rivals.items[i];
        done =
            report_clashes(examiner, &altered,
                           (struct rival_field){
                               .version = rival->theirs, .is_host = rival->is_host, .rival = rival},
                           versions);
    }
    return done;
}
