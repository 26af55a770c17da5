"""`avrolint docs`, judged by the files that it writes."""

import html
import json
import os
import re
import shutil
from html.parser import HTMLParser

import avro.io
import avro.schema
import pytest

from support import PLAIN_RULES, PROGRAM, ROOT, TOPIC, enum, event, field, optional, record

FILE = f"{TOPIC}-value.avsc"
MARKUP = '</td><script>alert("x")</script> & <img src=x onerror=alert(1)> {{title}}'
TENANTS = {"topics": {"multitenant": ["{base}.{tenant}"], "tenants": ["norte", "sur"]}}


def decode(schema, value):
    """Fails unless this is the schema's value in Avro's JSON encoding. python3-avro cannot read
    that encoding, so it supplies the schema and judges the leaves."""
    if schema.type == "union":
        [(name, inner)] = [("null", None)] if value is None else value.items()
        [branch] = [each for each in schema.schemas if getattr(each, "fullname", each.type) == name]
        decode(branch, inner)
    elif schema.type == "record":
        assert list(value) == [each.name for each in schema.fields]
        for each in schema.fields:
            decode(each.type, value[each.name])
    elif schema.type in ("array", "map"):
        for item in value if schema.type == "array" else value.values():
            decode(schema.items if schema.type == "array" else schema.values, item)
    else:
        bare = {"type": schema.type} | schema.props
        bare.pop("logicalType", None)
        value = value.encode("latin-1") if schema.type in ("bytes", "fixed") else value
        assert avro.io.validate(avro.schema.parse(json.dumps(bare)), value), (bare, value)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.pieces, self.listings = [], [], []
        self.parts = {}  # the listings, by the id of the <details> that they are in
        self.in_listing = False
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join("".join(self.pieces).split())
        self.ids = set(self.values("id"))
        self.links = self.values("href") + self.values("src")

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]

    def examples(self):
        """Each with the bundled schema that follows it."""
        waiting = []
        for name, text in self.parts.items():
            if name and name.endswith("example"):
                waiting.append(json.loads(text))
            elif name and name.endswith("bundle"):
                yield from ((example, text) for example in waiting)
                waiting = []

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "pre":
            self.in_listing = True
            self.listings.append("")

    def handle_endtag(self, tag):
        if tag == "pre":
            self.in_listing = False
            folds = [attributes for name, attributes in self.tags if name == "details"]
            self.parts[folds[-1].get("id") if folds else None] = self.listings[-1]

    def handle_data(self, data):
        self.pieces.append(data)
        if self.in_listing:
            self.listings[-1] += data


class Site(dict):
    """Every site that a test makes is also held to what all must meet."""

    def __init__(self, path):
        super().__init__({file.name: Page(file) for file in path.glob("*.html")})
        for name, page in self.items():
            assert len(page.ids) == len(page.values("id")), name
            for tag, attributes in page.tags:
                assert tag != "style" and (tag != "script" or "src" in attributes), name
                assert not [key for key in attributes if re.match("on|style", key)], name
            for link in page.links:
                self.check_link(path, name, link)
            for example, bundle in page.examples():
                decode(avro.schema.parse(bundle), example)
        script = (path / "search-index.js").read_text(encoding="utf-8")
        self.index = json.loads(re.sub(r",(\s*\])", r"\1", script[script.index("[") : -2]))
        for _, _, page, items in self.index:
            for _, _, anchor, *_ in items:
                self.check_link(path, "search-index.js", f"{page}#{anchor}")

    def check_link(self, path, name, link):
        target, _, anchor = link.partition("#")
        assert "/" not in target and (path / (target or name)).is_file(), (name, link)
        assert not anchor or anchor in self[target or name].ids, (name, link)

    def topic(self, environment="pro", name=TOPIC):
        return self[f"topic.{environment}.{name}.html"]

    @property
    def topics(self):
        return sorted(name for name in self if name.startswith("topic."))

    @property
    def unlisted(self):
        return self["unlisted.html"].text

    @property
    def promotion(self):
        return self["promotion.pre.pro.html"].text


def publish(folder, *arguments):
    result = folder.run("docs", "-o", "site", *arguments)
    assert result.status == 0, result
    return Site(folder.path / "site")


def promote(folder, pre, pro, *options):
    folder.write(f"pre/{FILE}", pre)
    folder.write(f"pro/{FILE}", pro)
    return publish(folder, *options, "pre", "pro")


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


def reply(subject, schema):
    return {"subject": subject, "version": 1, "id": 7, "schema": json.dumps(schema)}


def test_the_example(folder):
    shutil.copytree(ROOT / "fixtures/catalogue", folder.path, dirs_exist_ok=True)
    result = folder.run("docs", "-o", "site", "pre", "pro")
    assert result.out == "4 topics in 2 environments, 1 schema not listed: site/index.html\n"
    site = Site(folder.path / "site")
    assert "Not safe to promote" in site["index.html"].text
    assert "1 invalid 1 breaking 1 changed 1 new 1 the same" in site.promotion


def test_a_topic_shows_its_payload_before_its_folded_envelope(folder):
    saldo = field("saldo", "long", default=42, doc="Céntimos del año")
    source = folder.write(f"pro/{FILE}", event(saldo, optional("etiquetas", enum("Color", "AZUL"))))
    page = publish(folder, "pro").topic()
    parts = ["ADDED", "saldo long 42 Céntimos del año", "null or Color", "Envelope", "eventId"]
    assert re.search(".*".join(parts), page.text)
    assert "Used by Datos.etiquetas" in page.text
    assert f"#type-{TOPIC}.Color" in page.links
    assert ("details", {"id": "envelope"}) in page.tags
    assert page.listings[-1] == source.read_text()


def test_the_source_keeps_its_comments_and_loses_its_encoding(folder):
    text = '// "año\n' + json.dumps(event(field("a", doc='\\"')), indent=1)
    folder.write(f"pro/{FILE}", text.encode("utf-16"))
    assert publish(folder, "pro").topic().listings[-1] == text


