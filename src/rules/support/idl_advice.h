/* Rules give their advice in JSON. For a finding in an IDL file, this says the same in IDL. */
#ifndef AVROLINT_RULES_SUPPORT_IDL_ADVICE_H
#define AVROLINT_RULES_SUPPORT_IDL_ADVICE_H

#include "finding/finding.h"
#include "schema/schema.h"

/* Rewrites the pieces of JSON schemas in the help and the notes of a finding at that span, and
 * makes the fix one for the IDL's own text. A fix that IDL cannot express is dropped. */
void finding_into_idl(struct arena *arena, struct finding *finding, const struct schema *schema,
                      struct span span);

#endif
