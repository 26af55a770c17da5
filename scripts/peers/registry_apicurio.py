"""Runs avrolint against a real Apicurio Registry, which it starts on loopback.

The old schema of each pair is registered, with its nested types as references to subjects of their
own. Then these must hold:

- `check` finds the same errors against the registry as against the old files;
- Apicurio accepts each change that `check` passes, under its global FULL rule;
- `lint` sees every subject, though Apicurio cuts its list at 1,000;
- Apicurio registers each step of the plan that `migrate` makes for a change that it refuses;
- named and disabled versions, and a subject's own rule, give the right verdict.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from bench import write_pairs

BASE = "/apis/ccompat/v6"
ARTIFACTS = "/apis/registry/v2/groups/default/artifacts"
NAMED = ("record", "enum", "fixed")


@dataclass
class Apicurio:
    port: int
    subjects: set[str] = field(default_factory=set)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{BASE}"

    def send(self, method: str, path: str, body: object) -> tuple[int, Any]:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Content-Type": "application/vnd.schemaregistry.v1+json"}
        connection.request(method, BASE + path, json.dumps(body), headers)
        reply = connection.getresponse()
        answer = reply.status, json.load(reply)
        connection.close()
        return answer

    def manage(self, method: str, path: str, body: object, **headers: str) -> None:
        """Uses Apicurio's own interface, whose headers start with X-Registry."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        named = {f"X-Registry-{name}": value for name, value in headers.items()}
        named["Content-Type"] = "application/json"
        connection.request(method, ARTIFACTS + path, json.dumps(body), named)
        reply = connection.getresponse()
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {reply.read()!r}")
        connection.close()

    def register(self, subject: str, schema: str, references: object = ()) -> int:
        body = {"schema": schema, "references": references}
        status, _ = self.send("POST", f"/subjects/{subject}/versions", body)
        if status == 200:
            self.subjects.add(subject)
        return status


@contextmanager
def running(jar: Path, log: Path) -> Iterator[Apicurio]:
    command = ["java", "-Dquarkus.http.host=127.0.0.1", "-Dquarkus.http.port=0", "-jar", str(jar)]
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as server:
        try:
            deadline = time.monotonic() + 120
            while not (ready := re.search(r"Listening on: \S+:(\d+)", log.read_text())):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"Apicurio did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield Apicurio(int(ready[1]))
        finally:
            server.terminate()


def take_out_types(schema: Any, namespace: str, taken: dict[str, Any]) -> Any:
    """Replaces each enum and fixed, which need no other type, by its name."""
    if isinstance(schema, list):
        return [take_out_types(branch, namespace, taken) for branch in schema]
    if not isinstance(schema, dict):
        return schema
    if schema["type"] in NAMED and "name" in schema:
        written, _, name = schema["name"].rpartition(".")
        namespace = written or schema.get("namespace", namespace)
        if schema["type"] != "record" and namespace:
            taken[f"{namespace}.{name}"] = {**schema, "namespace": namespace}
            return f"{namespace}.{name}"
    inner = {key: schema[key] for key in ("items", "values") if key in schema}
    result = {**schema, **{key: take_out_types(v, namespace, taken) for key, v in inner.items()}}
    if "fields" in schema:
        result["fields"] = [
            {**each, "type": take_out_types(each["type"], namespace, taken)}
            for each in schema["fields"]
        ]
    return result


