/* The planner as a library: the text of its steps, and what must hold for any pair of schemas. */
#include "groups.h"
#include "random_schema.h"

#include "commands/migrate/migrate.h"

enum {
    SEEDS = 200
};

static const struct release *release_of(const char *text)
{
    struct release *release = NEW(arena, struct release);
    release_add(arena, release, schema_parse(source_of_bytes(bytes_of(text))));
    return release;
}

static struct migration migrate(const char *old_text, const char *new_text, unsigned mode)
{
    struct migration migration = {arena, NEW(arena, struct error), release_of(old_text),
                                  release_of(new_text), .mode = mode};
    ck_assert_msg(migration_plan(&migration), "%s", migration.error->message);
    migration_describe(&migration);
    return migration;
}

static const char *text_of(const struct migration *migration, size_t index)
{
    return migration->steps.items[index].release->files.items[0]->source->text.data;
}

#define EVENT(fields) RECORD("E", fields)
#define ALIASED(name, alias) "{'name': '" name "', 'aliases': ['" alias "'], 'type': 'int'}"
#define WITH_DEFAULT(symbols, value)                                                               \
    "{'type': 'enum', 'name': 'E', 'symbols': [" symbols "], 'default': '" value "'}"
#define POINT RECORD("P", FIELD("x", "'int'"))

