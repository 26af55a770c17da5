"""How far an acceptance reaches, and what it settles once it is released."""

import json

import pytest

from releases import (
    ACCEPTED,
    FILE,
    REMOVED,
    REQUIRED,
    accept,
    cuenta,
    holding,
    idl,
    transitive_rules,
)
from support import enum, field, optional, record


class TestWhatAnAcceptanceSettles:
    def test_a_renamed_record_leaves_its_fields_unsettled(self, plain):
        plain.commit({FILE: holding("P", field("v", "int"))})
        plain.commit({FILE: holding("P", field("v", "int", default=0))})
        accept(plain, {FILE: holding("Q", field("v", "int", default=0))})
        plain.commit()
        assert transitive_rules(plain, {FILE: holding("Q")}) == REMOVED

    def test_a_warning_settles_only_itself(self, plain):
        plain.commit({FILE: cuenta(field("x", "int"))})
        plain.commit({FILE: cuenta(field("x", "int", default=0))})
        plain.commit({FILE: cuenta(field("x", "int", default=0), optional("y"))})
        changed = field("x", "int", default=1)
        accept(plain, {FILE: cuenta(changed, optional("y"))}, "--strict")
        plain.commit()
        assert transitive_rules(plain, {FILE: cuenta(changed)}) == []
        assert transitive_rules(plain, {FILE: cuenta()}) == REMOVED

    def test_a_break_that_was_never_released_settles_nothing(self, plain):
        plain.commit({FILE: cuenta(field("x", "int"))})
        accept(plain, {FILE: cuenta(field("x"))})
        plain.commit({FILE: cuenta(field("x", "int", default=0))})
        assert transitive_rules(plain, {FILE: cuenta()}) == REMOVED

    def test_a_changed_type_settles_what_it_holds(self, plain):
        plain.commit({FILE: holding("P", field("v", "int"))})
        accept(plain, {FILE: cuenta(field("payload"))})
        plain.commit()
        accept(plain, {FILE: holding("P", field("v"))})
        plain.commit()
        assert transitive_rules(plain, {FILE: holding("P", field("v"), optional("w"))}) == []


class TestASettledBreakStaysSettled:
    def test_when_a_shared_type_moves(self, plain):
        plain.commit({FILE: cuenta(field("m", "M")), "M.avsc": record("M", field("x", "int"))})
        accept(plain, {"M.avsc": record("M", field("x"))})
        plain.commit()
        plain.git("rm", "M.avsc")
        assert transitive_rules(plain, {"types/M.avsc": record("M", field("x"))}) == []
        plain.commit()
        assert transitive_rules(plain, {FILE: cuenta(field("m", "M"), optional("y"))}) == []

    @pytest.mark.parametrize(
        ("before", "after"),
        [
            (record("P", field("v", "int")), record("P", field("v"))),
            (enum("P", "A"), enum("P", "A", "B")),
        ],
    )
    def test_when_a_type_is_extracted(self, plain, before, after):
        plain.commit({FILE: cuenta(field("p", before))})
        accept(plain, {FILE: cuenta(field("p", after))})
        plain.commit()
        assert transitive_rules(plain, {FILE: cuenta(field("p", "P")), "P.avsc": after}) == []


@pytest.mark.parametrize("rule", ["schema-deleted", "baseline-unreadable"])
class TestAcceptedLossOfAnOldVersion:
    @staticmethod
    def lose(repo, rule, name):
        if rule == "schema-deleted":
            repo.commit({FILE: cuenta(field(name))})
            repo.git("rm", FILE)
        else:
            repo.commit({FILE: "{" + name})
            repo.write(FILE, cuenta())

    def test_holds_for_that_version_alone(self, plain, rule):
        self.lose(plain, rule, "x")
        accept(plain, {}, "--strict")
        assert plain.json("check").rules == []
        self.lose(plain, rule, "y")
        assert plain.json("check").rules == [rule]

    def test_still_holds_without_against(self, plain, rule):
        self.lose(plain, rule, "x")
        accept(plain, {}, "--strict")
        accepted = json.loads((plain.path / ACCEPTED).read_text())
        del accepted["accepted"][0]["against"]
        plain.write(ACCEPTED, accepted)
        assert plain.json("check").rules == []


