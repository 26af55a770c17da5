/* Producers fill every field of their version, and consumers rely on every field of theirs but
 * those that are about to go. So nothing here needs to know which old field feeds which new one:
 * only the order of deployment is open, and the simulation picks it. */
#include "commands/migrate/rollout.h"

#include "compare/clients/clients.h"

/* ---- What a consumer of one version gets from the events of another. */

struct reading {
    bool fails;           /* or takes a value for another */
    field_list unfilled;  /* the reader's fields that get their default */
    struct table sources; /* by a reader's field: the writer's that fills it */
    struct table read;    /* those fields of the writer */
    struct table narrow;  /* the reader's fields whose type lacks a symbol or a branch */
};

/* A reader's type facing a writer's, within a field of the reader. */
struct meeting {
    const struct type *reader, *writer;
    const struct field *field;
};

struct decoding {
    struct arena *arena;
    struct resolution *resolution;
    struct reading *reading;
    VECTOR(struct meeting) queue;
    struct table entered;
};

bool changes_top_level_branch(const struct change *change)
{
    return (change->kind == CHANGE_BRANCH_ADDED || change->kind == CHANGE_BRANCH_REMOVED) &&
           change->new_type == change->new_type->schema->root;
}

static void decode_record(struct decoding *decoding, const struct type *reader,
                          const struct type *writer)
{
    struct arena *arena = decoding->arena;
    struct reading *reading = decoding->reading;
    const field_list *fields = &reader->definition->fields;
    bool *is_filled = NEW_ARRAY(arena, bool, fields->count);
    FOR_EACH (const struct field *written, writer->definition->fields) {
        const struct field *field = decoder_target(decoding->resolution, reader, written);
        if (!field)
            continue;
        is_filled[field->position] = true;
        *table_slot_pair(arena, &reading->sources, field, NULL) = (void *)written;
        table_add_pair(arena, &reading->read, written, NULL);
        PUSH(arena, &decoding->queue, (struct meeting){field->type, written->type, field});
    }
    for (size_t i = 0; i < fields->count; i++)
        if (!is_filled[i])
            PUSH(arena, &reading->unfilled, fields->items[i]);
}

static bool knows_symbols(const struct type *reader, const struct type *writer)
{
    FOR_EACH (const char *symbol, writer->definition->symbols)
        if (!enum_symbol(reader, symbol))
            return false;
    return true;
}

static void note_narrow(struct decoding *decoding, const struct field *field)
{
    if (field)
        table_add_pair(decoding->arena, &decoding->reading->narrow, field, NULL);
}

/* The comparison has found where the decoder fails. This finds what it does where it goes on. */
static void decode(struct decoding *decoding, struct meeting meeting)
{
    struct resolution *resolution = decoding->resolution;
    const struct type *readers = type_resolve(meeting.reader);
    const struct type *writers = type_resolve(meeting.writer);
    for (size_t i = 0; i < branch_count(writers); i++) {
        const struct type *writer = type_resolve(branch_at(writers, i));
        const struct type *taken =
            checker_accepts(resolution, readers, writer) ||
                    branch_with_key(resolution->indexes, readers, type_key(writer))
                ? decoder_branch(resolution, readers, writers, i)
                : NULL;
        const struct type *reader = taken ? type_resolve(taken) : NULL;
        if (!reader) {
            note_narrow(decoding, meeting.field);
        } else if (meanings_differ(reader, writer) ||
                   (reader->kind == TYPE_ENUM && writer->kind == TYPE_ENUM &&
                    !knows_symbols(reader, writer))) {
            decoding->reading->fails = true;
            note_narrow(decoding, meeting.field);
        } else if (reader->items && reader->kind == writer->kind) {
            decode(decoding, (struct meeting){reader->items, writer->items, meeting.field});
        } else if (reader->kind == TYPE_RECORD && writer->kind == TYPE_RECORD &&
                   table_add_pair(decoding->arena, &decoding->entered, reader, writer)) {
            decode_record(decoding, reader, writer);
        }
    }
}

