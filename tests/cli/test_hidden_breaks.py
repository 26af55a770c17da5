"""Changes that move a schema, or that change how it is judged."""

import pytest

from one_break import BARE, BREAK, CONFIG, FILE, NEW, OLD, USER, WRAPPED, change, idl
from support import PLAIN_RULES, field, record


def test_the_way_to_accept_works_after_a_refused_commit_of_all_files(plain):
    plain.commit({FILE: OLD})
    plain.write(FILE, NEW)
    plain.git("add", FILE)
    assert "--staged" in plain.run("check", "--staged").out
    (plain.path / ".git/index").rename(plain.path / ".git/index.lock")
    refused = plain.run("check", "--staged", env={"GIT_INDEX_FILE": ".git/index.lock"})
    assert "--accept" in refused.out and "--staged" not in refused.out, refused


@pytest.mark.parametrize("name", ["a.b.c-value.avdl", "a.b.c.avdl", "a.b.c/event.avdl"])
@pytest.mark.parametrize(("old", "new"), [(BARE, WRAPPED), (WRAPPED, BARE)])
def test_a_topic_gets_another_event_in_idl(plain, name, old, new):
    assert "type-renamed" in change(plain, {name: old}, {name: new}).rules


def test_a_set_without_a_topic_gains_a_record(plain):
    assert change(plain, {"types.avdl": BARE}, {"types.avdl": WRAPPED}).rules == []


def test_a_type_moves_into_a_topics_idl(plain):
    before = {
        "r.avdl": BARE,
        "a.b.c-value.avdl": idl('import idl "r.avdl"; record E { R payload; }'),
    }
    assert change(plain, before, {"r.avdl": None, "a.b.c-value.avdl": WRAPPED}).rules == []


def test_each_environment_extracts_its_own_copy(plain):
    before, after = {}, {}
    for folder, kind in (("pre", "long"), ("pro", "int")):
        before[f"{folder}/e.avdl"] = WRAPPED.replace("int", kind)
        after[f"{folder}/r.avdl"] = BARE.replace("int", kind)
        after[f"{folder}/e.avdl"] = idl('import idl "r.avdl"; record E { R payload; }')
    assert change(plain, before, after).rules == []


def test_a_subject_lives_on_in_its_twin(plain):
    both = idl("record R { int x; } record Q { int x; }")
    result = change(plain, {"pre/t.avdl": both, "pro/t.avdl": both}, {"pro/t.avdl": BARE})
    assert result.rules == []
    assert change(plain, {}, {"pre/t.avdl": BARE}).rules == ["schema-deleted"]


@pytest.mark.parametrize(("moved", "rules"), [(OLD, []), (NEW, BREAK)])
def test_a_type_leaves_a_shared_array(plain, moved, rules):
    other = record("Other")
    before = {CONFIG: PLAIN_RULES | {"shared": ["t"]}, "t/all.avsc": [other, OLD], FILE: USER}
    assert change(plain, before, {"t/all.avsc": [other], "t/T.avsc": moved}).rules == rules


@pytest.mark.parametrize(
    ("first", "second", "is_series"),
    [
        ("s_v1_1", "s_v2_0", True),
        ("1.9.0/s", "1.10.0/s", True),
        ("cuenta-1.0.0", "cuenta-1.1.0", True),
        ("ShipV4", "ShipV6", True),
        ("2025/s", "2026/s", False),
        ("iso-8583", "iso-20022", False),
    ],
)
def test_spellings_of_a_version(plain, first, second, is_series):
    """Deleting a lower version is nothing, but deleting a file that differs is a change."""
    result = change(plain, {f"{first}.avsc": OLD, f"{second}.avsc": NEW}, {f"{first}.avsc": None})
    assert result.rules == ([] if is_series else BREAK)


def test_merging_a_second_released_branch_keeps_the_baseline(plain):
    plain.commit({CONFIG: PLAIN_RULES | {"branches": ["main", "develop"]}})
    plain.git("checkout", "-b", "develop")
    plain.commit({FILE: OLD})
    plain.git("checkout", "main")
    plain.write("README", "later")
    plain.git("add", "README")
    plain.git("commit", "-m", "later", env={"GIT_COMMITTER_DATE": "2090-01-01T00:00:00"})
    plain.git("checkout", "-b", "feature", "develop")
    plain.commit({FILE: NEW})
    plain.git("merge", "--no-commit", "main")
    assert plain.json("check", "--staged").rules == BREAK
    plain.commit()
    assert plain.json("check").rules == BREAK


