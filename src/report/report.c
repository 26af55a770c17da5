#include "report/report.h"

#include "os/path.h"

const struct format formats[] = {
    {"text", write_text, true, MARKUP_NONE},
    {"concise", write_concise, true, MARKUP_NONE},
    {"json", write_json, false, MARKUP_NONE},
    {"junit", write_junit, false, MARKUP_XML},
    {"checkstyle", write_checkstyle, false, MARKUP_XML},
    {"sarif", write_sarif, false, MARKUP_NONE},
    {"github", write_github, false, MARKUP_WORKFLOW},
    {"gitlab", write_gitlab, false, MARKUP_NONE},
    {"markdown", write_markdown, false, MARKUP_NONE},
    {NULL, NULL, false, MARKUP_NONE},
};

bool format_lists_changes(const struct format *format)
{
    return format->write == write_json || format->write == write_markdown;
}

const struct format *format_named(const char *name)
{
    for (const struct format *format = formats; format->name; format++)
        if (text_equal(format->name, name))
            return format;
    return NULL;
}

void write_line(struct buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_put_visible(out, arena_vprintf(out->arena, format, arguments));
    va_end(arguments);
    buffer_putc(out, '\n');
}

string_list finding_remarks(struct arena *arena, const struct finding *finding)
{
    string_list remarks = {0};
    FOR_EACH (const char *note, finding->notes)
        PUSH(arena, &remarks, note);
    if (finding->used_by.count > 0)
        PUSH(arena, &remarks,
             arena_printf(arena, "this type is used by %s",
                          text_enumerate(arena, &finding->used_by)));
    if (finding->is_lowered && finding->severity == SEVERITY_WARNING)
        PUSH(arena, &remarks,
             "only a warning, since the baseline already had it, and mending it may itself be a "
             "break");
    if (finding->help)
        PUSH(arena, &remarks, arena_printf(arena, "help: %s", finding->help));
    return remarks;
}

const char *finding_in_full(struct arena *arena, const struct finding *finding)
{
    struct buffer text = {.arena = arena};
    buffer_put_visible(&text, finding->message);
    string_list remarks = finding_remarks(arena, finding);
    FOR_EACH (const char *remark, remarks) {
        buffer_putc(&text, '\n');
        buffer_put_visible(&text, remark);
    }
    return buffer_text(&text);
}

const char *repository_path(const struct report *report, const char *path, const char *name)
{
    const char *root = report->outcome->repository;
    const char *inside = root && *path == '/' ? path_below(root, path) : NULL;
    return inside ? inside : name;
}

const char *failure_text(struct arena *arena, const struct error *failure)
{
    return *failure->help ? arena_printf(arena, "%s; %s", failure->message, failure->help)
                          : failure->message;
}
