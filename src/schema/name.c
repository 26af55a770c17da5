#include "schema/schema.h"

struct name name_qualify(struct arena *arena, const char *written, const char *space)
{
    const char *simple = text_after_last(written, '.');
    if (simple != written)
        space = arena_copy(arena, written, (size_t)(simple - 1 - written));
    if (!*space)
        return (struct name){simple, simple, ""};

    size_t length = strlen(space);
    char *full = arena_reserve(arena, length + 1 + strlen(simple) + 1);
    memcpy(full, space, length + 1);
    full[length] = '.';
    memcpy(full + length + 1, simple, strlen(simple) + 1);
    return (struct name){full, simple, space};
}

static bool fits_in_name(uint32_t character, bool is_first)
{
    if (character < 0x80)
        return is_letter((char)character) || character == '_' ||
               (!is_first && is_digit((char)character));
    return unicode_is_letter(character) || (!is_first && unicode_is_digit(character));
}

static const char *describe_character(struct arena *arena, uint32_t character)
{
    if (character == ' ')
        return "a space";
    if (character > ' ' && character < 0x7F)
        return arena_printf(arena, "`%c`", (char)character);
    return arena_printf(arena, "U+%04X", (unsigned)character);
}

const char *name_flaw(struct arena *arena, struct bytes name)
{
    if (name.length == 0)
        return "cannot be empty";
    for (size_t i = 0; i < name.length; i++) {
        if (is_letter(name.data[i]) || name.data[i] == '_' || (i > 0 && is_digit(name.data[i])))
            continue;
        const char *next = name.data + i;
        uint32_t character = utf8_next(&next);
        if (!fits_in_name(character, i == 0))
            return arena_printf(arena, "cannot %s %s",
                                fits_in_name(character, false) ? "start with" : "hold",
                                describe_character(arena, character));
        i = (size_t)(next - name.data) - 1;
    }
    return NULL;
}

const char *namespace_flaw(struct arena *arena, const char *space)
{
    for (bool has_more = *space; has_more;) {
        size_t length = strcspn(space, ".");
        if (length == 0)
            return "cannot have an empty part";
        const char *flaw = name_flaw(arena, (struct bytes){space, length});
        if (flaw)
            return flaw;
        has_more = space[length] == '.';
        space += length + 1;
    }
    return NULL;
}

const char *name_repair(struct arena *arena, const char *name)
{
    struct buffer repaired = {.arena = arena};
    name += strspn(name, " ");
    while (name[strspn(name, " ")]) {
        uint32_t character = utf8_next(&name);
        bool fits = fits_in_name(character, false);
        if (repaired.length == 0 && fits && !fits_in_name(character, true))
            buffer_putc(&repaired, '_');
        utf8_append(&repaired, fits ? character : '_');
        name += *name == ' ' ? strspn(name, " ") - 1 : 0;
    }
    return repaired.length > 0 ? buffer_text(&repaired) : "unnamed";
}

const char *namespace_repair(struct arena *arena, const char *space)
{
    string_list parts = text_split(arena, space, '.');
    string_list repaired = {0};
    FOR_EACH (const char *part, parts)
        if (*part)
            PUSH(arena, &repaired, name_repair(arena, part));
    return text_join(arena, &repaired, ".");
}
