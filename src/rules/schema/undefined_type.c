#include "rules/support/support.h"

/* What other languages call Avro's types. */
static const char *const translations[][2] = {
    {"integer", "\"int\""},
    {"short", "\"int\""},
    {"bigint", "\"long\""},
    {"number", "\"double\""},
    {"bool", "\"boolean\""},
    {"str", "\"string\""},
    {"text", "\"string\""},
    {"varchar", "\"string\""},
    {"binary", "\"bytes\""},
    {"union", "the branches in an array, as in [\"null\", \"string\"]"},
    {"list", "{\"type\": \"array\", \"items\": …}"},
    {"object", "{\"type\": \"record\", \"name\": …, \"fields\": […]}"},
    {"record", "{\"type\": \"record\", \"name\": …, \"fields\": […]}"},
    {"enum", "{\"type\": \"enum\", \"name\": …, \"symbols\": […]}"},
    {"fixed", "{\"type\": \"fixed\", \"name\": …, \"size\": …}"},
    {"array", "{\"type\": \"array\", \"items\": …}"},
    {"map", "{\"type\": \"map\", \"values\": …}"},
    {"uuid", "{\"type\": \"string\", \"logicalType\": \"uuid\"}"},
    {"date", "{\"type\": \"int\", \"logicalType\": \"date\"}"},
    {"datetime", "{\"type\": \"long\", \"logicalType\": \"timestamp-millis\"}"},
    {"timestamp", "{\"type\": \"long\", \"logicalType\": \"timestamp-millis\"}"},
    {"decimal",
     "{\"type\": \"bytes\", \"logicalType\": \"decimal\", \"precision\": 9, \"scale\": 2}"},
};

static const char *translate(struct arena *arena, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(translations); i++)
        if (is_same_word(word, translations[i][0]))
            return translations[i][1];
    const struct logical_type *logical = logical_type_named(word);
    if (!logical)
        return NULL;
    enum type_kind carrier = TYPE_INT;
    while (!(logical->kinds & 1U << carrier))
        carrier++;
    return arena_printf(arena, "{\"type\": \"%s\", \"logicalType\": \"%s\"}", kind_name(carrier),
                        word);
}

static const char *name_meant(const struct type *reference)
{
    struct suggestion suggestion = {.word = reference->name.simple};
    const char *meant = NULL;
    const type_list *named = &reference->schema->named;
    for (size_t i = 0; i < named->count && i < MOST_NAMES_SEARCHED; i++) {
        suggestion_offer(&suggestion, named->items[i]->name.simple);
        if (suggestion.best == named->items[i]->name.simple)
            meant = named->items[i]->name.full;
    }
    for (enum type_kind kind = TYPE_NULL; kind <= TYPE_STRING; kind++) {
        suggestion_offer(&suggestion, kind_name(kind));
        if (suggestion.best == kind_name(kind))
            meant = kind_name(kind);
    }
    return text_equal(meant, reference->name.full) ? NULL : meant;
}

/* A slip in another file's name comes last: what is near at hand explains a name better, and so
 * does a broken file that mentions it. */
static const char *likeliest_name(const struct undefined *undefined)
{
    const char *elsewhere = undefined->namesake;
    if (elsewhere &&
        is_same_word(text_after_last(elsewhere, '.'), undefined->reference->name.simple))
        return elsewhere;
    const char *nearby = name_meant(undefined->reference);
    return nearby || undefined->broken_file ? nearby : elsewhere;
}

static void suggest(struct reporter *reporter, const struct undefined *undefined)
{
    const struct type *reference = undefined->reference;
    const char *meant = likeliest_name(undefined);
    const char *translation = translate(reporter->scratch, reference->name.simple);
    if (undefined->unimported)
        set_help(reporter, "add `import %s %s;`",
                 import_keyword(language_of(undefined->unimported, bytes_of(""))),
                 json_quote(reporter->scratch, undefined->unimported));
    else if (meant &&
             (!translation || is_same_word(text_after_last(meant, '.'), reference->name.simple)))
        set_help(reporter, "did you mean \"%s\"?", clip(reporter, meant));
    else if (translation)
        set_help(reporter, "in its place, write %s", translation);
    else if (undefined->broken_file)
        set_help(reporter, "mend that file first");
    else
        set_help(reporter, "define it here, or name the folder of the file that does with -I DIR");
}

static void check(struct reporter *reporter, const struct undefined *undefined)
{
    const struct type *reference = undefined->reference;
    const struct node *word = reference_word(reference);
    struct focus focus = about_use(reporter, reference);
    focus.at = word;
    focus.detail = reference->name.full;
    report(reporter, focus, "the type `%s` is not defined", clip(reporter, word->text));
    reporter->latest->undefined = arena_strdup(reporter->arena, reference->name.full);
    if (reference_fallback(reference) && !translate(reporter->scratch, reference->name.simple))
        add_note(reporter, "in this namespace, that means `%s`",
                 clip(reporter, reference->name.full));
    if (undefined->broken_file)
        add_note(reporter, "%s may define it, but is not valid JSON", undefined->broken_file);
    suggest(reporter, undefined);
}

const struct rule rule_undefined_type = {
    .id = "undefined-type",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_ERROR,
    .summary = "Every name must be defined.",
    .explanation =
        "A type may come from another file of the run or from one under -I; the nearest wins. A "
        "name without a dot takes the namespace of the type that it is written in. An IDL "
        "file sees only the types that it imports.",
    .example = "{\"name\": \"address\", \"type\": \"Adress\"}",
    .remedy = "Correct the name, write it with its namespace, or name the folder that defines it "
              "with -I or \"typePaths\".",
    .is_fatal = true,
    .on_undefined = check,
};
