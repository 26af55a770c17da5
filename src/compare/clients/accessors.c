/* The changes after which a consumer's code gets at another value, or another class of value. */
#include "compare/clients/clients.h"

static const char STRING_CLASS[] = "avro.java.string";
static const char VALUE_CLASS[] = "java-class";
static const char KEY_CLASS[] = "java-key-class";

struct search {
    struct comparison *comparison;
    client_set listed;
    change_sighting_list found;
    struct change *lost_strings; /* one sighting counts them all */
};

static struct change *sight(struct search *search, enum hazard hazard, struct counterpart types)
{
    struct arena *arena = search->comparison->arena;
    struct change_sighting *sighting = NEW(arena, struct change_sighting);
    *sighting = (struct change_sighting){
        .hazard = hazard,
        .clients = clients_hurt_by(search->listed, hazard),
        .change = {.old_type = types.old_type, .new_type = types.new_type}};
    if (sighting->clients)
        PUSH(arena, &search->found, sighting);
    return &sighting->change;
}

static bool asks_for_string(const struct type *type)
{
    return (type->kind == TYPE_STRING || type->kind == TYPE_MAP) && !type->logical.type &&
           text_equal(node_get_string(type->json, STRING_CLASS), "String");
}

static void compare_string_classes(struct search *search, struct counterpart types)
{
    if (!asks_for_string(types.old_type) || asks_for_string(types.new_type) ||
        types.new_type->logical.type)
        return;
    if (!search->lost_strings)
        search->lost_strings = sight(search, HAZARD_STRING_CLASS, types);
    search->lost_strings->count++;
}

static const struct node *class_attribute(const struct type *type)
{
    if (type->kind != TYPE_STRING && type->kind != TYPE_MAP)
        return NULL;
    return node_get(type->json, type->kind == TYPE_MAP ? KEY_CLASS : VALUE_CLASS);
}

const char *java_parsed_class(const struct type *type)
{
    const char *name = node_string(class_attribute(type));
    return text_equal(name, "java.lang.String") ? NULL : name;
}

/* A class that is not on the class path does no harm, and only the JDK's are sure to be. */
const struct node *spark_refused_class(const struct type *type)
{
    const struct node *name = class_attribute(type);
    bool is_found = node_string(name) && text_starts_with(name->text, "java.");
    return is_found && (java_parsed_class(type) || !asks_for_string(type)) ? name : NULL;
}

static bool names_classes(const struct schema *schema)
{
    return schema_has_attribute(schema, VALUE_CLASS) || schema_has_attribute(schema, KEY_CLASS);
}

static void compare_getters(struct search *search, struct counterpart records)
{
    struct arena *arena = search->comparison->arena;
    const field_list *fields = &records.new_type->definition->fields;
    FOR_EACH (const struct field *field, *fields) {
        const struct field *former = record_field(records.old_type, field->name);
        if (!former || java_twin_count(arena, former) == java_twin_count(arena, field))
            continue;
        struct change *change = sight(search, HAZARD_GETTER_RENAMED, records);
        change->old_field = former;
        change->new_field = field;
    }
}

size_t spark_member(const struct type *type, const struct type *branch)
{
    size_t number = 0;
    for (size_t i = 0; type->branches.items[i] != branch; i++)
        number += type->branches.items[i]->kind != TYPE_NULL;
    return number;
}

/* Spark makes a plain column of one branch, of int with long, and of float with double. */
static bool has_members(const struct type *type)
{
    unsigned kinds = 0;
    size_t count = 0;
    FOR_EACH (const struct type *branch, type->branches) {
        enum type_kind kind = branch->kind;
        kinds |= kind == TYPE_NULL ? 0 : 1U << kind;
        count += kind != TYPE_NULL;
    }
    return count > 1 && kinds != (1U << TYPE_INT | 1U << TYPE_LONG) &&
           kinds != (1U << TYPE_FLOAT | 1U << TYPE_DOUBLE);
}

bool spark_makes_struct(const struct type *type)
{
    const struct type *only = only_non_null_branch(type);
    return only ? type_is(only, TYPE_RECORD) : has_members(type);
}

static void compare_members(struct search *search, struct counterpart unions)
{
    if (!has_members(unions.old_type) || !has_members(unions.new_type))
        return;
    struct table partners =
        pair_branches(&search->comparison->indexes, unions.old_type, unions.new_type);
    const type_list *now = &unions.new_type->branches;
    size_t next = 0;
    FOR_EACH (const struct type *branch, unions.old_type->branches) {
        if (branch->kind == TYPE_NULL)
            continue;
        while (next < now->count && now->items[next]->kind == TYPE_NULL)
            next++;
        const struct type *in_its_place = next < now->count ? now->items[next++] : NULL;
        const struct type *partner = table_get_pair(&partners, branch, NULL);
        if (partner && partner != in_its_place) {
            struct change *change = sight(search, HAZARD_BRANCH_MOVED, unions);
            change->branch = branch;
            change->branch_taken = partner;
            return;
        }
    }
}

static bool has_twins(struct arena *arena, const struct schema *schema)
{
    FOR_EACH (const struct field *field, schema->fields)
        if (java_twin_count(arena, field) > 0)
            return true;
    return false;
}

change_sighting_list accessor_hazards(struct comparison *comparison, client_set listed)
{
    struct search search = {.comparison = comparison, .listed = listed};
    bool minds_members = clients_hurt_by(listed, HAZARD_BRANCH_MOVED);
    bool minds_strings = clients_hurt_by(listed, HAZARD_STRING_CLASS) &&
                         schema_has_attribute(comparison->old_schema, STRING_CLASS);
    bool minds_getters = clients_hurt_by(listed, HAZARD_GETTER_RENAMED) &&
                         (has_twins(comparison->arena, comparison->old_schema) ||
                          has_twins(comparison->arena, comparison->new_schema));
    bool minds_classes =
        clients_hurt_by(listed, HAZARD_PARSED_CLASS) &&
        (names_classes(comparison->old_schema) || names_classes(comparison->new_schema));
    if (!minds_members && !minds_strings && !minds_getters && !minds_classes)
        return search.found;

    counterpart_list all = comparison_versions(comparison)->places;
    FOR_EACH (struct counterpart types, all) {
        if (types.old_type->kind != types.new_type->kind)
            continue;
        if (minds_strings)
            compare_string_classes(&search, types);
        if (minds_classes &&
            !text_equal(java_parsed_class(types.old_type), java_parsed_class(types.new_type)))
            sight(&search, HAZARD_PARSED_CLASS, types);
        if (minds_getters && types.new_type->kind == TYPE_RECORD)
            compare_getters(&search, types);
        if (minds_members)
            compare_members(&search, types);
    }
    return search.found;
}
