#include "store/registry/requests.h"

#include <stdlib.h>

static const char SUBJECTS[] = "/subjects/";
static const char VERSIONS[] = "/versions/";

bool is_address(const char *text)
{
    return text &&
           (text_starts_caseless(text, "http://") || text_starts_caseless(text, "https://"));
}

static const char *after_scheme(const char *text)
{
    return strstr(text, "://") + strlen("://");
}

/* Where the host and port end. */
static const char *start_of_path(const char *text)
{
    const char *authority = after_scheme(text);
    return authority + strcspn(authority, "/?#");
}

static const char *start_of_host(const char *text)
{
    const char *authority = after_scheme(text);
    const char *host = start_of_path(text);
    while (host > authority && host[-1] != '@')
        host--;
    return host;
}

const char *address_server(struct arena *arena, const char *text)
{
    const char *host = start_of_host(text);
    const char *server = arena_printf(arena, "%.*s%.*s", (int)(after_scheme(text) - text), text,
                                      (int)(start_of_path(text) - host), host);
    server = text_in_lower_case(arena, server);
    const char *default_port = text_starts_with(server, "https:") ? ":443" : ":80";
    const char *without_port = text_without_suffix(arena, server, default_port);
    return without_port ? without_port : server;
}

const char *address_without_user_info(struct arena *arena, const char *text)
{
    return arena_printf(arena, "%.*s%s", (int)(after_scheme(text) - text), text,
                        start_of_host(text));
}

const char *address_encode(struct arena *arena, const char *text)
{
    /* "." and ".." would be taken for steps through folders. */
    return percent_encode(arena, text, text[strspn(text, ".")] ? "-._~" : "");
}

const char *address_of_version(struct arena *arena, const char *base, const char *subject,
                               int32_t version)
{
    return arena_printf(arena, "%s%s%s%s%s", base, SUBJECTS, address_encode(arena, subject),
                        VERSIONS,
                        version == LATEST_VERSION ? "latest" : arena_printf(arena, "%d", version));
}

/* Takes what follows "/versions/". A final "/schema" asks a registry for the bare schema; the
 * whole version is read instead, since only that has the references. */
static bool parse_version(const char *text, int32_t *version)
{
    size_t length = strcspn(text, "/");
    if (!text_is_among(text + length, (const char *[]){"", "/", "/schema", NULL}))
        return false;
    if (bytes_equal((struct bytes){text, length}, bytes_of("latest"))) {
        *version = LATEST_VERSION;
        return true;
    }
    char *end;
    long long number = strtoll(text, &end, 10);
    *version = (int32_t)number;
    return end == text + length &&
           (number == LATEST_VERSION || (number > 0 && number <= INT32_MAX));
}

/* Takes what follows "/subjects/". */
static bool parse_subject(struct arena *arena, const char *text, struct address *address,
                          struct error *error)
{
    const char *versions = NULL;
    for (const char *at = text; (at = strstr(at, VERSIONS)); at++)
        versions = at;
    if (versions && versions > text &&
        parse_version(versions + strlen(VERSIONS), &address->version)) {
        address->subject = percent_decode(arena, text, versions);
        if (utf8_repair(arena, address->subject) == address->subject)
            return true;
    }
    error_set(error, "%s names neither a registry nor a version of a subject", address->text);
    return FAIL_HELP(error, "write %s, or %s/subjects/SUBJECT/versions/latest", address->base,
                     address->base);
}

/* Rejects what would be sent to another host than the user meant, or would show a secret. */
static bool check_base(struct arena *arena, const char *text, const char *end, struct error *error)
{
    const char *path = start_of_path(text);
    if (strstr(arena_copy(arena, text, (size_t)(end - text)), ",http")) {
        error_set(error, "a registry's address is a list of several");
        return FAIL_HELP(error, "give one of them");
    }
    if (memchr(path, '@', (size_t)(end - path))) {
        error_set(error,
                  "a registry's address has `@` after `/`, `?` or `#`, so its host is unclear");
        return FAIL_HELP(error,
                         "in a password, write those as %%2F, %%3F and %%23, or give it in "
                         "SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO; in a path, write `@` as %%40");
    }
    if (strpbrk(path, "?#")) {
        error_set(error, "a registry's address cannot have a query or a fragment");
        return FAIL_HELP(error,
                         "remove it; in a subject's name, write `?` as %%3F and `#` as %%23");
    }
    for (const char *at = start_of_host(text); at < end; at++)
        if ((unsigned char)*at <= ' ')
            return FAIL(error, "a registry's address cannot hold spaces or control characters");
    return (start_of_host(text) < path && *start_of_host(text) != ':') ||
           FAIL(error, "a registry's address lacks its host");
}

const char *address_context(struct arena *arena, const char *base)
{
    static const char contexts[] = "/contexts/";
    const char *name = strstr(start_of_path(base), contexts);
    name = name ? percent_decode(arena, name + strlen(contexts), base + strlen(base)) : "";
    name += strspn(name, ":.");
    return *name ? arena_printf(arena, ":.%.*s:", (int)strcspn(name, ":/"), name) : "";
}

bool address_parse(struct arena *arena, const char *text, struct address *address,
                   struct error *error)
{
    const char *authority = after_scheme(text);
    const char *host = start_of_host(text);
    const char *path = start_of_path(text);
    const char *subjects = strstr(path, SUBJECTS);
    const char *end = subjects ? subjects : path + strlen(path);
    if (!check_base(arena, text, end, error))
        return false;
    while (end > path && end[-1] == '/')
        end--;

    *address = (struct address){
        .user_info = host > authority ? percent_decode(arena, authority, host - 1) : NULL,
        .text = address_without_user_info(arena, text),
        .base = arena_printf(arena, "%s%.*s", address_server(arena, text), (int)(end - path), path),
        .version = LATEST_VERSION,
    };
    return !subjects || parse_subject(arena, subjects + strlen(SUBJECTS), address, error);
}
