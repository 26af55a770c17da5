"""`new`, the shared types in an inserted envelope, and what the design rules call new."""

import json

import avro.schema
import pytest

from support import TOPIC, enum, event, field, optional, record

FILE = f"{TOPIC}-value.avsc"
IDS = {**event()["fields"][0]["type"], "namespace": "acua.common"}
EVERY_RULE = {"rules": {"design": "error", "doc-missing": "error", "naming-inconsistent": "error"}}


def create(folder, *arguments, topic=TOPIC, events="ADDED,PRICE_CHANGED", path=None):
    result = folder.run("new", topic, "--events", events, *arguments)
    assert result.status == 0, result
    return json.loads((folder.path / (path or f"{topic}-value.avsc")).read_text())


def types_of(schema):
    return {each["name"]: each["type"] for each in schema["fields"]}


def event_using(name, **types):
    schema = event(namespace=f"acua.event.{name}")
    for each in schema["fields"]:
        each["type"] = types.get(each["name"], each["type"])
    return {f"acua.event.{name}-value.avsc": schema}


def test_new_schema_passes_every_rule(repo):
    repo.commit({".avrolint.json": EVERY_RULE})
    schema = create(repo)
    avro.schema.parse(json.dumps(schema))
    assert repo.json("check", "--strict").findings == []
    assert repo.json("lint", FILE, "--strict").findings == []
    assert (schema["name"], schema["namespace"]) == ("Cuenta", TOPIC)
    event_type, payload = types_of(schema)["eventType"], types_of(schema)["payload"]
    assert event_type["symbols"] == ["UNKNOWN", "ADDED", "PRICE_CHANGED"]
    assert event_type["default"] == "UNKNOWN"
    assert [(f["name"], f["type"][0], f["default"]) for f in payload["fields"]] == [
        ("added", "null", None),
        ("priceChanged", "null", None),
    ]


def test_a_later_event_type_is_no_break(repo):
    schema = create(repo)
    repo.commit()
    types_of(schema)["eventType"]["symbols"].append("MOVED")
    types_of(schema)["payload"]["fields"].append(optional("moved", record("Moved", field("to"))))
    repo.write(FILE, schema)
    assert repo.run("check", "--strict").status == 0


@pytest.mark.parametrize("entity", ["payload", "identifiers", "event_type", "int", "_1"])
def test_names_never_collide(folder, entity):
    create(folder, topic=f"acua.event.{entity}", events="EVENT,PAYLOAD,default")
    assert folder.run("lint", ".", "--strict").status == 0


def test_shared_types_are_those_that_most_events_use(repo):
    repo.commit(
        {
            "types/Ids.avsc": IDS,
            "types/Old.avsc": {**IDS, "name": "OldIds"},
            "types/Kind.avsc": enum("acua.Kind", "UNKNOWN", "ADDED", default="UNKNOWN"),
            **event_using("a", id="acua.common.OldIds", eventType="acua.Kind"),
            **event_using("b", id="acua.common.Ids"),
            **event_using("c", id="acua.common.Ids"),
        }
    )
    types = types_of(create(repo))
    assert types["id"] == "acua.common.Ids"
    assert "PRICE_CHANGED" in types["eventType"]["symbols"]
    assert types_of(create(repo, topic="acua.event.d", events="ADDED"))["eventType"] == "acua.Kind"
    assert repo.run("check", "--strict").status == 0


def test_shared_type_that_breaks_the_envelope_is_not_spread(repo):
    repo.commit({"Ids.avsc": record("c.Ids", field("eventId")), **event_using("a", id="c.Ids")})
    assert types_of(create(repo))["id"]["name"] == "Identifiers"


def test_configured_envelope_is_followed(folder):
    stamp = {"type": "fixed", "name": "Stamp", "size": 8}
    envelope = record(
        "Envelope",
        field("ids", "acua.common.Ids"),
        field("sent", stamp, alsoAccepts=["long"]),
        field("seen", "Stamp"),
        field("data", record("Any")),
        namespace="acua.platform",
    )
    folder.write("types/Ids.avsc", IDS)
    folder.write("types/Envelope.avsc", envelope)
    folder.write(".avrolint.json", {"envelope": "types/Envelope.avsc", "shared": ["types"]})
    schema = create(folder)
    assert schema["fields"][:3] == [
        field("ids", "acua.common.Ids"),
        field("sent", stamp),
        field("seen", "Stamp"),
    ]
    assert list(types_of(schema))[3:] == ["data", "eventType"]
    assert list(types_of(types_of(schema)["data"])) == ["added", "priceChanged"]
    assert folder.run("lint", FILE, "--strict").status == 0


