/* What would happen if one environment's schemas replaced the next one's. */
#include "commands/docs/pages/pages.h"
#include "commands/docs/site.h"

static void show_difference(struct view *view, const struct difference *difference)
{
    view_set(view, "verb", difference_verb(difference->kind));
    view_set(view, "aspect", difference->aspect);
    view_set(view, "name", *difference->name ? difference->name : "the schema");
    view_set(view, "before", difference->before);
    view_set(view, "after", difference->after);
}

/* A plan comes as text for a terminal, in which an indented line belongs to the one before. */
static void show_plan(struct view *view, const struct update *update)
{
    string_list lines = text_split(view->arena, update->plan, '\n');
    view_set(view, "file", shell_quote(view->arena, update->files.items[0]));
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " ");
        if (*line)
            view_set(show_prose(view, "lines", line), "role",
                     line > lines.items[i] ? "detail"
                     : is_digit(*line)     ? "step"
                                           : "remark");
    }
}

static const char *file_anchor(struct arena *arena, const char *file)
{
    return arena_printf(arena, "file-%s", site_slug(arena, file, true));
}

/* The shared files in which a topic's breaks are planned. */
static void show_plans_elsewhere(struct view *view, const struct update *update,
                                 const struct table *planned)
{
    struct table seen = {0};
    for (size_t i = 0; i < update->findings.count; i++) {
        const char *file = update->findings.items[i]->place.file;
        if (!file || !table_get(planned, file) || !table_add(view->arena, &seen, file))
            continue;
        struct view *link = view_add(view, "plans_elsewhere");
        view_set(link, "file", file);
        view_set(link, "anchor", file_anchor(view->arena, file));
    }
}

static void show_update(struct view *view, const struct update *update)
{
    if (update->plan)
        show_plan(view_add(view, "plan"), update);
    if (update->lacks_plan)
        view_set(view, "unplanned", shell_quote(view->arena, update->files.items[0]));
    view_set_flag(view, "is_added", update->after && !update->before);
    view_set_flag(view, "is_removed", update->before && !update->after);
    view_set_flag(view, "has_differences", update->differences.count > 0);
    view_set_flag(view, "is_rearranged",
                  update->effect == EFFECT_CHANGED && update->differences.count == 0);
    for (size_t i = 0; i < update->differences.count; i++)
        show_difference(view_add(view, "differences"), &update->differences.items[i]);
    show_findings(view, &update->findings);
    if (update->after && update->after->is_usable)
        view_set(view, "unlisted", update->after->anchor);
    if (update->after && update->before && !update->before->is_usable)
        view_set(view, "replaces_unusable", update->before->anchor);
}

static void show_changed_topic(struct view *view, const struct page *page,
                               const struct table *planned)
{
    const struct listing *listing = &page->topic->listings[page->at];
    view_set(view, "name", page->topic->name);
    view_set(view, "slug", page->topic->slug);
    show_effect(view, listing->effect);
    for (size_t at = page->at; at <= page->at + 1; at++)
        show_listing(view_add(view, "sides"), &(struct page){page->catalogue, at, page->topic});
    for (size_t i = 0; i < listing->updates.count; i++) {
        struct view *item = view_add(view, "updates");
        show_names(item, "files", &listing->updates.items[i]->files);
        show_update(item, listing->updates.items[i]);
        show_plans_elsewhere(item, listing->updates.items[i], planned);
    }
}

/* Returns the names of those that have a plan. */
static struct table show_other_files(struct view *view, const update_list *updates)
{
    struct table planned = {0};
    view_set_count(view, "other_count", updates->count, "other file");
    for (size_t i = 0; i < updates->count; i++) {
        const struct update *update = updates->items[i];
        struct view *item = view_add(view, "others");
        view_set(item, "name", update->files.items[0]);
        view_set(item, "anchor", file_anchor(view->arena, update->files.items[0]));
        show_effect(item, update->effect);
        view_set_flag(item, "has_reach", update->reaches.count > 0);
        show_names(item, "reaches", &update->reaches);
        show_update(item, update);
        if (update->plan)
            table_add(view->arena, &planned, update->files.items[0]);
    }
    return planned;
}

static void show_topics_with(struct view *view, const struct page *page, enum effect effect,
                             const struct table *planned)
{
    const struct catalogue *catalogue = page->catalogue;
    struct view *tally = view_add(view, "tallies");
    show_effect(tally, effect);
    view_set_number(tally, "count", catalogue->environments.items[page->at]->effects[effect]);
    if (effect == EFFECT_NONE)
        return;
    struct view *group = view_add(view, "groups");
    show_effect(group, effect);
    view_set_flag(tally, "has_group", true);
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        const struct topic *topic = catalogue->topics.items[i];
        if (topic->listings[page->at].effect == effect)
            show_changed_topic(view_add(group, "topics"),
                               &(struct page){catalogue, page->at, topic}, planned);
    }
}

/* What the modes left unchecked, or NULL. */
static const char *limit_of(unsigned modes)
{
    static const char *const limits[] = {
        "The mode is none, so no compatibility was checked.",
        [BREAKS_BACKWARD] = "Only backward compatibility was checked.",
        [BREAKS_FORWARD] = "Only forward compatibility was checked.",
        [BREAKS_BOTH] = NULL,
    };
    for (unsigned mode = 0; mode < COUNT_OF(limits); mode++)
        if (modes == 1U << mode)
            return limits[mode];
    return "Some topics were checked in one direction only, or in none, as their mode says.";
}

void show_promotion(struct view *view, const struct page *page)
{
    const struct environment *from = page->catalogue->environments.items[page->at];
    const struct environment *to = page->catalogue->environments.items[page->at + 1];
    view_set(view, "title", arena_printf(view->arena, "From %s to %s", from->name, to->name));
    view_set(view, "from", from->name);
    view_set(view, "from_origin", from->origin);
    view_set(view, "to", to->name);
    view_set(view, "to_origin", to->origin);
    view_set_count(view, "accepted", from->accepted, "finding");
    view_set(view, "limit", limit_of(from->modes));
    for (size_t i = 0; i < from->notices.count; i++)
        show_prose(view, "notices", from->notices.items[i]);
    show_verdict(view, from);
    struct table planned = show_other_files(view, &from->other_updates);
    for (size_t effect = EFFECT_COUNT; effect-- > 0;)
        if (from->effects[effect] > 0)
            show_topics_with(view, page, (enum effect)effect, &planned);
}
