#include "syntax/idl/carrier.h"

struct span idl_span(const struct carrier *carrier, const struct node *node)
{
    return written_span(carrier->source, node->span);
}

struct span declaration_span(const struct carrier *carrier, const struct node *node)
{
    struct span span = idl_span(carrier, node);
    const struct node *doc = node_get(node, "doc");
    if (doc && idl_span(carrier, doc).start < span.start)
        span.start = idl_span(carrier, doc).start;
    return span;
}

const char *gap_before(const struct carrier *carrier, const struct node *node)
{
    const char *line_break =
        line_break_before(carrier->editor.source, declaration_span(carrier, node).start);
    return line_break ? line_break : " ";
}

void insert_after(struct carrier *carrier, uint32_t offset, const char *gap, const char *text)
{
    uint32_t line_end = is_one_of(*gap, "\r\n") ? end_of_line(carrier->editor.source, offset) : 0;
    edit_insert(&carrier->editor, line_end ? line_end : offset,
                arena_printf(carrier->writer.arena, "%s%s", gap, text));
}

void remove_text(struct carrier *carrier, struct span span)
{
    const struct source *written = carrier->editor.source;
    uint32_t end = span.end + (uint32_t)strspn(written->text.data + span.end, " \t");
    bool ends_line = is_one_of(written->text.data[end], "\r\n");
    if (ends_line && line_break_before(written, span.start)) {
        for (const char *line_break; (line_break = line_break_before(written, span.start));)
            span.start -= (uint32_t)strlen(line_break);
    }
    edit_replace(&carrier->editor, (struct span){span.start, end}, "");
}
