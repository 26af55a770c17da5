/* IDL: one file, or two versions with a form feed between them. */
#include "harness.h"

#include "schema/schema.h"
#include "syntax/idl/idl.h"

static struct source *read_idl(struct arena *arena, struct bytes text)
{
    struct error unused;
    return source_parse(arena, "a.avdl", "/a.avdl", text, &unused);
}

/* NULL unless it has no problem at all, and holds only what Java could hold. */
static const struct schema *sound_schema(struct arena *arena, struct bytes text)
{
    struct source *source = read_idl(arena, text);
    const struct schema *schema = source ? schema_parse(source) : NULL;
    return schema && source->problems.count == 0 ? schema : NULL;
}

static void check_form(struct arena *arena, const struct source *source)
{
    struct error unused;
    const struct source *json = source_parse(arena, "", "", source->text, &unused);
    promise(!json || !json->is_invalid, "the JSON form is JSON");
    if (json)
        promise(bytes_equal(carry_text(arena, source, source->text), source_written_text(source)),
                "carrying no change changes nothing");
}

static void check_carry(struct arena *arena, const struct schema *before,
                        const struct schema *after)
{
    /* In JSON these are strings, and within a record's value nothing says that they were numbers.
     */
    if (strstr(after->source->text.data, "NaN") || strstr(after->source->text.data, "Infinity"))
        return;
    struct bytes carried = carry_text(arena, before->source, after->source->text);
    struct source *source = carried.data ? read_idl(arena, carried) : NULL;
    if (!source)
        return;
    promise(!source->is_invalid, "a carried change leaves valid IDL");
    const struct schema *result = schema_parse(source);
    promise(result->named.count == after->named.count, "a carried change keeps every type");
    for (size_t i = 0; i < after->named.count; i++) {
        const struct type *type = after->named.items[i];
        promise(text_equal(result->named.items[i]->name.full, type->name.full) &&
                    definitions_equal(result->named.items[i], type),
                "a carried change means what its JSON does");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    const uint8_t *feed = memchr(data, '\f', size);
    size_t old_size = feed ? (size_t)(feed - data) : 0;
    struct bytes old_text = feed ? copy_input(&arena, data, old_size) : (struct bytes){0};
    struct bytes new_text = copy_input(&arena, data + old_size, size - old_size);

    struct plan plan;
    struct error unused;
    if (plan_of_texts_in(&arena, ".avdl", old_text, new_text, &plan, &unused))
        report_everywhere(&arena, &plan);

    const struct schema *after = sound_schema(&arena, new_text);
    const struct schema *before = after && feed ? sound_schema(&arena, old_text) : NULL;
    if (after)
        check_form(&arena, after->source);
    if (before)
        check_carry(&arena, before, after);
    arena_free(&arena);
    return 0;
}
