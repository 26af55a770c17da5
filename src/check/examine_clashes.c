/* Fields that clash with a version which this change is not compared with: one from before the
 * baseline, one on another released branch, or another tenant's. */
#include "check/examiner.h"

/* ---- What became of a name, asked of a field of the new version. Where `versions` is NULL, there
 * is no old version, and every field is added. */

static const struct type *old_record_of(const struct correspondence *versions,
                                        const struct field *field)
{
    const struct type_pair *pair = versions ? pair_of_new(versions, field->record) : NULL;
    return pair ? pair->old_type : NULL;
}

/* The old field of that name in the same record, or NULL. */
static const struct field *old_namesake(const struct correspondence *versions,
                                        const struct field *field)
{
    const struct type *record = old_record_of(versions, field);
    return record ? record_field(record, field->name) : NULL;
}

/* The same for the name that one of its aliases gives. */
static const struct field *old_aliased(const struct correspondence *versions,
                                       const struct field *field)
{
    const struct type *record = old_record_of(versions, field);
    const struct field *found = NULL;
    for (size_t i = 0; record && !found && i < field->aliases.count; i++)
        found = record_field(record, field->aliases.items[i]);
    return found;
}

/* A field that comes with a new record is not added to anything. */
static bool is_added(const struct correspondence *versions, const struct field *field)
{
    return !versions || (old_record_of(versions, field) && !old_namesake(versions, field));
}

/* Whether it is added, if only with a set's new record, or has another type or default. */
static bool field_is_altered(const struct correspondence *versions, const struct field *field)
{
    const struct field *old = old_namesake(versions, field);
    return old ? field_digest(old) != field_digest(field)
               : is_added(versions, field) || field->record->schema->is_type_set;
}

/* Whether it is added, or gains an alias. Either way it reads what was written under a new name. */
static bool field_takes_new_name(const struct correspondence *versions, const struct field *field)
{
    const struct field *old = old_namesake(versions, field);
    for (size_t i = 0; old && i < field->aliases.count; i++)
        if (!string_list_has(&old->aliases, field->aliases.items[i]))
            return true;
    return is_added(versions, field);
}

/* ---- Clashes. */

/* Fills in those of the directions in which the two fields' types do not read each other. */
static void find_breaks(struct examiner *examiner, struct arena *arena, struct clash *clash,
                        unsigned directions)
{
    const struct type *older = clash->other->type;
    const struct type *newer = clash->field->type;
    const struct comparison *comparison =
        examiner_compare(examiner, arena, with_root(arena, older->schema, older),
                         with_root(arena, newer->schema, newer));
    if (!comparison)
        return;
    /* Only what the checker rejects, or what gives a value another meaning. */
    FOR_EACH (const struct change *change, comparison->changes)
        if (change->kind < CHANGE_MISRESOLVED)
            clash->directions |= change_breaks(change) & directions;
    difference_list differences =
        clash->directions ? differences_between(arena, older, newer) : (difference_list){0};
    clash->difference = "another definition";
    for (size_t i = differences.count; i-- > 0;)
        if (!text_equal(differences.items[i].what, "doc"))
            clash->difference = difference_message(arena, &differences.items[i]);
}

/* Sets the field of a past version whose name this one revives, and gives the directions in which
 * they can clash. Only a reader's aliases count, so one can only spoil the reading of old events.
 * An alias for a field of the nearest version is a rename, which the comparison has judged. */
static unsigned find_revived(struct clash *clash, const struct correspondence *past,
                             const struct correspondence *nearest)
{
    if (clash->other && !old_namesake(nearest, clash->field))
        return BREAKS_BOTH;
    clash->other = old_aliased(past, clash->field);
    return clash->other && !old_aliased(nearest, clash->field) ? BREAKS_BACKWARD : 0;
}

static bool defines_record_of(const struct schema *schema, const struct field *field)
{
    return table_get(&schema->by_name, field->record->name.full) != NULL;
}

