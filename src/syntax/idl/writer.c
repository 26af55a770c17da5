/* Writes the JSON of types and fields as IDL. */
#include "syntax/idl/idl.h"

#include "syntax/idl/parse.h"
#include "syntax/json/json.h"

const char *idl_space_of(struct arena *arena, const struct node *object, const char *outer)
{
    const char *name = node_get_string(object, node_get(object, "type") ? "name" : "protocol");
    const char *dot = name ? strrchr(name, '.') : NULL;
    const char *own = node_get_string(object, "namespace");
    return dot ? arena_copy(arena, name, (size_t)(dot - name)) : own ? own : outer;
}

struct idl_writer idl_writer_for(struct arena *arena, const struct source *source)
{
    const char *space = idl_space_of(arena, source->root, "");
    return (struct idl_writer){
        .arena = arena, .source = source, .file_space = space, .space = space, .indent = "  "};
}

static const char *fail(struct idl_writer *writer)
{
    writer->has_failed = true;
    return "";
}

/* Each keyword may also serve as a name. */
static bool is_idl_keyword(const char *word)
{
    static const char *const others[] = {
        "protocol", "namespace", "import", "idl",  "schema", "enum",     "fixed",
        "error",    "record",    "array",  "map",  "union",  "false",    "decimal",
        "true",     "oneway",    "throws", "void", "NaN",    "Infinity", NULL,
    };
    return type_keyword_named(word) || text_is_among(word, others);
}

/* Java's present reader takes most keywords as names, but those before 1.12 do not. */
const char *idl_name(struct idl_writer *writer, const char *name)
{
    if (text_equal(name, "…"))
        return name;
    if (!name)
        return fail(writer);
    string_list parts = text_split(writer->arena, name, '.');
    FOR_EACH_AT (const char **part, parts)
        if (is_idl_keyword(*part))
            *part = arena_printf(writer->arena, "`%s`", *part);
    struct bytes text = bytes_of(text_join(writer->arena, &parts, "."));
    struct token token = token_after(text, 0);
    bool is_word = token.kind == TOKEN_WORD && token.span.end - token.span.start == text.length;
    return is_word ? text.data : fail(writer);
}

static bool holds_reals(const struct node *type)
{
    if (type->text)
        return text_equal(type->text, "float") || text_equal(type->text, "double");
    FOR_EACH_CHILD (part, type)
        if (holds_reals(part))
            return true;
    return false;
}

/* JSON has NaN and the infinities only as strings, and IDL only as numbers. */
const char *idl_value(struct idl_writer *writer, const struct node *value, const struct node *type)
{
    static const char *const specials[] = {"NaN", "Infinity", "-Infinity", "…", NULL};
    if (text_equal(value->text, "…"))
        return value->text;
    struct json_style style = ONE_LINE;
    style.bare_words = type && holds_reals(type) ? specials : NULL;
    struct buffer out = {.arena = writer->arena};
    node_write_in_style(&out, value, &style, "");
    return buffer_text(&out);
}

const char *idl_annotation(struct idl_writer *writer, const struct node *member)
{
    const char *key = member->key->text;
    if (!node_has_key(member, key))
        return fail(writer); /* No annotation's name can hold a U+0000. */
    bool is_plain = text_equal(key, "namespace") || (strchr(key, '.') && *idl_name(writer, key));
    return arena_printf(writer->arena, "@%s(%s)", is_plain ? key : idl_name(writer, key),
                        idl_value(writer, member, NULL));
}

const char *idl_doc(struct idl_writer *writer, const struct node *doc, const char *line_break)
{
    struct arena *arena = writer->arena;
    const char *text = text_replace(arena, node_string(doc) ? doc->text : "", "*/", "* /");
    string_list lines = text_split(arena, text_replace(arena, text, "\r", ""), '\n');
    if (lines.count == 1 && *text != '*')
        return arena_printf(arena, "/** %s */", lines.items[0]);
    const char *between = is_one_of(*line_break, "\r\n") ? line_break : "\n";
    struct buffer out = {.arena = arena};
    buffer_puts(&out, "/**");
    FOR_EACH (const char *line, lines)
        buffer_printf(&out, "%s *%s%s", between, *line ? " " : "", line);
    buffer_printf(&out, "%s */", between);
    return buffer_text(&out);
}

