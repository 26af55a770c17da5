"""The portability rules. What each client does was seen by running it: `make check-peers`."""

import json
import re

import pytest

from support import enum, field, optional, record

ALL = "java,confluent,fastavro,avsc,hamba,avro-c,connect,spark"
PART = record("Part", field("x", "int"))
COLOUR = enum("Colour", "RED", "BLUE")


def order(*fields, namespace="shop", **attributes):
    return record("Order", *fields, namespace=namespace, **attributes)


def array(items):
    return {"type": "array", "items": items}


def lint(folder, schema, rule, *arguments):
    folder.write("new.avsc", schema)
    return folder.json("lint", "new.avsc", "--select", rule, *arguments)


def diff(folder, old, new, rule, *arguments):
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    return folder.json("diff", "old.avsc", "new.avsc", "--select", rule, *arguments)


def hurt(result):
    return [" ".join(finding["clients"]) for finding in result.findings]


PLAIN = json.dumps(order(field("a", doc="see http://a/*b*/")))
DECIMAL = {"type": "bytes", "logicalType": "decimal", "precision": 2}
PAIR = {"type": "fixed", "name": "Pair", "size": 2}
NAMESAKES = [record("a.Item", field("a", "int")), record("b.Item", field("b", "int"))]
CONNECT_DECIMAL = "org.apache.kafka.connect.data.Decimal"
LOADING = [
    (PLAIN, None),
    ("// first\n/* second */" + PLAIN, "fastavro avsc hamba avro-c"),
    ("\ufeff" + PLAIN, "hamba avro-c"),
    (order(field("año")), "confluent avsc hamba avro-c"),
    (order(field("a", enum("Año", "A"))), "confluent avsc hamba avro-c"),
    (order(field("a", enum("E", "AÑO"))), "confluent fastavro avsc hamba"),
    (order(field("a", PART), namespace="españa"), "confluent avsc hamba"),
    (order(field("a"), aliases=["Año"]), "confluent avsc hamba"),
    (order(field("a", aliases=["a-b"])), "hamba"),
    (order(field("a"), aliases=[".Order"]), "hamba"),
    (order(field("a", enum("string", "A"))), "avsc"),
    (order(field("a", enum("E", "valueOf"))), "avsc"),
    (order(field("id"), field("ID")), "spark"),
    (
        order(field("a", "Colour"), field("b", "Colour"), field("c", COLOUR)),
        "confluent fastavro avsc hamba avro-c",
    ),
    (order(field("a", COLOUR), field("b", COLOUR)), "confluent fastavro avsc hamba avro-c"),
    (order(field("a", COLOUR), field("b", {"type": "Colour"})), "java fastavro avsc"),
    ([COLOUR, order(field("a", "Colour"))], "fastavro avsc hamba avro-c"),
    (order(optional("next", "Order")), "spark"),
    (order(field("a", PART), field("b", "Part")), None),
    (order(field("a", record("Empty"))), "spark"),
    (order(field("a", enum("E"))), "avsc hamba avro-c"),
    (order(field("a", array([]))), "avsc avro-c spark"),
    (order(field("a", ["null"])), "connect spark"),
    (order(field("a", "null")), "connect"),
    (order(optional("a", array("null"))), "connect"),
    (order(field("a", NAMESAKES)), "connect"),
    (order(field("a", [array("int"), enum("array", "A")])), "connect"),
    ([PART, order(field("a"))], "spark"),
    (["null", PART], "spark"),
    (order(field("a", {"type": "string", "java-class": "java.net.URI"})), "spark"),
    (
        order(field("a", {"type": "map", "values": "int", "java-key-class": "java.io.File"})),
        "spark",
    ),
    (order(field("a", array("int") | {"java-class": "java.util.List"})), None),
    (["null", "string"], None),
    ([*NAMESAKES, order(field("a", "a.Item"))], None),
    (order(field("a", DECIMAL | {"precision": 39})), "spark"),
    (order(field("a", DECIMAL | {"precision": 38})), None),
    (order(field("a", DECIMAL | PAIR)), "connect"),
    (order(field("a", DECIMAL | PAIR | {"connect.name": CONNECT_DECIMAL})), None),
    (order(field("a", DECIMAL | {"connect.name": "my.Money"})), "connect"),
    (order(field("a", DECIMAL | {"connect.version": 2})), "connect"),
    (order(field("a", DECIMAL | {"connect.version": 1})), None),
    (order(field("a"), **{"connect.version": "1"}), "connect"),
    (order(field("a"), **{"connect.version": 2, "connect.name": "my.Order"}), None),
    (order(field("a"), **{"connect.parameters": {"scale": 2}}), "connect"),
    (order(field("a", {"type": "int", "connect.type": "int32"})), "connect"),
    (order(field("a", {"type": "int", "connect.type": "int16"})), None),
    (order(field("a")) | {"type": "error"}, "avro-c"),
    (order(field("a", order="IGNORE")), "avsc hamba"),
    (order(field("a", doc=1)), "hamba"),
    (order(field("a", COLOUR | {"default": 1})), "fastavro avsc hamba"),
    (order(field("a", DECIMAL | {"scale": 3})), "fastavro"),
    (order(field("a", DECIMAL | {"scale": 0})), None),
    (order(field("a", ["string", "null"], default=None)), "avsc hamba"),
    (order(field("a", array(["string", "null"]), default=[None, None])), "avsc hamba"),
    (order(field("a", "double", default="NaN")), "avsc hamba"),
    (order(field("a", {"type": "double"}, default="NaN")), "fastavro avsc hamba"),
    (order(field("a", {"type": "double"}, default=1)), "fastavro"),
    (order(field("a", "double", default=1)), None),
    (order(field("a", "long", default=2**63 - 1)), "avsc"),
    (order(field("a", COLOUR, default="GREEN")), "avsc hamba"),
    (order(field("a", PAIR, default="abc")), "avsc"),
    (order(field("a", "bytes", default="€")), "hamba"),
]


