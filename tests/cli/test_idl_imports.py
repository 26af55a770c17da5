"""IDL across files and revisions."""

import pytest

from support import TOPIC, field, places, record

MAIN = 'namespace n;\nimport idl "common/types.avdl";\nrecord Main { Shared shared; }\n'
SHARED = "namespace n;\nrecord Shared { int a; }\n"
BROKEN = SHARED.replace("int a", "string a")
NO_CONVENTIONS = ("--select", "schema,evolution,runtime")


def lint(folder, files, *arguments):
    for name, text in files.items():
        folder.write(name, text)
    return folder.json("lint", next(iter(files)), *NO_CONVENTIONS, *arguments)


def check(repo, *arguments):
    return repo.json("check", "--against", "HEAD", *NO_CONVENTIONS, *arguments)


@pytest.mark.parametrize(
    ("place", "arguments"),
    [
        ("src/main/avro/deep", []),
        ("src/main/avro", []),
        ("included", ["-I", "included"]),
        ("configured", []),
    ],
)
def test_where_imports_are_looked_for(folder, place, arguments):
    folder.write(".avrolint.json", {"typePaths": ["configured"]})
    (folder.path / "configured").mkdir()
    files = {"src/main/avro/deep/main.avdl": MAIN, f"{place}/common/types.avdl": SHARED}
    assert lint(folder, files, *arguments).rules == []


def test_every_kind_of_file_can_be_imported(folder):
    imports = (
        'import schema "s.json"; import protocol "p%20q.avpr"; import idl "classpath:/i.avdl";'
    )
    files = {
        "main.avdl": imports + "record R { S s; P p; }",
        "s.json": record("S", field("i", "I")),
        "p q.avpr": {"protocol": "Q", "types": [record("P")]},
        "lib/i.avdl": "record I {}",
    }
    assert lint(folder, files, "-I", "lib").rules == []


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ('idl "gone.avdl"', "is not found"),
        ('idl "https://example.invalid/a.avdl"', "is an address"),
        ('idl "notes.txt"', "does not end in"),
        ('schema "../outside.json"', "is not found"),
        ('idl "link.avdl"', "is not found"),
        ('idl "s.avsc"', "`import idl` cannot read"),
    ],
)
def test_a_bad_import_is_one_finding(folder, statement, message):
    folder.write("notes.txt", "private")
    folder.write("../outside.json", "private")
    (folder.path / "link.avdl").symlink_to("notes.txt")
    files = {"main.avdl": f"import {statement};\nrecord R {{ S s; }}", "s.avsc": record("S")}
    result = lint(folder, files)
    assert result.rules == ["invalid-schema"]
    assert message in result.findings[0]["message"]
    assert "private" not in folder.run("lint", "main.avdl").out


@pytest.mark.parametrize(
    ("path", "help"),
    [("api/common/types.avdl", "name `api` with -I"), ("app/Common/types.avdl", "letter case")],
)
def test_a_missing_import_names_the_file_that_was_meant(folder, path, help):
    assert help in lint(folder, {"app/main.avdl": MAIN, path: SHARED}, ".").findings[0]["help"]


def test_a_type_that_is_not_imported_is_undefined(folder):
    files = {"a/main.avdl": "namespace n; record Main { Shared s; }", "b/types.avdl": SHARED}
    result = lint(folder, files, "b")
    assert result.rules == ["undefined-type"]
    assert result.findings[0]["help"] == 'add `import idl "../b/types.avdl";`'


def test_a_mistake_in_an_imported_file_is_reported_there(folder):
    files = {"main.avdl": 'import idl "a.avdl"; record R {}', "a.avdl": "record A { int a }"}
    assert places(lint(folder, files)) == [("a.avdl", "invalid-schema")]


def test_cycles_and_diamonds_end(folder):
    count = 40
    files = {
        f"{i}.avdl": f'import idl "{(i + 1) % count}.avdl"; import idl "./{(i + 2) % count}.avdl";'
        f"record R{i} {{ R{(i + 7) % count}? next = null; }}"
        for i in range(count)
    }
    assert lint(folder, files).rules == []
    assert lint(folder, files, ".").rules == []


def test_links_that_lead_back_end(folder):
    for name in "ab":
        (folder.path / name).symlink_to(".")
    text = 'import idl "a/main.avdl"; import idl "b/main.avdl";'
    assert lint(folder, {"main.avdl": text}).status == 1


def test_an_imported_file_may_use_its_importers_types(folder):
    files = {"main.avdl": 'enum E { A } import idl "part.avdl";', "part.avdl": "record P { E e; }"}
    assert lint(folder, files, ".").rules == []
    folder.write("other.avdl", 'import idl "part.avdl";')
    assert places(lint(folder, files, ".")) == [("other.avdl", "invalid-schema")]


def test_a_type_may_come_twice_only_if_it_is_the_same(folder):
    files = {
        "main.avdl": MAIN + "/** Again. */ record Shared { int a; }",
        "common/types.avdl": SHARED,
    }
    assert lint(folder, files).rules == []
    assert lint(folder, files | {"common/types.avdl": BROKEN}).rules == ["invalid-schema"]


