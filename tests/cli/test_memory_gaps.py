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


REQUIRED, DEFAULTED = cuenta(field("x", "int")), cuenta(field("x", "int", default=0))


def remove(repo, name):
    repo.git("rm", name)
    repo.commit()


def idl(*records):
    return "namespace a;\n" + "\n".join(records) + "\n"


class TestHistoryAcrossFiles:
    """`x` was required, then had a default, and is now removed."""

    def test_a_copy_whose_original_was_deleted_later(self, plain):
        plain.commit({f"old/{FILE}": REQUIRED})
        plain.commit({f"new/{FILE}": DEFAULTED})
        remove(plain, f"old/{FILE}")
        assert transitive_rules(plain, {f"new/{FILE}": cuenta()}) == REMOVED

    def test_a_copy_whose_original_is_deleted_now(self, plain):
        plain.commit({f"old/{FILE}": REQUIRED})
        plain.commit({f"new/{FILE}": DEFAULTED})
        plain.git("rm", f"old/{FILE}")
        assert transitive_rules(plain, {f"new/{FILE}": cuenta()}) == [*REMOVED, "schema-deleted"]

    @pytest.mark.parametrize("is_released", [False, True])
    def test_a_topic_that_is_made_again_elsewhere(self, plain, is_released):
        plain.commit({f"old/{FILE}": REQUIRED})
        remove(plain, f"old/{FILE}")
        if is_released:
            plain.commit({f"new/{FILE}": DEFAULTED})
        assert transitive_rules(plain, {f"new/{FILE}": cuenta()}) == REMOVED

    def test_but_not_a_twin_that_was_retired(self, plain):
        plain.commit({f"dev/{FILE}": REQUIRED, f"pro/{FILE}": DEFAULTED})
        remove(plain, f"dev/{FILE}")
        assert transitive_rules(plain, {f"pro/{FILE}": cuenta()}) == []

    def test_nor_a_twin_that_has_moved(self, plain):
        plain.commit({f"dev/{FILE}": REQUIRED})
        plain.commit({f"pro/{FILE}": DEFAULTED})
        plain.git("rm", f"dev/{FILE}")
        plain.commit({f"lab/{FILE}": REQUIRED | {"doc": "Moved"}})
        assert transitive_rules(plain, {f"pro/{FILE}": cuenta()}) == []

    def test_nor_another_topic_with_the_same_root(self, plain):
        plain.commit({"a.b.old-value.avsc": REQUIRED})
        remove(plain, "a.b.old-value.avsc")
        assert transitive_rules(plain, {FILE: cuenta()}) == []

    def test_a_topic_that_was_pointed_at_another_file(self, plain):
        def config(name):
            return {".avrolint.json": PLAIN_RULES | {"topics": {"files": {name: "a.b.c"}}}}

        plain.commit(config("one.avsc") | {"one.avsc": REQUIRED, "two.avsc": DEFAULTED})
        plain.commit(config("two.avsc"))
        assert transitive_rules(plain, {"two.avsc": cuenta()}) == REMOVED

    @pytest.mark.parametrize("is_deleted", [False, True])
    @pytest.mark.parametrize("edited", ["cuenta.v2.avsc", "cuenta.v3.avsc"])
    @pytest.mark.parametrize("first", ["cuenta.avsc", "cuenta.v1.avsc"])
    def test_a_lower_number_of_a_series(self, plain, first, edited, is_deleted):
        plain.commit({first: REQUIRED})
        plain.commit({"cuenta.v2.avsc": DEFAULTED})
        if is_deleted:
            remove(plain, first)
        assert transitive_rules(plain, {edited: cuenta()}) == REMOVED

    @pytest.mark.parametrize("name", ["Q", "R"])
    def test_files_that_were_merged_into_one_idl(self, plain, name):
        plain.commit({f"{n}.avsc": record(f"a.{n}", field("x", "int")) for n in "QR"})
        plain.git("rm", "Q.avsc", "R.avsc")
        merged = idl("record Q { int x = 0; }", "record R { int x = 0; }")
        plain.commit({"all.avdl": merged})
        edited = merged.replace(f"{name} {{ int x = 0; }}", f"{name} {{}}")
        assert transitive_rules(plain, {"all.avdl": edited}) == REMOVED

    def test_a_type_that_moved_between_idl_files(self, plain):
        plain.commit({"a.avdl": idl("record N {}")})
        plain.commit({"a.avdl": idl("record M { int x; }", "record N {}")})
        plain.commit({"a.avdl": idl("record N {}"), "m.avdl": idl("record M { int x = 0; }")})
        assert transitive_rules(plain, {"m.avdl": idl("/** A */ record M { int x = 0; }")}) == []
        assert transitive_rules(plain, {"m.avdl": idl("record M {}")}) == REMOVED

    def test_a_type_that_leaves_idl_meets_no_version_without_it(self, plain):
        plain.commit({"a.avdl": idl("record N { int n; }")})
        plain.commit({"a.avdl": idl("record M {}", "record N { int n; }")})
        files = {"a.avdl": idl("record N { int n; }"), "M.avsc": record("a.M")}
        assert transitive_rules(plain, files) == []

    def test_a_fast_forward_that_hides_versions_gets_a_notice(self, plain):
        plain.commit({FILE: DEFAULTED})
        plain.git("branch", "feature")
        plain.commit({FILE: REQUIRED})
        plain.commit({FILE: DEFAULTED | {"doc": "Again"}})
        plain.git("checkout", "feature")
        plain.commit({"README": "A feature"})
        plain.git("merge", "--no-edit", "main")
        plain.git("checkout", "main")
        plain.git("merge", "--ff-only", "feature")
        plain.write(FILE, cuenta())
        [notice] = plain.json("check", "--transitive").report["notices"]
        assert "the versions that main had before it was merged" in notice


