#include "random_schema.h"

#include "dice.h"
#include "support.h"

#include "base/base.h"

enum {
    DEEPEST = 3,
    CHOICES_PER_DEVIATION = 14
};

/* A place's choices follow from its path, so that one deviation leaves other places as they were.
 * Types are named after their paths too, which keeps names unique. */
struct place_maker {
    struct buffer *out;
    uint64_t family, version;
    const char *path;
    unsigned depth;
};

static size_t choose(const struct place_maker *maker, const char *question, size_t sides)
{
    uint64_t place = hash_text(hash_text(HASH_START, maker->path), question);
    struct dice family = {hash_number(place, maker->family)};
    struct dice version = {hash_number(family.state, maker->version)};
    return roll(roll(&version, CHOICES_PER_DEVIATION) == 0 ? &version : &family, sides);
}

static struct place_maker below(const struct place_maker *maker, char step)
{
    struct place_maker inner = *maker;
    inner.path = arena_printf(arena, "%s%c", maker->path, step);
    inner.depth++;
    return inner;
}

static void open_definition(const struct place_maker *maker, const char *kind)
{
    static const char *const suffixes[] = {"", "2"};
    buffer_printf(maker->out, "{'type': '%s', 'name': '%s%s', ", kind, maker->path,
                  suffixes[choose(maker, "name", COUNT_OF(suffixes))]);
    if (choose(maker, "namespace", 4) == 0)
        buffer_puts(maker->out, "'namespace': 'other', ");
    if (choose(maker, "alias", 4) == 0)
        buffer_printf(maker->out, "'aliases': ['%s'], ", maker->path);
}

/* The writers of types return a default that fits, or NULL. */
static const char *write_type(const struct place_maker *maker);

static void write_field(const struct place_maker *maker, char letter)
{
    buffer_printf(maker->out, "{'name': '%c%zu', 'type': ", letter, choose(maker, "field", 2));
    const char *value = write_type(maker);
    if (value && choose(maker, "default", 2) == 0)
        buffer_printf(maker->out, ", 'default': %s", value);
    buffer_putc(maker->out, '}');
}

static const char *write_record(const struct place_maker *maker)
{
    open_definition(maker, "record");
    buffer_puts(maker->out, "'fields': [");
    const char *separator = "";
    for (const char *letter = "abcd"; *letter; letter++) {
        struct place_maker field = below(maker, *letter);
        if (choose(&field, "present", 3) == 0)
            continue;
        buffer_puts(maker->out, separator);
        write_field(&field, *letter);
        separator = ", ";
    }
    buffer_puts(maker->out, "]}");
    return NULL;
}

static const char *write_enum(const struct place_maker *maker)
{
    static const char *const extras[] = {"", ", 'B'", ", 'C'", ", 'C', 'B'"};
    open_definition(maker, "enum");
    buffer_printf(maker->out, "'symbols': ['A'%s]%s}",
                  extras[choose(maker, "symbols", COUNT_OF(extras))],
                  choose(maker, "fallback", 2) == 0 ? ", 'default': 'A'" : "");
    return "'A'";
}

static const char *write_fixed(const struct place_maker *maker)
{
    open_definition(maker, "fixed");
    buffer_printf(maker->out, "'size': %zu}", choose(maker, "size", 3));
    return NULL;
}

static const char *write_scalar(const struct place_maker *maker)
{
    static const char *const scalars[][2] = {
        {"'boolean'", "true"},
        {"'int'", "1"},
        {"'long'", "2"},
        {"'double'", "0.5"},
        {"'string'", "'año'"},
        {"'bytes'", "''"},
        {DECIMAL("9", "2"), "'0'"},
        {DECIMAL("9", "4"), NULL},
        {LOGICAL("int", "date"), "0"},
        {LOGICAL("long", "timestamp-millis"), "0"},
    };
    const char *const *scalar = scalars[choose(maker, "scalar", COUNT_OF(scalars))];
    buffer_puts(maker->out, scalar[0]);
    return scalar[1];
}

static const char *write_collection(const struct place_maker *maker)
{
    bool is_array = choose(maker, "collection", 2) == 0;
    buffer_puts(maker->out,
                is_array ? "{'type': 'array', 'items': " : "{'type': 'map', 'values': ");
    struct place_maker items = below(maker, 'i');
    write_type(&items);
    buffer_putc(maker->out, '}');
    return is_array ? "[]" : "{}";
}

static const char *write_branch(const struct place_maker *maker)
{
    static const char *(*const writers[])(const struct place_maker *) = {
        write_scalar, write_scalar, write_enum, write_fixed, write_record, write_collection};
    size_t sides = COUNT_OF(writers) - (maker->depth < DEEPEST ? 0 : 2);
    return writers[choose(maker, "kind", sides)](maker);
}

static const char *write_type(const struct place_maker *maker)
{
    static const char *const partners[] = {"'null'", "'null', 'float'", "'null', 'tree.Root'"};
    size_t partner = choose(maker, "union", COUNT_OF(partners) * 2);
    if (partner >= COUNT_OF(partners))
        return write_branch(maker);
    buffer_printf(maker->out, "[%s, ", partners[partner]);
    write_branch(maker);
    buffer_putc(maker->out, ']');
    return "null";
}

const char *random_schema(uint64_t family, uint64_t version)
{
    struct buffer text = {.arena = arena};
    buffer_puts(&text, "{'type': 'record', 'name': 'tree.Root', 'fields': [{'name': 'x', 'type': ");
    write_record(&(struct place_maker){&text, family, version, "T", 0});
    buffer_puts(&text, "}]}");
    return json(buffer_text(&text));
}

static void write_restyled(struct buffer *out, struct dice *dice, const struct node *node)
{
    static const char *const blanks[] = {"", " ", "\n", "\r\n\t", "/* , */", " // }\n"};
    buffer_puts(out, PICK(dice, blanks));
    if (node->text) {
        bool escapes = node->kind == NODE_STRING && is_letter(*node->text) && roll(dice, 4) == 0;
        if (escapes)
            buffer_printf(out, "\"\\u%04x%s", (unsigned)*node->text, written(node) + 2);
        else
            node_write(out, node);
        return;
    }
    VECTOR(const struct node *) children = {0};
    FOR_EACH_CHILD (child, node)
        PUSH(arena, &children, child);
    size_t turn = node->kind == NODE_OBJECT ? roll(dice, children.count + 1) : 0;
    buffer_putc(out, node->kind == NODE_OBJECT ? '{' : '[');
    for (size_t i = 0; i < children.count; i++) {
        const struct node *child = children.items[(i + turn) % children.count];
        buffer_puts(out, i > 0 ? "," : "");
        if (child->key)
            buffer_printf(out, "%s%s:", PICK(dice, blanks), written(child->key));
        write_restyled(out, dice, child);
    }
    buffer_putc(out, node->kind == NODE_OBJECT ? '}' : ']');
}

const char *reformat(const char *text, uint64_t seed)
{
    struct buffer out = {.arena = arena};
    write_restyled(&out, &(struct dice){seed}, source_of(text)->root);
    return buffer_text(&out);
}
