#include "commands/commands.h"

enum {
    IN_LINTERS = IN_DIFF | IN_LINT | IN_CHECK,
    IN_ALL = IN_LINTERS | IN_EXPLAIN | IN_DOCS | IN_MIGRATE | IN_INIT | IN_NEW | IN_BUNDLE |
             IN_READERS | IN_LSP,
};

static bool take_multitenant(struct options *options, const char *value, struct error *error)
{
    const char *flaw = tenant_pattern_flaw(value);
    options->policy.multitenant = value;
    return !flaw || FAIL(error, "--multitenant %s: %s", value, flaw);
}

static bool take_mode(struct options *options, const char *value, struct error *error)
{
    unsigned directions;
    options->policy.terms.mode = value;
    return mode_parse(value, &directions) ||
           FAIL(error, "--mode is full, backward, forward or none, not `%s`", value);
}

static bool take_against(struct options *options, const char *value, struct error *error)
{
    (void)error;
    options->check.baseline.against = value;
    options->against_count++;
    return true;
}

static bool take_clients(struct options *options, const char *value, struct error *error)
{
    struct arena *arena = options->arena;
    client_set *clients = NEW(arena, client_set);
    *clients = options->policy.terms.clients ? *options->policy.terms.clients : 0;
    options->policy.terms.clients = clients;
    string_list names = text_split(arena, text_replace(arena, value, " ", ""), ',');
    FOR_EACH (const char *name, names) {
        if (!client_set_add(clients, name, error))
            return false;
        PUSH(arena, &options->client_names, name);
    }
    return true;
}

static bool take_transitive(struct options *options, const char *value, struct error *error)
{
    int32_t days;
    options->policy.terms.transitive = value ? value : "true";
    return transitive_parse(options->policy.terms.transitive, &days) ||
           FAIL(error, "--transitive takes a number of days, as in --transitive=30d, not `%s`",
                value);
}

static bool take_rules(struct arena *arena, string_list *list, const char *value,
                       struct error *error)
{
    string_list names = text_split(arena, text_replace(arena, value, " ", ""), ',');
    FOR_EACH (const char *name, names) {
        if (!rule_name_check(name, error))
            return false;
        PUSH(arena, list, name);
    }
    return true;
}

static bool take_select(struct options *options, const char *value, struct error *error)
{
    return take_rules(options->arena, &options->policy.select, value, error);
}

static bool take_ignore(struct options *options, const char *value, struct error *error)
{
    return take_rules(options->arena, &options->policy.ignore, value, error);
}

static bool take_include(struct options *options, const char *value, struct error *error)
{
    (void)error;
    PUSH(options->arena, &options->policy.includes, value);
    return true;
}

static bool take_only(struct options *options, const char *value, struct error *error)
{
    (void)error;
    struct arena *arena = options->arena;
    string_list paths = text_split(arena, text_replace(arena, value, " ", ""), ',');
    FOR_EACH (const char *path, paths)
        PUSH(arena, &options->only, path);
    return true;
}

static bool take_with(struct options *options, const char *value, struct error *error)
{
    (void)error;
    PUSH(options->arena, &options->policy.with, value);
    return true;
}

static bool find_format(const char *name, const struct format **format, struct error *error)
{
    if (format_named(name)) {
        *format = format_named(name);
        return true;
    }
    error_set(error, "there is no format `%s`", name);
    return FAIL_HELP(
        error, "choose text, concise, json, junit, checkstyle, sarif, github, gitlab or markdown");
}

static bool take_format(struct options *options, const char *value, struct error *error)
{
    return find_format(value, &options->format, error);
}

static bool take_report(struct options *options, const char *value, struct error *error)
{
    const char *equals = strchr(value, '=');
    if (!equals || !equals[1])
        return FAIL(error, "--report takes FORMAT=FILE, as in junit=avrolint.xml, not `%s`", value);
    struct report_file report = {.path = equals + 1};
    if (!find_format(arena_copy(options->arena, value, (size_t)(equals - value)), &report.format,
                     error))
        return false;
    PUSH(options->arena, &options->reports, report);
    return true;
}

static bool take_color(struct options *options, const char *value, struct error *error)
{
    static const char *const choices[] = {"auto", "always", "never", NULL};
    options->color = value;
    return text_is_among(value, choices) ||
           FAIL(error, "--color is auto, always or never, not `%s`", value);
}

static bool take_registry_config(struct options *options, const char *value, struct error *error)
{
    (void)error;
    PUSH(options->arena, &options->registries->config_paths, value);
    return true;
}

#define AT(member) offsetof(struct options, member), NULL

