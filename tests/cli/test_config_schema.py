"""The JSON Schema for editors takes the same configurations as the program."""

import json
import re

import jsonschema
import pytest

from support import ROOT, record

SCHEMA = json.loads((ROOT / "src/config/avrolint.schema.json").read_text())
DEFINITIONS = SCHEMA["definitions"]
TOPICS = SCHEMA["properties"]["topics"]["properties"]
OVERRIDE = SCHEMA["properties"]["overrides"]["items"]["properties"]

# Each key is given each of these, so that it meets both right and wrong values.
VALUES = [
    *(None, True, 7, "", "x", "7d", "7", "1234567d", "true", "backward", "topic-record"),
    *([], [""], [7], ["x"], ["spark"], ["https://x"], [{}], [{"files": []}], [{"topics": ["a"]}]),
    *(["{topic}"], ["{topic}/{topic}"], ["{topic}/.."], ["{base}.{tenant}"], ["{base}"]),
    *(["{consumer}"], ["{consumer}/{consumer}"]),
    *({}, {"x": "off"}, {"topic": "off"}, {"topic": "loud"}, {"topic": 7}),
]
PLACES = {
    **{key: lambda value, key=key: {key: value} for key in SCHEMA["properties"]},
    **{f"topics.{key}": lambda value, key=key: {"topics": {key: value}} for key in TOPICS},
    **{
        f"overrides.{key}": lambda value, key=key: {"overrides": [{"files": ["x"], key: value}]}
        for key in OVERRIDE
    },
    "with tenants": lambda value: {"topics": {"tenants": ["x"], "multitenant": value}},
    "root": lambda value: value,
}


def lint(folder, config):
    folder.write(".avrolint.json", config if isinstance(config, bytes) else json.dumps(config))
    folder.write("A.avsc", record("A"))
    return folder.run("lint", "A.avsc")


def test_schema_is_valid():
    jsonschema.Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("place", PLACES)
def test_both_take_the_same_values(folder, place):
    verdicts = set()
    for config in map(PLACES[place], VALUES):
        # The place of a mistake tells it from a path that names nothing.
        is_parsed = not re.search(r"\.avrolint\.json:\d", lint(folder, config).err)
        assert jsonschema.Draft7Validator(SCHEMA).is_valid(config) == is_parsed, config
        verdicts.add(is_parsed)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "config, keys",
    [
        ({"?": 1}, SCHEMA["properties"]),
        ({"topics": {"?": 1}}, TOPICS),
        ({"overrides": [{"?": 1}]}, OVERRIDE),
    ],
)
def test_both_know_the_same_keys(folder, config, keys):
    listed = lint(folder, config).err.split("The keys here are")[1]
    assert set(re.findall(r'"(.*?)"', listed)) == set(keys)


def test_both_know_the_same_rules_and_clients(folder):
    names = re.findall(r"(?m)^ *([a-z][a-z0-9-]*)(?:  |$)", folder.run("explain").out)
    assert DEFINITIONS["rules"]["propertyNames"]["enum"] == names
    clients = lint(folder, {"clients": ["?"]}).err.split("choose among ")[1].strip()
    assert DEFINITIONS["clients"]["items"]["enum"] == clients.split(", ")


@pytest.mark.parametrize("ending", [b" // why", b"\r\n// why\r\n", b"\n/* why */\n"])
def test_comment_may_follow_the_closing_brace(folder, ending):
    folder.write(".avrolint-accepted.json", b'{"version": 2, "accepted": []}' + ending)
    result = lint(folder, b'{"rules": {"envelope": "off", "topic": "off"}}' + ending)
    assert result.status == 0, result
