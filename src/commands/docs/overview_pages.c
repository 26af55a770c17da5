/* The pages that span topics: the index, the promotions, and what is not listed. */
#include "commands/docs/pages.h"

/* A message puts names between backquotes. Returns the view that it adds. */
static struct view *show_prose(struct view *view, const char *key, const char *text)
{
    struct view *prose = view_add(view, key);
    string_list runs = text_split(view->arena, text, '`');
    for (size_t i = 0; i < runs.count; i++)
        view_set(view_add(prose, "runs"), i % 2 ? "code" : "text", runs.items[i]);
    return prose;
}

static void show_place(struct view *view, const struct place *place)
{
    view_set(view, "file", place->file);
    view_set_number(view, "line", place->start.line);
    view_set_number(view, "column", place->start.column);
    view_set(view, "before",
             place->excerpt.before ? place->excerpt.before + strspn(place->excerpt.before, " \t")
                                   : NULL);
    view_set(view, "marked", place->excerpt.marked);
    view_set(view, "after", place->excerpt.after);
}

static void show_finding(struct view *view, const struct finding *finding)
{
    view_set(view, "severity", severity_name(finding->severity));
    view_set(view, "rule", finding->rule_id);
    show_place(view, &finding->place);
    show_prose(view, "message", finding->message);
    FOR_EACH (const char *note, finding->notes)
        show_prose(view, "notes", note);
    if (finding->help)
        show_prose(view, "help", finding->help);
}

static void show_findings(struct view *view, const finding_list *findings)
{
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
        FOR_EACH (struct finding *finding, *findings)
            if (finding->severity == severity)
                show_finding(view_add(view, "findings"), finding);
}

void show_effect(struct view *view, enum effect effect)
{
    static const char *const words[EFFECT_COUNT] = {
        [EFFECT_NONE] = "same",       [EFFECT_ADDED] = "new",     [EFFECT_CHANGED] = "changed",
        [EFFECT_REMOVED] = "removed", [EFFECT_WARNING] = "risky", [EFFECT_BREAKING] = "breaking",
        [EFFECT_INVALID] = "invalid",
    };
    view_set(view, "effect", words[effect]);
}

void show_listing(struct view *view, const struct page *page)
{
    const struct listing *listing = &page->topic->listings[page->at];
    view_set(view, "environment", page->catalogue->environments.items[page->at]->name);
    view_set(view, "page", listing->page);
    view_set_flag(view, "absent", listing->entries.count == 0);
    if (!listing->page && listing->entries.count > 0)
        view_set(view, "unlisted", listing->entries.items[0]->anchor);
}

const char *promotion_link(struct arena *arena, const struct page *page)
{
    return arena_printf(arena, "%s#topic-%s",
                        page->catalogue->environments.items[page->at]->promotion_page,
                        page->topic->slug);
}

static void show_verdict(struct view *view, const struct environment *environment)
{
    static const struct {
        enum effect least;
        const char *verdict, *tone;
    } verdicts[] = {{EFFECT_BREAKING, "Not safe to promote", "error"},
                    {EFFECT_REMOVED, "Promote with care", "warning"},
                    {EFFECT_ADDED, "Safe to promote", "fine"},
                    {EFFECT_NONE, "Nothing to promote", "same"}};
    size_t i = 0;
    while (environment->worst < verdicts[i].least)
        i++;
    view_set(view, "verdict", verdicts[i].verdict);
    view_set(view, "tone", verdicts[i].tone);
}

static const char *file_anchor(struct arena *arena, const char *file)
{
    return arena_printf(arena, "file-%s", site_slug(arena, file, true));
}

/* ---- The index. */

static void show_environment(struct view *view, const struct environment *environment)
{
    view_set(view, "name", environment->name);
    view_set(view, "slug", environment->slug);
    if (!text_equal(environment->origin, environment->name))
        view_set(view, "origin", environment->origin);
    view_set(view, "topics", census_text(view->arena, environment->listed));
    view_set_number(view, "unlisted", environment->unlisted.count);
    view_set_count(view, "shared", environment->shared.count, "shared type");
    view_set(view, "types_page", environment->types_page);
    view_set(view, "promotion_page", environment->promotion_page);
    show_verdict(view, environment);
}

