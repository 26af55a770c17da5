"""Each finding about a change has help that can be followed to the letter: the release that it
describes passes. Where it starts a migration, it is the plan's first step."""

import json
import re
from typing import NamedTuple

import pytest

from migrations import compare, plan, step_schemas
from support import enum, field, optional, record


def event(*fields):
    return record("Cuenta", *fields)


def holding(kind, **attributes):
    return event(field("a", kind, **attributes))


def logical(kind, name, **attributes):
    return {"type": kind, "logicalType": name, **attributes}


def fixed(name, size):
    return {"type": "fixed", "name": name, "size": size}


def members(text):
    return json.loads(f"{{{text}}}")


class Advice(NamedTuple):
    rule: str
    old: object
    new: object
    pattern: str  # for the help
    follow: object  # makes the next release of the pattern's groups
    is_first_step: bool = False
    mode: str = "full"


def second_field(rule, old, new, default, second=None):
    return Advice(
        rule,
        holding(old),
        holding(new),
        r"keep `a` as it was, add `(\w+)` with the new type and a default",
        lambda name: event(field("a", old), field(name, second or new, default=default)),
    )


def keeping(rule, old, new, pattern):
    return Advice(rule, holding(old), holding(new), pattern, lambda kept: holding(json.loads(kept)))


ALTA, BAJA = record("Alta", field("nif"), field("nombre")), record("Baja", field("nif"))
MILLIS, MICROS = logical("long", "timestamp-millis"), logical("long", "timestamp-micros")
FIRST_RELEASE = r'first release it as `(\S+)` with ("aliases": .*\])'
OLD_NAME = r'let it read the old name: ("aliases": .*)'

ADVICE = [
    Advice(
        "field-added-without-default",
        event(),
        holding("int"),
        r"make it optional: (.*); or",
        lambda text: event({"name": "a"} | members(text)),
    ),
    Advice(
        "field-added-without-default",
        event(),
        holding("int"),
        r'add only ("default": .*) for now',
        lambda text: holding("int", **members(text)),
        True,
    ),
    Advice(
        "field-removed-without-default",
        holding("int"),
        event(),
        r"put it back with a default \((.*)\);",
        lambda text: holding("int", **members(text)),
        True,
    ),
    *[
        Advice(
            rule,
            holding("int"),
            event(field("b", "int")),
            FIRST_RELEASE,
            lambda name, text: event(field("b", "int") | {"name": name} | members(text)),
            True,
        )
        for rule in ("field-added-without-default", "field-removed-without-default")
    ],
    Advice(
        "field-added-without-default",
        holding("int", aliases=["b"]),
        event(field("b", "int")),
        OLD_NAME,
        lambda text: event(field("b", "int") | members(text)),
        True,
    ),
    Advice(
        "field-added-without-default",
        holding("int"),
        event(field("b", "int")),
        OLD_NAME,
        lambda text: event(field("b", "int") | members(text)),
        True,
        "backward",
    ),
    Advice(
        "field-removed-without-default",
        holding("int"),
        event(field("b", "long", aliases=["a"])),
        r"keep `(\w+)` too, give both a default and no alias",
        lambda name: event(field(name, "int", default=0), field("b", "long", default=0)),
        True,
    ),
    Advice(
        "value-lost",
        event(optional("nieve")),
        event(optional("nieveCaida")),
        FIRST_RELEASE,
        lambda name, text: event(optional("nieveCaida") | {"name": name} | members(text)),
        True,
    ),
    Advice(
        "type-renamed",
        record("Barco"),
        record("Nave"),
        FIRST_RELEASE,
        lambda name, text: record("Nave") | {"name": name} | members(text),
        True,
    ),
    Advice(
        "type-renamed",
        record("Barco", aliases=["Nave"]),
        record("Nave"),
        OLD_NAME,
        lambda text: record("Nave") | members(text),
        True,
    ),
    Advice(
        "type-renamed",
        record("mar.Barco"),
        record("rio.Nave"),
        FIRST_RELEASE,
        lambda name, text: record("rio.Nave") | {"name": name} | members(text),
        True,
    ),
    *[
        Advice(
            "enum-symbol-added",
            holding(enum("E", *symbols)),
            holding(new),
            r'first add only ("default": "\w+") to the enum',
            lambda text, symbols=symbols: holding(enum("E", *symbols) | members(text)),
            True,
        )
        for symbols, new in (
            (["A"], enum("E", "A", "B")),
            (["A"], enum("E", "UNKNOWN", "A", default="UNKNOWN")),
            (["A", "OTRO"], enum("E", "A", "OTRO", "B")),
        )
    ],
    Advice(
        "enum-symbol-removed",
        holding(enum("E", "A", "B")),
        holding(enum("E", "B")),
        r'remove it and add ("default": "\w+") to the enum',
        lambda text: holding(enum("E", "B") | members(text)),
        True,
    ),
    Advice(
        "value-lost",
        holding(enum("E", "A", "B", default="A")),
        holding(enum("E", "A", default="A")),
        r"keep `(\w+)` while",
        lambda symbol: holding(enum("E", "A", symbol, default="A")),
    ),
    second_field("type-changed", "int", "long", 0),
    second_field("nullability-changed", "int", ["null", "int"], None),
    second_field("nullability-changed", ["null", "int"], "int", 0),
    second_field("union-branch-added", ["null", "int"], ["null", "int", "string"], None),
    second_field("fixed-size-changed", fixed("F", 1), fixed("F", 2), "\0\0", fixed("G", 2)),
    Advice(
        "union-branch-added",
        holding([ALTA]),
        holding([ALTA, BAJA]),
        r"set the subject to (BACKWARD) for that registration",
        lambda level: (holding([ALTA, BAJA]), level.lower()),
    ),
    Advice(
        "union-branch-removed",
        holding(["int", "string"]),
        holding(["int"]),
        r"keep the branch (.*), and stop sending it",
        lambda branch: holding(["int", json.loads(branch)]),
    ),
    Advice(
        "default-removed",
        holding("int", default=3),
        holding("int"),
        r'keep ("default": \d+)',
        lambda text: holding("int", **members(text)),
    ),
    Advice(
        "default-changed",
        holding("int", default=3),
        holding("int", default=4),
        r'keep ("default": \d+)',
        lambda text: holding("int", **members(text)),
    ),
    Advice(
        "logical-type-changed",
        holding(MILLIS),
        holding(MICROS),
        r"keep (\S+), and add a new optional field for (\S+)",
        lambda old, new: event(
            field("a", logical("long", old)), optional("b", logical("long", new))
        ),
    ),
    keeping("logical-type-removed", MILLIS, "long", r"keep (\{.*\})"),
    keeping("lossy-promotion", "bytes", "string", r'keep ("\w+")'),
    Advice(
        "decimal-precision-changed",
        holding(logical("bytes", "decimal", precision=9)),
        holding(logical("bytes", "decimal", precision=5)),
        r'keep ("precision": \d+)',
        lambda text: holding(logical("bytes", "decimal") | members(text)),
    ),
    Advice(
        "union-misresolved",
        holding(["null", enum("a.E", "A", default="A")]),
        holding(["null", enum("b.E", "A", "B", default="A")]),
        r"keep the union's branches as they were: the same full names",
        lambda: holding(["null", enum("a.E", "A", "B", default="A")]),
    ),
    Advice(
        "alias-misapplied",
        holding("int"),
        event(field("a", "int"), field("b", "int", default=0, aliases=["a"])),
        r'remove the alias "a"',
        lambda: event(field("a", "int"), field("b", "int", default=0)),
    ),
    Advice(
        "alias-misapplied",
        record("x.R", field("a", "int", default=0)),
        record("y.R", field("b", "int", default=0, aliases=["a"])),
        FIRST_RELEASE,
        lambda name, text: record(
            "y.R", field("b", "int", default=0) | {"name": name} | members(text)
        ),
        True,
    ),
]


