#include "support.h"

#include "../common/text_plan.h"
#include "check/check.h"

#include <glob.h>

static struct arena storage;
struct arena *const arena = &storage;

const char *json(const char *text)
{
    return text_replace(arena, text, "'", "\"");
}

struct source *source_of_bytes(struct bytes bytes)
{
    struct error error;
    struct source *source = source_parse(arena, "test.avsc", "/test.avsc", bytes, &error);
    ck_assert_msg(source, "%s", error.message);
    return source;
}

struct source *source_of(const char *text)
{
    return source_of_bytes(bytes_of(json(text)));
}

struct schema *schema_of(const char *text)
{
    return schema_parse(source_of(text));
}

struct schema *valid_schema_of(const char *text)
{
    struct schema *schema = schema_of(text);
    const problem_list *problems = &schema->source->problems;
    ck_assert_msg(problems->count == 0, "%s: %s", text, problems->items[0]->message);
    return schema;
}

const char *written(const struct node *node)
{
    struct buffer text = {.arena = arena};
    node_write(&text, node);
    return buffer_text(&text);
}

const char *read_text(const char *path)
{
    struct bytes content;
    struct error error;
    ck_assert_msg(disk_read(arena, path, path, MAX_SOURCE_SIZE, &content, &error), "%s",
                  error.message);
    return content.data;
}

string_list paths_matching(const char *pattern)
{
    string_list paths = {0};
    glob_t matches = {0};
    if (glob(pattern, 0, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc; i++)
            PUSH(arena, &paths, arena_strdup(arena, matches.gl_pathv[i]));
    globfree(&matches);
    return paths;
}

bool findings_between(const char *old_text, const char *new_text, finding_list *findings)
{
    struct error error = {0};
    struct plan plan;
    struct analysis analysis;
    if (!plan_of_texts(arena, bytes_of(old_text), bytes_of(new_text), &plan, &error) ||
        !analyse(arena, &plan, (struct analysis_request){0}, &analysis, &error))
        return false;
    *findings = outcome_of(arena, &plan, &analysis, (finding_list){0}).findings;
    return true;
}

void assert_holds(const char *text, const char *part)
{
    ck_assert_msg(text && strstr(text, part), "`%s` is not in:\n%s", part, text ? text : "NULL");
}

const struct finding *first_about_change(const finding_list *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i]->old_digest)
            return findings->items[i];
    return NULL;
}
