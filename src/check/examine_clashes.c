/* Fields that clash with a version which this change is not compared with: one from before the
 * baseline, one on another released branch, or another tenant's. */
#include "check/examiner.h"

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
    difference_list differences = clash->directions
                                      ? differences_between(arena, older.root, newer.root)
                                      : (difference_list){0};
    clash->difference = "another definition";
    for (size_t i = differences.count; i-- > 0;)
        if (!text_equal(differences.items[i].what, "doc"))
            clash->difference = difference_message(arena, &differences.items[i]);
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

static bool defines_record_of(const struct schema *schema, const struct field *field)
{
    return table_get(&schema->by_name, field->record->name.full) != NULL;
}

/* Reports the fields that clash with that version's, and takes them off the list. */
static bool report_clashes(struct examiner *examiner, field_list *fields, struct rival rival,
                           const struct correspondence *nearest)
{
    struct arena arena = {0};
    const struct schema *other = version_load(&arena, rival.version, examiner->error);
    bool has_ancestor = other && rival.ancestor.document;
    const struct schema *ancestor =
        has_ancestor ? version_load(&arena, rival.ancestor, examiner->error) : NULL;
    bool done = other && has_ancestor == (ancestor != NULL);
    const struct correspondence *with_other =
        done ? correspondence_of_schemas(&arena, other, fields->items[0]->record->schema) : NULL;
    const struct correspondence *on_branch = correspondence_of_schemas(&arena, ancestor, other);
    bool is_past = !rival.branch && !rival.tenant;
    size_t kept = 0;
    for (size_t i = 0; done && i < fields->count; i++) {
        struct clash clash = {.field = fields->items[i],
                              .other = old_namesake(with_other, fields->items[i]),
                              .branch = rival.branch,
                              .tenant = rival.tenant};
        bool is_related = !rival.is_host || defines_record_of(other, clash.field);
        if (is_related && clash.other &&
            (is_past ? !old_namesake(nearest, clash.field)
                     : field_is_altered(on_branch, clash.other)))
            done = find_breaks(examiner, &arena, &clash);
        else if (is_related && is_past)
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
bool list_field_news(struct arena *arena, const struct job *job, const struct schema *schema,
                     const struct schema *nearest, struct field_news *news, struct error *error)
{
    struct table hosts = {0}; /* their correspondences, by a type's full name */
    FOR_EACH_AT (const struct version *version, job->hosts) {
        const struct schema *host = version_keep(*version, error);
        if (!host)
            return false;
        FOR_EACH (const struct type *type, schema->named) {
            const struct type *old = table_get(&host->by_name, type->name.full);
            if (old && !table_get(&hosts, type->name.full))
                *table_slot(arena, &hosts, type->name.full) = correspondence_of(arena, old, type);
        }
    }
    /* Of a large file that was split, only the part that this one took is walked. */
    struct roots roots =
        nearest && schema->named.count == 1 ? job_link(job, 0).roots : (struct roots){0};
    *news =
        (struct field_news){.versions = correspondence_of_schemas(
                                arena, nearest ? schema_part(arena, nearest, roots.old_name) : NULL,
                                schema_part(arena, schema, roots.new_name))};
    FOR_EACH (const struct field *field, schema->fields) {
        const struct correspondence *host = table_get(&hosts, field->record->name.full);
        const struct correspondence *versions =
            host && !(nearest && defines_record_of(nearest, field)) ? host : news->versions;
        if (field_takes_new_name(versions, field))
            PUSH(arena, &news->added, field);
        if (field_is_altered(versions, field))
            PUSH(arena, &news->altered, field);
    }
    return true;
}

bool examine_clashes(struct examiner *examiner, const struct job *job, const struct schema *schema,
                     const struct schema *nearest)
{
    struct field_news news;
    bool done = job->rivals.count == 0 || list_field_news(examiner->reporter.scratch, job, schema,
                                                          nearest, &news, examiner->error);
    for (size_t i = 0; done && i < job->rivals.count; i++) {
        struct rival rival = job->rivals.items[i];
        field_list *fields = rival.branch || rival.tenant ? &news.altered : &news.added;
        done = fields->count == 0 || report_clashes(examiner, fields, rival, news.versions);
    }
    return done;
}