@pytest.mark.parametrize(("schema", "clients"), LOADING)
def test_one_construct_gives_one_finding_with_all_its_clients(folder, schema, clients):
    result = lint(folder, schema, "client-rejects-schema", "--clients", ALL)
    assert hurt(result) == ([clients] if clients else []), result


def test_names_are_twins_for_spark_outside_ascii_too(folder):
    schema = order(field("éa"), field("Éa"))
    assert hurt(lint(folder, schema, "portability", "--clients", "spark")) == ["spark"]


def test_a_file_in_utf_16_is_rejected_by_those_that_read_only_utf_8(folder):
    result = lint(folder, PLAIN.encode("utf-16"), "portability", "--clients", ALL)
    assert hurt(result) == ["fastavro avsc hamba avro-c"]


@pytest.mark.parametrize(
    ("doc", "spaces", "clients"),
    [("a" * 2**20, 0, ["confluent"]), ("a" * 10**6, 2**20, []), ('"' * 300000, 0, ["confluent"])],
    ids=["long", "spaced", "quoted"],
)
def test_the_registry_counts_a_schema_as_it_is_stored(folder, doc, spaces, clients):
    text = json.dumps(order(field("a"), doc=doc)) + " " * spaces
    assert hurt(lint(folder, text, "client-rejects-schema")) == clients


def test_only_listed_clients_are_named_and_with_their_versions(folder):
    result = lint(folder, order(field("año")), "portability", "--clients", "avsc,spark")
    assert hurt(result) == ["avsc"]
    assert "avsc 5.7.9" in result.findings[0]["message"]
    assert hurt(lint(folder, order(field("año")), "portability")) == ["confluent"]


