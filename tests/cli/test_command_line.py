"""Options, usage errors, help, exit statuses, and files as people save them."""

import json
import os
import pty
import re
import subprocess

import pytest

from support import COMMANDS, PROGRAM, ROOT, TOPIC, environment, event, field, optional

PAIR = ("old.avsc", "new.avsc", "--topic", TOPIC)
ESCAPE = "\x1b["


@pytest.fixture
def work(folder):
    """new.avsc breaks each direction once; warned.avsc has only a warning."""
    folder.write("old.avsc", event(field("saldo", "int")))
    folder.write("new.avsc", event(field("saldo", "long"), field("year", doc="Número del año")))
    folder.write("warned.avsc", event(field("a", ["string", "null"], default=None)))
    return folder


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "no command was given"),
        ("chekc", "did you mean `check`?"),
        ("publish", "`avrolint --help` lists the commands"),
        ("lint", "lint"),
        ("diff new.avsc", "OLD"),
        ("lint new.avsc --stritc", "did you mean `--strict`?"),
        ("lint new.avsc -z", "there is no option `-z`"),
        ("lint new.avsc --topic", "--topic needs a value"),
        ("lint new.avsc --topic=", "--topic needs a value"),
        ("lint new.avsc --strict=yes", "--strict takes no value"),
        ("lint new.avsc --staged", "`lint` has no option --staged"),
        ("lint new.avsc --mode both", "full, backward, forward or none"),
        ("lint new.avsc --color blue", "auto, always or never"),
        ("lint new.avsc --format yaml", "there is no format `yaml`"),
        ("lint new.avsc --report junit", "FORMAT=FILE"),
        ("lint new.avsc --select evolutoin", "did you mean `evolution`?"),
        ("lint new.avsc --ignore topic,field-added", "`field-added-without-default`"),
        ("lint new.avsc --multitenant norte", "{tenant}"),
        ("lint new.avsc --dry-run", "--dry-run goes with --fix"),
        ("check --against a --merge-base b", "give one"),
        ("check --staged --to HEAD", "give one"),
        ("check --fix --to HEAD", "cannot repair the revision"),
        ("explain topic schema", "one rule or group"),
        ("explain type-chnaged", "did you mean `type-changed`?"),
        ("lint absent.avsc", "absent.avsc"),
        ("diff absent.avsc new.avsc", "absent.avsc"),
    ],
)
def test_usage_error(work, arguments, complaint):
    result = work.run(*arguments.split())
    assert (result.status, result.out) == (2, "")
    assert complaint in result.err


def test_help_lists_the_commands(folder):
    result = folder.run("--help")
    assert (result.status, result.err) == (0, "")
    listed = set(re.findall(r"^  (\w+) ", result.out, re.M))
    assert listed == set(COMMANDS)
    assert folder.run("help").out == folder.run("-h").out == result.out


@pytest.mark.parametrize(
    ("command", "own", "foreign"),
    [
        ("check", "--staged", "--manual"),
        ("diff", "--counterexamples", "--staged"),
        ("lint", "--fix", "--against"),
        ("explain", "--manual", "--fix"),
    ],
)
def test_help_of_a_command_lists_only_its_options(folder, command, own, foreign):
    result = folder.run(command, "--help")
    assert result.status == 0
    assert result.out.startswith(f"Usage: avrolint {command} ")
    assert own in result.out and foreign not in result.out
    assert folder.run("help", command).out == result.out


def test_version(folder):
    assert re.fullmatch(r"avrolint \d+\.\d+\.\d+\n", folder.run("--version").out)


def test_explain_covers_every_rule(folder):
    listing = folder.run("explain").out
    rules = [path.name for path in (ROOT / "fixtures/rules").iterdir() if path.is_dir()]
    assert len(rules) >= 40
    for rule in rules:
        assert rule in listing
        result = folder.run("explain", rule)
        assert result.status == 0 and rule in result.out
        assert "(null)" not in result.out


def test_explain_a_group(folder):
    listing = folder.run("explain", "runtime").out
    assert "value-lost" in listing and "invalid-json" not in listing


def test_spellings_of_a_command_line_are_equal(work):
    work.write("-new.avsc", (work.path / "new.avsc").read_bytes())
    expected = work.run("diff", *PAIR).out
    assert work.run(*PAIR).out == expected
    assert work.run(f"--topic={TOPIC}", "diff", "old.avsc", "new.avsc").out == expected
    dashed = work.run("diff", "--topic", TOPIC, "--", "old.avsc", "-new.avsc").out
    assert dashed.replace("./-", "-").replace("-new.avsc", "new.avsc") == expected


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ("", ["field-added-without-default", "type-changed"]),
        ("--mode backward", ["field-added-without-default"]),
        ("--mode forward", ["type-changed"]),
        ("--select type-changed", ["type-changed"]),
        ("--select evolution --ignore type-changed", ["field-added-without-default"]),
        ("--ignore type-changed,field-added-without-default", []),
        ("--ignore type-changed --ignore field-added-without-default", []),
        ("--select topic", []),
    ],
)
def test_options_choose_the_findings_and_so_the_status(work, options, rules):
    result = work.json(*PAIR, *options.split())
    assert (result.rules, result.status, result.err) == (rules, 1 if rules else 0, "")


@pytest.mark.parametrize("options", ["--ignore schema", "--select topic"])
def test_unusable_file_is_reported_whatever_is_selected(folder, options):
    folder.write("a.avsc", event(field("a", default=1)))
    result = folder.json("lint", "a.avsc", "--topic", TOPIC, *options.split())
    assert (result.rules, result.status) == (["invalid-default"], 1)


