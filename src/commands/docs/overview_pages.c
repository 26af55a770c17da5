/* The pages that span topics: the index, the promotions, and what is not listed. */
#include "commands/docs/pages.h"

/* Each is a word, and a class of the style sheet. */
static const char *const effect_names[EFFECT_COUNT] = {
    [EFFECT_NONE] = "same",       [EFFECT_ADDED] = "new",     [EFFECT_CHANGED] = "changed",
    [EFFECT_REMOVED] = "removed", [EFFECT_WARNING] = "risky", [EFFECT_BREAKING] = "breaking",
    [EFFECT_INVALID] = "invalid",
};

/* A message puts names between backquotes. Returns the view that it adds. */
static struct view *show_prose(struct view *view, const char *key, const char *text)
{
    struct view *prose = view_add(view, key);
    string_list runs = text_split(view->arena, text, '`');
    for (size_t i = 0; i < runs.count; i++)
        view_set(view_add(prose, "runs"), i % 2 ? "code" : "text", runs.items[i]);
    return prose;
}

static void show_finding(struct view *view, const struct finding *finding)
{
    const struct place *place = &finding->place;
    const char *before = place->excerpt.before;
    view_set(view, "severity", severity_name(finding->severity));
    view_set(view, "rule", finding->rule_id);
    view_set(view, "file", place->file);
    view_set_number(view, "line", place->start.line);
    view_set_number(view, "column", place->start.column);
    view_set(view, "before", before ? before + strspn(before, " \t") : NULL);
    view_set(view, "marked", place->excerpt.marked);
    view_set(view, "after", place->excerpt.after);
    show_prose(view, "message", finding->message);
    FOR_EACH (const char *note, finding->notes)
        show_prose(view, "notes", note);
    if (finding->help)
        show_prose(view, "help", finding->help);
}

static void show_findings(struct view *view, const finding_list *findings)
{
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
        FOR_EACH (const struct finding *finding, *findings)
            if (finding->severity == severity)
                show_finding(view_add(view, "findings"), finding);
}

const char *listing_doc(const struct listing *listing)
{
    return doc_in(type_resolve(listing->shown.items[0]->events.items[0])->json);
}

void show_listing(struct view *view, const struct listing *listing)
{
    view_set(view, "environment", listing->environment->name);
    view_set(view, "page", listing->page);
    view_set_flag(view, "absent", listing->entries.count == 0);
    if (!listing->page && listing->entries.count > 0)
        view_set(view, "unlisted", listing->entries.items[0]->anchor);
}

void show_step(struct view *view, const struct listing *listing)
{
    if (listing->effect != EFFECT_NONE)
        view_set(view, "link",
                 arena_printf(view->arena, "%s#topic-%s", listing->environment->promotion_page,
                              listing->topic->slug));
    if (listing->effect != EFFECT_NONE || listing->page)
        view_set(view, "effect", effect_names[listing->effect]);
}

static void show_environment(struct view *view, const struct environment *environment)
{
    static const struct verdict {
        enum effect least;
        const char *words, *tone;
    } verdicts[] = {{EFFECT_BREAKING, "Not safe to promote", "error"},
                    {EFFECT_REMOVED, "Promote with care", "warning"},
                    {EFFECT_ADDED, "Safe to promote", "fine"},
                    {EFFECT_NONE, "Nothing to promote", "same"}};
    const struct verdict *verdict = verdicts;
    while (environment->worst < verdict->least)
        verdict++;
    view_set(view, "verdict", verdict->words);
    view_set(view, "tone", verdict->tone);
    view_set(view, "name", environment->name);
    view_set(view, "slug", environment->slug);
    view_set(view, "types_page", environment->types_page);
    view_set(view, "promotion_page", environment->promotion_page);
}

static const char *file_anchor(struct arena *arena, const char *file)
{
    return arena_printf(arena, "file-%s", site_slug(arena, file, true));
}

/* ---- The index. */

static void show_row(struct view *view, const struct topic *topic)
{
    view_set(view, "name", topic->name);
    view_set_flag(view, "differs", topic->worst != EFFECT_NONE);
    if (topic->latest) {
        view_set(view, "page", topic->latest->page);
        view_set(view, "doc", listing_doc(topic->latest));
    }
    string_list tenants = {0};
    FOR_EACH_AT (const struct listing *listing, topic->listings) {
        APPEND(view->arena, &tenants, listing->tenants);
        struct view *cell = view_add(view, "cells");
        show_listing(cell, listing);
        if (listing->environment->next)
            show_step(view_add(cell, "step"), listing);
    }
    sort_without_repeats(&tenants);
    view_add_names(view, "tenants", &tenants);
}

