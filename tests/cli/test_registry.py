"""What `check`, `diff`, `lint` and `docs` make of a registry's subjects."""

import os
import pty
import subprocess
from dataclasses import replace
from urllib.parse import quote

import pytest

from registry_server import DIALECTS, ClosedPort, Dialect
from support import PROGRAM, TOPIC, enum, environment, event, field, optional, places, record

SUBJECT = f"{TOPIC}-value"
FILE = f"{SUBJECT}.avsc"
MONEY = "acua.common.Money"
RELEASED = event(field("saldo", "long"))
SAFE = event(field("saldo", "long"), optional("iban"))
ADDED = event(field("saldo", "long"), field("iban"))  # breaks backward
REMOVED = event()  # breaks forward
BREAK = ["field-added-without-default"]


@pytest.fixture
def registry(serve):
    return serve()


@pytest.fixture(params=DIALECTS)
def any_registry(serve, request):
    return serve(request.param)


def check(folder, registry, *options):
    return folder.json("check", "--against", registry.url, *options)


def statuses(result):
    return {schema["file"]: schema["status"] for schema in result.report["schemas"]}


def compared_with(result):
    """For each schema, the subject and number of each old version."""
    return {
        schema["file"]: [name.partition("/subjects/")[2] for name in schema["against"]]
        for schema in result.report["schemas"]
        if schema["against"]
    }


def money(*fields):
    return record(MONEY, field("cents", "long"), *fields)


def test_a_schema_is_compared_with_its_subjects_latest_version(folder, any_registry):
    any_registry.register(SUBJECT, event(field("saldo", "boolean")))
    latest = any_registry.register(SUBJECT, RELEASED)
    any_registry.register("another.teams.topic-value", RELEASED)
    folder.write(FILE, SAFE)
    result = check(folder, any_registry)
    assert (result.status, result.rules) == (0, []), result
    assert result.report["schemas"][0]["against"] == [latest]
    folder.write(FILE, ADDED)
    result = check(folder, any_registry)
    assert (result.status, places(result)) == (1, [(FILE, *BREAK)]), result


def test_a_subject_that_is_not_found_is_new_and_counted(folder, any_registry):
    folder.write(FILE, RELEASED)
    assert statuses(check(folder, any_registry)) == {FILE: "new"}
    result = folder.run("check", "--against", any_registry.url)
    assert result.status == 0 and "1 subject not found" in result.out, result


@pytest.mark.parametrize("files", [{FILE: RELEASED}, {"Plain.avsc": record("Plain")}, {}])
def test_a_wrong_address_makes_nothing_new(folder, any_registry, files):
    for name, schema in files.items():
        folder.write(name, schema)
    result = folder.run("check", "--against", f"{any_registry.url}/wrong")
    assert result.status == 2 and "HTTP 404" in result.err, result
    with ClosedPort() as port:
        assert folder.run("check", "--against", port.url).status == 2


def test_only_the_named_paths_are_asked_for(folder, registry):
    registry.register(SUBJECT, RELEASED)
    folder.write(f"a/{FILE}", ADDED)
    folder.write("b/acua.event.otro-value.avsc", event(namespace="acua.event.otro"))
    assert check(folder, registry, "b").status == 0
    assert not any(TOPIC in path for path in registry.paths)
    assert check(folder, registry, "a").rules == BREAK


def test_a_committed_schema_is_compared_too(repo, registry):
    registry.register(SUBJECT, RELEASED)
    repo.commit({FILE: ADDED})
    repo.write(FILE, SAFE)
    assert check(repo, registry).rules == []
    assert check(repo, registry, "--staged").rules == BREAK
    assert check(repo, registry, "--to", "HEAD").rules == BREAK


@pytest.mark.parametrize("is_global", [False, True])
@pytest.mark.parametrize(
    "level, mode, failing",
    [
        ("NONE", "none", []),
        ("BACKWARD", "none", [ADDED]),
        ("FORWARD", "none", [REMOVED]),
        ("FULL", "none", [ADDED, REMOVED]),
        ("NONE", "forward", [REMOVED]),
        ("BACKWARD", "forward", [ADDED, REMOVED]),
    ],
)
def test_the_level_and_the_mode_both_protect(folder, any_registry, is_global, level, mode, failing):
    old = any_registry.register(SUBJECT, RELEASED)
    any_registry.level = level if is_global else "FULL"
    any_registry.levels = {} if is_global else {SUBJECT: level}
    for schema in ADDED, REMOVED:
        folder.write(FILE, schema)
        assert check(folder, any_registry, "--mode", mode).status == (schema in failing)
        assert folder.run("diff", old, FILE, "--mode", mode).status == (schema in failing)


