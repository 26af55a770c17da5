"""--counterexamples, judged by an Avro that shares no code with ours."""

import json
from pathlib import Path

import avro.errors
import avro.schema
import pytest
from avro.datafile import DataFileReader
from avro.io import DatumReader

from support import enum, field, optional, record

COMMAND = ("diff", "old.avsc", "new.avsc", "--ignore", "envelope,topic", "--counterexamples", "out")


def read(file, reader=None):
    schema = reader and avro.schema.parse(json.dumps(reader))
    with DataFileReader(file.open("rb"), DatumReader(readers_schema=schema)) as records:
        return list(records)


def root(*fields):
    return record("Cuenta", *fields, namespace="acua")


def holding(kind):
    return root(field("a", kind))


def fixed(name, size):
    return {"type": "fixed", "name": name, "size": size}


def array(items):
    return {"type": "array", "items": items}


def mapping(values):
    return {"type": "map", "values": values}


def deep(*fields):
    return holding(["null", array(mapping(["null", record("Inner", *fields)]))])


def linked(kind):
    return root(optional("next", "Cuenta"), field("value", kind))


EVERY_KIND = [
    *(field(f"a_{kind}", kind) for kind in ("null", "boolean", "int", "long", "float", "double")),
    field("raw", "bytes"),
    field("text"),
    field("state", enum("State", "OPEN")),
    field("hash", fixed("Hash", 3)),
    field("again", "Hash"),
    field("list", array("int")),
    field("table", mapping("int")),
    field("choice", ["string", "null"]),
    field("inner", record("other.Inner", field("x", "acua.State"))),
    field("day", {"type": "int", "logicalType": "date"}),
    field("money", {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}),
]
BOTH = ["backward", "forward"]

BREAKS = {
    "field added": (root(*EVERY_KIND), root(*EVERY_KIND, field("iban")), ["backward"]),
    "field removed": (root(field("b"), field("iban")), root(field("b")), ["forward"]),
    "field added deep down": (deep(), deep(field("iban")), ["backward"]),
    "null gained": (holding("string"), holding(["string", "null"]), ["forward"]),
    "null lost": (holding(["string", "null"]), holding("string"), ["backward"]),
    "promotion": (holding("int"), holding("long"), ["forward"]),
    "items changed": (holding(array("int")), holding(array("string")), BOTH),
    "recursive type": (linked("boolean"), linked("string"), BOTH),
    "symbol replaced": (holding(enum("E", "A", "B")), holding(enum("E", "A", "C")), BOTH),
    "enum renamed": (holding(enum("E", "A")), holding(enum("F", "A")), BOTH),
    "branch replaced": (
        holding(["null", "int", "boolean"]),
        holding(["null", "int", "string"]),
        BOTH,
    ),
    "size changed": (holding(fixed("F", 2)), holding(fixed("F", 4)), BOTH),
}


def prove(folder, old, new, *options):
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    result = folder.json(*COMMAND, *options)
    return [example for f in result.findings for example in f["counterexamples"]]


@pytest.mark.parametrize("name", BREAKS)
def test_own_schema_reads_it_and_the_other_cannot(folder, name):
    old, new, directions = BREAKS[name]
    examples = prove(folder, old, new)
    assert sorted(example["direction"] for example in examples) == directions
    assert {Path(e["file"]).name for e in examples} == {f.name for f in folder.path.glob("out/*")}
    for example in examples:
        writer, reader = (old, new) if example["direction"] == "backward" else (new, old)
        file = folder.path / example["file"]
        assert len(read(file)) == 1
        assert read(file, writer) == read(file)
        with pytest.raises(avro.errors.SchemaResolutionException):
            read(file, reader)


def test_report_shows_the_record_and_names_its_file(folder):
    old, new, _ = BREAKS["symbol replaced"]
    examples = prove(folder, old, new)
    text = folder.run(*COMMAND).out
    assert [example["value"] for example in examples] == [{"a": "B"}, {"a": "C"}]
    for example in examples:
        assert read(folder.path / example["file"]) == [example["value"]]
        assert example["file"] in text
        assert json.dumps(example["value"]) in text


def test_only_protected_directions_are_proved(folder):
    old, new, _ = BREAKS["size changed"]
    examples = prove(folder, old, new, "--mode", "forward")
    assert [example["direction"] for example in examples] == ["forward"]


def test_header_stands_alone(folder):
    folder.write("types/Office.avsc", record("common.Office", field("code", "int")))
    old = root(field("office", "common.Office"), field("note", default="año"))
    new = root(*old["fields"], field("iban"))
    saved = f"// Saved on Windows.\r\n{json.dumps(old)}".encode("utf-16")
    (example,) = prove(folder, saved, new, "-I", "types")
    with DataFileReader((folder.path / example["file"]).open("rb"), DatumReader()) as records:
        assert json.loads(records.schema)["fields"][1]["default"] == "año"
        assert list(next(records)["office"]) == ["code"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (holding(record("A")), holding(record("B")), "ignores the names of records"),
        (holding("Cuenta"), root(field("a", "Cuenta"), field("b")), "no record reaches"),
        (holding(fixed("F", 2**30)), holding(fixed("F", 2**30 + 1)), "huge"),
    ],
)
def test_reason_is_given_where_there_is_none(folder, old, new, reason):
    assert prove(folder, old, new) == []
    result = folder.run(*COMMAND)
    assert result.status == 1
    assert reason in result.out
    assert list(folder.path.glob("out/*")) == []


def test_change_to_a_type_that_the_build_supplies_has_none(plain):
    money = field("x", "jar.Money")
    plain.commit({"A.avsc": record("A", money), "B.avsc": record("B", money)})
    plain.write("A.avsc", record("A", field("x")))
    result = plain.run("check", "--counterexamples", "out")
    assert result.status == 1
    assert "defined elsewhere" in result.out


def test_nothing_is_written_without_the_option(folder):
    old, new, _ = BREAKS["promotion"]
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    (finding,) = folder.json(*COMMAND[:-2]).findings
    assert "counterexamples" not in finding
    assert len(list(folder.path.iterdir())) == 2


def test_folder_that_cannot_be_made_is_a_failure(folder):
    old, new, _ = BREAKS["promotion"]
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    folder.write("out", "a file")
    result = folder.run(*COMMAND)
    assert result.status == 2
    assert "cannot create the folder out" in result.err
