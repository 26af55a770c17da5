#include "rules/consumers/consumers.h"

static void advise(struct reporter *reporter, const struct misreading *misreading,
                   const char *for_consumer)
{
    if (!misreading->is_in_writer)
        set_help(reporter, "%s", for_consumer);
    else if (misreading->is_inherited)
        set_help(reporter, "tell the consumer to %s", for_consumer);
    else
        set_help(reporter, "hold this change back until the consumer has deployed a reader that "
                           "can read it");
}

static const char *copy_type(struct reporter *reporter, const struct mismatch *mismatch)
{
    const struct field *field = mismatch->writer->parent;
    return arena_printf(reporter->scratch, "use the producer's type, %s",
                        type_sketch(reporter->scratch, field ? field->type : mismatch->writer));
}

static void report_field(struct reporter *reporter, const struct misreading *misreading)
{
    const struct field *field = misreading->mismatch->field;
    if (misreading->is_dropped)
        report_misreading(reporter, misreading, ", which this change stops writing");
    else
        report_misreading(reporter, misreading, ", which %s does not write",
                          writer_words(misreading));
    add_note(reporter, field->default_json
                           ? "Java's decoder cannot use the reader's default, and fails"
                           : "the reader has no default for it, so Java's decoder fails");
    if (!suggest_written_field(reporter, misreading))
        advise(reporter, misreading, "remove the field from the reader, or give it a default");
}

static void report_symbols(struct reporter *reporter, const struct misreading *misreading)
{
    const string_list *symbols = &misreading->mismatch->symbols;
    report_misreading(reporter, misreading, " without the symbol%s %s, which %s writes",
                      plural(symbols->count), text_enumerate(reporter->scratch, symbols),
                      writer_words(misreading));
    add_note(reporter,
             "the reader's enum has no default, so Java's decoder fails on such an event");
    advise(reporter, misreading, "add what is missing to the reader's enum, or give it a default");
}

static const char *meaning_of(struct reporter *reporter, const struct type *type)
{
    struct logical meaning = type_meaning(type_resolve(type));
    return meaning.type ? logical_describe(reporter->scratch, meaning)
                        : with_article(reporter, type);
}

static void report_meaning(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    report_misreading(reporter, misreading, " as %s, and %s writes %s",
                      meaning_of(reporter, mismatch->reader), writer_words(misreading),
                      meaning_of(reporter, mismatch->writer));
    struct logical written = type_meaning(type_resolve(mismatch->writer));
    struct logical read = type_meaning(type_resolve(mismatch->reader));
    add_note(reporter, "nothing fails, and %s",
             written.type && read.type ? sample_misreading(reporter->scratch, written, read)
                                       : "a decimal's bytes are not the digits of its text");
    advise(reporter, misreading, copy_type(reporter, mismatch));
}

static void report_type(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    report_misreading(reporter, misreading, " as %s, and %s writes %s",
                      with_article(reporter, mismatch->reader), writer_words(misreading),
                      with_article(reporter, mismatch->writer));
    add_note(reporter, mismatch->kind == MISMATCH_RECORD
                           ? "nothing fails: Java's decoder takes the one record for the other"
                           : "Java's decoder fails on such an event");
    advise(reporter, misreading, copy_type(reporter, mismatch));
}

static void report_client(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    report_misreading(reporter, misreading, " with %s, which fails on what %s writes",
                      client_titles(reporter, mismatch->clients, mismatch->hazard),
                      writer_words(misreading));
    set_clients(reporter, mismatch->clients);
    if (mismatch->hazard == HAZARD_NAME_MISMATCH) {
        const char *written = clip(reporter, type_resolve(mismatch->writer)->name.full);
        add_note(reporter, "it cannot match `%s` with the writer's `%s`",
                 clip(reporter, type_resolve(mismatch->reader)->name.full), written);
        advise(reporter, misreading,
               arena_printf(reporter->scratch, "give the reader's type the full name %s", written));
    } else {
        add_note(reporter, "it matches types in another way than Java; see avrolint-clients(7)");
        advise(reporter, misreading, "make this part of the reader the same as the writer's");
    }
}

static void report_alias(struct reporter *reporter, const struct misreading *misreading)
{
    report_misreading(reporter, misreading, " under two names, and %s writes both",
                      writer_words(misreading));
    add_note(reporter, "an alias gives two fields one name, so Java's decoder fails");
    advise(reporter, misreading, "remove the alias from the reader");
}

static void check(struct reporter *reporter, const struct misreading *misreading)
{
    static void (*const reports[])(struct reporter *, const struct misreading *) = {
        [MISMATCH_TYPE] = report_type,       [MISMATCH_FIELD] = report_field,
        [MISMATCH_SYMBOLS] = report_symbols, [MISMATCH_ALIAS] = report_alias,
        [MISMATCH_RECORD] = report_type,     [MISMATCH_MEANING] = report_meaning,
        [MISMATCH_CLIENT] = report_client};
    if (misreading->mismatch->kind < MISMATCH_DEFAULT_FIELD)
        reports[misreading->mismatch->kind](reporter, misreading);
}

const struct rule rule_reader_cannot_read = {
    .id = "reader-cannot-read",
    .group = GROUP_CONSUMERS,
    .severity = SEVERITY_ERROR,
    .summary = "A reader must read all that its writers write.",
    .explanation = "No registry checks the schema that a consumer reads with. If it has another "
                   "type than the producer's, or needs a field that is not written, the consumer "
                   "fails on the first such event, even if the field is optional. With another "
                   "logical type or a missing record, it gets a wrong value and no error.",
    .example = "  writer: {\"name\": \"iban\", \"type\": \"string\"}\n"
               "+ reader: {\"name\": \"iban\", \"type\": [\"null\", \"long\"], \"default\": null}",
    .remedy = "A consumer copies the producer's type: `avrolint bundle --only` prints the smallest "
              "reader. A producer waits until the consumer has deployed one that can read the "
              "change.",
    .on_misreading = check,
};
