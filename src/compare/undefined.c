/* Types that nothing defines match anything in a comparison, so that one mistake gives one finding.
 * Where such names are no mistake, because a build supplies the types, they are compared here. */
#include "compare/correspondence.h"

static bool has_undefined(const struct type *type, const struct table *names)
{
    FOR_EACH (const struct type *branch, BRANCHES_OF(type))
        if (branch->items ? has_undefined(branch->items, names)
                          : type_is(branch, TYPE_REFERENCE) && table_get(names, branch->name.full))
            return true;
    return false;
}

/* Java's checker compares short names, too. */
static bool reads(const struct type *reader, const struct type *writer)
{
    for (size_t i = 0; i < branch_count(writer); i++) {
        const struct type *written = type_resolve(branch_at(writer, i));
        bool is_read = false;
        for (size_t j = 0; !is_read && j < branch_count(reader); j++) {
            const struct type *branch = type_resolve(branch_at(reader, j));
            if (branch->kind == TYPE_REFERENCE || written->kind == TYPE_REFERENCE)
                is_read = text_equal(branch->name.simple, written->name.simple);
            else if (branch->kind == written->kind)
                is_read = !branch->items || reads(branch->items, written->items);
            else
                is_read = is_promotion(branch->kind, written->kind);
        }
        if (!is_read)
            return false;
    }
    return true;
}

static void compare_place(struct comparison *comparison, const struct table *names,
                          struct change change)
{
    if (!has_undefined(change.old_type, names) && !has_undefined(change.new_type, names))
        return;
    change.kind = CHANGE_TYPE;
    change.directions = (reads(change.new_type, change.old_type) ? 0 : BREAKS_BACKWARD) |
                        (reads(change.old_type, change.new_type) ? 0 : BREAKS_FORWARD);
    if (change.directions)
        PUSH(comparison->arena, &comparison->changes,
             NEW_COPY(comparison->arena, struct change, &change));
}

void compare_undefined_names(struct comparison *comparison, struct table names)
{
    if (names.count == 0)
        return;
    const struct correspondence *versions = comparison_versions(comparison);
    for (size_t i = 0; i < versions->roots.olds.count; i++)
        compare_place(comparison, &names,
                      (struct change){.old_type = versions->roots.olds.items[i],
                                      .new_type = versions->roots.news.items[i]});
    FOR_EACH (const struct type_pair *pair, versions->pairs)
        FOR_EACH (const struct field *field, pair->new_type->definition->fields) {
            struct field_match match = pair->fields.of_new[field->position];
            if (match.evidence >= EVIDENCE_ALIAS)
                compare_place(comparison, &names,
                              (struct change){.old_type = match.other->type,
                                              .new_type = field->type,
                                              .old_field = match.other,
                                              .new_field = field});
        }
}
