/* Which type of one version continues which of another, and which field. The list of changes, the
 * rules, the search of history and `migrate` all ask here, so they tell one story of an edit. What
 * Java would read in place of what is another question, which compare.h answers. */
#ifndef AVROLINT_COMPARE_CORRESPONDENCE_H
#define AVROLINT_COMPARE_CORRESPONDENCE_H

#include "compare/compare.h"

/* ---- The fields of two records. */

/* Why two fields are taken for one, the weakest reason first. */
enum evidence {
    EVIDENCE_NONE,
    EVIDENCE_RESEMBLANCE, /* they may be unrelated, so no alias must join them */
    EVIDENCE_STRONG,      /* no alias says so, but it is enough to advise one */
    EVIDENCE_ALIAS,       /* either has the other's name as an alias */
    EVIDENCE_NAME,
};

struct field_match {
    const struct field *other; /* in the other version; NULL for none */
    enum evidence evidence;
};

/* Both are indexed by a field's position. No field matches two. */
struct field_matches {
    struct field_match *of_old, *of_new;
};

struct field_matches match_fields(struct arena *arena, const struct type *old_record,
                                  const struct type *new_record);

/* The evidence for two fields that match. */
enum evidence field_evidence(const struct field *old_field, const struct field *new_field);

/* The doc of a field's or a type's JSON; NULL if it has none, or an empty one. */
const char *written_doc(const struct node *json);

/* ---- Two whole versions. Everything belongs to the arena, and borrows the schemas. */

/* Both are resolved. */
struct counterpart {
    const struct type *old_type, *new_type;
};

typedef VECTOR(struct counterpart) counterpart_list;

/* Two versions of one named type. */
struct type_pair {
    const struct type *old_type, *new_type;
    struct field_matches fields; /* of records */
    bool moves_with_parent;      /* it changed namespace as the record around it did */
};

struct correspondence {
    struct root_pairs roots;
    VECTOR(const struct type_pair *) pairs; /* outer types first */
    type_list new_types;                    /* all named ones, paired or not */

    /* What stands at one place in both versions, changed or not. A union's branches follow it. */
    counterpart_list places;

    struct table by_old_name, by_new_name; /* the pairs, by full name */
    struct branch_indexes indexes;
};

struct correspondence *correspondence_of(struct arena *arena, const struct type *old_root,
                                         const struct type *new_root);

/* The same for two files. NULL if there is no old one. */
struct correspondence *correspondence_of_schemas(struct arena *arena,
                                                 const struct schema *old_schema,
                                                 const struct schema *new_schema);

/* That of a comparison's schemas. Few comparisons need it, so it is made on first use. */
struct correspondence *comparison_versions(struct comparison *comparison);

/* The pair that a resolved type of that version is in, or NULL. */
const struct type_pair *pair_of_old(const struct correspondence *versions, const struct type *type);
const struct type_pair *pair_of_new(const struct correspondence *versions, const struct type *type);

/* Whether two resolved types are versions of one named type. */
bool type_continues(const struct correspondence *versions, const struct type *old_type,
                    const struct type *new_type);

/* As pair_branches, but it also knows of the types that were renamed without an alias. */
struct table corresponding_branches(struct correspondence *versions, const struct type *old_type,
                                    const struct type *new_type);

#endif
