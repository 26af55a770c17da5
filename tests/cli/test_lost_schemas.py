"""A subject's last schema is found, even where the baseline lacks it or cannot read it."""

import json

import pytest

from one_break import BREAK, CONFIG, FILE, NEW, OLD, USER, change, idl
from support import PLAIN_RULES, Folder, Repository, event, field, optional, record

DELETED, UNREADABLE = ["schema-deleted"], ["baseline-unreadable"]
OTHER = {"Other.avsc": record("Other")}
INFERRED, DECLARED = "a.b.c.avsc", "a.b.c-value.avsc"
MISTYPED = json.dumps(OLD)[:-1]


def shallow_clone(repo, tmp_path):
    repo.git("clone", "--depth=1", repo.path.as_uri(), tmp_path / "clone")
    return Repository(tmp_path / "clone")


def retire(repo, files, name):
    assert change(repo, files | OTHER, {name: None}, "--accept", "retired").status == 0
    repo.commit()


def notes(result):
    return " ".join(note for finding in result.findings for note in finding["notes"])


class TestAReleasedFileThatDoesNotParse:
    @pytest.mark.parametrize(
        ("files", "rules"),
        [
            ({"t.v1.avsc": None}, DELETED),
            ({"t.v1.avsc": None, "moved/T.avsc": NEW}, BREAK),
            ({"t.v1.avsc": None, "moved/T.avsc": OLD}, []),
            ({"t.v2.avsc": NEW}, BREAK),
            ({"t.v2.avsc": OLD}, []),
        ],
    )
    def test_keeps_its_subject(self, plain, files, rules):
        plain.commit({"t.v1.avsc": OLD} | OTHER)
        assert change(plain, {"t.v1.avsc": MISTYPED}, files).rules == rules

    def test_keeps_each_of_its_roots(self, plain):
        plain.commit({"t.avdl": idl("record A { int a; } record B { int b; }")})
        mended = {"t.avdl": idl("record A { int a; }")}
        assert change(plain, {"t.avdl": "<<<<<<< HEAD\n"}, mended).rules == DELETED

    def test_may_be_deleted_if_it_never_did(self, plain):
        assert change(plain, {"T.avsc": "{"} | OTHER, {"T.avsc": None}).rules == []

    def test_is_an_error_where_the_history_is_cut(self, plain, tmp_path):
        plain.commit({FILE: OLD})
        plain.commit({FILE: MISTYPED})
        shallow = shallow_clone(plain, tmp_path)
        shallow.write(FILE, NEW)
        result = shallow.json("check")
        assert (result.status, result.rules) == (1, UNREADABLE)
        shallow.git("fetch", "--unshallow")
        assert shallow.json("check").rules == BREAK


