#include "commands/migrate/draft.h"

enum {
    LONGEST_VALUE_REPEATED = 16
};

const struct wording move_wordings[MOVE_KIND_COUNT] = {
    [MOVE_ADD_STAND_IN] = {.change = {"Add `$n` ($t, $d) beside `$o`.",
                                      "Add a field of the new type beside each old one: $l."},
                           .action = {"Producers fill `$o` and `$b`; a value that fits only one "
                                      "must wait. Consumers read `$b`, and `$o` where that is $v.",
                                      "Producers fill both fields of each pair. Consumers read the "
                                      "new one, and the old one where that holds its default."},
                           .item = "`$n` ($t, $D)",
                           .topic = "`$p$o` from $T to $t",
                           .wait = WAIT_FOR_OLD_EVENTS},
    [MOVE_ADD_FINAL_NAME] =
        {.change = {"Add `$n` ($t, $d) beside `$o`.",
                    "Add each field under its own name, beside its stand-in: $l."},
         .action = {"Producers fill `$o` and `$b`. Consumers read `$b`, and `$o` where that is $v.",
                    "Producers fill both fields of each pair. Consumers read the one just added, "
                    "and its stand-in where that holds its default."},
         .item = "`$n` ($D)",
         .topic = "Moving `$p$o` to `$b`",
         .wait = WAIT_FOR_OLD_EVENTS,
         .follows_old_events = true},
    [MOVE_ADD_SUCCESSOR] =
        {.change = {"Add `$n` ($t, $d), and keep `$o` for now.",
                    "Add $l, and keep the fields that they replace for now."},
         .action = {"Producers fill `$o` and `$b`. Consumers move to `$b`; if it holds the same "
                    "value, they read `$o` where `$b` is $v.",
                    "Producers fill the old fields and the new. Consumers move to the new ones; "
                    "where one holds its default, the old field may have its value."},
         .stop = {"`$o` may stay", "the old fields may stay"},
         .item = "`$n` ($D) for `$o`",
         .topic = "Replacing `$p$o` with `$b`",
         .wait = WAIT_FOR_OLD_EVENTS},
    [MOVE_ADD_DEFAULTED] =
        {.change = {"Add `$n` ($t) with the $d.", "Add these, each with a default: $l."},
         .action = {"Producers fill `$b`. In older events, consumers find $v there.",
                    "Producers fill the new fields. In older events, consumers find the "
                    "placeholders there."},
         .stop = {"`$b` may keep its default", "the new fields may keep their defaults"},
         .item = "`$n` ($D)",
         .topic = "Adding `$n` without a default",
         .wait = WAIT_FOR_OLD_EVENTS},
    [MOVE_NAME_STAND_IN] = {.change = {"Call the new `$n` `$o`, since the old one has that name.",
                                       "Since old types have their names, call $l."},
                            .item = "the new `$n` `$o`"},
    [MOVE_KEEP_REPLACED] = {.change = {"Give `$n` the $d.", "Give defaults to $l."},
                            .stop = {.one = ""},
                            .item = "`$n` ($D)"},
    [MOVE_KEEP_REMOVED] =
        {.change = {"Keep `$n`, and give it the $d.",
                    "Keep these for now, and give them defaults: $l."},
         .action = {"Consumers stop reading `$b`. Producers still fill it.",
                    "Consumers stop reading the fields that are to go. Producers still fill them."},
         .item = "`$n` ($D)",
         .topic = "Removing `$n`"},
    [MOVE_ANNOUNCE_NAME] =
        {.change = {"Keep the name `$n`, and add the alias `$o`.",
                    "Keep each old name, and add the new one as an alias: $l."},
         .action = {.one = "Consumers upgrade, and can then read either name. Their "
                           "Avro library must apply aliases."},
         .item = "`$n` (alias `$o`)",
         .topic = "Renaming `$n` to `$o`"},
    [MOVE_RENAME_ALIASED] = {.change = {"Rename `$n` to `$o`, with the alias `$b`.",
                                        "Rename $l, each with its old name as an alias."},
                             .action = {"Code moves to the new name as it upgrades.",
                                        "Code moves to the new names as it upgrades."},
                             .stop = {"the alias may stay", "the aliases may stay"},
                             .item = "`$n` to `$o`",
                             .topic = "Renaming `$n` to `$o`",
                             .wait = WAIT_FOR_OLD_EVENTS},
    [MOVE_REMOVE_REPLACED] = {.change = {"Remove `$n`.", "Remove $l."},
                              .action = {"Producers and consumers use only `$o`.",
                                         "Producers and consumers use only the new fields."},
                              .stop = {"the name `$o` will do", "the new fields' names will do"},
                              .topic = "Replacing `$n`",
                              .wait = WAIT_FOR_OLD_EVENTS,
                              .follows_old_events = true},
    [MOVE_ENUM_DEFAULT] = {.change = {"Give enum `$n` the $d, and no new symbol yet.",
                                      "Give these enums a default, and no new symbol yet: $l."},
                           .action = {.one = "An enum's default lets the next release pass. No "
                                             "consumer will fall back on it."},
                           .item = "`$n` ($D)",
                           .topic = "Adding $s to enum `$n`"},
    [MOVE_KEEP_SYMBOLS] =
        {.change = {"Keep $s in enum `$n` for now.", "For now, keep $l."},
         .action =
             {"Once they may send the new symbols, producers stop sending $s.",
              "Once they may send the new symbols, producers stop sending those that are to go."},
         .stop = {"enum `$n` may keep $s", "the old symbols may stay"},
         .item = "$s in `$n`",
         .topic = "Replacing $s in enum `$n`",
         .wait = WAIT_FOR_OLD_EVENTS},
    [MOVE_COVER_REMOVAL] = {.change = {"Give enum `$n` the $d.", "Give defaults to the enums $l."},
                            .stop = {"enum `$n` may keep its default",
                                     "the enums may keep their defaults"},
                            .item = "`$n` ($D)",
                            .topic = "Removing $s from enum `$n`"},
    [MOVE_POSTPONE] = {.change = {"Leave `$n` out, since `$o` has that name as an alias.",
                                  "Leave out $l, since other fields have those names as aliases."},
                       .topic = "Adding `$n`",
                       .wait = WAIT_FOR_OLD_EVENTS},
    [MOVE_WAIT] = {.stop = {.one = ""}},
    [MOVE_ADD] = {.change = {"Add `$n` ($t).", "Add $l."}},
    [MOVE_REMOVE] =
        {.change = {"Remove `$n`.", "Remove $l."},
         .action = {"No consumer may still need `$b`: new events lack it.",
                    "No consumer may still need the removed fields: new events lack them."}},
    [MOVE_REMOVE_STAND_IN] = {.change = {"Remove `$n`.", "Remove $l."},
                              .action = {"Producers and consumers use only `$o`.",
                                         "Producers and consumers use only the fields that stay."},
                              .follows_old_events = true},
    [MOVE_RENAME] = {.change = {"Rename `$n` to `$o`.", "Rename $l."},
                     .action = {"Code moves to the new name as it upgrades.",
                                "Code moves to the new names as it upgrades."},
                     .item = "`$n` to `$o`"},
    [MOVE_ADD_SYMBOLS] =
        {.change = {"Add $s to enum `$n`.", "Add $l."},
         .action = {.one = "Producers send no new symbol until every consumer runs this "
                           "version: an older one would read the enum's default."},
         .item = "$s to `$n`"},
    [MOVE_REMOVE_SYMBOLS] = {.change = {"Remove $s from enum `$n`.", "Remove $l."},
                             .action = {"Release this only when producers have stopped sending $s, "
                                        "and the topic holds no such event.",
                                        "Release this only when producers have stopped sending "
                                        "those symbols, and the topic holds no such event."},
                             .item = "$s from `$n`"},
    [MOVE_ADD_ALIAS] = {.change = {"Give `$n` the alias `$o`.", "Add the aliases $l."},
                        .item = "`$o` of `$n`"},
    [MOVE_DROP_ALIAS] = {.change = {"Drop the alias `$o` of `$n`.", "Drop the aliases $l."},
                         .item = "`$o` of `$n`",
                         .follows_old_events = true},
    [MOVE_DROP_DEFAULT] = {.change = {"Drop the default of `$n`.", "Drop the defaults of $l."},
                           .follows_old_events = true},
    [MOVE_DROP_ENUM_DEFAULT] = {.change = {"Drop the default of enum `$n`.",
                                           "Drop the defaults of the enums $l."}},
};

