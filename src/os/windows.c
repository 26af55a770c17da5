/* os.h for Windows 10 and later. Text is UTF-16 only on its way into or out of a call. */
#include "os/system.h"

#include "os/path.h"

#include <errno.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <corecrt_startup.h>

enum {
    ANY_SHARING = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LARGEST_TRANSFER = 1 << 30 /* a DWORD counts the bytes */
};

/* For the arguments and the environment, which last as long as the program. */
static struct arena lasting;

/* Sets errno from the last call's error. Returns false. */
static bool fail(void)
{
    static const struct {
        DWORD error;
        int number;
    } numbers[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},       {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},        {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},         {ERROR_BAD_PATHNAME, ENOENT},
        {ERROR_INVALID_NAME, ENOENT},         {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_ACCESS_DENIED, EACCES},        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_SHARING_VIOLATION, EBUSY},     {ERROR_LOCK_VIOLATION, EBUSY},
        {ERROR_FILE_EXISTS, EEXIST},          {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_BROKEN_PIPE, EPIPE},           {ERROR_NO_DATA, EPIPE},
        {ERROR_PIPE_NOT_CONNECTED, EPIPE},    {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC},     {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_CANT_RESOLVE_FILENAME, ELOOP}, {ERROR_BAD_EXE_FORMAT, ENOEXEC},
        {ERROR_INVALID_HANDLE, EBADF},
    };
    DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i].error == error)
            errno = numbers[i].number;
    return false;
}

static bool fail_with(int number)
{
    errno = number;
    return false;
}

/* ---- Other forms of Unicode. */

static wchar_t *widen_bytes(struct arena *arena, struct bytes text, size_t *count)
{
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, text.length + 1);
    *count = (size_t)MultiByteToWideChar(CP_UTF8, 0, text.data, (int)text.length, wide,
                                         (int)text.length);
    return wide;
}

static wchar_t *widen(struct arena *arena, const char *text)
{
    return widen_bytes(arena, bytes_of(text), &(size_t){0});
}

static void put_narrowed(struct buffer *text, const wchar_t *wide, size_t count)
{
    size_t room = count * LONGEST_CHARACTER;
    text->length += (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, (int)count,
                                                buffer_room(text, room), (int)room, NULL, NULL);
}

static char *narrow(struct arena *arena, const wchar_t *wide)
{
    struct buffer text = {.arena = arena};
    put_narrowed(&text, wide, wcslen(wide));
    return buffer_text(&text);
}

/* Turns Windows' own order of bytes into the charset's, or back. */
static void order_bytes(struct charset charset, char *units, size_t length)
{
    if (!text_ends_with(charset.name, "BE"))
        return;
    for (char *unit = units; unit < units + length; unit += charset.unit_size) {
        for (char *first = unit, *last = unit + charset.unit_size - 1; first < last;
             first++, last--) {
            char byte = *first;
            *first = *last;
            *last = byte;
        }
    }
}

static bool decode_utf16(const wchar_t *units, size_t count, struct buffer *text)
{
    put_narrowed(text, units, count);
    return count == 0 || WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)count, NULL,
                                             0, NULL, NULL);
}

/* Windows has no call for it, but each unit is a character. */
static bool decode_utf32(const uint32_t *units, size_t count, struct buffer *text)
{
    bool is_valid = true;
    for (size_t i = 0; i < count; i++) {
        bool is_character = units[i] < UTF8_INVALID && !is_surrogate(units[i]);
        utf8_append(text, is_character ? units[i] : UTF8_REPLACEMENT);
        is_valid &= is_character;
    }
    return is_valid;
}

bool charset_decode(struct charset charset, struct bytes bytes, struct buffer *text)
{
    size_t count = bytes.length / charset.unit_size;
    size_t whole = count * charset.unit_size;
    void *units = arena_copy(text->arena, bytes.data, whole);
    order_bytes(charset, units, whole);
    bool is_valid = charset.unit_size == sizeof(wchar_t) ? decode_utf16(units, count, text)
                                                         : decode_utf32(units, count, text);
    if (whole < bytes.length)
        buffer_puts(text, UTF8_REPLACEMENT_TEXT);
    return is_valid && whole == bytes.length;
}

