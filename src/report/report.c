#include "report/report.h"

#include "os/path.h"

const struct format formats[] = {
    {"text", write_text, .is_for_people = true},
    {"concise", write_concise, .is_for_people = true},
    {"json", write_json, .lists_changes = true},
    {"junit", write_junit, .markup = MARKUP_XML},
    {"checkstyle", write_checkstyle, .markup = MARKUP_XML},
    {"sarif", write_sarif, .markup = MARKUP_NONE},
    {"github", write_github, .markup = MARKUP_WORKFLOW},
    {"gitlab", write_gitlab, .markup = MARKUP_NONE},
    {"markdown", write_markdown, .lists_changes = true},
    {0},
};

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

const char *as_escaped(struct arena *arena, const char *text, const char *specials,
                       const char *const *escapes)
{
    struct buffer escaped = {.arena = arena};
    for (const char *special; (special = strpbrk(text, specials)); text = special + 1) {
        buffer_put_visible(&escaped, arena_copy(arena, text, (size_t)(special - text)));
        buffer_puts(&escaped, escapes[strchr(specials, *special) - specials]);
    }
    buffer_put_visible(&escaped, text);
    return buffer_text(&escaped);
}

const char *as_visible(struct arena *arena, const char *text)
{
    struct buffer shown = {.arena = arena};
    buffer_put_visible(&shown, text);
    return buffer_text(&shown);
}

const char *as_xml(struct arena *arena, const char *text, const char *line_break)
{
    const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;", line_break};
    return as_escaped(arena, text, "<>&\"'\n", entities);
}

const char *as_xml_attribute(struct arena *arena, const char *text)
{
    return as_xml(arena, text, "&#10;");
}

string_list finding_remarks(struct arena *arena, const struct finding *finding)
{
    string_list remarks = {0};
    APPEND(arena, &remarks, finding->notes);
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
