#include "commands/commands.h"

#include <jansson.h>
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
    char **arguments = program_start(&argc, argv);
    json_set_alloc_funcs(allocate_or_exit, free);
    return (int)run_program(argc, arguments);
}
