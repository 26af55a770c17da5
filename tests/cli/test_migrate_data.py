"""Values survive a migration: Python's Avro library writes under each step, and reads under its
neighbours."""

import io
import json
from itertools import pairwise

import avro.io
import avro.schema
import pytest

from migrations import plan, step_schemas
from support import enum, field, optional, record

# The names that hold one value, and that value in each type that it has.
AMOUNT = {"int": 41, "long": 41, "double": 41.0, "string": "41"}
OWNER = {"string": "Añil"}
KIND = {"string": "BAJA", "enum": "BAJA"}
DIGEST = {"fixed": b"\x07"}
MEANINGS = {
    "saldo": AMOUNT,
    "importe": AMOUNT,
    "titular": OWNER,
    "titularDeCuenta": OWNER,
    "cliente": OWNER,
    "tipo": KIND,
    "huella": DIGEST,
}


def meaning_of(name):
    return MEANINGS.get(name.removesuffix("_v2"))


def value_for(schema, meaning):
    if schema.type == "union":
        return value_for(next(each for each in schema.schemas if each.type != "null"), meaning)
    if schema.type == "record":
        return {each.name: value_for(each.type, meaning_of(each.name)) for each in schema.fields}
    if schema.type == "array":
        return [value_for(schema.items, meaning)]
    if schema.type == "map":
        return {"key": value_for(schema.values, meaning)}
    return meaning[schema.type] * (schema.size if schema.type == "fixed" else 1)


def meanings_in(value, meaning=None):
    """The ids of the meanings whose true value is somewhere in a decoded value."""
    if isinstance(value, dict):
        return {
            found
            for key, part in value.items()
            for found in meanings_in(part, meaning_of(key) or meaning)
        }
    if isinstance(value, list):
        return {found for part in value for found in meanings_in(part, meaning)}
    value = value[:1] if isinstance(value, bytes) else value
    return {id(meaning)} if meaning and value in meaning.values() else set()


def objects_in(schema):
    if isinstance(schema, dict):
        yield schema
        schema = [schema.get(key) for key in ("type", "fields", "items", "values")]
    for part in schema if isinstance(schema, list) else []:
        yield from objects_in(part)


def with_aliases_applied(writer, reader):
    """The library ignores aliases. The specification has them rewrite the writer's schema."""
    names = {
        alias: each["name"] for each in objects_in(reader) for alias in each.get("aliases", [])
    }
    writer = json.loads(json.dumps(writer))
    for each in objects_in(writer):
        each.pop("aliases", None)
        if each.get("name") in names:
            each["name"] = names[each["name"]]
    return writer


def parse(schema):
    return avro.schema.parse(json.dumps(schema))


def send(writer, reader):
    value = value_for(parse(writer), None)
    data = io.BytesIO()
    avro.io.DatumWriter(parse(writer)).write(value, avro.io.BinaryEncoder(data))
    data.seek(0)
    decoder = avro.io.DatumReader(parse(with_aliases_applied(writer, reader)), parse(reader))
    return value, decoder.read(avro.io.BinaryDecoder(data))


def nested(*fields, name="Datos"):
    return record("Cuenta", field("payload", record(name, *fields)))


def within(kind, *fields):
    inner = record("Linea", *fields)
    types = {
        "array": {"type": "array", "items": inner},
        "map": {"type": "map", "values": inner},
        "union": ["null", inner],
    }
    return record("Cuenta", field("lineas", types[kind]))


def fixed(size):
    return {"type": "fixed", "name": "Huella", "size": size}


CHANGES = {
    "widened": (nested(field("saldo", "int")), nested(field("saldo", "long"))),
    "retyped": (nested(field("saldo", "string")), nested(field("saldo", "double"))),
    "made optional": (nested(field("saldo", "int")), nested(optional("saldo", "int"))),
    "made required": (nested(optional("saldo", "int")), nested(field("saldo", "int"))),
    "optional retyped": (nested(optional("saldo", "int")), nested(optional("saldo", "string"))),
    "string to enum": (
        nested(field("tipo")),
        nested(field("tipo", enum("Tipo", "UNKNOWN", "BAJA", default="UNKNOWN"))),
    ),
    "enum symbols replaced": (
        nested(field("tipo", enum("Tipo", "ALTA", "BAJA", "X"))),
        nested(field("tipo", enum("Tipo", "ALTA", "Y", "BAJA"))),
    ),
    "fixed resized": (nested(field("huella", fixed(2))), nested(field("huella", fixed(4)))),
    "renamed": (nested(field("titular")), nested(field("cliente"))),
    "renamed with an alias": (
        nested(field("titular")),
        nested(field("cliente", aliases=["titular"])),
    ),
    "optional renamed": (nested(optional("titular")), nested(optional("titularDeCuenta"))),
    "renamed and retyped": (
        nested(field("saldo", "int")),
        nested(field("importe", "string", aliases=["saldo"])),
    ),
    "renamed with its record": (nested(field("titular")), nested(field("cliente"), name="Otros")),
    "two renamed": (
        nested(field("titular"), field("saldo", "int")),
        nested(field("cliente"), field("importe", "int")),
    ),
    **{
        f"in {kind}": (
            within(kind, field("titular"), field("saldo", "int")),
            within(kind, field("cliente"), field("saldo", "string")),
        )
        for kind in ("array", "map", "union")
    },
}


@pytest.mark.parametrize("name", CHANGES)
def test_each_value_reaches_both_neighbours(folder, name):
    old, new = CHANGES[name]
    versions = [old, *step_schemas(folder, plan(folder, old, new))]
    assert len(versions) > 2
    wanted = meanings_in(value_for(parse(old), None))
    assert wanted
    for before, after in pairwise(versions):
        for writer, reader in ((before, after), (after, before)):
            written, read = send(writer, reader)
            assert meanings_in(read) == wanted, (written, read)


def test_a_rename_made_at_once_would_be_caught():
    _, read = send(*CHANGES["optional renamed"])
    assert not meanings_in(read)
