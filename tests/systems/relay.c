/* Stands in for git.exe or curl.exe under Wine, and relays to the Linux program of that name. Wine
 * can start a Linux program, but cannot give it pipes or wait for it, so this asks Linux itself. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <corecrt_startup.h>

/* The numbers of Linux on x86_64. */
enum call {
    READ = 0,
    WRITE = 1,
    OPEN = 2,
    CLOSE = 3,
    DUP2 = 33,
    FORK = 57,
    EXECVE = 59,
    EXIT = 60,
    WAIT4 = 61,
    CHDIR = 80,
    PRCTL = 157,
    PIPE2 = 293,
};
enum {
    CLOSE_ON_EXEC = 0x80000,
    SET_PARENT_DEATH_SIGNAL = 1,
    KILL = 9,
    INTERRUPTED = -4,
    MOST_WORDS = 4096,
    CHUNK = 64 << 10
};

static intptr_t ask(enum call call, intptr_t first, intptr_t second, intptr_t third)
{
    intptr_t result;
    __asm__ volatile("xor %%r10d, %%r10d; syscall"
                     : "=a"(result)
                     : "a"((intptr_t)call), "D"(first), "S"(second), "d"(third)
                     : "rcx", "r10", "r11", "memory", "cc");
    return result == INTERRUPTED ? ask(call, first, second, third) : result;
}

/* Wine's drive Z: is Linux's root. */
static char *for_linux(const wchar_t *word)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *text = calloc((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, text, size, NULL, NULL);
    if (strncmp(text, "Z:", 2) != 0)
        return text;
    for (char *at = text; (at = strchr(at, '\\'));)
        *at = '/';
    return memmove(text, text + 2, (size_t)size - 2);
}

/* Windows' variables count, but PATH and HOME are those that Wine was started with. */
static void read_environment(char **variables)
{
    static char original[CHUNK];
    intptr_t file = ask(OPEN, (intptr_t) "/proc/self/environ", CLOSE_ON_EXEC, 0);
    ask(READ, file, (intptr_t)original, sizeof original - 2);
    for (const wchar_t *at = GetEnvironmentStringsW(); *at; at += wcslen(at) + 1)
        if (_wcsnicmp(at, L"PATH=", wcslen(L"PATH=")) != 0)
            *variables++ = for_linux(at);
    for (char *at = original; *at; at += strlen(at) + 1)
        if (strncmp(at, "PATH=", strlen("PATH=")) == 0 ||
            strncmp(at, "HOME=", strlen("HOME=")) == 0)
            *variables++ = at;
}

static int pipes[3][2];

/* Two threads do this, so the descriptor stays taken: Wine could reuse one that was closed. */
static void end_input(void)
{
    ask(DUP2, ask(OPEN, (intptr_t) "/dev/null", 0, 0), pipes[0][1], 0);
}

static DWORD WINAPI pass_input(void *unused)
{
    (void)unused;
    char chunk[CHUNK];
    DWORD count;
    while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), chunk, CHUNK, &count, NULL) && count > 0)
        ask(WRITE, pipes[0][1], (intptr_t)chunk, count);
    end_input();
    return 0;
}

/* With `names_paths`, a line that starts with a slash gets a drive, as from Git for Windows. */
static void pass_output(int descriptor, HANDLE to, bool names_paths)
{
    char chunk[CHUNK] = "";
    bool is_read = true;
    char previous = '\n';
    DWORD written;
    for (intptr_t count; is_read && (count = ask(READ, descriptor, (intptr_t)chunk,
                                                 names_paths ? 1 : CHUNK)) > 0;) {
        if (names_paths && previous == '\n' && *chunk == '/')
            WriteFile(to, "Z:", 2, &written, NULL);
        previous = *chunk;
        is_read = WriteFile(to, chunk, (DWORD)count, &written, NULL);
    }
    ask(CLOSE, descriptor, 0, 0);
}

static DWORD WINAPI pass_errors(void *unused)
{
    (void)unused;
    pass_output(pipes[2][0], GetStdHandle(STD_ERROR_HANDLE), false);
    return 0;
}

static intptr_t start(char **words)
{
    static char *variables[MOST_WORDS];
    wchar_t wide_folder[MOST_WORDS];
    GetCurrentDirectoryW(MOST_WORDS, wide_folder);
    char *folder = for_linux(wide_folder);
    read_environment(variables);
    for (int stream = 0; stream < 3; stream++)
        ask(PIPE2, (intptr_t)pipes[stream], CLOSE_ON_EXEC, 0);
    intptr_t child = ask(FORK, 0, 0, 0);
    for (int stream = 0; stream < 3; stream++)
        ask(child == 0 ? DUP2 : CLOSE, pipes[stream][stream > 0], stream, 0);
    if (child == 0) {
        ask(PRCTL, SET_PARENT_DEATH_SIGNAL, KILL, 0);
        ask(CHDIR, (intptr_t)folder, 0, 0);
        ask(EXECVE, (intptr_t)words[0], (intptr_t)words, (intptr_t)variables);
        ask(EXIT, EXIT_FAILURE, 0, 0);
    }
    free(folder);
    return child;
}

int main(void)
{
    static char env[] = "/usr/bin/env";
    static char signals[] = "--default-signal";
    static char name[] = RELAYED;
    static char *words[MOST_WORDS] = {env, signals, name};
    bool names_paths = false;
    _configure_wide_argv(_crt_argv_unexpanded_arguments);
    for (int i = 1; i < __argc && i + 3 < MOST_WORDS; i++) {
        words[i + 2] = for_linux(__wargv[i]);
        names_paths |= strcmp(words[i + 2], "rev-parse") == 0;
    }
    intptr_t child = start(words);
    CreateThread(NULL, 0, pass_input, NULL, 0, NULL);
    HANDLE errors = CreateThread(NULL, 0, pass_errors, NULL, 0, NULL);
    pass_output(pipes[1][0], GetStdHandle(STD_OUTPUT_HANDLE), names_paths);
    int status = 0;
    ask(WAIT4, child, (intptr_t)&status, 0);
    end_input(); /* for any process that the child has left behind */
    WaitForSingleObject(errors, INFINITE);
    int signal = status & 0x7F;
    return signal ? 128 + signal : status >> 8;
}
