/* Each test_NAME.c adds its tests to a group of that name, which CK_RUN_CASE=NAME runs alone. */
#ifndef AVROLINT_TESTS_GROUPS_H
#define AVROLINT_TESTS_GROUPS_H

#include "support.h"

#define EACH_GROUP(X)                                                                              \
    X(containers)                                                                                  \
    X(text)                                                                                        \
    X(paths)                                                                                       \
    X(encoding)                                                                                    \
    X(syntax)                                                                                      \
    X(nodes)                                                                                       \
    X(jansson)                                                                                     \
    X(positions)                                                                                   \
    X(edits)                                                                                       \
    X(schema)                                                                                      \
    X(defaults)                                                                                    \
    X(idl_syntax)                                                                                  \
    X(idl_carry)                                                                                   \
    X(outline)                                                                                     \
    X(run)                                                                                         \
    X(compat)                                                                                      \
    X(properties)                                                                                  \
    X(migrate)                                                                                     \
    X(fixtures)                                                                                    \
    X(layers)

#define DECLARE_GROUP(name) void add_##name##_tests(TCase *tests);
EACH_GROUP(DECLARE_GROUP)

#endif
