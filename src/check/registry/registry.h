/* Comparing with a schema registry. Results belong to the run's arena. */
#ifndef AVROLINT_CHECK_REGISTRY_REGISTRY_H
#define AVROLINT_CHECK_REGISTRY_REGISTRY_H

#include "check/check.h"
#include "store/registry/registry.h"

/* ---- Plans. */

/* For `check --against URL`. The plan has the state's snapshot and its scope. This gives it its
 * jobs, and a remark on the subjects that are new. */
bool add_registry_jobs(struct workspace *workspace, const struct check_request *request,
                       struct state state, struct plan *plan, struct error *error);

/* Appends the documents that an address of `lint` stands for, and remarks on what was skipped. */
bool add_registry_documents(struct workspace *workspace, const char *address,
                            document_list *documents, string_list *remarks, struct error *error);

/* Appends to found[i] the latest versions of the subjects that readers.items[i] goes by. An address
 * of one version has no subjects to ask for. */
bool registry_find_writers(struct workspace *workspace, const char *address, member_list readers,
                           version_list *found, struct error *error);

/* Gives each reader under "transitive" the earlier versions of its writers in a registry. A
 * subject's level is for its producers, and has no say in this. */
bool add_registered_writers(struct workspace *workspace, struct plan *plan, struct error *error);

/* Each job that has a registry's version among its olds also protects the directions that the
 * version's subject does. With `adds_history`, it gets the subject's earlier versions too, if the
 * level or its own policy is transitive and its schema differs from that version. Other jobs stay
 * as they are, and cost no request. */
bool plan_obey_levels(struct workspace *workspace, struct plan *plan, bool adds_history,
                      struct error *error);

/* ---- A registry's versions as documents. */

/* The document of a registry's version, in a snapshot with just the versions that it pins. */
bool registered_version(struct workspace *workspace, const struct document *document,
                        struct version *version, struct error *error);

/* The same for an old version, which is read by the new one's policy. */
bool registered_old(struct workspace *workspace, struct registered *registered,
                    const struct policy *policy, struct version *version, struct error *error);

/* The document without a policy. It is made once for each version. */
const struct document *registered_document(struct workspace *workspace,
                                           struct registered *registered, struct error *error);

/* Appends a document for each version that was read, and a library for each other version that
 * they pin. They can share a snapshot with any others, since each takes types only from its pins.
 * With `is_named_by_subject`, paths and names leave out the registry and the latest versions'
 * numbers, so that they are the same in every environment. */
bool registered_documents(struct workspace *workspace, const struct reading *reading,
                          bool is_named_by_subject, document_list *documents, struct error *error);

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
    const char *topic, *ending; /* the two parts of its name; NULL for a type's full name */
    const char *base;           /* its name without a tenant; NULL if there are no tenants */
    struct association *association;
    struct lookup *lookup;
    bool holds; /* it has a version that the member is compared with */
};

typedef VECTOR(struct candidate) candidate_list;

/* A member of the local state, and the subjects that it may be registered under. */
struct local {
    const struct member *member;
    struct topic_source topic; /* as its path or the configuration spells it */
    candidate_list candidates;
    bool is_superseded; /* a later version in its series has its subjects */
    bool is_wanted;     /* it is in the plan's scope, or uses a type that is */
};

typedef VECTOR(struct local) local_list;

/* One for each member. The registry is asked only about tenants, and about a ".v2" in a path. */
bool name_subjects(struct registry *registry, member_list members, local_list *locals,
                   struct error *error);

/* Replaces the wanted members' candidates by the subjects that are associated with their topics. */
bool follow_associations(struct registry *registry, const local_list *locals, struct error *error);

/* A union of names goes by its first branch's. NULL if it has none. */
const char *member_namespace(struct arena *arena, const struct member *member);

/* The name of the subject that the member should have, if nothing was found to compare it with. */
const char *missing_subject(const struct local *local);

/* Fails if something suggests that the registry has more than was found. */
bool check_doubts(struct registry *registry, const local_list *locals, struct error *error);

#endif
