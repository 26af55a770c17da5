#include "rules/support/support.h"

/* @ stands for the fault's words. */
static const struct wording wordings[JAVA_FAULT_KIND_COUNT] = {
    [JAVA_SAME_ACCESSOR] = {"same-accessor", "two fields give the method get@()",
                            "rename one of them: underscores do not tell names apart"},
    [JAVA_SAME_VARIABLE] = {"same-variable", "`@` is also the name of another field's builder",
                            "rename one of the two fields"},
    [JAVA_ACCESSOR_TAKEN] = {"accessor-taken", "the class has a method get@() of its own",
                             "rename the field"},
    [JAVA_FIELD_HIDES] = {"field-hides", "it uses the name `@` for something else",
                          "rename the field"},
    [JAVA_TYPE_HIDES] = {"type-hides", "it uses the name `@` for something else",
                         "choose another name"},
    [JAVA_PACKAGE_HIDDEN] = {"package-hidden",
                             "it uses the name `@` for something other than a package",
                             "start the namespace with another word"},
    [JAVA_NO_PACKAGE] = {"no-package", "`@` has no package, so a class in a package cannot use it",
                         "give that type a namespace"},
    [JAVA_PACKAGE_IS_CLASS] = {"package-is-class", "`@` is both a class and a package",
                               "choose a namespace that is not a type's name"},
    [JAVA_ESCAPE_IN_DOC] = {"escape-in-doc", "javac takes the \\u in its doc for an escape",
                            "write the doc without a backslash before a `u`"},
    [JAVA_DOC_TOO_LONG] = {"doc-too-long", "its doc passes Java's limit of 64 KB for a string",
                           "shorten the doc"},
    [JAVA_TOO_LARGE] = {"too-large", "it passes Java's limit of 64 KB for a method or a string",
                        NULL},
};

static const char *versions_of(const struct java_fault *fault)
{
    if (fault->kind == JAVA_ESCAPE_IN_DOC || text_equal(fault->words, "result"))
        return "Avro 1.12.1";
    bool is_symbol = fault->type->kind == TYPE_ENUM && !text_equal(fault->type->name.simple, "org");
    if (text_equal(fault->words, "JsonSchemaParser") ||
        (is_symbol && text_equal(fault->words, "org")))
        return "Avro 1.12.2";
    return "Avro 1.12.1 or 1.12.2";
}

static void report_fault(struct reporter *reporter, const struct java_fault *fault)
{
    const struct type *type = fault->type;
    struct focus focus = fault->field                         ? about_field(reporter, fault->field)
                         : fault->kind == JAVA_PACKAGE_HIDDEN ? about_namespace(reporter, type)
                                                              : about_type(reporter, type);
    focus.detail = wordings[fault->kind].code;
    report(reporter, focus, "the Java that %s generates for `%s` does not compile: %s",
           versions_of(fault),
           fault->field ? label(reporter, fault->field) : clip(reporter, type->name.simple),
           text_replace(reporter->scratch, wordings[fault->kind].fault, "@",
                        fault->words ? clip(reporter, fault->words) : ""));
    set_clients(reporter, 1U << CLIENT_JAVA);
    if (fault->other)
        add_related_field(reporter, fault->other, "the other field");
    if (fault->kind != JAVA_TOO_LARGE)
        set_help(reporter, "%s", wordings[fault->kind].help);
    else if (type->kind == TYPE_ENUM)
        set_help(reporter, "about %zu of these symbols fit: use a string instead", fault->most);
    else
        set_help(reporter, "about %zu of these fields fit: group some in nested records",
                 fault->most);
}

static void check(struct reporter *reporter, const struct schema *schema)
{
    if (!client_is_in(reporter->policy->clients, CLIENT_JAVA))
        return;
    java_fault_list faults = java_faults(reporter->scratch, schema);
    FOR_EACH_AT (const struct java_fault *fault, faults)
        report_fault(reporter, fault);
}

static void report_moved_parameter(struct reporter *reporter, const struct type *old_record,
                                   const struct field *field)
{
    const struct field *former = old_record->definition->fields.items[field->position];
    const char *record = clip(reporter, field->record->name.simple);
    struct focus focus = about_field(reporter, field);
    focus.detail = from_to(reporter, "parameter-moved", former->name);
    report(reporter, focus, "`%s` took the place of `%s` in the generated Java constructor",
           label(reporter, field), clip(reporter, former->name));
    set_clients(reporter, 1U << CLIENT_JAVA);
    add_related_field(reporter, former, "the old field in that place");
    add_note(reporter, "a call of new %s(…) still compiles, and puts its `%s` in `%s`", record,
             clip(reporter, former->name), clip(reporter, field->name));
    set_help(reporter, "keep each field in its place, or check each call of that constructor");
}

/* A class that changes its name has no callers left, so records are matched by their full names. */
static void check_change(struct reporter *reporter, struct comparison *comparison)
{
    if (!client_is_in(reporter->policy->clients, CLIENT_JAVA))
        return;
    FOR_EACH (const struct type *type, comparison->new_schema->named) {
        const struct type *former = table_get(&comparison->old_schema->by_name, type->name.full);
        const struct field *moved = former ? java_moved_parameter(former, type) : NULL;
        if (moved)
            report_moved_parameter(reporter, former, moved);
    }
}

const struct rule rule_generated_code_broken = {
    .id = "generated-code-broken",
    .group = GROUP_PORTABILITY,
    .severity = SEVERITY_WARNING,
    .summary = "The generated Java classes must compile, and keep their meaning.",
    .explanation =
        "Avro's generator escapes Java's keywords, but not the names that its own code "
        "uses. It also drops underscores from getters, so two fields can give one method, "
        "and it puts every field in methods that Java limits to 64 KB. The schema "
        "registers, and then each consumer's build fails. A record's constructor takes its fields "
        "in order, so when fields of one type change places, its callers still compile and swap "
        "the values.",
    .example = "{\"name\": \"customer_id\", \"type\": \"string\"},\n"
               "{\"name\": \"customerId\", \"type\": \"string\"}",
    .remedy = "Choose another name before the first release, and keep the order of fields after "
              "it. If no consumer generates Java, take "
              "`java` off `clients`.",
    .on_schema = check,
    .on_comparison = check_change,
};
