/* The rules about what a reader and its writer disagree on. */
#include "rules/support/support.h"

static struct focus focus_in(struct reporter *reporter, const struct mismatch *mismatch,
                             const struct type *type)
{
    const struct type *definition = type_resolve(type);
    if (mismatch->symbols.count > 0) {
        struct focus focus = about_type(reporter, definition);
        const struct node *symbol = enum_symbol(definition, mismatch->symbols.items[0]);
        focus.at = symbol ? symbol : focus.at;
        return focus;
    }
    if (!mismatch->field)
        return about_use(reporter, type);
    const struct field *own = record_field(definition, mismatch->field->name);
    return own ? about_field(reporter, own)
               : about_member(reporter, definition, mismatch->field->name);
}

/* Stored fingerprints hash this, so it must not follow a change to the wording of messages. */
static const char *detail_of(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    uint64_t types =
        mismatch->field ? 0
                        : hash_number(type_digest(mismatch->reader), type_digest(mismatch->writer));
    return phrase(reporter, "%s %s %s%s", fingerprint_text(reporter->scratch, types),
                  symbols_detail(reporter, &mismatch->symbols),
                  mismatch->clients ? "client" : "java",
                  misreading->is_inherited ? " released" : "");
}

static const char *type_words(struct reporter *reporter, const struct mismatch *mismatch,
                              const struct type *type)
{
    struct logical meaning = type_meaning(type_resolve(type));
    return mismatch->kind == MISMATCH_MEANING && meaning.type
               ? logical_describe(reporter->scratch, meaning)
               : with_article(reporter, type);
}

/* What follows the field's path in the message. */
static const char *what_differs(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    const char *writer = misreading->is_in_writer ? "this schema" : "the producer";
    switch (mismatch->kind) {
    case MISMATCH_FIELD:
    case MISMATCH_DEFAULT_FIELD:
        return misreading->is_dropped ? ", which this change stops writing"
                                      : phrase(reporter, ", which %s does not write", writer);
    case MISMATCH_SYMBOLS:
    case MISMATCH_DEFAULT_SYMBOL:
        return phrase(reporter, " without the symbol%s %s, which %s writes",
                      plural(mismatch->symbols.count),
                      text_enumerate(reporter->scratch, &mismatch->symbols), writer);
    case MISMATCH_ALIAS:
        return phrase(reporter, " under two names, and %s writes both", writer);
    case MISMATCH_CLIENT:
        return phrase(reporter, " with %s, which fails on what %s writes",
                      client_titles(reporter, mismatch->clients, mismatch->hazard), writer);
    default:
        return phrase(reporter, " as %s, and %s writes %s",
                      type_words(reporter, mismatch, mismatch->reader), writer,
                      type_words(reporter, mismatch, mismatch->writer));
    }
}

/* The message is what follows "`cobros` reads": the analysis puts the
 * names in front, once it knows all the consumers that the finding concerns. */
static void report_misreading(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    struct focus in_reader = focus_in(reporter, mismatch, mismatch->reader);
    struct focus in_writer = focus_in(reporter, mismatch, mismatch->writer);
    struct focus focus = misreading->is_in_writer ? in_writer : in_reader;
    struct focus other = misreading->is_in_writer ? in_reader : in_writer;
    focus.detail = detail_of(reporter, misreading);
    const char *path = clip(reporter, mismatch_path(reporter->scratch, mismatch));
    report(reporter, focus, *path ? "`%s`%s" : "%sthe event%s", path,
           what_differs(reporter, misreading));
    PUSH(reporter->arena, &reporter->latest->consumers, misreading->consumer);
    add_related(reporter, other.schema, other.at,
                misreading->is_in_writer
                    ? phrase(reporter, "the reader of `%s`", clip(reporter, misreading->consumer))
                    : "the writer");
    if (misreading->is_earlier)
        add_note(reporter, "that is an earlier version, whose events the topic may still hold");
}

/* If the reader probably meant another of the writer's fields, that becomes the help. */
static void suggest_written_field(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    struct suggestion suggestion = {.word = mismatch->field->name};
    const field_list *written = &type_resolve(mismatch->writer)->definition->fields;
    for (size_t i = 0; !misreading->is_in_writer && i < written->count; i++) {
        const struct field *field = written->items[i];
        if (record_field(mismatch->reader, field->name))
            continue;
        if (string_list_has(&field->aliases, mismatch->field->name)) {
            set_help(reporter, "the producer now calls it `%s`: add \"aliases\": [\"%s\"]",
                     clip(reporter, field->name), clip(reporter, field->name));
            return;
        }
        suggestion_offer(&suggestion, field->name);
    }
    if (suggestion.best)
        set_help(reporter, "did you mean `%s`?", clip(reporter, suggestion.best));
}

