"""Reaching a registry: credentials, TLS, redirects, retries, and every way in which that fails."""

import base64
import itertools
import shutil
import ssl
from pathlib import Path

import pytest

from registry_server import Authority, ClosedPort, Dialect
from snapshot import path_without
from support import TOPIC, event

SUBJECT = f"{TOPIC}-value"
SECRET = 's3cr/et+"\\:@x'
USER_INFO = f"key:{SECRET}"
IN_ADDRESS = "key:s3cr%2Fet+%22%5C:@x@"
BASIC = "Basic " + base64.b64encode(USER_INFO.encode()).decode()
USER_VARIABLE = "SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO"
TOKEN_VARIABLE = "SCHEMA_REGISTRY_BEARER_TOKEN"
USER_PROPERTY = "basic.auth.user.info=" + USER_INFO.replace("\\", "\\\\")


@pytest.fixture
def registry(serve):
    return stocked(serve())


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("ca"))


def stocked(registry, count=1):
    registry.register(SUBJECT, event())
    for i in range(1, count):
        registry.register(f"{TOPIC}{i}-value", event(namespace=f"{TOPIC}{i}"))
    return registry


def lint(folder, url, *properties, env=None):
    """Each of the properties is a line of a --registry-config for that address."""
    options = []
    if properties:
        folder.write("client.properties", "\n".join([f"schema.registry.url={url}", *properties]))
        options = ["--registry-config", "client.properties"]
    return folder.run("lint", url, *options, env={"HOME": str(folder.path), **(env or {})})


def assert_fails(result, cause, remedy):
    assert result.status == 2, result
    message, _, advice = result.err.partition("help:")
    assert cause in message and remedy in advice, result
    assert "s3cr" not in result.out + result.err and BASIC[6:] not in result.out + result.err


def test_a_refused_connection_names_the_address(folder):
    with ClosedPort() as port:
        assert_fails(lint(folder, port.url), f"{port.url}/subjects", "check the address")


def test_a_wrong_path_is_not_an_empty_registry(folder, serve):
    registry = stocked(serve("apicurio"))
    assert_fails(lint(folder, registry.origin), "HTTP 404", "/apis/ccompat/v7")


@pytest.mark.parametrize(
    "status, body, cause, remedy",
    [
        (200, b"<!DOCTYPE html><title>Sign in</title>", "an HTML page", "a proxy or a login page"),
        (404, b"<html>nginx</html>", "HTTP 404 (not found), with an HTML page", "give the address"),
        (502, b"<html>Bad Gateway</html>", "HTTP 502", "try again later"),
        (403, {"message": "no"}, "HTTP 403", "give credentials"),
        (200, b"", "is not a list of subjects", "give the address"),
        (200, b'["a", ', "cut short", "give the address"),
        (200, b'["a"] ["b"]', "is not a list of subjects", "give the address"),
        (200, {"subjects": []}, "is not a list of subjects", "give the address"),
        (200, [1, 2], "is not a list of subjects", "give the address"),
        (200, ["a\0b"], "is not a list of subjects", "give the address"),
        (200, b"\x1eend\x00\xff" * 9, "is not a list of subjects", "give the address"),
        (302, b"", "HTTP 302", "give the address"),
    ],
)
def test_an_answer_that_is_not_a_registrys_fails(folder, registry, status, body, cause, remedy):
    registry.intercept = lambda handler: handler.send(status, body)
    assert_fails(lint(folder, registry.url, "max.retries=0"), cause, remedy)


@pytest.mark.parametrize("count", [1, 40])
def test_a_cut_connection_fails_even_if_the_part_is_valid(folder, serve, count):
    def cut(handler):
        if f"/{SUBJECT}/" not in handler.path:
            return False
        handler.start(200, Content_Length=1000)
        handler.wfile.write(b'{"version": 1, "schema": "\\"int\\""}')
        handler.close_connection = True
        return True

    registry = stocked(serve(), count)
    registry.intercept = cut
    assert_fails(lint(folder, registry.url), f"/{SUBJECT}/versions/latest", "connection was cut")


