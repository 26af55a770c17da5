/* Findings as diagnostics, and their fixes as code actions. */
#include "commands/lsp/lsp.h"

enum {
    /* Each takes two analyses, and no editor's menu has room for more. */
    MOST_QUICK_FIXES = 20
};

/* ---- Diagnostics. */

struct painter {
    struct arena *arena;
    const struct server *server;
    const struct project *project;
    struct table rulers; /* by document */
};

/* NULL if the place is in an old version, or in another party's file. */
static const struct ruler *ruler_for(struct painter *painter, const struct place *place)
{
    const struct document *document = snapshot_find(painter->project->plan.snapshot, place->path);
    if (!document || !text_equal(document->name, place->file))
        return NULL;
    struct ruler *ruler =
        TABLE_ENSURE_PAIR(painter->arena, &painter->rulers, document, NULL, struct ruler);
    const struct open_file *file = file_at_path(painter->server, place->path);
    if (ruler->marks.count == 0)
        *ruler =
            ruler_of(painter->arena,
                     file ? file_text(file) : encoding_decode(painter->arena, document->text).text);
    return ruler;
}

/* Each of those is one column, and two units. */
static unsigned count_astral(const char *text)
{
    unsigned count = 0;
    while (*text)
        count += utf8_next(&text) >= FIRST_ASTRAL;
    return count;
}

static json_t *range_of_place(struct painter *painter, const struct place *place)
{
    const struct ruler *ruler = ruler_for(painter, place);
    if (ruler)
        return range_json(ruler, place->span);
    unsigned start = place->start.column - 1 + count_astral(place->excerpt.before);
    unsigned end = place->end.column - 1;
    if (place->end.line == place->start.line)
        end += count_astral(place->excerpt.before) + count_astral(place->excerpt.marked);
    return json_pack("{s{si si} s{si si}}", "start", "line", place->start.line - 1, "character",
                     start, "end", "line", place->end.line - 1, "character", end);
}

/* A link can only lead to the file as it is now, so an old place is quoted too. */
static json_t *related_json(struct painter *painter, const struct related *related)
{
    const struct place *place = &related->place;
    struct buffer message = {.arena = painter->arena};
    buffer_put_visible(&message, related->message);
    if (!ruler_for(painter, place)) {
        struct excerpt excerpt = place->excerpt;
        buffer_put_visible(&message, arena_printf(painter->arena, ", in %s:%u: %s%s%s", place->file,
                                                  place->start.line,
                                                  excerpt.before + strspn(excerpt.before, " \t"),
                                                  excerpt.marked, excerpt.after));
    }
    return json_pack("{s{so so} so}", "location", "uri",
                     json_text(uri_of_path(painter->arena, painter->server, place->path)), "range",
                     range_of_place(painter, place), "message", json_text(buffer_text(&message)));
}

static json_t *diagnostic_json(struct painter *painter, const struct finding *finding)
{
    static const enum message_type severities[] = {[SEVERITY_NOTE] = MESSAGE_INFO,
                                                   [SEVERITY_WARNING] = MESSAGE_WARNING,
                                                   [SEVERITY_ERROR] = MESSAGE_ERROR};
    json_t *related = finding->related.count > 0 ? json_array() : NULL;
    FOR_EACH_AT (const struct related *each, finding->related)
        json_array_append_new(related, related_json(painter, each));
    return json_pack("{so si ss ss so so*}", "range", range_of_place(painter, &finding->place),
                     "severity", severities[finding->severity], "code", finding->rule_id, "source",
                     "avrolint", "message", json_text(finding_in_full(painter->arena, finding)),
                     "relatedInformation", related);
}

/* A file without a mark would pass for one that was checked. */
static json_t *failure_json(struct arena *arena, const struct error *failure)
{
    struct ruler empty = ruler_of(arena, bytes_of(""));
    return json_pack(
        "{so si ss so}", "range", range_json(&empty, (struct span){0}), "severity", MESSAGE_ERROR,
        "source", "avrolint", "message",
        json_text(arena_printf(arena, "not checked: %s", failure_text(arena, failure))));
}

static json_t *list_at(json_t *by_uri, const char *uri)
{
    if (!json_object_get(by_uri, uri))
        json_object_set_new(by_uri, uri, json_array());
    return json_object_get(by_uri, uri);
}

static json_t *diagnostics_by_uri(struct painter *painter)
{
    const struct project *project = painter->project;
    json_t *by_uri = json_object();
    for (const struct open_file *file = painter->server->files; file; file = file->next) {
        json_t *list = file->project == project ? list_at(by_uri, file->uri) : NULL;
        if (list && *project->failure.message && is_schema_path(file->path))
            json_array_append_new(list, failure_json(painter->arena, &project->failure));
    }
    FOR_EACH (const struct finding *finding, project->findings)
        json_array_append_new(
            list_at(by_uri, uri_of_path(painter->arena, painter->server, finding->place.path)),
            diagnostic_json(painter, finding));
    return by_uri;
}

static void publish(const char *uri, const struct open_file *file, json_t *diagnostics)
{
    send_message(json_pack("{ss s{ss sO* so}}", "method", "textDocument/publishDiagnostics",
                           "params", "uri", uri, "version", file ? file->version : NULL,
                           "diagnostics", diagnostics ? json_incref(diagnostics) : json_array()));
}

