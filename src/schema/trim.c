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
        FOR_EACH (const struct type *branch, type->branches)
            PUSH(arena, &pending, branch);
    }
    return records;
}

static void keep_all_of(const struct trimmer *trimmer, const struct type *type)
{
    type_list types = reachable_types(trimmer->arena, type);
    for (size_t i = 0; i < types.count; i++)
        FOR_EACH (const struct field *field, types.items[i]->definition->fields)
            table_add_pair(trimmer->arena, trimmer->kept, field, NULL);
}

static bool fail_at_step(const struct trimmer *trimmer, const char *path, const char *name,
                         const field_list *offered)
{
    struct suggestion suggestion = {.word = name};
    string_list names = {0};
    FOR_EACH (const struct field *field, *offered) {
        suggestion_offer(&suggestion, field->name);
        PUSH(trimmer->arena, &names, field->name);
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
    FOR_EACH_AT (const struct step *step, steps) {
        const struct field *from = step->field;
        type_list records = held_records(arena, from ? from->type : root);
        FOR_EACH (const struct type *record, records) {
            const struct field *field = record_field(record, name);
            if (field)
                PUSH(arena, &next, (struct step){step, field});
            const field_list *fields = &record->definition->fields;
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
    FOR_EACH (const char *name, names) {
        field_list offered = {0};
        steps = take_step(trimmer->arena, root, steps, name, &offered);
        if (steps.count == 0)
            return fail_at_step(trimmer, path, name, &offered);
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
    FOR_EACH (const char *path, *paths)
        if (!keep_path(&trimmer, root, path))
            return false;
    return true;
}
