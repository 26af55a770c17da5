/* The command line: every option with its help and its effect, and how arguments are read. */
#include "commands/commands.h"

#include "os/path.h"

enum {
    IN_LINTERS = IN_DIFF | IN_LINT | IN_CHECK,
    IN_LOADERS = IN_LINTERS | IN_READERS | IN_DOCS | IN_MIGRATE, /* of whole folders of schemas */
    IN_ALL = IN_LOADERS | IN_EXPLAIN | IN_INIT | IN_NEW | IN_BUNDLE | IN_LSP,
};

/* An option may have several rows, where it means something else to each command. */
struct option {
    const char *name;
    const char *value; /* its name in the help, or "" if it is optional and must be joined on; NULL
                          for a flag */
    unsigned commands; /* and what it sets */
    const char *help;
    enum {
        STORE_NOTHING,
        STORE_MEMBER, /* the flag or the value, at `offset` in struct options */
        STORE_ITEM,   /* the value, or each part of a LIST, in the list that is there */
    } storage;
    unsigned offset;

    /* Either may be NULL. They see each value or part. */
    bool (*check)(const char *value, struct error *error);
    bool (*take)(struct options *options, const char *value, struct error *error);
};

static bool check_multitenant(const char *value, struct error *error)
{
    const char *flaw = tenant_pattern_flaw(value);
    return !flaw || FAIL(error, "--multitenant %s: %s", value, flaw);
}

static bool check_mode(const char *value, struct error *error)
{
    unsigned directions;
    return mode_parse(value, &directions) ||
           FAIL(error, "--mode is full, backward, forward or none, not `%s`", value);
}

static bool take_client(struct options *options, const char *name, struct error *error)
{
    options->policy.terms.clients = &options->clients;
    return client_set_add(&options->clients, name, error);
}

static bool take_transitive(struct options *options, const char *value, struct error *error)
{
    int32_t days;
    options->policy.terms.transitive = value ? value : "true";
    return transitive_parse(options->policy.terms.transitive, &days) ||
           FAIL(error, "--transitive takes a number of days, as in --transitive=30d, not `%s`",
                value);
}

static bool check_format(const char *name, struct error *error)
{
    if (format_named(name))
        return true;
    error_set(error, "there is no format `%s`", name);
    return FAIL_HELP(
        error, "choose text, concise, json, junit, checkstyle, sarif, github, gitlab or markdown");
}

static bool take_format(struct options *options, const char *value, struct error *error)
{
    options->format = format_named(value);
    return check_format(value, error);
}

static bool take_report(struct options *options, const char *value, struct error *error)
{
    const char *equals = strchr(value, '=');
    if (!equals || !equals[1])
        return FAIL(error, "--report takes FORMAT=FILE, as in junit=avrolint.xml, not `%s`", value);
    const char *name = arena_copy(options->arena, value, (size_t)(equals - value));
    if (!check_format(name, error))
        return false;
    PUSH(options->arena, &options->reports, (struct report_file){format_named(name), equals + 1});
    return true;
}

static bool check_color(const char *value, struct error *error)
{
    static const char *const choices[] = {"auto", "always", "never", NULL};
    return text_is_among(value, choices) ||
           FAIL(error, "--color is auto, always or never, not `%s`", value);
}

#define AT(member) .storage = STORE_MEMBER, .offset = offsetof(struct options, member)
#define ADD_TO(list) .storage = STORE_ITEM, .offset = offsetof(struct options, list)

