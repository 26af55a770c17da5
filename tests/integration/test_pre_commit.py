"""The hooks, under the real pre-commit and the real git, installed from a local git URL."""

import os
import re
import shutil
import sys

import pytest

from snapshot import QUICK_BUILD, flags_that_hide, path_with_program, path_without, tool, url
from support import ROOT, TOPIC, Repository, event, field, optional, record

SCHEMA = f"schemas/{TOPIC}-value.avsc"
RELEASED = event(field("saldo", "long", default=0))
SAFE = event(field("saldo", "long", default=0), optional("iban"))
BROKEN = event(field("saldo", "long", default=0), field("iban"))
DOUBTFUL = event(field("saldo", "long", default=1))
BREAK = "error[field-added-without-default]"


class Developer(Repository):
    """A clone on a feature branch, whose `main` has released a schema."""

    def __init__(self, path):
        super().__init__(path / "clone")
        self.env = {"PATH": path_with_program(path / "bin"), **QUICK_BUILD}
        self.git("init", "-q", "--bare", "-b", "main", path / "origin")
        self.git("remote", "add", "origin", path / "origin")
        self.commit({SCHEMA: RELEASED})
        self.git("push", "-q", "origin", "main")
        self.git("switch", "-q", "-c", "feature")

    def use_framework(self, source, home, hook, stage="pre-commit", **settings):
        revision = source.git("rev-parse", "HEAD")
        entry = {"repo": url(source), "rev": revision, "hooks": [{"id": hook, **settings}]}
        self.commit({".pre-commit-config.yaml": {"repos": [entry]}})
        self.env["PRE_COMMIT_HOME"] = str(home)
        result = self.execute(tool("pre-commit"), "install", "--hook-type", stage, env=self.env)
        assert result.status == 0, result

    def use_plain_hook(self, stage):
        (self.path / ".git/hooks").mkdir(exist_ok=True)
        shutil.copy(ROOT / "scripts/hooks/git-hook", self.path / ".git/hooks" / stage)

    def release(self, files):
        self.commit(files)
        self.git("branch", "-f", "main")
        self.git("push", "-q", "origin", "main")

    def add_a_field_on_both_branches(self):
        """In different places, so that git merges the two without a conflict."""
        saldo = field("saldo", "long", default=0)
        self.git("switch", "-q", "main")
        self.commit({SCHEMA: event(optional("iban"), saldo)})
        self.git("switch", "-q", "feature")
        self.commit({SCHEMA: event(saldo, optional("iban"))})

    def attempt(self, *arguments):
        result = self.execute("git", *arguments, env=self.env, timeout=900)
        result.shown = result.out + result.err
        return result

    def try_commit(self, schema):
        self.write(SCHEMA, schema)
        self.git("add", SCHEMA)
        return self.attempt("commit", "-m", "change")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Shared, so that avrolint is built once. Make cannot take its name in a target."""
    return tmp_path_factory.mktemp("cache") / "pre commit"


@pytest.fixture
def developer(tmp_path):
    return Developer(tmp_path)


@pytest.fixture(params=["avrolint", "avrolint-system", "plain"])
def install(request, developer, source, home):
    if request.param == "plain":
        return developer.use_plain_hook
    return lambda stage: developer.use_framework(source, home, request.param, stage)


def assert_blocked(result, reason):
    assert result.status != 0 and reason in result.shown, result


def test_a_break_is_blocked_and_shown(developer, install):
    install("pre-commit")
    before = developer.git("rev-parse", "HEAD")
    result = developer.try_commit(BROKEN)
    assert_blocked(result, BREAK)
    assert "payload.iban" in result.shown and "deprecated" not in result.shown
    assert developer.git("rev-parse", "HEAD") == before


def test_a_safe_change_passes_quietly_beside_an_untracked_draft(developer, install):
    install("pre-commit")
    developer.write("schemas/draft.avsc", "{ not a schema yet")
    result = developer.try_commit(SAFE)
    assert result.status == 0, result
    assert "draft" not in result.shown and "compared with" not in result.shown


def test_a_warning_is_visible(developer, install):
    install("pre-commit")
    result = developer.try_commit(DOUBTFUL)
    assert result.status == 0 and "warning[default-changed]" in result.shown, result


def test_a_commit_that_only_deletes_is_checked(developer, install):
    install("pre-commit")
    developer.git("rm", "-q", SCHEMA)
    result = developer.attempt("commit", "-m", "delete")
    assert_blocked(result, "error[schema-deleted]")


def test_what_is_committed_counts_and_not_the_work_tree(developer, install):
    install("pre-commit")
    developer.write(SCHEMA, BROKEN)
    assert_blocked(developer.attempt("commit", "-a", "-m", "all"), BREAK)
    developer.git("add", SCHEMA)
    developer.write(SCHEMA, SAFE)
    assert_blocked(developer.attempt("commit", "-m", "staged"), BREAK)


@pytest.mark.parametrize("target", ["feature", "main"])
def test_a_push_is_checked_from_another_branch(developer, install, target):
    install("pre-push")
    developer.git("branch", "elsewhere")
    developer.commit({SCHEMA: BROKEN})
    developer.git("switch", "-q", "elsewhere")
    assert_blocked(developer.attempt("push", "origin", f"feature:{target}"), BREAK)

    developer.commit({SCHEMA: SAFE})
    result = developer.attempt("push", "origin", f"elsewhere:{target}")
    assert result.status == 0, result


def test_the_plain_hook_checks_every_pushed_branch_and_lets_one_be_deleted(developer):
    developer.use_plain_hook("pre-push")
    for branch, schema in (("a", SAFE), ("b", BROKEN), ("c", SAFE)):
        developer.git("switch", "-q", "-c", branch, "main")
        developer.commit({SCHEMA: schema})
    assert_blocked(developer.attempt("push", "origin", "a", "b", "c"), BREAK)
    assert developer.attempt("push", "origin", "a", "c").status == 0
    assert developer.attempt("push", "origin", ":a").status == 0


@pytest.mark.parametrize("stage", ["prepare-commit-msg", "post-checkout"])
def test_other_stages_block_nothing(developer, install, stage):
    install(stage)
    developer.git("branch", "before")
    developer.commit({SCHEMA: BROKEN})
    for command in ("commit --no-verify --allow-empty -m on", "switch before", "switch feature"):
        result = developer.attempt(*command.split())
        assert result.status == 0 and BREAK not in result.shown, result


def test_the_readme_s_set_up_stops_a_merge_that_repeats_a_field(developer, source, home):
    [config] = re.findall(r"```yaml\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    config = re.sub(r"https://\S+", url(source), config)
    config = config.replace("TAG-OR-COMMIT", source.git("rev-parse", "HEAD"))
    developer.add_a_field_on_both_branches()
    developer.commit({".pre-commit-config.yaml": config})
    developer.env["PRE_COMMIT_HOME"] = str(home)
    assert developer.execute(tool("pre-commit"), "install", env=developer.env).status == 0
    assert_blocked(developer.attempt("merge", "--no-edit", "main"), "error[invalid-schema]")


def test_a_merge_that_repeats_a_field_is_blocked(developer, install):
    developer.add_a_field_on_both_branches()
    install("pre-merge-commit")
    assert_blocked(developer.attempt("merge", "--no-edit", "main"), "error[invalid-schema]")


def test_a_merge_is_not_blamed_for_what_main_has_released(developer, install):
    developer.git("switch", "-q", "main")
    developer.commit({SCHEMA: BROKEN})
    developer.git("push", "-q", "origin", "main")
    developer.git("switch", "-q", "feature")
    developer.commit({"notes.txt": "unrelated"})
    install("pre-merge-commit")
    result = developer.attempt("merge", "--no-edit", "main")
    assert result.status == 0, result


IDL = "namespace a; schema R; record R { string id; %s }"
PROTOCOL = '{"protocol": "P", "types": [{"type": "record", "name": "R", "fields": [%s]}]}'


@pytest.mark.parametrize(
    "name, released, broken",
    [
        ("Event.AVSC", RELEASED, BROKEN),
        ("r.avdl", IDL % "", IDL % "string iban;"),
        ("r.avpr", PROTOCOL % "", PROTOCOL % '{"name": "iban", "type": "string"}'),
    ],
    ids=["upper case", "avdl", "avpr"],
)
@pytest.mark.parametrize("install", ["avrolint-system"], indirect=True)
def test_every_kind_of_schema_is_checked(developer, install, name, released, broken):
    developer.release({name: released})
    install("pre-commit")
    developer.write(name, broken)
    assert_blocked(developer.attempt("commit", "-a", "-m", "break"), BREAK)


@pytest.mark.parametrize("install", ["avrolint-system"], indirect=True)
def test_a_commit_of_only_a_nested_configuration_is_checked(developer, install):
    install("pre-commit")
    developer.write("schemas/.avrolint.json", {"mode": "sideways"})
    developer.git("add", "schemas")
    assert_blocked(developer.attempt("commit", "-m", "configure"), '"mode" must be')


@pytest.mark.parametrize("install", ["avrolint-system"], indirect=True)
def test_a_commit_that_only_moves_a_submodule_is_checked(developer, install):
    shared = Repository(developer.path / "shared")
    shared.commit({"Money.avsc": record("common.Money", field("amount"))})
    developer.release(
        {
            ".gitmodules": '[submodule "shared"]\npath = shared\nurl = ./shared\n',
            ".avrolint.json": {"typePaths": ["shared"]},
            SCHEMA: event(field("saldo", "common.Money")),
        }
    )
    install("pre-commit")
    shared.commit({"Money.avsc": record("common.Money", field("amount"), field("currency"))})
    developer.git("add", "shared")
    assert_blocked(developer.attempt("commit", "-m", "bump"), BREAK)


def test_args_reach_avrolint(developer, source, home):
    developer.use_framework(source, home, "avrolint-system", args=["--strict"])
    assert_blocked(developer.try_commit(DOUBTFUL), "default-changed")


def test_a_crash_does_not_pass(developer, source, home, tmp_path):
    developer.use_framework(source, home, "avrolint-system")
    program = tmp_path / "bin/avrolint"
    program.unlink()
    program.write_text("#!/bin/sh\nkill -KILL $$\n")
    program.chmod(0o755)
    assert_blocked(developer.try_commit(SAFE), "exit code: -9")


@pytest.mark.parametrize("install", ["avrolint-system", "plain"], indirect=True)
def test_a_missing_program_does_not_pass(developer, install, tmp_path):
    install("pre-commit")
    developer.env["PATH"] = path_without(tmp_path / "bare", "avrolint")
    result = developer.try_commit(SAFE)
    assert result.status != 0 and re.search("avrolint.* not (on PATH|found)", result.shown), result


def test_it_is_built_once_and_needs_no_installed_program(developer, source, home, tmp_path):
    developer.use_framework(source, home, "avrolint")
    assert developer.try_commit(SAFE).status == 0
    developer.env["PATH"] = path_without(tmp_path / "bare", "avrolint", "make")
    assert_blocked(developer.try_commit(BROKEN), BREAK)


def test_nothing_is_built_until_a_change_can_concern_a_schema(developer, source, tmp_path):
    developer.use_framework(source, tmp_path / "cache", "avrolint")
    developer.env["PATH"] = path_without(tmp_path / "bare", "make")
    developer.write("README.md", "Read me.")
    developer.git("add", "README.md")
    result = developer.attempt("commit", "-m", "explain")
    assert result.status == 0, result

    everything = developer.execute(tool("pre-commit"), "run", "--all-files", env=developer.env)
    assert everything.status != 0 and "make is missing" in everything.out, everything
    for change in (
        f"git rm -q {SCHEMA}",
        f"git mv {SCHEMA} notes.txt",
        "touch año.AVDL",
        "touch .avrolint.json",
        "ln -s schemas link",
    ):
        assert developer.execute("sh", "-c", f"{change} && git add -A").status == 0
        assert_blocked(developer.attempt("commit", "-m", "change"), "make is missing")
        developer.git("reset", "-q", "--hard")


def test_a_push_builds_it_only_for_a_schema(developer, source, tmp_path):
    developer.use_framework(source, tmp_path / "cache", "avrolint", "pre-push")
    developer.env["PATH"] = path_without(tmp_path / "bare", "make")
    assert developer.attempt("push", "origin", "feature").status == 0
    developer.commit({SCHEMA: SAFE})
    assert_blocked(developer.attempt("push", "origin", "feature"), "make is missing")


# Runs a command on a terminal of its own. What the command writes to its standard streams is
# dropped, so only what is written to /dev/tty comes out.
ON_A_TERMINAL = """
import pty, sys
pty.spawn(["sh", "-c", '"$@" >/dev/null 2>&1', "sh", *sys.argv[1:]])
"""


def test_the_first_build_is_announced_on_the_terminal(developer, source, tmp_path):
    developer.use_framework(source, tmp_path / "cache", "avrolint")
    stand_in = tmp_path / "bin/make"
    stand_in.write_text(
        '#!/bin/sh\necho "make $*" >/dev/tty\n'
        'for word; do :; done\ncp -L "$(command -v avrolint)" "${word#BUILD=}"\n'
    )
    stand_in.chmod(0o755)
    commit = [sys.executable, "-c", ON_A_TERMINAL, "git", "commit", "--allow-empty", "-m", "on"]
    first = developer.execute(*commit, env=developer.env).out
    assert re.search(rf"Building avrolint.*\smake -s -j {os.cpu_count()} ", first, re.DOTALL), first
    assert developer.execute(*commit, env=developer.env).out.strip() == ""


def test_a_missing_package_is_named_and_nothing_is_left_half_built(developer, source, tmp_path):
    developer.use_framework(source, tmp_path / "cache", "avrolint")
    developer.env["CPPFLAGS"] = flags_that_hide(tmp_path / "headers", "jansson.h", "avro.h")
    assert_blocked(developer.try_commit(SAFE), "apt-get install libjansson-dev libavro-dev")
    developer.env["PATH"] = path_without(tmp_path / "bare", "make")
    assert_blocked(developer.try_commit(SAFE), "apt-get install make")

    [build] = (tmp_path / "cache").glob("repo*/build")
    assert [path.name for path in build.rglob("*")] == ["hook"]
