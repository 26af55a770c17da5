"""--fix: each kind of repair, and what it promises about the rest of the file."""

import json
import random
import re
import stat

import pytest

from support import PROGRAM, TOPIC, enum, event, field, optional, record

PLAIN = ("--ignore", "envelope,topic")
PAIR = ("diff", "old.avsc", "new.avsc")
SEEDS = range(40)


def holding(*fields):
    """The text of a record. Fields are written with ' for "."""
    text = "{'type': 'record', 'name': 'R', 'fields': [\n  " + ",\n  ".join(fields) + "\n]}\n"
    return text.replace("'", '"')


def errors(result):
    return {(f["rule"], f["path"]) for f in result.findings if f["severity"] == "error"}


@pytest.fixture
def pair(folder):
    """A change with one thing to fix."""
    folder.write("old.avsc", event())
    folder.write("new.avsc", event(field("iban")))
    return folder


def is_fixed(file):
    return json.loads(file.read_bytes()) == event(optional("iban"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("'string'", "['null', 'string'], 'default': null"),
        ("['null', 'int']", "['null', 'int'], 'default': null"),
        ("['int', 'null', 'string']", "['null', 'int', 'string'], 'default': null"),
        ("['int', 'string']", "['null', 'int', 'string'], 'default': null"),
        ("'null'", "'null', 'default': null"),
        ("[]", "['null'], 'default': null"),
        ("'R', 'doc': 'año'", "['null', 'R'], 'default': null, 'doc': 'año'"),
        ("{'type': 'int', 'default': 5}", "{'type': 'int'}, 'default': 5"),
        ("'int', 'defualt': 5", "'int', 'default': 5"),
        ("[{'type': 'int', 'default': 5}, 'null']", "[{'type': 'int'}, 'null'], 'default': 5"),
        (
            "'int', 'logicalType': 'date'",
            "['null', {'type': 'int', 'logicalType': 'date'}], 'default': null",
        ),
    ],
)
def test_added_field_gets_a_default(folder, before, after):
    folder.write("old.avsc", holding())
    new = folder.write("new.avsc", holding(f"{{'name': 'a', 'type': {before}}}"))
    result = folder.run(*PAIR, "--fix", *PLAIN)
    assert new.read_text() == holding(f"{{'name': 'a', 'type': {after}}}")
    assert result.status == 0, result


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("['null', 'string'], 'default': 'null'", "['null', 'string'], 'default': null"),
        ("['int', 'null'], 'default': 'null'", "['null', 'int'], 'default': null"),
        ("['string', 'null'], 'default': null", "['null', 'string'], 'default': null"),
        ("'int', 'Doc': 'x', 'alias': ['b']", "'int', 'doc': 'x', 'aliases': ['b']"),
        ("'int', 'logical_type': 'date'", "{'type': 'int', 'logicalType': 'date'}"),
        ("{'type': 'int'}, 'logicalType': 'date'", "{'type': 'int', 'logicalType': 'date'}"),
        ("{'type': 'int', 'logicalType': 'Date'}", "{'type': 'int', 'logicalType': 'date'}"),
        (
            "'bytes', 'scale': 2, 'doc': 'x', 'logicalType': 'decimal', 'precision': 9",
            "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2}, 'doc': 'x'",
        ),
        ("['null' 'int',] 'doc': 'x',", "['null', 'int'], 'doc': 'x'"),
        ("['int' 'null'] 'default': 'null'", "['null', 'int'], 'default': null"),
    ],
)
def test_slip_is_mended(folder, before, after):
    new = folder.write("new.avsc", holding(f"{{'name': 'a', 'type': {before}}}"))
    result = folder.json("lint", "new.avsc", "--fix", *PLAIN)
    assert new.read_text() == holding(f"{{'name': 'a', 'type': {after}}}")
    assert result.findings == []


