"""Schemas that Avro Java 1.12.1 takes and another client might not."""

import itertools
import json
from collections.abc import Iterator
from random import Random
from typing import Any

Json = Any


def field(name: str, kind: Json = "string", **attributes: Json) -> Json:
    return {"name": name, "type": kind, **attributes}


def record(*fields: Json, name: str = "shop.Order", **attributes: Json) -> Json:
    return {"type": "record", "name": name, "fields": list(fields), **attributes}


def enum(name: str, *symbols: str, **attributes: Json) -> Json:
    return {"type": "enum", "name": name, "symbols": list(symbols), **attributes}


def fixed(name: str, size: int = 2, **attributes: Json) -> Json:
    return {"type": "fixed", "name": name, "size": size, **attributes}


def array(items: Json) -> Json:
    return {"type": "array", "items": items}


def mapping(values: Json) -> Json:
    return {"type": "map", "values": values}


def logical(kind: str, name: str, **attributes: Json) -> Json:
    return {"type": kind, "logicalType": name, **attributes}


PRIMITIVES = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"]
PART = record(field("x", "int"), name="Part")
COLOUR = enum("Colour", "RED", "BLUE")
INSTANT = logical("long", "timestamp-millis")
KINDS: list[Json] = [
    *PRIMITIVES,
    *(PART, COLOUR, fixed("Hash"), array("string"), mapping("long"), INSTANT),
    *(["null", "string"], ["null", "int"], ["null", PART], ["null", COLOUR], ["int", "string"]),
    *(array(COLOUR), mapping(array(PART)), logical("string", "uuid"), logical("int", "date")),
]

# Java's and JavaScript's own words, and every identifier of the generated code.
WORD_LINES = """
    class default new int enum null true _ __ var yield record sealed permits Builder builder
    schema Schema classSchema class_schema _class class_ _schema schema_ SCHEMA MODEL message cause
    value Value other result o b e i in out field resolver fieldOrder size0 e0 a0 m0 k0 v0 ga0
    actualSize0 e1 conversions conversion serialVersionUID ENCODER DECODER WRITER READER encoder
    decoder Encoder specificData specific_data SpecificData Utf8 JsonSchemaParser SchemaStore
    BinaryMessageEncoder BinaryMessageDecoder GenericArray Optional java org javax shop Order
    Object String Integer Long Float Double Boolean Void Enum Class Exception Throwable Override
    SuppressWarnings IndexOutOfBoundsException CharSequence List Map Array Record Field fields data
    fieldSetFlags customCoders hashCode toString equals build bytes values name ordinal stackTrace
    localizedMessage suppressed detailMessage constructor prototype __proto__ valueOf
    hasOwnProperty length function this type clone año Ñandú ßeta 名前 a1 _1
"""
WORDS = WORD_LINES.split()
TWINS = ["id", "Id", "ID", "_id", "_Id", "__id", "id_", "i_d", "iD"]
TWINS += ["idBuilder", "id_builder", "IdBuilder", "éa", "Éa"]


def places(word: str) -> Iterator[Json]:
    """The word as each kind of name, beside types that bring out all the generated code."""
    company = [field("a", "int"), field("b1", "string"), field("c", PART), field("d", COLOUR)]
    numbers = [field(f"n_{kind}", kind) for kind in ("long", "float", "double", "boolean")]
    yield record(field(word))
    yield record(field(word, "int"))
    yield record(field(word, ["null", PART]), field("t", INSTANT))
    yield record(field(word), *company, *numbers, field("l", mapping(array("Colour"))))
    yield record(field(word, "long")) | {"type": "error"}
    yield record(field("a", enum("Kind", word)))
    yield record(*company, *numbers, name=f"shop.{word}")
    yield record(field("a", enum(word, "A")), field("b", "int"), field("c", array("string")))
    yield record(field("a", fixed(f"far.{word}")))
    yield record(*company, field("l", mapping(array("Colour"))), name=f"{word}.shop.Order")
    yield record(field("a", record(field("x"), name=word)), name="Order")


def random_names(random: Random) -> Json:
    """Several awkward names at once, with types of every kind."""
    pool = random.choice([WORDS, TWINS])
    defined: set[str] = set()
    fields = []
    for name in random.sample(pool, random.randint(2, 3)):
        kind = json.dumps(random.choice(KINDS))
        for definition in (PART, COLOUR, fixed("Hash")):
            if definition["name"] in defined:
                kind = kind.replace(json.dumps(definition), json.dumps(definition["name"]))
            elif json.dumps(definition) in kind:
                defined.add(definition["name"])
        fields.append(field(name, json.loads(kind)))
    space = random.choice(
        ["shop.", "shop.", "", f"{random.choice(pool)}.", f"{fields[0]['name']}.x."]
    )
    return record(*fields, name=f"{space}Order")


