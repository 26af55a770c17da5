"""`init`: the configuration that fits a repository."""

import json
import re

import pytest

from support import TOPIC, Repository, enum, event, field, record

FILE = f"{TOPIC}-value.avsc"
USER = record("User", field("name"), namespace="com.acme")
BASE = {"branches": ["main"], "transitive": "7d"}
OFF = {"envelope": "off", "topic": "off"}


def read_config(folder):
    return json.loads(re.sub(r"(?m)^ *//.*", "", (folder.path / ".avrolint.json").read_text()))


def init(folder):
    """The configuration that is written, which must leave nothing to report."""
    result = folder.run("init")
    assert result.status == 0, result
    after = folder.run("lint", ".", "--strict")
    assert after.status == 0 or not list(folder.path.rglob("*.avsc")), after
    return read_config(folder)


def test_conventions_that_no_schema_follows_are_off(repo):
    repo.commit({"User.avsc": USER})
    assert init(repo) == {**BASE, "rules": OFF}


def test_conventions_that_are_followed_stay_on(repo):
    repo.commit({FILE: event()})
    assert init(repo) == {**BASE, "rules": {}}


@pytest.mark.parametrize(
    "files, off",
    [
        ({"a.b.c-value.avsc": event()}, "topic"),
        ({"a.b.c-value.avsc": {**USER, "namespace": "a.b.c"}}, "envelope"),
    ],
)
def test_each_convention_is_judged_alone(repo, files, off):
    repo.commit(files)
    assert init(repo)["rules"] == {off: "off"}


def test_empty_repository_keeps_the_defaults(repo):
    assert init(repo)["rules"] == {}


def test_event_that_nearly_follows_is_still_held_to_the_envelope(repo):
    nearly = event()
    del nearly["fields"][1]
    repo.commit({FILE: nearly})
    result = repo.run("init")
    assert (result.status, "1 error" in result.out) == (0, True)
    assert repo.json("lint", ".").rules == ["envelope-field-missing"]


def test_folders_of_other_schemas_are_exempt(repo):
    repo.commit({f"events/{FILE}": event(), "batch/avro/User.avsc": USER})
    assert init(repo)["overrides"] == [{"files": ["batch/avro"], "rules": OFF}]


def test_hyphens_are_noticed(repo):
    repo.commit({"acua.event.mi-cuenta-value.avsc": event(namespace="acua.event.mi_cuenta")})
    assert init(repo)["topics"] == {"hyphenAsUnderscore": True}


def test_shared_types_are_found_for_a_single_file(repo):
    repo.commit(
        {
            f"avro/{FILE}": event(field("a", "c.Money"), field("b", "c.Kind")),
            "avro/Kind.avsc": enum("c.Kind", "A"),
            "lib/[x]*/model/Money.avsc": record("c.Money"),
            "avro/common/NotUsedYet.avsc": record("c.NotUsedYet"),
        }
    )
    assert init(repo)["shared"] == ["avro/Kind.avsc", "avro/common", "lib/[x]\\*/model"]
    assert repo.run("lint", f"avro/{FILE}", "--strict").status == 0


def test_types_that_others_use_need_no_listing_for_any_command(repo):
    for n in range(20):
        repo.write(f"avro/{n}/Part.avsc", record(f"Part{n}"))
        repo.write(f"avro/{n}/Whole.avsc", record(f"Whole{n}", field("part", f"Part{n}")))
    assert init(repo) == {**BASE, "rules": OFF}
    assert repo.run("lint", "avro/3/Whole.avsc", "--strict").status == 0
    assert repo.run("bundle", "avro/3/Whole.avsc").report["fields"][0]["type"] == record("Part3")
    assert repo.run("docs", "-o", "../site", ".").out.startswith("20 ")
    repo.commit()
    old = repo.write("../old.avsc", (repo.path / "avro/3/Whole.avsc").read_text())
    assert repo.json("diff", old, "avro/3/Whole.avsc").rules == []
    repo.write("avro/3/Whole.avsc", record("Whole3"))
    assert repo.json("check").rules == ["field-removed-without-default"]


def test_old_schema_does_not_take_a_type_from_the_new_one(plain):
    plain.write("Other.avsc", record("Other"))
    plain.write("old.avsc", record("A", field("o", "Other"), field("m", "Money")))
    plain.write("new.avsc", record("A", field("o", "Other"), field("m", record("Money"))))
    assert plain.json("diff", "old.avsc", "new.avsc").rules == ["baseline-unreadable"]


