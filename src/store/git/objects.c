#include "store/git/git.h"

#include "syntax/syntax.h"

#include <stdlib.h>

enum {
    LONGEST_NAME = 3000,
    MANY_OBJECTS = 1000,
    CHUNK_SIZE = 256 << 10
};

static void stop(void *context)
{
    struct object_stream *stream = context;
    if (stream->process.id)
        process_finish(&stream->process, NULL);
    *stream = (struct object_stream){0};
}

/* Starts git if need be. The names are sent as it takes them. */
static bool request(struct git *git, struct bytes names)
{
    struct object_stream *stream = &git->reader;
    const char *command = stream->is_buffered ? "cat-file --batch --buffer" : "cat-file --batch";
    if (!stream->process.id) {
        if (!git_start(git, &stream->process, command))
            return false;
        arena_on_free(git->run->arena, stop, stream);
    }
    process_send(&stream->process, names, stream->is_buffered);
    return true;
}

static struct git_object fail_stream(struct git *git)
{
    struct buffer complaints = {.arena = git->run->arena};
    int status = process_finish(&git->reader.process, &complaints);
    stop(&git->reader);
    git_fail(git->run, "cat-file", status, buffer_text(&complaints));
    return (struct git_object){0};
}

/* Reads until `size` bytes lie at `next`. Objects stay where they were read, and are not copied. */
static bool await(struct git *git, size_t size)
{
    struct object_stream *stream = &git->reader;
    size_t length = (size_t)(stream->end - stream->next);
    if ((size_t)(stream->limit - stream->next) < size) {
        size_t room = size > CHUNK_SIZE ? size : CHUNK_SIZE;
        char *chunk = arena_reserve(git->run->arena, room);
        stream->next = length > 0 ? memcpy(chunk, stream->next, length) : chunk;
        stream->end = chunk + length;
        stream->limit = chunk + room;
    }
    while ((size_t)(stream->end - stream->next) < size) {
        size_t count =
            process_read(&stream->process, stream->end, (size_t)(stream->limit - stream->end));
        if (count == 0)
            return false;
        stream->end += count;
    }
    return true;
}

/* Takes `length` bytes, and puts a NUL in place of the one that follows. NULL if git has ended. */
static char *take(struct git *git, size_t length)
{
    struct object_stream *stream = &git->reader;
    if (!await(git, length + 1))
        return NULL;
    char *taken = stream->next;
    taken[length] = '\0';
    stream->next += length + 1;
    return taken;
}

static char *take_line(struct git *git)
{
    struct object_stream *stream = &git->reader;
    for (size_t seen = 0; await(git, seen + 1);) {
        seen = (size_t)(stream->end - stream->next);
        const char *newline = memchr(stream->next, '\n', seen);
        if (newline)
            return take(git, (size_t)(newline - stream->next));
    }
    return NULL;
}

/* A reply is "ID TYPE SIZE" and the content, or the name and a word such as "missing". */
static struct git_object receive_object(struct git *git)
{
    char *header = take_line(git);
    if (!header)
        return fail_stream(git);
    if (!is_digit(*text_after_last(header, ' ')))
        return (struct git_object){0};

    size_t size = strtoul(text_after_last(header, ' '), NULL, 10);
    size_t length = size > MAX_SOURCE_SIZE ? MAX_SOURCE_SIZE + 1 : size;
    struct git_object object = {
        header, strstr(header, " blob ") != NULL, {take(git, length), length}};
    header[strcspn(header, " ")] = '\0';
    if (!object.content.data)
        return fail_stream(git);
    /* The start of a large object is enough, even of a data file. Ending git skips the rest. */
    if (length < size)
        stop(&git->reader);
    return object;
}

struct git_object git_read(struct git *git, const char *name)
{
    struct cache *cache = git->cache;
    const struct git_object *known = cache ? table_get(&cache->objects, name) : NULL;
    if (known)
        return *known;
    if (has_failed(git->run) || strpbrk(name, "\r\n") || strlen(name) > LONGEST_NAME ||
        !request(git, bytes_of(arena_printf(git->run->arena, "%s\n", name))))
        return (struct git_object){0};
    struct git_object object = receive_object(git);
    if (cache && !has_failed(git->run)) {
        struct arena *arena = &cache->arena;
        object.id = arena_strdup(arena, object.id);
        object.content.data = arena_copy(arena, object.content.data, object.content.length);
        *TABLE_ENSURE(arena, &cache->objects, arena_strdup(arena, name), struct git_object) =
            object;
    }
    return object;
}

