/* Fields, matched between two versions of a file by their record and their name. */
#ifndef AVROLINT_CHECK_MEMBERS_H
#define AVROLINT_CHECK_MEMBERS_H

#include "schema/schema.h"

/* The field as another version of its file has it, or NULL. `other` may be NULL too. */
const struct field *field_in(const struct schema *other, const struct field *field);

/* The same for the field that one of its aliases names. */
const struct field *field_aliased_in(const struct schema *other, const struct field *field);

/* Whether the other version lacks the field, but not the record that it is in. Everything is added
 * to no version at all. */
bool is_added_to(const struct schema *other, const struct field *field);

/* Whether it is added, if only with a set's new record, or has another type or default. */
bool is_altered_from(const struct schema *other, const struct field *field);

/* Whether it is added, or gains an alias. Either way it reads what was written under a new name. */
bool takes_new_name(const struct schema *other, const struct field *field);

#endif