def test_a_schemas_text_stays_text(folder):
    marked = event(field("a", doc=MARKUP, default=MARKUP)) | {"doc": MARKUP}
    folder.write("pre/<img src=x>.avsc", MARKUP)
    site = promote(folder, marked, event(field("a")))
    for page in site.topic("pre"), site["promotion.pre.pro.html"]:
        assert MARKUP in page.text
    assert "<img src=x>.avsc" in site.unlisted
    assert not [tag for page in site.values() for tag, _ in page.tags if tag == "img"]


def test_the_example_event_is_valid(folder):
    primitives = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"]
    schema = event(
        *(field(f"a_{kind}", kind) for kind in primitives),
        field("huella", {"type": "fixed", "name": "Huella", "size": 4}),
        field("mapa", {"type": "map", "values": ["null", "Huella", enum("Color", "AZUL")]}),
        field("arbol", record("Nodo", field("hijos", {"type": "array", "items": "Nodo"}))),
        optional("otro", "Nodo"),
    )
    folder.write(f"pro/{FILE}", schema)
    [(example, _)] = publish(folder, "pro").topic().examples()
    assert example["payload"]["otro"] is not None


def test_a_schema_without_a_finite_value_has_no_example(folder):
    folder.write(f"pro/{FILE}", event(field("siguiente", "Datos")))
    assert "endless" in publish(folder, "pro").topic().text


def test_a_topic_has_a_section_for_each_event_and_for_its_key(folder):
    alta = record("Alta", field("payload", "int"), namespace=TOPIC)
    folder.write(f"pro/{FILE}", [event(), alta])
    folder.write(f"pro/{TOPIC}-key.avsc", '"string"')
    page = publish(folder, "pro").topic()
    examples = [example for example, _ in page.examples()]
    assert examples[1:] == [{f"{TOPIC}.Alta": {"payload": 1}}, "text"]
    assert "Key string" in page.text


def test_a_multitenant_topic_appears_once_with_its_tenants(folder):
    folder.write(".avrolint.json", TENANTS)
    for tenant in "norte", "sur":
        folder.write(f"pro/{TOPIC}.{tenant}-value.avsc", event())
    site = publish(folder, "pro")
    assert site.topics == [f"topic.pro.{TOPIC}.html"]
    assert f"{TOPIC} norte sur" in site["index.html"].text
    assert len(list(site.topic().examples())) == 1


def test_a_file_named_after_the_base_name_is_no_tenants(folder):
    folder.write(".avrolint.json", {"rules": {"namespace-topic-mismatch": "off"}})
    for name in TOPIC, f"{TOPIC}.norte":
        folder.write(f"pro/{name}-value.avsc", event())
    site = publish(folder, "--multitenant", "{base}.{tenant}", "pro")
    assert site.topics == [f"topic.pro.{TOPIC}.html"]


def test_a_configured_tenant_stays_one_whatever_its_namespace(folder):
    folder.write(".avrolint.json", {**TENANTS, "rules": {"namespace-topic-mismatch": "off"}})
    folder.write(f"pro/{TOPIC}.norte-value.avsc", event(namespace=f"{TOPIC}.norte"))
    assert publish(folder, "pro").topics == [f"topic.pro.{TOPIC}.html"]


def test_tenants_that_differ_are_shown_and_promoted_apart(folder):
    for name in "pre/{}.norte", "pro/{}.norte", "pro/{}.sur":
        folder.write(name.format(TOPIC) + "-value.avsc", event())
    folder.write(f"pre/{TOPIC}.sur-value.avsc", event(field("iban")))
    site = publish(folder, "--multitenant", "{base}.{tenant}", "pre", "pro")
    assert len(list(site.topic("pre").examples())) == 2
    assert f"{TOPIC}.sur-value" in site.promotion and "norte" not in site.promotion


