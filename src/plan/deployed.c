#include "plan/deployed.h"

#include "base/path.h"
#include "base/text.h"
#include "plan/claims.h"
#include "plan/levels.h"
#include "plan/registered.h"
#include "workspace/name_index.h"

/* One local schema, and those of its subjects that the registry has. */
struct match {
    const struct claim *claim;
    subject_list subjects;
    bool is_new; /* it has a subject, which the registry lacks */
};

struct matcher {
    struct workspace *workspace;
    struct arena *arena;
    struct registry *registry;
    struct plan *plan;
    VECTOR(struct match) matches;
    string_list not_found, not_avro; /* subjects */
    string_list without_subject;     /* files */
    struct error *error;
};

/* Tells of some things in the summary by their number, and on standard error by their names. */
static void remark(struct run *run, string_list *remarks, const string_list *names,
                   const char *noun, const char *state, const char *consequence)
{
    if (names->count == 0)
        return;
    const char *text =
        arena_printf(run->arena, "%zu %s%s %s", names->count, noun, plural(names->count), state);
    PUSH(run->arena, remarks, text);
    run_notice(run, "%s, %s: %s", text, consequence, text_enumerate(run->arena, names));
}

static bool is_under_any(const string_list *scope, const char *path)
{
    for (size_t i = 0; i < scope->count; i++)
        if (path_below(scope->items[i], path))
            return true;
    return scope->count == 0;
}

/* The documents in the scope, and their users: a shared type is compared only through those. */
static struct table find_wanted(struct arena *arena, const struct plan *plan)
{
    const struct snapshot *snapshot = plan->snapshot;
    struct table wanted = {0};
    document_list pending = {0};
    for (size_t i = 0; i < snapshot->documents.count; i++)
        if (is_under_any(&plan->scope, snapshot->documents.items[i]->path))
            PUSH(arena, &pending, snapshot->documents.items[i]);
    while (pending.count > 0) {
        const struct document *document = pending.items[--pending.count];
        if (!table_add_pair(arena, &wanted, document, NULL))
            continue;
        for (size_t i = 0; plan->scope.count > 0 && i < document->outline.defines.count; i++) {
            const char *name = document->outline.defines.items[i];
            document_list users = snapshot_users(snapshot, name);
            for (size_t j = 0; j < users.count; j++)
                if (nearest_definer(snapshot, users.items[j], name) == document)
                    PUSH(arena, &pending, users.items[j]);
        }
    }
    return wanted;
}

static bool read_latest(struct matcher *matcher, const claim_list *claims)
{
    struct arena *arena = matcher->arena;
    struct table wanted = find_wanted(arena, matcher->plan);
    subject_list all = {0};
    for (size_t i = 0; i < claims->count; i++) {
        struct match match = {.claim = &claims->items[i]};
        if (!table_get_pair(&wanted, match.claim->document, NULL))
            continue;
        for (size_t j = 0; j < match.claim->subjects.count; j++) {
            struct subject *subject = NEW(arena, struct subject);
            subject->name = match.claim->subjects.items[j];
            PUSH(arena, &match.subjects, subject);
            PUSH(arena, &all, subject);
        }
        PUSH(arena, &matcher->matches, match);
    }
    /* With nothing to ask for, a wrong address must still not pass. */
    return all.count == 0
               ? registry_probe(matcher->registry, matcher->error)
               : registry_read_versions(matcher->registry, &all, LATEST_VERSION, matcher->error);
}

static bool has_root(const struct outline *outline, const char *name)
{
    return outline->is_type_set ? name && string_list_has(&outline->defines, name)
                                : text_equal(outline->root_name, name);
}

/* Keeps the subjects that the schema can be compared with, or notes why there is none. */
static bool sift_subjects(struct matcher *matcher, struct match *match)
{
    const struct claim *claim = match->claim;
    subject_list kept = {0};
    bool is_found = false;
    for (size_t i = 0; i < match->subjects.count; i++) {
        struct subject *subject = match->subjects.items[i];
        struct registered *latest = subject->versions.count ? subject->versions.items[0] : NULL;
        if (!latest)
            continue;
        is_found = true;
        if (latest->format) {
            PUSH(matcher->arena, &matcher->not_avro, subject->name);
            continue;
        }
        const struct document *old =
            registered_document(matcher->workspace, latest, matcher->error);
        if (!old)
            return false;
        if (!claim->is_guess || has_root(&claim->document->outline, old->outline.root_name))
            PUSH(matcher->arena, &kept, subject);
    }
    match->subjects = kept;
    if (kept.count > 0 || claim->is_optional)
        return true;
    match->is_new = !is_found && !claim->is_guess && claim->subjects.count > 0;
    if (match->is_new)
        PUSH(matcher->arena, &matcher->not_found, claim->subjects.items[0]);
    else if (claim->is_guess || !is_found)
        PUSH(matcher->arena, &matcher->without_subject, claim->document->name);
    return true;
}

