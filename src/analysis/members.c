#include "analysis/members.h"

#include "base/text.h"
#include "schema/equal.h"

/* By its full name or an alias, else as the root, else by its short name in another namespace. */
static const struct type *record_in(const struct schema *other, const struct type *record)
{
    const struct type *found = table_get(&other->by_name, record->name.full);
    for (size_t i = 0; !found && i < record->definition->aliases.count; i++)
        found = table_get(&other->by_name, record->definition->aliases.items[i].full);
    if (!found && record == record->schema->root)
        found = other->root;
    else if (!found && other->root->definition) {
        struct arena scratch = {0};
        found =
            table_get(&other->by_name,
                      name_qualify(&scratch, record->name.simple, other->root->name.space).full);
        arena_free(&scratch);
    }
    return found && found->kind == TYPE_RECORD ? found : NULL;
}

const struct field *field_in(const struct schema *other, const struct field *field)
{
    const struct type *record = other ? record_in(other, field->record) : NULL;
    return record ? record_field(record, field->name) : NULL;
}

const struct field *field_aliased_in(const struct schema *other, const struct field *field)
{
    const struct type *record = other ? record_in(other, field->record) : NULL;
    const struct field *found = NULL;
    for (size_t i = 0; record && !found && i < field->aliases.count; i++)
        found = record_field(record, field->aliases.items[i]);
    return found;
}

bool is_added_to(const struct schema *other, const struct field *field)
{
    return !other || (record_in(other, field->record) && !field_in(other, field));
}

bool is_altered_from(const struct schema *other, const struct field *field)
{
    const struct field *before = field_in(other, field);
    return before ? field_digest(before) != field_digest(field) : is_added_to(other, field);
}
