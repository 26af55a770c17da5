/* An old and a new schema, parted by a form feed: the comparison, counterexamples and fixes. */
#include "harness.h"

#include "report/report.h"

#include <string.h>

static void check_fixes(struct arena *arena, const struct plan *plan)
{
    struct fixes first;
    struct fixes second;
    struct error error;
    if (!fixes_make(arena, plan, (struct fix_scope){0}, &first, &error) ||
        first.documents.count == 0)
        return;
    const struct document *fixed = first.documents.items[0];
    struct buffer patch = {.arena = arena};
    write_patch(&patch, "new.avsc", fixed->saved, fixed->text);
    promise(!fixes_make(arena, &first.plan, (struct fix_scope){0}, &second, &error) ||
                second.documents.count == 0,
            "a second --fix changes nothing");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    const uint8_t *mark = size > 0 ? memchr(data, '\f', size) : NULL;
    size_t start = mark ? (size_t)(mark - data) + 1 : 0;
    struct bytes old_text = mark ? copy_input(&arena, data, start - 1) : (struct bytes){0};
    struct bytes new_text = copy_input(&arena, mark ? mark + 1 : data, size - start);
    struct plan plan;
    struct analysis analysis;
    struct error error;
    if (plan_of_texts(&arena, old_text, new_text, &plan, &error)) {
        if (mark)
            plan.released = plan.jobs.items[0].olds.items[0].snapshot;
        if (analyse(&arena, &plan, (struct analysis_request){.proves = true}, &analysis, &error))
            check_fixes(&arena, &plan);
    }
    arena_free(&arena);
    return 0;
}
