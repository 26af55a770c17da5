/* Producers fill every field of their version, and consumers rely on every field of theirs but
 * those that are about to go. So nothing here needs to know which old field feeds which new one:
 * only the order of deployment is open, and the simulation picks it. */
#include "commands/migrate/draft.h"

#include "compare/decoding.h"

/* What a consumer of one version gets from the events of another. */
struct delivery {
    bool fails;            /* or takes a value for another */
    field_list unfilled;   /* the reader's fields that get their default */
    struct table partners; /* see struct decoding */
};

/* Version 0 is the old release, and each other is the step of that number. */
struct simulation {
    struct arena *arena;
    step_list steps;
    const struct release *versions[MOST_STEPS + 1];
    struct delivery deliveries[MOST_STEPS + 1][MOST_STEPS + 1]; /* by reader, then by writer */

    /* Sets of a field and its version: the one before has nothing of it, or the next has not. */
    struct table added, leaving;
    struct table touched; /* the fields of any version that differ in another */
};

/* ---- Following the decoder. The comparison has found where it fails, and this finds what it does
 * where it goes on. */

/* The schema with only those of its roots. */
static const struct schema *narrowed(struct arena *arena, const struct schema *schema,
                                     type_list roots)
{
    struct schema *part = NEW(arena, struct schema);
    struct type *all = NEW(arena, struct type);
    *all = (struct type){TYPE_UNION, .schema = schema, .branches = roots};
    *part = *schema;
    part->root = roots.count == 1 ? roots.items[0] : all;
    return part;
}

/* The reader's field that a mismatch is about or lies in; NULL at the root. */
static const struct field *field_of(const struct decoding *decoding, struct mismatch mismatch)
{
    for (const struct trail *trail = mismatch.trail; !mismatch.field && trail;
         trail = trail->parent)
        if (trail->field)
            return table_get_pair(&decoding->partners, trail->field, NULL);
    return mismatch.field;
}

static bool deliver(struct simulation *simulation, const struct migration *migration,
                    const struct comparison *comparison, size_t reader, size_t writer)
{
    struct arena *arena = simulation->arena;
    enum direction direction = reader > writer ? BACKWARD : FORWARD;
    const struct schema *readers[] = {
        [BACKWARD] = narrowed(arena, comparison->new_schema, comparison->roots.news),
        [FORWARD] = narrowed(arena, comparison->old_schema, comparison->roots.olds)};
    struct decoding decoding;
    if (!decode(arena, readers[direction], readers[!direction], 0, &decoding, migration->error))
        return false;
    struct delivery *delivery = &simulation->deliveries[reader][writer];
    delivery->fails = breaks_of(migration, comparison) & 1U << direction;
    delivery->partners = decoding.partners;
    FOR_EACH (struct mismatch mismatch, decoding.mismatches) {
        if (mismatch.kind == MISMATCH_FIELD || mismatch.kind == MISMATCH_DEFAULT_FIELD)
            PUSH(arena, &delivery->unfilled, mismatch.field);
        delivery->fails |= mismatch.kind == MISMATCH_MEANING || mismatch.symbols.count > 0;
        if (reader == writer + 1 || writer == reader + 1)
            table_add_pair(arena, &simulation->touched, field_of(&decoding, mismatch), NULL);
    }
    return true;
}

/* ---- What becomes of the versions' fields. */

/* The fields of one version that neither get a value from the other nor give it one. They are also
 * added to the set. */
static field_list fields_only_in(const struct simulation *simulation, size_t one, size_t other,
                                 struct table *set)
{
    field_list fields = {0};
    FOR_EACH (const struct field *field, simulation->deliveries[one][other].unfilled)
        if (!table_get_pair(&simulation->deliveries[other][one].partners, field, NULL) &&
            table_add_pair(simulation->arena, set, field, simulation->versions[one]))
            PUSH(simulation->arena, &fields, field);
    return fields;
}

