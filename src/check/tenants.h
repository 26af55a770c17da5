/* Which local schema speaks for each tenant's subject. Results belong to the registry's arena. */
#ifndef AVROLINT_CHECK_TENANTS_H
#define AVROLINT_CHECK_TENANTS_H

#include "check/claims.h"

/* Gives the claims the subjects of the tenants that have no schema of their own: as leads, or as
 * strays where several schemas could be meant. Without tenants it makes no request. */
bool tenants_add_leads(struct registry *registry, const claim_list *claims, struct error *error);

#endif
