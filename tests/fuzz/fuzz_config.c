/* The configuration and the accepted file. */
#include "harness.h"

#include "rules/rule.h"

static void use_config(struct arena *arena, const struct config *config)
{
    static const char path[] = "/schemas/acua.event.cuenta.norte/Cuenta.v2.avsc";
    struct topic_source topic = topic_find(arena, config, (struct topic_clues){.path = path});
    promise(topic.name != NULL, "the folder names the topic if nothing else does");
    topic_tenancies(arena, config, NULL, topic.name);
    if (config->topic_pattern)
        regex_matches(config->topic_regex, topic.name);
}

static void rewrite_accepted(struct arena *arena, struct accepted *accepted)
{
    struct error error;
    struct accepted again;
    struct acceptance entries[] = {
        {.fingerprint = "\1", .rule = "r", .file = "a", .path = "", .reason = "\""},
        {.fingerprint = "\2", .rule = "r", .file = "z", .path = "", .reason = ""}};
    struct bytes text = accepted_extend(accepted, (acceptance_list){entries, COUNT_OF(entries), 0});
    const struct source *source = source_parse(arena, "again", "/again", text, &error);
    promise(source && accepted_parse(&again, source, &error) &&
                again.entries.count >= accepted->entries.count &&
                table_get(&again.by_fingerprint, "\2"),
            "the accepted file loses no entry when it is extended");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct error error;
    struct config config;
    struct accepted accepted;
    const struct source *source =
        source_parse(&arena, CONFIG_NAME, "/" CONFIG_NAME, copy_input(&arena, data, size), &error);
    if (source && config_parse(&config, source, rule_name_check, &error))
        use_config(&arena, &config);
    if (source && accepted_parse(&accepted, source, &error))
        rewrite_accepted(&arena, &accepted);
    arena_free(&arena);
    return 0;
}
