#include "commands/commands.h"

#include "os/path.h"

struct parser {
    struct options *options;
    char *const *next, *const *end;
    VECTOR(const struct option *) given;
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
    if (needs_value(option) && (!value || !value[strspn(value, " ")]))
        return FAIL(error, "%s needs a value: %s %s", option->name, option->name, option->value);
    if (!option->value && value)
        return FAIL(error, "%s takes no value", option->name);
    if (option->take)
        return option->take(options, value, error);
    void *member = (char *)options + option->offset;
    if (value)
        *(const char **)member = value;
    else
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
    const struct option *option = option_table;
    while (option->name && !text_equal(option->name, name))
        option++;
    if (!option->name)
        return fail_unknown(is_long ? name : arena_copy(arena, argument, strcspn(argument, "=:")),
                            error);

    PUSH(arena, &parser->given, option);
    const char *value = argument[length] ? argument + length + is_long : NULL;
    if (needs_value(option) && !value && parser->next < parser->end)
        value = *parser->next++;
    if (value && option->value && (strstr(option->value, "DIR") || strstr(option->value, "FILE")))
        value = as_path(arena, value);
    /* A reason may be the address of a ticket. */
    if (value && !text_equal(name, "--accept") &&
        !registries_take_argument(parser->options->registries, &value, error))
        return false;
    return store(parser->options, option, value, error);
}

static bool looks_like_file(const char *word)
{
    return strpbrk(word, "./:") || text_equal(word, "-") || disk_is_regular(word);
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
    if (looks_like_file(word)) {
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

/* An option may have several rows, where it means something else to each command. */
static bool takes_option(const struct command *command, const char *name)
{
    for (const struct option *option = option_table; option->name; option++)
        if ((option->commands & command->bit) && text_equal(option->name, name))
            return true;
    return false;
}

static bool check_combination(const struct parser *parser, struct error *error)
{
    const struct options *options = parser->options;
    const struct baseline_request *baseline = &options->check.baseline;
    FOR_EACH (const struct option *option, parser->given) {
        if (!takes_option(options->command, option->name)) {
            error_set(error, "`%s` has no option %s", options->command->name, option->name);
            return FAIL_HELP(error, "`avrolint %s --help` lists its options",
                             options->command->name);
        }
    }
    const struct {
        bool applies;
        const char *message;
    } clashes[] = {
        {options->dry_run && !options->fix, "--dry-run goes with --fix"},
        {options->dry_run && options->accept_reason, "--dry-run and --accept do not go together"},
        {baseline->against && baseline->merge_base,
         "--against and --merge-base each name the baseline; give one"},
        {baseline->to && options->check.is_staged,
         "--staged and --to each name the new side; give one"},
        {baseline->to && options->fix,
         "--fix edits files, so it cannot repair the revision that --to names"},
    };
    for (size_t i = 0; i < COUNT_OF(clashes); i++)
        if (clashes[i].applies)
            return FAIL(error, "%s", clashes[i].message);
    return true;
}

bool options_parse(struct options *options, struct arena *arena, int count, char *const *arguments,
                   struct error *error)
{
    *options = (struct options){.arena = arena, .format = formats};
    options->registries = NEW(arena, struct registries);
    options->registries->arena = arena;
    struct parser parser = {.options = options, .next = arguments, .end = arguments + count};
    struct error later;
    bool is_valid = true;
    for (bool takes_options = true; parser.next < parser.end;) {
        const char *argument = *parser.next++;
        if (takes_options && text_equal(argument, "--"))
            takes_options = false;
        else if (takes_options && argument[0] == '-' && argument[1])
            is_valid &= parse_option(&parser, argument, is_valid ? error : &later);
        else if (registries_take_argument(options->registries, &argument,
                                          is_valid ? error : &later))
            PUSH(arena, &options->operands, as_path(arena, argument));
        else
            is_valid = false;
    }
    is_valid &= check_report_files(options, is_valid ? error : &later);
    options->policy.reads_all_libraries = options->fix;
    if (!is_valid || (options->operands.count > 0 && !choose_command(options, error)))
        return false;
    return !options->command || options->help || check_combination(&parser, error);
}
