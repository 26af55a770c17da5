/* The advice and the fixes that several rules share. */
#ifndef AVROLINT_RULES_SUPPORT_SUPPORT_H
#define AVROLINT_RULES_SUPPORT_SUPPORT_H

#include "rules/rule.h"

/* How many names are searched for the one that was meant. */
enum {
    MOST_NAMES_SEARCHED = 200
};

/* The value that the text spells, in the arena; NULL if the text is no valid JSON. */
const struct node *json_value_of(struct arena *arena, const char *text);

/* ---- How a finding words a hazard, and names the clients that it concerns. */

/* A row of a rule's table of hazards. The code goes into fingerprints. */
struct wording {
    const char *code, *fault, *help;
};

/* "fastavro 1.12.1 and avsc 5.7.9": the versions that the hazard was seen to hurt. */
const char *client_titles(struct reporter *reporter, client_set clients, enum hazard hazard);

/* Lists them in the latest finding, for reports that programs read. */
void set_clients(struct reporter *reporter, client_set clients);

/* ---- The remedies that the rules about defaults share. Each sets the latest finding's help, and
 * its fix where there is one. */

/* The message is "the default of `FIELD` " and the rest. */
PRINTF_LIKE(3, 4)
void report_default(struct reporter *reporter, const struct default_verdict *verdict,
                    const char *format, ...);

/* Whether the default is "null" where null would do. */
bool is_quoted_null(const struct field *field);

/* Whether every listed client would load the field with that default. No other is recommended. */
bool clients_take_default(struct reporter *reporter, const struct field *field,
                          const struct node *value);

/* The type with "null" as its first branch. */
const char *optional_sketch(struct reporter *reporter, const struct type *type);

void suggest_optional(struct reporter *reporter, const struct field *field);
void suggest_bare_null(struct reporter *reporter, const struct field *field);
void suggest_branch_first(struct reporter *reporter, const struct default_verdict *verdict);
void suggest_symbol(struct reporter *reporter, const struct type *type, const struct node *value);

/* Makes a misspelled or misplaced default the field's own, unless that would be invalid. */
void fix_stray_default(struct reporter *reporter, const struct field *field);

/* ---- What several rules need to know about the field that tells events apart. */

#define EVENT_TYPE_FIELD "eventType"

/* Whether it is a top-level field of that name that holds an enum. */
bool is_event_type(const struct field *field);

/* The enum of a record's field of that name; NULL for any other type, or if there is none. */
const struct type *event_types_of(const struct type *event);

/* UNKNOWN and its like, in English or Spanish. */
bool is_placeholder_symbol(const char *symbol);

/* For a change to an enum's default: the new one, if the enum is eventType's. Else NULL. */
const char *new_event_type_default(const struct change *change);
bool makes_real_event_type_default(const struct change *change);

/* ---- Rules give their advice in JSON. For a finding in an IDL file, this says the same in IDL. */

/* Rewrites the pieces of JSON schemas in the help and the notes of a finding at that span, and
 * makes the fix one for the IDL's own text. A fix that IDL cannot express is dropped. */
void finding_into_idl(struct arena *arena, struct finding *finding, const struct schema *schema,
                      struct span span);

/* ---- The first step of each migration, as a finding's help. The planner makes the same choices
 * with the same functions, so a person who follows the help is on the plan. */

/* The symbol of an enum that best serves as a default: either version's default, UNKNOWN or its
 * like, or else the first that the other version has too. NULL only if it has no symbols. */
const char *fallback_symbol(const struct type *type, const struct type *other_version);

/* The name of a second field beside the first: `saldo_v2` for the number 2. */
const char *stand_in_name(struct arena *arena, const char *name, unsigned number);

/* These set the latest finding's help. */

/* For a type that cannot change in place. `rest` ends the sentence, and may be empty. */
void suggest_stand_in(struct reporter *reporter, const struct type *new_type, const char *rest);

/* For a field that seems to have another name now. */
void suggest_rename(struct reporter *reporter, const struct field *before,
                    const struct field *after);

/* The two releases that rename a field or a type through aliases. */
void suggest_alias_first(struct reporter *reporter, const char *old_name, const char *new_name);

#endif
