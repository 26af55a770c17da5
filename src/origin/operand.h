/* What a user can name on the command line: a file, a pipe, `-`, REV:path or an address. */
#ifndef AVROLINT_ORIGIN_OPERAND_H
#define AVROLINT_ORIGIN_OPERAND_H

#include "origin/file.h"
#include "origin/run.h"

struct operand {
    struct file *file;    /* already read and unwrapped */
    const char *commit;   /* for REV:path */
    const char *revision; /* the REV */
};

bool operand_read(struct run *run, const char *argument, struct operand *operand,
                  struct error *error);

#endif
