#include "rules/support/support.h"

#include "syntax/idl/idl.h"
#include "syntax/json/json.h"

#include <stdlib.h>

/* Wording that describes JSON's layout without quoting it. */
static const char *const phrases[][2] = {
    {"out of the type, beside the field's \"name\"", "behind the field's name"},
    {"beside the field's \"name\"", "behind the field's name"},
    {"move it into the type", "put it before the type"},
    {"the enum's \"default\"", "the enum's default"},
    {"remove \"logicalType\"", "remove `@logicalType`"},
    {"a \"precision\"", "a `@precision`"},
    {"a \"scale\"", "a `@scale`"},
    {"its \"precision\"", "its precision"},
    {"remove \"order\"", "remove `@order`"},
    {"overrides \"namespace\"", "overrides the namespace"},
    {"the branches in an array", "the branches in braces"},
    {"name the folder of the file that does with -I DIR", "import the file that does"},
    {"is not valid JSON", "cannot be parsed"},
    {", \"fields\": […]", ""},
    {"-key.avsc", "-key.avdl"},
    {"-value.avsc", "-value.avdl"},
};

struct translator {
    struct arena *arena;
    const struct source *source;
    const struct field *field; /* that the advice is about, or NULL */
    const char *marked;        /* the IDL from the start of the finding on */
    bool is_in_enum;
    struct buffer out;
    struct idl_writer writer; /* of the piece at hand */
    const char *rest;         /* the advice that follows that piece */
};

/* For a search among fields. IDL nests none in another, so they are in the order of their places.
 */
static int compare_with_field(const void *offset, const void *field)
{
    uint32_t at = *(const uint32_t *)offset;
    struct span span = (*(const struct field *const *)field)->json->span;
    return (at >= span.end) - (at < span.start);
}

static const char *after_string(const char *at)
{
    bool has_escapes;
    const char *quote = scan_string(at, &has_escapes);
    return quote + (*quote == '"');
}

/* Appends the value at that place as strict JSON, and returns its end. An ellipsis that stands for
 * a value becomes a string, and one that stands for further members is left out. */
static const char *take_json(struct buffer *json, const char *at)
{
    size_t depth = 0;
    do {
        const char *end = *at == '"' ? after_string(at) : scan_word(at);
        if (text_starts_with(at, ", …}")) {
            at += strlen(", …");
        } else if (text_starts_with(at, "…")) {
            buffer_puts(json, "\"…\"");
            at += strlen("…");
        } else {
            end += end == at && *at;
            depth += is_one_of(*at, "[{");
            depth -= depth > 0 && is_one_of(*at, "]}");
            buffer_append(json, at, (size_t)(end - at));
            at = end;
        }
    } while (depth > 0 && *at);
    return at;
}

static bool starts_member(const char *at)
{
    return *at == '"' && text_starts_with(after_string(at), ": ");
}

/* `"key": value`, and any more after commas, as an object. */
static const char *take_members(struct buffer *json, const char *at)
{
    buffer_putc(json, '{');
    for (;;) {
        const char *value = after_string(at) + strlen(": ");
        buffer_append(json, at, (size_t)(value - at));
        at = take_json(json, value);
        bool goes_on = text_starts_with(at, ", ") && starts_member(at + strlen(", "));
        buffer_putc(json, goes_on ? ',' : '}');
        if (!goes_on)
            return at;
        at += strlen(", ");
    }
}

/* The field as it would be with those members. It keeps its annotations, and a null default. */
static const struct node *field_with(const struct translator *translator,
                                     const struct node *members)
{
    struct buffer json = {.arena = translator->arena};
    node_write(&json, members);
    json.length--;
    FOR_EACH_MEMBER (member, translator->field->json) {
        bool is_stale =
            member == translator->field->default_json &&
            (member->kind != NODE_NULL || !node_is(node_get(members, "type"), NODE_ARRAY));
        if (!is_stale && !node_get(members, member->key->text)) {
            buffer_printf(&json, ", %s: ", json_quote(json.arena, member->key->text));
            node_write(&json, member);
        }
    }
    buffer_putc(&json, '}');
    return json_value_of(json.arena, buffer_text(&json));
}

