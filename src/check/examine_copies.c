/* Copies of one named type in several schemas, which agreed in the baseline and no longer do. The
 * jobs note which definitions changed, and the copies are compared once all jobs are done. */
#include "check/examiner.h"

#include "os/path.h"

/* One document's definition of the name, as digests. They are 0 until they are known. */
struct copy {
    const struct document *document;
    const char *name;
    uint64_t before, after;
    bool is_superseded; /* its series has a higher number; known once the copies differ */
};

typedef VECTOR(struct copy *) copy_list;

struct copies {
    struct table by_name;     /* a copy_list, which is empty if all are in one schema's versions */
    struct table by_document; /* by copy_list and document */
    struct table olds;        /* by document: the old version, if it is a job's; itself for none */
    struct table latest;      /* by series: the document with the highest number */
    copy_list changed;
};

/* The names of the document's root, or of a set's events. The order of declarations in IDL says
 * nothing. */
static const string_list *roots_of(const struct document *document)
{
    const struct outline *outline = &document->outline;
    return outline->roots.count > 0 ? &outline->roots : &outline->defines;
}

static bool have_common_name(const string_list *one, const string_list *other)
{
    FOR_EACH (const char *name, *one)
        if (string_list_has(other, name))
            return true;
    return false;
}

/* Whether the two are one schema in two versions or environments. A namesake file may have wrapped
 * its twin's event in another. */
static bool have_same_root(const struct document *one, const struct document *other)
{
    return have_common_name(roots_of(one), roots_of(other)) ||
           (text_equal(path_name(one->path), path_name(other->path)) &&
            (have_common_name(roots_of(one), &other->outline.defines) ||
             have_common_name(roots_of(other), &one->outline.defines)));
}

static const copy_list *copies_of(struct examiner *examiner, const char *name)
{
    struct arena *arena = examiner->arena;
    copy_list *list = table_get(&examiner->copies->by_name, name);
    if (list)
        return list;
    name = arena_strdup(arena, name);
    list = TABLE_ENSURE(arena, &examiner->copies->by_name, name, copy_list);
    document_list definers = snapshot_definers(examiner->plan->snapshot, name);
    bool has_several_roots = false;
    for (size_t i = 1; !has_several_roots && i < definers.count; i++)
        has_several_roots = !have_same_root(definers.items[0], definers.items[i]);
    for (size_t i = 0; has_several_roots && i < definers.count; i++) {
        struct copy *copy =
            NEW_WITH(arena, struct copy, .document = definers.items[i], .name = name);
        *table_slot_pair(arena, &examiner->copies->by_document, list, copy->document) = copy;
        PUSH(arena, list, copy);
    }
    return list;
}

static struct bytes text_of(const struct type *type)
{
    return source_bytes(type->schema->source, type->json->span);
}

void note_changed_copies(struct examiner *examiner)
{
    const struct job *job = examiner->job;
    const struct schema *nearest = examiner->nearest;
    struct arena *arena = examiner->arena;
    if (!examiner->copies)
        examiner->copies = NEW(arena, struct copies);
    struct copies *copies = examiner->copies;
    *table_slot_pair(arena, &copies->olds, job->document, NULL) =
        (void *)(nearest ? job->olds.items[0].document : job->document);
    FOR_EACH (const struct type *type, examiner->schema->named) {
        const struct type *old = nearest ? table_get(&nearest->by_name, type->name.full) : NULL;
        if (!old || bytes_equal(text_of(old), text_of(type)))
            continue;
        struct copy *copy = table_get_pair(&copies->by_document,
                                           copies_of(examiner, type->name.full), job->document);
        if (!copy || copy->after)
            continue;
        copy->before = definition_digest(old);
        copy->after = definition_digest(type);
        if (copy->before != copy->after)
            PUSH(arena, &copies->changed, copy);
    }
}

/* A copy that this change adds agreed with nothing in the baseline. */
static bool was_there(const struct copies *copies, const struct copy *copy)
{
    const struct document *old = table_get_pair(&copies->olds, copy->document, NULL);
    return !old || (old != copy->document && string_list_has(&old->outline.defines, copy->name));
}

