/* Recognises the folders whose schemas nobody publishes. */
#include "commands/init/init.h"

#include "os/path.h"

/* Folders that are to be excluded. Like the files' names, they start from the current folder. */
struct exclusions {
    struct arena *arena;
    string_list found;
    struct table standing; /* those of them that have not been spared */
};

static void exclude(struct exclusions *exclusions, const char *folder)
{
    if (table_add(exclusions->arena, &exclusions->standing, folder))
        PUSH(exclusions->arena, &exclusions->found, folder);
}

/* The outermost of them that is or holds the path; or NULL. A dependency has projects of its own,
 * whose output its folder already covers. */
static const char *outermost(const struct exclusions *exclusions, const char *path)
{
    const char *found = NULL;
    for (; !text_equal(path, "."); path = path_folder(exclusions->arena, path))
        found = table_get(&exclusions->standing, path) ? path : found;
    return found;
}

/* Excluding a schema that someone publishes would let its breaks pass unseen, so the folders that
 * hold it are spared, whatever they are called. */
static void spare(struct exclusions *exclusions, const char *path)
{
    for (const char *folder; (folder = outermost(exclusions, path));)
        *table_slot(exclusions->arena, &exclusions->standing, folder) = NULL;
}

static string_list list_outermost(struct exclusions *exclusions)
{
    string_list folders = {0};
    SORT(&exclusions->found, compare_strings);
    FOR_EACH (const char *folder, exclusions->found)
        if (text_equal(outermost(exclusions, folder), folder))
            PUSH(exclusions->arena, &folders, folder);
    return folders;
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

/* Those of the projects in a folder, and in all above it that have not been visited. */
static void exclude_outputs(struct exclusions *exclusions, struct table *visited,
                            const char *folder)
{
    struct arena *arena = exclusions->arena;
    for (; table_add(arena, visited, folder); folder = path_folder(arena, folder)) {
        for (size_t i = 0; i < COUNT_OF(outputs); i++) {
            const char *output = path_join(arena, folder, outputs[i].folder);
            if (disk_exists(path_join(arena, folder, outputs[i].project_file)) &&
                (outputs[i].is_certain || disk_exists(output)))
                exclude(exclusions, output);
        }
    }
}

/* The same for files with the same bytes. One that cannot be read is like no other. */
static const char *content_key(struct arena *arena, const struct file *file)
{
    struct arena scratch = {0};
    struct bytes bytes;
    const char *key =
        file_read(&scratch, file, &bytes, &(struct error){0})
            ? fingerprint_text(arena, hash_bytes(HASH_START, bytes.data, bytes.length))
            : file->path;
    arena_free(&scratch);
    return key;
}

/* Someone wrote each schema that git tracks, and that is no copy of one outside the output. */
static void spare_sources(struct run *run, struct exclusions *exclusions, const file_list *files)
{
    struct arena *arena = exclusions->arena;
    struct git_output output = git_run(&run->git, "ls-files -z");
    struct table tracked = table_of(arena, &output.records);
    struct table sources = {0};
    file_list doubtful = {0};
    FOR_EACH (const struct file *file, *files) {
        if (!outermost(exclusions, file->name))
            table_add(arena, &sources, content_key(arena, file));
        else if (table_get(&tracked, file->name))
            PUSH(arena, &doubtful, file);
    }
    FOR_EACH (const struct file *file, doubtful)
        if (!table_get(&sources, content_key(arena, file)))
            spare(exclusions, file->name);
}

void build_output_remove(struct run *run, file_list *files, string_list *folders)
{
    struct exclusions exclusions = {.arena = run->arena};
    struct table visited = {0};
    exclude_outputs(&exclusions, &visited, ".");
    FOR_EACH (const struct file *file, *files)
        exclude_outputs(&exclusions, &visited, path_folder(run->arena, file->name));
    if (run->repository && exclusions.found.count > 0)
        spare_sources(run, &exclusions, files);
    *folders = list_outermost(&exclusions);
    size_t kept = 0;
    FOR_EACH (const struct file *file, *files)
        if (!outermost(&exclusions, file->name))
            files->items[kept++] = file;
    files->count = kept;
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
static const char *example_folder(struct arena *arena, const struct document *document)
{
    const char *path = document->name;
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

/* Spares the real schemas, and the files that they take types from. */
static void spare_real(struct exclusions *exclusions, const struct snapshot *snapshot,
                       document_list real)
{
    struct arena *arena = exclusions->arena;
    struct table seen = {0};
    FOR_EACH (const struct document *document, real) {
        if (!document || !table_add(arena, &seen, document->path))
            continue;
        spare(exclusions, document->name);
        FOR_EACH (struct need need, document->outline.needs)
            PUSH(arena, &real, need_definer(snapshot, document, need));
        FOR_EACH (const char *written, document->outline.imports)
            PUSH(arena, &real, imported_document(snapshot, document, written));
    }
}

document_list examples_remove(struct arena *arena, const struct snapshot *snapshot,
                              string_list *folders)
{
    struct exclusions exclusions = {.arena = arena};
    document_list real = {0};
    FOR_EACH (const struct document *document, snapshot->documents) {
        const char *folder = example_folder(arena, document);
        if (folder)
            exclude(&exclusions, folder);
        else
            PUSH(arena, &real, document);
    }
    /* In a repository of nothing but examples, those are what there is to check. */
    if (real.count == 0)
        return snapshot->documents;
    spare_real(&exclusions, snapshot, real);
    *folders = list_outermost(&exclusions);
    document_list kept = {0};
    FOR_EACH (const struct document *document, snapshot->documents)
        if (!outermost(&exclusions, document->name))
            PUSH(arena, &kept, document);
    return kept;
}
