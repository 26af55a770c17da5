/* Asking a registry, and making sense of its JSON. For the files of this folder. */
#ifndef AVROLINT_ORIGIN_REGISTRY_ANSWER_H
#define AVROLINT_ORIGIN_REGISTRY_ANSWER_H

#include "origin/registry/registry.h"

bool registry_get(struct registry *registry, const http_request_list *requests,
                  struct error *error);
bool registry_get_one(struct registry *registry, const char *url, struct http_request **request,
                      struct error *error);

/* Whether the registry itself says that it has no such subject or version. Any other 404 comes of
 * a wrong address. */
bool answer_is_absent(const struct http_request *request);

/* The JSON of a reply with the status 200, if it is of this kind. `expected` names it for the
 * error, as in "a list of subjects". */
const struct node *answer_json(const struct registry *registry, const struct http_request *request,
                               enum node_kind kind, const char *expected, struct error *error);

/* A string that is neither empty nor holds a NUL, or NULL. */
const char *answer_name(const struct node *node);

#endif
