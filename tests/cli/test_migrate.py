"""`avrolint migrate` from the outside: its output, its files, and plans followed through git."""

import json
import shlex

import pytest

from migrations import commit_step, commit_steps, compare, plan, step_files, step_schemas
from support import PLAIN_RULES, TOPIC, enum, event, field, optional, record

FILE = f"{TOPIC}-value.avsc"
INT, LONG = event(field("saldo", "int")), event(field("saldo", "long"))
ALTA, BAJA = record("Alta", field("nif"), field("nombre")), record("Baja", field("nif"))


def text(folder, old, new, *options):
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    return folder.run("migrate", "old.avsc", "new.avsc", *options)


def command_in(result, start):
    """The arguments of the one command that the output offers, which starts so."""
    (line,) = (line for line in result.out.splitlines() if f"avrolint {start}" in line)
    return shlex.split(line[line.index(f"avrolint {start}") :])[1:]


def test_a_plan_says_what_to_do_and_what_to_wait_for(folder):
    result = text(folder, INT, LONG)
    lines = result.out.splitlines()
    assert (result.status, result.err) == (0, "")
    assert lines[0] == (
        "`payload.saldo` from int to long takes 2 releases, under a new name. "
        "A FULL registry accepts each."
    )
    assert lines[2] == "1. Add `payload.saldo_v2` (long, placeholder default 0) beside `saldo`."
    assert lines[5:11] == [
        "   Release it, and then, in this order:",
        "   a. Producers deploy this version. They fill `payload.saldo_v2`, "
        "and still fill `payload.saldo`.",
        "   b. Wait until every producer has done so.",
        "   c. Wait until the topic holds no event of an earlier version.",
        "   d. Consumers deploy this version. They start to read `payload.saldo_v2`, "
        "and stop reading `payload.saldo`.",
        "   e. Wait until every consumer has done so.",
    ]
    assert result.out.index("Stop here") < result.out.index("\n3. (Optional) ")
    assert "warning[default-removed]" in result.out.split("\n4. ")[1]
    assert result.out.index("Shorter, if you can record a break") > result.out.index("\n4. ")
    assert sorted(path.name for path in folder.path.iterdir()) == ["new.avsc", "old.avsc"]


def test_json_has_each_step_and_the_shortcut(folder):
    report = plan(folder, INT, LONG).report
    assert (report["version"], report["shortcut"]) == (1, {"first": "consumers"})
    assert [step["files"] for step in report["steps"]] == [
        [{"file": f"steps/{number}/new.avsc", "replaces": "new.avsc"}] for number in range(1, 5)
    ]
    assert all(step["changes"] and step["actions"] for step in report["steps"])
    assert [step["waitFor"] is None for step in report["steps"]] == [False, False, False, True]
    assert [step["optional"] for step in report["steps"]] == [False, False, True, True]
    assert report["steps"][0]["rollout"] == [
        {"do": "produce", "fill": ["payload.saldo", "payload.saldo_v2"]},
        {"do": "wait", "for": "producers"},
        {"do": "wait", "for": "retention"},
        {"do": "consume", "read": ["payload.saldo_v2"]},
        {"do": "wait", "for": "consumers"},
    ]
    assert [action["do"] for action in report["shortcutRollout"]] == ["consume", "wait", "produce"]


@pytest.mark.parametrize(
    ("old", "new", "shortcut"),
    [
        (event(), event(field("iban")), {"first": "producers"}),
        (event(field("iban")), event(), {"first": "consumers"}),
        (INT, event(field("saldo")), None),
        (event(), event(optional("iban")), None),
        (event(field("fax")), event(optional("iban")), None),
    ],
)
def test_the_shortcut_is_offered_when_one_direction_breaks(folder, old, new, shortcut):
    assert plan(folder, old, new).report["shortcut"] == shortcut


def test_a_new_event_type_starts_with_the_ordered_release(folder):
    old, new = (record("E", field("payload", branches)) for branches in ([ALTA], [ALTA, BAJA]))
    out = text(folder, old, new, "--topic", TOPIC).out
    assert out.index("with the consumers first") < out.index("\n1. ")
    assert "--accept 'consumers first'" in out
    assert f"/config/{TOPIC}-value" in out


@pytest.mark.parametrize("new", [INT, event(field("saldo", "int"), optional("iban"))])
def test_a_compatible_change_is_one_step(folder, new):
    assert step_schemas(folder, plan(folder, INT, new)) == [new]


@pytest.mark.parametrize(("mode", "count"), [("backward", 1), ("forward", 4), ("none", 1)])
def test_the_mode_decides_what_needs_steps(folder, mode, count):
    assert len(plan(folder, INT, LONG, "--mode", mode).report["steps"]) == count


