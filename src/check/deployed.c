#include "check/deployed.h"

#include "check/claims.h"
#include "check/coverage.h"
#include "check/levels.h"
#include "check/registered.h"

/* One local schema, and those of its subjects that it is compared with. */
struct match {
    const struct claim *claim;
    registered_list subjects;
    string_list missing; /* the subjects that its events should have, and the registry lacks */
    bool lacks_subject;  /* no subject is known for one of its events */
};

struct matcher {
    struct workspace *workspace;
    struct arena *arena;
    struct registry *registry;
    struct plan *plan;
    VECTOR(struct match) matches; /* these go together with the plan's jobs */
    struct table asked;           /* struct lookup, by name */
    struct table tops;            /* by subject: its latest schema, not linked */
    struct table owned;           /* the subjects that are certainly some schema's own */
    struct table spoken_for;      /* those, and the ones that hold some schema's type */
    string_list not_avro;         /* subjects */
    struct error *error;
};

/* Tells of some things in the summary by their number and, if that has a consequence, in a notice
 * by their names. */
static void remark(struct run *run, string_list *remarks, const string_list *names,
                   const char *noun, const char *state, const char *consequence)
{
    if (names->count == 0)
        return;
    const char *text =
        arena_printf(run->arena, "%zu %s%s %s", names->count, noun, plural(names->count), state);
    PUSH(run->arena, remarks, text);
    if (consequence)
        run_notice(run, "%s, %s: %s", text, consequence, text_enumerate(run->arena, names));
}

static bool read_latest(struct matcher *matcher, const claim_list *claims)
{
    struct arena *arena = matcher->arena;
    struct table wanted = coverage_wanted(arena, matcher->plan);
    lookup_list all = {0};
    bool has_certain = false;
    for (size_t i = 0; i < claims->count; i++) {
        const struct claim *claim = &claims->items[i];
        if (!table_get_pair(&wanted, claim->document, NULL))
            continue;
        PUSH(arena, &matcher->matches, (struct match){.claim = claim});
        for (size_t j = 0; j < claim->leads.count; j++) {
            struct lead lead = claim->leads.items[j];
            struct lookup *subject =
                TABLE_ENSURE(arena, &matcher->asked, lead.subject, struct lookup);
            if (!subject->subject) {
                *subject = (struct lookup){
                    .subject = lead.subject, .version = LATEST_VERSION, .is_guess = true};
                PUSH(arena, &all, subject);
            }
            subject->is_guess &= lead.basis != LEAD_CERTAIN;
            has_certain |= lead.basis == LEAD_CERTAIN;
        }
    }
    /* With nothing that must be read, a wrong address or account must still not pass. */
    return (has_certain || registry_probe(matcher->registry, matcher->error)) &&
           registry_look_up(matcher->registry, &all, matcher->error);
}

/* NULL if the subject was not asked for, or not found. */
static struct registered *latest_of(const struct matcher *matcher, const char *name)
{
    const struct lookup *subject = table_get(&matcher->asked, name);
    return subject ? subject->found : NULL;
}

/* Finds out whether the lead's subject is the schema's. */
static bool judge_lead(struct matcher *matcher, const struct claim *claim, struct lead lead,
                       bool *holds)
{
    struct registered *latest = latest_of(matcher, lead.subject);
    *holds = latest && lead.basis == LEAD_CERTAIN;
    /* A type that only resembles another schema's event is a copy, which may lag behind. */
    bool is_copy = lead.basis == LEAD_FROM_TYPES && claim->role == CLAIM_SHARED &&
                   table_get(&matcher->owned, lead.subject);
    if (*holds || !latest || latest->format || is_copy)
        return true;
    void **top = table_slot(matcher->arena, &matcher->tops, lead.subject);
    if (!*top) {
        const struct document *document =
            registered_document(matcher->workspace, latest, matcher->error);
        *top = document ? document_parse(matcher->arena, document, matcher->error) : NULL;
    }
    *holds = *top && claim_shares_root(claim, *top);
    return *top != NULL;
}

/* This takes in the schemas outside the scope, so that their subjects do not seem to have none. */
static bool find_spoken_for(struct matcher *matcher, const claim_list *claims)
{
    for (size_t i = 0; i < claims->count; i++) {
        const struct claim *claim = &claims->items[i];
        for (size_t j = 0; j < claim->leads.count; j++) {
            struct lead lead = claim->leads.items[j];
            bool holds;
            if (!judge_lead(matcher, claim, lead, &holds))
                return false;
            if (lead.basis == LEAD_CERTAIN)
                table_add(matcher->arena, &matcher->owned, lead.subject);
            if (lead.basis == LEAD_CERTAIN || holds)
                table_add(matcher->arena, &matcher->spoken_for, lead.subject);
        }
    }
    return true;
}

/* Notes each event that no subject was found for. Its first lead is the likeliest. */
static void note_unmatched_events(struct arena *arena, struct match *match, bool *is_settled)
{
    const struct claim *claim = match->claim;
    match->lacks_subject = claim->leads.count == 0;
    for (size_t i = 0; i < claim->leads.count; i++) {
        struct lead lead = claim->leads.items[i];
        if (lead.event == 0 || is_settled[lead.event])
            continue;
        is_settled[lead.event] = true;
        if (lead.basis == LEAD_CERTAIN)
            PUSH(arena, &match->missing, lead.subject);
        else
            match->lacks_subject = true;
    }
}

