"""Schemas and steps for the tests that build a history of releases."""

import json

from support import field, record

FILE = "acua.event.cuenta-value.avsc"
ACCEPTED = ".avrolint-accepted.json"
REMOVED = ["field-removed-without-default"]


def cuenta(*fields):
    return record("Cuenta", field("id"), *fields)


def holding(name, *fields, **attributes):
    return cuenta(field("payload", record(name, field("k"), *fields, **attributes)))


def accept(repo, files, *options):
    for name, content in files.items():
        repo.write(name, content)
    assert repo.run("check", "--accept", "agreed", *options).status == 0
    assert json.loads((repo.path / ACCEPTED).read_text())["accepted"]


def transitive_rules(repo, files):
    for name, content in files.items():
        repo.write(name, content)
    return repo.json("check", "--transitive").rules


REQUIRED, DEFAULTED = cuenta(field("x", "int")), cuenta(field("x", "int", default=0))


def remove(repo, name):
    repo.git("rm", name)
    repo.commit()


def idl(*records):
    return "namespace a;\n" + "\n".join(records) + "\n"
