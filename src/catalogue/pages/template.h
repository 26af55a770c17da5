/* The language of the HTML files in catalogue/assets:
 *
 *   {{key}}               the view's text, escaped; no tag writes text as markup
 *   {{#key}}...{{/key}}   once for each view in that list, or once if the key is set
 *   {{^key}}...{{/key}}   once if the key is not set
 *   {{,}}                 a comma and a space, unless the view is the last of its list
 *   {{>name}}             the template name.html, with the same view
 *
 * A key is looked up in the current view alone. A section cannot hold one of its own name. The
 * templates' indentation and empty lines are dropped. */
#ifndef AVROLINT_CATALOGUE_PAGES_TEMPLATE_H
#define AVROLINT_CATALOGUE_PAGES_TEMPLATE_H

#include "catalogue/pages/view.h"

void template_render(struct buffer *out, const char *name, const struct view *view);

#endif
