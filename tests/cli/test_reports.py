"""Each report format, read back by a reader that shares no code with avrolint."""

import json
import os
import re
import subprocess
from collections import namedtuple
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree

import jsonschema
import pytest
from junitparser import Error, Failure, JUnitXml

from support import PROGRAM, ROOT, TOPIC, enum, event, field

SCHEMA = f"schemas/{TOPIC}-value.avsc"
OLD = event(field("saldo", "long", default=0))
NEW = event(field("saldo", "long", default=1), field("iban"), field("bic"))
CI_FORMATS = ["junit", "checkstyle", "sarif", "github", "gitlab"]
FORMATS = ["text", "concise", "json", *CI_FORMATS]

# What every format can carry in a name, and what some cannot carry at all.
AWKWARD = "a \"b\" 'c' <d> &amp; ]]> 100% %0A #?e, f::g\\ año 😀\n::error::h"
IMPOSSIBLE = b"a\r\t\x01\x1b[2J\x7f \xff\xc3 \xed\xa0\x80 \xef\xbf\xbe\xef\xbf\xbf z"

Entry = namedtuple("Entry", "file line rule severity message")


def accepted_by(command, data):
    done = subprocess.run(command, input=data, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b""), data


def load_xml(data):
    accepted_by(["xmllint", "--noout", "--nonet", "-"], data)
    return ElementTree.fromstring(data)


def load_json(data):
    accepted_by(["jq", "--exit-status", "."], data)
    return json.loads(data.decode("utf-8"))


def read_json(data):
    return [Entry(*(f[key] for key in Entry._fields)) for f in load_json(data)["findings"]]


def read_checkstyle(data):
    return [
        Entry(
            file.get("name"),
            int(error.get("line")),
            error.get("source").split(".")[-1],
            error.get("severity").replace("info", "note"),
            error.get("message"),
        )
        for file in load_xml(data).findall("file")
        for error in file.findall("error")
    ]


def read_sarif(data):
    [run] = load_json(data)["runs"]
    return [
        Entry(
            unquote(place["artifactLocation"]["uri"]),
            place["region"]["startLine"],
            result["ruleId"],
            result["level"],
            result["message"]["text"],
        )
        for result in run["results"]
        for place in [result["locations"][0]["physicalLocation"]]
    ]


def read_gitlab(data):
    severities = {"blocker": "error", "major": "error", "minor": "warning", "info": "note"}
    return [
        Entry(
            issue["location"]["path"],
            issue["location"]["lines"]["begin"],
            issue["check_name"],
            severities[issue["severity"]],
            issue["description"],
        )
        for issue in load_json(data)
    ]


def read_github_command(line):
    command = re.fullmatch(r"::(error|warning|notice)(?: ([^:]*))?::([^\r]*)", line)
    assert command, line
    pairs = dict(pair.split("=", 1) for pair in (command[2] or "").split(",") if pair)
    pairs = {key: re.sub("%(25|0D|0A|3A|2C)", decode_escape, pairs[key]) for key in pairs}
    return Entry(
        pairs.get("file"),
        int(pairs.get("line", 0)),
        pairs.get("title"),
        command[1].replace("notice", "note"),
        re.sub("%(25|0D|0A)", decode_escape, command[3]),
    )


def decode_escape(match):
    return chr(int(match[1], 16))


def read_github(data):
    return [read_github_command(line) for line in data.decode("utf-8").split("\n")[:-1]]


def read_junit(data):
    """The test cases, once the counts that Jenkins shows are known to agree with them."""
    for suite in load_xml(data).iter("testsuite"):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            assert int(suite.get(count)) == len(list(suite.iter(tag)))
    return [case for suite in JUnitXml.fromstring(data) for case in suite]


def problems(cases):
    return [result for case in cases for result in case.result]


READERS = {
    "json": read_json,
    "checkstyle": read_checkstyle,
    "sarif": read_sarif,
    "github": read_github,
    "gitlab": read_gitlab,
}


