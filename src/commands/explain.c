#include "commands/commands.h"

bool run_explain(const struct options *options, struct error *error)
{
    const char *name = options->operands.count > 0 ? options->operands.items[0] : NULL;
    if (options->operands.count > 1)
        return FAIL(error, "explain takes one rule or group");
    if (name && !rule_name_check(name, error))
        return false;

    struct buffer out = {.arena = options->arena};
    if (options->manual)
        write_rule_manual(&out);
    else if (rule_named(name))
        write_rule(&out, rule_named(name));
    else
        write_rule_list(&out, name);
    return print(&out, error);
}
