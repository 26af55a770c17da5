#include "commands/commands.h"

#include "commands/init/init.h"
#include "os/path.h"

static bool print_next_steps(struct arena *arena, const char *topic, struct new_topic made,
                             struct error *error)
{
    const struct document *document = made.document;
    struct buffer text = {.arena = arena};
    buffer_printf(&text, "Wrote %s.\n", document->name);
    buffer_puts(&text, "Now add each event's data to its record in the payload. Once the schema is "
                       "released,\na new field needs a default.\n");
    if (!made.path_names_topic) {
        const char *path = path_relative(arena, document->policy->config->folder, document->path);
        buffer_printf(&text,
                      "\nThe file's name does not tell its topic. To have the namespace checked, "
                      "add this to " CONFIG_NAME ":\n  \"topics\": {\"files\": {%s: \"%s\"}}\n",
                      json_quote(arena, path), topic);
    }
    return print_visible(&text, error);
}

static bool write_new(const struct options *options, struct error *error)
{
    if (options->operands.count != 1 || !options->event_types) {
        error_set(error, "new needs %s",
                  options->operands.count != 1 ? "one TOPIC" : "the event types, in --events");
        return FAIL_HELP(error,
                         "for example, `avrolint new acua.event.cuenta --events ADDED,UPDATED`");
    }
    struct topic_request request = {options->operands.items[0], options->event_types,
                                    options->output};
    struct workspace *workspace = open_workspace(options, error);
    struct new_topic made;
    return workspace && new_topic_make(workspace, request, &made, error) &&
           create_file(options->arena, made.document->name, made.document->text, error) &&
           print_next_steps(options->arena, request.topic, made, error);
}

enum status run_new(const struct options *options, struct error *error)
{
    /* The schema does not exist yet, so nothing else would make the shared types be read. */
    struct options eager = *options;
    eager.policy.reads_all_libraries = true;
    return write_new(&eager, error) ? STATUS_CLEAN : STATUS_FAILED;
}
