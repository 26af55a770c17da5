/* What `init` and `new` write. */
#ifndef AVROLINT_COMMANDS_INIT_INIT_H
#define AVROLINT_COMMANDS_INIT_INIT_H

#include "store/workspace.h"

/* ---- Recognises the folders that build tools fill, by the project file beside them. */

/* Finds the output folders, built or not, of the projects that hold these files, and takes their
 * files out of the list. Folders are relative to the current one, and in order of their names. One
 * in which git tracks a schema that is no copy of a source is not taken for output. */
bool build_output_remove(struct run *run, file_list *files, string_list *folders,
                         struct error *error);

/* ---- The branch that a repository releases from. */

/* *name is without "origin/", and is NULL outside git or if nothing tells. */
bool default_branch_find(struct run *run, const char **name, struct error *error);

/* ---- Where a new topic's schema goes. */

/* The absolute path that "topics.paths" gives the topic; without that key, TOPIC-value.avsc in
 * `folder`. NULL if the templates' wildcards leave the path open. */
const char *event_path(struct arena *arena, const struct config *config, const char *folder,
                       const char *topic);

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

/* ---- Makes a new topic's schema, and checks it among the repository's others. It writes no file.
 */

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
    TOPIC_UNFIT, /* the topic is unknown, or is not the namespace */
    TOPIC_FITS,
    TOPIC_FITS_WITH_UNDERSCORES,
};

struct surveyed_schema {
    const char *path;
    bool is_event;
    bool is_used;     /* another file uses one of its types, without an import */
    bool is_unusable; /* Avro would reject it */
    bool has_envelope;
    bool has_topic;
    enum topic_fit topic_fit;
};

struct survey {
    VECTOR(struct surveyed_schema) schemas; /* in order of their paths, without build output */
    string_list import_folders; /* in which an IDL import is, but would not be looked for */
    string_list build_output;   /* folders */
    const char *default_branch; /* NULL if nothing tells */
};

bool survey_make(struct workspace *workspace, struct survey *survey, struct error *error);

/* ---- The configuration that fits a surveyed repository. It belongs to the arena. */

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

/* ---- git's hooks. */

void write_hook_advice(struct buffer *out, const struct run *run);
bool install_hooks(struct arena *arena, struct error *error);

#endif
