"""What changed: the list in JSON and in text, and the pull request's comment."""

import copy
import html
import json
import re

import pytest
from cmarkgfm import github_flavored_markdown_to_html
from cmarkgfm.cmark import Options

from support import TOPIC, enum, event, field, optional, record

FILE = f"{TOPIC}-value.avsc"


def changes(folder, old, new):
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    return folder.json("diff", "old.avsc", "new.avsc").report["changes"]


def holding(*fields, **attributes):
    return record("R", *fields, **attributes)


def typed(kind, **attributes):
    return holding(field("a", kind, **attributes))


def array(items, **attributes):
    return {"type": "array", "items": items, **attributes}


def decimal(precision, **scale):
    return {"type": "bytes", "logicalType": "decimal", "precision": precision, **scale}


def fixed(size):
    return {"type": "fixed", "name": "F", "size": size}


A, B = record("A", field("x")), record("B", field("y"))

# Each row: the old and the new schema, then kind, what, path, old and new of the one change.
ONE_CHANGE = [
    (holding(), holding(optional("a")), "added field a", None, "null or string, default null"),
    (typed("int"), holding(), "removed field a", "int, no default", None),
    (holding(field("b")), holding(field("a", aliases=["b"])), "renamed field a", "b", "a"),
    (holding(field("b", aliases=["a"])), holding(field("a")), "renamed field a", "b", "a"),
    (typed("int"), typed("long"), "changed type a", "int", "long"),
    (typed("int"), typed(["null", "int"]), "changed type a", "int", "null or int"),
    (typed("int"), typed(["int"]), "changed type a", "int", "union of int"),
    (typed(array("int")), typed(array("long")), "changed type a", "array of int", "array of long"),
    (typed(A), typed(enum("A", "X")), "changed type a", "record A", "enum A"),
    (typed(A), typed({**A, "type": "error"}), "changed type a", "record", "error"),
    (typed(A), typed({**A, "name": "C"}), "renamed type a", "A", "C"),
    (typed([A]), typed([A, B]), "added branch a", None, "record B"),
    (typed(array([A, B])), typed(array([A])), "removed branch a", "record B", None),
    (typed([A, B]), typed([B, A]), "changed branch-order a", "A, B", "B, A"),
    (typed(enum("E", "X")), typed(enum("E", "Y", "X")), "added symbol a", None, "Y"),
    (typed(enum("E", "X", "Y")), typed(enum("E", "Y")), "removed symbol a", "X", None),
    (enum("E", "X", "Y"), enum("E", "Y", "X"), "changed symbol-order ", "X, Y", "Y, X"),
    (enum("E", "X"), enum("E", "X", default="X"), "added default ", None, '"X"'),
    (typed("int", default=0), typed("int", default=1), "changed default a", "0", "1"),
    (typed("null", default=None), typed("null"), "removed default a", "null", None),
    (typed("int"), typed("int", doc="Años"), "added doc a", None, "Años"),
    (holding(doc="One"), holding(doc="Two"), "changed doc ", "One", "Two"),
    (typed("int"), typed("int", aliases=["z"]), "added alias a", None, "z"),
    (holding(aliases=["n.Q"]), holding(), "removed alias ", "n.Q", None),
    (typed("int"), typed("int", order="ignore"), "changed sort-order a", "ascending", "ignore"),
    (typed(fixed(4)), typed(fixed(8)), "changed size a", "4", "8"),
    (
        typed(decimal(9, scale=2)),
        typed(decimal(9, scale=4)),
        "changed logical-type a",
        "decimal(9, 2)",
        "decimal(9, 4)",
    ),
    (
        typed(["null", "string"]),
        typed(["null", {"type": "string", "avro.java.string": "String"}]),
        "added attribute a",
        None,
        '"avro.java.string": "String"',
    ),
    (typed("int", pii=True), typed("int"), "removed attribute a", '"pii": true', None),
    (
        holding(field("a", A), namespace="m"),
        holding(field("a", A), namespace="n"),
        "changed namespace ",
        "m",
        "n",
    ),
    (
        holding(field("a"), field("b")),
        holding(field("b"), field("a")),
        "changed field-order ",
        "a, b",
        "b, a",
    ),
    (
        holding(field("a", array(A)), field("b", "A"), optional("next", "R")),
        holding(field("a", array(record("A"))), field("b", "A"), optional("next", "R")),
        "removed field a.x",
        "string, no default",
        None,
    ),
]


@pytest.mark.parametrize("old, new, summary, before, after", ONE_CHANGE)
def test_each_kind_of_change_is_listed_once(folder, old, new, summary, before, after):
    [change] = changes(folder, old, new)
    assert f"{change['kind']} {change['what']} {change['path']}" == summary
    assert (change["file"], change["old"], change["new"]) == ("new.avsc", before, after)
    assert change["message"].startswith(change["kind"])