static const char *hoist(struct idl_writer *writer, const struct node *definition)
{
    const char *name = node_get_string(definition, "name");
    const char *space = idl_space_of(writer->arena, definition, writer->space);
    const char *text = idl_definition(writer, definition);
    PUSH(writer->arena, &writer->hoisted, text);
    if (name && !strchr(name, '.') && !text_equal(space, writer->space))
        name = *space ? arena_printf(writer->arena, "%s.%s", space, name) : NULL;
    return idl_name(writer, name);
}

/* The T of a union that `T?` says exactly, if the file's style allows that; else NULL. */
static const struct node *optional_branch(const struct idl_writer *writer, const struct node *type,
                                          const struct node *value)
{
    const struct json_form *form = writer->source->form;
    if (type->length != 2 || (form->spells_out_optional && !form->has_question_mark))
        return NULL;
    const struct node *branch = flips_optional(value) ? type->first : type->first->next;
    const struct node *other = flips_optional(value) ? type->first->next : type->first;
    bool takes_mark = !node_get(branch, "items") && !node_get(branch, "values");
    return takes_mark && text_equal(node_string(other), "null") ? branch : NULL;
}

static const char *write_union(struct idl_writer *writer, const struct node *type,
                               const struct node *value)
{
    const struct node *optional = optional_branch(writer, type, value);
    if (optional)
        return arena_printf(writer->arena, "%s?", idl_type(writer, optional, NULL));

    const struct json_form *form = writer->source->form;
    struct span model = form->first_union;
    const char *example = model.end > 0 ? form->written.text.data + model.start : "union { a, b }";
    const char *comma = memchr(example, ',', model.end - model.start);
    const char *padding = (unsigned char)strchr(example, '{')[1] <= ' ' ? " " : "";
    const char *separator = !comma || (unsigned char)comma[1] <= ' ' ? ", " : ",";
    struct buffer out = {.arena = writer->arena};
    buffer_printf(&out, "union%s{%s", text_starts_with(example, "union{") ? "" : " ", padding);
    FOR_EACH_CHILD (branch, type)
        buffer_printf(&out, "%s%s",
                      branch->kind == NODE_ARRAY ? fail(writer) : idl_type(writer, branch, NULL),
                      branch->next ? separator : padding);
    buffer_putc(&out, '}');
    return type->first ? buffer_text(&out) : fail(writer);
}

/* The keyword for a logical type, or NULL if it needs annotations. */
static const char *logical_keyword(struct idl_writer *writer, const struct node *type)
{
    const char *kind = node_get_string(type, "type");
    const char *logical = node_get_string(type, "logicalType");
    const struct type_keyword *keyword = logical ? type_keyword_for(kind, logical) : NULL;
    if (keyword)
        return keyword->word;
    int32_t precision;
    int32_t scale = 0;
    bool is_decimal = text_equal(kind, "bytes") && text_equal(logical, "decimal") &&
                      node_int(node_get(type, "precision"), &precision) &&
                      (!node_get(type, "scale") || node_int(node_get(type, "scale"), &scale));
    if (!is_decimal || precision < 1 || scale < 0 || scale > precision)
        return NULL;
    return arena_printf(writer->arena, "decimal(%d, %d)", (int)precision, (int)scale);
}

static bool is_type_annotation(const struct node *member, const char *keyword)
{
    static const char *const structure[] = {"type", "items", "values", "doc", "name", NULL};
    bool is_parameter = node_has_key(member, "precision") || node_has_key(member, "scale");
    bool is_in_keyword =
        keyword && (node_has_key(member, "logicalType") || (is_parameter && strchr(keyword, '(')));
    return !node_has_key_among(member, structure) && !is_in_keyword;
}

static const char *write_word(struct idl_writer *writer, const char *word)
{
    return type_keyword_for(word, NULL) ? word : idl_name(writer, word);
}

