/* Every option, with its help and its effect. */
#ifndef AVROLINT_CLI_OPTION_TABLE_H
#define AVROLINT_CLI_OPTION_TABLE_H

#include "cli/options.h"

struct option {
    const char *name;
    const char *value; /* its name in the help, or "" if it is optional and must be joined on; NULL
                          for a flag */
    unsigned commands;
    const char *help;

    /* Without a function, the flag or the value is stored at this offset in struct options. */
    size_t offset;
    bool (*take)(struct options *options, const char *value, struct error *error);
};

static inline bool needs_value(const struct option *option)
{
    return option->value && *option->value;
}

/* Ends with an option that has no name. */
extern const struct option option_table[];

#endif