def test_a_server_that_hangs_up_fails(folder, registry):
    registry.intercept = lambda handler: setattr(handler, "close_connection", True) or True
    assert_fails(lint(folder, registry.url), "Empty reply", "https://")


@pytest.mark.parametrize(
    "piece, pause, cause, remedy",
    [
        (b"", 0.05, "timed out", "http.read.timeout.ms"),
        (b" ", 0.05, "timed out", "http.read.timeout.ms"),
        (b'"a",' * 65536, 0, "past the limit of 16 MiB", "check that the address"),
    ],
    ids=["stalled", "dripping", "endless"],
)
def test_a_reply_without_an_end_fails(folder, registry, piece, pause, cause, remedy):
    def go_on(handler):
        handler.start(200)
        while not registry.stopping.wait(pause):
            handler.wfile.write(piece)
            handler.wfile.flush()
        return True

    registry.intercept = go_on
    timeout = f"http.read.timeout.ms={1000 if pause else 60000}"
    assert_fails(lint(folder, registry.url, timeout), cause, remedy)


def test_a_reply_in_chunks_is_read(folder, registry):
    def in_chunks(handler):
        if not handler.path.endswith("/subjects"):
            return False
        handler.start(200, Transfer_Encoding="chunked")
        for byte in f'["{SUBJECT}"]'.encode():
            handler.wfile.write(b"1\r\n%c\r\n" % byte)
            handler.wfile.flush()
        handler.wfile.write(b"0\r\n\r\n")
        return True

    registry.intercept = in_chunks
    assert lint(folder, registry.url).status == 0
    assert f"/subjects/{SUBJECT}/versions/latest" in registry.paths


def test_a_missing_curl_is_named(folder, registry, tmp_path):
    result = lint(folder, registry.url, env={"PATH": path_without(tmp_path / "bare", "curl")})
    assert_fails(result, "cannot run curl", "install curl")


def test_connections_stay_open_and_few_requests_overlap(folder, serve):
    registry = stocked(serve(), 200)
    registry.delay = 0.02
    assert lint(folder, registry.url).status == 0
    assert len(registry.requests) == 202 and registry.connections == 2 + 8
    assert 1 < registry.most_in_flight <= 8
    assert {request.method for request in registry.requests} == {"GET"}
    assert "application/vnd.schemaregistry.v1+json" in registry.requests[0].headers["Accept"]


@pytest.mark.parametrize("status", [408, 429, 500, 503])
def test_a_busy_registry_is_asked_again_after_growing_waits(folder, registry, status):
    registry.intercept = lambda handler: (
        len(registry.requests) <= 3 and handler.send(status, Retry_After=0)
    )
    assert lint(folder, registry.url, "retries.wait.ms=50").status == 0
    times = [request.time for request in registry.requests[:4]]
    waits = [later - earlier for earlier, later in itertools.pairwise(times)]
    assert all(wait >= least for wait, least in zip(waits, [0.049, 0.099, 0.199], strict=True))


def test_retry_after_is_obeyed(folder, registry):
    registry.intercept = lambda handler: (
        len(registry.requests) == 1 and handler.send(429, retry_after=1)
    )
    assert lint(folder, registry.url).status == 0
    assert registry.requests[1].time - registry.requests[0].time >= 0.999


@pytest.mark.parametrize(
    "now, then, seconds",
    [
        ("Wed, 28 Feb 2024 23:00:00 GMT", "Fri, 01 Mar 2024 00:00:05 GMT", 90005),
        ("Thu, 31 Dec 2026 23:59:00 GMT", "Fri, 01 Jan 2027 00:01:00 GMT", 120),
    ],
)
def test_retry_after_may_be_a_date(folder, registry, now, then, seconds):
    def refuse(handler):
        handler.date_time_string = lambda: now
        return handler.send(503, Retry_After=then)

    registry.intercept = refuse
    assert_fails(lint(folder, registry.url), f"a wait of {seconds} s", "try again later")


def test_each_reply_reaches_its_own_subject_amid_retries(folder, serve):
    registry = stocked(serve(), 100)
    turns = itertools.cycle([False] * 10 + [True])
    registry.intercept = lambda handler: next(turns) and handler.send(429)
    result = lint(folder, registry.url, "retries.wait.ms=1")
    assert result.status == 0 and "100 schemas" in result.out, result


