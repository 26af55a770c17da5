/* Views, and the templates that they fill. */
#include "commands/docs/pages.h"

#include <assert.h>

struct slot {
    const char *key;
    struct bytes text;
    struct view *first, *last;
    struct slot *next;
};

static struct slot *find_slot(const struct view *view, struct bytes key)
{
    struct slot *slot = view->slots;
    while (slot && (strncmp(slot->key, key.data, key.length) != 0 || slot->key[key.length]))
        slot = slot->next;
    return slot;
}

static struct slot *add_slot(struct view *view, const char *key)
{
    struct slot *slot = NEW(view->arena, struct slot);
    *slot = (struct slot){.key = key, .next = view->slots};
    view->slots = slot;
    return slot;
}

void view_set_bytes(struct view *view, const char *key, struct bytes text)
{
    if (text.length > 0)
        add_slot(view, key)->text = text;
}

void view_set(struct view *view, const char *key, const char *text)
{
    if (text)
        view_set_bytes(view, key, bytes_of(text));
}

void view_set_flag(struct view *view, const char *key, bool flag)
{
    if (flag)
        add_slot(view, key);
}

void view_set_number(struct view *view, const char *key, size_t number)
{
    if (number > 0)
        view_set(view, key, arena_printf(view->arena, "%zu", number));
}

void view_set_count(struct view *view, const char *key, size_t count, const char *noun)
{
    if (count > 0)
        view_set(view, key, arena_printf(view->arena, "%zu %s%s", count, noun, plural(count)));
}

struct view *view_add(struct view *view, const char *key)
{
    struct slot *slot = find_slot(view, bytes_of(key));
    if (!slot)
        slot = add_slot(view, key);
    struct view *item = NEW(view->arena, struct view);
    item->arena = view->arena;
    *(slot->last ? &slot->last->next : &slot->first) = item;
    slot->last = item;
    return item;
}

void view_add_names(struct view *view, const char *key, const string_list *names)
{
    FOR_EACH (const char *name, *names)
        view_set(view_add(view, key), "name", name);
}

/* ---- Templates. */

extern const char asset_templates_html[];

struct tag {
    char sigil; /* NUL for a text */
    struct bytes key;
    const char *start, *end;
};

static void render(struct buffer *out, const char *at, const char *end, const struct view *view);

/* NULL for a character that can stand for itself. */
static const char *escape_of(uint32_t character)
{
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    if (character == UTF8_INVALID || (character < ' ' && !is_one_of((char)character, "\n\r\t")))
        return UTF8_REPLACEMENT_TEXT;
    return character < COUNT_OF(entities) ? entities[character] : NULL;
}

static void put_escaped(struct buffer *out, struct bytes text)
{
    const char *plain = text.data;
    const char *end = text.data + text.length;
    for (const char *at = plain; at < end;) {
        const char *start = at;
        const char *escape =
            escape_of((unsigned char)*at < 0x80 ? (uint32_t)*at++ : utf8_next(&at));
        if (escape) {
            buffer_append(out, plain, (size_t)(start - plain));
            buffer_puts(out, escape);
            plain = at;
        }
    }
    buffer_append(out, plain, (size_t)(end - plain));
}

static void put_markup(struct buffer *out, const char *at, const char *end)
{
    for (const char *newline; (newline = memchr(at, '\n', (size_t)(end - at)));) {
        buffer_append(out, at, (size_t)(newline - at));
        if (out->length > 0 && out->data[out->length - 1] != '\n')
            buffer_putc(out, '\n');
        at = newline + 1 + strspn(newline + 1, " ");
    }
    buffer_append(out, at, (size_t)(end - at));
}

static bool next_tag(const char *at, const char *end, struct tag *tag)
{
    const char *start = memchr(at, '{', (size_t)(end - at));
    if (!start)
        return false;
    const char *key = start + strlen("{{");
    char sigil = '\0';
    if (is_one_of(*key, "#^/>,"))
        sigil = *key++;
    const char *close = strchr(key, '}');
    assert(start[1] == '{' && close);
    *tag = (struct tag){sigil, {key, (size_t)(close - key)}, start, close + strlen("}}")};
    return true;
}

/* Returns where the template goes on. */
static const char *render_section(struct buffer *out, struct tag open, const char *end,
                                  const struct view *view)
{
    struct tag close = open;
    while (next_tag(close.end, end, &close))
        if (close.sigil == '/' && bytes_equal(close.key, open.key))
            break;

    bool is_question = open.key.data[open.key.length - 1] == '?';
    const struct slot *slot =
        find_slot(view, (struct bytes){open.key.data, open.key.length - is_question});
    if (open.sigil == '#' && !is_question && slot && slot->first)
        for (const struct view *item = slot->first; item; item = item->next)
            render(out, open.end, close.start, item);
    else if ((open.sigil == '#') == (slot != NULL))
        render(out, open.end, close.start, view);
    return close.end;
}

/* Without the template's last newline, which would show inside a <pre>. */
static void render_named(struct buffer *out, struct bytes name, const struct view *view)
{
    const char *heading = arena_printf(view->arena, "<!-- %.*s -->\n", (int)name.length, name.data);
    const char *start = strstr(asset_templates_html, heading);
    assert(start);
    start += strlen(heading);
    render(out, start, strstr(start, "\n\n<!-- "), view);
}

static void render(struct buffer *out, const char *at, const char *end, const struct view *view)
{
    for (struct tag tag; next_tag(at, end, &tag);) {
        put_markup(out, at, tag.start);
        at = tag.end;
        if (tag.sigil == '>') {
            render_named(out, tag.key, view);
        } else if (tag.sigil == ',') {
            buffer_puts(out, view->next ? ", " : "");
        } else if (tag.sigil) {
            at = render_section(out, tag, end, view);
        } else {
            const struct slot *slot = find_slot(view, tag.key);
            if (slot && slot->text.data)
                put_escaped(out, slot->text);
        }
    }
    put_markup(out, at, end);
}

void page_render(struct buffer *out, const char *name, struct view *view,
                 const struct catalogue *catalogue)
{
    view_set_number(view, "unlisted_total", catalogue->unlisted);
    render_named(out, bytes_of(name), view);
    buffer_putc(out, '\n');
}
