#include "commands/commands.h"

const struct command commands[] = {
    {"check", IN_CHECK, "[PATH...]", "check the schemas that a git change touches",
     "Finds what changed in git, what to compare it with, and each schema's topic.\n"
     "The baseline is a pull request's target, or where this branch left the main one.",
     .judge = run_linter},
    {"diff", IN_DIFF, "OLD... NEW", "check NEW, and compare it with each OLD",
     "An operand is a file, a pipe, -, REV:path from git, or a version in a registry:\n"
     "URL/subjects/SUBJECT/versions/latest. It holds a schema, a schema registry's\n"
     "reply, or an .avro data file. The word diff may be left out.",
     .judge = run_linter},
    {"lint", IN_LINT, "PATH...", "check files and folders, without an old version",
     "Runs the rules that need no old version. Folders are searched for schemas.\n"
     "A registry's URL stands for the latest version of each of its subjects.",
     .judge = run_linter},
    {"migrate", IN_MIGRATE, "[OLD] FILE", "plan the safe releases for a breaking change",
     "Prints the releases that lead from OLD to FILE, each compatible with the one before.\n"
     "Without OLD, the old version comes from the baseline, as in check.",
     .judge = run_migrate},
    {"readers", IN_READERS, "[TOPIC [FIELD]]", "say which consumers read what",
     "Lists the known readers and their fields: of every topic, of one topic or full name,\n"
     "or of one field. They are the files under \"readers\", here and in each --with.",
     .run = run_readers},
    {"explain", IN_EXPLAIN, "[RULE]", "list the rules, or explain one",
     "Gives a rule's reason, an example and the remedy; or lists the rules.", .run = run_explain},
    {"docs", IN_DOCS, "-o DIR [NAME=]SOURCE...", "write the HTML catalogue",
     "A SOURCE is the folder, git revision or registry's URL of an environment. Give them\n"
     "in the order in which schemas are promoted: pre=origin/develop pro=origin/main.",
     .run = run_docs},
    {"init", IN_INIT, "", "write the configuration that fits this repository",
     "Writes .avrolint.json in the current folder, with a comment for each choice,\n"
     "or with --hook installs git's hooks in this clone. It overwrites nothing.",
     .run = run_init},
    {"new", IN_NEW, "TOPIC --events LIST", "write a new topic's schema",
     "Writes TOPIC-value.avsc, or the file that \"topics.paths\" names, with the envelope\n"
     "and a payload that can gain event types. It overwrites nothing.",
     .run = run_new},
    {"bundle", IN_BUNDLE, "FILE", "print a schema with other files' types inlined",
     "Prints plain JSON that needs no other file, as a schema registry takes it.",
     .run = run_bundle},
    {"lsp", IN_LSP, "", "check schemas in an editor, as they are typed",
     "Speaks the Language Server Protocol on standard input and output. An editor starts it;\n"
     "`man avrolint-lsp` tells how in VS Code, IntelliJ and Neovim.",
     .judge = run_lsp},
    {0},
};

const struct command *command_named(const char *name)
{
    for (const struct command *command = commands; command->name; command++)
        if (text_equal(command->name, name))
            return command;
    return NULL;
}