class TestAnAcceptanceAndOtherChanges:
    BROKEN = cuenta(field("x"), optional("y"))

    def accept_and_be_overtaken(self, repo, other):
        repo.commit({FILE: REQUIRED})
        accept(repo, {FILE: cuenta(field("x"))})
        repo.write(FILE, other)
        repo.git("commit", "-m", "Another change is merged first", FILE)
        repo.write(FILE, self.BROKEN)

    def test_it_outlives_a_change_to_another_field(self, plain):
        self.accept_and_be_overtaken(plain, cuenta(field("x", "int"), optional("y")))
        result = plain.json("check")
        assert (result.rules, result.report["notices"]) == ([], [])
        plain.commit()
        assert transitive_rules(plain, {FILE: self.BROKEN | {"doc": "Settled"}}) == []

    def test_but_not_a_change_to_the_same_field(self, plain):
        self.accept_and_be_overtaken(plain, cuenta(field("x", "boolean"), optional("y")))
        assert plain.json("check").rules == ["type-changed"]

    def test_once_released_it_holds_for_its_old_schema_alone(self, plain):
        self.accept_and_be_overtaken(plain, cuenta(field("x", "int"), optional("y")))
        plain.commit({FILE: cuenta(field("x", "int"), optional("y"))})
        plain.write(FILE, self.BROKEN)
        assert plain.json("check").rules == ["type-changed"]

    def test_a_leftover_gets_a_notice(self, plain):
        plain.commit({FILE: REQUIRED})
        accept(plain, {FILE: cuenta(field("x"))})
        plain.commit({FILE: REQUIRED})
        plain.write(FILE, cuenta(field("x")))
        [notice] = plain.json("check").report["notices"]
        assert 'from before this change excuses that ("agreed")' in notice


def test_an_accepted_replacement_of_an_idl_event_stays_settled(plain):
    name = "acua.event.cuenta-value.avdl"
    plain.commit({name: idl("record A { int x; }")})
    accept(plain, {name: idl("record A { int x; }", "record B { A a; }")})
    plain.commit()
    edited = idl("record A { int x; }", "record B { A a; int n = 0; }")
    assert transitive_rules(plain, {name: edited}) == []


class TestAnAcceptanceSettlesOnlyItsOwnMember:
    @pytest.mark.parametrize(
        ("first", "safe", "accepted", "last", "rules"),
        [
            ("record A { int x; } record B { int x; }", ("B { int x", "B { int x = 0"),
             ("A { int", "A { string"), ("int x = 0;", ""), REMOVED),
            ("enum A { X } enum B { X }", ("B { X }", "B { X } = X;"),
             ("A { X", "A { X, Y"), ("B { X", "B { X, Y"), ["enum-symbol-added"]),
        ],
    )  # fmt: skip
    def test_not_a_namesake_in_another_type(self, plain, first, safe, accepted, last, rules):
        plain.commit({"s.avdl": (text := idl(first))})
        plain.commit({"s.avdl": (text := text.replace(*safe))})
        accept(plain, {"s.avdl": (text := text.replace(*accepted))})
        plain.commit()
        assert transitive_rules(plain, {"s.avdl": text.replace(*last)}) == rules

    def test_not_the_later_history_of_a_series(self, plain):
        plain.commit({"s.v1.avsc": cuenta(field("payload"))})
        accept(plain, {"s.v2.avsc": holding("P", field("v", "int"))})
        plain.commit()
        plain.commit({"s.v2.avsc": holding("P", field("v", "int", default=0))})
        assert transitive_rules(plain, {"s.v2.avsc": holding("P")}) == REMOVED

    def test_but_also_its_generated_copy(self, plain):
        def both(kind, **more):
            text = idl(f"record R {{ {kind} v; }}") + " " * len(more)
            return {"r.avdl": text, "gen/R.avsc": record("a.R", field("v", kind), **more)}

        plain.commit(both("int"))
        accept(plain, both("string"))
        plain.commit()
        assert transitive_rules(plain, both("string", doc="Edited")) == []

    def test_and_it_holds_when_files_are_gathered(self, plain):
        plain.commit({"A.avsc": record("a.A"), "M.avsc": record("a.M", field("x", "int"))})
        accept(plain, {"M.avsc": record("a.M", field("x"))})
        plain.commit()
        plain.commit({"A.avsc": record("a.A", doc="Edited")})
        plain.git("rm", "A.avsc", "M.avsc")
        assert (
            transitive_rules(plain, {"all.avdl": idl("record A {} record M { string x; }")}) == []
        )


def test_a_break_accepted_in_an_early_version_of_a_series_stays_settled(plain):
    plain.commit({"v1/s.avsc": cuenta(optional("x", "int"))})
    plain.commit({"v1/s.avsc": cuenta()})
    accept(plain, {"v1/s.avsc": cuenta(optional("x"))}, "--transitive")
    plain.commit()
    plain.commit({"v2/s.avsc": cuenta(optional("x"))})
    assert transitive_rules(plain, {"v3/s.avsc": cuenta(optional("x"))}) == []


def test_symbols_that_came_in_two_steps_stay_settled_in_later_versions(plain):
    def version(*symbols):
        return cuenta(field("e", enum("E", *symbols)))

    plain.commit({"s.v1.avsc": version("A")})
    plain.commit({"s.v1.avsc": version("A") | {"doc": "Edited"}})
    accept(plain, {"s.v2.avsc": version("A", "B")})
    plain.commit()
    accept(plain, {"s.v3.avsc": version("A", "B", "C")})
    plain.commit()
    assert transitive_rules(plain, {"s.v4.avsc": version("A", "B", "C")}) == []
