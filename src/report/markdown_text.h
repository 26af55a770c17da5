/* Text that stays text in Markdown: it makes no markup, link or mention, whatever a schema holds.
 * Results are on one line, and belong to the arena. */
#ifndef AVROLINT_REPORT_MARKDOWN_TEXT_H
#define AVROLINT_REPORT_MARKDOWN_TEXT_H

#include "base/arena.h"

const char *markdown_code(struct arena *arena, const char *text);

/* One of avrolint's messages, in which names stand between backticks. They are shown as code. */
const char *markdown_message(struct arena *arena, const char *message);

#endif
