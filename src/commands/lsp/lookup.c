/* What is under the cursor: a type's definition, how a field has changed, and who reads it. */
#include "commands/lsp/lsp.h"

#include "check/examiner.h"
#include "check/uses.h"
#include "compare/correspondence.h"
#include "schema/describe.h"

enum {
    MOST_DIFFERENCES = 10
};

static bool is_on(const struct question *question, const struct node *node)
{
    struct span span =
        node ? source_written_span(question->schema->source, node->span) : (struct span){0};
    return span.start < span.end && span.start <= question->cursor && question->cursor <= span.end;
}

/* ---- Definitions. */

/* A NULL node stands for the start of the file. */
static json_t *location_json(const struct question *question, const struct source *source,
                             const struct node *node)
{
    const struct open_file *file = file_at_path(question->server, source->path);
    struct ruler ruler =
        ruler_of(question->arena, file ? file_text(file) : source_written_text(source));
    return json_pack(
        "{so so}", "uri", json_text(uri_of_path(question->arena, question->server, source->path)),
        "range",
        range_json(&ruler, node ? source_written_span(source, node->span) : (struct span){0}));
}

json_t *answer_definition(const struct question *question)
{
    FOR_EACH (const struct type *reference, question->schema->references) {
        const struct type *type = reference->target;
        if (type && type->definition && is_on(question, reference_word(reference)))
            return location_json(question, type->schema->source, type->definition->name_json);
    }
    FOR_EACH (struct import import, question->schema->imports)
        if (import.schema && is_on(question, import.path_json))
            return location_json(question, import.schema->source, NULL);
    return NULL;
}

/* ---- Hover. */

/* The innermost. In IDL, fields that are declared together share their type's text. */
static const struct field *field_at(const struct question *question)
{
    const struct field *found = NULL;
    FOR_EACH (const struct field *field, question->schema->fields) {
        if (is_on(question, field->name_json))
            return field;
        if (is_on(question, field->json) &&
            (!found || field->json->span.start > found->json->span.start))
            found = field;
    }
    return found;
}

/* Whether it is the field's own, or in a type that is written inside the field. */
static bool concerns(struct arena *arena, const struct difference *difference,
                     const struct field *field)
{
    const struct schema *schema = field->record->schema;
    const char *path = field_path(arena, field);
    if (!text_equal(difference->file, schema->source->name))
        return false;
    if (!text_equal(field_label(arena, field), path))
        return text_equal(difference->label, field_label(arena, field));
    return text_equal(difference->path, path) ||
           text_starts_with(difference->path, arena_printf(arena, "%s.", path));
}

/* False if the old version lacks the field's record. */
static bool list_differences(struct arena *arena, const struct job *job, size_t index,
                             const struct field *field, string_list *messages)
{
    const struct schema *old = load_old(arena, job, index);
    struct roots roots = job_link(job, index).roots;
    const struct type *before = schema_part(arena, old, roots.old_name)->root;
    const struct type *after = schema_part(arena, field->record->schema, roots.new_name)->root;
    if (!pair_of_new(correspondence_of(arena, before, after), field->record))
        return false;
    difference_list differences = differences_between(arena, before, after);
    FOR_EACH_AT (const struct difference *difference, differences)
        if (concerns(arena, difference, field))
            PUSH(arena, messages, difference_message(arena, difference));
    return true;
}

static void write_differences(struct buffer *out, const struct plan *plan,
                              const struct field *field)
{
    const struct job *job = job_at(plan, field->record->schema->source->path);
    string_list messages = {0};
    bool is_released = !job;
    for (size_t i = 0; !is_released && i < job->olds.count; i++)
        is_released = job_link(job, i).released == i &&
                      list_differences(out->arena, job, i, field, &messages);
    if (!is_released)
        write_line(out, "New since %s, with its record.", plan->baseline);
    else
        write_line(out, messages.count > 0 ? "Since %s:" : "Unchanged since %s.", plan->baseline);
    for (size_t i = 0; i < messages.count && i < MOST_DIFFERENCES; i++)
        write_line(out, "- %s", messages.items[i]);
    if (messages.count > MOST_DIFFERENCES)
        write_line(out, "- and %zu more", messages.count - MOST_DIFFERENCES);
}

/* The last run knows only the readers that the change concerns, so this takes one of its own. */
static void write_readers(struct buffer *out, const struct question *question,
                          const struct field *field)
{
    struct arena *arena = question->arena;
    struct error error = {0};
    struct plan plan;
    struct table audiences = {0};
    const char *path = question->file->path;
    struct workspace *workspace =
        project_open_run(arena, question->server, question->file->project, &error);
    if (!workspace || !plan_readers(workspace, &plan) ||
        !audiences_find(arena, &plan, path, &audiences, &error)) {
        write_line(out, "Its readers are not known: %s", error.message);
        return;
    }
    string_list consumers = audience_of(arena, &audiences, path, field->record, field);
    sort_without_repeats(&consumers);
    write_line(out, consumers.count > 0 ? "Read by:" : "No known consumer reads it.");
    FOR_EACH (const char *consumer, consumers)
        write_line(out, "- %s", consumer);
}

/* It is plain text, since Markdown would let a schema's doc show links and load images. */
json_t *answer_hover(const struct question *question)
{
    struct arena *arena = question->arena;
    const struct plan *plan = &question->file->project->plan;
    const struct document *document = question->version.document;
    const struct field *field = field_at(question);
    if (!field)
        return NULL;
    struct buffer text = {.arena = arena};
    write_line(&text, "%s: %s", field_label(arena, field), type_describe(arena, field->type));
    if (is_reader(document))
        write_line(&text, "In a reader of %s, which is held to its producer's schema.",
                   document->consumer);
    else if (plan->baseline && !document->is_library)
        write_differences(&text, plan, field);
    const struct config *config = document->policy->config;
    if (!is_reader(document) &&
        (config->readers.count + config->with.count > 0 || has_readers(question->version.snapshot)))
        write_readers(&text, question, field);
    text.length--;
    return json_pack("{s{ss so}}", "contents", "kind", "plaintext", "value",
                     json_text(buffer_text(&text)));
}
