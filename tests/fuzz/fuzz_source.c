/* Encodings, JSON and positions, with jansson as a second opinion. */
#include "harness.h"

#include "syntax/syntax.h"

#include <jansson.h>
#include <string.h>

static void check_spans(struct arena *arena, const struct source *source, const struct node *node)
{
    promise(node->span.start < node->span.end && node->span.end <= source->text.length,
            "a span lies in the text");
    promise(source_position(source, node->span.start).column > 0, "columns start at 1");
    promise(*source_excerpt(arena, source, node->span).marked ==
                source->text.data[node->span.start],
            "an excerpt marks its span");
    FOR_EACH_CHILD (child, node) {
        promise(child->span.start > node->span.start && child->span.end < node->span.end,
                "a child lies within its container");
        check_spans(arena, source, child);
    }
}

static void compare_with_jansson(struct arena *arena, const struct source *source)
{
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *theirs = json_loadb(source->text.data, source->text.length, flags, NULL);
    /* jansson takes a NUL after a number or a literal for the end of that token. */
    if (theirs && !memchr(source->text.data, '\0', source->text.length)) {
        promise(source->root && !source->is_guessed, "what jansson reads, we read");
        struct buffer text = {.arena = arena};
        node_write(&text, source->root);
        json_t *ours = json_loadb(buffer_text(&text), text.length, flags, NULL);
        promise(json_equal(ours, theirs), "we read the values that jansson reads");
        json_decref(ours);
    }
    json_decref(theirs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct error error;
    struct bytes input = copy_input(&arena, data, size);
    const struct source *source = source_parse(&arena, "a.avsc", "a.avsc", input, &error);
    if (source) {
        promise(source->root || source->is_invalid, "unreadable text has a problem");
        for (size_t i = 0; i < source->problems.count; i++)
            place_in(&arena, source, source->problems.items[i]->span);
        if (source->root)
            check_spans(&arena, source, source->root);
        struct bytes again = encoding_encode(&arena, source->encoding, source->text);
        promise(source->is_invalid || (again.length == size && memcmp(again.data, data, size) == 0),
                "valid text encodes back to the same bytes");
        compare_with_jansson(&arena, source);
    }
    arena_free(&arena);
    return 0;
}
