#include "rules/support/support.h"

const char *phrase(struct reporter *reporter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(reporter->scratch, format, arguments);
    va_end(arguments);
    return text;
}

const char *clip(struct reporter *reporter, const char *name)
{
    return text_clip(reporter->scratch, name);
}

const char *label(struct reporter *reporter, const struct field *field)
{
    return field_label(reporter->scratch, field);
}

const char *short_name(struct reporter *reporter, const struct type *type)
{
    return clip(reporter, type_resolve(type)->name.simple);
}

const char *preview(struct reporter *reporter, const struct node *value)
{
    return node_preview(reporter->scratch, value);
}

const char *sketch(struct reporter *reporter, const struct type *type)
{
    return type_sketch(reporter->scratch, type);
}

/* The outermost array or map, within `outer`, that the type is written in. */
static const struct type *collection_around(const struct type *outer, const struct type *type)
{
    FOR_EACH (const struct type *branch, BRANCHES_OF(outer))
        if (branch->items && branch->json->span.start < type->json->span.start &&
            type->json->span.end < branch->json->span.end)
            return branch;
    return NULL;
}

const char *use_label(struct reporter *reporter, const struct type *type)
{
    enum {
        MOST_BRANCHES_SEARCHED = 64
    };
    if (!type->parent)
        return "the schema";
    const struct type *outer = type->parent->type;
    const struct type *collection = type->json && branch_count(outer) <= MOST_BRANCHES_SEARCHED
                                        ? collection_around(outer, type)
                                        : NULL;
    const char *part = collection && collection->kind == TYPE_ARRAY ? "an item of " : "a value of ";
    return phrase(reporter, "%s`%s`", collection ? part : "", label(reporter, type->parent));
}

const char *describe(struct reporter *reporter, const struct type *type)
{
    return type_describe(reporter->scratch, type);
}

const char *with_article(struct reporter *reporter, const struct type *type)
{
    const char *words = describe(reporter, type);
    if (type_is(type, TYPE_UNION) || type_is(type, TYPE_NULL) || type_is(type, TYPE_BYTES))
        return words;
    return phrase(reporter, "%s %s", is_one_of(*words, "aeiou") ? "an" : "a", words);
}

const char *who_reads(unsigned directions)
{
    return directions == BREAKS_BACKWARD  ? "consumers that upgrade"
           : directions == BREAKS_FORWARD ? "consumers that have not upgraded"
                                          : "consumers of either version";
}

const char *from_to(struct reporter *reporter, const char *before, const char *after)
{
    return phrase(reporter, "%s %s", before, after);
}

const char *symbols_detail(struct reporter *reporter, const string_list *symbols)
{
    uint64_t sum = 0; /* The order of the symbols must not matter. */
    FOR_EACH (const char *symbol, *symbols)
        sum += hash_text(HASH_START, symbol);
    return fingerprint_text(reporter->scratch, sum);
}

const struct node *json_value_of(struct arena *arena, const char *text)
{
    const struct source *source = source_parse(arena, "", "", bytes_of(text), &(struct error){0});
    return source && !source->is_invalid ? source->root : NULL;
}

const char *client_titles(struct reporter *reporter, client_set clients, enum hazard hazard)
{
    struct buffer titles = {.arena = reporter->scratch};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++) {
        if (!client_is_in(clients, id))
            continue;
        bool is_last = clients >> id == 1;
        if (titles.length > 0)
            buffer_puts(&titles, is_last ? " and " : ", ");
        buffer_puts(&titles, client_title(id, hazard));
    }
    return buffer_text(&titles);
}

void set_clients(struct reporter *reporter, client_set clients)
{
    for (enum client_id id = 0; id < CLIENT_COUNT; id++)
        if (client_is_in(clients, id))
            PUSH(reporter->arena, &reporter->latest->clients, client_at(id)->name);
}