@pytest.mark.parametrize("path", ["/apis/ccompat/v6", "/apis/ccompat/v7"])
@pytest.mark.parametrize(
    "reported, rule_status", [("NONE", None), ("FORWARD", None), ("NONE", 403), ("NONE", 404)]
)
def test_old_apicurio_enforces_a_global_level_that_it_hides(
    folder, serve, path, reported, rule_status
):
    def hide(handler):
        if rule_status and "/rules/" in handler.path:
            return handler.send(rule_status)
        return "/config/" in handler.path and handler.send(200, {"compatibilityLevel": reported})

    registry = serve(Dialect(path, "BACKWARD"))
    registry.register(SUBJECT, RELEASED)
    registry.intercept = hide
    folder.write(FILE, ADDED)
    assert check(folder, registry, "--mode", "none").rules == BREAK


def test_a_subject_inherits_its_contexts_level_before_the_global_one(folder, serve):
    registry = serve("redpanda")
    old = registry.register(f":.pre:{SUBJECT}", RELEASED)
    registry.level, registry.levels = "NONE", {":.pre:": "BACKWARD"}
    folder.write(FILE, ADDED)
    assert folder.json("diff", old, FILE, "--mode", "none").rules == BREAK


WITH_INT = event(field("saldo", "long"), optional("iban", "int"))  # SAFE cannot read it


@pytest.mark.parametrize("target", ["contract", ":.pro:contract", f":.pro:{SUBJECT}"])
def test_an_alias_has_its_targets_level_and_versions(folder, registry, target):
    registry.register(target, WITH_INT)
    registry.register(target, RELEASED)
    registry.aliases[SUBJECT] = target
    folder.write(FILE, SAFE)
    registry.levels = {SUBJECT: "FULL_TRANSITIVE", target: "FULL"}
    assert check(folder, registry).rules == []
    registry.levels = {SUBJECT: "FULL", target: "FULL_TRANSITIVE"}
    assert check(folder, registry).rules == ["type-changed"]


def test_an_alias_has_its_targets_references(folder, registry):
    registry.register("money", money(field("currency")))
    registry.register(":.pro:money", money())
    registry.register(":.pro:contract", event(field("saldo", MONEY)), (MONEY, "money", 1))
    registry.aliases[SUBJECT] = ":.pro:contract"
    folder.write(FILE, event(field("saldo", money(field("currency")))))
    assert check(folder, registry).rules == BREAK


def test_another_contexts_subject_is_not_taken_for_ours(folder, registry):
    registry.register(f":.pre:{SUBJECT}", RELEASED)
    folder.write(FILE, ADDED)
    result = check(folder, registry)
    assert (result.status, statuses(result)) == (0, {FILE: "new"}), result
    result = folder.run("diff", f"{registry.url}/subjects/{SUBJECT}/versions/1", FILE)
    assert result.status == 2 and "has no version 1" in result.err, result


def test_another_contexts_version_is_no_reference_of_ours(folder, registry):
    registry.register("money", money())
    registry.register(":.pre:money", money())
    registry.register(":.pre:money", money())
    old = registry.register(SUBJECT, event(field("saldo", MONEY)), (MONEY, "money", 2))
    result = folder.run("lint", old)
    assert result.status == 2 and "which the registry does not show" in result.err, result


def test_the_context_of_the_address_is_ours(folder, serve):
    registry = serve(Dialect("/contexts/.pre"))
    registry.register(SUBJECT, RELEASED)
    registry.subjects[SUBJECT][1]["subject"] = f":.pre:{SUBJECT}"
    registry.level, registry.levels = "NONE", {SUBJECT: "FULL"}
    folder.write(FILE, ADDED)
    assert check(folder, registry, "--mode", "none").rules == BREAK


@pytest.mark.parametrize("names", [(10, 20), (2, 3), (7, 5)])
def test_apicurios_versions_have_names(folder, serve, names):
    registry = serve("apicurio")
    registry.register(SUBJECT, WITH_INT)
    registry.register(SUBJECT, RELEASED)
    first, latest = registry.subjects[SUBJECT].values()
    registry.subjects[SUBJECT] = dict(zip(names, [first, latest], strict=True))
    registry.intercept = lambda handler: "/latest" in handler.path and handler.send(200, latest)
    folder.write(FILE, SAFE)
    assert check(folder, registry).rules == []
    assert check(folder, registry, "--transitive").rules == ["type-changed"]
    registry.dialect = replace(registry.dialect, version_limit=1)
    result = check(folder, registry, "--transitive")
    assert result.status == 2 and "cut short" in result.err, result