/* Notes what goes wrong, and returns what the consumer can do about it. */
static const char *explain(struct reporter *reporter, const struct mismatch *mismatch)
{
    const struct type *reader = type_resolve(mismatch->reader);
    const struct type *writer = type_resolve(mismatch->writer);
    switch (mismatch->kind) {
    case MISMATCH_FIELD:
        add_note(reporter, mismatch->field->default_json
                               ? "Java's decoder cannot use the reader's default, and fails"
                               : "the reader has no default for it, so Java's decoder fails");
        return "remove the field from the reader, or give it a default";
    case MISMATCH_SYMBOLS:
        add_note(reporter,
                 "the reader's enum has no default, so Java's decoder fails on such an event");
        return "add what is missing to the reader's enum, or give it a default";
    case MISMATCH_ALIAS:
        add_note(reporter, "an alias gives two fields one name, so Java's decoder fails");
        return "remove the alias from the reader";
    case MISMATCH_CLIENT:
        if (mismatch->hazard != HAZARD_NAME_MISMATCH) {
            add_note(reporter,
                     "it matches types in another way than Java; see avrolint-clients(7)");
            return "make this part of the reader the same as the writer's";
        }
        add_note(reporter, "it cannot match `%s` with the writer's `%s`",
                 clip(reporter, reader->name.full), clip(reporter, writer->name.full));
        return phrase(reporter, "give the reader's type the full name %s",
                      clip(reporter, writer->name.full));
    case MISMATCH_MEANING:
        add_note(
            reporter, "nothing fails, and %s",
            type_meaning(writer).type && type_meaning(reader).type
                ? sample_misreading(reporter->scratch, type_meaning(writer), type_meaning(reader))
                : "a decimal's bytes are not the digits of its text");
        break;
    default:
        add_note(reporter, mismatch->kind == MISMATCH_RECORD
                               ? "nothing fails: Java's decoder takes the one record for the other"
                               : "Java's decoder fails on such an event");
    }
    const struct field *field = mismatch->writer->parent;
    return phrase(reporter, "use the producer's type, %s",
                  sketch(reporter, field ? field->type : mismatch->writer));
}

static void check_failure(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    if (mismatch->kind >= MISMATCH_DEFAULT_FIELD)
        return;
    report_misreading(reporter, misreading);
    set_clients(reporter, mismatch->clients);
    const char *remedy = explain(reporter, mismatch);
    if (!misreading->is_in_writer)
        set_help(reporter, "%s", remedy);
    else if (misreading->is_inherited)
        set_help(reporter, "tell the consumer to %s", remedy);
    else
        set_help(reporter, "hold this change back until the consumer has deployed a reader that "
                           "can read it");
    if (mismatch->kind == MISMATCH_FIELD)
        suggest_written_field(reporter, misreading);
}

static void check_unwritten(struct reporter *reporter, const struct misreading *misreading)
{
    if (misreading->mismatch->kind != MISMATCH_DEFAULT_FIELD)
        return;
    report_misreading(reporter, misreading);
    if (misreading->is_dropped) {
        add_note(reporter, "nothing fails, and the consumer gets its default for every new event");
        set_help(reporter, "keep the field until no known reader has it");
        return;
    }
    set_severity(reporter, SEVERITY_WARNING);
    add_note(reporter, "the consumer gets its default for every event");
    set_help(reporter, "remove it from the reader, unless the producer is about to add it");
    suggest_written_field(reporter, misreading);
}

static void check_unknown_symbols(struct reporter *reporter, const struct misreading *misreading)
{
    if (misreading->mismatch->kind != MISMATCH_DEFAULT_SYMBOL)
        return;
    report_misreading(reporter, misreading);
    add_note(reporter, "nothing fails, and the consumer gets its enum's default instead");
    set_help(reporter, misreading->is_in_writer
                           ? "tell the consumer, in case it must act on such an event"
                           : "add each symbol that the consumer must act on");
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
    .on_misreading = check_failure,
};

const struct rule rule_reader_field_unwritten = {
    .id = "reader-field-unwritten",
    .group = GROUP_CONSUMERS,
    .severity = SEVERITY_ERROR,
    .summary = "A field that a consumer reads should be written.",
    .explanation = "Removing a field that has a default passes every registry, and a consumer that "
                   "reads it gets the default for ever. That change is an error. If the writer "
                   "never had the field, this is a warning: the reader has a typo, or is ahead of "
                   "its producer.",
    .example =
        "- writer: {\"name\": \"nota\", \"type\": [\"null\", \"string\"], \"default\": null}\n"
        "  reader: {\"name\": \"nota\", \"type\": [\"null\", \"string\"], \"default\": null}",
    .remedy = "Have each consumer drop the field from its reader first. `avrolint readers TOPIC "
              "FIELD` says who still has it.",
    .on_misreading = check_unwritten,
};

const struct rule rule_reader_symbol_unknown = {
    .id = "reader-symbol-unknown",
    .group = GROUP_CONSUMERS,
    .severity = SEVERITY_WARNING,
    .summary = "A consumer should know of a new symbol.",
    .explanation = "A reader whose enum has a default reads each symbol that it lacks as that "
                   "default. Nothing fails, and the consumer may ignore events that it should act "
                   "on.",
    .example = "+ writer: \"symbols\": [\"UNKNOWN\", \"ADDED\", \"BLOCKED\"]\n"
               "  reader: \"symbols\": [\"UNKNOWN\", \"ADDED\"], \"default\": \"UNKNOWN\"",
    .remedy = "Have the consumer add the symbol to its reader, unless the default suits it.",
    .on_misreading = check_unknown_symbols,
};
