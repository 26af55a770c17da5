"""A stand-in for a schema registry, on loopback, that answers in the dialect of four real ones."""

import json
import socket
import ssl
import subprocess
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import pytest


@dataclass(frozen=True)
class Dialect:
    path: str = ""
    default_level: str = "BACKWARD"
    subject_limit: int | None = None
    version_limit: int | None = None
    pages: bool = False
    inherits_level: bool = True  # under ?defaultToGlobal=true
    has_associations: bool = False
    no_references: tuple = ()  # how a version without references says so


DIALECTS = {
    "confluent": Dialect(pages=True, has_associations=True),
    "apicurio": Dialect(
        "/apis/ccompat/v7", "NONE", 1000, 500, pages=True, no_references=(("references", []),)
    ),
    "karapace": Dialect(no_references=(("references", None),)),
    "redpanda": Dialect(inherits_level=False),
}


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    time: float
    certificate: dict | None
    body: bytes


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def setup(self):
        if self.server.tls:
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        super().setup()
        with self.server.lock:
            self.server.connections += 1

    def finish(self):
        super().finish()
        self.request.close()

    def log_message(self, *arguments):
        pass

    def send(self, status, body=b"", **headers):
        """Takes bytes, or a value to send as JSON."""
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.start(status, Content_Length=len(content), **headers)
        self.wfile.write(content)
        return True

    def start(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def refuse(self, code):
        return self.send(code // 100, {"error_code": code, "message": "not found"})

    def do_GET(self):
        server = self.server
        certificate = self.request.getpeercert() if server.tls else None
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        request = Request(
            self.command, self.path, self.headers, time.monotonic(), certificate, body
        )
        with server.lock:
            server.requests.append(request)
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        try:
            time.sleep(server.delay)
            if server.intercept and server.intercept(self):
                return
            if server.authorization in (None, self.headers["Authorization"]):
                self.answer()
            else:
                self.send(401, {"error_code": 401, "message": f"{self.headers['Authorization']}?"})
        finally:
            with server.lock:
                server.in_flight -= 1

    def do_POST(self):
        self.do_GET()

    def answer(self):
        url = urlsplit(self.path)
        if "ccompat" in self.server.dialect.path and url.path.endswith("/rules/COMPATIBILITY"):
            self.show_rule(unquote(url.path.split("/")[-3]))
            return
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        base = self.server.dialect.path + "/"
        parts = url.path[len(base) :].split("/") if url.path.startswith(base) else []
        match [unquote(part) for part in parts]:
            case ["subjects"]:
                self.list_subjects(query)
            case ["subjects", subject, "versions"]:
                versions = self.server.versions(subject, "deleted" in query)
                numbers = list(versions)[: self.server.dialect.version_limit]
                self.send(200, numbers) if numbers else self.refuse(40401)
            case ["subjects", subject, "versions", version]:
                self.show_version(subject, version, query)
            case ["config"]:
                self.send(200, {"compatibilityLevel": self.server.level})
            case ["config", subject]:
                inherits = self.server.dialect.inherits_level and "defaultToGlobal" in query
                level = self.server.levels.get(subject, inherits and self.server.level)
                settings = {"compatibilityLevel": level, "alias": self.server.aliases.get(subject)}
                self.send(200, settings) if level else self.refuse(40408)
            case ["associations", "resources", "-", topic] if self.server.dialect.has_associations:
                links = self.server.associations.get(topic, [])
                self.send(200, [{"associationType": t, "subject": name} for t, name in links])
            case _:
                self.send(404, {"error_code": 404, "message": "HTTP 404 Not Found"})

    def show_rule(self, subject):
        if subject in self.server.levels:
            return self.send(200, {"config": self.server.levels[subject]})
        return self.send(404, {"error_code": 404, "name": "RuleNotFoundException"})

    def list_subjects(self, query):
        dialect = self.server.dialect
        names = [name for name in self.server.subjects if self.server.versions(name)]
        if dialect.pages:
            names = names[int(query.get("offset", 0)) :][: int(query.get("limit", len(names)))]
        self.send(200, names[: dialect.subject_limit])

    def show_version(self, subject, version, query):
        """As Confluent does, it looks into the other contexts for what the default one lacks."""
        others = [name for name in self.server.subjects if name.endswith(f":{subject}")]
        for name in subject, *others:
            versions = self.server.versions(name, "deleted" in query)
            number = max(versions, default=0) if version == "latest" else int(version)
            if number in versions:
                return self.send(200, versions[number])
        return self.refuse(40402 if self.server.versions(subject) else 40401)


class Registry(ThreadingHTTPServer):
    """`intercept(handler)` may answer in the registry's place, and then returns true."""

    request_queue_size = 64

    def __init__(self, dialect="confluent", tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.dialect = DIALECTS[dialect] if isinstance(dialect, str) else dialect
        self.tls = tls
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.url = self.origin + self.dialect.path
        self.subjects, self.deleted = {}, set()
        self.aliases, self.associations = {}, {}
        self.level, self.levels = self.dialect.default_level, {}
        self.authorization = self.intercept = None
        self.delay = 0
        self.lock, self.stopping = threading.Lock(), threading.Event()
        self.requests = []
        self.connections = self.in_flight = self.most_in_flight = 0
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that hangs up, or fails the handshake, is what many tests are about."""

    def register(self, subject, schema, *references, **members):
        """Each reference is (name, subject, version). Returns the new version's address."""
        versions = self.subjects.setdefault(subject, {})
        number = len(versions) + 1
        reply = {"subject": subject, "version": number, "id": number}
        reply["schema"] = schema if isinstance(schema, str) else json.dumps(schema)
        reply.update(self.dialect.no_references, **members)
        if references:
            keys = ("name", "subject", "version")
            reply["references"] = [dict(zip(keys, each, strict=True)) for each in references]
        versions[number] = reply
        return f"{self.url}/subjects/{subject}/versions/{number}"

    def versions(self, subject, with_deleted=False):
        subject = self.aliases.get(subject, subject)
        return {
            number: reply
            for number, reply in self.subjects.get(subject, {}).items()
            if with_deleted or (subject, number) not in self.deleted
        }

    @property
    def paths(self):
        return [request.path for request in self.requests]

    @property
    def authorizations(self):
        return {request.headers["Authorization"] for request in self.requests}


class ClosedPort(socket.socket):
    """Held so that nothing else can take it, but not listening: a connection is refused."""

    def __init__(self):
        super().__init__()
        self.bind(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.getsockname()[1]}"


class Authority:
    """A private CA in `folder`, with certificates for a server on loopback and for a client."""

    def __init__(self, folder):
        self.folder = folder
        self.issue("ca")
        for name, address in ("server", "127.0.0.1"), ("other", "127.0.0.2"), ("client", None):
            names = ["-addext", f"subjectAltName=IP:{address}"] if address else []
            leaf = ["-addext", "basicConstraints=CA:FALSE"]
            self.issue(name, "-CA", "ca.pem", "-CAkey", "ca.key", *leaf, *names)

    def openssl(self, *arguments):
        subprocess.run(["openssl", *arguments], cwd=self.folder, check=True, capture_output=True)

    def issue(self, name, *options):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
        files = ["-keyout", f"{name}.key", "-out", f"{name}.pem"]
        self.openssl("req", "-x509", "-days", "2", "-subj", f"/CN={name}", *key, *files, *options)

    def context(self, name="server", clients=ssl.CERT_NONE):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / f"{name}.pem", self.folder / f"{name}.key")
        context.load_verify_locations(self.folder / "ca.pem")
        context.verify_mode = clients
        return context


@pytest.fixture
def serve():
    """Starts registries, and stops them after the test."""
    started = []

    def start(*arguments, **options):
        started.append(Registry(*arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()