def test_the_version_before_a_disabled_one_is_the_latest(folder, serve):
    registry = serve("apicurio")
    for schema in ADDED, RELEASED, ADDED:
        registry.register(SUBJECT, schema)
    registry.intercept = lambda handler: (
        handler.path.endswith((f"{SUBJECT}/versions/latest", "/3")) and handler.refuse(40402)
    )
    folder.write(FILE, ADDED)
    assert check(folder, registry).rules == BREAK
    assert len(folder.json("lint", registry.url).report["schemas"]) == 1


def test_an_unknown_level_is_no_pass(folder, registry):
    registry.register(SUBJECT, RELEASED)
    registry.level = "SIDEWAYS"
    folder.write(FILE, SAFE)
    result = check(folder, registry)
    assert result.status == 2 and "compatibility level" in result.err, result


@pytest.mark.parametrize(
    "level, options",
    [("FULL_TRANSITIVE", []), ("NONE", ["--transitive"]), ("NONE", ["--transitive=9d"])],
)
def test_transitive_means_every_version_that_is_not_deleted(folder, any_registry, level, options):
    any_registry.register(SUBJECT, event(field("saldo", "long"), optional("iban", "int")))
    any_registry.register(SUBJECT, "deleted")
    any_registry.register(SUBJECT, RELEASED)
    any_registry.deleted.add((SUBJECT, 2))
    folder.write(FILE, SAFE)
    assert check(folder, any_registry).status == 0
    any_registry.levels[SUBJECT] = level
    result = check(folder, any_registry, *options)
    assert result.status == 1, result
    assert compared_with(result) == {FILE: [f"{SUBJECT}/versions/{n}" for n in (3, 1)]}


def test_a_window_leaves_out_the_breaks_that_are_already_registered(folder, registry):
    registry.register(SUBJECT, event(field("saldo", "boolean")))
    registry.register(SUBJECT, RELEASED)
    folder.write(FILE, SAFE)
    assert check(folder, registry, "--transitive=7d").rules == []
    assert check(folder, registry, "--transitive").rules == ["type-changed"]
    registry.level = "FULL_TRANSITIVE"
    assert check(folder, registry, "--transitive=7d").rules == ["type-changed"]


def test_a_cut_list_of_versions_is_completed(folder, serve):
    registry = serve(replace(DIALECTS["apicurio"], version_limit=2))
    for _ in range(6):
        registry.register(SUBJECT, RELEASED)
    registry.deleted.add((SUBJECT, 4))
    folder.write(FILE, SAFE)
    result = check(folder, registry, "--transitive")
    assert compared_with(result) == {FILE: [f"{SUBJECT}/versions/{n}" for n in (6, 5, 3, 2, 1)]}


def test_references_are_read_at_their_pinned_versions(folder, any_registry):
    any_registry.register("money", money())
    any_registry.register("money", money(field("currency")))
    any_registry.deleted.add(("money", 1))
    wallet = record("acua.common.Wallet", field("cash", MONEY))
    any_registry.register("wallet", wallet, (MONEY, "money", 1))
    schema = event(field("wallet", wallet["name"]))
    old = any_registry.register(SUBJECT, schema, (wallet["name"], "wallet", 1))
    folder.write(FILE, schema)
    folder.write("Wallet.avsc", wallet)
    folder.write("Money.avsc", money())
    assert check(folder, any_registry).rules == []

    folder.write("Money.avsc", money(field("currency")))
    assert places(check(folder, any_registry)) == [("Money.avsc", *BREAK)]
    assert folder.json("diff", old, FILE, "-I", ".").rules == BREAK


def test_two_subjects_may_pin_different_versions_of_a_type(folder, registry):
    for number, topic in enumerate(["acua.event.uno", "acua.event.dos"], 1):
        registry.register("money", money(*[field("currency")] * (number - 1)))
        schema = event(field("saldo", MONEY), namespace=topic)
        registry.register(f"{topic}-value", schema, (MONEY, "money", number))
        folder.write(f"{topic}-value.avsc", event(field("saldo", money()), namespace=topic))
    assert places(check(folder, registry)) == [
        ("acua.event.dos-value.avsc", "field-removed-without-default")
    ]
    assert folder.json("lint", registry.url).rules == []


def test_only_a_reference_defines_a_type(folder, registry):
    registry.register("money", money())
    registry.register(SUBJECT, event(field("saldo", MONEY)))
    folder.write("Money.avsc", money())
    assert folder.json("lint", registry.url, "-I", ".").rules == ["undefined-type"]


def test_a_union_of_references_is_a_schema(folder, registry):
    registry.register("event", RELEASED)
    name = f"{TOPIC}.Cuenta"
    old = registry.register(SUBJECT, [name], (name, "event", 1))
    folder.write(FILE, [ADDED])
    assert folder.json("diff", old, FILE).status == 1
    folder.write(FILE, [SAFE])
    assert folder.json("diff", old, FILE).status == 0


