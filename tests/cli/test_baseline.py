"""Which commit `check` compares with, on a laptop and in each CI."""

import pytest

from support import TOPIC, Repository, event, field, optional

FILE = f"{TOPIC}-value.avsc"
RELEASED = event(field("saldo"))
BROKEN = event(field("saldo"), field("iban"))
ADDED = ["field-added-without-default"]
JENKINS = {"JENKINS_URL": "https://jenkins.example.invalid/"}


@pytest.fixture
def origin(repo):
    repo.commit({FILE: RELEASED})
    return repo


@pytest.fixture
def clone(origin, tmp_path):
    def make(*options):
        origin.git("clone", *options, origin.path.as_uri(), tmp_path / "clone")
        return Repository(tmp_path / "clone")

    return make


def baseline(repo, *arguments, **variables):
    result = repo.json("check", *arguments, env=variables)
    assert result.status != 2, result
    return result.report["baseline"]


def label(name, commit):
    return f"{name} ({commit[:7]})"


def branch_off(repo, name, *commits):
    """Returns the commit where the branch left."""
    start = repo.git("rev-parse", "HEAD")
    repo.git("checkout", "-b", name)
    for files in commits:
        repo.commit(files)
    return start


def test_break_spread_over_two_commits(origin):
    branch_off(origin, "feature", {FILE: event(field("saldo", default=""))}, {FILE: event()})
    assert origin.json("check", "--against", "HEAD~").rules == []
    assert origin.json("check").rules == ["field-removed-without-default"]


def test_unreleased_work_may_be_amended(origin):
    branch_off(origin, "feature", {FILE: event(field("saldo"), optional("iban", "int"))})
    origin.write(FILE, event(field("saldo"), optional("iban")))
    assert origin.json("check").rules == []


def test_merge_base_ignores_what_main_did_since(origin):
    start = branch_off(origin, "feature", {"README": ""})
    origin.git("checkout", "main")
    tip = origin.commit({FILE: BROKEN})
    origin.git("checkout", "feature")
    assert baseline(origin) == baseline(origin, "--merge-base", "main") == label("main", start)
    assert baseline(origin, "--against", "main") == label("main", tip)


def test_merge_in_progress_is_not_blamed_for_main(origin):
    branch_off(origin, "feature", {"README": ""})
    origin.git("checkout", "main")
    tip = origin.commit({FILE: BROKEN})
    origin.git("checkout", "feature")
    origin.git("merge", "--no-commit", "main")
    result = origin.json("check", "--staged")
    assert (result.findings, result.report["baseline"]) == ([], label("main", tip))


def test_merge_into_main_checks_what_comes_in(origin):
    branch_off(origin, "feature", {FILE: BROKEN})
    origin.git("checkout", "main")
    origin.git("merge", "--no-ff", "--no-commit", "feature")
    assert origin.json("check", "--staged").rules == ADDED


def test_unpushed_commits_on_main_are_checked(origin, clone):
    local = clone()
    local.commit({FILE: BROKEN})
    assert baseline(local) == label("origin/main", origin.git("rev-parse", "HEAD"))
    assert local.json("check").rules == ADDED


def test_origins_default_branch_comes_before_main(origin, clone):
    branch_off(origin, "develop", {"README": ""})
    assert baseline(clone()).startswith("origin/develop ")


def test_master(origin):
    origin.git("branch", "-m", "master")
    start = branch_off(origin, "feature", {FILE: BROKEN})
    assert baseline(origin) == label("master", start)


def test_the_only_branch_is_released_by_any_name(origin):
    origin.git("branch", "-m", "stable")
    assert baseline(origin) == label("stable", origin.git("rev-parse", "HEAD"))
    origin.git("checkout", "-b", "feature")
    for options in [], ["--staged"]:
        result = origin.run("check", *options)
        assert result.status == 2 and '"branches"' in result.err


def test_nearest_release_branch(origin):
    origin.commit({".avrolint.json": {"branches": ["main", "release/*"]}})
    branch_off(origin, "release/1", {"one": ""})
    branch_off(origin, "release/2", {FILE: BROKEN})
    start = branch_off(origin, "hotfix", {"README": ""})
    assert baseline(origin) == label("release/2", start)
    assert origin.json("check").findings == []