class TestASubjectThatComesBack:
    @pytest.mark.parametrize(("schema", "rules"), [(NEW, BREAK), (OLD, [])])
    @pytest.mark.parametrize("name", [f"old/{FILE}", "old/T.avsc"])
    def test_after_it_was_excluded(self, plain, name, schema, rules):
        plain.commit({name: OLD} | OTHER)
        plain.commit({CONFIG: PLAIN_RULES | {"exclude": ["old"]}})
        assert change(plain, {name: schema}, {CONFIG: PLAIN_RULES}).rules == rules

    def test_says_what_it_is_compared_with(self, plain):
        retire(plain, {FILE: OLD}, FILE)
        plain.write(FILE, NEW)
        assert "is the last schema that this subject had" in notes(plain.json("check"))

    @pytest.mark.parametrize(
        ("name", "schema"),
        [("U.avsc", NEW), ("T.avsc", record("U")), ("U.avsc", record("U", aliases=["T"]))],
    )
    def test_is_an_error_where_the_history_is_cut(self, plain, tmp_path, name, schema):
        retire(plain, {"T.avsc": OLD}, "T.avsc")
        shallow = shallow_clone(plain, tmp_path)
        shallow.write(name, schema)
        result = shallow.json("check")
        assert (result.status, result.rules) == (1, UNREADABLE)
        assert shallow.run("check", "--accept", "the topic is empty").status == 0
        assert shallow.run("check").status == 0

    @pytest.mark.parametrize(("name", "rules"), [("A", UNREADABLE), ("B", UNREADABLE), ("C", [])])
    def test_is_known_by_each_root_of_a_deleted_file(self, plain, tmp_path, name, rules):
        retire(plain, {"t.avdl": "record A { int a; } record B { int b; }"}, "t.avdl")
        shallow = shallow_clone(plain, tmp_path)
        shallow.write("new.avsc", record(name))
        assert shallow.json("check").rules == rules

    @pytest.mark.parametrize(("topic", "rules"), [("one", UNREADABLE), ("two", [])])
    def test_is_known_by_a_topic_that_is_no_longer_declared(self, plain, tmp_path, topic, rules):
        declared = PLAIN_RULES | {"topics": {"files": {"T.avsc": "one"}}}
        retire(plain, {"T.avsc": OLD, CONFIG: declared}, "T.avsc")
        plain.commit({CONFIG: PLAIN_RULES})
        shallow = shallow_clone(plain, tmp_path)
        shallow.write(f"{topic}-value.avsc", record("U"))
        assert shallow.json("check").rules == rules

    @pytest.mark.parametrize(("schema", "rules"), [(NEW, BREAK), (OLD, [])])
    def test_as_a_shared_type_that_is_then_freed(self, plain, schema, rules):
        retire(plain, {"T.avsc": OLD}, "T.avsc")
        used = {"T.avsc": schema, "User.avsc": record("User", optional("t", "T"))}
        assert change(plain, used, {"User.avsc": record("User")}).rules == rules

    def test_is_not_held_to_the_envelope_for_being_freed(self, repo):
        used = {FILE: event(optional("t", "a.T")), "T.avsc": record("a.T", field("a"))}
        assert change(repo, used, {FILE: event()}, "--strict").rules == []

    def test_is_not_a_type_that_was_shared_all_along(self, plain):
        plain.commit({"T.avsc": OLD})
        plain.commit({"User.avsc": record("User", optional("t", "T"))})
        assert change(plain, {"T.avsc": NEW}, {"User.avsc": record("User")}).rules == []

    @pytest.mark.parametrize(("schema", "rules"), [(NEW, BREAK), (OLD, [])])
    def test_after_it_was_renamed_in_place(self, plain, schema, rules):
        plain.commit({"a.avsc": OLD})
        plain.commit({"a.avsc": OLD | {"name": "U", "aliases": ["T"]}})
        assert change(plain, {"a.avsc": OLD | {"name": "U"}}, {"b.avsc": schema}).rules == rules

    def test_as_the_new_name_of_another(self, plain):
        retire(plain, {"T.avsc": OLD}, "T.avsc")
        renamed = {"U.avsc": NEW | {"aliases": ["U"]}}
        assert "type-changed" in change(plain, {"U.avsc": NEW | {"name": "U"}}, renamed).rules

    @pytest.mark.parametrize("name", [FILE, "T.avsc"])
    def test_needs_another_reason_to_end_again(self, plain, name):
        for _ in range(3):
            assert change(plain, {name: OLD} | OTHER, {name: None}).rules == DELETED
            assert plain.run("check", "--accept", "retired").status == 0
            plain.commit()

    def test_needs_that_reason_in_a_shallow_clone_too(self, plain, tmp_path):
        retire(plain, {FILE: OLD}, FILE)
        plain.commit({FILE: OLD})
        shallow = shallow_clone(plain, tmp_path)
        shallow.git("rm", FILE)
        assert shallow.json("check").rules == DELETED

    def test_is_known_to_a_shallow_clone_under_another_configuration(self, plain, tmp_path):
        configs = {f"{folder}/{CONFIG}": PLAIN_RULES for folder in "ab"}
        retire(plain, configs | {f"a/{FILE}": OLD}, f"a/{FILE}")
        shallow = shallow_clone(plain, tmp_path)
        shallow.write(f"b/{FILE}", NEW)
        assert shallow.json("check").rules == UNREADABLE

    @pytest.mark.parametrize(("schema", "rules"), [(NEW, BREAK), (OLD, [])])
    @pytest.mark.parametrize("names", [(INFERRED, DECLARED), (DECLARED, INFERRED)])
    def test_as_a_union_whose_topic_is_known_in_another_way(self, plain, names, schema, rules):
        retire(plain, {names[0]: [OLD, record("B")]}, names[0])
        assert change(plain, {}, {names[1]: [schema, record("B")]}).rules == rules

    @pytest.mark.parametrize(("schema", "rules"), [(NEW, BREAK), (OLD, [])])
    def test_after_it_went_as_a_shared_type(self, plain, schema, rules):
        plain.commit({"T.avsc": OLD, "User.avsc": record("User")})
        plain.commit({"User.avsc": record("User", optional("t", "T"))})
        plain.git("rm", "T.avsc")
        assert change(plain, {"User.avsc": record("User")}, {"T.avsc": schema}).rules == rules

    def test_is_not_one_whose_topic_was_only_declared_for_a_while(self, plain):
        plain.commit({INFERRED: OLD})
        plain.git("rm", INFERRED)
        plain.commit({DECLARED: OLD})
        assert change(plain, {DECLARED: NEW}, {DECLARED: None, INFERRED: NEW}).rules == []

    def test_is_not_a_copy_of_what_it_has_become(self, plain):
        plain.commit({"T.avsc": OLD})
        plain.git("mv", "T.avsc", FILE)
        plain.commit()
        assert change(plain, {FILE: NEW}, {"copy/T.avsc": NEW}).rules == []

    @pytest.mark.parametrize(("schema", "rules"), [(OLD, BREAK), (NEW, [])])
    def test_with_the_types_of_its_own_folder(self, plain, schema, rules):
        plain.commit({"a/T.avsc": OLD, "a/R.avsc": USER | {"name": "A"}})
        plain.commit({"b/T.avsc": NEW, f"b/{FILE}": USER})
        plain.git("rm", "-r", "b")
        assert change(plain, {}, {"b/T.avsc": schema, f"b/{FILE}": USER}).rules == rules

    def test_is_only_a_warning_if_this_branch_never_had_it(self, plain):
        plain.git("checkout", "-b", "develop")
        plain.commit({FILE: OLD})
        plain.git("rm", FILE)
        assert plain.run("check", "--against", "HEAD", "--accept", "retired").status == 0
        plain.git("checkout", "main")
        result = change(plain, {}, {FILE: OLD})
        assert (result.status, result.rules) == (0, UNREADABLE)

    def test_is_not_another_projects_copy_of_a_shared_type(self, plain):
        plain.commit({"T.avsc": OLD})
        plain.commit({"R.avsc": USER, f"b/{CONFIG}": PLAIN_RULES})
        assert change(plain, {"T.avsc": NEW}, {"b/T.avsc": NEW}).rules == []

    def test_is_not_compared_with_another_projects_type_for_being_freed(self, plain):
        before = {"T.avsc": OLD, "R.avsc": record("R", optional("t", "T"))}
        before |= {f"b/{CONFIG}": PLAIN_RULES, "b/T.avsc": NEW}
        assert change(plain, before, {"R.avsc": record("R")}).rules == []

    @pytest.mark.parametrize("others", [OTHER, {}])
    def test_with_types_that_nothing_used_meanwhile(self, plain, others):
        types = Repository(plain.path / "types")
        types.commit({"T.avsc": OLD})
        plain.write(".gitmodules", '[submodule "types"]\npath = types\n')
        plain.commit({CONFIG: PLAIN_RULES | {"shared": ["types"]}, FILE: USER} | others)
        plain.git("rm", FILE)
        plain.commit()
        types.commit({"T.avsc": NEW})
        assert change(plain, {}, {FILE: USER}).rules == BREAK

    def test_is_not_one_of_another_topic(self, plain):
        def declaring(topic):
            return PLAIN_RULES | {"topics": {"files": {"T.avsc": topic}}}

        retire(plain, {"T.avsc": OLD, CONFIG: declaring("one")}, "T.avsc")
        assert change(plain, {"x": ""}, {"T.avsc": NEW, CONFIG: declaring("two")}).rules == []

    def test_a_new_one_needs_no_history(self, plain, tmp_path):
        plain.commit(OTHER)
        shallow = shallow_clone(plain, tmp_path)
        shallow.write(FILE, OLD)
        result = shallow.json("check")
        assert (result.rules, result.report["notices"]) == ([], [])