def test_gitlab_builds_the_result_of_a_merge(plain):
    fork, tip = plain.commit({FILE: OLD}), plain.commit({FILE: NEW})
    plain.commit({"README": "all that the merge request changes"})
    variables = {"CI": "1", "CI_MERGE_REQUEST_DIFF_BASE_SHA": fork}
    assert plain.json("check", env=variables).rules == BREAK
    variables["CI_MERGE_REQUEST_TARGET_BRANCH_SHA"] = tip
    assert plain.json("check", env=variables).rules == []


def test_a_topics_union_is_no_list_of_shared_types(plain):
    types = {"t/T.avsc": OLD, "t/U.avsc": record("U"), f"t/{FILE}": ["T"]}
    before = types | {CONFIG: PLAIN_RULES | {"shared": ["t"]}}
    assert change(plain, before, {f"t/{FILE}": ["T", "U"]}).rules == ["union-branch-added"]


def test_every_record_that_could_be_the_key_is_checked(plain):
    name, text = "a.b.c-key.avdl", "record S { int y; } record K { int x; %s}"
    result = change(plain, {name: text % ""}, {name: text % "int y = 0; "})
    assert result.rules == ["key-schema-changed"]


class TestPromotionByHand:
    """develop has released each step, but main's consumers would meet them all at once."""

    @pytest.fixture
    def merging(self, plain):
        plain.commit({CONFIG: PLAIN_RULES | {"branches": ["main", "develop"]}, FILE: OLD})
        plain.git("update-ref", "refs/remotes/origin/main", "HEAD")
        plain.git("checkout", "-b", "develop")
        plain.commit({FILE: NEW})
        plain.git("checkout", "main")
        plain.git("merge", "--no-ff", "--no-commit", "develop")
        return plain

    def test_the_merge(self, merging):
        assert merging.json("check", "--staged").rules == BREAK

    def test_the_push(self, merging):
        pushing = {
            "PRE_COMMIT_TO_REF": merging.commit(),
            "PRE_COMMIT_REMOTE_BRANCH": "refs/heads/main",
        }
        merging.git("checkout", "develop")
        assert merging.json("check", env=pushing).rules == BREAK


def test_a_file_that_takes_one_type_has_not_removed_the_others(plain):
    before = {"all.avdl": "record M {} record N {}"}
    result = change(plain, before, {"all.avdl": "record N {}", "m.avdl": "record M {}"}, "m.avdl")
    assert result.report["changes"] == []


def test_twins_split_their_types_while_their_folder_moves(plain):
    plain.commit({f"old/{e}/all.avdl": f"record M {{ int {e}; }} record N {{}}" for e in "xy"})
    plain.git("rm", "-r", "old")
    for e in "xy":
        plain.write(f"new/{e}/M.avsc", record("M", field(e, "int")))
        plain.write(f"new/{e}/N.avsc", record("N"))
    assert plain.json("check").rules == []


def test_an_old_invalid_default_stops_nobody(plain):
    legacy = record("R", field("t", "T"), field("s", default=None))
    plain.commit({FILE: legacy, "T.avsc": OLD})
    plain.write("T.avsc", OLD | {"doc": "x"})
    assert plain.json("check").rules == []
    plain.write(CONFIG, PLAIN_RULES | {"mode": "full"})
    result = plain.json("check")
    assert (result.status, result.rules) == (0, ["invalid-default"])
    plain.write(FILE, legacy | {"doc": "x"})
    assert plain.json("check").status == 0


@pytest.mark.parametrize(
    "home", [{"w.avsc": record("W", field("t", NEW))}, {"a.b.d-value.avdl": "record T {string a;}"}]
)
def test_an_event_that_leaves_its_topics_set_is_deleted(plain, home):
    name, others = "a.b.c-value.avdl", "record A {} record B {}"
    result = change(plain, {name: others + "record T { string a; }"}, {name: others} | home)
    assert result.rules == ["schema-deleted"]


@pytest.mark.parametrize("other", ["null", {"type": "array", "items": "int"}])
def test_a_real_union_hands_no_branch_over_to_another_file(plain, other):
    part = {"type": "fixed", "name": "A", "size": 1}
    before = {"u.avsc": [other, "boolean", part], "A.avsc": part}
    assert change(plain, before, {"u.avsc": [other, "boolean"]}).rules == ["union-branch-removed"]