static const char *say_default(struct translator *translator, const struct node *members)
{
    struct idl_writer *writer = &translator->writer;
    const struct node *value = node_get(members, "default");
    if (node_string(value) &&
        (translator->is_in_enum || text_starts_with(translator->rest, " to the enum")))
        return arena_printf(writer->arena, "the default `= %s;`", idl_name(writer, value->text));

    /* `string? x;` looks complete, so the whole declaration shows what it lacks. */
    const struct node *field = translator->field ? field_with(translator, members) : NULL;
    if (!field || !text_ends_with(buffer_text(&translator->out), "add "))
        return arena_printf(writer->arena, "`= %s`", idl_value(writer, value, NULL));
    translator->out.length -= strlen("add ");
    return arena_printf(writer->arena, "give it a default, as in `%s`",
                        idl_field(writer, field, NULL));
}

static const char *say_value(struct idl_writer *writer, const struct node *value)
{
    const char *kind = node_get_string(value, "type");
    static const char *const defined[] = {"record", "error", "enum", "fixed", NULL};
    const char *text = text_is_among(kind, defined) ? idl_definition(writer, value)
                       : node_get(value, "name")    ? idl_field(writer, value, NULL)
                                                    : idl_type(writer, value, NULL);
    return arena_printf(writer->arena, "`%s`", text);
}

/* NULL for a member that is no part of a schema, such as one of a configuration. */
static const char *say_member(struct translator *translator, const struct node *members,
                              const struct node *member)
{
    static const char *const annotations[] = {"namespace", "aliases", "logicalType", "order", NULL};
    struct idl_writer *writer = &translator->writer;
    struct arena *arena = writer->arena;
    const char *key = member->key->text;
    if (text_equal(key, "type"))
        return say_value(writer, member);
    if (text_equal(key, "default"))
        return say_default(translator, members);
    if (text_equal(key, "namespace") && *translator->marked != '"' &&
        !node_get(translator->source->root, "protocol"))
        return arena_printf(arena, "`namespace %s;`", idl_name(writer, node_string(member)));
    if (text_equal(key, "aliases") && translator->field)
        return arena_printf(arena, "`%s` before the field's name", idl_annotation(writer, member));
    if (text_equal(key, "doc"))
        return arena_printf(arena, "`%s`", idl_doc(writer, member, ""));
    if (text_equal(key, "name"))
        return arena_printf(arena, "the name `%s`", idl_name(writer, node_string(member)));
    if (text_equal(key, "size") || text_equal(key, "precision") || text_equal(key, "scale"))
        return arena_printf(arena, "the %s %s", key, idl_value(writer, member, NULL));
    if (text_is_among(key, annotations) || strchr(key, '.'))
        return arena_printf(arena, "`%s`", idl_annotation(writer, member));
    return NULL;
}

static const char *say_members(struct translator *translator, const struct node *members)
{
    const struct node *field =
        translator->field && node_get(members, "type") ? field_with(translator, members) : NULL;
    if (field)
        return arena_printf(translator->arena, "`%s`", idl_field(&translator->writer, field, NULL));
    string_list parts = {0};
    FOR_EACH_MEMBER (member, members) {
        const char *said = say_member(translator, members, member);
        if (!said)
            return NULL;
        PUSH(translator->arena, &parts, said);
    }
    return text_join(translator->arena, &parts, " with ");
}

/* A name in quotes: a primitive's, or the one that a rule offers for a misspelled word. */
static const char *say_word(struct translator *translator, const char *word)
{
    bool is_offered = text_ends_with(buffer_text(&translator->out), "did you mean ") ||
                      text_ends_with(buffer_text(&translator->out), "as in ");
    if (*translator->marked == '"' || !(is_offered || type_keyword_for(word, NULL)))
        return NULL;
    bool is_annotation = is_offered && *translator->marked == '@';
    if (is_annotation && text_equal(word, "default"))
        return "a default, written after `=`";
    if (is_annotation && text_equal(word, "doc"))
        return "a doc comment, `/** … */`";
    return arena_printf(translator->arena, "`%s%s`", is_annotation ? "@" : "", word);
}

