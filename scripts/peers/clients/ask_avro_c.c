/* Answers the `load` questions of peers.py with avro-c's parser, unguarded. */
#include <avro.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    static char question[4096], text[1 << 24];
    while (fgets(question, sizeof question, stdin)) {
        question[strcspn(question, "\n")] = '\0';
        FILE *file = fopen(question + strlen("load\t"), "rb");
        if (!file)
            return 1;
        size_t length = fread(text, 1, sizeof text, file);
        fclose(file);

        avro_schema_t schema;
        const char *answer =
            avro_schema_from_json_length(text, length, &schema) == 0 ? "ok" : avro_strerror();
        printf("%.*s\n", (int)strcspn(answer, "\r\n"), answer);
        fflush(stdout);
    }
    return 0;
}
