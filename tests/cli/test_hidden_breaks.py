"""Changes that touch no schema's text, or that change how a schema is judged."""

import shutil

import pytest

from support import PLAIN_RULES, Folder, field, record

CONFIG, FILE = ".avrolint.json", "acua.event.cuenta-value.avsc"
OLD, NEW = record("T", field("a")), record("T", field("a", "long"))
USER = record("R", field("t", "T"))
BREAK = ["type-changed"]
TWO_FOLDERS = {"one/T.avsc": OLD, "two/T.avsc": NEW}


def link(repo, name, target):
    (repo.path / name).unlink(missing_ok=True)
    (repo.path / name).symlink_to(target)


def types_in(folder):
    return PLAIN_RULES | {"typePaths": [folder], "exclude": ["one", "two"]}


def notices(repo):
    result = repo.json("check")
    assert result.status == 0, result
    return result.report["notices"]


def test_types_behind_a_link_that_moves(plain):
    link(plain, "types", "one")
    plain.commit(TWO_FOLDERS | {CONFIG: types_in("types"), FILE: USER})
    link(plain, "types", "two")
    assert plain.json("check").rules == BREAK


def test_types_that_change_behind_a_link(plain):
    link(plain, "types", "one")
    plain.commit(TWO_FOLDERS | {CONFIG: types_in("types"), FILE: USER})
    plain.write("one/T.avsc", NEW)
    assert plain.json("check").rules == BREAK


def test_types_behind_a_link_inside_type_paths(plain):
    (plain.path / "types").mkdir()
    link(plain, "types/inner", "../one")
    plain.commit(TWO_FOLDERS | {CONFIG: types_in("types"), FILE: USER})
    plain.write("one/T.avsc", NEW)
    assert plain.json("check").rules == BREAK


def test_a_configuration_behind_a_link(plain):
    link(plain, CONFIG, "settings.json")
    plain.commit(TWO_FOLDERS | {"settings.json": types_in("one"), FILE: USER})
    plain.write("settings.json", types_in("two"))
    assert plain.json("check").rules == BREAK


def test_an_included_file_that_is_not_called_like_a_schema(plain):
    plain.commit({"types.json": OLD, FILE: USER})
    plain.write("types.json", NEW)
    assert plain.json("check", "-I", "types.json").rules == BREAK


def test_a_link_to_other_schemas_is_mentioned(plain):
    link(plain, "current", "one")
    plain.commit(TWO_FOLDERS)
    link(plain, "current", "two")
    [notice] = notices(plain)
    assert "the link current no longer leads to one" in notice


def test_an_edit_under_a_laxer_mode_is_mentioned(plain):
    plain.commit({FILE: OLD})
    plain.write(CONFIG, PLAIN_RULES | {"mode": "none"})
    assert notices(plain) == []
    plain.write(FILE, NEW)
    [notice] = notices(plain)
    assert f"alters {FILE} and also relaxes" in notice


def test_a_second_file_for_a_topic_is_mentioned_unless_it_is_a_copy(plain):
    plain.commit({f"pre/{FILE}": OLD})
    plain.write(f"pro/{FILE}", OLD)
    assert notices(plain) == []
    plain.write(f"pro/{FILE}", NEW)
    [notice] = notices(plain)
    assert f"pro/{FILE} counts as new, and was not compared with pre/{FILE}" in notice


def test_the_way_to_accept_works_after_a_refused_commit_of_all_files(plain):
    plain.commit({FILE: OLD})
    plain.write(FILE, NEW)
    plain.git("add", FILE)
    assert "--staged" in plain.run("check", "--staged").out
    (plain.path / ".git/index").rename(plain.path / ".git/index.lock")
    refused = plain.run("check", "--staged", env={"GIT_INDEX_FILE": ".git/index.lock"})
    assert "--accept" in refused.out and "--staged" not in refused.out, refused


def test_the_last_of_many_users_is_read(plain):
    """From a thousand files on, git is asked for them in another way."""
    users = {f"users/{n}.avsc": USER | {"name": f"R{n}"} for n in range(1200)}
    plain.commit(users | {"T.avsc": OLD})
    plain.write("T.avsc", NEW)
    result = plain.json("check")
    assert (result.rules, result.report["summary"]["schemas"]) == (BREAK, 1201)


def idl(text):
    return f"namespace a.b.c; {text}\n"


def change(repo, before, after, *arguments):
    repo.commit(before)
    for name, content in after.items():
        (repo.path / name).unlink() if content is None else repo.write(name, content)
    return repo.json("check", *arguments)


