/* A file's text: its language, what is wrong with it, and the places in it. */
#include "syntax/json/json.h"

#include "syntax/idl/idl.h"

/* ---- Languages. */

static const char *const extensions[] = {
    [LANGUAGE_JSON] = ".avsc",
    [LANGUAGE_IDL] = ".avdl",
    [LANGUAGE_PROTOCOL] = ".avpr",
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equal_caseless(dot, extension);
}

const char *schema_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++)
        if (text_equal_caseless(dot, extensions[i]))
            return dot;
    return NULL;
}

const char *import_keyword(enum language language)
{
    return language == LANGUAGE_IDL ? "idl" : language == LANGUAGE_JSON ? "schema" : "protocol";
}

static bool looks_like_idl(const char *text)
{
    static const char *const words[] = {"@namespace", "protocol ", "namespace ", "schema ",
                                        "record ",    "enum ",     "import "};
    const char *start = skip_blanks(text);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_starts_with(start, words[i]))
            return true;
    return false;
}

enum language language_of(const char *path, struct bytes text)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_extension(path, extensions[i]))
            return (enum language)i;
    if (!*path || has_extension(path, ".json"))
        return LANGUAGE_JSON;
    return looks_like_idl(text.data) || *skip_blanks(text.data) == '@' ? LANGUAGE_IDL
                                                                       : LANGUAGE_JSON;
}

/* ---- Lines and columns. */

/* Remembering every so many bytes, not every line, keeps look-ups cheap on one long line too. */
enum {
    CHECKPOINT_SPACING = 128
};
enum {
    WHOLE_LINE = 140,
    WINDOW_SIDE = 48,
    LONGEST_MARK = 72
};

struct line_index {
    VECTOR(struct position) checkpoints;
    char line_end;
};

/* The index stays empty until a position is asked for, which in most files never happens. */
static struct line_index *line_index_new(struct arena *arena)
{
    return NEW(arena, struct line_index);
}

static struct position advance(const struct source *source, struct position position, size_t from,
                               size_t to)
{
    const char *at = source->text.data + from;
    const char *end = source->text.data + to;
    for (const char *found; (found = memchr(at, source->lines->line_end, (size_t)(end - at)));
         at = found + 1)
        position = (struct position){position.line + 1, 1};
    position.column += (unsigned)utf8_count(at, (size_t)(end - at));
    return position;
}

/* Only as far as is needed, since most findings stand near the top of a file. */
static void extend_index(const struct source *source, size_t checkpoint)
{
    struct line_index *index = source->lines;
    if (index->checkpoints.count == 0) {
        index->line_end = memchr(source->text.data, '\n', source->text.length) ? '\n' : '\r';
        PUSH(source->arena, &index->checkpoints, (struct position){1, 1});
    }
    for (size_t i = index->checkpoints.count; i <= checkpoint; i++)
        PUSH(source->arena, &index->checkpoints,
             advance(source, index->checkpoints.items[i - 1], (i - 1) * CHECKPOINT_SPACING,
                     i * CHECKPOINT_SPACING));
}

struct position source_position(const struct source *source, uint32_t offset)
{
    if (source->form)
        return source_position(&source->form->written, written_offset(source, offset));
    size_t checkpoint = offset / CHECKPOINT_SPACING;
    extend_index(source, checkpoint);
    return advance(source, source->lines->checkpoints.items[checkpoint],
                   checkpoint * CHECKPOINT_SPACING, offset);
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r' || byte == '\0';
}

static const char *back_up(const struct source *source, const char *at, size_t most)
{
    for (; at > source->text.data && !ends_line(at[-1]) && most > 0; at--)
        most -= !utf8_is_continuation(at[-1]);
    return at;
}

static const char *go_on(const char *at, size_t most)
{
    while (!ends_line(*at) && most-- > 0)
        utf8_next(&at);
    return at;
}

struct excerpt source_excerpt(struct arena *arena, const struct source *source, struct span span)
{
    if (source->form)
        return source_excerpt(arena, &source->form->written, written_span(source, span));
    const char *start = source->text.data + span.start;
    const char *end = go_on(start, LONGEST_MARK);
    if (end > source->text.data + span.end)
        end = source->text.data + span.end;
    while (utf8_is_continuation(*end))
        end++;

