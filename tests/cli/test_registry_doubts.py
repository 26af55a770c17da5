"""A subject that a registry does not show is new only if nothing suggests otherwise."""

import pytest

from support import PLAIN_RULES, TOPIC, field, record

CONFIG = ".avrolint.json"
ALLOW = "--allow-new-subjects"
VALUE, KEY, ALTA = f"{TOPIC}-value", f"{TOPIC}-key", f"{TOPIC}.Alta"
OLD, NEW = (record(ALTA, field("x", kind)) for kind in ("int", "string"))
BREAK = ["type-changed"]


@pytest.fixture
def registry(serve):
    return serve()


@pytest.fixture
def check(folder, registry):
    folder.write(CONFIG, PLAIN_RULES)
    folder.write(f"{VALUE}.avsc", NEW)
    return lambda *options: folder.json("check", "--against", registry.url, *options)


def assert_doubts(check, cause):
    result = check()
    assert result.status == 2 and cause in result.err and ALLOW in result.err, result
    assert check(ALLOW).status == 0


def test_one_new_topic_passes_with_its_key(check, folder):
    folder.write(f"{KEY}.avsc", record(f"{TOPIC}.Key", field("id")))
    result = check()
    assert result.status == 0 and "2 subjects not found, so taken to be new" in result.err, result


def test_two_new_topics_pass_only_beside_one_that_is_found(check, folder, registry):
    for topic in "acua.event.dos", "acua.event.tres":
        folder.write(f"{topic}-value.avsc", record(f"{topic}.Alta", field("id")))
    registry.register(f":.pro:{VALUE}", OLD)
    assert_doubts(check, "has none of these schemas' subjects")
    registry.register(VALUE, NEW)
    assert check().status == 0


def test_namespaces_stand_for_topics_that_nothing_names(check, folder):
    (folder.path / f"{VALUE}.avsc").unlink()
    folder.write("Alta.avsc", NEW)
    folder.write("Baja.avsc", record(f"{TOPIC}.Baja", field("id")))
    assert check().status == 0
    folder.write("Pago.avsc", record("acua.event.pago.Pago", field("id")))
    assert_doubts(check, "has none of these schemas' subjects")


@pytest.mark.parametrize(
    "configured, subject, meant",
    [
        ("topic", ALTA, "record"),
        ("topic", f"{TOPIC}-{ALTA}", "topic-record"),
        ("record", VALUE, "topic"),
    ],
)
def test_another_strategy_has_the_subject(check, folder, registry, configured, subject, meant):
    registry.register(subject, OLD)
    folder.write(CONFIG, {**PLAIN_RULES, "topics": {"subjects": configured}})
    assert_doubts(check, f'"subjects": "{meant}"')
    folder.write(CONFIG, {**PLAIN_RULES, "topics": {"subjects": meant}})
    assert check().rules == BREAK


def test_the_subject_is_listed_in_other_capitals(check, registry):
    registry.register(VALUE.title(), OLD)
    assert_doubts(check, f"the registry lists `{VALUE.title()}`")


@pytest.mark.parametrize("code, cause", [(40401, "the registry lists"), (40402, "serves none")])
def test_the_subject_exists_and_is_not_served(check, registry, code, cause):
    registry.register(VALUE, OLD)
    registry.intercept = lambda handler: "/versions/" in handler.path and handler.refuse(code)
    assert_doubts(check, cause)


def test_an_account_that_may_not_list_can_still_add_a_subject(check, registry):
    registry.intercept = lambda handler: handler.path == "/subjects" and handler.send(403)
    assert check().status == 0


def test_the_subject_is_not_avro(check, registry):
    registry.register(VALUE, "message A {}", schemaType="PROTOBUF")
    assert_doubts(check, "has the schemaType PROTOBUF")


def test_the_namespaces_subject_holds_a_type_that_is_gone(check, folder, registry):
    (folder.path / f"{VALUE}.avsc").rename(folder.path / "Alta.avsc")
    registry.register(VALUE, record(f"{TOPIC}.Creada", field("x", "int")))
    assert_doubts(check, f"Alta.avsc seems to belong to the subject `{VALUE}`")


def test_an_association_comes_before_the_topics_name(check, registry):
    for subject, schema in (VALUE, OLD), ("keys", OLD), ("contract", NEW):
        registry.register(subject, schema)
    registry.associations[TOPIC] = [("key", "keys")]
    assert check().rules == BREAK
    registry.associations[TOPIC].append(("value", "contract"))
    assert check().rules == []
    registry.register("contract", OLD)
    assert check().rules == BREAK


def test_the_associated_subject_is_not_found(check, registry):
    registry.associations[TOPIC] = [("value", "contract")]
    assert_doubts(check, f"`contract` is not found, but is associated with `{TOPIC}`")


def test_associations_that_are_denied_matter_only_to_a_missing_subject(check, registry):
    registry.intercept = lambda handler: "/associations/" in handler.path and handler.send(403)
    assert_doubts(check, "may not ask whether another is associated")
    registry.register(VALUE, NEW)
    assert check().status == 0


def test_a_registry_without_associations_is_asked_once(folder, serve):
    registry = serve("karapace")
    for topic in "a.b.uno", "a.b.dos":
        registry.register(f"{topic}-value", '"int"')
        folder.write(f"{topic}-value.avsc", '"int"')
    assert folder.run("check", "--against", registry.url, "--select", "evolution").status == 0
    assert sum("/associations/" in path for path in registry.paths) == 1


def test_the_offered_command_repeats_the_option(check, folder, registry):
    registry.register(VALUE, OLD)
    assert f" {ALLOW}" in folder.run("check", "--against", registry.url, ALLOW).out
