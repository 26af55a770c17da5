/* What `init` and `new` write. */
#ifndef AVROLINT_COMMANDS_INIT_INIT_H
#define AVROLINT_COMMANDS_INIT_INIT_H

#include "check/check.h"

/* ---- The folders whose schemas nobody publishes. They are relative to the current one, and in
 * order of their names. */

/* Finds the output folders, built or not, of the projects that hold these files, and takes their
 * files out of the list. One in which git tracks a schema that is no copy of a source is not taken
 * for output. */
bool build_output_remove(struct run *run, file_list *files, string_list *folders,
                         struct error *error);

/* Finds the folders of examples and test data, and returns the documents outside them. */
document_list examples_remove(const struct run *run, const struct snapshot *snapshot,
                              string_list *folders);

/* ---- The schema that a new topic starts with. Results belong to the arena. */

struct event_request {
    const char *space;       /* the namespace, which also names the event */
    string_list event_types; /* the symbols of eventType, apart from UNKNOWN */
    const struct envelope *envelope;
    const struct envelope_usage *usage;
    bool fills_records;   /* some client cannot load a record without fields */
    bool suffixes_fields; /* generated code has its own use for a name such as `result` */
};

/* Reads "ADDED,UPDATED". Fails on a name that is no symbol, or that is too like another. */
bool event_types_parse(struct arena *arena, const char *list, string_list *event_types,
                       struct error *error);

/* The text of the schema's file. */
bool event_template(struct arena *arena, const struct event_request *request, struct bytes *text,
                    struct error *error);

/* ---- A new topic's schema, checked among the repository's others. No file is written. */

struct topic_request {
    const char *topic;
    const char *event_types; /* "ADDED,UPDATED" */
    const char *file;        /* as the user named it; NULL for the usual place */
};

/* It belongs to the run's arena. */
struct new_topic {
    const struct document *document;
    bool path_names_topic; /* else later runs cannot tell the schema's topic */
};

/* Fails unless the schema would pass --strict. */
bool new_topic_make(struct workspace *workspace, struct topic_request request,
                    struct new_topic *made, struct error *error);

/* ---- What `init` learns about a repository. Paths are relative to the folder that it runs in, and
 * all of it belongs to one arena. */

enum topic_fit {
    TOPIC_UNFIT,        /* the topic is unknown, or is not the namespace */
    TOPIC_IS_NAMESPACE, /* nothing names it, but the platform's events have it as their namespace */
    TOPIC_FITS,
    TOPIC_FITS_WITH_UNDERSCORES,
};

struct surveyed_schema {
    const char *path;
    bool is_event;
    bool is_used; /* another file uses one of its types, without an import */
    bool has_envelope;
    bool has_topic;
    enum topic_fit topic_fit;
};

struct survey {
    VECTOR(struct surveyed_schema) schemas; /* in order of their paths, without the excluded */
    string_list import_folders;         /* in which an IDL import is, but would not be looked for */
    string_list build_output, examples; /* folders */
    string_list branches; /* globs of the released ones, the default first; none if it is unknown */
    bool has_history;
    bool needs_namespace_topics, needs_record_subjects;
};

bool survey_make(struct workspace *workspace, struct survey *survey, struct error *error);

/* Whether a run without a configuration fails on conventions that no released event follows. */
bool init_would_help(const struct plan *plan, const struct outcome *outcome);

/* ---- The configuration that fits a surveyed repository. It belongs to the arena. */

/* Paths are as in the survey, and name files or folders. */
struct proposal {
    const struct survey *survey;
    string_list shared;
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

/* ---- git's hooks. */

void write_hook_advice(struct buffer *out, const struct run *run);
bool install_hooks(struct arena *arena, struct error *error);

#endif
