"""History that is not simply one file's earlier versions."""

import pytest

from releases import (
    DEFAULTED,
    FILE,
    REMOVED,
    REQUIRED,
    accept,
    cuenta,
    idl,
    remove,
    transitive_rules,
)
from support import PLAIN_RULES, Repository, field, optional, record


class TestHistoryBehindOtherFiles:
    def test_a_symbolic_link(self, plain):
        (plain.path / FILE).symlink_to("real.json")
        plain.commit({"real.json": REQUIRED})
        plain.commit({"real.json": DEFAULTED})
        assert transitive_rules(plain, {"real.json": cuenta()}) == REMOVED

    @pytest.mark.parametrize("ignore", ["none", "all"])
    def test_a_submodule(self, plain, ignore):
        plain.write(".gitmodules", f'[submodule "types"]\npath = types\nignore = {ignore}\n')
        types = Repository(plain.path / "types")
        config = PLAIN_RULES | {"typePaths": ["types"]}
        for fields in [field("x")], [field("x", default="")]:
            types.commit({"M.avsc": record("M", *fields)})
            plain.git("add", "-f", "types")
            plain.commit({".avrolint.json": config, FILE: cuenta(field("m", "M"))})
        types.commit({"M.avsc": record("M")})
        assert plain.json("check").rules == []
        assert transitive_rules(plain, {}) == REMOVED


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
        assert transitive_rules(plain, {f"new/{FILE}": cuenta()}) == REMOVED

    @pytest.mark.parametrize("is_released", [False, True])
    def test_a_topic_that_is_made_again_elsewhere(self, plain, is_released):
        plain.commit({f"old/{FILE}": REQUIRED})
        remove(plain, f"old/{FILE}")
        if is_released:
            plain.commit({f"new/{FILE}": DEFAULTED})
        assert transitive_rules(plain, {f"new/{FILE}": cuenta()}) == REMOVED

    def test_but_not_a_copy_that_never_met_it(self, plain):
        plain.commit({f"dev/{FILE}": REQUIRED, f"pro/{FILE}": DEFAULTED})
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


def test_a_part_of_a_split_set_is_not_compared_with_its_other_parts(plain):
    kind, rest = "enum N { X }", "record T { int t; }"
    plain.commit({"T.avsc": record("a.T", field("t", "int"))})
    plain.git("rm", "T.avsc")
    plain.commit({"all.avdl": idl(kind, rest, "record U { T t; N n; }")})
    plain.git("rm", "all.avdl")
    plain.commit({"N.avdl": idl(kind), "T.avdl": idl(rest)})
    assert transitive_rules(plain, {"N.avdl": idl("/** Edited */", kind)}) == []


def test_a_type_that_lived_inline_for_a_while_does_not_meet_its_deleted_file(plain):
    plain.commit({FILE: cuenta(field("m", "M")), "old/M.avsc": record("M", field("x", "int"))})
    plain.git("rm", "old/M.avsc")
    accept(plain, {FILE: cuenta(field("m", record("M", field("x"))))})
    plain.commit()
    files = {FILE: cuenta(field("m", "M")), "new/M.avsc": record("M", field("x"))}
    assert transitive_rules(plain, files) == []
    plain.commit()
    assert transitive_rules(plain, {"new/M.avsc": record("M", field("x"), optional("y"))}) == []


@pytest.mark.parametrize("extension", ["avsc", "avdl"])
def test_twins_that_gather_their_types_in_a_new_folder_keep_their_own_past(plain, extension):
    for default in ("", " = 0"):
        for env in ("pre", "pro"):
            plain.write(f"old/{env}/M.avdl", idl(f"record M {{ int {env}; int x{default}; }}"))
            plain.write(f"old/{env}/N.avdl", idl("record N {}"))
        plain.commit()
    plain.git("rm", "-r", "old")
    for env in ("pre", "pro"):
        types = [record("a.N"), record("a.M", field(env, "int"), field("x", "int", default=0))]
        text = idl("record N {}", f"record M {{ int {env}; int x = 0; }}")
        plain.write(f"new/{env}/all.{extension}", types if extension == "avsc" else text)
    assert transitive_rules(plain, {}) == []
