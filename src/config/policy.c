#include "config/config.h"

static void apply(struct arena *arena, struct policy *policy, const struct terms *terms)
{
    if (terms->mode)
        mode_parse(terms->mode, &policy->mode);
    if (terms->transitive)
        transitive_parse(terms->transitive, &policy->transitive_days);
    if (terms->clients)
        policy->clients = *terms->clients;
    if (terms->rules)
        PUSH(arena, &policy->rules, terms->rules);
}

void policy_resolve(struct arena *arena, struct policy *policy, override_list overrides)
{
    *policy = (struct policy){.config = policy->config,
                              .options = policy->options,
                              .envelope = policy->envelope,
                              .include_paths = policy->include_paths,
                              .mode = BREAKS_BOTH,
                              .clients = DEFAULT_CLIENTS,
                              .accepted = policy->accepted,
                              .root = policy->root};
    apply(arena, policy, &policy->config->terms);
    for (size_t i = 0; i < overrides.count; i++)
        apply(arena, policy, &overrides.items[i]->terms);
    apply(arena, policy, &policy->options->terms);
}

/* Within one object, a rule's own member outranks its group's, wherever each stands. */
const struct node *policy_severity(const struct policy *policy, const char *rule, const char *group)
{
    const struct node *member = NULL;
    for (size_t i = policy->rules.count; !member && i-- > 0;) {
        member = node_get(policy->rules.items[i], rule);
        if (!member)
            member = node_get(policy->rules.items[i], group);
    }
    return member;
}
