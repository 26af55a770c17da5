"""Types that one file defines and others use."""

import pytest

from support import TOPIC, enum, event, field, optional, places, record

MONEY = "common/Dinero.avsc"
ACCOUNT = f"events/{TOPIC}-value.avsc"
PAYMENT = "events/acua.event.pago-value.avsc"
ADDED = ["field-added-without-default"]


def money(*more):
    return record("acua.Dinero", field("cantidad", "long"), *more)


@pytest.fixture
def shared(repo):
    amount = field("importe", "acua.Dinero")
    payment = event(amount, namespace="acua.event.pago", name="Pago")
    repo.commit({MONEY: money(), ACCOUNT: event(amount), PAYMENT: payment})
    return repo


def test_lint_resolves_them_and_takes_none_for_an_event(shared):
    assert shared.json("lint", ".").findings == []


def test_lint_finds_them_under_include(shared):
    assert shared.json("lint", ACCOUNT).rules == ["undefined-type"]
    assert shared.json("lint", ACCOUNT, "-I", "common").findings == []


def test_change_is_reported_once_and_names_its_users(shared):
    shared.write(MONEY, money(field("divisa")))
    assert places(shared.json("check")) == [(MONEY, ADDED[0])]
    text = shared.run("check").out
    assert TOPIC in text
    assert "acua.event.pago" in text


def test_user_may_change_alone(shared):
    shared.write(ACCOUNT, event(field("importe", "acua.Dinero"), optional("iban")))
    result = shared.json("check")
    assert (result.findings, result.report["summary"]["schemas"]) == ([], 1)


def test_flaw_in_an_untouched_user_is_not_blamed_on_the_change(shared):
    flawed = event(field("importe", "acua.Dinero"), field("a", "int", logicalType="date"))
    shared.commit({ACCOUNT: flawed})
    shared.write(MONEY, money(optional("divisa")))
    assert shared.run("check").status == 0


def test_change_reaches_users_through_other_types(shared):
    shared.commit(
        {
            MONEY: money(field("divisa", "acua.Divisa")),
            "common/Divisa.avsc": enum("acua.Divisa", "EUR"),
        }
    )
    shared.write("common/Divisa.avsc", enum("acua.Divisa", "EUR", "USD"))
    assert places(shared.json("check")) == [("common/Divisa.avsc", "enum-symbol-added")]
    assert "acua.event.pago" in shared.run("check").out


def test_deletion_leaves_users_undefined(shared):
    shared.git("rm", MONEY)
    result = shared.json("check", "--staged")
    assert places(result) == [
        (ACCOUNT, "undefined-type"),
        (PAYMENT, "undefined-type"),
    ]


def test_rename_leaves_users_undefined(shared):
    shared.write(MONEY, record("acua.Importe", field("cantidad", "long")))
    assert (PAYMENT, "undefined-type") in places(shared.json("check"))


def test_move_changes_nothing(shared):
    shared.git("mv", "common", "types")
    assert shared.json("check").findings == []


def test_extracting_a_type_is_compared_with_its_inline_form(repo):
    repo.commit({ACCOUNT: event(field("importe", money()))})
    repo.write(ACCOUNT, event(field("importe", "acua.Dinero")))
    repo.write(MONEY, money())
    assert repo.json("check").findings == []
    repo.write(MONEY, money(field("divisa")))
    assert repo.json("check").rules == ADDED


def test_switch_to_another_shared_type_is_reported_at_the_field(shared):
    shared.commit({"common/Importe.avsc": record("acua.Importe", field("valor", "long"))})
    shared.write(ACCOUNT, event(field("importe", "acua.Importe")))
    assert {file for file, _ in places(shared.json("check"))} == {ACCOUNT}


def test_each_side_has_its_own_types(shared):
    shared.write(MONEY, money(field("divisa")))
    shared.write(ACCOUNT, event(field("importe", "acua.Dinero"), optional("iban")))
    shared.git("add", ACCOUNT)
    assert shared.json("check", "--staged").findings == []
    assert shared.json("check").rules == ADDED


