/* An Avro data file's header, and a registry's reply. */
#include "harness.h"

#include "store/store.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct error error = {0};
    struct file file = {.path = "/input", .name = "input"};
    if (file_unwrap(&arena, &file, copy_input(&arena, data, size), &error)) {
        /* Each invalid byte becomes the three of U+FFFD. */
        promise(file.content.length <= size * 3 && file.content.data[file.content.length] == '\0',
                "the schema comes from the input, and a NUL follows it");
        document_new(&arena, &file, file.content, &error);
    } else {
        promise(*error.message != '\0', "a failure has a message");
    }
    arena_free(&arena);
    return 0;
}
