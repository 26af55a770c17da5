"""Answers the questions of peers.py with fastavro."""

import importlib
import io
import json
import sys
from pathlib import Path

# Only the peers' own environment has it, so the type checker is not sent looking for it.
fastavro = importlib.import_module("fastavro")


def load(path: str) -> object:
    return fastavro.parse_schema(json.loads(Path(path).read_bytes()))


def read(reader_path: str, writer_path: str, records: str) -> None:
    reader, writer = load(reader_path), load(writer_path)
    for record in Path(records).read_text().splitlines():
        fastavro.schemaless_reader(io.BytesIO(bytes.fromhex(record)), writer, reader)


def answer(verb: str, *paths: str) -> str:
    try:
        if verb == "load":
            load(*paths)
        else:
            read(*paths)
    except Exception as failure:
        return " ".join(f"{type(failure).__name__}: {failure}".split())
    return "ok"


if __name__ == "__main__":
    for question in sys.stdin:
        print(answer(*question.rstrip("\n").split("\t")), flush=True)
