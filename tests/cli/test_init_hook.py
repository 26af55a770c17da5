"""`init --hook`: git's hooks, without a framework."""

import os

import pytest

from support import EMULATOR, PROGRAM, ROOT, field, record

USER = record("User", field("name"), namespace="com.acme")
HOOKS = ["pre-commit", "pre-merge-commit"]
SCRIPT = (ROOT / "scripts/hooks/git-hook").read_bytes()


def test_the_advised_command_installs_a_hook_that_stops_a_break(repo):
    repo.commit({"User.avsc": USER})
    advised = repo.run("init").out.splitlines()[-1].split()
    assert advised[0] == "avrolint" and repo.run(*advised[1:]).status == 0
    for hook in HOOKS:
        # Windows has no such bit, and this git is Linux's.
        if EMULATOR == "wine":
            (repo.path / ".git/hooks" / hook).chmod(0o755)
        assert os.access(repo.path / ".git/hooks" / hook, os.X_OK)
    repo.write("User.avsc", {**USER, "fields": []})
    path = {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    result = repo.execute("git", "commit", "-am", "break", env=path)
    assert result.status == 1 and "field-removed-without-default" in result.err, result


def test_with_the_framework_the_advice_is_its_entry(repo):
    repo.write(".pre-commit-config.yaml", "repos: []\n")
    out = repo.run("init").out
    assert "id: avrolint" in out and "--hook" not in out


def test_a_second_run_changes_nothing_and_no_configuration_is_written(repo):
    assert repo.run("init", "--hook").out.count("Wrote") == 2
    again = repo.run("init", "--hook")
    assert again.status == 0 and again.out.count("already runs avrolint") == 2, again
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    "line, status", [("make lint", 2), ("# avrolint check", 2), ("avrolint check || exit", 0)]
)
def test_a_hook_is_never_replaced(repo, line, status):
    mine = repo.write(".git/hooks/pre-commit", f"#!/bin/sh\n{line}\n")
    result = repo.run("init", "--hook")
    assert result.status == status and ("add the line" in result.err) == (status == 2), result
    assert mine.read_text() == f"#!/bin/sh\n{line}\n"
    assert (repo.path / ".git/hooks/pre-merge-commit").read_bytes() == SCRIPT


def test_the_hooks_go_where_git_looks(repo, tmp_path):
    repo.commit({"sub/file": ""})
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    assert repo.run("init", "--hook", cwd=tmp_path / "linked").status == 0
    repo.git("config", "core.hooksPath", "our hooks")
    assert repo.run("init", "--hook", cwd="sub").status == 0
    for folder in (".git/hooks", "our hooks"):
        assert [(repo.path / folder / hook).read_bytes() for hook in HOOKS] == [SCRIPT, SCRIPT]


def test_outside_a_repository(folder):
    result = folder.run("init", "--hook")
    assert result.status == 2 and "no git repository" in result.err, result
    assert list(folder.path.iterdir()) == []
