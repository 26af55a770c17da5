"""How far an acceptance reaches, and history that is not simply one file's earlier versions."""

import json

import pytest

from support import PLAIN_RULES, enum, field, optional, record

FILE = "acua.event.cuenta-value.avsc"
ACCEPTED = ".avrolint-accepted.json"
REMOVED = ["field-removed-without-default"]


def cuenta(*fields):
    return record("Cuenta", field("id"), *fields)


def holding(name, *fields, **attributes):
    return cuenta(field("payload", record(name, field("k"), *fields, **attributes)))


def accept(repo, files, *options):
    for name, content in files.items():
        repo.write(name, content)
    assert repo.run("check", "--accept", "agreed", *options).status == 0
    assert json.loads((repo.path / ACCEPTED).read_text())["accepted"]


def transitive_rules(repo, files):
    for name, content in files.items():
        repo.write(name, content)
    return repo.json("check", "--transitive").rules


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


class TestHistoryThatCannotBeFollowed:
    def test_a_symbolic_link_gets_a_notice(self, plain):
        (plain.path / FILE).symlink_to("real.json")
        plain.commit({"real.json": cuenta()})
        plain.write("real.json", cuenta(optional("x")))
        assert not plain.json("check").report.get("notices")
        [notice] = plain.json("check", "--transitive").report["notices"]
        assert f"{FILE} had as a symbolic link" in notice

    def test_a_submodule_gets_a_notice(self, plain):
        plain.write("types/M.avsc", record("M", field("x")))
        for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add a type"]):
            plain.git("-C", "types", "-c", "user.name=a", "-c", "user.email=a@b", *command)
        config = PLAIN_RULES | {"typePaths": ["types"]}
        plain.commit({".avrolint.json": config, FILE: cuenta(field("m", "M"))})
        plain.write(FILE, cuenta(field("m", "M"), optional("y")))
        [notice] = plain.json("check", "--transitive").report["notices"]
        assert notice.endswith("in the submodule types")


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
