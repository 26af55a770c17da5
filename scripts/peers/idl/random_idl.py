"""Random Avro IDL, as lists of tokens. Most of it is valid."""

import random

Tokens = list[str]

SPACES = ["a", "a.b", "c.`error`", "año"]
FIELD_NAMES = ["a", "b", "_c", "día", "`d`", "record", "date", "`string`", "throws", "null", "e1"]
KEYS = ["x", "y.z", "java-class", "logicalType", "precision", "scale", "order", "avro.java.string"]
STRINGS = ['""', '"x"', r'"\101\t\"\'"', r'"\u00e9\ud83d\ude00"', '"ñ // /* */"', r'"\0\400"']
INTEGERS = ["0", "-7", "010", "0x1F", "5L", "-0X10l", "2147483647"]
REALS = ["1.5", ".5", "2d", "1.f", "+1.0", "1e3", "-2.5E-3", "0x1.8p1", "NaN", "-Infinity", "09.5"]
DOCS = [
    "/** one line */",
    "/***/",
    "/**\n * starred\n *   deeper\n *\n */",
    "/**\r\n ** two stars\r\n **/",
    "/** first\n     second\n       third */",
    "/**\n\tfirst\n\n\tafter a gap\n*/",
    "/** * a\n b */",
]
BLANKS = [" ", " ", " ", "\n", "\r\n", "\t", " /* note */ ", " // note\n", "\f"]
VALUES = {
    "null": ["null"],
    "boolean": ["true", "false"],
    "int": INTEGERS,
    "long": [*INTEGERS, "-9223372036854775808"],
    "float": REALS,
    "double": REALS + INTEGERS,
    "bytes": STRINGS,
    "string": STRINGS,
    "date": INTEGERS,
    "time_ms": INTEGERS,
    "timestamp_ms": INTEGERS,
    "local_timestamp_ms": INTEGERS,
    "uuid": STRINGS,
}
STRAYS = [*"(){}[]<>;,@=?:", "record", "enum", "union", "null", "x", "1", '"s"', "/** d */"]


def with_commas(items: list[Tokens]) -> Tokens:
    return [token for item in items for token in [",", *item]][1:]


