/* Running another program, without a shell, through pipes. */
#ifndef AVROLINT_BASE_PROCESS_H
#define AVROLINT_BASE_PROCESS_H

#include "base/buffer.h"

#include <stdbool.h>
#include <sys/types.h>

struct process {
    pid_t id;
    int input, output, complaints;
};

/* `arguments` ends with NULL. errno tells why it failed. */
bool process_start(struct process *process, const char *const *arguments);

/* Tells the program that its input is complete. */
void process_close_input(struct process *process);

/* Closes the pipes, waits, and appends what the program wrote to standard error. Returns its exit
 * status, or 128 plus the signal that ended it. */
int process_finish(struct process *process, struct buffer *complaints);

/* Ends a program whose output is no longer wanted, and waits for it. */
void process_kill(struct process *process);

#endif
