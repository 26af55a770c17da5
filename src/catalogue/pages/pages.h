/* The catalogue's pages. Each function fills the view of the template with its name. */
#ifndef AVROLINT_CATALOGUE_PAGES_PAGES_H
#define AVROLINT_CATALOGUE_PAGES_PAGES_H

#include "catalogue/model/model.h"
#include "catalogue/pages/view.h"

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

#endif
