/* What curl is told to do. It reads this on its standard input, where no other user sees it. */
#ifndef AVROLINT_ORIGIN_REGISTRY_CURL_CONFIG_H
#define AVROLINT_ORIGIN_REGISTRY_CURL_CONFIG_H

#include "base/buffer.h"
#include "base/vector.h"
#include "origin/registry/connection.h"

/* For each address, curl writes the reply's headers, its body, and a last line: this mark, the
 * status, a space, and the target of a redirect. No JSON text can hold the mark. */
#define END_OF_REPLY "\036end of reply\036"

struct bytes curl_config(struct arena *arena, const struct connection *connection,
                         const string_list *urls);

#endif
