#include "rules/support/support.h"

static const char USE_ASCII[] = "use only A to Z, digits and `_`; the spelling can go in \"doc\"";
static const char USE_UTF8[] = "save the file as UTF-8 without a byte-order mark";
static const char GIVE_VALUE[] = "make it a union of null and another type, or remove the field";

/* @ stands for the JSON at fault. */
static const struct wording wordings[HAZARD_COUNT] = {
    [HAZARD_COMMENT] =
        {"comment", "a comment",
         "move it into a \"doc\", or give those clients what `avrolint bundle` prints"},
    [HAZARD_BYTE_ORDER_MARK] = {"encoding", "a byte-order mark", USE_UTF8},
    [HAZARD_NOT_UTF8] = {"encoding", "a file that is not in UTF-8", USE_UTF8},
    [HAZARD_SCHEMA_SIZE] = {"schema-size", "a schema of more than 1 MB, even without its spaces",
                            "shorten its docs, or register some of its types as references"},
    [HAZARD_TYPE_NAME] = {"type-name", "the name @, which is not ASCII", USE_ASCII},
    [HAZARD_NAMESPACE] = {"namespace", "the namespace in @, which is not ASCII", USE_ASCII},
    [HAZARD_FIELD_NAME] = {"field-name", "the name @, which is not ASCII", USE_ASCII},
    [HAZARD_SYMBOL] = {"symbol", "the symbol @, which is not ASCII", USE_ASCII},
    [HAZARD_TYPE_ALIAS] = {"type-alias", "the alias @, which is not ASCII",
                           "remove it once no event with that name is left"},
    [HAZARD_ODD_ALIAS] = {"odd-alias", "the alias @, which is no name in ASCII",
                          "remove it once no event with that name is left"},
    [HAZARD_PRIMITIVE_NAME] = {"primitive-name", "the name @, which is a primitive's",
                               "choose another name"},
    [HAZARD_JAVASCRIPT_NAME] = {"javascript-name", "the name @, which every JavaScript object has",
                                "choose another name"},
    [HAZARD_CASE_TWINS] = {"case-twins",
                           "the name @, which differs from another field's only in case",
                           "rename one of the two"},
    [HAZARD_EARLY_USE] = {"early-use", "a use of @ before its definition",
                          "define it here, and write only its name further down"},
    [HAZARD_REDEFINITION] = {"redefinition", "a second definition of @",
                             "write only its name here"},
    [HAZARD_WRAPPED_REFERENCE] = {"wrapped-reference", "a type's name wrapped in an object",
                                  "write the name alone, without {\"type\": … }"},
    [HAZARD_NO_NAMESPACE] = {"no-namespace", "a use of @, which has no namespace, from inside one",
                             "give that type a namespace"},
    [HAZARD_RECURSION] =
        {"recursion", "the recursive type @",
         "refer to the other record by its id, or list the records in a flat array"},
    [HAZARD_EMPTY_RECORD] = {"empty-record", "the record @, which has no fields",
                             "give it an optional field, or use a boolean in its place"},
    [HAZARD_EMPTY_ENUM] = {"empty-enum", "an enum without symbols", "add \"UNKNOWN\""},
    [HAZARD_EMPTY_UNION] = {"empty-union", "a union without branches", GIVE_VALUE},
    [HAZARD_NULL_UNION] = {"null-union", "a union that can only be null", GIVE_VALUE},
    [HAZARD_BARE_NULL] = {"bare-null", "the type null outside a union", GIVE_VALUE},
    [HAZARD_TOP_UNION] = {"top-union", "a union as the whole schema",
                          "make the union a field of a record"},
    [HAZARD_BRANCH_NAMESAKES] =
        {"branch-namesakes", "the branch @, which has the short name of another",
         "rename one of the two, or set enhanced.avro.schema.support in each connector"},
    [HAZARD_ERROR_TYPE] = {"error-type", "the type @", "write \"record\""},
    [HAZARD_ORDER_CASE] = {"order-case", "the order @", "write it in small letters"},
    [HAZARD_TEXT_EXPECTED] = {"text-expected", "@ in place of a string",
                              "write a string, or remove the attribute"},
    [HAZARD_ENUM_DEFAULT] = {"enum-default", "@ as an enum's default",
                             "Avro Java ignores it: write one of the symbols, or remove it"},
    [HAZARD_DECIMAL] = {"decimal", "@ as a decimal's precision or scale",
                        "write whole numbers, with a scale up to the precision and a precision "
                        "that fits the type"},
    [HAZARD_WIDE_DECIMAL] = {"wide-decimal", "a decimal of @ digits",
                             "stay within 38 digits, or hold the number in a string"},
    [HAZARD_FIXED_DECIMAL] =
        {"fixed-decimal", "the decimal @, which is a fixed",
         "add \"connect.name\": \"org.apache.kafka.connect.data.Decimal\" to it"},
    [HAZARD_JAVA_CLASS] =
        {"java-class", "text that is to be read as a @",
         "remove the attribute, and convert the text in the consumers that need it"},
    [HAZARD_CONNECT_ATTRIBUTE] =
        {"connect-attribute", "the value of @",
         "remove the attribute, or give it a value that avrolint-clients(7) lists"},
    [HAZARD_DEFAULT_LATER_BRANCH] = {"later-branch",
                                     "the default @, which does not fit the union's first branch",
                                     "put its branch first, which breaks nobody"},
    [HAZARD_DEFAULT_QUOTED_NUMBER] =
        {"quoted-number", "the string @ as a number's default",
         "write a number without quotes, or make the field optional with a null default"},
    [HAZARD_DEFAULT_NOT_REAL] =
        {"not-real", "the default @, which has no fraction, for a type written as an object",
         "write @.0"},
    [HAZARD_DEFAULT_HUGE_LONG] =
        {"huge-long", "the default @, which is too large for a JavaScript number",
         "stay within ±9007199254740990, or make the field optional with a null default"},
    [HAZARD_DEFAULT_NOT_A_SYMBOL] = {"not-a-symbol", "the default @, which is not a symbol",
                                     "write one of the enum's symbols"},
    [HAZARD_DEFAULT_WRONG_LENGTH] = {"wrong-length", "the default @, which has the wrong length",
                                     "write one character for each byte of the fixed"},
    [HAZARD_DEFAULT_NOT_BYTES] = {"not-bytes", "the default @, which is not bytes",
                                  "write each byte as \\u0000 to \\u00ff"},
    [HAZARD_REFUSED] = {"refused", "the schema",
                        "change what the library objects to, or take it off `clients`"},
    [HAZARD_TOO_LARGE] = {"too-large", NULL, "split the schema, or try it with the library itself"},
};

