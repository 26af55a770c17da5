/* Outlines a schema in one pass over its text, without building nodes. It must agree with the
 * parser, which tests and a fuzzer check, so it gives up on whatever takes the parser's judgment:
 * mistakes, repeated keys, names with escapes or accents, and a root that is no object. */
#include "store/document.h"

#include "syntax/json/json.h"

enum {
    DEEPEST_SKIM = 200
};

enum key {
    KEY_TYPE,
    KEY_NAME,
    KEY_NAMESPACE,
    KEY_ALIASES,
    KEY_FIELDS,
    KEY_ITEMS,
    KEY_VALUES,
    KEY_OTHER,
};

/* A type that defines a name or may use one. Its namespace can be written after the types inside
 * it, so names are qualified only at the end. */
struct mention {
    struct mention *next;
    const struct mention *owner; /* the type that it is written in */
    struct bytes words[KEY_NAMESPACE + 1];
    unsigned keys; /* a bit for each that it has */
    enum {
        MENTIONS_NOTHING,
        MENTIONS_USE,
        MENTIONS_DEFINITION
    } kind;
    const char *space;
};

struct skimmer {
    struct arena scratch;
    const char *at, *end;
    unsigned depth;
    struct mention *first, **last;
};

/* Skims one child of a container: a member, from its key on, or an item. */
typedef bool child_skimmer(struct skimmer *skimmer, struct mention *type);

static bool skim_type(struct skimmer *skimmer, struct mention *owner);
static bool skim_value(struct skimmer *skimmer, struct mention *unused);

#define IS_WORD(word, text)                                                                        \
    ((word).length == sizeof(text) - 1 && !memcmp((word).data, text, sizeof(text) - 1))

static bool is_primitive(struct bytes word)
{
    return IS_WORD(word, "string") || IS_WORD(word, "null") || IS_WORD(word, "int") ||
           IS_WORD(word, "long") || IS_WORD(word, "boolean") || IS_WORD(word, "double") ||
           IS_WORD(word, "float") || IS_WORD(word, "bytes");
}

/* A string without escapes. */
static bool take_word(struct skimmer *skimmer, struct bytes *word)
{
    bool has_escapes;
    if (*skimmer->at != '"')
        return false;
    const char *quote = scan_string_until(skimmer->at, skimmer->end, &has_escapes);
    *word = (struct bytes){skimmer->at + 1, (size_t)(quote - skimmer->at) - 1};
    skimmer->at = quote + 1;
    return *quote == '"' && !has_escapes;
}

static bool take_key(struct skimmer *skimmer, enum key *key)
{
    struct bytes word;
    if (!take_word(skimmer, &word) || *(skimmer->at = skip_blanks(skimmer->at)) != ':')
        return false;
    skimmer->at = skip_blanks(skimmer->at + 1);
    *key = IS_WORD(word, "type")        ? KEY_TYPE
           : IS_WORD(word, "name")      ? KEY_NAME
           : IS_WORD(word, "namespace") ? KEY_NAMESPACE
           : IS_WORD(word, "aliases")   ? KEY_ALIASES
           : IS_WORD(word, "fields")    ? KEY_FIELDS
           : IS_WORD(word, "items")     ? KEY_ITEMS
           : IS_WORD(word, "values")    ? KEY_VALUES
                                        : KEY_OTHER;
    return true;
}

static bool skim_container(struct skimmer *skimmer, const char brackets[2],
                           child_skimmer *skim_child, struct mention *type)
{
    if (*skimmer->at != brackets[0] || ++skimmer->depth > DEEPEST_SKIM)
        return false;
    skimmer->at = skip_blanks(skimmer->at + 1);
    for (bool has_child = *skimmer->at != brackets[1]; has_child;) {
        if (!skim_child(skimmer, type))
            return false;
        skimmer->at = skip_blanks(skimmer->at);
        has_child = *skimmer->at == ',';
        if (has_child)
            skimmer->at = skip_blanks(skimmer->at + 1);
    }
    skimmer->depth--;
    return *skimmer->at++ == brackets[1];
}

static bool skim_any_member(struct skimmer *skimmer, struct mention *unused)
{
    enum key key;
    return take_key(skimmer, &key) && skim_value(skimmer, unused);
}

/* A value that holds no types. */
static bool skim_value(struct skimmer *skimmer, struct mention *unused)
{
    const char *start = skimmer->at;
    bool flag;
    if (*start == '"') {
        skimmer->at = scan_string_until(start, skimmer->end, &flag);
        return *skimmer->at++ == '"';
    }
    if (*start == '{' || *start == '[')
        return *start == '{' ? skim_container(skimmer, "{}", skim_any_member, unused)
                             : skim_container(skimmer, "[]", skim_value, unused);
    skimmer->at = scan_word(start);
    struct bytes word = {start, (size_t)(skimmer->at - start)};
    return IS_WORD(word, "null") || IS_WORD(word, "true") || IS_WORD(word, "false") ||
           (word.length > 0 && scan_number(start, &flag) == skimmer->at);
}

static bool note_key(struct mention *object, enum key key)
{
    bool is_first = !(object->keys & 1U << key);
    object->keys |= 1U << key;
    return is_first;
}

/* `field` only notes the field's keys, and leads to its record. */
static bool skim_field_member(struct skimmer *skimmer, struct mention *field)
{
    enum key key;
    if (!take_key(skimmer, &key))
        return false;
    return key == KEY_TYPE ? note_key(field, key) && skim_type(skimmer, field->next)
                           : skim_value(skimmer, NULL);
}