def test_a_registry_that_stays_busy_fails(folder, registry):
    registry.intercept = lambda handler: handler.send(429)
    assert_fails(lint(folder, registry.url, "retries.wait.ms=1"), "after 6 tries", "max.retries")
    assert len(registry.requests) == 6
    registry.intercept = lambda handler: handler.send(429, Retry_After=3600)
    assert_fails(lint(folder, registry.url), "a wait of 3600 s", "try again later")


@pytest.mark.parametrize(
    "properties, env, authorization",
    [
        ([], {USER_VARIABLE: USER_INFO}, BASIC),
        ([], {TOKEN_VARIABLE: "s3cret\n"}, "Bearer s3cret"),
        ([USER_PROPERTY], {TOKEN_VARIABLE: "other"}, BASIC),
        (["schema.registry." + USER_PROPERTY, "basic.auth.user.info=a:b"], {}, BASIC),
        (["# note\\", "bearer.auth.token : s3\\\r\n   cr\\u0065t  \r"], {}, "Bearer s3cret"),
        (["max.retries=1"], {USER_VARIABLE: USER_INFO}, BASIC),
        (
            [
                "basic.auth.credentials.source=SASL_INHERIT",
                "sasl.jaas.config=PlainLoginModule required username='a' password=\"b\";",
            ],
            {},
            "Basic YTpi",
        ),
    ],
)
def test_credentials_are_sent(folder, registry, properties, env, authorization):
    registry.authorization = authorization
    assert lint(folder, registry.url, *properties, env=env).status == 0
    assert registry.authorizations == {authorization}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1"])
def test_properties_are_read_in_any_encoding(folder, registry, encoding):
    lines = [f"schema.registry.url={registry.url}", r"basic.auth.user.info=año:\ud83d\ude00"]
    folder.write("client.properties", "\r\n".join(lines).encode(encoding))
    registry.authorization = "Basic " + base64.b64encode("año:😀".encode()).decode()
    assert folder.run("lint", registry.url, "--registry-config", "client.properties").status == 0


@pytest.fixture
def issuer(serve):
    server = serve()
    server.intercept = lambda handler: handler.send(200, {"access_token": "t0ken"})
    return server


def client_of(issuer):
    return [
        f"bearer.auth.issuer.endpoint.url={issuer.url}/token",
        "bearer.auth.client.id=key",
        "bearer.auth.client.secret=" + SECRET.replace("\\", "\\\\"),
    ]


def test_an_issuer_gets_the_secret_once_and_the_registry_the_token(folder, serve, issuer):
    registry = stocked(serve(), 30)
    more = ["bearer.auth.scope=read a&b", "bearer.auth.logical.cluster=lsrc-1"]
    result = lint(folder, registry.url, *client_of(issuer), *more, env={USER_VARIABLE: "a:b"})
    assert result.status == 0 and registry.authorizations == {"Bearer t0ken"}, result
    [request] = issuer.requests
    assert (request.method, request.path, issuer.authorizations) == ("POST", "/token", {BASIC})
    assert request.body == b"grant_type=client_credentials&scope=read%20a%26b"
    assert request.headers["Content-Type"] == "application/x-www-form-urlencoded"
    assert "target-sr-cluster" not in request.headers
    assert {request.method for request in registry.requests} == {"GET"}


def test_the_issuer_may_be_the_brokers(folder, registry, issuer):
    properties = [
        "bearer.auth.credentials.source=SASL_OAUTHBEARER_INHERIT",
        f"sasl.oauthbearer.token.endpoint.url={issuer.url}",
        "sasl.jaas.config=M required clientId='a' clientSecret='b' extension_identityPoolId='p';",
    ]
    assert lint(folder, registry.url, *properties).status == 0
    assert (issuer.authorizations, registry.authorizations) == ({"Basic YTpi"}, {"Bearer t0ken"})
    assert registry.requests[0].headers["Confluent-Identity-Pool-Id"] == "p"


