/* What the unit tests share. Results belong to `arena`, which is emptied between tests. */
#ifndef AVROLINT_TESTS_SUPPORT_H
#define AVROLINT_TESTS_SUPPORT_H

#include "rules/finding.h"

#include <check.h>

/* One test for each row of a table, which it finds at the index _i. */
#define ADD_TABLE_TEST(tests, test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(table))

/* Schemas in tests are written with ' for ", and go through `json`. */
#define RECORD(name, fields) "{'type': 'record', 'name': '" name "', 'fields': [" fields "]}"
#define FIELD(name, type) "{'name': '" name "', 'type': " type "}"
#define DEFAULTED(name, type, value) FIELD(name, type ", 'default': " value)
#define ENUM(name, symbols) "{'type': 'enum', 'name': '" name "', 'symbols': [" symbols "]}"
#define FIXED(name, size) "{'type': 'fixed', 'name': '" name "', 'size': " size "}"
#define ARRAY(items) "{'type': 'array', 'items': " items "}"
#define MAP(values) "{'type': 'map', 'values': " values "}"
#define LOGICAL(type, name) "{'type': '" type "', 'logicalType': '" name "'}"
#define DECIMAL(precision, scale)                                                                  \
    "{'type': 'bytes', 'logicalType': 'decimal', 'precision': " precision ", 'scale': " scale "}"

extern struct arena *const arena;

const char *json(const char *text);
struct source *source_of_bytes(struct bytes bytes);
struct source *source_of(const char *text);
struct schema *schema_of(const char *text);

/* A schema that must have no problem. */
struct schema *valid_schema_of(const char *text);

/* The value as strict JSON on one line. */
const char *written(const struct node *node);

const char *read_text(const char *path);

/* The paths that match a shell pattern, in order. */
string_list paths_matching(const char *pattern);

/* What `diff` finds for these two texts. False if it cannot read the old one. */
bool findings_between(const char *old_text, const char *new_text, finding_list *findings);

void assert_holds(const char *text, const char *part);

/* The first finding about a change, or NULL. */
const struct finding *first_about_change(const finding_list *findings);

#endif
