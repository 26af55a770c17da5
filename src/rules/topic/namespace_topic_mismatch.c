#include "rules/support/support.h"

/* In a protocol and in IDL, the types that name no namespace share the file's. */
static bool has_file_namespace(const struct type *type)
{
    return type->schema->source->language != LANGUAGE_JSON && !type->parent &&
           !node_get(type->json, "namespace") && !strchr(type->definition->name_json->text, '.');
}

static bool moves_with(const struct type *event, const struct type *type)
{
    while (type != event && type->parent &&
           type->definition->space_json == type->parent->record->definition->space_json)
        type = type->parent->record;
    return type == event ||
           (type->schema == event->schema && has_file_namespace(event) && has_file_namespace(type));
}

/* A name must still mean the same type after the namespace changes, whether it is the type or the
 * record that uses it that moves. */
static void follow_move(const struct editor *editor, const struct type *event, const char *space,
                        const struct type *reference)
{
    const struct type *target = reference->target;
    if (!target || !reference->parent)
        return;
    const struct node *word = reference_word(reference);
    const struct type *record = reference->parent->record;
    const char *target_space = moves_with(event, target) ? space : target->name.space;
    const char *scope = moves_with(event, record) ? space : record->name.space;
    struct name meant = name_qualify(editor->arena, target->name.simple, target_space);
    if (*meant.space &&
        !text_equal(name_qualify(editor->arena, word->text, scope).full, meant.full))
        edit_replace(editor, word->span, json_quote(editor->arena, meant.full));
}

/* Moves an event, and the types that inherit its namespace, to another namespace. */
static void fix_namespace(struct reporter *reporter, const struct type *event, const char *space)
{
    struct arena *arena = reporter->scratch;
    const struct editor *editor = start_fix(reporter, event->schema->source);
    const struct node *owner = has_file_namespace(event) ? editor->source->root : event->json;
    const struct node *name = node_get(owner, owner == event->json ? "name" : "protocol");
    const struct node *attribute = node_get(owner, "namespace");
    const char *dot = node_string(name) ? strrchr(name->text, '.') : NULL;
    if (dot)
        edit_replace(editor, name->span,
                     json_quote(arena, name_qualify(arena, dot + 1, space).full));
    else if (attribute)
        edit_replace(editor, attribute->span, json_quote(arena, space));
    else
        edit_add_child(editor, owner, name, "namespace", json_quote(arena, space));

    FOR_EACH (struct type *reference, event->schema->references)
        follow_move(editor, event, space, reference);
}

static const char *as_namespace(struct reporter *reporter, const char *topic)
{
    bool is_allowed = reporter->policy->config->hyphen_as_underscore;
    return is_allowed ? text_replace(reporter->scratch, topic, "-", "_") : topic;
}

/* The pattern under which the topic would be one tenant's copy of this namespace, or NULL. */
static const char *tenant_pattern(struct reporter *reporter, const struct event *event)
{
    const char *space = event->type->name.space;
    size_t length = strlen(space);
    if (length == 0 || length + 1 >= strlen(event->topic) || event->is_multitenant)
        return NULL;
    size_t extra = strlen(event->topic) - length - 1;
    if (text_starts_with(event->topic, space) && is_one_of(event->topic[length], "._-") &&
        !strchr(event->topic + length + 1, '.'))
        return phrase(reporter, "{base}%c{tenant}", event->topic[length]);
    if (text_ends_with(event->topic, space) && is_one_of(event->topic[extra], "._-") &&
        !memchr(event->topic, '.', extra))
        return phrase(reporter, "{tenant}%c{base}", event->topic[extra]);
    return NULL;
}

static void suggest(struct reporter *reporter, const struct event *event)
{
    const char *wanted = as_namespace(reporter, event->bases.items[0]);
    const char *flaw = namespace_flaw(reporter->scratch, wanted);
    const char *pattern = tenant_pattern(reporter, event);
    if (pattern) {
        set_help(reporter,
                 "if this topic is one tenant's, say so with --multitenant '%s', or list that "
                 "pattern and the tenant under \"topics\" in .avrolint.json%s",
                 pattern,
                 flaw ? "" : phrase(reporter, "; else write \"namespace\": \"%s\"", wanted));
    } else if (strchr(wanted, '-')) {
        const char *space = text_replace(reporter->scratch, wanted, "-", "_");
        bool is_written = text_equal(space, event->type->name.space);
        set_help(reporter,
                 "a namespace cannot hold a hyphen: %sset \"topics\": {\"hyphenAsUnderscore\": "
                 "true} in .avrolint.json",
                 is_written ? "" : phrase(reporter, "write \"%s\", and ", space));
    } else if (flaw) {
        set_help(reporter, "rename the topic: a namespace %s", flaw);
    } else {
        if (strchr(event->type->definition->name_json->text, '.'))
            set_help(reporter, "a dotted name overrides \"namespace\": write \"name\": \"%s.%s\"",
                     wanted, short_name(reporter, event->type));
        else
            set_help(reporter, "write \"namespace\": \"%s\"", wanted);
        if (event->is_new && event->bases.count == 1)
            fix_namespace(reporter, event->type, wanted);
    }
}

static void check(struct reporter *reporter, const struct event *event)
{
    if (!event->topic || !event->type->definition || !*event->type->name.simple)
        return;
    const char *space = event->type->name.space;
    FOR_EACH (const char *base, event->bases)
        if (text_equal(space, as_namespace(reporter, base)))
            return;

    struct focus focus = about_namespace(reporter, event->type);
    focus.detail = from_to(reporter, space, event->topic);
    const char *wanted =
        phrase(reporter, "%s `%s`", event->is_multitenant ? "the topic's base name" : "the topic",
               event->bases.items[0]);
    if (*space)
        report(reporter, focus, "the namespace `%s` is not %s", clip(reporter, space), wanted);
    else
        report(reporter, focus, "there is no namespace, and it must be %s", wanted);
    add_note(reporter, "the topic `%s` comes from %s", event->topic, event->topic_named_by);
    add_note(reporter, "the catalogue leaves out a schema whose namespace is not its topic");
    suggest(reporter, event);
}

const struct rule rule_namespace_topic_mismatch = {
    .id = "namespace-topic-mismatch",
    .group = GROUP_TOPIC,
    .severity = SEVERITY_ERROR,
    .summary = "An event's namespace must be its topic's name.",
    .explanation = "The catalogue lists only such schemas, so any other silently goes missing from "
                   "it. For a multitenant topic, the namespace is the base name that the tenants' "
                   "topics share. How a tenant is spelled is configured, and never guessed.",
    .example = "avrolint lint cuenta.avsc --topic acua.event.cuenta\n"
               "  \"namespace\": \"com.acua.cuentas\"",
    .remedy = "Set the namespace to the topic, which --fix does in a schema with no old version. "
              "For a tenant's topic, use --multitenant or \"topics.multitenant\".",
    .on_event = check,
};
