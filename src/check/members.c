#include "check/members.h"

/* The one record that a field's type is, or holds as an option, an item or a value; or NULL. */
static const struct type *sole_record(const struct type *type)
{
    const struct type *found = NULL;
    for (size_t i = 0; i < branch_count(type); i++) {
        const struct type *branch = type_resolve(branch_at(type, i));
        const struct type *record = branch->items ? sole_record(branch->items) : branch;
        if (record && record->kind == TYPE_RECORD && found)
            return NULL;
        if (record && record->kind == TYPE_RECORD)
            found = record;
    }
    return found;
}

/* By its full name or an alias, else as the root, else by its short name in another namespace. */
static const struct type *record_in(const struct schema *other, const struct type *record)
{
    const struct type *found = table_get(&other->by_name, record->name.full);
    for (size_t i = 0; !found && i < record->definition->aliases.count; i++)
        found = table_get(&other->by_name, record->definition->aliases.items[i].full);
    if (!found && record == record->schema->root)
        found = other->root;
    else if (!found && other->named.count > 0) {
        struct arena scratch = {0};
        const char *space = other->named.items[0]->name.space;
        found = table_get(&other->by_name, name_qualify(&scratch, record->name.simple, space).full);
        arena_free(&scratch);
    }
    /* Without a namesake, it is the record that the same field held. */
    const struct field *holder = found || !record->parent ? NULL : field_in(other, record->parent);
    if (holder && sole_record(record->parent->type) == record)
        found = sole_record(holder->type);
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

bool takes_new_name(const struct schema *other, const struct field *field)
{
    const struct field *before = field_in(other, field);
    for (size_t i = 0; before && i < field->aliases.count; i++)
        if (!string_list_has(&before->aliases, field->aliases.items[i]))
            return true;
    return is_added_to(other, field);
}

bool is_altered_from(const struct schema *other, const struct field *field)
{
    const struct field *before = field_in(other, field);
    return before ? field_digest(before) != field_digest(field)
                  : is_added_to(other, field) || field->record->schema->is_type_set;
}
