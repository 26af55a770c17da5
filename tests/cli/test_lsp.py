"""`avrolint lsp`, through its protocol."""

import os
import shutil

import pytest

from lsp_client import Editor, applied, as_text, marked
from support import EMULATOR, PLAIN_RULES, Repository, event, field, optional, record

ADDED = "field-added-without-default"
OLD = record("A", field("id"), field("saldo", "int"))
BROKEN = record("A", *OLD["fields"], field("iban"))
MONEY = record("Money", field("cents", "long"))
IDL = "namespace n;\nschema A;\nrecord A {\n  string id;\n}\n"


@pytest.fixture
def connect():
    """Starts a server in a folder. Each must shut down well, so sanitizers have their say."""
    editors = []

    def start(folder, env=None, **parameters):
        editors.append(Editor(folder, env))
        editors[-1].start(**parameters)
        return editors[-1]

    yield start
    for editor in editors:
        editor.stop()


@pytest.fixture
def editor(plain, connect):
    plain.commit({"a.avsc": OLD})
    return connect(plain)


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


def hover(editor, name, word):
    return editor.at("hover", name, word)["contents"]["value"]


# Diagnostics


def test_a_break_is_marked_while_it_is_typed(editor, plain):
    assert editor.open("a.avsc") == []
    [found] = editor.edit("a.avsc", BROKEN)
    assert (found["code"], found["severity"], found["source"]) == (ADDED, 1, "avrolint")
    assert marked(as_text(BROKEN), found) == '"iban"'
    assert "has no default" in found["message"] and "help: " in found["message"]
    assert editor.edit("a.avsc", OLD) == []
    assert (plain.git("status", "--porcelain"), editor.told()) == ("", [])


def test_diagnostics_are_those_of_check_once_saved(repo, connect):
    name, other = "acua.event.cuenta-value.avsc", "b/x.avsc"
    repo.commit({name: event(field("a", "int"), field("b"), optional("gone", "int")), other: OLD})
    repo.commit(
        {name: event(field("a", "int"), field("b")), ".avrolint.json": {"transitive": "7d"}}
    )
    repo.git("checkout", "-qb", "work")
    repo.commit({other: BROKEN})
    changed = event(field("a", "boolean"), optional("gone"), field("c", "Missing"))
    editor = connect(repo)
    editor.open(name)
    editor.edit(name, changed)
    repo.write(name, changed)
    expected = sorted(
        (editor.uri(f["file"]), f["rule"], f["line"] - 1, f["column"] - 1, f["message"])
        for f in repo.json("check").findings
    )
    assert len({row[:2] for row in expected}) >= 5
    assert expected == sorted(
        (uri, d["code"], *d["range"]["start"].values(), d["message"].split("\n")[0])
        for uri, found in editor.diagnostics.items()
        for d in found
    )


def test_the_old_place_is_related_and_quoted(editor, plain):
    [found] = editor.open("a.avsc", record("A", field("id"), field("saldo", "string")))
    [related] = found["relatedInformation"]
    assert related["location"]["uri"] == editor.uri("a.avsc")
    assert marked(as_text(OLD), related["location"]) == '"int"'
    assert plain.git("rev-parse", "--short=7", "HEAD") + ":a.avsc:11" in related["message"]
    assert related["message"].endswith('"type": "int"')


def test_editing_a_shared_type_updates_its_users(editor, plain):
    plain.commit({"money.avsc": MONEY, "user.avsc": record("U", field("price", "Money"))})
    editor.open("money.avsc", MONEY | {"name": "Dinero"})
    assert "undefined-type" in codes(editor.shown("user.avsc"))
    editor.close("money.avsc")
    editor.settle()
    assert not any(editor.diagnostics.values())


def test_a_file_that_was_never_saved_supplies_types(editor):
    user = record("U", field("price", "Money"))
    assert codes(editor.open("new/user.avsc", user)) == ["undefined-type"]
    assert editor.open("new/money.avsc", MONEY) == []
    assert editor.shown("new/user.avsc") == []


