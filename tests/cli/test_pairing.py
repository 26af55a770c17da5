"""Which old file `check` compares a new one with."""

import pytest

from support import TOPIC, event, field, optional, places, record

ADDED = ["field-added-without-default"]


def check(repo, *options):
    return repo.json("check", "--select", "evolution", *options)


def replace(repo, old, new):
    repo.commit(old)
    for name in old:
        (repo.path / name).unlink()
    for name, content in new.items():
        repo.write(name, content)


def test_by_path_before_name(repo):
    old = {"a.avsc": record("A"), "b.avsc": record("B")}
    replace(repo, old, {"a.avsc": record("B"), "b.avsc": record("A")})
    assert check(repo).rules == ["type-renamed"] * 2


def test_by_topic_before_name(repo):
    old = {f"a/{TOPIC}-value.avsc": event(name="Cuenta")}
    new = {f"b/{TOPIC}-value.avsc": event(name="Otra"), "b/Cuenta.avsc": event(name="Cuenta")}
    replace(repo, old, new)
    assert places(check(repo)) == [(f"b/{TOPIC}-value.avsc", "type-renamed")]


def test_key_and_value_of_a_topic_stay_apart(repo):
    old = {f"a/{TOPIC}-key.avsc": record("Clave"), f"a/{TOPIC}-value.avsc": event()}
    new = {f"b/{TOPIC}-key.avsc": record("Llave"), f"b/{TOPIC}-value.avsc": event()}
    replace(repo, old, new)
    assert places(check(repo)) == [(f"b/{TOPIC}-key.avsc", "type-renamed")]


def test_several_schemas_of_one_topic_move_together(repo):
    old = {f"a/{TOPIC}/{name}.avsc": event(name=name) for name in ("Alta", "Baja")}
    new = {f"b/{TOPIC}/1.avsc": event(name="Baja"), f"b/{TOPIC}/2.avsc": event(name="Alta")}
    replace(repo, old, new)
    assert check(repo).rules == []


def test_by_full_name(repo):
    old = {"1.avsc": record("x.A"), "2.avsc": record("y.A", field("y"))}
    new = {"3.avsc": record("y.A", field("y")), "4.avsc": record("x.A", field("x"))}
    replace(repo, old, new)
    assert places(check(repo)) == [("4.avsc", ADDED[0])]


def test_a_short_name_pairs_nothing(repo):
    new = {"y.avsc": record("y.A", field("a")), "z.avsc": record("z.A", field("a"))}
    replace(repo, {"x.avsc": record("x.A")}, new)
    assert places(check(repo)) == [("x.avsc", "schema-deleted")]


def test_similar_text_is_no_move(repo):
    fields = [field(f"f{number}") for number in range(30)]
    replace(repo, {"a.avsc": record("A", *fields)}, {"b.avsc": record("B", *fields)})
    result = check(repo)
    assert (result.status, places(result)) == (1, [("a.avsc", "schema-deleted")])


def test_moved_schema_is_compared_when_only_its_new_place_is_named(repo):
    replace(repo, {"a/A.avsc": record("A")}, {"b/A.avsc": record("A", field("a"))})
    assert check(repo, "b").rules == ADDED


def test_deleting_an_unreadable_file_is_harmless(repo):
    replace(repo, {"a.avsc": "{"}, {})
    assert check(repo).status == 0


@pytest.mark.parametrize(
    "template",
    [
        "a.v{0}.avsc",
        "AV{0}.avsc",
        "v{0}/a.avsc",
        "v{0}/a.v{0}.avsc",
        "v9/a_v{0}.avsc",
        "v{0}/a.v1.avsc",
    ],
)
def test_version_is_compared_with_the_highest_lower_one(repo, template):
    versions = {1: [], 9: [field("a")], 11: [field("a"), field("z")]}
    repo.commit({template.format(n): record("A", *fields) for n, fields in versions.items()})
    repo.write(template.format(10), record("A", field("a"), field("b")))
    assert [finding["path"] for finding in check(repo).findings] == ["b"]


def test_versions_added_together_are_compared_in_a_chain(repo):
    repo.commit({"a.v1.avsc": record("A")})
    repo.write("a.v2.avsc", record("A", optional("a", "int")))
    repo.write("a.v3.avsc", record("A", optional("a", "string")))
    assert places(check(repo)) == [("a.v3.avsc", "type-changed")]


def test_v_inside_a_word_is_no_version(repo):
    repo.commit({"ipv4.avsc": record("A", field("a"))})
    repo.write("ipv6.avsc", record("B", field("b")))
    assert check(repo).rules == []


def test_folder_of_versions_moves_version_by_version(repo):
    versions = {"v1.avsc": record("A", field("a")), "v2.avsc": record("A", field("b"))}
    old = {f"old/{name}": schema for name, schema in versions.items()}
    replace(repo, old, {f"new/{name}": schema for name, schema in versions.items()})
    assert check(repo).rules == []


def test_transitive_compares_with_every_lower_version(repo):
    repo.commit({"a.v1.avsc": record("A"), "a.v2.avsc": record("A", field("a", default=""))})
    repo.write("a.v3.avsc", record("A", field("a")))
    assert ADDED[0] not in check(repo).rules
    assert ADDED[0] in check(repo, "--transitive").rules
