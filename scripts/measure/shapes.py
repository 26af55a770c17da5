"""Repositories and folders that grow in one respect, for the benchmark of growth.

Each shape writes a case of a given size, and returns the folder and the arguments to run there.
"""

import json
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

Case = tuple[Path, str]
Shape = Callable[[Path, int], Case]

PLAIN = {"rules": {"envelope": "off", "topic": "off"}}
CHECK_FOLDERS = "check --against ../old"


def record(name: str, fields: Iterable[object]) -> dict[str, object]:
    return {"type": "record", "name": name, "fields": list(fields)}


def field(name: str, kind: object, **more: object) -> dict[str, object]:
    return {"name": name, "type": kind, **more}


def write(file: Path, value: object) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value, indent=2))


def event(number: int, extra: int = 0) -> tuple[str, object]:
    """A copy of the demo's event on its own topic, with more fields, one of a shared type."""
    demo = json.loads((Path(__file__).parents[2] / "fixtures/demo/old.avsc").read_text())
    demo["namespace"] = topic = f"acua.event.entity{number}"
    demo["fields"][-1]["type"]["fields"] += [
        field("address", "acua.common.Address"),
        *(field(f"f{number}_{i}", "int", default=0) for i in range(5 + extra)),
    ]
    return f"team{number // 100}/{topic}-value.avsc", demo


def write_events(folder: Path, count: int, extra: int = 0) -> None:
    for number in range(count):
        name, schema = event(number, extra)
        write(folder / name, schema)
    write(folder / "address.avsc", record("acua.common.Address", []))


def commit_texts(folder: Path, texts: Iterable[tuple[str, str]]) -> None:
    """Makes a repository of the folder, with one more commit for each file's name and text."""
    stream = []
    for number, (name, text) in enumerate(texts):
        parent = "from refs/heads/main^0\n" if number == 0 else ""
        stream.append(
            f"commit refs/heads/main\ncommitter bench <bench@example.invalid> {number} +0000\n"
            f"data 0\n{parent}M 100644 inline {name}\ndata {len(text.encode())}\n{text}\n"
        )
    author = "-c user.name=bench -c user.email=bench@example.invalid"
    script = (
        f"git init -q -b main && git add . && git {author} -c gc.auto=0 commit -qm all"
        " && git fast-import --quiet && git reset -q --hard"
    )
    subprocess.run(script, shell=True, cwd=folder, input="".join(stream).encode(), check=True)


def commit_events(folder: Path, count: int, commits: int) -> None:
    """A repository of events, whose later commits each edit the doc of one."""

    def edition(number: int) -> tuple[str, str]:
        name, schema = event(number % count)
        return name, json.dumps(schema, indent=2).replace("{", f'{{"doc": "Edition {number}",', 1)

    write_events(folder, count)
    commit_texts(folder, map(edition, range(commits)))


def fields(count: int, kind: str = "int") -> object:
    return record("R", (field(f"f{i}", kind) for i in range(count)))


def symbols(numbers: range) -> object:
    return {"type": "enum", "name": "E", "symbols": [f"S{i}" for i in numbers]}


def branches(numbers: range) -> object:
    return record("R", [field("u", [record(f"B{i}", []) for i in numbers])])


def one_pair(versions: Callable[[int], tuple[object, object]]) -> Shape:
    def shape(folder: Path, count: int) -> Case:
        for side, schema in zip(("old", "new"), versions(count), strict=True):
            write(folder / side / "schema.avsc", schema)
        return folder / "new", CHECK_FOLDERS

    return shape


def files(folder: Path, count: int) -> Case:
    write_events(folder / "old", count)
    write_events(folder / "new", count, extra=1)
    return folder / "new", CHECK_FOLDERS


def patterned_files(folder: Path, count: int) -> Case:
    write_events(folder, count)
    write(folder / ".avrolint.json", {"topics": {"pattern": "^acua([.][a-z0-9]{1,40}){2,5}$"}})
    return folder, "lint ."


def namesakes(folder: Path, count: int) -> Case:
    for number in range(count):
        write(folder / f"team{number}/Money.avsc", record("Money", []))
        write(folder / f"team{number}/user.avsc", record(f"U{number}", [field("m", "Money")]))
    write(folder / ".avrolint.json", PLAIN)
    return folder, "lint ."


