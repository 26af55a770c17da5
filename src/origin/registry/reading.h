/* What an address on the command line stands for: one version, or the latest of every subject.
 * References are read too. Results belong to the run's arena. */
#ifndef AVROLINT_ORIGIN_REGISTRY_READING_H
#define AVROLINT_ORIGIN_REGISTRY_READING_H

#include "origin/file.h"
#include "origin/registry/registries.h"

struct reading {
    struct registry *registry;
    registered_list versions; /* the Avro ones */
    registered_list skipped;  /* those in other formats */
    string_list hidden;       /* subjects that it lists, and then says that it does not have */
};

bool registry_read_address(struct registries *registries, const char *text, struct reading *reading,
                           struct error *error);

/* The file of an address that must name one version. NULL on failure. */
struct file *registry_read_operand(struct registries *registries, const char *text,
                                   struct error *error);

/* For a command that compares with, or shows, all of a registry. */
struct registry *registry_open_whole(struct registries *registries, const char *text,
                                     struct error *error);

/* The version as a file, whose path and name are its address. */
struct file *registered_file(struct arena *arena, struct registered *version);

#endif
