#include "compare/decoding.h"

#include "schema/describe.h"

/* A reader's type, as written, facing the writer's at the end of the trail. */
struct visit {
    const struct type *reader;
    const struct trail *trail;
};

struct walk {
    struct arena *arena;
    struct resolution resolution;
    size_t budget;
    client_set resolvers; /* the listed clients that match types in a way of their own */
    VECTOR(struct visit) queue;
    struct table entered;
    struct decoding *decoding;
};

static struct mismatch *add_mismatch(struct walk *walk, struct visit visit, enum mismatch_kind kind)
{
    struct decoding *decoding = walk->decoding;
    PUSH(walk->arena, &decoding->mismatches,
         (struct mismatch){kind, visit.reader, visit.trail->type, .trail = visit.trail});
    return &decoding->mismatches.items[decoding->mismatches.count - 1];
}

static void enqueue(struct walk *walk, const struct type *reader, const struct trail *parent,
                    const struct type *writer, const struct field *field)
{
    PUSH(walk->arena, &walk->queue,
         (struct visit){reader, trail_extend(walk->arena, parent, writer, field, 0)});
}

/* ---- Two definitions. */

static void read_record(struct walk *walk, struct visit visit)
{
    const struct definition *reader = type_resolve(visit.reader)->definition;
    const struct definition *writer = type_resolve(visit.trail->type)->definition;
    struct table *partners = &walk->decoding->partners;
    bool *is_filled = NEW_ARRAY(walk->arena, bool, reader->fields.count);
    budget_spend(&walk->budget, reader->fields.count + writer->fields.count);
    FOR_EACH (const struct field *written, writer->fields) {
        const struct field *field = decoder_target(&walk->resolution, visit.reader, written);
        if (!field)
            continue;
        if (is_filled[field->position]) {
            add_mismatch(walk, visit, MISMATCH_ALIAS)->field = field;
            continue;
        }
        is_filled[field->position] = true;
        *table_slot_pair(walk->arena, partners, written, NULL) = (void *)field;
        *table_slot_pair(walk->arena, partners, field, NULL) = (void *)written;
        enqueue(walk, field->type, visit.trail, written->type, written);
    }
    FOR_EACH (const struct field *field, reader->fields) {
        if (is_filled[field->position] || writer->is_damaged)
            continue;
        bool has_default =
            field->default_json && default_try(field, &walk->budget) < FAILS_IN_FAST_READER;
        add_mismatch(walk, visit, has_default ? MISMATCH_DEFAULT_FIELD : MISMATCH_FIELD)->field =
            field;
    }
}

static void read_enum(struct walk *walk, struct visit visit)
{
    const struct definition *reader = type_resolve(visit.reader)->definition;
    string_list symbols =
        unknown_symbols(walk->arena, visit.reader, type_resolve(visit.trail->type));
    if (symbols.count == 0 || reader->is_damaged)
        return;
    struct mismatch *mismatch = add_mismatch(
        walk, visit, reader->enum_default ? MISMATCH_DEFAULT_SYMBOL : MISMATCH_SYMBOLS);
    mismatch->symbols = symbols;
    mismatch->example = decoder_find_failure(&walk->resolution, visit.reader, visit.trail);
}

/* Java's decoder ignores a record's name. reading_hazards stops where its checker does not. */
static void check_record_name(struct walk *walk, struct visit visit)
{
    const struct type *reader = type_resolve(visit.reader);
    const struct type *writer = type_resolve(visit.trail->type);
    client_set hurt = 0;
    for (enum client_id id = 0; walk->resolvers && id < CLIENT_COUNT; id++)
        if (client_is_in(walk->resolvers, id) && !checker_names_match(reader, writer) &&
            !client_at(id)->names_match(reader, writer))
            hurt |= 1U << id;
    if (!hurt)
        return;
    struct mismatch *mismatch = add_mismatch(walk, visit, MISMATCH_CLIENT);
    mismatch->hazard = HAZARD_NAME_MISMATCH;
    mismatch->clients = hurt;
}

/* ---- Any two types. */

/* Neither type is a union. */
static void read_value(struct walk *walk, struct visit visit)
{
    const struct type *reader = type_resolve(visit.reader);
    const struct type *writer = type_resolve(visit.trail->type);
    bool are_records = reader->kind == TYPE_RECORD && writer->kind == TYPE_RECORD;
    if (type_is_unknown(reader) || type_is_unknown(writer))
        return;
    if (!are_records && decoder_rejects(&walk->resolution, reader, writer)) {
        add_mismatch(walk, visit, MISMATCH_TYPE);
    } else if (meanings_differ(reader, writer)) {
        add_mismatch(walk, visit, MISMATCH_MEANING);
    } else if (reader->items) {
        enqueue(walk, reader->items, visit.trail, writer->items, NULL);
    } else if (reader->definition && table_add_pair(walk->arena, &walk->entered, reader, writer)) {
        if (are_records) {
            check_record_name(walk, visit);
            read_record(walk, visit);
        } else if (reader->kind == TYPE_ENUM) {
            read_enum(walk, visit);
        }
    }
}