def test_a_shared_type_links_the_topics_that_use_it(folder):
    folder.write("pro/Dinero.avsc", record("comun.Dinero", field("centimos", "long")))
    folder.write("pro/Color.avsc", enum("comun.Color", "AZUL"))
    for topic in TOPIC, "acua.event.pago":
        folder.write(f"pro/{topic}-value.avsc", event(field("a", "comun.Dinero"), namespace=topic))
    site = publish(folder, "pro")
    assert "centimos" in site.topic().text
    assert "topic.pro.acua.event.pago.html" in site.topic().links
    assert re.search("Color.*No topic uses it.*Dinero", site["types.pro.html"].text)
    assert "Every schema is listed" in site.unlisted


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.b.c-value.avsc", event(namespace="x"), 'Remedy: write "namespace": "a.b.c"'),
        ("a.b.c-value.avsc", '{"type": "record" "name": "A"}', "explain invalid-json"),
        ("a.b.c-value.avsc", event(field("a", "Nada"), namespace="a.b.c"), "undefined-type"),
        ("a.b.c-value.avsc", b"\xff\x00\x01", "explain invalid-json"),
        ("a.b.c-value.avsc", "[" * 1001 + "]" * 1001, "levels"),
        ("a.b.c-key.avsc", '"string"', "key"),
        ("Suelto.avsc", event(name="Suelto"), "explain topic-unknown"),
        ("Roto.avsc", "", "explain invalid-json"),
        ("a.json", {"error_code": 40401, "message": "Subject not found"}, "Subject not found"),
        ("a.json", reply("a.b.c-value", "") | {"schemaType": "PROTOBUF"}, "PROTOBUF"),
        ("a.b.c-value.json", '{"subject": "a.b.c-value", "sch', "explain invalid-json"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_schema_that_is_left_out_has_its_reason_and_stops_no_other(folder, name, content, reason):
    folder.write(f"pro/{FILE}", event())
    folder.write(f"pro/{name}", content)
    site = publish(folder, "pro")
    assert site.topics == [f"topic.pro.{TOPIC}.html"]
    assert re.search(f"{name}.*{reason}", site.unlisted)


def test_a_name_that_two_files_define_is_shown_twice(folder):
    folder.write("pro/Dinero.avsc", record("comun.Dinero", field("a", enum("Moneda", "EUR"))))
    own = field("b", enum("comun.Moneda", "USD"))
    folder.write(f"pro/{FILE}", event(field("a", "comun.Dinero"), own))
    assert publish(folder, "pro").topic().text.count("enum Moneda") == 2


def test_a_flaw_in_a_shared_type_leaves_its_users_out(folder):
    folder.write("types/Dinero.avsc", record("comun.Dinero", field("a", "long", default="x")))
    folder.write(f"pro/{FILE}", event(field("a", "comun.Dinero")))
    site = publish(folder, "-I", "types", "pro")
    assert site.topics == []
    assert re.search(f"{FILE}.*Dinero.avsc.*invalid-default", site.unlisted)


def test_a_namespace_does_not_matter_once_its_rule_is_off(folder):
    folder.write(f"pro/{FILE}", event(namespace="otro"))
    folder.write(".avrolint.json", {"rules": {"namespace-topic-mismatch": "off"}})
    assert publish(folder, "pro").topics


@pytest.mark.parametrize(
    ("pre", "verdict", "detail"),
    [
        (json.dumps(event(field("a"))), "Nothing to promote", "1 the same"),
        (event(field("a"), optional("b")), "Safe to promote", "added field Datos.b null or string"),
        (event(field("a", doc="Nuevo")), "Safe to promote", "added doc to Datos.a Nuevo"),
        (event(field("a"), field("b")), "Not safe", "explain field-added-without-default"),
        (event(field("a", "int")), "Not safe", "changed type of Datos.a string int"),
        (event(), "Not safe", "removed field Datos.a"),
        (event(field("a"), namespace="otro"), "Not safe", "is not listed"),
        ("{", "Not safe", "explain invalid-json"),
    ],
    ids=["layout", "optional", "doc", "required", "type", "removed", "namespace", "invalid"],
)
def test_a_promotion_has_a_verdict_and_its_grounds(folder, pre, verdict, detail):
    site = promote(folder, pre, event(field("a")))
    assert verdict in site["index.html"].text
    assert verdict in site.promotion and detail in site.promotion


def test_a_promotion_protects_the_directions_of_the_mode(folder):
    site = promote(folder, event(), event(field("a")), "--mode", "backward")
    assert "Safe to promote" in site.promotion and "Only backward" in site.promotion


def test_a_promotion_mentions_an_accepted_break(repo):
    repo.commit({FILE: event()})
    repo.commit({FILE: event(field("iban"))})
    assert repo.run("check", "--against", "main~1", "--accept", "agreed").status == 0
    text = publish(repo, "pre=main", "pro=main~1").promotion
    assert "Safe to promote" in text and "1 finding accepted as deliberate" in text


def test_a_schema_without_a_topic_calls_for_care_only_if_it_is_new(folder):
    folder.write("pro/Suelto.avsc", event())
    folder.write("pre/Suelto.avsc", event())
    assert "Nothing to promote" in publish(folder, "pre", "pro").promotion
    folder.write("pre/Suelto.avsc", event(optional("a")))
    assert "with care" not in publish(folder, "pre", "pro").promotion
    folder.write("pre/Nuevo.avsc", event(namespace="acua.event.nuevo"))
    assert "with care" in publish(folder, "pre", "pro").promotion


def test_a_promotion_over_a_broken_schema_says_that_it_was_not_compared(folder):
    assert "with care" in promote(folder, event(), "{").promotion


def test_a_change_to_a_shared_type_is_a_change_to_its_topics(folder):
    folder.write("pre/Dinero.avsc", record("comun.Dinero", field("a"), field("b")))
    folder.write("pro/Dinero.avsc", record("comun.Dinero", field("a")))
    schema = event(field("saldo", "comun.Dinero"))
    text = promote(folder, schema, schema).promotion
    assert re.search(f"breaking {TOPIC}.*Dinero.b.*field-added-without-default", text)


def test_a_schema_that_moves_within_its_topic_is_still_compared(folder):
    folder.write(f"pre/{TOPIC}/nuevo.avsc", event(field("a")))
    folder.write(f"pro/{TOPIC}/viejo.avsc", event())
    assert "field-added-without-default" in publish(folder, "pre", "pro").promotion


def test_a_new_version_is_compared_with_the_highest_and_a_new_event_with_none(folder):
    for environment in "pre", "pro":
        folder.write(f"{environment}/{TOPIC}/v9.avsc", event())
        folder.write(f"{environment}/{TOPIC}/v10.avsc", event(optional("a")))
    folder.write(f"pre/{TOPIC}/v11.avsc", event(optional("a"), optional("b")))
    folder.write(f"pre/{TOPIC}/otro.avsc", event(field("c"), name="Otro"))
    text = publish(folder, "pre", "pro").promotion
    assert "Safe to promote" in text and "otro.avsc is new" in text
    assert re.findall(r"added field (\S+)", text) == ["Datos.b"]


def test_a_topic_that_only_names_its_events_shows_and_compares_them(folder):
    folder.write("pre/Cuenta.avsc", event(field("iban")))
    folder.write("pro/Cuenta.avsc", event())
    site = promote(folder, [f"{TOPIC}.Cuenta"], [f"{TOPIC}.Cuenta"])
    assert "Event types" in site.topic().text
    assert "field-added-without-default" in site.promotion


def test_only_neighbours_are_compared(folder):
    folder.write("dev/acua.event.pago-value.avsc", event(namespace="acua.event.pago"))
    folder.write(f"pre/{FILE}", event())
    folder.write(f"pro/{FILE}", event())
    site = publish(folder, "dev", "pre", "pro")
    assert "schema-deleted new acua.event.pago" in site["promotion.dev.pre.html"].text
    assert "Nothing to promote" in site.promotion
    assert "promotion.dev.pro.html" not in site


def test_revisions_are_read_from_git(repo):
    repo.write(".avrolint.json", {"topics": {"paths": ["schemas/{topic}/*.avsc"]}})
    released = repo.commit({f"schemas/{TOPIC}/a.avsc": event()})
    repo.commit({f"schemas/{TOPIC}/a.avsc": event(field("iban"))})
    repo.write(f"schemas/{TOPIC}/a.avsc", "not committed")
    site = publish(repo, "pre=main", "pro=main~1")
    assert f"main~1 ({released[:7]})" in site["index.html"].text
    assert "iban" in site.topic("pre").text and "iban" not in site.topic("pro").text
    assert "Not safe" in site.promotion


def test_saved_replies_are_read_and_other_json_is_not(folder):
    folder.write("pro/1.json", reply(f"{TOPIC}-value", event()))
    folder.write("pro/package.json", {"name": "other"})
    folder.write(f"pre/{FILE}", event(field("iban")))
    site = publish(folder, "pre", "pro")
    assert json.loads(site.topic().listings[-1]) == event()
    assert "Not safe" in site.promotion and "package" not in site.unlisted


def test_a_folder_outside_the_project_counts_as_a_copy_of_it(folder):
    folder.write(".avrolint.json", {"topics": {"files": {"schemas/Cuenta.avsc": TOPIC}}})
    folder.write("../copy/schemas/Cuenta.avsc", event())
    assert publish(folder, "pro=../copy").topics == [f"topic.pro.{TOPIC}.html"]


def test_no_name_leads_outside_the_folder_or_onto_another_page(folder):
    topics = ["../../fuera", "/fuera", "..", "a/b", "a_b", "A_b", "a?b#c", "ñ" * 300, "ñ" * 301]
    for number, topic in enumerate(topics):
        folder.write(f"pro/{number}.json", reply(f"{topic}-value", event()))
    folder.write(".avrolint.json", {"rules": {"topic": "off"}})
    before = set(folder.path.parent.rglob("*"))
    site = publish(folder, "../..=pro", "<b>.c=pro")
    assert len({name.lower() for name in site.topics}) == 2 * len(topics)
    written = set(folder.path.parent.rglob("*")) - before - {folder.path / "site"}
    assert {file.parent for file in written} == {folder.path / "site"}


def test_the_output_depends_on_nothing_but_the_input(folder):
    for copy in "one", "other":
        shutil.copytree(ROOT / "fixtures/catalogue", folder.path / copy)
        assert folder.run("docs", "-o", "site", "pre", "pro", cwd=copy).status == 0
    assert contents(folder.path / "one/site") == contents(folder.path / "other/site")


def test_a_rerun_removes_its_own_pages_and_no_other_file(folder):
    folder.write(f"pro/{FILE}", event())
    gone = folder.write("pro/acua.event.pago-value.avsc", event(namespace="acua.event.pago"))
    publish(folder, "pro")
    folder.write("site/topic.pro.mine.html", "mine")
    shutil.copy(folder.path / "site/unlisted.html", folder.path / "site/copy.html")
    shutil.copy(folder.path / f"site/schema.pro.{TOPIC}.json", folder.path / "site/copy.json")
    before = contents(folder.path / "site")
    gone.unlink()
    publish(folder, "pro")
    assert set(before) - set(contents(folder.path / "site")) == {
        "topic.pro.acua.event.pago.html",
        "schema.pro.acua.event.pago.json",
    }


def test_a_rerun_rewrites_only_the_pages_that_change(folder):
    folder.write(f"pro/{FILE}", event())
    publish(folder, "pro")
    before = {file: file.stat().st_ino for file in (folder.path / "site").iterdir()}
    folder.write(f"pro/{FILE}", event(field("iban")))
    assert "iban" in publish(folder, "pro").topic().text
    rewritten = {file.name for file, inode in before.items() if file.stat().st_ino != inode}
    assert rewritten == {f"topic.pro.{TOPIC}.html", f"schema.pro.{TOPIC}.json", "search-index.js"}


@pytest.mark.parametrize("is_link", [False, True])
def test_a_file_in_the_way_stops_the_run_before_it_writes(folder, is_link):
    folder.write(f"pro/{FILE}", event())
    index = folder.write("site/index.html", "mine")
    if is_link:
        index.unlink()
        index.symlink_to(folder.write("elsewhere.html", "mine"))
    result = folder.run("docs", "-o", "site", "pro")
    assert result.status == 2 and "site/index.html is in the way" in result.err
    assert contents(folder.path / "site") == {"index.html": b"mine"}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["pro"], "-o DIR"),
        (["-o", "site"], "SOURCE"),
        (["-o", "site", "pro=nada"], "neither a folder nor a git revision"),
        (["-o", "site", "=pro"], "NAME=SOURCE"),
        (["-o", "site", "pro", "pro=pro"], "two environments"),
        (["-o", "site", "empty"], "no schema"),
        (["-o", f"pro/{FILE}", "pro"], "cannot create"),
    ],
)
def test_a_run_that_cannot_be_done_says_why(repo, arguments, complaint):
    repo.commit({f"pro/{FILE}": event(), "empty/README": ""})
    result = repo.run("docs", *arguments)
    assert result.status == 2 and complaint in result.err, result
    assert not (repo.path / "site").exists()