void git_stop_reading(struct git *git)
{
    stop(&git->reader);
}

/* Fails, and has no data, if git lacks the file's object. */
static struct bytes content_of(const struct file *file, struct git_object object)
{
    if (object.id)
        return object.content;
    RUN_FAIL(file->git->run, "cannot read %s: git lacks the object %s", file->name, file->object);
    RUN_HELP(file->git->run, "run `git fetch --refetch origin`, or clone again");
    return (struct bytes){0};
}

struct bytes git_read_file(const struct file *file)
{
    return content_of(file, git_read(file->git, file->object));
}

static struct bytes ids_from(struct arena *arena, const file_list *files, size_t first)
{
    struct buffer lines = {.arena = arena};
    buffer_room(&lines, (files->count - first) * (strlen(files->items[first]->object) + 1));
    for (size_t i = first; i < files->count; i++) {
        buffer_puts(&lines, files->items[i]->object);
        buffer_putc(&lines, '\n');
    }
    return buffer_bytes(&lines);
}

/* cat-file would fetch each missing object by itself, whereas pack-objects fetches them all at
 * once. The pack is thrown away, and if this fails, cat-file tries again and tells why. */
static void fetch_missing(struct git *git, const file_list *files)
{
    struct process process;
    if (!git_start(git, &process, "pack-objects -q --stdout --window=0 --compression=0"))
        return;
    process_send(&process, ids_from(git->run->arena, files, 0), true);
    process_read_all(&process, &(struct buffer){.arena = git->run->arena});
    process_finish(&process, NULL);
}

void git_read_files(const file_list *files, file_receiver *receive, void *context)
{
    struct git *git = files->items[0]->git;
    if (git->is_partial && files->count > 1)
        fetch_missing(git, files);
    /* Writing each reply by itself nearly doubles git's time, so a long list gets its own git. */
    if (files->count >= MANY_OBJECTS) {
        stop(&git->reader);
        git->reader.is_buffered = true;
    }
    for (size_t i = 0; i < files->count && !has_failed(git->run); i++) {
        bool is_requested = i > 0 && git->reader.process.id;
        if (!is_requested && !request(git, ids_from(git->run->arena, files, i)))
            break;
        struct bytes content = content_of(files->items[i], receive_object(git));
        if (content.data)
            receive(context, files->items[i], content);
    }
    /* Replies that are still to come would be taken for the answers to later requests. */
    if (has_failed(git->run) || git->reader.is_buffered)
        stop(&git->reader);
}

const char *git_find_commit(struct git *git, const char *revision)
{
    return git_read(git, arena_printf(git->run->arena, "%s^{commit}", revision)).id;
}

const char *commit_named(struct run *run, const char *revision)
{
    return run->repository && git_open(&run->git) ? git_find_commit(&run->git, revision) : NULL;
}

const char *git_require_commit(struct git *git, const char *revision)
{
    /* git would prefer a tag of the same name, which anyone can push. */
    static const char *const prefixes[] = {"refs/heads/", "refs/remotes/", ""};
    for (size_t i = *revision && !strchr(revision, ':') ? 0 : 2; i < COUNT_OF(prefixes); i++) {
        const char *commit =
            git_find_commit(git, arena_printf(git->run->arena, "%s%s", prefixes[i], revision));
        if (commit)
            return commit;
    }
    RUN_FAIL(git->run, "git knows no revision `%s`%s", revision,
             git->is_shallow ? " in this shallow clone" : "");
    if (strstr(revision, ".."))
        RUN_HELP(git->run, "for a range, write `--against OLD --to NEW`");
    else
        RUN_HELP(git->run,
                 "check the spelling (`git branch --all` lists the branches), or run `%s`",
                 git->is_shallow ? "git fetch --unshallow origin" : "git fetch origin");
    return NULL;
}