static struct focus focus_of(struct reporter *reporter, const struct schema *schema,
                             const struct sighting *sighting)
{
    const struct type *type = sighting->type;
    const char *word = node_string(sighting->at);
    struct focus focus = {.schema = schema, .path = ""};
    if (sighting->field)
        focus = about_field(reporter, sighting->field);
    else if (type)
        focus = type->definition ? about_type(reporter, type) : about_use(reporter, type);
    focus.at = sighting->at;
    focus.detail = from_to(reporter, wordings[sighting->hazard].code, word ? word : "");
    return focus;
}

/* ---- Fixes. None changes what the schema means. */

static bool has_comment(const struct type *type)
{
    return first_comment(source_bytes(type->schema->source, type->json->span)) != NULL;
}

/* Whether replacing a reference would lose nothing but its name. */
static bool is_only_a_name(const struct type *reference)
{
    return reference->json->text || (reference->json->length == 1 && !has_comment(reference));
}

static const char *enclosing_space(const struct type *type)
{
    return type->parent ? type->parent->record->name.space : "";
}

static void replace_by_name(const struct editor *editor, const struct type *definition)
{
    struct name name = definition->name;
    bool is_near = text_equal(name.space, enclosing_space(definition));
    edit_replace(editor, definition->json->span,
                 json_quote(editor->arena, is_near ? name.simple : name.full));
}

/* Several clients cannot name a type without a namespace from inside one. */
static bool can_be_named(const struct type *definition)
{
    return *definition->name.space || !*enclosing_space(definition);
}

/* A line break, and the indentation of the line on which the type starts. */
static const char *line_start(struct arena *arena, const struct type *type)
{
    enum {
        LONGEST_LINE = 1000 /* A file on one line would otherwise cost its square. */
    };
    uint32_t start = type->json->span.start;
    const char *line = type->schema->source->text.data + start;
    for (uint32_t back = 0; back < start && back < LONGEST_LINE && line[-1] != '\n'; back++)
        line--;
    return arena_printf(arena, "\n%.*s", (int)strspn(line, " \t"), line);
}

/* The definition's text, with its namespace spelled out if the new place would give it another. */
static const char *text_for(struct arena *arena, const struct type *definition,
                            const struct type *place)
{
    const struct source *source = definition->schema->source;
    const struct node *json = definition->json;
    const struct node *name = definition->definition->name_json;
    bool inherits = !strchr(name->text, '.') && !node_get_string(json, "namespace");

    edit_list edits = {0};
    if (inherits && !text_equal(definition->name.space, enclosing_space(place)))
        PUSH(arena, &edits,
             (struct edit){{name->span.start - json->span.start, name->span.end - json->span.start},
                           json_quote(arena, definition->name.full)});
    const char *text = edits_apply(arena, source_bytes(source, json->span), &edits).data;
    return text_replace(arena, text, line_start(arena, definition), line_start(arena, place));
}

