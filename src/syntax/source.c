
#include "syntax/idl/idl.h"
#include "syntax/json/json.h"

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
    for (size_t i = 0; i < source->problems.count; i++)
        if (source->problems.items[i]->kind == kind)
            return source->problems.items[i];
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
    for (size_t i = 0; i < source->problems.count; i++)
        source->problems.items[i]->replacement = NULL;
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