def test_an_unknown_client_is_an_error_with_a_suggestion(folder):
    result = lint(folder, PLAIN, "portability", "--clients", "java,fastavr")
    assert result.status == 2
    assert "did you mean `fastavro`?" in result.err


def test_avro_c_is_quoted_where_only_it_knows_the_cause(folder):
    result = lint(folder, order(field("a", default="\0")), "portability", "--clients", "avro-c")
    assert hurt(result) == ["avro-c"]
    assert result.findings[0]["notes"][0].startswith("it says: Error parsing JSON")


def test_avro_c_gets_the_types_of_other_files(folder):
    folder.write("types/part.avsc", PART | {"namespace": "shop"})
    schema = order(field("a", "Part"))
    assert hurt(lint(folder, schema, "portability", "--clients", "avro-c", "-I", "types")) == []


def test_a_chain_that_would_overflow_avro_c_is_reported_as_untried(folder):
    chain = [record(f"R{n}", field("a", f"R{n - 1}" if n else "int")) for n in range(30000)]
    result = lint(
        folder, json.dumps([*chain, enum("E")]), "portability", "--clients", "avro-c,spark"
    )
    assert hurt(result) == ["avro-c"]
    result = lint(folder, json.dumps(chain), "portability", "--clients", "avro-c,spark")
    assert "too large to try" in result.findings[0]["message"]


FAR = record("Far", field("x", "Colour"), namespace="far")
FIXES = [
    (
        order(field("a", "Colour"), field("b", COLOUR)),
        order(field("a", COLOUR), field("b", "Colour")),
    ),
    (
        order(
            field("a", "Part"), field("b", COLOUR), field("c", record("Part", field("x", "Colour")))
        ),
        order(
            field("a", record("Part", field("x", COLOUR))), field("b", "Colour"), field("c", "Part")
        ),
    ),
    (
        order(field("a", "far.Colour"), field("b", FAR | {"fields": [field("x", COLOUR)]})),
        order(field("a", COLOUR | {"name": "far.Colour"}), field("b", FAR)),
    ),
    (order(field("a", PART), field("b", PART)), order(field("a", PART), field("b", "Part"))),
    (
        order(field("a", PART), field("b", {"type": "Part"})),
        order(field("a", PART), field("b", "Part")),
    ),
    (order(field("a", order="Ignore")), order(field("a", order="ignore"))),
    (
        order(field("a", {"type": "float"}, default=1)),
        order(field("a", {"type": "float"}, default=1.0)),
    ),
    (order(field("a", ["string", "null"], default=None)), order(optional("a"))),
]


@pytest.mark.parametrize(("before", "after"), FIXES)
def test_a_fix_keeps_the_meaning_and_the_layout(folder, before, after):
    result = lint(folder, before, "client-rejects-schema", "--clients", ALL, "--fix")
    assert result.findings == []
    assert (folder.path / "new.avsc").read_text() == folder.write("after.json", after).read_text()


@pytest.mark.parametrize(
    "schema",
    [
        order(field("a", PART), field("b", PART | {"doc": "Only here"})),
        order(field("a", PART), field("b", {"type": "Part", "doc": "Only here"})),
        json.dumps(order(field("a", PART), field("b", {"type": "Part"}))).replace(
            '"Part"}', '"Part" /* why */}'
        ),
    ],
)
def test_no_fix_drops_what_the_author_wrote(folder, schema):
    result = lint(folder, schema, "client-rejects-schema")
    assert [finding["fixable"] for finding in result.findings] == [False]


def wide(kind, count):
    return order(*(field(f"f{number}", kind) for number in range(count)))


