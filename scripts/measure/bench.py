"""Times whole processes with hyperfine, beside a peer if one is given, and prints a table.

A corpus is a folder with files/NAME.avsc and pairs.tsv, whose first columns name the old and the
new file of each pair. Without one, random pairs are generated.
"""

import argparse
import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from peer import as_input
from random_schema import random_pair, schema_text
from shapes import SHAPES, commit_events, fields, record, write_events, write_readers

MANY, COMMITS, TOPICS = 10_000, 5_000, 1_000


def run(command: str, folder: Path) -> None:
    subprocess.run(command, shell=True, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def seconds(command: str, folder: Path, runs: int = 10) -> float:
    """The median. Only a command with a redirection gets a shell, whose time hyperfine deducts."""
    with tempfile.NamedTemporaryFile() as report:
        options = [
            "--warmup=1",
            f"--runs={runs}",
            "--ignore-failure",
            f"--export-json={report.name}",
        ]
        options += [] if "<" in command else ["--shell=none"]
        subprocess.run(
            ["hyperfine", *options, command], cwd=folder, check=True, capture_output=True
        )
        result = json.load(report)["results"][0]
    if not set(result["exit_codes"]) <= {0, 1}:
        raise RuntimeError(f"{command} failed with {result['exit_codes']}")
    return float(result["median"])


def in_turns(ours: str, theirs: str | None, folder: Path) -> tuple[float, float | None]:
    """Both medians in milliseconds. They take turns, since a shared machine's speed drifts."""
    turns = [
        (seconds(ours, folder, 5), seconds(theirs, folder, 1) if theirs else None) for _ in range(7)
    ]
    others = [1000 * other for _, other in turns if other]
    return median(1000 * own for own, _ in turns), median(others) if others else None


def megabytes(command: str, folder: Path) -> float:
    timed = f"/usr/bin/time -f %M {command} >/dev/null"
    done = subprocess.run(timed, shell=True, cwd=folder, capture_output=True, check=False)
    return int(done.stderr.split()[-1]) / 1024


def show(work: str, ours: float, theirs: float | None, unit: str, other: str) -> None:
    line = f"{work:<34} {ours:9.1f} {unit}"
    if theirs is not None:
        ratio = f"1/{theirs / ours:.1f}" if theirs > ours else f"{ours / theirs:.2f} times"
        line += f"   {other}: {theirs:.1f} {unit} ({ratio})"
    print(line, flush=True)


def write_pairs(folder: Path, corpus: Path | None) -> int:
    if corpus:
        rows = [
            line.split("\t")[:2] for line in (corpus / "pairs.tsv").read_text().splitlines()[1:]
        ]
        pairs = [[(corpus / "files" / f"{name}.avsc").read_bytes() for name in row] for row in rows]
    else:
        pairs = [
            [schema_text(t).encode() for t in random_pair(Random(seed))] for seed in range(1500)
        ]
    for index, side in enumerate(("old", "new")):
        (folder / side).mkdir()
        for number, pair in enumerate(pairs):
            (folder / side / f"{number}.avsc").write_bytes(pair[index])
    questions = [
        ("diff", f"../old/{number}.avsc", f"{number}.avsc") for number in range(len(pairs))
    ]
    (folder / "questions").write_text(as_input(questions))
    return len(pairs)


def bench_pairs(program: str, folder: Path, peer: str | None, corpus: Path | None) -> None:
    count = write_pairs(folder, corpus)
    here = folder / "new"
    one = "diff ../old/0.avsc 0.avsc"
    show("one pair", *in_turns(f"{program} {one}", peer and f"{peer} {one}", here), "ms", "peer")

    ours, all_at_once = f"{program} check --against ../old", f"{peer} <../questions"
    show(f"{count} pairs as two folders", *in_turns(ours, peer and all_at_once, here), "ms", "peer")
    show(
        "  its memory",
        megabytes(ours, here),
        megabytes(all_at_once, here) if peer else None,
        "MB",
        "peer",
    )


def bench_git(program: str, folder: Path) -> None:
    commit_events(folder, MANY, COMMITS)
    run("sleep 1 && git status", folder)  # so that git trusts the files' timestamps
    check = f"{program} check --staged"
    show(f"{MANY} schemas, none staged", *in_turns(check, "git status", folder), "ms", "status")

    run("git gc -q && git ls-files -s | cut -d' ' -f2 >.git/objects.txt", folder)
    read = "git cat-file --batch <.git/objects.txt | cat"
    for change, extra in (("a doc edited", 0), ("a field added", 1)):
        write_events(folder, 1, extra)
        run("git add .", folder)
        show(f"  one staged, {change}", *in_turns(check, read, folder), "ms", "cat-file")


def bench_readers(program: str, folder: Path) -> None:
    """Beside the same files without the role: when all are linted, and when one topic changes."""
    for name in ("readers", "plain"):
        write_events(folder / name, TOPICS)
        write_readers(folder / name, TOPICS, is_declared=name == "readers")
        commit_events(folder / name, TOPICS, 0)
        write_events(folder / name, 1, extra=1)
        run("git add .", folder / name)
    for work, arguments in (("lint", "lint ."), ("one topic staged", "check --staged")):
        ours, theirs = (f"env -C {name} {program} {arguments}" for name in ("readers", "plain"))
        show(f"{TOPICS * 10} readers, {work}", *in_turns(ours, theirs, folder), "ms", "undeclared")


def bench_growth(program: str, folder: Path) -> None:
    """The two sizes take turns, since a shared machine's speed drifts within seconds."""
    for name, (count, shape) in SHAPES.items():
        small, arguments = shape(folder / name / "small", count)
        large, _ = shape(folder / name / "large", count * 10)
        command = f"{program} {arguments}"
        time = median(seconds(command, large, 2) / seconds(command, small, 3) for _ in range(5))
        memory = megabytes(command, large) / megabytes(command, small)
        work = f"{count} to {count * 10} {name}"
        cost = f"{seconds(command, large, 2) * 1000:.0f} ms, {megabytes(command, large):.0f} MB"
        print(f"{work:<40} {time:5.1f} times the time, {memory:.1f} the memory; {cost}", flush=True)


def bench_migrate(program: str, folder: Path) -> None:
    retyped = [{"name": f"f{i}", "type": "int" if i % 10 else "string"} for i in range(2_000)]
    (folder / "old.avsc").write_text(json.dumps(fields(2_000), indent=2))
    (folder / "new.avsc").write_text(json.dumps(record("R", list(retyped)), indent=2))
    time = seconds(f"{program} migrate old.avsc new.avsc", folder)
    show("migrate, 200 of 2,000 fields", time * 1000, None, "ms", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: shlex.quote(str(Path(path).resolve())))
    parser.add_argument("--peer")
    parser.add_argument("--corpus", type=Path)
    options = parser.parse_args()
    for variable in ("CI", "JENKINS_URL"):  # which would choose another baseline
        os.environ.pop(variable, None)

    # The commands run in scratch folders, so a peer's relative path would lead nowhere.
    words = [
        str(Path(w).resolve()) if "/" in w and Path(w).exists() else w
        for w in shlex.split(options.peer or "")
    ]
    with tempfile.TemporaryDirectory() as folder:
        bench_pairs(options.program, Path(folder), shlex.join(words) or None, options.corpus)
    for bench in (bench_git, bench_readers, bench_growth, bench_migrate):
        with tempfile.TemporaryDirectory() as folder:
            bench(options.program, Path(folder))


if __name__ == "__main__":
    main()