def test_strict_fails_on_warnings_but_not_on_notes(work):
    assert work.run("lint", "warned.avsc", "--topic", TOPIC).status == 0
    assert work.run("lint", "warned.avsc", "--topic", TOPIC, "--strict").status == 1
    schema = event()
    del schema["fields"][2]["type"]["default"]
    work.write("noted.avsc", schema)
    result = work.run("lint", "noted.avsc", "--topic", TOPIC, "--strict")
    assert result.status == 0 and "note[event-type-no-default]" in result.out


def test_quiet_is_silent_only_without_errors_and_warnings(work):
    assert work.run("lint", "old.avsc", "--topic", TOPIC).out.startswith("no problems")
    assert work.run("lint", "old.avsc", "--topic", TOPIC, "--quiet").out == ""
    assert "warning[" in work.run("lint", "warned.avsc", "--topic", TOPIC, "-q").out
    assert work.json("lint", "old.avsc", "--topic", TOPIC, "--quiet").findings == []


def test_folder_without_schemas_is_a_failure(folder):
    folder.write("notes.txt", "")
    result = folder.run("lint", ".")
    assert result.status == 2 and "no schema" in result.err


def test_unreadable_old_version_is_a_failure_and_unreadable_new_one_a_finding(work):
    work.write("broken.avsc", "{")
    assert work.run("broken.avsc", "new.avsc").status == 2
    assert work.run("old.avsc", "broken.avsc").status == 1


def test_colour_adds_only_escapes(work):
    plain = work.run(*PAIR).out
    coloured = work.run(*PAIR, "--color", "always", env={"NO_COLOR": "1"}).out
    assert ESCAPE in coloured and ESCAPE not in plain
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == plain
    assert ESCAPE not in work.json(*PAIR, "--color", "always").out


@pytest.mark.parametrize(
    ("options", "variables", "is_coloured"),
    [
        ([], {}, True),
        ([], {"NO_COLOR": ""}, True),
        ([], {"NO_COLOR": "1"}, False),
        ([], {"TERM": "dumb"}, False),
        (["--color", "never"], {}, False),
    ],
)
def test_colour_on_a_terminal(work, options, variables, is_coloured):
    ours, theirs = pty.openpty()
    command = [PROGRAM, "lint", "warned.avsc", "--topic", TOPIC, *options]
    subprocess.run(command, cwd=work.path, env=environment(**variables), stdout=theirs, check=True)
    shown = os.read(ours, 4096).decode()
    os.close(theirs)
    os.close(ours)
    assert "warning" in shown
    assert (ESCAPE in shown) == is_coloured


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "line comments": lambda text: text.replace(",\n", ', // "año", }\n'),
    "no last line end": lambda text: text.rstrip(),
}
REFLOWED = {
    "tabs": lambda text: text.replace("  ", "\t"),
    "one line": lambda text: json.dumps(json.loads(text), separators=(",", ":")),
    "block comments": lambda text: "/*\n * ©\n */" + text.replace(":", "/**/:"),
}


@pytest.mark.parametrize("way", [*SAVED, *REFLOWED])
def test_way_of_saving_changes_no_finding(work, way):
    keys = ["rule", "message", "help", "fingerprint", *(["line", "column"] if way in SAVED else [])]
    expected = [[f[key] for key in keys] for f in work.json(*PAIR).findings]
    for name in ("old.avsc", "new.avsc"):
        work.write(name, (SAVED | REFLOWED)[way]((work.path / name).read_text("utf-8")))
    assert len(expected) == 2
    assert [[f[key] for key in keys] for f in work.json(*PAIR).findings] == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.avsc",
            json.dumps(event(optional("año")), ensure_ascii=False).encode("cp1252"),
            "Latin",
        ),
        ("a.avsc", "{}".encode("utf-16-le"), "without a byte-order mark"),
        ("a.avdl", "record R {}".encode("utf-16-le"), "without a byte-order mark"),
        ("a.avsc", b"", "empty"),
        ("a.avsc", '@namespace("a")\nprotocol P {}', "Avro IDL"),
        ("a.avsc", {"protocol": "P", "types": []}, "Avro protocol"),
    ],
    ids=["Latin-1", "unmarked", "unmarked IDL", "empty", "IDL", "protocol"],
)
def test_wrong_kind_of_file_is_named(folder, name, content, cause):
    folder.write(name, content)
    result = folder.json("lint", name, "--topic", TOPIC)
    assert result.status == 1
    assert [cause in finding["message"] for finding in result.findings] == [True]


def test_accented_path_is_shown_as_given(work):
    name = "./diseño nuevo/año.avsc"
    work.write(name, (work.path / "new.avsc").read_bytes())
    result = work.run("old.avsc", name, "--topic", TOPIC, "--format", "concise")
    assert result.out.startswith(f"{name}:")


def test_long_line_is_shown_as_a_window(folder):
    fields = [optional(f"f{i}") for i in range(200)]
    folder.write("old.avsc", event(*fields))
    folder.write("new.avsc", json.dumps(event(*fields[:100], field("iban"), *fields[100:])))
    lines = folder.run(*PAIR).out.splitlines()
    source, carets = lines[3:5]
    assert source[carets.index("^") :].startswith('"iban"')
    assert max(map(len, lines)) < 160


def test_the_rules_page_has_an_entry_for_every_rule(folder):
    listed = [
        line.split()[0] for line in folder.run("explain").out.splitlines() if line[:2] == "  "
    ]
    page = folder.run("explain", "--manual").out.splitlines()
    assert [line.split()[2] for line in page if line.startswith(".It ")] == listed != []