def test_a_reference_stays_in_its_referrers_context(folder, registry):
    registry.register("money", '"int"')
    registry.register(":.pre:money", money())
    registry.register(f":.pre:{SUBJECT}", event(field("saldo", MONEY)), (MONEY, "money", 1))
    result = folder.json("lint", f"{registry.url}/subjects/:.pre:{SUBJECT}/versions/latest")
    assert (result.status, result.rules) == (0, []), result
    assert result.report["schemas"][0]["topic"] == TOPIC


@pytest.mark.parametrize(
    "references, complaint",
    [
        ({"a": "a"}, "form a cycle"),
        ({"a": "b", "b": "c", "c": "b"}, "form a cycle"),
        ({"a": "gone"}, "version 1 of the subject `gone`, which the registry does not show"),
        ({"a": "proto"}, "is not Avro"),
        ({f"s{i}": f"s{i + 1}" for i in range(300)}, "more than 200 deep"),
    ],
)
def test_unsound_references_fail(folder, registry, references, complaint):
    registry.register("proto", "message A {}", schemaType="PROTOBUF")
    registry.register("s300", '"int"')
    for subject, target in references.items():
        registry.register(subject, record(subject), (target, target, 1))
    result = folder.run("lint", registry.url)
    assert result.status == 2 and complaint in result.err and "help:" in result.err, result


@pytest.mark.parametrize("has_cycle", [False, True])
def test_two_ways_to_one_version_are_no_cycle(folder, registry, has_cycle):
    references = {"a": "bcd", "b": "cd", "c": "d", "d": "b" if has_cycle else ""}
    for subject, targets in references.items():
        registry.register(subject, record(subject), *((name, name, 1) for name in targets))
    result = folder.run("lint", f"{registry.url}/subjects/a/versions/1", "--select", "schema")
    assert (result.status, "form a cycle" in result.err) == (2 * has_cycle, has_cycle), result


def test_references_without_an_end_fail(folder, registry):
    def invent(handler):
        number = int(handler.path.split("/")[2])
        reference = {"name": "a", "subject": str(number + 1), "version": 1}
        return handler.send(200, {"version": 1, "schema": '"a"', "references": [reference]})

    registry.intercept = invent
    result = folder.run("lint", f"{registry.url}/subjects/1/versions/1")
    assert result.status == 2 and "have no end" in result.err, result


@pytest.mark.parametrize(
    "reply",
    [
        {},
        {"version": 1},
        {"version": "1", "schema": '"int"'},
        {"version": 1, "schema": {"type": "int"}},
        {"version": 1, "schema": '"int"', "references": {}},
        {"version": 1, "schema": '"int"', "references": [{"name": "a"}]},
        {"error_code": 40401},
    ],
)
def test_a_reply_that_is_no_version_fails(folder, registry, reply):
    registry.intercept = lambda handler: handler.send(200, reply)
    folder.write(FILE, SAFE)
    result = check(folder, registry)
    assert result.status == 2 and "not a version of a subject" in result.err, result


@pytest.mark.parametrize(
    "strategy, subject",
    [("record", f"{TOPIC}.Cuenta"), ("topic-record", f"{TOPIC}-{TOPIC}.Cuenta")],
)
def test_subjects_may_be_named_after_records(folder, registry, strategy, subject):
    registry.register(subject, RELEASED)
    folder.write(FILE, ADDED)
    folder.write(".avrolint.json", {"topics": {"subjects": strategy}})
    assert check(folder, registry).rules == BREAK


def test_an_unknown_strategy_is_refused(folder, registry):
    folder.write(".avrolint.json", {"topics": {"subjects": "name"}})
    result = check(folder, registry)
    assert result.status == 2 and "topic-record" in result.err, result


def test_a_key_has_a_subject_of_its_own(folder, registry):
    registry.register(SUBJECT, RELEASED)
    registry.register(f"{TOPIC}-key", record("Key", field("id")))
    folder.write(f"{TOPIC}-key.avsc", record("Key", field("id", "long")))
    result = check(folder, registry)
    assert "type-changed" in result.rules, result
    assert compared_with(result) == {f"{TOPIC}-key.avsc": [f"{TOPIC}-key/versions/1"]}


def test_a_schema_without_a_topic_is_found_by_its_namespace_or_is_new(folder, registry):
    registry.register(SUBJECT, RELEASED)
    folder.write("Cuenta.avsc", ADDED)
    folder.write("Otra.avsc", event(name="Otra"))
    result = check(folder, registry, "--select", "evolution")
    assert statuses(result) == {"Cuenta.avsc": "compared", "Otra.avsc": "new"}, result
    assert ("Cuenta.avsc", *BREAK) in places(result)
    assert f"1 subject not found, so taken to be new: `{TOPIC}.Otra`" in result.err


