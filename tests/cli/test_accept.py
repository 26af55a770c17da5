"""`check --accept` and the file that it keeps."""

import json
import shlex

import pytest

from support import TOPIC, event, field, optional

ACCEPTED = ".avrolint-accepted.json"
FILE = f"schemas/{TOPIC}-value.avsc"
RELEASED = event(field("saldo"))
BROKEN = event(field("saldo"), field("iban"))
ADDED = "field-added-without-default"

# Users have such files in their repositories, so these fingerprints must never change.
STORED = """\
{
  "version": 1,
  "accepted": [
    {
      "fingerprint": "76a4262ddc0503ec",
      "rule": "field-added-without-default",
      "file": "schemas/acua.event.cuenta-value.avsc",
      "path": "payload.iban",
      "against": "8b6e066ceac4019f",
      "reason": "Sólo hay un consumidor"
    },
    {
      "fingerprint": "2781af1e8ee9eacf",
      "rule": "namespace-topic-mismatch",
      "file": "schemas/acua.event.pago-value.avsc",
      "path": "",
      "reason": "Sólo hay un consumidor"
    }
  ]
}
"""


@pytest.fixture
def broken(repo):
    repo.commit({FILE: RELEASED})
    repo.write(FILE, BROKEN)
    return repo


def accept(repo, *arguments, reason="agreed", **options):
    result = repo.run("check", "--accept", reason, *arguments, **options)
    assert result.status == 0, result
    return result


def entries(repo, name=ACCEPTED):
    return json.loads((repo.path / name).read_text())["accepted"]


def test_failure_says_how_to_accept(broken):
    assert "--accept" in broken.run("check").out


def test_offered_command_accepts_just_what_was_shown(broken):
    broken.commit({FILE: event(field("iban", "int"))})
    shown = broken.run("check", "--against", "HEAD~", "--mode", "backward").out
    offered = shlex.split(shown[shown.index("avrolint check --accept") :].splitlines()[0])
    assert broken.run(*offered[1:]).status == 0
    assert [entry["rule"] for entry in entries(broken)] == [ADDED]


def test_offered_command_keeps_the_clients(broken):
    broken.write(FILE, event(field("saldo"), optional("SALDO")))
    arguments = "check", "--strict", "--select", "portability", "--clients", "spark"
    shown = broken.run(*arguments).out
    offered = shlex.split(shown[shown.index("avrolint check --accept") :].splitlines()[0])
    assert broken.run(*offered[1:]).status == 0
    assert broken.run(*arguments).status == 0


def test_accepted_break_passes_and_is_counted(broken):
    assert "payload.iban" in accept(broken).out
    result = broken.json("check")
    assert (result.status, result.findings) == (0, [])
    assert result.report["summary"]["accepted"] == 1


def test_stored_file_is_honoured_and_written_alike(broken):
    broken.write("schemas/acua.event.pago-value.avsc", event(name="Pago"))
    broken.write(ACCEPTED, STORED)
    assert broken.json("check").report["summary"]["accepted"] == 2
    (broken.path / ACCEPTED).unlink()
    accept(broken, reason="Sólo hay un consumidor")
    written = json.loads((broken.path / ACCEPTED).read_text())
    # A version 2 entry also pins the change itself, so this digest must never change either.
    assert written["accepted"][0].pop("change") == "08c1be933c5b3679"
    assert written == json.loads(STORED) | {"version": 2}


def test_other_breaks_still_fail(broken):
    accept(broken)
    broken.write(FILE, event(field("saldo"), field("iban"), field("bic")))
    assert [finding["path"] for finding in broken.json("check").findings] == ["payload.bic"]


def test_survives_reformatting_and_other_edits(broken):
    accept(broken)
    broken.write(FILE, json.dumps(event(optional("bic"), field("iban"), field("saldo"))))
    assert broken.run("check").status == 0


def test_holds_for_index_commit_and_subfolder(broken):
    accept(broken, cwd="schemas")
    broken.git("add", "-A")
    assert broken.run("check", "--staged").status == 0
    broken.commit()
    assert broken.run("check", "--against", "HEAD~", "--to", "HEAD", cwd="schemas").status == 0


def test_holds_only_against_the_same_old_schema(broken):
    accept(broken)
    broken.commit({FILE: event(field("saldo"), optional("bic"))})
    broken.write(FILE, event(field("saldo"), optional("bic"), field("iban")))
    assert broken.json("check").rules == [ADDED]


def test_diff_and_lint_honour_it(broken):
    broken.write("schemas/acua.event.pago-value.avsc", event(name="Pago"))
    accept(broken)
    assert broken.run("diff", f"HEAD:{FILE}", FILE).status == 0
    assert broken.run("diff", "-", FILE, stdin=json.dumps(RELEASED).encode()).status == 0
    assert broken.run("lint", ".").status == 0


def test_transitive_accepts_against_each_version(repo):
    repo.commit({FILE: event(field("saldo"), optional("bic"))})
    repo.commit({FILE: RELEASED})
    repo.write(FILE, BROKEN)
    accept(repo, "--transitive")
    assert repo.run("check", "--transitive").status == 0
    assert repo.run("check").status == 0


def test_select_narrows_it(broken):
    broken.write(FILE, event(field("iban", "int")))
    accept(broken, "--select", ADDED)
    assert broken.json("check").rules == ["field-removed-without-default"]


def test_path_narrows_it_and_entries_stay_in_order(broken):
    broken.write("a/acua.event.pago-value.avsc", event(name="Pago"))
    accept(broken, "schemas", reason="first")
    assert broken.run("check").status == 1
    accept(broken, reason="second")
    assert [entry["reason"] for entry in entries(broken)] == ["second", "first"]


def test_unusable_schema_cannot_be_accepted(broken):
    broken.write("bad.avsc", "{")
    assert broken.run("check", "--accept", "agreed").status == 1
    assert broken.json("check").rules == ["invalid-json"]


def test_nothing_to_accept_writes_nothing(repo):
    repo.commit({FILE: RELEASED})
    repo.write(FILE, RELEASED | {"doc": "Edited"})
    accept(repo)
    assert not (repo.path / ACCEPTED).exists()


@pytest.mark.parametrize("reason", ["", "  "])
def test_needs_a_reason(broken, reason):
    assert broken.run("check", "--accept", reason).status == 2
    assert not (broken.path / ACCEPTED).exists()


def test_stands_beside_the_configuration(broken):
    broken.write("schemas/.avrolint.json", {})
    accept(broken, cwd="schemas")
    assert entries(broken, f"schemas/{ACCEPTED}")[0]["file"] == f"{TOPIC}-value.avsc"


def test_commit_that_leaves_the_file_behind_is_told(broken):
    broken.git("add", "-A")
    accept(broken, "--staged")
    assert f"git add {ACCEPTED}" in broken.run("check", "--staged").err
    broken.git("add", ACCEPTED)
    assert broken.run("check", "--staged").err == ""


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("<<<<<<< HEAD\n", f"{ACCEPTED}:1:1"),
        ("[]", '"version": 2'),
        ({"version": 3, "accepted": []}, "upgrade avrolint"),
        ({"version": 1, "accepted": [{"fingerprint": "0"}]}, '"rule"'),
        (STORED.replace('"against"', '"expires"'), '"expires"'),
    ],
)
def test_damaged_file_is_reported_and_kept(broken, content, words):
    before = broken.write(ACCEPTED, content).read_bytes()
    result = broken.run("check", "--accept", "agreed")
    assert result.status == 2
    assert words in result.err
    assert (broken.path / ACCEPTED).read_bytes() == before
