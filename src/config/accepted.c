#include "config/accepted.h"

#include "base/path.h"
#include "base/text.h"
#include "source/json_out.h"

enum {
    FORMAT_VERSION = 1
};

static const char *key_of(struct arena *arena, const char *fingerprint, const char *against)
{
    return arena_printf(arena, "%s %s", fingerprint, against ? against : "");
}

static void add(struct accepted *accepted, struct acceptance entry)
{
    if (table_add(accepted->arena, &accepted->keys,
                  key_of(accepted->arena, entry.fingerprint, entry.against)))
        PUSH(accepted->arena, &accepted->entries, entry);
}

static bool parse_entry(struct accepted *accepted, const struct source *source,
                        const struct node *json, struct error *error)
{
    static const char *const keys[] = {"fingerprint", "rule",    "file", "path",
                                       "reason",      "against", NULL};
    for (const char *const *key = keys; key[1]; key++)
        if (!node_get_string(json, *key))
            return FAIL_AT(source, json->span, error, "this entry lacks the string \"%s\"", *key);

    /* A key that we would not write back would be lost on the next --accept. */
    FOR_EACH_MEMBER (member, json)
        if (!text_is_among(member->key->text, keys) || member->kind != NODE_STRING)
            return FAIL_AT(source, member->key->span, error, "%s is unknown, or not a string",
                           node_preview(source->arena, member->key));
    add(accepted,
        (struct acceptance){node_get_string(json, "fingerprint"), node_get_string(json, "rule"),
                            node_get_string(json, "file"), node_get_string(json, "path"),
                            node_get_string(json, "reason"), node_get_string(json, "against")});
    return true;
}

bool accepted_parse(struct accepted *accepted, const struct source *source, struct error *error)
{
    if (source->problems.count > 0)
        return source_fail_with(source, source->problems.items[0], error);

    int32_t version = 0;
    const struct node *entries = node_get(source->root, "accepted");
    if (node_int(node_get(source->root, "version"), &version) && version > FORMAT_VERSION) {
        error_set(error, "%s has format version %d, and this avrolint reads version %d",
                  source->name, (int)version, FORMAT_VERSION);
        return FAIL_HELP(error, "upgrade avrolint");
    }
    if (version != FORMAT_VERSION || !node_is(entries, NODE_ARRAY))
        return FAIL_AT(source, source->root->span, error,
                       "expected {\"version\": 1, \"accepted\": [...]}");
    FOR_EACH_CHILD (json, entries)
        if (!parse_entry(accepted, source, json, error))
            return false;
    return true;
}

static const char *against_of(struct arena *arena, const struct finding *finding)
{
    return finding->old_digest ? fingerprint_text(arena, finding->old_digest) : NULL;
}

bool accepted_covers(const struct accepted *accepted, const struct finding *finding)
{
    struct arena *arena = accepted->arena;
    return accepted->entries.count > 0 &&
           table_get(&accepted->keys, key_of(arena, fingerprint_text(arena, finding->fingerprint),
                                             against_of(arena, finding)));
}

void accepted_add(struct accepted *accepted, const struct finding *finding, const char *root,
                  const char *reason)
{
    struct arena *arena = accepted->arena;
    add(accepted,
        (struct acceptance){fingerprint_text(arena, finding->fingerprint), finding->rule_id,
                            path_relative(arena, root, finding->place.path), finding->path, reason,
                            against_of(arena, finding)});
}

static int compare_entries(const void *left, const void *right)
{
    const struct acceptance *one = left;
    const struct acceptance *other = right;
    const char *const pairs[][2] = {
        {one->file, other->file},
        {one->path, other->path},
        {one->rule, other->rule},
        {one->fingerprint, other->fingerprint},
        {one->against ? one->against : "", other->against ? other->against : ""},
    };
    int order = 0;
    for (size_t i = 0; order == 0 && i < COUNT_OF(pairs); i++)
        order = strcmp(pairs[i][0], pairs[i][1]);
    return order;
}

struct bytes accepted_format(struct accepted *accepted)
{
    SORT(&accepted->entries, compare_entries);
    json_t *entries = json_array();
    for (size_t i = 0; i < accepted->entries.count; i++) {
        const struct acceptance *entry = &accepted->entries.items[i];
        json_array_append_new(
            entries, json_pack("{so so so so so* so}", "fingerprint", json_text(entry->fingerprint),
                               "rule", json_text(entry->rule), "file", json_text(entry->file),
                               "path", json_text(entry->path), "against", json_text(entry->against),
                               "reason", json_text(entry->reason)));
    }
    struct buffer text = {.arena = accepted->arena};
    json_emit(&text, json_pack("{si so}", "version", FORMAT_VERSION, "accepted", entries),
              JSON_INDENT(2));
    buffer_putc(&text, '\n');
    return buffer_bytes(&text);
}
