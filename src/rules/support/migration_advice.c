#include "rules/support/support.h"

const char *fallback_symbol(const struct type *type, const struct type *other_version)
{
    const string_list *symbols = &type->definition->symbols;
    const char *own = node_string(type->definition->enum_default);
    if (own && enum_symbol(type, own))
        return own;
    const char *others = node_string(other_version->definition->enum_default);
    if (others && enum_symbol(type, others))
        return others;
    const char *shared = NULL;
    FOR_EACH (const char *symbol, *symbols) {
        if (!enum_symbol(other_version, symbol))
            continue;
        if (is_placeholder_symbol(symbol))
            return symbol;
        shared = shared ? shared : symbol;
    }
    return shared || symbols->count == 0 ? shared : symbols->items[0];
}

const char *stand_in_name(struct arena *arena, const char *name, unsigned number)
{
    return arena_printf(arena, "%s_v%u", name, number);
}

void suggest_stand_in(struct reporter *reporter, const struct type *new_type, const char *rest)
{
    const struct field *field = new_type->parent;
    if (!field) {
        set_help(reporter, "publish the new schema to a new topic%s", rest);
        return;
    }
    const char *name = NULL;
    for (unsigned number = 2; !name || record_field(field->record, name); number++)
        name = stand_in_name(reporter->scratch, field->name, number);
    set_help(reporter,
             "keep `%s` as it was, add `%s` with the new type and a default, and fill "
             "both%s",
             clip(reporter, field->name), clip(reporter, name), rest);
}

void suggest_alias_first(struct reporter *reporter, const char *old_name, const char *new_name)
{
    set_help(reporter,
             "first release it as `%s` with \"aliases\": [\"%s\"]; swap the two once every "
             "consumer has that version",
             clip(reporter, old_name), clip(reporter, new_name));
}

void suggest_rename(struct reporter *reporter, const struct field *before,
                    const struct field *after)
{
    const char *old_name = clip(reporter, before->name);
    bool is_announced = string_list_has(&before->aliases, after->name);
    enum evidence evidence = field_evidence(before, after);
    if (evidence < EVIDENCE_STRONG || !types_alike(before->type, after->type))
        set_help(reporter,
                 "keep `%s` too, give both a default%s, and fill both; remove `%s` in a later "
                 "release",
                 old_name, evidence == EVIDENCE_ALIAS ? " and no alias" : "", old_name);
    else if (is_announced || !(reporter->mode & BREAKS_FORWARD))
        set_help(reporter, "let it read the old name: \"aliases\": [\"%s\"]", old_name);
    else
        suggest_alias_first(reporter, before->name, after->name);
}