def test_a_token_at_hand_spares_the_issuer(folder, registry, issuer):
    assert lint(folder, registry.url, *client_of(issuer), env={TOKEN_VARIABLE: "t"}).status == 0
    assert registry.authorizations == {"Bearer t"} and not issuer.requests


@pytest.mark.parametrize(
    "status, body, cause",
    [
        (401, {"error": "invalid_client", "error_description": SECRET}, "401 (invalid_client)"),
        (400, {"error": SECRET}, "HTTP 400"),
        (200, b"<html>", "gives no token"),
        (200, {"access_token": "a\r\nX-Other: 1"}, "gives no token"),
    ],
)
def test_an_issuer_that_gives_no_token_fails(folder, registry, issuer, status, body, cause):
    issuer.intercept = lambda handler: handler.send(status, body)
    assert_fails(lint(folder, registry.url, *client_of(issuer)), cause, "client.properties")
    assert len(issuer.requests) == 1 and not registry.requests


def test_the_secret_follows_no_redirect(folder, registry, issuer):
    redirect_to(issuer, registry.url)
    assert_fails(lint(folder, registry.url, *client_of(issuer)), "HTTP 307", "no redirect")
    assert not registry.requests


def test_netrc_is_read_and_curlrc_is_not(folder, registry):
    folder.write(".netrc", "machine 127.0.0.1 login a password b\n")
    folder.write(".curlrc", "request = DELETE\n")
    registry.authorization = "Basic YTpi"
    assert lint(folder, registry.url).status == 0


def test_confluent_cloud_gets_its_headers(folder, registry):
    properties = ["bearer.auth.logical.cluster=lsrc-1", "bearer.auth.identity.pool.id=pool-2"]
    assert lint(folder, registry.url, "bearer.auth.token=t", *properties).status == 0
    headers = registry.requests[0].headers
    assert headers["target-sr-cluster"] == "lsrc-1"
    assert headers["Confluent-Identity-Pool-Id"] == "pool-2"


def test_credentials_reach_no_processs_arguments(folder, registry, tmp_path):
    spy = folder.write(
        "bin/curl", f'#!/bin/sh\necho "$@" >>seen\nexec {shutil.which("curl")} "$@"\n'
    )
    spy.chmod(0o755)
    registry.authorization = BASIC
    url = registry.url.replace("//", f"//{IN_ADDRESS}")
    assert lint(folder, url, env={"PATH": str(spy.parent)}).status == 0
    assert set((folder.path / "seen").read_text().splitlines()) == {"--disable --config -"}


def test_wrong_credentials_are_named_by_their_source_and_tried_once(folder, registry):
    registry.authorization = "Basic other"
    assert_fails(lint(folder, registry.url), "HTTP 401", "--registry-config")
    result = lint(folder, registry.url, env={USER_VARIABLE: USER_INFO})
    assert_fails(result, "HTTP 401", f"rejects the credentials from {USER_VARIABLE}")
    result = lint(folder, registry.url.replace("//", f"//{IN_ADDRESS}"))
    assert_fails(result, f"{registry.url}/subjects", "from the address")
    assert len(registry.requests) == 3


def test_credentials_are_only_for_their_own_registry(folder, registry, serve):
    other = serve()
    folder.write("other.properties", f"schema.registry.url={other.url}\n{USER_PROPERTY}")
    env = {USER_VARIABLE: USER_INFO, "SCHEMA_REGISTRY_URL": other.url}
    result = folder.run("lint", registry.url, "--registry-config", "other.properties", env=env)
    assert result.status == 0 and registry.authorizations == {None} and not other.requests


def test_credentials_serve_each_address_of_a_list_and_its_contexts(folder, serve):
    registry, other = stocked(serve(Dialect("/contexts/.pre"))), serve()
    registry.authorization = BASIC
    both = f"{other.url}, {registry.origin.upper()}/"
    env = {USER_VARIABLE: USER_INFO, "SCHEMA_REGISTRY_URL": both}
    assert lint(folder, registry.url, env=env).status == 0
    assert lint(folder, registry.url, f"schema.registry.url={both}", USER_PROPERTY).status == 0


