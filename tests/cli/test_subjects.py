"""Which subject and topic each schema has, and what is said of those that have none."""

import pytest

from support import PLAIN_RULES, TOPIC, enum, field, optional, record

CONFIG = ".avrolint.json"
VALUE, KEY = f"{TOPIC}-value", f"{TOPIC}-key"
ALTA, BAJA, MONEY = f"{TOPIC}.Alta", f"{TOPIC}.Baja", "acua.common.Money"
BY_FOLDER = {"paths": ["t/{topic}/*.avsc"]}
TENANTS = {"multitenant": ["{tenant}.{base}"], "tenants": ["costa", "sierra", "selva"]}
BREAK = ["type-changed"]


def holding(name, kind="int", **attributes):
    return record(name, field("x", kind), **attributes)


def idl(body):
    return f'@namespace("{TOPIC}") protocol P {{ {body} }}'


@pytest.fixture
def registry(serve):
    return serve()


@pytest.fixture
def check(folder, registry):
    def run(subjects, files, *options, **config):
        for subject, schema in subjects.items():
            registry.register(subject, schema)
        for name, content in {**files, CONFIG: {**PLAIN_RULES, **config}}.items():
            folder.write(name, content)
        return folder.json("check", "--against", registry.url, *options)

    return run


USER = {"Dlq.avsc": record("acua.dlq.Dlq", optional("event", ALTA))}
BY_RECORD = {"subjects": "record"}
# The subject that holds Alta, the files that define it with a field of some type, and settings.
LAYOUTS = {
    "used by name": (VALUE, lambda t: {f"{TOPIC}.avsc": holding(ALTA, t), **USER}, {}),
    "used in a folder": (
        VALUE,
        lambda t: {f"t/{TOPIC}/Alta.avsc": holding(ALTA, t), **USER},
        {"topics": BY_FOLDER},
    ),
    "used without a topic": (VALUE, lambda t: {"Alta.avsc": holding(ALTA, t), **USER}, {}),
    "used by a tenant": (
        f"costa.{VALUE}",
        lambda t: {f"{TOPIC}.avsc": holding(ALTA, t), **USER},
        {"topics": TENANTS},
    ),
    "named by a union": (
        f"{TOPIC}-{ALTA}",
        lambda t: {f"t/{TOPIC}/Alta.avsc": holding(ALTA, t), f"t/{TOPIC}/all.avsc": [ALTA]},
        {"topics": {**BY_FOLDER, "subjects": "topic-record"}},
    ),
    "generated": (
        VALUE,
        lambda t: {f"{TOPIC}.avsc": holding(ALTA, t), "a.avdl": idl("record Alta { int x; }")},
        {},
    ),
    "a parameter": (
        VALUE,
        lambda t: {f"{TOPIC}.avdl": idl(f"record Alta {{ {t} x; }} void send(Alta e);")},
        {},
    ),
    "shared": (ALTA, lambda t: {"types/Alta.avsc": holding(ALTA, t)}, {"shared": ["types"]}),
    "a shared set": (
        ALTA,
        lambda t: {"a.avdl": idl(f"record Baja {{ int x; }} record Alta {{ {t} x; }}")},
        {"shared": ["a.avdl"], "topics": BY_RECORD},
    ),
    "a part of a topic's set": (
        ALTA,
        lambda t: {f"{VALUE}.avdl": idl(f"record Alta {{ {t} x; }} record Lote {{ Alta e; }}")},
        {"topics": BY_RECORD},
    ),
    "named with a number": (
        "acua.v1.cuenta-value",
        lambda t: {"acua.v1.cuenta.avsc": holding(ALTA, t)},
        {},
    ),
    "in a subject's folder": (VALUE, lambda t: {f"{VALUE}/Alta.avsc": holding(ALTA, t)}, {}),
    "numbered": (VALUE, lambda t: {f"{VALUE}/v1.avsc": holding(ALTA, t)}, {}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_registered_type_is_compared_however_it_is_classed(check, layout):
    subject, files, config = LAYOUTS[layout]
    assert check({subject: holding(ALTA)}, files("int"), **config).rules == []
    assert check({}, files("string"), **config).rules == BREAK


def test_an_enum_may_be_a_topics_schema(check):
    files = {f"t/{TOPIC}/Kind.avsc": enum("Kind", "A")}
    result = check({VALUE: enum("Kind", "A", "B")}, files, topics=BY_FOLDER)
    assert result.rules == ["enum-symbol-removed"], result


@pytest.mark.parametrize("name", [f"t/{TOPIC}/all.avsc", f"{TOPIC}.avsc", "all.avsc"])
def test_a_union_of_names_is_its_topics_schema(check, name):
    files = {name: [ALTA, BAJA], "Alta.avsc": holding(ALTA), "Baja.avsc": holding(BAJA)}
    result = check({VALUE: [holding(ALTA), holding(BAJA)]}, files, topics=BY_FOLDER)
    assert (result.rules, result.err) == ([], ""), result
    assert check({}, {name: [ALTA]}, topics=BY_FOLDER).rules == ["union-branch-removed"]
    files["Baja.avsc"] = holding(BAJA, "string")
    assert check({}, files, topics=BY_FOLDER).rules == BREAK


@pytest.mark.parametrize("helper", [holding(MONEY), [holding(MONEY), enum("Kind", "A")]])
@pytest.mark.parametrize("subject", [VALUE, KEY])
def test_a_part_of_a_schema_is_not_taken_for_it(check, subject, helper):
    files = {f"{subject}/Alta.avsc": holding(ALTA, MONEY), f"{subject}/Money.avsc": helper}
    result = check({subject: holding(ALTA, holding(MONEY))}, files)
    assert (result.rules, result.err) == ([], ""), result
    assert {schema["status"] for schema in result.report["schemas"]} == {"compared"}


def test_a_copy_of_an_event_is_not_taken_for_it(check):
    files = {
        f"{VALUE}.avsc": holding(ALTA, "string"),
        "dlq/Alta.avsc": holding(ALTA),
        "dlq/acua.dlq-value.avsc": holding("Dlq", ALTA),
    }
    subjects = {VALUE: holding(ALTA, "string"), "acua.dlq-value": holding("Dlq", holding(ALTA))}
    assert check(subjects, files, "--select", "evolution").rules == []


def test_a_subject_whose_type_is_gone_is_no_pass(check):
    files = {f"{TOPIC}.avsc": holding(ALTA), **USER}
    result = check({VALUE: holding(BAJA)}, files)
    assert result.status == 2 and f"`{VALUE}`, whose type no file here has" in result.err, result


def test_each_event_of_a_set_without_a_subject_is_mentioned(check):
    files = {"a.avdl": idl("record Alta { int x; } record Baja { int x; }")}
    result = check({ALTA: holding(ALTA)}, files, topics=BY_RECORD)
    assert f"1 subject not found, so taken to be new: `{BAJA}`" in result.err, result


def test_an_earlier_version_is_not_compared(check):
    files = {f"{VALUE}/v1.avsc": holding(ALTA, "string"), f"{VALUE}/v2.avsc": holding(ALTA)}
    result = check({VALUE: holding(ALTA)}, files)
    assert (result.rules, result.err) == ([], ""), result


@pytest.mark.parametrize("body", [{"error_code": 40301}, {"error_code": 403}, {}])
def test_only_a_subject_that_is_merely_tried_may_be_denied(check, registry, body):
    denied = {"common"}
    registry.intercept = lambda handler: (
        any(word in handler.path for word in denied) and handler.send(403, body)
    )
    files = {f"{VALUE}.avsc": holding(ALTA, MONEY), "Money.avsc": holding(MONEY)}
    result = check({VALUE: holding(ALTA, holding(MONEY))}, files)
    assert (result.status, result.err) == (0, ""), result

    result = check({}, {"t/common/Kind.avsc": enum("Kind", "A")}, topics=BY_FOLDER)
    assert "1 subject denied to this account, so not compared: `common-value`" in result.err
    denied.add(VALUE)
    assert check({}, {}).status == 2
    denied.add("subjects")
    assert check({}, {}, "t").status == 2


def test_a_key_is_held_to_each_tenants_latest_version(check, registry):
    key = holding("Key", doc="d")
    registry.register(f"costa.{KEY}", holding("Key"))
    subjects = {f"costa.{KEY}": key, f"sierra.{KEY}": key}
    assert check(subjects, {f"{KEY}.avsc": key}, "--transitive", topics=TENANTS).rules == []
    result = check({f"sierra.{KEY}": holding("Key")}, {}, topics=TENANTS)
    assert result.rules == ["key-schema-changed"], result


def test_a_tenant_that_no_schema_stands_for_is_compared_with_each(check):
    subjects = {f"{tenant}.{VALUE}": holding(ALTA) for tenant in TENANTS["tenants"]}
    files = {f"{tenant}.{VALUE}.avsc": holding(ALTA) for tenant in ("costa", "sierra")}
    assert check(subjects, files, topics=TENANTS).rules == []
    selva = holding(ALTA, "string")
    assert set(check({f"selva.{VALUE}": selva}, {}, topics=TENANTS).rules) == {*BREAK}
    result = check({}, {f"{VALUE}.avsc": selva}, "--ignore", "type-copies-diverged", topics=TENANTS)
    assert result.rules == [], result


@pytest.mark.parametrize("tenant", ["", "costa."])
@pytest.mark.parametrize("path", ["t/{}/Alta.avsc", "{}.avsc"])
def test_the_registry_tells_whether_a_version_is_a_topics(check, path, tenant):
    topics = {**BY_FOLDER, **TENANTS}
    first, second = path.format(f"{TOPIC}.v1"), path.format(f"{TOPIC}.v2")
    files = {first: holding(ALTA), second: holding(ALTA, "string")}
    assert check({tenant + VALUE: holding(ALTA)}, files, topics=topics).rules == BREAK
    own = {f"{tenant}{TOPIC}.v2-value": holding(ALTA, "string")}
    assert check(own, {}, topics=topics).rules == []
    assert check({}, {first: holding(ALTA, "string")}, topics=topics).rules == BREAK


JAVA_STRING = {"type": "string", "avro.java.string": "String"}


@pytest.mark.parametrize(
    "latest, files, rules",
    [
        ("string", {f"{VALUE}.avsc": holding(ALTA, "string")}, []),
        (JAVA_STRING, {f"{VALUE}.avsc": holding(ALTA, "string")}, []),
        ("string", {f"{VALUE}.avdl": idl("record Alta { string x; }")}, []),
        (holding(MONEY), {f"{VALUE}.avsc": holding(ALTA, MONEY), "M.avsc": holding(MONEY)}, []),
        ("string", {f"{VALUE}.avsc": holding(ALTA, "string", doc="new")}, BREAK),
        (
            holding(MONEY),
            {f"{VALUE}.avsc": holding(ALTA, MONEY), "M.avsc": holding(MONEY, doc="new")},
            BREAK,
        ),
    ],
)
def test_what_is_registered_is_not_held_to_earlier_versions(check, registry, latest, files, rules):
    registry.level = "FULL_TRANSITIVE"
    registry.register(VALUE, holding(ALTA))
    assert check({VALUE: holding(ALTA, latest)}, files, "--select", "evolution").rules == rules


def after_a_new_doc(repo, path, name, topics):
    """The schema's topic, and whether it is a key."""
    repo.commit({CONFIG: {**PLAIN_RULES, "topics": topics}, path: holding(name)})
    repo.write(path, holding(name, doc="new"))
    result = repo.json("check", "--against", "HEAD")
    return result.report["schemas"][0]["topic"], result.rules == ["key-schema-changed"]


@pytest.mark.parametrize(
    "path, topics, expected",
    [
        ("pagos-key/v1.avsc", {}, ("pagos", True)),
        ("pagos-key/schema.avsc", {}, ("pagos", True)),
        ("pagos-key/versions/V2/schema.avsc", {}, ("pagos", True)),
        ("pagos-value/v1.1.avsc", {}, ("pagos", False)),
        (f"{KEY}/Id.avsc", {}, (TOPIC, True)),
        (f"{VALUE}/Id.avsc", {}, (TOPIC, False)),
        (f"{TOPIC}/key.avsc", {}, (TOPIC, True)),
        (f"{TOPIC}/key/v1.avsc", {}, (TOPIC, True)),
        ("t/pagos/key.avsc", BY_FOLDER, ("pagos", True)),
        ("t/pagos/Id-key.avsc", BY_FOLDER, ("pagos", True)),
        ("t/pagos-key/v1.avsc", BY_FOLDER, ("pagos", True)),
        ("pagos-key/Id.avsc", {"paths": ["{topic}-key/*.avsc"]}, ("pagos", True)),
        ("topic-pagos-key.avsc", {"paths": ["topic-{topic}.avsc"]}, ("pagos", True)),
        ("Id.avsc", {"files": {"Id.avsc": "pagos-key"}}, ("pagos", True)),
        ("Id-key.avsc", {"files": {"Id-key.avsc": "pagos"}}, ("pagos", True)),
        ("Id.avsc", {"files": {"Id.avsc": "api-key-value"}}, ("api-key", False)),
        ("api-key/v1.avsc", {"files": {"api-key/v1.avsc": "claves"}}, ("claves", False)),
        ("t/api-key/Created.avsc", BY_FOLDER, ("api-key", False)),
        ("t/pagos/Key.avsc", BY_FOLDER, ("pagos", False)),
        ("t/key.avsc", {"paths": ["t/{topic}.avsc"]}, ("key", False)),
        ("api-key/Created.avsc", {}, (None, False)),
        ("common/key.avsc", {}, (None, False)),
    ],
)
def test_a_path_tells_the_topic_and_the_key(repo, path, topics, expected):
    assert after_a_new_doc(repo, path, "Id", topics) == expected


@pytest.mark.parametrize(
    "path, namespace, topic",
    [
        ("t/a.b.api-key/Id.avsc", "a.b.api_key", "a.b.api-key"),
        ("a.b.api-key/v1.avsc", "a.b.api_key", "a.b.api-key"),
        ("t/a.b.c.v2/Id.avsc", "a.b.c.v2", "a.b.c.v2"),
        ("t/a.b.c.v2/Id.avsc", "a.b.c", "a.b.c"),
        ("a.b.c.v2.avsc", "a.b.c.v2", "a.b.c"),
    ],
)
def test_the_namespace_settles_a_folders_ending(repo, path, namespace, topic):
    assert after_a_new_doc(repo, path, f"{namespace}.Id", BY_FOLDER) == (topic, False)


@pytest.mark.parametrize("topic", [TOPIC, f"{TOPIC}.v2"])
def test_an_override_applies_with_or_without_a_folders_version(repo, topic):
    path = f"t/{TOPIC}.v2/Alta.avsc"
    config = {"mode": "none", "overrides": [{"topics": [topic], "mode": "full"}]}
    repo.commit({CONFIG: {**PLAIN_RULES, **config, "topics": BY_FOLDER}, path: holding(ALTA)})
    repo.write(path, holding(ALTA, "long"))
    assert repo.json("check", "--against", "HEAD").status == 1


def test_an_invalid_default_that_is_registered_is_only_a_warning(check):
    legacy = holding(ALTA)
    legacy["fields"].append({"name": "fax", "type": "string", "default": None})
    result = check({VALUE: legacy}, {f"{VALUE}.avsc": legacy})
    assert (result.status, result.rules) == (0, ["invalid-default"])