PAGO = "acua.event.pago"
MONEY = record("comun.Money", field("cents", "long"))
RICHER = record("comun.Money", field("cents", "long"), field("currency"))
SHARED = {".avrolint.json": {"shared": ["common"]}}
COPIED = {
    "common/Money.avsc": MONEY,
    f"events/{FILE}": event(field("saldo", "comun.Money")),
    f"events/{PAGO}-value.avsc": event(field("saldo", MONEY), namespace=PAGO),
}
DEFAULTED = record("comun.Price", field("a", "comun.Money", default={"cents": 1}))


def change(repo, before, after):
    """The site of a promotion, which must tell what `check` does."""
    repo.commit(before or {FILE: event()})
    for name, content in after.items():
        if content is None:
            (repo.path / name).unlink()
        else:
            repo.write(name, content)
    repo.commit()
    checked = repo.json("check", "--against", "main~1")
    site = publish(repo, "pre=main", "pro=main~1")
    assert ("Not safe" in site.promotion) == (checked.status == 1)
    for rule in checked.rules:
        assert f"explain {rule}" in site.promotion
    return site


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (COPIED, {"common/Money.avsc": RICHER}, "Not safe.*Money.avsc added field Money.currency"),
        (
            SHARED | {"common/Money.avsc": MONEY},
            {"common/Money.avsc": RICHER},
            "Not safe.*breaking common/Money.avsc",
        ),
        (SHARED | {"common/Money.avsc": MONEY}, {"common/Money.avsc": "{"}, "invalid common/Money"),
        (
            SHARED | {"common/Money.avsc": MONEY},
            {"common/Money.avsc": MONEY | {"doc": "Euros"}},
            "Safe to promote.*changed common/Money.avsc added doc",
        ),
        (
            SHARED | {"common/Money.avsc": MONEY, "common/Price.avsc": DEFAULTED},
            {"common/Money.avsc": RICHER},
            "common/Price.avsc.*invalid-default",
        ),
        (SHARED | {FILE: event()}, {"common/Money.avsc": MONEY}, "Safe.*new common/Money.avsc"),
        ({"Suelto.avsc": event()}, {"Suelto.avsc": None}, "Not safe.*Suelto.avsc"),
        ({"Suelto.avsc": event()}, {"Suelto.avsc": event(field("a"))}, "breaking Suelto.avsc"),
        ({}, {f"{PAGO}-value.avsc": event(namespace="otro")}, f"Not safe.*invalid {PAGO}"),
        ({}, {f"{PAGO}-value.avsc": record("P", namespace=PAGO)}, f"Not safe.*invalid {PAGO}"),
        (
            {FILE: event(), ".avrolint.json": {"rules": {"schema-deleted": "error"}}},
            {FILE: None},
            f"Not safe.*breaking {TOPIC}",
        ),
        (
            SHARED | {"common/Money.avsc": MONEY, "common/Price.avsc": DEFAULTED},
            {"common/Money.avsc": None},
            "invalid common/Price.avsc",
        ),
        (COPIED | {"Roto.avsc": "{", "Suelto.avsc": event()}, {"README": ""}, "Nothing to promote"),
    ],
    ids=[
        "copied",
        "unused",
        "unused-broken",
        "unused-doc",
        "spoiled-default",
        "unused-new",
        "topicless-deleted",
        "topicless-break",
        "new-namespace",
        "new-envelope",
        "deletion-forbidden",
        "definer-deleted",
        "old-faults",
    ],
)
def test_a_promotion_tells_what_check_does(repo, before, after, expected):
    assert re.search(expected, change(repo, before, after).promotion)