/* Lists are withdrawn first, since a file that is opened may come back under another spelling of
 * its URI. The edited files come last, so a client that has theirs has all. */
void diagnostics_publish(const struct server *server, struct project *project)
{
    struct arena scratch = {0};
    json_t *by_uri = diagnostics_by_uri(&(struct painter){&scratch, server, project, {0}});
    const char *uri;
    json_t *list;
    json_object_foreach (project->published, uri, list) {
        if (!json_object_get(by_uri, uri) && json_array_size(list) > 0)
            publish(uri, NULL, NULL);
    }
    json_object_foreach (by_uri, uri, list) {
        const struct open_file *file = file_at_uri(server, uri);
        if (!(file && file->is_edited) &&
            !json_equal(list, json_object_get(project->published, uri)))
            publish(uri, file, list);
    }
    for (struct open_file *file = server->files; file; file = file->next) {
        if (file->project == project && file->is_edited)
            publish(file->uri, file, json_object_get(by_uri, file->uri));
        file->is_edited &= file->project != project;
    }
    json_decref(project->published);
    project->published = by_uri;
    arena_free(&scratch);
}

/* ---- Code actions. The fixer makes each, so none is offered that --fix would take back. */

static bool splits_character(struct bytes text, size_t offset)
{
    return offset > 0 && (utf8_is_continuation(text.data[offset]) ||
                          (text.data[offset] == '\n' && text.data[offset - 1] == '\r'));
}

/* One edit, of what lies between the start and the end that the texts share. */
static json_t *edit_json(const struct ruler *ruler, struct bytes fixed)
{
    struct bytes text = ruler->text;
    size_t shortest = text.length < fixed.length ? text.length : fixed.length;
    size_t start = 0;
    size_t rest = 0;
    while (start < shortest && text.data[start] == fixed.data[start])
        start++;
    while (splits_character(text, start))
        start--;
    while (rest < shortest - start &&
           text.data[text.length - rest - 1] == fixed.data[fixed.length - rest - 1])
        rest++;
    while (rest > 0 && splits_character(text, text.length - rest))
        rest--;
    struct span span = {(uint32_t)start, (uint32_t)(text.length - rest)};
    return json_pack("{so ss%}", "range", range_json(ruler, span), "newText", fixed.data + start,
                     fixed.length - rest - start);
}

/* Fixes the one finding, or with NULL all that the file has. */
static void add_action(json_t *actions, const struct question *question,
                       const struct finding *finding)
{
    struct arena scratch = {0};
    struct painter painter = {&scratch, question->server, question->file->project, {0}};
    struct fix_scope scope = {question->file->path, finding};
    struct fixes fixes;
    if (fixes_make(&scratch, &painter.project->plan, scope, &fixes, &(struct error){0}) &&
        fixes.documents.count > 0) {
        struct bytes fixed = encoding_decode(&scratch, fixes.documents.items[0]->text).text;
        struct buffer title = {.arena = &scratch};
        buffer_puts(&title, finding ? "Fix: " : "Fix all that avrolint can in this file");
        buffer_put_visible(&title, finding ? finding->message : "");
        json_array_append_new(
            actions,
            json_pack("{so ss so* s{s{s[o]}}}", "title", json_text(buffer_text(&title)), "kind",
                      finding ? "quickfix" : FIX_ALL_KIND, "diagnostics",
                      finding ? json_pack("[o]", diagnostic_json(&painter, finding)) : NULL, "edit",
                      "changes", question->file->uri, edit_json(&question->ruler, fixed)));
    }
    arena_free(&scratch);
}

/* A client that asks for "source" asks for "source.fixAll" too. */
static bool is_wanted(const struct question *question, const char *kind)
{
    json_t *kinds = json_at(question->parameters, "context.only");
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const char *asked = json_string_value(json_array_get(kinds, i));
        if (asked && (text_equal(kind, asked) ||
                      text_starts_with(kind, arena_printf(question->arena, "%s.", asked))))
            return true;
    }
    return json_array_size(kinds) == 0;
}

/* A cursor anywhere on a finding's line will do, since what is marked is often one short word. */
static struct span lines_asked(const struct question *question)
{
    struct bytes text = question->ruler.text;
    struct span span = {offset_of(&question->ruler, json_at(question->parameters, "range.start")),
                        offset_of(&question->ruler, json_at(question->parameters, "range.end"))};
    while (span.start > 0 && !is_one_of(text.data[span.start - 1], "\r\n"))
        span.start--;
    span.end += (uint32_t)strcspn(text.data + span.end, "\r\n");
    return span;
}

json_t *answer_code_action(const struct question *question)
{
    const finding_list *findings = &question->file->project->findings;
    struct span asked = lines_asked(question);
    size_t room = is_wanted(question, "quickfix") ? MOST_QUICK_FIXES : 0;
    bool has_fix = false;
    json_t *actions = json_array();
    FOR_EACH (const struct finding *finding, *findings) {
        if (finding->fix.count == 0 || !text_equal(finding->place.path, question->file->path))
            continue;
        has_fix = true;
        if (room > 0 && finding->place.span.start <= asked.end &&
            asked.start <= finding->place.span.end) {
            add_action(actions, question, finding);
            room--;
        }
    }
    if (has_fix && is_wanted(question, FIX_ALL_KIND))
        add_action(actions, question, NULL);
    return actions;
}
