/* The command line, and all printing, writing and exiting. */
#ifndef AVROLINT_COMMANDS_COMMANDS_H
#define AVROLINT_COMMANDS_COMMANDS_H

#include "report/report.h"
#include "store/registry/registry.h"

/* ---- The command line. Options borrow the arguments, and otherwise belong to the arena. */

/* Sets of commands. */
enum {
    IN_DIFF = 1 << 0,
    IN_LINT = 1 << 1,
    IN_CHECK = 1 << 2,
    IN_EXPLAIN = 1 << 3,
    IN_DOCS = 1 << 4,
    IN_MIGRATE = 1 << 5,
    IN_INIT = 1 << 6,
    IN_NEW = 1 << 7,
    IN_BUNDLE = 1 << 8,
    IN_READERS = 1 << 9,
    IN_LSP = 1 << 10,
};

/* What an option decides, for a command that is offered to repeat. These share a set with those. */
enum {
    SETS_SIDES = 1 << 11,
    SETS_INDEX = 1 << 12,
    SETS_POLICY = 1 << 13,
    SETS_SELECTION = 1 << 14,
};

/* An option as the command line has it, but without any password. */
struct given {
    const char *name, *value;
    unsigned sets;
    bool is_path, is_joined; /* its value */
};

typedef VECTOR(struct given) given_list;

struct report_file {
    const struct format *format;
    const char *path;
};

struct options {
    struct arena *arena;
    const struct command *command; /* NULL if there is none */
    string_list operands;
    given_list given;
    struct policy_options policy;
    struct check_request check;
    struct registries *registries;
    const char *accept_reason, *color, *output, *counterexample_folder;
    const char *event_types, *type_name;
    string_list only, registry_configs;
    client_set clients;
    const struct format *format;
    VECTOR(struct report_file) reports;
    bool strict, quiet, verbose, changes, fix, dry_run, hook, manual, stdio, help, version;
};

/* It reads on past a mistake, so that the reports to write are known even then. */
bool options_parse(struct options *options, struct arena *arena, int count, char *const *arguments,
                   struct error *error);

/* The lines of --help that list a command's options. */
void write_option_help(struct buffer *out, unsigned command);

/* ---- The commands. */

enum status {
    STATUS_CLEAN,
    STATUS_FINDINGS,
    STATUS_FAILED,
};

struct command {
    const char *name;
    unsigned bit;
    const char *operands, *summary, *description;

    /* It has one of the two. Only a judge can end with findings. Both fill the error on failure. */
    bool (*run)(const struct options *options, struct error *error);
    enum status (*judge)(const struct options *options, struct error *error);
};

/* Ends with a command that has no name. */
extern const struct command commands[];
const struct command *command_named(const char *name);

enum status run_linter(const struct options *options, struct error *error); /* diff, lint, check */
enum status run_migrate(const struct options *options, struct error *error);
bool run_explain(const struct options *options, struct error *error);
bool run_docs(const struct options *options, struct error *error);
bool run_init(const struct options *options, struct error *error);
bool run_new(const struct options *options, struct error *error);
bool run_readers(const struct options *options, struct error *error);
bool run_bundle(const struct options *options, struct error *error);
enum status run_lsp(const struct options *options, struct error *error);

/* ---- What the commands that make a plan share. */

/* NULL on failure. */
struct workspace *open_workspace(const struct options *options, struct error *error);

/* The job of the document at that absolute path, or NULL. */
const struct job *job_at(const struct plan *plan, const char *path);

/* ---- The commands that a report offers the user to run next. Results belong to the options'
 * arena. */

/* The `check --accept` that records the findings which this `check` fails on. */
const char *accept_command(const struct options *options);

/* The commands that plan a way around the outcome's breaks: one for each of the first few files. */
string_list migrate_commands(const struct options *options, const struct plan *plan,
                             const struct outcome *outcome);

/* The options that were given and decide any of that, each after a space. */
const char *repeat_options(const struct options *options, unsigned sets);

/* The operand that the document was read from, as one word for a shell. */
const char *as_operand(struct arena *arena, const char *operand, const struct document *document);

/* ---- Standard output, standard error and report files. */

/* For plain text and JSON, which it makes safe for a CI's log. On a closed pipe it fails with an
 * empty message: the reader has had enough. */
bool print(struct buffer *text, struct error *error);

/* The same, with what a terminal would act on spelled out. Tabs and line ends stay. */
bool print_visible(struct buffer *text, struct error *error);

bool print_patch(struct buffer *patch, struct error *error);
bool print_outcome(const struct options *options, const struct outcome *outcome,
                   struct error *error);
bool write_reports(const struct options *options, const struct outcome *outcome,
                   struct error *error);

/* Fails on a report whose file is an input. Such a report is dropped from the options, so that not
 * even the failure is written there. */
bool check_report_files(struct options *options, struct error *error);

/* Writes reports that say the run did not finish, in case it never does. That also finds a report
 * that cannot be written before any file is changed. */
bool reserve_reports(const struct options *options, struct error *error);

/* For --verbose. */
void tell_accounts(const struct options *options, const struct outcome *outcome);

void tell_notices(const struct run *run);

/* On standard error, and in the reports. */
void tell_failure(const struct options *options, const struct error *error);

/* ---- A line on standard error that counts schemas or requests, if that is a terminal and the run
 * is long. */

struct progress *progress_start(struct arena *arena);
void progress_count_schemas(void *progress, size_t done, size_t total);
void progress_count_replies(void *progress, size_t done, size_t total);
void progress_stop(struct progress *progress);

/* ---- Writing what a run has made, apart from its reports. */

/* The file must not exist yet, and its folders need not. Of runs that try at once, one wins. */
bool create_file(struct arena *arena, const char *name, struct bytes content, struct error *error);

/* A file that has changed since it was read is left alone, and that is a failure. */
bool save_fixes(struct arena *arena, const struct fixes *fixes, struct error *error);

/* Adds each finding to the accepted file of its own file's policy. */
bool save_acceptances(const struct run *run, const struct plan *plan, finding_list findings,
                      const char *reason, struct error *error);

/* Also tells each counterexample the name of its file. */
bool save_counterexamples(struct arena *arena, const char *folder, const finding_list *findings,
                          struct error *error);

#endif