def test_namespace_is_the_topic_where_files_are_named_after_classes(repo):
    file = "src/main/avro/Cuenta.avsc"
    repo.commit({file: event(), "src/main/avro/Pago.avsc": event(namespace="acua.event.pago")})
    assert init(repo) == {**BASE, "topics": {"fromNamespace": True}, "rules": {}}
    assert repo.run("docs", "-o", "../site", ".").out.startswith("2 ")
    repo.commit()
    repo.write(file, event(namespace="acua.event.cuneta"))
    assert "schema-deleted" in repo.json("check").rules


def other_event(name):
    return json.loads(
        re.sub('(?<=")(Ids|Tipo|Datos)', rf"\g<0>{name}", json.dumps(event(name=name)))
    )


@pytest.mark.parametrize(
    "files, subjects",
    [
        ({"Alta.avsc": other_event("Alta"), "Baja.avsc": other_event("Baja")}, "topic-record"),
        ({f"{TOPIC}-value/{n}.avsc": other_event(n) for n in ("Alta", "Baja")}, "topic-record"),
        ({f"{TOPIC}-value/v{n}.avsc": other_event(f"V{n}") for n in (1, 2)}, None),
        ({f"{stage}/{FILE}": event() for stage in ("pre", "pro")}, None),
        ({FILE: [other_event("Alta"), other_event("Baja")]}, None),
    ],
)
def test_topic_with_several_roots_has_a_subject_for_each(repo, files, subjects):
    repo.commit(files)
    assert init(repo).get("topics", {}).get("subjects") == subjects


def test_release_and_hotfix_branches_count_if_they_are_published(tmp_path):
    origin = Repository(tmp_path / "origin")
    origin.commit({"User.avsc": USER})
    origin.git("branch", "release/1.0")
    origin.git("clone", "-q", ".", "../clone")
    clone = Repository(tmp_path / "clone")
    clone.git("switch", "-qc", "hotfix/mine")
    assert init(clone)["branches"] == ["main", "release/*"]


def test_steps_of_a_migration_cannot_merge_on_one_day(repo):
    repo.commit({"A.avsc": record("A", field("x", default=""))})
    init(repo)
    repo.commit({"A.avsc": record("A")})
    repo.write("A.avsc", record("A", field("x", "long", default=0)))
    assert repo.json("check").rules == ["type-changed"]


def test_shallow_clone_can_commit_the_configuration_and_is_told_what_an_edit_needs(tmp_path):
    origin = Repository(tmp_path / "origin")
    origin.commit({"User.avsc": USER})
    origin.commit()
    origin.git("clone", "-q", "--depth=1", origin.path.as_uri(), "../clone")
    clone = Repository(tmp_path / "clone")
    assert "git fetch --unshallow" in clone.run("init").out
    clone.git("add", ".")
    result = clone.run("check", "--staged", "--quiet")
    assert (result.status, result.out, result.err) == (0, "", "")
    clone.write("User.avsc", {**USER, "doc": "A user."})
    result = clone.run("check")
    assert (result.status, "git fetch --unshallow" in result.err) == (2, True)
    clone.git("fetch", "-q", "--unshallow")
    assert clone.run("check").status == 0


@pytest.mark.parametrize("ignored", ["", "/api/target/\n"])
def test_maven_output_is_excluded_whether_built_or_not(repo, ignored):
    sources = {
        "api/src/main/avro/com/acme/target/User.avsc": USER,
        "unbuilt/src/main/avro/Other.avsc": record("Other"),
    }
    poms = {f"{module}pom.xml": "<project/>" for module in ("", "api/", "unbuilt/", "web/")}
    repo.commit({**sources, **poms, ".gitignore": ignored})
    repo.write("api/target/classes/User.avsc", "{stale")
    assert init(repo)["exclude"] == ["api/target", "target", "unbuilt/target"]
    assert repo.json("lint", ".").report["summary"]["schemas"] == len(sources)


def test_other_build_tools_are_known_without_git(folder):
    for name in ("build.gradle.kts", "ui/package.json", "ui/node_modules/a/package.json"):
        folder.write(name, "")
    for name in ("src", "core/build/resources/main", "ui/node_modules/a"):
        folder.write(f"{name}/User.avsc", USER)
    assert init(folder) == {"exclude": ["build", "core/build", "ui/node_modules"], "rules": OFF}


def test_committed_schema_is_excluded_only_if_it_is_a_copy(repo):
    repo.commit(
        {
            "a/pom.xml": "",
            "a/src/User.avsc": USER,
            "a/target/User.avsc": USER,
            "b/build.gradle": "",
            "b/build/Build.avsc": record("Build"),
        }
    )
    assert init(repo)["exclude"] == ["a/target"]


