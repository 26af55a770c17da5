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
    notices,
    types_in,
)
from support import PLAIN_RULES


def test_an_edit_under_a_laxer_mode_is_mentioned(plain):
    plain.commit({FILE: OLD})
    plain.write(CONFIG, PLAIN_RULES | {"mode": "none"})
    assert notices(plain) == []
    plain.write(FILE, NEW)
    [notice] = notices(plain)
    assert f"alters {FILE} and also relaxes" in notice


@pytest.mark.parametrize("laxer", [{"rules": {"evolution": "off"}}, {"transitive": "1d"}])
def test_laxer_rules_or_a_shorter_window_are_mentioned(plain, laxer):
    strict = PLAIN_RULES | {"transitive": "30d"}
    after = {CONFIG: strict | laxer, FILE: OLD | {"doc": "x"}}
    [notice] = change(plain, {CONFIG: strict, FILE: OLD}, after).report["notices"]
    assert "also relaxes" in notice


def test_a_released_branch_that_was_not_fetched_is_mentioned(plain):
    plain.commit({CONFIG: PLAIN_RULES | {"branches": ["main", "develop", "hotfix/*"]}})
    plain.git("checkout", "-b", "feature")
    plain.commit()
    [notice] = notices(plain)
    assert "`develop` is not in this clone" in notice
    assert plain.run("check", env={"CI": "true"}).status == 2


class TestMoreEventsForATopic:
    NAME, FIRST = "a.b.c-value.avdl", "record A { int x; }"

    def test_two_that_wrap_the_first_are_a_break(self, plain):
        wrapped = self.FIRST + "record E { A a; } record F { A a; }"
        result = change(plain, {self.NAME: self.FIRST}, {self.NAME: wrapped})
        assert set(result.rules) == {"union-branch-added", "union-branch-removed"}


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


def test_a_path_without_a_schema_to_check_is_mentioned(plain):
    plain.commit({CONFIG: types_in("one"), ".gitignore": "target", f"target/{FILE}": OLD})
    plain.commit(TWO_FOLDERS | {f"events/{FILE}": OLD})
    assert plain.json("check", "events").report["notices"] == []
    [notice] = plain.json("check", "one").report["notices"]
    assert notice.startswith("one was not checked")
    for ignored in "target", f"target/{FILE}":
        result = plain.run("check", ignored)
        assert result.status == 2 and "git ignores it" in result.err


class TestADoubtfulBaseline:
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

    def test_a_previous_build_means_ci(self, plain):
        previous = {"GIT_PREVIOUS_SUCCESSFUL_COMMIT": plain.commit({FILE: OLD})}
        plain.commit({FILE: NEW})
        assert plain.json("check", env=previous).rules == BREAK