def test_a_breaking_topic_shows_the_plan_that_migrate_gives(repo):
    site = change(repo, {}, {FILE: event(field("iban"))})
    plan = repo.run("migrate", FILE, "--against", "main~1").out
    steps = [line.replace("`", "") for line in plan.splitlines() if re.match(r"\d\. ", line)]
    assert len(steps) == 2 and all(step in site.promotion for step in steps)


def test_a_shared_types_break_is_planned_once(repo):
    users = {
        f"{topic}-value.avsc": event(field("a", "comun.Money"), namespace=topic)
        for topic in (TOPIC, PAGO)
    }
    text = change(repo, users | {"Money.avsc": MONEY}, {"Money.avsc": RICHER}).promotion
    assert text.count("The plan") == 1 and text.count("See the plan for Money.avsc") == 2
    assert f"It changes {TOPIC}, {PAGO}" in text


def test_past_thirty_plans_the_command_is_given(folder):
    for number in range(31):
        topic = f"a.b.t{number:02}"
        folder.write(f"pro/{topic}-value.avsc", event(namespace=topic))
        folder.write(f"pre/{topic}-value.avsc", event(field("a"), namespace=topic))
    text = publish(folder, "pre", "pro").promotion
    assert text.count("The plan") == 30 and "run avrolint migrate ./pro/a.b.t30-value.avsc" in text


@pytest.mark.parametrize("has_envelope", [True, False])
def test_an_embedded_record_stays_a_topic_if_it_has_an_envelope(repo, has_envelope):
    schema = event() if has_envelope else record("Cuenta", namespace=TOPIC)
    before = {".avrolint.json": {"rules": {"envelope": "off"}}, f"{TOPIC}/Cuenta.avsc": schema}
    user = event(field("a", f"{TOPIC}.Cuenta"), namespace=PAGO)
    site = change(repo, before, {f"{PAGO}-value.avsc": user})
    assert ("1 new 1 the same" if has_envelope else "1 changed 1 new") in site.promotion
    alone = publish(repo, "pre=main")
    assert len(alone.topics) == 1 + has_envelope
    assert (f"suggests the topic {TOPIC}" in alone["types.pre.html"].text) != has_envelope


@pytest.mark.parametrize("source", [".", "main"])
def test_a_schema_saved_as_json_is_mentioned(repo, source):
    repo.commit({FILE: event(), f"{PAGO}/Pago.json": event(), "package.json": {"type": "module"}})
    publish(repo, f"pro={source}")
    site = publish(repo, f"pro={source}")
    assert re.search("1 schema .*Pago.json.*rename it", site.unlisted)


def test_a_huge_json_file_in_a_revision_is_no_obstacle(repo):
    repo.commit({FILE: event(), "data.json": b"[" + b"0," * 40_000_000 + b"0]"})
    assert publish(repo, "pro=main").topics


def test_a_json_schema_that_differs_calls_for_care(repo):
    site = change(repo, {FILE: event(), "a.json": MONEY}, {"a.json": RICHER})
    assert re.search("with care.*a.json.*passes over", site.promotion)


def test_without_topics_schemas_go_by_their_full_names(repo):
    before = {".avrolint.json": PLAIN_RULES, "a.avsc": MONEY, "b.avsc": record("x.b", field("a"))}
    site = change(repo, before, {"a.avsc": "{", "b.avsc": record("x.b")})
    assert re.search("2 schemas.*comun.Money.*x.b", site["index.html"].text)
    assert "1 invalid 1 breaking" in site.promotion
    assert "Schema x.b in pro" in site.topic(name="x.b").text
    assert repo.run("docs", "-o", "site", "main~1").out.startswith("2 schemas in 1 environment:")


