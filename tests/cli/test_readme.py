"""The README's examples give what it shows."""

import os
import re
import shutil

import pytest

from support import PROGRAM, ROOT, field, record

README = (ROOT / "README.md").read_text()
SESSIONS = re.findall(r"```console\n\$ (.*?)\n(?!\$ )(.*?)```", README, re.DOTALL)
ON_PATH = {"PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}


def test_every_session_is_found():
    assert len(SESSIONS) == README.count("```console") > 0


@pytest.mark.parametrize(("command", "shown"), SESSIONS)
def test_session(folder, command, shown):
    shutil.copytree(ROOT / "fixtures/demo", folder.path, dirs_exist_ok=True)
    result = folder.execute("sh", "-ec", command.replace("\n$ ", "\n"), env=ON_PATH)
    assert (result.out, result.err) == (shown, "")


def test_adoption_without_the_conventions(repo):
    repo.commit({"Plain.avsc": record("Plain", field("a"))})
    assert repo.run("check").status == 0
    assert repo.run("lint", ".").status == 1

    [commands] = re.findall(r"```sh\n(avrolint init .*?)```", README, re.DOTALL)
    assert repo.execute("sh", "-ec", commands, env=ON_PATH).status == 0
    assert repo.run("lint", ".").out == "no problems in 2 schemas\n"


def test_links_lead_to_files():
    targets = re.findall(r"\]\((.*?)\)", README)
    assert targets
    assert [target for target in targets if not (ROOT / target).is_file()] == []


def test_the_table_lists_every_page():
    rows = re.findall(r"^\| \[.*?\]\(man/(.*?)\)", README, re.MULTILINE)
    assert sorted(rows) == sorted(p.name for p in (ROOT / "man").iterdir() if p.suffix != ".png")


def test_the_manual_names_every_option(folder):
    manual = "".join(page.read_text() for page in (ROOT / "man").glob("*.1"))
    commands = re.findall(r"^  ([a-z]+) ", folder.run("--help").out, re.MULTILINE)
    assert "check" in commands
    for command in commands:
        options = re.findall(r"^  -([\w-]+)", folder.run(command, "--help").out, re.MULTILINE)
        assert options
        assert [name for name in options if not re.search(rf"(Fl|,) {name}\b", manual)] == []
