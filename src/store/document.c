#include "store/document.h"

struct schema *document_parse(struct arena *arena, const struct document *document,
                              struct error *error)
{
    struct source *source =
        source_parse(arena, document->name, document->path, document->text, error);
    return source ? schema_parse(source) : NULL;
}

static bool find_outline(struct arena *arena, struct document *document, struct error *error)
{
    if (document->text.length <= MAX_SOURCE_SIZE &&
        language_of(document->path, document->text) == LANGUAGE_JSON &&
        outline_skim(arena, document->text, &document->outline))
        return true;
    struct arena scratch = {0};
    const struct schema *schema = document_parse(&scratch, document, error);
    bool is_parsed = schema != NULL;
    if (is_parsed)
        document->outline = outline_of_schema(arena, schema);
    arena_free(&scratch);
    return is_parsed;
}

struct document *document_copy(struct arena *arena, const struct document *document)
{
    struct document *copy = arena_reserve(arena, sizeof *copy);
    *copy = *document;
    return copy;
}

struct document *document_new(struct arena *arena, const struct file *file, struct bytes bytes,
                              struct error *error)
{
    struct document *document = document_copy(
        arena,
        &(struct document){
            .path = file->path, .name = file->name, .file = file, .text = bytes, .saved = bytes});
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

bool document_is_fixable(const struct document *document)
{
    return !document->is_library && (document->file->location || document->file->object);
}
