"""One type that breaks, and the layouts in which the tests try to hide it."""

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


def idl(text):
    return f"namespace a.b.c; {text}\n"


def change(repo, before, after, *arguments):
    repo.commit(before)
    for name, content in after.items():
        (repo.path / name).unlink() if content is None else repo.write(name, content)
    return repo.json("check", *arguments)


BARE, WRAPPED = idl("record R { int x; }"), idl("record R { int x; } record E { R payload; }")
