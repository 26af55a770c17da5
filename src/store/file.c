/* Files and the states that list them, before and as they are read. */
#include "store/store.h"

#include "os/path.h"
#include "store/git/git.h"
#include "syntax/syntax.h"

struct file *file_new(struct arena *arena, const char *path, const char *name, const char *location)
{
    return NEW_WITH(arena, struct file, .path = path, .name = name, .location = location);
}

struct file *file_copy(struct arena *arena, const struct file *file)
{
    return NEW_COPY(arena, struct file, file);
}

bool file_read(struct arena *arena, const struct file *file, struct bytes *bytes,
               struct error *error)
{
    *bytes = file->content;
    if (file->content.data)
        return true;
    if (!file->object)
        return disk_read(arena, file->location, file->name, MAX_SOURCE_SIZE, bytes, error);
    struct error *own = run_divert(file->git->run, error);
    *bytes = git_read_file(file);
    file->git->run->error = own;
    return bytes->data != NULL;
}

const struct source *file_parse(struct arena *arena, const struct file *file, struct error *error)
{
    struct bytes bytes;
    return file_read(arena, file, &bytes, error)
               ? source_parse(arena, file->name, file->path, bytes, error)
               : NULL;
}

void files_read(struct run *run, const file_list *files, file_receiver *receive, void *context)
{
    file_list batch = {0}; /* those that one repository is asked for at once */
    FOR_EACH (const struct file *file, *files) {
        struct bytes bytes;
        if (!file->content.data && file->object &&
            (batch.count == 0 || batch.items[0]->git == file->git))
            PUSH(run->arena, &batch, file);
        else if (!has_failed(run) && file_read(run->arena, file, &bytes, run->error))
            receive(context, file, bytes);
    }
    if (batch.count > 0)
        git_read_files(&batch, receive, context);
}

bool is_same_text(struct bytes one, struct bytes other)
{
    if (one.length > MAX_SOURCE_SIZE || other.length > MAX_SOURCE_SIZE)
        return false;
    if (one.length == other.length && (one.data == other.data || bytes_equal(one, other)))
        return true;
    /* Only where the two part can their line ends matter. */
    enum {
        STRIDE = 128
    };
    size_t i = 0;
    while (i + STRIDE < one.length && i + STRIDE < other.length &&
           memcmp(one.data + i, other.data + i, STRIDE + 1) == 0)
        i += STRIDE;
    size_t j = i;
    for (; i < one.length && j < other.length; i++, j++) {
        i += one.data[i] == '\r' && one.data[i + 1] == '\n';
        j += other.data[j] == '\r' && other.data[j + 1] == '\n';
        if (one.data[i] != other.data[j])
            return false;
    }
    return i == one.length && j == other.length;
}

bool files_are_same(struct arena *arena, const struct file *one, const struct file *other)
{
    if (one == other || !one || !other)
        return one == other;
    if (one->object && other->object)
        return text_equal(one->object, other->object);
    struct error unused;
    struct bytes left;
    struct bytes right;
    return file_read(arena, one, &left, &unused) && file_read(arena, other, &right, &unused) &&
           is_same_text(left, right);
}

struct file *file_through_link(struct arena *arena, const struct file *file, const char *path)
{
    struct file *copy = file_copy(arena, file);
    copy->path = path;
    copy->target = file->path;
    return copy;
}

/* ---- Origins. */

struct origin *origin_new(struct run *run, const char *label, const char *top)
{
    return NEW_WITH(run->arena, struct origin, .run = run, .label = label, .top = top);
}

void origin_add(struct origin *origin, const struct file *file)
{
    if (file && !table_claim(origin->run->arena, &origin->by_path, file->path, file))
        PUSH(origin->run->arena, &origin->files, file);
}

bool has_file_under(const struct origin *origin, const char *path)
{
    FOR_EACH (const struct file *file, origin->files)
        if (path_below(path, file->path))
            return true;
    return false;
}

const struct file *origin_find(const struct origin *origin, const char *path)
{
    const struct file *file = table_get(&origin->by_path, path);
    const char *inside = !file && origin->folder ? path_below(origin->top, path) : NULL;
    if (!inside)
        return file;
    const char *name = path_join(origin->run->arena, origin->folder, inside);
    return disk_is_regular(name) ? file_new(origin->run->arena, path, name, name) : NULL;
}
