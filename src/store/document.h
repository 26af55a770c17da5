/* Files that have been read, and the search among them for the types that one needs. */
#ifndef AVROLINT_STORE_DOCUMENT_H
#define AVROLINT_STORE_DOCUMENT_H

#include "config/platform.h"
#include "store/store.h"

/* ---- The names that a file defines and needs: enough to find a type's users without keeping every
 * schema. An outline belongs to the arena that it was made in. */

/* A name that the file uses and does not define. */
struct need {
    const char *name;
    const char *fallback; /* the name to try in the null namespace, or NULL */
};

struct outline {
    const char *root_name; /* of the root, or of a set's only event; else NULL */
    string_list defines;
    string_list roots; /* the records at its top that no other of its types uses */
    VECTOR(struct need) needs;
    string_list imports; /* their paths, as written */
    bool is_idl, is_type_set;
    bool has_aliases; /* one of its named types has the key; a field's does not count */
    bool is_list;     /* a JSON array of definitions: a union, or only a way to hold several */
    bool is_broken;   /* the text does not parse, so it may define more */
};

/* The types that are compared on their own: all of a set, and else the root. */
static inline string_list outline_offers(const struct outline *outline)
{
    if (outline->is_type_set || !outline->root_name)
        return outline->defines;
    return (string_list){.items = (const char **)&outline->root_name, .count = 1};
}

struct outline outline_of_schema(struct arena *arena, const struct schema *schema);

/* The same outline from the text alone, several times faster than through the parser. It returns
 * false for any text out of the ordinary, which must then be parsed. A NUL follows the text. */
bool outline_skim(struct arena *arena, struct bytes text, struct outline *outline);

/* Adds a need, unless `seen`, which is in `scratch`, has it already. */
void outline_add_need(struct arena *arena, struct outline *outline, struct need need,
                      struct arena *scratch, struct table *seen);

/* ---- One version of one file, read once and never changed. To edit one is to make another. */

struct document {
    const char *path; /* absolute: where it stands in the project, in every version */
    const char *name; /* as shown to the user */
    const struct file *file;
    struct bytes text;
    struct bytes saved; /* the text before any edit */
    struct outline outline;
    const struct policy *policy;

    bool is_library; /* it only defines types: it is not examined, and never edited */

    /* Whose reader it is: what a consumer reads with, and nobody writes. Else NULL. */
    const char *consumer;

    /* The configurations whose schemas may use a library. If it is NULL, all may. */
    const struct table *borrowers;

    /* For a registry's version: the paths of the only documents that it takes types from. */
    const string_list *pins;
};

typedef VECTOR(const struct document *) document_list;

static inline bool is_reader(const struct document *document)
{
    return document->consumer != NULL;
}

/* Neither a reader nor a library, so its schemas are ones that producers write with. */
static inline bool is_writer(const struct document *document)
{
    return !document->is_library && !is_reader(document);
}

/* The document of a file with these bytes, as yet without a policy. Fails only past a limit. */
struct document *document_new(struct arena *arena, const struct file *file, struct bytes bytes,
                              struct error *error);

struct document *document_copy(struct arena *arena, const struct document *document);

/* A copy with another text, which it borrows. */
const struct document *document_edited(struct arena *arena, const struct document *document,
                                       struct bytes text, struct error *error);

/* The schema is the arena's, and is not yet linked. */
struct schema *document_parse(struct arena *arena, const struct document *document);

/* Its topic, by its own configuration. `option` is what --topic says, or NULL. */
struct topic_source document_topic(struct arena *arena, const struct document *document,
                                   const char *option);

/* Whether it uses a type of that name from another file. */
bool document_needs(const struct document *document, const char *full_name);

/* Whether --fix has a file to write to: not so for a pipe, a wrapped schema or a library. */
bool document_is_fixable(const struct document *document);

/* ---- A set of documents, among which names are looked up. It never changes: snapshot_replace
 * makes another. What it works out on demand, it keeps in its arena. Nothing here reads a file. */

struct snapshot {
    struct arena *arena;
    document_list documents;
    struct table by_path;
    struct snapshot_index *index;
    struct table *linked; /* by document: the schemas that others draw on */
};

/* A document, and the snapshot in which its names are looked up. */
struct version {
    const struct snapshot *snapshot;
    const struct document *document;
};

typedef VECTOR(struct version) version_list;

/* Of several documents at one path, the first counts. */
const struct snapshot *snapshot_new(struct arena *arena, document_list documents);

/* Another snapshot, with these documents in place of those at their paths. */
const struct snapshot *snapshot_replace(struct arena *arena, const struct snapshot *snapshot,
                                        document_list replacements);

bool has_readers(const struct snapshot *snapshot);
bool has_document_under(const struct snapshot *snapshot, const char *folder);

const struct document *snapshot_find(const struct snapshot *snapshot, const char *path);

/* The version's schema, linked. It is the arena's, unless the snapshot keeps it for others. */
const struct schema *version_load(struct arena *arena, struct version version);

/* The same, and the snapshot keeps it: for a large file whose types are compared one by one. */
const struct schema *version_keep(struct version version);

/* The other files' schemas that a linked schema draws on, directly or not. */
typedef VECTOR(const struct schema *) schema_list;
schema_list schema_imports(struct arena *arena, const struct schema *schema);

/* The full names that it and those use, and that nothing defines: a set. */
struct table undefined_names(struct arena *arena, const struct schema *schema);

/* ---- Which of a snapshot's documents define a name, and which use it. */

document_list snapshot_users(const struct snapshot *snapshot, const char *full_name);

/* Whether a document other than a library or a reader uses that type. */
bool snapshot_has_users(const struct snapshot *snapshot, const char *full_name);

/* Whether one of that consumer's readers does. */
bool consumer_uses(const struct snapshot *snapshot, const char *consumer, const char *full_name);

/* The document that `from` gets the name from, or NULL: the nearest that it may use. A reader's
 * types are only for its consumer's other readers, which prefer them. */
const struct document *nearest_definer(const struct snapshot *snapshot, const struct document *from,
                                       const char *full_name);

/* The same for a name that may have a fallback. */
const struct document *need_definer(const struct snapshot *snapshot, const struct document *from,
                                    struct need need);

/* Whether a document other than a library or a reader uses this one's types. */
bool snapshot_is_used(const struct snapshot *snapshot, const struct document *document);

/* The name of a type that some document defines and that was probably meant, or NULL. */
const char *snapshot_suggest(const struct snapshot *snapshot, const char *full_name);

/* A document that does not parse, and whose name or text mentions the type; or NULL. */
const struct document *snapshot_broken_definer(const struct snapshot *snapshot,
                                               const char *full_name);

/* All the documents that define the name, but for readers. */
document_list snapshot_definers(const struct snapshot *snapshot, const char *full_name);

/* ---- Which document an IDL file's `import` names. Nothing here reads a file. */

/* The absolute paths to try, in order: beside the importer, under -I and "typePaths", and under a
 * folder src/main/avro above the importer. */
string_list import_places(struct arena *arena, const struct document *importer,
                          const char *written);

/* The document at the first of those places that has one, or NULL. */
const struct document *imported_document(const struct snapshot *snapshot,
                                         const struct document *importer, const char *written);

/* The documents that import the one at that path directly. */
document_list snapshot_importers(const struct snapshot *snapshot, const char *path);

/* Whether an IDL document other than a library defines that name. */
bool idl_defines(const struct snapshot *snapshot, const char *full_name);

#endif