BARE, WRAPPED = idl("record R { int x; }"), idl("record R { int x; } record E { R payload; }")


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


def test_a_twin_does_not_hide_a_deleted_type(plain):
    both = idl("record R { int x; } record Q { int x; }")
    result = change(plain, {"pre/t.avdl": both, "pro/t.avdl": both}, {"pro/t.avdl": BARE})
    assert result.rules == ["schema-deleted"]


@pytest.mark.parametrize(("moved", "rules"), [(OLD, []), (NEW, BREAK)])
def test_a_type_leaves_a_shared_array(plain, moved, rules):
    other = record("Other")
    before = {CONFIG: PLAIN_RULES | {"shared": ["t"]}, "t/all.avsc": [other, OLD], FILE: USER}
    assert change(plain, before, {"t/all.avsc": [other], "t/T.avsc": moved}).rules == rules


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("a.b.c/V1__first", "a.b.c/V2__second", BREAK),
        ("s_v1_1", "s_v2_0", BREAK),
        ("1.9.0/s", "1.10.0/s", BREAK),
        ("2025/s", "2026/s", []),
        ("a.b.c.v1-value", "a.b.c.v2-value", []),
        ("cuenta-1.0.0", "cuenta-1.1.0", BREAK),
        ("iso-8583", "iso-20022", []),
        ("IPV4", "IPV6", []),
        ("HostIpV4", "HostIpV6", []),
        ("ip_v4", "ip_v6", []),
        ("ShipV4", "ShipV6", BREAK),
    ],
)
def test_spellings_of_a_version(plain, old, new, rules):
    assert change(plain, {f"{old}.avsc": OLD}, {f"{new}.avsc": NEW}).rules == rules


def test_users_outside_the_path_are_mentioned(plain):
    result = change(plain, {"t/T.avsc": OLD, FILE: USER}, {"t/T.avsc": OLD | {"doc": "x"}}, "t")
    [notice] = result.report["notices"]
    assert notice.startswith(f"{FILE} uses a type that has changed")
    assert plain.json("check", FILE).report["notices"] == []


@pytest.mark.parametrize("laxer", [{"rules": {"evolution": "off"}}, {"transitive": "1d"}])
def test_laxer_rules_or_a_shorter_window_are_mentioned(plain, laxer):
    strict = PLAIN_RULES | {"transitive": "30d"}
    after = {CONFIG: strict | laxer, FILE: OLD | {"doc": "x"}}
    [notice] = change(plain, {CONFIG: strict, FILE: OLD}, after).report["notices"]
    assert "also relaxes" in notice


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


def test_a_released_branch_that_was_not_fetched_is_mentioned(plain):
    plain.commit({CONFIG: PLAIN_RULES | {"branches": ["main", "develop", "hotfix/*"]}})
    [notice] = notices(plain)
    assert "`develop` is not in this clone" in notice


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


def test_a_second_file_for_a_name_is_mentioned(plain):
    result = change(plain, {"1/T.avsc": OLD}, {"2/T.avsc": NEW})
    [notice] = result.report["notices"]
    assert notice.endswith("not compared with 1/T.avsc, which has the same name")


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


class TestMoreEventsForATopic:
    NAME, FIRST = "a.b.c-value.avdl", "record A { int x; }"

    def test_one_beside_the_first_is_mentioned(self, plain):
        result = change(plain, {self.NAME: self.FIRST}, {self.NAME: self.FIRST + "record B {}"})
        [notice] = result.report["notices"]
        assert result.status == 0 and "now has more than one event" in notice

    def test_two_that_wrap_the_first_are_a_break(self, plain):
        wrapped = self.FIRST + "record E { A a; } record F { A a; }"
        result = change(plain, {self.NAME: self.FIRST}, {self.NAME: wrapped})
        assert set(result.rules) == {"union-branch-added", "union-branch-removed"}


@pytest.mark.parametrize("name", ["acua.event.pago-value.avsc", "acua.event.cuenta-key.avsc"])
def test_a_topic_that_loses_its_schema_to_another_is_mentioned(plain, name):
    plain.commit({FILE: OLD})
    plain.git("mv", FILE, name)
    assert notices(plain) == [
        f"{name} was the schema of the topic acua.event.cuenta, which now has none"
    ]


def test_a_file_without_a_number_beside_a_series_is_mentioned(plain):
    result = change(plain, {"t.v2.avsc": record("T2")}, {"t.avsc": NEW})
    [notice] = result.report["notices"]
    assert notice.endswith("t.v2.avsc, which has the same series")


