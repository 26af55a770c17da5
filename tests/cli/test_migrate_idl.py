"""`migrate` on IDL and protocols: each step is in the author's own language."""

import pytest

from migrations import commit_steps
from support import field, record

HEADS = {"schema": "namespace acua;\nschema Cuenta;\n\n", "set": "namespace acua;\n\n"}


def steps_between(folder, old, new, extension="avdl"):
    names = [f"old.{extension}", f"new.{extension}"]
    folder.write(names[0], old)
    wanted = folder.write(names[1], new).read_text()
    result = folder.json("migrate", *names, "-o", "steps")
    assert result.status == 0 and not result.report["blockers"], result
    files = [step["files"][0]["file"] for step in result.report["steps"]]
    for before, after in zip([names[0], *files], files, strict=False):
        compared = folder.json("diff", before, after, "--select", "schema,evolution,runtime")
        assert all(each["severity"] != "error" for each in compared.findings), compared
    texts = [(folder.path / file).read_text() for file in files]
    assert texts[-1] == wanted
    return texts[:-1]


@pytest.mark.parametrize("head", HEADS.values(), ids=HEADS)
@pytest.mark.parametrize(
    ("old", "steps", "new"),
    [
        ("", ['string iban = "";'], "string iban;"),
        ("int fax;", ["int fax = 0;"], ""),
        (
            "string titular;",
            ['string @aliases(["cliente"]) titular;', 'string @aliases(["titular"]) cliente;'],
            "string cliente;",
        ),
        (
            "int saldo;",
            [
                "int saldo = 0;\n  long saldo_v2 = 0;",
                "long saldo_v2 = 0;",
                "long saldo_v2 = 0;\n  long saldo = 0;",
            ],
            "long saldo;",
        ),
    ],
)
def test_a_step_edits_the_authors_idl(folder, head, old, steps, new):
    def text(line):
        middle = f"  {line}\n" if line else ""
        body = f"  long id; // único\n{middle}  date alta;\n"
        return f"{head}// Una cuenta\nrecord Cuenta {{\n{body}}}\n"

    assert steps_between(folder, text(old), text(new)) == [text(step) for step in steps]


@pytest.mark.parametrize("head", HEADS.values(), ids=HEADS)
@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("enum T { A } record Cuenta { T t; }", "enum T { A, B } record Cuenta { T t; }", 1),
        ("record Cuenta { A a; } record A {int x;}", "record Cuenta { B a; } record B {int x;}", 2),
        ("record Cuenta { F f; } fixed F(1);", "record Cuenta { F f; } fixed F(2);", 3),
        ("record Cuenta { string t; }", "record Cuenta { T t; } enum T { A }", 3),
        ("record Cuenta { int a; }", "record Cuenta { int? a = null; }", 3),
    ],
)
def test_named_types_are_migrated(folder, head, old, new, count):
    assert len(steps_between(folder, head + old, head + new)) == count


@pytest.mark.parametrize("head", HEADS.values(), ids=HEADS)
def test_the_event_itself_is_renamed(folder, head):
    old = head + "record Cuenta { int a; }\n"
    first, second = steps_between(folder, old, old.replace("Cuenta", "Contrato"))
    assert '@aliases(["Contrato"])' in first and "record Cuenta" in first
    assert '@aliases(["Cuenta"])' in second and "record Contrato" in second


def test_a_kept_field_brings_its_type_back(folder):
    old = HEADS["schema"] + "enum Fax { SI, NO }\n\nrecord Cuenta {\n  Fax fax;\n}\n"
    (step,) = steps_between(folder, old, HEADS["schema"] + "record Cuenta {\n}\n")
    assert "enum Fax" in step and 'Fax fax = "SI";' in step


def test_a_protocol_keeps_its_messages_in_step(folder):
    def protocol(name):
        return {
            "protocol": "P",
            "namespace": "acua",
            "types": [record(name, field("a")), record("Cuenta", field("b", name))],
            "messages": {"ver": {"request": [field("que", name)], "response": name}},
        }

    first, _ = steps_between(folder, protocol("Barco"), protocol("Nave"), "avpr")
    assert first.count('"Barco"') == 4


def test_an_imported_type_is_migrated_in_its_own_file(repo):
    main = 'namespace acua;\nschema Cuenta;\nimport idl "tipos.avdl";\nrecord Cuenta { D casa; }\n'
    repo.commit({"cuenta.avdl": main, "tipos.avdl": "namespace acua;\nrecord D { int cp; }\n"})
    repo.write("tipos.avdl", "namespace acua;\nrecord D { string cp; }\n")
    steps = commit_steps(repo, "cuenta.avdl")
    assert [[file["replaces"] for file in step["files"]] for step in steps] == [["tipos.avdl"]] * 4


def test_a_type_that_moves_to_an_imported_file_is_still_planned_for(repo):
    repo.commit({"cuenta.avdl": "record D { int cp; }\nrecord Cuenta { D casa; }\n"})
    repo.write("cuenta.avdl", 'import idl "tipos.avdl";\nrecord Cuenta { D casa; }\n')
    repo.write("tipos.avdl", "record D { int cp; int piso; }\n")
    assert len(commit_steps(repo, "cuenta.avdl")) == 2


def test_the_old_version_may_be_json(folder):
    folder.write("old.avsc", record("acua.Cuenta", field("fax", record("Fax", field("n", "int")))))
    folder.write("new.avdl", HEADS["schema"] + "record Cuenta {\n}\n")
    assert folder.run("migrate", "old.avsc", "new.avdl", "-o", "steps").status == 0
    assert 'Fax fax = {"n": 0};' in (folder.path / "steps/1/new.avdl").read_text()


@pytest.mark.parametrize("root", ["union { Alta, Pausa }", "Pausa"])
def test_a_top_level_union_keeps_a_record_and_all_comments(folder, root):
    alta = "// alta\nrecord Alta { int a, /* cents */ b%s; }\n"
    folder.write("old.avdl", "schema union { Alta, Baja };\n" + alta % "" + "record Baja {}\n")
    folder.write("new.avdl", f"schema {root};\n" + alta % ", c" + "record Pausa { int d; }\n")
    result = folder.json("migrate", "old.avdl", "new.avdl", "-o", "steps")
    assert len(result.report["steps"]) == 2
    first = (folder.path / "steps/1/new.avdl").read_text()
    assert "// alta\nrecord Alta { int a; /* cents */ int b; int c = 0; }" in first
    assert "Baja" in first.splitlines()[0] and "record Baja" in first