INSTANT = {"type": "long", "logicalType": "timestamp-millis"}
GENERATED = [
    (order(field("customer_id"), field("customerId")), "getCustomerId()"),
    (order(field("id"), field("Id"), field("_id")), None),
    (order(field("_Id"), field("id_")), "getId()"),
    (order(field("part", PART), field("part_builder")), "getPartBuilder()"),
    (order(field("part"), field("partBuilder")), None),
    (order(field("class"), field("schema"), field("default"), namespace="pg.public"), None),
    (order(field("_class")), "getClass()"),
    (order(field("encoder")), "getEncoder()"),
    (order(field("value")), None),
    (order(field("value")) | {"type": "error"}, "getValue()"),
    (order(field("result")), "`result`"),
    (order(field("result", "long")), None),
    (order(field("result", order="ignore")), None),
    (order(field("conversions"), field("at", INSTANT)), "`conversions`"),
    (order(field("conversions")), None),
    (order(field("shop"), field("part", PART)), "`shop`"),
    (order(field("shop"), field("colour", COLOUR)), "`shop`"),
    (order(field("shop"), field("colour", COLOUR), field("at", INSTANT)), None),
    (order(field("shop")), None),
    (order(field("java", "bytes")), "`java`"),
    (order(field("java", "int")), None),
    (order(field("colour", COLOUR), namespace="in.shop"), "`in`"),
    (order(field("a"), namespace="System.Events"), "`System`"),
    (order(field("a", enum("Object", "A"))), "`Object`"),
    (order(field("a", enum("far.Object", "A"))), None),
    (order(field("a", enum("E", "org"))), "1.12.2 generates"),
    (order(field("a", PART | {"namespace": ""})), "no package"),
    (order(field("a", PART | {"namespace": "shop.Order"})), "class and a package"),
    (order(field("a", doc="C:\\users")), "escape"),
    (order(field("a", doc="\\\\users or \\u00f1")), None),
    (wide(["null", "string"], 560), None),
    (wide(["null", "string"], 600), "64 KB"),
    (PAIR | {"doc": "ñ" * 33000}, "its doc"),
    (wide(INSTANT, 1000), None),
    (wide(INSTANT, 1100), "64 KB"),
    (enum("Code", *(f"S{number:070}" for number in range(1000))), "64 KB"),
]


@pytest.mark.parametrize(("schema", "cause"), GENERATED, ids=range(len(GENERATED)))
def test_generated_java(folder, schema, cause):
    messages = [f["message"] for f in lint(folder, schema, "generated-code-broken").findings]
    assert [cause in message for message in messages] == ([True] if cause else []), messages


def test_generated_java_matters_only_if_java_is_listed(folder):
    assert (
        lint(folder, order(field("result")), "portability", "--clients", "confluent").findings == []
    )


def grown(*fields):
    """A pair whose only change is harmless, so that the clients have to resolve these fields."""
    return order(*fields), order(*fields, optional("extra"))


BOTH = ["backward", "forward"]
READING = [
    (*grown(field("a", PART)), None, None),
    (order(field("a", PART)), order(field("a", PART), namespace="store"), "avsc", BOTH),
    (
        order(field("a")),
        order(field("a"), namespace="store", aliases=["shop.Order"]),
        "avsc",
        ["forward"],
    ),
    (
        order(field("a", PART)),
        order(optional("b", PART), field("a", "Part")),
        "fastavro",
        ["backward"],
    ),
    (*grown(field("a", NAMESAKES)), "fastavro", BOTH),
    (*grown(field("a", ["long", "int"])), "hamba", BOTH),
    (*grown(field("a", ["int", "long"])), None, None),
    (*grown(optional("next", "Order")), "hamba", BOTH),
    (*grown(field("constructor")), "avsc", BOTH),
    (
        order(field("a")),
        order(field("a"), field("b", [COLOUR, "null"], default="RED")),
        "hamba",
        ["backward"],
    ),
    (order(field("a")), order(field("a"), field("b", "null", default=None)), "hamba", ["forward"]),
    (order(field("a", "int")), order(field("a")), None, None),
    (order(field("a", PART)), order(field("a", PART | {"name": "Piece"})), None, None),
]


