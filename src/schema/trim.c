/* Chooses the fields of the smallest reader that has some paths. */
#include "schema/describe.h"

enum {
    MOST_WAYS = 100000
};

type_list held_records(struct arena *arena, const struct type *type)
{
    type_list pending = {0};
    type_list records = {0};
    PUSH(arena, &pending, type);
    FOR_EACH (const struct type *next, pending) {
        type = type_resolve(next);
        if (type->kind == TYPE_RECORD)
            PUSH(arena, &records, type);
        if (type->items)
            PUSH(arena, &pending, type->items);
        APPEND(arena, &pending, type->branches);
    }
    return records;
}

/* One step of a path, with a way back. In a union, several records may have a field of its name. */
struct step {
    const struct step *before;
    const struct field *field;
};

typedef VECTOR(struct step) step_list;

/* `offered` gets the name of each field that the step could have taken. */
static step_list take_step(struct arena *arena, const struct type *root, step_list steps,
                           const char *name, string_list *offered)
{
    step_list next = {0};
    struct table seen = {0};
    FOR_EACH_AT (const struct step *step, steps) {
        type_list records = held_records(arena, step->field ? step->field->type : root);
        FOR_EACH (const struct type *record, records) {
            FOR_EACH (const struct field *field, record->definition->fields) {
                if (text_equal(field->name, name))
                    PUSH(arena, &next, (struct step){step, field});
                if (table_add(arena, &seen, field->name))
                    PUSH(arena, offered, field->name);
            }
        }
    }
    return next;
}

static bool fail_at_step(struct arena *arena, const char *path, const char *name,
                         const string_list *offered, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    FOR_EACH (const char *other, *offered)
        suggestion_offer(&suggestion, other);
    error_set(error, "--only: there is no field `%s`", text_clip(arena, path));
    if (suggestion.best)
        error_set_help(error, "did you mean `%s` for `%s`?", text_clip(arena, suggestion.best),
                       text_clip(arena, name));
    else if (offered->count > 0)
        error_set_help(error, "the fields at that place are %s", text_enumerate(arena, offered));
    return false;
}

/* The fields on the way to the step, and all below it. */
static void keep(struct arena *arena, const struct step *step, struct table *kept)
{
    type_list below = reachable_types(arena, step->field->type);
    FOR_EACH (const struct type *type, below)
        FOR_EACH (const struct field *field, type->definition->fields)
            table_add_pair(arena, kept, field, NULL);
    for (; step->field; step = step->before)
        table_add_pair(arena, kept, step->field, NULL);
}

bool fields_on_paths(struct arena *arena, const struct type *root, const string_list *paths,
                     struct table *kept, struct error *error)
{
    FOR_EACH (const char *path, *paths) {
        string_list names = text_split(arena, path, '.');
        step_list steps = {0};
        PUSH(arena, &steps, (struct step){0});
        FOR_EACH (const char *name, names) {
            string_list offered = {0};
            steps = take_step(arena, root, steps, name, &offered);
            if (steps.count == 0)
                return fail_at_step(arena, path, name, &offered, error);
            if (steps.count > MOST_WAYS)
                return FAIL(error, "--only: `%s` leads to over 100,000 places",
                            text_clip(arena, path));
        }
        FOR_EACH_AT (const struct step *step, steps)
            keep(arena, step, kept);
    }
    return true;
}
