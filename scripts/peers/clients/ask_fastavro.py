"""Answers the questions of peers.py with fastavro."""

import importlib
import io
import json
import sys
from collections.abc import Callable
from pathlib import Path

# Only the peers' own environment has it, so the type checker is not sent looking for it.
fastavro = importlib.import_module("fastavro")


def load(path: str) -> object:
    return fastavro.parse_schema(json.loads(Path(path).read_text(encoding="utf-8-sig")))


def read(reader_path: str, writer_path: str, records: str) -> None:
    reader, writer = load(reader_path), load(writer_path)
    for record in Path(records).read_text().splitlines():
        fastavro.schemaless_reader(io.BytesIO(bytes.fromhex(record)), writer, reader)


def write(path: str, records: str) -> None:
    """Writes each record as the plain values that a producer has, and sees what arrives."""
    schema = load(path)

    def decode(data: bytes, **options: bool) -> object:
        return fastavro.schemaless_reader(io.BytesIO(data), schema, **options)

    for record in map(bytes.fromhex, Path(records).read_text().splitlines()):
        written = io.BytesIO()
        fastavro.schemaless_writer(written, schema, decode(record))
        meant, got = (repr(decode(d, return_named_type=True)) for d in (record, written.getvalue()))
        if meant != got:
            raise ValueError(f"{meant} became {got}")


def answer(verb: str, *paths: str) -> str:
    verbs: dict[str, Callable[..., object]] = {"load": load, "read": read, "write": write}
    try:
        verbs[verb](*paths)
    except Exception as failure:
        return " ".join(f"{type(failure).__name__}: {failure}".split())
    return "ok"


if __name__ == "__main__":
    for question in sys.stdin:
        print(answer(*question.rstrip("\n").split("\t")), flush=True)