def test_many_changes_share_steps_and_sentences(folder):
    def change(count):
        sides = ([field(f"f{i}", kind) for i in range(count)] for kind in ("int", "string"))
        return text(folder, *(event(*fields) for fields in sides)).out

    assert change(200).count("\n") == change(1).count("\n")
    assert len(change(200)) < 2 * len(change(1))


def test_steps_keep_the_authors_layout_and_comments(folder):
    old = """// Las cuentas
{
\t"name": "Cuenta", "type": "record",
\t"fields": [
\t\t{"type": "int", "name": "id"}, // único
\t\t/* Ya no se usa */
\t\t{"type": "long", "name": "fax"}, // desde 1990
\t\t{"type": "int", "name": "fin"}
\t]
}
""".replace("\n", "\r\n")
    start, end = old.index("\t\t/* Ya"), old.index('\t\t{"type": "int", "name": "fin"')
    encode = lambda text: text.encode("utf-16")  # noqa: E731
    new = encode(old[:start] + old[end:])
    first, last = step_files(folder, plan(folder, encode(old), new))
    assert first.read_bytes() == encode(old.replace('"long",', '"long", "default": 0,'))
    assert last.read_bytes() == new


def test_a_unit_that_only_debezium_knows_gets_a_second_field(folder):
    old, new = (
        event(field("alta", {"type": "long", "connect.name": f"io.debezium.time.{name}"}))
        for name in ("Timestamp", "MicroTimestamp")
    )
    assert len(step_schemas(folder, plan(folder, old, new))) == 4
    assert "from long as io.debezium.time.Timestamp to" in text(folder, old, new).out


def test_a_key_has_neither_a_plan_nor_a_shortcut(folder):
    folder.write("old.avsc", record("K", field("a", "int")))
    folder.write("cuenta-key.avsc", record("K", field("a", "long")))
    result = folder.json("migrate", "old.avsc", "cuenta-key.avsc")
    assert (result.status, result.report["shortcut"]) == (1, None)
    assert [each["rule"] for each in result.report["blockers"]] == ["key-schema-changed"]


def test_a_record_can_be_wrapped_in_a_new_root(folder):
    old = record("Cuenta", field("iban"))
    steps = step_schemas(folder, plan(folder, old, record("Sobre", field("payload", old))))
    assert len(steps) == 5
    for before, after in zip([old, *steps], steps, strict=False):
        assert compare(folder, before, after).status == 0


def test_without_a_plan_it_says_how_to_move_to_a_new_topic(folder):
    result = text(folder, '"string"', INT, "-o", "steps")
    assert result.status == 1
    assert "changes from string to record Cuenta" in result.out
    assert "Move to a new topic" in result.out
    assert not (folder.path / "steps").exists()
    assert plan(folder, '"string"', INT).report["steps"] == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (INT, '{"type": "record" "name"', "new.avsc:1:"),
        ("[1, 2", INT, "old.avsc:1:"),
        (INT, event(field("saldo", "Dinero")), "Dinero"),
        (event(field("saldo", "Dinero")), INT, "Dinero"),
        (INT, event(field("saldo", "long", default="x")), "default"),
    ],
)
def test_bad_input_is_told_with_its_place(folder, old, new, complaint):
    result = text(folder, old, new)
    assert (result.status, result.out) == (2, "")
    assert complaint in result.err


@pytest.mark.parametrize(
    "arguments",
    [(), ("a", "b", "c"), ("old.avsc", "new.avsc", "--format", "sarif"), ("old.avsc", "none.avsc")],
)
def test_a_wrong_command_line_is_refused(folder, arguments):
    text(folder, INT, LONG)
    result = folder.run("migrate", *arguments)
    assert (result.status, result.out) == (2, "")


def test_no_file_is_overwritten(folder):
    mine = folder.write("steps/3/new.avsc", "mine")
    result = text(folder, INT, LONG, "-o", "steps")
    assert result.status == 2 and "steps/3/new.avsc" in result.err
    assert mine.read_text() == "mine"
    assert not (folder.path / "steps/1").exists()


