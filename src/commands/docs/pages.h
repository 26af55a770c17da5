/* The catalogue's pages. */
#ifndef AVROLINT_COMMANDS_DOCS_PAGES_H
#define AVROLINT_COMMANDS_DOCS_PAGES_H

#include "commands/docs/catalogue.h"

/* ---- What a template is filled with: named texts, and named lists of further views. A view
 * belongs to its arena, and borrows its keys and texts. */

struct view {
    struct arena *arena;
    struct slot *slots;
    struct view *next; /* in its list */
};

/* NULL, an empty text, false and zero all leave the key unset. */
void view_set(struct view *view, const char *key, const char *text);
void view_set_bytes(struct view *view, const char *key, struct bytes text);
void view_set_flag(struct view *view, const char *key, bool flag);
void view_set_number(struct view *view, const char *key, size_t number);

/* "1 topic", "2 topics". */
void view_set_count(struct view *view, const char *key, size_t count, const char *noun);

/* Appends an empty view to the list of that name. */
struct view *view_add(struct view *view, const char *key);

/* A list of views, each with a "name". */
void view_add_names(struct view *view, const char *key, const string_list *names);

/* ---- The language of assets/templates.html, where a comment with its name heads each template:
 *
 *   {{key}}                 the view's text, escaped; no tag writes text as markup
 *   {{#key}}...{{/key}}     once for each view in that list, or once if the key is set
 *   {{#key?}}...{{/key?}}   once if the key is set, even to a list
 *   {{^key}}...{{/key}}     once if the key is not set
 *   {{,}}                   a comma and a space, unless the view is the last of its list
 *   {{>name}}               the template of that name, with the same view
 *
 * A key is looked up in the current view alone. A section cannot hold one of its own name. The
 * templates' indentation and empty lines are dropped. */

/* Adds to the view what every page shows, and renders the template of that name. */
void page_render(struct buffer *out, const char *name, struct view *view,
                 const struct catalogue *catalogue);

/* ---- The site's files. */

typedef void file_writer(struct buffer *out, const void *subject);

file_writer write_index_page, write_unlisted_page;  /* their subject is the catalogue */
file_writer write_promotion_page, write_types_page; /* an environment */
file_writer write_topic_page;                       /* a listing */

/* The script that hands search.js the whole catalogue. Pages under file:// cannot fetch data. */
file_writer write_search_index;

/* ---- Types that link to one another. A topic's page has a section for each event schema and one
 * for the key, and the page of shared types is one section. Results belong to the arena. */

struct section {
    const struct environment *environment;
    const char *prefix; /* of its anchors, since two sections may define one name */

    /* The page of shared types has none of these. */
    const struct entry *entry;
    const struct type *root;
    type_list types;      /* the named ones that the root reaches */
    struct table labels;  /* by type; see type_label */
    struct table holders; /* by type: the fields that hold it, as a field_list */
};

typedef VECTOR(struct section) section_list;

section_list sections_of(struct arena *arena, const struct listing *listing);

/* NULL if the section does not define the type. */
const char *type_anchor(struct arena *arena, const struct section *section,
                        const struct type *type);
const char *field_anchor(struct arena *arena, const struct section *section,
                         const struct field *field);

field_list holders_of(const struct section *section, const struct type *type);

/* ---- What several pages show. */

/* The doc of a type or a field, or NULL. */
static inline const char *doc_in(const struct node *json)
{
    return node_get_string(json, "doc");
}

/* The doc of the first event of a listing that has a page. */
const char *listing_doc(const struct listing *listing);

/* Its "page", or else the anchor of why it is "unlisted". */
void show_listing(struct view *view, const struct listing *listing);

/* The "effect" of promoting it, and the "link" to where that is told. */
void show_step(struct view *view, const struct listing *listing);

#endif