class TestASubjectThatEnds:
    def test_is_not_excused_by_another_topics_end_at_its_path(self, plain):
        def declaring(topic):
            return {CONFIG: PLAIN_RULES | {"topics": {"files": {"T.avsc": topic}}}}

        change(plain, {"T.avsc": OLD} | declaring("one"), declaring("two"), "--accept", "moved")
        assert change(plain, {}, {"T.avsc": None, CONFIG: PLAIN_RULES}).rules == DELETED

    @pytest.mark.parametrize("name", [FILE, f"moved/{FILE}"])
    def test_keeps_its_reason_when_its_branch_is_promoted(self, plain, name):
        main = plain.commit({FILE: OLD} | OTHER)
        plain.git("rm", FILE)
        retire(plain, {name: record("T", field("a"), optional("b"))}, name)
        assert plain.json("check", "--against", main).rules == []

    def test_keeps_the_reasons_of_several_merges_when_they_are_promoted(self, plain):
        main = plain.commit({"t.avdl": idl("record A {} record B {}")} | OTHER)
        assert change(plain, {}, {"t.avdl": idl("record A {}")}, "--accept", "B").status == 0
        plain.commit()
        retire(plain, {}, "t.avdl")
        assert plain.json("check", "--against", main).rules == []

    def test_may_be_accepted_for_the_catalogue_of_two_folders(self, plain):
        plain.commit({"pre/O.avsc": record("O"), "pro/O.avsc": record("O"), f"pro/{FILE}": OLD})
        pre = Folder(plain.path / "pre")
        for is_safe in False, True:
            assert plain.run("docs", "-o", "site", "pre=pre", "pro=pro").status == 0
            [page] = (plain.path / "site").glob("promotion*")
            assert ("Not safe to promote" not in page.read_text()) == is_safe
            assert pre.run("check", "--against", "../pro", "--accept", "retired").status == 0

    def test_is_not_continued_by_a_copy_that_was_shared_all_along(self, plain):
        before = {FILE: OLD, "b/T.avsc": OLD, "b/R.avsc": USER}
        assert change(plain, before, {FILE: None}).rules == DELETED

    def test_is_not_excused_by_another_that_has_no_name_either(self, plain):
        files = {"a.avsc": ["null", "int"], "b.avsc": ["null", "long"]}
        assert (
            change(plain, files | OTHER, dict.fromkeys(files), "a.avsc", "--accept", "x").status
            == 0
        )
        assert plain.json("check").rules == DELETED

    def test_may_be_accepted_in_a_file_that_two_folders_share(self, folder):
        for name, content in {
            CONFIG: PLAIN_RULES,
            f"old/{FILE}": OLD,
            "new/x.avsc": OLD | {"name": "X"},
        }.items():
            folder.write(name, content)
        new = Folder(folder.path / "new")
        assert new.json("check", "--against", "../old").rules == DELETED
        assert new.run("check", "--against", "../old", "--accept", "retired").status == 0
        assert new.json("check", "--against", "../old").rules == []

    @pytest.mark.parametrize("name", [INFERRED, "T.avsc"])
    def test_is_not_shared_for_having_a_namesake_that_is(self, plain, name):
        before = {f"a/{name}": OLD, "b/T.avsc": NEW, "b/R.avsc": USER}
        configs = {f"{folder}/{CONFIG}": PLAIN_RULES for folder in "ab" if name != INFERRED}
        assert change(plain, before | configs, {f"a/{name}": None}).rules == DELETED

    @pytest.mark.parametrize("first", ["", "record Leaf {}"])
    def test_may_be_records_that_use_each_other(self, plain, first):
        leaf = "Leaf leaf;" if first else ""
        cycle = f"record A {{ array<B> all; }} record B {{ A? owner; {leaf} }}"
        result = change(
            plain, {"t.avdl": idl(first + cycle)} | OTHER, {"t.avdl": None}, "--accept", "x"
        )
        assert result.status == 0
        [entry] = json.loads((plain.path / ".avrolint-accepted.json").read_text())["accepted"]
        assert entry["path"] == "a.b.c.A"