static string_list tenants_of(struct arena *arena, const struct page *page)
{
    string_list tenants = {0};
    struct table seen = {0};
    for (size_t at = 0; at < page->catalogue->environments.count; at++) {
        string_list own = listing_tenants(arena, &page->topic->listings[at]);
        for (size_t i = 0; i < own.count; i++)
            if (table_add(arena, &seen, own.items[i]))
                PUSH(arena, &tenants, own.items[i]);
    }
    SORT(&tenants, compare_strings);
    return tenants;
}

static void show_cell(struct view *view, const struct page *page)
{
    const struct listing *listing = &page->topic->listings[page->at];
    show_listing(view, page);
    if (page->at + 1 == page->catalogue->environments.count)
        return;
    struct view *step = view_add(view, "step");
    if (listing->effect != EFFECT_NONE)
        view_set(step, "link", promotion_link(view->arena, page));
    if (listing->effect != EFFECT_NONE || listing->page)
        show_effect(step, listing->effect);
}

/* Over all promotions. */
static enum effect worst_effect(const struct page *page)
{
    enum effect worst = EFFECT_NONE;
    for (size_t at = 0; at < page->catalogue->environments.count; at++)
        worst = worse(worst, page->topic->listings[at].effect);
    return worst;
}

/* A topic is presented as it is in the last environment that lists it: the one most people use. */
static const struct listing *last_listed(const struct page *page)
{
    for (size_t at = page->catalogue->environments.count; at-- > 0;)
        if (page->topic->listings[at].page)
            return &page->topic->listings[at];
    return NULL;
}

static void show_row(struct view *view, const struct page *page)
{
    const struct listing *listing = last_listed(page);
    view_set(view, "name", page->topic->name);
    if (listing) {
        view_set(view, "page", listing->page);
        view_set(view, "doc", type_doc(sections_of(view->arena, listing).items[0].root));
    }
    string_list tenants = tenants_of(view->arena, page);
    show_names(view, "tenants", &tenants);

    for (size_t at = 0; at < page->catalogue->environments.count; at++)
        show_cell(view_add(view, "cells"), &(struct page){page->catalogue, at, page->topic});
    view_set_flag(view, "differs", worst_effect(page) != EFFECT_NONE);
}

/* A file that is no topic's has a row only because it blocks the promotion at that index. */
static void show_file_row(struct view *view, const struct catalogue *catalogue, size_t blocked,
                          const struct update *update)
{
    const char *name = update->files.items[0];
    view_set(view, "name", name);
    view_set(view, "doc", "A shared type, or another file without a topic");
    view_set_flag(view, "differs", true);
    for (size_t at = 0; at < catalogue->environments.count; at++) {
        struct view *cell = view_add(view, "cells");
        const char *page = catalogue->environments.items[at]->promotion_page;
        struct view *step = page ? view_add(cell, "step") : NULL;
        if (!step || at != blocked)
            continue;
        view_set(step, "link",
                 arena_printf(view->arena, "%s#%s", page, file_anchor(view->arena, name)));
        show_effect(step, update->effect);
    }
}

/* Whatever blocks a promotion comes first, whether or not it is listed anywhere. */
static void show_rows(struct view *view, const struct catalogue *catalogue)
{
    size_t unlisted = 0;
    size_t differing = 0;
    FOR_EACH (struct topic *topic, catalogue->topics) {
        struct page row = {catalogue, 0, topic};
        if (worst_effect(&row) < EFFECT_BREAKING)
            continue;
        show_row(view_add(view, "rows"), &row);
        unlisted += !last_listed(&row);
    }
    for (size_t at = 0; at < catalogue->environments.count; at++) {
        const update_list *others = &catalogue->environments.items[at]->other_updates;
        for (size_t i = 0; i < others->count && others->items[i]->effect >= EFFECT_BREAKING; i++) {
            show_file_row(view_add(view, "rows"), catalogue, at, others->items[i]);
            unlisted++;
        }
    }
    FOR_EACH (struct topic *topic, catalogue->topics) {
        struct page row = {catalogue, 0, topic};
        if (last_listed(&row) && worst_effect(&row) < EFFECT_BREAKING)
            show_row(view_add(view, "rows"), &row);
        differing += last_listed(&row) && worst_effect(&row) != EFFECT_NONE;
    }
    view_set(view, "differing", arena_printf(view->arena, "%zu", differing));
    view_set_count(view, "blockers", unlisted, "other blocker");
    view_set_flag(view, "has_rows",
                  unlisted + catalogue->listed.topics + catalogue->listed.schemas > 0);
}