@pytest.mark.parametrize(
    "old, new",
    [
        (typed("int"), typed({"type": "int"})),
        (holding(namespace="n"), record("n.R")),
        (holding(namespace="n", aliases=["Q", "P"]), record("n.R", aliases=["n.P", "n.Q"])),
        (
            holding(field("a", A), field("b", "A"), namespace="n"),
            holding(field("a", {**A, "namespace": "n"}), field("b", "n.A"), namespace="n"),
        ),
        (holding(field("a", A), field("b", "A")), holding(field("a", A), field("b", A))),
        (typed("int"), typed("int", order="ASCENDING", aliases=[], doc="")),
        (typed("int", doc="Two words"), typed("int", doc=" Two\r\n   words")),
        (typed("double", default=1), typed("double", default=1.0)),
        (typed("int", own={"a": 1, "b": 2}), typed("int", own={"b": 2, "a": 1})),
        (typed(decimal(9)), typed(decimal(9, scale=0))),
    ],
)
def test_layout_and_spelling_are_no_change(folder, old, new):
    assert changes(folder, old, new) == []
    assert changes(folder, new, json.dumps(old, sort_keys=True)) == []


def messages(listed):
    return [change["message"] for change in listed]


def test_switch_to_another_existing_type_is_no_rename(folder):
    old = holding(field("a", A), field("b", B), field("c", "A"))
    new = holding(field("a", A), field("b", B), field("c", "B"))
    assert messages(changes(folder, old, new)) == ["changed type of `c` from record A to record B"]


def test_type_that_moves_to_another_field_is_still_compared(folder):
    new = holding(field("b", array(record("A", field("x"), optional("z")))))
    assert messages(changes(folder, typed(A), new)) == [
        "added field `b`: array of record A, no default",
        "removed field `a`: record A, no default",
        "added field `b.z`: null or string, default null",
    ]


@pytest.mark.parametrize(
    ("old", "new", "is_rename"),
    [
        (field("cliente"), field("titular"), True),
        (optional("user_id"), optional("userId"), True),
        (field("fax", doc="The fax"), field("iban", doc="The account"), False),
        (optional("nota"), optional("comentario"), False),
    ],
)
def test_changes_and_migrate_see_the_same_renames(folder, old, new, is_rename):
    listed = changes(folder, holding(old), holding(new))
    assert [change["kind"] for change in listed] == (
        ["renamed"] if is_rename else ["added", "removed"]
    )
    assert listed[0]["message"].endswith(", with no alias") == is_rename
    plan = folder.run("migrate", "old.avsc", "new.avsc").out
    assert plan.startswith("Renaming") == is_rename


def test_message_shows_where_long_docs_differ(folder):
    doc = "word " * 50 + "%s" + " word" * 50
    [change] = changes(folder, holding(doc=doc % "euros"), holding(doc=doc % "cents"))
    assert re.fullmatch('changed doc of `R` from "…euros .*" to "…cents .*"', change["message"])
    assert change["new"] == doc % "cents"


def test_long_chain_of_types_does_not_exhaust_the_stack(folder):
    old = [record("T0", field("x"))]
    old += [record(f"T{n}", field("previous", f"T{n - 1}")) for n in range(1, 20000)]
    new = copy.deepcopy(old)
    new[0]["doc"] = "First"
    assert messages(changes(folder, old, new)) == ['added doc to `T0`: "First"']


def test_lint_has_no_changes(folder):
    folder.write(FILE, event())
    assert folder.json("lint", FILE).report["changes"] == []


@pytest.fixture
def changed(repo):
    """A change to a shared type with two users, one to an event, a new file and a deleted one."""
    money = record("Money", field("cents", "long"), namespace="acua.common")
    amount = field("amount", "acua.common.Money")
    repo.commit(
        {
            "types/Money.avsc": money,
            FILE: event(amount),
            "acua.event.pago-value.avsc": event(amount, namespace="acua.event.pago", name="Pago"),
            "Gone.avsc": enum("Gone", "X"),
        }
    )
    money["fields"].append(optional("currency"))
    repo.write("types/Money.avsc", money)
    repo.write(FILE, event(amount, field("iban")))
    repo.write("acua.event.nuevo-value.avsc", event(namespace="acua.event.nuevo", name="Nuevo"))
    repo.git("rm", "-q", "Gone.avsc")
    return repo


def test_check_lists_a_shared_change_once_and_whole_schemas(changed):
    listed = changed.json("check").report["changes"]
    assert [(c["file"], c["topic"], c["kind"], c["what"], c["path"]) for c in listed] == [
        ("Gone.avsc", None, "removed", "schema", ""),
        (FILE, TOPIC, "added", "field", "payload.iban"),
        ("acua.event.nuevo-value.avsc", "acua.event.nuevo", "added", "schema", ""),
        ("types/Money.avsc", None, "added", "field", "currency"),
    ]


def test_text_lists_changes_only_when_asked(changed):
    paragraph = (
        f"changes in types/Money.avsc, used by `{TOPIC}` and `acua.event.pago`:\n"
        "  added field `currency`: null or string, default null\n"
    )
    assert paragraph in changed.run("check", "--changes").out
    assert "currency" not in changed.run("check").out
    concise = changed.run("check", "--changes", "--format", "concise").out
    assert "types/Money.avsc: added field `currency`" in concise


