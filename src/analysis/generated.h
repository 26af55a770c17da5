/* Many builds turn IDL into .avsc files and commit both. The IDL is what people edit, so a finding
 * that both have is reported only there. */
#ifndef AVROLINT_ANALYSIS_GENERATED_H
#define AVROLINT_ANALYSIS_GENERATED_H

#include "finding/finding.h"
#include "workspace/snapshot.h"

/* Whether a JSON document's root is a type that an IDL document defines too. */
bool is_generated_from_idl(const struct snapshot *snapshot, const struct document *document);

/* Drops each finding in a JSON file that says no more than one in an IDL file does. An accepted one
 * is not shown, so it stands only for what is generated from that IDL. `is_accepting` says that
 * this run is about to accept the findings. */
void drop_generated_findings(const struct snapshot *snapshot, finding_list *findings,
                             bool is_accepting);

#endif
