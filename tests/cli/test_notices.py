"""What can hide a break and is no fault of one schema, so that the report has a notice."""

import pytest

from one_break import (
    BREAK,
    CONFIG,
    FILE,
    NEW,
    OLD,
    TWO_FOLDERS,
    USER,
    change,
    link,
    notices,
    types_in,
)
from support import PLAIN_RULES, record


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


def test_a_released_branch_that_was_not_fetched_is_mentioned(plain):
    plain.commit({CONFIG: PLAIN_RULES | {"branches": ["main", "develop", "hotfix/*"]}})
    [notice] = notices(plain)
    assert "`develop` is not in this clone" in notice


def test_a_second_file_for_a_name_is_mentioned(plain):
    result = change(plain, {"1/T.avsc": OLD}, {"2/T.avsc": NEW})
    [notice] = result.report["notices"]
    assert notice.endswith("not compared with 1/T.avsc, which has the same name")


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


def test_a_set_that_is_added_beside_its_released_json_is_mentioned(plain):
    result = change(plain, {"T.avsc": OLD}, {"all.avdl": "record T { long a; } record Q {}"})
    [notice] = result.report["notices"]
    assert notice.startswith("all.avdl counts as new, and was not compared with T.avsc")