class TestNameReusedElsewhere:
    def test_in_a_higher_number_of_a_series(self, plain):
        plain.commit({"cuenta.v1.avsc": cuenta(), "cuenta.v2.avsc": cuenta(optional("x", "int"))})
        plain.write("cuenta.v1.avsc", cuenta(optional("x")))
        assert plain.json("check").rules == ["field-name-reused"]

    @pytest.mark.parametrize(("name", "rules"), [("CuentaV1", ["field-name-reused"]), ("Pago", [])])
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


def test_a_conflict_inside_an_enum_is_told_as_such(plain):
    plain.commit({FILE: cuenta()})
    plain.git("branch", "feature")
    plain.commit({FILE: cuenta(field("e", enum("E", "A", "B"), default="A"))})
    plain.git("checkout", "feature")
    plain.write(FILE, cuenta(field("e", enum("E", "A", "C"), default="A")))
    [finding] = [f for f in plain.json("check").findings if f["rule"] == "branch-conflict"]
    assert finding["message"].endswith("but main has defined it differently")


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


@pytest.mark.parametrize("edited", ["s.v1.avsc", "s.v2.avsc", "s.v3.avsc"])
def test_a_version_that_was_rolled_back_is_remembered(plain, edited):
    plain.commit({"s.v1.avsc": cuenta()})
    plain.commit({"s.v2.avsc": cuenta(optional("x", "int"))})
    remove(plain, "s.v2.avsc")
    plain.write(edited, cuenta(optional("x")))
    assert plain.json("check").rules == ["field-name-reused"]


def test_a_type_comes_from_the_version_of_its_series_that_there_was(plain):
    plain.commit({"M.v1.avsc": record("M", field("v", "int")), FILE: cuenta(field("m", "M"))})
    plain.commit({"M.v2.avsc": record("M", field("v", "int", default=0))})
    assert transitive_rules(plain, {FILE: cuenta(field("m", "M"), optional("y"))}) == []


def test_twins_that_come_back_meet_only_their_own_past(plain):
    plain.commit({f"{e}/common/M.avsc": record("M", field(e)) for e in ("pre", "pro")})
    plain.git("rm", "-r", "pre", "pro")
    plain.commit()
    files = {f"{e}/types/M.avsc": record("M", field(e)) for e in ("pre", "pro")}
    assert transitive_rules(plain, files) == []


def test_a_draft_in_an_excluded_folder_was_never_released(plain):
    plain.commit({".avrolint.json": PLAIN_RULES | {"exclude": ["draft"]}, "draft/s.avsc": REQUIRED})
    plain.commit({"draft/s.avsc": cuenta(field("x"))})
    plain.git("mv", "draft/s.avsc", ".")
    plain.commit()
    assert transitive_rules(plain, {"s.avsc": cuenta(field("x"), optional("y"))}) == []


def test_a_new_field_is_no_rename_of_one_that_went_long_ago(plain):
    plain.commit({FILE: cuenta(optional("a"))})
    plain.commit({FILE: cuenta()})
    assert transitive_rules(plain, {FILE: cuenta(optional("b"))}) == []


def test_archiving_the_released_text_repeats_no_break(plain):
    plain.commit({"s.v1.avsc": REQUIRED, "s.avsc": cuenta(field("x"))})
    plain.write("s.v2.avsc", cuenta(field("x")))
    plain.write("s.avsc", cuenta(field("x"), optional("y")))
    assert plain.json("check").rules == []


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


def test_a_part_of_a_split_set_is_not_compared_with_its_other_parts(plain):
    kind, rest = "enum N { X }", "record T { int t; }"
    plain.commit({"T.avsc": record("a.T", field("t", "int"))})
    plain.git("rm", "T.avsc")
    plain.commit({"all.avdl": idl(kind, rest, "record U { T t; N n; }")})
    plain.git("rm", "all.avdl")
    plain.commit({"N.avdl": idl(kind), "T.avdl": idl(rest)})
    assert transitive_rules(plain, {"N.avdl": idl("/** Edited */", kind)}) == []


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


def test_a_type_that_lived_inline_for_a_while_does_not_meet_its_deleted_file(plain):
    plain.commit({FILE: cuenta(field("m", "M")), "old/M.avsc": record("M", field("x", "int"))})
    plain.git("rm", "old/M.avsc")
    accept(plain, {FILE: cuenta(field("m", record("M", field("x"))))})
    plain.commit()
    files = {FILE: cuenta(field("m", "M")), "new/M.avsc": record("M", field("x"))}
    assert transitive_rules(plain, files) == []
    plain.commit()
    assert transitive_rules(plain, {"new/M.avsc": record("M", field("x"), optional("y"))}) == []