/* The definition and the reference that comes before it change places. */
static void fix_early_use(const struct editor *editor, const struct type *reference)
{
    const struct type *definition = reference->target;
    if (!is_only_a_name(reference) || !can_be_named(definition) ||
        definition->definition->is_damaged)
        return;
    edit_replace(editor, reference->json->span, text_for(editor->arena, definition, reference));
    replace_by_name(editor, definition);
}

static void fix_redefinition(const struct editor *editor, const struct type *repeat)
{
    /* A doc or a comment that only the second has is its author's to keep or drop. */
    if (node_digest(first_definition(repeat)->json) == node_digest(repeat->json) &&
        !has_comment(repeat) && can_be_named(repeat))
        replace_by_name(editor, repeat);
}

static void offer_fix(struct reporter *reporter, const struct schema *schema,
                      const struct sighting *sighting)
{
    const struct node *at = sighting->at;
    const struct editor *editor = start_fix(reporter, schema->source);
    if (sighting->hazard == HAZARD_EARLY_USE) {
        add_related(reporter, schema, type_node(sighting->type->target), "it is defined here");
        fix_early_use(editor, sighting->type);
    } else if (sighting->hazard == HAZARD_REDEFINITION) {
        fix_redefinition(editor, sighting->type);
    } else if (sighting->hazard == HAZARD_WRAPPED_REFERENCE && is_only_a_name(sighting->type)) {
        edit_replace(editor, at->span, edit_text_of(editor, reference_word(sighting->type)));
    } else if (sighting->hazard == HAZARD_ORDER_CASE) {
        edit_replace(editor, at->span,
                     json_quote(reporter->scratch, in_small_letters(reporter->scratch, at->text)));
    } else if (sighting->hazard == HAZARD_DEFAULT_NOT_REAL && at->kind == NODE_INTEGER) {
        edit_insert(editor, at->span.end, ".0");
    } else if (sighting->hazard == HAZARD_DEFAULT_NOT_REAL) {
        set_help(reporter, "%s", wordings[HAZARD_DEFAULT_QUOTED_NUMBER].help);
    } else if (sighting->hazard == HAZARD_DEFAULT_LATER_BRANCH) {
        struct default_verdict verdict =
            default_judge(sighting->field, sighting->field->default_json);
        if (verdict.branch_meant && verdict.value == at)
            suggest_branch_first(reporter, &verdict);
    }
}

/* ---- The rule. */

static void report_sighting(struct reporter *reporter, const struct schema *schema,
                            const struct sighting *sighting)
{
    struct arena *scratch = reporter->scratch;
    const struct wording *wording = &wordings[sighting->hazard];
    const char *titles = client_titles(reporter, sighting->clients, sighting->hazard);
    const char *json = sighting->at ? preview(reporter, sighting->at) : "";
    bool is_one = (sighting->clients & (sighting->clients - 1)) == 0;
    struct focus focus = focus_of(reporter, schema, sighting);
    if (wording->fault)
        report(reporter, focus, "%s reject%s %s", titles, is_one ? "s" : "",
               text_replace(scratch, wording->fault, "@", json));
    else
        report(reporter, focus, "the schema is too large to try with %s", titles);
    set_clients(reporter, sighting->clients);
    if (sighting->words)
        add_note(reporter, sighting->hazard == HAZARD_REFUSED ? "it says: %s" : "the other is `%s`",
                 clip(reporter, sighting->words));
    set_help(reporter, "%s", text_replace(scratch, wording->help, "@", json));
    if (sighting->at)
        offer_fix(reporter, schema, sighting);
}

static void check(struct reporter *reporter, const struct schema *schema)
{
    sighting_list sightings = loading_hazards(reporter->scratch, schema, reporter->policy->clients);
    FOR_EACH_AT (const struct sighting *sighting, sightings)
        report_sighting(reporter, schema, sighting);
}

const struct rule rule_client_rejects_schema = {
    .id = "client-rejects-schema",
    .group = GROUP_PORTABILITY,
    .severity = SEVERITY_WARNING,
    .summary = "Every listed client must be able to load the schema.",
    .explanation =
        "Avro Java 1.12.1 accepts much that registries and other libraries do not: names "
        "outside ASCII, a use before the definition, a type defined twice, comments, and "
        "some defaults. The setting `clients` says which of them read your schemas.",
    .example = "{\"name\": \"año\", \"type\": \"int\"}",
    .remedy = "Write what all of them accept. --fix does so where the meaning stays the same, as "
              "when a definition moves to its first use.",
    .on_schema = check,
};