def test_merge_in_progress_from_a_release_branch(origin):
    origin.commit({".avrolint.json": {"branches": ["main", "release/*"]}})
    origin.git("branch", "feature")
    branch_off(origin, "release/1", {FILE: BROKEN})
    tip = origin.git("rev-parse", "HEAD")
    origin.git("checkout", "feature")
    origin.git("merge", "--no-ff", "--no-commit", "release/1")
    assert baseline(origin, "--staged") == label("release/1", tip)


def test_configured_branch_that_is_missing_is_mentioned(origin):
    origin.commit({".avrolint.json": {"branches": ["relaese"]}})
    assert "relaese" in origin.run("check").err


def test_tag_of_a_branchs_name_does_not_confuse(origin):
    origin.git("tag", "main")
    origin.commit({"README": ""})
    start = branch_off(origin, "feature", {FILE: BROKEN})
    assert baseline(origin) == label("main", start)


def test_annotated_tag(origin):
    origin.git("tag", "-a", "-m", "release", "v1")
    assert baseline(origin, "--against", "v1") == label("v1", origin.git("rev-parse", "HEAD"))


def test_unrelated_history(origin):
    origin.git("checkout", "--orphan", "pages")
    origin.commit({"index.html": ""})
    assert "unchecked" in origin.run("check").err
    result = origin.run("check", "--merge-base", "main")
    assert result.status == 2
    assert "no commit in common" in result.err


@pytest.mark.parametrize(
    "variable", ["CHANGE_TARGET", "GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"]
)
def test_pull_request_on_a_detached_head(origin, clone, variable):
    branch_off(origin, "release/1", {"README": ""})
    start = branch_off(origin, "feature", {FILE: BROKEN})
    origin.git("checkout", "main")
    build = clone()
    build.git("checkout", "--detach", "origin/feature")
    result = build.json("check", env={**JENKINS, variable: "release/1"})
    assert (result.rules, result.report["baseline"]) == (ADDED, label("origin/release/1", start))


def test_empty_variables_are_unset(origin):
    empty = dict.fromkeys(["CI", "JENKINS_URL", "GITHUB_BASE_REF", "PRE_COMMIT_TO_REF"], "")
    assert baseline(origin, **empty) == baseline(origin)


def test_option_overrides_the_pull_request(origin):
    assert baseline(origin, "--against", "HEAD", CHANGE_TARGET="gone").startswith("HEAD ")


class TestBuildOfMain:
    @pytest.fixture
    def good(self, origin):
        """The last good build, which a break and another commit followed."""
        commit = origin.git("rev-parse", "HEAD")
        origin.commit({FILE: BROKEN})
        origin.commit({"README": ""})
        return commit

    @pytest.mark.parametrize("variable", ["GIT_PREVIOUS_SUCCESSFUL_COMMIT", "CI_COMMIT_BEFORE_SHA"])
    def test_since_the_previous_build(self, good, clone, variable):
        build = clone()
        build.git("checkout", "--detach")
        result = build.json("check", env={**JENKINS, variable: good})
        assert (result.rules, result.err) == (ADDED, "")
        assert good[:7] in result.report["baseline"]

    def test_since_githubs_previous_push(self, good, origin, folder):
        payload = folder.write("event.json", {"before": good})
        assert good[:7] in baseline(origin, CI="true", GITHUB_EVENT_PATH=str(payload))

    @pytest.mark.parametrize("previous", ["", "0" * 40, "1" * 40])
    def test_first_parent_comes_with_a_notice(self, good, origin, previous):
        result = origin.json("check", env={"CI": "true", "CI_COMMIT_BEFORE_SHA": previous})
        assert origin.git("rev-parse", "HEAD~")[:7] in result.report["baseline"]
        assert "earlier commits went unchecked" in result.err

    def test_previous_build_is_for_released_branches_only(self, origin):
        start = branch_off(origin, "feature", {FILE: BROKEN}, {"README": ""})
        previous = origin.git("rev-parse", "HEAD~")
        chosen = baseline(origin, **JENKINS, GIT_PREVIOUS_SUCCESSFUL_COMMIT=previous)
        assert chosen == label("main", start)

    def test_first_commit_has_nothing_before_it(self, origin):
        result = origin.json("check", env=JENKINS)
        assert (result.status, result.report["summary"]["schemas"]) == (0, 1)

    @pytest.mark.parametrize("knows_previous", [False, True])
    def test_shallow_clone(self, good, clone, knows_previous):
        previous = good if knows_previous else ""
        variables = {**JENKINS, "GIT_PREVIOUS_SUCCESSFUL_COMMIT": previous}
        assert run_offered_command(clone("--depth=1"), variables).status == knows_previous


