"""`migrate` with a registry's version as the old one."""

import pytest

from support import TOPIC, event, field

SUBJECT = f"{TOPIC}-value"
FILE = f"{SUBJECT}.avsc"


@pytest.fixture
def registry(serve, folder):
    server = serve()
    server.register(SUBJECT, event(field("saldo", "int")))
    folder.write(FILE, event(field("saldo", "long")))
    return server


@pytest.mark.parametrize(
    ("level", "count", "ends_early"), [("FULL", 4, False), ("FULL_TRANSITIVE", 1, True)]
)
def test_the_subjects_level_decides_how_far_the_plan_goes(
    folder, registry, level, count, ends_early
):
    registry.levels[SUBJECT] = level
    report = folder.json("migrate", FILE, "--against", registry.url).report
    assert (len(report["steps"]), bool(report["blockers"])) == (count, ends_early)


def test_the_offered_command_holds_no_password(folder, registry):
    address = registry.url.replace("://", "://ana:secreto@")
    for arguments in (
        ("check", "--against", address),
        ("diff", f"{address}/subjects/{SUBJECT}/versions/latest", FILE),
    ):
        result = folder.run(*arguments)
        assert "avrolint migrate" in result.out and "secreto" not in result.out + result.err


@pytest.mark.parametrize("level", ["FULL", "FULL_TRANSITIVE", "FORWARD", "BACKWARD_TRANSITIVE"])
@pytest.mark.parametrize("options", [[], ["--transitive"]])
def test_the_shortcut_restores_the_subjects_level(folder, registry, level, options):
    registry.levels[SUBJECT] = level
    out = folder.run("migrate", FILE, "--against", registry.url, *options).out
    assert f"to BACKWARD for that registration, and back to {level} afterwards" in out


@pytest.mark.parametrize("level", ["BACKWARD", "NONE"])
def test_the_shortcut_leaves_alone_a_level_that_allows_it(folder, registry, level):
    registry.levels[SUBJECT] = level
    out = folder.run("migrate", FILE, "--against", registry.url).out
    assert f"The subject's level, {level}, allows" in out and "curl" not in out


def test_without_a_registry_the_shortcut_guesses_no_level(folder):
    folder.write("old.avsc", event(field("saldo", "int")))
    folder.write(FILE, event(field("saldo", "long")))
    assert "back to its present level afterwards" in folder.run("migrate", "old.avsc", FILE).out


def test_the_catalogues_plan_names_the_subject_that_the_registry_has(folder, serve):
    subject = f"{TOPIC}-{TOPIC}.{event()['name']}"
    pre, pro = serve(), serve()
    pre.register(subject, event(field("saldo", "long")))
    pro.register(subject, event(field("saldo", "int")))
    folder.run("docs", "-o", "site", f"pre={pre.url}", f"pro={pro.url}")
    assert f"/config/{subject}<" in (folder.path / "site/promotion.pre.pro.html").read_text()
