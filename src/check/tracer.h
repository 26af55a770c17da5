/* What the walk through the baseline's history shares with the search for a schema's forebears. */
#ifndef AVROLINT_CHECK_TRACER_H
#define AVROLINT_CHECK_TRACER_H

#include "check/retired.h"
#include "check/timeline.h"

/* What the file that is being followed is to the job's. */
enum kinship {
    KIN_SELF,    /* an earlier version */
    KIN_SIBLING, /* another number of its series, which is only searched for names */
    KIN_HOST     /* it had one of the job's types */
};

/* One file that a job's schema comes from, at the point of history that has been reached. */
struct lineage {
    struct job *job;
    const char *path; /* NULL once it has ended */
    enum kinship kinship;
    size_t successor; /* among the job's old versions, the one that replaced the next to be found */

    /* The job's type was once written inline. Its earlier versions are then compared through the
     * schema that held it, and this lineage only searches for names. */
    bool is_inline;

    uint64_t digest; /* for a host: the job's types, as it had them at the last step */
    const struct snapshot *closure; /* the documents that it draws on there; NULL without a file */
    const struct commit *last_step;
};

typedef VECTOR(struct lineage *) lineage_list;

struct tracer {
    struct planner *planner;
    bool is_transitive;
    time_t since; /* where the longest window starts */
    struct timeline timeline;
    struct retired retired;
    struct table by_job;   /* for each, its lineages by the paths where they started */
    struct table watchers; /* by path: the lineages that a change there has concerned */
    struct table watched;  /* by watchers and lineage */
    job_list configured;   /* those whose topic "topics.files" gives */

    const struct commit *commit; /* at hand; NULL at the baseline */
    struct table moves, homes;   /* what it moved, and where the types that it moved had been */
    bool knows_moves, knows_homes;
    struct arena scratch; /* lasts for that commit */
    struct table hosts;   /* by file, in `scratch`: the hosts that were parsed for that commit */
};

/* Versions that were replaced before this are left out. */
time_t window_start(const struct job *job);

/* Starts a lineage with that job, path, kinship and successor, unless the job has it already. */
bool follow(struct tracer *tracer, struct lineage start);

/* Starts all the lineages that a job has at the baseline. */
bool follow_job(struct tracer *tracer, struct job *job);

/* Follows what the commit at hand made the lineage's file from. `change` is to that file. */
bool follow_change(struct tracer *tracer, struct lineage *lineage,
                   const struct file_change *change);

/* `first` is the earliest version of the lineage's file, which may come from a retired one. */
bool follow_retired(struct tracer *tracer, struct lineage lineage, const struct document *first);

/* Follows the files that had the jobs' topics in this earlier version of a configuration. */
bool follow_topics(struct tracer *tracer, const struct file *file);

#endif
