"""`init`: the configuration that fits a repository."""

import json
import re

import pytest

from support import TOPIC, Repository, enum, event, field, record

FILE = f"{TOPIC}-value.avsc"
USER = record("User", field("name"), namespace="com.acme")
OFF = {"envelope": "off", "topic": "off"}


def init(folder):
    """The configuration that is written, which must leave nothing to report."""
    result = folder.run("init")
    assert result.status == 0, result
    after = folder.run("lint", ".", "--strict")
    assert after.status == 0 or not list(folder.path.rglob("*.avsc")), after
    text = (folder.path / ".avrolint.json").read_text()
    return json.loads(re.sub(r"(?m)^ *//.*", "", text))


def test_conventions_that_no_schema_follows_are_off(repo):
    repo.commit({"User.avsc": USER})
    assert init(repo) == {"branches": ["main"], "rules": OFF}


def test_conventions_that_are_followed_stay_on(repo):
    repo.commit({FILE: event()})
    assert init(repo) == {"branches": ["main"], "rules": {}}


@pytest.mark.parametrize(
    "files, off",
    [
        ({"Cuenta.avsc": event()}, "topic"),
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


def test_many_scattered_types_become_a_type_path_and_are_still_checked(repo):
    for n in range(20):
        repo.write(f"avro/{n}/Part.avsc", record(f"Part{n}"))
        repo.write(f"avro/{n}/Whole.avsc", record(f"Whole{n}", field("part", f"Part{n}")))
    assert init(repo)["typePaths"] == ["avro"]
    assert repo.run("lint", "avro/3/Whole.avsc").status == 0
    repo.commit()
    repo.write("avro/3/Whole.avsc", record("Whole3"))
    assert repo.json("check").rules == ["field-removed-without-default"]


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


def test_broken_schemas_are_excluded_only_among_test_data(repo):
    repo.commit({"src/test/bad.avsc": "{", "src/test/good.avsc": USER, "src/main/bad.avsc": "{"})
    assert repo.run("init").status == 0
    assert [f["file"] for f in repo.json("lint", ".").findings] == ["src/main/bad.avsc"]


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
    assert init(repo) == {"branches": ["main"], "typePaths": ["api/resources"], "rules": OFF}
    assert repo.run("lint", "app/avro/pago.avdl").status == 0
