/* Recognises the folders whose schemas nobody publishes. */
#include "commands/init/init.h"

#include "os/path.h"
#include "rules/finding.h"

/* The outermost of the set's folders that is or holds the relative path; or NULL. A dependency has
 * projects of its own, whose output its folder already covers. */
static const char *outermost(struct arena *arena, const struct table *folders, const char *path)
{
    const char *found = NULL;
    for (; !text_equal(path, "."); path = path_folder(arena, path))
        found = table_get(folders, path) ? path : found;
    return found;
}

/* Takes the folders that hold the relative path out of the set. */
static void spare_folders(struct arena *arena, struct table *folders, const char *path)
{
    for (const char *folder; (folder = outermost(arena, folders, path));)
        *table_slot(arena, folders, folder) = NULL;
}

/* ---- Build output, which is recognised by the project file beside it. */

static const struct {
    const char *project_file, *folder;
    bool is_certain; /* else it counts only if it exists */
} outputs[] = {
    {"pom.xml", "target", true},
    {"build.sbt", "target", true},
    {"Cargo.toml", "target", true},
    {"build.gradle", "build", true},
    {"build.gradle.kts", "build", true},
    {"package.json", "node_modules", true},
    {"package.json", "dist", false},
    {"pyproject.toml", "build", false},
    {"setup.py", "build", false},
    {"go.mod", "vendor", false},
    /* What IDEs write for a Java project. */
    {"pom.xml", "bin", false},
    {"build.gradle", "bin", false},
    {"build.gradle", "out", false},
    {"build.gradle.kts", "bin", false},
    {"build.gradle.kts", "out", false},
    /* Told by what is in them, since a module of a Gradle or sbt build needs no project file. */
    {"build/resources/main", "build", true},
    {"target/classes", "target", true},
    {"obj/project.assets.json", "bin", true},
    {"obj/project.assets.json", "obj", true},
    {"venv/pyvenv.cfg", "venv", true},
};

static bool has(struct arena *arena, const char *folder, const char *name)
{
    return disk_exists(path_join(arena, folder, name));
}

static void add_outputs(struct arena *arena, const char *root, const char *folder,
                        string_list *found)
{
    const char *absolute = path_resolve(arena, root, folder);
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (has(arena, absolute, outputs[i].project_file) &&
            (outputs[i].is_certain || has(arena, absolute, outputs[i].folder)))
            PUSH(arena, found,
                 text_equal(folder, ".") ? outputs[i].folder
                                         : path_join(arena, folder, outputs[i].folder));
}

static string_list candidates_for(const struct run *run, const file_list *files)
{
    struct arena *arena = run->arena;
    struct table visited = {0};
    string_list found = {0};
    table_add(arena, &visited, ".");
    add_outputs(arena, run->folder, ".", &found);
    FOR_EACH (const struct file *file, *files)
        for (const char *folder = path_folder(arena, path_below(run->folder, file->path));
             table_add(arena, &visited, folder); folder = path_folder(arena, folder))
            add_outputs(arena, run->folder, folder, &found);
    SORT(&found, compare_strings);
    return found;
}

static bool list_tracked(struct run *run, struct table *tracked, struct error *error)
{
    if (!run->repository)
        return true;
    const struct git_output *output =
        git_run(&(struct git){.arena = run->arena}, "ls-files -z", error);
    if (output)
        *tracked = table_of(run->arena, &output->records);
    return output != NULL;
}

/* The same for files with the same bytes. One that cannot be read is like no other. */
static const char *content_key(struct arena *arena, const struct file *file)
{
    struct arena scratch = {0};
    struct bytes bytes;
    struct error unused;
    const char *key =
        file_read(&scratch, file, &bytes, &unused)
            ? fingerprint_text(arena, hash_bytes(HASH_START, bytes.data, bytes.length))
            : file->path;
    arena_free(&scratch);
    return key;
}

/* Excluding a schema that someone wrote would let its breaks pass unseen, so its folder leaves the
 * set, whatever it is called. */
static void spare_sources(const struct run *run, const file_list *files,
                          const struct table *tracked, struct table *folders)
{
    struct arena *arena = run->arena;
    struct table sources = {0};
    file_list doubtful = {0};
    FOR_EACH (const struct file *file, *files) {
        const char *path = path_below(run->folder, file->path);
        if (!outermost(arena, folders, path))
            table_add(arena, &sources, content_key(arena, file));
        else if (table_get(tracked, path))
            PUSH(arena, &doubtful, file);
    }
    FOR_EACH (const struct file *file, doubtful) {
        const char *path = path_below(run->folder, file->path);
        if (!table_get(&sources, content_key(arena, file)))
            spare_folders(arena, folders, path);
    }
}