/* Marks the reader's fields that differ from the writer's, or continue one that is marked. */
static void spread_touched(struct simulation *simulation, size_t reader, size_t writer)
{
    const struct table *partners = &simulation->deliveries[reader][writer].partners;
    FOR_EACH (const struct schema *file, simulation->versions[reader]->files) {
        FOR_EACH (const struct field *field, file->fields) {
            const struct field *source = table_get_pair(partners, field, NULL);
            if (source && (table_get_pair(&simulation->touched, source, NULL) ||
                           field_digest(source) != field_digest(field)))
                table_add_pair(simulation->arena, &simulation->touched, field, NULL);
        }
    }
}

struct simulation *simulation_start(const struct migration *migration, step_list steps)
{
    struct simulation *simulation = NEW(migration->arena, struct simulation);
    simulation->arena = migration->arena;
    simulation->steps = steps;
    simulation->versions[0] = migration->old_release;
    FOR_EACH_AT (struct step *step, steps) {
        size_t version = step->number;
        simulation->versions[version] = step->release;
        for (size_t earlier = 0; earlier < version; earlier++) {
            struct comparison *comparison =
                compare_releases(migration, simulation->versions[earlier], step->release);
            if (!comparison || !deliver(simulation, migration, comparison, version, earlier) ||
                !deliver(simulation, migration, comparison, earlier, version))
                return NULL;
        }
        step->added = fields_only_in(simulation, version, version - 1, &simulation->added);
        step->removed = fields_only_in(simulation, version - 1, version, &simulation->leaving);
        if (version > 1)
            step[-1].kept = step->removed;
        spread_touched(simulation, version, version - 1);
    }
    for (size_t version = steps.count; version > 0; version--)
        spread_touched(simulation, version - 1, version);
    return simulation;
}

/* ---- Playing a rollout. */

struct consumer {
    size_t version;
    bool is_early;
};

/* The versions that run side by side, and those whose events the topic holds, each as a range that
 * ends with the newest. A step has two kinds of consumers at most, an early and a final one. */
struct deployment {
    size_t oldest_event, oldest_producer, newest_producer;
    struct consumer consumers[2 * MOST_STEPS + 1];
    size_t consumer_count;
};

static struct deployment everyone_on(size_t version)
{
    return (struct deployment){version, version, version, {{version, false}}, 1};
}

/* An early consumer still relies on the fields that are to go, and not yet on those that came. So
 * does one of the first version, whom nobody has told anything. */
static bool relies_on(const struct simulation *simulation, struct consumer consumer,
                      const struct field *field)
{
    bool has_moved_on = consumer.version > 0 && !consumer.is_early;
    return !table_get_pair(has_moved_on ? &simulation->leaving : &simulation->added, field,
                           simulation->versions[consumer.version]);
}

static bool is_harmed(const struct simulation *simulation, struct consumer consumer, size_t event)
{
    const struct delivery *delivery = &simulation->deliveries[consumer.version][event];
    FOR_EACH (const struct field *field, delivery->unfilled)
        if (relies_on(simulation, consumer, field))
            return true;
    return delivery->fails;
}

static void carry_out(struct deployment *now, const struct action *action, size_t version)
{
    switch (action->kind) {
    case ACTION_PRODUCE:
        now->newest_producer = version;
        break;
    case ACTION_CONSUME:
        now->consumers[now->consumer_count++] = (struct consumer){version, action->is_early};
        break;
    case ACTION_WAIT_PRODUCERS:
        now->oldest_producer = now->newest_producer;
        break;
    case ACTION_WAIT_CONSUMERS:
        now->consumers[0] = now->consumers[now->consumer_count - 1];
        now->consumer_count = 1;
        break;
    case ACTION_WAIT_RETENTION:
        now->oldest_event = now->oldest_producer;
        break;
    }
}

/* A step that both adds and removes fields may move a value from one to the other. Its consumers
 * would then have a time without either, whatever the order. */