@pytest.mark.parametrize(("old", "new", "client", "breaks"), READING)
def test_changes_that_only_java_reads(folder, old, new, client, breaks):
    result = diff(folder, old, new, "client-cannot-read", "--clients", ALL)
    found = [(finding["clients"], finding["breaks"]) for finding in result.findings]
    assert found == ([([client], breaks)] if client else []), result
    assert result.status == bool(client)
    assert diff(folder, old, new, "client-cannot-read").findings == []


def test_a_direction_that_the_mode_leaves_open_is_not_reported(folder):
    old, new = order(field("a")), order(field("a"), namespace="store", aliases=["shop.Order"])
    result = diff(folder, old, new, "portability", "--clients", "avsc", "--mode", "backward")
    assert result.findings == []


def test_the_advised_releases_move_a_namespace_for_avsc(folder):
    first = order(field("a"), aliases=["store.Order"])
    second = order(field("a"), namespace="store", aliases=["shop.Order"])
    assert diff(folder, first, second, "portability", "--clients", "avsc").findings == []


HINTED = {"type": "string", "avro.java.string": "String"}
CARD, CASH = record("Card", field("a")), record("Cash", field("b"))
DIFFERENCES = [
    (order(field("_id")), order(field("_id"), optional("id")), "java", "getId() to getId$0()"),
    (order(field("_id"), optional("id")), order(field("_id")), "java", "getId$0() to getId()"),
    (*grown(field("_id"), field("id")), None, None),
    (
        order(field("a", HINTED), optional("b", HINTED)),
        order(field("a"), optional("b")),
        "java",
        "`a` and 1 other",
    ),
    (order(field("a")), order(field("a", HINTED)), None, None),
    (
        order(field("a", [CARD, CASH])),
        order(field("a", [CASH, CARD])),
        "spark",
        "member0 to member1",
    ),
    (
        order(field("a", [CARD, "null", CASH])),
        order(field("a", ["null", CARD, CASH, "int"])),
        None,
        None,
    ),
    (order(field("a", ["string", "null"])), order(field("a", ["null", "string"])), None, None),
    (
        *grown(field("a", ["bytes", "string"])),
        "fastavro avsc hamba",
        "`string` in `a` arrives as a `bytes`",
    ),
]


@pytest.mark.parametrize(("old", "new", "clients", "words"), DIFFERENCES)
def test_values_that_change_silently(folder, old, new, clients, words):
    result = diff(folder, old, new, "client-reads-differently", "--clients", ALL)
    assert hurt(result) == ([clients] if clients else []), result
    assert all(words in finding["message"] for finding in result.findings), result


BASIC = {"type": "string", "connect.default": "basic"}
NULLS = [
    (field("a", ["string", "null"], default="basic"), False),
    (field("a", ["null", BASIC], default=None), True),
    (field("a", [BASIC, "null"]), True),
    (field("a", BASIC, default="basic"), False),
    (field("a", ["string", "int", "null"], default="basic"), True),
    (field("a", ["int", "string", "null"], default="basic"), False),
    (field("a", ["null", "string", "int"], default=None), False),
]


@pytest.mark.parametrize(("member", "is_replaced"), NULLS)
def test_connect_hands_over_a_default_for_a_null(folder, member, is_replaced):
    result = lint(folder, order(member), "client-reads-differently", "--clients", "connect")
    expected = 'Kafka Connect reads a null in `a` as the default "basic"'
    assert [finding["message"] for finding in result.findings] == [expected] * is_replaced


def holding(name, kind):
    return record(name, field("x", kind))


