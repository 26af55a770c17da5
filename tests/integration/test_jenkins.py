"""The Jenkins files under real Groovy, with the real avrolint and git behind stand-in steps.

Under `make check-wine`, the step gets a Windows agent: Wine's cmd runs its scripts.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from junitparser import Error, Failure, JUnitXml

from snapshot import path_with_program, path_without, url
from support import EMULATOR, PROGRAM, ROOT, TOPIC, Repository, environment, event, field, optional

JENKINS = ROOT / "scripts/jenkins"
STEP = "vars/avroLint.groovy"
SCHEMA = f"schemas/{TOPIC}-value.avsc"
RELEASED = event(field("saldo", "long", default=0))
SAFE = event(field("saldo", "long", default=0), optional("iban"))
BROKEN = event(field("saldo", "long", default=0), field("iban"))
DOUBTFUL = event(field("saldo", "long", default=1))
FOUND_ERRORS = ("FAILURE", "avrolint found errors in the schemas")
PASSED = ("SUCCESS", "")

both = pytest.mark.parametrize("file", ["Jenkinsfile", STEP])


@pytest.fixture(scope="module")
def groovy():
    trial = subprocess.run(["groovy", "-v"], env=environment(), capture_output=True, text=True)
    assert trial.returncode == 0, f"Groovy does not start: {trial.stdout}{trial.stderr}"
    command = ["groovy", Path(__file__).with_name("jenkins.groovy")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        yield process


class Build:
    def __init__(self, outcome):
        self.verdict = (outcome["result"], outcome["message"])
        self.log = outcome["log"]
        self.calls = outcome["calls"]
        assert outcome["result"] != "CRASH", outcome["message"]

    def of(self, step):
        return [call for call in self.calls if call["step"] == step]

    def __repr__(self):
        return f"{self.verdict}\n{self.log}"


class Job:
    def __init__(self, groovy, path):
        self.groovy = groovy
        self.origin = Repository(path / "origin")
        self.origin.commit({SCHEMA: RELEASED})
        self.workspace = Repository(path / "work space")
        self.workspace.git("remote", "add", "origin", url(self.origin))
        self.env = environment(PATH=path_with_program(path / "bin"), JENKINS_URL="set")
        self.settings = {"hasWarningsPlugin": True, "credentials": {}}

    def check_out(self, branch):
        """As sparing as Jenkins can be: one commit of one branch, on a detached HEAD."""
        refspec = f"+refs/heads/{branch}:refs/remotes/origin/{branch}"
        self.workspace.git("config", "remote.origin.fetch", refspec)
        self.workspace.git("fetch", "-q", "--depth=1", "origin")
        self.workspace.git("checkout", "-q", "--detach", f"origin/{branch}")

    def push_branch(self, files, start="main"):
        self.origin.git("switch", "-q", "-C", "feature", start)
        self.origin.commit(files)
        self.origin.commit()
        self.origin.git("switch", "-q", start)
        self.check_out("feature")

    def propose(self, schema, target="main"):
        self.push_branch({SCHEMA: schema}, target)
        self.env["CHANGE_TARGET"] = target

    def run(self, file, **parameters):
        return self.run_source((JENKINS / file).read_text(), parameters if file == STEP else None)

    def run_source(self, source, parameters=None):
        build = {"source": source, "parameters": parameters, "env": self.env, **self.settings}
        build["workspace"] = str(self.workspace.path)
        if EMULATOR == "wine" and parameters is not None:
            build |= self.on_windows()
        print(json.dumps(build), file=self.groovy.stdin, flush=True)
        return Build(json.loads(self.groovy.stdout.readline()))

    def on_windows(self):
        folder = Path(os.environ["AVROLINT_EXE"]).parent
        is_installed = shutil.which("avrolint", path=self.env["PATH"])
        env = self.env | ({"WINEPATH": f"Z:{folder}"} if is_installed else {})
        return {"cmd": [str(PROGRAM.with_name("wine")), "cmd", "/c"], "env": env}

    def published_problems(self, build):
        [call] = build.of("junit")
        report = JUnitXml.fromfile(str(self.workspace.path / call["testResults"]))
        return [type(result) for suite in report for case in suite for result in case.result]


@pytest.fixture
def job(groovy, tmp_path):
    return Job(groovy, tmp_path)


@both
def test_a_break_in_a_pull_request_fails_the_build_and_is_published(job, file):
    job.propose(BROKEN)
    build = job.run(file)
    assert build.verdict == FOUND_ERRORS, build
    assert "error[field-added-without-default]" in build.log
    assert job.published_problems(build) == [Failure]
    assert [call["enabledForFailure"] for call in build.of("recordIssues")] == [True]
    assert build.log.count("1 error") == 1


@both
@pytest.mark.parametrize("schema", [SAFE, DOUBTFUL, RELEASED], ids=["safe", "warning", "untouched"])
def test_a_change_without_errors_passes(job, file, schema):
    job.propose(schema)
    build = job.run(file)
    assert build.verdict == PASSED, build
    assert job.published_problems(build) == []


@pytest.mark.parametrize("schema, result", [(DOUBTFUL, "UNSTABLE"), (SAFE, "SUCCESS")])
def test_warnings_make_the_build_unstable_if_asked(job, schema, result):
    job.propose(schema)
    assert job.run(STEP, unstableOnWarnings=True).verdict[0] == result
    edited = (JENKINS / "Jenkinsfile").read_text().replace("= 'false'", "= 'true'")
    assert job.run_source(edited).verdict[0] == result


@both
def test_a_branch_is_compared_with_the_default_branch_whatever_its_name(job, file):
    job.origin.git("branch", "-m", "trunk")
    job.push_branch({SCHEMA: BROKEN}, "trunk")
    build = job.run(file)
    assert build.verdict == FOUND_ERRORS and "with origin/trunk" in build.log, build


@both
def test_the_released_branch_is_compared_with_its_last_good_build(job, file):
    job.env["GIT_PREVIOUS_SUCCESSFUL_COMMIT"] = job.origin.git("rev-parse", "HEAD")
    job.origin.commit({SCHEMA: BROKEN})
    job.origin.commit()
    job.check_out("main")
    assert job.run(file).verdict == FOUND_ERRORS


@both
def test_a_reused_workspace_gets_the_present_target(job, file):
    job.propose(SAFE)
    assert job.run(file).verdict == PASSED
    job.origin.commit({SCHEMA: BROKEN})
    job.propose(RELEASED)
    build = job.run(file)
    assert build.verdict == FOUND_ERRORS and "field-removed-without-default" in build.log, build


@both
def test_being_unable_to_check_is_told_from_finding_errors(job, file):
    job.propose(SAFE)
    job.env["CHANGE_TARGET"] = "gone"
    build = job.run(file)
    assert build.verdict[0] == "FAILURE" and "could not check" in build.verdict[1], build
    assert job.published_problems(build) == [Error]


@both
def test_a_missing_program_is_named_and_old_reports_are_not_published(job, file, tmp_path):
    job.propose(SAFE)
    assert job.run(file).verdict == PASSED
    job.env["PATH"] = path_without(tmp_path / "bare", "avrolint")
    build = job.run(file)
    assert build.verdict[0] == "FAILURE" and "not installed" in build.verdict[1], build
    assert build.of("junit") == []


@both
def test_the_warnings_plugin_is_optional(job, file):
    job.settings["hasWarningsPlugin"] = False
    job.propose(BROKEN)
    build = job.run(file)
    assert build.verdict == FOUND_ERRORS, build
    assert build.of("junit") and not build.of("recordIssues")


@both
def test_a_branch_name_is_data(job, file):
    name = "año/it's-$(touch${IFS}made);`touch${IFS}made`\"&"
    job.origin.git("branch", name)
    job.propose(BROKEN, name)
    assert job.run(file).verdict == FOUND_ERRORS
    assert not (job.workspace.path / "made").exists()


def test_parameters_are_data(job):
    folder = '-it\'s $(touch made) `touch made` "*";\n'
    job.push_branch({f"{folder}/bad.avsc": "{", "other/bad.avsc": "{"})
    build = job.run(STEP, paths=[folder])
    assert build.verdict == FOUND_ERRORS and "other/bad.avsc" not in build.log, build
    for name in ("against", "mergeBase", "mode", "config", "select", "ignore", "executable"):
        assert job.run(STEP, **{name: "'; touch made; '"}).verdict[0] == "FAILURE"
    assert not (job.workspace.path / "made").exists()


@pytest.mark.parametrize(
    "schema, parameters, verdict",
    [
        (BROKEN, {"mode": "forward"}, PASSED),
        (BROKEN, {"ignore": ["runtime", "evolution"]}, PASSED),
        (BROKEN, {"select": "envelope,topic"}, PASSED),
        (BROKEN, {"against": "HEAD^"}, PASSED),
        (BROKEN, {"mergeBase": "HEAD^"}, PASSED),
        (BROKEN, {"config": "lenient.json"}, PASSED),
        (BROKEN, {"paths": "schemas", "transitive": True}, FOUND_ERRORS),
        (DOUBTFUL, {"strict": True}, FOUND_ERRORS),
        (
            SAFE,
            {"executable": os.environ.get("AVROLINT_EXE", str(PROGRAM)), "id": "second"},
            PASSED,
        ),
    ],
)
def test_parameters_reach_avrolint(job, schema, parameters, verdict):
    job.propose(schema)
    job.workspace.write("lenient.json", {"mode": "forward"})
    build = job.run(STEP, **parameters)
    assert build.verdict == verdict, build
    assert build.of("checkStyle")[0]["id"] == parameters.get("id", "avrolint")


@pytest.mark.parametrize(
    "parameters, complaint", [({"stritc": True}, "'stritc'"), ({"id": "../x"}, "id may hold only")]
)
def test_a_wrong_parameter_fails_before_anything_runs(job, parameters, complaint):
    build = job.run(STEP, **parameters)
    assert build.verdict[0] == "FAILURE" and complaint in build.verdict[1]
    assert build.calls == []


@pytest.mark.parametrize("parameter", ["credentialsId", "sshCredentialsId"])
def test_the_fetch_uses_the_credentials(job, parameter):
    job.propose(SAFE)
    job.env["GIT_ALLOW_PROTOCOL"] = "none"
    job.settings["credentials"] = {"reader": {"GIT_ALLOW_PROTOCOL": "file"}}
    refused = job.run(STEP)
    assert refused.verdict[0] == "FAILURE" and parameter in refused.log, refused
    assert job.run(STEP, **{parameter: "reader"}).verdict == PASSED
    assert job.run(STEP).verdict == PASSED, "the workspace now has the target"


def test_the_jenkinsfile_fetches_with_credentials(job):
    job.push_branch({SCHEMA: SAFE})
    job.env["GIT_ALLOW_PROTOCOL"] = "none"
    job.settings["credentials"] = {"reader": {"GIT_ALLOW_PROTOCOL": "file"}}
    refused = job.run("Jenkinsfile")
    assert refused.verdict[0] == "FAILURE" and "FETCH_CREDENTIALS_ID" in refused.log, refused
    assert re.search("help: .*credentialsId", refused.log), refused
    edited = (JENKINS / "Jenkinsfile").read_text().replace("_ID = ''", "_ID = 'reader'")
    assert job.run_source(edited).verdict == PASSED


@both
def test_a_forks_target_is_fetched_from_upstream(job, file, tmp_path):
    job.origin.git("clone", "-q", ".", tmp_path / "upstream")
    upstream = Repository(tmp_path / "upstream")
    upstream.commit({SCHEMA: BROKEN})
    job.origin.git("fetch", "-q", url(upstream), "main:latest")
    job.push_branch({SCHEMA: RELEASED}, "latest")
    job.workspace.git("remote", "add", "upstream", url(upstream))
    job.env.update(CHANGE_TARGET="main", CHANGE_FORK="someone")
    build = job.run(file)
    assert build.verdict == FOUND_ERRORS and "with upstream/main" in build.log, build


@both
def test_a_fork_without_upstream_uses_origin(job, file):
    job.propose(BROKEN)
    job.env["CHANGE_FORK"] = "someone"
    assert job.run(file).verdict == FOUND_ERRORS


@pytest.mark.parametrize(
    "parameter, secret, authorization",
    [
        ("registryCredentialsId", "key:s3cret", "Basic a2V5OnMzY3JldA=="),
        ("registryTokenId", "s3cret", "Bearer s3cret"),
        ("registryConfigId", "a client.properties", "Bearer s3cret"),
    ],
)
def test_the_step_checks_against_a_registry(job, serve, parameter, secret, authorization):
    registry = serve()
    registry.register(f"{TOPIC}-value", RELEASED)
    registry.authorization = authorization
    job.propose(BROKEN)
    properties = f"schema.registry.url={registry.url}\nbearer.auth.token=s3cret"
    job.workspace.write("a client.properties", properties)
    job.env["SCHEMA_REGISTRY_URL"] = serve().url
    job.settings["credentials"] = {"reader": secret}

    assert "could not check" in job.run(STEP, registry=registry.url).verdict[1]
    build = job.run(STEP, registry=registry.url, **{parameter: "reader"})
    assert build.verdict == FOUND_ERRORS and "field-added-without-default" in build.log, build
    assert "s3cret" not in build.log + json.dumps(build.calls)
    assert [call["label"] for call in build.of("sh") + build.of("bat")] == ["avrolint check"]


def test_a_wrong_use_of_a_registry_fails_before_anything_runs(job, serve):
    address = serve().url
    for parameters, complaint in [
        ({"registry": address.replace("//", "//key:s3cret@")}, "without a password"),
        ({"registry": "origin/main"}, "http(s)://"),
        ({"registry": address, "against": "HEAD"}, "one baseline"),
        ({"registryTokenId": "reader"}, "no 'registry'"),
    ]:
        build = job.run(STEP, **parameters)
        assert complaint in build.verdict[1] and "s3cret" not in build.verdict[1], build
        assert build.calls == []


def test_the_catalogue_of_registries_is_published_unless_one_fails(job, serve):
    source = (JENKINS / "Jenkinsfile.catalogue-registries").read_text()
    for name in "pre", "pro":
        registry = serve()
        registry.register(f"{TOPIC}-value", RELEASED)
        registry.authorization = f"Bearer {name}"
        properties = f"schema.registry.url={registry.url}\nbearer.auth.token={name}"
        job.settings["credentials"][f"registry-{name}"] = str(job.origin.write(name, properties))
        source = re.sub(rf"{name}=https://\S+", f"{name}={registry.url}", source)
    assert "https://" not in source

    build = job.run_source(source)
    assert build.verdict == PASSED, build
    [site] = build.of("publishHTML")
    assert TOPIC in (job.workspace.path / site["reportDir"] / site["reportFiles"]).read_text()

    registry.authorization = "Bearer another"
    build = job.run_source(source)
    assert build.verdict[0] == "FAILURE" and build.of("publishHTML") == [], build


def test_the_fetch_can_be_turned_off(job):
    job.propose(SAFE)
    assert "could not check" in job.run(STEP, fetch=False).verdict[1]


@pytest.mark.parametrize("file", ["Jenkinsfile", STEP])
def test_the_fetch_brings_the_history_that_a_window_needs(job, file):
    job.origin.commit({".avrolint.json": {"transitive": "7d"}})
    job.propose({**RELEASED, "doc": "An account."})
    build = job.run(file)
    assert build.verdict == PASSED, build


def test_the_catalogue_is_published_daily(job):
    job.origin.commit({".avrolint.json": {"transitive": "7d"}})
    job.origin.git("switch", "-q", "-c", "develop")
    job.origin.commit({SCHEMA: BROKEN, "schemas/unfinished.avsc": "{"})
    job.check_out("main")
    build = job.run("Jenkinsfile.catalogue")
    assert build.verdict == PASSED, build
    assert [call["spec"].split()[2:] for call in build.of("cron")] == [["*", "*", "*"]]
    [site] = build.of("publishHTML")
    assert TOPIC in (job.workspace.path / site["reportDir"] / site["reportFiles"]).read_text()


def test_no_catalogue_is_published_when_an_environment_is_missing(job):
    job.check_out("main")
    build = job.run("Jenkinsfile.catalogue")
    assert build.verdict[0] == "FAILURE", build
    assert re.search("^avrolint: .*origin/develop", build.log, re.MULTILINE), build
    assert build.of("publishHTML") == []
