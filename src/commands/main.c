#include "commands/commands.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>

static void *allocate_or_exit(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        out_of_memory();
    return memory;
}

int main(int argc, char **argv)
{
    /* A closed pipe and a file-size limit become failed writes, which are handled. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* If the parent ignored SIGCHLD, we would inherit that, and could not get git's exit status. */
    signal(SIGCHLD, SIG_DFL);
    json_set_alloc_funcs(allocate_or_exit, free);
    return (int)run_program(argc > 0 ? argc - 1 : 0, argv + 1);
}