def chain(arguments: str) -> Shape:
    """Each file uses the one before, and the first one changes."""

    def shape(folder: Path, count: int) -> Case:
        write(folder / "old" / "t0.avsc", record("T0", []))
        write(folder / "new" / "t0.avsc", record("T0", [field("added", "int")]))
        for side in ("old", "new"):
            for i in range(1, count):
                write(folder / side / f"t{i}.avsc", record(f"T{i}", [field("f", f"T{i - 1}")]))
            write(folder / side / "a-value.avsc", record("a.A", [field("f", f"T{count - 1}")]))
        return folder / "new", arguments

    return shape


def refused_fixes(folder: Path, count: int) -> Case:
    """Fifty fixes that would each change a decimal's scale, among many other files."""
    typo = {"type": "bytes", "logicalType": "decimal", "precision": 9, "scael": 2}
    for side in ("old", "new"):
        write_events(folder / side, count, extra=side == "new")
        schema = record("R", (field(f"f{i}", typo) for i in range(50))) | {"doc": side}
        write(folder / side / "decimals.avsc", schema)
    return folder / "new", f"{CHECK_FOLDERS} --fix --dry-run"


def write_readers(folder: Path, topics: int, is_declared: bool = True) -> None:
    """Ten consumers for each of so many topics that the folder has."""
    for number in range(topics):
        name, schema = event(number)
        for consumer in range(10):
            write(folder / f"readers/consumer{consumer}" / name, schema)
    if is_declared:
        write(folder / ".avrolint.json", {"readers": ["readers/{consumer}"]})


def readers(folder: Path, count: int) -> Case:
    write_events(folder, count)
    write_readers(folder, count)
    return folder, "lint ."


def history(folder: Path, count: int) -> Case:
    """A shared type changes after a long history of its users."""
    commit_events(folder, count * 2 // 5, count)
    write(folder / "address.avsc", record("acua.common.Address", [field("a", "int", default=0)]))
    return folder, "check --transitive"


def users(folder: Path, count: int) -> Case:
    """A type with a hundred versions and many users gains a field."""

    def address(size: int) -> object:
        return record(
            "acua.common.Address", (field(f"a{i}", "int", default=0) for i in range(size))
        )

    write_events(folder, count)
    commit_texts(folder, (("address.avsc", json.dumps(address(size))) for size in range(1, 100)))
    write(folder / "address.avsc", address(100))
    return folder, "check --transitive"


def split(folder: Path, count: int) -> Case:
    """One IDL file, with a hundred versions, becomes a file for each of its records."""
    members = " ".join(f"string f{i};" for i in range(10))
    records = [f"record R{number} {{ {members} }}\n" for number in range(count)]
    whole = "namespace a;\n" + "".join(records)
    folder.mkdir(parents=True)
    (folder / "all.avdl").write_text(whole)
    commit_texts(folder, (("all.avdl", f"// Edition {number}\n{whole}") for number in range(100)))
    (folder / "all.avdl").unlink()
    for number, text in enumerate(records):
        (folder / f"R{number}.avdl").write_text(f"namespace a;\n{text}")
    return folder, "check"


# By what is counted: the smaller size, and the shape.
SHAPES: dict[str, tuple[int, Shape]] = {
    "files": (1_000, files),
    "fields": (10_000, one_pair(lambda n: (fields(n), fields(n + 1)))),
    "symbols": (10_000, one_pair(lambda n: (symbols(range(n)), symbols(range(n)[::-1])))),
    "branches": (2_000, one_pair(lambda n: (branches(range(n)), branches(range(n)[::-1])))),
    "findings": (2_000, one_pair(lambda n: (fields(n), fields(n, "string")))),
    "topics with a pattern": (1_000, patterned_files),
    "folders that define Money": (800, namesakes),
    "files in a chain, check": (400, chain(CHECK_FOLDERS)),
    "files in a chain, docs": (400, chain("docs -o ../site new=. old=../old")),
    "files, 50 refused fixes": (20, refused_fixes),
    "topics with 10 readers": (100, readers),
    "commits, transitive": (500, history),
    "users of 100 versions": (200, users),
    "records, split": (40, split),
}