@pytest.mark.parametrize("advice", ADVICE, ids=lambda advice: advice.rule)
def test_the_release_that_the_help_describes_passes(folder, advice):
    findings = compare(folder, advice.old, advice.new, "--mode", advice.mode).findings
    (text,) = {finding["help"] for finding in findings if finding["rule"] == advice.rule}
    found = re.search(advice.pattern, text)
    assert found, text
    followed = advice.follow(*found.groups())
    followed, mode = followed if isinstance(followed, tuple) else (followed, advice.mode)

    result = compare(folder, advice.old, followed, "--mode", mode)
    assert result.status == 0 and advice.rule not in result.rules, result
    if advice.is_first_step:
        planned = plan(folder, advice.old, advice.new, "--mode", advice.mode)
        assert step_schemas(folder, planned)[0] == followed


def test_the_second_field_has_the_name_that_the_plan_gives_it(folder):
    old = event(field("a", "int"), field("a_v2"))
    new = event(field("a", "long"), field("a_v2"))
    assert "add `a_v3`" in compare(folder, old, new).findings[0]["help"]
    first = step_schemas(folder, plan(folder, old, new))[0]
    assert [each["name"] for each in first["fields"]] == ["a", "a_v3", "a_v2"]


@pytest.mark.parametrize(
    ("branches", "added", "note"),
    [
        ([ALTA, BAJA], record("Mudanza", field("nif"), field("calle")), "`Mudanza` as a `Baja`"),
        ([ALTA, BAJA], record("Corte", field("motivo")), "fail on the first such value"),
        (
            [record("Alta", optional("n", "int"))],
            record("Corte", optional("n", "string")),
            "or take it for another record",
        ),
    ],
)
def test_a_new_event_type_is_told_with_its_true_risk(folder, branches, added, note):
    (finding,) = compare(folder, holding(branches), holding([*branches, added])).findings
    assert note in finding["notes"][0]


def test_a_union_of_other_files_types_is_not_told_to_use_a_file(folder):
    for name in "ABC":
        folder.write(f"types/{name}.avsc", record(name, field(name.lower())))
    (finding,) = compare(folder, ["A", "B"], ["A", "B", "C"], "-I", "types").findings
    assert "--accept 'consumers first'" in finding["help"]
    assert "file" not in finding["help"]