/* Values are written alike in both languages, so only these openings mark a type or a field. */
static bool starts_type(const struct translator *translator, const char *at)
{
    const struct buffer *out = &translator->out;
    bool is_introduced = out->length >= 3 && (memcmp(out->data + out->length - 2, ": ", 2) == 0 ||
                                              memcmp(out->data + out->length - 3, "in ", 3) == 0);
    return text_starts_with(at, "{\"type\": ") || text_starts_with(at, "{\"name\": ") ||
           (is_introduced && *at == '[' && is_one_of(at[1], "\"{"));
}

/* Returns the end of the piece. */
static const char *translate_piece(struct translator *translator, const char *at)
{
    struct buffer json = {.arena = translator->arena};
    struct idl_writer *writer = &translator->writer;
    bool is_members = starts_member(at);
    translator->rest = is_members ? take_members(&json, at) : take_json(&json, at);
    *writer = idl_writer_for(translator->arena, translator->source);
    if (translator->field)
        writer->space = writer->file_space = translator->field->record->name.space;

    const struct node *piece = json_value_of(translator->arena, buffer_text(&json));
    const char *said = NULL;
    if (piece && is_members)
        said = say_members(translator, piece);
    else if (piece)
        said = piece->text ? say_word(translator, piece->text) : say_value(writer, piece);
    if (!said || writer->has_failed) {
        buffer_append(&translator->out, at, (size_t)(translator->rest - at));
        return translator->rest;
    }
    buffer_puts(&translator->out, said);
    for (size_t i = 0; i < writer->hoisted.count; i++)
        buffer_printf(&translator->out, " %s `%s`", i == 0 ? "with" : "and",
                      writer->hoisted.items[i]);
    return translator->rest;
}

/* The result is the text itself or the arena's. */
static const char *translate(struct arena *arena, struct translator *translator, const char *text)
{
    /* Advice on a record's default quotes the members of that value, which may have any names. */
    if (!text || (*translator->marked == '{' && translator->field))
        return text;
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(text, phrases[i][0]))
            text = text_replace(translator->arena, text, phrases[i][0], phrases[i][1]);

    /* What stands in back-ticks is a name or a command, or is IDL already. */
    translator->out.length = 0;
    for (bool is_code = false; *text;) {
        is_code ^= *text == '`';
        if (!is_code && (*text == '"' || starts_type(translator, text)))
            text = translate_piece(translator, text);
        else
            buffer_putc(&translator->out, *text++);
    }
    return arena_strdup(arena, buffer_text(&translator->out));
}

void finding_into_idl(struct arena *arena, struct finding *finding, const struct schema *schema,
                      struct span span)
{
    struct arena scratch = {0};
    const struct source *source = schema->source;
    const struct node *definition = form_child_around(node_get(source->root, "types"), span);
    const field_list *fields = &schema->fields;
    const struct field *const *field = fields->count > 0
                                           ? bsearch(&span.start, fields->items, fields->count,
                                                     sizeof *fields->items, compare_with_field)
                                           : NULL;
    struct translator translator = {.arena = &scratch,
                                    .source = source,
                                    .field = field ? *field : NULL,
                                    .marked = source_written_text(source).data +
                                              written_offset(source, span.start),
                                    .is_in_enum = node_get(definition, "symbols") != NULL,
                                    .out = {.arena = &scratch}};
    finding->help = translate(arena, &translator, finding->help);
    FOR_EACH_AT (const char **note, finding->notes)
        *note = translate(arena, &translator, *note);
    arena_free(&scratch);
    carry_edits(arena, source, &finding->fix);
}