static bool play(const struct simulation *simulation, struct deployment *now,
                 const struct step *step)
{
    FOR_EACH_AT (const struct action *action, step->rollout) {
        carry_out(now, action, step->number);
        for (size_t i = 0; i < now->consumer_count; i++)
            for (size_t event = now->oldest_event; event <= now->newest_producer; event++)
                if (is_harmed(simulation, now->consumers[i], event))
                    return false;
    }
    return step->added.count == 0 || step->removed.count == 0;
}

bool rollouts_are_safe(const struct simulation *simulation)
{
    struct deployment now = everyone_on(0);
    FOR_EACH_AT (const struct step *step, simulation->steps)
        if (!play(simulation, &now, step))
            return false;
    return true;
}

/* ---- The paths that an action names. */

/* Types that use each other twice have a number of paths that doubles with each level. */
enum {
    MOST_PATHS_TO_A_RECORD = 16,
    LONGEST_PATH = 4096
};

/* A record, and the way to it. */
struct visit {
    const struct visit *parent;
    const struct type *record;
    const char *prefix;
    bool is_covered; /* a field on the way is touched, and so is all below it */
};

struct lister {
    const struct simulation *simulation;
    struct arena scratch;
    const struct consumer *consumer; /* NULL for a producer */
    VECTOR(const struct visit *) queue;
    struct table visits; /* by record: how many it has had */
    struct table listed;
    string_list paths;
};

static void visit_records(struct lister *lister, const struct type *type, struct visit visit)
{
    type = type_resolve(type);
    FOR_EACH (const struct type *branch, type->branches)
        visit_records(lister, branch, visit);
    if (type->items)
        visit_records(lister, type->items, visit);
    if (type->kind != TYPE_RECORD || strlen(visit.prefix) > LONGEST_PATH)
        return;
    for (const struct visit *above = visit.parent; above; above = above->parent)
        if (above->record == type)
            return;
    size_t *visits = TABLE_ENSURE_PAIR(&lister->scratch, &lister->visits, type, NULL, size_t);
    if ((*visits)++ >= MOST_PATHS_TO_A_RECORD)
        return;
    struct visit *kept = NEW(&lister->scratch, struct visit);
    *kept = (struct visit){visit.parent, type, visit.prefix, visit.is_covered};
    PUSH(&lister->scratch, &lister->queue, kept);
}

static bool is_used(const struct lister *lister, const struct field *field)
{
    return !lister->consumer || relies_on(lister->simulation, *lister->consumer, field);
}

/* Whether the field's own path would cover only fields that are used. */
static bool is_used_throughout(const struct lister *lister, const struct field *field)
{
    struct arena scratch = {0};
    type_list types = lister->consumer ? reachable_types(&scratch, field->type) : (type_list){0};
    bool is_whole = true;
    FOR_EACH (const struct type *type, types)
        FOR_EACH (const struct field *inner, type->definition->fields)
            is_whole &= is_used(lister, inner);
    arena_free(&scratch);
    return is_whole;
}

static void list_field(struct lister *lister, const struct visit *visit, const struct field *field)
{
    struct arena *arena = lister->simulation->arena;
    struct arena *scratch = &lister->scratch;
    bool is_covered =
        visit->is_covered || table_get_pair(&lister->simulation->touched, field, NULL);
    const char *path = arena_printf(scratch, "%s%s", visit->prefix, field->name);
    if (!is_covered || !is_used_throughout(lister, field))
        visit_records(lister, field->type,
                      (struct visit){visit, NULL, arena_printf(scratch, "%s.", path), is_covered});
    else if (table_add(scratch, &lister->listed, path))
        PUSH(arena, &lister->paths, arena_strdup(arena, path));
}

