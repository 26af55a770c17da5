#include "rules/rule.h"

static const struct loss {
    enum type_kind writer, reader;
    const char *example;
} losses[] = {
    {TYPE_INT, TYPE_FLOAT, "987654321 as 987654336"},
    {TYPE_LONG, TYPE_FLOAT, "987654321 as 987654336"},
    {TYPE_LONG, TYPE_DOUBLE, "9007199254740993 as 9007199254740992"},
    {TYPE_BYTES, TYPE_STRING, "the byte FF, which is not UTF-8, as U+FFFD"},
};

static const struct loss *loss_between(const struct type *writer, const struct type *reader)
{
    for (size_t i = 0; i < COUNT_OF(losses); i++)
        if (losses[i].writer == writer->kind && losses[i].reader == reader->kind)
            return &losses[i];
    return NULL;
}

static void check(struct reporter *reporter, const struct change *change)
{
    const struct loss *loss = loss_between(change->old_type, change->new_type);
    unsigned direction = loss ? BREAKS_BACKWARD : BREAKS_FORWARD;
    if (!loss)
        loss = loss_between(change->new_type, change->old_type);
    if (!loss || !(change->directions & direction))
        return;

    report_change(reporter, change, about_change(reporter, change),
                  "reading the %s of %s as %s can alter it", kind_name(loss->writer),
                  use_label(reporter, change->new_type), kind_name(loss->reader));
    reporter->latest->breaks = direction;
    add_note(reporter, "%s read %s", who_reads(direction), loss->example);
    set_help(reporter, "keep \"%s\", unless no value can be like that",
             kind_name(change->old_type->kind));
}

const struct rule rule_lossy_promotion = {
    .id = "lossy-promotion",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "A legal promotion can still alter values.",
    .explanation = "Avro reads an int or a long as a float, a long as a double, and bytes as a "
                   "string. A float keeps about 7 digits and a double about 16, and bytes that are "
                   "not UTF-8 are replaced.",
    .example = "- {\"name\": \"reading\", \"type\": \"long\"}\n"
               "+ {\"name\": \"reading\", \"type\": \"float\"}",
    .remedy = "Keep the field, add a second one with the new type and a default, and fill both.",
    .on_change[CHANGE_PROMOTION] = check,
};
