#include "text_plan.h"

#include "config/platform.h"

static const struct policy *builtin_policy(struct arena *arena, struct error *error)
{
    static const struct config config = {.folder = "/"};
    static const struct policy_options options = {.topic = "acua.event.cuenta"};
    struct envelope *envelope = NEW(arena, struct envelope);
    envelope_from_schema(
        schema_parse(source_parse(arena, "", "", bytes_of(builtin_envelope), error)), envelope,
        error);
    struct policy *policy = NEW(arena, struct policy);
    *policy =
        (struct policy){.config = &config, .options = &options, .envelope = envelope, .root = "/"};
    policy_resolve(arena, policy, (override_list){0});
    return policy;
}

static struct version version_of(struct arena *arena, const char *path, struct bytes text,
                                 const struct policy *policy, struct error *error)
{
    struct document *document =
        document_new(arena, file_new(arena, path, path + 1, path), text, error);
    if (!document)
        return (struct version){0};
    document->policy = policy;
    document_list documents = {0};
    PUSH(arena, &documents, document);
    return (struct version){snapshot_new(arena, documents), document};
}

bool plan_of_texts(struct arena *arena, struct bytes old_text, struct bytes new_text,
                   struct plan *plan, struct error *error)
{
    return plan_of_texts_in(arena, ".avsc", old_text, new_text, plan, error);
}

bool plan_of_texts_in(struct arena *arena, const char *extension, struct bytes old_text,
                      struct bytes new_text, struct plan *plan, struct error *error)
{
    const struct policy *policy = builtin_policy(arena, error);
    struct version version =
        version_of(arena, arena_printf(arena, "/new%s", extension), new_text, policy, error);
    struct job job = {.document = version.document};
    if (old_text.data)
        PUSH(arena, &job.olds,
             version_of(arena, arena_printf(arena, "/old%s", extension), old_text, policy, error));
    *plan = (struct plan){.snapshot = version.snapshot};
    PUSH(arena, &plan->jobs, job);
    return version.document && (!old_text.data || job.olds.items[0].document);
}

bool outlines_equal(struct outline one, struct outline other)
{
    bool is_equal = text_equal(one.root_name, other.root_name) &&
                    one.is_broken == other.is_broken && one.has_aliases == other.has_aliases &&
                    one.defines.count == other.defines.count &&
                    one.needs.count == other.needs.count && one.roots.count == other.roots.count;
    for (size_t i = 0; is_equal && i < one.defines.count; i++)
        is_equal = text_equal(one.defines.items[i], other.defines.items[i]);
    for (size_t i = 0; is_equal && i < one.needs.count; i++)
        is_equal = text_equal(one.needs.items[i].name, other.needs.items[i].name) &&
                   text_equal(one.needs.items[i].fallback, other.needs.items[i].fallback);
    return is_equal;
}
