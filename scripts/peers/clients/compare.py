"""Compares what avrolint says of each client with what the client does.

Only what Avro Java 1.12.1 parses is tried, and only those directions of a change in which the
schema, evolution and runtime rules find no error. A failure is foretold if a finding names the
client.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from awkward import awkward_changes, awkward_schemas
from peers import Peer, Question
from records import is_finite, records_in_hexadecimal

from random_schema import random_pair, schema_text

# For each client: the rule, and the peers with the question that each is asked. One failure counts.
LOADS = [
    ("java", "generated-code-broken", {"java-1.12.1": "compile", "java-1.12.2": "compile"}),
    ("java", "client-rejects-schema", {"java-1.12.2": "load"}),
    ("confluent", "client-rejects-schema", {"java-1.11.4": "register", "java-1.12.1": "register"}),
    ("fastavro", "client-rejects-schema", {"fastavro-1.12.1": "load"}),
    ("avsc", "client-rejects-schema", {"avsc-5.7.9": "load"}),
    ("hamba", "client-rejects-schema", {"hamba-2.31.0": "load"}),
    ("avro-c", "client-rejects-schema", {"avro-c": "load"}),
    ("spark", "client-rejects-schema", {"spark-4.1.2": "tabulate"}),
    ("fastavro", "client-reads-differently", {"fastavro-1.12.1": "write"}),
]
READS = [
    ("java", "java-1.11.4"),
    ("java", "java-1.12.2"),
    ("fastavro", "fastavro-1.12.1"),
    ("avsc", "avsc-5.7.9"),
    ("hamba", "hamba-2.31.0"),
]

NEEDS_RECORDS = ("tabulate", "write")

DIRECTIONS = ("backward", "forward")

# A model may be wrong about this share of the cases, which are made to be hard.
TOLERANCE = 0.01

Pair = tuple[bytes, bytes]


@dataclass
class Reading:
    direction: str
    reader: Path
    writer: Path


@dataclass
class Outcome:
    files: tuple[Path, ...]
    answer: str
    is_foretold: bool


@dataclass
class Trial:
    options: argparse.Namespace
    folder: Path

    def ask(self, peer: str, questions: list[Question]) -> list[str]:
        return Peer(self.options.peers / peer).ask(questions)

    def write(self, side: str, texts: list[bytes]) -> list[Path]:
        """The names do not end in a number, which would make the files versions of one schema."""
        paths = [self.folder / side / f"c{number}x.avsc" for number in range(len(texts))]
        (self.folder / side).mkdir(parents=True)
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text)
        return paths

    def loaded_by(self, peer: str, paths: list[Path]) -> set[Path]:
        answers = self.ask(peer, [("load", (path,)) for path in paths])
        return {path for path, answer in zip(paths, answers, strict=True) if answer == "ok"}

    def findings(self, *arguments: str) -> list[Any]:
        command = [str(self.options.program), *arguments, "--format", "json"]
        done = subprocess.run(command, cwd=self.folder / "new", stdout=subprocess.PIPE, check=False)
        return list(json.loads(done.stdout)["findings"])

    def broken(self, *arguments: str) -> set[tuple[str, str]]:
        findings = self.findings("check", "--against", "../old", *arguments)
        errors = [finding for finding in findings if finding["severity"] == "error"]
        return {(e["file"], direction) for e in errors for direction in e["breaks"] or DIRECTIONS}

    def load(self, schemas: list[bytes]) -> Iterator[tuple[str, list[Outcome]]]:
        valid = sorted(self.loaded_by("java-1.12.1", self.write("new", schemas)))
        for client, rule, peers in LOADS:
            if client not in self.options.clients:
                continue
            findings = self.findings("lint", ".", "--clients", client, "--select", rule)
            foretold = {finding["file"] for finding in findings if finding["rule"] == rule}
            paths = valid
            if rule == "generated-code-broken":
                paths = sorted(self.loaded_by("java-1.12.2", valid))
            elif rule == "client-reads-differently":
                paths = sorted(self.loaded_by(next(iter(peers)), valid))
            answers = [
                self.ask(peer, [self.question(verb, path) for path in paths])
                for peer, verb in peers.items()
            ]
            outcomes = [
                Outcome((path,), next((a for a in given if a != "ok"), "ok"), path.name in foretold)
                for path, *given in zip(paths, *answers, strict=True)
            ]
            yield f"{client}, {rule}", outcomes

    def question(self, verb: str, schema: Path) -> Question:
        return verb, (schema, self.records(schema)) if verb in NEEDS_RECORDS else (schema,)

    def records(self, schema: Path) -> Path:
        path = self.folder / f"{schema.parent.name}-{schema.stem}.hex"
        if not path.exists():
            text = schema.read_bytes()
            path.write_text(records_in_hexadecimal(json.loads(text)) if is_usable(schema) else "")
        return path

    def changes(self, pairs: list[Pair]) -> list[Reading]:
        """Each direction that Java passes, between schemas that differ and can have records."""
        olds = self.write("old", [old for old, _ in pairs])
        news = self.write("new", [new for _, new in pairs])
        answers = self.ask(
            "java-1.12.1", [("differ", each) for each in zip(olds, news, strict=True)]
        )
        failed = self.broken("--select", "schema,evolution,runtime")
        return [
            Reading(direction, reader, writer)
            for old, new, answer in zip(olds, news, answers, strict=True)
            if answer == "ok" and is_usable(old) and is_usable(new)
            for direction, reader, writer in zip(DIRECTIONS, (new, old), (old, new), strict=True)
            if (new.name, direction) not in failed
        ]

    def read(self, pairs: list[Pair]) -> Iterator[tuple[str, list[Outcome]]]:
        readings = self.changes(pairs)
        paths = sorted({path for each in readings for path in (each.reader, each.writer)})
        for client, peer in READS:
            if client not in self.options.clients:
                continue
            foretold = self.broken("--clients", client, "--select", "client-cannot-read")
            loaded = self.loaded_by(peer, paths)
            tried = [each for each in readings if {each.reader, each.writer} <= loaded]
            answers = self.ask(
                peer, [("read", (r.reader, r.writer, self.records(r.writer))) for r in tried]
            )
            outcomes = [
                Outcome((r.writer, r.reader), answer, (r.reader.name, r.direction) in foretold)
                for r, answer in zip(tried, answers, strict=True)
            ]
            yield f"{peer}, client-cannot-read", outcomes


def is_usable(path: Path) -> bool:
    try:
        return is_finite(json.loads(path.read_bytes()))
    except ValueError:  # The encoder reads no comments.
        return False


def tally(title: str, outcomes: list[Outcome], shown: int) -> bool:
    """Prints one line of the table, and tells whether the model is within the tolerance."""
    foretold = [each for each in outcomes if each.answer != "ok" and each.is_foretold]
    missed = [each for each in outcomes if each.answer != "ok" and not each.is_foretold]
    alarms = [each for each in outcomes if each.answer == "ok" and each.is_foretold]
    print(f"{title:60}{len(outcomes):8}{len(foretold):10}{len(missed):8}{len(alarms):14}")
    for each in missed[:shown] + alarms[:shown]:
        print(f"  {'false alarm' if each.is_foretold else 'missed: ' + each.answer}")
        for file in each.files:
            print(f"    {' '.join(file.read_text(errors='replace').split())[:1500]}")
    sys.stdout.flush()
    return bool(outcomes) and len(missed) + len(alarms) <= TOLERANCE * len(outcomes)


def inputs(options: argparse.Namespace) -> Iterator[tuple[str, list[bytes], list[Pair]]]:
    changes = awkward_changes()
    for seed in range(options.pairs):
        old, new = random_pair(Random(seed))
        changes.append((schema_text(old).encode(), schema_text(new).encode()))
    yield "made", awkward_schemas(), changes
    if options.corpus:
        files = {path.stem: path.read_bytes() for path in sorted(options.corpus.glob("files/*"))}
        with open(options.corpus / "pairs.tsv", encoding="utf-8") as table:
            rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
            yield "real", list(files.values()), [(files[r["old"]], files[r["new"]]) for r in rows]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("peers", type=Path, help="where clients.mk installed them")
    parser.add_argument("--corpus", type=Path, help="a folder with files/ and pairs.tsv")
    parser.add_argument("--pairs", type=int, default=3000, help="how many random changes")
    parser.add_argument("--clients", nargs="+", default=[client for client, _, _ in LOADS])
    parser.add_argument("--show", type=int, default=0, help="how many disagreements to print")
    options = parser.parse_args()

    print(f"{'':60}{'tried':>8}{'foretold':>10}{'missed':>8}{'false alarms':>14}")
    verdicts = []
    for name, schemas, pairs in inputs(options):
        with tempfile.TemporaryDirectory() as folder:
            for title, outcomes in Trial(options, Path(folder, "schemas")).load(schemas):
                verdicts.append(tally(f"{name} schemas: {title}", outcomes, options.show))
            for title, outcomes in Trial(options, Path(folder, "changes")).read(pairs):
                verdicts.append(tally(f"{name} changes: {title}", outcomes, options.show))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