def test_a_topics_folder_gives_its_subject_only_to_the_last_event(folder, registry):
    registry.register(SUBJECT, event(field("saldo", money())))
    folder.write(f"{TOPIC}/v1.avsc", event())
    folder.write(f"{TOPIC}/v2.avsc", event(field("saldo", MONEY)))
    folder.write(f"{TOPIC}/Money.avsc", money())
    result = check(folder, registry)
    assert result.rules == [], result
    assert list(compared_with(result)) == [f"{TOPIC}/v2.avsc"]


TENANTS = {"topics": {"multitenant": ["{tenant}.{base}"], "tenants": ["costa", "sierra", "selva"]}}


def test_a_multitenant_schema_is_compared_with_each_tenant(folder, registry):
    registry.register(f"costa.{SUBJECT}", ADDED)
    registry.register(f"sierra.{SUBJECT}", RELEASED)
    folder.write(".avrolint.json", TENANTS)
    folder.write(FILE, ADDED)
    result = check(folder, registry)
    assert result.rules == BREAK, result
    assert compared_with(result) == {
        FILE: [f"{t}.{SUBJECT}/versions/1" for t in ("costa", "sierra")]
    }

    folder.write(f"sierra.{FILE}", SAFE)
    result = check(folder, registry)
    assert result.rules == [], result
    assert compared_with(result) == {
        FILE: [f"costa.{SUBJECT}/versions/1"],
        f"sierra.{FILE}": [f"sierra.{SUBJECT}/versions/1"],
    }


def test_a_namespace_that_includes_the_tenant_hides_no_other_tenant(folder, registry):
    registry.register(f"sierra.{SUBJECT}", RELEASED)
    folder.write(".avrolint.json", TENANTS)
    folder.write(f"costa.{FILE}", {**ADDED, "namespace": f"costa.{TOPIC}"})
    result = check(folder, registry, "--select", "evolution")
    assert compared_with(result) == {f"costa.{FILE}": [f"sierra.{SUBJECT}/versions/1"]}, result


def test_other_formats_are_counted_and_skipped(folder, any_registry):
    any_registry.register(SUBJECT, RELEASED, schemaType="AVRO")
    any_registry.register(
        "a.b.proto-value", "message A {}", ("x", "gone", 1), schemaType="PROTOBUF"
    )
    any_registry.register("a.b.json-value", "{}", schemaType="JSON")
    result = folder.run("lint", any_registry.url)
    assert result.status == 0 and "2 subjects in another format" in result.out, result

    result = folder.run("lint", f"{any_registry.url}/subjects/a.b.json-value/versions/1")
    assert result.status == 2 and "JSON" in result.err, result


def test_lint_examines_each_latest_version_under_its_subjects_topic(folder, any_registry):
    any_registry.register(SUBJECT, "{")
    any_registry.register(SUBJECT, RELEASED)
    wrong = any_registry.register("acua.event.otro-value", RELEASED)
    result = folder.json("lint", any_registry.url)
    assert (result.status, places(result)) == (1, [(wrong, "namespace-topic-mismatch")]), result
    assert folder.run("lint", any_registry.url, "--fix").status != 0
    assert not list(folder.path.iterdir())


def stock(registry, count):
    for number in range(count):
        registry.register(f"s{number}", '"int"')


def test_a_long_list_is_read_to_its_end(folder, any_registry):
    stock(any_registry, 1200)
    assert len(folder.json("lint", any_registry.url).report["schemas"]) == 1200


def test_a_short_page_is_not_the_last(folder, serve):
    registry = serve(Dialect(subject_limit=7, pages=True))
    stock(registry, 20)
    assert len(folder.json("lint", registry.url).report["schemas"]) == 20


def test_a_list_that_is_cut_and_cannot_be_paged_is_no_pass(folder, serve):
    registry = serve(Dialect(subject_limit=1000))
    stock(registry, 1001)
    result = folder.run("lint", registry.url)
    assert result.status == 2 and "exactly 1000 subjects" in result.err, result


@pytest.mark.parametrize("shown", [0, 3])
def test_old_apicurio_gives_the_rest_through_its_own_interface(folder, serve, shown):
    registry = serve(Dialect("/apis/ccompat/v6", subject_limit=shown))
    stock(registry, 5)
    artifacts = [{"id": name, "type": "AVRO"} for name in registry.subjects]
    artifacts.append({"id": "api", "type": "OPENAPI"})
    registry.intercept = lambda handler: (
        handler.path.startswith("/apis/registry/v2/groups/default/artifacts?")
        and handler.send(200, {"artifacts": artifacts, "count": 6})
    )
    result = folder.json("lint", registry.url)
    assert (len(result.report["schemas"]), result.err) == (5, "")
    artifacts.pop()
    result = folder.run("lint", registry.url)
    assert result.status == 2 and "cut short" in result.err, result