@pytest.fixture(scope="module")
def sarif_schema():
    path = subprocess.check_output([ROOT / "scripts/fetch-sarif-schema"], text=True)
    return jsonschema.Draft4Validator(json.loads(Path(path.rstrip("\n")).read_text()))


@pytest.fixture
def changed(repo):
    repo.commit({SCHEMA: OLD})
    repo.write(SCHEMA, NEW)
    return repo


def report(folder, form, *arguments, status=1, **options):
    result = folder.run(*arguments, "--format", form, **options)
    assert result.status == status, result
    return result.raw


def lint_hostile(folder, form, text):
    """The text is both the file's name and, as the name of a type, part of the message."""
    name = os.fsdecode(text) + ".avsc"
    folder.write(name, json.dumps({"type": "array", "items": os.fsdecode(text)}))
    return report(folder, form, "lint", name, "--select", "schema")


@pytest.mark.parametrize("form", READERS)
def test_every_finding_is_there_with_its_place(changed, form):
    expected = read_json(report(changed, "json", "check"))
    assert [entry.severity for entry in expected] == ["warning", "error", "error"]
    found = READERS[form](report(changed, form, "check"))
    assert [entry[:4] for entry in found] == [entry[:4] for entry in expected]
    assert all(theirs.message in ours.message for ours, theirs in zip(found, expected, strict=True))


def test_text_and_concise_give_the_same_places_as_json(changed):
    findings = changed.json("check").findings
    text, concise = (report(changed, form, "check").decode() for form in ("text", "concise"))
    assert len(findings) == 3
    for finding in findings:
        place = "{file}:{line}:{column}".format(**finding)
        assert f"--> {place}\n" in text
        assert place + ": {severity}: {message} [{rule}]\n".format(**finding) in concise


@pytest.mark.parametrize("form", ["checkstyle", "sarif", "github", "gitlab"])
def test_ci_paths_start_at_the_root_of_the_repository(changed, form):
    found = READERS[form](report(changed, form, "check", cwd="schemas"))
    assert {entry.file for entry in found} == {SCHEMA}


@pytest.mark.parametrize("form", READERS)
def test_a_clean_run_is_a_valid_empty_report(repo, form):
    repo.commit({SCHEMA: OLD})
    assert READERS[form](report(repo, form, "check", status=0)) == []


@pytest.mark.parametrize("form", READERS)
def test_awkward_names_and_messages_come_back(folder, form):
    [entry] = READERS[form](lint_hostile(folder, form, AWKWARD))
    assert entry.file == AWKWARD + ".avsc"
    # A CI format spells out a line break in a message, whose own lines are its remarks.
    assert (AWKWARD if form == "json" else AWKWARD.replace("\n", r"\x0a")) in entry.message


@pytest.mark.parametrize("form", READERS)
def test_control_characters_and_invalid_utf8_leave_a_valid_report(folder, form):
    [entry] = READERS[form](lint_hostile(folder, form, IMPOSSIBLE))
    assert entry.file.startswith("a") and entry.file.endswith(" z.avsc")


@pytest.mark.parametrize("text", [AWKWARD, IMPOSSIBLE], ids=["awkward", "impossible"])
class TestHostileText:
    def test_junit_stays_valid(self, folder, text):
        [failure] = problems(read_junit(lint_hostile(folder, "junit", text)))
        assert isinstance(failure, Failure) and ".avsc" in failure.text

    def test_sarif_names_the_very_bytes_in_a_valid_uri(self, folder, sarif_schema, text):
        log = load_json(lint_hostile(folder, "sarif", text))
        sarif_schema.validate(log)
        [place] = log["runs"][0]["results"][0]["locations"]
        uri = place["physicalLocation"]["artifactLocation"]["uri"]
        assert re.fullmatch(r"([A-Za-z0-9._~/-]|%[0-9A-F]{2})+", uri)
        assert unquote_to_bytes(uri) == os.fsencode(text) + b".avsc"

    @pytest.mark.parametrize("form", ["text", "concise"])
    def test_it_cannot_steer_a_terminal_or_start_a_line(self, folder, form, text):
        shown = lint_hostile(folder, form, text).decode("utf-8")
        assert ".avsc:1:" in shown
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f]|\n::error", shown)