const struct option option_table[] = {
    {"-o", "DIR", IN_DOCS | IN_MIGRATE, "the folder to write to", AT(output)},
    {"-o", "FILE", IN_NEW, "the file to write the schema to", AT(output)},
    {"--events", "LIST", IN_NEW, "the event types, as in ADDED,UPDATED", AT(event_types)},
    {"--hook", NULL, IN_INIT, "install git's hooks instead", AT(hook)},
    {"--type", "NAME", IN_BUNDLE, "print only this named type", AT(type_name)},
    {"--only", "LIST", IN_BUNDLE, "keep only these fields, as in id,payload.iban", 0, take_only},
    {"--against", "REV|DIR|URL", IN_CHECK | IN_MIGRATE,
     "compare with exactly this revision, folder or registry", 0, take_against},
    {"--allow-new-subjects", NULL, IN_CHECK | IN_MIGRATE,
     "take each subject that the registry lacks as new", AT(check.allows_new_subjects)},
    {"--merge-base", "REV", IN_CHECK | IN_MIGRATE, "compare with where this branch left REV",
     AT(check.baseline.merge_base)},
    {"--staged", NULL, IN_CHECK | IN_MIGRATE, "check the index instead of the work tree",
     AT(check.is_staged)},
    {"--to", "REV", IN_CHECK | IN_MIGRATE, "check this revision instead of the work tree",
     AT(check.baseline.to)},
    {"--transitive", "", IN_CHECK | IN_MIGRATE,
     "also compare with all earlier versions, or with =30d recent ones", 0, take_transitive},
    {"--with", "[NAME=]SOURCE", IN_CHECK | IN_LINT | IN_MIGRATE | IN_DOCS | IN_READERS,
     "take writers and readers from a folder, revision or registry too", 0, take_with},
    {"--accept", "REASON", IN_CHECK, "record the present errors as deliberate", AT(accept_reason)},
    {"--topic", "NAME", IN_LINTERS | IN_MIGRATE, "the topic that the schema is published to",
     AT(policy.topic)},
    {"--multitenant", "PATTERN", IN_LINTERS | IN_DOCS | IN_MIGRATE,
     "the topic is one tenant's, as in '{base}.{tenant}'", 0, take_multitenant},
    {"--mode", "MODE", IN_LINTERS | IN_DOCS | IN_MIGRATE,
     "protect full (the default), backward, forward or none", 0, take_mode},
    {"--clients", "LIST", IN_LINTERS | IN_MIGRATE,
     "what reads the schemas; java,confluent by default", 0, take_clients},
    {"--select", "LIST", IN_LINTERS, "report only these rules and groups", 0, take_select},
    {"--ignore", "LIST", IN_LINTERS, "do not report these rules and groups", 0, take_ignore},
    {"--strict", NULL, IN_LINTERS, "fail on warnings too", AT(strict)},
    {"-I", "DIR", IN_LINTERS | IN_READERS | IN_DOCS | IN_MIGRATE | IN_NEW | IN_BUNDLE,
     "look for named types here too; repeatable", 0, take_include},
    {"--fix", NULL, IN_LINTERS, "fix what can be, and report what remains", AT(fix)},
    {"--dry-run", NULL, IN_LINTERS, "with --fix: print the fixes as a diff instead", AT(dry_run)},
    {"--counterexamples", "DIR", IN_LINTERS, "write a data file that proves each break",
     AT(counterexample_folder)},
    {"--changes", NULL, IN_DIFF | IN_CHECK, "also list what changed, compatible or not",
     AT(changes)},
    {"--format", "FORMAT", IN_LINTERS,
     "text concise json junit checkstyle sarif github gitlab markdown", 0, take_format},
    {"--format", "FORMAT", IN_MIGRATE | IN_READERS, "text or json", 0, take_format},
    {"--report", "FORMAT=FILE", IN_LINTERS, "also write that format to a file; repeatable", 0,
     take_report},
    {"--config", "FILE", IN_LINTERS | IN_READERS | IN_DOCS | IN_MIGRATE | IN_NEW | IN_BUNDLE,
     "use this instead of the nearest .avrolint.json", AT(policy.config)},
    {"--registry-config", "FILE", IN_LINTERS | IN_READERS | IN_DOCS | IN_MIGRATE | IN_BUNDLE,
     "a registry client's properties; repeatable", 0, take_registry_config},
    {"--color", "WHEN", IN_ALL, "auto, always or never", 0, take_color},
    {"--quiet", NULL, IN_LINTERS | IN_DOCS, "print nothing unless there is a new error or warning",
     AT(quiet)},
    {"--verbose", NULL, IN_LINTERS, "also say what became of each schema, and why this baseline",
     AT(verbose)},
    {"--stdio", NULL, IN_LSP, "changes nothing; some editors add it", AT(stdio)},
    {"--manual", NULL, IN_EXPLAIN, "print all rules as a manual page", AT(manual)},
    {"--help", NULL, IN_ALL, "print this help", AT(help)},
    {"--version", NULL, IN_ALL, "print the version", AT(version)},
    {0},
};

void write_option_help(struct buffer *out, unsigned command)
{
    for (const struct option *option = option_table; option->name; option++)
        if (option->commands & command)
            buffer_printf(
                out, "  %-22s %s\n",
                arena_printf(out->arena, "%s %s", option->name, option->value ? option->value : ""),
                option->help);
}