    const char *left = back_up(source, start, WHOLE_LINE);
    const char *right = go_on(end, WHOLE_LINE);
    if (utf8_count(left, (size_t)(right - left)) >= WHOLE_LINE) {
        left = back_up(source, start, WINDOW_SIDE);
        right = go_on(end, WINDOW_SIDE);
    }
    bool cut_left = left > source->text.data && !ends_line(left[-1]);
    const char *before = arena_copy(arena, left, (size_t)(start - left));
    const char *after = arena_copy(arena, end, (size_t)(right - end));
    return (struct excerpt){cut_left ? arena_printf(arena, "…%s", before) : before,
                            arena_copy(arena, start, (size_t)(end - start)),
                            ends_line(*right) ? after : arena_printf(arena, "%s…", after)};
}

/* ---- Files that are not faulty JSON or IDL, but something else altogether. If the cause is known,
 * it replaces the problems. */

static const struct signature {
    const char *start;
    const char *message;
    const char *help;
} signatures[] = {
    {"Obj\x01", "this is an Avro data file, not a schema",
     "`avrolint diff` takes a data file as an operand, and reads the schema in its header"},
    {"version https://git-lfs", "this is a Git LFS pointer, not a schema",
     "keep schemas in git itself: `git lfs untrack '*.avsc'`"},
    {"<", "this looks like HTML or XML, not JSON",
     "if it was downloaded, the server may have sent an error or a login page"},
    {"{\\rtf", "this is a rich-text document, not JSON", "save the file as plain text, in UTF-8"},
    {"```", "the schema is wrapped in a Markdown code fence", "remove the lines with ```"},
};

static bool replace_problems(struct source *source, const char *at, const char *message,
                             const char *help)
{
    uint32_t start = (uint32_t)(at - source->text.data);
    struct span word = {start, start + (uint32_t)strcspn(at, " \t\r\n(")};
    source->problems.count = 0;
    source_add_problem(source, PROBLEM_JSON, word, "%s", message)->help = help;
    return true;
}

/* The end of the text if there is none. */
static const char *find_conflict_marker(const char *text)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>"};
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        for (size_t i = 0; i < COUNT_OF(markers); i++)
            if (text_starts_with(line, markers[i]))
                return line;
        line += strcspn(line, "\r\n");
    }
    return text + strlen(text);
}

static bool report_conflict(struct source *source)
{
    const char *marker = find_conflict_marker(source->text.data);
    return *marker &&
           replace_problems(source, marker, "the file holds merge-conflict markers",
                            "keep one side, and delete the lines <<<<<<<, ======= and >>>>>>>");
}

static bool report_signature(struct source *source, const char *start)
{
    const char *language = source->language == LANGUAGE_IDL ? "not IDL" : "not JSON";
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (text_starts_with(start, signatures[i].start))
            return replace_problems(
                source, start,
                text_replace(source->arena, signatures[i].message, "not JSON", language),
                signatures[i].help);
    return false;
}

/* Text starts with an ASCII character, which UTF-16 pads with a zero byte. */
static bool report_missing_mark(struct source *source)
{
    return source->text.length >= 2 && memchr(source->text.data, 0, 2) &&
           replace_problems(source, source->text.data,
                            "the file is not UTF-8: it looks like UTF-16 without a byte-order mark",
                            "save the file as UTF-8");
}

/* For a source that did not parse: if the cause is known, it replaces the source's problems. */
static bool report_wrong_file(struct source *source)
{
    const char *start = skip_blanks(source->text.data);
    if (report_missing_mark(source) || report_conflict(source))
        return true;
    if (start == source->text.data + source->text.length)
        return replace_problems(source, source->text.data, "the file is empty",
                                "a schema starts like {\"type\": \"record\", \"name\": \"Event\", "
                                "\"fields\": []}");
    if (looks_like_idl(start))
        return replace_problems(source, start,
                                "this is Avro IDL (.avdl), not a JSON schema (.avsc)",
                                "give the file a name that ends in .avdl");
    return report_signature(source, start);
}