def structures() -> Iterator[Json]:
    bare = enum("Bare", "A", namespace="")
    yield record(field("a", "Colour"), field("b", COLOUR))
    yield record(field("a", COLOUR), field("b", COLOUR))
    yield record(field("a", PART), field("b", PART))
    yield record(field("a", COLOUR), field("b", {"type": "Colour"}))
    yield record(field("a", ["null", {"type": "Order"}]))
    yield record(field("a", bare))
    yield record(field("a", bare), field("b", "Bare"))
    yield [bare, record(field("b", "Bare"))]
    yield [COLOUR, COLOUR | {"name": "Shade"}, record(field("b", COLOUR), name="Order")]
    yield [record(field("a", "Part")), PART | {"namespace": "shop"}]
    yield record(field("a", COLOUR), field("b", "shop.Colour"), namespace="other")
    yield record(field("a", COLOUR), field("b", "Colour"), namespace="other")
    yield record(field("a", record(field("x"), name="shop.Order.Line")))
    yield record(field("a", record(field("x"), name="shop.Order.deep.Line")))
    yield record(field("a", enum("shop.string", "A")))
    yield from (record(), record(field("a", [])), record(field("a", enum("None"))))
    yield from (record(field("a", ["null"])), record(field("a", fixed("Nothing", 0))))
    for name in ("año", "a-b", "x.año", "año.x", ""):
        yield record(field("a", aliases=[name]))
        yield record(field("a"), aliases=[name])
    for value in (None, 1, ["a"], "C:\\users", "\\u0041", "\\\\users", "*/", "\0", "\\uu00"):
        yield record(field("a"), doc=value)
        yield record(field("a", doc=value))
        yield record(field("a", COLOUR | {"doc": value}))
        yield record(field("a", fixed("Hash", doc=value)))
        yield record(field("a", COLOUR | {"default": value}))
        yield record(field("a", COLOUR | {"namespace": value}))
    for order in ("ignore", "IGNORE", "Descending"):
        yield record(field("result", order=order))
    for precision, scale in itertools.product(
        (None, 0, -1, 2, 9, "9", 2.5), (None, -1, 3, "2", 2.0)
    ):
        given = {k: v for k, v in (("precision", precision), ("scale", scale)) if v is not None}
        yield record(field("a", logical("bytes", "decimal", **given)))
        yield record(field("a", fixed("Money", logicalType="decimal") | given))


def unions() -> Iterator[Json]:
    """Each pair of branches, and each pair of records that differ only in one field."""
    kinds: list[Json] = [*PRIMITIVES, PART, COLOUR, fixed("Hash"), array("int"), mapping("long")]
    kinds += [enum("Shade", "RED"), enum("Size", "BIG"), fixed("Pair"), fixed("Triple", 3)]
    kinds += [INSTANT, logical("int", "date"), logical("string", "uuid")]
    kinds += [logical("int", "time-millis"), logical("long", "time-micros")]
    kinds += [logical("bytes", "decimal", precision=4), mapping("string"), record(name="Empty")]
    for first, second in itertools.permutations(kinds, 2):
        yield record(field("a", [first, second]))
    kinds += [["null", "int"], ["null", "string"], array("string")]
    for first, second in itertools.permutations(kinds, 2):
        one, other = record(field("x", first), name="One"), record(field("x", second), name="Two")
        yield record(field("a", [one, other]))
    for extra in (field("y"), field("y", default=""), field("y", ["null", "int"])):
        wider = record(field("x", "int"), extra, name="Wider")
        yield from (record(field("a", [wider, PART])), record(field("a", [PART, wider])))