class TestASeries:
    def test_moves_and_goes_back_to_a_pruned_version(self, plain):
        before = {"a/t.v1.avsc": NEW, "a/t.v2.avsc": OLD}
        after = dict.fromkeys(before) | {"b/t.v2.avsc": OLD, "b/t.v3.avsc": NEW}
        assert change(plain, before, after).rules == BREAK

    def test_keeps_a_pruned_version_for_transitive(self, plain):
        plain.commit({"t.v1.avsc": record("T", field("a"), optional("x")), "t.v2.avsc": OLD})
        plain.git("rm", "t.v1.avsc")
        added = {"t.v3.avsc": record("T", field("a"), optional("x", "long"))}
        assert change(plain, {}, added, "--transitive").rules == BREAK

    def test_says_why_an_unchanged_version_fails(self, plain):
        result = change(plain, {"t.v1.avsc": NEW, "t.v2.avsc": OLD}, {"t.v2.avsc": None})
        assert "t.v2.avsc is deleted, so this schema takes its place" in notes(result)


@pytest.mark.parametrize(("schema", "rules"), [(NEW, BREAK), (OLD, [])])
@pytest.mark.parametrize("name", [FILE, "T.avsc"])
def test_a_file_that_is_no_longer_excluded_is_a_second_one(plain, name, schema, rules):
    before = {CONFIG: PLAIN_RULES | {"exclude": ["old"]}, name: OLD, f"old/{name}": schema}
    assert change(plain, before, {CONFIG: PLAIN_RULES}).rules == rules


@pytest.mark.parametrize(("schema", "rules"), [(NEW, BREAK), (OLD, [])])
@pytest.mark.parametrize("names", [(INFERRED, DECLARED), (DECLARED, INFERRED)])
def test_a_declared_and_an_inferred_topic_share_their_consumers(plain, names, schema, rules):
    assert change(plain, {names[0]: OLD}, {names[1]: schema}).rules == rules