@pytest.mark.parametrize(
    "properties, env, complaint",
    [
        ([], {USER_VARIABLE: "s3cret"}, "lack a colon"),
        ([], {TOKEN_VARIABLE: "s3cret\nX-Other: 1"}, "several lines"),
        (["schema.registry.url="], {}, "does not say which registry"),
        (["schema.registry.url=key:s3cret@registry"], {}, "must start with http"),
        (["m\0a\0x\0"], {}, "UTF-16 without a byte-order mark"),
        (["max.retries=many"], {}, "max.retries must be a whole number"),
        (["bearer.auth.issuer.endpoint.url=x"], {}, "bearer.auth.client.secret"),
        (["ssl.truststore.location=store.jks"], {}, "keytool -list -rfc"),
        (["ssl.keystore.location=store.jks"], {}, "keytool -importkeystore"),
        (["ssl.ca.location=missing.pem"], {}, "missing.pem"),
    ],
)
def test_unusable_settings_fail_before_any_request(folder, registry, properties, env, complaint):
    folder.write("store.jks", b"\xfe\xed\xfe\xed\0\0\0\2")
    result = lint(folder, registry.url, *properties, env=env)
    assert result.status == 2 and complaint in result.err and "s3cr" not in result.err, result
    assert not registry.requests


def test_the_brokers_stores_are_not_the_registrys(folder, registry):
    properties = ["bootstrap.servers=unused", "ssl.truststore.location=missing.jks"]
    assert lint(folder, registry.url, *properties).status == 0


@pytest.mark.parametrize(
    "form, complaint",
    [
        ("http://{host}/s3cret@{host}", "%2F"),
        ("http://key:s3cret@{host}?a=s3cret", "a query"),
        ("http://{host},http://key:s3cret@{host}", "a list of several"),
        ("http://key:s3cret@:80/{host}", "lacks its host"),
        ("http://key:s3cret@{host}/a b", "spaces"),
        ("http://key:s3cret@{host}/subjects/a", "/versions/latest"),
        ("http://key:s3cret@{host}/subjects/a/versions/0", "/versions/latest"),
        ("http://key:s3cret@{host}/subjects/%FF/versions/1", "/versions/latest"),
    ],
)
def test_a_malformed_address_fails_without_showing_its_password(folder, registry, form, complaint):
    result = lint(folder, form.format(host=registry.url.removeprefix("http://")))
    assert result.status == 2 and complaint in result.err and "s3cr" not in result.err, result
    assert not registry.requests


def test_a_proxy_can_be_configured(folder, serve):
    proxy = stocked(serve())
    with ClosedPort() as port:
        settings = ["proxy.host=127.0.0.1", f"proxy.port={proxy.server_port}"]
        assert lint(folder, port.url, *settings).status == 0
        assert proxy.paths[0] == f"{port.url}/subjects"


def redirect_to(registry, origin):
    registry.intercept = lambda handler: handler.send(307, Location=origin + handler.path)


@pytest.mark.parametrize("source", ["netrc", "file", "token"])
def test_no_credentials_follow_a_redirect_to_another_port(folder, registry, serve, source):
    front = serve()
    redirect_to(front, registry.url)
    folder.write(".netrc", "machine 127.0.0.1 login a password b\n")
    properties = {
        "netrc": [],
        "file": [USER_PROPERTY],
        "token": ["bearer.auth.token=t", "bearer.auth.logical.cluster=c"],
    }[source]
    assert lint(folder, front.url, *properties).status == 0
    assert None not in front.authorizations and registry.authorizations == {None}
    assert not any(request.headers["target-sr-cluster"] for request in registry.requests)

    registry.authorization = BASIC
    result = lint(folder, front.url, *properties)
    assert_fails(result, f"redirects to {registry.url}:", "do not follow a redirect")


def test_credentials_follow_a_redirect_on_the_same_server(folder, serve):
    registry = stocked(serve(Dialect("/moved")))
    registry.authorization = BASIC
    registry.intercept = lambda handler: (
        not handler.path.startswith("/moved")
        and handler.send(301, Location="/moved" + handler.path)
    )
    assert lint(folder, registry.origin, USER_PROPERTY).status == 0


