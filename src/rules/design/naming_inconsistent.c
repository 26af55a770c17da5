#include "rules/rule.h"

/* A name, and the type, field or symbol's node that has it. */
struct named {
    const char *name;
    const void *part;
    const struct type *type;   /* itself, or a symbol's enum */
    const struct field *field; /* NULL for a type or a symbol */
};

typedef VECTOR(struct named) named_list;

/* The casing that most names fit. Released names cannot change, so they decide before new ones do,
 * and a tie goes to the usual casing. */
static enum casing prevailing(struct design *design, const named_list *names, enum casing usual)
{
    size_t votes[CASING_COUNT] = {0};
    FOR_EACH_AT (const struct named *name, *names) {
        size_t weight = is_under_review(design, name->part) ? 1 : names->count;
        for (enum casing casing = 0; casing < CASING_COUNT; casing++)
            votes[casing] += casing_fits(name->name, casing) ? weight : 0;
    }
    enum casing best = usual;
    for (enum casing casing = 0; casing < CASING_COUNT; casing++)
        if (votes[casing] > votes[best])
            best = casing;
    return votes[best] > 0 ? best : CASING_COUNT;
}

static struct focus focus_on(struct reporter *reporter, const struct named *named)
{
    if (named->field)
        return about_field(reporter, named->field);
    struct focus focus = about_type(reporter, named->type);
    if (named->part != named->type) {
        focus.at = named->part;
        focus.member = named->name;
    }
    return focus;
}

static void check_names(struct reporter *reporter, struct design *design, const named_list *names,
                        const char *noun, enum casing usual)
{
    enum casing casing = prevailing(design, names, usual);
    for (size_t i = 0; casing != CASING_COUNT && i < names->count; i++) {
        const struct named *named = &names->items[i];
        if (casing_fits(named->name, casing) || !is_under_review(design, named->part))
            continue;
        const char *name = clip(reporter, named->name);
        report(reporter, focus_on(reporter, named),
               "the %s `%s` is not in %s, unlike this schema's other %ss", noun, name,
               casing_name(casing), noun);
        set_help(reporter, "write \"%s\"%s", casing_apply(reporter->scratch, name, casing),
                 design->is_change ? "" : "; once it is released, renaming it is a break");
    }
}

static void check(struct reporter *reporter, struct design *design)
{
    struct arena *arena = reporter->scratch;
    const struct schema *schema = design->schema;
    named_list types = {0};
    named_list symbols = {0};
    named_list fields = {0};
    FOR_EACH (const struct type *type, schema->named) {
        PUSH(arena, &types, (struct named){type->name.simple, type, type, NULL});
        FOR_EACH (const char *symbol, type->definition->symbols)
            PUSH(arena, &symbols, (struct named){symbol, enum_symbol(type, symbol), type, NULL});
    }
    FOR_EACH (const struct field *field, schema->fields)
        if (!is_envelope_field(reporter, field))
            PUSH(arena, &fields, (struct named){field->name, field, NULL, field});
    check_names(reporter, design, &types, "type", CASING_PASCAL);
    check_names(reporter, design, &symbols, "symbol", CASING_UPPER_SNAKE);
    check_names(reporter, design, &fields, "field", CASING_CAMEL);
}

const struct rule rule_naming_inconsistent = {
    .id = "naming-inconsistent",
    .group = GROUP_DESIGN,
    .severity = SEVERITY_WARNING,
    .is_opt_in = true,
    .summary = "A schema should spell its names in one way.",
    .explanation = "Its fields, its types and its symbols are each held to the casing that most of "
                   "them have: camelCase, snake_case, PascalCase or UPPER_SNAKE_CASE. The "
                   "envelope's fields do not count. check and diff report only what the change "
                   "adds, and take the casing from the released names.",
    .example = "{\"name\": \"fechaAlta\", …}, {\"name\": \"fecha_baja\", …}",
    .remedy = "Rename it before it is released.",
    .on_design = check,
};
