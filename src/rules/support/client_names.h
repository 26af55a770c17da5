/* How a finding names the clients that it concerns. */
#ifndef AVROLINT_RULES_SUPPORT_CLIENT_NAMES_H
#define AVROLINT_RULES_SUPPORT_CLIENT_NAMES_H

#include "clients/client.h"
#include "rules/support/reporter.h"

/* "fastavro 1.12.1 and avsc 5.7.9": the versions that the hazard was seen to hurt. */
const char *client_titles(struct reporter *reporter, client_set clients, enum hazard hazard);

/* Lists them in the latest finding, for reports that programs read. */
void set_clients(struct reporter *reporter, client_set clients);

#endif