const char *idl_type(struct idl_writer *writer, const struct node *type, const struct node *value)
{
    if (node_is(type, NODE_ARRAY))
        return write_union(writer, type, value);
    if (!node_is(type, NODE_OBJECT))
        return write_word(writer, node_string(type));
    const char *kind = node_get_string(type, "type");
    if (definition_body_key(kind))
        return hoist(writer, type);

    struct buffer out = {.arena = writer->arena};
    const char *keyword = logical_keyword(writer, type);
    FOR_EACH_MEMBER (member, type)
        if (is_type_annotation(member, keyword))
            buffer_printf(&out, "%s ", idl_annotation(writer, member));
    if (text_equal(kind, "array") || text_equal(kind, "map"))
        buffer_printf(&out, "%s<%s>", kind,
                      idl_type(writer, node_get(type, *kind == 'a' ? "items" : "values"), NULL));
    else
        buffer_puts(&out, keyword ? keyword : write_word(writer, kind));
    return buffer_text(&out);
}

static void write_doc(struct idl_writer *writer, struct buffer *out, const struct node *object,
                      const char *line_break)
{
    const struct node *doc = node_get(object, "doc");
    if (line_break && node_string(doc))
        buffer_printf(out, "%s%s", idl_doc(writer, doc, line_break), line_break);
}

const char *idl_field(struct idl_writer *writer, const struct node *field, const char *line_break)
{
    const struct node *type = node_get(field, "type");
    const struct node *value = node_get(field, "default");
    if (!type)
        return fail(writer);
    struct buffer out = {.arena = writer->arena};
    write_doc(writer, &out, field, line_break);
    buffer_printf(&out, "%s ", idl_type(writer, type, value));
    FOR_EACH_MEMBER (member, field)
        if (is_annotation(field, ON_FIELD, member))
            buffer_printf(&out, "%s ", idl_annotation(writer, member));
    buffer_puts(&out, idl_name(writer, node_get_string(field, "name")));
    if (value)
        buffer_printf(&out, " = %s", idl_value(writer, value, type));
    buffer_putc(&out, ';');
    return buffer_text(&out);
}

static void write_body(struct idl_writer *writer, struct buffer *out, const struct node *definition)
{
    bool is_enum = text_equal(node_get_string(definition, "type"), "enum");
    const struct node *items = node_get(definition, is_enum ? "symbols" : "fields");
    const char *inner =
        writer->line_break ? arena_printf(writer->arena, "%s%s", writer->line_break, writer->indent)
                           : NULL;
    buffer_puts(out, items ? " {" : " { …");
    FOR_EACH_CHILD (item, items)
        buffer_printf(out, "%s%s%s", inner ? inner : " ",
                      is_enum ? idl_name(writer, node_string(item))
                              : idl_field(writer, item, inner),
                      is_enum && item->next ? "," : "");
    buffer_printf(out, "%s}", inner ? writer->line_break : " ");
    if (is_enum && node_get_string(definition, "default"))
        buffer_printf(out, " = %s;", idl_name(writer, node_get_string(definition, "default")));
}

const char *idl_definition(struct idl_writer *writer, const struct node *definition)
{
    const char *name = node_get_string(definition, "name");
    const char *kind = node_get_string(definition, "type");
    if (!name || !definition_body_key(kind))
        return fail(writer);
    const char *outer = writer->space;
    const char *gap = writer->line_break ? writer->line_break : " ";
    writer->space = idl_space_of(writer->arena, definition, outer);

    struct buffer out = {.arena = writer->arena};
    write_doc(writer, &out, definition, writer->line_break);
    if (!strchr(name, '.') && !text_equal(writer->space, writer->file_space))
        buffer_printf(&out, "@namespace(%s)%s", json_quote(writer->arena, writer->space), gap);
    FOR_EACH_MEMBER (member, definition)
        if (is_annotation(definition, ON_DEFINITION, member) && !node_has_key(member, "namespace"))
            buffer_printf(&out, "%s%s", idl_annotation(writer, member), gap);

    const struct node *size = node_get(definition, "size");
    buffer_printf(&out, "%s %s", kind, idl_name(writer, name));
    if (text_equal(kind, "fixed"))
        buffer_printf(&out, "(%s);", size ? idl_value(writer, size, NULL) : "…");
    else
        write_body(writer, &out, definition);
    writer->space = outer;
    return buffer_text(&out);
}