def test_ignored_and_excluded_files_are_left_alone(editor, plain):
    plain.commit({".gitignore": "target/\n", ".avrolint.json": PLAIN_RULES | {"exclude": ["old"]}})
    for name in ("target/a.avsc", "old/a.avsc"):
        plain.write(name, "{")
        assert editor.open(name) == []


def test_an_accepted_break_is_not_marked(editor, plain):
    plain.write("a.avsc", BROKEN)
    assert codes(editor.open("a.avsc")) == [ADDED]
    assert plain.run("check", "--accept", "no consumers yet").status == 0
    assert editor.shown("a.avsc") == []


def test_it_follows_commits_and_branches_unasked(editor, plain):
    def await_codes(expected):
        while codes(editor.diagnostics[editor.uri("a.avsc")]) != expected:
            editor.receive()

    assert codes(editor.open("a.avsc", BROKEN)) == [ADDED]
    plain.git("branch", "earlier")
    plain.commit({"a.avsc": BROKEN})
    await_codes([])
    plain.git("checkout", "-q", "earlier")
    await_codes([ADDED])
    plain.git("branch", "-f", "main", "earlier")
    plain.commit({"a.avsc": BROKEN})
    assert codes(editor.shown("a.avsc")) == [ADDED]
    plain.git("branch", "-f", "main", "earlier")
    await_codes([])


def test_it_follows_a_commit_in_a_linked_work_tree(plain, connect, tmp_path):
    plain.commit({"a.avsc": OLD})
    plain.git("worktree", "add", "-q", "-b", "work", "../linked")
    linked = Repository(tmp_path / "linked")
    editor = connect(linked)
    linked.commit({"a.avsc": BROKEN})
    assert codes(editor.open("a.avsc")) == [ADDED]
    plain.git("merge", "-q", "work")
    assert editor.shown("a.avsc") == []


def test_it_follows_the_configuration(editor, plain):
    def with_level(level):
        return {"rules": PLAIN_RULES["rules"] | {ADDED: level}}

    editor.open("a.avsc", BROKEN)
    plain.write(".avrolint.json", with_level("warning"))
    assert [d["severity"] for d in editor.shown("a.avsc")] == [2]
    plain.write(".avrolint.json", '{"rules": ')
    [failure] = editor.shown("a.avsc")
    assert failure["message"].startswith("not checked: .avrolint.json:1:")
    editor.open(".avrolint.json", with_level("off"))
    assert editor.shown("a.avsc") == []
    assert len(editor.told()) == 1


def test_an_edit_in_another_program_counts_once_the_editor_tells(editor, plain):
    plain.commit({"b.avsc": record("B")})
    editor.open("a.avsc")
    plain.write("b.avsc", record("B", field("x")))
    editor.tell(
        "workspace/didChangeWatchedFiles", changes=[{"uri": editor.uri("b.avsc"), "type": 2}]
    )
    assert codes(editor.shown("b.avsc")) == [ADDED]
    (plain.path / "b.avsc").unlink()
    assert codes(editor.shown("b.avsc")) == ["schema-deleted"]


def test_it_asks_to_be_told_of_changed_files_only_if_it_may(editor, plain, connect):
    offer = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    willing = connect(plain, capabilities=offer)
    request = willing.receive()
    assert request["method"] == "client/registerCapability"
    willing.send({"jsonrpc": "2.0", "id": request["id"], "result": None})
    for each, count in ((willing, 3), (editor, 2)):
        each.settle()
        assert len(each.received) == count


