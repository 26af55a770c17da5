"""What the end-to-end tests share: running the program, scratch repositories, small schemas."""

import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("AVROLINT", ROOT / "build/avrolint")).resolve()
# A sanitized build reserves more address space than any limit allows.
PLAIN_PROGRAM = os.path.abspath(os.environ.get("AVROLINT_PLAIN", ROOT / "build/avrolint"))
# "wine" or "qemu" if the program is another system's, which a script then starts.
EMULATOR = os.environ.get("AVROLINT_EMULATOR")
VERSION = re.search(r'"(\d.*)"', (ROOT / "src/base/version.h").read_text())[1]
COMMANDS = [
    "bundle",
    "check",
    "diff",
    "docs",
    "explain",
    "init",
    "lint",
    "lsp",
    "migrate",
    "new",
    "readers",
]
TOPIC = "acua.event.cuenta"
# For schemas that follow no platform's conventions.
PLAIN_RULES = {"rules": {"envelope": "off", "topic": "off"}}


def environment(**extra):
    """Free of the CI variables and git settings of whoever runs the tests."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "TMPDIR") if name in os.environ}
    return {
        **kept,
        "LC_ALL": "C.UTF-8",
        "ASAN_OPTIONS": "exitcode=70",
        "UBSAN_OPTIONS": "exitcode=70",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_AUTHOR_NAME": "test",
        "GIT_AUTHOR_EMAIL": "test@example.invalid",
        "GIT_COMMITTER_NAME": "test",
        "GIT_COMMITTER_EMAIL": "test@example.invalid",
        **extra,
    }


class Result:
    def __init__(self, done):
        self.status = done.returncode
        self.raw = done.stdout
        self.out = done.stdout.decode(errors="replace")
        self.err = done.stderr.decode(errors="replace")

    @property
    def report(self):
        return json.loads(self.out)

    @property
    def findings(self):
        return self.report["findings"]

    @property
    def rules(self):
        """The ids of the errors and warnings, sorted."""
        return sorted(f["rule"] for f in self.findings if f["severity"] != "note")

    def __repr__(self):
        return f"exit {self.status}\n{self.out[:3000]}\n{self.err[:3000]}"


def places(result):
    return [(finding["file"], finding["rule"]) for finding in result.findings]


class Folder:
    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        """Takes bytes, text, or a value to write as indented JSON."""
        if not isinstance(content, bytes | str):
            content = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def execute(self, *command, stdin=b"", env=None, cwd=".", timeout=120):
        return Result(
            subprocess.run(
                command,
                cwd=self.path / cwd,
                env=environment(**(env or {})),
                input=stdin,
                capture_output=True,
                timeout=timeout,
            )
        )

    def run(self, *arguments, **options):
        result = self.execute(PROGRAM, *arguments, **options)
        assert result.status in (0, 1, 2), result
        return result

    def json(self, *arguments, **options):
        return self.run(*arguments, "--format", "json", **options)


class Repository(Folder):
    def __init__(self, path, branch="main"):
        super().__init__(path)
        if not (self.path / ".git").exists():
            self.git("init", "-q", "-b", branch)

    def git(self, *arguments, **options):
        result = self.execute("git", *arguments, **options)
        assert result.status == 0, result
        return result.out.strip()

    def commit(self, files=None):
        for name, content in (files or {}).items():
            self.write(name, content)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change")
        return self.git("rev-parse", "HEAD")


def field(name, kind="string", **attributes):
    return {"name": name, "type": kind, **attributes}


def optional(name, kind="string"):
    return field(name, ["null", kind], default=None)


def record(name, *fields, **attributes):
    return {"type": "record", "name": name, **attributes, "fields": list(fields)}


def enum(name, *symbols, **attributes):
    return {"type": "enum", "name": name, "symbols": list(symbols), **attributes}


def event(*payload, namespace=TOPIC, name="Cuenta"):
    """An event that breaks no rule, with these fields in its payload."""
    identifiers = record(
        "Ids",
        field("eventId"),
        optional("parentId"),
        optional("correlationId"),
        optional("parentCorrelationIds", {"type": "array", "items": "string"}),
    )
    return record(
        name,
        field("id", identifiers),
        field("created"),
        field("eventType", enum("Tipo", "UNKNOWN", "ADDED", "DELETED", default="UNKNOWN")),
        field("payload", record("Datos", *payload)),
        namespace=namespace,
    )