class Author:
    """Writes one file. `shape` fixes its outline, so that two files can be versions of one."""

    def __init__(self, shape: int, detail: int, prefix: str, imported: list[str]) -> None:
        self.dice = random.Random(shape)
        self.changes = random.Random(detail)
        self.space = self.dice.choice(SPACES)
        self.kinds = {
            f"{prefix}{i}": self.dice.choice(["record", "record", "error", "enum", "fixed"])
            for i in range(self.dice.randint(1, 4))
        }
        self.names = [f"{self.space}.{name}" for name in self.kinds]
        self.usable = [*self.kinds, *self.names, *imported]

    def sometimes(self, chance: float, tokens: Tokens) -> Tokens:
        return tokens if self.dice.random() < chance else []

    def value(self, depth: int = 0) -> Tokens:
        roll = self.dice.random()
        if roll < 0.8 or depth > 1:
            return [self.dice.choice(self.dice.choice(list(VALUES.values())))]
        items = [self.value(depth + 1) for _ in range(self.dice.randrange(3))]
        if roll < 0.9:
            return ["[", *with_commas(items), "]"]
        return ["{", *with_commas([[self.dice.choice(STRINGS), ":", *i] for i in items]), "}"]

    def annotations(self) -> Tokens:
        decimal = ["@", "logicalType", "(", '"decimal"', ")", "@", "precision", "(", "2", ")"]
        own = ["@", self.dice.choice(KEYS), "(", *self.value(), ")"]
        return self.sometimes(0.1, own) + self.sometimes(0.01, decimal)

    def doc(self) -> Tokens:
        return self.sometimes(0.25, [self.dice.choice(DOCS)])

    def branch(self, depth: int) -> tuple[Tokens, Tokens]:
        """A type that is no union, and a default for it if there is a simple one."""
        roll = self.dice.random()
        if roll < 0.25:
            return [self.dice.choice(self.usable)], []
        if roll < 0.32:
            scale = self.sometimes(0.5, [",", self.dice.choice(["0", "02", "0x3"])])
            return [*self.annotations(), "decimal", "(", "9", *scale, ")"], ['"x"']
        if roll < 0.47 and depth < 2:
            kind, empty = self.dice.choice([("array", "[]"), ("map", "{}")])
            return [*self.annotations(), kind, "<", *self.type(depth + 1)[0], ">"], list(empty)
        word = self.dice.choice(list(VALUES))
        return [*self.annotations(), word], [self.dice.choice(VALUES[word])]

    def type(self, depth: int = 0) -> tuple[Tokens, Tokens]:
        tokens, value = self.branch(depth)
        roll = self.dice.random()
        if roll < 0.25 and tokens[-1] not in (">", "null"):
            return [*tokens, "?"], self.dice.choice([value, ["null"]])
        if roll < 0.4:
            branches = [tokens, ["null"], self.branch(depth)[0]]
            del branches[self.dice.choice([1, 2, 2, 3]) :]
            self.dice.shuffle(branches)
            return [*self.annotations(), "union", "{", *with_commas(branches), "}"], value
        return tokens, value

    def variable(self, name: str, value: Tokens) -> Tokens:
        special = self.dice.choice(['@ aliases ( [ "old" ] )', '@ order ( "Descending" )']).split()
        default = ["=", *(value if self.dice.random() < 0.98 else self.value())] if value else []
        start = self.sometimes(0.2, self.doc()) + self.sometimes(0.1, special) + self.annotations()
        return [*start, name, *self.sometimes(0.5, default)]

    def fields(self) -> Tokens:
        names = self.dice.sample(FIELD_NAMES, self.dice.randrange(6))
        tokens: Tokens = []
        while names:
            kind, value = self.type()
            count = min(len(names), self.dice.choice([1, 1, 1, 2]))
            variables = [self.variable(names.pop(), value) for _ in range(count)]
            declaration = [*self.doc(), *kind, *with_commas(variables), ";"]
            tokens += declaration if self.changes.random() < 0.9 else []
        return tokens

    def definition(self, name: str) -> Tokens:
        aliases = self.sometimes(
            0.1, ["@", "aliases", "(", "[", '"Old"', ",", '"o.Older"', "]", ")"]
        )
        written = self.dice.choice([name, name, f"{self.space}.{name}"])
        start = [*self.doc(), *aliases, *self.annotations(), self.kinds[name], written]
        if self.kinds[name] == "fixed":
            return [*start, "(", self.dice.choice(["4", "0x10", "010"]), ")", ";"]
        if self.kinds[name] != "enum":
            return [*start, "{", *self.fields(), "}"]
        symbols = [[*self.doc(), *self.annotations(), word] for word in ["A", "`B`", "enum"]]
        del symbols[self.changes.choice([2, 3, 3, 3]) :]
        return [*start, "{", *with_commas(symbols), "}", *self.sometimes(0.4, ["=", "A", ";"])]

    def message(self) -> Tokens:
        kind, value = self.type()
        reply = self.dice.choice(["void", self.dice.choice(self.usable), "int ?"]).split()
        ending = self.sometimes(0.3, ["throws", self.dice.choice(self.usable)])
        ending = ["oneway"] if reply == ["void"] and not ending else ending
        return [
            *self.doc(),
            *reply,
            "call",
            "(",
            *kind,
            *self.variable("p", value),
            ")",
            *ending,
            ";",
        ]

    def file(self, imports: Tokens) -> Tokens:
        body = imports + [token for name in self.kinds for token in self.definition(name)]
        if self.dice.random() < 0.5:
            main = self.sometimes(0.3, ["schema", self.names[0], ";"])
            return ["namespace", self.space, ";", *main, *body]
        space = f'"{self.space.replace("`", "")}"'
        headers = [
            ["@", "namespace", "(", space, ")", "protocol", "P"],
            ["protocol", f"{self.space}.P"],
        ]
        header = self.dice.choice(headers)
        return [*self.doc(), *header, "{", *body, *self.sometimes(0.3, self.message()), "}"]


def spoil(dice: random.Random, tokens: Tokens) -> Tokens:
    """Drops, replaces or adds one token."""
    place = dice.randrange(len(tokens))
    dropped, added = dice.choice([(1, 0), (1, 1), (0, 1)])
    return tokens[:place] + dice.sample(STRAYS, added) + tokens[place + dropped :]


def lay_out(dice: random.Random, tokens: Tokens) -> str:
    text = ""
    for token, following in zip(tokens, [*tokens[1:], "end"], strict=True):
        may_touch = token in "(){}[]<>;,@=?:" or following in "(){}[]<>;,@=?:"
        text += token + ("" if may_touch and dice.random() < 0.6 else dice.choice(BLANKS))
    return text + "\n"


def random_files(shape: int, detail: int, is_spoiled: bool) -> dict[str, str]:
    """main.avdl, and perhaps a file that it imports, by their paths."""
    dice = random.Random(f"{shape} layout")
    library = Author(-shape - 1, detail, "L", []) if dice.random() < 0.3 else None
    imports = ["import", "idl", '"lib/types.avdl"', ";"] if library else []
    tokens = Author(shape, detail, "T", library.names if library else []).file(imports)
    files = {"main.avdl": lay_out(dice, spoil(dice, tokens) if is_spoiled else tokens)}
    if library:
        files["lib/types.avdl"] = lay_out(dice, library.file([]))
    return files
