/* Two members of one generated class with the same name: the accessors of two fields, a field and
 * another's builder, or a field's accessor and one that every class has. */
#include "compare/clients/models.h"

/* What follows `get` in the methods that a generated class has whatever its fields. */
static const struct {
    const char *name;
    bool of_records, of_errors;
} own_accessors[] = {
    {"Class", true, true},        {"ClassSchema", true, true},       {"Schema", true, true},
    {"SpecificData", true, true}, {"Decoder", true, false},          {"Encoder", true, false},
    {"Cause", false, true},       {"LocalizedMessage", false, true}, {"Message", false, true},
    {"StackTrace", false, true},  {"Suppressed", false, true},       {"Value", false, true},
};

static bool is_taken(const struct field *field, const char *accessor)
{
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        if (text_equal(accessor, own_accessors[i].name))
            return record_is_error(field->record) ? own_accessors[i].of_errors
                                                  : own_accessors[i].of_records;
    return false;
}

static bool may_be_taken(const struct java_search *search, uint32_t stem)
{
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        if (search->own_stems[i] == stem)
            return true;
    return false;
}

static void claim_accessor(struct java_search *search, struct table *owners,
                           const struct field *field, const char *suffix)
{
    const char *accessor = java_accessor(search->arena, field, suffix);
    void **owner = table_slot(search->arena, owners, accessor);
    if (*owner)
        java_fault_at_field(search, JAVA_SAME_ACCESSOR, field, *owner, accessor);
    else if (is_taken(field, accessor))
        java_fault_at_field(search, JAVA_ACCESSOR_TAKEN, field, NULL, accessor);
    else
        *owner = (void *)field;
}

/* A hash of the name's ASCII letters and digits in one case, up to any "builder". Two fields
 * can clash only if they have the same. */
static uint32_t stem_hash(const char *name)
{
    const unsigned small = 'a' - 'A';
    uint32_t hash = 0;
    for (; *name; name++) {
        unsigned byte = (unsigned char)*name;
        if (byte == '_' || byte >= 0x80)
            continue;
        if ((byte | small) == 'b' && text_starts_caseless(name, "builder"))
            break;
        hash = hash * 31U + (byte | small);
    }
    return hash;
}

void java_clashes_start(struct java_search *search)
{
    uint32_t *stems = NEW_ARRAY(search->arena, uint32_t, COUNT_OF(own_accessors));
    for (size_t i = 0; i < COUNT_OF(own_accessors); i++)
        stems[i] = stem_hash(own_accessors[i].name);
    search->own_stems = stems;
}

/* Deriving every accessor would add a twentieth to a run, so fields are first sorted into buckets,
 * and those that are alone in theirs are passed over. */
void java_clashes_in_record(struct java_search *search, const struct type *record)
{
    enum {
        BUCKETS_PER_FIELD = 32
    };
    const field_list *fields = &record->definition->fields;
    size_t bucket_count = fields->count * BUCKETS_PER_FIELD + 1;
    unsigned char *crowds = NEW_ARRAY(search->arena, unsigned char, bucket_count);
    uint32_t *hashes = NEW_ARRAY(search->arena, uint32_t, fields->count);
    for (size_t i = 0; i < fields->count; i++) {
        hashes[i] = stem_hash(fields->items[i]->name);
        if (crowds[hashes[i] % bucket_count] < 2)
            crowds[hashes[i] % bucket_count]++;
    }
    struct table owners = {0};
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        if (crowds[hashes[i] % bucket_count] == 1 && !may_be_taken(search, hashes[i]))
            continue;
        claim_accessor(search, &owners, field, "");
        if (!java_built_record(field))
            continue;
        claim_accessor(search, &owners, field, "Builder");
        const struct field *namesake =
            record_field(record, arena_printf(search->arena, "%sBuilder", field->name));
        if (namesake)
            java_fault_at_field(search, JAVA_SAME_VARIABLE, namesake, field, namesake->name);
    }
}
