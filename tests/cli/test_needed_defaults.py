"""Removing a field makes old readers use its default. The verdicts are Avro Java 1.12.1's."""

import json

import pytest

from support import enum, field, record

FAILS = ["needed-default-fails"]
MAY_FAIL = ["needed-default-may-fail"]
UUID = {"type": "string", "logicalType": "uuid"}
LIST = {"type": "array", "items": "int"}
MAP = {"type": "map", "values": "int"}
CHANGES = ("--select", "evolution,runtime")


def remove(folder, kind, default):
    folder.write("old.avsc", record("R", field("id"), field("gone", kind, default=default)))
    folder.write("new.avsc", record("R", field("id")))


@pytest.mark.parametrize(
    ("kind", "default", "expected"),
    [
        ("string", None, FAILS),
        ("int", "0", FAILS),
        ("long", 1.0, []),
        ("double", "NaN", []),
        (["null", "int"], "null", FAILS),
        (["null", "string"], "null", []),
        (["string", "null"], None, []),
        (enum("E", "A", default="A"), "Z", FAILS),
        ([enum("E", "A"), "null"], None, FAILS),
        ({"type": "fixed", "name": "F", "size": 2}, "", []),
        (LIST, None, []),
        (LIST, ["a"], FAILS),
        ([LIST, "null"], None, MAY_FAIL),
        ([MAP, "null"], None, []),
        (MAP, [1], FAILS),
        (record("P", field("x", "int")), {}, FAILS),
        (record("P", field("x", "int", default=1)), None, []),
        (record("P", field("x", "int", default=None)), {}, FAILS),
        (record("P", field("x", "int", default=None)), {"x": 1}, []),
        (UUID, "", MAY_FAIL),
        (record("P", field("x", UUID, default="")), {}, MAY_FAIL),
    ],
)
def test_verdict(folder, kind, default, expected):
    remove(folder, kind, default)
    assert folder.json("old.avsc", "new.avsc", *CHANGES).rules == expected
    assert folder.json("old.avsc", "new.avsc", *CHANGES, "--mode", "backward").rules == []


def test_a_default_that_needs_itself_ends(folder):
    remove(folder, record("P", field("next", "P", default={})), {})
    assert folder.run("old.avsc", "new.avsc", "--select", "evolution").status == 0


@pytest.mark.parametrize(
    ("kind", "default", "mended"),
    [("string", None, ""), (enum("E", "A"), "Z", "A"), ([enum("E", "A"), "null"], None, "A")],
)
def test_the_plan_mends_the_default_first(folder, tmp_path, kind, default, mended):
    remove(folder, kind, default)
    steps = tmp_path / "steps"
    assert folder.run("migrate", "old.avsc", "new.avsc", "-o", str(steps)).status == 0
    first, second = (json.loads(path.read_text()) for path in sorted(steps.glob("*/*.avsc")))
    assert first["fields"][1]["default"] == mended
    assert second == record("R", field("id"))


@pytest.mark.parametrize(
    "attributes",
    [
        {"logicalType": "uuid"},
        {"type": {"type": "string", "logicalType": "UUID"}},
        {"type": {"type": "string", "logicaltype": "uuid"}},
    ],
)
@pytest.mark.parametrize(("default", "left"), [("", ["ignored-attribute"]), ("0-0-0-0-0", [])])
def test_no_fix_turns_on_a_logical_type_that_the_default_breaks(folder, attributes, default, left):
    folder.write("a.avsc", record("R", field("id", default=default, **attributes)))
    folder.run("lint", "a.avsc", "--select", "schema", "--fix")
    assert folder.json("lint", "a.avsc", "--select", "schema").rules == left


def test_any_new_event_is_a_counterexample(folder):
    remove(folder, enum("E", "A"), "Z")
    (finding,) = folder.json("old.avsc", "new.avsc", *CHANGES, "--counterexamples", "out").findings
    assert [example["direction"] for example in finding["counterexamples"]] == ["forward"]
