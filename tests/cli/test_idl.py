"""Avro IDL in one file: findings, help, fixes and the other commands."""

import json
import re

import avro.datafile
import avro.io
import pytest

from support import ROOT, TOPIC, event, field, record

EXAMPLE = ROOT / "fixtures/idl/fix-style"
EVENT = (EXAMPLE / "old.avdl").read_text()


def diff(folder, old, new, *arguments):
    folder.write("old.avdl", old)
    folder.write("new.avdl", new)
    return folder.json(
        "diff", "old.avdl", "new.avdl", "--select", "schema,evolution,runtime", *arguments
    )


def test_a_finding_points_at_the_idl_and_helps_in_it(folder):
    diff(folder, "record R {\n}\n", "record R {\n  /** Año */ string iban;\n}\n")
    result = folder.run("old.avdl", "new.avdl", "--select", "evolution")
    assert result.status == 1
    assert "--> new.avdl:2:21" in result.out
    assert "2 |   /** Año */ string iban;\n   |                     ^^^^\n" in result.out
    assert "help: make it optional: `string? iban = null;`" in result.out


@pytest.mark.parametrize(
    ("old", "new", "help"),
    [
        (
            "",
            "string? x;",
            "being nullable is not enough: give it a default, as in `string? x = null;`",
        ),
        ("", "array<int> x;", "make it optional: `union { null, array<int> } x = null;`"),
        ("", 'int @order("ignore") x;', '`int? @order("ignore") x = null;`'),
        ("", '@default("a") string x;', """write `= "a"` behind the field's name"""),
        ("", "string x = null;", "to make it optional, write `string? x = null;`"),
        ("", 'union { int, null } x = "null";', "write null without quotes: `= null`"),
        ("", "strng? x = null;", "did you mean `string`?"),
        ("", "timestamp? x = null;", "in its place, write `timestamp_ms`"),
        ("", 'int @alias(["y"]) x = 0;', "did you mean `@aliases`?"),
        ("", 'string @logicalType("uuid") x = "";', "put it before the type: `uuid`"),
        ("", "@x(1) union { null, int } x = null;", "put it before the branch"),
        ("", "R2 x = {}; } record R2 { int type;", 'add "type": 0'),
        ("", "int @defualt(1) x;", "did you mean a default, written after `=`?"),
        ("int old;", "int olds;", '`old` with `@aliases(["olds"])`'),
        ("int x;", "", "put it back with a default (`= 0`)"),
        ("int x = 1;", "int x = 2;", "keep `= 1`;"),
        (
            "} enum E {A} record S {",
            "} enum E {A, B} record S {",
            "the default `= A;`",
        ),
    ],
)
def test_help_speaks_idl(folder, old, new, help):
    result = diff(folder, f"record R {{ {old} }}", f"record R {{ {new} }}")
    assert any(help in finding["help"] for finding in result.findings), result


def test_syntax_errors_are_all_reported_and_mended(folder):
    file = folder.write("a.avdl", "enum E { A, B, };\r\nrecord R {\r\n  int a\r\n  E b,\r\n}\r\n")
    assert folder.json("lint", "a.avdl").rules == ["invalid-schema"] * 4
    assert folder.run("lint", "a.avdl", "--select", "schema", "--fix").status == 0
    assert file.read_bytes() == b"enum E { A, B }\r\nrecord R {\r\n  int a;\r\n  E b;\r\n}\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fix_keeps_the_style_and_the_encoding(folder, encoding, line_end):
    def encoded(name):
        return (EXAMPLE / name).read_text().replace("\n", line_end).encode(encoding)

    assert diff(folder, EVENT, encoded("new.avdl"), "--fix").status == 0
    assert (folder.path / "new.avdl").read_bytes() == encoded("fixed.avdl")


def test_a_new_event_is_given_its_envelope_and_namespace(folder):
    file = folder.write(
        f"{TOPIC}-value.avdl",
        "namespace x;\nschema Cuenta;\n\nenum Tipo { UNKNOWN } = UNKNOWN;\n\n"
        "record Cuenta {\n\tTipo eventType;\n\tstring payload;\n}\n",
    )
    assert folder.run("lint", file.name, "--fix", "--strict").status == 0
    text = file.read_text()
    assert text.startswith(f"namespace {TOPIC};\nschema Cuenta;\n")
    assert "\n\tstring? parentId = null;\n" in text
    assert "@namespace" not in text


