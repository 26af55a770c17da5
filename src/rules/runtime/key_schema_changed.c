#include "rules/rule.h"

static bool same_attribute(const struct node *one, const struct node *other, const char *key)
{
    return text_equal(node_get_string(one, key), node_get_string(other, key));
}

/* Java's equality leaves out docs, aliases and an enum's default, but a registry stores them. */
static bool same_definition(const struct type *before, const struct type *after)
{
    const struct definition *one = before->definition;
    const struct definition *other = after->definition;
    bool is_same = text_equal(before->name.full, after->name.full) &&
                   definitions_equal(before, after) &&
                   same_attribute(before->json, after->json, "type") &&
                   same_attribute(before->json, after->json, "doc") &&
                   same_attribute(before->json, after->json, "default") &&
                   one->aliases.count == other->aliases.count;
    for (size_t i = 0; is_same && i < other->aliases.count; i++)
        is_same = text_equal(one->aliases.items[i].full, other->aliases.items[i].full);
    for (size_t i = 0; is_same && i < other->fields.count; i++)
        is_same =
            same_attribute(one->fields.items[i]->json, other->fields.items[i]->json, "doc") &&
            string_lists_equal(one->fields.items[i]->aliases, other->fields.items[i]->aliases);
    return is_same;
}

/* The first type of the new version that differs from the old one's, or NULL. */
static const struct type *first_changed(struct arena *arena, const struct type *old_root,
                                        const struct type *new_root)
{
    type_list before = reachable_types(arena, old_root);
    type_list after = reachable_types(arena, new_root);
    for (size_t i = 0; i < before.count && i < after.count; i++)
        if (!same_definition(before.items[i], after.items[i]))
            return after.items[i];
    return schemas_equal(arena, old_root, new_root) ? NULL : new_root;
}

/* A set of types may hold several records that could be the key. One finding speaks for all. */
static void check(struct reporter *reporter, struct comparison *comparison)
{
    const struct root_pairs *roots = &comparison->roots;
    if (!reporter->is_key)
        return;
    size_t count = comparison->new_schema->is_type_set
                       ? unused_records(reporter->scratch, comparison->old_schema).count
                       : 1;
    for (size_t i = 0; i < roots->news.count && (i == 0 || i < count); i++) {
        const struct type *root = roots->news.items[i];
        const struct type *changed = first_changed(reporter->scratch, roots->olds.items[i], root);
        if (!changed)
            continue;
        report(reporter, about_type(reporter, root), "the schema of a topic's key changed");
        if (changed != root)
            add_related(reporter, changed->schema, type_node(changed), "this type differs");
        add_note(reporter, "even a new doc gives it a new id, which is part of each key's bytes");
        add_note(reporter, "so keys move to other partitions: their events lose their order, and "
                           "compaction keeps both old and new");
        set_help(reporter, "keep the key's schema as it is, or move to a new topic");
        return;
    }
}

const struct rule rule_key_schema_changed = {
    .id = "key-schema-changed",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_ERROR,
    .summary = "The schema of a key must never change.",
    .explanation = "Confluent's serializer writes the schema's id at the start of each key, and "
                   "Kafka picks the partition from those bytes. Any change but one of layout gives "
                   "a new id, even if it is compatible. A file or subject whose name ends in -key "
                   "is a key's schema.",
    .example = "- \"doc\": \"The acount\"\n"
               "+ \"doc\": \"The account\"",
    .remedy =
        "Leave the schema alone, or move to a new topic. If producers partition by "
        "something other than the key's bytes and the topic is not compacted, accept the change.",
    .on_comparison = check,
};
