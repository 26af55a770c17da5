#include "compare/proofs/proofs.h"

#include "os/os.h"

#include <inttypes.h>

enum {
    SECONDS_PER_DAY = 86400,
    SAMPLE_ELAPSED_SECONDS = 90,
    LONGEST_NUMBER = 24
};

/* 2024-03-15T12:00:00Z */
static const int64_t SAMPLE_SECONDS = 1710504000;

static bool is_temporal(struct logical logical)
{
    return logical.type->family >= LOGICAL_DATE;
}

int64_t sample_stored(const struct logical_type *type)
{
    if (type->family == LOGICAL_DATE)
        return SAMPLE_SECONDS / SECONDS_PER_DAY;
    return (type->family == LOGICAL_TIME ? SAMPLE_SECONDS % SECONDS_PER_DAY : SAMPLE_SECONDS) *
           type->per_second;
}

static const char *show_fraction(struct arena *arena, int64_t stored, int64_t per_second)
{
    if (stored % per_second == 0)
        return "";
    char *digits = arena_printf(arena, "%" PRId64, per_second + stored % per_second);
    digits[0] = '.';
    for (char *last = digits + strlen(digits) - 1; *last == '0'; last--)
        *last = '\0';
    return digits;
}

/* NULL where Java throws. */
static const char *show_temporal(struct arena *arena, const struct logical_type *type,
                                 int64_t stored)
{
    int64_t seconds =
        type->family == LOGICAL_DATE ? stored * SECONDS_PER_DAY : stored / type->per_second;
    struct tm at;
    if ((type->family == LOGICAL_TIME && seconds >= SECONDS_PER_DAY) ||
        !clock_calendar(seconds, &at))
        return NULL;
    if (at.tm_year + 1900 > 9999)
        return arena_printf(arena, "the year %d", at.tm_year + 1900);
    const char *date =
        arena_printf(arena, "%04d-%02d-%02d", at.tm_year + 1900, at.tm_mon + 1, at.tm_mday);
    if (type->family == LOGICAL_DATE)
        return date;
    const char *time = arena_printf(arena, "%02d:%02d:%02d%s", at.tm_hour, at.tm_min, at.tm_sec,
                                    show_fraction(arena, stored, type->per_second));
    if (type->family == LOGICAL_TIME)
        return time;
    return arena_printf(arena, "%sT%s%s", date, time,
                        type->family == LOGICAL_TIMESTAMP ? "Z" : " local time");
}

static const char *show_decimal(struct arena *arena, const char *digits, int32_t scale)
{
    if (scale == 0)
        return digits;
    if (scale > LONGEST_NUMBER)
        return arena_printf(arena, "%sE-%d", digits, (int)scale);
    size_t length = strlen(digits);
    struct buffer padded = {.arena = arena};
    buffer_repeat(&padded, '0', length > (size_t)scale ? 0 : (size_t)scale - length + 1);
    buffer_puts(&padded, digits);
    int whole = (int)padded.length - scale;
    return arena_printf(arena, "%.*s.%s", whole, buffer_text(&padded),
                        buffer_text(&padded) + whole);
}

/* The digits of 18.5 at this scale, as far as the precision allows. */
static const char *unscaled_sample(struct arena *arena, struct logical decimal)
{
    int length = decimal.scale < decimal.precision - 2 ? decimal.scale + 2 : decimal.precision;
    return arena_printf(arena, "%.*s", length, "185000000000000000000000");
}

static const char *show_elapsed(struct arena *arena, const struct logical_type *writer,
                                const struct logical_type *reader)
{
    int64_t stored = SAMPLE_ELAPSED_SECONDS * writer->per_second;
    return arena_printf(arena, "%" PRId64 "%s s", stored / reader->per_second,
                        show_fraction(arena, stored, reader->per_second));
}

static const char *show_sample(struct arena *arena, struct logical logical)
{
    switch (logical.type->family) {
    case LOGICAL_DECIMAL:
        return show_decimal(arena, unscaled_sample(arena, logical), logical.scale);
    case LOGICAL_BIG_DECIMAL:
        return "18.50";
    case LOGICAL_UUID:
        return SAMPLE_UUID;
    case LOGICAL_DURATION:
        return "P1M15D";
    case LOGICAL_ELAPSED:
        return show_elapsed(arena, logical.type, logical.type);
    default:
        return show_temporal(arena, logical.type, sample_stored(logical.type));
    }
}

static const char *misread(struct arena *arena, struct logical writer, struct logical reader)
{
    if (is_temporal(writer) && is_temporal(reader)) {
        const char *shown = show_temporal(arena, reader.type, sample_stored(writer.type));
        return shown ? arena_printf(arena, "reads as %s", shown) : "throws, as no time of day";
    }
    if (writer.type->family == LOGICAL_ELAPSED && reader.type->family == LOGICAL_ELAPSED)
        return arena_printf(arena, "reads as %s", show_elapsed(arena, writer.type, reader.type));
    if (writer.type == reader.type)
        return arena_printf(arena, "reads as %s",
                            show_decimal(arena, unscaled_sample(arena, writer), reader.scale));
    if (reader.type->family == LOGICAL_DECIMAL)
        return "reads as an unrelated number";
    if (reader.type->family == LOGICAL_BIG_DECIMAL || writer.type->family == LOGICAL_BIG_DECIMAL)
        return "throws, or reads as an unrelated value";
    return arena_printf(arena, "throws, or reads as an unrelated %s", reader.type->name);
}

