/* Arenas, buffers, vectors, tables and hashes. */
#include "groups.h"

#include "base/base.h"

enum {
    MANY = 5000
};

START_TEST(arena_gives_zeroed_and_aligned_memory)
{
    static const size_t sizes[] = {1, 3, 24, 1000, 70000, 5, 3000000, 8};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        arena_strdup(arena, "odd!");
        char *memory = arena_alloc(arena, sizes[i]);
        ck_assert_uint_eq((uintptr_t)memory % sizeof(void *), 0);
        ck_assert(memory[0] == 0 && memcmp(memory, memory + 1, sizes[i] - 1) == 0);
        memset(memory, 0xFF, sizes[i]);
    }
}
END_TEST

static void count_release(void *count)
{
    ++*(size_t *)count;
}

/* The rounds grow until they take several huge pages, and then shrink. */
START_TEST(cleared_arena_serves_again)
{
    static const size_t rounds[] = {0, 1, 20, 20, 300, 9000, 9000, 2};
    struct arena scratch = {0};
    size_t releases = 0;
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        string_list texts = {0};
        for (size_t i = 0; i < rounds[round]; i++)
            PUSH(&scratch, &texts, arena_printf(&scratch, "%-1000zu", i));
        for (size_t i = 0; i < texts.count; i++)
            ck_assert_str_eq(texts.items[i], arena_printf(arena, "%-1000zu", i));
        arena_on_free(&scratch, count_release, &releases);
        arena_clear(&scratch);
        ck_assert_uint_eq(releases, round + 1);
    }
    arena_free(&scratch);
    ck_assert_uint_eq(releases, COUNT_OF(rounds));
}
END_TEST

START_TEST(arena_copies_end_with_nul)
{
    ck_assert_str_eq(arena_copy(arena, "cuenta", 3), "cue");
    ck_assert_ptr_null(arena_strdup(arena, NULL));
    ck_assert_uint_eq(strlen(arena_printf(arena, "%100000d", 1)), 100000);
}
END_TEST

START_TEST(buffers_grow_side_by_side)
{
    struct buffer digits = {.arena = arena};
    struct buffer dashes = {.arena = arena};
    ck_assert_str_eq(buffer_text(&digits), "");
    for (int i = 0; i < MANY; i++) {
        buffer_printf(&digits, "%04d", i);
        buffer_repeat(&dashes, '-', 2);
    }
    ck_assert(text_starts_with(buffer_text(&digits), "000000010002"));
    ck_assert(text_ends_with(buffer_text(&digits), "49984999"));
    ck_assert_uint_eq(strspn(buffer_text(&dashes), "-"), (size_t)MANY * 2);
}
END_TEST

START_TEST(vector_keeps_and_sorts_its_items)
{
    string_list words = {0};
    SORT(&words, compare_strings);
    for (int i = MANY; i-- > 0;)
        PUSH(arena, &words, arena_printf(arena, "%04d", i));
    SORT(&words, compare_strings);
    ck_assert_uint_eq(words.count, MANY);
    for (int i = 0; i < MANY; i++)
        ck_assert_str_eq(words.items[i], arena_printf(arena, "%04d", i));
    ck_assert(string_list_has(&words, "0042") && !string_list_has(&words, "42"));
}
END_TEST

START_TEST(table_finds_strings_by_content)
{
    static char values[MANY];
    struct table table = {0};
    ck_assert_ptr_null(table_get(&table, "0"));
    for (int i = 0; i < MANY; i++)
        *table_slot(arena, &table, arena_printf(arena, "%d", i)) = &values[i];
    for (int i = 0; i < MANY; i++)
        ck_assert_ptr_eq(table_get(&table, arena_printf(arena, "%d", i)), &values[i]);
    ck_assert_ptr_null(table_get(&table, ""));
    ck_assert(!table_add(arena, &table, "7") && table_add(arena, &table, "07"));
}
END_TEST

START_TEST(table_grows_past_the_size_it_was_made_for)
{
    static const char things[MANY];
    struct table table = table_for(arena, (size_t)_i);
    for (int i = 0; i < MANY; i++)
        ck_assert(table_add_pair(arena, &table, &things[i], NULL));
    for (int i = 0; i < MANY; i++)
        ck_assert(!table_add_pair(arena, &table, &things[i], NULL));
    ck_assert_uint_eq(table.count, MANY);
}
END_TEST

START_TEST(table_tells_the_order_of_a_pair)
{
    static const char things[MANY];
    struct table table = {0};
    for (int i = 1; i < MANY; i++)
        ck_assert(table_add_pair(arena, &table, things, &things[i]));
    for (int i = 1; i < MANY; i++)
        ck_assert(table_get_pair(&table, things, &things[i]) &&
                  !table_get_pair(&table, &things[i], things));
}
END_TEST

/* Users store fingerprints. The values are FNV-1a's published ones. */
START_TEST(hashes_never_change)
{
    ck_assert_uint_eq(hash_bytes(HASH_START, "a", 1), UINT64_C(0xaf63dc4c8601ec8c));
    ck_assert_uint_eq(hash_bytes(HASH_START, "foobar", 6), UINT64_C(0x85944171f73967e8));
    ck_assert_uint_ne(hash_text(hash_text(HASH_START, "ab"), "c"),
                      hash_text(hash_text(HASH_START, "a"), "bc"));
    ck_assert_uint_eq(hash_text(HASH_START, NULL), hash_text(HASH_START, ""));
}
END_TEST

void add_containers_tests(TCase *tests)
{
    tcase_add_test(tests, arena_gives_zeroed_and_aligned_memory);
    tcase_add_test(tests, cleared_arena_serves_again);
    tcase_add_test(tests, arena_copies_end_with_nul);
    tcase_add_test(tests, buffers_grow_side_by_side);
    tcase_add_test(tests, vector_keeps_and_sorts_its_items);
    tcase_add_test(tests, table_finds_strings_by_content);
    tcase_add_loop_test(tests, table_grows_past_the_size_it_was_made_for, 0, 8);
    tcase_add_test(tests, table_tells_the_order_of_a_pair);
    tcase_add_test(tests, hashes_never_change);
}