static const char *meaning_of(struct arena *arena, char letter, const struct move *move)
{
    const char *last_part = move->is_of_type ? move->name : text_after_last(move->name, '.');
    const char *value = move->value ? text_clip(arena, move->value) : "none";
    switch (letter) {
    case 'n':
        return text_clip(arena, move->name);
    case 'b':
        return text_clip(arena, last_part);
    case 'p':
        return text_clip(arena, arena_copy(arena, move->name, (size_t)(last_part - move->name)));
    case 'o':
        return text_clip(arena, move->other);
    case 't':
        return move->type;
    case 'T':
        return move->old_type;
    case 'v':
        return strlen(value) > LONGEST_VALUE_REPEATED ? "the default" : value;
    case 'd':
        return arena_printf(arena, "%sdefault %s", move->is_placeholder ? "placeholder " : "",
                            value);
    case 'D':
        return arena_printf(arena, "%s %s", move->is_placeholder ? "placeholder" : "default",
                            value);
    default:
        return text_enumerate(arena, &move->symbols);
    }
}

const char *fill_form(struct arena *arena, const char *form, const struct move *move,
                      const char *list)
{
    struct buffer text = {.arena = arena};
    for (; *form; form++) {
        if (*form != '$')
            buffer_putc(&text, *form);
        else if (*++form == 'l')
            buffer_puts(&text, list);
        else
            buffer_puts(&text, meaning_of(arena, *form, move));
    }
    return buffer_text(&text);
}