void charset_encode(struct charset charset, struct bytes text, struct buffer *bytes)
{
    size_t start = bytes->length;
    if (charset.unit_size == sizeof(wchar_t)) {
        size_t count;
        const wchar_t *wide = widen_bytes(bytes->arena, text, &count);
        buffer_append(bytes, (const char *)wide, count * sizeof *wide);
    } else {
        for (const char *cursor = text.data; cursor < text.data + text.length;)
            buffer_append(bytes, (const char *)&(uint32_t){utf8_next(&cursor)}, sizeof(uint32_t));
    }
    order_bytes(charset, bytes->data + start, bytes->length - start);
}

/* ---- Paths. A resolved path starts with a slash here too, and its first folder is the volume:
 * C:\a is /C:/a, and \\server\share\a is /server:share/a. No other name can hold a colon. */

static bool has_drive(const char *name)
{
    return is_letter(name[0]) && name[1] == ':' && name[2] == '/';
}

const char *path_from_system(struct arena *arena, const char *name)
{
    if (has_drive(name))
        return arena_printf(arena, "/%c%s", *name & ~('a' - 'A'), name + 1);
    const char *share = text_starts_with(name, "//") ? strchr(name + 2, '/') : NULL;
    return share ? arena_printf(arena, "%.*s:%s", (int)(share - name - 1), name + 1, share + 1)
                 : name;
}

const char *path_to_system(struct arena *arena, const char *path)
{
    const char *colon = *path == '/' ? path + 1 + strcspn(path + 1, ":/") : "";
    if (*colon != ':')
        return path;
    if (colon[1] == '/' || !colon[1])
        return colon[1] ? path + 1 : arena_printf(arena, "%s/", path + 1);
    return arena_printf(arena, "/%.*s/%s", (int)(colon - path), path, colon + 1);
}

const char *path_from_user(struct arena *arena, const char *name)
{
    return text_replace(arena, name, "\\", "/");
}

/* The prefix \\?\ lifts the limit of 260 characters, but only a full path may follow it. */
static const wchar_t *native(struct arena *arena, const char *path)
{
    const wchar_t *name = widen(arena, path_to_system(arena, path));
    DWORD size = GetFullPathNameW(name, 0, NULL, NULL);
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, size + 1);
    GetFullPathNameW(name, size, wide, NULL);
    const char *full = narrow(arena, wide);
    if (!*full || text_starts_with(full, "\\\\.\\") || text_starts_with(full, "\\\\?\\"))
        return wide;
    return widen(arena, *full == '\\' ? arena_printf(arena, "\\\\?\\UNC%s", full + 1)
                                      : arena_printf(arena, "\\\\?\\%s", full));
}

/* ---- This program and its environment. */

/* Held while a file is replaced, by one run at a time. */
static HANDLE lock_writing(void)
{
    HANDLE mutex = CreateMutexW(NULL, FALSE, L"avrolint-writing");
    WaitForSingleObject(mutex, INFINITE);
    return mutex;
}

/* Ctrl-C waits its turn, so that it cannot leave a temporary file behind. */
static BOOL WINAPI await_writing(DWORD event)
{
    (void)event;
    lock_writing();
    return FALSE;
}

char **program_start(int *count, char **arguments)
{
    SetConsoleCtrlHandler(await_writing, TRUE);
    /* Those that main got are in the system's code page, which lacks most characters. */
    _configure_wide_argv(_crt_argv_unexpanded_arguments);
    *count = __argc > 0 ? __argc - 1 : 0;
    arguments = NEW_ARRAY(&lasting, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++)
        arguments[i] = narrow(&lasting, __wargv[i + 1]);
    return arguments;
}