@pytest.mark.parametrize(
    "template, path",
    [
        ("events/{topic}/*.avsc", f"events/{TOPIC}/{FILE}"),
        ("events/{topic}", f"events/{TOPIC}/{FILE}"),
        ("**/avro/{topic}.avsc", f"avro/{TOPIC}.avsc"),
        ("{topic}/v*.avsc", f"{TOPIC}/v1.avsc"),
        ("{topic}/schema.avsc", f"{TOPIC}/schema.avsc"),
    ],
)
def test_file_goes_where_the_configuration_says(folder, template, path):
    folder.write(".avrolint.json", {"topics": {"paths": ["teams/*/{topic}.avsc", template]}})
    create(folder, path=path)
    assert folder.run("lint", ".", "--strict").status == 0


def test_file_whose_name_hides_the_topic_gets_advice(folder):
    result = folder.run("new", TOPIC, "--events", "ADDED", "-o", "avro/Cuenta.avsc")
    assert result.status == 0
    assert f'"avro/Cuenta.avsc": "{TOPIC}"' in result.out


@pytest.mark.parametrize(
    "topics, topic, namespace",
    [
        ({"hyphenAsUnderscore": True}, "acua.event.mi-cuenta", "acua.event.mi_cuenta"),
        ({"multitenant": ["{tenant}.{base}"], "tenants": ["costa"]}, f"costa.{TOPIC}", TOPIC),
    ],
)
def test_namespace_follows_the_topic_conventions(folder, topics, topic, namespace):
    folder.write(".avrolint.json", {"topics": topics})
    assert create(folder, topic=topic)["namespace"] == namespace


def test_any_topic_will_do_where_its_rules_are_off(folder):
    folder.write(".avrolint.json", {"rules": {"topic": "off"}})
    assert create(folder, topic="2-orders")["namespace"] == "_2_orders"


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([TOPIC], "--events"),
        (["--events", "A"], "TOPIC"),
        (["../a.b.c", "--events", "A"], "not a topic's name"),
        ([TOPIC, "--events", "A,,B"], "cannot be empty"),
        ([TOPIC, "--events", 'A"'], "cannot hold"),
        ([TOPIC, "--events", "_1"], "needs a letter"),
        ([TOPIC, "--events", "A_B,ab"], "the same event type"),
        ([TOPIC, "--events", "UNKNOWN"], "besides UNKNOWN"),
        ([TOPIC, "--events", "A", "-o", "a.txt"], ".avsc"),
        (["acua.event.mi-cuenta", "--events", "A"], "hyphenAsUnderscore"),
        (["otra.event.cuenta", "--events", "A"], "naming convention"),
        ([f"{TOPIC}.added", "--events", "ADDED"], "its only event type"),
    ],
)
def test_what_would_not_pass_is_not_written(folder, arguments, message):
    folder.write(".avrolint.json", {"topics": {"pattern": "^acua[.]"}})
    result = folder.run("new", *arguments)
    assert result.status == 2
    assert message in result.err
    assert [file.name for file in folder.path.iterdir()] == [".avrolint.json"]


def test_nothing_is_overwritten(folder):
    mine = folder.write(FILE, "mine")
    (folder.path / "link.avsc").symlink_to("nowhere.avsc")
    for output in ([], ["-o", "link.avsc"]):
        result = folder.run("new", TOPIC, "--events", "ADDED", *output)
        assert (result.status, "already exists" in result.err) == (2, True)
    assert mine.read_text() == "mine"
    assert not (folder.path / "nowhere.avsc").exists()


def test_topic_that_has_a_schema_elsewhere_is_refused(folder):
    folder.write(f"avro/{FILE}", event())
    result = folder.run("new", TOPIC, "--events", "ADDED")
    assert (result.status, f"avro/{FILE}" in result.err) == (2, True)