static string_list paths_of(const struct simulation *simulation, const struct step *step,
                            const struct action *action)
{
    struct consumer consumer = {step->number, action->is_early};
    struct lister lister = {simulation,
                            .consumer = action->kind == ACTION_CONSUME ? &consumer : NULL};
    const struct type *root = as_topic_schema(&lister.scratch, step->release->files.items[0])->root;
    visit_records(&lister, root, (struct visit){.prefix = ""});
    FOR_EACH (const struct visit *visit, lister.queue)
        FOR_EACH (const struct field *field, visit->record->definition->fields)
            if (is_used(&lister, field))
                list_field(&lister, visit, field);
    arena_free(&lister.scratch);
    return lister.paths;
}

/* ---- Choosing the order. */

/* The cheapest comes first. Each ends with the waits after which everyone runs the step. */
static const struct order {
    size_t own_count, count;
    enum action_kind kinds[7];
    bool starts_early;
} orders[] = {
    {2, 4, {ACTION_PRODUCE, ACTION_CONSUME, ACTION_WAIT_PRODUCERS, ACTION_WAIT_CONSUMERS}, false},
    {3, 4, {ACTION_CONSUME, ACTION_WAIT_CONSUMERS, ACTION_PRODUCE, ACTION_WAIT_PRODUCERS}, false},
    {4,
     5,
     {ACTION_PRODUCE, ACTION_WAIT_PRODUCERS, ACTION_WAIT_RETENTION, ACTION_CONSUME,
      ACTION_WAIT_CONSUMERS},
     false},
    {6,
     7,
     {ACTION_CONSUME, ACTION_WAIT_CONSUMERS, ACTION_PRODUCE, ACTION_WAIT_PRODUCERS,
      ACTION_WAIT_RETENTION, ACTION_CONSUME, ACTION_WAIT_CONSUMERS},
     true},
};

/* The order is chosen as if the step were the first, so that planning again from the step before
 * gives the same one. */
static bool choose_order(const struct simulation *simulation, struct step *step)
{
    for (const struct order *order = orders; order < orders + COUNT_OF(orders); order++) {
        size_t count = step->number < simulation->steps.count ? order->count : order->own_count;
        step->own_actions = order->own_count;
        step->rollout.count = 0;
        for (size_t i = 0; i < count; i++)
            PUSH(simulation->arena, &step->rollout, (struct action){.kind = order->kinds[i]});
        step->rollout.items[0].is_early = order->starts_early;
        struct deployment now = everyone_on(step->number - 1);
        if (play(simulation, &now, step))
            return true;
    }
    return false;
}

/* Anyone may deploy a schema once it is released. So a version that reads the one before it is
 * released only when it reads the whole topic, even if its rollout would wait for that anyway. */
static bool must_outwait_old_events(const struct simulation *simulation, size_t version,
                                    size_t oldest_event)
{
    struct consumer consumer = {version, .is_early = true};
    bool is_stale = false;
    for (size_t event = oldest_event; event + 1 < version; event++)
        is_stale |= is_harmed(simulation, consumer, event);
    return is_stale && !is_harmed(simulation, consumer, version - 1);
}

bool waits_for_retention(const struct step *step)
{
    FOR_EACH_AT (const struct action *action, step->rollout)
        if (action->kind == ACTION_WAIT_RETENTION)
            return true;
    return false;
}

bool rollouts_find(const struct simulation *simulation)
{
    size_t oldest_event = 0;
    FOR_EACH_AT (struct step *step, simulation->steps) {
        if (!choose_order(simulation, step))
            return false;
        if (must_outwait_old_events(simulation, step->number, oldest_event)) {
            PUSH(simulation->arena, &step[-1].rollout,
                 (struct action){.kind = ACTION_WAIT_RETENTION});
            oldest_event = step->number - 1;
        }
        if (waits_for_retention(step))
            oldest_event = step->number;
        FOR_EACH_AT (struct action *action, step->rollout)
            if (action->kind == ACTION_PRODUCE || action->kind == ACTION_CONSUME)
                action->paths = paths_of(simulation, step, action);
    }
    return rollouts_are_safe(simulation);
}