def test_apicurios_long_list_is_no_pass_without_its_own_interface(folder, serve):
    registry = serve(Dialect("/apis/ccompat/v7", subject_limit=990))
    stock(registry, 1001)
    result = folder.run("lint", registry.url)
    assert result.status == 2 and "may be cut short" in result.err, result


def test_pages_that_overlap_are_no_pass(folder, registry):
    pages = iter([["a", "b"], ["b", "d"], []])
    registry.intercept = lambda handler: handler.send(200, next(pages))
    result = folder.run("lint", registry.url)
    assert result.status == 2 and "overlap" in result.err, result


def test_a_list_without_an_end_fails(folder, registry):
    def invent(handler):
        return handler.send(200, [f"{len(registry.requests)}.{i}" for i in range(200_000)])

    registry.intercept = invent
    result = folder.run("lint", registry.url)
    assert result.status == 2 and "has no end" in result.err, result


NAMES = [
    "a.avdl",
    "a/b",
    "../../up",
    "..",
    "a b+c%2F",
    "año?#&",
    '<script>"\\',
    "\x1b[2J",
    "{a,b}[1-2]",
    "x" * 400,
]


def test_a_subjects_name_is_data(folder, registry, tmp_path):
    for name in NAMES:
        registry.register(name, RELEASED)
        registry.register(f"{name}-value", RELEASED)
    result = folder.run("lint", registry.url)
    assert result.status == 1 and "\x1b" not in result.out + result.err, result
    assert len(folder.json("lint", registry.url).report["schemas"]) == 2 * len(NAMES)
    assert f"/subjects/{quote('a b+c%2F', safe='')}/versions/latest" in registry.paths

    assert folder.run("docs", "-o", "site", f"pro={registry.url}").status == 0
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert all(folder.path / "site" in path.parents for path in written)
    assert not any('<script>"' in path.read_text() for path in written if path.suffix == ".html")


def test_a_version_is_an_operand_on_either_side(folder, any_registry):
    first, second = (any_registry.register(SUBJECT, schema) for schema in (RELEASED, ADDED))
    folder.write(FILE, ADDED)
    assert folder.json("diff", first, second).rules == BREAK
    assert folder.json(first + "/schema", FILE).rules == BREAK
    assert folder.json("diff", first.removesuffix("1") + "latest", FILE).rules == []

    for old, complaint in [
        (first + "0", "no version 10"),
        (first.replace(TOPIC, "other"), "`other-value`"),
        (any_registry.url, "/versions/latest"),
    ]:
        result = folder.run("diff", old, FILE)
        assert result.status == 2 and complaint in result.err, result
    result = folder.run("check", "--against", first)
    assert result.status == 2 and "avrolint diff" in result.err, result


def test_the_catalogue_shows_each_environments_registry(folder, serve):
    pre, pro = serve(), serve("apicurio")
    for registry, fields in (pre, [field("currency")]), (pro, []):
        registry.register("money", money(field("never_deployed")))
        registry.register("money", money(*fields))
        registry.register("money", money(field("not_yet_used")))
        registry.register(SUBJECT, event(field("saldo", MONEY)), (MONEY, "money", 2))
    pro.register("a.b.proto-value", "message A {}", schemaType="PROTOBUF")
    env = {"SCHEMA_REGISTRY_BEARER_TOKEN": "s3cret"}
    result = folder.run("docs", "-o", "site", f"pre={pre.url}", f"pro={pro.url}", env=env)
    assert result.status == 0, result
    assert pre.authorizations == pro.authorizations == {None}

    site = "".join(path.read_text() for path in folder.path.rglob("*.html"))
    assert TOPIC in site and "currency" in site and "never_deployed" not in site
    assert "field-added-without-default" in site and "a.b.proto-value" in site


@pytest.mark.parametrize(
    "style", ["text", "json", "junit", "checkstyle", "sarif", "github", "gitlab", "markdown"]
)
def test_no_output_shows_the_password_of_an_address(folder, registry, style):
    old = registry.register(SUBJECT, RELEASED).replace("//", "//key:s3cret@")
    base = registry.url.replace("//", "//key:s3cret@")
    folder.write(FILE, ADDED)
    for command in (
        ["check", "--verbose", f"--against={base}"],
        ["check", "--against", base, "--against", base],
        ["check", f"--agianst={base}"],
        ["check", "--merge-base", base],
        ["check", base],
        ["diff", old, FILE],
        ["diff", old, old, old],
        ["lint", base],
        [base],
    ):
        result = folder.run(*command, "--format", style)
        assert "s3cret" not in result.out + result.err, command
    assert folder.run("docs", "-o", "site", base).status in (0, 2)
    assert folder.run("docs", "-o", "site", f"pro={base}").status == 0
    assert not any(b"s3cret" in path.read_bytes() for path in folder.path.rglob("*.*"))


