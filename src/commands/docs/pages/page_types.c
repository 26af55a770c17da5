/* One environment's shared types, and the topics that use each. */
#include "commands/docs/pages/pages.h"

void show_types(struct view *view, const struct page *page)
{
    const struct environment *environment = page->catalogue->environments.items[page->at];
    view_set(view, "title", arena_printf(view->arena, "Shared types in %s", environment->name));
    struct glossary glossary = {.page = page};
    for (size_t i = 0; i < environment->shared.count; i++)
        show_definition(view_add(view, "types"), &glossary, environment->shared.items[i]->type);
}
