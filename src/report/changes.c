#include "report/report.h"

static void write_messages(const struct report *report, const struct changed_file *file,
                           const char *prefix)
{
    for (size_t i = 0; i < file->differences.count; i++) {
        buffer_put_visible(report->out, prefix);
        buffer_put_visible(report->out,
                           difference_message(report->scratch, &file->differences.items[i]));
        buffer_putc(report->out, '\n');
    }
}

void write_changes_text(const struct report *report)
{
    const struct changelog *log = &report->outcome->changes;
    struct arena *arena = report->scratch;
    for (size_t i = 0; i < log->files.count; i++) {
        const struct changed_file *file = log->files.items[i];
        buffer_put_visible(report->out, arena_printf(arena, "changes in %s", file->file));
        if (file->topic)
            buffer_put_visible(report->out, arena_printf(arena, ", topic `%s`", file->topic));
        if (file->used_by.count > 0)
            buffer_put_visible(report->out, arena_printf(arena, ", used by %s",
                                                         text_enumerate(arena, &file->used_by)));
        buffer_puts(report->out, ":\n");
        write_messages(report, file, "  ");
        buffer_putc(report->out, '\n');
        arena_free(arena);
    }
}

void write_changes_concise(const struct report *report)
{
    const struct changelog *log = &report->outcome->changes;
    for (size_t i = 0; i < log->files.count; i++) {
        write_messages(report, log->files.items[i],
                       arena_printf(report->scratch, "%s: ", log->files.items[i]->file));
        arena_free(report->scratch);
    }
}

static json_t *difference_json(struct arena *arena, const struct changed_file *file,
                               const struct difference *difference)
{
    return json_pack("{so so? so ss ss so? so? so}", "file", json_text(file->file), "topic",
                     json_text(file->topic), "path", json_text(difference->path), "kind",
                     difference_verb(difference->kind), "what", difference->what, "old",
                     json_text(difference->before), "new", json_text(difference->after), "message",
                     json_text(difference_message(arena, difference)));
}

void write_changes_json(const struct report *report)
{
    const struct changelog *log = &report->outcome->changes;
    const char *separator = "\n  ";
    buffer_putc(report->out, '[');
    for (size_t i = 0; i < log->files.count; i++) {
        const struct changed_file *file = log->files.items[i];
        for (size_t j = 0; j < file->differences.count; j++, separator = ",\n  ") {
            buffer_puts(report->out, separator);
            json_emit(report->out,
                      difference_json(report->scratch, file, &file->differences.items[j]), 0);
        }
        arena_free(report->scratch);
    }
    buffer_putc(report->out, ']');
}