/* One parse serves all the unchanged copies in the document. */
static void find_digests(struct examiner *examiner, const struct document *document)
{
    struct copies *copies = examiner->copies;
    struct arena scratch = {0};
    const struct schema *schema = document_parse(&scratch, document);
    FOR_EACH (const struct type *type, schema->named) {
        const copy_list *list = table_get(&copies->by_name, type->name.full);
        struct copy *copy = table_get_pair(&copies->by_document, list, document);
        if (copy && !copy->after)
            copy->before = copy->after = definition_digest(type);
    }
    arena_free(&scratch);
}

static struct numbering place_of(struct arena *arena, const struct document *document)
{
    const char *root = document->policy->root;
    struct numbering place = numbering_of(arena, path_relative(arena, root, document->path));
    place.series = path_join(arena, root, place.series);
    return place;
}

static void index_series(struct examiner *examiner)
{
    struct arena *arena = examiner->arena;
    FOR_EACH (const struct document *document, examiner->plan->snapshot->documents) {
        struct numbering place = place_of(arena, document);
        void **latest = table_slot(arena, &examiner->copies->latest, place.series);
        if (!*latest || compare_numbers(place.number, place_of(arena, *latest).number) > 0)
            *latest = (void *)document;
    }
}

static bool is_superseded(struct examiner *examiner, const struct document *document)
{
    struct arena *scratch = examiner->reporter.scratch;
    if (examiner->copies->latest.count == 0)
        index_series(examiner);
    struct numbering place = place_of(scratch, document);
    const struct document *latest = table_get(&examiner->copies->latest, place.series);
    return latest && compare_numbers(place.number, place_of(scratch, latest).number) < 0 &&
           text_equal(document->outline.root_name, latest->outline.root_name);
}

/* Each environment has its own folder and class path. The other copy belongs to another one if a
 * twin of this schema lies nearer to it. */
static bool is_in_other_environment(const copy_list *twins, const struct copy *copy,
                                    const struct copy *other)
{
    size_t up = path_distance(other->document->path, copy->document->path).up;
    FOR_EACH (struct copy *twin, *twins)
        if (path_distance(other->document->path, twin->document->path).up < up)
            return true;
    return false;
}

static void report_divergence(struct examiner *examiner, const struct copy *copy,
                              const struct copy *other)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct type *ours =
        table_get(&document_parse(scratch, copy->document)->by_name, copy->name);
    const struct type *theirs =
        table_get(&document_parse(scratch, other->document)->by_name, copy->name);
    size_t start = finding_count(examiner);
    examiner_use_policy(examiner, copy->document->policy);
    if (ours && theirs)
        RUN_RULES(examiner, on_divergence, ours, theirs);
    examiner_attribute(examiner, start, NULL);
}

static void examine_copy(struct examiner *examiner, const struct copy *copy, const copy_list *list)
{
    copy_list twins = {0};
    copy_list others = {0};
    FOR_EACH (struct copy *other, *list) {
        copy_list *kind = have_same_root(copy->document, other->document) ? &twins : &others;
        PUSH(examiner->reporter.scratch, kind, other);
    }
    FOR_EACH (const struct copy *other, others) {
        /* Nobody edits a version that its series has left behind, so it need not keep up. */
        if (other->is_superseded && !copy->is_superseded)
            continue;
        if (!other->after)
            find_digests(examiner, other->document);
        if (other->before == copy->before && other->after != copy->after &&
            !is_in_other_environment(&twins, copy, other)) {
            report_divergence(examiner, copy, other);
            return;
        }
    }
}

/* Leaves only the copies that the baseline had, or none if those have all changed alike. */
static void keep_doubtful(struct examiner *examiner, copy_list *list)
{
    size_t kept = 0;
    bool are_alike = true;
    FOR_EACH (struct copy *copy, *list)
        if (was_there(examiner->copies, copy)) {
            list->items[kept++] = copy;
            are_alike &= copy->after == list->items[0]->after;
        }
    list->count = are_alike ? 0 : kept;
    FOR_EACH (struct copy *copy, *list)
        copy->is_superseded = is_superseded(examiner, copy->document);
}

void examine_copies(struct examiner *examiner)
{
    if (!examiner->copies)
        return;
    struct table judged = {0};
    FOR_EACH (const struct copy *copy, examiner->copies->changed) {
        copy_list *list = table_get(&examiner->copies->by_name, copy->name);
        if (table_add_pair(examiner->arena, &judged, list, NULL))
            keep_doubtful(examiner, list);
        examine_copy(examiner, copy, list);
        arena_clear(examiner->reporter.scratch);
    }
}