static bool explain_wrong_idl(struct source *source)
{
    const char *text = source->text.data;
    if (strspn(text, " \t\r\n") == source->text.length)
        return replace_problems(source, text, "the file is empty",
                                "IDL starts like `namespace a.b;` and `record Event { … }`");
    if (report_missing_mark(source))
        return true;
    if (!source->is_guessed)
        return false;
    const char *start = skip_blanks(text);
    if (report_conflict(source) || report_signature(source, start))
        return true;
    return is_one_of(*start, "{[") &&
           replace_problems(source, start, "this is JSON, not Avro IDL (.avdl)",
                            "give the file a name that ends in .avsc, or in .avpr for a protocol");
}

/* The same for IDL, parsed or not. It also takes away the nodes. */
static bool report_wrong_idl(struct source *source)
{
    if (!explain_wrong_idl(source))
        return false;
    source->root = NULL;
    return true;
}

/* ---- Sources and their problems. */

struct problem *source_vadd_problem(struct source *source, enum problem_kind kind, struct span span,
                                    const char *format, va_list arguments)
{
    struct problem *problem = NEW(source->arena, struct problem);
    problem->kind = kind;
    problem->span = span;
    problem->message = problem->code = arena_vprintf(source->arena, format, arguments);
    PUSH(source->arena, &source->problems, problem);
    source->is_invalid |= kind == PROBLEM_JSON;
    return problem;
}

struct problem *source_add_problem(struct source *source, enum problem_kind kind, struct span span,
                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct problem *problem = source_vadd_problem(source, kind, span, format, arguments);
    va_end(arguments);
    return problem;
}

const struct problem *source_find_problem(const struct source *source, enum problem_kind kind)
{
    FOR_EACH (struct problem *problem, source->problems)
        if (problem->kind == kind)
            return problem;
    return NULL;
}

void source_error(const struct source *source, struct span span, struct error *error,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(source->arena, format, arguments);
    va_end(arguments);
    struct position at = source_position(source, span.start);
    error_set(error, "%s:%u:%u: %s", source->name, at.line, at.column, message);
}

bool source_fail_with(const struct source *source, const struct problem *problem,
                      struct error *error)
{
    source_error(source, problem->span, error, "%s", problem->message);
    return FAIL_HELP(error, "%s", problem->help ? problem->help : "");
}

static void report_encoding(struct source *source, uint32_t offset)
{
    const char *message = source->encoding.charset.unit_size == 1
                              ? "the file is not UTF-8: it looks like Latin-1 (Windows-1252)"
                              : arena_printf(source->arena, "the file's %.6s is broken here",
                                             source->encoding.charset.name);
    source_add_problem(source, PROBLEM_JSON, (struct span){offset, offset + 1}, "%s", message)
        ->help = "save the file as UTF-8";
}

void source_withdraw_repairs(struct source *source)
{
    FOR_EACH (struct problem *problem, source->problems)
        problem->replacement = NULL;
}

struct source *source_parse(struct arena *arena, const char *name, const char *path,
                            struct bytes bytes, struct error *error)
{
    if (bytes.length > MAX_SOURCE_SIZE) {
        error_set(error, "%s is larger than the limit of %d MiB", name, MAX_SOURCE_SIZE >> 20);
        return NULL;
    }
    struct decoded decoded = encoding_decode(arena, bytes);
    struct source *source = NEW(arena, struct source);
    *source = (struct source){.arena = arena,
                              .name = name,
                              .path = path,
                              .language = language_of(path, decoded.text),
                              .encoding = decoded.encoding,
                              .text = decoded.text,
                              .lines = line_index_new(arena)};
    bool is_idl = source->language == LANGUAGE_IDL;
    if (!(is_idl ? parse_idl(source, error) : parse_json(source, error)))
        return NULL;
    if (is_idl ? report_wrong_idl(source) : !source->root && report_wrong_file(source))
        return source;

    bool is_misencoded = decoded.first_bad < decoded.text.length;
    if (is_misencoded)
        report_encoding(source, (uint32_t)decoded.first_bad);
    /* A repair is safe only if the rest of the file parsed, and can be written back unchanged. */
    if (!source->root || is_misencoded)
        source_withdraw_repairs(source);
    if (is_idl && !source->is_guessed)
        json_form_make(source);
    return source;
}

struct bytes source_written_text(const struct source *source)
{
    return source->form ? source->form->written.text : source->text;
}

struct span source_written_span(const struct source *source, struct span span)
{
    return source->form ? written_span(source, span) : span;
}
