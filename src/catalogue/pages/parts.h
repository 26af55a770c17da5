/* What several pages show. */
#ifndef AVROLINT_CATALOGUE_PAGES_PARTS_H
#define AVROLINT_CATALOGUE_PAGES_PARTS_H

#include "catalogue/pages/pages.h"

/* A list of views, each with a "name". */
void show_names(struct view *view, const char *key, const string_list *names);

/* For prose.html: a message, which puts names between backquotes. Returns the view that it adds. */
struct view *show_prose(struct view *view, const char *key, const char *text);

/* For finding.html, the errors first. */
void show_findings(struct view *view, const finding_list *findings);

/* For code.html: JSON, which may have comments. */
void show_code(struct view *view, struct bytes text);

/* "effect", which is a word and a class of the style sheet. */
void show_effect(struct view *view, enum effect effect);

/* "verdict" and "tone": whether the environment can be promoted to the next. */
void show_verdict(struct view *view, const struct environment *environment);

/* The topic in that environment: its "page", or else the anchor of why it is "unlisted". */
void show_listing(struct view *view, const struct page *page);

/* Where the promotion's page speaks of the topic. */
const char *promotion_link(struct arena *arena, const struct page *page);

#endif
