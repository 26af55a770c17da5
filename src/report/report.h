/* The formats that an outcome can be written in. Each appends to a buffer, and uses its arena. */
#ifndef AVROLINT_REPORT_REPORT_H
#define AVROLINT_REPORT_REPORT_H

#include "analysis/outcome.h"
#include "rules/table.h"

struct report {
    struct buffer *out;
    struct arena *scratch; /* a format may empty it between findings */
    const struct outcome *outcome;
    bool has_color;
};

struct format {
    const char *name;
    void (*write)(const struct report *report);
    bool is_for_people; /* --quiet applies, and standard error is where a failure is told */
};

/* Ends with a format that has no name. */
extern const struct format formats[];
const struct format *format_named(const char *name);

/* Whether it lists the changes without being asked to. */
bool format_lists_changes(const struct format *format);

void write_text(const struct report *report);
void write_concise(const struct report *report);
void write_json(const struct report *report);
void write_junit(const struct report *report);
void write_checkstyle(const struct report *report);
void write_sarif(const struct report *report);
void write_github(const struct report *report);
void write_gitlab(const struct report *report);
void write_markdown(const struct report *report);

/* One line, with what a terminal would act on spelled out, since it may quote a schema. */
PRINTF_LIKE(2, 3) void write_line(struct buffer *out, const char *format, ...);

/* What follows a finding's message: its notes, its users, and its help, one to an item. */
string_list finding_remarks(struct arena *arena, const struct finding *finding);

/* The message and the remarks, on lines of their own. */
const char *finding_in_full(struct arena *arena, const struct finding *finding);

/* A file as CI servers name it: from the repository's root. */
const char *repository_path(const struct report *report, const char *path, const char *name);

const char *failure_text(struct arena *arena, const struct error *failure);

#endif