WIDER = record("Wider", field("x", "int"), optional("y"))
DATE = {"type": "int", "logicalType": "date"}
TIMES = [DATE | {"logicalType": "time-millis"}, INSTANT | {"logicalType": "time-micros"}]
WRITING = [
    ([PART, holding("Twin", "int")], "Twin", "Part"),
    ([PART, holding("Text", "string")], None, None),
    ([WIDER, PART], "Part", "Wider"),
    ([PART, WIDER], None, None),
    ([record("Wider", field("x", "int"), field("y")), PART], None, None),
    ([holding("One", enum("A", "A")), holding("Two", enum("B", "B"))], None, None),
    ([holding("One", ["null", "int"]), holding("Two", ["null", "string"])], "Two", "One"),
    ([holding("One", ["null", "One"]), holding("Two", ["null", "Two"])], "Two", "One"),
    ([PART, {"type": "map", "values": "long"}], "Part", "map"),
    ([PART, {"type": "map", "values": "string"}], None, None),
    (["string", COLOUR], "Colour", "string"),
    ([COLOUR, "string"], None, None),
    ([COLOUR, enum("Shade", "RED")], "Shade", "Colour"),
    ([COLOUR, enum("Size", "BIG")], None, None),
    (["bytes", PAIR], "Pair", "bytes"),
    (["float", "long"], "long", "float"),
    (["long", "int", "float", "double"], None, None),
    ([DATE, INSTANT], "long", "int"),
    ([INSTANT, DATE], None, None),
    (TIMES, "long", "int"),
    (TIMES[::-1], None, None),
]


@pytest.mark.parametrize(("branches", "meant", "written"), WRITING)
def test_fastavro_writes_the_first_branch_that_fits(folder, branches, meant, written):
    schema = order(field("a", branches), namespace="")
    result = lint(folder, schema, "client-reads-differently", "--clients", ALL)
    expected = [f"fastavro 1.12.1 can write the branch `{meant}` of `a` as `{written}`"] * bool(
        meant
    )
    assert [finding["message"] for finding in result.findings] == expected


X, Y = field("x", "int"), field("y", "int")
PARAMETERS = [
    ([X, Y], [Y, X], "y"),
    ([X, optional("y", "int")], [optional("y", "int"), X], "y"),
    ([X, field("y")], [field("y"), X], None),
    ([X, field("y", "long")], [field("y", "long"), X], None),
    ([X, Y], [Y, X, optional("z")], None),
    ([X, Y], [Y, field("z", "int")], "y"),
    ([X, Y], [X, field("z", "int")], None),
    ([X, Y], [field("z", "int", aliases=["y"]), X], "z"),
    ([X, field("y", DATE)], [field("y", DATE), X], None),
    ([field("x", PART), field("y", "Part")], [field("y", PART), field("x", "Part")], "y"),
    ([field("x", PART), field("y", COLOUR)], [field("y", COLOUR), field("x", PART)], None),
    (wide("int", 255)["fields"], wide("int", 255)["fields"][::-1], None),
]


@pytest.mark.parametrize(("old", "new", "moved"), PARAMETERS)
def test_callers_of_a_constructor_still_compile_and_swap_values(folder, old, new, moved):
    result = diff(folder, order(*old), order(*new), "generated-code-broken")
    assert [finding["path"] for finding in result.findings] == ([moved] if moved else [])


def named(kind, name, **attributes):
    return order(optional("at", {"type": kind, "connect.name": name, **attributes}))


def scaled(scale):
    parameters = {"connect.parameters": {"scale": scale}}
    return named("bytes", "org.apache.kafka.connect.data.Decimal", **parameters)


MILLIS = named("long", "io.debezium.time.Timestamp")
UNITS = [
    (MILLIS, named("long", "io.debezium.time.MicroTimestamp"), BOTH),
    (MILLIS, named("long", "org.apache.kafka.connect.data.Timestamp"), None),
    (MILLIS, order(optional("at", INSTANT)), None),
    (MILLIS, order(optional("at", INSTANT | {"logicalType": "timestamp-micros"})), BOTH),
    (MILLIS, named("long", "my.own.Name"), None),
    (named("int", "io.debezium.time.Date"), MILLIS, ["backward"]),
    (named("long", "io.debezium.time.MicroTime"), named("long", "io.debezium.time.NanoTime"), BOTH),
    (scaled("2"), scaled("4"), BOTH),
]


