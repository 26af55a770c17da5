#include "report/report.h"

enum {
    CONTEXT = 3
};

typedef VECTOR(struct bytes) line_list;

/* Old lines [old_start, old_end) become new lines [new_start, new_end). */
struct block {
    size_t old_start, old_end, new_start, new_end;
};

struct differ {
    struct arena *arena;
    line_list old, new;
    VECTOR(struct block) blocks;
};

struct line_uses {
    size_t in_old, in_new, old_line;
};

static line_list split_lines(struct arena *arena, struct bytes text)
{
    line_list lines = {.items = NEW(arena, struct bytes), .capacity = 1};
    for (size_t start = 0, end; start < text.length; start = end) {
        const char *newline = memchr(text.data + start, '\n', text.length - start);
        end = newline ? (size_t)(newline - text.data) + 1 : text.length;
        PUSH(arena, &lines, (struct bytes){text.data + start, end - start});
    }
    return lines;
}

static bool lines_equal(const struct differ *differ, size_t old_line, size_t new_line)
{
    return bytes_equal(differ->old.items[old_line], differ->new.items[new_line]);
}

static void add_block(struct differ *differ, struct block block)
{
    while (block.old_start < block.old_end && block.new_start < block.new_end &&
           lines_equal(differ, block.old_start, block.new_start)) {
        block.old_start++;
        block.new_start++;
    }
    while (block.old_start < block.old_end && block.new_start < block.new_end &&
           lines_equal(differ, block.old_end - 1, block.new_end - 1)) {
        block.old_end--;
        block.new_end--;
    }
    if (block.old_start < block.old_end || block.new_start < block.new_end)
        PUSH(differ->arena, &differ->blocks, block);
}

static struct line_uses *uses_of(struct arena *arena, struct table *seen, struct bytes line)
{
    const char *key = fingerprint_text(arena, hash_bytes(HASH_START, line.data, line.length));
    return TABLE_ENSURE(arena, seen, key, struct line_uses);
}

/* Fixes seldom reorder lines, so the texts are aligned on the lines that occur once in each. That
 * takes linear time, which a shortest diff of thousands of fixes would not. */
static void find_blocks(struct differ *differ)
{
    struct table seen = {0};
    for (size_t i = 0; i < differ->old.count; i++) {
        struct line_uses *uses = uses_of(differ->arena, &seen, differ->old.items[i]);
        uses->in_old++;
        uses->old_line = i;
    }
    FOR_EACH_AT (const struct bytes *bytes, differ->new)
        uses_of(differ->arena, &seen, *bytes)->in_new++;

    struct block rest = {0, differ->old.count, 0, differ->new.count};
    for (size_t i = 0; i < differ->new.count; i++) {
        const struct line_uses *line = uses_of(differ->arena, &seen, differ->new.items[i]);
        if (line->in_old != 1 || line->in_new != 1 || line->old_line < rest.old_start ||
            !lines_equal(differ, line->old_line, i))
            continue;
        add_block(differ, (struct block){rest.old_start, line->old_line, rest.new_start, i});
        rest.old_start = line->old_line + 1;
        rest.new_start = i + 1;
    }
    add_block(differ, rest);
}

static void write_lines(struct buffer *out, char sign, const line_list *lines, size_t start,
                        size_t end)
{
    for (size_t i = start; i < end; i++) {
        struct bytes line = lines->items[i];
        buffer_putc(out, sign);
        buffer_append(out, line.data, line.length);
        if (line.data[line.length - 1] != '\n')
            buffer_puts(out, "\n\\ No newline at end of file\n");
    }
}

static void write_hunk(struct buffer *out, const struct differ *differ, const struct block *first,
                       const struct block *last)
{
    size_t before = first->old_start < CONTEXT ? first->old_start : CONTEXT;
    size_t after =
        differ->old.count - last->old_end < CONTEXT ? differ->old.count - last->old_end : CONTEXT;
    size_t written = first->old_start - before;
    buffer_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", written + 1, last->old_end + after - written,
                  first->new_start - before + 1,
                  last->new_end + after - (first->new_start - before));
    for (const struct block *block = first; block <= last; block++) {
        write_lines(out, ' ', &differ->old, written, block->old_start);
        write_lines(out, '-', &differ->old, block->old_start, block->old_end);
        write_lines(out, '+', &differ->new, block->new_start, block->new_end);
        written = block->old_end;
    }
    write_lines(out, ' ', &differ->old, written, written + after);
}

/* As git does it: in quotes, with C's escapes, unless the name is plain. */
static const char *quote_path(struct arena *arena, const char *side, const char *path)
{
    struct buffer quoted = {.arena = arena};
    for (const char *at = path; *at; at++) {
        if (*at == '"' || *at == '\\' || (unsigned char)*at <= ' ' || (unsigned char)*at >= 0x7F)
            buffer_printf(&quoted, "\\%03o", (unsigned)(unsigned char)*at);
        else
            buffer_putc(&quoted, *at);
    }
    const char *quote = quoted.length > strlen(path) ? "\"" : "";
    return arena_printf(arena, "%s%s/%s%s", quote, side, buffer_text(&quoted), quote);
}

void write_patch(struct buffer *out, const char *path, struct bytes before, struct bytes after)
{
    struct arena scratch = {0};
    struct differ differ = {.arena = &scratch,
                            .old = split_lines(&scratch, before),
                            .new = split_lines(&scratch, after)};
    find_blocks(&differ);
    const char *old_name = quote_path(&scratch, "a", path);
    const char *new_name = quote_path(&scratch, "b", path);
    buffer_printf(out, "diff --git %s %s\n--- %s\n+++ %s\n", old_name, new_name, old_name,
                  new_name);

    const struct block *blocks = differ.blocks.items;
    for (size_t first = 0, last = 0; first < differ.blocks.count; first = ++last) {
        while (last + 1 < differ.blocks.count &&
               blocks[last + 1].old_start - blocks[last].old_end <= (size_t)CONTEXT * 2)
            last++;
        write_hunk(out, &differ, &blocks[first], &blocks[last]);
    }
    arena_free(&scratch);
}