@pytest.mark.parametrize(
    "kind",
    [
        "'string', 'default': null",
        "'string', 'default': 'null'",
        "{'type': 'int', 'default': 'five'}",
        "['null', {'type': 'int', 'default': 5}]",
        "'string', 'logicalType': 'date'",
        "['int', 'long'], 'logicalType': 'date'",
        "'int', 'alias': 'b'",
        "['null' 'int'], 'doc': oops",
    ],
)
def test_doubtful_slip_is_left_to_the_author(folder, kind):
    text = holding(f"{{'name': 'a', 'type': {kind}}}")
    new = folder.write("new.avsc", text)
    result = folder.run("lint", "new.avsc", "--fix", "--strict", *PLAIN)
    assert (result.status, new.read_text()) == (1, text)
    assert "fixable" not in result.out


def test_rename_is_not_hidden_behind_a_default(folder):
    folder.write("old.avsc", event(field("iban")))
    new = folder.write("new.avsc", event(field("numero")))
    assert folder.run(*PAIR, "--fix").status == 1
    assert json.loads(new.read_text()) == event(field("numero"))


def test_fixes_that_would_add_an_error_do_not_hold_up_the_others(folder):
    millis = {"type": "long", "logicalType": "timestamp-millis"}
    names = [f"t{i}" for i in range(60)]
    risky = [field(name, "long", logicalType="timestamp-micros") for name in names]
    folder.write("old.avsc", event(*(field(name, millis) for name in names)))
    new = folder.write("new.avsc", event(*risky, field("iban")))
    assert folder.run(*PAIR, "--fix").status == 0
    assert json.loads(new.read_text()) == event(*risky, optional("iban"))


def test_new_schema_gets_its_envelope_and_namespace(folder):
    payload = field("payload", enum("Estado", "ABIERTA"))
    again = field("anterior", "com.acua.Estado")
    new = folder.write("new.avsc", record("Cuenta", payload, again, namespace="com.acua"))
    result = folder.json("lint", "new.avsc", "--topic", TOPIC, "--fix")
    fixed = json.loads(new.read_text())
    assert fixed["namespace"] == TOPIC
    assert [f["name"] for f in fixed["fields"]] == ["id", "created", "payload", "anterior"]
    assert fixed["fields"][3]["type"] == f"{TOPIC}.Estado"
    assert errors(result) == {("envelope-field-missing", "eventType")}


def test_namespace_that_another_file_relies_on_stays(folder):
    used = event(field("a", enum("Estado", "ABIERTA")), namespace="com.acua")
    file = folder.write(f"{TOPIC}-value.avsc", used)
    other = event(field("a", "com.acua.Estado"), namespace="acua.event.aviso")
    folder.write("acua.event.aviso-value.avsc", other)
    assert folder.json("lint", ".", "--fix").rules == ["namespace-topic-mismatch"]
    assert json.loads(file.read_text()) == used


def test_released_schema_keeps_its_envelope_and_namespace(folder):
    schema = record("Cuenta", field("payload"), namespace="com.acua")
    folder.write("old.avsc", schema)
    new = folder.write("new.avsc", schema)
    assert folder.run(*PAIR, "--topic", TOPIC, "--fix").status == 1
    assert json.loads(new.read_text()) == schema


@pytest.mark.parametrize("indent", ["\t", "  ", "    "])
def test_inserted_fields_follow_the_indentation(folder, indent):
    schema = record("Cuenta", field("payload"))
    new = folder.write("new.avsc", json.dumps(schema, indent=indent).replace("\n", "\r\n"))
    folder.run("lint", "new.avsc", "--topic", TOPIC, "--fix")
    text = new.read_bytes().decode()
    assert f'\r\n{indent}"namespace": "{TOPIC}",\r\n' in text
    assert f'\r\n{indent * 2}{{\r\n{indent * 3}"name": "created",\r\n' in text
    assert f'\r\n{indent * 6}"name": "eventId",\r\n' in text
    assert text.count("\n") == text.count("\r\n")