void show_index(struct view *view, const struct page *page)
{
    const struct catalogue *catalogue = page->catalogue;
    view_set_flag(view, "has_promotions", catalogue->environments.count > 1);
    bool goes_by_names = catalogue->listed.schemas > catalogue->listed.topics;
    view_set(view, "heading", goes_by_names ? "Schemas" : "Topics");
    view_set(view, "noun", goes_by_names ? "schemas" : "topics");
    view_set(view, "topics", census_text(view->arena, catalogue->listed));
    view_set_flag(view, "is_empty", catalogue->listed.topics + catalogue->listed.schemas == 0);
    FOR_EACH (struct environment *environment, catalogue->environments)
        show_environment(view_add(view, "environments"), environment);
    show_rows(view, catalogue);
}

/* ---- A promotion. */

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
    view_set(view, "command", update->plan_command);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " ");
        if (*line)
            view_set(show_prose(view, "lines", line), "role",
                     line > lines.items[i] ? "detail"
                     : is_digit(*line)     ? "step"
                                           : "remark");
    }
}

/* The shared files in which a topic's breaks are planned. */
static void show_plans_elsewhere(struct view *view, const struct update *update,
                                 const struct table *planned)
{
    struct table seen = {0};
    FOR_EACH (struct finding *finding, update->findings) {
        const char *file = finding->place.file;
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
    else
        view_set(view, "unplanned", update->plan_command);
    view_set_flag(view, "is_added", update->after && !update->before);
    view_set_flag(view, "is_removed", update->before && !update->after);
    view_set_flag(view, "has_differences", update->differences.count > 0);
    view_set_flag(view, "is_rearranged",
                  update->effect == EFFECT_CHANGED && update->differences.count == 0);
    FOR_EACH_AT (const struct difference *difference, update->differences)
        show_difference(view_add(view, "differences"), difference);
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
    FOR_EACH (struct update *update, listing->updates) {
        struct view *item = view_add(view, "updates");
        show_names(item, "files", &update->files);
        show_update(item, update);
        show_plans_elsewhere(item, update, planned);
    }
}

static void show_other_file(struct view *view, const struct update *update)
{
    view_set(view, "name", update->files.items[0]);
    view_set(view, "anchor", file_anchor(view->arena, update->files.items[0]));
    show_effect(view, update->effect);
    view_set_flag(view, "has_reach", update->reaches.count > 0);
    show_names(view, "reaches", &update->reaches);
    show_update(view, update);
}

static void show_group(struct view *view, const struct page *page, enum effect effect,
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
    FOR_EACH (const struct topic *topic, catalogue->topics)
        if (topic->listings[page->at].effect == effect)
            show_changed_topic(view_add(group, "topics"),
                               &(struct page){catalogue, page->at, topic}, planned);
    const update_list *others = &catalogue->environments.items[page->at]->other_updates;
    FOR_EACH (struct update *other, *others)
        if (other->effect == effect)
            show_other_file(view_add(group, "others"), other);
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
    FOR_EACH (const char *notice, from->notices)
        show_prose(view, "notices", notice);
    show_verdict(view, from);
    struct table planned = {0};
    FOR_EACH (struct update *other_update, from->other_updates)
        if (other_update->plan)
            table_add(view->arena, &planned, other_update->files.items[0]);
    for (size_t effect = EFFECT_COUNT; effect-- > 0;)
        if (from->effects[effect] > 0)
            show_group(view, page, (enum effect)effect, &planned);
}

/* ---- The schemas that are not listed. */

static void show_entry(struct view *view, const struct entry *entry)
{
    view_set(view, "file", entry->file->name);
    view_set(view, "topic", entry->topic);
    view_set(view, "anchor", entry->anchor);
    show_findings(view, &entry->reasons);
}

void show_unlisted(struct view *view, const struct page *page)
{
    view_set(view, "title", "Not listed");
    FOR_EACH (const struct environment *environment, page->catalogue->environments) {
        struct view *item = view_add(view, "environments");
        view_set(item, "name", environment->name);
        view_set(item, "slug", environment->slug);
        view_set_count(item, "count", environment->unlisted.count, "schema");
        view_set(item, "types_page", environment->types_page);
        FOR_EACH (struct entry *entry, environment->unlisted)
            show_entry(view_add(item, "entries"), entry);
    }
}
