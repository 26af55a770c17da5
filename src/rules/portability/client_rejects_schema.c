#include "rules/support/support.h"

/* In the message and the help, @ stands for the JSON at fault. The code goes into fingerprints. */
struct wording {
    const char *code, *message, *help;
};

static const char USE_ASCII[] = "use only A to Z, digits and `_`; the spelling can go in \"doc\"";

static const struct wording wordings[HAZARD_COUNT] = {
    [HAZARD_COMMENT] =
        {"comment", "a comment",
         "move it into a \"doc\", or give those clients what `avrolint bundle` prints"},
    [HAZARD_ENCODING] = {"encoding", "a byte-order mark or UTF-16",
                         "save the file as UTF-8 without a byte-order mark"},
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
    [HAZARD_EMPTY_UNION] = {"empty-union", "a union without branches", "add \"null\""},
    [HAZARD_ERROR_TYPE] = {"error-type", "the type @", "write \"record\""},
    [HAZARD_ORDER_CASE] = {"order-case", "the order @", "write it in small letters"},
    [HAZARD_TEXT_EXPECTED] = {"text-expected", "@ in place of a string",
                              "write a string, or remove the attribute"},
    [HAZARD_ENUM_DEFAULT] = {"enum-default", "@ as an enum's default",
                             "Avro Java ignores it: write one of the symbols, or remove it"},
    [HAZARD_DECIMAL] = {"decimal", "@ as a decimal's precision or scale",
                        "write whole numbers, with a scale up to the precision and a precision "
                        "that fits the type"},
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

static struct focus focus_of(struct reporter *reporter, const struct sighting *sighting)
{
    struct focus focus = sighting->field   ? about_field(reporter, sighting->field)
                         : !sighting->type ? (struct focus){.schema = sighting->schema, .path = ""}
                         : sighting->type->definition ? about_type(reporter, sighting->type)
                                                      : about_use(reporter, sighting->type);
    focus.at = sighting->at;
    const char *word = node_string(sighting->at);
    focus.detail = from_to(reporter, wordings[sighting->hazard].code, word ? word : "");
    return focus;
}

static void offer_fix(struct reporter *reporter, const struct sighting *sighting)
{
    const struct node *at = sighting->at;
    struct editor editor = start_fix(reporter, sighting->schema->source);
    if (sighting->hazard == HAZARD_EARLY_USE) {
        add_related(reporter, sighting->schema, type_node(sighting->type->target),
                    "it is defined here");
        fix_early_use(reporter, sighting->type);
    } else if (sighting->hazard == HAZARD_REDEFINITION) {
        fix_redefinition(reporter, sighting->type);
    } else if (sighting->hazard == HAZARD_WRAPPED_REFERENCE) {
        fix_wrapped_reference(reporter, sighting->type);
    } else if (sighting->hazard == HAZARD_ORDER_CASE) {
        edit_replace(&editor, at->span,
                     json_quote(reporter->scratch, in_small_letters(reporter->scratch, at->text)));
    } else if (sighting->hazard == HAZARD_DEFAULT_NOT_REAL && at->kind == NODE_INTEGER) {
        edit_insert(&editor, at->span.end, ".0");
    } else if (sighting->hazard == HAZARD_DEFAULT_NOT_REAL) {
        set_help(reporter, "%s", wordings[HAZARD_DEFAULT_QUOTED_NUMBER].help);
    } else if (sighting->hazard == HAZARD_DEFAULT_LATER_BRANCH) {
        struct default_verdict verdict =
            default_judge(sighting->field, sighting->field->default_json);
        if (verdict.branch_meant && verdict.value == at)
            suggest_branch_first(reporter, sighting->field, verdict);
    }
}

static void report_sighting(struct reporter *reporter, const struct sighting *sighting)
{
    struct arena *scratch = reporter->scratch;
    const struct wording *wording = &wordings[sighting->hazard];
    const char *titles = client_titles(reporter, sighting->clients, sighting->hazard);
    const char *json = sighting->at ? node_preview(scratch, sighting->at) : "";
    bool is_one = (sighting->clients & (sighting->clients - 1)) == 0;
    if (wording->message)
        report(reporter, focus_of(reporter, sighting), "%s reject%s %s", titles, is_one ? "s" : "",
               text_replace(scratch, wording->message, "@", json));
    else
        report(reporter, focus_of(reporter, sighting), "the schema is too large to try with %s",
               titles);
    set_clients(reporter, sighting->clients);
    if (sighting->words)
        add_note(reporter, sighting->hazard == HAZARD_REFUSED ? "it says: %s" : "the other is `%s`",
                 clip(reporter, sighting->words));
    set_help(reporter, "%s", text_replace(scratch, wording->help, "@", json));
    if (sighting->at)
        offer_fix(reporter, sighting);
}

static void check(struct reporter *reporter, const struct schema *schema)
{
    sighting_list sightings = loading_hazards(reporter->scratch, schema, reporter->policy->clients);
    for (size_t i = 0; i < sightings.count; i++)
        report_sighting(reporter, &sightings.items[i]);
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
