"""A consumer's reader is held to its producer's schema, from either side."""

import json
import re

import pytest
from avro.datafile import DataFileReader
from avro.errors import SchemaResolutionException
from avro.io import DatumReader
from avro.schema import parse

from support import PLAIN_RULES, TOPIC, Folder, Repository, enum, field, optional, places, record

CONFIG = ".avrolint.json"
FILE = f"{TOPIC}-value.avsc"
COPY = "src/main/avro/Cuenta.avsc"
CENTRAL = PLAIN_RULES | {"readers": ["readers/{consumer}"]}
SERVICE = PLAIN_RULES | {"readers": ["src/main/avro"]}
CANNOT, UNWRITTEN = "reader-cannot-read", "reader-field-unwritten"
SYMBOL, NOT_FOUND = "reader-symbol-unknown", "writer-not-found"
ID, FAX, IBAN, NOTA = field("id"), field("fax"), field("iban"), optional("nota")


def cuenta(*fields, name="Cuenta", **attributes):
    return record(name, *fields, namespace=TOPIC, **attributes)


WRITER = cuenta(ID, FAX, IBAN, NOTA)


def of(consumer, name=FILE):
    return f"readers/{consumer}/{name}"


def decimal(scale):
    return {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": scale}


def estado(*symbols, **attributes):
    return field("estado", enum("Estado", *symbols, **attributes))


def verdict(result):
    return result.status, *result.rules


def consumers(result):
    return {finding["rule"]: finding["consumers"] for finding in result.findings}


@pytest.fixture
def make(tmp_path):
    """A repository with these commits on main, and then on a branch."""

    def made(name, config, *commits):
        repo = Repository(tmp_path / name)
        repo.write(CONFIG, config)
        for files in commits:
            repo.commit(files)
        repo.git("checkout", "-qb", "feature")
        return repo

    return made


@pytest.fixture
def central(make):
    def made(writer=WRITER, config=None, **readers):
        files = {of(name): reader for name, reader in readers.items()}
        return make("schemas", CENTRAL | (config or {}), {FILE: writer} | files)

    return made


@pytest.fixture
def service(make):
    return make("cobros", SERVICE, {COPY: cuenta(ID, FAX)})


@pytest.fixture
def producer(make):
    return make("cuentas", PLAIN_RULES, {FILE: WRITER})


def check(repo, files, *options):
    for name, content in files.items():
        if content is None:
            (repo.path / name).unlink()
        else:
            repo.write(name, content)
    return repo.json("check", *options)


# What a reader can read.

MOVE, CANCEL = record("Move", ID, field("street")), record("Cancel", ID)
MILLIS, MICROS = ({"type": "long", "logicalType": f"timestamp-{u}"} for u in ("millis", "micros"))
LIST = record("Node", ID, optional("next", "Node"))


@pytest.mark.parametrize(
    "written, read, rules",
    [
        ("int", "long", []),
        ("long", "int", [CANNOT]),
        ("string", ["null", "string"], []),
        (["null", "string"], "string", [CANNOT]),
        (["null", "string", "int"], ["null", "string"], [CANNOT]),
        ({"type": "array", "items": "string"}, {"type": "array", "items": "int"}, [CANNOT]),
        ({"type": "map", "values": "int"}, {"type": "array", "items": "int"}, [CANNOT]),
        (MILLIS, MICROS, [CANNOT]),
        (MILLIS, "long", []),
        (decimal(2), "string", [CANNOT]),
        (decimal(2), decimal(4), [CANNOT]),
        (enum("E", "A", "B"), enum("E", "A"), [CANNOT]),
        (enum("E", "A", "B"), enum("E", "A", default="A"), [SYMBOL]),
        (enum("E", "A"), enum("E", "B", "A"), []),
        (enum("E", "A"), enum("F", "A"), [CANNOT]),
        (enum("E", "A"), enum("F", "A", aliases=["E"]), []),
        (MOVE, record("Other", ID), []),
        (["null", MOVE], ["null", record("Other", ID)], []),
        ([MOVE, CANCEL], [CANCEL], [CANNOT]),
        ([MOVE, CANCEL], [record("Move"), CANCEL], []),
        (MOVE, record("Move", field("calle", aliases=["street"])), []),
        (MOVE, record("Move", field("id", aliases=["street"])), [CANNOT]),
        (
            MOVE,
            record("Move", field("e", enum("E", "A"), default="B")),
            [CANNOT, "unusable-default"],
        ),
        (LIST, record("Node", optional("next", "Node")), []),
        (LIST, record("Node", field("id", "int"), optional("next", "Node")), [CANNOT]),
    ],
)
def test_the_verdict_is_that_of_the_decoder(central, written, read, rules):
    repo = central(cuenta(ID, field("x", written)))
    result = check(repo, {of("cobros"): cuenta(field("x", read))}, "--ignore", "design")
    assert result.rules == rules, result
    assert result.status == (CANNOT in rules)


@pytest.mark.parametrize("name", ["otro.Cuenta", f"{TOPIC}.Resumen"])
def test_a_listed_client_must_read_too(central, name):
    repo = central()
    reader = {of("cobros"): record(name, ID)}
    assert verdict(check(repo, reader)) == (0,)
    result = check(repo, reader, "--clients", "java,avsc")
    assert verdict(result) == (1, CANNOT) and result.findings[0]["clients"] == ["avsc"], result


def test_the_groups_for_published_schemas_leave_a_reader_alone(make, producer):
    repo = make("cobros", {"readers": ["src"], "rules": {"design": "error"}}, {COPY: WRITER})
    reader = {f"src/{FILE}": record("otro.cuenta_x", ID), COPY: cuenta(IBAN)}
    result = check(repo, reader, "--with", producer.path)
    assert result.findings == [], result


def test_a_reader_must_still_be_a_schema(central):
    repo = central(cobros=cuenta(field("id", default=1)))
    edited = cuenta(field("id", default=1), IBAN)
    assert verdict(check(repo, {of("cobros"): edited})) == (0, "invalid-default")
    assert verdict(check(repo, {of("avisos"): edited}))[0] == 1


def test_no_mode_excuses_a_reader(central):
    repo = central(config={"mode": "none"}, cobros=cuenta(FAX))
    assert verdict(check(repo, {FILE: cuenta(ID)})) == (1, CANNOT)


# A central repository.


def test_a_finding_names_both_parties_and_stands_in_the_file_that_changed(central):
    repo = central(cobros=cuenta(NOTA), avisos=cuenta(ID, NOTA), otros=cuenta(ID))
    result = check(repo, {FILE: cuenta(ID, FAX, IBAN)})
    assert places(result) == [(FILE, UNWRITTEN)] and result.status == 1, result
    [finding] = result.findings
    assert (
        finding["message"] == "`avisos` and `cobros` read `nota`, which this change stops writing"
    )
    assert finding["consumers"] == ["avisos", "cobros"] and finding["path"] == "nota"
    assert [place["file"] for place in finding["related"]] == [of("avisos"), of("cobros")]


def test_a_field_may_go_together_with_its_last_reader(central):
    repo = central(cobros=cuenta(ID, NOTA))
    assert verdict(check(repo, {FILE: cuenta(ID, FAX, IBAN), of("cobros"): cuenta(ID)})) == (0,)


def test_of_two_edited_files_the_finding_stands_in_the_one_at_fault(central):
    repo = central(cobros=cuenta(ID, NOTA))
    result = check(
        repo, {FILE: cuenta(ID, FAX, IBAN), of("cobros"): cuenta(field("id", "int"), NOTA)}
    )
    assert places(result) == [(FILE, UNWRITTEN), (of("cobros"), CANNOT)], result


def test_a_rename_by_alias_stops_writing_the_old_name(central):
    repo = central(cobros=cuenta(NOTA))
    renamed = cuenta(ID, FAX, IBAN, optional("apunte") | {"aliases": ["nota"]})
    assert UNWRITTEN in check(repo, {FILE: renamed}).rules
    reader = cuenta(NOTA | {"aliases": ["apunte"]})
    assert UNWRITTEN not in check(repo, {of("cobros"): reader}).rules


@pytest.mark.parametrize(
    "edited, rule",
    [
        (cuenta(ID, estado("A")), "field-removed-without-default"),
        (cuenta(ID, field("fax", "int"), estado("A")), "type-changed"),
        (cuenta(ID, optional("fax"), estado("A")), "nullability-changed"),
        (cuenta(ID, FAX, estado("A", "B")), "enum-symbol-added"),
        (None, "schema-deleted"),
    ],
)
def test_an_evolution_error_names_the_consumers_that_it_hurts(central, edited, rule):
    repo = central(cuenta(ID, FAX, estado("A")), cobros=cuenta(FAX, estado("A")), avisos=cuenta(ID))
    result = check(repo, {FILE: edited})
    assert consumers(result)[rule] == (["cobros"] if edited else ["avisos", "cobros"]), result
    assert "`cobros`" in repo.run("check", "--select", rule).out


def test_a_new_symbol_is_told_once(central):
    old = estado("X", "A", default="X")
    repo = central(cuenta(old), cobros=cuenta(estado("X", default="X")))
    result = check(repo, {FILE: cuenta(estado("X", "A", "B", default="X"))})
    assert verdict(result) == (0, SYMBOL), result
    assert "the symbol `B`," in result.findings[0]["message"]
    assert check(repo, {FILE: cuenta(old, doc="Editada")}).findings == []


def test_only_news_blocks(central):
    broken = field("id", "long")
    repo = central(cobros=cuenta(broken))
    assert verdict(check(repo, {FILE: WRITER | {"doc": "Editada"}}, "--strict")) == (0, CANNOT)
    assert verdict(check(repo, {FILE: WRITER, of("cobros"): cuenta(broken, FAX)})) == (0, CANNOT)
    result = check(repo, {of("cobros"): cuenta(broken, field("fax", "long"))})
    assert [finding["severity"] for finding in result.findings] == ["warning", "error"], result


def test_a_broken_consumer_does_not_excuse_breaking_another(central):
    both = estado("A", "B")
    repo = central(
        cuenta(both), {"mode": "backward"}, cobros=cuenta(both), avisos=cuenta(estado("A"))
    )
    result = check(repo, {FILE: cuenta(estado("A", "B", "C"))})
    assert result.status == 1 and consumers(result)[CANNOT] == ["avisos", "cobros"], result


def test_a_moved_reader_keeps_its_faults_unless_its_topic_changes(central):
    broken = cuenta(field("id", "long"))
    repo = central(cobros=broken)
    assert verdict(check(repo, {of("cobros"): None, of("pagos"): broken})) == (0, CANNOT)
    moved = {of("pagos"): None, of("cobros", "acua.event.otro-value.avsc"): broken}
    assert verdict(check(repo, moved)) == (1, NOT_FOUND)


def test_a_break_can_be_accepted_for_one_change(central):
    repo = central(cobros=cuenta(NOTA))
    repo.write(FILE, cuenta(ID, FAX, IBAN))
    assert repo.run("check", "--accept", "cobros is retired").status == 0
    assert verdict(repo.json("check")) == (0,)
    repo.commit()
    repo.git("checkout", "-qB", "main")
    repo.commit({FILE: WRITER | {"fields": [*WRITER["fields"], optional("otro")]}})
    repo.git("checkout", "-qb", "later")
    assert verdict(check(repo, {FILE: cuenta(ID, FAX, IBAN, optional("otro"))})) == (1, UNWRITTEN)


def test_a_change_to_a_shared_type_reaches_the_readers_of_its_users(make):
    def money(*fields):
        return record("comun.Money", *fields)

    files = {FILE: cuenta(field("saldo", "comun.Money")), "Money.avsc": money(ID, NOTA)}
    files[of("cobros")] = cuenta(field("saldo", money(NOTA)))
    files[of("avisos")] = cuenta(field("saldo", "comun.Money"))
    result = check(make("schemas", CENTRAL, files), {"Money.avsc": money(ID)})
    assert places(result) == [("Money.avsc", UNWRITTEN)], result
    assert result.findings[0]["message"].startswith("`cobros` reads `saldo.nota`")


def test_a_new_version_beside_the_old_may_not_stop_writing_a_field(make):
    v1, v2 = (f"{TOPIC}-value.v{number}.avsc" for number in (1, 2))
    repo = make("schemas", CENTRAL, {v1: cuenta(ID, NOTA), of("cobros"): cuenta(NOTA)})
    assert places(check(repo, {v2: cuenta(ID)})) == [(v2, UNWRITTEN)]


def test_a_reader_must_read_each_version_and_is_not_ahead_if_one_has_its_field(make):
    versions = {f"{TOPIC}-value.v1.avsc": cuenta(ID), f"{TOPIC}-value.v2.avsc": cuenta(ID, NOTA)}
    repo = make("schemas", CENTRAL, versions)
    assert verdict(check(repo, {of("cobros"): cuenta(NOTA)})) == (0,)
    required = field("nota", ["null", "string"])
    assert verdict(check(repo, {of("cobros"): cuenta(required)})) == (1, CANNOT)


def test_a_key_is_another_subject(make):
    key = f"{TOPIC}-key.avsc"
    repo = make("schemas", CENTRAL, {FILE: WRITER, key: cuenta(field("id", "int"), name="Key")})
    assert verdict(check(repo, {of("cobros", key): cuenta(field("id", "long"), name="Key")})) == (
        0,
    )
    assert verdict(check(repo, {of("cobros", key): cuenta(ID, name="Key")})) == (1, CANNOT)


def test_one_topic_brings_in_only_its_own_readers(central):
    repo = central(cobros=cuenta(ID))
    other = "acua.event.otro-value.avsc"
    repo.commit({other: record("Otro", ID), of("avisos", other): record("Otro", FAX)})
    result = check(repo, {FILE: WRITER | {"doc": "Editada"}}, "--against", "HEAD")
    assert result.findings == [] and len(result.report["schemas"]) == 1, result


def test_linting_one_file_finds_the_other_side_in_the_repository(central):
    repo = central(cobros=cuenta(field("id", "long")))
    for path, place in [(of("cobros"), of("cobros")), (FILE, FILE), (".", of("cobros"))]:
        assert places(repo.json("lint", path)) == [(place, CANNOT)]


def test_diff_holds_a_reader_to_a_writer_and_never_to_its_past(central):
    repo = central(cobros=cuenta(ID, FAX))
    repo.write(of("cobros"), cuenta(field("id", "long")))
    assert verdict(repo.json("diff", FILE, of("cobros"))) == (1, CANNOT)
    result = repo.json("diff", f"HEAD:{of('cobros')}", of("cobros"))
    assert verdict(result) == (0,) and "is a reader" in result.err, result


def test_a_fix_to_the_writer_is_judged_with_its_readers(central):
    repo = central(cobros=cuenta(ID))
    result = check(repo, {FILE: cuenta(*WRITER["fields"], field("movil"))}, "--fix")
    assert verdict(result) == (0,), result


@pytest.mark.parametrize("edited", ["writer", "reader"])
def test_a_counterexample_is_an_event_that_the_reader_fails_on(central, edited):
    narrow, wide = cuenta(estado("A")), cuenta(estado("A", "B"))
    repo = central(narrow, cobros=narrow) if edited == "writer" else central(wide)
    files = {FILE: wide, of("cobros"): narrow}
    [finding] = check(repo, files, "--counterexamples", "out", "--select", CANNOT).findings
    [example] = finding["counterexamples"]
    with (repo.path / example["file"]).open("rb") as data:
        assert list(DataFileReader(data, DatumReader())) == [{"estado": "B"}]
        data.seek(0)
        with pytest.raises(SchemaResolutionException):
            list(DataFileReader(data, DatumReader(readers_schema=parse(json.dumps(narrow)))))


# The role.


def test_declaring_a_reader_ends_no_subject(make):
    repo = make("cobros", PLAIN_RULES, {COPY: WRITER})
    result = check(repo, {CONFIG: SERVICE})
    assert verdict(result) == (0,) and f"{COPY} is now a reader" in result.err, result


def test_a_first_configuration_that_declares_a_reader_gets_the_notice_too(repo):
    repo.commit({COPY: WRITER})
    result = check(repo, {CONFIG: SERVICE})
    assert verdict(result) == (0,) and f"{COPY} is now a reader" in result.err, result


def test_a_move_among_the_readers_is_a_change_of_role(central):
    result = check(central(), {FILE: None, of("cobros"): WRITER})
    assert verdict(result) == (0,) and "is now a reader" in result.err, result


def test_a_copy_that_becomes_a_reader_is_not_compared_with_the_writer(make):
    repo = make("schemas", PLAIN_RULES, {FILE: WRITER, of("cobros"): cuenta(ID)})
    assert verdict(check(repo, {CONFIG: CENTRAL})) == (0,)


def test_a_reader_is_no_copy_of_a_writer(central):
    repo = central(cobros=WRITER)
    assert verdict(check(repo, {FILE: None})) == (1, "schema-deleted")
    assert verdict(check(repo, {FILE: WRITER, of("cobros"): None})) == (0,)


@pytest.mark.parametrize("name", [FILE, "Cuenta.avsc"])
def test_a_spell_as_a_reader_hides_no_break(make, name):
    as_reader = {CONFIG: PLAIN_RULES | {"readers": [name]}}
    repo = make("schemas", PLAIN_RULES, {name: WRITER}, as_reader, {name: cuenta(ID)})
    result = check(repo, {CONFIG: PLAIN_RULES})
    assert result.status == 1 and "field-removed-without-default" in result.rules, result


def test_a_reader_supplies_types_to_its_own_consumer_alone(central):
    money = {of("cobros", "Money.avsc"): cuenta(ID, name="Money")}
    repo = central(cuenta(field("saldo", cuenta(ID, NOTA, name="Money"))))
    user = cuenta(field("saldo", "Money"))
    assert verdict(check(repo, money | {of("cobros"): user})) == (0,)
    money = {of("cobros", "Money.avsc"): cuenta(FAX, name="Money"), of("avisos"): user}
    assert consumers(check(repo, money)) == {CANNOT: ["cobros"]}
    other = record("Otro", field("x", "solo.Mio"))
    files = {of("cobros", "Mio.avsc"): enum("solo.Mio", "A"), "otro-value.avsc": other}
    assert ("otro-value.avsc", "undefined-type") in places(check(repo, files))


@pytest.mark.parametrize(
    "glob, path, consumer",
    [
        ("services/{consumer}/**/avro", "services/cobros/src/avro/Cuenta.avsc", "cobros"),
        ("**/{consumer}-reader/*.avsc", "a/b/cobros-reader/Cuenta.avsc", "cobros"),
        ("readers/{consumer}.avsc", "readers/cobros.avsc", "cobros"),
        ("readers/{consumer}", "readers/cobros.avsc", "cobros"),
        ("copias", "copias/Cuenta.avsc", "schemas"),
    ],
)
def test_the_glob_or_the_repository_names_the_consumer(central, glob, path, consumer):
    repo = central(config={"readers": [glob]})
    assert consumers(check(repo, {path: cuenta(field("id", "long"))})) == {CANNOT: [consumer]}


@pytest.mark.parametrize(
    "config, cause",
    [
        ({"readers": "readers"}, "must be an array"),
        ({"readers": ["{consumer}/{consumer}"]}, "{consumer} once"),
        ({"readers": ["readers/{customer}"]}, "no other placeholder"),
        ({"with": ["http://127.0.0.1:1"]}, "lists folders"),
        ({"with": ["../gone"]}, "there is no folder ../gone"),
    ],
)
def test_a_bad_configuration_is_refused(folder, config, cause):
    folder.write(CONFIG, config)
    folder.write(FILE, WRITER)
    result = folder.run("lint", ".")
    assert result.status == 2 and cause in result.err and CONFIG in result.err, result


# Matching.


@pytest.mark.parametrize(
    "writer, reader, name",
    [
        (FILE, "Cuenta.avsc", "Cuenta"),
        (FILE, f"{TOPIC}.avsc", "Cuenta"),
        (FILE, FILE, "Resumen"),
        ("Cuenta.avsc", FILE, "Cuenta"),
        ("Cuenta.avsc", "Cuenta.avsc", "Cuenta"),
        (f"{TOPIC}/Cuenta.avsc", FILE, "Resumen"),
    ],
)
def test_a_reader_finds_its_writer(make, writer, reader, name):
    repo = make("schemas", CENTRAL, {writer: WRITER})
    result = check(repo, {of("cobros", reader): cuenta(field("id", "long"), name=name)})
    assert verdict(result) == (1, CANNOT), result


def test_a_reader_without_a_topic_may_go_by_an_alias(central):
    reader = record("cobros.Mia", field("id", "long"), aliases=[f"{TOPIC}.Cuenta"])
    assert verdict(check(central(), {of("cobros", "Mia.avsc"): reader})) == (1, CANNOT)


@pytest.mark.parametrize(
    "renamed",
    [record("otro.Cuenta", ID), cuenta(ID, name="Account", aliases=["Cuenta"])],
)
def test_a_renamed_writer_keeps_its_readers(make, renamed):
    files = {FILE: cuenta(ID, NOTA), of("cobros", "Cuenta.avsc"): cuenta(NOTA)}
    assert UNWRITTEN in check(make("schemas", CENTRAL, files), {FILE: renamed}).rules


def test_a_reader_in_idl_makes_no_writer_look_generated(make):
    idl = f"namespace {TOPIC}; record Cuenta {{ string id; }}"
    repo = make("schemas", {"readers": ["readers"]}, {of("cobros", "c.avdl"): idl})
    assert "envelope-field-missing" in check(repo, {"Cuenta.avsc": WRITER}).rules


def test_another_topic_of_the_same_name_is_no_writer(central):
    reader = {of("cobros", "acua.event.otro-value.avsc"): cuenta(ID)}
    assert verdict(check(central(), reader)) == (1, NOT_FOUND)


def test_a_topic_of_several_events(central):
    alta, baja = cuenta(ID, NOTA, name="Alta"), cuenta(FAX, name="Baja")
    repo = central([alta, baja])
    assert verdict(check(repo, {of("cobros", "Alta.avsc"): cuenta(NOTA, name="Alta")})) == (0,)
    assert verdict(check(repo, {of("avisos"): [alta]})) == (1, CANNOT)
    assert verdict(check(repo, {of("avisos"): None, of("avisos", "A.avsc"): [alta]})) == (1, CANNOT)


def test_idl_on_either_side(make):
    def idl(fields):
        return f"@namespace({json.dumps(TOPIC)}) protocol P {{ record Cuenta {{ {fields} }} }}"

    repo = make("schemas", CENTRAL, {"cuenta.avdl": idl("string id; string? nota = null;")})
    assert verdict(check(repo, {of("cobros", "c.avdl"): idl("long id;")})) == (1, CANNOT)
    files = {of("cobros", "c.avdl"): idl("string? nota = null;"), "cuenta.avdl": idl("string id;")}
    assert places(check(repo, files)) == [("cuenta.avdl", UNWRITTEN)]


# A service, and the producer's checkout.


@pytest.mark.parametrize(
    "fields, expected",
    [
        ([ID], (0,)),
        ([ID, FAX, IBAN], (0,)),
        ([optional("iban", "long")], (1, CANNOT)),
        ([field("movil")], (1, CANNOT)),
        ([optional("ibam")], (0, UNWRITTEN)),
    ],
)
def test_a_service_is_checked_against_its_producer(service, producer, fields, expected):
    result = check(service, {COPY: cuenta(*fields)}, "--with", "../cuentas")
    assert verdict(result) == expected, result
    assert all(finding["consumers"] == ["cobros"] for finding in result.findings)
    assert result.report["schemas"][0]["against"] == [f"../cuentas/{FILE}"]
    result = check(service, {CONFIG: SERVICE | {"with": ["../cuentas"]}}, "--against", "HEAD")
    assert verdict(result) == expected, result


def test_only_a_new_or_edited_reader_needs_a_writer(service):
    assert verdict(check(service, {CONFIG: SERVICE | {"mode": "full"}})) == (0,)
    assert verdict(service.json("lint", ".")) == (0, NOT_FOUND)
    assert verdict(check(service, {COPY: cuenta(ID)})) == (1, NOT_FOUND)


def test_a_missing_writer_is_accepted_for_one_edit(service):
    service.write(COPY, cuenta(ID))
    assert service.run("check", "--accept", "not yet published").status == 0
    assert verdict(service.json("check")) == (0,)
    assert verdict(check(service, {COPY: cuenta(IBAN)})) == (1, NOT_FOUND)


def test_an_edit_to_a_part_of_a_reader_needs_a_writer_too(make):
    part = "src/main/avro/Money.avsc"
    files = {COPY: cuenta(field("saldo", "Money")), part: cuenta(ID, name="Money")}
    result = check(make("cobros", SERVICE, files), {part: cuenta(FAX, name="Money")})
    assert places(result) == [(COPY, NOT_FOUND)], result


def test_a_writer_that_does_not_parse_is_no_writer(service, producer):
    producer.write(FILE, "{")
    result = check(service, {f"src/main/avro/{FILE}": cuenta(ID)}, "--with", producer.path)
    assert verdict(result) == (1, NOT_FOUND) and "does not parse" in result.out, result


@pytest.mark.parametrize("source", ["../gone", "x=", "=../cuentas", "../empty"])
def test_a_source_that_holds_nothing_is_refused(service, producer, source):
    Folder(service.path / "../empty")
    result = check(service, {COPY: cuenta(ID)}, "--with", source)
    assert result.status == 2 and source in result.err, result


def test_a_checkout_inside_is_not_linted_and_obeys_its_own_configuration(make):
    repo = make("cobros", {"readers": ["**/*.avsc"], "exclude": ["deps/x"]}, {COPY: cuenta(FAX)})
    inner = Repository(repo.path / "deps/cuentas")
    inner.commit({FILE: cuenta(ID), "broken.avsc": "{"})
    assert places(repo.json("lint", ".", "--with", "deps/cuentas")) == [(COPY, CANNOT)]


THEIRS = {f"deps/cuentas/{FILE}": cuenta(ID), "deps/cuentas/broken.avsc": "{"}


@pytest.mark.parametrize(
    "config, options", [({}, ["--with", "deps/cuentas"]), ({"with": ["deps/cuentas"]}, [])]
)
def test_check_does_not_lint_an_untracked_source_inside(make, config, options):
    repo = make("cobros", SERVICE | config, {COPY: cuenta(ID)})
    result = check(repo, THEIRS | {COPY: cuenta(FAX)}, *options)
    assert places(result) == [(COPY, CANNOT)] and len(result.report["schemas"]) == 1, result


def test_a_source_inside_is_not_linted_against_a_folder(folder):
    for name, content in THEIRS.items():
        folder.write(name, content)
    folder.write(CONFIG, SERVICE)
    folder.write(f"old/{COPY}", cuenta(ID))
    result = check(folder, {COPY: cuenta(FAX)}, "--against", "old", "--with", "deps/cuentas")
    assert places(result) == [(COPY, CANNOT)], result


def test_a_committed_source_is_not_linted_once_it_is_excluded(make):
    repo = make("cobros", SERVICE | {"with": ["deps/cuentas"], "exclude": ["deps"]}, THEIRS)
    edits = {"deps/cuentas/broken.avsc": "[", COPY: cuenta(FAX)}
    assert places(check(repo, edits)) == [(COPY, CANNOT)]


@pytest.mark.parametrize("baseline", ["git", "registry"])
@pytest.mark.parametrize("path", [FILE, f"{TOPIC}-value.v2.avsc"])
def test_naming_our_own_folder_as_a_source_hides_no_break(make, serve, baseline, path):
    registry = serve()
    registry.register(f"{TOPIC}-value", WRITER)
    repo = make("schemas", PLAIN_RULES | {"with": ["own"]}, {f"own/{FILE}": WRITER})
    options = ["--against", registry.url] if baseline == "registry" else []
    result = check(repo, {f"own/{path}": cuenta(ID)}, *options)
    assert result.status == 1 and "field-removed-without-default" in result.rules, result


def test_a_move_into_a_source_ends_the_subject(make):
    repo = make("schemas", PLAIN_RULES, {FILE: WRITER})
    result = check(repo, {FILE: None, f"deps/{FILE}": cuenta(ID)}, "--with", "deps")
    assert verdict(result) == (1, "schema-deleted"), result


def test_a_revision_supplies_writers(service):
    service.git("checkout", "-q", "--orphan", "cuentas")
    service.git("rm", "-rqf", ".")
    service.commit({FILE: WRITER})
    service.git("checkout", "-q", "feature")
    result = check(service, {COPY: cuenta(field("id", "long"))}, "--with", "cuentas")
    assert verdict(result) == (1, CANNOT), result
    assert result.findings[0]["related"][0]["file"] == f"cuentas:{FILE}"


def test_the_staged_reader_is_checked(service, producer):
    service.write(COPY, cuenta(field("id", "long")))
    service.git("add", "-A")
    result = check(service, {COPY: cuenta(ID)}, "--staged", "--with", producer.path)
    assert verdict(result) == (1, CANNOT), result


# A producer, and its consumers' checkouts.


@pytest.mark.parametrize("source, name", [("../cobros", "cobros"), ("pagos=../cobros", "pagos")])
def test_a_producer_learns_whom_it_would_hurt(make, producer, source, name):
    make("cobros", SERVICE, {COPY: cuenta(NOTA), "own-value.avsc": "{"})
    result = check(producer, {FILE: cuenta(ID, FAX, IBAN)}, "--with", source)
    assert places(result) == [(FILE, UNWRITTEN)] and consumers(result) == {UNWRITTEN: [name]}
    assert f"--with {source}" in producer.run("check", "--with", source).out


def test_a_foreign_reader_that_does_not_parse_is_told_of(make, producer):
    make("cobros", SERVICE, {f"src/main/avro/{FILE}": "{"})
    result = check(producer, {FILE: cuenta(ID, FAX, IBAN)}, "--with", "../cobros")
    assert result.status == 0 and "does not parse" in result.err, result


# Earlier versions.

GAINED = [{FILE: cuenta(ID)}, {FILE: cuenta(ID, field("fax", default=""))}]


def test_transitive_holds_a_reader_to_earlier_versions(make):
    repo = make("schemas", CENTRAL, *GAINED)
    assert verdict(check(repo, {of("cobros"): cuenta(FAX)})) == (0,)
    for command in ["check"], ["check", "--against", "HEAD"]:
        result = repo.json(*command, "--transitive")
        assert verdict(result) == (1, CANNOT) and "earlier version" in result.out, result
    assert verdict(
        check(repo, {of("cobros"): cuenta(GAINED[1][FILE]["fields"][1])}, "--transitive")
    ) == (0,)


def test_the_history_of_a_checkout_counts(make):
    cuentas = make("cuentas", PLAIN_RULES, *GAINED)
    repo = make("cobros", SERVICE | {"transitive": True}, {COPY: cuenta(ID)})
    assert verdict(check(repo, {COPY: cuenta(FAX)}, "--with", "../cuentas")) == (1, CANNOT)
    assert verdict(repo.json("lint", ".", "--with", "../cuentas")) == (1, CANNOT)
    cuentas.git("clone", "-q", "--depth=1", cuentas.path.as_uri(), "../shallow")
    result = repo.run("check", "--with", "../shallow")
    assert result.status == 2 and "shallow" in result.err, result


def test_a_window_leaves_out_what_was_replaced_before_it(repo):
    repo.write(CONFIG, CENTRAL)
    for files in GAINED:
        repo.write(FILE, files[FILE])
        repo.git("add", "-A")
        repo.git("commit", "-qm", "old", env={"GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z"})
    assert verdict(check(repo, {of("cobros"): cuenta(FAX)}, "--transitive=30d")) == (0,)


def test_a_former_copy_is_no_earlier_writer(make):
    copies = {FILE: WRITER, of("cobros"): cuenta(ID)}
    repo = make("schemas", PLAIN_RULES, copies, {CONFIG: CENTRAL})
    assert verdict(check(repo, {of("avisos"): cuenta(FAX)}, "--transitive")) == (0,)


# A registry.


@pytest.mark.parametrize("option", ["--with", "--against"])
@pytest.mark.parametrize(
    "path, subject",
    [
        (FILE, f"{TOPIC}-value"),
        ("Cuenta.avsc", f"{TOPIC}-value"),
        ("Cuenta.avsc", "cuentas-value"),
        ("Cuenta.avsc", f"{TOPIC}.Cuenta"),
        (FILE, f"{TOPIC}-{TOPIC}.Cuenta"),
    ],
)
def test_a_registry_supplies_writers(make, serve, option, path, subject):
    registry = serve()
    registry.register(subject, WRITER)
    repo, path = make("cobros", SERVICE, {}), f"src/main/avro/{path}"
    result = check(repo, {path: cuenta(IBAN)}, option, registry.url)
    assert verdict(result) == (0,) and result.err == "", result
    assert verdict(check(repo, {path: cuenta(field("movil"))}, option, registry.url)) == (1, CANNOT)


@pytest.mark.parametrize("level", ["NONE", "FULL_TRANSITIVE"])
def test_a_subjects_level_does_not_apply_to_a_reader(service, serve, level):
    registry = serve()
    registry.level = level
    for files in GAINED:
        registry.register(f"{TOPIC}-value", files[FILE])
    registry.register("acua.event.otro-value", record("Otro", ID))
    options = "--against", registry.url
    assert verdict(check(service, {COPY: cuenta(FAX)}, *options)) == (0,)
    assert verdict(service.json("check", *options, "--transitive")) == (1, CANNOT)
    assert verdict(check(service, {COPY: cuenta(IBAN)}, *options)) == (1, CANNOT)
    assert not any("otro" in path for path in registry.paths)


def test_a_registry_without_the_subject_is_no_pass(service, serve):
    registry = serve()
    registry.register("acua.event.otro-value", record("Otro", ID))
    assert verdict(service.json("check", "--against", registry.url)) == (1, NOT_FOUND)


def test_a_deployment_may_not_stop_writing_what_is_read(central, serve):
    registry = serve()
    registry.register(f"{TOPIC}-value", WRITER)
    repo = central(cuenta(ID, FAX, IBAN), cobros=cuenta(NOTA))
    result = repo.json("check", "--against", registry.url)
    assert places(result) == [(FILE, UNWRITTEN)] and result.status == 1, result


# Who reads what.


@pytest.fixture
def nested(central):
    def event(*fields):
        return cuenta(field("payload", record("Datos", *fields)))

    return central(event(ID, IBAN, NOTA), cobros=event(ID, NOTA), avisos=event(ID))


def test_readers_lists_each_topics_consumers(nested):
    assert nested.run("readers").out.splitlines() == [
        TOPIC,
        "  avisos reads payload.id",
        f"    in {of('avisos')}",
        "  cobros reads payload.id, payload.nota",
        f"    in {of('cobros')}",
    ]
    assert nested.json("readers", cwd="readers").report["consumers"] == ["avisos", "cobros"]


@pytest.mark.parametrize(
    "operands, names",
    [
        ([TOPIC], ["avisos", "cobros"]),
        ([f"{TOPIC}.Cuenta", "payload"], ["avisos", "cobros"]),
        ([TOPIC, "payload.nota"], ["cobros"]),
        ([TOPIC, "nota"], ["cobros"]),
        ([TOPIC, "payload.iban"], []),
    ],
)
def test_readers_of_a_topic_or_a_field(nested, operands, names):
    result = nested.json("readers", *operands)
    assert result.status == 0 and result.report["consumers"] == names, result


@pytest.mark.parametrize(
    "operands, meant", [(["acua.event.cuneta"], TOPIC), ([TOPIC, "payload.noat"], "payload.nota")]
)
def test_a_typo_does_not_read_as_nobody(nested, operands, meant):
    result = nested.run("readers", *operands)
    assert result.status == 2 and f"did you mean `{meant}`" in result.err, result


def test_readers_goes_by_the_writers_names_and_takes_other_repositories(make, producer):
    make("cobros", SERVICE, {COPY: cuenta(field("cuenta", aliases=["iban"]))})
    assert producer.json("readers", "--with", "../cobros").report["readers"] == [
        {
            "consumer": "cobros",
            "file": f"../cobros/{COPY}",
            "topic": TOPIC,
            "key": False,
            "name": f"{TOPIC}.Cuenta",
            "writers": [FILE],
            "fields": ["iban"],
        }
    ]


def test_readers_lists_a_reader_without_a_writer(service):
    assert "whose writer is not known" in service.run("readers").out


# The smallest reader.

CALLE = record("Direccion", field("calle"), field("numero", "int"))
LARGE = cuenta(
    ID,
    field("envio", CALLE, default={"calle": "", "numero": 0}),
    optional("otras", {"type": "array", "items": "Direccion"}),
    field("hecho", [MOVE, CANCEL]),
)


@pytest.mark.parametrize(
    "only, fields",
    [
        ("envio,id", LARGE["fields"][:2]),
        (
            "envio.calle",
            [field("envio", record("Direccion", field("calle")), default={"calle": ""})],
        ),
        (
            "otras.numero",
            [
                optional(
                    "otras", {"type": "array", "items": CALLE | {"fields": CALLE["fields"][1:]}}
                )
            ],
        ),
        ("hecho.street", [field("hecho", [record("Move", field("street")), record("Cancel")])]),
    ],
)
def test_bundle_only_prints_a_reader_that_passes(central, only, fields):
    repo = central(LARGE)
    reader = repo.run("bundle", FILE, "--only", only).out
    assert json.loads(reader) == cuenta(*fields)
    assert check(repo, {of("cobros"): reader}).findings == []


@pytest.mark.parametrize("only", ["envio.cale", "id.x", "id,"])
def test_bundle_only_refuses_a_path_that_leads_nowhere(central, only):
    result = central(LARGE).run("bundle", FILE, "--only", only)
    assert result.status == 2 and "there is no field" in result.err and not result.out, result


def test_a_reader_does_not_take_the_name_of_a_new_topic(make):
    repo = make("schemas", {"readers": ["readers"]}, {of("cobros"): cuenta(ID)})
    assert repo.run("new", TOPIC, "--events", "ADDED").status == 0


# Migrations.


def waits(plan):
    actions = [action for step in plan["steps"] for action in step["rollout"]]
    return [action.get("consumers") for action in actions if action.get("for") == "consumers"]


@pytest.mark.parametrize("old", [[], [f"HEAD:{FILE}"]])
def test_a_plan_names_the_consumers_that_it_waits_for(central, old):
    repo = central(cobros=cuenta(ID, FAX), avisos=cuenta(ID))
    repo.write(FILE, cuenta(ID, IBAN, NOTA))
    plan = repo.json("migrate", *old, FILE).report
    assert waits(plan) == [["cobros"]]
    assert [len(step["heldBy"]) for step in plan["steps"]] == [0, 1]
    assert [step["accept"] for step in plan["steps"]] == [None, None]
    text = repo.run("migrate", *old, FILE).out
    assert "among them `cobros`." in text and "avisos" not in text


def test_check_holds_back_the_step_that_removes_a_field(central):
    optional_fax = field("fax", default="")
    repo = central(cuenta(ID, optional_fax), cobros=cuenta(optional_fax))
    assert verdict(check(repo, {FILE: cuenta(ID)})) == (1, UNWRITTEN)
    assert verdict(check(repo, {of("cobros"): cuenta(ID)})) == (0,)


def test_a_plan_knows_the_readers_of_other_repositories(service, producer):
    producer.write(FILE, cuenta(ID, IBAN, NOTA))
    assert waits(producer.json("migrate", FILE, "--with", "../cobros").report) == [["cobros"]]


@pytest.mark.parametrize("old", [[], [FILE]])
def test_a_reader_needs_no_plan(central, old):
    repo = central(cobros=cuenta(ID, FAX))
    repo.write(of("cobros"), cuenta(ID))
    result = repo.run("migrate", *old, of("cobros"))
    assert result.status == 2 and "is a reader" in result.err, result


# The catalogue.


def page(repo, name):
    return re.sub(r"\s+", " ", re.sub(r"<[^>]*>", " ", (repo.path / "site" / name).read_text()))


def test_the_catalogue_shows_who_reads_each_topic_and_field(central):
    repo = central(cobros=cuenta(ID, NOTA), **{"<i>avisos": cuenta(ID)})
    assert repo.run("docs", "-o", "site", "pro=main").out.startswith("1 topic in 1 environment:")
    text = page(repo, f"topic.pro.{TOPIC}.html")
    assert "Read by &lt;i&gt;avisos cobros" in text
    assert "id string Read by &lt;i&gt;avisos, cobros fax string iban" in text
    assert "null Read by cobros" in text
    assert not (repo.path / "site/types.pro.html").exists()


@pytest.mark.parametrize("reader, is_safe", [(cuenta(NOTA), False), (cuenta(ID), True)])
@pytest.mark.parametrize("place", ["here", "elsewhere", "beside registries"])
def test_a_promotion_that_breaks_a_reader_is_not_safe(make, serve, place, reader, is_safe):
    files = {FILE: WRITER} | ({} if place == "elsewhere" else {of("cobros"): reader})
    repo = make("schemas", CENTRAL, files)
    repo.commit({FILE: cuenta(ID, FAX, IBAN)})
    arguments = ["pre=feature", "pro=main"]
    if place == "elsewhere":
        arguments += ["--with", make("cobros", SERVICE, {COPY: reader}).path]
    if place == "beside registries":
        pre, pro = serve(), serve()
        pre.register(f"{TOPIC}-value", cuenta(ID, FAX, IBAN))
        pro.register(f"{TOPIC}-value", WRITER)
        arguments = [f"pre={pre.url}", f"pro={pro.url}"]
    assert repo.run("docs", "-o", "site", *arguments).status == 0
    text = page(repo, "promotion.pre.pro.html")
    assert ("Not safe" not in text) == is_safe == ("stops writing" not in text), text
    assert "Read by cobros" in page(repo, f"topic.pro.{TOPIC}.html")