@pytest.mark.parametrize(
    ("main", "rules"),
    [
        ('import idl "p.avdl"; record R { P p; }', []),
        ('record R { P p; } import idl "p.avdl";', []),
        ('schema R; import idl "p.avdl"; record R {}', ["import-order"]),
        ('record R { S s; } import idl "p.avdl"; record S {}', ["import-order"]),
    ],
)
def test_an_order_that_java_fails_on(folder, main, rules):
    assert lint(folder, {"main.avdl": main, "p.avdl": "protocol Q { record P {} }"}).rules == rules


def test_a_changed_import_is_reported_once_with_its_users(repo):
    repo.commit({"main.avdl": MAIN, "common/types.avdl": SHARED})
    repo.write("common/types.avdl", BROKEN)
    result = check(repo)
    assert places(result) == [("common/types.avdl", "type-changed")]
    assert "2 schemas" in repo.run("check", "--against", "HEAD", *NO_CONVENTIONS).out


def test_each_side_takes_its_imports_from_its_own_revision(repo):
    repo.commit({"main.avdl": MAIN, "common/types.avdl": SHARED})
    repo.write("common/types.avdl", BROKEN)
    assert "type-changed" in repo.json("diff", "HEAD:main.avdl", "main.avdl").rules


def test_a_file_of_only_imports_stands_for_their_types(repo):
    repo.commit({"all.avdl": 'import idl "types.avdl";', "types.avdl": SHARED})
    repo.write("types.avdl", BROKEN)
    assert repo.json("diff", "HEAD:all.avdl", "all.avdl").rules == ["type-changed"]
    assert check(repo).rules == ["type-changed"]


def test_pointing_an_import_at_another_file_is_compared(repo):
    repo.commit({"main.avdl": MAIN, "common/types.avdl": SHARED, "other/types.avdl": BROKEN})
    repo.write("main.avdl", MAIN.replace("common/", "other/"))
    assert check(repo).rules == ["type-changed"]


def test_an_import_with_another_extension_is_watched(repo):
    main = 'import schema "s.json"; record R { S s; }'
    repo.commit({"main.avdl": main, "s.json": record("S", field("a", "int"))})
    repo.write("s.json", record("S"))
    assert check(repo).rules == ["field-removed-without-default"]


def test_deleting_an_import_fails_its_importer(repo):
    repo.commit({"main.avdl": 'import idl "a.avdl"; record R {}', "a.avdl": "record A {}"})
    (repo.path / "a.avdl").unlink()
    assert check(repo).rules == ["invalid-schema", "schema-deleted"]


def test_history_follows_imports(repo):
    repo.commit({"main.avdl": MAIN, "common/types.avdl": SHARED})
    repo.commit({"common/types.avdl": SHARED.replace("int a;", "int a = 0;")})
    repo.write("common/types.avdl", SHARED.replace("int a;", ""))
    assert check(repo).rules == []
    assert check(repo, "--transitive").rules == ["field-removed-without-default"]


@pytest.mark.parametrize(("kind", "rules"), [("int", []), ("string", ["type-changed"])])
@pytest.mark.parametrize("target", ["b.avdl", "new.avdl"])
def test_a_type_that_moves_to_another_file_is_compared(repo, target, kind, rules):
    repo.commit({"a.avdl": "record A {} record Moved { int x; }", "b.avdl": "record B {}"})
    repo.write("a.avdl", "record A {}")
    repo.write(target, f"record {target[0].upper()} {{}} record Moved {{ {kind} x; }}")
    assert check(repo).rules == rules


@pytest.mark.parametrize(("kind", "rules"), [("int", []), ("string", ["type-changed"])])
def test_several_json_files_become_one_protocol(repo, kind, rules):
    repo.commit({"a.avsc": record("A"), "b.avsc": record("B", field("x", "int"))})
    repo.git("rm", "a.avsc", "b.avsc")
    repo.write("all.avdl", f"protocol P {{ record A {{}} record B {{ {kind} x; }} }}")
    assert check(repo).rules == rules


def test_a_conversion_keeps_old_faults_as_warnings(repo):
    repo.commit({f"{TOPIC}-value.avsc": record("R", field("s", record("S")))})
    repo.git("rm", f"{TOPIC}-value.avsc")
    repo.write(f"{TOPIC}-value.avdl", "record S {} record R { S s; }")
    result = repo.json("check", "--against", "HEAD")
    assert result.status == 0
    assert "envelope-field-missing" in result.rules


def test_a_generated_copy_repeats_no_finding(repo):
    def write(*fields):
        declared = "".join(f"int {name};" for name in fields)
        repo.write("a.avdl", f"record R {{ {declared} }}")
        repo.write("generated/R.avsc", record("R", *(field(name, "int") for name in fields)))

    write("a")
    repo.commit()
    write("a", "b")
    assert places(check(repo)) == [("a.avdl", "field-added-without-default")]
    repo.git("checkout", "a.avdl")
    assert places(check(repo)) == [("generated/R.avsc", "field-added-without-default")]