/* Keeps the subjects that the schema can be compared with. */
static bool sift_subjects(struct matcher *matcher, struct match *match)
{
    struct arena *arena = matcher->arena;
    struct table seen = {0};
    bool *is_matched = NEW_ARRAY(arena, bool, match->claim->event_count + 1);
    for (size_t i = 0; i < match->claim->leads.count; i++) {
        struct lead lead = match->claim->leads.items[i];
        bool holds;
        if (!judge_lead(matcher, match->claim, lead, &holds))
            return false;
        is_matched[lead.event] |= holds;
        if (!holds || !table_add(arena, &seen, lead.subject))
            continue;
        if (latest_of(matcher, lead.subject)->format)
            PUSH(arena, &matcher->not_avro, lead.subject);
        else
            PUSH(arena, &match->subjects, latest_of(matcher, lead.subject));
    }
    if (match->claim->role == CLAIM_PUBLISHED)
        note_unmatched_events(arena, match, is_matched);
    return true;
}

static bool add_jobs(struct matcher *matcher)
{
    registered_list all = {0};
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
                          .is_unpaired = match->subjects.count == 0 && match->missing.count == 0};
        for (size_t j = 0; j < match->subjects.count; j++) {
            struct version old;
            if (!registered_old(matcher->workspace, match->subjects.items[j], job.document->policy,
                                &old, matcher->error))
                return false;
            PUSH(matcher->arena, &job.olds, old);
        }
        PUSH(matcher->arena, &matcher->plan->jobs, job);
    }
    return true;
}

/* Subjects that belong with a local schema's topic, though no schema was found to be theirs, or
 * the account may not read them. */
static void find_strays(struct matcher *matcher, string_list *strays, string_list *denied)
{
    struct arena *arena = matcher->arena;
    for (size_t i = 0; i < matcher->matches.count; i++) {
        const struct claim *claim = matcher->matches.items[i].claim;
        for (size_t j = 0; j < claim->strays.count; j++)
            if (table_add(arena, &matcher->spoken_for, claim->strays.items[j]))
                PUSH(arena, strays, claim->strays.items[j]);
        for (size_t j = 0; j < claim->leads.count; j++) {
            struct lead lead = claim->leads.items[j];
            const struct lookup *subject = table_get(&matcher->asked, lead.subject);
            string_list *list = subject->is_denied ? denied : strays;
            if (lead.basis == LEAD_NEIGHBOUR && (subject->is_denied || subject->found) &&
                table_add(arena, &matcher->spoken_for, lead.subject))
                PUSH(arena, list, lead.subject);
        }
    }
}

/* Tells of each schema that was neither compared nor covered. A shared type goes unmentioned if
 * some schema uses it, since what is said of that schema holds for its parts. */
static void remark_on_the_rest(struct matcher *matcher)
{
    struct run *run = matcher->workspace->run;
    struct plan *plan = matcher->plan;
    string_list not_found = {0};
    string_list files[CLAIM_ROLE_COUNT] = {{0}};
    struct table used = coverage_used(run->arena, plan);
    for (size_t i = 0; i < matcher->matches.count; i++) {
        const struct job *job = &plan->jobs.items[i];
        const struct match *match = &matcher->matches.items[i];
        enum claim_role role = match->claim->role;
        for (size_t j = 0; j < match->missing.count; j++)
            PUSH(run->arena, &not_found, match->missing.items[j]);
        if (match->lacks_subject ||
            (role != CLAIM_PUBLISHED && job->is_unpaired && !table_get(&used, job->document->path)))
            PUSH(run->arena, &files[role], job->document->name);
    }
    string_list strays = {0};
    string_list denied = {0};
    find_strays(matcher, &strays, &denied);
    remark(run, &plan->remarks, &not_found, "subject", "not found", "so taken to be new");
    remark(run, &plan->remarks, &matcher->not_avro, "subject", "in another format than Avro",
           "so not compared");
    remark(run, &plan->remarks, &strays, "subject", "without a schema", "so not compared");
    remark(run, &plan->remarks, &denied, "subject", "denied to this account", "so not compared");
    remark(run, &plan->remarks, &files[CLAIM_PUBLISHED], "schema", "without a subject",
           "so not compared (set \"topics\" in " CONFIG_NAME ")");
    remark(run, &plan->remarks, &files[CLAIM_SHARED], "shared type", "without a subject or a user",
           "so not compared");
    remark(run, &plan->remarks, &files[CLAIM_EARLIER], "earlier version", "not compared", NULL);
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
        !read_latest(&matcher, &claims) || !find_spoken_for(&matcher, &claims) ||
        !add_jobs(&matcher) || !plan_obey_levels(workspace, plan, true, error))
        return false;
    coverage_mark(run->arena, plan);
    if (plan->jobs.count == 0)
        run_notice(run, "there is no schema here to compare with the registry");
    remark_on_the_rest(&matcher);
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
