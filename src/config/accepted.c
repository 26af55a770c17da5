#include "config/config.h"

#include "os/path.h"

enum {
    FORMAT_VERSION = 2
};

const char EMPTY_ACCEPTED[] = "{\n  \"version\": 2,\n  \"accepted\": []\n}\n";

/* In the order in which they are written. */
static const struct key {
    const char *name;
    size_t offset;
    bool is_required;
} keys[] = {
    {"fingerprint", offsetof(struct acceptance, fingerprint), true},
    {"rule", offsetof(struct acceptance, rule), true},
    {"file", offsetof(struct acceptance, file), true},
    {"path", offsetof(struct acceptance, path), true},
    {"against", offsetof(struct acceptance, against), false},
    {"change", offsetof(struct acceptance, change), false},
    {"users", offsetof(struct acceptance, users), false},
    {"reason", offsetof(struct acceptance, reason), true},
};

static const char **value_of(struct acceptance *entry, const struct key *key)
{
    return (const char **)(void *)((char *)entry + key->offset);
}

static bool parse_entry(struct accepted *accepted, const struct node *json, struct error *error)
{
    const struct source *source = accepted->source;
    struct acceptance entry = {.json = json};
    string_list known = {0};
    for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++) {
        *value_of(&entry, key) = node_get_string(json, key->name);
        if (*value_of(&entry, key))
            PUSH(source->arena, &known, key->name);
        else if (key->is_required)
            return FAIL_AT(source, json->span, error, "this entry lacks the string \"%s\"",
                           key->name);
    }
    /* A misspelled key would restrict nothing, and the entry would excuse more than was meant. */
    FOR_EACH_MEMBER (member, json)
        if (!string_list_has(&known, member->key->text))
            return FAIL_AT(source, member->key->span, error, "%s is unknown, or not a string",
                           node_preview(source->arena, member->key));
    PUSH(source->arena, &accepted->entries, entry);
    TABLE_PUSH(source->arena, &accepted->by_fingerprint, entry.fingerprint, acceptance_list, entry);
    return true;
}

bool accepted_parse(struct accepted *accepted, const struct source *source, struct error *error)
{
    *accepted =
        (struct accepted){.source = source, .folder = path_folder(source->arena, source->path)};
    if (!settings_check_syntax(source, error))
        return false;

    int32_t version = 0;
    const struct node *entries = node_get(source->root, "accepted");
    if (node_int(node_get(source->root, "version"), &version) && version > FORMAT_VERSION) {
        error_set(error, "%s has format version %d, and this avrolint reads up to version %d",
                  source->name, (int)version, FORMAT_VERSION);
        return FAIL_HELP(error, "upgrade avrolint");
    }
    if (version < 1 || !node_is(entries, NODE_ARRAY))
        return FAIL_AT(source, source->root->span, error,
                       "expected {\"version\": %d, \"accepted\": [...]}", FORMAT_VERSION);
    FOR_EACH_CHILD (json, entries)
        if (!parse_entry(accepted, json, error))
            return false;
    return true;
}

/* The reason is left out, so that two entries for one finding are equal. */
static int compare_entries(const void *left, const void *right)
{
    const struct acceptance *one = left;
    const struct acceptance *other = right;
    const char *const pairs[][2] = {
        {one->file, other->file},       {one->path, other->path},
        {one->rule, other->rule},       {one->fingerprint, other->fingerprint},
        {one->against, other->against}, {one->change, other->change},
        {one->users, other->users},
    };
    int order = 0;
    for (size_t i = 0; order == 0 && i < COUNT_OF(pairs); i++)
        order = strcmp(pairs[i][0] ? pairs[i][0] : "", pairs[i][1] ? pairs[i][1] : "");
    return order;
}

static bool has_entry(const struct accepted *accepted, const struct acceptance *entry)
{
    const acceptance_list *entries = table_get(&accepted->by_fingerprint, entry->fingerprint);
    for (size_t i = 0; entries && i < entries->count; i++)
        if (compare_entries(&entries->items[i], entry) == 0)
            return true;
    return false;
}

bool acceptance_is_released(const struct acceptance *entry, const accepted_list *released)
{
    FOR_EACH (const struct accepted *accepted, *released)
        if (has_entry(accepted, entry))
            return true;
    return false;
}

static const char *entry_text(struct arena *arena, struct acceptance entry, const char *newline)
{
    struct buffer text = {.arena = arena};
    for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++)
        if (*value_of(&entry, key))
            buffer_printf(&text, "%s%s      \"%s\": %s", key == keys ? "{" : ",", newline,
                          key->name, json_quote(arena, utf8_repair(arena, *value_of(&entry, key))));
    buffer_printf(&text, "%s    }", newline);
    return buffer_text(&text);
}

/* `texts` go in before the entry at that index. */
static void insert_texts(const struct editor *editor, const struct accepted *accepted, size_t index,
                         struct buffer *texts, const char *newline)
{
    const struct node *array = node_get(editor->source->root, "accepted");
    if (texts->length == 0)
        return;
    if (array->first)
        edit_add_child(editor, array, index > 0 ? accepted->entries.items[index - 1].json : NULL,
                       NULL, buffer_text(texts));
    else
        edit_insert(
            editor, array->span.start + 1,
            arena_printf(editor->arena, "%s    %s%s  ", newline, buffer_text(texts), newline));
    texts->length = 0;
}

/* Each addition goes where it belongs in the order, so that two branches seldom conflict. */
static void insert_entries(const struct editor *editor, const struct accepted *accepted,
                           acceptance_list additions)
{
    const char *newline = strstr(editor->source->text.data, "\r\n") ? "\r\n" : "\n";
    const acceptance_list *entries = &accepted->entries;
    struct buffer texts = {.arena = editor->arena};
    size_t index = 0;
    for (size_t i = 0; i < additions.count; i++) {
        const struct acceptance *entry = &additions.items[i];
        if (has_entry(accepted, entry) || (i > 0 && compare_entries(entry - 1, entry) == 0))
            continue;
        while (index < entries->count && compare_entries(&entries->items[index], entry) < 0)
            insert_texts(editor, accepted, index++, &texts, newline);
        if (texts.length > 0)
            buffer_printf(&texts, ",%s    ", newline);
        buffer_puts(&texts, entry_text(editor->arena, *entry, newline));
    }
    insert_texts(editor, accepted, index, &texts, newline);
}

struct bytes accepted_extend(const struct accepted *accepted, acceptance_list additions)
{
    const struct source *source = accepted->source;
    edit_list edits = {0};
    struct editor editor = {source->arena, source, &edits};
    SORT(&additions, compare_entries);
    insert_entries(&editor, accepted, additions);
    edit_replace(&editor, node_get(source->root, "version")->span,
                 arena_printf(source->arena, "%d", FORMAT_VERSION));
    edits_sort(source->arena, &edits);
    return encoding_encode(source->arena, source->encoding,
                           edits_apply(source->arena, source->text, &edits));
}