/* A file that is no topic's has a row only because it blocks that environment's promotion. */
static void show_file_row(struct view *view, const struct environment *blocked,
                          const struct update *update)
{
    const char *name = update->files.items[0];
    view_set(view, "name", name);
    view_set(view, "doc", "A shared type, or another file without a topic");
    view_set_flag(view, "differs", true);
    FOR_EACH_AT (const struct environment *environment, blocked->catalogue->environments) {
        struct view *cell = view_add(view, "cells");
        struct view *step = environment->next ? view_add(cell, "step") : NULL;
        if (!step || environment != blocked)
            continue;
        view_set(step, "effect", effect_names[update->effect]);
        view_set(step, "link",
                 arena_printf(view->arena, "%s#%s", blocked->promotion_page,
                              file_anchor(view->arena, name)));
    }
}

/* Whatever blocks a promotion comes first, whether or not it is listed anywhere. */
static void show_rows(struct view *view, const struct catalogue *catalogue)
{
    size_t unlisted = 0;
    size_t differing = 0;
    FOR_EACH (const struct topic *topic, catalogue->topics) {
        if (topic->worst >= EFFECT_BREAKING)
            show_row(view_add(view, "rows"), topic);
        unlisted += !topic->latest && topic->worst >= EFFECT_BREAKING;
        differing += topic->latest && topic->worst != EFFECT_NONE;
    }
    FOR_EACH_AT (const struct environment *environment, catalogue->environments) {
        FOR_EACH (const struct update *update, environment->other_updates) {
            if (update->effect < EFFECT_BREAKING)
                break;
            show_file_row(view_add(view, "rows"), environment, update);
            unlisted++;
        }
    }
    FOR_EACH (const struct topic *topic, catalogue->topics)
        if (topic->latest && topic->worst < EFFECT_BREAKING)
            show_row(view_add(view, "rows"), topic);
    view_set(view, "differing", arena_printf(view->arena, "%zu", differing));
    view_set_count(view, "blockers", unlisted, "other blocker");
}

void write_index_page(struct buffer *out, const void *subject)
{
    const struct catalogue *catalogue = subject;
    struct view *view = &(struct view){.arena = out->arena};
    bool goes_by_names = catalogue->listed.schemas > catalogue->listed.topics;
    view_set(view, "heading", goes_by_names ? "Schemas" : "Topics");
    view_set(view, "noun", goes_by_names ? "schemas" : "topics");
    view_set(view, "topics", census_text(view->arena, catalogue->listed));
    view_set_flag(view, "is_empty", catalogue->listed.topics + catalogue->listed.schemas == 0);
    view_set_flag(view, "has_promotions", catalogue->environments.count > 1);
    FOR_EACH_AT (const struct environment *environment, catalogue->environments) {
        struct view *item = view_add(view, "environments");
        show_environment(item, environment);
        if (!text_equal(environment->label, environment->name))
            view_set(item, "origin", environment->label);
        view_set(item, "topics", census_text(view->arena, environment->listed));
        view_set_number(item, "unlisted", environment->unlisted.count);
        view_set_count(item, "shared", environment->shared.count, "shared type");
    }
    show_rows(view, catalogue);
    page_render(out, "index", view, catalogue);
}

/* ---- A promotion. */

/* A plan comes as text for a terminal, in which an indented line belongs to the one before. */
static void show_plan(struct view *view, const char *plan)
{
    string_list lines = text_split(view->arena, plan, '\n');
    FOR_EACH (const char *line, lines) {
        const char *text = line + strspn(line, " ");
        const char *role = is_digit(*line) ? "step" : "remark";
        if (*text)
            view_set(show_prose(view, "plan", text), "role", text > line ? "detail" : role);
    }
}

static void show_update(struct view *view, const struct update *update)
{
    view_add_names(view, "files", &update->files);
    view_set(view, "command", update->plan_command);
    if (update->plan)
        show_plan(view, update->plan);
    view_set_flag(view, "is_added", update->after && !update->before);
    view_set_flag(view, "is_removed", update->before && !update->after);
    view_set_flag(view, "is_rearranged",
                  update->effect == EFFECT_CHANGED && update->differences.count == 0);
    FOR_EACH_AT (const struct difference *difference, update->differences) {
        struct view *item = view_add(view, "differences");
        view_set(item, "verb", difference_verb(difference->kind));
        view_set(item, "aspect", difference->aspect);
        view_set(item, "name", *difference->name ? difference->name : "the schema");
        view_set(item, "before", difference->before);
        view_set(item, "after", difference->after);
    }
    show_findings(view, &update->findings);
    if (update->after && update->after->is_usable)
        view_set(view, "unlisted", update->after->anchor);
    if (update->after && update->before && !update->before->is_usable)
        view_set(view, "replaces_unusable", update->before->anchor);
}