@pytest.mark.parametrize("start", ["", "//", "htps://", "https:/", "https//", " https://", "pro="])
@pytest.mark.parametrize("password", ["s3cret", "/s3cret=+@s3cret"])
def test_an_address_without_its_scheme_does_not_show_its_password(repo, start, password):
    repo.commit({FILE: RELEASED})
    address = f"{start}key:{password}@127.0.0.1:8081"
    for command in (
        ["check", "--against", address, "--format", "json"],
        ["diff", f"{address}/subjects/a/versions/1", FILE],
        ["docs", "-o", "site", address],
    ):
        result = repo.run(*command)
        assert result.status == 2 and "help: write https://KEY:SECRET@127.0.0.1" in result.err
        assert "s3cret" not in result.out + result.err, command
    assert "s3cret" not in repo.run("check", f"-against={address}").err


def test_a_revision_or_a_file_with_an_at_sign_is_no_address(repo):
    repo.commit({f"@acua/{FILE}": RELEASED, "a:b@c": RELEASED})
    for old in f"HEAD:@acua/{FILE}", f"HEAD@{{0}}:@acua/{FILE}", "a:b@c":
        assert repo.run("diff", old, f"@acua/{FILE}").status == 0


@pytest.mark.parametrize(
    "level, is_safe", [("NONE", True), ("FULL", True), ("FULL_TRANSITIVE", False)]
)
def test_a_promotion_is_judged_as_check_judges_it(folder, serve, level, is_safe):
    pre, pro = serve(), serve()
    pro.register(SUBJECT, event(field("saldo", "long"), optional("iban", "int")))
    pro.register(SUBJECT, RELEASED)
    pro.level = level
    pre.register(SUBJECT, SAFE)
    pre.register("a.b.proto-value", "message A {}", schemaType="PROTOBUF")
    folder.write(FILE, SAFE)
    assert check(folder, pro, "--mode", "none").status == (not is_safe)
    for source in pre.url, ".":
        folder.run("docs", "-o", "site", f"pre={source}", f"pro={pro.url}", "--mode", "none")
        page = (folder.path / "site/promotion.pre.pro.html").read_text()
        assert ("type-changed" not in page) == ("Not safe" not in page) == is_safe


def test_a_shared_type_is_checked_through_its_users(folder, registry):
    registry.register(SUBJECT, event(field("saldo", money())))
    folder.write(FILE, event(field("saldo", MONEY)))
    folder.write("common/Money.avsc", money(field("currency")))
    result = check(folder, registry, "common")
    assert places(result) == [("common/Money.avsc", *BREAK)]
    assert statuses(result) == {FILE: "compared", "common/Money.avsc": "compared"}
    assert [change["path"] for change in result.report["changes"]] == ["currency"]
    result = folder.run("migrate", "common/Money.avsc", "--against", registry.url)
    assert result.status == 2 and "name a schema that uses it" in result.err, result


def test_tenants_are_found_by_a_pattern_alone(folder, registry):
    registry.register(f"{TOPIC}.costa-value", RELEASED)
    registry.register("acua.event.otro-value", REMOVED)
    registry.register(f":.pre:{TOPIC}.sierra-value", REMOVED)
    folder.write(FILE, ADDED)
    result = check(folder, registry, "--multitenant", "{base}.{tenant}", "--select", "evolution")
    assert compared_with(result) == {FILE: [f"{TOPIC}.costa-value/versions/1"]}, result


def test_a_break_can_be_fixed_under_the_subjects_level(repo, registry):
    registry.register(SUBJECT, RELEASED)
    repo.commit({FILE: ADDED})
    assert check(repo, registry, "--mode", "none", "--staged", "--fix").rules == BREAK
    assert check(repo, registry).rules == []


IDL = """namespace acua.event.cuenta;
record Alta { long saldo; string iban; }
record Baja { long saldo; }
"""


@pytest.mark.parametrize("strategy, prefix", [("record", ""), ("topic-record", f"{TOPIC}-")])
def test_each_event_of_an_idl_file_has_its_subject(folder, registry, strategy, prefix):
    for name in "Alta", "Baja":
        registry.register(
            f"{prefix}{TOPIC}.{name}", record(f"{TOPIC}.{name}", field("saldo", "long"))
        )
    folder.write("events.avdl", IDL)
    folder.write(".avrolint.json", {"topics": {"subjects": strategy}})
    result = check(folder, registry, "--select", "evolution")
    assert result.rules == BREAK and len(compared_with(result)["events.avdl"]) == 2, result