const char *sample_misreading(struct arena *arena, struct logical writer, struct logical reader)
{
    return arena_printf(arena, "%s %s", show_sample(arena, writer), misread(arena, writer, reader));
}

const char *sample_misfit(struct arena *arena, const struct type *type)
{
    struct logical reader = type->logical;
    switch (reader.type->family) {
    case LOGICAL_DECIMAL:
        return arena_printf(arena, "the old bytes \"18\" read as %s",
                            show_decimal(arena, "12600", reader.scale));
    case LOGICAL_BIG_DECIMAL:
        return "the old bytes \"18\" throw";
    case LOGICAL_UUID:
        return type->kind == TYPE_STRING ? "an old string such as \"R-2041\" throws"
                                         : "any 16 old bytes read as one";
    case LOGICAL_DURATION:
        return "any 12 old bytes read as months, days and milliseconds";
    case LOGICAL_DATE:
        return arena_printf(arena, "an old 20240315 reads as %s",
                            show_temporal(arena, reader.type, 20240315));
    case LOGICAL_TIME:
        return arena_printf(arena, "an old 43200, meant as noon in seconds, reads as %s",
                            show_temporal(arena, reader.type, 43200));
    default:
        return arena_printf(arena, "an old %" PRId64 ", meant as 2024 in seconds, reads as %s",
                            SAMPLE_SECONDS, show_temporal(arena, reader.type, SAMPLE_SECONDS));
    }
}

const char *sample_bare(struct arena *arena, struct logical logical)
{
    const char *bare = is_temporal(logical) ? arena_printf(arena, "the bare number %" PRId64,
                                                           sample_stored(logical.type))
                       : logical.type->family == LOGICAL_UUID ? "plain text or bytes"
                                                              : "raw bytes";
    return arena_printf(arena, "%s instead of the %s %s", bare, logical.type->java_class,
                        show_sample(arena, logical));
}

const char *sample_too_precise(struct arena *arena, struct logical decimal)
{
    if (decimal.precision >= LONGEST_NUMBER)
        return arena_printf(arena, "number of %" PRId64 " digits", (int64_t)decimal.precision + 1);
    return show_decimal(arena, arena_printf(arena, "1%0*d", (int)decimal.precision, 0),
                        decimal.scale);
}

const char *sample_decimal_of(struct arena *arena, const struct node *text, struct logical decimal)
{
    if (decimal.type->family != LOGICAL_DECIMAL || text->length > sizeof(uint64_t))
        return NULL;
    uint64_t unscaled = 0;
    for (size_t i = 0; i < text->length; i++)
        unscaled = unscaled << 8 | (unsigned char)text->text[i];
    return show_decimal(arena, arena_printf(arena, "%" PRIu64, unscaled), decimal.scale);
}

/* NULL unless it is a zero that means something else than it looks. */
static const char *show_zero(struct arena *arena, const struct type *type, const struct node *value)
{
    struct logical logical = type->logical;
    if (value->kind != NODE_STRING)
        return logical.type && is_temporal(logical) && text_equal(value->text, "0")
                   ? show_temporal(arena, logical.type, 0)
                   : NULL;
    bool is_big_decimal = logical.type && logical.type->family == LOGICAL_BIG_DECIMAL;
    for (size_t i = is_big_decimal ? 1 : 0; i < value->length; i++) /* its first byte is a length */
        if (value->text[i] != '\0')
            return NULL;
    if (value->length == 0 || (type->kind != TYPE_BYTES && type->kind != TYPE_FIXED))
        return NULL;
    if (logical.type && logical.type->family <= LOGICAL_BIG_DECIMAL)
        return show_decimal(arena, "0", logical.scale);
    return arena_printf(arena, "%zu zero byte%s", (size_t)value->length, plural(value->length));
}

static void show_default(struct buffer *out, const struct type *type, const struct node *value)
{
    type = type_resolve(type->branches.count > 0 ? type->branches.items[0] : type);
    const char *zero = show_zero(out->arena, type, value);
    if (zero) {
        buffer_puts(out, zero);
    } else if (type->kind == TYPE_RECORD && value->kind == NODE_OBJECT) {
        const char *separator = "";
        buffer_putc(out, '{');
        FOR_EACH_MEMBER (member, value) {
            const struct field *field = record_field(type, member->key->text);
            if (!field)
                continue;
            buffer_printf(out, "%s\"%s\": ", separator, field->name);
            show_default(out, field->type, member);
            separator = ", ";
        }
        buffer_putc(out, '}');
    } else {
        node_write(out, value);
    }
}

const char *sample_default(struct arena *arena, const struct type *type, const struct node *value)
{
    struct buffer text = {.arena = arena};
    show_default(&text, type, value);
    return buffer_text(&text);
}
