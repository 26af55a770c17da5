#include "commands/docs/pages/pages.h"

struct view *view_new(struct arena *arena)
{
    struct view *view = NEW(arena, struct view);
    view->arena = arena;
    return view;
}

static struct slot *find_slot(const struct view *view, struct bytes key)
{
    struct slot *slot = view->slots;
    while (slot && (strncmp(slot->key, key.data, key.length) != 0 || slot->key[key.length]))
        slot = slot->next;
    return slot;
}

const struct slot *view_find(const struct view *view, struct bytes key)
{
    return find_slot(view, key);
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
    struct view *item = view_new(view->arena);
    *(slot->last ? &slot->last->next : &slot->first) = item;
    slot->last = item;
    return item;
}
