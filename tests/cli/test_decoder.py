"""Which branch Java's decoder takes, and what aliases do to it. Avro Java 1.12.1 agrees."""

import pytest

from support import enum, field, optional, record


def holder(kind):
    return record("Holder", field("value", kind))


def leg(space, *fields):
    return record(f"{space}.Leg", field("minutes", "int"), *fields)


MISRESOLVED = ["union-misresolved"]
CASES = {
    "a moved record is found by its fields": (
        holder(["null", leg("a")]),
        holder(["null", leg("b", optional("note"))]),
        [],
    ),
    "a namesake wins over an earlier record that fits": (
        holder([record("x.Any"), leg("a")]),
        holder([record("x.Any"), leg("b", optional("note"))]),
        [],
    ),
    "a moved enum is found by position while the unions are alike": (
        holder(["null", enum("a.E", "X")]),
        holder(["null", enum("b.E", "X")]),
        [],
    ),
    "a moved enum is lost once they are not": (
        holder(["null", enum("a.E", "X")]),
        holder([enum("b.E", "X"), "null"]),
        MISRESOLVED,
    ),
    "a moved record is lost if the union in its field is": (
        holder(["null", leg("a", field("e", enum("a.E", "X")))]),
        holder(["null", leg("b", field("e", ["null", enum("b.E", "X")]))]),
        ["nullability-changed", "union-misresolved"],
    ),
    "namesakes of one shape swap": (
        holder([leg("a"), leg("b")]),
        holder([leg("b"), leg("a")]),
        MISRESOLVED,
    ),
    "an alias takes over an enum that is still in use": (
        record("R", field("a", enum("A", "X")), field("b", enum("B", "X"))),
        record(
            "R",
            field("a", enum("A", "X", aliases=["B"])),
            field("b", enum("B", "X")),
            optional("c"),
        ),
        ["alias-misapplied"],
    ),
    "no alias is applied between equal schemas": (
        record("R", field("a", enum("A", "X")), field("b", enum("B", "X"))),
        record("R", field("a", enum("A", "X", aliases=["B"])), field("b", enum("B", "X"))),
        [],
    ),
    "an alias gives two branches one name": (
        holder([record("A"), record("B")]),
        holder([record("A", aliases=["B"]), record("B", optional("c"))]),
        MISRESOLVED,
    ),
    "a field's alias is lost with the namespace": (
        record("a.R", field("old", "int", default=0)),
        record("b.R", field("new", "int", default=0, aliases=["old"])),
        ["alias-misapplied"],
    ),
    "unless the record has an alias too": (
        record("a.R", field("old", "int", default=0)),
        record("b.R", field("new", "int", default=0, aliases=["old"]), aliases=["a.R"]),
        [],
    ),
    "a field switches to another type of the same file": (
        record("R", field("a", record("A")), field("b", "A")),
        record("R", field("a", record("A")), field("b", record("B"))),
        ["type-renamed"],
    ),
}


@pytest.mark.parametrize(("old", "new", "errors"), CASES.values(), ids=CASES)
def test_errors(folder, old, new, errors):
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    found = folder.json("old.avsc", "new.avsc", "--select", "evolution,runtime").findings
    assert sorted(f["rule"] for f in found if f["severity"] == "error") == errors


def chained(*extra):
    return record("R", field("c", aliases=["b"]), field("b", aliases=["a"]), *extra)


CHAINS = {
    "the first round makes the schemas equal, so there is no second": (
        record("R", field("c"), field("a")),
        chained(),
        [],
    ),
    "any other difference brings the second round": (
        record("R", field("c"), field("a")),
        chained(optional("d")),
        ["alias-misapplied"],
    ),
    "the second round leaves a lone alias as it is": (
        record("R", field("b")),
        record("R", field("c", aliases=["b"]), optional("d")),
        [],
    ),
    "the second round gives two branches one name": (
        holder([enum("C", "X"), enum("A", "X")]),
        holder([enum("C", "X", aliases=["B"]), enum("B", "X", aliases=["A"]), "null"]),
        MISRESOLVED,
    ),
}


@pytest.mark.parametrize(("old", "new", "errors"), CHAINS.values(), ids=CHAINS)
def test_chained_aliases(folder, old, new, errors):
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    options = ("--select", "evolution,runtime", "--mode", "backward")
    assert folder.json("old.avsc", "new.avsc", *options).rules == errors