static void read_across(struct comparison *comparison, enum direction direction,
                        bool is_list_of_types, struct reading *reading)
{
    struct arena *arena = comparison->arena;
    FOR_EACH (const struct change *change, comparison->changes) {
        bool extends_list = is_list_of_types && change->kind == CHANGE_BRANCH_ADDED &&
                            changes_top_level_branch(change);
        reading->fails |= !extends_list && (change_breaks(change) & 1U << direction);
    }
    struct decoding decoding = {arena, &comparison->resolutions[direction], .reading = reading};
    const struct root_pairs *roots = &comparison->roots;
    const type_list *readers = direction == BACKWARD ? &roots->news : &roots->olds;
    const type_list *writers = direction == BACKWARD ? &roots->olds : &roots->news;
    for (size_t i = 0; i < readers->count; i++)
        PUSH(arena, &decoding.queue, (struct meeting){readers->items[i], writers->items[i], NULL});
    FOR_EACH_AT (const struct meeting *meeting, decoding.queue)
        decode(&decoding, *meeting);
}

/* ---- The versions, and what becomes of their fields. */

struct field_set {
    field_list fields;
    struct table members;
};

struct release_fields {
    struct field_set added;   /* the version before has nothing of them */
    struct field_set leaving; /* nor has the next */
};

struct simulation {
    struct arena *arena;
    size_t count;
    const struct schema *schemas[MOST_VERSIONS];
    struct release_fields versions[MOST_VERSIONS];
    struct reading readings[MOST_VERSIONS][MOST_VERSIONS]; /* by reader, then by writer */
    struct table touched;                                  /* fields of any version */
};

static bool set_has(const struct field_set *set, const struct field *field)
{
    return table_get_pair(&set->members, field, NULL) != NULL;
}

/* The fields of one version that neither get a value from the other nor give it one. */
static struct field_set fields_only_in(const struct simulation *simulation, size_t one,
                                       size_t other)
{
    struct field_set set = {0};
    const field_list *unfilled = &simulation->readings[one][other].unfilled;
    FOR_EACH (const struct field *field, *unfilled)
        if (!table_get_pair(&simulation->readings[other][one].read, field, NULL) &&
            table_add_pair(simulation->arena, &set.members, field, NULL))
            PUSH(simulation->arena, &set.fields, field);
    return set;
}

static bool is_touched(const struct simulation *simulation, const struct field *field)
{
    return table_get_pair(&simulation->touched, field, NULL) != NULL;
}

/* Marks the fields of one version that differ from a neighbour's, or continue one that is marked.
 */
static void spread_touched(struct simulation *simulation, size_t reader, size_t writer)
{
    struct arena *arena = simulation->arena;
    const struct reading *reading = &simulation->readings[reader][writer];
    const struct table *narrow = &simulation->readings[writer][reader].narrow;
    FOR_EACH (const struct field *field, reading->unfilled)
        table_add_pair(arena, &simulation->touched, field, NULL);
    type_list types = reachable_types(arena, simulation->schemas[reader]->root);
    FOR_EACH (const struct type *type, types) {
        const field_list *fields = &type->definition->fields;
        FOR_EACH (const struct field *field, *fields) {
            const struct field *source = table_get_pair(&reading->sources, field, NULL);
            if (source &&
                (is_touched(simulation, source) || field_digest(source) != field_digest(field) ||
                 table_get_pair(&reading->narrow, field, NULL) ||
                 table_get_pair(narrow, source, NULL)))
                table_add_pair(arena, &simulation->touched, field, NULL);
        }
    }
}

