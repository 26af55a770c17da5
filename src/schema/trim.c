/* Chooses the fields of the smallest reader that has some paths. */
#include "schema/describe.h"

struct trimmer {
    struct arena *arena;
    struct table *kept; /* fields */
    struct error *error;
};

type_list held_records(struct arena *arena, const struct type *type)
{
    type_list pending = {0};
    type_list records = {0};
    PUSH(arena, &pending, type);
    for (size_t i = 0; i < pending.count; i++) {
        type = type_resolve(pending.items[i]);
        if (type->kind == TYPE_RECORD)
            PUSH(arena, &records, type);
        if (type->items)
            PUSH(arena, &pending, type->items);
        for (size_t j = 0; j < type->branches.count; j++)
            PUSH(arena, &pending, type->branches.items[j]);
    }
    return records;
}

static void keep_all_of(const struct trimmer *trimmer, const struct type *type)
{
    type_list types = reachable_types(trimmer->arena, type);
    for (size_t i = 0; i < types.count; i++)
        for (size_t j = 0; j < types.items[i]->definition->fields.count; j++)
            table_add_pair(trimmer->arena, trimmer->kept,
                           types.items[i]->definition->fields.items[j], NULL);
}

static bool fail_at_step(const struct trimmer *trimmer, const char *path, const char *name,
                         const field_list *offered)
{
    struct suggestion suggestion = {.word = name};
    string_list names = {0};
    for (size_t i = 0; i < offered->count; i++) {
        suggestion_offer(&suggestion, offered->items[i]->name);
        PUSH(trimmer->arena, &names, offered->items[i]->name);
    }
    error_set(trimmer->error, "--only: there is no field `%s`", text_clip(trimmer->arena, path));
    if (suggestion.best)
        return FAIL_HELP(trimmer->error, "did you mean `%s` for `%s`?",
                         text_clip(trimmer->arena, suggestion.best),
                         text_clip(trimmer->arena, name));
    return names.count > 0 && FAIL_HELP(trimmer->error, "the fields at that place are %s",
                                        text_enumerate(trimmer->arena, &names));
}

/* One step of a path, with a way back. In a union, several records may have a field of its name. */
struct step {
    const struct step *before;
    const struct field *field;
};

typedef VECTOR(struct step) step_list;

static step_list take_step(struct arena *arena, const struct type *root, step_list steps,
                           const char *name, field_list *offered)
{
    step_list next = {0};
    struct table seen = {0};
    for (size_t i = 0; i < steps.count; i++) {
        const struct field *from = steps.items[i].field;
        type_list records = held_records(arena, from ? from->type : root);
        for (size_t j = 0; j < records.count; j++) {
            const struct field *field = record_field(records.items[j], name);
            if (field)
                PUSH(arena, &next, (struct step){&steps.items[i], field});
            const field_list *fields = &records.items[j]->definition->fields;
            for (size_t k = 0; k < fields->count; k++)
                if (table_add(arena, &seen, fields->items[k]->name))
                    PUSH(arena, offered, fields->items[k]);
        }
    }
    return next;
}

static bool keep_path(const struct trimmer *trimmer, const struct type *root, const char *path)
{
    enum {
        MOST_WAYS = 100000
    };
    string_list names = text_split(trimmer->arena, path, '.');
    step_list steps = {0};
    PUSH(trimmer->arena, &steps, (struct step){0});
    for (size_t i = 0; i < names.count; i++) {
        field_list offered = {0};
        steps = take_step(trimmer->arena, root, steps, names.items[i], &offered);
        if (steps.count == 0)
            return fail_at_step(trimmer, path, names.items[i], &offered);
        if (steps.count > MOST_WAYS)
            return FAIL(trimmer->error, "--only: `%s` leads to over 100,000 places",
                        text_clip(trimmer->arena, path));
    }
    for (size_t i = 0; i < steps.count; i++) {
        keep_all_of(trimmer, steps.items[i].field->type);
        for (const struct step *step = &steps.items[i]; step->field; step = step->before)
            table_add_pair(trimmer->arena, trimmer->kept, step->field, NULL);
    }
    return true;
}

bool fields_on_paths(struct arena *arena, const struct type *root, const string_list *paths,
                     struct table *kept, struct error *error)
{
    struct trimmer trimmer = {arena, kept, error};
    for (size_t i = 0; i < paths->count; i++)
        if (!keep_path(&trimmer, root, paths->items[i]))
            return false;
    return true;
}
