/* Searches for a value that the decoder cannot read. */
#include "compare/compare.h"

/* The writer's type at the end of a trail, with the type that the decoder reads it as, or NULL. */
struct probe {
    const struct type *reader;
    const struct trail *trail;
};

struct search {
    struct resolution *resolution;
    struct table seen;
    VECTOR(struct probe) queue;
};

const struct trail *trail_extend(struct arena *arena, const struct trail *parent,
                                 const struct type *type, const struct field *field, size_t index)
{
    struct trail *trail = arena_reserve(arena, sizeof *trail);
    *trail = (struct trail){parent, type, field, index};
    return trail;
}

/* The reader's type for a writer's type that is no union. */
static const struct type *reader_for(struct resolution *resolution, const struct type *reader,
                                     const struct type *writer)
{
    if (reader && reader->kind == TYPE_UNION && writer->kind != TYPE_UNION)
        return decoder_branch(resolution, reader, writer, 0);
    return reader;
}

/* An enum's trail is extended by one step, whose index is the symbol. */
static const struct trail *failure_at(struct resolution *resolution, struct probe probe)
{
    const struct type *writer = type_resolve(probe.trail->type);
    if (!probe.reader)
        return probe.trail;
    if (writer->kind == TYPE_UNION || type_is_unknown(probe.reader))
        return NULL;
    if (decoder_rejects(resolution, probe.reader, writer))
        return probe.trail;
    if (writer->kind != TYPE_ENUM || type_resolve(probe.reader)->definition->enum_default)
        return NULL;
    for (size_t i = 0; i < writer->definition->symbols.count; i++)
        if (!enum_symbol(probe.reader, writer->definition->symbols.items[i]))
            return trail_extend(resolution->arena, probe.trail, writer, NULL, i);
    return NULL;
}

static void enqueue(struct search *search, const struct type *reader, const struct trail *parent,
                    const struct type *writer, const struct field *field, size_t index)
{
    struct resolution *resolution = search->resolution;
    reader = reader_for(resolution, reader, writer);
    if (*resolution->budget == 0 ||
        !table_add_pair(resolution->arena, &search->seen, type_resolve(writer),
                        reader ? type_resolve(reader) : NULL))
        return;
    --*resolution->budget;
    PUSH(resolution->arena, &search->queue,
         (struct probe){reader, trail_extend(resolution->arena, parent, writer, field, index)});
}

static void enqueue_children(struct search *search, struct probe probe)
{
    const struct type *reader = type_resolve(probe.reader);
    const struct type *writer = type_resolve(probe.trail->type);
    if (type_is_unknown(reader))
        return;
    for (size_t i = 0; i < writer->branches.count; i++)
        enqueue(search, decoder_branch(search->resolution, reader, writer, i), probe.trail,
                writer->branches.items[i], NULL, i);
    if (writer->items)
        enqueue(search, reader->items, probe.trail, writer->items, NULL, 0);
    for (size_t i = 0; writer->definition && i < writer->definition->fields.count; i++) {
        const struct field *written = writer->definition->fields.items[i];
        const struct field *target = decoder_target(search->resolution, reader, written);
        if (target)
            enqueue(search, target->type, probe.trail, written->type, written, 0);
    }
}

const struct trail *decoder_find_failure(struct resolution *resolution, const struct type *reader,
                                         const struct trail *start)
{
    struct search search = {.resolution = resolution};
    PUSH(resolution->arena, &search.queue,
         (struct probe){reader_for(resolution, reader, start->type), start});
    for (size_t i = 0; i < search.queue.count; i++) {
        const struct trail *failure = failure_at(resolution, search.queue.items[i]);
        if (failure)
            return failure;
        enqueue_children(&search, search.queue.items[i]);
    }
    return NULL;
}

/* Moves the probe one step down. False if the decoder skips what lies there. */
static bool step(struct resolution *resolution, struct probe *probe, const struct trail *next)
{
    const struct type *reader = type_resolve(probe->reader);
    const struct type *writer = type_resolve(probe->trail->type);
    if (type_is_unknown(reader))
        return false;
    if (writer->kind == TYPE_UNION) {
        reader = decoder_branch(resolution, reader, writer, next->index);
    } else if (reader->kind != writer->kind) {
        reader = NULL;
    } else if (next->field) {
        const struct field *target = decoder_target(resolution, reader, next->field);
        if (!target)
            return false;
        reader = target->type;
    } else {
        reader = reader->items;
    }
    *probe = (struct probe){reader_for(resolution, reader, next->type), next};
    return true;
}

const struct trail *decoder_follow(struct resolution *resolution, const struct trail *trail,
                                   bool look_deeper)
{
    VECTOR(const struct trail *) steps = {0};
    const struct trail *root = trail;
    for (; root->parent; root = root->parent)
        PUSH(resolution->arena, &steps, root);

    struct probe probe = {reader_for(resolution, resolution->reader, root->type), root};
    while (probe.reader && steps.count > 0)
        if (!step(resolution, &probe, steps.items[--steps.count]))
            return NULL;
    if (!probe.reader)
        return trail;
    return look_deeper ? decoder_find_failure(resolution, probe.reader, trail)
                       : failure_at(resolution, probe);
}