def test_the_same_plan_may_be_written_twice(folder):
    assert [plan(folder, INT, LONG).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("left_over", ["steps/1/otra.avsc", "steps/5/new.avsc"])
def test_a_folder_that_holds_another_plan_is_refused(folder, left_over):
    other = folder.write(left_over, "another plan's")
    result = text(folder, INT, LONG, "-o", "steps")
    assert result.status == 2 and left_over in result.err
    assert list((folder.path / "steps").rglob("*.avsc")) == [other]


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ({"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}, "0.00"),
        ({"type": "int", "logicalType": "date"}, "1970-01-01"),
        ({"type": "long", "logicalType": "timestamp-millis"}, "1970-01-01T00:00:00Z"),
        ({"type": "fixed", "name": "Md5", "size": 16}, "16 zero bytes"),
        (record("P", field("d", {"type": "int", "logicalType": "date"})), '{"d": 1970-01-01}'),
    ],
)
def test_a_placeholder_is_shown_as_a_consumer_sees_it(folder, kind, shown):
    out = text(folder, event(field("saldo")), event(field("saldo", kind))).out
    assert f"placeholder default {shown})" in out
    assert "other changes" not in out


def test_other_changes_are_mentioned_if_there_are_any(folder):
    assert "other changes" in text(folder, INT, {**LONG, "doc": "Una cuenta"}).out


def test_a_new_symbol_is_told_with_its_risk_and_the_lasting_way(folder):
    def plan_for(*symbols, **default):
        sides = (enum("T", "ADDED"), enum("T", "ADDED", *symbols, **default))
        return text(folder, *(record("E", field("t", side)) for side in sides)).out

    out = plan_for("DELETED")
    assert "would read `DELETED` as `ADDED`" in out
    assert "drops that default again" in out and "`UNKNOWN` as its default" in out
    out = plan_for("DELETED", "UNKNOWN", default="UNKNOWN")
    assert "may now send `DELETED`." in out
    assert "drops" not in out and "lasting" not in out


@pytest.mark.parametrize(
    ("old", "new", "reasons"),
    [
        (ALTA, [ALTA, BAJA], ["consumers first"]),
        ([ALTA, BAJA], [ALTA], ["producers first"]),
        (
            [ALTA, BAJA],
            [ALTA, record("Pausa", field("nif"))],
            ["consumers first", "producers first"],
        ),
    ],
)
def test_a_top_level_union_changes_through_real_commits(repo, old, new, reasons):
    repo.commit({FILE: old, ".avrolint.json": PLAIN_RULES})
    wanted = repo.write(FILE, new).read_bytes()
    assert "FULL registry accepts" not in repo.run("migrate", FILE).out
    steps = commit_steps(repo, FILE)
    assert [shlex.split(step["accept"])[3] for step in steps] == reasons
    assert (repo.path / FILE).read_bytes() == wanted


def test_a_subject_ends_only_in_the_step_that_removes_its_record(repo):
    repo.commit({"eventos.avsc": [ALTA, BAJA], ".avrolint.json": PLAIN_RULES})
    repo.write("eventos.avsc", [ALTA, record("Pausa", field("nif"))])
    steps = commit_steps(repo, "eventos.avsc")
    foretold = [{each["rule"] for each in step["findings"]} for step in steps]
    assert ["schema-deleted" in rules for rules in foretold] == [False, True]


def test_a_wait_for_retention_says_how_to_have_it_checked(folder):
    line = '"transitive": "7d"'
    assert line in text(folder, event(), event(field("iban"))).out
    assert line not in text(folder, event(field("iban")), event()).out
    assert line not in text(folder, event(), event(field("iban")), "--transitive=30d").out


def test_a_schemas_text_cannot_command_the_terminal(folder):
    result = text(folder, INT, event(field("saldo", default="\u202e\x9b")))
    assert result.status == 0
    assert "\u202e" not in result.out and "\x9b" not in result.out


def test_a_failing_diff_ends_with_the_command(folder):
    folder.write("my old.avsc", INT)
    folder.write("new.avsc", LONG)
    failed = folder.run("diff", "my old.avsc", "new.avsc", "--mode", "forward")
    assert "avrolint migrate" in failed.out.splitlines()[-1]
    assert "A FORWARD registry" in folder.run(*command_in(failed, "migrate")).out
    assert "migrate" not in folder.run("diff", "new.avsc", "new.avsc", "--topic", "other").out


def test_a_string_event_type_becomes_an_enum_through_real_commits(repo):
    old = event()
    old["fields"][2] = field("eventType")
    repo.commit({FILE: old})
    wanted = repo.write(FILE, event()).read_bytes()
    steps = commit_steps(repo, *command_in(repo.run("check"), "migrate")[1:])
    assert [bool(step["accept"]) for step in steps] == [False, True, False, False]
    assert not any(step["mayStopIf"] for step in steps)
    assert (repo.path / FILE).read_bytes() == wanted


def test_the_command_from_a_hook_works_when_nothing_is_staged_any_more(repo):
    repo.commit({FILE: INT})
    repo.write(FILE, LONG)
    repo.git("add", FILE)
    command = command_in(repo.run("check", "--staged"), "migrate")
    repo.git("reset", "-q")
    assert repo.run(*command).status == 0


def test_planning_again_gives_the_steps_that_are_left(repo):
    repo.commit({FILE: INT})
    for left in (4, 3, 2, 1):
        repo.write(FILE, LONG)
        steps = repo.json("migrate", FILE, "-o", f"../{left}").report["steps"]
        assert len(steps) == left
        commit_step(repo, steps[0])


def test_a_shared_type_is_migrated_in_its_own_file(repo):
    def address(*fields):
        return record("comun.Direccion", *fields)

    repo.commit(
        {
            FILE: event(field("casa", "comun.Direccion")),
            "comun/Direccion.avsc": address(field("cp", "int"), field("calle")),
        }
    )
    repo.write("comun/Direccion.avsc", address(field("cp"), field("calle")))
    assert "`Direccion.cp` from int to string" in repo.run("migrate", FILE).out
    steps = commit_steps(repo, FILE)
    assert [[file["replaces"] for file in step["files"]] for step in steps] == [
        ["comun/Direccion.avsc"]
    ] * 4


def test_a_renamed_shared_type_takes_all_its_users_along(repo):
    def files(name):
        return {
            FILE: event(field("casa", f"comun.{name}")),
            "acua.event.obra-value.avsc": event(
                field("lugar", f"comun.{name}"), namespace="acua.event.obra"
            ),
            "comun/tipo.avsc": record(f"comun.{name}", field("calle")),
        }

    repo.commit(files("Direccion"))
    for name, content in files("Domicilio").items():
        repo.write(name, content)
    assert len(commit_steps(repo, "comun/tipo.avsc")) == 3


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_kept_field_still_finds_its_shared_type(repo, is_deleted):
    fax = enum("comun.Fax", "SI", "NO")
    repo.commit({FILE: event(field("fax", "comun.Fax")), "comun/Fax.avsc": fax})
    repo.write(FILE, event())
    if is_deleted:
        (repo.path / "comun/Fax.avsc").unlink()
    (file,) = repo.json("migrate", FILE, "-o", "../steps").report["steps"][0]["files"]
    kept = field("fax", fax if is_deleted else "comun.Fax", default="SI")
    assert json.loads((repo.path / file["file"]).read_text()) == event(kept)


def test_where_every_version_counts_the_plan_ends_early(repo):
    repo.commit({FILE: INT, ".avrolint.json": {"transitive": True}})
    repo.write(FILE, LONG)
    result = repo.run("migrate", FILE)
    assert "against an earlier version" in result.out
    assert "field-removed-without-default" in result.out
    assert len(commit_steps(repo, FILE)) == 1


def test_where_every_version_counts_a_rename_keeps_both_fields(repo):
    repo.commit({FILE: event(field("titular"))})
    repo.write(FILE, event(field("cliente")))
    commit_steps(repo, FILE, "--transitive")
    both = event(field("titular", default=""), field("cliente", default=""))
    assert json.loads((repo.path / FILE).read_text()) == both


def test_a_window_of_days_holds_steps_back_but_ends_no_plan(repo):
    repo.commit({FILE: INT, ".avrolint.json": {"transitive": "30d"}})
    repo.write(FILE, LONG)
    assert len(repo.json("migrate", FILE).report["steps"]) == 4
    assert "30 days" in repo.run("migrate", FILE).out


@pytest.mark.parametrize(("name", "complaint"), [(FILE, "does not differ"), ("b.avsc", "is new")])
def test_a_file_without_a_change_has_nothing_to_plan(repo, name, complaint):
    repo.commit({FILE: INT})
    repo.write("b.avsc", record("B"))
    result = repo.run("migrate", name)
    assert result.status == 2 and complaint in result.err


def test_the_offered_commands_work_for_a_file_named_like_an_option(repo):
    name = "-cuenta.avsc"
    repo.commit({name: INT})
    repo.write(name, LONG)
    failed = repo.run("check", "--", name)
    planned = repo.run(*command_in(failed, "migrate"))
    assert planned.status == 0, planned
    for offer in failed, planned:
        assert repo.run(*command_in(offer, "check --accept")).status == 0
        (repo.path / ".avrolint-accepted.json").unlink()


def test_a_repeated_against_gets_a_notice(repo):
    repo.commit({FILE: INT})
    repo.write(FILE, LONG)
    result = repo.run("migrate", FILE, "--against", "nowhere", "--against", "HEAD")
    assert result.status == 0 and "only the last, HEAD, was used" in result.err


def test_the_clients_are_passed_on_and_judge_each_step(repo):
    repo.commit({FILE: INT})
    repo.write(FILE, event(field("saldo", "long"), optional("nada", record("Nada"))))
    planned = repo.run(*command_in(repo.run("check", "--clients", "spark"), "migrate"))
    assert "`check` will say warning[client-rejects-schema]" in planned.out
    assert "--clients" in command_in(planned, "check --accept")
    assert "client-rejects-schema" not in repo.run("migrate", FILE).out


def test_a_rollout_names_the_fields_of_a_record_that_is_renamed(folder):
    old, new = record("Alta", field("nif"), field("nombre")), record("Cliente", field("nif"))
    first = plan(folder, old, new, "--mode", "backward").report["steps"][0]
    assert "Consumers deploy this version, and stop reading `nombre`." in first["actions"]
