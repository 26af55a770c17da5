/* A file's text: its language, what is wrong with it, and the places in it. */
#include "syntax/json/json.h"

#include "syntax/idl/idl.h"

/* ---- Languages. */

static const char *const extensions[] = {
    [LANGUAGE_JSON] = ".avsc",
    [LANGUAGE_IDL] = ".avdl",
    [LANGUAGE_PROTOCOL] = ".avpr",
};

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

static bool starts_like_idl(const char *start)
{
    static const char *const words[] = {"@namespace", "protocol ", "namespace ", "schema ",
                                        "record ",    "enum ",     "import "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_starts_with(start, words[i]))
            return true;
    return false;
}

enum language language_of(const char *path, struct bytes text)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++)
        if (text_equal_caseless(dot, extensions[i]))
            return (enum language)i;
    if (!*path || (dot && text_equal_caseless(dot, ".json")))
        return LANGUAGE_JSON;
    const char *start = skip_blanks(text.data);
    return starts_like_idl(start) || *start == '@' ? LANGUAGE_IDL : LANGUAGE_JSON;
}

/* ---- Lines and columns. */

enum {
    /* Remembering every so many bytes, not every line, keeps look-ups cheap on one long line. */
    CHECKPOINT_SPACING = 128,
    WHOLE_LINE = 140,
    WINDOW_SIDE = 48,
    LONGEST_MARK = 72
};

/* It stays empty until a position is asked for, which in most files never happens. */
struct line_index {
    VECTOR(struct position) checkpoints;
    char line_end;
};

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

struct position source_position(const struct source *source, uint32_t offset)
{
    if (source->form)
        return source_position(&source->form->written, written_offset(source, offset));
    struct line_index *index = source->lines;
    if (index->checkpoints.count == 0) {
        index->line_end = memchr(source->text.data, '\n', source->text.length) ? '\n' : '\r';
        PUSH(source->arena, &index->checkpoints, (struct position){1, 1});
    }
    /* The index grows only as far as is needed, since most findings stand near the top. */
    size_t last = offset / CHECKPOINT_SPACING;
    for (size_t i = index->checkpoints.count; i <= last; i++)
        PUSH(source->arena, &index->checkpoints,
             advance(source, index->checkpoints.items[i - 1], (i - 1) * CHECKPOINT_SPACING,
                     i * CHECKPOINT_SPACING));
    return advance(source, index->checkpoints.items[last], last * CHECKPOINT_SPACING, offset);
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
        return source_excerpt(arena, &source->form->written, source_written_span(source, span));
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
 * it replaces the problems and the nodes. */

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
    source->root = NULL;
    source->problems.count = 0;
    source_add_problem(source, PROBLEM_JSON, word, "%s", message)->help = help;
    return true;
}

static const char *find_conflict_marker(const char *text)
{
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        if (text_starts_with(line, "<<<<<<<") || text_starts_with(line, "=======") ||
            text_starts_with(line, ">>>>>>>"))
            return line;
        line += strcspn(line, "\r\n");
    }
    return NULL;
}

/* For any IDL, and for JSON that did not parse. */
static bool report_wrong_file(struct source *source)
{
    bool is_idl = source->language == LANGUAGE_IDL;
    const char *text = source->text.data;
    const char *start = skip_blanks(text);
    bool is_empty = (is_idl ? text + strspn(text, " \t\r\n") : start) == text + source->text.length;
    if (source->root && !source->is_guessed && !is_empty)
        return false;

    /* Text starts with an ASCII character, which UTF-16 pads with a zero byte. */
    if (source->text.length >= 2 && memchr(text, 0, 2))
        return replace_problems(
            source, text, "the file is not UTF-8: it looks like UTF-16 without a byte-order mark",
            "save the file as UTF-8");
    const char *marker = find_conflict_marker(text);
    if (marker)
        return replace_problems(source, marker, "the file holds merge-conflict markers",
                                "keep one side, and delete the lines <<<<<<<, ======= and >>>>>>>");
    if (is_empty)
        return replace_problems(source, text, "the file is empty",
                                is_idl ? "IDL starts like `namespace a.b;` and `record Event { … }`"
                                       : "a schema starts like {\"type\": \"record\", \"name\": "
                                         "\"Event\", \"fields\": []}");
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (text_starts_with(start, signatures[i].start))
            return replace_problems(
                source, start,
                text_replace(source->arena, signatures[i].message, "JSON", is_idl ? "IDL" : "JSON"),
                signatures[i].help);
    if (is_idl && is_one_of(*start, "{["))
        return replace_problems(
            source, start, "this is JSON, not Avro IDL (.avdl)",
            "give the file a name that ends in .avsc, or in .avpr for a protocol");
    if (!is_idl && starts_like_idl(start))
        return replace_problems(source, start,
                                "this is Avro IDL (.avdl), not a JSON schema (.avsc)",
                                "give the file a name that ends in .avdl");
    return false;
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
                              .lines = NEW(arena, struct line_index)};
    bool is_idl = source->language == LANGUAGE_IDL;
    if (!(is_idl ? parse_idl(source, error) : parse_json(source, error)))
        return NULL;
    if ((is_idl || !source->root) && report_wrong_file(source))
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
    uint32_t start = written_offset(source, span.start);
    uint32_t end = written_offset(source, span.end);
    return (struct span){start, end > start ? end : start};
}
