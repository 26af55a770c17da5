#include "commands/migrate/migrate.h"

#include "syntax/idl/idl.h"

void release_add(struct arena *arena, struct release *release, const struct schema *file)
{
    PUSH(arena, &release->files, file);
    FOR_EACH (const struct type *type, file->named) {
        void **slot = table_slot(arena, &release->types, type->name.full);
        if (!*slot)
            *slot = (void *)type;
    }
}

static const struct type *find_type(void *release, const char *full_name)
{
    return release_type(release, full_name);
}

/* The same file with other JSON. IDL gets the change in its own syntax, and is read again. */
static struct source *with_json(struct arena *arena, const struct source *original,
                                const char *json, struct error *error)
{
    struct bytes text = bytes_equal(bytes_of(json), original->text)
                            ? source_written_text(original)
                            : carry_text(arena, original, bytes_of(json));
    if (text.data)
        return source_parse(arena, original->name, original->path, text, error);
    error_set(error, "%s: a step of the plan cannot be written in IDL", original->name);
    error_set_help(error, "if a message uses a type that is renamed, change the message later");
    return NULL;
}

/* A step changes no import statement, but it may change the file that one names. */
static void link_imports(struct schema *file, const struct schema *model,
                         const struct table *by_path)
{
    for (size_t i = 0; i < file->imports.count && i < model->imports.count; i++) {
        const struct schema *imported = model->imports.items[i].schema;
        const struct schema *changed = imported ? table_get(by_path, imported->source->path) : NULL;
        file->imports.items[i].schema = changed ? changed : imported;
    }
}

const struct release *release_parse(struct arena *arena, const struct release *model,
                                    const string_list *texts, struct error *error)
{
    struct release *release = NEW(arena, struct release);
    struct table by_path = {0};
    struct schema **files = NEW_ARRAY(arena, struct schema *, texts->count);
    for (size_t i = 0; i < texts->count; i++) {
        struct source *source =
            with_json(arena, model->files.items[i]->source, texts->items[i], error);
        if (!source)
            return NULL;
        files[i] = schema_parse(source);
        release_add(arena, release, files[i]);
        *table_slot(arena, &by_path, source->path) = files[i];
    }
    for (size_t i = 0; i < texts->count; i++) {
        link_imports(files[i], model->files.items[i], &by_path);
        schema_link(files[i], find_type, release);
    }
    return release;
}

const struct type *release_root(const struct release *release)
{
    return release->files.items[0]->root;
}

const struct type *release_type(const struct release *release, const char *full_name)
{
    return table_get(&release->types, full_name);
}
