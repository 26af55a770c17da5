"""What users have stored with a release still means the same.

Commit 28d65b3 wrote the fingerprints and the accepted file in fixtures/released. Never write them
again with a later build: a difference means that users' stored findings would come back.
"""

import json
import shutil

import pytest

from support import ROOT, Folder, places

RELEASED = ROOT / "fixtures/released"
PINS = json.loads((RELEASED / "fingerprints.json").read_text())


def fingerprints(folder, pin):
    for name, text in pin["files"].items():
        folder.write(name, text.encode("latin-1" if pin.get("latin1") else "utf-8"))
    result = folder.json(*pin["arguments"].split(), "--select", pin["rule"])
    return sorted(f["fingerprint"] for f in result.findings if f["rule"] == pin["rule"])


@pytest.mark.parametrize("pin", PINS, ids=lambda pin: f"{pin['rule']}/{pin['name']}")
def test_fingerprint_is_the_released_one(folder, pin):
    assert fingerprints(folder, pin) == pin["fingerprints"] != []


def test_every_released_rule_is_pinned():
    assert len({pin["rule"] for pin in PINS}) == 40


@pytest.fixture
def project(tmp_path):
    return Folder(shutil.copytree(RELEASED / "project", tmp_path / "project"))


def check(project, *arguments):
    return project.json("check", "--against", "../old", *arguments, cwd="new")


def accepted_entries(project):
    return json.loads((project.path / "new/.avrolint-accepted.json").read_text())["accepted"]


def test_released_configuration_and_accepted_file_hold(project):
    result = check(project)
    assert (result.status, result.rules) == (0, []), result
    assert result.report["summary"]["accepted"] == len(accepted_entries(project)) == 9


def test_without_the_accepted_file_each_entry_is_an_error(project):
    entries = accepted_entries(project)
    (project.path / "new/.avrolint-accepted.json").unlink()
    errors = [f for f in check(project).findings if f["severity"] == "error"]
    assert {f["fingerprint"] for f in errors} == {entry["fingerprint"] for entry in entries}


def test_accepting_more_keeps_the_released_entries(project):
    entries = accepted_entries(project)
    project.write("new/schemas/acua.event.nuevo/Nuevo.avsc", '"string"')
    assert ("schemas/acua.event.nuevo/Nuevo.avsc", "envelope-field-type") in places(check(project))
    assert check(project, "--accept", "a test topic").status == 0
    assert [entry for entry in accepted_entries(project) if entry in entries] == entries
    assert check(project).status == 0
