#include "rules/rule.h"

static void report_type(struct reporter *reporter, const struct deletion *deletion)
{
    const struct type *type = deletion->type;
    struct focus focus =
        about_use(reporter, deletion->remainder ? deletion->remainder->root : type);
    focus.owner = type->name.full;
    if (deletion->topic && deletion->remainder &&
        table_get(&deletion->remainder->by_name, type->name.full)) {
        report(reporter, focus, "`%s` is no longer the schema of the topic %s",
               short_name(reporter, type), clip(reporter, deletion->topic));
        return;
    }
    report(reporter, focus, "the %s `%s` was deleted", kind_name(type->kind),
           short_name(reporter, type));
    if (deletion->remainder)
        add_related(reporter, type->schema, type_node(type), "it was here");
}

static void report_file(struct reporter *reporter, const struct deletion *deletion)
{
    const struct schema *remainder = deletion->remainder;
    struct focus focus = about_use(reporter, (remainder ? remainder : deletion->schema)->root);
    if (remainder)
        report(reporter, focus, "this is no longer the schema of the topic %s",
               clip(reporter, deletion->topic));
    else if (deletion->is_excluded)
        report(reporter, focus, "this schema is now excluded, and is no longer checked");
    else
        report(reporter, focus, "this schema was deleted");
}

static void check(struct reporter *reporter, const struct deletion *deletion)
{
    const struct type *root = deletion->type;
    if (root && (deletion->remainder || deletion->schema->root != root))
        report_type(reporter, deletion);
    else
        report_file(reporter, deletion);
    reporter->latest->old_digest = schema_digest(deletion->schema);
    reporter->latest->ended = deletion->known_as;
    root = root ? root : sole_root(reporter->scratch, deletion->schema);
    if (deletion->topic)
        add_note(reporter, "nothing continues it on the topic %s", clip(reporter, deletion->topic));
    else
        add_note(reporter, "nothing continues it: no file's root has its full name now");

    static const char retire[] = "if nobody writes or reads it any more, record that with --accept";
    if (deletion->topic)
        set_help(reporter, "if it only moved, keep its topic; %s", retire);
    else if (root && root->definition && deletion->newcomer)
        set_help(reporter,
                 "`%s` is new in this change; if it continues this schema, give it \"aliases\": "
                 "[\"%s\"]; %s",
                 deletion->newcomer, clip(reporter, root->name.full), retire);
    else if (root && root->definition)
        set_help(reporter, "if it was renamed, give the new type \"aliases\": [\"%s\"]; %s",
                 clip(reporter, root->name.full), retire);
    else
        set_help(reporter, "%s", retire);
}

const struct rule rule_schema_deleted = {
    .id = "schema-deleted",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A subject must not end without a recorded reason.",
    .explanation =
        "A topic's schema, or a root that has no topic, is gone or newly excluded, and nothing "
        "continues it. If another file takes its place under another name, nothing would compare "
        "the two. A file may move, and change its format, as long as it keeps its topic or its "
        "root's full name. A type that other files use may come and go. diff reports this for a "
        "root that has left a protocol or an IDL file.",
    .example = "git rm schemas/acua.event.cuenta-value.avsc",
    .remedy = "If it was renamed, give the new root the old full name as an alias. If it is "
              "retired, say why with `avrolint check --accept`.",
    .on_deletion = check,
};
