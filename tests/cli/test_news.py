"""Only news blocks: a released fault stops nobody, and hides no break."""

import copy

import pytest

from support import PLAIN_RULES, TOPIC, enum, event, field, optional, record

CONFIG = ".avrolint.json"
FILE = f"{TOPIC}-value.avsc"
HOOK = ("check", "--staged", "--quiet")

# Fields that are each an error when they are new.
FAULTS = {
    "bad name": field("ratio_1/2", "float", default=0),
    "bad symbol": field("kind", enum("Kind", "A", "a/b", default="A"), default="A"),
    "bad default": field("count", "int", default="none"),
    "undefined type": optional("money", "jar.Money"),
    "nameless enum": optional("kind", {"type": "enum", "symbols": ["A"]}),
    "repeated branch": field("either", ["null", "int", "int"], default=None),
    "type defined twice": optional("pair", record("P", optional("p", record("P")))),
}
each_fault = pytest.mark.parametrize("fault", FAULTS.values(), ids=list(FAULTS))


def errors(repo, *options):
    result = repo.json("check", *options)
    found = sorted({f["rule"] for f in result.findings if f["severity"] == "error"})
    assert result.status == bool(found), result
    return found


def assert_silent(repo):
    """Nothing fails, however strict the run, and the hook has nothing to say."""
    assert errors(repo, "--strict") == []
    repo.git("add", "-A")
    result = repo.run(*HOOK)
    assert (result.status, result.out) == (0, ""), result


@each_fault
def test_new_fault_blocks(plain, fault):
    plain.commit({"A.avsc": record("A", field("id"))})
    plain.write("A.avsc", record("A", field("id"), fault))
    assert errors(plain)


@each_fault
@pytest.mark.parametrize("path", ["A.avsc", "moved/A.avsc"])
def test_fault_in_the_edited_file(plain, fault, path):
    plain.commit({"A.avsc": record("A", field("id"), fault)})
    plain.git("rm", "-q", "A.avsc")
    plain.write(path, record("A", optional("note"), field("id"), fault))
    assert_silent(plain)
    plain.write(path, record("A", field("id", "long"), fault))
    assert errors(plain) == ["type-changed"]


@each_fault
def test_fault_in_a_user_of_the_edited_file(plain, fault):
    user = record("A", field("part", "Part"), fault)
    plain.commit({"A.avsc": user, "Part.avsc": record("Part", field("id"))})
    plain.write("Part.avsc", record("Part", field("id"), optional("note")))
    assert_silent(plain)
    plain.write("Part.avsc", record("Part"))
    assert errors(plain) == ["field-removed-without-default"]


@each_fault
def test_fault_in_a_type_that_the_edited_file_uses(plain, fault):
    part = field("part", "Part")
    plain.commit({"A.avsc": record("A", part), "Part.avsc": record("Part", fault)})
    plain.write("A.avsc", record("A", part, optional("note")))
    assert_silent(plain)
    plain.write("A.avsc", record("A", part, field("note")))
    assert errors(plain) == ["field-added-without-default"]


@pytest.mark.parametrize(
    "imported",
    [
        "protocol B { record B { gone.Thing thing; } }",
        'protocol B { record B { int count = "none"; } }',
        'protocol B { import idl "gone.avdl"; record B { int n; } }',
        "protocol B { record B { int n } }",
    ],
)
def test_fault_in_an_import(plain, imported):
    idl = 'protocol A {{ import idl "b.avdl"; record A {{ B b; {} }} }}'.format
    plain.commit({"a.avdl": idl("string id;"), "b.avdl": imported})
    plain.write("a.avdl", idl("string id; int n = 0;"))
    assert_silent(plain)
    plain.write("a.avdl", idl("long id;"))
    assert errors(plain) == ["type-changed"]


@pytest.mark.parametrize("before", [None, PLAIN_RULES])
@pytest.mark.parametrize("after", [{}, {"transitive": True, "clients": ["fastavro", "hamba"]}])
def test_change_of_the_configuration(repo, before, after):
    files = {f"{n}.avsc": record(f"R{n}", fault) for n, fault in enumerate(FAULTS.values())}
    files |= {"Broken.avsc": "{", "broken.avdl": "protocol {", FILE: event(namespace="wrong")}
    repo.commit(files | ({CONFIG: before} if before else {}))
    repo.write(CONFIG, after)
    assert_silent(repo)
    repo.write(FILE, event(field("iban"), namespace="wrong"))
    assert errors(repo) == ["field-added-without-default"]


def test_edited_file_that_still_does_not_parse_blocks(plain):
    plain.commit({"A.avsc": '{"type": "record",'})
    plain.write("A.avsc", '{"type": "record", "name": "A",')
    assert errors(plain) == ["invalid-json"]


def test_second_fault_of_the_same_kind_is_news(plain):
    first = field("a", "int", default="none")
    plain.commit({"A.avsc": record("A", first)})
    plain.write("A.avsc", record("A", first, field("b", "int", default="none")))
    assert errors(plain) == ["invalid-default"]


