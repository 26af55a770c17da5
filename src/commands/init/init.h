/* What `init` and `new` write. */
#ifndef AVROLINT_COMMANDS_INIT_INIT_H
#define AVROLINT_COMMANDS_INIT_INIT_H

#include "commands/commands.h"

/* ---- The schema that a new topic starts with. Results belong to the arena. */

struct event_request {
    const char *space;       /* the namespace, which also names the event */
    string_list event_types; /* the symbols of eventType, apart from UNKNOWN */
    const struct envelope_usage *usage;
    bool fills_records;   /* some client cannot load a record without fields */
    bool suffixes_fields; /* generated code has its own use for a name such as `result` */
};

/* Reads "ADDED,UPDATED". Fails on a name that is no symbol, or that is too like another. */
bool event_types_parse(struct arena *arena, const char *list, string_list *event_types,
                       struct error *error);

/* NULL on failure. */
const struct source *event_template(struct arena *arena, const struct event_request *request,
                                    struct error *error);

/* ---- The configuration that fits a repository. Paths are relative to the folder that `init` runs
 * in, and all of it belongs to the run's arena. */

struct proposal {
    size_t schemas;                           /* without the excluded */
    size_t events, with_envelope, with_topic; /* how many of those */
    string_list build_output, examples;       /* folders */
    string_list shared;                       /* files or folders */
    string_list import_folders;  /* in which an IDL import is, but would not be looked for */
    string_list foreign_folders; /* whose events follow neither convention, where others do */
    string_list branches; /* globs of the released ones, the default first; none if it is unknown */
    bool has_history;
    bool needs_namespace_topics, needs_record_subjects, needs_underscores;
};

bool proposal_make(struct workspace *workspace, struct proposal *proposal);

/* Whether to check a convention that so many events follow. A repository without events keeps the
 * defaults, for the topics that it is about to get. */
static inline bool proposal_checks(const struct proposal *proposal, size_t followers)
{
    return followers > 0 || proposal->events == 0;
}

/* The text of .avrolint.json, with a comment for each choice. */
struct bytes proposal_text(struct arena *arena, const struct proposal *proposal);

/* Whether a run without a configuration fails on conventions that no released event follows. */
bool init_would_help(const struct plan *plan, const struct outcome *outcome);

/* ---- The folders whose schemas nobody publishes, in order of their names. */

/* Finds the output folders, built or not, of the projects that hold these files, and takes their
 * files out of the list. One in which git tracks a schema that is no copy of a source is not taken
 * for output. */
void build_output_remove(struct run *run, file_list *files, string_list *folders);

/* Finds the folders of examples and test data, and returns the documents outside them. */
document_list examples_remove(struct arena *arena, const struct snapshot *snapshot,
                              string_list *folders);

/* ---- git's hooks. */

void write_hook_advice(struct buffer *out, const struct run *run);
bool install_hooks(struct arena *arena, struct error *error);

#endif