const char *environment_get(const char *name)
{
    const wchar_t *wide_name = widen(&lasting, name);
    DWORD size = GetEnvironmentVariableW(wide_name, NULL, 0);
    wchar_t *value = NEW_ARRAY(&lasting, wchar_t, size + 1);
    return GetEnvironmentVariableW(wide_name, value, size) > 0 && *value ? narrow(&lasting, value)
                                                                         : NULL;
}

string_list environment_list(struct arena *arena)
{
    string_list variables = {0};
    wchar_t *block = GetEnvironmentStringsW();
    for (const wchar_t *variable = block; block && *variable; variable += wcslen(variable) + 1)
        PUSH(arena, &variables, narrow(arena, variable));
    FreeEnvironmentStringsW(block);
    return variables;
}

/* PowerShell's way. It takes the typographic quotes for plain ones. */
const char *system_quote(struct arena *arena, const char *text)
{
    static const char *const quotes[] = {"'", "‘", "’", "‚", "‛"};
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        text =
            text_replace(arena, text, quotes[i], arena_printf(arena, "%s%s", quotes[i], quotes[i]));
    return arena_printf(arena, "'%s'", text);
}

int64_t clock_milliseconds(void)
{
    return (int64_t)GetTickCount64();
}

/* ---- Open files and streams. */