def test_an_idl_file_is_compared_with_its_topics_subject(folder, registry):
    registry.register(SUBJECT, record(f"{TOPIC}.Alta", field("saldo", "long")))
    folder.write(f"{SUBJECT}.avdl", IDL.partition("record Baja")[0])
    assert check(folder, registry, "--select", "evolution").rules == BREAK


@pytest.mark.parametrize("names_version", [False, True])
def test_each_step_of_a_migration_passes_against_the_one_before(folder, registry, names_version):
    registry.register("money", money())
    old = registry.register(SUBJECT, event(field("saldo", MONEY)), (MONEY, "money", 1))
    folder.write(FILE, event(field("saldo", MONEY), field("iban")))
    folder.write("Money.avsc", money())
    operands = (
        [old, FILE, "-I", "Money.avsc"] if names_version else [FILE, "--against", registry.url]
    )
    steps = folder.json("migrate", *operands, "-o", "../steps").report["steps"]
    assert len(steps) == 2
    for step in steps:
        for file in step["files"]:
            folder.write(file["replaces"], (folder.path / file["file"]).read_bytes())
        text = (folder.path / FILE).read_text()
        assert check(folder, registry).status == 0
        registry.register(SUBJECT, text, (MONEY, "money", 1))


def test_a_transitive_subject_cuts_a_migration_short(folder, registry):
    old = registry.register(SUBJECT, RELEASED)
    folder.write(FILE, ADDED)
    assert len(folder.json("migrate", old, FILE).report["steps"]) == 2
    registry.level = "FULL_TRANSITIVE"
    assert len(folder.json("migrate", old, FILE).report["steps"]) == 1


def test_a_migration_is_held_to_a_transitive_subjects_earlier_versions(folder, registry):
    registry.register(SUBJECT, event(field("saldo", "long"), optional("iban", "int")))
    old = registry.register(SUBJECT, RELEASED)
    registry.level = "FULL_TRANSITIVE"
    folder.write(FILE, SAFE)
    assert folder.run("migrate", old, FILE).status == 1


def test_a_version_is_bundled_with_the_types_that_it_pins(folder, registry):
    registry.register("money", money())
    registry.register("money", money(field("currency")))
    wallet = record("acua.common.Wallet", field("cash", MONEY))
    registry.register("wallet", wallet, (MONEY, "money", 2))
    schema = record("a.Event", field("saldo", MONEY), field("wallet", wallet["name"]))
    # Of two versions of one type, the first that the references lead to is taken.
    pins = (MONEY, "money", 1), (wallet["name"], "wallet", 1)
    url = registry.register(SUBJECT, schema, *pins)
    registry.authorization = "Bearer t"
    folder.write("client.properties", f"schema.registry.url={registry.url}\nbearer.auth.token=t")
    result = folder.run("bundle", url, "--registry-config", "client.properties")
    saldo, purse = (member["type"] for member in result.report["fields"])
    assert (saldo["fields"], purse["fields"]) == (money()["fields"], wallet["fields"])


def test_changes_are_listed_against_a_registry(folder, registry):
    registry.register(SUBJECT, RELEASED)
    folder.write(FILE, SAFE)
    [change] = check(folder, registry).report["changes"]
    assert (change["file"], change["kind"], change["path"]) == (FILE, "added", "payload.iban")


def test_a_deployed_shared_enum_is_not_new(folder, registry):
    colour = enum("acua.common.Colour", "RED")
    registry.register(SUBJECT, event(field("colour", colour)))
    folder.write(FILE, event(field("colour", colour["name"])))
    folder.write("Colour.avsc", colour)
    assert check(folder, registry).findings == []


def test_an_empty_registry_is_no_clean_one(folder, registry):
    assert folder.run("lint", registry.url).status == 2
    assert folder.run("docs", "-o", "site", f"pro={registry.url}").status == 2


def test_a_break_against_a_registry_can_be_accepted(folder, registry):
    registry.register(SUBJECT, RELEASED)
    folder.write(FILE, ADDED)
    reason = f"{registry.url}/ticket?id=1"
    assert check(folder, registry, "--accept", reason).status == 0
    assert check(folder, registry).status == 0


def test_a_terminal_gets_progress(folder, registry):
    stock(registry, 2)
    registry.delay = 0.3
    screen, terminal = pty.openpty()
    command = [PROGRAM, "lint", "-q", registry.url]
    subprocess.run(command, cwd=folder.path, env=environment(), stderr=terminal, check=False)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"avrolint: 0 of 2 replies" in shown.read(4096)
