"""`bundle`: one schema that needs no other file."""

import json

import avro.schema
import pytest

from support import enum, field, optional, record

CURRENCY = enum("Currency", "EUR", "USD", namespace="acua.iso")
MONEY = record("Money", field("currency", "acua.iso.Currency"), namespace="acua.common", owner="x")
PAGO = record(
    "Pago",
    field("gross", "acua.common.Money", alsoAccepts=["string"], doc="Años"),
    optional("net", {"type": "acua.common.Money"}),
    optional("refund", "Pago"),
    namespace="acua.pago",
)


@pytest.fixture
def types(folder):
    folder.write("types/Currency.avsc", CURRENCY)
    folder.write("types/Money.avsc", MONEY)
    return folder


def bundle(folder, *arguments, **options):
    result = folder.run("bundle", *arguments, **options)
    assert (result.status, result.err) == (0, ""), result
    avro.schema.parse(result.out)
    return result.report


def test_types_are_inlined_at_first_use_with_every_attribute(types):
    types.write("Pago.avsc", "\ufeff// A comment.\r\n" + json.dumps(PAGO))
    gross, net, refund = bundle(types, "Pago.avsc", "-I", "types")["fields"]
    money = {**MONEY, "fields": [field("currency", CURRENCY)]}
    assert gross == field("gross", money, alsoAccepts=["string"], doc="Años")
    assert net["type"] == ["null", "acua.common.Money"]
    assert refund["type"] == ["null", "acua.pago.Pago"]


def test_bundle_does_not_differ_from_its_file(types):
    types.write(".avrolint.json", {"shared": ["types"]})
    types.write("Pago.avsc", PAGO)
    types.write("bundle.avsc", bundle(types, "Pago.avsc"))
    assert types.json("diff", "bundle.avsc", "Pago.avsc").report["changes"] == []
    assert bundle(types, "bundle.avsc") == bundle(types, "Pago.avsc")


def test_only_writes_a_repeated_key_of_a_default_once(folder):
    part = record("Part", field("a", "int"), field("b", "int"))
    text = json.dumps(record("R", field("part", part, default={"a": 2, "b": 3})))
    folder.write("R.avsc", text.replace('{"a": 2', '{"a": 1, "a": 2'))
    result = folder.run("bundle", "R.avsc", "--only", "part.a")
    assert result.out.count('"a":') == 1, result
    assert result.report["fields"][0]["default"] == {"a": 2}


def test_use_before_the_definition_is_turned_around(folder):
    later = enum("Later", "X")
    folder.write("R.avsc", record("R", field("a", "Later"), field("b", later)))
    assert bundle(folder, "R.avsc") == record("R", field("a", later), field("b", "Later"))


def test_type_without_a_namespace_keeps_none(folder):
    folder.write("types/Bare.avsc", enum("Bare", "X"))
    folder.write("R.avsc", record("R", field("a", "Bare"), namespace="n"))
    assert bundle(folder, "R.avsc", "-I", "types")["fields"][0]["type"]["namespace"] == ""


def test_standard_input_is_an_operand(types):
    assert bundle(types, "-", "-I", "types", stdin=b'["null", "acua.iso.Currency"]')[1] == CURRENCY


def test_text_cannot_command_a_terminal(folder):
    schema = record("R", doc="\x1b[2J \x7f \x9b \u202e ñ")
    folder.write("R.avsc", schema)
    out = folder.run("bundle", "R.avsc").out
    assert json.loads(out) == schema
    assert out.replace("\n", "").isprintable()


SET = [record("a.Id"), record("b.Id"), record("a.Order", field("id", "b.Id"))]


def test_set_of_types_is_an_array_and_type_picks_one(folder):
    folder.write("set.avsc", SET)
    assert [each["name"] for each in bundle(folder, "set.avsc")] == ["Id", "Id", "Order"]
    order = record("Order", field("id", record("Id", namespace="b")), namespace="a")
    assert bundle(folder, "set.avsc", "--type", "Order") == order
    assert bundle(folder, "set.avsc", "--type", "a.Id") == record("Id", namespace="a")


@pytest.mark.parametrize(
    "schema, options, message",
    [
        (SET, ["--type", "Id"], "`a.Id` and `b.Id`"),
        (SET, ["--type", "Ordr"], "did you mean `a.Order`?"),
        (PAGO, [], "in.avsc:8:15: "),
        ('{"type": "record" "name": "R", "fields": []}', [], "in.avsc:1:"),
        (record("R", field("a", "int", default="x")), [], "default"),
        (record("not valid"), [], "in.avsc:3:11: "),
        ('"int"', ["other.avsc"], "one FILE"),
    ],
)
def test_nothing_is_printed_for_bad_input(folder, schema, options, message):
    folder.write("in.avsc", schema)
    result = folder.run("bundle", "in.avsc", *options)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_chain_too_deep_for_one_file_is_refused(folder):
    for n in range(400):
        folder.write(f"T{n}.avsc", record(f"T{n}", field("a", f"T{n + 1}" if n < 399 else "int")))
    result = folder.run("bundle", "T0.avsc", "-I", ".")
    assert (result.status, result.out) == (2, "")
    assert "nested deeper than Avro reads" in result.err


def test_idl_offers_its_own_and_its_imported_types(folder):
    folder.write("money.avdl", "protocol M { record Money { long cents; } enum Spare { X } }")
    folder.write(
        "pago.avdl", 'schema P; import idl "money.avdl"; record P { Money m; } fixed F(1);'
    )
    money = record("Money", field("cents", "long"))
    assert bundle(folder, "pago.avdl") == record("P", field("m", money))
    assert bundle(folder, "money.avdl") == [money, enum("Spare", "X")]
    folder.write("all.avdl", 'protocol All { import idl "money.avdl"; }')
    assert bundle(folder, "all.avdl") == bundle(folder, "money.avdl")
    for name in ("F", "Spare"):
        assert bundle(folder, "pago.avdl", "--type", name)["name"] == name


def test_an_attribute_that_is_a_known_key_up_to_a_nul_is_kept(folder):
    schema = record("R", field("a", **{"type\0x": 1}), **{"name\0": 2, "namespace\0": 3})
    folder.write("r.avsc", schema)
    assert bundle(folder, "r.avsc") == schema