@pytest.mark.parametrize(("old", "new", "breaks"), UNITS)
def test_a_unit_in_a_connect_name(folder, old, new, breaks):
    result = diff(folder, old, new, "logical-type-changed")
    assert [finding["breaks"] for finding in result.findings] == ([breaks] if breaks else [])


KEY = order(field("id", PART))
KEYS = [
    (json.dumps(KEY, sort_keys=True), False),
    ("// a comment\n" + json.dumps(KEY), False),
    (record("shop.Order", field("id", record("shop.Part", field("x", {"type": "int"})))), False),
    (KEY | {"doc": "An order"}, True),
    (KEY | {"owner": "sales"}, True),
    (KEY | {"aliases": ["Sale"]}, True),
    (order(field("id", PART, aliases=["key"])), True),
    (order(field("id", record("Part", field("x", "int", doc="Its number")))), True),
    (order(field("id", record("Part", field("x", "int", default=0)))), True),
    (order(field("id", PART), optional("extra")), True),
    (order(field("id", PART), namespace="store"), True),
]


@pytest.mark.parametrize(("new", "is_changed"), KEYS)
def test_a_key_may_change_only_in_layout(repo, new, is_changed):
    repo.commit({"shop-key.avsc": KEY, "shop-value.avsc": KEY})
    repo.write("shop-key.avsc", new)
    repo.write("shop-value.avsc", new)
    result = repo.json("check", "--against", "HEAD", "--select", "key-schema-changed")
    assert [finding["file"] for finding in result.findings] == ["shop-key.avsc"] * is_changed
    assert result.status == is_changed


def test_a_key_changes_with_a_shared_type(repo):
    part = PART | {"namespace": "shop"}
    repo.commit({"shop-key.avsc": order(field("id", "Part")), "part.avsc": part})
    repo.write("part.avsc", part | {"doc": "A part"})
    result = repo.json("check", "--against", "HEAD", "--select", "key-schema-changed")
    assert [finding["file"] for finding in result.findings] == ["shop-key.avsc"]


def test_a_primitive_key_changes_with_its_attributes(repo):
    repo.commit({"shop-key.avsc": '"string"'})
    repo.write("shop-key.avsc", HINTED)
    assert repo.json("check", "--against", "HEAD", "--select", "runtime").rules == [
        "key-schema-changed"
    ]


def test_clients_come_from_the_configuration_its_overrides_and_the_option(folder):
    overrides = [
        {"files": ["node/*"], "clients": ["avsc"]},
        {"files": ["nobody/*"], "clients": []},
    ]
    folder.write(".avrolint.json", {"clients": ["hamba", "confluent"], "overrides": overrides})
    for name in ("a", "nobody/b", "node/c"):
        folder.write(f"{name}.avsc", order(field("año"), namespace=name.replace("/", ".")))
    command = ("lint", ".", "--select", "portability")
    assert hurt(folder.json(*command)) == ["confluent hamba", "avsc"]
    assert (
        hurt(folder.json(*command, "--clients", "avro-c", "--clients", "avsc"))
        == ["avsc avro-c"] * 3
    )


@pytest.mark.parametrize(
    ("clients", "complaint"),
    [
        (["node"], "1:14: there is no client `node`"),
        ("avsc", "must be an array"),
        ([1], "must be a string"),
    ],
)
def test_a_bad_list_of_clients_in_the_configuration(folder, clients, complaint):
    folder.write(".avrolint.json", json.dumps({"clients": clients}))
    result = lint(folder, PLAIN, "portability")
    assert result.status == 2
    assert complaint in result.err