def test_a_keystroke_starts_no_git(plain, connect, tmp_path):
    log, spy = tmp_path / "log", tmp_path / "bin/git"
    spy.parent.mkdir()
    spy.write_text(f'#!/bin/sh\necho "$*" >>{log}\nexec {shutil.which("git")} "$@"\n')
    spy.chmod(0o755)
    plain.commit({"a.avsc": record("A", *OLD["fields"], optional("iban", "int"))})
    plain.commit({"a.avsc": OLD, ".avrolint.json": PLAIN_RULES | {"transitive": "7d"}})
    editor = connect(plain, env={"PATH": f"{spy.parent}:{os.environ['PATH']}"})
    assert editor.open("a.avsc", record("A", *OLD["fields"], optional("i"))) == []
    calls = log.read_text()
    assert " log " in calls
    assert codes(editor.edit("a.avsc", record("A", *OLD["fields"], optional("iban")))) == [
        "type-changed"
    ]
    assert log.read_text() == calls


def test_each_repository_has_its_own_baseline(editor, tmp_path):
    other = Repository(tmp_path / "other")
    other.commit({"a.avsc": BROKEN, ".avrolint.json": PLAIN_RULES})
    assert editor.open("../other/a.avsc", BROKEN) == []
    assert codes(editor.open("a.avsc", BROKEN)) == [ADDED]


@pytest.mark.skipif(EMULATOR == "wine", reason="Wine hides links")
def test_a_folder_may_be_opened_through_a_link(editor, plain, tmp_path):
    (tmp_path / "año #1 100%").symlink_to(plain.path)
    assert codes(editor.open("../año #1 100%/a.avsc", BROKEN)) == [ADDED]


@pytest.mark.parametrize("reason", ["no git repository", "nothing is committed", "`release`"])
def test_without_a_baseline_it_lints_and_says_so_once(folder, connect, reason):
    folder.write("money.avsc", MONEY)
    folder.write(".avrolint.json", PLAIN_RULES | {"branches": ["release"]})
    if reason != "no git repository":
        repo = Repository(folder.path)
    if reason == "`release`":
        repo.commit()
    editor = connect(folder)
    assert editor.open("u.avsc", record("U", field("price", "Money"))) == []
    assert codes(editor.edit("u.avsc", record("U", field("n", "int", default="")))) == [
        "invalid-default"
    ]
    editor.edit("u.avsc", record("U", field("price", "Money")))
    editor.open("money.avsc", MONEY | {"name": "Dinero"})
    assert codes(editor.shown("u.avsc")) == ["undefined-type"]
    [told] = editor.told()
    assert reason in told


def test_a_lone_file_is_linted_without_a_search_of_its_folder(folder, connect):
    folder.write("money.avsc", MONEY)
    editor = connect(folder, rootUri=None)
    found = editor.open("gone/u.avsc", record("U", field("price", "Money")))
    assert "undefined-type" in codes(found)


# Readers

WRITER = record("W", field("id"), optional("nota"), optional("price", "Money"), optional("unread"))
READER = record("W", field("nota", ["null", "string"], default=None, doc="😀"))


def test_a_change_is_held_to_its_readers_and_a_reader_to_its_writer(editor, plain):
    reader = "readers/cobros/w.avsc"
    plain.commit({"w.avsc": WRITER, "money.avsc": MONEY, reader: READER})
    plain.commit({".avrolint.json": PLAIN_RULES | {"readers": ["readers/{consumer}/**"]}})
    without = WRITER | {"fields": [f for f in WRITER["fields"] if f["name"] != "nota"]}
    [found] = editor.open("w.avsc", without)
    assert (found["code"], found["severity"]) == ("reader-field-unwritten", 1)
    assert editor.uri(reader) in [r["location"]["uri"] for r in found["relatedInformation"]]
    editor.open(reader, record("W", field("id")))
    assert editor.shown("w.avsc") == []
    assert codes(editor.edit(reader, record("W", field("id", "long")))) == ["reader-cannot-read"]
    assert "cobros" in hover(editor, reader, '"id"')


