"""Types into `avrolint lsp` among 1,000 schemas: the time to each diagnostic, and the memory."""

import argparse
import json
import re
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from shapes import commit_events, event, write, write_events

SCHEMAS, COMMITS = 1_000, 1_000
KEYSTROKES, EDITS = 300, 10_000


class Typist:
    """A server with one file open."""

    def __init__(self, program: Path, folder: Path, name: str) -> None:
        pipe = subprocess.PIPE
        self.server = subprocess.Popen([program, "lsp"], stdin=pipe, stdout=pipe)
        self.uri, self.version = (folder / name).as_uri(), 0
        self.text = (folder / name).read_text()
        self.send("initialize", {"rootUri": folder.as_uri(), "capabilities": {}}, id=1)
        start = time.perf_counter()
        document = {"uri": self.uri, "version": 0, "text": self.text}
        self.send("textDocument/didOpen", {"textDocument": document})
        self.await_diagnostics()
        self.opening = 1000 * (time.perf_counter() - start)

    def send(self, method: str, parameters: object, **more: object) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more})
        self.server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.server.stdin.flush()

    def await_diagnostics(self) -> Any:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split()[1])
            parameters = json.loads(self.server.stdout.read(length + 2)).get("params", {})
            if (parameters.get("uri"), parameters.get("version")) == (self.uri, self.version):
                return parameters["diagnostics"]

    def add_field(self, rule: str) -> float:
        """Types a new field with a name not seen before. Returns the milliseconds to its error."""
        self.version += 1
        kind = "Missing" if rule == "undefined-type" else "int"
        before, start_of_fields, after = self.text.rpartition('"fields": [')
        added = json.dumps({"name": f"n{self.version}", "type": kind})
        text = before + start_of_fields + added + ("" if after.startswith("]") else ",") + after
        start = time.perf_counter()
        self.send(
            "textDocument/didChange",
            {
                "textDocument": {"uri": self.uri, "version": self.version},
                "contentChanges": [{"text": text}],
            },
        )
        found = self.await_diagnostics()
        elapsed = time.perf_counter() - start
        if rule not in [diagnostic.get("code") for diagnostic in found]:
            raise RuntimeError(f"expected {rule}, and got {found}")
        return 1000 * elapsed

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024

    def close(self) -> None:
        self.server.communicate()


def time_keystrokes(work: str, typist: Typist, rule: str, count: int = KEYSTROKES) -> None:
    times = [typist.add_field(rule) for _ in range(count)]
    typist.close()
    rest = f"95th percentile: {quantiles(times, n=20)[-1]:.1f} ms, opening: {typist.opening:.0f} ms"
    print(f"{work:<34} {median(times):9.1f} ms   {rest}", flush=True)


def watch_memory(typist: Typist, rule: str, edits: int) -> None:
    sizes = []
    for count in (100, edits):
        for _ in range(count):
            typist.add_field(rule)
        sizes.append(typist.megabytes())
    typist.close()
    print(f"{f'  memory after {edits} more':<34} {sizes[1]:9.1f} MB   after 100: {sizes[0]:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("--edits", type=int, default=EDITS)
    options = parser.parse_args()
    rule, name = "field-added-without-default", event(0)[0]
    with tempfile.TemporaryDirectory() as top:
        repository, loose = Path(top, "repository"), Path(top, "loose")
        typist = partial(Typist, options.program, repository)
        commit_events(repository, SCHEMAS, COMMITS)
        # So that git trusts the files' timestamps.
        subprocess.run("sleep 1 && git status -s", shell=True, cwd=repository, check=True)
        time_keystrokes(f"a keystroke among {SCHEMAS} schemas", typist(name), rule)
        watch_memory(typist(name), rule, options.edits)
        time_keystrokes("  in a type that all of them use", typist("address.avsc"), rule, 20)
        write(repository / ".avrolint.json", {"transitive": True})
        author = "-c user.name=bench -c user.email=bench@example.invalid"
        commit = f"git add . && git {author} commit -qm transitive"
        subprocess.run(commit, shell=True, cwd=repository, check=True)
        time_keystrokes('  with "transitive"', typist(name), rule)
        write(repository / event(SCHEMAS)[0], event(SCHEMAS)[1])
        time_keystrokes("  in a new schema", typist(event(SCHEMAS)[0]), "undefined-type")
        write_events(loose, SCHEMAS)
        time_keystrokes("  outside git", Typist(options.program, loose, name), "undefined-type")


if __name__ == "__main__":
    main()