struct simulation *simulation_start(struct arena *arena, const struct schema *const *versions,
                                    size_t count, bool is_list_of_types, struct error *error)
{
    struct simulation *simulation = NEW(arena, struct simulation);
    simulation->arena = arena;
    simulation->count = count;
    for (size_t later = 0; later < count; later++) {
        simulation->schemas[later] = versions[later];
        for (size_t earlier = 0; earlier < later; earlier++) {
            struct comparison *comparison =
                compare_schemas(arena, versions[earlier], versions[later], error);
            if (!comparison)
                return NULL;
            read_across(comparison, BACKWARD, is_list_of_types,
                        &simulation->readings[later][earlier]);
            read_across(comparison, FORWARD, is_list_of_types,
                        &simulation->readings[earlier][later]);
        }
    }
    for (size_t i = 1; i < count; i++) {
        simulation->versions[i].added = fields_only_in(simulation, i, i - 1);
        simulation->versions[i - 1].leaving = fields_only_in(simulation, i - 1, i);
        spread_touched(simulation, i, i - 1);
    }
    for (size_t i = count - 1; i > 0; i--)
        spread_touched(simulation, i - 1, i);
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
    struct consumer consumers[2 * MOST_VERSIONS];
    size_t consumer_count;
};

/* An early consumer still relies on the fields that are to go, and not yet on those that came. So
 * does one of the first version, whom nobody has told anything. */
static bool relies_on(const struct simulation *simulation, struct consumer consumer,
                      const struct field *field)
{
    const struct release_fields *version = &simulation->versions[consumer.version];
    bool has_moved_on = consumer.version > 0 && !consumer.is_early;
    return !set_has(has_moved_on ? &version->leaving : &version->added, field);
}

static bool is_harmed(const struct simulation *simulation, struct consumer consumer, size_t event)
{
    const struct reading *reading = &simulation->readings[consumer.version][event];
    FOR_EACH (const struct field *field, reading->unfilled)
        if (relies_on(simulation, consumer, field))
            return true;
    return reading->fails;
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
                 const struct rollout *rollout, size_t version)
{
    bool is_safe = simulation->versions[version].added.fields.count == 0 ||
                   simulation->versions[version - 1].leaving.fields.count == 0;
    for (size_t i = 0; is_safe && i < rollout->actions.count; i++) {
        carry_out(now, &rollout->actions.items[i], version);
        for (size_t j = 0; j < now->consumer_count; j++)
            for (size_t event = now->oldest_event; event <= now->newest_producer; event++)
                is_safe &= !is_harmed(simulation, now->consumers[j], event);
    }
    return is_safe;
}

static struct deployment everyone_on(size_t version)
{
    return (struct deployment){version, version, version, {{version, false}}, 1};
}

bool rollouts_are_safe(const struct simulation *simulation, const struct rollout *rollouts)
{
    struct deployment now = everyone_on(0);
    for (size_t version = 1; version < simulation->count; version++)
        if (!play(simulation, &now, &rollouts[version - 1], version))
            return false;
    return true;
}

bool rollout_has(const struct rollout *rollout, enum action_kind kind)
{
    FOR_EACH_AT (const struct action *action, rollout->actions)
        if (action->kind == kind)
            return true;
    return false;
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
    struct arena *scratch;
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
    size_t *visits = TABLE_ENSURE_PAIR(lister->scratch, &lister->visits, type, NULL, size_t);
    if ((*visits)++ >= MOST_PATHS_TO_A_RECORD)
        return;
    struct visit *kept = NEW(lister->scratch, struct visit);
    *kept = visit;
    kept->record = type;
    PUSH(lister->scratch, &lister->queue, kept);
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
        for (size_t j = 0; j < type->definition->fields.count; j++)
            is_whole &= is_used(lister, type->definition->fields.items[j]);
    arena_free(&scratch);
    return is_whole;
}

static void list_field(struct lister *lister, const struct visit *visit, const struct field *field)
{
    struct arena *arena = lister->simulation->arena;
    bool is_covered = visit->is_covered || is_touched(lister->simulation, field);
    const char *path = arena_printf(lister->scratch, "%s%s", visit->prefix, field->name);
    if (!is_covered || !is_used_throughout(lister, field))
        visit_records(
            lister, field->type,
            (struct visit){visit, NULL, arena_printf(lister->scratch, "%s.", path), is_covered});
    else if (table_add(lister->scratch, &lister->listed, path))
        PUSH(arena, &lister->paths, arena_strdup(arena, path));
}