def test_old_operand_takes_its_types_from_its_revision(shared):
    shared.write(MONEY, money(field("divisa")))
    assert shared.json("diff", f"HEAD:{ACCOUNT}", ACCOUNT, "-I", "common").rules == ADDED


def test_naming_a_user_checks_the_types_that_it_uses(shared):
    shared.write(MONEY, money(field("divisa")))
    assert shared.json("check", ACCOUNT).rules == ADDED


def test_nearer_definition_takes_over(shared):
    shared.write("events/Dinero.avsc", money(field("divisa")))
    assert places(shared.json("check")) == [("events/Dinero.avsc", ADDED[0])]


@pytest.mark.parametrize(
    "text",
    [
        '{"type": "record", "name": "x.U", "fields": [{"name": "a", "type": "Año"}]}',
        '/* " */ [{"type": "fixed", "name": "F", "size": 1, "doc": null}, "x.Año"]',
        '{"type": "array", "doc": "a \\" b", "items" /* : */ : "x.Año"}',
        '{"type": "array", "items": "x.A\\u00f1o"}',
        '{"type": "array", "items": "x.Año"}'.encode("utf-16"),
    ],
    ids=["short-name", "union", "comment", "escape", "utf-16"],
)
def test_users_are_found_however_they_are_written(repo, text):
    others = {f"{name}.avsc": enum(name, "A") for name in "ABCD"}
    repo.commit({"type.avsc": enum("x.Año", "A"), "user.avsc": text, **others})
    repo.git("rm", "type.avsc")
    assert ("user.avsc", "undefined-type") in places(repo.json("check"))


def test_more_names_than_are_searched_one_by_one(folder):
    for number in range(250):
        folder.write(f"{number}.avsc", record(f"T{number}", optional("next", f"T{number + 1}")))
    assert places(folder.json("lint", ".", "--select", "schema")) == [
        ("249.avsc", "undefined-type")
    ]


def test_files_may_use_each_other(repo):
    repo.commit({"A.avsc": record("A", optional("b", "B")), "B.avsc": record("B", field("a", "A"))})
    repo.write("B.avsc", record("B", field("a", "A"), field("c")))
    assert places(repo.json("check")) == [("B.avsc", ADDED[0])]


def test_type_from_outside_the_repository(repo, folder):
    folder.write("Dinero.avsc", money())
    repo.commit({ACCOUNT: event(field("importe", "acua.Dinero"))})
    repo.write(ACCOUNT, event(field("importe", "acua.Dinero"), field("iban")))
    assert repo.json("check", "-I", folder.path).rules == ADDED


def test_included_folder_inside_the_repository_has_versions_too(shared):
    shared.write(MONEY, money(field("divisa")))
    assert shared.json("check", "-I", "common").rules == ADDED
    shared.git("checkout", "--", ".")
    shared.git("rm", "--cached", MONEY)
    assert "undefined-type" in shared.json("check", "--staged", "-I", "common").rules


def test_transitive_links_each_version_within_its_own_commit(repo):
    user = event(field("importe", "acua.Dinero"))
    repo.commit({MONEY: money(field("divisa")), ACCOUNT: user})
    repo.git("rm", MONEY)
    repo.commit({ACCOUNT: event(field("importe", money(field("divisa", default=""))))})
    repo.write(ACCOUNT, event(field("importe", money())))
    assert repo.json("check", "--transitive").rules == ["field-removed-without-default"]


def test_transitive_sees_earlier_versions_of_a_shared_type(shared):
    shared.commit({MONEY: money(field("divisa", default=""))})
    shared.write(MONEY, money(field("divisa")))
    assert shared.run("check").status == 0
    assert places(shared.json("check", "--transitive")).count((MONEY, ADDED[0])) == 1