bool build_output_remove(struct run *run, file_list *files, string_list *folders,
                         struct error *error)
{
    struct arena *arena = run->arena;
    string_list candidates = candidates_for(run, files);
    struct table set = {0};
    struct table tracked = {0};
    if (candidates.count == 0)
        return true;
    if (!list_tracked(run, &tracked, error))
        return false;
    FOR_EACH (const char *candidate, candidates)
        table_add(arena, &set, candidate);
    spare_sources(run, files, &tracked, &set);

    for (size_t i = 0; i < candidates.count; i++)
        if (text_equal(outermost(arena, &set, candidates.items[i]), candidates.items[i]) &&
            (i == 0 || !text_equal(candidates.items[i - 1], candidates.items[i])))
            PUSH(arena, folders, candidates.items[i]);
    size_t kept = 0;
    FOR_EACH (const struct file *file, *files)
        if (!outermost(arena, &set, path_below(run->folder, file->path)))
            files->items[kept++] = file;
    files->count = kept;
    return true;
}

/* ---- Examples and test data, which are recognised by their folders' names. */

static bool has_word(struct arena *arena, const char *name, const char *word)
{
    string_list words = text_split(arena, casing_apply(arena, name, CASING_SNAKE), '_');
    return string_list_has(&words, word) ||
           string_list_has(&words, arena_printf(arena, "%ss", word));
}

/* Most of these names can also be a package, an environment or what the events are about. */
static bool is_example_folder(struct arena *arena, const char *parent, const char *name,
                              const struct document *document)
{
    static const char *const domains[] = {"com", "org", "net", "io", NULL};
    static const char *const tests[] = {"tests", "testdata", "fixtures", "testFixtures", NULL};
    const char *root = document->outline.root_name;
    const char *topic = document_topic(arena, document, NULL).name;
    if (text_is_among(parent, domains))
        return false;
    if (text_equal(name, "test"))
        return text_equal(parent, "src") || !topic;
    if (has_word(arena, name, "sample"))
        return !(root && has_word(arena, text_replace(arena, root, ".", "_"), "sample")) &&
               !(topic && strstr(topic, "sample"));
    return has_word(arena, name, "example") || text_is_among(name, tests);
}

/* The outermost such folder above the document, or NULL. A build ships all under src/main. */
static const char *example_folder(const struct run *run, const struct document *document)
{
    struct arena *arena = run->arena;
    const char *path = path_below(run->folder, document->path);
    const char *parent = "";
    for (const char *at = path, *slash; (slash = strchr(at, '/')); at = slash + 1) {
        const char *name = arena_copy(arena, at, (size_t)(slash - at));
        if (text_equal(parent, "src") && text_equal(name, "main"))
            return NULL;
        if (is_example_folder(arena, parent, name, document))
            return arena_copy(arena, path, (size_t)(slash - path));
        parent = name;
    }
    return NULL;
}

/* Excluding a real schema would let its breaks pass unseen. So the folders above it leave the set,
 * and so do those above the files that it takes types from. */
static void spare_real(const struct run *run, const struct snapshot *snapshot,
                       document_list pending, struct table *folders)
{
    struct arena *arena = run->arena;
    struct table seen = {0};
    while (pending.count > 0) {
        const struct document *document = pending.items[--pending.count];
        if (!document || !table_add(arena, &seen, document->path))
            continue;
        spare_folders(arena, folders, path_below(run->folder, document->path));
        const struct outline *outline = &document->outline;
        FOR_EACH (struct need need, outline->needs) {
            const struct document *definer = nearest_definer(snapshot, document, need.name);
            PUSH(arena, &pending,
                 definer || !need.fallback ? definer
                                           : nearest_definer(snapshot, document, need.fallback));
        }
        for (size_t i = 0; i < outline->imports.count; i++)
            PUSH(arena, &pending, imported_document(snapshot, document, outline->imports.items[i]));
    }
}

document_list examples_remove(const struct run *run, const struct snapshot *snapshot,
                              string_list *folders)
{
    struct arena *arena = run->arena;
    const document_list *all = &snapshot->documents;
    struct table set = {0};
    document_list real = {0};
    FOR_EACH (const struct document *document, *all) {
        const char *folder = example_folder(run, document);
        if (folder)
            table_add(arena, &set, folder);
        else
            PUSH(arena, &real, document);
    }
    /* In a repository of nothing but examples, those are what there is to check. */
    if (real.count == 0)
        return *all;
    spare_real(run, snapshot, real, &set);

    document_list kept = {0};
    FOR_EACH (const struct document *document, *all) {
        const char *folder = outermost(arena, &set, path_below(run->folder, document->path));
        if (!folder)
            PUSH(arena, &kept, document);
        else if (!string_list_has(folders, folder))
            PUSH(arena, folders, folder);
    }
    SORT(folders, compare_strings);
    return kept;
}
