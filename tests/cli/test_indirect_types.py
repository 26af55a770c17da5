"""Breaks in types that are reached through a link, a submodule or a folder of types."""

import shutil

from one_break import (
    BREAK,
    CONFIG,
    FILE,
    NEW,
    OLD,
    TWO_FOLDERS,
    USER,
    link,
    notices,
    types_in,
)
from support import PLAIN_RULES, Folder, field, record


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


def test_types_behind_a_link_inside_type_paths(plain):
    (plain.path / "types").mkdir()
    link(plain, "types/inner", "../one")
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


def test_the_last_of_many_users_is_read(plain):
    """From a thousand files on, git is asked for them in another way."""
    users = {f"users/{n}.avsc": USER | {"name": f"R{n}"} for n in range(1200)}
    plain.commit(users | {"T.avsc": OLD})
    plain.write("T.avsc", NEW)
    result = plain.json("check")
    assert (result.rules, result.report["summary"]["schemas"]) == (BREAK, 1201)


def test_an_import_through_a_link(plain):
    link(plain, "types", "one")
    config = PLAIN_RULES | {"exclude": ["one", "two"]}
    user = 'import schema "types/T.avsc"; record R { T t; }'
    plain.commit(TWO_FOLDERS | {CONFIG: config, "r.avdl": user})
    plain.write("one/T.avsc", NEW)
    assert plain.json("check").rules == BREAK


class TestASubmodule:
    @staticmethod
    def commit_inside(repo, content, folders=("vendor",)):
        repo.write(f"{folders[0]}/T.avsc", content)
        for folder in folders:
            for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Change a type"]):
                repo.git("-C", folder, "-c", "user.name=a", "-c", "user.email=a@b", *command)

    def test_inside_another(self, plain):
        self.commit_inside(plain, OLD, ["vendor/inner", "vendor"])
        plain.commit({CONFIG: PLAIN_RULES | {"typePaths": ["vendor"]}, FILE: USER})
        self.commit_inside(plain, NEW, ["vendor/inner", "vendor"])
        plain.git("add", "vendor")
        assert plain.json("check", "--staged").rules == BREAK

    def test_that_idl_imports_from(self, plain):
        self.commit_inside(plain, OLD)
        plain.commit({"r.avdl": 'import schema "vendor/T.avsc"; record R { T t; }'})
        self.commit_inside(plain, NEW)
        assert plain.json("check").rules == BREAK
        plain.git("add", "vendor")
        assert plain.json("check", "--staged").rules == BREAK

    def test_that_is_not_checked_out(self, plain):
        self.commit_inside(plain, OLD)
        plain.commit()
        self.commit_inside(plain, NEW)
        plain.git("add", "vendor")
        shutil.rmtree(plain.path / "vendor")
        (plain.path / "vendor").mkdir()
        [notice] = notices(plain)
        assert "is not checked out" in notice

    def test_that_becomes_a_folder(self, plain):
        self.commit_inside(plain, OLD)
        plain.commit()
        plain.git("rm", "--cached", "vendor")
        shutil.rmtree(plain.path / "vendor/.git")
        plain.write("vendor/T.avsc", NEW)
        plain.git("add", "-A")
        assert notices(plain) == [
            "the schemas under vendor count as new, since it was a submodule before"
        ]


def test_an_inline_copy_does_not_hide_a_library(plain):
    copy = {"events/z.avsc": record("Z", field("t", OLD)), f"events/{FILE}": USER}
    plain.commit(copy | {CONFIG: types_in("one"), "one/T.avsc": OLD})
    plain.write("one/T.avsc", NEW)
    assert plain.json("check").rules == BREAK


def test_type_paths_choose_between_two_folders(plain):
    plain.commit(TWO_FOLDERS | {CONFIG: PLAIN_RULES | {"typePaths": ["one"]}, FILE: USER})
    plain.write(CONFIG, PLAIN_RULES | {"typePaths": ["two"]})
    assert plain.json("check").rules == BREAK


def test_each_folder_takes_the_types_beside_it(plain):
    for side, kind in (("old", OLD), ("new", NEW)):
        plain.write(f"{side}/types/T.avsc", kind)
        plain.write(f"{side}/app/{FILE}", USER)
        plain.write(f"{side}/app/{CONFIG}", PLAIN_RULES | {"typePaths": ["../types"]})
    result = Folder(plain.path / "new/app").json("check", "--against", "../../old/app")
    assert result.rules == BREAK