/* Reports the fields that clash with that version's, and takes them off the list. */
static void report_clashes(struct examiner *examiner, field_list *fields, struct rival rival,
                           const struct correspondence *nearest)
{
    struct arena arena = {0};
    const struct schema *other = version_load(&arena, rival.version);
    const struct schema *ancestor =
        rival.ancestor.document ? version_load(&arena, rival.ancestor) : NULL;
    const struct correspondence *with_other =
        correspondence_of_schemas(&arena, other, fields->items[0]->record->schema);
    const struct correspondence *on_branch = correspondence_of_schemas(&arena, ancestor, other);
    size_t kept = 0;
    FOR_EACH (const struct field *field, *fields) {
        struct clash clash = {field, old_namesake(with_other, field), rival.branch,
                              .tenant = rival.tenant};
        unsigned directions = 0;
        if (!rival.branch && !rival.tenant)
            directions = find_revived(&clash, with_other, nearest);
        else if (clash.other && field_is_altered(on_branch, clash.other))
            directions = BREAKS_BOTH;
        if (directions && (!rival.is_host || defines_record_of(other, clash.field)))
            find_breaks(examiner, &arena, &clash, directions & examiner->reporter.mode);
        if (clash.directions)
            RUN_RULES(examiner, on_clash, &clash);
        else
            fields->items[kept++] = clash.field;
    }
    fields->count = kept;
    arena_free(&arena);
}

/* A record that has just moved here from another file is judged by what it was there. */
struct field_news list_field_news(struct arena *arena, const struct job *job,
                                  const struct schema *schema, const struct schema *nearest)
{
    struct table hosts = {0}; /* their correspondences, by a type's full name */
    FOR_EACH_AT (const struct version *version, job->hosts) {
        const struct schema *host = version_keep(*version);
        FOR_EACH (const struct type *type, schema->named) {
            const struct type *old = table_get(&host->by_name, type->name.full);
            if (old && !table_get(&hosts, type->name.full))
                *table_slot(arena, &hosts, type->name.full) = correspondence_of(arena, old, type);
        }
    }
    /* Of a large file that was split, only the part that this one took is walked. */
    struct roots roots =
        nearest && schema->named.count == 1 ? job_link(job, 0).roots : (struct roots){0};
    const struct schema *part = nearest ? schema_part(arena, nearest, roots.old_name) : NULL;
    struct field_news news = {.versions = correspondence_of_schemas(
                                  arena, part, schema_part(arena, schema, roots.new_name))};
    FOR_EACH (const struct field *field, schema->fields) {
        const struct correspondence *host = table_get(&hosts, field->record->name.full);
        const struct correspondence *versions =
            host && !(nearest && defines_record_of(nearest, field)) ? host : news.versions;
        if (field_takes_new_name(versions, field))
            PUSH(arena, &news.added, field);
        if (field_is_altered(versions, field))
            PUSH(arena, &news.altered, field);
    }
    return news;
}

/* A new tenant has no past of its own against which a required field would show. */
static void report_required_fields(struct examiner *examiner, struct rival rival)
{
    struct arena arena = {0};
    const struct comparison *comparison =
        examiner_compare(examiner, &arena, version_load(&arena, rival.version), examiner->schema);
    for (size_t i = 0; comparison && i < comparison->changes.count; i++) {
        const struct change *change = comparison->changes.items[i];
        if ((change->kind == CHANGE_FIELD_ADDED || change->kind == CHANGE_FIELD_REMOVED) &&
            (change_breaks(change) & examiner->reporter.mode))
            RUN_RULES(examiner, on_tenant_gap, change, rival.tenant);
    }
    arena_free(&arena);
}

void examine_clashes(struct examiner *examiner)
{
    const struct job *job = examiner->job;
    if (job->rivals.count == 0)
        return;
    struct field_news news =
        list_field_news(examiner->reporter.scratch, job, examiner->schema, examiner->nearest);
    size_t start = finding_count(examiner);
    FOR_EACH (struct rival rival, job->rivals) {
        field_list *fields = rival.branch || rival.tenant ? &news.altered : &news.added;
        if (fields->count > 0)
            report_clashes(examiner, fields, rival, news.versions);
    }
    /* The first tenant that it conflicts with tells enough. */
    FOR_EACH (struct rival rival, job->rivals)
        if (rival.tenant && job_is_new(job) && finding_count(examiner) == start)
            report_required_fields(examiner, rival);
}
