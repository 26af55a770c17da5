/* One environment's shared types, and the topics that use each. */
#include "catalogue/pages/pages.h"
#include "catalogue/pages/section.h"

static void show_shared(struct view *view, const struct shared_type *shared, size_t at)
{
    const struct type *type = shared->type;
    view_set(view, "anchor", shared->anchor);
    view_set(view, "kind", kind_name(type->kind));
    view_set(view, "name", type->name.simple);
    view_set(view, "namespace", type->name.space);
    view_set(view, "doc", type_doc(type));
    view_set(view, "file", type->schema->source->name);
    view_set_flag(view, "is_used", shared->users.count > 0);
    for (size_t i = 0; i < shared->users.count; i++) {
        struct view *user = view_add(view, "topics");
        view_set(user, "name", shared->users.items[i]->name);
        view_set(user, "page", shared->users.items[i]->listings[at].page);
    }
}

void show_types(struct view *view, const struct page *page)
{
    const struct environment *environment = page->catalogue->environments.items[page->at];
    view_set(view, "title", arena_printf(view->arena, "Shared types in %s", environment->name));
    for (size_t i = 0; i < environment->shared.count; i++)
        show_shared(view_add(view, "types"), environment->shared.items[i], page->at);
}