/* The shared files in which a topic's breaks are planned. */
static void show_plans_elsewhere(struct view *view, const struct environment *environment,
                                 const struct update *update)
{
    struct table seen = {0};
    FOR_EACH (const struct finding *finding, update->findings) {
        const char *file = finding->place.file;
        const struct update *other = file ? table_get(&environment->others, file) : NULL;
        if (!other || !other->plan || !table_add(view->arena, &seen, file))
            continue;
        struct view *link = view_add(view, "plans_elsewhere");
        view_set(link, "file", file);
        view_set(link, "anchor", file_anchor(view->arena, file));
    }
}

static void show_changed_topic(struct view *view, const struct listing *listing)
{
    view_set(view, "name", listing->topic->name);
    view_set(view, "slug", listing->topic->slug);
    view_set(view, "effect", effect_names[listing->effect]);
    show_listing(view_add(view, "sides"), listing);
    show_listing(view_add(view, "sides"), listing + 1);
    FOR_EACH (const struct update *update, listing->updates) {
        struct view *item = view_add(view, "updates");
        show_update(item, update);
        show_plans_elsewhere(item, listing->environment, update);
    }
}

static void show_other_file(struct view *view, const struct update *update)
{
    view_set(view, "name", update->files.items[0]);
    view_set(view, "anchor", file_anchor(view->arena, update->files.items[0]));
    view_set(view, "effect", effect_names[update->effect]);
    view_add_names(view, "reaches", &update->reaches);
    show_update(view, update);
}

/* The topics and the other files that get this effect. */
static void show_group(struct view *view, const struct environment *environment, enum effect effect)
{
    size_t count = 0;
    FOR_EACH (const struct listing *listing, environment->listings) {
        if (listing->effect != effect)
            continue;
        show_changed_topic(view_add(view, "topics"), listing);
        count++;
    }
    FOR_EACH (const struct update *update, environment->other_updates) {
        if (update->effect != effect)
            continue;
        show_other_file(view_add(view, "others"), update);
        count++;
    }
    view_set(view, "effect", effect_names[effect]);
    view_set_number(view, "count", count);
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

void write_promotion_page(struct buffer *out, const void *subject)
{
    const struct environment *from = subject;
    struct view *view = &(struct view){.arena = out->arena};
    show_environment(view, from);
    view_set(view, "title",
             arena_printf(view->arena, "From %s to %s", from->name, from->next->name));
    view_set(view, "origin", from->label);
    view_set(view, "to", from->next->name);
    view_set(view, "to_origin", from->next->label);
    view_set_count(view, "accepted", from->accepted, "finding");
    view_set(view, "limit", limit_of(from->modes));
    FOR_EACH (const char *notice, from->notices)
        show_prose(view, "notices", notice);
    for (enum effect effect = EFFECT_INVALID; effect > EFFECT_NONE; effect--)
        show_group(view_add(view, "groups"), from, effect);
    size_t same = 0;
    FOR_EACH (const struct listing *listing, from->listings)
        same += listing->page && listing->effect == EFFECT_NONE;
    view_set_number(view, "same", same);
    page_render(out, "promotion", view, from->catalogue);
}

/* ---- The schemas that are not listed. */

void write_unlisted_page(struct buffer *out, const void *subject)
{
    const struct catalogue *catalogue = subject;
    struct view *view = &(struct view){.arena = out->arena};
    view_set(view, "title", "Not listed");
    FOR_EACH_AT (const struct environment *environment, catalogue->environments) {
        struct view *group = view_add(view, "environments");
        show_environment(group, environment);
        view_set_count(group, "count", environment->unlisted.count, "schema");
        FOR_EACH (const struct entry *entry, environment->unlisted) {
            struct view *item = view_add(group, "entries");
            view_set(item, "file", entry->file->name);
            view_set(item, "topic", entry->topic);
            view_set(item, "anchor", entry->anchor);
            show_findings(item, &entry->reasons);
        }
    }
    page_render(out, "unlisted", view, catalogue);
}