def test_minified_file_stays_minified(folder):
    schema = record("Cuenta", field("payload", "int", logicalType="date"))
    new = folder.write("new.avsc", json.dumps(schema, separators=(",", ":")))
    folder.run("lint", "new.avsc", "--topic", TOPIC, "--fix")
    assert '"eventId"' in new.read_text()
    assert not re.search(r"\s", new.read_text())


def test_output_counts_fixable_and_fixed_findings(pair):
    assert "1 finding is fixable with --fix" in pair.run(*PAIR).out
    assert re.search(r"fixed 1\b|\b1 \w* ?fixed", pair.run(*PAIR, "--fix").out)


def test_ignored_rule_is_not_fixed(pair):
    pair.run(*PAIR, "--fix", "--ignore", "field-added-without-default")
    assert json.loads((pair.path / "new.avsc").read_text()) == event(field("iban"))


def test_accepted_finding_is_not_fixed(repo):
    repo.commit({"a.avsc": event()})
    file = repo.write("a.avsc", event(field("iban")))
    repo.run("check", "--accept", "the topic is empty")
    assert repo.run("check", "--fix").status == 0
    assert json.loads(file.read_text()) == event(field("iban"))


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_permissions_stay(pair, mode):
    new = pair.path / "new.avsc"
    new.chmod(mode)
    pair.run(*PAIR, "--fix")
    assert is_fixed(new)
    assert stat.S_IMODE(new.stat().st_mode) == mode


def test_symbolic_link_stays_one(pair):
    (pair.path / "link.avsc").symlink_to("new.avsc")
    pair.run("diff", "old.avsc", "link.avsc", "--fix")
    assert (pair.path / "link.avsc").is_symlink()
    assert is_fixed(pair.path / "new.avsc")