@pytest.mark.parametrize("command", [["check"], ["lint", "."], ["lint", FILE, "-I", "types"]])
def test_fix_inserts_the_shared_type(repo, command):
    repo.commit({"types/Ids.avsc": IDS, **event_using("pago", id="acua.common.Ids")})
    bare = event()
    del bare["fields"][:2]
    file = repo.write(FILE, bare)
    assert repo.run(*command, "--fix").status == 0
    assert json.loads(file.read_text())["fields"][:2] == [
        field("id", "acua.common.Ids"),
        field("created"),
    ]


def design_findings(folder, *arguments):
    found = folder.json(*arguments).findings
    return [(f["rule"], f["path"]) for f in found if f["group"] == "design"]


def test_union_payload_is_reported_only_while_the_event_is_new(repo):
    repo.commit()
    schema = event()
    schema["fields"][3]["type"] = [record("Alta", field("nif")), record("Baja", field("nif"))]
    repo.write(FILE, schema)
    assert design_findings(repo, "check") == [("payload-cannot-grow", "payload")]
    assert design_findings(repo, "check", "--mode", "backward") == []
    assert design_findings(repo, "lint", ".") == []
    repo.commit()
    repo.write(FILE, {**schema, "doc": "Edited"})
    assert design_findings(repo, "check") == []


def test_enum_is_new_only_if_the_change_adds_it(repo):
    old = enum("Old", "A")
    repo.commit({FILE: event(field("a", old), field("b", enum("Named", "A")))})
    renamed = enum("Renamed", "A", aliases=["Named"])
    repo.write(FILE, event(field("a", old), field("b", renamed), optional("c", enum("New", "A"))))
    assert design_findings(repo, "check") == [("enum-without-default", "payload.c")]
    assert design_findings(repo, "lint", ".") == []


def test_enum_that_moves_to_a_file_of_its_own_is_not_new(repo):
    kind = enum("Kind", "A", namespace="acua.common")
    repo.commit({FILE: event(field("a", kind))})
    repo.write(FILE, event(field("a", "acua.common.Kind")))
    repo.write("Kind.avsc", kind)
    repo.write("Other.avsc", enum("Other", "A"))
    assert [(f["file"], f["rule"]) for f in repo.json("check").findings] == [
        ("Other.avsc", "enum-without-default")
    ]


def test_event_type_without_a_default_gets_one_note(repo):
    repo.commit()
    for name, schema in event_using("a", eventType=enum("Kind", "ADDED")).items():
        repo.write(name, schema)
    assert [f["rule"] for f in repo.json("check").findings] == ["event-type-no-default"]
    assert design_findings(repo, "check", "--ignore", "envelope") == [
        ("enum-without-default", "eventType")
    ]


def test_style_rules_are_off_and_then_speak_of_news_alone(repo):
    released = [field("fecha_alta"), field("otroNombre"), field("fecha_baja")]
    repo.commit({FILE: event(*released)})
    repo.write(FILE, event(*released, optional("nuevoCampo"), optional("segundoCampo")))
    assert design_findings(repo, "check") == []
    new = ["payload.nuevoCampo", "payload.segundoCampo"]
    for rule in ("doc-missing", "naming-inconsistent"):
        assert design_findings(repo, "check", "--select", rule) == [(rule, path) for path in new]
    assert ("doc-missing", "payload.fecha_alta") in design_findings(
        repo, "lint", ".", "--select", "doc-missing"
    )


def test_only_the_added_types_of_an_idl_set_are_new(repo):
    old = "enum Old { A } record X {} record Y {} record First { union { X, Y } payload; }"
    repo.commit({"set.avdl": f"protocol P {{ {old} }}"})
    new = "enum New { A } record Second { union { X, Y } payload; }"
    repo.write("set.avdl", f"protocol P {{ {old} {new} }}")
    assert design_findings(repo, "check") == [
        ("enum-without-default", ""),
        ("payload-cannot-grow", "payload"),
    ]


def test_records_get_a_field_for_a_client_that_rejects_empty_ones(folder):
    folder.write(".avrolint.json", {"clients": ["spark"]})
    added = types_of(types_of(create(folder))["payload"])["added"][1]
    assert [each["default"] for each in added["fields"]] == [None]
    assert folder.run("lint", ".", "--strict").status == 0


def test_names_suit_generated_code_and_leave_out_a_version(folder):
    schema = create(folder, topic=f"{TOPIC}.v2", events="ADDED,RESULT")
    assert schema["name"] == "Cuenta"
    assert list(types_of(types_of(schema)["payload"])) == ["addedEvent", "resultEvent"]