def test_used_by_names_the_schemas_that_are_not_listed(folder):
    folder.write("pro/Money.avsc", MONEY)
    for name in FILE, f"{PAGO}-value.avsc", "Suelto.avsc":
        folder.write(f"pro/{name}", event(field("a", "comun.Money")))
    text = publish(folder, "pro")["types.pro.html"].text
    assert f"Used by {TOPIC}, {PAGO} (not listed), Suelto.avsc (not listed)" in text


def test_replies_share_the_types_that_several_of_them_define(folder):
    for topic, money in (TOPIC, MONEY), (PAGO, MONEY), ("acua.event.z", RICHER):
        schema = event(field("a", money), namespace=topic)
        folder.write(f"pro/{topic}.json", reply(f"{topic}-value", schema))
    text = publish(folder, "pro")["types.pro.html"].text
    assert re.search(f"Money.*Used by {TOPIC}, {PAGO} record Money.*currency.*acua.event.z", text)
    assert "Datos" not in text


@pytest.mark.parametrize("home", ["pro/common", "pro/loose", "types"])
def test_a_type_that_no_topic_uses_is_shown_with_its_fields(folder, home):
    folder.write(".avrolint.json", {"shared": ["pro/common"]})
    folder.write("types/Color.avsc", enum("comun.Color", "AZUL"))
    folder.write(f"pro/{FILE}", event(field("a", "comun.Color")))
    folder.write(f"{home}/Money.avsc", MONEY)
    text = publish(folder, "-I", "types", "pro")["types.pro.html"].text
    assert re.search("Money.*cents long.*No topic uses it", text)


def test_each_listed_schema_links_its_bundle_and_no_shared_type_has_one(folder):
    folder.write("pro/Money.avsc", MONEY)
    folder.write(f"pro/{FILE}", event(field("a", "comun.Money", doc="Año")))
    folder.write(f"pro/{TOPIC}-key.avsc", '"string"')
    links = [link for link in publish(folder, "pro").topic().links if link.endswith(".json")]
    value, key = ((folder.path / "site" / link).read_text(encoding="utf-8") for link in links)
    assert value.lstrip() == folder.run("bundle", "-I", "pro", f"pro/{FILE}").out
    assert avro.schema.parse(value).name == "Cuenta" and json.loads(key) == "string"
    assert len(list(folder.path.glob("site/*.json"))) == 2


def test_a_schema_too_deep_to_bundle_says_so(folder):
    folder.write("pro/t0.avsc", record("T0"))
    for number in range(1, 500):
        folder.write(f"pro/t{number}.avsc", record(f"T{number}", field("a", f"T{number - 1}")))
    folder.write(f"pro/{FILE}", event(field("a", "T499")))
    assert "There is no bundled schema" in publish(folder, "pro").topic().text
    assert not list(folder.path.glob("site/*.json"))


# A promotion has the verdict of `check`, whichever branch is checked out.
CONFIG = ".avrolint.json"
TRANSITIVE = PLAIN_RULES | {"transitive": True}


def version(*fields):
    return record("a.b.c.R", *fields)


def develop_from(repo, *releases):
    for files in releases:
        repo.commit(files)
    repo.git("checkout", "-qb", "develop")


def agreed_page(repo, status):
    """The page, once `check` has that status on develop and the page agrees on both branches."""
    repo.commit()
    checked = repo.json("check", "--against", "main")
    assert checked.status == status, checked
    for name in "main", "develop":
        repo.git("checkout", "-q", name)
        text = publish(repo, "pre=develop", "pro=main").promotion
        assert ("Not safe" in text) == (status != 0), (name, text)
        for rule in checked.rules:
            assert f"explain {rule}" in text, (name, text)
    return text


def test_an_acceptance_outlives_changes_to_other_fields(plain):
    develop_from(plain, {"s.avsc": version(field("x", "int"))})
    plain.commit({"s.avsc": version(field("x", "int"), optional("y"))})
    plain.write("s.avsc", version(field("x"), optional("y")))
    assert plain.run("check", "--against", "HEAD", "--accept", "agreed").status == 0
    assert "1 finding accepted" in agreed_page(plain, 0)


def test_a_released_acceptance_excuses_no_later_break(plain):
    plain.commit({"s.avsc": version(field("x", "int"))})
    plain.write("s.avsc", version(field("x")))
    assert plain.run("check", "--accept", "agreed").status == 0
    develop_from(plain, {"s.avsc": version(field("x", "int"), optional("y"))})
    plain.write("s.avsc", version(field("x"), optional("y")))
    agreed_page(plain, 1)


def test_transitive_compares_the_lower_numbers_of_a_series(plain):
    released = {"s.v1.avsc": version(field("x")), "s.v2.avsc": version(field("x", default=""))}
    develop_from(plain, released | {CONFIG: TRANSITIVE})
    plain.write("s.v2.avsc", version())
    agreed_page(plain, 1)


@pytest.mark.parametrize(
    ("config", "status", "rule"),
    [(TRANSITIVE, 1, "type-changed"), (PLAIN_RULES, 0, "field-name-reused")],
)
def test_the_history_is_searched(plain, config, status, rule):
    develop_from(plain, {CONFIG: config, "s.avsc": version(optional("x"))}, {"s.avsc": version()})
    plain.write("s.avsc", version(optional("x", "long")))
    assert rule in agreed_page(plain, status)


def test_a_folder_says_that_it_has_no_history(folder):
    folder.write(CONFIG, TRANSITIVE)
    folder.write("pro/s.avsc", version())
    folder.write("pre/s.avsc", version(optional("x")))
    assert "a folder has no history" in publish(folder, "pre", "pro").promotion


def test_a_topic_that_is_given_to_another_file(plain):
    def config(name):
        return PLAIN_RULES | {"topics": {"files": {name: "a.b.c"}}}

    files = {"a.avsc": version(field("x", "int")), "b.avsc": version(field("x"))}
    develop_from(plain, files | {CONFIG: config("a.avsc")})
    plain.write(CONFIG, config("b.avsc"))
    assert "the configuration of pro is not the work tree's" in agreed_page(plain, 1)