@pytest.mark.parametrize(
    "path, excluded",
    [
        ("examples/a/Demo.avsc", "examples"),
        ("docs/Samples/Demo.avsc", "docs/Samples"),
        ("kafka-example/src/main/avro/Demo.avsc", "kafka-example"),
        (f"api/src/test/resources/{FILE}", "api/src/test"),
        ("test/Demo.avsc", "test"),
        ("py/tests/Demo.avsc", "py/tests"),
        ("avro/com/example/Demo.avsc", None),
        ("src/main/avro/acme/examples/Demo.avsc", None),
        (f"stages/test/{FILE}", None),
        ("samples/lab.event.sample-value.avsc", None),
        ("counterexamples/Demo.avsc", None),
    ],
)
def test_examples_are_excluded_and_said_to_be(repo, path, excluded):
    repo.commit({"User.avsc": USER, path: record("Demo")})
    result = repo.run("init")
    assert read_config(repo).get("exclude") == (excluded and [excluded])
    assert (f"excluded examples and test data: `{excluded}`" in result.out) == bool(excluded)


@pytest.mark.parametrize(
    "files",
    [
        {"examples/User.avsc": USER},
        {"User.avsc": USER, "samples/Taken.avsc": record("lab.samples.Taken")},
        {
            "A.avsc": record("A", field("b", "B")),
            "examples/B.avsc": record("B", field("c", "C")),
            "tests/C.avsc": record("C"),
        },
        {
            "a.avdl": 'protocol A { import idl "examples/b.avdl"; record A { B b; } }',
            "examples/b.avdl": "protocol B { record B { int n; } }",
        },
    ],
)
def test_examples_stay_if_they_are_needed_or_all_there_is(repo, files):
    repo.commit(files)
    assert "exclude" not in init(repo)


def test_event_that_only_an_example_uses_is_no_shared_type(repo):
    user = record("Demo", field("event", f"{TOPIC}.Cuenta"))
    repo.commit({"Cuenta.avsc": event(), "examples/Demo.avsc": user})
    assert "shared" not in init(repo)


def test_report_points_to_init_where_no_event_follows_the_conventions(repo):
    repo.commit({"User.avsc": USER})
    repo.write("User.avsc", {**USER, "doc": "A user."})
    assert "avrolint init" not in repo.run("check").out
    repo.write("Order.avsc", record("Order"))
    for command in (["check"], ["check", "--quiet"], ["lint", "."]):
        result = repo.run(*command)
        assert (result.status, result.out.count("avrolint init")) == (1, 1)
        assert result.out.endswith("avrolint init\n")


@pytest.mark.parametrize("files", [{FILE: event()}, {".avrolint.json": {}}])
def test_report_does_not_point_to_init_if_the_conventions_are_meant(repo, files):
    repo.commit(files)
    repo.write("Order.avsc", record("Order"))
    result = repo.run("check")
    assert (result.status, "avrolint init" in result.out) == (1, False)


def test_default_branch_is_the_remotes_and_never_a_feature_branch(tmp_path):
    origin = Repository(tmp_path / "origin", branch="released")
    origin.commit({"User.avsc": USER})
    origin.git("clone", "-q", ".", "../clone")
    clone = Repository(tmp_path / "clone")
    clone.git("switch", "-qc", "feature")
    assert init(clone)["branches"] == ["released"]
    origin.git("switch", "-qc", "feature")
    assert "branches" not in init(origin)


def test_nothing_is_overwritten(repo):
    mine = repo.write(".avrolint.json", "{broken")
    result = repo.run("init")
    assert (result.status, "already exists" in result.err) == (2, True)
    assert mine.read_text() == "{broken"


def test_import_from_another_module_becomes_a_type_path(repo):
    repo.commit(
        {
            "api/resources/c/money.avdl": "protocol M { record Money { long cents; } }",
            "app/avro/pago.avdl": 'protocol P { import idl "c/money.avdl"; record P { Money m; } }',
        }
    )
    assert init(repo) == {**BASE, "typePaths": ["api/resources"], "rules": OFF}
    assert repo.run("lint", "app/avro/pago.avdl").status == 0


def test_events_in_a_folder_that_is_imported_from_are_in_the_catalogue(repo):
    repo.commit(
        {
            "api/money.avdl": "protocol M { record Money { long cents; } }",
            "api/alta.avdl": "protocol A { record Alta { string id; } }",
            "app/pago.avdl": 'protocol P { import idl "money.avdl"; record P { Money m; } }',
        }
    )
    assert init(repo)["typePaths"] == ["api"]
    assert repo.run("docs", "-o", "../site", ".").out.startswith("2 ")


def test_new_type_beside_such_events_is_not_given_the_envelope(repo):
    repo.commit({"Cuenta.avsc": event()})
    init(repo)
    repo.commit()
    repo.write("Money.avsc", record("acua.common.Money", field("cents", "long")))
    out = repo.run("check").out
    assert (out.count("error["), '"shared"' in out, "--fix" in out) == (1, True, False)
