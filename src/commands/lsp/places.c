/* URIs and positions. */
#include "commands/lsp/lsp.h"

#include "os/path.h"

/* ---- URIs. */

/* file:///c%3A/x is the path /C:/x on Windows, and file://host/share/x is a share's. */
const char *path_of_uri(struct arena *arena, const char *uri)
{
    if (!uri || !text_starts_caseless(uri, "file:/"))
        return NULL;
    const char *name = uri + strlen("file:");
    if (text_starts_caseless(name, "//localhost/"))
        name += strlen("//localhost");
    else if (text_starts_with(name, "///"))
        name += strlen("//");
    name = path_to_system(arena, percent_decode(arena, name, name + strlen(name)));
    return run_path(&(struct run){.arena = arena, .folder = "/"}, path_resolve(arena, "/", name));
}

const char *uri_of_path(struct arena *arena, const struct server *server, const char *path)
{
    const struct open_file *file = file_at_path(server, path);
    if (file)
        return file->uri;
    const char *name = path_to_system(arena, path);
    if (text_starts_with(name, "//"))
        return arena_printf(arena, "file:%s", percent_encode(arena, name, "/-._~"));
    return arena_printf(arena, "file://%s", percent_encode(arena, path, "/-._~:"));
}

/* ---- Positions. */

/* With a mark every so many bytes, a look-up is cheap on one long line too. */
enum {
    MARK_SPACING = 256
};

struct mark {
    uint32_t offset, line, unit;
};

/* Steps over one character. */
static struct mark advance(struct bytes text, struct mark mark)
{
    const char *at = text.data + mark.offset;
    if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
        return (struct mark){mark.offset + 1, mark.line + 1, 0};
    uint32_t character = utf8_next(&at);
    uint32_t units = character >= FIRST_ASTRAL && character != UTF8_INVALID ? 2 : 1;
    return (struct mark){(uint32_t)(at - text.data), mark.line, mark.unit + units};
}

/* No span counts a byte-order mark, but an editor that sends one does. */
struct ruler ruler_of(struct arena *arena, struct bytes text)
{
    struct decoded decoded = encoding_decode(arena, text);
    struct ruler ruler = {.text = decoded.text};
    struct mark mark = {.unit = decoded.encoding.mark.length > 0};
    do {
        PUSH(arena, &ruler.marks, mark);
        while (mark.offset < ruler.text.length && mark.offset < ruler.marks.count * MARK_SPACING)
            mark = advance(ruler.text, mark);
    } while (mark.offset < ruler.text.length);
    return ruler;
}

static json_t *position_json(const struct ruler *ruler, uint32_t offset)
{
    size_t index = offset / MARK_SPACING;
    struct mark mark =
        ruler->marks.items[index < ruler->marks.count ? index : ruler->marks.count - 1];
    while (mark.offset < offset && mark.offset < ruler->text.length)
        mark = advance(ruler->text, mark);
    return json_pack("{si si}", "line", mark.line, "character", mark.unit);
}

json_t *range_json(const struct ruler *ruler, struct span span)
{
    return json_pack("{so so}", "start", position_json(ruler, span.start), "end",
                     position_json(ruler, span.end));
}

uint32_t offset_of(const struct ruler *ruler, json_t *position)
{
    json_int_t line = json_integer_value(json_object_get(position, "line"));
    json_int_t unit = json_integer_value(json_object_get(position, "character"));
    struct mark mark = ruler->marks.items[0];
    while (mark.offset < ruler->text.length &&
           (mark.line < line ||
            (mark.unit < unit && !is_one_of(ruler->text.data[mark.offset], "\r\n"))))
        mark = advance(ruler->text, mark);
    return mark.offset;
}
