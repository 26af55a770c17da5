"""Compares avrolint with a peer on random pairs of schemas.

For every pair, the evolution errors must break the directions that the peer's checker rejects.
For every tenth, the peer's decoder must also fail on each counterexample, and must read random
data in each direction in which avrolint finds no error. The same holds for `reader-cannot-read`,
with each side declared a reader of the other.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from peer import Question, ask
from random_schema import data_file, random_pair, schema_text

BATCH = 10_000
SIDES = {"backward": ("old", "new"), "forward": ("new", "old")}  # the writer and the reader

Finding = dict[str, Any]


def seed_of(finding: Finding) -> int:
    return int(Path(finding["file"]).name.removesuffix("-value.avsc"))


@dataclass
class Batch:
    folder: Path
    seeds: range
    program: Path
    peer: str
    tally: Counter[str]

    def path(self, side: str, seed: int, suffix: str = "avsc") -> Path:
        """Each pair has a topic of its own, since their roots share names."""
        return self.folder / side / f"{seed}-value.{suffix}"

    def differ(self, seed: int, how: str) -> None:
        self.tally["differences"] += 1
        print(f"seed {seed}: {how}")
        for side in ("old", "new"):
            print(f"  {side}: {self.path(side, seed).read_text()}")

    def write(self) -> None:
        for side in ("old", "new"):
            (self.folder / side).mkdir()
        for seed in self.seeds:
            random = Random(seed)
            for side, root in zip(("old", "new"), random_pair(random), strict=True):
                # The line break keeps an unchanged schema from being passed over.
                self.path(side, seed).write_text(schema_text(root) + "\n" * (side == "new"))
                if seed % 10 == 0:
                    self.path(side, seed, "avro").write_bytes(data_file(random, root, 30))

    def errors(self, *arguments: str) -> dict[int, list[Finding]]:
        command = [str(self.program), "check", "--against", "../old", "--format", "json"]
        command += ["--select", "evolution,runtime", *arguments]
        done = subprocess.run(command, cwd=self.folder / "new", stdout=subprocess.PIPE, check=False)
        by_seed = defaultdict(list)
        for finding in json.loads(done.stdout)["findings"]:
            if finding["severity"] == "error":
                by_seed[seed_of(finding)].append(finding)
        return by_seed

    def compare_verdict(self, seed: int, answer: str, errors: list[Finding]) -> None:
        if "Reader record field" in answer:
            self.tally["the checker throws"] += 1
            if not errors:
                self.differ(seed, "the checker throws, and avrolint finds no error")
            return
        theirs = {d for d in SIDES if f"{d}=ok" not in answer}
        ours = {d for f in errors if f["group"] != "runtime" for d in f["breaks"]}
        self.tally["incompatible" if theirs else "compatible"] += 1
        if answer.startswith("invalid") or theirs - ours:
            self.differ(seed, f"{answer}; avrolint breaks {sorted(ours)}")
        elif ours - theirs:
            self.differ(seed, f"only avrolint breaks {sorted(ours - theirs)}")

    def compare_checkers(self) -> None:
        errors = self.errors()
        questions: list[Question] = [
            ("diff", self.path("old", s), self.path("new", s)) for s in self.seeds
        ]
        for seed, answer in zip(self.seeds, ask(self.peer, questions), strict=True):
            self.compare_verdict(seed, answer, errors[seed])

    def readings(self, seed: int, errors: list[Finding]) -> list[tuple[Path, Path, bool]]:
        """Each reader and data file to try, and whether it must be readable."""
        result = []
        examples = [example for finding in errors for example in finding["counterexamples"]]
        for direction, (writer, reader) in SIDES.items():
            if not any(direction in finding["breaks"] for finding in errors):
                result.append((self.path(reader, seed), self.path(writer, seed, "avro"), True))
            for file in (Path(e["file"]) for e in examples if e["direction"] == direction):
                result += [
                    (self.path(writer, seed), file, True),
                    (self.path(reader, seed), file, False),
                ]
        return result

    def compare_decoders(self) -> None:
        seeds = [seed for seed in self.seeds if seed % 10 == 0]
        names = [self.path("new", seed).name for seed in seeds]
        errors = self.errors("--counterexamples", str(self.folder / "proofs"), *names)
        readings = [(seed, *each) for seed in seeds for each in self.readings(seed, errors[seed])]
        self.try_readings(readings, "data files")

    def misreadings(self, seeds: list[int], writer: str, reader: str) -> dict[int, list[Finding]]:
        """Lints a repository in which the one side is a consumer's."""
        folder = self.folder / f"{reader}-reads"
        (folder / "readers").mkdir(parents=True)
        (folder / ".avrolint.json").write_text(json.dumps({"readers": ["readers"]}))
        for seed in seeds:
            for side, place in (writer, folder), (reader, folder / "readers"):
                shutil.copy(self.path(side, seed), place)
        command = [str(self.program), "lint", ".", "--format", "json"]
        command += ["--select", "reader-cannot-read", "--counterexamples", str(folder / "proofs")]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
        by_seed = defaultdict(list)
        for finding in json.loads(done.stdout)["findings"]:
            by_seed[seed_of(finding)].append(finding)
        return by_seed

    def compare_readers(self) -> None:
        seeds = [seed for seed in self.seeds if seed % 10 == 0]
        readings = []
        for writer, reader in SIDES.values():
            findings = self.misreadings(seeds, writer, reader)
            for seed in seeds:
                schema = self.path(reader, seed)
                files = [Path(e["file"]) for f in findings[seed] for e in f["counterexamples"]]
                readings += [(seed, schema, file, False) for file in files]
                # A record that is read as another is an error, though the decoder does not fail.
                if all(f["notes"][0].startswith("nothing fails") for f in findings[seed]):
                    readings.append((seed, schema, self.path(writer, seed, "avro"), True))
                elif not files:
                    self.tally["readers that fail on no finite value"] += 1
                self.tally["readers that fail" if findings[seed] else "readers that read"] += 1
        self.try_readings(readings, "data files for readers")

    def try_readings(self, readings: list[tuple[int, Path, Path, bool]], counted_as: str) -> None:
        answers = ask(self.peer, [("read", reader, data) for _, reader, data, _ in readings])
        for (seed, reader, data, must_read), answer in zip(readings, answers, strict=True):
            self.tally[counted_as] += 1
            if "Not an array: [" in answer or "Not a map: [" in answer:
                # Java 1.12.1's fast reader fails on an empty collection as a union's default.
                self.tally["the peer's bug with empty defaults"] += 1
            elif answer.startswith("read") != must_read:
                self.differ(
                    seed, f"{reader.parent.name} on {data.parent.name}/{data.name}: {answer}"
                )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("--peer", required=True)
    parser.add_argument("--pairs", type=int, default=100_000)
    options = parser.parse_args()

    tally: Counter[str] = Counter(differences=0)
    for start in range(0, options.pairs, BATCH):
        with tempfile.TemporaryDirectory() as folder:
            seeds = range(start, min(start + BATCH, options.pairs))
            batch = Batch(Path(folder), seeds, options.program, options.peer, tally)
            batch.write()
            batch.compare_checkers()
            batch.compare_decoders()
            batch.compare_readers()
    print(", ".join(f"{name}: {count}" for name, count in sorted(tally.items())))
    return 1 if tally["differences"] else 0


if __name__ == "__main__":
    sys.exit(main())