@pytest.mark.parametrize(
    ("config", "words"),
    [({"mode": "none"}, "also relaxes"), ({"exclude": ["*.avsc"]}, "also excludes it")],
)
def test_a_first_configuration_that_hides_an_edit_is_mentioned(repo, config, words):
    repo.commit({FILE: OLD})
    repo.write(CONFIG, PLAIN_RULES | config)
    assert notices(repo) == []
    repo.write(FILE, NEW)
    [notice] = notices(repo)
    assert words in notice


def test_dropping_a_client_is_mentioned(plain):
    before = {CONFIG: PLAIN_RULES | {"clients": ["avsc"]}, FILE: OLD}
    result = change(plain, before, {CONFIG: PLAIN_RULES, FILE: OLD | {"doc": "x"}})
    [notice] = result.report["notices"]
    assert "also relaxes" in notice


def test_a_new_version_of_unpacked_types_is_mentioned(plain):
    config = PLAIN_RULES | {"typePaths": ["target"]}
    plain.commit({CONFIG: config, ".gitignore": "target", "target/T.avsc": OLD, FILE: USER})
    plain.write("README", "No build file")
    assert notices(plain) == []
    plain.write("pom.xml", "<project/>")
    [notice] = notices(plain)
    assert "the types under target are not in git" in notice


@pytest.mark.parametrize("path", ["target", f"target/{FILE}", "one"])
def test_a_path_without_a_schema_to_check_is_mentioned(plain, path):
    plain.commit({CONFIG: types_in("one"), ".gitignore": "target", f"target/{FILE}": OLD})
    plain.commit(TWO_FOLDERS | {f"events/{FILE}": OLD})
    assert plain.json("check", "events").report["notices"] == []
    [notice] = plain.json("check", path).report["notices"]
    assert notice.startswith(f"{path} holds nothing to check")


def test_an_import_through_a_link(plain):
    link(plain, "types", "one")
    config = PLAIN_RULES | {"exclude": ["one", "two"]}
    user = 'import schema "types/T.avsc"; record R { T t; }'
    plain.commit(TWO_FOLDERS | {CONFIG: config, "r.avdl": user})
    plain.write("one/T.avsc", NEW)
    assert plain.json("check").rules == BREAK


class TestASubmodule:
    @staticmethod
    def commit_inside(repo, content, folders=("vendor",)):
        repo.write(f"{folders[0]}/T.avsc", content)
        for folder in folders:
            for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Change a type"]):
                repo.git("-C", folder, "-c", "user.name=a", "-c", "user.email=a@b", *command)

    def test_inside_another(self, plain):
        self.commit_inside(plain, OLD, ["vendor/inner", "vendor"])
        plain.commit({CONFIG: PLAIN_RULES | {"typePaths": ["vendor"]}, FILE: USER})
        self.commit_inside(plain, NEW, ["vendor/inner", "vendor"])
        plain.git("add", "vendor")
        assert plain.json("check", "--staged").rules == BREAK

    def test_that_idl_imports_from(self, plain):
        self.commit_inside(plain, OLD)
        plain.commit({"r.avdl": 'import schema "vendor/T.avsc"; record R { T t; }'})
        self.commit_inside(plain, NEW)
        assert plain.json("check").rules == BREAK
        plain.git("add", "vendor")
        assert plain.json("check", "--staged").rules == BREAK

    def test_that_is_not_checked_out(self, plain):
        self.commit_inside(plain, OLD)
        plain.commit()
        self.commit_inside(plain, NEW)
        plain.git("add", "vendor")
        shutil.rmtree(plain.path / "vendor")
        (plain.path / "vendor").mkdir()
        [notice] = notices(plain)
        assert "is not checked out" in notice

    def test_that_becomes_a_folder(self, plain):
        self.commit_inside(plain, OLD)
        plain.commit()
        plain.git("rm", "--cached", "vendor")
        shutil.rmtree(plain.path / "vendor/.git")
        plain.write("vendor/T.avsc", NEW)
        plain.git("add", "-A")
        assert notices(plain) == [
            "the schemas under vendor count as new, since it was a submodule before"
        ]