@dataclass
class Trial:
    program: Path
    folder: Path
    registry: Apicurio
    tally: Counter[str] = field(default_factory=lambda: Counter(failures=0))

    def expect(self, holds: bool, complaint: str) -> None:
        if not holds:
            self.tally["failures"] += 1
            print(complaint)

    def run(self, *arguments: str) -> Any:
        command = [str(self.program), *arguments, "--format", "json"]
        done = subprocess.run(command, cwd=self.folder / "new", stdout=subprocess.PIPE, check=False)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"{command} ended with {done.returncode}")
        return json.loads(done.stdout)

    def text(self, side: str, topic: str) -> str:
        return (self.folder / side / f"{topic}-value.avsc").read_text()

    def register_with_references(self, topic: str) -> None:
        taken: dict[str, Any] = {}
        whole = self.text("old", topic)
        try:
            rest = take_out_types(json.loads(whole), "", taken)
        except json.JSONDecodeError:  # Avro Java allows comments
            rest = None
        if not taken or not isinstance(rest, dict):
            self.registry.register(f"{topic}-value", whole)
            return
        # Apicurio 2.3 stores equal texts once, with the references of the first.
        rest["subject"] = topic
        references = [{"name": name, "subject": f"{topic}.{name}", "version": 1} for name in taken]
        for name, definition in taken.items():
            self.registry.register(f"{topic}.{name}", json.dumps(definition))
        if self.registry.register(f"{topic}-value", json.dumps(rest), references) == 200:
            self.tally["subjects with references"] += 1

    def errors(self, *arguments: str) -> dict[str, list[str]]:
        by_topic = defaultdict(list)
        for finding in self.run("check", "--select", "evolution,runtime", *arguments)["findings"]:
            if finding["severity"] == "error":
                by_topic[finding["file"].removesuffix("-value.avsc")].append(finding["rule"])
        return by_topic

    def try_change(self, topic: str, passes: bool) -> None:
        # Apicurio 2.3 cannot apply its rule to a version with references, so this subject has none.
        subject = f"{topic}-whole"
        if self.registry.register(subject, self.text("old", topic)) != 200:
            return
        status = self.registry.register(subject, self.text("new", topic))
        verdict = {200: "accepts", 409: "refuses"}.get(status, "cannot judge")
        self.tally[f"avrolint {'passes' if passes else 'fails'} and Apicurio {verdict}"] += 1
        self.expect(not passes or status != 409, f"{topic}: only Apicurio refuses the change")
        if status == 409:
            self.try_plan(topic, subject)

    def try_plan(self, topic: str, subject: str) -> None:
        old = f"{self.registry.url}/subjects/{subject}/versions/latest"
        plan = self.run("migrate", old, f"{topic}-value.avsc", "-o", f"../steps/{topic}")
        self.tally["plans" if plan["steps"] else "changes without a plan"] += 1
        for number, step in enumerate(plan["steps"], 1):
            [file] = step["files"]
            schema = (self.folder / "new" / file["file"]).read_text()
            status = self.registry.register(subject, schema)
            # A branch of a top-level union has no compatible step: consumers or producers go first.
            if status == 409 and " first" in (step.get("accept") or ""):
                self.tally["deliberate breaks that Apicurio refuses"] += 1
                return
            # Apicurio's checker crashes on a few schemas, which is no verdict.
            self.tally["steps that Apicurio cannot judge" if status == 500 else "steps"] += 1
            self.expect(status in (200, 500), f"{topic}: step {number} gets HTTP {status}")
            if status != 200:
                return

    def try_quirks(self) -> None:
        """Under a global FULL rule, which Apicurio does not report for its subjects."""

        def holding(*kinds: str) -> dict[str, Any]:
            fields = [{"name": "x", "type": ["null", kind], "default": None} for kind in kinds]
            return {"type": "record", "name": "Quirk", "fields": fields}

        def expect_break(case: str, breaks: bool, *options: str) -> None:
            found = self.errors("--against", self.registry.url, "--mode", "none", *options, path)
            self.expect(bool(found) == breaks, f"{case}: found {dict(found)}")
            self.tally["quirks"] += 1

        manage, subject, path = self.registry.manage, "/quirk-value", "quirk-value.avsc"
        (self.folder / "new" / path).write_text(json.dumps(holding("long")))
        manage("POST", "", holding("string"), ArtifactId=subject[1:], Version="10")
        manage("POST", f"{subject}/versions", holding(), Version="20")
        expect_break("the latest of named versions", False)
        expect_break("all named versions", True, "--transitive")
        manage("PUT", f"{subject}/versions/20/state", {"state": "DISABLED"})
        expect_break("the latest version is disabled", True)
        manage("POST", f"{subject}/rules", {"type": "COMPATIBILITY", "config": "NONE"})
        expect_break("the subject's own rule is NONE", False)

    def run_all(self, count: int) -> None:
        topics = [f"t{number}" for number in range(count)]
        # This is no subject, and yet it takes one of the 1,000 places in the list.
        self.registry.manage("POST", "", {"openapi": "3.0.0"}, ArtifactId="api")
        for number, topic in enumerate(topics):
            for side in self.folder / "old", self.folder / "new":
                (side / f"{number}.avsc").rename(side / f"{topic}-value.avsc")
            self.register_with_references(topic)
        for unused in self.folder.glob("*/[0-9]*.avsc"):
            unused.unlink()
        topics = [topic for topic in topics if f"{topic}-value" in self.registry.subjects]
        self.tally["pairs that Apicurio takes"] = len(topics)
        self.registry.send("PUT", "/config", {"compatibility": "FULL"})

        audit = self.run("lint", self.registry.url, "--select", "undefined-type")
        seen = self.tally["subjects"] = len(audit["schemas"])
        self.expect(seen == len(self.registry.subjects), f"lint sees only {seen} subjects")
        self.expect(not audit["findings"], f"lint finds {audit['findings'][:3]}")

        by_files = self.errors("--against", "../old")
        by_registry = self.errors("--against", self.registry.url, "--mode", "none")
        for topic in topics:
            found, wanted = sorted(by_registry[topic]), sorted(by_files[topic])
            self.expect(found == wanted, f"{topic}: {found} against the registry, not {wanted}")
            self.try_change(topic, passes=not found)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("jar", type=Path)
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--pairs", type=int, default=1500, help="use at most so many")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name, running(options.jar, Path(name, "log")) as registry:
        trial = Trial(options.program, Path(name), registry)
        trial.run_all(min(write_pairs(trial.folder, options.corpus), options.pairs))
        trial.try_quirks()
    for what, count in sorted(trial.tally.items()):
        print(f"{count:6}  {what}")
    return 1 if trial.tally["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