def test_junit_fails_on_errors_and_shows_warnings(changed):
    data = report(changed, "junit", "check")
    failures = problems(read_junit(data))
    assert {type(failure) for failure in failures} == {Failure}
    told = "".join(failure.text for failure in failures)
    assert "payload.iban" in told and "payload.bic" in told
    assert b"default-changed" in data


@pytest.mark.parametrize("options, status", [([], 0), (["--strict"], 1)])
def test_junit_fails_on_a_warning_only_when_the_run_does(changed, options, status):
    data = report(changed, "junit", "check", "--select", "runtime", *options, status=status)
    assert len(problems(read_junit(data))) == status


def test_junit_has_a_distinct_case_for_each_schema_and_one_for_none(repo):
    repo.commit()
    assert len(read_junit(report(repo, "junit", "check", status=0))) == 1
    for name in ("a/x.y.avsc", "b/x.y.avsc", "b/x_y.avsc"):
        repo.write(name, enum("Shared", "A"))
    cases = read_junit(report(repo, "junit", "check", status=0))
    assert len({(case.classname, case.name) for case in cases}) == 3
    assert problems(cases) == []
    # Jenkins splits a class name at its last dot, and would call every class `avsc`.
    assert not any(case.classname.endswith(".avsc") for case in cases)


def test_sarif_follows_its_schema_and_describes_its_rules(changed, sarif_schema):
    log = load_json(report(changed, "sarif", "check"))
    sarif_schema.validate(log)
    [run] = log["runs"]
    assert run["columnKind"] == "unicodeCodePoints"
    for result, finding in zip(run["results"], changed.json("check").findings, strict=True):
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"]
        assert rule["shortDescription"]["text"] and rule["fullDescription"]["text"]
        keys = "avrolint/v1", "primaryLocationLineHash"
        assert result["partialFingerprints"] == dict.fromkeys(keys, finding["fingerprint"])


def test_a_sarif_message_has_no_placeholder_and_no_link(folder):
    [entry] = read_sarif(lint_hostile(folder, "sarif", "{0} [a](b)"))
    assert r"{{0}} \[a\](b)" in entry.message


COMMANDS = "##vso[task.complete] ##teamcity[buildStatus] ##[error]a ###VSO[b] #\u200b#vso[c]"


def assert_no_commands(result, has_own=False):
    log = (result.out + result.err).replace("\u200b", "")
    assert "task.complete" in log and not re.search(r"##\w*\[", log), result
    assert has_own or not re.search(r"^\s*::[^:]", log, re.MULTILINE), result


@pytest.mark.parametrize("form", [*FORMATS, "markdown"])
def test_no_format_gives_a_ci_server_a_command(folder, form):
    name = "\u00a0::error::a.avsc"
    folder.write(name, json.dumps({"type": "array", "items": COMMANDS}, ensure_ascii=False))
    folder.write("b.avsc", COMMANDS)
    result = folder.run("lint", ".", "--verbose", "--format", form)
    assert_no_commands(result, has_own=form == "github")
    assert_no_commands(folder.run("lint", COMMANDS, "--format", form), has_own=form == "github")
    if form in ("json", "checkstyle", "sarif", "gitlab"):
        assert any(COMMANDS in entry.message for entry in READERS[form](result.raw))


def test_no_other_output_gives_a_ci_server_a_command(folder):
    folder.write("old.avsc", OLD)
    folder.write("new.avsc", {**NEW, "doc": COMMANDS})
    assert_no_commands(folder.run("diff", "old.avsc", "new.avsc", "--changes"))
    result = folder.run("bundle", "new.avsc")
    assert_no_commands(result)
    assert result.report["doc"] == COMMANDS