static bool has_several_records(const struct type *type)
{
    size_t count = 0;
    FOR_EACH (const struct type *branch, type->branches)
        count += type_is(branch, TYPE_RECORD);
    return count > 1;
}

/* Where there are several records, a name says what kind of event a value is. */
static bool is_mistaken(struct walk *walk, const struct type *reader, struct visit branch)
{
    const struct type *written = type_resolve(branch.trail->type);
    const struct type *namesake =
        branch_with_key(walk->resolution.indexes, reader, type_key(written));
    return namesake ? namesake != branch.reader
                    : !checker_names_match(type_resolve(branch.reader), written);
}

static void read_union(struct walk *walk, struct visit visit)
{
    const struct type *writer = visit.trail->type;
    bool has_choice = has_several_records(visit.reader) || has_several_records(writer);
    bool may_read_more = has_unknown_branch(visit.reader);
    for (size_t i = 0; i < branch_count(writer) && budget_spend(&walk->budget, 1); i++) {
        const struct type *written = branch_at(writer, i);
        struct visit branch = {decoder_branch(&walk->resolution, visit.reader, writer, i),
                               trail_to_branch(walk->arena, visit.trail, i)};
        if (!branch.reader) {
            if (!type_is_unknown(written) && (!may_read_more || written->kind == TYPE_NULL))
                add_mismatch(walk, (struct visit){visit.reader, branch.trail}, MISMATCH_TYPE);
        } else if (has_choice && type_is(written, TYPE_RECORD) &&
                   type_is(branch.reader, TYPE_RECORD) && is_mistaken(walk, visit.reader, branch)) {
            const struct trail *failure =
                decoder_find_failure(&walk->resolution, branch.reader, branch.trail);
            add_mismatch(walk, failure ? (struct visit){visit.reader, branch.trail} : branch,
                         failure ? MISMATCH_TYPE : MISMATCH_RECORD)
                ->example = failure;
        } else {
            read_value(walk, branch);
        }
    }
}

static bool add_client_failures(struct walk *walk, const struct schema *reader,
                                const struct schema *writer, struct error *error)
{
    struct comparison *comparison = compare_schemas(walk->arena, writer, reader, error);
    if (!comparison)
        return false;
    change_sighting_list sightings = reading_hazards(comparison, walk->resolvers);
    FOR_EACH (const struct change_sighting *sighting, sightings) {
        const struct change *change = &sighting->change;
        if (sighting->hazard != HAZARD_OTHER_BRANCH && (change->directions & BREAKS_BACKWARD))
            PUSH(walk->arena, &walk->decoding->mismatches,
                 (struct mismatch){MISMATCH_CLIENT, change->new_type, change->old_type,
                                   change->new_field ? change->new_field : change->old_field,
                                   .hazard = sighting->hazard, .clients = sighting->clients});
    }
    return true;
}

bool decode(struct arena *arena, const struct schema *reader, const struct schema *writer,
            client_set clients, struct decoding *decoding, struct error *error)
{
    struct branch_indexes indexes = {.arena = arena};
    struct walk walk = {.arena = arena, .budget = COMPARISON_STEPS, .decoding = decoding};
    *decoding = (struct decoding){0};
    for (enum client_id id = 0; id < CLIENT_COUNT; id++)
        if (client_is_in(clients, id) && client_at(id)->names_match)
            walk.resolvers |= 1U << id;
    resolution_start(&walk.resolution, reader->root, writer->root, &indexes, &walk.budget);
    enqueue(&walk, reader->root, NULL, writer->root, NULL);
    for (size_t i = 0; i < walk.queue.count && budget_spend(&walk.budget, 1); i++) {
        struct visit visit = walk.queue.items[i];
        if (visit.reader->kind == TYPE_UNION || visit.trail->type->kind == TYPE_UNION)
            read_union(&walk, visit);
        else
            read_value(&walk, visit);
    }
    return is_within_steps(walk.budget, reader, writer, error) &&
           (!walk.resolvers || add_client_failures(&walk, reader, writer, error));
}

const char *mismatch_path(struct arena *arena, const struct mismatch *mismatch)
{
    if (!mismatch->trail)
        return field_path(arena, mismatch->field ? mismatch->field : mismatch->reader->parent);
    string_list names = {0};
    if (mismatch->field)
        PUSH(arena, &names, mismatch->field->name);
    for (const struct trail *step = mismatch->trail; step; step = step->parent)
        if (step->field)
            PUSH(arena, &names, step->field->name);
    struct buffer path = {.arena = arena};
    for (size_t i = names.count; i-- > 0;)
        buffer_printf(&path, "%s%s", names.items[i], i > 0 ? "." : "");
    return buffer_text(&path);
}