class TestADoubtfulBaseline:
    PULL_REQUEST = (("CHANGE_TARGET", "main"),)

    def test_the_only_remote_is_origin_by_any_name(self, plain):
        plain.git("update-ref", "refs/remotes/github/main", plain.commit({FILE: OLD}))
        plain.commit({FILE: NEW})
        assert plain.json("check").rules == BREAK

    def test_a_stale_fork(self, plain):
        plain.git("update-ref", "refs/remotes/origin/main", plain.commit())
        plain.git("update-ref", "refs/remotes/upstream/main", plain.commit({FILE: OLD}))
        plain.write(FILE, NEW)
        [notice] = notices(plain)
        assert notice.startswith("this branch has commits of upstream/main")

    def test_branches_in_a_nested_configuration(self, plain):
        plain.commit({f"s/{CONFIG}": PLAIN_RULES | {"branches": ["develop"]}})
        plain.write(f"s/{FILE}", OLD)
        [notice] = notices(plain)
        assert notice.startswith(f'"branches" in s/{CONFIG} was not used')

    def test_a_pull_request_that_is_not_checked_out(self, plain):
        plain.commit({FILE: OLD})
        [notice] = plain.json("check", env=dict(self.PULL_REQUEST)).report["notices"]
        assert "none of the pull request's commits was checked" in notice

    def test_a_target_that_has_changed_the_same_schema(self, plain):
        plain.commit({FILE: OLD})
        plain.git("branch", "feature")
        plain.commit({FILE: OLD | {"doc": "Theirs"}})
        plain.git("checkout", "feature")
        plain.commit({FILE: OLD | {"aliases": ["Ours"]}})
        [notice] = plain.json("check", env=dict(self.PULL_REQUEST)).report["notices"]
        assert notice.startswith(f"the target has also changed {FILE}")

    def test_a_previous_build_means_ci(self, plain):
        previous = {"GIT_PREVIOUS_SUCCESSFUL_COMMIT": plain.commit({FILE: OLD})}
        plain.commit({FILE: NEW})
        assert plain.json("check", env=previous).rules == BREAK


def test_an_acceptance_that_is_not_in_the_checked_commit_is_mentioned(plain):
    plain.commit({FILE: OLD})
    plain.git("checkout", "-b", "feature")
    plain.commit({FILE: NEW})
    plain.run("check", "--accept", "agreed")
    [notice] = plain.json("check", "--to", "HEAD").report["notices"]
    assert notice.startswith("what was accepted was read from the work tree")


def test_an_old_invalid_default_is_an_error_only_where_its_file_is_edited(plain):
    legacy = record("R", field("t", "T"), field("s", default=None))
    plain.commit({FILE: legacy, "T.avsc": OLD})
    plain.write("T.avsc", OLD | {"doc": "x"})
    assert plain.json("check").rules == []
    plain.write(CONFIG, PLAIN_RULES | {"mode": "full"})
    result = plain.json("check")
    assert (result.status, result.rules) == (0, ["invalid-default"])
    plain.write(FILE, legacy | {"doc": "x"})
    assert plain.json("check").status == 1


def test_a_set_that_is_added_beside_its_released_json_is_mentioned(plain):
    result = change(plain, {"T.avsc": OLD}, {"all.avdl": "record T { long a; } record Q {}"})
    [notice] = result.report["notices"]
    assert notice.startswith("all.avdl counts as new, and was not compared with T.avsc")


@pytest.mark.parametrize(
    "home", [{"w.avsc": record("W", field("t", NEW))}, {"a.b.d-value.avdl": "record T {string a;}"}]
)
def test_an_event_that_leaves_its_topics_set_is_deleted(plain, home):
    name, others = "a.b.c-value.avdl", "record A {} record B {}"
    result = change(plain, {name: others + "record T { string a; }"}, {name: others} | home)
    assert result.rules == ["schema-deleted"]


def test_an_inline_copy_does_not_hide_a_library(plain):
    copy = {"events/z.avsc": record("Z", field("t", OLD)), f"events/{FILE}": USER}
    plain.commit(copy | {CONFIG: types_in("one"), "one/T.avsc": OLD})
    plain.write("one/T.avsc", NEW)
    assert plain.json("check").rules == BREAK


def test_type_paths_choose_between_two_folders(plain):
    plain.commit(TWO_FOLDERS | {CONFIG: PLAIN_RULES | {"typePaths": ["one"]}, FILE: USER})
    plain.write(CONFIG, PLAIN_RULES | {"typePaths": ["two"]})
    assert plain.json("check").rules == BREAK


def test_each_folder_takes_the_types_beside_it(plain):
    for side, kind in (("old", OLD), ("new", NEW)):
        plain.write(f"{side}/types/T.avsc", kind)
        plain.write(f"{side}/app/{FILE}", USER)
        plain.write(f"{side}/app/{CONFIG}", PLAIN_RULES | {"typePaths": ["../types"]})
    result = Folder(plain.path / "new/app").json("check", "--against", "../../old/app")
    assert result.rules == BREAK
