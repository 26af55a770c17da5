"""Follows the plans for common changes, and has Avro Java send real values between every producer
and consumer that the waits let meet. Usage: play_rollouts.py PROGRAM FOLDER_OF_JAVA_CLASSES"""

import itertools
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

Json = Any
Step = tuple[Path, list[Json]]

VARIANTS = 3  # as many as any enum or union below has choices
# An alias carries these values. Every other must arrive under its own path.
RENAMES = {"cliente": "titular", "titular": "cliente"}


def field(name: str, kind: Json = "string") -> Json:
    return {"name": name, "type": kind}


def optional(name: str) -> Json:
    return {"name": name, "type": ["null", "string"], "default": None}


def record(name: str, *fields: Json) -> Json:
    return {"type": "record", "name": name, "fields": list(fields)}


def event(*fields: Json) -> Json:
    return record("Cuenta", field("id"), *fields)


def state(*symbols: str, name: str = "Estado") -> Json:
    return field("estado", {"type": "enum", "name": name, "symbols": list(symbols)})


def lines(*fields: Json) -> Json:
    return field("lineas", {"type": "array", "items": record("Linea", *fields)})


DECIMAL = {"type": "bytes", "logicalType": "decimal", "precision": 18, "scale": 2}
STREET = field("calle"), field("ciudad")
ALTA, BAJA, PAUSA = (record(name, field("id")) for name in ("Alta", "Baja", "Pausa"))
CHANGES = {
    "a required field is added": (event(), event(field("iban"))),
    "an optional field is added": (event(), event(optional("iban"))),
    "a required field is removed": (event(field("fax")), event()),
    "an optional field is removed": (event(optional("fax")), event()),
    "a field is renamed": (event(field("cliente")), event(field("titular"))),
    "an optional field is renamed": (event(optional("nota")), event(optional("comentario"))),
    "an enum is renamed": (event(state("A", "B")), event(state("A", "B", name="Fase"))),
    "fields move into a record": (event(*STREET), event(field("casa", record("Dir", *STREET)))),
    "a string becomes an enum": (event(field("estado")), event(state("PAGADA", "PENDIENTE"))),
    "a field becomes optional": (event(field("nota")), event(optional("nota"))),
    "an int becomes a long": (event(field("saldo", "int")), event(field("saldo", "long"))),
    "an int becomes a decimal": (event(field("saldo", "int")), event(field("saldo", DECIMAL))),
    "a field in an array is retyped": (event(lines(field("n", "int"))), event(lines(field("n")))),
    "a symbol is added": (event(state("A")), event(state("A", "B"))),
    "a symbol is removed": (event(state("A", "B")), event(state("A"))),
    "a symbol is replaced": (event(state("A", "B")), event(state("A", "C"))),
    "a symbol and a field go": (event(state("A", "B"), optional("fax")), event(state("A"))),
    "a payload gains a record": (
        event(field("payload", [ALTA])),
        event(field("payload", [ALTA, BAJA])),
    ),
    "a topic gains an event": (ALTA, [ALTA, BAJA]),
    "a topic loses an event": ([ALTA, BAJA], [ALTA]),
    "a topic trades an event": ([ALTA, BAJA], [ALTA, PAUSA]),
    "a topic gains an event and a field": (event(), [event(field("iban")), BAJA]),
}


class Consumer(NamedTuple):
    schema: Path
    paths: tuple[str, ...] | None  # None for all

    def relies_on(self, path: str) -> bool:
        """The kind of event and its id are in no plan's lists, and everyone needs them."""
        return (
            self.paths is None
            or path in ("", "id")
            or any(f"{path}.".startswith(f"{listed}.") for listed in self.paths)
        )


def meetings(old: Path, steps: list[Step]) -> Iterator[tuple[Consumer, Path]]:
    producers, events, consumers = [old], [old], [Consumer(old, None)]
    for schema, rollout in steps:
        for action in rollout:
            if action["do"] == "produce":
                producers.append(schema)
                events.append(schema)
            elif action["do"] == "consume":
                consumers.append(Consumer(schema, tuple(action["read"])))
            elif action["for"] == "producers":
                del producers[:-1]
            elif action["for"] == "consumers":
                del consumers[:-1]
            else:
                events = list(producers)
            yield from itertools.product(consumers, events)


def harm(consumer: Consumer, answer: Json) -> str | None:
    if "failure" in answer:
        return f"fails: {answer['failure']}"
    written = answer["written"]
    for path, value in answer["read"].items():
        sent = written.get(path, written.get(RENAMES.get(path)))
        if consumer.relies_on(path) and value != sent:
            return f"reads {value!r} in `{path}`, where the event has {sent!r}"
    return None


def first_harm(java: subprocess.Popen[str], old: Path, steps: list[Step]) -> str | None:
    assert java.stdin and java.stdout
    for consumer, writer in dict.fromkeys(meetings(old, steps)):
        for variant in range(VARIANTS):
            print(writer, consumer.schema, variant, sep="\t", file=java.stdin, flush=True)
            if found := harm(consumer, json.loads(java.stdout.readline())):
                who = f"a consumer of {consumer.schema.parent.name}"
                return f"{who}, given an event of {writer.parent.name}, {found}"
    return None


def plans(program: Path, folder: Path, old: Path, new: Path) -> dict[str, list[Step]]:
    command: list[str | Path]
    command = [program, "migrate", old, new, "-o", folder / "steps", "--format", "json"]
    done = subprocess.run(command, check=True, capture_output=True, cwd=folder)
    report = json.loads(done.stdout)
    found = {"plan": [(Path(s["files"][0]["file"]), s["rollout"]) for s in report["steps"]]}
    if report["shortcutRollout"]:
        found["shortcut"] = [(new, report["shortcutRollout"])]
    return found


def without_waits(steps: list[Step]) -> list[Step]:
    return [(schema, [a for a in rollout if a["do"] != "wait"]) for schema, rollout in steps]


def play(program: Path, java: subprocess.Popen[str], folder: Path, sides: Json) -> Iterator[str]:
    """Yields the faults. A plan that does no harm without its waits would prove nothing."""
    old, new = folder / "old/s.avsc", folder / "new/s.avsc"
    for path, schema in zip((old, new), sides, strict=True):
        path.parent.mkdir()
        path.write_text(json.dumps(schema))
    for kind, steps in plans(program, folder, old, new).items():
        if found := first_harm(java, old, steps):
            yield f"in the {kind}, {found}"
        if not first_harm(java, old, without_waits(steps)):
            yield f"the {kind} does no harm without its waits"


def main() -> int:
    program, classes = (Path(argument).resolve() for argument in sys.argv[1:])
    command = [
        "java",
        "-Dslf4j.internal.verbosity=ERROR",
        "-cp",
        f"{classes}:{classes}/*",
        "SendEvents",
    ]
    failed = 0
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as java:
        for name, sides in CHANGES.items():
            with tempfile.TemporaryDirectory() as folder:
                faults = list(play(program, java, Path(folder), sides))
            for fault in faults:
                print(f"{name}: {fault}")
            failed += bool(faults)
    print(f"rollouts: {len(CHANGES) - failed} of {len(CHANGES)} changes lose no value in Avro Java")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
