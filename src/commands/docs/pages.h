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

struct view *view_new(struct arena *arena);

/* NULL, an empty text, false and zero all leave the key unset. */
void view_set(struct view *view, const char *key, const char *text);
void view_set_bytes(struct view *view, const char *key, struct bytes text);
void view_set_flag(struct view *view, const char *key, bool flag);
void view_set_number(struct view *view, const char *key, size_t number);

/* "1 topic", "2 topics". */
void view_set_count(struct view *view, const char *key, size_t count, const char *noun);

/* A list of views, each with a "name". */
void show_names(struct view *view, const char *key, const string_list *names);

/* Appends an empty view to the list of that name. */
struct view *view_add(struct view *view, const char *key);

/* ---- The catalogue's pages. Each function fills the view of the template with its name. */

/* What a page is about, as far as that applies to its kind. */
struct page {
    const struct catalogue *catalogue;
    size_t at; /* the environment's index */
    const struct topic *topic;
};

void show_index(struct view *view, const struct page *page);
void show_topic(struct view *view, const struct page *page);
void show_promotion(struct view *view, const struct page *page);
void show_types(struct view *view, const struct page *page);
void show_unlisted(struct view *view, const struct page *page);

/* The script that hands search.js all there is to find. Pages under file:// cannot fetch data. */
void write_search_index(struct buffer *out, const struct catalogue *catalogue);

/* ---- How a topic's page is divided: a section for each event schema, and one for the key. The
 * search index links into the same sections. Results belong to the arena. */

struct section {
    const struct entry *entry;
    const struct type *root;
    type_list types;     /* the named ones that it reaches */
    struct table labels; /* by type: its name, numbered if another file defines the same */
    const char *prefix;  /* of its anchors, since two sections may define one name */
    string_list tenants; /* whose topics have this very schema */
};

typedef VECTOR(struct section) section_list;

section_list sections_of(struct arena *arena, const struct listing *listing);

const char *type_anchor(struct arena *arena, const struct section *section,
                        const struct type *type);
const char *field_anchor(struct arena *arena, const struct section *section,
                         const struct field *field);

/* On the page of shared types: of the field, or of the type itself if that is NULL. */
const char *shared_anchor(struct arena *arena, const struct shared_type *shared,
                          const struct field *field);

/* The doc of a named type, or NULL. */
const char *type_doc(const struct type *type);

/* ---- Types as the pages show them, linked to one another. */

/* The named types of one section. */
struct glossary {
    const struct page *page;
    const struct section *section; /* NULL on the page of shared types */
    struct table holders;          /* by type: the fields that hold it, as a field_list */
};

struct glossary glossary_of(struct arena *arena, const struct page *page,
                            const struct section *section);

/* The fields that hold the type; NULL if none does. */
const field_list *glossary_holders(const struct glossary *glossary, const struct type *type);

/* ---- What several pages show. */

/* "effect", which is a word and a class of the style sheet. */
void show_effect(struct view *view, enum effect effect);

/* The topic in that environment: its "page", or else the anchor of why it is "unlisted". */
void show_listing(struct view *view, const struct page *page);

/* Where the promotion's page speaks of the topic. */
const char *promotion_link(struct arena *arena, const struct page *page);

/* ---- The language of assets/templates.html, where a comment with its name heads each template:
 *
 *   {{key}}               the view's text, escaped; no tag writes text as markup
 *   {{#key}}...{{/key}}   once for each view in that list, or once if the key is set
 *   {{^key}}...{{/key}}   once if the key is not set
 *   {{,}}                 a comma and a space, unless the view is the last of its list
 *   {{>name}}             the template of that name, with the same view
 *
 * A key is looked up in the current view alone. A section cannot hold one of its own name. The
 * templates' indentation and empty lines are dropped. */

void template_render(struct buffer *out, const char *name, const struct view *view);

#endif