def test_hover_tells_who_reads_a_field(editor, plain):
    prices = record("W", optional("price", MONEY), optional("nota"))
    files = {"readers/cobros/w.avsc": READER, "readers/pagos/w.avsc": prices}
    plain.commit({"w.avsc": WRITER, "money.avsc": MONEY, **files})
    editor.open("w.avsc")
    assert "read" not in hover(editor, "w.avsc", "nota").lower()
    plain.commit({".avrolint.json": PLAIN_RULES | {"readers": ["readers/{consumer}/**"]}})
    assert hover(editor, "w.avsc", "nota").endswith("Read by:\n- cobros\n- pagos")
    assert hover(editor, "w.avsc", "unread").endswith("No known consumer reads it.")
    editor.open("money.avsc")
    assert hover(editor, "money.avsc", "cents").endswith("Read by:\n- pagos")


def test_readers_in_a_checkout_beside_ours(editor, plain, tmp_path):
    text = (
        '{"doc": "😀", "type": "record", "name": "W", "fields": [{"name": "id", "type": "string"}]}'
    )
    Repository(tmp_path / "cobros").commit(
        {"w.avsc": text, ".avrolint.json": {"readers": ["*.avsc"]}}
    )
    plain.commit({"w.avsc": record("W", field("id", default=""))})
    plain.commit({".avrolint.json": PLAIN_RULES | {"with": ["../cobros"]}})
    [found] = editor.open("w.avsc", record("W"))
    places = {r["location"]["uri"]: r["location"] for r in found["relatedInformation"]}
    assert marked(text, places[editor.uri("../cobros/w.avsc")]) == '"id"'
    editor.edit("w.avsc", record("W", field("id", default="")))
    assert hover(editor, "w.avsc", '"id"').endswith("Read by:\n- cobros")


def test_an_open_reader_is_checked_outside_a_repository(folder, connect):
    folder.write(".avrolint.json", PLAIN_RULES | {"readers": ["readers/{consumer}/**"]})
    folder.write("w.avsc", record("W", field("id")))
    folder.write("readers/pagos/w.avsc", record("W", field("id", "int")))
    editor = connect(folder)
    found = editor.open("readers/cobros/w.avsc", record("W", field("id", "long")))
    assert codes(found) == ["reader-cannot-read"]


# Positions


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", ""])
@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_positions_count_utf16_units(editor, line_end, start):
    text = start + line_end.join(
        [
            '{"type": "record", "name": "A", "doc": "' + "ñ😀" * 200 + '", "fields": [',
            '{"name": "id", "type": "string"}, {"name": "saldo", "type": "int"},',
            '{"doc": "€😀\ud83d", "name": "iban", "type": "string"}]}',
        ]
    )
    [found] = editor.open("a.avsc", text)
    assert marked(text, found) == '"iban"'
    assert hover(editor, "a.avsc", "iban").startswith("iban: string")
    [action] = editor.actions("a.avsc", "iban", only=["quickfix"])
    optional_type = '"type": ["null", "string"], "default": null}]}'
    assert applied(text, action) == text.replace('"type": "string"}]}', optional_type)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_opening_a_file_with_a_byte_order_mark_is_no_edit(editor, plain, encoding):
    faulty = as_text(record("B", field("n", "int", default="😀")))
    plain.commit({"b.avsc": faulty.encode(encoding)})
    assert editor.open("b.avsc", faulty) == []
    edited = faulty.replace('"B"', '"B", "doc": "ñ"')
    assert [marked(edited, found) for found in editor.edit("b.avsc", edited)] == ['"😀"']


# Fixes