static const struct option option_table[] = {
    {"-o", "DIR", IN_DOCS | IN_MIGRATE, "the folder to write to", AT(output)},
    {"-o", "FILE", IN_NEW, "the file to write the schema to", AT(output)},
    {"--events", "LIST", IN_NEW, "the event types, as in ADDED,UPDATED", AT(event_types)},
    {"--hook", NULL, IN_INIT, "install git's hooks instead", AT(hook)},
    {"--type", "NAME", IN_BUNDLE, "print only this named type", AT(type_name)},
    {"--only", "LIST", IN_BUNDLE, "keep only these fields, as in id,payload.iban", ADD_TO(only)},
    {"--against", "REV|DIR|URL", IN_CHECK | IN_MIGRATE | SETS_SIDES,
     "compare with exactly this revision, folder or registry", AT(check.baseline.against)},
    {"--allow-new-subjects", NULL, IN_CHECK | IN_MIGRATE | SETS_SIDES,
     "take each subject that the registry lacks as new", AT(check.allows_new_subjects)},
    {"--merge-base", "REV", IN_CHECK | IN_MIGRATE | SETS_SIDES,
     "compare with where this branch left REV", AT(check.baseline.merge_base)},
    {"--staged", NULL, IN_CHECK | IN_MIGRATE | SETS_INDEX,
     "check the index instead of the work tree", AT(check.is_staged)},
    {"--to", "REV", IN_CHECK | IN_MIGRATE | SETS_SIDES,
     "check this revision instead of the work tree", AT(check.baseline.to)},
    {"--transitive", "", IN_CHECK | IN_MIGRATE | SETS_POLICY,
     "also compare with all earlier versions, or with =30d recent ones", .take = take_transitive},
    {"--with", "[NAME=]SOURCE",
     IN_CHECK | IN_LINT | IN_MIGRATE | IN_DOCS | IN_READERS | SETS_POLICY,
     "take writers and readers from a folder, revision or registry too", ADD_TO(policy.with)},
    {"--accept", "REASON", IN_CHECK, "record the present errors as deliberate", AT(accept_reason)},
    {"--topic", "NAME", IN_LINTERS | IN_MIGRATE | SETS_POLICY,
     "the topic that the schema is published to", AT(policy.topic)},
    {"--multitenant", "PATTERN", IN_LINTERS | IN_DOCS | IN_MIGRATE | SETS_POLICY,
     "the topic is one tenant's, as in '{base}.{tenant}'", AT(policy.multitenant),
     .check = check_multitenant},
    {"--mode", "MODE", IN_LINTERS | IN_DOCS | IN_MIGRATE | SETS_POLICY,
     "protect full (the default), backward, forward or none", AT(policy.terms.mode),
     .check = check_mode},
    {"--clients", "LIST", IN_LINTERS | IN_MIGRATE | SETS_POLICY,
     "what reads the schemas; java,confluent by default", .take = take_client},
    {"--select", "LIST", IN_LINTERS | SETS_SELECTION, "report only these rules and groups",
     ADD_TO(policy.select), .check = rule_name_check},
    {"--ignore", "LIST", IN_LINTERS | SETS_SELECTION, "do not report these rules and groups",
     ADD_TO(policy.ignore), .check = rule_name_check},
    {"--strict", NULL, IN_LINTERS | SETS_SELECTION, "fail on warnings too", AT(strict)},
    {"-I", "DIR", IN_LOADERS | IN_NEW | IN_BUNDLE | SETS_POLICY,
     "look for named types here too; repeatable", ADD_TO(policy.includes)},
    {"--fix", NULL, IN_LINTERS, "fix what can be, and report what remains", AT(fix)},
    {"--dry-run", NULL, IN_LINTERS, "with --fix: print the fixes as a diff instead", AT(dry_run)},
    {"--counterexamples", "DIR", IN_LINTERS, "write a data file that proves each break",
     AT(counterexample_folder)},
    {"--changes", NULL, IN_DIFF | IN_CHECK, "also list what changed, compatible or not",
     AT(changes)},
    {"--format", "FORMAT", IN_LINTERS,
     "text concise json junit checkstyle sarif github gitlab markdown", .take = take_format},
    {"--format", "FORMAT", IN_MIGRATE | IN_READERS, "text or json", .take = take_format},
    {"--report", "FORMAT=FILE", IN_LINTERS, "also write that format to a file; repeatable",
     .take = take_report},
    {"--config", "FILE", IN_LOADERS | IN_NEW | IN_BUNDLE | SETS_POLICY,
     "use this instead of the nearest .avrolint.json", AT(policy.config)},
    {"--registry-config", "FILE", IN_LOADERS | IN_BUNDLE | SETS_POLICY,
     "a registry client's properties; repeatable", ADD_TO(registry_configs)},
    {"--color", "WHEN", IN_ALL, "auto, always or never", AT(color), .check = check_color},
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
    for (const struct option *option = option_table; option->name; option++) {
        const char *value = option->value ? option->value : "";
        if (option->commands & command)
            buffer_printf(out, "  %-22s %s\n",
                          arena_printf(out->arena, "%s %s", option->name, value), option->help);
    }
}