def columns() -> Iterator[Json]:
    """Types that a table may have no column for."""
    kinds: list[Json] = ["null", ["null"], [], ["int"], [INSTANT], ["null", INSTANT, "int"]]
    kinds += [logical("bytes", "decimal", precision=digits) for digits in (38, 39)]
    kinds += [fixed("Money", 20, logicalType="decimal", precision=digits) for digits in (38, 39)]
    kinds += [logical("long", f"{local}timestamp-nanos") for local in ("", "local-")]
    kinds += [logical("long", "local-timestamp-micros"), logical("bytes", "big-decimal")]
    kinds += [fixed("Span", 12, logicalType="duration"), fixed("Id", 16, logicalType="uuid")]
    hints: list[Json] = [{}, {"avro.java.string": "String"}]
    for name, hint in itertools.product(("java.lang.String", "java.net.URI"), hints):
        kinds += [{"type": "string", "java-class": name} | hint]
        kinds += [mapping("int") | {"java-key-class": name} | hint]
    yield from ([PART], ["null", PART], [PART, record(field("y"))], ["int", "long"])
    for kind in kinds:
        yield kind
        yield from (record(field("a", each)) for each in (kind, array(kind), mapping(kind)))
        if not isinstance(kind, list):
            yield from (record(field("a", [other, kind])) for other in ("null", "string"))


def defaults() -> Iterator[Json]:
    values: list[Json] = [
        None,
        True,
        1,
        1.5,
        2**53,
        -(2**63),
        "",
        "RED",
        "ab",
        "\u20ac\u20ac",
        "NaN",
    ]
    values += ["1.5", "1f", [], ["a"], [None], {}, {"x": 1}, {"k": 2**60}]
    kinds = [*KINDS, *({"type": kind} for kind in PRIMITIVES), ["string", "null"]]
    kinds += [[COLOUR, "null"], ["int", "double"], array(["null", "string"]), [PART, "null"]]
    for kind, value in itertools.product(kinds, values):
        yield record(field("a", kind, default=value))


def wide() -> Iterator[Json]:
    """Records and enums on both sides of what fits in a class file."""
    limits: list[tuple[Json, int]] = [("int", 920), ("string", 920), (INSTANT, 1050), ("Part", 815)]
    limits += [(["null", "string"], 585), (["null", "long"], 850), (["null", "Colour"], 830)]
    limits += [(array("string"), 168), (mapping("string"), 182), (["null", array("Part")], 153)]
    for (kind, limit), share in itertools.product(limits, (0.96, 1.04)):
        width = round(limit * share)
        fields = [field(f"f{number}", kind) for number in range(width)]
        yield record(field("part", PART), field("colour", COLOUR), *fields)
    for count, length in ((2000, 4), (3000, 4), (4000, 4), (1000, 60), (1000, 70)):
        yield enum("shop.Code", *(f"S{number:0{length}}" for number in range(count)))


def texts() -> Iterator[bytes]:
    plain = json.dumps(record(field("a", doc="http://a/*b*/")))
    yield from (plain.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16"))
    yield f"// a comment\n{plain}".encode()
    yield plain.replace("[", "[/* a comment */").encode()
    yield plain.replace('"doc"', '"doc": "", "doc"').encode()


def awkward_schemas() -> list[bytes]:
    random = Random(1)
    schemas = [schema for word in WORDS for schema in places(word)]
    schemas += [record(field(a, PART), field(b)) for a, b in itertools.permutations(TWINS, 2)]
    schemas += [random_names(random) for _ in range(1000)]
    schemas += [*structures(), *unions(), *columns(), *defaults(), *wide()]
    return [json.dumps(schema, ensure_ascii=False).encode() for schema in schemas] + list(texts())


def awkward_changes() -> list[tuple[bytes, bytes]]:
    """What random_schema.py does not make: awkward names, logical types and moved definitions."""
    plain = field("id")
    pairs = [(record(plain), record(plain, field(word, default=""))) for word in WORDS]
    pairs += [(record(field(word)), record(field(word), field("z", default=""))) for word in WORDS]
    for first in (mapping("int"), fixed("Hash"), array("int")):
        value = {"map": {}, "fixed": "ab", "array": []}[first["type"]]
        pairs.append((record(plain), record(plain, field("a", [first, "null"], default=value))))
    for schema in defaults():
        pairs.append((record(plain), record(plain, *schema["fields"])))
    for kind in (PART, COLOUR, fixed("Hash")):
        for wrap in (lambda k: k, lambda k: ["null", k], array, mapping):
            first = field("first", ["null", kind], default=None)
            pairs.append(
                (record(field("a", wrap(kind))), record(first, field("a", wrap(kind["name"]))))
            )
    for first, second in itertools.permutations([*KINDS, {"type": "string"}], 2):
        pairs.append((record(field("a", first)), record(field("a", second))))
    for branches in itertools.permutations([*PRIMITIVES[2:], INSTANT], 2):
        union = field("a", list(branches))
        pairs.append((record(union), record(union, field("b", default=""))))
    return [(json.dumps(old).encode(), json.dumps(new).encode()) for old, new in pairs]
