#include "store/document.h"

struct schema *document_parse(struct arena *arena, const struct document *document)
{
    struct error never; /* a text that passes a limit does not become a document */
    return schema_parse(
        source_parse(arena, document->name, document->path, document->text, &never));
}

static bool find_outline(struct arena *arena, struct document *document, struct error *error)
{
    if (document->text.length <= MAX_SOURCE_SIZE &&
        language_of(document->path, document->text) == LANGUAGE_JSON &&
        outline_skim(arena, document->text, &document->outline))
        return true;
    struct arena scratch = {0};
    struct source *source =
        source_parse(&scratch, document->name, document->path, document->text, error);
    bool is_parsed = source != NULL;
    if (is_parsed)
        document->outline = outline_of_schema(arena, schema_parse(source));
    arena_free(&scratch);
    return is_parsed;
}

struct document *document_copy(struct arena *arena, const struct document *document)
{
    return NEW_COPY(arena, struct document, document);
}

struct document *document_new(struct arena *arena, const struct file *file, struct bytes bytes,
                              struct error *error)
{
    struct document *document =
        NEW_WITH(arena, struct document, .path = file->path, .name = file->name, .file = file,
                 .text = bytes, .saved = bytes);
    return find_outline(arena, document, error) ? document : NULL;
}

const struct document *document_edited(struct arena *arena, const struct document *document,
                                       struct bytes text, struct error *error)
{
    struct document *edited = document_copy(arena, document);
    edited->text = text;
    return find_outline(arena, edited, error) ? edited : NULL;
}

struct topic_source document_topic(struct arena *arena, const struct document *document,
                                   const char *option)
{
    return topic_find(arena, document->policy->config,
                      (struct topic_clues){option, document->file->subject, document->path,
                                           document->outline.root_name});
}

bool document_needs(const struct document *document, const char *full_name)
{
    FOR_EACH (struct need need, document->outline.needs)
        if (text_equal(need.name, full_name) || text_equal(need.fallback, full_name))
            return true;
    return false;
}

bool document_is_fixable(const struct document *document)
{
    return !document->is_library && (document->file->location || document->file->object);
}

/* ---- Outlines. */

void outline_add_need(struct arena *arena, struct outline *outline, struct need need,
                      struct arena *scratch, struct table *seen)
{
    const char *key = need.fallback ? arena_printf(scratch, "%s?", need.name) : need.name;
    if (table_add(scratch, seen, key))
        PUSH(arena, &outline->needs,
             (struct need){arena_strdup(arena, need.name), arena_strdup(arena, need.fallback)});
}

static bool is_list(const struct schema *schema)
{
    const type_list *branches = &schema->root->branches;
    FOR_EACH (const struct type *branch, *branches)
        if (!branch->definition)
            return false;
    return branches->count > 0 && !schema->is_type_set;
}

/* The unused records; and of records that use each other, and that nothing else uses, the first. */
static type_list root_records(struct arena *arena, const struct schema *schema)
{
    type_list starts = {0};
    struct table seen = {0};
    type_list unused = unused_records(arena, schema);
    if (!schema->is_type_set && !is_list(schema))
        return unused;
    FOR_EACH (const struct type *record, unused)
        newly_reachable_types(arena, record, &seen);
    FOR_EACH (const struct type *member, schema->root->branches)
        if (member->kind == TYPE_RECORD && newly_reachable_types(arena, member, &seen).count > 0)
            PUSH(arena, &starts, member);
    /* A start that a later one leads to is only a part of that. */
    seen = (struct table){0};
    while (starts.count-- > 0)
        if (newly_reachable_types(arena, starts.items[starts.count], &seen).count > 0)
            PUSH(arena, &unused, starts.items[starts.count]);
    return unused;
}

struct outline outline_of_schema(struct arena *arena, const struct schema *schema)
{
    struct outline outline = {.is_idl = schema->source->language == LANGUAGE_IDL,
                              .is_type_set = schema->is_type_set,
                              .is_list = is_list(schema),
                              .is_broken = !schema->source->root || schema->source->is_guessed};
    FOR_EACH (const struct type *type, schema->named) {
        PUSH(arena, &outline.defines, arena_strdup(arena, type->name.full));
        outline.has_aliases |= node_get(type->json, "aliases") != NULL;
    }
    const struct type *root = sole_root(schema->source->arena, schema);
    if (root && root->definition)
        outline.root_name = arena_strdup(arena, root->name.full);
    type_list records = root_records(schema->source->arena, schema);
    FOR_EACH (const struct type *record, records)
        PUSH(arena, &outline.roots, arena_strdup(arena, record->name.full));
    FOR_EACH (struct import import, schema->imports)
        PUSH(arena, &outline.imports, arena_strdup(arena, import.path_json->text));

    struct table seen = {0};
    FOR_EACH (const struct type *reference, schema->foreign)
        outline_add_need(arena, &outline,
                         (struct need){reference->name.full, reference_fallback(reference)},
                         schema->source->arena, &seen);
    return outline;
}
