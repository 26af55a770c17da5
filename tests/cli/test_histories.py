"""Random histories, in which every commit may write the same schemas in another way.

One field takes steps that are each safe. Whatever became of its file in between, `check` must see
when the last step is unsafe with the first. AVROLINT_HISTORIES sets how many are tried.
"""

import os
import shutil
from dataclasses import dataclass, replace
from random import Random

import pytest

from support import PLAIN_RULES, Repository, field, record

COUNT = int(os.environ.get("AVROLINT_HISTORIES", "100"))
EVENTS, TYPES = ["Cuenta", "Pago"], ["Money", "Rate"]
USES = {"Cuenta": "Money", "Pago": "Money", "Money": "Rate", "Rate": None}
REQUIRED, DEFAULTED, RETYPED = ("int", None), ("int", 0), ("boolean", True)
CHOICES = {
    "folder": ["schemas", "avro", "src/main/avro"],
    "ending": ["", "", ".v1"],
    "types_folder": ["types", "common"],
    "events": ["json", "idl", "idl with a root", "protocol"],
    "types": ["inline", "json", "array", "idl", "one idl"],
}


@dataclass
class Project:
    style: dict
    has_topics: bool
    owner: str  # the record that has the field `x`
    x: tuple | None
    environment: str = "pro"

    def as_json(self, name, inlines):
        fields = [field(f"{self.environment}{name}")]
        if used := USES[name]:
            fields.append(field("used", self.as_json(used, True) if inlines else f"a.{used}"))
        if name == self.owner and self.x:
            kind, default = self.x
            fields.append(field("x", kind) | ({} if default is None else {"default": default}))
        return record(f"a.{name}", *fields)

    def as_idl(self, name):
        def declare(member):
            default = f" = {member['default']}".lower() if "default" in member else ""
            return f"{member['type']} {member['name']}{default};"

        return (
            f"record {name} {{ {' '.join(map(declare, self.as_json(name, False)['fields']))} }}\n"
        )

    def type_files(self):
        """In the order in which they can be imported."""
        match self.style["types"]:
            case "json":
                return {f"{name}.avsc": self.as_json(name, False) for name in reversed(TYPES)}
            case "array":
                return {"all.avsc": [self.as_json(name, False) for name in reversed(TYPES)]}
            case "idl":
                return {
                    "Rate.avdl": "namespace a;\n" + self.as_idl("Rate"),
                    "Money.avdl": 'namespace a;\nimport idl "Rate.avdl";\n' + self.as_idl("Money"),
                }
            case "one idl":
                return {"all.avdl": "namespace a;\n" + "".join(map(self.as_idl, TYPES))}
        return {}

    def event_file(self, name, type_paths):
        stem = f"a.event.{name.lower()}-value" if self.has_topics else name
        stem += self.style["ending"]
        if self.style["events"] == "json":
            return f"{stem}.avsc", self.as_json(name, not type_paths)
        body = "".join(
            f'import {"idl" if path.endswith("avdl") else "schema"} "{path}";\n'
            for path in type_paths
        )
        body += "".join(map(self.as_idl, [name] if type_paths else [name, *TYPES]))
        if self.style["events"] == "protocol":
            return f"{stem}.avdl", f'@namespace("a") protocol P{name} {{\n{body}}}\n'
        root = f"schema {name};\n" if self.style["events"] == "idl with a root" else ""
        return f"{stem}.avdl", f"namespace a;\n{root}{body}"

    def files(self):
        types = {f"{self.style['types_folder']}/{n}": t for n, t in self.type_files().items()}
        files = types | dict(self.event_file(name, list(types)) for name in EVENTS)
        folder = f"{self.style['folder']}/{self.environment}"
        return {f"{folder}/{name}": text for name, text in files.items()}


def restyle(dice, project, repo, has_twin):
    for key in dice.sample(sorted(CHOICES), dice.choice([0, 1, 1, 2])):
        project.style[key] = dice.choice(CHOICES[key])
    for folder in CHOICES["folder"]:
        shutil.rmtree(repo.path / folder, ignore_errors=True)
    # The twin is incompatible, so taking it for an earlier version would be a false alarm.
    twin = replace(project, environment="pre", x=("string", None)).files() if has_twin else {}
    for name, content in (project.files() | twin).items():
        repo.write(name, content)
    return f"{project}\n"


@pytest.mark.parametrize("seed", range(COUNT))
def test_remembers_a_field_however_it_was_written(tmp_path, seed):
    dice = Random(seed)
    repo = Repository(tmp_path / "repo")
    repo.write(".avrolint.json", PLAIN_RULES)
    first, second, last, options, rule = dice.choice(
        [
            (REQUIRED, DEFAULTED, None, ["--transitive"], "field-removed-without-default"),
            (DEFAULTED, None, RETYPED, [], "field-name-reused"),
            (DEFAULTED, DEFAULTED, RETYPED, [], "type-changed"),
        ]
    )
    style = {key: dice.choice(choices) for key, choices in CHOICES.items()}
    project = Project(style, dice.random() < 0.5, dice.choice(EVENTS + TYPES), None)
    story, has_twin = "", dice.random() < 0.4
    for project.x in [first] * dice.randint(1, 2) + [second] * dice.randint(1, 3):
        story += restyle(dice, project, repo, has_twin)
        result = repo.json("check")
        assert result.status == 0, story + str(result)
        repo.commit()

    is_unsafe = dice.random() < 0.7
    project.x = last if is_unsafe else second
    story += restyle(dice, project, repo, has_twin)
    result = repo.json("check", *options)
    if is_unsafe:
        assert rule in result.rules, story + str(result)
    else:
        assert result.status == 0 and rule not in result.rules, story + str(result)
    shutil.rmtree(repo.path)
