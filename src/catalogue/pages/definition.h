/* Types as the pages show them, linked to one another. */
#ifndef AVROLINT_CATALOGUE_PAGES_DEFINITION_H
#define AVROLINT_CATALOGUE_PAGES_DEFINITION_H

#include "catalogue/pages/pages.h"
#include "catalogue/pages/section.h"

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

/* For type.html: a type where it is used. */
void show_type(struct view *view, const struct glossary *glossary, const struct type *type);

/* For definition.html: a record, an enum or a fixed. */
void show_definition(struct view *view, const struct glossary *glossary, const struct type *type);

/* An enum's "symbols". */
void show_symbols(struct view *view, const struct type *type);

#endif
