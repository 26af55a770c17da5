"""Nothing that avrolint writes may cost the user a file, an edit, or another run's work."""

import json
import os
import shutil
import subprocess

import pytest

from support import PLAIN_RULES, PROGRAM, environment, field, optional, record

CONFIG, ACCEPTED = ".avrolint.json", ".avrolint-accepted.json"
OLD, NEW = record("R", field("a")), record("R", field("a"), field("b"))


def at_once(folder, commands):
    runs = [
        subprocess.Popen([PROGRAM, *words], cwd=folder.path, env=environment(), stdout=-3)
        for words in commands
    ]
    return [run.wait() for run in runs]


def test_a_fix_is_judged_against_the_released_text_of_an_untouched_file(plain):
    typo = {"type": "bytes", "logicalType": "decimal", "precision": 9, "scael": 2}
    plain.commit({"r.avsc": record("R", field("saldo", typo))})
    plain.write(CONFIG, PLAIN_RULES | {"mode": "full"})
    assert plain.run("check", "--fix").status == 0
    assert plain.git("status", "--short") == f"M {CONFIG}"


def test_fixes_at_once_leave_one_whole_result(folder):
    folder.write("old.avsc", OLD)
    wide = [f"f{number}" for number in range(300)]
    for _ in range(5):
        file = folder.write("new.avsc", record("R", field("a"), *map(field, wide)))
        command = ["old.avsc", "new.avsc", "--select", "evolution", "--fix"]
        assert at_once(folder, [command] * 4) == [0] * 4
        assert json.loads(file.read_text()) == record("R", field("a"), *map(optional, wide))


@pytest.mark.parametrize("saved", ['"int"', json.dumps(NEW | {"doc": "x" * 500}), None])
def test_a_file_that_changes_meanwhile_is_left_alone(plain, folder, saved):
    plain.commit({"r.avsc": OLD})
    file = plain.write("r.avsc", NEW)
    # git log runs after the schema is read, and before the fix is written.
    edit = f"cp {folder.write('saved', saved)} {file}" if saved else f"rm {file}"
    script = f'#!/bin/sh\ncase "$*" in *" log "*) {edit} ;; esac\nexec {shutil.which("git")} "$@"\n'
    folder.write("git", script).chmod(0o755)
    path = f"{folder.path}{os.pathsep}{os.environ['PATH']}"
    result = plain.run("check", "--fix", env={"PATH": path})
    assert result.status == 2 and "r.avsc has changed since it was read" in result.err, result
    assert (file.read_text() if file.exists() else None) == saved


def test_acceptances_at_once_all_arrive(plain):
    names = [f"r{number}.avsc" for number in range(12)]
    plain.commit({name: OLD | {"name": name[:-5]} for name in names})
    for name in names:
        plain.write(name, NEW | {"name": name[:-5]})
    assert at_once(plain, [["check", "--accept", name, name] for name in names]) == [0] * 12
    assert plain.json("check").report["summary"]["accepted"] == 12


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_accepting_keeps_comments_and_the_order(plain, newline):
    plain.commit({f"{name}.avsc": OLD | {"name": name} for name in "abcde"})
    plain.write("c.avsc", NEW | {"name": "c"})
    plain.run("check", "--accept", "first")
    text = (plain.path / ACCEPTED).read_text().replace('"version": 2', '"version": 1')
    text = "// Reviewed\n" + text.replace("    }\n", "    } // until March\n")
    file = plain.write(ACCEPTED, text.replace("\n", newline))
    assert plain.run("check").status == 0
    assert file.read_bytes() == text.replace("\n", newline).encode()

    for name in "abde":
        plain.write(f"{name}.avsc", NEW | {"name": name})
    assert plain.run("check", "--accept", "second").status == 0
    assert file.read_bytes().count(b"\n") == file.read_bytes().count(newline.encode())
    after = file.read_text()
    assert after.startswith("// Reviewed\n") and "}, // until March\n" in after
    stored = json.loads(after.replace("// Reviewed", "").replace("// until March", ""))
    assert (stored["version"], [e["file"][0] for e in stored["accepted"]]) == (2, list("abcde"))


@pytest.mark.parametrize(
    "target",
    [CONFIG, ACCEPTED, f"team/{CONFIG}", "R.AVSC", "link", "own.json", "envelope.json", "reply"],
)
def test_a_report_never_replaces_an_input(folder, target):
    folder.write(CONFIG, {})
    folder.write(ACCEPTED, {"version": 1, "accepted": []})
    folder.write("own.json", {"envelope": "envelope.json"})
    for name in ("envelope.json", "R.AVSC", f"team/{CONFIG}"):
        folder.write(name, OLD)
    folder.write("reply", {"schema": json.dumps(OLD)})
    (folder.path / "link").symlink_to(CONFIG)
    before = (folder.path / target).read_bytes()
    for mistake in ([], ["--no-such-option"]):
        command = ["diff", "reply", "R.AVSC", "--config", "own.json", *mistake]
        assert folder.run(*command, "--report", f"gitlab={target}").status == 2
        assert (folder.path / target).read_bytes() == before


class TestStagedFix:
    def test_fails_until_the_fix_is_staged(self, plain):
        plain.commit({"r.avsc": OLD})
        plain.write("r.avsc", NEW)
        plain.git("add", "-A")
        result = plain.run("check", "--staged", "--fix")
        assert result.status == 1 and "stage them with `git add`" in result.err, result
        assert "1 finding fixed in the work tree" in result.out and "--accept" not in result.out
        plain.git("add", "-A")
        assert plain.run("check", "--staged", "--fix").status == 0

    def test_keeps_the_encoding_of_the_work_tree(self, plain):
        def saved(schema):
            return json.dumps(schema | {"doc": "Año"}, ensure_ascii=False).encode("utf-16")

        plain.write(".gitattributes", "*.avsc text working-tree-encoding=UTF-16\n")
        plain.commit({"r.avsc": saved(OLD)})
        os.utime(plain.path / "r.avsc", (0, 0))
        assert plain.run("check").status == 0

        file = plain.write("r.avsc", saved(NEW))
        assert plain.json("check").rules == ["field-added-without-default"]
        plain.git("add", "-A")
        assert plain.run("check", "--staged", "--fix").status == 1
        assert file.read_bytes() == saved(record("R", field("a"), optional("b")))


def test_a_fix_that_changes_a_released_class_says_so(plain):
    def stamped(*names):
        return record(
            "R", *[field(n, "long", logicalType="timestamp-millis", default=0) for n in names]
        )

    plain.commit({"r.avsc": stamped("created")})
    plain.write("r.avsc", stamped("created", "updated"))
    [notice] = plain.json("check", "--fix").report["notices"]
    assert "`created` is now a timestamp-millis" in notice and "Instant" in notice