def test_only_a_file_gets_a_diff_with_a_command_in_it(changed):
    changed.write(SCHEMA, f"/* {COMMANDS}\n::error::a */ {json.dumps(NEW)}\n")
    result = changed.run("check", "--fix", "--dry-run")
    assert_no_commands(result)
    assert "redirect it to a file" in result.err
    changed.execute("sh", "-c", '"$0" check --fix --dry-run >fix.patch', PROGRAM)
    changed.git("apply", "fix.patch")
    assert changed.run("check").status == 0


def test_checkstyle_gives_jenkins_the_group_as_the_category(changed):
    errors = load_xml(report(changed, "checkstyle", "check")).iter("error")
    assert [error.get("source") for error in errors] == [
        "avrolint.{group}.{rule}".format(**finding) for finding in changed.json("check").findings
    ]


def test_gitlab_fingerprints_differ_and_survive_reformatting(changed):
    def fingerprints():
        return sorted(i["fingerprint"] for i in load_json(report(changed, "gitlab", "check")))

    before = fingerprints()
    assert len(set(before)) == 3
    changed.write(SCHEMA, json.dumps(NEW))
    assert fingerprints() == before


def test_gitlab_keeps_findings_that_are_alike(folder):
    folder.write("twice.avsc", '{"type": "int", "a": {"k": 1, "k": 2}, "b": {"k": 1, "k": 2}}')
    issues = load_json(report(folder, "gitlab", "lint", ".", "--select", "schema", status=0))
    assert len({issue["fingerprint"] for issue in issues}) == len(issues) == 2


def every_report():
    return [word for form in FORMATS for word in ("--report", f"{form}={form}.out")]


def test_report_files_match_standard_output_and_have_no_colour(changed):
    result = changed.run("check", "--color", "always", *every_report())
    assert result.status == 1 and "\x1b[" in result.out
    for form in FORMATS:
        assert (changed.path / f"{form}.out").read_bytes() == report(changed, form, "check")


def test_quiet_does_not_empty_a_report_file(repo):
    repo.commit({SCHEMA: OLD})
    result = repo.run("check", "--quiet", "--report", "junit=junit.xml")
    assert (result.status, result.out) == (0, "")
    assert len(read_junit((repo.path / "junit.xml").read_bytes())) == 1


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["check", "--against", "no-such-<branch>"], "no-such-<branch>"),
        (["check", "--config", "absent.json"], "absent.json"),
        (["check", "--select", "no-such-rule"], "no-such-rule"),
        (["diff", "absent.avsc", SCHEMA], "absent.avsc"),
    ],
)
def test_reports_are_written_on_exit_2(changed, sarif_schema, arguments, cause):
    for form in FORMATS:
        changed.write(f"{form}.out", "an earlier run's")
    result = changed.run(*arguments, *every_report())
    assert result.status == 2 and cause in result.err, result
    written = {form: (changed.path / f"{form}.out").read_bytes() for form in FORMATS}
    assert not any(b"an earlier run's" in data for data in written.values())

    [error] = problems(read_junit(written["junit"]))
    assert isinstance(error, Error) and cause in error.message
    log = load_json(written["sarif"])
    sarif_schema.validate(log)
    assert log["runs"][0]["invocations"][0]["executionSuccessful"] is False
    for form in ("checkstyle", "github", "gitlab"):
        [entry] = READERS[form](written[form])
        assert entry.severity == "error" and cause in entry.message
    assert load_json(written["json"])["findings"] == []


# Unlike a file's mode, these stop root too.
@pytest.mark.parametrize("target", [f"{SCHEMA}/report.xml", "schemas"])
def test_a_report_that_cannot_be_written_is_exit_2_and_the_others_say_so(changed, target):
    result = changed.run("check", "--report", f"junit={target}", "--report", "junit=other.xml")
    assert result.status == 2 and target in result.err, result
    [error] = problems(read_junit((changed.path / "other.xml").read_bytes()))
    assert isinstance(error, Error) and target in error.message


def test_a_full_standard_output_is_exit_2(changed):
    result = changed.execute("sh", "-c", '"$0" check --format sarif >/dev/full', PROGRAM)
    assert result.status == 2 and "No space left" in result.err, result