/* The steps leave out the last, which is the new schema. */
static const struct {
    unsigned mode;
    const char *old_text, *new_text, *steps[4];
} examples[] = {
    {BREAKS_BOTH, EVENT(""), EVENT(DEFAULTED("a", "'int'", "1")), {NULL}},
    {BREAKS_BOTH, EVENT(""), EVENT(FIELD("a", "'int'")), {EVENT(DEFAULTED("a", "'int'", "0"))}},
    {BREAKS_FORWARD, EVENT(""), EVENT(FIELD("a", "'int'")), {NULL}},
    {BREAKS_BOTH, EVENT(FIELD("a", "'int'")), EVENT(""), {EVENT(DEFAULTED("a", "'int'", "0"))}},
    {BREAKS_BACKWARD, EVENT(FIELD("a", "'int'")), EVENT(""), {NULL}},
    {BREAKS_BOTH,
     EVENT(FIELD("a", "'int'")),
     EVENT(FIELD("b", "'int'")),
     {EVENT(ALIASED("a", "b")), EVENT(ALIASED("b", "a"))}},
    {BREAKS_BOTH, EVENT(FIELD("a", "'int'")), EVENT(ALIASED("b", "a")), {EVENT(ALIASED("a", "b"))}},
    {BREAKS_BACKWARD,
     EVENT(FIELD("a", "'int'")),
     EVENT(FIELD("b", "'int'")),
     {EVENT(ALIASED("b", "a"))}},
    {BREAKS_BOTH,
     EVENT(FIELD("a", "'int'")),
     EVENT(FIELD("a", "'long'")),
     {EVENT(DEFAULTED("a", "'int'", "0") ", " DEFAULTED("a_v2", "'long'", "0")),
      EVENT(DEFAULTED("a_v2", "'long'", "0")),
      EVENT(DEFAULTED("a_v2", "'long'", "0") ", " DEFAULTED("a", "'long'", "0"))}},
    {BREAKS_BOTH, ENUM("E", "'A'"), ENUM("E", "'A', 'B'"), {WITH_DEFAULT("'A'", "A")}},
    {BREAKS_BOTH, ENUM("E", "'A', 'B'"), ENUM("E", "'B'"), {WITH_DEFAULT("'B'", "B")}},
    {BREAKS_BOTH,
     ENUM("E", "'A', 'B'"),
     ENUM("E", "'A', 'C'"),
     {WITH_DEFAULT("'A', 'B'", "A"), WITH_DEFAULT("'A', 'C', 'B'", "A"),
      WITH_DEFAULT("'A', 'C'", "A")}},
    /* The kept field now uses the type first, so the definition moves to it. */
    {BREAKS_BOTH,
     EVENT(FIELD("a", POINT) ", " FIELD("b", "'P'")),
     EVENT(FIELD("b", POINT)),
     {EVENT(DEFAULTED("a", POINT, "{'x': 0}") ", " FIELD("b", "'P'"))}},
    /* The default of the record must name the field as that step does. */
    {BREAKS_BOTH,
     EVENT(DEFAULTED("p", RECORD("P", FIELD("a", "'int'")), "{'a': 0}")),
     EVENT(DEFAULTED("p", RECORD("P", ALIASED("b", "a")), "{'b': 0}")),
     {EVENT(DEFAULTED("p", RECORD("P", ALIASED("a", "b")), "{'a': 0}"))}},
    /* Java throws on the default of a collection that opens a union. */
    {BREAKS_BOTH,
     EVENT(FIELD("a", "[" ARRAY("'int'") ", 'null']")),
     EVENT(""),
     {EVENT(DEFAULTED("a", "['null', " ARRAY("'int'") "]", "null"))}},
    /* Text from the old version takes the indentation of its new place. */
    {BREAKS_BOTH,
     EVENT("{\n 'name': 'a',\n 'type': 'int'\n}, {\n 'name': 'b',\n 'type': 'int'\n}"),
     EVENT("\n  {\n   'name': 'a',\n   'type': 'int'\n  }\n"),
     {EVENT("\n  {\n   'name': 'a',\n   'type': 'int'\n  },"
            "\n  {\n   'name': 'b',\n   'type': 'int',\n   'default': 0\n  }\n")}},
    {BREAKS_BOTH,
     EVENT("\n  {\n   'name': 'a',\n   'type': 'int'\n  }, {\n   'name': 'b',\n   'type': 'int'\n  "
           "}"),
     EVENT("\n  {\n   'name': 'a',\n   'type': 'int'\n  }, " DEFAULTED("c", "'long'", "0")),
     {EVENT("\n  {\n   'name': 'a',\n   'type': 'int'\n  }, {\n   'name': 'b',\n   'type': 'int',"
            "\n   'default': 0\n  }, " DEFAULTED("c", "'long'", "0"))}},
    /* No field goes in a step that adds one, since its value may move there. */
    {BREAKS_BOTH,
     EVENT(DEFAULTED("a", "'int'", "0")),
     EVENT(DEFAULTED("b", "'string'", "''")),
     {EVENT(DEFAULTED("a", "'int'", "0") ", " DEFAULTED("b", "'string'", "''"))}},
    /* A top-level union gains before it loses. */
    {BREAKS_BOTH, "[" POINT ", 'int']", "['int', 'string']", {"['int', 'string', " POINT "]"}},
    {BREAKS_BOTH, "[" POINT ", 'int']", EVENT(""), {"[" EVENT("") ", " POINT ", 'int']"}},
    /* A type that changes its kind there goes by another name while the old one is kept. */
    {BREAKS_BOTH,
     "['int', " ENUM("P", "'A'") "]",
     "['int', " POINT "]",
     {"['int', " RECORD("PV2", FIELD("x", "'int'")) ", " ENUM("P", "'A'") "]",
      "['int', " RECORD("PV2", FIELD("x", "'int'")) "]",
      "['int', {'type': 'record', 'name': 'PV2', 'aliases': ['P'], 'fields': [" FIELD(
          "x", "'int'") "]}]",
      "['int', {'type': 'record', 'name': 'P', 'aliases': ['PV2'], 'fields': [" FIELD(
          "x", "'int'") "]}]"}},
    /* Avro takes no default for a type that is defined further down. */
    {BREAKS_BOTH,
     "[" EVENT("") ", " POINT "]",
     "[" EVENT(FIELD("p", "'P'")) ", " POINT "]",
     {"[" EVENT(DEFAULTED("p", POINT, "{'x': 0}")) ", 'P']"}},
    /* No order of deployment would make this safe at once, whatever the mode. */
    {0,
     EVENT(ALIASED("a", "b")),
     EVENT(FIELD("c", "'string'")),
     {EVENT("{'name': 'a', 'aliases': ['b'], 'type': 'int', 'default': 0}, " DEFAULTED(
         "c", "'string'", "''"))}},
    /* An alias must be gone before a field can have its name again. */
    {BREAKS_BOTH,
     EVENT(ALIASED("b", "a")),
     EVENT(FIELD("b", "'int'") ", " DEFAULTED("a", "'int'", "0")),
     {EVENT(FIELD("b", "'int'"))}},
};

