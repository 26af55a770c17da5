/* The output formats. */
#ifndef AVROLINT_REPORT_REPORT_H
#define AVROLINT_REPORT_REPORT_H

#include "check/check.h"

/* ---- The formats that an outcome can be written in. Each appends to a buffer. */

struct report {
    struct buffer *out;
    struct arena *scratch; /* a format may empty it between findings */
    const struct outcome *outcome;
    bool has_color;
};

enum markup {
    MARKUP_NONE, /* or JSON, which reads the same escapes */
    MARKUP_XML,
    MARKUP_WORKFLOW, /* each line is a command to GitHub, and one of our own */
};

struct format {
    const char *name;
    void (*write)(const struct report *report);
    bool is_for_people; /* --quiet applies, and standard error is where a failure is told */
    bool lists_changes; /* without being asked to */
    enum markup markup;
};

/* Ends with a format that has no name. */
extern const struct format formats[];
const struct format *format_named(const char *name);

void write_text(const struct report *report);
void write_concise(const struct report *report);
void write_json(const struct report *report);
void write_junit(const struct report *report);
void write_checkstyle(const struct report *report);
void write_sarif(const struct report *report);
void write_github(const struct report *report);
void write_gitlab(const struct report *report);
void write_markdown(const struct report *report);

/* How the baseline was chosen, and a line for each schema. */
void write_accounts(struct buffer *out, const struct outcome *outcome);

/* The lines that close a report for people. */
void write_summary(struct buffer *out, const struct outcome *outcome);

/* ---- What the formats share. Results are an argument, or belong to the arena. */

/* What follows a finding's message: its notes, its users, and its help, one to an item. */
string_list finding_remarks(struct arena *arena, const struct finding *finding);

/* The message and the remarks, on lines of their own. */
const char *finding_in_full(struct arena *arena, const struct finding *finding);

/* A file as CI servers name it: from the repository's root. */
const char *repository_path(const struct report *report, const char *path, const char *name);

const char *failure_text(struct arena *arena, const struct error *failure);

/* ---- Text that may quote a schema. What a terminal would act on is spelled out, as \x01. */

PRINTF_LIKE(2, 3) void write_line(struct buffer *out, const char *format, ...);

/* Each of the special characters becomes the escape at the same index. */
const char *as_escaped(struct arena *arena, const char *text, const char *specials,
                       const char *const *escapes);
const char *as_visible(struct arena *arena, const char *text);
const char *as_xml(struct arena *arena, const char *text, const char *line_break);
const char *as_xml_attribute(struct arena *arena, const char *text);

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

/* The text, with an escape for one character of each command that a CI server would obey in its
 * log. It is the argument itself if there is no such command. A NUL must follow it. */
struct bytes safe_for_log(struct arena *arena, struct bytes text, enum markup markup);

/* ---- The edits that --fix would make, as a unified diff that `git apply` takes. */

void write_patch(struct buffer *out, const char *path, struct bytes before, struct bytes after);

/* ---- The table of rules, for people. */

/* The rules of one group, or with NULL of all. */
void write_rule_list(struct buffer *out, const char *group);
void write_rule(struct buffer *out, const struct rule *rule);

/* The manual page avrolint-rules(7), in mdoc. */
void write_rule_manual(struct buffer *out);

#endif