def test_quick_fixes_and_fix_all_do_what_fix_does(editor, plain):
    text = as_text(record("A", *BROKEN["fields"], field("bic"))) + "\n"
    plain.commit({"b.avsc": record("B")})
    editor.open("b.avsc", record("B", field("x")))
    found = editor.open("a.avsc", text)
    quick, everything = editor.actions("a.avsc", "bic")
    assert (quick["kind"], quick["diagnostics"]) == ("quickfix", found[1:])
    assert list(everything["edit"]["changes"]) == [editor.uri("a.avsc")]
    assert editor.actions("a.avsc", "bic", only=["source.fixAll"]) == [everything]
    assert editor.actions("a.avsc", "saldo", only=["quickfix"]) == []
    assert editor.edit("a.avsc", applied(text, quick)) == found[:1]
    assert plain.git("status", "--porcelain") == ""
    file = plain.write("a.avsc", text)
    plain.run("check", "--fix")
    assert applied(text, everything) == file.read_text()


def test_a_fix_that_would_break_a_consumer_is_not_offered(editor, plain):
    typo = {"type": "bytes", "logicalType": "decimal", "precision": 9, "scael": 2}
    schema = record("B", field("saldo", typo))
    plain.commit({"b.avsc": schema})
    assert codes(editor.open("b.avsc", schema | {"doc": "x"})) == ["ignored-attribute"]
    assert editor.actions("b.avsc", "scael") == []
    editor.open("new.avsc", schema | {"name": "New"})
    assert len(editor.actions("new.avsc", "scael")) == 2


def test_idl_is_marked_and_fixed_in_its_own_text(editor, plain):
    plain.commit({"n.avdl": IDL})
    text = IDL.replace("}", "  /* 😀 */ int saldo;\n}")
    [found] = editor.open("n.avdl", text)
    assert (found["code"], marked(text, found)) == (ADDED, "saldo")
    fixed = applied(text, editor.actions("n.avdl", "saldo")[0])
    assert "saldo = null;" in fixed and editor.edit("n.avdl", fixed) == []
    assert "added field `saldo`" in hover(editor, "n.avdl", "saldo")


def test_a_protocol_is_checked(editor, plain):
    plain.commit({"p.avpr": {"protocol": "P", "namespace": "p", "types": [OLD]}})
    found = editor.open("p.avpr", {"protocol": "P", "namespace": "p", "types": [BROKEN]})
    assert codes(found) == [ADDED]


# Definitions and hover


def test_definition_within_a_file_and_across_files(editor, plain):
    money = '{"doc": "😀", "type": "record",\r\n"aliases": [], "name": "Money", "fields": []}'
    user = record("U", field("price", ["null", "Money"]), field("next", ["null", "U"]))
    plain.commit({"tipos de año/money.avsc": money, "user.avsc": user})
    editor.open("user.avsc")
    place = editor.at("definition", "user.avsc", "Money")
    assert (place["uri"], marked(money, place)) == (
        editor.uri("tipos de año/money.avsc"),
        '"Money"',
    )
    place = editor.at("definition", "user.avsc", 'U"')
    assert (place["uri"], place["range"]["start"]["line"]) == (editor.uri("user.avsc"), 2)
    assert editor.at("definition", "user.avsc", "price") is None


def test_definition_in_idl_and_of_an_import(editor, plain):
    text = 'namespace n;\nschema U;\nimport idl "n.avdl";\nrecord U { array<A> all; }\n'
    plain.commit({"n.avdl": IDL, "u.avdl": text})
    editor.open("u.avdl")
    place = editor.at("definition", "u.avdl", "A>")
    assert (place["uri"], marked(IDL, place)) == (editor.uri("n.avdl"), "A")
    assert editor.at("definition", "u.avdl", "n.avdl")["uri"] == editor.uri("n.avdl")


def test_hover_tells_how_a_field_differs(editor, plain):
    baseline = f"main ({plain.git('rev-parse', '--short=7', 'HEAD')})"
    editor.open("a.avsc")
    assert hover(editor, "a.avsc", "saldo") == f"saldo: int\nUnchanged since {baseline}."
    assert editor.at("hover", "a.avsc", '"A"') is None
    home = optional("home", record("Home", field("street")))
    editor.edit("a.avsc", record("A", field("id"), field("saldo", "long"), home))
    assert hover(editor, "a.avsc", "long").split("\n") == [
        "saldo: long",
        f"Since {baseline}:",
        "- changed type of `saldo` from int to long",
    ]
    assert "Unchanged" in hover(editor, "a.avsc", '"id"')
    assert "added field `home`" in hover(editor, "a.avsc", "home")
    assert "New since" in hover(editor, "a.avsc", "street")


