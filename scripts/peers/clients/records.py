"""Encodes records of any schema, so that every branch and symbol soon appears."""

import struct
from random import Random
from typing import Any

from random_schema import long, sized

Json = Any

# Values that every logical type can take: a peer must fail on resolution or not at all.
LEAVES = {
    "null": b"",
    "boolean": b"\1",
    "int": long(1),
    "long": long(1),
    "float": struct.pack("<f", 1.5),
    "double": struct.pack("<d", 1.5),
    "bytes": sized(b"\1"),
    "string": sized(b"00000000-0000-0000-0000-000000000000"),
}
DEEPEST = 24
ATTEMPTS = 100


class Encoder:
    def __init__(self, schema: Json) -> None:
        self.random = Random(1)
        self.named: dict[str, tuple[Json, str]] = {}
        self.define(schema, "")

    def define(self, kind: Json, space: str) -> None:
        if isinstance(kind, dict) and kind["type"] in ("record", "error", "enum", "fixed"):
            space = namespace_of(kind, space)
            self.named[qualify(kind["name"].split(".")[-1], space)] = (kind, space)
        for part in parts_of(kind):
            self.define(part, space)

    def encode(self, kind: Json, space: str, depth: int) -> bytes:
        if depth > DEEPEST:
            raise RecursionError
        if isinstance(kind, list):
            index = self.random.randrange(len(kind))
            return long(index) + self.encode(kind[index], space, depth + 1)
        word = kind if isinstance(kind, str) else kind["type"]
        if word in LEAVES:
            return LEAVES[word]
        if word in ("record", "error"):
            inner = namespace_of(kind, space)
            return b"".join(self.encode(part, inner, depth + 1) for part in parts_of(kind))
        if word == "enum":
            return long(self.random.randrange(len(kind["symbols"])))
        if word == "fixed":
            return bytes(kind["size"])
        if word in ("array", "map"):
            if self.random.random() < 0.2:
                return long(0)
            item = self.encode(parts_of(kind)[0], space, depth + 1)
            return long(1) + (sized(b"k") if word == "map" else b"") + item + long(0)
        return self.encode(*self.named.get(qualify(word, space)) or self.named[word], depth + 1)


def is_finite(schema: Json) -> bool:
    """Whether each record of the schema has a value: one that must hold itself has none."""
    encoder = Encoder(schema)

    def has_value(definition: Json, space: str) -> bool:
        for _ in range(ATTEMPTS):
            try:
                encoder.encode(definition, space, 0)
                return True
            except (RecursionError, ValueError):
                continue
        return False

    return all(has_value(*named) for named in encoder.named.values())


def qualify(name: str, space: str) -> str:
    return f"{space}.{name}" if space and "." not in name else name


def namespace_of(definition: Json, enclosing: str) -> str:
    return str(definition["name"].rpartition(".")[0] or definition.get("namespace", enclosing))


def parts_of(kind: Json) -> list[Json]:
    if not isinstance(kind, dict):
        return kind if isinstance(kind, list) else []
    if kind["type"] in ("record", "error"):
        return [field["type"] for field in kind["fields"]]
    key = {"array": "items", "map": "values"}.get(kind["type"])
    return [kind[key]] if key else []


def records_in_hexadecimal(schema: Json) -> str:
    """One record a line. An attempt that grows too deep, or meets an empty union, is dropped."""
    encoder = Encoder(schema)
    lines = set()
    for _ in range(ATTEMPTS):
        try:
            lines.add(encoder.encode(schema, "", 0).hex() + "\n")
        except (RecursionError, ValueError):
            continue
    return "".join(sorted(lines))
