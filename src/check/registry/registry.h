/* Comparing with a schema registry. Results belong to the run's arena. */
#ifndef AVROLINT_CHECK_REGISTRY_REGISTRY_H
#define AVROLINT_CHECK_REGISTRY_REGISTRY_H

#include "check/planner.h"
#include "store/registry/registry.h"

/* For `check --against URL`. The plan has its snapshot and its scope. This gives it its jobs, and a
 * remark on the subjects that are new. */
void add_registry_jobs(struct planner *planner);

/* Appends the documents that an address of `lint` stands for, and remarks on what was skipped. */
void add_registry_documents(struct workspace *workspace, const char *address,
                            document_list *documents, string_list *remarks);

typedef VECTOR(struct subscription *) subscription_list;

/* Gives each the latest versions of the subjects that its reader goes by. */
void add_registered_writers(struct registry *registry, subscription_list subscriptions);

/* Each job that has a registry's version among its olds also protects the directions that the
 * version's subject does. With `adds_history`, it gets the subject's earlier versions too, if the
 * level or its own policy is transitive and its schema differs from that version. Other jobs stay
 * as they are, and cost no request. Tells whether the run is still without a failure. */
bool plan_obey_levels(struct workspace *workspace, struct plan *plan, bool adds_history);

/* ---- For the files of this folder: what the registry calls each local schema. */

/* Why a subject is asked for. Unless it is the member's own, it must hold the same type. */
enum basis {
    BASIS_POSSIBLE, /* only a type's name, or a shared type's namespace, suggests it */
    BASIS_LIKELY,   /* the place of a shared type, or the namespace of an event, suggests it */
    BASIS_OWN,
};

struct candidate {
    const char *subject;
    enum basis basis;
    const char *topic, *ending;     /* the two parts of its name; NULL for a type's full name */
    const char *base;               /* its name without a tenant; NULL if there are no tenants */
    struct association association; /* of its topic; zeroed unless that was asked for */
    struct lookup *lookup;
    bool holds; /* it has a version that the member is compared with */
};

typedef VECTOR(struct candidate) candidate_list;

/* A member of the local state, and the subjects that it may be registered under. */
struct local {
    const struct member *member;
    bool is_wanted;            /* it is in the plan's scope, or uses a type that is */
    struct topic_source topic; /* as its path or the configuration spells it */
    candidate_list candidates;
    bool is_superseded; /* a later version in its series has its subjects */
};

typedef VECTOR(struct local) local_list;

/* Gives the locals their candidates, and looks up the latest versions of the wanted ones'. */
void find_subjects(struct registry *registry, local_list locals);

/* A union of names goes by its first branch's. NULL if it has none. */
const char *member_namespace(struct arena *arena, const struct member *member);

/* The name of the subject that the member should have, if nothing was found to compare it with. */
const char *missing_subject(const struct local *local);

/* Fails if something suggests that the registry has more than was found. */
void check_doubts(struct registry *registry, local_list locals);

#endif