HUGE = 2**63 - 1
ADVICE = [
    (order(), order(field("a", {"type": "long", "default": HUGE}))),
    (order(), order(field("a", "long", defualt=HUGE))),
    (order(), order(field("a", "long", default=str(HUGE)))),
    (order(field("a", "long", default=HUGE)), order(field("a", "long"))),
]


@pytest.mark.parametrize(("old", "new"), ADVICE)
def test_no_default_is_recommended_that_a_listed_client_rejects(folder, old, new):
    def advises_it(*arguments):
        findings = diff(folder, old, new, "schema,evolution", *arguments).findings
        assert findings
        return any(re.search(f'"default": {HUGE}( |$)', finding["help"]) for finding in findings)

    assert advises_it()
    assert not advises_it("--clients", "avsc")
    diff(folder, old, new, "schema,evolution", "--clients", "avsc", "--fix")
    assert json.loads((folder.path / "new.avsc").read_text())["fields"][0].get("default") != HUGE


def test_an_accepted_change_of_a_key_does_not_cover_the_next(repo):
    command = ("check", "--against", "HEAD", "--select", "key-schema-changed")
    repo.commit({"shop-key.avsc": KEY})
    repo.write("shop-key.avsc", KEY | {"doc": "One"})
    assert repo.run(*command, "--accept", "the topic is empty").status == 0
    assert repo.run(*command).status == 0
    repo.write("shop-key.avsc", KEY | {"doc": "Two"})
    assert repo.run(*command).status == 1


def test_a_key_is_not_held_to_versions_before_the_last(repo):
    repo.commit({"shop-key.avsc": KEY | {"doc": "Long ago"}})
    repo.commit({"shop-key.avsc": KEY})
    repo.write("shop-key.avsc", json.dumps(KEY))
    assert (
        repo.json("check", "--against", "HEAD", "--transitive", "--select", "runtime").rules == []
    )


IDL = """namespace %s;
// Order comes before the type that it uses.
record Order { Part part; int %s; }
record Part { int x; }
"""


def test_idl_is_judged_as_the_json_that_clients_get(folder):
    command = ("--select", "portability", "--clients", ALL)
    folder.write("old.avdl", IDL % ("shop", "year"))
    assert folder.json("lint", "old.avdl", *command).findings == []
    folder.write("new.avdl", IDL % ("shop", "año"))
    result = folder.json("lint", "new.avdl", *command)
    assert (hurt(result), result.findings[0]["line"]) == (["confluent avsc hamba avro-c"], 3)
    folder.write("new.avdl", IDL % ("store", "year"))
    assert hurt(folder.json("diff", "old.avdl", "new.avdl", *command)) == ["avsc"]


def test_a_key_in_idl_changes_with_its_doc_and_not_with_a_comment(repo):
    text = "namespace shop;\n%s\nrecord Key { string id; }\n"
    command = ("check", "--against", "HEAD", "--select", "runtime")
    repo.commit({"shop-key.avdl": text % ""})
    repo.write("shop-key.avdl", text % "// a comment")
    assert repo.json(*command).rules == []
    repo.write("shop-key.avdl", text % "/** a doc */")
    assert repo.json(*command).rules == ["key-schema-changed"]


def test_a_fault_that_the_baseline_has_is_only_a_note(repo):
    repo.commit({"a.avsc": order(field("año"))})
    repo.write("a.avsc", order(field("año"), optional("result")))
    findings = repo.json("check", "--against", "HEAD", "--select", "portability").findings
    assert [(f["path"], f["severity"]) for f in findings] == [
        ("año", "note"),
        ("result", "warning"),
    ]


@pytest.mark.parametrize("name", [{"name": ""}, {}, {"name": 1}])
def test_a_type_without_a_name_is_no_second_definition(folder, name):
    folder.write("a.avsc", {"type": "record", "fields": []} | name)
    result = folder.json("lint", "a.avsc", "--select", "portability")
    assert (result.status, result.rules) == (1, ["invalid-schema"])