def run_offered_command(build, variables):
    """Does what the failure advises, and returns the check that follows."""
    failure = build.run("check", env=variables)
    assert failure.status == 2, failure
    command = failure.err[failure.err.index("`git fetch") :].split("`")[1]
    assert build.execute("sh", "-c", command).status == 0
    return build.json("check", env=variables)


@pytest.mark.parametrize("target", ["", "main"])
@pytest.mark.parametrize(
    "options", [["--single-branch"], ["--depth=1"], ["--depth=1", "--no-single-branch"]]
)
def test_offered_fetch_mends_an_incomplete_clone(origin, clone, options, target):
    branch_off(origin, "feature", {FILE: BROKEN}, {"README": ""})
    origin.git("checkout", "main")
    build = clone("--branch=feature", *options)
    assert run_offered_command(build, {"CI": "true", "CHANGE_TARGET": target}).rules == ADDED


class TestPrePush:
    def test_checks_what_is_pushed_and_not_the_index(self, origin):
        start = branch_off(origin, "feature", {FILE: BROKEN})
        pushed = origin.git("rev-parse", "HEAD")
        origin.git("checkout", "main")
        result = origin.json("check", "--staged", env={"PRE_COMMIT_TO_REF": pushed})
        assert (result.rules, result.report["baseline"]) == (ADDED, label("main", start))

    def test_released_branch_is_compared_with_what_the_remote_has(self, origin):
        before = origin.git("rev-parse", "HEAD")
        refs = {"PRE_COMMIT_FROM_REF": before, "PRE_COMMIT_TO_REF": origin.commit({FILE: BROKEN})}
        assert origin.json("check", "--staged", env=refs).rules == ADDED


@pytest.mark.parametrize("name", ["trunk", "develop"])
def test_further_usual_names(origin, name):
    origin.git("branch", "-m", name)
    start = branch_off(origin, "feature", {FILE: BROKEN})
    assert baseline(origin) == label(name, start)


def test_a_local_branch_that_fits_a_glob_is_not_its_own_baseline(origin, clone):
    origin.commit({".avrolint.json": {"branches": ["main", "hotfix/*"]}})
    local = clone()
    branch_off(local, "hotfix/x", {FILE: BROKEN})
    assert local.json("check").rules == ADDED


@pytest.mark.parametrize("variable", ["TF_BUILD", "TEAMCITY_VERSION"])
def test_further_servers_build_main(origin, variable):
    origin.commit({FILE: BROKEN})
    assert origin.json("check", env={variable: "set"}).rules == ADDED


def test_further_targets(origin, folder):
    branch_off(origin, "develop", {"README": ""})
    start = branch_off(origin, "feature", {FILE: BROKEN})
    queue = folder.write("event.json", {"merge_group": {"base_sha": start}})
    for variables in (
        {"SYSTEM_PULLREQUEST_TARGETBRANCH": "refs/heads/develop"},
        {"BITBUCKET_PR_DESTINATION_BRANCH": "develop"},
        {"GITHUB_EVENT_PATH": str(queue)},
        {"CI_MERGE_REQUEST_DIFF_BASE_SHA": start, "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "feature"},
    ):
        assert start[:7] in baseline(origin, CI="true", **variables)
    missing = origin.run("check", env={"CI_MERGE_REQUEST_DIFF_BASE_SHA": "1" * 40})
    assert missing.status == 2 and "git fetch origin" in missing.err


def test_a_forks_build_goes_by_upstream(origin, clone):
    build = clone()
    build.git("remote", "add", "-f", "upstream", origin.path)
    build.git("update-ref", "refs/remotes/origin/main", build.commit({FILE: BROKEN}))
    variables = {**JENKINS, "CHANGE_TARGET": "main"}
    assert build.json("check", env=variables | {"CHANGE_FORK": "someone"}).rules == ADDED


def test_the_last_against_wins_and_that_is_said(origin):
    result = origin.json("check", "--against", "nowhere", "--against", "main")
    assert result.report["baseline"].startswith("main") and "only the last, main," in result.err
