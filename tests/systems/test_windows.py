"""What only Windows asks of avrolint. `make check-wine-short` runs these under Wine."""

import json
import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from lsp_client import Editor, as_text
from support import PLAIN_RULES, PROGRAM, ROOT, TOPIC, Repository, environment, event, field, record

OLD = record("R", field("a"))
NEW = record("R", field("a"), field("b"))
BREAK = ["field-added-without-default"]
WINE = PROGRAM.with_name("wine")
DRIVES = PROGRAM.parent.parent / "prefix/dosdevices"


def on_z(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture
def changed(plain):
    plain.commit({"Schemas/Cuenta.avsc": OLD})
    plain.write("Schemas/Cuenta.avsc", NEW)
    return plain


def test_the_self_test_passes(folder):
    result = folder.execute(ROOT / "scripts/release/self-test", PROGRAM)
    assert result.status == 0 and "works on this machine" in result.out, result


@pytest.mark.parametrize(
    "spell",
    [
        lambda root: "Schemas\\Cuenta.avsc",
        lambda root: ".\\Schemas\\",
        lambda root: "schemas\\CUENTA.AVSC",
        lambda root: on_z(root / "Schemas/Cuenta.avsc"),
        lambda root: f"z:{root}/schemas",
    ],
    ids=["backslash", "folder", "another case", "drive", "small drive"],
)
def test_every_spelling_of_a_path_finds_the_break(changed, spell):
    result = changed.json("check", spell(changed.path))
    assert [(f["file"], f["rule"]) for f in result.findings] == [("Schemas/Cuenta.avsc", *BREAK)]


def test_a_missing_file_on_a_drive_is_not_taken_for_a_revision(changed):
    result = changed.run("Z:\\no\\such.avsc", "Schemas/Cuenta.avsc")
    assert result.status == 2 and "cannot read Z:/no/such.avsc" in result.err, result


@pytest.mark.parametrize("link, volume", [("q:", "Q:"), ("unc/server/share", "\\\\server\\share")])
def test_another_volume(folder, tmp_path, link, volume):
    folder.write(".avrolint.json", PLAIN_RULES)
    folder.write("new/r.avsc", NEW)
    (tmp_path / "volume/old").mkdir(parents=True)
    (tmp_path / "volume/old/r.avsc").write_text(json.dumps(OLD))
    (DRIVES / link).parent.mkdir(parents=True, exist_ok=True)
    (DRIVES / link).symlink_to(tmp_path / "volume")
    try:
        report = f"json={volume}\\report.json"
        result = folder.run("check", "--against", f"{volume}\\old", "--report", report, cwd="new")
        assert result.status == 1, result
        assert BREAK[0] in (tmp_path / "volume/report.json").read_text()
        back = folder.json("new/r.avsc", f"{volume}\\old\\r.avsc")
        assert back.findings[0]["file"] == volume.replace("\\", "/") + "/old/r.avsc", back
    finally:
        (DRIVES / link).unlink()


def test_a_long_path_is_read_and_replaced(plain):
    name = "/".join(["a-long-folder-name"] * 20) + "/r.avsc"
    plain.commit({name: OLD})
    file = plain.write(name, NEW)
    assert plain.json("check").rules == BREAK
    assert plain.run("check", "--fix").status == 0
    assert "default" in file.read_text() and os.listdir(file.parent) == ["r.avsc"]


def test_names_and_arguments_beyond_the_code_page(tmp_path):
    repo = Repository(tmp_path / "año 日本 & it's")
    repo.commit({".avrolint.json": PLAIN_RULES, "señal😀.avsc": OLD})
    repo.write("señal😀.avsc", NEW)
    # An absolute folder reaches git as an argument, which must survive its quoting.
    assert repo.json("lint", on_z(repo.path)).status == 0
    assert [f["file"] for f in repo.json("check").findings] == ["señal😀.avsc"]
    reason = 'dijo "sí" \\ 日本\\'
    assert repo.run("check", "--accept", reason).status == 0
    accepted = (repo.path / ".avrolint-accepted.json").read_text()
    assert json.dumps(reason, ensure_ascii=False) in accepted


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_utf16_is_fixed_in_utf16(plain, codec):
    plain.commit({"r.avsc": OLD})
    text = json.dumps(NEW | {"doc": "ñ😀"}, ensure_ascii=False)
    file = plain.write("r.avsc", f"\ufeff{text}".encode(codec))
    assert plain.run("check", "--fix").status == 0
    fixed = json.loads(file.read_bytes().decode(codec).removeprefix("\ufeff"))
    assert fixed["doc"] == "ñ😀" and fixed["fields"][1]["default"] is None


@pytest.mark.parametrize("entry", ["", ".", "tools"])
def test_git_is_never_taken_from_the_repository(changed, entry):
    # avrolint itself would be a git that knows no command.
    for name in ("git.exe", "tools/git.exe"):
        shutil.copy(os.environ["AVROLINT_EXE"], changed.write(name, ""))
    assert changed.json("check", env={"WINEPATH": entry}).rules == BREAK
    assert changed.run("check", env={"WINEPATH": on_z(changed.path)}).status == 2


def test_a_long_list_of_objects_fills_no_pipe(plain):
    names = [f"r{number}.avsc" for number in range(1200)]
    plain.commit({name: record(f"R{i}", field("a"), doc="x" * 500) for i, name in enumerate(names)})
    plain.write("r0.avsc", record("R0", field("a"), field("b")))
    plain.git("add", "-A")
    assert plain.json("check", "--staged").rules == BREAK


def test_a_registry_is_read(folder, serve):
    registry = serve()
    registry.register(f"{TOPIC}-value", event())
    folder.write(f"{TOPIC}-value.avsc", event(field("iban")))
    assert folder.json("check", "--against", registry.url).rules == BREAK


def test_an_offered_command_is_quoted_for_powershell(plain):
    plain.commit({"it's $5.avsc": OLD})
    plain.write("it's $5.avsc", NEW)
    assert "avrolint migrate 'it''s $5.avsc'" in plain.run("check").out


def test_a_console_gets_accents_and_colour(folder):
    folder.write("old.avsc", OLD)
    folder.write("año.avsc", NEW)
    screen, terminal = pty.openpty()
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    command = [PROGRAM, "old.avsc", "año.avsc", "--select", "evolution"]
    with subprocess.Popen(command, cwd=folder.path, env=environment(), **streams) as process:
        os.close(terminal)
        shown = b""
        while b"fixable" not in shown:
            shown += os.read(screen, 4096)
        assert process.wait() == 1
    os.close(screen)
    assert "año.avsc".encode() in shown and re.search(rb"\[[0-9;]*31m", shown), shown


def test_it_needs_no_library_that_windows_lacks():
    program = Path(os.environ["AVROLINT_EXE"]).read_bytes()
    libraries = {name.decode().lower() for name in re.findall(rb"([\w-]+)\.dll\0", program)}
    assert {name for name in libraries if not name.startswith("api-ms-win-")} == {
        "kernel32",
        "advapi32",
    }


@pytest.mark.parametrize("root", ["file:///z%3A", "file:///Z:", "file:/z:"])
def test_an_editor_s_uris(plain, root):
    plain.commit({"Año 1/user.avsc": record("U", field("r", "R")), "Año 1/r.avsc": OLD})
    editor = Editor(plain)
    editor.start()
    user = editor.uri("Año 1/user.avsc").replace("file:///Z:", root).replace("user", "USER")
    text = as_text(record("U", field("r", "R"), field("b"))).replace("\n", "\r\n")
    assert [found["code"] for found in editor.open(user, text)] == BREAK
    assert editor.at("definition", user, 'R"')["uri"] == editor.uri("Año 1/r.avsc")
    plain.commit({"Año 1/user.avsc": text})
    assert editor.shown(user) == []
    editor.stop()