/* The row for one of those commands, or NULL. */
static const struct option *option_named(const char *name, unsigned among)
{
    for (const struct option *option = option_table; option->name; option++)
        if ((option->commands & among) && text_equal(option->name, name))
            return option;
    return NULL;
}

/* ---- Reading the arguments. */

struct parser {
    struct options *options;
    char *const *next, *const *end;
    bool are_operands; /* all the rest, after "--" */
};

static bool fail_unknown(const char *name, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    for (const struct option *option = option_table; option->name; option++)
        suggestion_offer(&suggestion, option->name);
    error_set(error, "there is no option `%s`", name);
    return suggestion.best ? FAIL_HELP(error, "did you mean `%s`?", suggestion.best)
                           : FAIL_HELP(error, "`avrolint COMMAND --help` lists the options");
}

static bool store(struct options *options, const struct option *option, const char *value,
                  struct error *error)
{
    struct arena *arena = options->arena;
    void *member = (char *)options + option->offset;
    string_list parts = {&value, 1, 1};
    if (text_equal(option->value, "LIST") && option->storage != STORE_MEMBER)
        parts = text_split(arena, text_replace(arena, value, " ", ""), ',');
    FOR_EACH (const char *part, parts) {
        if ((option->check && !option->check(part, error)) ||
            (option->take && !option->take(options, part, error)))
            return false;
        if (option->storage == STORE_ITEM)
            PUSH(arena, (string_list *)member, part);
    }
    if (option->storage == STORE_MEMBER && value)
        *(const char **)member = value;
    else if (option->storage == STORE_MEMBER)
        *(bool *)member = true;
    return true;
}

/* A password in an address may hold a backslash. */
static const char *as_path(struct arena *arena, const char *argument)
{
    return strstr(argument, "://") ? argument : path_from_user(arena, argument);
}

/* A value is the next argument, or is joined on: "--name=value", "-Ivalue". */
static bool parse_option(struct parser *parser, const char *argument, struct error *error)
{
    struct arena *arena = parser->options->arena;
    argument = text_equal(argument, "-h")   ? "--help"
               : text_equal(argument, "-q") ? "--quiet"
                                            : argument;
    bool is_long = argument[1] == '-';
    size_t length = is_long ? strcspn(argument, "=") : 2;
    const char *name = arena_copy(arena, argument, length);
    const struct option *option = option_named(name, IN_ALL);
    if (!option)
        return fail_unknown(is_long ? name : arena_copy(arena, argument, strcspn(argument, "=:")),
                            error);

    bool needs_value = option->value && *option->value;
    const char *value = argument[length] ? argument + length + is_long : NULL;
    if (needs_value && !value && parser->next < parser->end)
        value = *parser->next++;
    bool is_path = needs_value && (strstr(option->value, "DIR") || strstr(option->value, "FILE"));
    if (value && is_path)
        value = as_path(arena, value);
    /* A reason may be the address of a ticket. */
    if (value && !text_equal(name, "--accept") &&
        !registries_take_argument(parser->options->registries, &value, error))
        return false;
    if (needs_value && (!value || !value[strspn(value, " ")]))
        return FAIL(error, "%s needs a value: %s %s", name, name, option->value);
    if (!option->value && value)
        return FAIL(error, "%s takes no value", name);
    PUSH(arena, &parser->options->given,
         (struct given){name, value, option->commands, is_path, !needs_value});
    return store(parser->options, option, value, error);
}