def test_types_that_are_taken_from_another_folder(plain):
    def config(name):
        return PLAIN_RULES | {"typePaths": [name], "exclude": ["old", "new"]}

    files = {
        "s.avsc": version(field("m", "M")),
        "old/M.avsc": record("a.b.c.M", field("v", "int")),
        "new/M.avsc": record("a.b.c.M", field("v")),
    }
    develop_from(plain, files | {CONFIG: config("old")})
    plain.write(CONFIG, config("new"))
    agreed_page(plain, 1)


@pytest.mark.parametrize(("before", "after", "status"), [(["x"], [], 1), ([], ["x"], 1)])
def test_each_side_has_its_own_exclusions(plain, before, after, status):
    files = {"s.avsc": record("S"), "x/s.avsc": version(field("x", "int"))}
    develop_from(plain, files | {CONFIG: PLAIN_RULES | {"exclude": before}})
    plain.write(CONFIG, PLAIN_RULES | {"exclude": after})
    plain.write("x/s.avsc", version(field("x")))
    agreed_page(plain, status)


def test_a_relaxed_mode_is_obeyed_and_told_unless_an_option_outranks_it(plain):
    develop_from(plain, {"s.avsc": version(field("x")), "strict.json": PLAIN_RULES})
    plain.write(CONFIG, PLAIN_RULES | {"mode": "backward"})
    plain.write("s.avsc", version())
    assert "also relaxes" in agreed_page(plain, 0)
    site = publish(plain, "--config", "strict.json", "pre=develop", "pro=main")
    assert "Not safe" in site.promotion


@pytest.mark.parametrize("name", [CONFIG, ".avrolint-accepted.json"])
def test_settings_that_stop_check_make_a_promotion_unsafe(plain, name):
    develop_from(plain, {"s.avsc": version()})
    plain.commit({name: "{"})
    plain.git("checkout", "-q", "main")
    text = publish(plain, "pre=develop", "pro=main").promotion
    assert "Not safe" in text and f"invalid {name}" in text


def test_a_type_that_only_the_work_tree_excludes_is_still_found(plain):
    files = {"s.avsc": version(), "x/M.avsc": record("a.b.c.M")}
    develop_from(plain, files | {CONFIG: PLAIN_RULES | {"exclude": ["x"]}})
    plain.write(CONFIG, PLAIN_RULES)
    plain.write("s.avsc", version(optional("m", "M")))
    assert "Safe to promote" in agreed_page(plain, 0)


PLACED = record("Placed", field("a", "comun.Money"), namespace=TOPIC)
SHIPPED = record("Shipped", optional("b"), namespace=TOPIC)
IDL = f"namespace {TOPIC}; enum E {{ A }} record Placed {{ E e; }}"


@pytest.mark.parametrize(
    ("name", "schema", "branches"),
    [
        (FILE, [PLACED, SHIPPED], ["Placed", "Shipped"]),
        (FILE, ["null", PLACED], ["Placed"]),
        (FILE, [PLACED, "comun.Money"], ["Placed", "Money"]),
        (FILE, ["comun.Money"], ["Money"]),
        (FILE, ["string", "int"], ["string"]),
        (FILE, [enum(f"{TOPIC}.E", "A"), SHIPPED], ["Shipped"]),
        (f"{TOPIC}/a.avsc", [PLACED, SHIPPED], ["Placed", "Shipped"]),
        (f"{TOPIC}-value.avdl", IDL, ["e"]),
        (f"{TOPIC}-value.avdl", IDL + " record Shipped {}", ["Placed", "Shipped"]),
    ],
)
def test_an_example_names_its_branch_if_the_bundle_is_a_union(folder, name, schema, branches):
    folder.write("pro/Money.avsc", MONEY)
    folder.write(f"pro/{name}", schema)
    examples = publish(folder, "pro").topic().examples()
    assert [key.split(".")[-1] for example, _ in examples for key in example] == branches


def test_every_blocker_is_counted_comes_first_and_has_a_row(folder):
    folder.write(CONFIG, {"shared": ["*/common"]})
    folder.write("pro/common/Money.avsc", MONEY)
    folder.write("pre/common/Money.avsc", RICHER)
    folder.write("pro/common/Gone.avsc", enum("comun.Gone", "A"))
    folder.write("pre/a.a.new-value.avsc", event(namespace="a.a.new"))
    folder.write("pre/z.z.broken-value.avsc", "{")
    folder.write("pre/Roto.avsc", "{")
    site = promote(folder, event(field("a")), event())
    assert "2 invalid 2 breaking 1 removed 1 new" in site.promotion
    assert site.promotion.index("breaking common/Money.avsc") < site.promotion.index("new a.a.new")
    rows = f"{TOPIC}.*breaking.*z.z.broken not listed in pre invalid.*Roto.*Money.avsc.*a.a.new"
    assert re.search(rows, site["index.html"].text)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({}, {FILE: None}, f"Not safe to promote 1 breaking.*{TOPIC}.*schema-deleted"),
        ({}, {f"copy/{FILE}": event(field("a"))}, "1 breaking.*copy/.*added field Datos.a"),
        ({}, {FILE: None, f"moved/{FILE}": event()}, "Nothing to promote 1 the same"),
        (SHARED | {"common/M.avsc": MONEY}, {"common/M.avsc": None}, "Safe to promote 1 removed"),
        (
            {f"{TOPIC}/v1.avsc": event(), f"{TOPIC}/v2.avsc": event(optional("a"))},
            {f"{TOPIC}/v1.avsc": None},
            "Safe to promote 1 changed",
        ),
        (
            {},
            {FILE: None, f"{PAGO}-value.avsc": event(namespace=PAGO)},
            f"1 breaking 1 new.*breaking {TOPIC}",
        ),
    ],
    ids=["deleted", "second-file", "moved", "shared-type-goes", "old-version-goes", "other-topic"],
)
def test_a_promotion_follows_subjects(repo, before, after, expected):
    assert re.search(expected, change(repo, before, after).promotion)


def test_an_accepted_deletion_calls_for_care(repo):
    repo.commit({FILE: event()})
    (repo.path / FILE).unlink()
    assert repo.run("check", "--against", "main", "--accept", "retired").status == 0
    repo.commit()
    assert "with care 1 removed" in publish(repo, "pre=main", "pro=main~1").promotion