START_TEST(example_gives_its_steps)
{
    struct migration migration =
        migrate(json(examples[_i].old_text), json(examples[_i].new_text), examples[_i].mode);
    size_t count = 0;
    for (; count < COUNT_OF(examples[_i].steps) && examples[_i].steps[count]; count++) {
        ck_assert_uint_gt(migration.steps.count, count);
        ck_assert_str_eq(text_of(&migration, count), json(examples[_i].steps[count]));
    }
    ck_assert_uint_eq(migration.steps.count, count + 1);
}
END_TEST

static const struct {
    const char *old_text, *new_text, *cause;
} dead_ends[] = {
    {"'string'", EVENT(""), "changes from string to record E"},
    {EVENT(FIELD("a", ENUM("N", ""))), EVENT(""), "but enum N has no symbols"},
    {EVENT(FIELD("a", "'E'")), EVENT(""),
     "`a` needs a default, but Avro takes none for record E before the end of its definition"},
    {EVENT(FIELD("a", "'int'")), EVENT(ALIASED("a", "a")), "names a field that is still there"},
};

START_TEST(dead_end_names_its_cause)
{
    struct migration migration =
        migrate(json(dead_ends[_i].old_text), json(dead_ends[_i].new_text), BREAKS_BOTH);
    ck_assert_uint_eq(migration.steps.count, 0);
    assert_holds(migration.obstacle, dead_ends[_i].cause);
}
END_TEST

static void assert_compatible(const char *before, const char *after, unsigned mode)
{
    const struct schema *schema = release_of(after)->files.items[0];
    ck_assert_msg(!source_find_problem(schema->source, PROBLEM_SCHEMA) &&
                      !schema->source->is_invalid && schema->foreign.count == 0,
                  "invalid: %s", after);
    struct error error;
    const struct comparison *comparison =
        compare_schemas(arena, release_of(before)->files.items[0], schema, &error);
    ck_assert_ptr_nonnull(comparison);
    for (size_t i = 0; i < comparison->changes.count; i++)
        ck_assert_msg(!(change_breaks(comparison->changes.items[i]) & mode),
                      "a break from\n%s\nto\n%s", before, after);
}

START_TEST(random_pair_has_a_plan_that_can_be_resumed)
{
    uint64_t seed = (uint64_t)_i;
    unsigned mode = (unsigned)_i % BREAKS_BOTH + 1;
    const char *before = reformat(random_schema(seed, 1), seed);
    const char *new_text = reformat(random_schema(seed, 2), seed + 1);
    struct migration migration = migrate(before, new_text, mode);
    ck_assert_msg(!migration.obstacle, "%s:\n%s\n%s", migration.obstacle, before, new_text);
    for (size_t i = 0; i < migration.steps.count; i++) {
        ck_assert_uint_eq(migrate(before, new_text, mode).steps.count, migration.steps.count - i);
        ck_assert_uint_gt(migration.steps.items[i].changes.count, 0);
        assert_compatible(before, text_of(&migration, i), mode);
        before = text_of(&migration, i);
    }
    ck_assert_str_eq(before, new_text);
    assert_holds(migration.headline, " release");
}
END_TEST

/* ---- Rollouts. */

/* A letter for each action, with the paths that it names, and a bar between two steps. */
static const char *rollouts_in_short(const struct migration *migration)
{
    static const char *const letters[] = {[ACTION_PRODUCE] = "P",
                                          [ACTION_CONSUME] = "C",
                                          [ACTION_WAIT_PRODUCERS] = "p",
                                          [ACTION_WAIT_CONSUMERS] = "c",
                                          [ACTION_WAIT_RETENTION] = "r"};
    struct buffer text = {.arena = arena};
    FOR_EACH_AT (const struct step *step, migration->steps) {
        buffer_puts(&text, step->number > 1 ? " |" : "");
        FOR_EACH_AT (const struct action *action, step->rollout) {
            buffer_printf(&text, " %s", letters[action->kind]);
            FOR_EACH (const char *path, action->paths)
                buffer_printf(&text, ":%s", path);
        }
    }
    return buffer_text(&text) + 1;
}

