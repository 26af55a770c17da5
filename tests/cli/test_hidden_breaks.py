"""Changes that touch no schema's text, or that change how a schema is judged."""

from support import PLAIN_RULES, field, record

CONFIG, FILE = ".avrolint.json", "acua.event.cuenta-value.avsc"
OLD, NEW = record("T", field("a")), record("T", field("a", "long"))
USER = record("R", field("t", "T"))
BREAK = ["type-changed"]
TWO_FOLDERS = {"one/T.avsc": OLD, "two/T.avsc": NEW}


def link(repo, name, target):
    (repo.path / name).unlink(missing_ok=True)
    (repo.path / name).symlink_to(target)


def types_in(folder):
    return PLAIN_RULES | {"typePaths": [folder], "exclude": ["one", "two"]}


def notices(repo):
    result = repo.json("check")
    assert result.status == 0, result
    return result.report["notices"]


def test_types_behind_a_link_that_moves(plain):
    link(plain, "types", "one")
    plain.commit(TWO_FOLDERS | {CONFIG: types_in("types"), FILE: USER})
    link(plain, "types", "two")
    assert plain.json("check").rules == BREAK


def test_types_that_change_behind_a_link(plain):
    link(plain, "types", "one")
    plain.commit(TWO_FOLDERS | {CONFIG: types_in("types"), FILE: USER})
    plain.write("one/T.avsc", NEW)
    assert plain.json("check").rules == BREAK


def test_a_configuration_behind_a_link(plain):
    link(plain, CONFIG, "settings.json")
    plain.commit(TWO_FOLDERS | {"settings.json": types_in("one"), FILE: USER})
    plain.write("settings.json", types_in("two"))
    assert plain.json("check").rules == BREAK


def test_an_included_file_that_is_not_called_like_a_schema(plain):
    plain.commit({"types.json": OLD, FILE: USER})
    plain.write("types.json", NEW)
    assert plain.json("check", "-I", "types.json").rules == BREAK


def test_a_link_to_other_schemas_is_mentioned(plain):
    link(plain, "current", "one")
    plain.commit(TWO_FOLDERS)
    link(plain, "current", "two")
    [notice] = notices(plain)
    assert "the link current no longer leads to one" in notice


def test_an_edit_under_a_laxer_mode_is_mentioned(plain):
    plain.commit({FILE: OLD})
    plain.write(CONFIG, PLAIN_RULES | {"mode": "none"})
    assert notices(plain) == []
    plain.write(FILE, NEW)
    [notice] = notices(plain)
    assert f"edits {FILE} and also relaxes its mode" in notice


def test_a_second_file_for_a_topic_is_mentioned_unless_it_is_a_copy(plain):
    plain.commit({f"pre/{FILE}": OLD})
    plain.write(f"pro/{FILE}", OLD)
    assert notices(plain) == []
    plain.write(f"pro/{FILE}", NEW)
    [notice] = notices(plain)
    assert f"pro/{FILE} counts as new, and was not compared with pre/{FILE}" in notice


def test_the_way_to_accept_works_after_a_refused_commit_of_all_files(plain):
    plain.commit({FILE: OLD})
    plain.write(FILE, NEW)
    plain.git("add", FILE)
    assert "--staged" in plain.run("check", "--staged").out
    (plain.path / ".git/index").rename(plain.path / ".git/index.lock")
    refused = plain.run("check", "--staged", env={"GIT_INDEX_FILE": ".git/index.lock"})
    assert "--accept" in refused.out and "--staged" not in refused.out, refused


def test_the_last_of_many_users_is_read(plain):
    """From a thousand files on, git is asked for them in another way."""
    users = {f"users/{n}.avsc": USER | {"name": f"R{n}"} for n in range(1200)}
    plain.commit(users | {"T.avsc": OLD})
    plain.write("T.avsc", NEW)
    result = plain.json("check")
    assert (result.rules, result.report["summary"]["schemas"]) == (BREAK, 1201)
