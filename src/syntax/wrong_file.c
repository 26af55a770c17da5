
#include "syntax/json/json.h"

static const struct signature {
    const char *start;
    const char *message;
    const char *help;
} signatures[] = {
    {"Obj\x01", "this is an Avro data file, not a schema",
     "`avrolint diff` takes a data file as an operand, and reads the schema in its header"},
    {"version https://git-lfs", "this is a Git LFS pointer, not a schema",
     "keep schemas in git itself: `git lfs untrack '*.avsc'`"},
    {"<", "this looks like HTML or XML, not JSON",
     "if it was downloaded, the server may have sent an error or a login page"},
    {"{\\rtf", "this is a rich-text document, not JSON", "save the file as plain text, in UTF-8"},
    {"```", "the schema is wrapped in a Markdown code fence", "remove the lines with ```"},
};

static bool replace_problems(struct source *source, const char *at, const char *message,
                             const char *help)
{
    uint32_t start = (uint32_t)(at - source->text.data);
    struct span word = {start, start + (uint32_t)strcspn(at, " \t\r\n(")};
    source->problems.count = 0;
    source_add_problem(source, PROBLEM_JSON, word, "%s", message)->help = help;
    return true;
}

/* The end of the text if there is none. */
static const char *find_conflict_marker(const char *text)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>"};
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        for (size_t i = 0; i < COUNT_OF(markers); i++)
            if (text_starts_with(line, markers[i]))
                return line;
        line += strcspn(line, "\r\n");
    }
    return text + strlen(text);
}

static bool report_conflict(struct source *source)
{
    const char *marker = find_conflict_marker(source->text.data);
    return *marker &&
           replace_problems(source, marker, "the file holds merge-conflict markers",
                            "keep one side, and delete the lines <<<<<<<, ======= and >>>>>>>");
}

static bool report_signature(struct source *source, const char *start)
{
    const char *language = source->language == LANGUAGE_IDL ? "not IDL" : "not JSON";
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (text_starts_with(start, signatures[i].start))
            return replace_problems(
                source, start,
                text_replace(source->arena, signatures[i].message, "not JSON", language),
                signatures[i].help);
    return false;
}

/* Text starts with an ASCII character, which UTF-16 pads with a zero byte. */
static bool report_missing_mark(struct source *source)
{
    return source->text.length >= 2 && memchr(source->text.data, 0, 2) &&
           replace_problems(source, source->text.data,
                            "the file is not UTF-8: it looks like UTF-16 without a byte-order mark",
                            "save the file as UTF-8");
}

bool report_wrong_file(struct source *source)
{
    const char *start = skip_blanks(source->text.data);
    if (report_missing_mark(source) || report_conflict(source))
        return true;
    if (start == source->text.data + source->text.length)
        return replace_problems(source, source->text.data, "the file is empty",
                                "a schema starts like {\"type\": \"record\", \"name\": \"Event\", "
                                "\"fields\": []}");
    if (looks_like_idl(start))
        return replace_problems(source, start,
                                "this is Avro IDL (.avdl), not a JSON schema (.avsc)",
                                "give the file a name that ends in .avdl");
    return report_signature(source, start);
}

static bool explain_wrong_idl(struct source *source)
{
    const char *text = source->text.data;
    if (strspn(text, " \t\r\n") == source->text.length)
        return replace_problems(source, text, "the file is empty",
                                "IDL starts like `namespace a.b;` and `record Event { … }`");
    if (report_missing_mark(source))
        return true;
    if (!source->is_guessed)
        return false;
    const char *start = skip_blanks(text);
    if (report_conflict(source) || report_signature(source, start))
        return true;
    return is_one_of(*start, "{[") &&
           replace_problems(source, start, "this is JSON, not Avro IDL (.avdl)",
                            "give the file a name that ends in .avsc, or in .avpr for a protocol");
}

bool report_wrong_idl(struct source *source)
{
    if (!explain_wrong_idl(source))
        return false;
    source->root = NULL;
    return true;
}
