/* Rules give their advice in JSON. For a finding in an IDL file, this says the same in IDL. */
#ifndef AVROLINT_RULES_SUPPORT_IDL_ADVICE_H
#define AVROLINT_RULES_SUPPORT_IDL_ADVICE_H

#include "finding/finding.h"
#include "schema/schema.h"

/* The text with its pieces of JSON schemas rewritten. It speaks of what is at that span of a
 * source that has a JSON form. The result is the text itself or the arena's. */
const char *advice_in_idl(struct arena *arena, const struct schema *schema, struct span span,
                          const char *text);

/* Does that to the help and the notes, and makes the fix one for the IDL's own text. A fix that
 * IDL cannot express is dropped. */
void finding_into_idl(struct arena *arena, struct finding *finding, const struct schema *schema,
                      struct span span);

#endif