static DWORD transfer_size(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

/* *count is 0 at the end. An empty write to a pipe also reads as 0 bytes, but is not its end. */
static bool read_some(HANDLE file, char *room, size_t size, DWORD *count)
{
    do
        if (!ReadFile(file, room, transfer_size(size), count, NULL))
            return GetLastError() == ERROR_BROKEN_PIPE || fail();
    while (*count == 0 && PeekNamedPipe(file, NULL, 0, NULL, NULL, NULL));
    return true;
}

static bool read_until_end(HANDLE file, struct buffer *content, size_t limit)
{
    for (DWORD count = 1; count > 0 && content->length <= limit; content->length += count) {
        if (content->length + 1 >= content->capacity)
            buffer_room(content, PIPE_CHUNK);
        size_t room = content->capacity - content->length - 1;
        if (!read_some(file, content->data + content->length, room, &count))
            return false;
    }
    return true;
}

static bool write_all(HANDLE file, struct bytes content)
{
    DWORD count;
    for (size_t at = 0; at < content.length; at += count)
        if (!WriteFile(file, content.data + at, transfer_size(content.length - at), &count, NULL))
            return fail();
    return true;
}

static bool close_after(HANDLE file, bool done)
{
    CloseHandle(file);
    return done;
}

/* NULL if it fails. It opens a folder too. */
static HANDLE open_existing(const char *path, DWORD access, DWORD flags)
{
    struct arena scratch = {0};
    HANDLE file = CreateFileW(native(&scratch, path), access, ANY_SHARING, NULL, OPEN_EXISTING,
                              flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    bool is_open = file != INVALID_HANDLE_VALUE || fail();
    arena_free(&scratch);
    return is_open ? file : NULL;
}

static HANDLE handle_of(enum stream stream)
{
    return GetStdHandle(stream == STREAM_OUTPUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

static bool is_console(HANDLE handle)
{
    return GetConsoleMode(handle, &(DWORD){0});
}

bool stream_read_input(struct buffer *content, size_t limit)
{
    return read_until_end(GetStdHandle(STD_INPUT_HANDLE), content, limit);
}

/* A read from a pipe has no time limit, so a thread does it, and may outlast several waits. */
static struct {
    HANDLE thread;
    char bytes[PIPE_CHUNK];
    DWORD count;
} incoming;

static DWORD WINAPI read_incoming(void *unused)
{
    (void)unused;
    if (!read_some(GetStdHandle(STD_INPUT_HANDLE), incoming.bytes, PIPE_CHUNK, &incoming.count))
        incoming.count = 0;
    return 0;
}

enum arrival stream_await_input(struct buffer *content, int milliseconds)
{
    if (!incoming.thread)
        incoming.thread = CreateThread(NULL, 0, read_incoming, NULL, 0, NULL);
    if (!incoming.thread)
        out_of_memory();
    if (WaitForSingleObject(incoming.thread, (DWORD)milliseconds) == WAIT_TIMEOUT)
        return ARRIVAL_NONE;
    CloseHandle(incoming.thread);
    incoming.thread = NULL;
    buffer_append(content, incoming.bytes, incoming.count);
    return incoming.count > 0 ? ARRIVAL_SOME : ARRIVAL_END;
}

/* A console takes bytes for its own code page, so it gets UTF-16. Files and pipes get UTF-8. */
bool stream_write(enum stream stream, struct bytes content)
{
    HANDLE handle = handle_of(stream);
    if (!is_console(handle))
        return write_all(handle, content);
    stream_is_terminal(stream); /* for --color always */
    struct arena scratch = {0};
    size_t count;
    const wchar_t *wide = widen_bytes(&scratch, content, &count);
    bool done =
        count == 0 || WriteConsoleW(handle, wide, (DWORD)count, &(DWORD){0}, NULL) || fail();
    arena_free(&scratch);
    return done;
}

/* A console understands colour only once it is asked to. */
bool stream_is_terminal(enum stream stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool stream_is_file(enum stream stream)
{
    return GetFileType(handle_of(stream)) == FILE_TYPE_DISK;
}

bool streams_are_joined(void)
{
    HANDLE output = handle_of(STREAM_OUTPUT);
    HANDLE errors = handle_of(STREAM_ERRORS);
    return (is_console(output) && is_console(errors)) || output == errors;
}

/* ---- What is on the disk. */

/* Some virtual drives cannot name an open file, and `path` must then do. */
static const char *final_path(struct arena *arena, HANDLE file, const char *path)
{
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, size + 1);
    bool is_named = GetFinalPathNameByHandleW(file, wide, size + 1, 0) > 0;
    const char *name = path_from_user(arena, narrow(arena, is_named ? wide : native(arena, path)));
    name = text_starts_with(name, "//?/UNC/") ? arena_printf(arena, "/%s", name + strlen("//?/UNC"))
                                              : name + strlen("//?/");
    return path_resolve(arena, "/", name);
}

/* Some network drives give every file the number 0. */
static uint64_t file_number(HANDLE file, const char *path, const BY_HANDLE_FILE_INFORMATION *found)
{
    uint64_t number = (uint64_t)found->nFileIndexHigh << 32 | found->nFileIndexLow;
    struct arena scratch = {0};
    if (number == 0)
        number = hash_text(HASH_START, final_path(&scratch, file, path));
    arena_free(&scratch);
    return number;
}

bool disk_status(const char *path, struct disk_status *status)
{
    BY_HANDLE_FILE_INFORMATION found;
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES, 0);
    *status = (struct disk_status){.kind = DISK_OTHER};
    if (!file)
        return false;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found))
        *status = (struct disk_status){
            found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER : DISK_REGULAR,
            found.dwVolumeSerialNumber, file_number(file, path, &found),
            (uint64_t)found.ftLastWriteTime.dwHighDateTime << 32 |
                found.ftLastWriteTime.dwLowDateTime};
    return close_after(file, true);
}

/* A junction counts, but not a file that OneDrive keeps, which is a reparse point too. */
bool disk_is_link(const char *path)
{
    FILE_ATTRIBUTE_TAG_INFO found;
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
    return file && close_after(file, GetFileInformationByHandleEx(file, FileAttributeTagInfo,
                                                                  &found, sizeof found) &&
                                         (found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                                         IsReparseTagNameSurrogate(found.ReparseTag));
}

bool disk_list(struct arena *arena, const char *folder, string_list *names, struct table *regular)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(native(arena, path_join(arena, folder, "*")), FindExInfoBasic,
                                     &entry, FindExSearchNameMatch, NULL, 0);
    /* The root of an empty drive does not even have "." */
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail();
    do {
        const char *name = narrow(arena, entry.cFileName);
        if (!text_equal(name, ".") && !text_equal(name, ".."))
            PUSH(arena, names, name);
        if (regular &&
            !(entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)))
            table_add(arena, regular, name);
    } while (FindNextFileW(search, &entry));
    bool done = GetLastError() == ERROR_NO_MORE_FILES || fail();
    FindClose(search);
    return done;
}

