#include "rules/consumers/consumers.h"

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
    return arena_printf(reporter->scratch, "%s %s %s%s", fingerprint_text(reporter->scratch, types),
                        symbols_detail(reporter, &mismatch->symbols),
                        mismatch->clients ? "client" : "java",
                        misreading->is_inherited ? " released" : "");
}

void report_misreading(struct reporter *reporter, const struct misreading *misreading,
                       const char *format, ...)
{
    const struct mismatch *mismatch = misreading->mismatch;
    struct focus in_reader = focus_in(reporter, mismatch, mismatch->reader);
    struct focus in_writer = focus_in(reporter, mismatch, mismatch->writer);
    struct focus focus = misreading->is_in_writer ? in_writer : in_reader;
    struct focus other = misreading->is_in_writer ? in_reader : in_writer;
    focus.detail = detail_of(reporter, misreading);

    va_list arguments;
    va_start(arguments, format);
    const char *rest = arena_vprintf(reporter->scratch, format, arguments);
    va_end(arguments);
    const char *path = clip(reporter, mismatch_path(reporter->scratch, mismatch));
    report(reporter, focus, *path ? "`%s`%s" : "%sthe event%s", path, rest);
    PUSH(reporter->arena, &reporter->latest->consumers, misreading->consumer);
    add_related(reporter, other.schema, other.at,
                misreading->is_in_writer ? arena_printf(reporter->scratch, "the reader of `%s`",
                                                        clip(reporter, misreading->consumer))
                                         : "the writer");
    if (misreading->is_earlier)
        add_note(reporter, "that is an earlier version, whose events the topic may still hold");
}

const char *writer_words(const struct misreading *misreading)
{
    return misreading->is_in_writer ? "this schema" : "the producer";
}

bool suggest_written_field(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    const field_list *written = &type_resolve(mismatch->writer)->definition->fields;
    struct suggestion suggestion = {.word = mismatch->field->name};
    for (size_t i = 0; !misreading->is_in_writer && i < written->count; i++) {
        const struct field *field = written->items[i];
        if (record_field(mismatch->reader, field->name))
            continue;
        if (string_list_has(&field->aliases, mismatch->field->name)) {
            set_help(reporter, "the producer now calls it `%s`: add \"aliases\": [\"%s\"]",
                     clip(reporter, field->name), clip(reporter, field->name));
            return true;
        }
        suggestion_offer(&suggestion, field->name);
    }
    if (suggestion.best)
        set_help(reporter, "did you mean `%s`?", clip(reporter, suggestion.best));
    return suggestion.best != NULL;
}

void soften(struct reporter *reporter)
{
    if (!reporter->level.is_configured && reporter->latest->severity > SEVERITY_WARNING)
        reporter->latest->severity = SEVERITY_WARNING;
}
