#include "harness.h"

#include "report/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void break_promise(const char *what)
{
    fprintf(stderr, "broken promise: %s\n", what);
    abort();
}

struct bytes copy_input(struct arena *arena, const uint8_t *data, size_t size)
{
    return (struct bytes){arena_copy(arena, (const char *)data, size), size};
}

void report_everywhere(struct arena *arena, const struct plan *plan)
{
    struct analysis analysis;
    struct error error;
    struct changelog changes = {.arena = arena};
    if (!analyse(arena, plan, (struct analysis_request){.changes = &changes}, &analysis, &error))
        return;
    struct outcome outcome = outcome_of(arena, plan, &analysis, (finding_list){0});
    outcome.changes = changes;
    outcome.shows_changes = true;
    /* One other format for each input, since SARIF alone takes longer than all the rest of a run.
     */
    size_t count = 1;
    while (formats[count].name)
        count++;
    const struct format *chosen[] = {formats,
                                     &formats[plan->jobs.items[0].document->text.length % count]};
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        struct arena scratch = {0};
        struct buffer out = {.arena = arena};
        chosen[i]->write(&(struct report){&out, &scratch, &outcome, false});
        promise(!memchr(buffer_text(&out), '\033', out.length), "no escape character is printed");
        arena_free(&scratch);
    }
}
