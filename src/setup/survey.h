/* What `init` learns about a repository. Paths are relative to the folder that it runs in, and all
 * of it belongs to one arena. */
#ifndef AVROLINT_SETUP_SURVEY_H
#define AVROLINT_SETUP_SURVEY_H

#include "workspace/workspace.h"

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

#endif