def test_a_set_is_compared_type_by_type(folder):
    old = "record A { int a; } record B { int b; } record Gone {} enum Unused { X }"
    result = diff(folder, old, "record New {} record B { string b; } record A { int a; }")
    assert result.rules == ["schema-deleted", "type-changed"]
    assert "`Gone`" in next(f for f in result.findings if f["rule"] == "schema-deleted")["message"]


def test_a_renamed_type_is_not_also_deleted(folder):
    result = diff(folder, "record R { A a; } record A {}", "record R { B a; } record B {}")
    assert result.rules == ["type-renamed"]


def test_namesakes_do_not_stand_in_for_each_other(folder):
    old = "record a.R { int x; } record b.R { string x; }"
    new = "record a.R { string x; } record b.R { int x; }"
    assert diff(folder, old, new).rules == ["type-changed"] * 2


def test_a_type_is_followed_into_another_namespace(folder):
    result = diff(folder, "namespace a; record R { int x; }", "namespace b; record R {}")
    assert "field-removed-without-default" in result.rules


def test_the_one_event_of_a_topic_cannot_be_replaced(folder):
    assert diff(folder, "record A {}", "record B {}").rules == ["schema-deleted"]
    assert diff(folder, "record A {}", "record B {}", "--topic", TOPIC).rules == ["type-renamed"]


def test_only_unused_records_are_events(folder):
    folder.write("a.avdl", EVENT.rstrip()[:-1] + "record Query {} void ask(Query q); }")
    assert folder.json("lint", "a.avdl", "--topic", TOPIC).rules == []


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("name", ["R", "Other"])
def test_one_side_may_be_json(folder, backwards, name):
    folder.write("a.avsc", record(name, field("x", "int")))
    folder.write("a.avdl", 'enum E { A } record R { string x; E e = "A"; }')
    files = ["a.avdl", "a.avsc"] if backwards else ["a.avsc", "a.avdl"]
    assert "type-changed" in folder.json("diff", *files).rules


def test_a_pipe_is_known_by_its_start(folder):
    folder.write("new.avdl", "record R { long x; }")
    result = folder.json("diff", "-", "new.avdl", stdin=b"// old\nrecord R { int x; }")
    assert "type-changed" in result.rules


@pytest.mark.parametrize("value", [True, False, "true", "false", 1, None])
def test_one_way_must_be_a_boolean(folder, value):
    message = {"request": [], "response": "null", "one-way": value}
    folder.write("p.avpr", {"protocol": "P", "messages": {"m": message}})
    result = folder.json("lint", "p.avpr", "--select", "schema")
    assert result.rules == ([] if isinstance(value, bool) else ["invalid-schema"])


@pytest.mark.parametrize("message", [[1], [], "ping", None])
def test_a_message_that_is_no_object_is_reported(folder, message):
    folder.write("p.avpr", {"protocol": "P", "messages": {"m": message}})
    result = folder.json("lint", "p.avpr", "--select", "schema")
    assert result.status == 1 and set(result.rules) == {"invalid-schema"}


def test_a_protocol_in_json_is_a_set_too(folder):
    def protocol(*types):
        return {"protocol": "P", "namespace": "n", "types": list(types)}

    folder.write("old.avpr", protocol(record("A")))
    folder.write("new.avpr", protocol(record("A", field("b", "B")), record("B")))
    result = folder.json("diff", "old.avpr", "new.avpr", "--select", "evolution")
    assert result.rules == ["field-added-without-default"]
    assert '"default": null' in result.findings[0]["help"]


def test_a_counterexample_is_a_record_of_the_event(folder):
    diff(folder, EVENT, EVENT.replace("string cliente", "int cliente"), "--counterexamples", "out")
    with next(folder.path.glob("out/*-backward.avro")).open("rb") as file:
        reader = avro.datafile.DataFileReader(file, avro.io.DatumReader())
        assert json.loads(reader.schema)["name"] == "Cuenta"
        assert next(reader)["payload"]["cliente"] == ""


def test_the_catalogue_shows_the_idl(folder):
    folder.write(f"pro/{TOPIC}-value.avdl", EVENT)
    folder.write(f"pre/{TOPIC}-value.avsc", event())
    assert folder.run("docs", "-o", "site", "pre=pre", "pro=pro").status == 0
    pages = [re.sub("<.*?>", "", page.read_text()) for page in folder.path.glob("site/*.html")]
    assert any("protocol Cuentas {" in page and "Quién paga." in page for page in pages)


def test_syntax_is_mended_though_that_uncovers_an_error(folder):
    file = folder.write("R.avdl", "record R { Missing a }")
    assert folder.run("lint", "R.avdl", "--fix", "--select", "schema").status == 1
    assert file.read_text() == "record R { Missing a; }"