#define INT(name) FIELD(name, "'int'")
#define TWICE(fields)                                                                              \
    EVENT(INT("id") ", " FIELD("p", RECORD("P", INT("k") fields)) ", " FIELD("q", ARRAY("'P'")))

static const char *const rollouts[][3] = {
    {EVENT(INT("id")), EVENT(INT("id")), "P C"},
    {EVENT(""), EVENT(DEFAULTED("a", "'int'", "0")), "P:a p r C:a"},
    {EVENT(DEFAULTED("a", "'int'", "0")), EVENT(""), "C c P"},
    {EVENT(INT("a")), EVENT(""), "P:a C p c | P C"},
    {EVENT(INT("a")), EVENT(INT("b")), "P:a C:a p c | P:b C:b p c r | P:b C:b"},
    {EVENT(INT("x")), EVENT(FIELD("p", POINT)), "P:x:p p r C:p c | P:p C:p"},
    {TWICE(""), TWICE(", " DEFAULTED("a", "'int'", "0")), "P:p.a:q.a p r C:p.a:q.a"},
    {EVENT(FIELD("e", ENUM("N", "'A'"))), EVENT(FIELD("e", ENUM("N", "'A', 'B'"))),
     "P:e C:e p c | C:e c P:e"},
    {EVENT(FIELD("e", ENUM("N", "'A', 'B'"))), EVENT(FIELD("e", ENUM("N", "'A'"))),
     "P:e p r C:e c | P:e C:e"},
    {POINT, "[" POINT ", " EVENT("") "]", "C c P"},
    {"[" POINT ", " EVENT("") "]", POINT, "P p r C"},
    /* The early consumers keep the old field, since the new one is not filled yet. */
    {EVENT(DEFAULTED("a", "'int'", "0")),
     "[" EVENT(DEFAULTED("b", "'string'", "''")) ", " POINT "]", "C:a c P:a:b p r C:b c | P:b C:b"},
};

START_TEST(change_gives_its_rollouts)
{
    struct migration migration = migrate(json(rollouts[_i][0]), json(rollouts[_i][1]), BREAKS_BOTH);
    ck_assert_str_eq(rollouts_in_short(&migration), rollouts[_i][2]);
}
END_TEST

static action_list without_action(action_list rollout, size_t index)
{
    action_list shorter = {0};
    for (size_t i = 0; i < rollout.count; i++)
        if (i != index)
            PUSH(arena, &shorter, rollout.items[i]);
    return shorter;
}

/* The second half shows that the simulation can say no, and that nobody waits in vain. */
START_TEST(random_plan_is_safe_and_needs_each_wait_within_a_step)
{
    const char *old_text = random_schema((uint64_t)_i, 1);
    struct migration migration =
        migrate(old_text, random_schema((uint64_t)_i, 2), (unsigned)_i % (BREAKS_BOTH + 1));
    ck_assert_msg(!migration.obstacle, "%s", migration.obstacle);
    const struct simulation *simulation = simulation_start(&migration, migration.steps);
    ck_assert(rollouts_are_safe(simulation));
    const char *whole_plan = rollouts_in_short(&migration);
    FOR_EACH_AT (struct step *step, migration.steps) {
        action_list whole = step->rollout;
        for (size_t i = 0; i < step->own_actions; i++) {
            step->rollout = without_action(whole, i);
            ck_assert_msg(whole.items[i].kind <= ACTION_CONSUME || !rollouts_are_safe(simulation),
                          "step %zu need not wait in %s", step->number, whole_plan);
        }
        step->rollout = whole;
    }
}
END_TEST

void add_migrate_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, example_gives_its_steps, examples);
    ADD_TABLE_TEST(tests, change_gives_its_rollouts, rollouts);
    tcase_add_loop_test(tests, random_plan_is_safe_and_needs_each_wait_within_a_step, 0, SEEDS);
    ADD_TABLE_TEST(tests, dead_end_names_its_cause, dead_ends);
    tcase_add_loop_test(tests, random_pair_has_a_plan_that_can_be_resumed, 0, SEEDS);
}
