/* One schema: the parser, the rules, the reports, and the catalogue's example event. */
#include "harness.h"

#include "compare/proofs/proofs.h"
#include "schema/describe.h"

static void check_standalone(struct arena *arena, const struct schema *schema)
{
    struct buffer text = {.arena = arena};
    struct error error;
    if (!schema_write_standalone(&text, schema->root))
        return;
    value_for_show(arena, schema->root);
    const struct source *again = source_parse(arena, "again", "again", buffer_bytes(&text), &error);
    promise(!again || !again->is_invalid, "a standalone schema is JSON");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct plan plan;
    struct error error;
    if (plan_of_texts(&arena, (struct bytes){0}, copy_input(&arena, data, size), &plan, &error)) {
        const struct document *document = plan.jobs.items[0].document;
        const struct schema *schema = document_parse(&arena, document);
        promise(outlines_equal(document->outline, outline_of_schema(&arena, schema)),
                "skimming gives the parser's outline");
        report_everywhere(&arena, &plan);
        check_standalone(&arena, schema);
    }
    arena_free(&arena);
    return 0;
}
