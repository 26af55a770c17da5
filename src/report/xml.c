#include "report/report.h"

static void escape(struct buffer *out, const char *text, const char *line_break)
{
    static const char special[] = "<>&\"'\n";
    const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;", line_break};
    struct arena scratch = {0};
    while (*text) {
        size_t plain = strcspn(text, special);
        buffer_put_visible(out, arena_copy(&scratch, text, plain));
        text += plain;
        if (*text)
            buffer_puts(out, entities[strchr(special, *text++) - special]);
    }
    arena_free(&scratch);
}

void xml_text(struct buffer *out, const char *text)
{
    escape(out, text, "\n");
}

void xml_attribute(struct buffer *out, const char *name, const char *value)
{
    buffer_printf(out, " %s=\"", name);
    escape(out, value, "&#10;");
    buffer_putc(out, '"');
}