@pytest.mark.parametrize(
    "kind, found",
    [
        ("jar.Money", []),
        ("jar.Rate", ["type-changed"]),
        (["null", "jar.Money"], ["type-changed"]),
        ({"type": "array", "items": "jar.Money"}, ["type-changed"]),
        ("jar.Mony", ["undefined-type"]),
    ],
)
def test_undefined_type_is_compared_by_its_name(plain, kind, found):
    rate = field("rate", "jar.Rate")
    plain.commit({"A.avsc": record("A", field("x", "jar.Money"), rate)})
    plain.write("A.avsc", record("A", rate, field("x", kind)))
    assert errors(plain) == found


def test_name_that_was_never_defined_may_be_mended(plain):
    plain.commit({"A.avsc": record("A", field("x", "strng"))})
    plain.write("A.avsc", record("A", field("x", "string")))
    result = plain.json("check")
    assert (result.status, result.rules) == (0, ["baseline-unreadable"])


def test_new_schema_without_a_topic_is_news_beside_a_released_one(repo):
    repo.commit({"Cuenta.avsc": event()})
    repo.write("Cuenta.avsc", event(optional("note")))
    assert_silent(repo)
    repo.write("Pago.avsc", event(namespace="acua.event.pago"))
    assert repo.run("check", "--strict").status == 1


def test_type_that_released_schemas_leave_undefined_may_be_used_again(plain):
    plain.commit({"A.avsc": record("A", field("x", "jar.Money"))})
    plain.write("B.avsc", record("B", field("x", "jar.Money")))
    assert_silent(plain)


def test_deleting_a_type_in_use_is_news_despite_other_undefined_ones(plain):
    user = record("A", field("x", "jar.Money"), field("part", "Part"))
    plain.commit({"A.avsc": user, "Part.avsc": record("Part")})
    plain.git("rm", "-q", "Part.avsc")
    assert errors(plain) == ["undefined-type"]


def test_break_with_an_earlier_version_is_told_only_once(plain):
    plain.commit({CONFIG: {**PLAIN_RULES, "transitive": "7d"}, "A.avsc": record("A", field("x"))})
    plain.commit({"A.avsc": record("A", field("x", "long"))})
    plain.write("A.avsc", record("A", field("x", "long"), optional("note")))
    assert_silent(plain)


def old_fashioned(*payload):
    """An event with a wrong namespace, no `created`, and no default for its type."""
    schema = copy.deepcopy(event(*payload, namespace="com.acua"))
    del schema["fields"][2]["type"]["default"], schema["fields"][1]
    return schema


@pytest.mark.parametrize("name", [FILE, "Cuenta.avsc"])
def test_hook_tells_only_of_the_change(repo, name):
    repo.commit({name: old_fashioned()})
    repo.write(name, old_fashioned(optional("note")))
    assert_silent(repo)
    assert "envelope-field-missing" in repo.json("check").rules
    repo.write(name, old_fashioned(field("iban")))
    repo.git("add", "-A")
    out = repo.run(*HOOK).out
    assert (out.count("\n  --> "), out.startswith("error[field-added-without")) == (1, True), out
    assert "\n1 error in 1 schema" in out and "\n1 finding is fixable" in out
    assert "event-type-no-default" not in repo.run("check").out


@pytest.mark.parametrize("text", ["{", record("A", FAULTS["bad name"])])
def test_file_that_only_moves_to_another_topic_keeps_its_faults_released(plain, text):
    plain.commit({"a-value.avsc": text})
    plain.write("b-value.avsc", text)
    assert errors(plain) in (["invalid-json"], ["invalid-schema"])
    plain.git("rm", "-q", "a-value.avsc")
    assert errors(plain) == ["schema-deleted"]


@each_fault
def test_type_with_a_fault_may_move_out_of_a_file_and_back(plain, fault):
    part = record("Part", fault)
    plain.commit({"A.avsc": record("A", field("part", part))})
    plain.write("A.avsc", record("A", field("part", "Part")))
    plain.write("Part.avsc", part)
    assert errors(plain) == []
    plain.commit()
    plain.git("rm", "-q", "Part.avsc")
    plain.write("A.avsc", record("A", field("part", part)))
    assert errors(plain) == []


def test_dropping_a_type_that_the_build_still_supplies_is_a_break(plain):
    money = field("x", "jar.Money")
    idl = 'protocol C {{ import idl "jar.avdl"; record C {{ {} x; }} }}'.format
    plain.commit({"A.avsc": record("A", money), "B.avsc": record("B", money), "c.avdl": idl("Tax")})
    plain.write("A.avsc", record("A", field("x")))
    assert errors(plain) == ["type-changed"]
    plain.commit()
    plain.write("c.avdl", idl("string"))
    assert errors(plain) == ["type-changed"]


def test_reused_name_of_a_record_says_what_differs(plain):
    def version(kind):
        return record("A", optional("payload", record("Payload", field("x", kind))))

    plain.commit({"A.avsc": version("int")})
    plain.commit({"A.avsc": record("A")})
    plain.write("A.avsc", version("string"))
    assert "`payload.x` from int to string" in plain.run("check", "--quiet").out
