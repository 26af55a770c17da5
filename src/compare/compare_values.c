/* Adding to the list of differences. Text is built only here, so equal schemas cost none. */
#include "compare/differ.h"

#include "schema/describe.h"

void add_difference(struct differ *differ, struct site site, struct difference difference)
{
    struct arena *arena = differ->arena;
    const struct field *field = site.field;
    const struct type *type = field ? field->record : site.type;
    const char *owner = type->definition ? text_clip(arena, type->name.simple) : "";
    difference.file = type->schema->source->name;
    difference.path = field_path(arena, field ? field : type->parent);
    difference.label = field ? field_label(arena, field) : owner;
    difference.name = field ? arena_printf(arena, "%s.%s", owner, field->name) : owner;
    PUSH(arena, &differ->differences, difference);
}

void compare_values(struct differ *differ, struct site site, const char *what, const char *before,
                    const char *after)
{
    if (text_equal(before, after))
        return;
    struct arena *arena = differ->arena;
    struct difference difference = {.what = what, .before = before, .after = after};
    difference.kind = !before ? DIFFERENCE_ADDED : !after ? DIFFERENCE_REMOVED : DIFFERENCE_CHANGED;
    difference.aspect = arena_printf(arena, "%s %s", text_replace(arena, what, "-", " "),
                                     !before  ? "to"
                                     : !after ? "from"
                                              : "of");
    add_difference(differ, site, difference);
}

static bool lists_equal(const string_list *one, const string_list *other)
{
    for (size_t i = 0; one->count == other->count && i < one->count; i++)
        if (!text_equal(one->items[i], other->items[i]))
            return false;
    return one->count == other->count;
}

static const char *joined(struct arena *arena, const string_list *names)
{
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < names->count; i++)
        buffer_printf(&text, "%s%s", i > 0 ? ", " : "", names->items[i]);
    return buffer_text(&text);
}

void compare_orders(struct differ *differ, struct site site, const char *what,
                    const string_list *before, const string_list *after)
{
    if (!lists_equal(before, after))
        compare_values(differ, site, what, joined(differ->arena, before),
                       joined(differ->arena, after));
}

/* Reports each of `members` that `others` lacks, and returns the rest. */
static string_list report_unmatched(struct differ *differ, struct site site,
                                    enum difference_kind kind, const char *what,
                                    const string_list *members, const string_list *others)
{
    struct table known = table_for(differ->arena, others->count);
    for (size_t i = 0; i < others->count; i++)
        table_add(differ->arena, &known, others->items[i]);
    string_list kept = {0};
    for (size_t i = 0; i < members->count; i++) {
        if (table_get(&known, members->items[i]))
            PUSH(differ->arena, &kept, members->items[i]);
        else if (kind == DIFFERENCE_ADDED)
            compare_values(differ, site, what, NULL, members->items[i]);
        else
            compare_values(differ, site, what, members->items[i], NULL);
    }
    return kept;
}

void compare_members(struct differ *differ, struct site site, const char *what, const char *order,
                     const string_list *before, const string_list *after)
{
    if (lists_equal(before, after))
        return;
    string_list new_order = report_unmatched(differ, site, DIFFERENCE_ADDED, what, after, before);
    string_list old_order = report_unmatched(differ, site, DIFFERENCE_REMOVED, what, before, after);
    if (order)
        compare_orders(differ, site, order, &old_order, &new_order);
}