const char *disk_real_path(struct arena *arena, const char *path)
{
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES, 0);
    if (!file)
        return NULL;
    const char *real = final_path(arena, file, path);
    CloseHandle(file);
    return real;
}

/* No program can be started from a folder that has the prefix of long paths. */
bool disk_enter(const char *folder)
{
    struct arena scratch = {0};
    bool done = SetCurrentDirectoryW(widen(&scratch, path_to_system(&scratch, folder))) || fail();
    arena_free(&scratch);
    return done;
}

const char *disk_read_link(struct arena *arena, const char *path)
{
    return disk_is_link(path) ? disk_real_path(arena, path) : NULL;
}

/* ---- Reading and writing whole files. */

bool system_read(const char *path, struct buffer *content, size_t limit)
{
    BY_HANDLE_FILE_INFORMATION found = {0};
    HANDLE file = open_existing(path, GENERIC_READ, 0);
    if (!file)
        return false;
    if (GetFileInformationByHandle(file, &found))
        buffer_room(content, (found.nFileSizeLow < limit ? found.nFileSizeLow : limit) + 1);
    return close_after(file, found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY
                                 ? fail_with(EISDIR)
                                 : read_until_end(file, content, limit));
}

/* NULL for no file, and the new one then gets its folder's. */
static PSECURITY_DESCRIPTOR permissions_of(struct arena *arena, const wchar_t *name)
{
    DWORD size = 0;
    GetFileSecurityW(name, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    PSECURITY_DESCRIPTOR permissions = arena_alloc(arena, size);
    return GetFileSecurityW(name, DACL_SECURITY_INFORMATION, permissions, size, &size) ? permissions
                                                                                       : NULL;
}

/* A virus scanner or an editor may have either file open for a moment. */
static bool move(const wchar_t *from, const wchar_t *to, DWORD flags)
{
    enum {
        LONGEST_WAIT_MS = 512
    };
    for (DWORD wait = 1; !MoveFileExW(from, to, flags); wait *= 2) {
        fail();
        if ((errno != EACCES && errno != EBUSY) || wait > LONGEST_WAIT_MS)
            return false;
        Sleep(wait);
    }
    return true;
}

static bool put_in_place(struct arena *arena, const wchar_t *temporary, const char *path,
                         const struct bytes *expected)
{
    struct buffer present = {.arena = arena};
    if (!expected)
        return move(temporary, native(arena, path), MOVEFILE_REPLACE_EXISTING);
    if (!expected->data)
        return move(temporary, native(arena, path), MOVEFILE_WRITE_THROUGH);
    return system_read(path, &present, expected->length) &&
           (bytes_equal(buffer_bytes(&present), *expected) || fail_with(EEXIST)) &&
           move(temporary, native(arena, path), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static bool write_and_rename(struct arena *arena, const char *path, struct writing writing)
{
    const wchar_t *temporary =
        native(arena, arena_printf(arena, "%.*s.avrolint.%lu", (int)(path_name(path) - path), path,
                                   GetCurrentProcessId()));
    SECURITY_ATTRIBUTES security = {sizeof security, permissions_of(arena, native(arena, path)),
                                    FALSE};
    HANDLE file = CreateFileW(temporary, GENERIC_WRITE, 0, &security, CREATE_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return fail();
    bool written =
        write_all(file, writing.content) && (!writing.expected || FlushFileBuffers(file) || fail());
    if (close_after(file, written) && put_in_place(arena, temporary, path, writing.expected))
        return true;
    DeleteFileW(temporary);
    return false;
}

static bool write_file(struct arena *arena, const char *path, struct writing writing)
{
    if (disk_is_folder(path))
        return fail_with(EISDIR);
    HANDLE file = open_existing(path, GENERIC_WRITE, 0);
    if (!file)
        return errno == ENOENT && write_and_rename(arena, path, writing);
    if (GetFileType(file) != FILE_TYPE_DISK)
        return close_after(file, write_all(file, writing.content));
    const char *target = final_path(arena, file, path);
    CloseHandle(file);
    return write_and_rename(arena, target, writing);
}

bool system_write(const char *path, struct writing writing)
{
    struct arena scratch = {0};
    HANDLE lock = lock_writing();
    bool done = write_file(&scratch, path, writing);
    ReleaseMutex(lock);
    arena_free(&scratch);
    return close_after(lock, done);
}

bool system_make_folder(const char *path)
{
    struct arena scratch = {0};
    bool done = CreateDirectoryW(native(&scratch, path), NULL) || fail();
    arena_free(&scratch);
    return done;
}

bool disk_remove(const char *path)
{
    struct arena scratch = {0};
    bool done = DeleteFileW(native(&scratch, path)) || fail();
    arena_free(&scratch);
    return done;
}

/* Git for Windows runs any file that starts with #! */
bool disk_make_executable(const char *path)
{
    return disk_exists(path);
}

/* ---- Running another program. */

static HANDLE as_handle(intptr_t number)
{
    return (HANDLE)number;
}

/* Windows' own search tries the current folder first, where a repository could keep a git.exe. So
 * could any relative folder on PATH. */
static const wchar_t *find_program(struct arena *arena, const char *name)
{
    const char *path = environment_get("PATH");
    string_list folders = text_split(arena, text_replace(arena, path ? path : "", "\"", ""), ';');
    for (size_t i = 0; i < folders.count; i++) {
        const char *program =
            path_from_user(arena, arena_printf(arena, "%s/%s.exe", folders.items[i], name));
        if ((has_drive(program) || text_starts_with(program, "//")) && disk_is_regular(program))
            return widen(arena, text_replace(arena, program, "/", "\\"));
    }
    errno = ENOENT;
    return NULL;
}

/* As the C runtime reads it back: backslashes count double only before a quote. */
static void put_argument(struct buffer *line, const char *argument)
{
    bool is_quoted = !*argument || strpbrk(argument, " \t\n\v\"*?{'");
    size_t backslashes = 0;
    buffer_repeat(line, '"', is_quoted);
    for (const char *at = argument; *at; at++) {
        buffer_repeat(line, '\\', *at == '"' ? backslashes + 1 : 0);
        buffer_putc(line, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    buffer_repeat(line, '\\', is_quoted ? backslashes : 0);
    buffer_repeat(line, '"', is_quoted);
}

static wchar_t *command_line(struct arena *arena, const char *const *arguments)
{
    struct buffer line = {.arena = arena};
    for (; *arguments; arguments++) {
        put_argument(&line, path_to_system(arena, *arguments));
        buffer_repeat(&line, ' ', arguments[1] != NULL);
    }
    return widen(arena, buffer_text(&line));
}

/* Standard error is read only at the end, and a full pipe would block the child for ever. So it is
 * a file that goes with its last handle. */
static bool open_complaints(HANDLE *file)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t name[MAX_PATH];
    if (!GetTempPathW(COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"avr", 0, name))
        return false;
    *file = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                        FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    return *file != INVALID_HANDLE_VALUE;
}

static bool inherit(HANDLE handle, bool is_inherited)
{
    return SetHandleInformation(handle, HANDLE_FLAG_INHERIT, is_inherited);
}

static void close_handle(intptr_t *handle)
{
    if (*handle)
        CloseHandle(as_handle(*handle));
    *handle = 0;
}

static bool spawn(struct process *process, const wchar_t *program, wchar_t *line)
{
    enum {
        PIPE_SIZE = 256 << 10
    };
    STARTUPINFOW child = {.cb = sizeof child, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION started = {0};
    HANDLE input = NULL;
    HANDLE output = NULL;
    bool done =
        (CreatePipe(&child.hStdInput, &input, NULL, PIPE_SIZE) &&
         CreatePipe(&output, &child.hStdOutput, NULL, PIPE_SIZE) &&
         open_complaints(&child.hStdError) && inherit(child.hStdInput, true) &&
         inherit(child.hStdOutput, true) && inherit(child.hStdError, true) &&
         CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &child, &started)) ||
        fail();
    inherit(child.hStdError, false);
    CloseHandle(child.hStdInput);
    CloseHandle(child.hStdOutput);
    CloseHandle(started.hThread);
    *process = (struct process){.id = (intptr_t)started.hProcess,
                                .input = (intptr_t)input,
                                .output = (intptr_t)output,
                                .complaints = (intptr_t)child.hStdError};
    if (!done) {
        close_handle(&process->input);
        close_handle(&process->output);
        close_handle(&process->complaints);
    }
    return done;
}

bool process_start(struct process *process, const char *const *arguments)
{
    struct arena scratch = {0};
    *process = (struct process){0};
    const wchar_t *program = find_program(&scratch, arguments[0]);
    bool done = program && spawn(process, program, command_line(&scratch, arguments));
    arena_free(&scratch);
    return done;
}

static DWORD WINAPI send_unsent(void *context)
{
    struct process *process = context;
    write_all(as_handle(process->input), process->unsent);
    if (process->ends_input)
        close_handle(&process->input);
    return 0;
}

static void await_sender(struct process *process)
{
    if (process->sender)
        WaitForSingleObject(as_handle(process->sender), INFINITE);
    close_handle(&process->sender);
}

/* Windows cannot wait for room in a pipe and for output at once, so a thread does the sending. */
void process_send(struct process *process, struct bytes input, bool is_last)
{
    await_sender(process);
    process->unsent = input;
    process->ends_input = is_last;
    process->sender = (intptr_t)CreateThread(NULL, 0, send_unsent, process, 0, NULL);
    if (!process->sender)
        out_of_memory();
}

/* Nor can it wait for several pipes. */
bool process_await(struct process *const *processes, size_t count, int milliseconds, bool *is_ready)
{
    for (int64_t end = clock_milliseconds() + milliseconds;; Sleep(1)) {
        bool has_news = false;
        for (size_t i = 0; i < count; i++) {
            DWORD waiting = 0;
            is_ready[i] = processes[i]->id && (!PeekNamedPipe(as_handle(processes[i]->output), NULL,
                                                              0, NULL, &waiting, NULL) ||
                                               waiting > 0);
            has_news |= is_ready[i];
        }
        if (has_news || (milliseconds != NO_TIMEOUT && clock_milliseconds() >= end))
            return true;
    }
}

size_t process_read(struct process *process, char *room, size_t size)
{
    DWORD count;
    return read_some(as_handle(process->output), room, size, &count) ? count : 0;
}

int process_finish(struct process *process, struct buffer *complaints)
{
    /* In this order, a program that has more to say ends, which frees the sender too. */
    close_handle(&process->output);
    await_sender(process);
    close_handle(&process->input);
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(as_handle(process->id), INFINITE);
    GetExitCodeProcess(as_handle(process->id), &status);

    SetFilePointer(as_handle(process->complaints), 0, NULL, FILE_BEGIN);
    if (complaints)
        read_until_end(as_handle(process->complaints), complaints, LONGEST_COMPLAINT);
    close_handle(&process->complaints);
    close_handle(&process->id);
    *process = (struct process){0};
    return (int)status;
}

void process_kill(struct process *process)
{
    TerminateProcess(as_handle(process->id), EXIT_FAILURE);
    process_finish(process, NULL);
}

/* Windows gives large pages only to privileged programs. */
void *allocate_huge_page(void)
{
    return malloc(HUGE_PAGE);
}
