/* The configuration that fits a surveyed repository. It belongs to the arena. */
#ifndef AVROLINT_SETUP_PROPOSAL_H
#define AVROLINT_SETUP_PROPOSAL_H

#include "base/buffer.h"
#include "setup/survey.h"

/* Paths are as in the survey, and name files or folders. */
struct proposal {
    const char *default_branch;
    string_list build_output, broken_tests; /* to exclude */
    string_list shared, type_paths;
    size_t events, with_envelope, with_topic; /* how many schemas */
    bool needs_underscores;
    string_list foreign_folders; /* whose events follow neither convention, where others do */
};

struct proposal proposal_for(struct arena *arena, const struct survey *survey);

/* Whether to check a convention that so many events follow. A repository without events keeps the
 * defaults, for the topics that it is about to get. */
static inline bool proposal_checks(const struct proposal *proposal, size_t followers)
{
    return followers > 0 || proposal->events == 0;
}

/* The text of .avrolint.json, with a comment for each choice. */
struct bytes proposal_text(struct arena *arena, const struct proposal *proposal);

#endif