def test_file_with_nothing_to_fix_is_not_rewritten(folder):
    new = folder.write("new.avsc", event())
    before = new.stat()
    assert folder.run("lint", "new.avsc", "--fix").status == 0
    assert (new.stat().st_ino, new.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_failed_write_leaves_the_original(pair):
    before = {file: file.read_bytes() for file in pair.path.iterdir()}
    result = pair.execute("sh", "-c", 'ulimit -f 1 && exec "$@"', "sh", PROGRAM, *PAIR, "--fix")
    assert result.status == 2, result
    assert "cannot write new.avsc" in result.err
    assert {file: file.read_bytes() for file in pair.path.iterdir()} == before


def test_included_file_is_never_edited(folder):
    shared = record("Oficina", field("a", ["int", "null"], default=None), namespace="comun")
    included = folder.write("types/Oficina.avsc", shared)
    new = folder.write("new.avsc", event(field("a", ["comun.Oficina", "null"], default=None)))
    assert folder.run("lint", "new.avsc", "-I", "types", "--fix").status == 0
    assert json.loads(new.read_text()) == event(optional("a", "comun.Oficina"))
    assert json.loads(included.read_text()) == shared


def test_standard_input_is_refused(pair):
    result = pair.run("diff", "old.avsc", "-", "--fix", stdin=json.dumps(event()).encode())
    assert result.status == 2
    assert "--fix edits a schema's own file" in result.err


def test_registry_reply_is_refused(pair):
    reply = {"subject": f"{TOPIC}-value", "schema": json.dumps(event(field("iban")))}
    new = pair.write("new.avsc", reply)
    assert pair.run(*PAIR, "--fix").status == 2
    assert json.loads(new.read_text()) == reply


def test_staged_fix_goes_to_the_work_tree_only(repo):
    repo.commit({"a.avsc": event()})
    file = repo.write("a.avsc", event(field("iban")))
    repo.git("add", "a.avsc")
    assert "git add" in repo.run("check", "--staged", "--fix").err
    assert is_fixed(file)
    assert json.loads(repo.git("show", ":a.avsc")) == event(field("iban"))


def test_staged_fix_refuses_a_file_that_differs_from_the_index(repo):
    repo.commit({"a.avsc": event()})
    repo.write("a.avsc", event(field("iban")))
    repo.git("add", "a.avsc")
    unstaged = event(field("iban"), field("saldo"))
    file = repo.write("a.avsc", unstaged)
    result = repo.run("check", "--staged", "--fix")
    assert result.status == 2
    assert "differs" in result.err
    assert json.loads(file.read_text()) == unstaged


def test_patch_names_files_from_the_top_of_the_repository(repo):
    names = ["esquemas/año nuevo.avsc", "esquemas/b.avsc"]
    repo.commit(dict.fromkeys(names, event()))
    files = [repo.write(name, event(field("iban"))) for name in names]
    repo.git("apply", stdin=repo.run("check", "--fix", "--dry-run", cwd="esquemas").raw)
    assert all(is_fixed(file) for file in files)


def test_patch_names_the_target_of_a_symbolic_link(pair):
    (pair.path / "link.avsc").symlink_to("new.avsc")
    patch = pair.run("diff", "old.avsc", "link.avsc", "--fix", "--dry-run").raw
    assert pair.execute("git", "apply", stdin=patch).status == 0
    assert is_fixed(pair.path / "new.avsc")


DATE = {"type": "int", "logicalType": "date"}
DECIMAL = {"logicalType": "decimal", "precision": 9, "scale": 2}

# A field's attributes before and after the fix, and whether the old version has the field.
SLIPS = [
    ({"type": "string"}, {"type": ["null", "string"], "default": None}, False),
    ({"type": ["int", "null"]}, {"type": ["null", "int"], "default": None}, False),
    ({"type": DATE}, {"type": ["null", DATE], "default": None}, False),
    ({"type": {"type": "int", "default": 7}}, {"type": {"type": "int"}, "default": 7}, False),
    ({"type": "int", "Default": 7}, {"type": "int", "default": 7}, False),
    ({"type": "int", "logicalType": "date"}, {"type": DATE}, True),
    ({"type": "bytes", **DECIMAL}, {"type": {"type": "bytes", **DECIMAL}}, True),
    (
        {"type": ["string", "null"], "default": "null"},
        {"type": ["null", "string"], "default": None},
        True,
    ),
]


class Messy:
    """A random change full of slips, saved in a random style with comments between any tokens."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.newline = self.random.choice(["\n", "\r\n"])
        self.indent = self.random.choice(["\t", "  ", "    ", None])
        self.colon = self.random.choice([":", ": ", " : "])
        self.mark, self.encoding = [
            ("", "utf-8"),
            ("\ufeff", "utf-8"),
            ("\ufeff", "utf-16-le"),
            ("\ufeff", "utf-16-be"),
            ("\ufeff", "utf-32-le"),
        ][seed % 5]
        self.comments = []

        slips = [(f"f{i}", *self.random.choice(SLIPS)) for i in range(self.random.randint(1, 6))]
        # It needs no fix, and is spelled as no JSON writer would spell it.
        self.bystander = '{ "name":"otro" ,"type"  :"double","default":1.50E0,"doc":"\\u00f1ñ😀"}'
        other = json.loads(self.bystander)
        kept = [{"name": name, **before} for name, before, _, is_old in slips if is_old]
        self.old = event(other, *kept)
        self.expected = event(other, *({"name": name, **after} for name, _, after, _ in slips))
        new = event(..., *({"name": name, **before} for name, before, _, _ in slips))
        self.commas_slip = self.random.random() < 0.3
        self.ending = self.random.choice(["", self.newline])
        self.text = f"{self.mark}{self.comment()}{self.spell(new, 0)}{self.ending}"

    def comment(self):
        if self.random.random() > 0.12:
            return ""
        body = f'<{len(self.comments)}> "año", }}'
        self.comments.append(self.random.choice([f"/* {body} */", f"// {body}{self.newline}"]))
        return f" {self.comments[-1]}"

    def spell(self, value, depth):
        if value is ...:
            return self.bystander
        if not isinstance(value, dict | list):
            return json.dumps(value)
        if isinstance(value, dict):
            members = self.random.sample(list(value.items()), len(value))
            parts = [(f'"{k}"{self.comment()}{self.colon}{self.comment()}', v) for k, v in members]
        else:
            parts = [("", item) for item in value]
        is_tall = self.indent and self.random.random() < 0.7
        gap = self.newline + self.indent * (depth + 1) if is_tall else ""
        text = ""
        for i, (key, item) in enumerate(parts):
            has_comma = (i < len(parts) - 1) != (self.commas_slip and self.random.random() < 0.05)
            text += f"{gap}{key}{self.spell(item, depth + 1)}{self.comment()}"
            text += f"{',' if has_comma else ' '}{self.comment()}"
        text += self.newline + self.indent * depth if is_tall else ""
        return f"{{{text}}}" if isinstance(value, dict) else f"[{text}]"

    def save(self, folder):
        folder.write("old.avsc", self.old)
        return folder.write("new.avsc", self.text.encode(self.encoding))


@pytest.mark.parametrize("seed", SEEDS)
def test_fix_mends_every_slip_and_keeps_all_else(folder, seed):
    messy = Messy(seed)
    new = messy.save(folder)
    result = folder.json(*PAIR, "--topic", TOPIC, "--fix")
    assert result.findings == []

    saved = new.read_bytes()
    text = saved.decode(messy.encoding)
    assert text.startswith("\ufeff") == bool(messy.mark)
    assert text.endswith("}" + messy.ending)
    assert messy.bystander in text
    assert set(re.findall(r"\r\n|\r|\n", text)) <= {messy.newline}
    assert ("\t" in text) == ("\t" in messy.text)
    for comment in messy.comments:
        assert text.count(comment) == 1
        text = text.replace(comment, " ")
    assert json.loads(text.lstrip("\ufeff")) == messy.expected

    folder.run(*PAIR, "--topic", TOPIC, "--fix")
    assert new.read_bytes() == saved


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_dry_run_prints_a_patch_with_the_same_result(folder, seed):
    messy = Messy(seed)
    new = messy.save(folder)
    original = new.read_bytes()
    patch = folder.run(*PAIR, "--fix", "--dry-run").raw
    assert new.read_bytes() == original

    applied = folder.execute("git", "apply", stdin=patch)
    assert applied.status == 0, applied
    patched = new.read_bytes()
    messy.save(folder)
    folder.run(*PAIR, "--fix")
    assert original != patched == new.read_bytes()


def random_fields(dice):
    """Attributes combined blindly, so that some fixes would do harm."""
    kinds = ["long", "string", ["long", "null"], ["null", "string"]]
    kinds += [{"type": "long", "logicalType": name} for name in ("timestamp-millis", "Time-Micros")]
    kinds += [{"type": "long", "default": 1}]
    extras = [{}, {"logicalType": "timestamp-micros"}, {"alias": ["a"]}, {"Aliases": ["b"]}]
    extras += [{"default": None}, {"default": "null"}, {"defualt": 1}, {"default": 1}]
    names = dice.sample("abcdefgh", 6)
    return [field(name, dice.choice(kinds), **dice.choice(extras)) for name in names]


@pytest.mark.parametrize("seed", SEEDS)
def test_fix_adds_no_error_and_settles_in_one_run(folder, seed):
    dice = random.Random(seed)
    folder.write("old.avsc", event(*random_fields(dice)))
    new = folder.write("new.avsc", event(*random_fields(dice)))
    before = errors(folder.json(*PAIR))
    assert errors(folder.json(*PAIR, "--fix")) <= before
    saved = new.read_bytes()
    folder.run(*PAIR, "--fix")
    assert new.read_bytes() == saved