def test_of_many_redirects_only_those_on_the_same_server_get_credentials(folder, serve):
    front, other = stocked(serve(Dialect("/moved")), 40), stocked(serve(), 40)
    front.authorization = BASIC

    def redirect(handler):
        path = handler.path
        goes_abroad = "/versions/" in path and any(digit in path for digit in "1357")
        target = (other.url if goes_abroad else "/moved") + path
        return not path.startswith("/moved") and handler.send(307, Location=target)

    front.intercept = redirect
    result = lint(folder, front.origin, USER_PROPERTY)
    assert result.status == 0 and "40 schemas" in result.out, result
    assert front.authorizations == {BASIC} and other.authorizations == {None}


def test_redirects_must_end_and_stay_on_the_web(folder, registry):
    redirect_to(registry, "")
    assert_fails(lint(folder, registry.url), "more than 5 times", "own address")
    folder.write("subjects", [])
    redirect_to(registry, folder.path.as_uri())
    assert_fails(lint(folder, registry.url), "not http:// or https://", "own address")


def trust(authority):
    return f"schema.registry.ssl.truststore.location={authority.folder}/ca.pem"


def test_a_private_ca_must_be_named(folder, serve, authority):
    registry = stocked(serve(tls=authority.context()))
    folder.write(".curlrc", "insecure\n")
    assert_fails(lint(folder, registry.url), "certificate", "ssl.truststore.location")
    assert not registry.requests
    assert lint(folder, registry.url, trust(authority)).status == 0
    bundle = {"CURL_CA_BUNDLE": str(authority.folder / "ca.pem")}
    assert lint(folder, registry.url, env=bundle).status == 0


def test_the_certificate_must_be_for_the_host(folder, serve, authority):
    registry = stocked(serve(tls=authority.context("other")))
    unchecked = "ssl.endpoint.identification.algorithm="
    assert_fails(lint(folder, registry.url, trust(authority), unchecked), "name", "host name")


def test_the_wrong_scheme_is_suggested(folder, registry, serve, authority):
    registry.RequestHandlerClass = type(
        "Impatient", (registry.RequestHandlerClass,), {"timeout": 1}
    )
    assert_fails(lint(folder, registry.url.replace("http:", "https:")), "cannot read", "http://")
    secure = serve(tls=authority.context())
    assert_fails(lint(folder, secure.url.replace("https:", "http:")), "cannot read", "https://")


def test_a_redirect_cannot_leave_tls(folder, registry, serve, authority):
    front = serve(tls=authority.context())
    redirect_to(front, registry.url)
    assert_fails(lint(folder, front.url, trust(authority)), "not https://", "own address")
    assert not registry.requests


def key_pair(authority):
    return [
        trust(authority),
        f"ssl.certificate.location={authority.folder}/client.pem",
        f"ssl.key.location={authority.folder}/client.key",
    ]


def test_a_client_certificate_can_be_given(folder, serve, authority):
    registry = stocked(serve(tls=authority.context(clients=ssl.CERT_REQUIRED)))
    assert_fails(lint(folder, registry.url, trust(authority)), "cannot read", "client certificate")
    assert lint(folder, registry.url, *key_pair(authority)).status == 0

    store = Path(folder.path / "client:1.p12")
    pair = ["-in", "client.pem", "-inkey", "client.key"]
    authority.openssl("pkcs12", "-export", *pair, "-out", store, "-passout", "pass:s3cret")
    properties = [trust(authority), f"ssl.keystore.location={store}"]
    assert lint(folder, registry.url, *properties, "ssl.keystore.password=s3cret").status == 0
    assert_fails(lint(folder, registry.url, *properties), "PKCS12", "password")


def test_a_client_certificate_does_not_follow_a_redirect(folder, serve, authority):
    front, registry = (serve(tls=authority.context(clients=ssl.CERT_OPTIONAL)) for _ in range(2))
    redirect_to(front, stocked(registry).url)
    assert lint(folder, front.url, *key_pair(authority)).status == 0
    assert all(request.certificate for request in front.requests)
    assert not any(request.certificate for request in registry.requests)
