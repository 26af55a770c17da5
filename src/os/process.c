#include "os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    READ_END,
    WRITE_END
};
enum {
    STREAM_COUNT = 3,
    LONGEST_COMPLAINT = 4096,
    SIGNAL_STATUS = 128
};

static int child_end(int stream)
{
    return stream == STDIN_FILENO ? READ_END : WRITE_END;
}

static bool open_pipes(int pipes[STREAM_COUNT][2])
{
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (pipe(pipes[stream]) != 0)
            return false;
        fcntl(pipes[stream][READ_END], F_SETFD, FD_CLOEXEC);
        fcntl(pipes[stream][WRITE_END], F_SETFD, FD_CLOEXEC);
    }
    /* Standard error is read only at the end. A child that fills the pipe loses the rest of its
     * complaints instead of blocking for ever. */
    fcntl(pipes[STDERR_FILENO][WRITE_END], F_SETFL, O_NONBLOCK);
    fcntl(pipes[STDERR_FILENO][READ_END], F_SETFL, O_NONBLOCK);
    return true;
}

static int spawn(pid_t *id, const char *const *arguments, int pipes[STREAM_COUNT][2])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        posix_spawn_file_actions_adddup2(&actions, pipes[stream][child_end(stream)], stream);

    /* avrolint ignores SIGPIPE. The child gets the default back, so that it ends when we stop
     * reading. */
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    int cause =
        posix_spawnp(id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool process_start(struct process *process, const char *const *arguments)
{
    int pipes[STREAM_COUNT][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    int cause = open_pipes(pipes) ? spawn(&process->id, arguments, pipes) : errno;
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        for (int end = READ_END; end <= WRITE_END; end++)
            if (pipes[stream][end] >= 0 && (cause != 0 || end == child_end(stream)))
                close(pipes[stream][end]);

    process->input = pipes[STDIN_FILENO][WRITE_END];
    process->output = pipes[STDOUT_FILENO][READ_END];
    process->complaints = pipes[STDERR_FILENO][READ_END];
    errno = cause;
    return cause == 0;
}

void process_close_input(struct process *process)
{
    if (process->input >= 0)
        close(process->input);
    process->input = -1;
}

int process_finish(struct process *process, struct buffer *complaints)
{
    process_close_input(process);
    close(process->output);
    int status = 0;
    pid_t ended;
    do
        ended = waitpid(process->id, &status, 0);
    while (ended < 0 && errno == EINTR);

    read_until_end(process->complaints, complaints, LONGEST_COMPLAINT);
    close(process->complaints);
    *process = (struct process){0};
    if (ended < 0)
        return SIGNAL_STATUS;
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS + WTERMSIG(status);
}

void process_kill(struct process *process)
{
    struct arena scratch = {0};
    kill(process->id, SIGKILL);
    process_finish(process, &(struct buffer){.arena = &scratch});
    arena_free(&scratch);
}
