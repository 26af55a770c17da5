
#include "syntax/idl/idl.h"

#include <string.h>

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

struct line_index *line_index_new(struct arena *arena)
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
    return (struct excerpt){
        arena_printf(arena, "%s%.*s", cut_left ? "…" : "", (int)(start - left), left),
        arena_copy(arena, start, (size_t)(end - start)),
        arena_printf(arena, "%.*s%s", (int)(right - end), end, ends_line(*right) ? "" : "…"),
    };
}
