"""Fields that clash with an earlier one, or with one on another branch."""

import json

import pytest

from releases import (
    FILE,
    cuenta,
    holding,
    idl,
    remove,
)
from support import enum, field, optional, record


class TestNameReused:
    def test_in_a_record_that_was_extracted_since(self, plain):
        plain.commit({FILE: cuenta(optional("y", "int"))})
        plain.commit({FILE: cuenta(optional("m", record("M", optional("x", "int"))))})
        plain.commit({FILE: cuenta(optional("m", record("M")))})
        plain.commit({FILE: cuenta(optional("m", "M")), "M.avsc": record("M")})
        plain.write("M.avsc", record("M", optional("x"), optional("y")))
        [finding] = plain.json("check").findings
        assert (finding["rule"], finding["path"]) == ("field-name-reused", "x")

    def test_in_a_record_that_was_renamed_with_an_alias(self, plain):
        plain.commit({FILE: holding("P", optional("x", "int"))})
        plain.commit({FILE: holding("P")})
        plain.commit({FILE: holding("Q", aliases=["P"])})
        plain.write(FILE, holding("Q", optional("x"), aliases=["P"]))
        assert plain.json("check").rules == ["field-name-reused"]

    def test_as_an_alias_which_only_the_new_reader_uses(self, plain):
        plain.commit({FILE: cuenta(optional("x", "int"))})
        plain.commit({FILE: cuenta()})
        plain.write(FILE, cuenta(optional("y") | {"aliases": ["x"]}))
        [finding] = plain.json("check").findings
        assert "the field that its alias names was once null or int" in finding["message"]
        assert plain.json("check", "--mode", "forward").findings == []

    @pytest.mark.parametrize("edited", ["cuenta.v2.avsc", "cuenta.v3.avsc"])
    def test_from_a_lower_number_of_a_series(self, plain, edited):
        plain.commit({"cuenta.v1.avsc": cuenta(optional("x", "int")), "cuenta.v2.avsc": cuenta()})
        plain.write(edited, cuenta(optional("x")))
        assert plain.json("check").rules == ["field-name-reused"]

    def test_but_not_from_another_topic(self, plain):
        plain.commit({"a.v1-value.avsc": cuenta(optional("x", "int")), "a.v2-value.avsc": cuenta()})
        plain.write("a.v2-value.avsc", cuenta(optional("x")))
        assert plain.json("check").findings == []


class TestNameReusedElsewhere:
    def test_in_a_higher_number_of_a_series(self, plain):
        plain.commit({"cuenta.v1.avsc": cuenta(), "cuenta.v2.avsc": cuenta(optional("x", "int"))})
        plain.write("cuenta.v1.avsc", cuenta(optional("x")))
        assert plain.json("check").rules == ["field-name-reused"]

    @pytest.mark.parametrize(("name", "rules"), [("Cuenta", ["field-name-reused"]), ("Pago", [])])
    def test_only_if_that_number_has_the_same_root(self, plain, name, rules):
        plain.commit({"1.avsc": record(name, optional("x", "int")), "2.avsc": cuenta()})
        plain.write("2.avsc", cuenta(optional("x")))
        assert plain.json("check").rules == rules

    def test_in_the_history_of_a_lower_number(self, plain):
        plain.commit({"cuenta.v1.avsc": cuenta(optional("x", "int"))})
        plain.commit({"cuenta.v1.avsc": cuenta()})
        plain.commit({"cuenta.v2.avsc": cuenta()})
        plain.write("cuenta.v2.avsc", cuenta(optional("x")))
        assert plain.json("check").rules == ["field-name-reused"]

    def test_in_a_record_that_was_renamed_without_an_alias(self, plain):
        plain.commit({FILE: holding("P", optional("x", "int"))})
        plain.commit({FILE: holding("Q")})
        plain.write(FILE, holding("Q", optional("x")))
        assert plain.json("check").rules == ["field-name-reused"]

    def test_as_a_new_alias_of_a_released_field(self, plain):
        plain.commit({FILE: cuenta(optional("x", "int"))})
        plain.commit({FILE: cuenta(optional("y"))})
        plain.write(FILE, cuenta(optional("y") | {"aliases": ["x"]}))
        [finding] = plain.json("check").findings
        assert finding["message"].startswith("field `y` is null or string, but the field that")


def test_a_conflict_inside_an_enum_is_told_as_such(plain):
    plain.commit({FILE: cuenta()})
    plain.git("branch", "feature")
    plain.commit({FILE: cuenta(field("e", enum("E", "A", "B"), default="A"))})
    plain.git("checkout", "feature")
    plain.write(FILE, cuenta(field("e", enum("E", "A", "C"), default="A")))
    [finding] = [f for f in plain.json("check").findings if f["rule"] == "branch-conflict"]
    assert finding["message"].endswith("but main has defined it differently")


@pytest.mark.parametrize("edited", ["s.v1.avsc", "s.v2.avsc", "s.v3.avsc"])
def test_a_version_that_was_rolled_back_is_remembered(plain, edited):
    plain.commit({"s.v1.avsc": cuenta()})
    plain.commit({"s.v2.avsc": cuenta(optional("x", "int"))})
    remove(plain, "s.v2.avsc")
    plain.write(edited, cuenta(optional("x")))
    assert plain.json("check").rules == ["field-name-reused"]


def test_a_name_is_taken_if_any_of_the_merged_copies_had_it(plain):
    def user(name, kind):
        return {f"{name}.avsc": record(name, field("p", kind))}

    plain.commit(user("A", record("P")) | user("B", record("P", optional("x", "int"))))
    plain.commit(user("B", record("P")))
    plain.commit(user("A", "P") | user("B", "P") | {"P.avsc": record("P")})
    plain.write("P.avsc", record("P", optional("x")))
    assert plain.json("check").rules == ["field-name-reused"]


def test_a_name_stays_taken_when_a_sets_namespace_changes(plain):
    plain.commit({"s.avdl": "namespace b; record P { int x = 0; }"})
    plain.commit({"s.avdl": idl("record P {}")})
    plain.write("s.avdl", idl('record P { string x = ""; }'))
    assert plain.json("check").rules == ["field-name-reused"]


@pytest.mark.parametrize(
    ("released", "name", "text"),
    [
        ({"s.v1.avsc": cuenta()}, "s.v2.avsc", json.dumps(cuenta(optional("x", "KIND")))),
        ({"s.avdl": "record A {}"}, "s.avdl", "record A {} record B { KIND x; }"),
    ],
)
def test_two_branches_add_the_same_version_or_record(plain, released, name, text):
    plain.commit(released)
    plain.git("branch", "feature")
    plain.commit({name: text.replace("KIND", "int")})
    plain.git("checkout", "feature")
    plain.write(name, text.replace("KIND", "string"))
    assert plain.json("check").rules == ["branch-conflict"]


@pytest.mark.parametrize("mover", ["main", "feature"])
def test_a_conflict_in_a_record_that_one_branch_has_moved(plain, mover):
    def edit(branch, kind):
        plain.git("checkout", branch)
        if branch == mover:
            extracted = record("P", field("k"), optional("x", kind))
            plain.commit({FILE: cuenta(field("payload", "P")), "P.avsc": extracted})
        else:
            plain.commit({FILE: holding("P", optional("x", kind))})

    plain.commit({FILE: holding("P")})
    plain.git("branch", "feature")
    edit("main", "int")
    edit("feature", "string")
    assert plain.json("check").rules == ["branch-conflict"]