static bool skim_field(struct skimmer *skimmer, struct mention *record)
{
    return skim_container(skimmer, "{}", skim_field_member, &(struct mention){.next = record});
}

static bool skim_type_member(struct skimmer *skimmer, struct mention *type)
{
    enum key key;
    if (!take_key(skimmer, &key))
        return false;
    if (key == KEY_OTHER)
        return skim_value(skimmer, NULL);
    if (!note_key(type, key))
        return false;
    if (key == KEY_ALIASES)
        return skim_value(skimmer, NULL);
    if (key <= KEY_NAMESPACE)
        return take_word(skimmer, &type->words[key]);
    return key == KEY_FIELDS ? skim_container(skimmer, "[]", skim_field, type)
                             : skim_type(skimmer, type);
}

/* False if the object has a key that holds types only for another kind of type. */
static bool classify(struct mention *type)
{
    struct bytes word = type->words[KEY_TYPE];
    bool is_record = IS_WORD(word, "record") || IS_WORD(word, "error");
    unsigned allowed = is_record                ? 1U << KEY_FIELDS
                       : IS_WORD(word, "array") ? 1U << KEY_ITEMS
                       : IS_WORD(word, "map")   ? 1U << KEY_VALUES
                                                : 0;
    if (is_record || IS_WORD(word, "enum") || IS_WORD(word, "fixed"))
        type->kind = MENTIONS_DEFINITION;
    else if (!allowed && !is_primitive(word))
        type->kind = MENTIONS_USE;
    return word.data && (type->keys & ~allowed) < 1U << KEY_FIELDS;
}

static struct mention *add_mention(struct skimmer *skimmer, struct mention mention)
{
    struct mention *added = *skimmer->last = arena_reserve(&skimmer->scratch, sizeof mention);
    *added = mention;
    skimmer->last = &added->next;
    return added;
}

static bool skim_type(struct skimmer *skimmer, struct mention *owner)
{
    struct bytes word;
    if (*skimmer->at == '[')
        return skim_container(skimmer, "[]", skim_type, owner);
    if (*skimmer->at == '{') {
        struct mention *type = add_mention(skimmer, (struct mention){.owner = owner});
        return skim_container(skimmer, "{}", skim_type_member, type) && classify(type);
    }
    if (!take_word(skimmer, &word))
        return false;
    if (!is_primitive(word))
        add_mention(skimmer,
                    (struct mention){.owner = owner, .words = {word}, .kind = MENTIONS_USE});
    return true;
}

/* A copy of an ordinary name, or NULL. */
static const char *plain_name(struct arena *arena, struct bytes word)
{
    for (size_t i = 0; i < word.length; i++)
        if ((unsigned char)word.data[i] >= 0x80)
            return NULL;
    if (word.length == 0 || word.data[0] == '.' || word.data[word.length - 1] == '.')
        return NULL;
    return arena_copy(arena, word.data, word.length);
}

static bool list_definitions(struct skimmer *skimmer, struct arena *arena, struct outline *outline)
{
    struct arena *scratch = &skimmer->scratch;
    for (struct mention *type = skimmer->first; type; type = type->next) {
        type->space = type->owner ? type->owner->space : "";
        if (type->kind != MENTIONS_DEFINITION)
            continue;
        struct bytes space = type->words[KEY_NAMESPACE];
        const char *written = plain_name(scratch, type->words[KEY_NAME]);
        if (space.data)
            type->space = space.length > 0 ? plain_name(scratch, space) : "";
        if (!written || !type->space)
            return false;
        struct name name = name_qualify(scratch, written, type->space);
        type->space = name.space;
        PUSH(arena, &outline->defines, arena_strdup(arena, name.full));
        outline->has_aliases |= (type->keys & 1U << KEY_ALIASES) != 0;
    }
    return true;
}

static bool list_needs(struct skimmer *skimmer, struct arena *arena, struct outline *outline)
{
    struct arena *scratch = &skimmer->scratch;
    struct table defined = {0};
    struct table seen = {0};
    for (const struct mention *type = skimmer->first; type; type = type->next) {
        if (type->kind != MENTIONS_USE)
            continue;
        if (defined.count == 0)
            defined = table_of(scratch, &outline->defines);
        const char *written = plain_name(scratch, type->words[KEY_TYPE]);
        if (!written)
            return false;
        struct need need = {name_qualify(scratch, written, type->space).full, NULL};
        if (table_get(&defined, need.name))
            continue;
        /* Whether this finds the type in the null namespace depends on where that one ends. */
        if (table_get(&defined, written))
            return false;
        need.fallback = text_equal(need.name, written) ? NULL : written;
        outline_add_need(arena, outline, need, scratch, &seen);
    }
    return true;
}

bool outline_skim(struct arena *arena, struct bytes text, struct outline *outline)
{
    struct skimmer skimmer = {.at = skip_blanks(text.data), .end = text.data + text.length};
    skimmer.last = &skimmer.first;
    *outline = (struct outline){0};
    bool done = *skimmer.at == '{' && skim_type(&skimmer, NULL) &&
                skimmer.at + strspn(skimmer.at, " \t\r\n") == text.data + text.length &&
                list_definitions(&skimmer, arena, outline) && list_needs(&skimmer, arena, outline);
    if (done && skimmer.first->kind == MENTIONS_DEFINITION) {
        struct bytes kind = skimmer.first->words[KEY_TYPE];
        outline->root_name = outline->defines.items[0];
        if (!IS_WORD(kind, "enum") && !IS_WORD(kind, "fixed"))
            outline->roots = (string_list){outline->defines.items, 1, 1};
    }
    arena_free(&skimmer.scratch);
    return done;
}
