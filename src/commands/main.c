#include "commands/commands.h"

#include "base/version.h"

#include <jansson.h>
#include <stdlib.h>

static void write_help(struct buffer *out, const struct command *command)
{
    if (command) {
        buffer_printf(out, "Usage: avrolint %s [OPTION...] %s\n\n%s\n\nOptions:\n", command->name,
                      command->operands, command->description);
        write_option_help(out, command->bit);
    } else {
        buffer_puts(out, "avrolint stops a bad Avro schema change before it is merged.\n\n"
                         "Usage: avrolint COMMAND [OPTION...]\n"
                         "       avrolint OLD.avsc NEW.avsc [--topic NAME]\n\nCommands:\n");
        for (command = commands; command->name; command++)
            buffer_printf(out, "  %-30s %s\n",
                          arena_printf(out->arena, "%s %s", command->name, command->operands),
                          command->summary);
        buffer_puts(out, "\n`avrolint COMMAND --help` lists a command's options, and `man "
                         "avrolint` tells more.\n");
    }
    buffer_puts(
        out, "\nExit status: 0 success, 1 errors found or no safe plan, 2 could not do the job.\n");
}

/* What there is to do without a command to run. */
static bool introduce(const struct options *options, struct error *error)
{
    struct buffer out = {.arena = options->arena};
    if (options->version)
        buffer_puts(&out, "avrolint " AVROLINT_VERSION "\n");
    else
        write_help(&out, options->command);
    if (options->help || options->version)
        return print(&out, error);
    stream_write(STREAM_ERRORS, buffer_bytes(&out));
    return FAIL(error, "no command was given");
}

static enum status dispatch(const struct options *options, struct error *error)
{
    const struct command *command = options->help || options->version ? NULL : options->command;
    if (command && command->judge)
        return command->judge(options, error);
    return (command ? command->run : introduce)(options, error) ? STATUS_CLEAN : STATUS_FAILED;
}

static void *allocate_or_exit(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        out_of_memory();
    return memory;
}

int main(int argc, char **argv)
{
    char **arguments = program_start(&argc, argv);
    json_set_alloc_funcs(allocate_or_exit, free);
    struct arena arena = {0};
    struct options options;
    struct error error = {0};
    bool is_parsed = options_parse(&options, &arena, argc, arguments, &error);
    enum status status = is_parsed ? dispatch(&options, &error) : STATUS_FAILED;
    if (status == STATUS_FAILED)
        tell_failure(&options, &error);
    arena_free(&arena);
    return (int)status;
}