static bool add_jobs(struct matcher *matcher)
{
    subject_list all = {0};
    for (size_t i = 0; i < matcher->matches.count; i++) {
        struct match *match = &matcher->matches.items[i];
        if (!sift_subjects(matcher, match))
            return false;
        for (size_t j = 0; j < match->subjects.count; j++)
            PUSH(matcher->arena, &all, match->subjects.items[j]);
    }
    if (!registry_read_references(matcher->registry, &all, matcher->error))
        return false;

    for (size_t i = 0; i < matcher->matches.count; i++) {
        const struct match *match = &matcher->matches.items[i];
        struct job job = {.document = match->claim->document,
                          .is_unpaired = match->subjects.count == 0 && !match->is_new};
        for (size_t j = 0; j < match->subjects.count; j++) {
            struct version old;
            if (!registered_old(matcher->workspace, match->subjects.items[j]->versions.items[0],
                                job.document->policy, &old, matcher->error))
                return false;
            PUSH(matcher->arena, &job.olds, old);
        }
        PUSH(matcher->arena, &matcher->plan->jobs, job);
    }
    return true;
}

/* Marks the jobs of the shared types that a compared schema draws on, directly or not. */
static void mark_covered(struct arena *arena, struct plan *plan)
{
    struct table reached = {0};
    document_list pending = {0};
    for (size_t i = 0; i < plan->jobs.count; i++)
        if (plan->jobs.items[i].olds.count > 0)
            PUSH(arena, &pending, plan->jobs.items[i].document);
    while (pending.count > 0) {
        const struct document *user = pending.items[--pending.count];
        for (size_t i = 0; i < user->outline.needs.count; i++) {
            struct need need = user->outline.needs.items[i];
            const struct document *definer = nearest_definer(plan->snapshot, user, need.name);
            if (!definer && need.fallback)
                definer = nearest_definer(plan->snapshot, user, need.fallback);
            if (definer && table_add(arena, &reached, definer->path))
                PUSH(arena, &pending, definer);
        }
    }
    for (size_t i = 0; i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        job->is_covered = job->is_unpaired && table_get(&reached, job->document->path);
    }
}

bool add_deployed_jobs(struct workspace *workspace, const char *address, struct plan *plan,
                       struct error *error)
{
    struct run *run = workspace->run;
    struct matcher matcher = {.workspace = workspace,
                              .arena = run->arena,
                              .registry = registry_open_whole(run->registries, address, error),
                              .plan = plan,
                              .error = error};
    claim_list claims;
    if (!matcher.registry || !claims_find(matcher.registry, plan->snapshot, &claims, error) ||
        !read_latest(&matcher, &claims) || !add_jobs(&matcher) ||
        !plan_obey_levels(workspace, plan, true, error))
        return false;
    mark_covered(run->arena, plan);
    if (plan->jobs.count == 0)
        run_notice(run, "there is no schema here to compare with the registry");
    remark(run, &plan->remarks, &matcher.not_found, "subject", "not found", "so taken to be new");
    remark(run, &plan->remarks, &matcher.not_avro, "subject", "in another format than Avro",
           "so not compared");
    remark(run, &plan->remarks, &matcher.without_subject, "schema", "without a subject",
           "so not compared (set \"topics\" in " CONFIG_NAME ")");
    return true;
}

bool add_deployed_documents(struct workspace *workspace, const char *address,
                            document_list *documents, string_list *remarks, struct error *error)
{
    struct run *run = workspace->run;
    struct reading reading;
    if (!registry_read_address(run->registries, address, &reading, error))
        return false;
    if (reading.versions.count + reading.skipped.count == 0) {
        error_set(error, "%s shows no subject", address);
        return FAIL_HELP(error, "check the address, its context and the account's permissions");
    }
    string_list not_avro = {0};
    for (size_t i = 0; i < reading.skipped.count; i++)
        PUSH(run->arena, &not_avro, reading.skipped.items[i]->subject);
    remark(run, remarks, &not_avro, "subject", "in another format than Avro", "so skipped");
    remark(run, remarks, &reading.hidden, "subject", "listed but not found", "so skipped");
    return registered_documents(workspace, &reading, false, documents, error);
}