def test_quiet_does_not_hide_the_changes_that_were_asked_for(repo):
    repo.commit({FILE: event()})
    repo.write(FILE, event(optional("iban")))
    assert "added field `payload.iban`" in repo.run("check", "--changes", "--quiet").out


def test_report_file_has_changes_beside_text_output(changed):
    changed.run("check", "--report", "markdown=comment.md")
    assert "added field `currency`" in (changed.path / "comment.md").read_text()


def rendered(result):
    return github_flavored_markdown_to_html(result.out, options=Options.CMARK_OPT_UNSAFE)


def test_comment_has_the_verdict_the_findings_and_each_topics_changes(changed):
    result = changed.run("check", "--format", "markdown")
    page = rendered(result)
    assert result.status == 1
    assert re.findall("<h[23]>(.*)</h", page) == ["avrolint: failed", "Findings", "Changes"]
    assert f"<h4><code>{TOPIC}</code> in <code>{FILE}</code></h4>" in page
    assert f"Used by <code>{TOPIC}</code> and <code>acua.event.pago</code>." in page
    assert "<code>field-added-without-default</code>" in page


def test_comment_says_when_all_is_well_and_when_nothing_was_checked(repo):
    repo.commit({FILE: event()})
    assert repo.run("check", "--format", "markdown").out.startswith("## avrolint: passed\n")
    assert repo.run("check", "--against", "nowhere", "--report", "markdown=out.md").status == 2
    assert (repo.path / "out.md").read_text().startswith("## avrolint: not checked\n")


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x> <!-- &amp;",
        "[link](x) ![image](x) http://a.invalid www.a.invalid a@b.invalid",
        "@team #12 :smile: $x$",
        "*a* _b_ ~~c~~ | d \\",
        "` <b>",
        "`` <b> ` <i>`",
        "`<b>``@team`",
        "a\n\n# heading\n- item\n```",
    ],
)
def test_a_schemas_text_stays_text_in_the_comment(folder, text):
    name = text.replace("/", "") + ".avsc"
    folder.write("old.avsc", typed("string", default="x"))
    folder.write(name, typed("string", default=text, doc=text))
    page = rendered(folder.run("diff", "old.avsc", f"./{name}", "--format", "markdown"))
    tags = set(re.findall(r"<([^/][^ >]*)", page))
    assert tags == {"h2", "h3", "h4", "p", "ul", "li", "strong", "code"}
    assert len(re.findall("<h[1-4]>", page)) == 4
    assert not re.search(r"@\w|#\d|:smile:", re.sub("<code>.*?</code>", "", page))
    assert f'"{text}"'.replace("\n", " ") in html.unescape(page)


def test_comment_fits_githubs_limit_and_counts_the_rest(folder):
    folder.write("old.avsc", holding())
    folder.write("new.avsc", holding(*(field(f"field{n}") for n in range(3000))))
    out = folder.run("old.avsc", "new.avsc", "--select", "evolution", "--format", "markdown").out
    assert len(out) <= 65536
    for item, noun in (("- **error**", "findings"), ("- added field", "changes")):
        assert out.count(item) + int(re.search(rf"and (\d+) more {noun}", out)[1]) == 3000


def idl_changes(folder, old, new, old_name="old.avdl"):
    folder.write(old_name, old)
    folder.write("new.avdl", new)
    return messages(folder.json("diff", old_name, "new.avdl").report["changes"])


def test_idl_set_is_paired_by_name(folder):
    old = "protocol P { record A { int x; } record B { A a; } enum Gone { X } }"
    new = "protocol P { fixed Id(4); record B { A a; } record A { int x; int y = 0; } }"
    listed = idl_changes(folder, old, new)
    assert re.fullmatch(r"added field `(A|B\.a)\.y`: int, default 0", listed[0])
    assert listed[1:] == ["added fixed `Id`: Id", "removed enum `Gone`: Gone"]


def test_conversion_to_idl_is_no_change(folder):
    old = holding(field("a", A, doc="Two words"), optional("b"), namespace="n")
    body = "record A { string x; } record R { /** Two\n words */ A a; string? b = null; }"
    assert idl_changes(folder, old, f'@namespace("n") protocol P {{ {body} }}', "old.avsc") == []
    assert idl_changes(folder, old, f"namespace n; schema R; {body}", "old.avsc") == []


def test_type_that_moves_to_an_imported_file_is_no_change(folder):
    folder.write("a.avdl", "protocol A { enum E { X } }")
    old = "protocol P { enum E { X } record R { int x; } }"
    new = 'protocol P { import idl "a.avdl"; record R { int x; } }'
    assert idl_changes(folder, old, new) == []


def test_keys_that_differ_only_after_a_zero_character_are_two_attributes(folder):
    assert len(changes(folder, holding(), holding(**{"doc\0x": "a"}))) == 1
    assert len(changes(folder, holding(**{"k\0a": 1}), holding(**{"k\0b": 1}))) == 2