def test_the_roots_of_one_file_can_each_have_a_topic(repo):
    def roots(*fields):
        return [record("a.b.one.A", field("a")), record("a.b.two.B", *fields)]

    config = {"topics": {"fromNamespace": True}, "rules": {"envelope": "off"}}
    site = change(repo, {CONFIG: config, "all.avsc": roots()}, {"all.avsc": roots(field("b"))})
    assert re.search("1 breaking 1 the same.*breaking a.b.two", site.promotion)
    assert [example for example, _ in site.topic(name="a.b.one").examples()] == [{"a": "text"}]


def run_commands(folder):
    """Runs each command on the promotion's page through a shell. Returns what they printed."""
    page = (folder.path / "site/promotion.pre.pro.html").read_text(encoding="utf-8")
    found = re.findall(r"(?:cd [^<]+? &amp;&amp; )?avrolint [a-z]+ [^<\n]+", page.split("<main")[1])
    commands = {html.unescape(text) for text in found if not text.startswith("avrolint from")}
    path = f"PATH={os.path.dirname(PROGRAM)}:$PATH; "
    printed = {}
    # An acceptance changes what the others see, so it comes last.
    for command in sorted(commands, key=lambda text: ("--accept" in text, text)):
        result = folder.execute("sh", "-c", path + command)
        assert result.status == 0, (command, result)
        printed[command] = result.out
    return printed


def release(*extra):
    shared = field("m", "comun.Money")
    choice = ["null", record("Alta"), *(record(each["name"]) for each in extra)]
    return {
        "common/Money.avsc": MONEY,
        f"my events/{FILE}": event(shared, *extra),
        f"{PAGO}-value.avsc": event(shared, field("u", choice), namespace=PAGO),
    }


def write_release(folder, home, files):
    for name, schema in files.items():
        folder.write(f"{home}/{name}", schema)


@pytest.mark.parametrize("sources", ["folders", "outside", "revisions", "work-tree", "mixed"])
def test_every_command_runs_as_shown(request, sources):
    old, new = release(), release(field("iban"))
    if sources in ("folders", "outside"):
        folder = request.getfixturevalue("folder")
        pre, pro = ("pre env", "pro") if sources == "folders" else ("../pre", "../pro")
        folder.write(CONFIG, {})
        write_release(folder, pre, new)
        write_release(folder, pro, old)
    else:
        folder = request.getfixturevalue("repo")
        pre, pro = {"revisions": "develop", "work-tree": ".", "mixed": "../pre"}[sources], "main"
        develop_from(folder, old)
        folder.commit(new)
        write_release(folder, "../pre", new)
        folder.git("checkout", "-q", "develop" if sources == "work-tree" else "main")
    text = publish(folder, f"pre={pre}", f"pro={pro}").promotion
    assert f"This changes my events/{FILE}." in text and "Money.avsc" not in text
    printed = run_commands(folder)
    assert any("Add `payload.iban`" in printed[each] for each in printed if "migrate" in each)
    if sources != "mixed":
        assert "Not safe" not in publish(folder, f"pre={pre}", f"pro={pro}").promotion


def test_the_commands_for_saved_replies_run_as_shown(folder):
    folder.write("pro/1.json", reply(f"{TOPIC}-value", event(field("u", ["null", record("A")]))))
    choice = field("u", ["null", record("A"), record("B")])
    folder.write("pre/Money.avsc", MONEY)
    folder.write(f"pre/{FILE}", event(choice, field("m", "comun.Money")))
    publish(folder, "pre", "pro")
    assert any("migrate ./pro/1.json" in command for command in run_commands(folder))


@pytest.mark.parametrize("is_registry", [False, True])
def test_the_commands_against_a_registry_run_as_shown(folder, serve, is_registry):
    pre, pro = serve(), serve()
    pro.register(f"{TOPIC}-value", event(field("a", "int")))
    pre.register(f"{TOPIC}-value", event(field("a", "long")))
    folder.write(f"pre/{FILE}", event(field("a", "long")))
    publish(folder, f"pre={pre.url if is_registry else 'pre'}", f"pro={pro.url}")
    assert any(f"migrate {pro.url}" in command for command in run_commands(folder))


def test_the_commands_for_a_shared_type_repeat_the_options(folder):
    folder.write("types/Color.avsc", enum("comun.Color", "AZUL"))
    for home, kind in ("pre", "long"), ("pro", "int"):
        money = record("comun.Money", field("cents", kind), field("color", "comun.Color"))
        folder.write(f"{home}/common/Money.avsc", money)
        folder.write(f"{home}/{FILE}", event(field("m", "comun.Money")))
    publish(folder, "-I", "types", "--mode", "full", "pre", "pro")
    assert any("-I ../types --mode full --accept" in each for each in run_commands(folder))
    assert "Safe to promote" in publish(folder, "-I", "types", "pre", "pro").promotion


def test_tenants_are_named_where_only_some_have_a_field_or_a_type(folder):
    for environment in "pre", "pro":
        folder.write(f"{environment}/Money.avsc", MONEY)
        tenants = {"a": [field("iban")], "b": [field("iban"), field("m", "comun.Money")], "c": []}
        for tenant, fields in tenants.items():
            folder.write(f"{environment}/{TOPIC}.{tenant}-value.avsc", event(*fields))
    site = publish(folder, "--multitenant", "{base}.{tenant}", "pre", "pro")
    items = [item for *_, items in site.index for item in items]
    assert [item[5] for item in items if item[1] == "Datos.iban"] == ["a b"]
    page = site["types.pro.html"]
    assert f"Used by {TOPIC} (only b)" in page.text
    assert {"types.pre.html", "types.pre.html#type-comun.Money"} <= set(page.links)


def test_a_type_beside_the_environments_has_a_plain_path(folder):
    shutil.copytree(ROOT / "fixtures/catalogue", folder.path, dirs_exist_ok=True)
    site = publish(folder, "pre", "pro")
    assert "Defined in common/Money.avsc" in site["types.pre.html"].text
    assert not [name for name, page in site.items() if "/../" in page.text]