static string_list paths_of(const struct simulation *simulation, struct action action,
                            size_t version)
{
    struct arena scratch = {0};
    struct consumer consumer = {version, action.is_early};
    struct lister lister = {simulation, &scratch,
                            .consumer = action.kind == ACTION_CONSUME ? &consumer : NULL};
    const struct schema *schema = simulation->schemas[version];
    const struct type *root = as_topic_schema(&scratch, schema)->root;
    visit_records(&lister, root, (struct visit){.prefix = ""});
    FOR_EACH (const struct visit *visit, lister.queue) {
        const field_list *fields = &visit->record->definition->fields;
        FOR_EACH (const struct field *field, *fields)
            if (is_used(&lister, field))
                list_field(&lister, visit, field);
    }
    arena_free(&scratch);
    return lister.paths;
}

/* ---- Choosing the order. */

/* The cheapest comes first. Each ends with the waits after which everyone runs the step. */
static const struct order {
    size_t own_count, count;
    enum action_kind kinds[7];
} orders[] = {
    {2, 4, {ACTION_PRODUCE, ACTION_CONSUME, ACTION_WAIT_PRODUCERS, ACTION_WAIT_CONSUMERS}},
    {3, 4, {ACTION_CONSUME, ACTION_WAIT_CONSUMERS, ACTION_PRODUCE, ACTION_WAIT_PRODUCERS}},
    {4,
     5,
     {ACTION_PRODUCE, ACTION_WAIT_PRODUCERS, ACTION_WAIT_RETENTION, ACTION_CONSUME,
      ACTION_WAIT_CONSUMERS}},
    {6,
     7,
     {ACTION_CONSUME, ACTION_WAIT_CONSUMERS, ACTION_PRODUCE, ACTION_WAIT_PRODUCERS,
      ACTION_WAIT_RETENTION, ACTION_CONSUME, ACTION_WAIT_CONSUMERS}},
};

static struct rollout rollout_in(const struct simulation *simulation, const struct order *order,
                                 size_t version)
{
    struct rollout rollout = {.own_count = order->own_count};
    struct action *consume = NULL;
    size_t count = version + 1 < simulation->count ? order->count : order->own_count;
    for (size_t i = 0; i < count; i++)
        PUSH(simulation->arena, &rollout.actions, (struct action){.kind = order->kinds[i]});
    for (size_t i = 0; i < count; i++) {
        if (order->kinds[i] != ACTION_CONSUME)
            continue;
        if (consume)
            consume->is_early = true;
        consume = &rollout.actions.items[i];
    }
    return rollout;
}

/* The order is chosen as if the step were the first, so that planning again from the step before
 * gives the same one. */
static bool choose_order(const struct simulation *simulation, size_t version,
                         struct rollout *rollout)
{
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        struct deployment now = everyone_on(version - 1);
        *rollout = rollout_in(simulation, &orders[i], version);
        if (play(simulation, &now, rollout, version))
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

static void name_fields(const struct simulation *simulation, size_t version,
                        struct rollout *rollout)
{
    rollout->added = simulation->versions[version].added.fields;
    rollout->kept = simulation->versions[version].leaving.fields;
    if (version == 1)
        rollout->removed = simulation->versions[0].leaving.fields;
    FOR_EACH_AT (struct action *action, rollout->actions)
        if (action->kind == ACTION_PRODUCE || action->kind == ACTION_CONSUME)
            action->paths = paths_of(simulation, *action, version);
}

struct rollout *rollouts_find(const struct simulation *simulation)
{
    struct rollout *rollouts = NEW_ARRAY(simulation->arena, struct rollout, simulation->count);
    size_t oldest_event = 0;
    for (size_t version = 1; version < simulation->count; version++) {
        struct rollout *rollout = &rollouts[version - 1];
        if (!choose_order(simulation, version, rollout))
            return NULL;
        if (must_outwait_old_events(simulation, version, oldest_event)) {
            PUSH(simulation->arena, &rollout[-1].actions,
                 (struct action){.kind = ACTION_WAIT_RETENTION});
            oldest_event = version - 1;
        }
        if (rollout_has(rollout, ACTION_WAIT_RETENTION))
            oldest_event = version;
        name_fields(simulation, version, rollout);
    }
    return rollouts_are_safe(simulation, rollouts) ? rollouts : NULL;
}
