"""Compares avrolint with Avro Java's IDL reader: on what is valid, what it means, which changes
break, and how long one pair takes."""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from random_idl import random_files

from peer import ask

FATAL = {"invalid-schema", "undefined-type", "invalid-default"}
LEAST_SPEED_UP = 100
TIMED_PAIR = ["fixtures/idl/fix-style/old.avdl", "fixtures/idl/fix-style/new.avdl"]


def write_case(folder: Path, shape: int, detail: int, is_spoiled: bool) -> Path:
    for name, text in random_files(shape, detail, is_spoiled).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder / "main.avdl"


def run(*command: object, cwd: Path | None = None) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=cwd).stdout


def findings(*command: object, cwd: Path | None = None) -> list[dict[str, Any]]:
    return list(json.loads(run(*command, "--format", "json", cwd=cwd))["findings"])


def list_definitions(node: Any, space: str, found: dict[str, Any]) -> Any:
    """Moves each definition into `found`, and returns the type with full names in their place."""

    def qualified(name: str) -> str:
        return name if "." in name or not space else f"{space}.{name}"

    if isinstance(node, list):
        return [list_definitions(branch, space, found) for branch in node]
    if isinstance(node, str):
        return node if node.islower() and "." not in node else qualified(node)
    if "name" not in node:
        inner = {"items", "values"} & node.keys()
        return node | {key: list_definitions(node[key], space, found) for key in inner}
    space = node.pop("namespace", space)
    name = qualified(node.pop("name"))
    space = name.rpartition(".")[0]
    node["aliases"] = sorted(map(qualified, node.get("aliases", [])))
    for field in node.get("fields", []):
        field.setdefault("aliases", [])
        field["type"] = list_definitions(field["type"], space, found)
    found[name] = node
    return name


def definitions(text: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    list_definitions(json.loads(text), "", found)
    return found


def judge_file(program: str, file: Path, answer: str) -> str:
    verdict, detail = answer.split("\t", 1)
    found = findings(program, "lint", file, "--select", "schema")
    fatal = [finding["message"] for finding in found if finding["rule"] in FATAL]
    if verdict == "invalid":
        if any(finding["rule"] == "import-order" for finding in found):
            return "rejected by Java for the order of imports, which avrolint warns of"
        if not fatal and "Schema fields not set yet" in detail:
            return "a default for a record that holds itself, on which only Java fails"
        return "invalid for both" if fatal else f"DIFFERENT: only Java rejects it: {detail[:200]}"
    if any("Avro Java drops it" in message for message in fatal):
        return "a union in a union, which Java misreads and avrolint rejects"
    if fatal:
        return f"DIFFERENT: only avrolint rejects it: {fatal[0]}"
    for name, wanted in definitions(detail).items():
        ours = definitions(run(program, "bundle", file, "--type", name) or "[]").get(name)
        if ours != wanted:
            return f"DIFFERENT: {name} is {wanted} in Java, and {ours} in avrolint"
    return "the same types"


def judge_change(program: str, old: Path, new: Path, answer: str) -> str:
    if answer.startswith("invalid"):
        return "a change that Java cannot read"
    found = findings(
        program, "check", "--against", old.parent, "--select", "evolution", cwd=new.parent
    )
    errors = [finding for finding in found if finding["severity"] == "error"]
    ours = {direction for finding in errors for direction in finding["breaks"]}
    theirs = set(answer.split())
    # With a main schema, avrolint compares only the types that it can hold.
    if ours < theirs and any("schema" in file.read_text() for file in new.parent.rglob("*.avdl")):
        return "a change that also breaks a type beside the main schema"
    if ours == theirs:
        return f"a change that {'breaks' if theirs else 'is compatible'}"
    return f"DIFFERENT: it breaks {theirs} in Java, and {ours} in avrolint"


def median_seconds(command: list[str], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def compare(program: str, peer: str, count: int, scratch: Path) -> bool:
    files = [write_case(scratch / f"file-{i}", i, 0, i % 3 == 0) for i in range(count)]
    pairs = [(files[i], write_case(scratch / f"next-{i}", i, i, False)) for i in range(1, count, 3)]
    answers = ask(peer, [("types", file) for file in files])
    results = [(f, judge_file(program, f, a)) for f, a in zip(files, answers, strict=True)]
    answers = ask(peer, [("diff", *pair) for pair in pairs])
    results += [(p[1], judge_change(program, *p, a)) for p, a in zip(pairs, answers, strict=True)]

    different = [(file, result) for file, result in results if result.startswith("DIFFERENT")]
    for file, result in different[:10]:
        print(f"{file.parent.name}: {result}\n{file.read_text()}")
    for result, times in Counter(result.split(":")[0] for _, result in results).most_common():
        print(f"{times:6}  {result}")
    return not different


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("classes", help="the folder with AskIdl.class and Avro's jars")
    parser.add_argument("--files", type=int, default=5000)
    options = parser.parse_args()
    java = ["java", "-Dfile.encoding=UTF-8", "-Dslf4j.internal.verbosity=ERROR"]
    java += ["-cp", f"{options.classes}:{options.classes}/*", "AskIdl"]
    with tempfile.TemporaryDirectory() as scratch:
        agrees = compare(
            str(Path(options.program).resolve()), shlex.join(java), options.files, Path(scratch)
        )

    ours = median_seconds([options.program, "diff", *TIMED_PAIR], 101)
    theirs = median_seconds([*java, "diff", *TIMED_PAIR], 7)
    print(f"one pair: {ours * 1000:.1f} ms, and {theirs * 1000:.0f} ms in Java")
    return 0 if agrees and theirs >= LEAST_SPEED_UP * ours else 1


if __name__ == "__main__":
    sys.exit(main())
