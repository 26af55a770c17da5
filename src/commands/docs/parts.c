/* What several pages show. */
#include "commands/docs/pages.h"

#include "syntax/json/json.h"

/* Past this, colours would cost a browser more time than they save a reader. */
enum {
    LONGEST_COLOURED = 256 << 10
};

void show_names(struct view *view, const char *key, const string_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        view_set(view_add(view, key), "name", names->items[i]);
}

struct view *show_prose(struct view *view, const char *key, const char *text)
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
    for (size_t i = 0; i < finding->notes.count; i++)
        show_prose(view, "notes", finding->notes.items[i]);
    if (finding->help)
        show_prose(view, "help", finding->help);
}

void show_findings(struct view *view, const finding_list *findings)
{
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
        for (size_t i = 0; i < findings->count; i++)
            if (findings->items[i]->severity == severity)
                show_finding(view_add(view, "findings"), findings->items[i]);
}

/* Steps past a string, and tells a key from a value. */
static const char *take_string(const char **at)
{
    bool has_escapes;
    const char *end = scan_string(*at, &has_escapes);
    *at = end + (*end == '"');
    return *skip_blanks(*at) == ':' ? "key" : "string";
}

static const char *take_token(const char **at)
{
    if (**at == '"')
        return take_string(at);
    const char *end = scan_word(*at);
    *at = end > *at ? end : *at + (**at != '\0');
    return "literal";
}

static const char *skip_punctuation(const char *at)
{
    for (at = skip_blanks(at); is_one_of(*at, "{}[],:");)
        at = skip_blanks(at + 1);
    return at;
}

void show_code(struct view *view, struct bytes text)
{
    const char *at = text.data;
    const char *end = text.data + text.length;
    while (*at && text.length <= LONGEST_COLOURED) {
        struct view *token = view_add(view, "tokens");
        const char *start = skip_punctuation(at);
        view_set_bytes(token, "gap", (struct bytes){at, (size_t)(start - at)});
        at = start;
        view_set(token, "kind", take_token(&at));
        view_set_bytes(token, "text", (struct bytes){start, (size_t)(at - start)});
    }
    view_set_bytes(view, "rest", (struct bytes){at, (size_t)(end - at)});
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

static void set_verdict(struct view *view, const char *verdict, const char *tone)
{
    view_set(view, "verdict", verdict);
    view_set(view, "tone", tone);
}

void show_verdict(struct view *view, const struct environment *environment)
{
    enum effect worst = environment->worst;
    if (worst >= EFFECT_BREAKING)
        set_verdict(view, "Not safe to promote", "error");
    else if (worst >= EFFECT_REMOVED)
        set_verdict(view, "Promote with care", "warning");
    else if (worst > EFFECT_NONE)
        set_verdict(view, "Safe to promote", "fine");
    else
        set_verdict(view, "Nothing to promote", "same");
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