# Nothing ends the server


@pytest.mark.parametrize(
    ("name", "text"), [("a.avsc", as_text(BROKEN)), ("n.avdl", IDL)], ids=["json", "idl"]
)
def test_half_typed_text(editor, plain, name, text):
    plain.commit({"n.avdl": IDL})
    whole = editor.open(name, text)
    for end in range(1, len(text), 3):
        editor.type(name, text[:end] + "\0" * (end % 2))
        for method in ("hover", "definition"):
            editor.at(method, name, text[end - 1])
        editor.actions(name, text[end - 1])
    assert editor.edit(name, text) == whole


def test_a_text_past_a_limit_is_said_to_be_unchecked(editor):
    [found] = editor.open("a.avsc", "[" * 5000)
    assert found["message"].startswith("not checked: a.avsc")
    assert editor.edit("a.avsc", OLD) == []


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"Content-Length: 5\r\n\r\n{oops", -32700),
        (b"Content-Length: 0\r\n\r\n", -32700),
        (b"Content-Length: 2\r\n\r\n{and the length was wrong}", -32700),
        (b"Content-Length: -1\r\n\r\n{}", -32700),
        (b"Content-Length: 1" + b" " * 5000, -32700),
        (b"Content-Length: 2\r\n\r\n[]", -32600),
        (b"noise\xff\0\r\ncontent-length:2\r\nContent-Type: x\r\n\r\n{}", -32600),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_message_gets_an_error(editor, data, code):
    editor.write(data)
    assert codes(editor.open("a.avsc", BROKEN)) == [ADDED]
    assert [m["error"]["code"] for m in editor.received if "error" in m] == [code]


def test_an_oversized_message_is_passed_over(editor):
    editor.send(b"Content-Length: 2\r\n\r\n{}".ljust((64 << 20) + 1))
    assert codes(editor.open("a.avsc", BROKEN)) == [ADDED]
    assert [m["error"]["code"] for m in editor.received if "error" in m] == [-32600]


def test_odd_parameters_and_missing_files(editor, plain):
    for method in ("didOpen", "didChange", "didSave", "didClose"):
        for document in (None, 7, {"uri": 7}, {"uri": "untitled:1", "text": "{"}):
            editor.tell(f"textDocument/{method}", textDocument=document, contentChanges=[])
    assert editor.request("textDocument/hover")["error"]["code"] == -32602
    assert editor.request("textDocument/rename")["error"]["code"] == -32601
    editor.open("a.avsc", BROKEN)
    for position in (None, {"line": -1, "character": -1}, {"line": 10**12, "character": 10**12}):
        document = {"uri": editor.uri("a.avsc")}
        assert editor.ask("textDocument/hover", textDocument=document, position=position) is None
    (plain.path / "a.avsc").unlink()
    assert codes(editor.edit("a.avsc", BROKEN)) == [ADDED]
    shutil.rmtree(plain.path)
    assert editor.shown("a.avsc")[0]["message"].startswith("not checked: cannot read")


def test_life_cycle(folder):
    editor = Editor(folder)
    assert editor.request("shutdown")["error"]["code"] == -32002
    assert editor.start()["serverInfo"]["name"] == "avrolint"
    assert editor.request("initialize")["error"]["code"] == -32600
    assert editor.ask("shutdown") is None
    assert editor.request("textDocument/hover")["error"]["code"] == -32600
    editor.server.stdin.close()
    assert editor.server.wait(60) == 0
    assert folder.run("lsp", "--stdio").status == 1
    assert folder.run("lsp", "a.avsc").status == 2