static bool parse_argument(struct parser *parser, const char *argument, struct error *error)
{
    struct options *options = parser->options;
    if (!parser->are_operands && argument[0] == '-' && argument[1]) {
        parser->are_operands = text_equal(argument, "--");
        return parser->are_operands || parse_option(parser, argument, error);
    }
    if (!registries_take_argument(options->registries, &argument, error))
        return false;
    PUSH(options->arena, &options->operands, as_path(options->arena, argument));
    return true;
}

static bool choose_command(struct options *options, struct error *error)
{
    string_list *operands = &options->operands;
    const char *word = operands->items[0];
    options->command = command_named(word);
    options->help |= text_equal(word, "help");
    if (options->command || text_equal(word, "help")) {
        *operands = (string_list){.items = operands->items + 1, .count = operands->count - 1};
        return options->command || operands->count == 0 || choose_command(options, error);
    }
    if (strpbrk(word, "./:") || text_equal(word, "-") || disk_is_regular(word)) {
        options->command = command_named("diff");
        return true;
    }
    struct suggestion suggestion = {.word = word};
    for (const struct command *command = commands; command->name; command++)
        suggestion_offer(&suggestion, command->name);
    error_set(error, "there is no command `%s`", word);
    return suggestion.best ? FAIL_HELP(error, "did you mean `%s`?", suggestion.best)
                           : FAIL_HELP(error, "`avrolint --help` lists the commands");
}

/* Fails on what is wrong with the options only when they are taken together. */
static bool check_together(const struct options *options, struct error *error)
{
    const struct baseline_request *baseline = &options->check.baseline;
    const struct format *format = options->format;
    if (options->dry_run && !options->fix)
        return FAIL(error, "--dry-run goes with --fix");
    if (options->dry_run && options->accept_reason)
        return FAIL(error, "--dry-run and --accept do not go together");
    if (baseline->against && baseline->merge_base)
        return FAIL(error, "--against and --merge-base each name the baseline; give one");
    if (baseline->to && options->check.is_staged)
        return FAIL(error, "--staged and --to each name the new side; give one");
    if (baseline->to && options->fix)
        return FAIL(error, "--fix edits files, so it cannot repair the revision that --to names");
    if (!(options->command->bit & IN_LINTERS) && format->write != write_text &&
        format->write != write_json)
        return FAIL(error, "%s writes text or json, not %s", options->command->name, format->name);
    return true;
}

bool options_parse(struct options *options, struct arena *arena, int count, char *const *arguments,
                   struct error *error)
{
    *options = (struct options){
        .arena = arena, .format = formats, .registries = NEW(arena, struct registries)};
    options->registries->arena = arena;
    struct parser parser = {.options = options, .next = arguments, .end = arguments + count};
    struct error later;
    bool is_valid = true;
    while (parser.next < parser.end)
        is_valid &= parse_argument(&parser, *parser.next++, is_valid ? error : &later);
    is_valid &= check_report_files(options, is_valid ? error : &later);
    options->registries->config_paths = options->registry_configs;
    options->policy.reads_all_libraries = options->check.is_for_fix = options->fix;
    if (!is_valid || (options->operands.count > 0 && !choose_command(options, error)))
        return false;

    options->check.paths = options->operands;
    const struct command *command = options->command;
    if (!command || options->help)
        return true;
    FOR_EACH (struct given given, options->given) {
        if (!option_named(given.name, command->bit)) {
            error_set(error, "`%s` has no option %s", command->name, given.name);
            return FAIL_HELP(error, "`avrolint %s --help` lists its options", command->name);
        }
    }
    return check_together(options, error);
}
